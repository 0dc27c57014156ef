pkg_check_modules(CRITERION REQUIRED IMPORTED_TARGET criterion)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

modref_sources(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(modref-tests ${sources})
target_include_directories(modref-tests PRIVATE . ${PROJECT_SOURCE_DIR})
target_link_libraries(modref-tests PRIVATE modref_repair modref_recipes PkgConfig::CRITERION PkgConfig::JANSSON)
target_link_options(modref-tests PRIVATE LINKER:--wrap=stream_read_at,--wrap=fwrite
                    LINKER:--wrap=astc_shim_open)
add_dependencies(modref-tests modref_command modref-example modref-example-skin
                 modref-example-adapter modref-rule-list)

file(GLOB needs CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/needs.cmake)
foreach(file IN LISTS needs)
  include(${file})
endforeach()

add_executable(modref-rule-list ${PROJECT_SOURCE_DIR}/scripts/tools/rule_list.c)
target_link_libraries(modref-rule-list PRIVATE modref_internal)
