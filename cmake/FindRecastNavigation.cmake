# Finds Recast and Detour, as the targets RecastNavigation::Recast and RecastNavigation::Detour.
# Version 1.6 has a package of its own with those names. Debian's 1.5.1 has only headers and libraries.

include(FindPackageHandleStandardArgs)

if(TARGET RecastNavigation::Recast AND TARGET RecastNavigation::Detour)
  set(RecastNavigation_FOUND TRUE)
  return()
endif()

find_package(RecastNavigation CONFIG QUIET)
if(RecastNavigation_FOUND)
  find_package_handle_standard_args(RecastNavigation CONFIG_MODE)
  return()
endif()

find_path(RecastNavigation_INCLUDE_DIR DetourNavMesh.h PATH_SUFFIXES recastnavigation)
find_library(RecastNavigation_Recast_LIBRARY Recast)
find_library(RecastNavigation_Detour_LIBRARY Detour)
mark_as_advanced(RecastNavigation_INCLUDE_DIR RecastNavigation_Recast_LIBRARY RecastNavigation_Detour_LIBRARY)

find_package_handle_standard_args(RecastNavigation
  REQUIRED_VARS RecastNavigation_Recast_LIBRARY RecastNavigation_Detour_LIBRARY RecastNavigation_INCLUDE_DIR
  REASON_FAILURE_MESSAGE "Install librecast-dev, or configure with -DARCSTEP_BUILD_NAVMESH=OFF.")

if(RecastNavigation_FOUND)
  foreach(part Recast Detour)
    add_library(RecastNavigation::${part} UNKNOWN IMPORTED)
    set_target_properties(RecastNavigation::${part} PROPERTIES
      IMPORTED_LOCATION "${RecastNavigation_${part}_LIBRARY}"
      INTERFACE_INCLUDE_DIRECTORIES "${RecastNavigation_INCLUDE_DIR}")
  endforeach()
endif()
