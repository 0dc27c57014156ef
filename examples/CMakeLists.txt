add_executable(modref-example judge.c)
target_link_libraries(modref-example PRIVATE modref::static)
