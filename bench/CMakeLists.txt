# Baselines get every advantage: they are built for this very processor.
add_library(arcstep-baselines OBJECT)
target_compile_features(arcstep-baselines PRIVATE cxx_std_20)
if(MSVC)
  target_compile_options(arcstep-baselines PRIVATE /arch:AVX2)
else()
  target_compile_options(arcstep-baselines PRIVATE -O3 -march=native)
endif()
target_include_directories(arcstep-baselines PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(arcstep-baselines PUBLIC benchmark::benchmark glm::glm)
arcstep_set_warnings(arcstep-baselines)

add_executable(arcstep-bench main.cpp)
target_include_directories(arcstep-bench PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(arcstep-bench PRIVATE arcstep::arcstep arcstep-baselines benchmark::benchmark)
set_target_properties(arcstep-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
arcstep_set_warnings(arcstep-bench)

target_sources(arcstep-baselines PRIVATE world_baselines.cpp)

target_sources(arcstep-baselines PRIVATE step_baselines.cpp)
target_sources(arcstep-bench PRIVATE step_bench.cpp)

include(${PROJECT_SOURCE_DIR}/cmake/ompl.cmake)
if(TARGET arcstep-ompl)
  target_sources(arcstep-bench PRIVATE drive_bench.cpp)
  target_link_libraries(arcstep-bench PRIVATE arcstep-ompl)
endif()

if(TARGET arcstep-cli)
  target_sources(arcstep-bench PRIVATE level_bench.cpp)
  target_link_libraries(arcstep-bench PRIVATE arcstep-cli RecastNavigation::Detour)
endif()

target_sources(arcstep-baselines PRIVATE grid_baselines.cpp)
target_sources(arcstep-bench PRIVATE grid_bench.cpp)
