# The manifest makes UTF-8 the code page of the process, so arguments, the environment and every
# path are UTF-8 for our code and for the dependencies alike.
enable_language(RC)
foreach(program modref_command modref-conform modref-example)
  target_sources(${program} PRIVATE ${CMAKE_CURRENT_LIST_DIR}/program.rc
                                    ${CMAKE_CURRENT_LIST_DIR}/console.c)
endforeach()

# cmd.exe leaves *.bem for the program to expand; this part of mingw-w64 does so.
target_link_options(modref_command PRIVATE -l:CRT_glob.o)
