target_sources(arcstep PRIVATE input.cpp ramp.cpp)
