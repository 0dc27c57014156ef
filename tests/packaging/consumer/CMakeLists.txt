# A user's project. It takes modref from the git URL in MODREF_URL, or else from an install.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(MODREF_URL)
  include(FetchContent)
  FetchContent_Declare(modref GIT_REPOSITORY ${MODREF_URL} GIT_TAG ${MODREF_TAG})
  FetchContent_MakeAvailable(modref)
else()
  find_package(modref 0.1 REQUIRED)
endif()

# Inner names of the library, which a user must be free to define.
file(WRITE ${PROJECT_BINARY_DIR}/clash.c "int report, job_start, file_read, RULES;\n")

foreach(library modref static)
  add_executable(with-${library} ../../../examples/judge.c ${PROJECT_BINARY_DIR}/clash.c)
  target_link_libraries(with-${library} PRIVATE modref::${library})
endforeach()
