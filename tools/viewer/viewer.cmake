file(GLOB page_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/page/*)
set(page_text ${CMAKE_CURRENT_BINARY_DIR}/page_text.c)
add_custom_command(OUTPUT ${page_text}
                   COMMAND ${CMAKE_COMMAND} -DOUTPUT=${page_text} -DCHINESE_FILE=${page_chinese}
                           -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
                   DEPENDS ${page_files} ${page_chinese} ${CMAKE_CURRENT_LIST_DIR}/embed.cmake VERBATIM)

modref_sources(sources ${CMAKE_CURRENT_LIST_DIR})
add_library(modref_viewer STATIC ${sources} ${page_text})
target_include_directories(modref_viewer PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(modref_viewer PUBLIC modref_language modref_png)
