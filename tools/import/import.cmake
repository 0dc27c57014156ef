# Assimp is not hardened against hostile files, so only the command links it, never the library.
option(MODREF_ASSIMP "Read glTF and FBX rigs, if Assimp is there" ON)
if(MODREF_ASSIMP)
  pkg_check_modules(ASSIMP QUIET assimp>=5.2)
  find_path(ASSIMP_INCLUDE_DIR assimp/cimport.h HINTS ${ASSIMP_INCLUDEDIR})
  find_library(ASSIMP_LIBRARY assimp HINTS ${ASSIMP_LIBDIR})
endif()

target_sources(modref_command PRIVATE ${CMAKE_CURRENT_LIST_DIR}/import.c)
if(MODREF_ASSIMP AND ASSIMP_FOUND AND ASSIMP_INCLUDE_DIR AND ASSIMP_LIBRARY)
  modref_sources(import_sources ${CMAKE_CURRENT_LIST_DIR}/assimp)
  target_sources(modref_command PRIVATE ${import_sources})
  target_include_directories(modref_command SYSTEM PRIVATE ${ASSIMP_INCLUDE_DIR})
  target_link_libraries(modref_command PRIVATE ${ASSIMP_LIBRARY})
  set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/import.c
                              PROPERTIES COMPILE_DEFINITIONS MODREF_WITH_ASSIMP)
else()
  message(STATUS "No Assimp: --rig will take XAC actors only")
endif()
