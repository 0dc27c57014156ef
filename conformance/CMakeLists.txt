# Nothing here links the library: to the suite, the reference is one implementation among others.

set(runner ${CMAKE_CURRENT_SOURCE_DIR}/runner)
set(sections ${CMAKE_CURRENT_BINARY_DIR}/sections.inc)
file(GLOB spec_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/spec/*.md)
add_custom_command(
  OUTPUT ${sections} DEPENDS ${spec_pages} ${runner}/sections.cmake VERBATIM
  COMMAND ${CMAKE_COMMAND} -DSPEC=${PROJECT_SOURCE_DIR}/spec -DOUT=${sections} -P ${runner}/sections.cmake)

modref_sources(runner_sources ${runner})
add_executable(modref-conform ${runner_sources} ${sections})
target_include_directories(modref-conform PRIVATE ${runner} ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(modref-conform PRIVATE SUITE_VERSION="${PROJECT_VERSION}")
target_link_libraries(modref-conform PRIVATE modref_recipes modref_mutator modref_md m Threads::Threads)

# The builder is every other C file: its frame, and the generators in each area's folder.
# It is installed for the runner's --large.
file(GLOB builder_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/*.c)
list(FILTER builder_sources EXCLUDE REGEX "/(runner|mutation|mutator)/[^/]*$")
add_executable(modref-cases ${builder_sources})
target_include_directories(modref-cases PRIVATE .)
target_link_libraries(modref-cases PRIVATE modref_cjson modref_md modref_zlib m)
