# The generator of large packages, for modref-bench and for the conformance runner's --bench.
modref_sources(sources ${CMAKE_CURRENT_LIST_DIR}/packages)
add_library(modref_recipes STATIC ${sources})
target_include_directories(modref_recipes PUBLIC ${CMAKE_CURRENT_LIST_DIR})
target_link_libraries(modref_recipes PUBLIC modref_mutator m)
