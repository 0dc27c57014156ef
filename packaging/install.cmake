# What `cmake --install` gives. Every path is relative to the prefix, so an install can be moved.
if(WIN32)
  set(CMAKE_INSTALL_BINDIR .)
  set(CMAKE_INSTALL_DOCDIR .)
endif()
# One name for every prefix, since the prefix can still change at install time.
set(CMAKE_INSTALL_LIBDIR lib CACHE STRING "Where libraries are installed")
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
set(generated ${PROJECT_BINARY_DIR}/generated)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/modref)
install(TARGETS modref_shared modref_static EXPORT modref
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY ref/include/modref TYPE INCLUDE)
install(EXPORT modref NAMESPACE modref:: FILE modref-config.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/modref-config-version.cmake
                                 COMPATIBILITY SameMajorVersion)
install(FILES ${generated}/modref-config-version.cmake DESTINATION ${package_folder})

file(RELATIVE_PATH headers_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN MODREF_LINK_FLAGS " " private_flags)
configure_file(packaging/modref.pc.in ${generated}/modref.pc @ONLY)
install(FILES ${generated}/modref.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(NOT MODREF_TOOLS)
  return()
endif()

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME suite)
set(shared ${CMAKE_INSTALL_DATADIR}/modref)
if(WIN32)
  set(shared .)
endif()
set(corpora ${shared}/corpora)
install(TARGETS modref-conform modref-cases)
install(DIRECTORY conformance/ DESTINATION ${shared}/sources MESSAGE_NEVER FILES_MATCHING
        PATTERN *.cases PATTERN *.bases REGEX "/(builder|runner|mutation)$" EXCLUDE)
install(DIRECTORY examples/adapters DESTINATION ${shared})
install(FILES corpora/index.jsonl DESTINATION ${corpora})
install(DIRECTORY corpora/cases corpora/examples DESTINATION ${corpora} MESSAGE_NEVER)
install(DIRECTORY docs spec TYPE DOC MESSAGE_NEVER)
install(FILES LICENSE README.md README.zh-CN.md CHANGELOG.md CONTRIBUTING.md SECURITY.md
        TYPE DOC OPTIONAL)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
install(TARGETS modref_command)
if(TARGET modref-fbx)
  install(TARGETS modref-fbx)
endif()
if(WIN32)
  install(FILES packaging/windows/drop-mod-here.bat TYPE BIN)
  install(FILES ${WINDOWS_DLLS} TYPE BIN)
  # packaging/run makes it first, with another compiler.
  install(FILES build/packages/modref-studio.html TYPE BIN OPTIONAL)
  # The licences of what is linked in, where packaging/sysroot has collected them.
  install(DIRECTORY ${CMAKE_FIND_ROOT_PATH}/licenses TYPE DOC OPTIONAL)
elseif(CMAKE_CROSSCOMPILING_EMULATOR OR NOT CMAKE_CROSSCOMPILING)
  add_custom_command(
    OUTPUT ${generated}/modref.1 ${generated}/modref.bash
    COMMAND modref_command --manual > ${generated}/modref.1
    COMMAND modref_command --bash-completion > ${generated}/modref.bash
    DEPENDS modref_command VERBATIM)
  add_custom_target(modref_manual ALL DEPENDS ${generated}/modref.1 ${generated}/modref.bash)
  install(FILES ${generated}/modref.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/modref.bash RENAME modref
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()
