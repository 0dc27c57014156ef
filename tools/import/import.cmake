file(GLOB import_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*.c)
target_sources(modref_command PRIVATE ${import_sources})

# Only libjpeg-turbo writes RGBA. The other libjpeg has versions from 6 up.
pkg_check_modules(MODREF_jpeg QUIET IMPORTED_TARGET libjpeg<=5)
if(MODREF_jpeg_FOUND)
  target_link_libraries(modref_command PRIVATE PkgConfig::MODREF_jpeg)
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/pictures.c
                              PROPERTIES COMPILE_DEFINITIONS MODREF_WITH_JPEG)
else()
  message(STATUS "No libjpeg-turbo: the JPEG textures of a rig will be listed as missing")
endif()

# Assimp is not hardened against hostile files, so only a program of its own links it.
option(MODREF_ASSIMP "Read FBX rigs, if Assimp is there" ON)
if(MODREF_ASSIMP)
  pkg_check_modules(ASSIMP QUIET assimp>=5.2)
  find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h HINTS ${ASSIMP_INCLUDEDIR})
  find_library(ASSIMP_LIBRARY assimp HINTS ${ASSIMP_LIBDIR})
endif()
if(NOT (MODREF_ASSIMP AND ASSIMP_FOUND AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY))
  message(STATUS "No Assimp: --rig will not take FBX")
  return()
endif()

modref_sources(fbx_sources ${CMAKE_CURRENT_LIST_DIR}/fbx)
add_executable(modref-fbx ${fbx_sources})
target_include_directories(modref-fbx PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(modref-fbx SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
target_link_libraries(modref-fbx PRIVATE modref_internal ${ASSIMP_LIBRARY})
if(WIN32)
  # packaging/sysroot builds a static library.
  target_link_libraries(modref-fbx PRIVATE ${ASSIMP_LINK_LIBRARIES} stdc++)
endif()
add_dependencies(modref_command modref-fbx)
