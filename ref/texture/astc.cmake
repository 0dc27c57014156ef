option(MODREF_ASTC "Read and write ASTC textures, if libastcenc and a C++ compiler are there" ON)
if(NOT MODREF_ASTC)
  return()
endif()

# The C compiler's own driver builds the shim. Enabling C++ in CMake would make it link every
# program as C++, without the C flags.
set(shim ${CMAKE_CURRENT_LIST_DIR}/astc_shim.cpp)
set(shim_object ${CMAKE_CURRENT_BINARY_DIR}/astc_shim${CMAKE_C_OUTPUT_EXTENSION})
find_path(ASTCENC_INCLUDE_DIR astcenc.h)
# Debian's name, then those of Arm's own build.
find_library(ASTCENC_LIBRARY NAMES astcenc astcenc-native-shared astcenc-neon-shared
             astcenc-sse2-shared astcenc-sse4.1-shared astcenc-avx2-shared astcenc-none-shared)
if(NOT ASTCENC_INCLUDE_DIR OR NOT ASTCENC_LIBRARY)
  message(STATUS "No libastcenc: this build will neither read nor write ASTC")
  return()
endif()

set(compile_shim ${CMAKE_C_COMPILER} -x c++ -std=c++11 -O2 -fPIC -fvisibility=hidden
    -fno-exceptions -I${ASTCENC_INCLUDE_DIR} ${shim})
execute_process(COMMAND ${compile_shim} -fsyntax-only
                RESULT_VARIABLE shim_fails OUTPUT_QUIET ERROR_VARIABLE shim_errors)
if(shim_fails)
  message(WARNING "${ASTCENC_LIBRARY} is there, but astc_shim.cpp does not compile, so this build "
                  "will neither read nor write ASTC. It needs a C++ compiler and astcenc 4.2 to "
                  "5.6. The compiler said:\n${shim_errors}")
  return()
endif()

add_custom_command(OUTPUT ${shim_object} COMMAND ${compile_shim} -c -o ${shim_object}
                   -Wall -Wextra -Wconversion $<$<BOOL:${MODREF_WERROR}>:-Werror>
                   DEPENDS ${shim} ${CMAKE_CURRENT_LIST_DIR}/astc_shim.h
                   VERBATIM COMMAND_EXPAND_LISTS)
target_sources(modref_internal PRIVATE ${shim_object})
target_link_libraries(modref_internal PUBLIC ${ASTCENC_LIBRARY})
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/astc.c
                            PROPERTIES COMPILE_DEFINITIONS MODREF_WITH_ASTC)
