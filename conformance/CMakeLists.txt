# Nothing here links the library: to the suite, the reference is one implementation among others.

include(runner/runner.cmake)
add_executable(modref-conform)
modref_add_runner(modref-conform)
if(MODREF_TESTS)
  target_sources(modref-conform PRIVATE leak_check.c)
endif()

# The builder is every other C file: its frame, and the generators in each area's folder.
# It is installed for the runner's --large.
file(GLOB builder_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/*/*.c)
list(FILTER builder_sources EXCLUDE REGEX "/(runner|mutation|mutator)/[^/]*$")
add_executable(modref-cases ${builder_sources})
target_include_directories(modref-cases PRIVATE .)
target_link_libraries(modref-cases PRIVATE modref_cjson modref_md modref_zlib m)

# Never built: it gives clang-tidy the flags for what only `mutate` compiles.
if(MODREF_TESTS)
  add_library(modref_reach OBJECT EXCLUDE_FROM_ALL mutation/reach.c)
endif()
