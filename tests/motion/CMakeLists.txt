arcstep_add_tests(motion SOURCES airborne_test.cpp facing_test.cpp trips_test.cpp)
