set(folders core rig image emfx bem x4 runtime scene viewer api)
list(TRANSFORM folders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/)
modref_sources(sources ${folders})

# The library with its inner functions in reach: for the command, the tests and the benchmarks.
add_library(modref_internal STATIC ${sources})
target_include_directories(modref_internal PUBLIC . include)
modref_table(modref_internal formats ${CMAKE_CURRENT_SOURCE_DIR}/api/formats)
target_compile_definitions(modref_internal PRIVATE MODREF_VERSION="${PROJECT_VERSION}")
target_link_libraries(modref_internal PUBLIC
  modref_zstd modref_cjson modref_zip modref_png modref_xml modref_zlib modref_md Threads::Threads m)

# A folder with needs of its own, such as an optional dependency, states them beside its sources.
foreach(folder IN LISTS folders)
  file(GLOB needs CONFIGURE_DEPENDS ${folder}/needs.cmake)
  if(needs)
    include(${needs})
  endif()
endforeach()
