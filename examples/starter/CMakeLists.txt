# A project to copy. It uses an installed arcstep, or else fetches one:
#
#     cmake -B build -DCMAKE_PREFIX_PATH=/where/arcstep/is/installed
#     cmake -B build -DARCSTEP_GIT_URL=file:///where/arcstep/is/cloned

cmake_minimum_required(VERSION 3.22)
project(starter LANGUAGES CXX)

include(FetchContent)

set(ARCSTEP_GIT_URL "" CACHE STRING "The repository to fetch arcstep from; empty for an installed copy")
set(ARCSTEP_GIT_TAG HEAD CACHE STRING "The commit or tag to fetch; pin one in a real game")
if(ARCSTEP_GIT_URL)
  FetchContent_Declare(arcstep GIT_REPOSITORY ${ARCSTEP_GIT_URL} GIT_TAG ${ARCSTEP_GIT_TAG})
  FetchContent_MakeAvailable(arcstep)
else()
  find_package(arcstep 1.0 REQUIRED)
endif()

find_package(glm QUIET)
if(NOT glm_FOUND)
  FetchContent_Declare(glm GIT_REPOSITORY https://github.com/g-truc/glm.git GIT_TAG 1.0.1 GIT_SHALLOW ON)
  FetchContent_MakeAvailable(glm)
endif()

add_executable(starter main.cpp)
target_link_libraries(starter PRIVATE arcstep::arcstep glm::glm)
