pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

# Every target and its oracles: the fuzzers each link one, and the tests replay them all.
modref_sources(sources ${CMAKE_CURRENT_SOURCE_DIR}/targets ${CMAKE_CURRENT_SOURCE_DIR}/support)
add_library(modref_fuzz STATIC ${sources})
target_include_directories(modref_fuzz PUBLIC .)
target_link_libraries(modref_fuzz PUBLIC modref_internal PkgConfig::JANSSON)
modref_table(modref_fuzz fuzz_targets ${CMAKE_CURRENT_SOURCE_DIR}/targets)

# A target that needs more than the library says so in targets/NAME.cmake.
file(GLOB needs CONFIGURE_DEPENDS targets/*.cmake)
foreach(file IN LISTS needs)
  include(${file})
endforeach()

if(NOT MODREF_FUZZ)
  # Compiled but not linked, so that the compiler and the linter see the engines' glue too.
  add_library(modref_fuzz_engines OBJECT engines/entry.c)
  target_compile_definitions(modref_fuzz_engines PRIVATE FUZZ_TARGET=fuzz_json)
  target_link_libraries(modref_fuzz_engines PRIVATE modref_fuzz)
  return()
endif()

set(MODREF_FUZZ_ENGINE -fsanitize=fuzzer CACHE STRING "The flags or library that link the engine")
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/targets targets/*.c)
list(TRANSFORM names REPLACE "\\.c$" "")
foreach(name IN LISTS names)
  add_executable(fuzz-${name} engines/entry.c)
  target_compile_definitions(fuzz-${name} PRIVATE FUZZ_TARGET=fuzz_${name})
  target_link_libraries(fuzz-${name} PRIVATE modref_fuzz ${MODREF_FUZZ_ENGINE})
endforeach()
