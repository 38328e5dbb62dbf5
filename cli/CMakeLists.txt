find_package(fmt REQUIRED)

# Everything but `main`, so that tests and fuzzers can link it. It sees the library's public headers alone.
add_library(arcstep-cli STATIC)
arcstep_set_warnings(arcstep-cli)
arcstep_set_exact_math(arcstep-cli)
target_include_directories(arcstep-cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(arcstep-cli PUBLIC arcstep::arcstep fmt::fmt)

# Files and the terminal.
target_sources(arcstep-cli PRIVATE input_file.cpp output_file.cpp progress.cpp text.cpp)
