# emcc links, but its clang is called directly to compile: emcc would add a quarter of a second of
# Python to every file.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR wasm32)
set(EMSCRIPTEN ON)
if(NOT CMAKE_C_COMPILER)
  execute_process(COMMAND em-config CLANG_ADD_VERSION OUTPUT_VARIABLE clang_version
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND emcc --cflags OUTPUT_VARIABLE CMAKE_C_FLAGS_INIT
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  # Without these, memcpy is a call into JavaScript, the tuned paths are scalar, and each cast of a
  # float has a branch.
  string(APPEND CMAKE_C_FLAGS_INIT " -mbulk-memory -msimd128 -mnontrapping-fptoint")
  set(CMAKE_C_COMPILER clang-${clang_version})
  find_program(CMAKE_AR llvm-ar-${clang_version} REQUIRED)
  find_program(CMAKE_RANLIB llvm-ranlib-${clang_version} REQUIRED)
endif()
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_LINK_EXECUTABLE "emcc <LINK_FLAGS> <OBJECTS> -o <TARGET> <LINK_LIBRARIES>")
set(platform wasm)
include(${CMAKE_CURRENT_LIST_DIR}/sysroot.cmake)
