/* Small rigs for the tests of glTF. JSON is written with ' for ". */
#ifndef MODREF_TESTS_GLTF_FIXTURES_H
#define MODREF_TESTS_GLTF_FIXTURES_H

#include "package/fixtures.h"

/* A package that keeps the mesh `strip_lod0`, and shows nothing else. */
#define KEEPING_PACKAGE                                                                            \
    project_path("corpora/cases/gltf/twin/turn/package.bem"), "--options", "panel:off"

/* Writes rig/rig.gltf, with these members beside its `asset`, and returns its path. It also writes
 * rig/rig.bin: the corners (0, 0, 0), (1, 0, 0) and (0, 1, 0). */
const char *write_gltf(const char *members);

/* Members: accessor 0 has those corners, and accessor 1 their X and Y. */
#define CORNER_ACCESSORS                                                                           \
    "'buffers':[{'uri':'rig.bin','byteLength':36}],"                                               \
    "'bufferViews':[{'buffer':0,'byteLength':36,'byteStride':12}],"                                \
    "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'},"                  \
    "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC2'}]"

/* `count` copies of the text, with commas between. */
const char *repeated(const char *text, size_t count);

#endif
