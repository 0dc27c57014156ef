/* spec/bem.md 7.4: draws, each a run of indices with one material. */
#include "bem/manifest/reader.h"

/* bem.md 7.4: a draw's count is a multiple of 3 and not 0. Gives it, or 0 if it is broken. */
static uint32_t read_draw_count(const struct reader *reader, struct field field)
{
    uint32_t count;
    if (!read_u32(field, &count))
        return 0;
    if (count == 0)
        report_field(field, BEM_DRAW_EMPTY, "the draw has no indices");
    if (count % 3 == 0)
        return count;
    report_field(field, BEM_DRAW_TRIANGLES, "%u indices are no whole number of triangles", count);
    return waived(reader->job, BEM_DRAW_TRIANGLES) ? count : 0;
}

/* bem.md 7.4: a draw borrows an existing material of an existing component, and repeats its
 * name. */
static void read_material(const struct reader *reader, const struct field *object,
                          struct bem_mesh *mesh, struct bem_draw *draw)
{
    const struct bem_target *target = &reader->package->target;
    struct field component = member(object, "material_component"),
                 name = member(object, "material_name");
    draw->material_component = read_component_index(reader, component, BEM_DRAW_DONOR);
    const struct bem_name_table *materials = &(struct bem_name_table){0};
    if (draw->material_component != NONE) {
        note_donor(reader, component, mesh, draw->material_component);
        materials = &target->components[draw->material_component].materials;
    }
    draw->material_slot = read_index(member(object, "material_slot"), table_size(materials),
                                     "material slot", BEM_DRAW_DONOR);
    draw->material_name = read_str(name);
    check_table_name(name, draw->material_name, materials, draw->material_slot, BEM_DRAW_NAME);
}

/* bem.md 7.4: a draw has a start in 1.0, and from 1.1 its own indices and a condition. False if its
 * start or count is in doubt. */
static bool read_draw(struct reader *reader, struct field object, struct bem_mesh *mesh)
{
    struct bem_draw *draw = &mesh->draws[object.index];
    draw->indices = NONE;
    if (!is_object(object)) {
        reader->package->provable = false;
        return false;
    }
    draw->count = read_draw_count(reader, member(&object, "count"));
    bool placed = reader->minor == 0 && read_u32(member(&object, "start"), &draw->start);
    if (reader->minor > 0) {
        draw->indices = read_sized_pid(reader, member(&object, "indices"),
                                       (uint64_t)draw->count * mesh->index_size);
        read_condition(reader, member(&object, "when"), reader->package->group_count, &draw->when);
    } else {
        check_unused_pid(reader, member(&object, "indices"));
    }
    read_material(reader, &object, mesh, draw);
    struct field textures = member(&object, "textures");
    if (is_list(textures, 0, ANY_LENGTH, BEM_DRAW_TEXTURES))
        read_texture_list(reader, textures, &draw->textures);
    draw->overrides = read_overrides(reader, member(&object, "material_overrides"));
    return placed && draw->count;
}

/* bem.md 7.4: in 1.0 the draws tile the index buffer, in order and without a gap. */
static void check_tiling(struct field list, const struct bem_mesh *mesh)
{
    uint64_t end = 0;
    JSON_FOR_EACH (item, &list) {
        const struct bem_draw *draw = &mesh->draws[item.index];
        if (draw->start != end) {
            report_field(member(&item, "start"), BEM_DRAW_TILING,
                         "the draw starts at index %u, not at %" PRIu64, draw->start, end);
            return;
        }
        end += draw->count;
    }
    if (mesh->index_count && end != mesh->index_count) {
        report_field(list, BEM_DRAW_TILING,
                     "the draws cover %" PRIu64 " indices, but index_count is %u", end,
                     mesh->index_count);
    }
}

/* bem.md 7.4: a mesh has at least one draw. */
void read_draws(struct reader *reader, const struct field *object, struct bem_mesh *mesh)
{
    struct field list = member(object, "draws");
    if (!is_list(list, 1, ANY_LENGTH, BEM_DRAW_LIST)) {
        reader->package->provable = false;
        return;
    }
    mesh->draws = NEW_ITEMS(reader->arena, struct bem_draw, &list, &mesh->draw_count);
    reader->candidate_count += mesh->draw_count;
    bool all_placed = true;
    JSON_FOR_EACH (item, &list)
        all_placed &= read_draw(reader, item, mesh);
    if (all_placed)
        check_tiling(list, mesh);
}
