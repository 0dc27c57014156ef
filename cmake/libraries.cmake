# The public libraries, modref::modref (shared) and modref::static. Inner names such as `report`
# would clash with a user's, so the objects are first linked into one, in which only the API stays
# global.
set(prelinked ${PROJECT_BINARY_DIR}/modref${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(
  OUTPUT ${prelinked}
  COMMAND ${CMAKE_LINKER} -r --whole-archive $<TARGET_FILE:modref_internal> -o ${prelinked}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=modref_* ${prelinked}
  DEPENDS modref_internal VERBATIM)
add_custom_target(modref_prelink DEPENDS ${prelinked})

# What the library needs, as linker flags that hold on another machine too.
get_target_property(needed modref_internal LINK_LIBRARIES)
set(MODREF_LINK_FLAGS)
foreach(item IN LISTS needed)
  if(item MATCHES "^modref_(.*)")
    list(APPEND MODREF_LINK_FLAGS ${MODREF_${CMAKE_MATCH_1}_LDFLAGS})
  elseif(item STREQUAL "Threads::Threads")
    list(APPEND MODREF_LINK_FLAGS -pthread)
  else()
    get_filename_component(name ${item} NAME_WE)
    string(REGEX REPLACE "^(lib)?(.+)" "-l\\2" flag ${name})
    list(APPEND MODREF_LINK_FLAGS ${flag})
  endif()
endforeach()
if(CMAKE_CROSSCOMPILING)
  list(FILTER MODREF_LINK_FLAGS EXCLUDE REGEX "^-L")
endif()

add_library(modref_shared SHARED ${prelinked})
add_library(modref_static STATIC ${prelinked})
foreach(target modref_shared modref_static)
  add_dependencies(${target} modref_prelink)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME modref LINKER_LANGUAGE C LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
    ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/ref/include>)
  target_link_libraries(${target} PRIVATE "$<BUILD_INTERFACE:${needed}>")
  if(NOT MODREF_INSTALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endforeach()
target_link_libraries(modref_static INTERFACE "$<INSTALL_INTERFACE:${MODREF_LINK_FLAGS}>")
set_target_properties(modref_shared PROPERTIES
  EXPORT_NAME modref VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
set_target_properties(modref_static PROPERTIES EXPORT_NAME static)
if(WIN32)
  target_compile_definitions(modref_internal PRIVATE MODREF_BUILDING)
endif()

add_library(modref::modref ALIAS modref_shared)
add_library(modref::static ALIAS modref_static)
