#include "bem/packages.h"

static const uint8_t ZEROS[64], INDICES[] = {0, 0, 1, 0, 2, 0};

const struct blob TRIANGLE_PAYLOADS[5] = {
    {ZEROS, 36}, {ZEROS, 24}, {ZEROS, 12}, {INDICES, 6}, {ZEROS, 64}};

const char *const TRIANGLE_OPTIONS =
    "\"option_groups\":[{\"id\":\"panel\",\"name\":\"P\",\"default\":\"on\",\"choices\":"
    "[{\"id\":\"on\",\"name\":\"On\"},{\"id\":\"off\",\"name\":\"Off\"}]}],"
    "\"component_rules\":[{\"target\":0,\"candidates\":["
    "{\"operation\":\"replace\",\"mesh\":0,\"when\":{\"eq\":[\"panel\",\"on\"]}},"
    "{\"operation\":\"hide\",\"when\":{\"eq\":[\"panel\",\"off\"]}}]}],"
    "\"textures\":[{\"width\":4,\"height\":4,\"mips\":1,\"format\":4,\"srgb\":true,"
    "\"original_name\":\"T\",\"payload\":4}]";

const char *triangle_manifest(const char *capabilities, const char *rest)
{
    return text_of(
        "{\"schema\":1,\"package_id\":\"triangle\",\"name\":\"三角\",\"author\":\"a\",\"version\":"
        "\"1\","
        "\"required_capabilities\":[\"native-materials\",\"palette-u8\",\"indices-u32\"%s],"
        "\"target\":{\"platform\":\"windows-x64\",\"profile_id\":\"p\",\"revision\":\"r\","
        "\"snapshot\":\"s\","
        "\"character_id\":\"c\",\"world_resource\":\"w\",\"ui_resource\":\"u\",\"components\":["
        "{\"id\":0,\"mesh_name\":\"panel\",\"original_index_count\":6,\"bone_names\":[\"Root\"],"
        "\"materials\":[\"M\"]}]},"
        "\"meshes\":[{\"vertex_count\":3,\"index_size\":2,\"streams\":[{\"stride\":12,\"payload\":"
        "0},"
        "{\"stride\":8,\"payload\":1},{\"stride\":4,\"payload\":2}],"
        "\"attributes\":[[0,0,3,0,0],[4,0,2,1,0],[13,6,4,2,0]],"
        "\"bones\":[{\"component\":0,\"index\":0,\"name\":\"Root\"}],"
        "\"draws\":[{\"count\":3,\"indices\":3,\"material_component\":0,\"material_slot\":0,"
        "\"material_name\":\"M\",\"textures\":[0]}]}],%s}",
        capabilities, rest);
}

modref_input binary_package(uint16_t minor, const char *manifest, const struct blob *payloads,
                            uint32_t count)
{
    size_t length = strlen(manifest), end = 40 + length + 32 * (size_t)count, size = end;
    for (uint32_t id = 0; id < count; id++)
        size += payloads[id].size;
    uint8_t *file = NEW(&test_job()->arena, uint8_t, size + 1);
    memcpy(file, "BEM\0PKG", 8);
    store_u16(file + 8, 1);
    store_u16(file + 10, minor);
    store_u32(file + 12, 40);
    store_u64(file + 16, size);
    store_u64(file + 24, length);
    store_u32(file + 32, count);
    memcpy(file + 40, manifest, length + 1);
    for (uint32_t id = 0; id < count; end += payloads[id++].size) {
        uint8_t *entry = file + 40 + length + 32 * (size_t)id;
        store_u64(entry + 8, end);
        store_u64(entry + 16, payloads[id].size);
        store_u64(entry + 24, payloads[id].size);
        memcpy(file + end, payloads[id].bytes, payloads[id].size);
    }
    return (modref_input){.data = file, .size = size};
}

const char *write_project(const char *folder, const char *manifest, const struct blob *payloads,
                          uint32_t count)
{
    struct text files = {.arena = &test_job()->arena};
    for (uint32_t id = 0; id < count; id++) {
        write_bytes(text_of("%s/data/%u.bin", folder, id), payloads[id].bytes, payloads[id].size);
        text_add(&files, "%s\"data/%u.bin\"", id ? "," : "", id);
    }
    write_text(text_of("%s/project.json", folder),
               text_of("{\"manifest\":%s,\"payload_files\":[%s]}", manifest, text_string(&files)));
    return scratch_path(folder);
}

static void free_report(void *report)
{
    modref_report_free(report);
}

cJSON *json_of(modref_report *report)
{
    arena_adopt(&test_job()->arena, report, free_report);
    return parse_json(modref_report_json(report));
}

const char *case_path(const char *name)
{
    return project_path(text_of("corpora/cases/bem/%s", name));
}
