/* Materials (spec/emfx.md 2.3). */
#include "emfx/xac.h"

#include "core/text.h"

enum {
    COLOURS_SIZE = 80,
    LAYER_PLACEMENT_SIZE = 24,
    LEAST_STRING_SIZE = 4,
    DIFFUSE_MAP = 2,
    FX_VALUE_KINDS = 5
};

void read_totals_chunk(struct container *file, uint32_t version)
{
    skip(&file->in, version == 2 ? 16 : 12); /* the materials themselves are counted instead */
}

static void report_missing_material(const struct xac *actor, const char *user, uint32_t material,
                                    size_t offset)
{
    report(actor->file.in.job, XAC_MATERIAL_INDEX, at_offset(offset),
           "%s names material %" PRIu32 ", but the actor has %zu materials", user, material,
           actor->materials.count);
}

/* emfx.md 2.3: a layer inside a material belongs to it, whichever material it names; one in a chunk
 * of its own should name an earlier material. The first diffuse layer counts. */
static void read_layer(struct xac *actor, struct material *owner)
{
    struct cursor *in = &actor->file.in;
    skip(in, LAYER_PLACEMENT_SIZE);
    size_t named_at = in->at;
    uint16_t named = next_u16(in);
    uint8_t map = next_u8(in);
    skip(in, 1); /* the blend mode */
    const char *texture = next_string(in, actor->file.arena);
    if (!reading(in))
        return;
    actor->layer_count++;
    if (!owner && named < actor->materials.count)
        owner = &actor->materials.items[named];
    if (!owner)
        report_missing_material(actor, "a layer", named, named_at);
    else if (map == DIFFUSE_MAP && !owner->diffuse_texture)
        owner->diffuse_texture = texture;
}

void read_layer_chunk(struct container *file, uint32_t version)
{
    (void)version;
    read_layer(xac_of(file), NULL);
}

/* emfx.md 2.3: a material has a name and, from version 2, its layers. */
void read_material_chunk(struct container *file, uint32_t version)
{
    struct cursor *in = &file->in;
    struct material *material = LIST_ADD(file->arena, xac_of(file)->materials);
    if (!material)
        return;
    skip(in, version == 3 ? 4 : 0); /* the level of detail */
    skip(in, COLOURS_SIZE);
    material->two_sided = next_u8(in) != 0;
    skip(in, 2); /* wireframe and transparency */
    uint8_t layers = next_u8(in);
    material->name = next_string(in, file->arena);
    for (unsigned i = 0; version >= 2 && i < layers; i++)
        read_layer(xac_of(file), material);
}

/* emfx.md 2.3: the first bitmap whose parameter contains "diffuse" is the diffuse texture. */
static void read_fx_bitmap(struct container *file, struct material *material)
{
    struct arena scratch = {.job = file->in.job};
    const char *parameter = lower_case(&scratch, next_string(&file->in, &scratch));
    if (!material->diffuse_texture && strstr(parameter, "diffuse"))
        material->diffuse_texture = next_string(&file->in, file->arena);
    else
        skip_string(&file->in);
    arena_clear(&scratch);
}

/* emfx.md 2.3: an FX material is six counts, three strings, five lists of values and one of
 * bitmaps. */
void read_fx_material_chunk(struct container *file, uint32_t version)
{
    /* Of an integer, a float, a colour, a boolean and a vector. */
    static const uint8_t value_sizes[FX_VALUE_KINDS] = {4, 4, 16, 1, 12};
    (void)version;
    struct cursor *in = &file->in;
    struct material *material = LIST_ADD(file->arena, xac_of(file)->materials);
    if (!material)
        return;
    uint32_t counts[FX_VALUE_KINDS];
    for (int kind = 0; kind < FX_VALUE_KINDS; kind++)
        counts[kind] = next_count(in, value_sizes[kind] + LEAST_STRING_SIZE, "parameters");
    uint32_t bitmaps = next_count(in, 2 * LEAST_STRING_SIZE, "bitmaps");
    material->name = next_string(in, file->arena);
    skip_string(in); /* the effect file */
    skip_string(in); /* the technique */
    for (int kind = 0; kind < FX_VALUE_KINDS; kind++) {
        for (uint32_t i = 0; i < counts[kind]; i++) {
            skip(in, value_sizes[kind]);
            skip_string(in);
        }
    }
    for (uint32_t i = 0; i < bitmaps && reading(in); i++)
        read_fx_bitmap(file, material);
}

/* emfx.md 2.4: a submesh's material should exist somewhere in the file, unless its mesh is for
 * collision. Materials may follow their meshes, so this waits for the end. */
void finish_materials(struct xac *actor)
{
    const size_t *offset = actor->material_uses.items;
    for (size_t i = 0; i < actor->meshes.count; i++) {
        struct mesh *mesh = &actor->meshes.items[i];
        for (uint32_t k = 0; k < mesh->submesh_count; k++, offset++) {
            struct submesh *submesh = &mesh->submeshes[k];
            if (submesh->material < actor->materials.count)
                continue;
            if (!mesh->is_collision)
                report_missing_material(actor, "a submesh", submesh->material, *offset);
            submesh->material = NONE;
        }
    }
}
