# For fuzzing modref and its dependencies alike: clang with coverage and with ${sanitizers}.
set(CMAKE_C_COMPILER clang)
# The runner is fuzzed as a shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
string(JOIN " " CMAKE_C_FLAGS_INIT ${machine} -O1 -g1 -fno-omit-frame-pointer
       -fsanitize=fuzzer-no-link,${sanitizers} -fno-sanitize-recover=all)
include(${CMAKE_CURRENT_LIST_DIR}/sysroot.cmake)
