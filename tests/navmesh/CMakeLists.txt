find_package(Threads REQUIRED)

arcstep_add_tests(navmesh
  SOURCES bake_test.cpp file_test.cpp route_test.cpp wrap_test.cpp
  LIBRARIES arcstep::navmesh RecastNavigation::Detour Threads::Threads)
target_compile_definitions(navmesh-tests PRIVATE ARCSTEP_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")

# The command's readers of levels.
if(TARGET arcstep-cli)
  target_sources(navmesh-tests PRIVATE bake_command_test.cpp gltf_test.cpp obj_test.cpp)
  target_link_libraries(navmesh-tests PRIVATE arcstep-cli)
endif()
