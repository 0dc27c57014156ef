/* Small BEM 1.2 packages around given textures, written without the library. */
#ifndef MODREF_TESTS_UPLOAD_PACKAGES_H
#define MODREF_TESTS_UPLOAD_PACKAGES_H

#include "support/support.h"
#include "texture/texture.h"

/* Three vertices of 24 bytes and one draw of three 16-bit indices. */
enum { PANEL_BYTES = 78 };

#define SHAPE(f, w, h, m) .format = TEXTURE_##f, .width = (w), .height = (h), .mips = (m)

struct test_texture {
    uint32_t format, width, height, mips;
    const void *bytes;   /* NULL for a payload that is in the directory but cannot be decoded */
    const char *members; /* more JSON, as in ",\"semantic\":\"normal\"", or NULL */
    const char *name;    /* NULL for T_0, T_1 and so on */
    bool srgb, shares_previous_payload;
};

struct test_package {
    const struct test_texture *textures;
    size_t texture_count;
    /* JSON, or NULL for one group "g0", one draw that binds every texture, and no constraint. */
    const char *groups, *draws, *constraints;
};

/* The JSON of a group with the choices c0 to c2, and of a draw of the one triangle. */
const char *test_group(unsigned number);
const char *test_draw(const char *when, const char *textures);

/* Writes a scratch file and returns its path. */
const char *write_test_package(const char *name, struct test_package package);
#define package_of(name, list)                                                                     \
    write_test_package(name,                                                                       \
                       (struct test_package){.textures = (list), .texture_count = COUNT_OF(list)})

/* The package has to be sound. */
struct bem_package *open_test_package(const char *path);
struct image first_level(struct bem_package *package, uint32_t index);

#endif
