set(platform fuzz-msan)
set(sanitizers memory)
include(${CMAKE_CURRENT_LIST_DIR}/instrumented.cmake)
