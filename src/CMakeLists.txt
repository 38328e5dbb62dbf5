add_library(arcstep)
add_library(arcstep::arcstep ALIAS arcstep)
arcstep_set_library_flags(arcstep)
set_target_properties(arcstep PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(arcstep PRIVATE hwy::hwy)
if(NOT MSVC)
  # Calls inside the library may be inlined, although it is position independent.
  target_compile_options(arcstep PRIVATE $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>)
endif()

# Each layer uses only those above it.
add_subdirectory(math)
add_subdirectory(step)
add_subdirectory(path)
add_subdirectory(nav)

if(ARCSTEP_BUILD_NAVMESH)
  add_subdirectory(navmesh)
endif()
