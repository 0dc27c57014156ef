set(CMAKE_SYSTEM_NAME Linux)
set(platform aarch64)
include(${CMAKE_CURRENT_LIST_DIR}/sysroot.cmake)
