target_sources(arcstep PRIVATE check.cpp elliptic.cpp public_math.cpp rotation.cpp scalar.cpp)
