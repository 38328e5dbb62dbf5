arcstep_add_tests(step SOURCES bad_input_test.cpp car_test.cpp chase_test.cpp moving_test.cpp series_test.cpp
  smoothing_test.cpp space_test.cpp turning_test.cpp)
