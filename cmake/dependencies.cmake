find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)

# Makes the target modref_NAME. pkg-config's results are cached for the whole build, so their
# prefix keeps them apart from those of a project that embeds this one.
function(modref_dependency name module)
  pkg_check_modules(MODREF_${name} REQUIRED IMPORTED_TARGET ${module})
  add_library(modref_${name} ALIAS PkgConfig::MODREF_${name})
endfunction()

modref_dependency(zstd libzstd)
modref_dependency(cjson libcjson)
modref_dependency(zip libzip)
modref_dependency(zlib zlib)
modref_dependency(xml libxml-2.0)
modref_dependency(md libmd)
