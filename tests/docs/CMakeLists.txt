# Compiles and runs the manual's C++. Each block is the body of a function, with its includes moved to the top.
# A line that ends in "// Is VALUE." is checked: what it declares must be that, to three decimals.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT manual.cpp
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=manual.cpp -P ${CMAKE_CURRENT_SOURCE_DIR}/extract.cmake
  DEPENDS ${pages} extract.cmake VERBATIM)
arcstep_add_tests(docs SOURCES ${CMAKE_CURRENT_BINARY_DIR}/manual.cpp LIBRARIES arcstep::navmesh glm::glm)
set_target_properties(docs-tests PROPERTIES UNITY_BUILD OFF)
target_compile_options(docs-tests PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-Wno-unused>)
