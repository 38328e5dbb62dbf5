arcstep_add_tests(math SOURCES scalar_test.cpp rotation_test.cpp)
