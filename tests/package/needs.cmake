if(ASSIMP_FOUND AND MODREF_ASSIMP)
  target_compile_definitions(modref-tests PRIVATE MODREF_WITH_ASSIMP)
endif()
