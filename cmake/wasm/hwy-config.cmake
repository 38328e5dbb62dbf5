# With one target and no run-time dispatch, Highway is only headers, so the host's copy serves.

find_path(ARCSTEP_HIGHWAY_HEADERS hwy/highway.h PATHS /usr/include /usr/local/include /opt/homebrew/include)
if(NOT ARCSTEP_HIGHWAY_HEADERS)
  set(hwy_FOUND FALSE)
  set(hwy_NOT_FOUND_MESSAGE "hwy/highway.h was not found. Install libhwy-dev, or set ARCSTEP_HIGHWAY_HEADERS.")
elseif(NOT TARGET hwy::hwy)
  # A folder with nothing else in it keeps the host's C library off the include path.
  file(MAKE_DIRECTORY ${CMAKE_BINARY_DIR}/highway)
  file(CREATE_LINK ${ARCSTEP_HIGHWAY_HEADERS}/hwy ${CMAKE_BINARY_DIR}/highway/hwy SYMBOLIC)
  add_library(hwy::hwy INTERFACE IMPORTED)
  target_include_directories(hwy::hwy INTERFACE ${CMAKE_BINARY_DIR}/highway)
  target_compile_definitions(hwy::hwy INTERFACE HWY_COMPILE_ONLY_STATIC)
endif()
