#include "bem/decode.h"
#include "cli/answer.h"
#include "core/json_write.h"

static uint32_t number_of(const cJSON *object, const char *key)
{
    const cJSON *number = json_get(object, key);
    return json_is_u32(number) ? (uint32_t)number->valuedouble : NONE;
}

static void add_position(struct job *job, cJSON *positions, const struct bem_decoded *decoded,
                         const cJSON *wanted)
{
    uint32_t target = number_of(wanted, "target"), vertex = number_of(wanted, "vertex");
    const struct bem_decoded_mesh *buffers = bem_decoded_component(decoded, target);
    const struct bem_mesh *mesh =
        buffers ? &decoded->package->meshes[buffers - decoded->meshes] : NULL;
    const struct bem_attribute *position = mesh ? bem_find_attribute(mesh, BEM_POSITION) : NULL;
    if (!position || position->format != BEM_F32 || position->dimension < 3 ||
        vertex >= mesh->vertex_count) {
        job_fail(job, "component %u has no vertex %u with a position of three f32", target, vertex);
        return;
    }
    const uint8_t *bytes = buffers->streams[position->stream].bytes +
                           (size_t)vertex * mesh->streams[position->stream].stride +
                           position->offset;
    json_add_f32s(positions, NULL,
                  (float[]){load_f32(bytes), load_f32(bytes + 4), load_f32(bytes + 8)}, 3);
}

void answer_loader(struct job *job, const char *file, const cJSON *request)
{
    struct bem_decoded *decoded = bem_decode(&job->arena, &(modref_input){.path = file});
    if (!decoded)
        return;
    bem_describe_decoded(decoded);
    const cJSON *wanted, *vertices = json_get(request, "vertices");
    cJSON *positions = vertices ? json_add_array(job->result, "positions") : NULL;
    cJSON_ArrayForEach (wanted, vertices)
        add_position(job, positions, decoded, wanted);
}
