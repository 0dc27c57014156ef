/* `decode`, and all that modref/mesh.h hands out: it lies in bounds, fills exactly the buffer that
 * is stated, and is what modref_skin takes. Under identity matrices no vertex moves. */
#include "oracles/sandbox.h"

#include "modref/mesh.h"
#include "modref/skin.h"

#include <math.h>

enum { MOST_PIXELS = 1 << 16 };

static modref_report *decode(struct sandbox *box, const modref_options *options)
{
    return modref_decode(sandbox_input(box),
                         asks(box, "writes") ? sandbox_output(box, "buffers") : NULL, options);
}

static void require_sound_material(const modref_report *report, const modref_material *material)
{
    require_readable(material->name, strlen(material->name));
    FUZZ_REQUIRE(modref_decoded_component(report, material->target));
    for (uint32_t i = 0; i < material->texture_count; i++)
        FUZZ_REQUIRE(modref_decoded_texture(report, material->textures[i]));
}

static void read_attributes(struct arena *arena, const modref_report *report, uint32_t target)
{
    size_t vertices = modref_decoded_component(report, target)->vertex_count, size;
    const modref_attribute *attribute;
    for (size_t i = 0; (attribute = modref_decoded_attribute(report, target, i)); i++) {
        const void *stream = modref_decoded_stream(report, target, attribute->stream, &size);
        FUZZ_REQUIRE(stream && size == vertices * attribute->stride);
        require_readable(stream, size);
        uint32_t width = (uint32_t)(i + vertices) % 4 + 1;
        float *values = NEW(arena, float, vertices *width);
        FUZZ_REQUIRE(modref_read_attribute(report, target, attribute->semantic, width, values,
                                           vertices * width));
        FUZZ_REQUIRE(!modref_read_attribute(report, target, attribute->semantic, width, values,
                                            vertices * width - 1));
    }
    modref_read_attribute(report, target, MODREF_TANGENT, 4, NEW(arena, float, 4 * vertices),
                          4 * vertices);
}

static void read_triangles(struct arena *arena, const modref_report *report, uint32_t target)
{
    const modref_component *component = modref_decoded_component(report, target);
    size_t count = component->index_count, size;
    uint32_t *indices = NEW(arena, uint32_t, count);
    FUZZ_REQUIRE(modref_read_indices(report, target, indices, count));
    FUZZ_REQUIRE(!count || !modref_read_indices(report, target, indices, count - 1));
    for (size_t i = 0; i < count; i++)
        FUZZ_REQUIRE(indices[i] < component->vertex_count);
    const void *stored = modref_decoded_indices(report, target, &size);
    FUZZ_REQUIRE(size == 2 * count || size == 4 * count);
    require_readable(stored, size);
    const modref_draw *draw;
    for (size_t i = 0; (draw = modref_decoded_draw(report, target, i)); i++) {
        FUZZ_REQUIRE(draw->first_index <= count && draw->index_count <= count - draw->first_index);
        require_sound_material(report, draw->material);
    }
}

static void skin_at_rest(struct arena *arena, const modref_report *report, uint32_t target)
{
    const modref_component *component = modref_decoded_component(report, target);
    size_t numbers = 3 * (size_t)component->vertex_count;
    size_t slots = (size_t)component->vertex_count * component->influences;
    uint16_t *joints = NEW(arena, uint16_t, slots);
    float *weights = NEW(arena, float, slots), *rest = NEW(arena, float, numbers);
    float *normals = NEW(arena, float, numbers), *posed = NEW(arena, float, numbers);
    float *matrices = NEW(arena, float, 16 * (size_t)component->bone_count);
    FUZZ_REQUIRE(modref_read_skin(report, target, joints, weights, slots) == (slots > 0));
    for (uint32_t i = 0; i < component->bone_count; i++)
        require_readable(component->bone_names[i], strlen(component->bone_names[i]));
    if (!slots || !modref_read_attribute(report, target, MODREF_POSITION, 3, rest, numbers))
        return;
    for (size_t i = 0; i < 16 * (size_t)component->bone_count; i++)
        matrices[i] = i % 16 % 5 == 0 ? 1.0F : 0.0F;
    bool has_normals = modref_read_attribute(report, target, MODREF_NORMAL, 3, normals, numbers);
    FUZZ_REQUIRE(modref_skin(&(modref_skin_job){
        component->vertex_count, rest, has_normals ? normals : NULL, component->influences, joints,
        weights, (const float(*)[16])(const void *)matrices, component->bone_count, posed,
        has_normals ? NEW(arena, float, numbers) : NULL}));
    for (size_t i = 0; i < numbers; i++)
        FUZZ_REQUIRE(!isfinite(posed[i]) ||
                     fabsf(posed[i] - rest[i]) <= 1e-5F * fabsf(rest[i]) + 1e-30F);
}

/* They read the input again, which a limit may refuse. */
static void read_texture(struct arena *arena, const modref_report *report, size_t index)
{
    const modref_texture *texture = modref_decoded_texture(report, index);
    for (uint32_t level = 0; level < texture->mips && level < 32; level++) {
        size_t size = texture->level_sizes[level];
        uint64_t pixels =
            (uint64_t)MAX(texture->width >> level, 1) * MAX(texture->height >> level, 1);
        if (pixels > MOST_PIXELS)
            continue;
        uint8_t *stored = NEW(arena, uint8_t, size), *rgba = NEW(arena, uint8_t, 4 * pixels);
        FUZZ_REQUIRE(!modref_read_texture(report, index, level, stored, size - 1));
        FUZZ_REQUIRE(!modref_read_pixels(report, index, level, rgba, (size_t)(4 * pixels - 1)));
        if (modref_read_texture(report, index, level, stored, size) &&
            modref_read_pixels(report, index, level, rgba, (size_t)(4 * pixels)) &&
            texture->format == MODREF_RGBA32)
            FUZZ_REQUIRE(size == 4 * pixels && memcmp(stored, rgba, size) == 0);
    }
    FUZZ_REQUIRE(!modref_read_texture(report, index, texture->mips, NEW(arena, uint8_t, 1), 1));
}

static void run(struct sandbox *box)
{
    if (!sandbox_input(box))
        return;
    struct arena *arena = &box->job.arena;
    modref_report *report = run_operation(box, decode);
    uint32_t count = modref_decoded_component_count(report);
    FUZZ_REQUIRE(!modref_decoded_component(report, count));
    for (uint32_t target = 0; target < count; target++) {
        const modref_material *material;
        for (size_t i = 0; (material = modref_decoded_kept_material(report, target, i)); i++)
            require_sound_material(report, material);
        if (modref_decoded_component(report, target)->operation != MODREF_COMPONENT_REPLACE) {
            FUZZ_REQUIRE(!modref_decoded_indices(report, target, &(size_t){0}));
            continue;
        }
        read_attributes(arena, report, target);
        read_triangles(arena, report, target);
        skin_at_rest(arena, report, target);
    }
    for (size_t i = 0; modref_decoded_texture(report, i); i++)
        read_texture(arena, report, i);
    modref_report_free(report);
}

void fuzz_files_decode(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
