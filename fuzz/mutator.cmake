# The mutator and its model of a package, for the fuzzers and for the conformance runner's
# --explore. They take only inline helpers from the library.
modref_sources(sources ${CMAKE_CURRENT_LIST_DIR}/model ${CMAKE_CURRENT_LIST_DIR}/mutator)
add_library(modref_mutator STATIC ${sources})
target_include_directories(modref_mutator PUBLIC ${CMAKE_CURRENT_LIST_DIR} ${PROJECT_SOURCE_DIR}/ref)
target_link_libraries(modref_mutator PUBLIC modref_cjson modref_zstd modref_zip modref_zlib)
