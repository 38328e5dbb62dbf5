find_package(GTest REQUIRED)

# One program for each folder, compiled as one unit: GoogleTest's headers cost more than the tests do.
function(arcstep_add_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name}-tests ${arg_SOURCES})
  arcstep_set_warnings(${name}-tests)
  arcstep_set_exact_math(${name}-tests)
  set_target_properties(${name}-tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  target_compile_options(${name}-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O1>)
  target_include_directories(${name}-tests PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name}-tests PRIVATE arcstep::arcstep GTest::gtest_main ${arg_LIBRARIES})
  add_test(NAME ${name} COMMAND ${name}-tests --gtest_brief=1)
endfunction()

add_subdirectory(math)
add_subdirectory(step)
add_subdirectory(path)
