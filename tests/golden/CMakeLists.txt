# It needs no test framework, so it also builds for other platforms. It is compiled with the build's own
# flags, like a user's program.
find_package(Threads REQUIRED)
add_executable(golden-hash golden_scene.cpp main.cpp)
arcstep_set_warnings(golden-hash)
target_include_directories(golden-hash PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(golden-hash PRIVATE arcstep::arcstep hwy::hwy Threads::Threads)
add_test(NAME golden COMMAND golden-hash)
