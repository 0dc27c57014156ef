/* Meshes, their draws, and the shapes that sliders give them. */
#include "repair/diff/package.h"

#include "bem/payload.h"

#include <sha2.h>

/* Meshes have no names, so each is known by the part and the condition that first take it. */
static void name_meshes(struct side *side, struct item *meshes)
{
    for (uint32_t i = 0; i < side->package.target.component_count; i++) {
        const struct bem_rule *rule = &side->package.rules[i];
        for (uint32_t k = 0; k < rule->candidate_count; k++) {
            const struct bem_candidate *candidate = &rule->candidates[k];
            if (candidate->mesh == NONE || meshes[candidate->mesh].key)
                continue;
            struct item *mesh = &meshes[candidate->mesh];
            mesh->family = referred(side, PART_ITEM, i)->name;
            mesh->key = format_string(side->arena, "for %s%s", mesh->family,
                                      when_text(side, side->arena, &candidate->when));
        }
    }
}

static const char *vertex_content(struct side *side, const struct bem_mesh *mesh)
{
    struct text text = {.arena = side->arena};
    for (uint32_t i = 0; i < mesh->stream_count; i++)
        text_add(&text, "%" PRIu32 " %s ", mesh->streams[i].stride,
                 payload_digest(side, mesh->streams[i].payload));
    for (const struct bem_attribute *at = mesh->attributes;
         at < mesh->attributes + mesh->attribute_count; at++)
        text_add(&text, "%" PRIu32 ",%" PRIu32 ",%" PRIu32 ",%" PRIu32 " ", at->semantic,
                 at->format, at->dimension, at->stream);
    return text_string(&text);
}

static void list_meshes(struct side *side, struct items *items)
{
    struct item *meshes = NEW(side->arena, struct item, side->package.mesh_count);
    if (!meshes)
        return;
    name_meshes(side, meshes);
    for (uint32_t i = 0; i < side->package.mesh_count; i++) {
        const struct bem_mesh *mesh = meshes[i].subject = &side->package.meshes[i];
        meshes[i].key = meshes[i].key ? meshes[i].key : "that nothing uses";
        meshes[i].content = vertex_content(side, mesh);
        meshes[i].summary = format_string(side->arena, "%s vertices", grouped(mesh->vertex_count));
        add_item(side, items, meshes[i]);
    }
}

/* bem.md 7.2, by semantic. */
static const char *const ATTRIBUTE_NAMES[] = {
    "positions", "normals", "tangents", "colours", "UV0", "UV1",     "UV2",
    "UV3",       "UV4",     "UV5",      "UV6",     "UV7", "weights", "bone indices"};

static void add_attributes(struct side *side, struct details *details, const struct bem_mesh *mesh,
                           uint32_t stream)
{
    uint32_t stride = mesh->streams[stream].stride;
    if (!bem_charge_reread(&side->package.container,
                           (uint64_t)stride * mesh->vertex_count / SCANS_PER_REREAD))
        return;
    SHA2_CTX hashes[BEM_MAX_ATTRIBUTES];
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        SHA256Init(&hashes[i]);
    struct payload_reader reader;
    payload_open(&reader, &side->package.container, mesh->streams[stream].payload);
    size_t count;
    for (const uint8_t *records; (records = payload_next(&reader, stride, &count));) {
        for (uint32_t i = 0; i < mesh->attribute_count; i++) {
            const struct bem_attribute *attribute = &mesh->attributes[i];
            size_t size = (size_t)attribute->dimension * bem_format_size(attribute->format);
            for (size_t k = 0; attribute->stream == stream && k < count; k++)
                SHA256Update(&hashes[i], records + k * stride + attribute->offset, size);
        }
    }
    payload_close(&reader);
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const struct bem_attribute *attribute = &mesh->attributes[i];
        char digest[DIGEST_SIZE];
        if (attribute->stream != stream)
            continue;
        add_hidden(details, ATTRIBUTE_NAMES[attribute->semantic],
                   format_string(details->arena, "%s %" PRIu32, SHA256End(&hashes[i], digest),
                                 attribute->format))
            ->basis = format_string(details->arena, "%" PRIu32, mesh->vertex_count);
    }
}

static void add_palette(const struct side *side, struct details *details,
                        const struct bem_mesh *mesh)
{
    struct text names = {.arena = details->arena}, slots = {.arena = details->arena};
    struct detail *list = add_list(details, "bones", LISTED_IN_ORDER);
    for (uint32_t i = 0; i < mesh->bone_count; i++) {
        const struct bem_bone *bone = &mesh->bones[i];
        add_entry(details, list, bone->name);
        text_add(&names, "%s\n", bone->name);
        text_add(&slots, "%s %" PRIu32 "\n", referred(side, PART_ITEM, bone->component)->name,
                 bone->index);
    }
    add_hidden(details, "the slots of its bones", text_string(&slots))->basis = text_string(&names);
}

