add_dependencies(modref-tests modref_shared modref_static modref-conform)
