modref_sources(sources ${CMAKE_CURRENT_LIST_DIR})
add_library(modref_repair STATIC ${sources})
target_link_libraries(modref_repair PUBLIC modref_viewer)
