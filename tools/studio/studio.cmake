# Two WebAssembly programs of the same objects: modref.js, the command for Node, and the engine of
# modref-studio.html. Linking at -O2 would add a minute of Binaryen, for a few per cent.
set(wasm_flags -O1 -Wl,--strip-all -sWASM_BIGINT -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=4MB
    -sASSERTIONS=0 "SHELL:--js-library ${CMAKE_CURRENT_LIST_DIR}/large_offsets.js")
set_target_properties(modref_command PROPERTIES SUFFIX .js)
target_link_options(modref_command PRIVATE ${wasm_flags} -sENVIRONMENT=node -sNODERAWFS
                    -sEXIT_RUNTIME -sWASM_ASYNC_COMPILATION=0
                    "SHELL:--pre-js ${CMAKE_CURRENT_LIST_DIR}/node_streams.js")

set(folder ${CMAKE_CURRENT_LIST_DIR})
modref_sources(studio_sources ${folder})
add_executable(modref_engine ${studio_sources} $<TARGET_OBJECTS:modref_command>)
set_target_properties(modref_engine PROPERTIES SUFFIX .js LINK_DEPENDS ${folder}/library.js)
target_link_libraries(modref_engine PRIVATE $<TARGET_PROPERTY:modref_command,LINK_LIBRARIES>)
target_link_options(modref_engine PRIVATE ${wasm_flags} -sENVIRONMENT=worker -sMODULARIZE
                    -sEXPORT_NAME=startEngine -sINVOKE_RUN=0 -sDYNAMIC_EXECUTION=0
                    -sEXPORTED_FUNCTIONS=_main,_studio_sort,_studio_extract,_studio_text,_studio_translate
                    -sEXPORTED_RUNTIME_METHODS=FS,callMain,allocateUTF8 -Wl,--wrap=show_progress,--wrap=run_scan
                    "SHELL:--js-library ${folder}/library.js")

file(GLOB studio_files CONFIGURE_DEPENDS ${folder}/page/* ${folder}/worker/* ${folder}/examples/*
     ${folder}/*.mjs)
set(studio ${PROJECT_BINARY_DIR}/modref-studio.html)
add_custom_command(OUTPUT ${studio}
                   COMMAND node ${folder}/assemble.mjs $<TARGET_FILE:modref_engine> ${sysroot}/licenses
                           ${page_chinese} ${PROJECT_VERSION} ${studio}
                   DEPENDS modref_engine ${studio_files} ${page_files} ${page_chinese} VERBATIM)
add_custom_target(modref_studio ALL DEPENDS ${studio})
