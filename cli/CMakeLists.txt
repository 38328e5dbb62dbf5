# Everything but `main`, so that tests and fuzzers can link it. It sees the library's public headers alone.
add_library(arcstep-cli STATIC)
arcstep_set_warnings(arcstep-cli)
arcstep_set_exact_math(arcstep-cli)
target_include_directories(arcstep-cli PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(arcstep-cli PUBLIC arcstep::arcstep fmt::fmt)

# Reading a scene.
target_sources(arcstep-cli PRIVATE json.cpp spelling.cpp fields.cpp names.cpp read_move.cpp read_scene.cpp
  foresight.cpp scene_map.cpp map_of_grid.cpp map_of_level.cpp grid_file.cpp)
# Running it.
target_sources(arcstep-cli PRIVATE command.cpp run.cpp play.cpp director.cpp troupes.cpp thread_pool.cpp)
# CLI11 takes far longer to optimise than it ever runs.
set_source_files_properties(command.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
# Writing the result.
target_sources(arcstep-cli PRIVATE write_table.cpp write_data.cpp write_gltf.cpp models.cpp
  write_svg.cpp picture.cpp picture_views.cpp svg.cpp)
target_link_libraries(arcstep-cli PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Threads::Threads TinyGLTF::TinyGLTF)

# Files and the terminal.
target_sources(arcstep-cli PRIVATE input_file.cpp output_file.cpp progress.cpp text.cpp)

# Levels.
if(NOT TARGET arcstep::navmesh)
  message(FATAL_ERROR "The arcstep command needs ARCSTEP_BUILD_NAVMESH. Turn that on, or ARCSTEP_BUILD_CLI off.")
endif()
target_sources(arcstep-cli PRIVATE bake.cpp gltf_level.cpp gltf_model.cpp level_file.cpp obj_file.cpp triangulate.cpp)
target_link_libraries(arcstep-cli
  PUBLIC arcstep::navmesh
  PRIVATE RecastNavigation::Detour nlohmann_json::nlohmann_json tinyobjloader::tinyobjloader TinyGLTF::TinyGLTF)

add_executable(arcstep-command main.cpp)
arcstep_set_warnings(arcstep-command)
target_link_libraries(arcstep-command PRIVATE arcstep-cli)
set_target_properties(arcstep-command PROPERTIES OUTPUT_NAME arcstep RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
