target_sources(arcstep PRIVATE input.cpp limited_pursuit.cpp pursuit.cpp ramp.cpp smoothing.cpp)
