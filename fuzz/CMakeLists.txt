pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)
set(here ${CMAKE_CURRENT_SOURCE_DIR})

# afl-fuzz loads this into itself, so it is built apart, without sanitizers.
add_library(afl-mutator MODULE engines/afl_mutator.c)
target_link_libraries(afl-mutator PRIVATE modref_mutator)

# Every target and its oracles: the fuzzers each link one, and the tests replay them all.
modref_sources(sources ${here}/targets ${here}/oracles ${here}/support)
add_library(modref_fuzz STATIC ${sources})
target_link_libraries(modref_fuzz PUBLIC modref_mutator modref_repair PkgConfig::JANSSON)
modref_table(modref_fuzz fuzz_targets ${here}/targets)

# A target that needs more than the library says so in targets/NAME.cmake.
file(GLOB needs CONFIGURE_DEPENDS targets/*.cmake)
foreach(file IN LISTS needs)
  include(${file})
endforeach()

add_executable(modref-fuzz-seeds EXCLUDE_FROM_ALL seeds/main.c)
target_link_libraries(modref-fuzz-seeds PRIVATE modref_fuzz)

if(NOT MODREF_FUZZ)
  # Compiled but not linked, so that the compiler and the linter see the engines' glue too.
  add_library(modref_fuzz_engines OBJECT engines/entry.c engines/libfuzzer_mutator.c)
  target_compile_definitions(modref_fuzz_engines PRIVATE FUZZ_TARGET=fuzz_json FUZZ_TARGET_NAME="")
  target_link_libraries(modref_fuzz_engines PRIVATE modref_fuzz)
  # For fuzz/run --coverage. It links the whole library, so that a file that no target uses counts.
  add_executable(modref-fuzz-replay EXCLUDE_FROM_ALL replay.c $<TARGET_OBJECTS:modref_internal>)
  target_link_libraries(modref-fuzz-replay PRIVATE modref_fuzz)
  return()
endif()

# The tests run the mutator under these two, so here it may be fast.
target_compile_options(modref_mutator PRIVATE -fno-sanitize=address,undefined)

# libFuzzer should chase the library's edges, not those of the mutator and the oracles.
if(CMAKE_C_FLAGS MATCHES fuzzer-no-link)
  target_compile_options(modref_mutator PRIVATE -fno-sanitize=fuzzer-no-link)
  target_compile_options(modref_fuzz PRIVATE -fno-sanitize=fuzzer-no-link)
  # Tracing comparisons takes a sixth of the time, and in a package the mutator knows the constants.
  file(GLOB_RECURSE untraced ${PROJECT_SOURCE_DIR}/ref/bem/*.c ${PROJECT_SOURCE_DIR}/ref/core/*.c)
  set_property(SOURCE ${untraced} TARGET_DIRECTORY modref_internal
               APPEND PROPERTY COMPILE_OPTIONS -fno-sanitize-coverage=trace-cmp,indirect-calls)
endif()

set(MODREF_FUZZ_ENGINE -fsanitize=fuzzer CACHE STRING "The flags or library that link the engine")
option(MODREF_FUZZ_MUTATOR "Link the mutator into the targets that it serves, for libFuzzer" ON)
file(STRINGS mutator/targets.regex mutated)
file(GLOB names CONFIGURE_DEPENDS RELATIVE ${here}/targets targets/*.c)
list(TRANSFORM names REPLACE "\\.c$" "")
foreach(name IN LISTS names)
  add_executable(fuzz-${name} engines/entry.c)
  target_compile_definitions(fuzz-${name} PRIVATE FUZZ_TARGET=fuzz_${name} FUZZ_TARGET_NAME="${name}")
  target_link_libraries(fuzz-${name} PRIVATE modref_fuzz ${MODREF_FUZZ_ENGINE})
  # An engine scans the counters of every library that is loaded, after every input.
  target_link_options(fuzz-${name} PRIVATE LINKER:--as-needed)
  if(MODREF_FUZZ_MUTATOR AND name MATCHES "${mutated}")
    target_sources(fuzz-${name} PRIVATE engines/libfuzzer_mutator.c)
  endif()
endforeach()
