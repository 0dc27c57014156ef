#include "packages.h"

#include "bem/package.h"
#include "bem/payload.h"
#include "bem/validate.h"
#include "texture/texture.h"

enum { MESH_PAYLOADS = 4, DAMAGED_SIZE = 8 };

struct stored {
    const void *bytes;
    uint64_t size;
};

const char *test_group(unsigned number)
{
    return text_of(
        "{\"id\":\"g%u\",\"name\":\"G\",\"default\":\"c0\",\"choices\":[{\"id\":\"c0\",\"name\":"
        "\"A\"},{\"id\":\"c1\",\"name\":\"B\"},{\"id\":\"c2\",\"name\":\"C\"}]}",
        number);
}

const char *test_draw(const char *when, const char *textures)
{
    return text_of("{\"when\":%s,\"count\":3,\"indices\":3,\"material_component\":0,\"material_"
                   "slot\":0,\"material_name\":\"M_panel\",\"textures\":[%s]}",
                   when, textures);
}

static const char *manifest_of(struct test_package package, const char *textures)
{
    struct text all = {.arena = &test_job()->arena};
    for (size_t i = 0; i < package.texture_count; i++)
        text_add(&all, "%s%zu", i ? "," : "", i);
    return text_of(
        "{\"schema\":1,\"package_id\":\"figure.panel\",\"name\":\"Panel\",\"author\":\"modref\","
        "\"version\":\"1\","
        "\"required_capabilities\":[\"native-materials\",\"palette-u8\",\"indices-u32\","
        "\"composable-options\"],"
        "\"target\":{\"platform\":\"windows-x64\",\"profile_id\":\"figure\",\"revision\":\"r1\","
        "\"snapshot\":\"s1\",\"character_id\":\"figure\","
        "\"world_resource\":\"figure_postmodel\",\"ui_resource\":\"figure_uimodel\",\"components\":"
        "[{\"id\":0,\"mesh_name\":\"panel_lod0\","
        "\"original_index_count\":3,\"bone_names\":[\"Root\"],\"materials\":[\"M_panel\"]}]},"
        "\"meshes\":[{\"vertex_count\":3,\"index_size\":2,\"streams\":[{\"stride\":12,\"payload\":"
        "0},{\"stride\":8,\"payload\":1},{\"stride\":4,\"payload\":2}],"
        "\"attributes\":[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]],\"bones\":[{\"component\":0,"
        "\"index\":0,\"name\":\"Root\"}],\"draws\":[%s]}],"
        "\"option_groups\":[%s],\"selection_constraints\":[%s],\"component_rules\":[{\"target\":0,"
        "\"candidates\":[{\"operation\":\"replace\",\"mesh\":0}]}],\"textures\":[%s]}",
        package.draws ? package.draws : test_draw("true", text_string(&all)),
        package.groups ? package.groups : test_group(0),
        package.constraints ? package.constraints : "", textures);
}

static const char *write_binary(const char *name, const char *manifest,
                                const struct stored *payloads, uint32_t count)
{
    struct text file = {.arena = &test_job()->arena};
    uint8_t header[BEM_HEADER_SIZE] = {'B', 'E', 'M', 0, 'P', 'K', 'G', 0, 1, 0, 2, 0, 40};
    store_u64(header + 24, strlen(manifest));
    store_u32(header + 32, count);
    text_add_bytes(&file, header, sizeof header);
    text_add(&file, "%s", manifest);
    uint64_t offset = file.length + (uint64_t)BEM_ENTRY_SIZE * count;
    for (uint32_t i = 0; i < count; i++) {
        uint8_t entry[BEM_ENTRY_SIZE] = {payloads[i].bytes ? BEM_CODEC_RAW : BEM_CODEC_ZSTD};
        uint64_t stored_size = payloads[i].bytes ? payloads[i].size : DAMAGED_SIZE;
        store_u64(entry + 8, offset);
        store_u64(entry + 16, stored_size);
        store_u64(entry + 24, payloads[i].size);
        text_add_bytes(&file, entry, sizeof entry);
        offset += stored_size;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (payloads[i].bytes)
            text_add_bytes(&file, payloads[i].bytes, (size_t)payloads[i].size);
        else
            text_add_bytes(&file, "damaged!", DAMAGED_SIZE);
    }
    store_u64((uint8_t *)file.bytes + 16, file.length);
    return write_bytes(name, file.bytes, file.length);
}

const char *write_test_package(const char *name, struct test_package package)
{
    static const uint8_t zeros[36], indices[] = {0, 0, 1, 0, 2, 0};
    struct stored payloads[MESH_PAYLOADS + 64] = {
        {zeros, 36}, {zeros, 24}, {zeros, 12}, {indices, 6}};
    uint32_t count = MESH_PAYLOADS;
    struct text textures = {.arena = &test_job()->arena};
    for (size_t i = 0; i < package.texture_count; i++) {
        const struct test_texture *t = &package.textures[i];
        if (!t->shares_previous_payload)
            payloads[count++] = (struct stored){
                t->bytes, texture_chain_size(t->format, t->width, t->height, t->mips)};
        text_add(&textures,
                 "%s{\"format\":%u,\"width\":%u,\"height\":%u,\"mips\":%u,\"srgb\":%s,\"original_"
                 "name\":\"%s\",\"payload\":%u%s}",
                 i ? "," : "", t->format, t->width, t->height, t->mips, t->srgb ? "true" : "false",
                 t->name ? t->name : text_of("T_%zu", i), count - 1, t->members ? t->members : "");
    }
    return write_binary(name, manifest_of(package, text_string(&textures)), payloads, count);
}

struct bem_package *open_test_package(const char *path)
{
    struct source *source = NEW(&test_job()->arena, struct source, 1);
    struct bem_package *package = NEW(&test_job()->arena, struct bem_package, 1);
    cr_assert(source_open_file(source, &test_job()->arena, path) &&
              bem_open(package, &test_job()->arena, source));
    cr_assert(bem_check_package(package, NULL));
    return package;
}

struct image first_level(struct bem_package *package, uint32_t index)
{
    const struct bem_texture *texture = &package->textures[index];
    struct image image;
    cr_assert(texture_decode(
        &image, &test_job()->arena, texture->format, texture->width, texture->height,
        bem_load_payload(&package->container, &test_job()->arena, texture->payload)));
    return image;
}
