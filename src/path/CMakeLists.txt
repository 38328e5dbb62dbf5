target_sources(arcstep PRIVATE arc.cpp corners.cpp drive.cpp dubins.cpp path.cpp path_data.cpp reeds_shepp.cpp)
