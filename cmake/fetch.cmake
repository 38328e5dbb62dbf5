# Downloads a dependency that the system lacks. For one that arcstep ships with, only the sources are used,
# and not its CMake files: so it adds no option, flag, test or install rule to the user's project.

include(FetchContent)
if(POLICY CMP0135)
  cmake_policy(SET CMP0135 NEW)
endif()

# Sets `source` to the folder of a release on GitHub. FETCHCONTENT_SOURCE_DIR_ARCSTEP_<NAME> gives a local one.
function(arcstep_fetch name repository tag)
  cmake_parse_arguments(PARSE_ARGV 3 arg "" "SHA256" "")
  if(arg_SHA256)
    set(hash URL_HASH SHA256=${arg_SHA256})
  endif()
  string(TOUPPER FETCHCONTENT_SOURCE_DIR_ARCSTEP_${name} local)
  if(${local})
    message(STATUS "arcstep: building ${name} from ${${local}}")
  else()
    message(STATUS "arcstep: ${name} is not installed, so fetching ${repository} ${tag}")
  endif()
  FetchContent_Declare(arcstep_${name} URL https://github.com/${repository}/archive/refs/tags/${tag}.tar.gz ${hash}
    TLS_VERIFY ON SOURCE_SUBDIR sources-only)
  FetchContent_MakeAvailable(arcstep_${name})
  FetchContent_GetProperties(arcstep_${name} SOURCE_DIR folder)
  set(source ${folder} PARENT_SCOPE)
endfunction()

# Makes fetched files into the target that the dependency's own package would give. With no SOURCES it is headers
# alone. Its file has arcstep in its name, so that an install never overwrites a real one.
function(arcstep_add_fetched alias)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "INCLUDE" "SOURCES;DEFINES")
  string(REGEX REPLACE ".*::" "" name ${alias})
  if(arg_SOURCES)
    add_library(arcstep-${name} STATIC ${arg_SOURCES})
    set_target_properties(arcstep-${name} PROPERTIES
      EXPORT_NAME bundled-${name} POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
    target_compile_features(arcstep-${name} PRIVATE cxx_std_17)
    set(scope PUBLIC)
  else()
    add_library(arcstep-${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(arcstep-${name} SYSTEM ${scope} $<BUILD_INTERFACE:${arg_INCLUDE}>)
  target_compile_definitions(arcstep-${name} ${scope} ${arg_DEFINES})
  add_library(${alias} ALIAS arcstep-${name})
endfunction()
