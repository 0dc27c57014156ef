modref_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})

# The library with its inner functions in reach: for the tools, the tests and the benchmarks.
add_library(modref_internal STATIC ${sources})
target_include_directories(modref_internal PUBLIC . include)
target_compile_definitions(modref_internal PRIVATE MODREF_VERSION="${PROJECT_VERSION}")
target_link_libraries(modref_internal PUBLIC
  modref_zstd modref_cjson modref_zip modref_xml modref_zlib modref_md Threads::Threads m)

include(texture/astc.cmake)
