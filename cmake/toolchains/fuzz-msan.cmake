set(platform fuzz-msan)
set(sanitizers memory)
# clang 14 knows what stat writes, but not that stat64 is the same call.
set(CMAKE_EXE_LINKER_FLAGS_INIT
    -Wl,--defsym=stat64=stat,--defsym=fstat64=fstat,--defsym=lstat64=lstat)
include(${CMAKE_CURRENT_LIST_DIR}/instrumented.cmake)
