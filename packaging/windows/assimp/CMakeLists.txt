# Assimp with the FBX importer and the triangulation alone, for packaging/sysroot. Its own build
# needs Draco and minizip, and compiles much that FBX does not use.
cmake_minimum_required(VERSION 3.21)
project(assimp LANGUAGES CXX)
set(SOURCE "" CACHE PATH "Debian's source of Assimp")

file(STRINGS ${SOURCE}/CMakeLists.txt project_line REGEX "^PROJECT\\(Assimp VERSION")
string(REGEX MATCH "([0-9]+)\\.([0-9]+)\\.([0-9]+)" version "${project_line}")
set(ASSIMP_VERSION_MAJOR ${CMAKE_MATCH_1})
set(ASSIMP_VERSION_MINOR ${CMAKE_MATCH_2})
set(ASSIMP_VERSION_PATCH ${CMAKE_MATCH_3})
set(GIT_COMMIT_HASH 0)
configure_file(${SOURCE}/revision.h.in include/revision.h)
configure_file(${SOURCE}/include/assimp/config.h.in include/assimp/config.h)

# The two registries name a switch for each importer and each step. Assimp does not compile without
# the last two that are kept.
file(READ ${SOURCE}/code/Common/ImporterRegistry.cpp importers)
file(READ ${SOURCE}/code/Common/PostStepRegistry.cpp steps)
string(REGEX MATCHALL "ASSIMP_BUILD_NO_[A-Za-z0-9_]+" switches "${importers} ${steps}")
list(FILTER switches EXCLUDE REGEX "_FBX_|_TRIANGULATE_|_ARMATUREPOPULATE_|_VALIDATEDS_")

file(GLOB common ${SOURCE}/code/Common/*.cpp ${SOURCE}/code/CApi/*.cpp ${SOURCE}/code/Material/*.cpp)
foreach(step ProcessHelper TriangulateProcess ArmaturePopulate ValidateDataStructure)
  list(APPEND common ${SOURCE}/code/PostProcessing/${step}.cpp)
endforeach()
file(GLOB fbx ${SOURCE}/code/AssetLib/FBX/*.cpp)
list(FILTER common EXCLUDE REGEX "(Export|ZipArchive|Subdivision)[^/]*$")
list(FILTER fbx EXCLUDE REGEX "Export[^/]*$")

add_library(assimp STATIC ${common} ${fbx})
target_compile_definitions(assimp PRIVATE ${switches} ASSIMP_BUILD_NO_EXPORT
                           ASSIMP_BUILD_NO_OWN_ZLIB NDEBUG)
target_compile_options(assimp PRIVATE -fno-strict-aliasing -Wa,-mbig-obj)
target_include_directories(assimp PRIVATE ${PROJECT_BINARY_DIR}/include ${SOURCE}/include
                           ${SOURCE}/code /usr/include/utf8cpp)

file(CONFIGURE OUTPUT assimp.pc @ONLY CONTENT "Name: assimp
Description: Assimp, for FBX alone
Version: @version@
Cflags: -I@CMAKE_INSTALL_PREFIX@/include
Libs: -L@CMAKE_INSTALL_PREFIX@/lib -lassimp -lz
")
install(TARGETS assimp DESTINATION lib)
install(DIRECTORY ${SOURCE}/include/assimp ${PROJECT_BINARY_DIR}/include/assimp DESTINATION include)
install(FILES ${PROJECT_BINARY_DIR}/assimp.pc DESTINATION lib/pkgconfig)
