# The manifest makes UTF-8 the code page of the process, so arguments, the environment and every
# path are UTF-8 for our code and for the dependencies alike.
enable_language(RC)
target_sources(modref_command PRIVATE ${CMAKE_CURRENT_LIST_DIR}/program.rc)
target_sources(modref-cases PRIVATE ${CMAKE_CURRENT_LIST_DIR}/program.rc)
target_link_libraries(modref-cases PRIVATE shlwapi)
target_sources(modref-conform PRIVATE ${CMAKE_CURRENT_LIST_DIR}/program.rc
                                      ${PROJECT_SOURCE_DIR}/tools/cli/console_windows.c)

# cmd.exe leaves *.bem for the program to expand; this part of mingw-w64 does so.
target_link_options(modref_command PRIVATE -l:CRT_glob.o)

# What packaging/sysroot could not link in must lie beside the programs.
file(GLOB WINDOWS_DLLS ${CMAKE_FIND_ROOT_PATH}/bin/*.dll)
file(COPY ${WINDOWS_DLLS} DESTINATION ${PROJECT_BINARY_DIR})
