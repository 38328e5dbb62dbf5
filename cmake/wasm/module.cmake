# WebAssembly modules that hold the library. The frame kernels are built for speed, and all else for size.

include_guard(GLOBAL)

# Binaryen takes a little more off the size.
find_program(ARCSTEP_WASM_OPT wasm-opt)

set(world ${PROJECT_SOURCE_DIR}/src/world)
target_sources(arcstep PRIVATE ${world}/kernel_wasm.cpp)
set_source_files_properties(${world}/kernel.cpp ${world}/kernel_due.cpp ${world}/kernel_matrices.cpp
  TARGET_DIRECTORY arcstep PROPERTIES HEADER_FILE_ONLY ON)
set_source_files_properties(${world}/kernel_wasm.cpp TARGET_DIRECTORY arcstep PROPERTIES
  COMPILE_OPTIONS "-O2;-fno-lto" SKIP_UNITY_BUILD_INCLUSION ON)

# These passes trade instructions for locals, which pack worse, and the engine that runs the module has its own.
set(ARCSTEP_WASM_TUNING -enable-pre=false -enable-load-pre=false -disable-lsr -pre-RA-sched=source)

function(arcstep_build_for_size target)
  list(TRANSFORM ARCSTEP_WASM_TUNING PREPEND "SHELL:-mllvm " OUTPUT_VARIABLE tuning)
  target_compile_options(${target} PRIVATE -Oz -flto -fno-slp-vectorize ${tuning})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE OFF
    CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND};-P;${CMAKE_CURRENT_FUNCTION_LIST_DIR}/compile.cmake;--")
endfunction()
arcstep_build_for_size(arcstep)

add_library(arcstep-runtime OBJECT ${PROJECT_SOURCE_DIR}/src/c/wasm_heap.cpp ${PROJECT_SOURCE_DIR}/src/c/wasm_runtime.cpp)
arcstep_set_library_flags(arcstep-runtime)
target_compile_options(arcstep-runtime PRIVATE -fno-builtin)

function(arcstep_add_wasm_module target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;EXPORTS")
  add_executable(${target} EXCLUDE_FROM_ALL ${arg_SOURCES})
  arcstep_set_library_flags(${target})
  arcstep_build_for_size(${target})
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
  target_link_libraries(${target} PRIVATE arcstep-runtime arcstep::arcstep)
  list(TRANSFORM arg_EXPORTS PREPEND LINKER:--export=)
  list(TRANSFORM ARCSTEP_WASM_TUNING PREPEND LINKER:-mllvm, OUTPUT_VARIABLE tuning)
  # -O0 only keeps Clang from running wasm-opt itself: the linker still optimizes.
  target_link_options(${target} PRIVATE -O0 -flto -mexec-model=reactor ${arg_EXPORTS} ${tuning}
    LINKER:--strip-all,--compress-relocations,--stack-first,-z,stack-size=1048576)
  # A large function that is inlined into its only caller makes every call pay for its set-up.
  if(ARCSTEP_WASM_OPT)
    add_custom_command(TARGET ${target} POST_BUILD COMMAND ${ARCSTEP_WASM_OPT} -Oz --low-memory-unused
      --one-caller-inline-max-function-size=100 --strip-producers
      --enable-simd --enable-sign-ext --enable-nontrapping-float-to-int $<TARGET_FILE:${target}> -o $<TARGET_FILE:${target}>)
  endif()
endfunction()

arcstep_add_wasm_module(arcstep-golden EXPORTS play_golden_scene
  SOURCES ${PROJECT_SOURCE_DIR}/js/tests/golden.cpp ${PROJECT_SOURCE_DIR}/tests/golden/golden_scene.cpp)
target_include_directories(arcstep-golden PRIVATE ${PROJECT_SOURCE_DIR}/tests)

foreach(way IN ITEMS pack unpack)
  arcstep_add_wasm_module(arcstep-${way} EXPORTS convert SOURCES ${PROJECT_SOURCE_DIR}/js/packer/${way}.cpp)
  target_compile_options(arcstep-${way} PRIVATE -Os)
endforeach()
