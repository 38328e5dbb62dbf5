target_sources(arcstep PRIVATE bends.cpp fillet.cpp plane.cpp rope.cpp round_route.cpp widen.cpp)
