list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
find_package(RecastNavigation REQUIRED GLOBAL)

add_library(arcstep-navmesh
  navmesh.cpp
  # Triangles and files to a Detour mesh.
  bake.cpp bake_tile.cpp mesh_file.cpp tile_check.cpp
  # That mesh, as routes see it.
  read_surface.cpp connect.cpp ground.cpp locator.cpp
  # A route, step by step.
  search.cpp funnel.cpp smooth.cpp trace.cpp drape.cpp)
add_library(arcstep::navmesh ALIAS arcstep-navmesh)
arcstep_set_library_flags(arcstep-navmesh)
set_target_properties(arcstep-navmesh PROPERTIES EXPORT_NAME navmesh POSITION_INDEPENDENT_CODE ON)
target_link_libraries(arcstep-navmesh PUBLIC arcstep::arcstep PRIVATE RecastNavigation::Recast RecastNavigation::Detour)
if(NOT MSVC)
  target_compile_options(arcstep-navmesh PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()
