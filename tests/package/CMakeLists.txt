# A game's project, which `./test package` copies out of the checkout and builds against an installed arcstep.

cmake_minimum_required(VERSION 3.22)
project(users LANGUAGES C CXX)

find_package(arcstep 2 QUIET)
if(arcstep_FOUND)
  message(FATAL_ERROR "A later major version was found")
endif()
find_package(arcstep QUIET COMPONENTS physics)
if(arcstep_FOUND)
  message(FATAL_ERROR "A component that does not exist was found")
endif()

find_package(arcstep REQUIRED COMPONENTS c)
add_executable(c-user c_user.c)
target_link_libraries(c-user PRIVATE arcstep::c)

find_package(arcstep 1.0 REQUIRED COMPONENTS navmesh)
add_executable(navmesh-user navmesh_user.cpp)
target_link_libraries(navmesh-user PRIVATE arcstep::navmesh)
