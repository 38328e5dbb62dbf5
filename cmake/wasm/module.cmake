# WebAssembly modules that hold the library. The frame kernel is built for speed, and all else for size.

include_guard(GLOBAL)

set(world ${PROJECT_SOURCE_DIR}/src/world)
target_sources(arcstep PRIVATE ${world}/kernel_wasm.cpp)
set_source_files_properties(${world}/kernel.cpp TARGET_DIRECTORY arcstep PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(${world}/kernel_wasm.cpp TARGET_DIRECTORY arcstep PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-lto" SKIP_PRECOMPILE_HEADERS ON)
set_target_properties(arcstep PROPERTIES POSITION_INDEPENDENT_CODE OFF)
target_compile_options(arcstep PRIVATE -Oz -flto -fno-slp-vectorize)
target_precompile_headers(arcstep PRIVATE
  <algorithm> <array> <cmath> <functional> <memory> <optional> <span> <string> <variant> <vector>)

function(arcstep_add_wasm_module target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;EXPORTS")
  add_executable(${target} ${arg_SOURCES} ${PROJECT_SOURCE_DIR}/src/c/wasm_runtime.cpp)
  arcstep_set_library_flags(${target})
  target_link_libraries(${target} PRIVATE arcstep::arcstep)
  target_precompile_headers(${target} REUSE_FROM arcstep)
  target_compile_options(${target} PRIVATE -Oz -flto -fno-slp-vectorize)
  list(TRANSFORM arg_EXPORTS PREPEND LINKER:--export=)
  # Clang runs Binaryen's wasm-opt afterward, if that is installed.
  target_link_options(${target} PRIVATE -Oz -flto -mexec-model=reactor ${arg_EXPORTS}
    LINKER:--strip-all,--keep-section=target_features,--stack-first,-z,stack-size=1048576)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
endfunction()
