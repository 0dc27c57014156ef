set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_definitions(_XOPEN_SOURCE=700 _FILE_OFFSET_BITS=64)

# Flags from outside must not change a verdict, nor leave libraries.cmake without machine code.
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION OFF)
if(NOT PROJECT_IS_TOP_LEVEL OR CMAKE_C_FLAGS MATCHES "-flto|-Ofast|-math")
  add_compile_options(-fno-lto -fno-fast-math)
endif()

# A fused multiply-add rounds once where the specification rounds twice.
add_compile_options(-ffp-contract=off)
# gcc 12 can drop the rounding of a double to float and back when it vectorises straight-line code.
add_compile_options($<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
# In strict C, gcc for s390x evaluates float expressions as doubles. This keeps them floats.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^s390")
  add_compile_options($<$<C_COMPILER_ID:GNU>:-fexcess-precision=fast>)
endif()

if(PROJECT_IS_TOP_LEVEL)
  add_compile_options(
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wvla -Wformat=2 -Wundef
    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes;-Wwrite-strings>"
    $<$<BOOL:${MODREF_WERROR}>:-Werror>)
endif()

if(MINGW AND CMAKE_C_COMPILER_ID STREQUAL GNU)
  # gcc spills AVX registers as if Windows aligned the stack to 32 bytes.
  add_compile_options(-Wa,-muse-unaligned-vector-move)
  # The default model adds shared .refptr symbols, which libraries.cmake could not hide.
  add_compile_options(-mcmodel=small)
  # mingw-w64's own isnan and isfinite set this warning off.
  add_compile_options(-Wno-float-conversion)
endif()

# Every C file of the given folders, so that a new file needs no edit to a list.
function(modref_sources variable)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE found CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${found} PARENT_SCOPE)
endfunction()

# Gives a target the file NAME.inc, with a line ENTRY(stem) for each C file of a folder. A table
# built from it gains a row when the folder gains a file.
function(modref_table target name folder)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE ${folder} ${folder}/*.c)
  list(TRANSFORM files REPLACE "(.*)\\.c" "ENTRY(\\1)\n")
  string(JOIN "" rows ${files})
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/${name}.inc CONTENT "${rows}")
  target_include_directories(${target} PUBLIC ${PROJECT_BINARY_DIR}/generated)
endfunction()
