set(CMAKE_SYSTEM_NAME Linux)
set(platform s390x)
include(${CMAKE_CURRENT_LIST_DIR}/sysroot.cmake)
