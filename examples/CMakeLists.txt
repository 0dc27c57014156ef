add_executable(modref-example judge.c)
target_link_libraries(modref-example PRIVATE modref::static)
add_executable(modref-example-skin skin.c)
target_link_libraries(modref-example-skin PRIVATE modref::static)
