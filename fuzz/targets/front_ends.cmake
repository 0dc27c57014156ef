# What the command and the studio keep in their own programs: the readers of PNG and JPEG, and the
# studio's C but for the part that talks to the browser. A library apart gives the engines feedback.
set(parts import/pictures.c studio/sort.c studio/extract.c studio/text.c studio/translate.c)
list(TRANSFORM parts PREPEND ${PROJECT_SOURCE_DIR}/tools/)
add_library(modref_fuzz_front_ends STATIC ${parts})
target_link_libraries(modref_fuzz_front_ends PUBLIC modref_viewer)
pkg_check_modules(FUZZ_jpeg QUIET IMPORTED_TARGET libjpeg<=5)
if(FUZZ_jpeg_FOUND)
  target_link_libraries(modref_fuzz_front_ends PRIVATE PkgConfig::FUZZ_jpeg)
  target_compile_definitions(modref_fuzz_front_ends PRIVATE MODREF_WITH_JPEG)
endif()
target_link_libraries(modref_fuzz PUBLIC modref_fuzz_front_ends)
