/* Morph targets (spec/gltf.md 4.6). */
#include "gltf/reader.h"
#include "rig/pose.h"

/* gltf.md 7: what one target of one primitive counts as, and one delta. */
enum { COST_OF_TARGET = 256, COST_OF_DELTA = 7 };

struct morph_parts {
    LIST(struct morph_part) list;
};

/* One attribute of one primitive's target is a part of its own, and lists the vertices it moves. */
static void add_part(struct gltf_reader *reader, struct morph_parts *parts, uint32_t mesh,
                     const struct gltf_primitive *primitive, struct field index, bool is_normal)
{
    struct gltf_accessor accessor;
    if (!index.json || !gltf_open_accessor(&accessor, reader, index, 3, primitive->vertex_count))
        return;
    uint32_t stored = gltf_stored_count(&accessor), count = 0;
    if (!gltf_spend(reader, index, (uint64_t)COST_OF_DELTA * stored))
        return;
    struct morph_delta *deltas = NEW(reader->arena, struct morph_delta, stored);
    for (uint32_t nth = 0; nth < stored && !reader->job->failed; nth++) {
        uint32_t item = gltf_stored_item(&accessor, nth);
        double offset[3];
        if (is_normal)
            gltf_read_item(&accessor, item, offset);
        else
            gltf_read_finite(&accessor, item, offset);
        if (offset[0] == 0 && offset[1] == 0 && offset[2] == 0)
            continue;
        struct morph_delta *delta = &deltas[count++];
        delta->vertex = primitive->first_vertex + item;
        for (int axis = 0; axis < 3; axis++)
            (is_normal ? delta->normal : delta->position)[axis] = (float)offset[axis];
    }
    struct morph_part *part = LIST_ADD(reader->arena, parts->list);
    if (part && deltas)
        *part = (struct morph_part){mesh, count,
                                    arena_resize(reader->arena, deltas, count, sizeof *deltas)};
}

/* gltf.md 4.6: every primitive of a mesh has the same number of targets, or none. */
static void read_targets(struct gltf_reader *reader, struct morph_parts *parts, uint32_t count,
                         uint32_t mesh, const struct gltf_primitive *primitive)
{
    struct field targets = gltf_array(gltf_member(&primitive->field, "targets"));
    if (targets.json && field_size(&targets) != count)
        gltf_refuse(targets, "has %u items, and another primitive of the mesh has %u",
                    field_size(&targets), count);
    JSON_FOR_EACH (item, &targets) {
        struct field target = gltf_object(item);
        if (primitive->shares_vertices || !gltf_spend(reader, target, COST_OF_TARGET))
            return;
        add_part(reader, &parts[item.index], mesh, primitive, gltf_member(&target, "POSITION"),
                 false);
        add_part(reader, &parts[item.index], mesh, primitive, gltf_member(&target, "NORMAL"), true);
    }
}

/* gltf.md 4.6: names are those of the mesh's extras.targetNames, by the exporters' custom. */
static void name_morphs(struct gltf_reader *reader, struct morph *morphs, uint32_t count,
                        const struct field *mesh)
{
    struct field extras = member(mesh, "extras");
    if (!gltf_spend(reader, extras, field_size(&extras)))
        return;
    struct field names = member(&extras, "targetNames");
    struct field item = field_first(&names);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = cJSON_IsString(item.json) ? gltf_name(item) : NULL;
        morphs[i].name = name ? name : format_string(reader->arena, "targets[%u]", i);
        if (item.json)
            field_next(&item);
    }
}

bool gltf_read_morphs(struct gltf_reader *reader, struct gltf_morphs *morphs, struct model *model,
                      const struct field *node, const struct field *mesh,
                      const struct gltf_primitives *primitives)
{
    uint32_t count = 0, last = model->mesh_count - 1;
    for (size_t i = 0; i < primitives->list.count; i++) {
        struct field targets = gltf_array(gltf_member(&primitives->list.items[i].field, "targets"));
        count = MAX(count, field_size(&targets));
    }
    if (count == 0)
        return !reader->job->failed;
    struct morph_parts *parts = NEW(reader->arena, struct morph_parts, count);
    double *weights = NEW(reader->arena, double, count);
    if (!parts || !weights)
        return false;
    for (size_t i = 0; i < primitives->list.count; i++)
        read_targets(reader, parts, count, last, &primitives->list.items[i]);

    /* gltf.md 4.6: at rest the node's weights apply, else the mesh's, else none. */
    struct field own = gltf_member(node, "weights");
    gltf_numbers(own.json ? own : gltf_member(mesh, "weights"), weights, count);
    for (uint32_t i = 0; i < count; i++) {
        struct morph *morph = LIST_ADD(reader->arena, morphs->list);
        if (!morph || reader->job->failed)
            return false;
        *morph = (struct morph){.part_count = (uint32_t)parts[i].list.count,
                                .parts = parts[i].list.items,
                                .target = i,
                                .rest_weight = (float)weights[i]};
        for (uint32_t k = 0; morph->rest_weight != 0 && k < morph->part_count; k++) {
            morph_apply(&morph->parts[k], morph->rest_weight, model->meshes[last].positions,
                        model->meshes[last].normals);
        }
    }
    name_morphs(reader, &morphs->list.items[morphs->list.count - count], count, mesh);
    return !reader->job->failed;
}
