# The dependencies as WebAssembly or instrumented for fuzzing, for packaging/sysroot. Their own builds
# spend minutes asking the compiler about a platform that is known, so the answers stand here instead.
cmake_minimum_required(VERSION 3.21)
project(dependencies LANGUAGES C)
set(SOURCES "" CACHE PATH "The folder of Debian's unpacked sources")
add_compile_options(-w -Os)
add_compile_definitions(_FILE_OFFSET_BITS=64)

# Sets `source` to the folder of a package, `version` to its version and `made` to a folder for
# generated files.
macro(begin package)
  file(GLOB source LIST_DIRECTORIES ON ${SOURCES}/${package}-*/debian)
  cmake_path(GET source PARENT_PATH source)
  string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)[^/]*$" version ${source})
  set(version ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3})
  math(EXPR version_number "${CMAKE_MATCH_1} * 10000 + ${CMAKE_MATCH_2} * 100 + ${CMAKE_MATCH_3}")
  set(made ${PROJECT_BINARY_DIR}/${package})
endmacro()

# library(NAME MODULE FILES pattern... HEADERS file... [EXCLUDE regex] [DEFINE definition...]
#         [HEADER_FOLDER folder] [NEEDS module]): builds it, and installs it for pkg-config.
function(library name module)
  cmake_parse_arguments(PARSE_ARGV 2 given "" "EXCLUDE;HEADER_FOLDER;NEEDS" "FILES;HEADERS;DEFINE")
  file(GLOB files ${given_FILES})
  file(GLOB headers ${given_HEADERS})
  if(given_EXCLUDE)
    list(FILTER files EXCLUDE REGEX "${given_EXCLUDE}")
  endif()
  add_library(${name} STATIC ${files})
  target_include_directories(${name} PUBLIC ${made} ${source} ${source}/include ${source}/lib)
  target_compile_definitions(${name} PRIVATE ${given_DEFINE})
  file(WRITE ${made}/${module}.pc "Name: ${module}\nDescription: ${name}\nVersion: ${version}\n"
       "Requires: ${given_NEEDS}\nCflags: -I${CMAKE_INSTALL_PREFIX}/include\n"
       "Libs: -L${CMAKE_INSTALL_PREFIX}/lib -l${name}\n")
  install(TARGETS ${name} DESTINATION lib)
  install(FILES ${headers} DESTINATION include/${given_HEADER_FOLDER})
  install(FILES ${made}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()

function(set_all value prefix)
  foreach(name IN LISTS ARGN)
    set(${prefix}${name} ${value} PARENT_SCOPE)
  endforeach()
endfunction()

begin(libzstd)
library(zstd libzstd FILES ${source}/lib/common/*.c ${source}/lib/*compress/*.c
        HEADERS ${source}/lib/zstd.h ${source}/lib/zstd_errors.h DEFINE ZSTD_DISABLE_ASM)
# Reading packages has to be quick. Inlining the compressor would double the time of this build.
file(GLOB reading ${source}/lib/common/*.c ${source}/lib/decompress/*.c)
file(GLOB writing ${source}/lib/compress/*.c)
set_source_files_properties(${reading} PROPERTIES COMPILE_OPTIONS -O2)
set_source_files_properties(${writing} PROPERTIES COMPILE_DEFINITIONS ZSTD_NO_INLINE)

begin(cjson)
library(cjson libcjson FILES ${source}/cJSON.c HEADERS ${source}/cJSON.h)

begin(zlib)
library(z zlib FILES ${source}/*.c EXCLUDE "/gz[a-z]+\\.c$"
        HEADERS ${source}/zlib.h ${source}/zconf.h)
if(CMAKE_C_FLAGS MATCHES "sanitize=[^ ]*memory")
  # By design it also moves the entries of a table that were never set, and never uses those.
  file(WRITE ${made}/ignored.txt "fun:slide_hash\n")
  target_compile_options(z PRIVATE -fsanitize-ignorelist=${made}/ignored.txt)
endif()

begin(libmd)
file(WRITE ${made}/config.h "#include <unistd.h>\n")
file(READ ${source}/src/helper.c helper)
foreach(pair MD5:md5 SHA256:sha2)
  string(REPLACE : ";" pair ${pair})
  list(POP_FRONT pair hash header)
  string(REPLACE hashinc ${header}.h text "${helper}")
  string(REPLACE HASH ${hash} text "${text}")
  string(REPLACE SHA256_CTX SHA2_CTX text "${text}")
  file(WRITE ${made}/${header}hl.c "${text}")
endforeach()
library(md libmd FILES ${source}/src/md5.c ${source}/src/sha2.c ${made}/*.c
        HEADERS ${source}/include/md5.h ${source}/include/sha2.h)
target_compile_options(md PRIVATE -O2)

begin(libpng1.6)
configure_file(${source}/scripts/pnglibconf.h.prebuilt ${made}/pnglibconf.h COPYONLY)
library(png libpng FILES ${source}/png*.c EXCLUDE "pngtest" NEEDS zlib
        HEADERS ${source}/png.h ${source}/pngconf.h ${made}/pnglibconf.h)
target_link_libraries(png PRIVATE z)

begin(libjpeg-turbo)
set(VERSION ${version})
set(LIBJPEG_TURBO_VERSION_NUMBER ${version_number})
set(JPEG_LIB_VERSION 62)
set(BITS_IN_JSAMPLE 8)
set(SIZE_T ${CMAKE_SIZEOF_VOID_P})
set(INLINE inline)
set_all(1 "" MEM_SRCDST_SUPPORTED D_ARITH_CODING_SUPPORTED)
foreach(header jconfig jconfigint jversion)
  configure_file(${source}/${header}.h.in ${made}/${header}.h)
endforeach()
library(jpeg libjpeg FILES ${source}/jd*.c ${source}/jidct*.c ${source}/jquant?.c
        ${source}/jmem*.c ${source}/jaricom.c ${source}/jcomapi.c ${source}/jerror.c
        ${source}/jutils.c ${source}/jsimd_none.c EXCLUDE "(565|ext|-tj)\\.c$"
        HEADERS ${source}/jpeglib.h ${source}/jmorecfg.h ${source}/jerror.h ${made}/jconfig.h)

begin(libzip)
set(libzip_VERSION ${version})
set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
foreach(bits 8 16 32 64)
  set(ZIP_INT${bits}_T int${bits}_t)
  set(ZIP_UINT${bits}_T uint${bits}_t)
endforeach()
set(SIZEOF_OFF_T 8)
set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
set_all(1 HAVE_ FILENO FSEEKO FTELLO LOCALTIME_R MKSTEMP SNPRINTF STRCASECMP STRDUP STRTOLL STRTOULL
        STDBOOL_H STRINGS_H UNISTD_H)
configure_file(${source}/cmake-config.h.in ${made}/config.h)
configure_file(${source}/cmake-zipconf.h.in ${made}/zipconf.h)
file(STRINGS ${source}/lib/zip.h errors REGEX "^#define ZIP_ER_")
list(TRANSFORM errors REPLACE ".*/\\* . (.*) \\*/" "\"\\1\"" OUTPUT_VARIABLE texts)
list(TRANSFORM errors REPLACE ".*/\\* (.) .*" "\\1" OUTPUT_VARIABLE kinds)
list(JOIN texts , texts)
list(JOIN kinds , kinds)
file(WRITE ${made}/zip_err_str.c "#include \"zipint.h\"\n"
     "enum { N = ZIP_ET_NONE, S = ZIP_ET_SYS, Z = ZIP_ET_ZLIB };\n"
     "const char *const _zip_err_str[] = {${texts}};\nconst int _zip_err_type[] = {${kinds}};\n"
     "const int _zip_nerr_str = sizeof _zip_err_str / sizeof *_zip_err_str;\n")
library(zip libzip FILES ${source}/lib/*.c ${made}/*.c EXCLUDE "crypto|win32|uwp|aes|bzip2|_xz"
        HEADERS ${source}/lib/zip.h ${made}/zipconf.h NEEDS zlib)
target_link_libraries(zip PRIVATE z)

begin(libxml2)
set(VERSION ${version})
set(LIBXML_VERSION_NUMBER ${version_number})
file(READ ${source}/include/libxml/xmlversion.h.in template)
string(REGEX MATCHALL "WITH_[A-Z0-9_]+" features "${template}")
set_all(0 "" ${features})
set_all(1 WITH_ TREE OUTPUT PUSH SAX1 XPATH ICONV)
set_all(1 HAVE_ CTYPE_H ERRNO_H FCNTL_H FLOAT_H INTTYPES_H LIMITS_H MATH_H RAND RAND_R SRAND STAT
        STDARG_H STDINT_H STDLIB_H STRING_H SYS_STAT_H SYS_TYPES_H TIME TIME_H UNISTD_H VA_COPY)
configure_file(${source}/config.h.cmake.in ${made}/config.h)
configure_file(${source}/include/libxml/xmlversion.h.in ${made}/libxml/xmlversion.h)
set(files buf chvalid dict encoding entities error globals hash list parser parserInternals SAX SAX2
    threads tree uri valid xmlIO xmlmemory xmlsave xmlstring xpath)
list(TRANSFORM files REPLACE ".+" "${source}/\\0.c")
set_source_files_properties(${source}/encoding.c PROPERTIES COMPILE_DEFINITIONS
                            iconv_open=iconv_open_for_reading)
library(xml2 libxml-2.0 FILES ${files} ${PROJECT_SOURCE_DIR}/iconv_for_reading.c
        HEADER_FOLDER libxml
        HEADERS ${source}/include/libxml/*.h ${made}/libxml/*.h)

# The fuzzers' second opinion on JSON. One of its inner names is modref's too.
if(NOT EMSCRIPTEN)
  file(GLOB source ${SOURCES}/jansson-*/src)
  set(made ${PROJECT_BINARY_DIR}/jansson)
  set(json_inline inline)
  set_all(1 json_have_ long_long localeconv atomic_builtins sync_builtins)
  configure_file(${source}/jansson_config.h.in ${made}/jansson_config.h)
  file(WRITE ${made}/jansson_private_config.h "#define INITIAL_HASHTABLE_ORDER 3\n")
  library(jansson jansson FILES ${source}/*.c HEADERS ${source}/jansson.h ${made}/jansson_config.h
          DEFINE HAVE_CONFIG_H HAVE_STDINT_H HAVE_UNISTD_H utf8_encode=jansson_utf8_encode)
endif()
