# The runner as a shared library, which keeps its names apart from the reference's.
# runner/embedded.c takes over the calls and the streams that are wrapped here.
include(${PROJECT_SOURCE_DIR}/conformance/runner/runner.cmake)
add_library(modref_fuzz_runner SHARED ${here}/runner/embedded.c)
modref_add_runner(modref_fuzz_runner)
target_compile_definitions(modref_fuzz_runner PRIVATE main=runner_main)
target_compile_options(modref_fuzz_runner PRIVATE -Wno-missing-prototypes)
foreach(name exit malloc calloc realloc free realpath stdout stderr)
  target_link_options(modref_fuzz_runner PRIVATE LINKER:--wrap=${name})
endforeach()
# Where the dependencies are static, its copies of them are its own too.
target_link_options(modref_fuzz_runner PRIVATE LINKER:--exclude-libs,ALL)
target_link_libraries(modref_fuzz PUBLIC modref_fuzz_runner)
