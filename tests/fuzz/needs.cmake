target_link_libraries(modref-tests PRIVATE modref_fuzz)
