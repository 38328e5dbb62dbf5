# Arm64 Linux from Debian's cross compiler, linked so that qemu runs it as it is.

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_CXX_FLAGS_INIT -Wno-psabi)
set(CMAKE_EXE_LINKER_FLAGS_INIT -static)

set(hwy_DIR ${CMAKE_CURRENT_LIST_DIR} CACHE PATH "Where hwy-config.cmake is")
