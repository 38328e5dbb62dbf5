target_sources(arcstep PRIVATE path.cpp path_data.cpp)
