file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set(page_text ${CMAKE_CURRENT_BINARY_DIR}/page_text.c)
add_custom_command(OUTPUT ${page_text}
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=${page_text}
                           -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
                   DEPENDS ${page_files} ${CMAKE_CURRENT_LIST_DIR}/embed.cmake VERBATIM)
target_sources(modref_internal PRIVATE ${page_text})
