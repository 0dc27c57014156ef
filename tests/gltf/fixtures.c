#include "gltf/fixtures.h"

const char *write_gltf(const char *members)
{
    uint8_t corners[36] = {0};
    store_f32(corners + 12, 1);
    store_f32(corners + 28, 1);
    write_bytes("rig/rig.bin", corners, sizeof corners);
    return write_text("rig/rig.gltf",
                      with_double_quotes(text_of("{'asset':{'version':'2.0'},%s}", members)));
}

const char *repeated(const char *text, size_t count)
{
    struct text all = {.arena = &test_job()->arena};
    for (size_t i = 0; i < count; i++)
        text_add(&all, "%s%s", i ? "," : "", text);
    return text_string(&all);
}
