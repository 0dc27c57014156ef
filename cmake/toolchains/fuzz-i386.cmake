set(platform fuzz-i386)
set(sanitizers address,undefined)
# The x87 unit would round otherwise than the specification. The kernel's headers serve both widths.
set(machine "-m32 -msse2 -mfpmath=sse -idirafter /usr/include/x86_64-linux-gnu")
include(${CMAKE_CURRENT_LIST_DIR}/instrumented.cmake)
