# Makes a target of the runner's sources: the program, or the library that is fuzzed.
function(modref_add_runner target)
  set(runner ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
  set(sections ${CMAKE_CURRENT_BINARY_DIR}/sections.inc)
  file(GLOB spec_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/spec/*.md)
  add_custom_command(
    OUTPUT ${sections} DEPENDS ${spec_pages} ${runner}/sections.cmake VERBATIM
    COMMAND ${CMAKE_COMMAND} -DSPEC=${PROJECT_SOURCE_DIR}/spec -DOUT=${sections} -P ${runner}/sections.cmake)

  modref_sources(sources ${runner})
  target_sources(${target} PRIVATE ${sources} ${sections})
  target_include_directories(${target} PRIVATE ${runner} ${CMAKE_CURRENT_BINARY_DIR})
  target_compile_definitions(${target} PRIVATE SUITE_VERSION="${PROJECT_VERSION}")
  target_link_libraries(${target} PRIVATE modref_recipes modref_mutator modref_md m Threads::Threads)
endfunction()
