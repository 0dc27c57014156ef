set(platform fuzz-asan)
set(sanitizers address,undefined)
include(${CMAKE_CURRENT_LIST_DIR}/instrumented.cmake)
