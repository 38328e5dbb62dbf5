# The flags of the project's own targets. All are private, so a user's targets never see them.

function(arcstep_set_warnings target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /permissive- /utf-8 $<$<BOOL:${ARCSTEP_WARNINGS_AS_ERRORS}>:/WX>)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow
      $<$<BOOL:${ARCSTEP_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# The same bits on every platform need each operation rounded on its own, in the order written.
function(arcstep_set_exact_math target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise)
  else()
    target_compile_options(${target} PRIVATE -fno-fast-math -ffp-contract=off -fno-math-errno)
  endif()
endfunction()

# For the libraries under src/, which see each other's private headers.
function(arcstep_set_library_flags target)
  arcstep_set_warnings(${target})
  arcstep_set_exact_math(${target})
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -fno-exceptions -fno-rtti)
  endif()
endfunction()