static void describe_mesh(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_mesh *mesh = item->subject;
    add_detail(details, "vertices", "%s", grouped(mesh->vertex_count));
    add_detail(details, "index size", "%" PRIu32, mesh->index_size);
    for (uint32_t i = 0; i < mesh->stream_count && !equal(item->content, item->partner->content);
         i++)
        add_attributes(side, details, mesh, i);
    struct detail *list = add_list(details, "layout", ORDER_ALONE);
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        add_entry(details, list, ATTRIBUTE_NAMES[mesh->attributes[i].semantic]);
    struct text strides = {.arena = details->arena};
    for (uint32_t i = 0; i < mesh->stream_count; i++)
        text_add(&strides, "%s%" PRIu32, i ? "+" : "", mesh->streams[i].stride);
    add_detail(details, "bytes of a vertex", "%s", text_string(&strides));
    add_palette(side, details, mesh);
    list = add_list(details, "draws", ORDER_ALONE);
    for (uint32_t i = 0; i < mesh->draw_count; i++)
        add_entry(details, list, referred(side, DRAW_ITEM, item->first_owned + i)->name);
}

/* `joined` is the one payload of indices that a 1.0 mesh has, or NULL. */
static const char *indices_digest(struct side *side, const struct bem_mesh *mesh,
                                  const struct bem_draw *draw, const uint8_t *joined)
{
    char digest[DIGEST_SIZE];
    if (!joined)
        return payload_digest(side, draw->indices);
    return copy_string(side->arena, SHA256Data(joined + (size_t)draw->start * mesh->index_size,
                                               (size_t)draw->count * mesh->index_size, digest));
}

static void list_draws_of(struct side *side, struct items *items, struct item *owner)
{
    const struct bem_mesh *mesh = owner->subject;
    struct bem_container *container = &side->package.container;
    const char *name = current(side, owner)->name;
    uint8_t *joined = NULL;
    if (mesh->indices != NONE &&
        bem_charge_reread(container, container->payloads[mesh->indices].size / SCANS_PER_REREAD))
        joined = bem_load_payload(container, side->arena, mesh->indices);
    owner->first_owned = items->list.count;
    for (const struct bem_draw *draw = mesh->draws; draw < mesh->draws + mesh->draw_count; draw++) {
        const char *key = format_string(side->arena, "%s%s, in the mesh %s", draw->material_name,
                                        when_text(side, side->arena, &draw->when), name);
        add_item(side, items,
                 (struct item){.key = key,
                               .content = format_string(side->arena, "%s %s", name,
                                                        indices_digest(side, mesh, draw, joined)),
                               .family = name,
                               .summary = format_string(side->arena, "%s triangles",
                                                        grouped(draw->count / 3)),
                               .subject = draw,
                               .owner = owner});
    }
    arena_release(side->arena, joined);
}

static void list_draws(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.mesh_count; i++)
        list_draws_of(side, items, item_at(side, MESH_ITEM, i));
}

static void add_overrides(struct details *details, const struct bem_overrides *overrides)
{
    for (int kind = 0; kind < BEM_PROPERTY_KINDS; kind++) {
        for (uint32_t i = 0; i < overrides->properties[kind].count; i++) {
            const struct bem_property *property = &overrides->properties[kind].items[i];
            add_detail(
                details,
                format_string(details->arena, "%s in %s", property->name, BEM_PROPERTY_KEYS[kind]),
                "%s", numbers_text(details->arena, property->value, kind == BEM_FLOATS ? 1 : 4));
        }
    }
    add_names(details, "enabled keywords", LISTED, &overrides->enable_keywords);
    add_names(details, "disabled keywords", LISTED, &overrides->disable_keywords);
}

static void describe_draw(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_draw *draw = item->subject;
    add_detail(details, "drawn", "%s", condition_text(side, details->arena, &draw->when));
    add_detail(details, "triangles", "%s", grouped(draw->count / 3));
    add_hidden(details, "indices", item->content)->basis = item->summary;
    add_detail(details, "material", "%s in slot %" PRIu32 " of %s", draw->material_name,
               draw->material_slot, referred(side, PART_ITEM, draw->material_component)->name);
    struct detail *list = add_list(details, "textures", LISTED_IN_ORDER);
    for (uint32_t i = 0; i < draw->textures.count; i++)
        add_entry(details, list,
                  texture_entry_text(side, details->arena, draw->textures.entries[i]));
    if (draw->overrides)
        add_overrides(details, draw->overrides);
}

static void list_shapes(struct side *side, struct items *items)
{
    for (uint32_t i = 0; i < side->package.channel_count; i++) {
        const struct bem_channel *channel = &side->package.channels[i];
        const char *key = format_string(side->arena, "of slider %s, in the mesh %s",
                                        referred(side, SLIDER_ITEM, channel->parameter)->key,
                                        referred(side, MESH_ITEM, channel->mesh)->name);
        add_item(side, items,
                 (struct item){.key = key,
                               .subject = channel,
                               .owner = item_at(side, MESH_ITEM, channel->mesh)});
    }
}

static void describe_shape(struct side *side, const struct item *item, struct details *details)
{
    const struct bem_channel *channel = item->subject;
    for (uint32_t i = 0; i < channel->frame_count; i++)
        add_hidden(details,
                   format_string(details->arena, "the frame at %" PRIu32, channel->frames[i].value),
                   payload_digest(side, channel->frames[i].payload));
}

const struct kind MESH_KIND = {"mesh", list_meshes, describe_mesh};
const struct kind DRAW_KIND = {"draw", list_draws, describe_draw};
const struct kind SHAPE_KIND = {"shape", list_shapes, describe_shape};
