set(page_chinese ${CMAKE_CURRENT_BINARY_DIR}/page_chinese.json)
set(catalogue ${CMAKE_CURRENT_BINARY_DIR}/catalogue.c)
add_custom_command(OUTPUT ${catalogue} ${page_chinese}
                   COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}
                           -P ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
                   DEPENDS ${CMAKE_CURRENT_LIST_DIR}/zh.po ${CMAKE_CURRENT_LIST_DIR}/embed.cmake
                   VERBATIM)

modref_sources(sources ${CMAKE_CURRENT_LIST_DIR})
add_library(modref_language STATIC ${sources} ${catalogue})
target_include_directories(modref_language PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(modref_language PUBLIC modref_internal)
