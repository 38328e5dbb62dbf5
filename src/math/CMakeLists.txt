target_sources(arcstep PRIVATE check.cpp public_math.cpp rotation.cpp scalar.cpp)
