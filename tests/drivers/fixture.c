#include "fixture.h"

#include "bem/writer.h"
#include "core/output.h"

static uint8_t *add_payload(struct fixture *fixture, size_t size)
{
    uint8_t *bytes = NEW(&test_job()->arena, uint8_t, size);
    fixture->payloads[fixture->payload_count++] =
        (struct bem_payload){.size = size, .stored = source_from_memory(test_job(), bytes, size)};
    return bytes;
}

struct fixture *new_fixture(uint32_t vertex_count)
{
    struct fixture *fixture = NEW(&test_job()->arena, struct fixture, 1);
    fixture->vertex_count = vertex_count;
    add_payload(fixture, (size_t)vertex_count * 4);
    fixture->stream = add_payload(fixture, (size_t)vertex_count * FIXTURE_STRIDE);
    add_payload(fixture, 3 * sizeof(uint16_t));
    uint64_t random = vertex_count;
    for (size_t at = 0; at < (size_t)vertex_count * FIXTURE_STRIDE; at += 4)
        store_f32(fixture->stream + at, (float)random_below(&random, 2000) / 1000 - 1);
    return fixture;
}

const char *data_frame(struct fixture *fixture, uint32_t tick, const struct bem_delta *deltas,
                       uint32_t count)
{
    const char *header = text_of("{\"count\":%u,\"encoding\":\"sparse-position-f32\"}", count);
    uint32_t length = (uint32_t)strlen(header);
    uint8_t *bytes = add_payload(fixture, 4 + length + (size_t)count * BEM_DELTA_RECORD_SIZE);
    store_u32(bytes, length);
    for (uint32_t i = 0; i < length; i++)
        bytes[4 + i] = (uint8_t)header[i];
    bytes += 4 + length;
    for (uint32_t i = 0; i < count; i++, bytes += BEM_DELTA_RECORD_SIZE) {
        store_u32(bytes, deltas[i].vertex);
        for (size_t axis = 0; axis < 3; axis++)
            store_f32(bytes + 4 + 4 * axis, deltas[i].offset[axis]);
    }
    return text_of("{'value':%u,'payload':%u,'count':%u,'encoding':'sparse-position-f32'}", tick,
                   fixture->payload_count - 1, count);
}

const char *write_fixture(const struct fixture *fixture, const char *name, const char *parameters,
                          const char *channels, const char *drivers)
{
    struct text manifest = {.arena = &test_job()->arena};
    text_add(
        &manifest,
        "{'schema':1,'package_id':'shape','name':'Shape','author':'modref','version':'1',"
        "'required_capabilities':['native-materials','palette-u8','indices-u32','composable-"
        "options'],"
        "'target':{'platform':'windows-x64','profile_id':'shape','revision':'r1','snapshot':'s1',"
        "'character_id':'shape','world_resource':'shape_world','ui_resource':'shape_ui',"
        "'components':[{'id':0,'mesh_name':'panel','original_index_count':3,'bone_names':['Root'],'"
        "materials':['M']}]},"
        "'meshes':[{'vertex_count':%u,'index_size':2,"
        "'streams':[{'stride':4,'payload':0},{'stride':20,'payload':1},{'stride':4,'payload':0}],"
        "'attributes':[[3,2,4,0,0],%s,[5,0,1,1,16],[13,6,4,2,0]],"
        "'bones':[{'component':0,'index':0,'name':'Root'}],"
        "'draws':[{'indices':2,'count':3,'material_component':0,'material_slot':0,'material_name':'"
        "M','textures':[]}]}],"
        "'textures':[],'option_groups':[{'id':'g','name':'G','default':'on','choices':[{'id':'on','"
        "name':'On'}]}],"
        "'component_rules':[{'target':0,'candidates':[{'operation':'replace','mesh':0}]}],"
        "'parameters':[%s],'mesh_deformations':[%s],'drivers':[%s]}",
        fixture->vertex_count,
        fixture->has_offset ? "[4,0,1,1,0],[0,0,3,1,4]" : "[0,0,3,1,0],[4,0,1,1,12]", parameters,
        channels, drivers);
    for (char *quote = manifest.bytes; (quote = strchr(quote, '\''));)
        *quote = '"';

    struct job job;
    job_start(&job, NULL, name);
    struct json_fault fault;
    const cJSON *json = json_parse(&job.arena, manifest.bytes, manifest.length, &fault);
    cr_assert(json, "%s", fault.message);
    const char *path = scratch_path(name);
    bool written = bem_write_package(&job, json, fixture->payloads, fixture->payload_count, path,
                                     MODREF_BINARY) &&
                   outputs_commit(&job);
    cr_assert(written, "%s", job_json(&test_job()->arena, &job));
    job_end(&job);
    return path;
}

const char *plain_parameter(const char *id)
{
    return text_of("{'id':'%s','name':'P','min':0,'max':1000,'step':1,'neutral':0,'default':0}",
                   id);
}

const char *spaced_package(uint32_t vertex_count, uint32_t gap, uint32_t count)
{
    static const struct bem_delta LEAN[] = {{0, {0, 1, 0}}, {1, {0, 0, 1}}, {2, {0, 1, 0}}};
    struct fixture *fixture = new_fixture(vertex_count);
    struct bem_delta *deltas = NEW(&test_job()->arena, struct bem_delta, count);
    for (uint32_t i = 0; i < count; i++)
        deltas[i] = (struct bem_delta){(count - 1 - i) * gap, {1, 0, 0}};
    const char *size = data_frame(fixture, 1000, deltas, count);
    const char *half = data_frame(fixture, 500, LEAN, 1),
               *full = data_frame(fixture, 1000, LEAN, 3);
    return write_fixture(
        fixture, text_of("spaced-%u-%u.bem", gap, count),
        text_of("%s,%s", plain_parameter("size"), plain_parameter("lean")),
        text_of("{'mesh':0,'parameter':'size','frames':[{'value':0,'neutral':true},%s]},"
                "{'mesh':0,'parameter':'lean','frames':[{'value':0,'neutral':true},%s,%s]}",
                size, half, full),
        "{'id':'wave','waveform':'sawtooth','base_frequency':4,'bindings':[{'target':'size'},"
        "{'type':'material_float','property':'_Glow'}]}");
}
