/* spec/bem.md 7.2 and 7.6: how a vertex is laid out. */
#include "bem/manifest/reader.h"

enum { ATTRIBUTE_ITEMS = 5, LARGEST_DIMENSION = 4 };

static const struct skin_layout {
    uint32_t stride, count;
    struct bem_attribute attributes[2];
    const char *written;
} SKIN_LAYOUTS[] = {
    {4, 1, {{BEM_BLEND_INDICES, BEM_U8, 4, 2, 0}}, "[13,6,4,2,0]"},
    {12,
     2,
     {{BEM_BLEND_WEIGHTS, BEM_UNORM16, 4, 2, 0}, {BEM_BLEND_INDICES, BEM_U8, 4, 2, 8}},
     "[12,4,4,2,0], [13,6,4,2,8]"},
    {32,
     2,
     {{BEM_BLEND_WEIGHTS, BEM_F32, 4, 2, 0}, {BEM_BLEND_INDICES, BEM_U32, 4, 2, 16}},
     "[12,0,4,2,0], [13,10,4,2,16]"},
};

uint32_t bem_format_size(uint32_t vertex_format)
{
    static const uint8_t sizes[] = {4, 2, 1, 1, 2, 2, 1, 1, 2, 2, 4, 4};
    return sizes[vertex_format];
}

static uint32_t size_of(const struct bem_attribute *attribute)
{
    return bem_format_size(attribute->format) * attribute->dimension;
}

const struct bem_attribute *bem_find_attribute(const struct bem_mesh *mesh, uint32_t semantic)
{
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const struct bem_attribute *attribute = &mesh->attributes[i];
        if (attribute->semantic != semantic)
            continue;
        uint64_t end = (uint64_t)attribute->offset + size_of(attribute);
        return end <= mesh->streams[attribute->stream].stride ? attribute : NULL;
    }
    return NULL;
}

/* bem.md 7.2: an attribute is five u32s: a semantic in 0..13, a format in 0..11, a dimension in
 * 1..4, an existing stream and an offset. */
static bool read_attribute(struct field list, const struct bem_mesh *mesh,
                           struct bem_attribute *attribute)
{
    if (!is_list(list, ATTRIBUTE_ITEMS, ATTRIBUTE_ITEMS, BEM_ATTRIBUTE_SHAPE))
        return false;
    uint32_t items[ATTRIBUTE_ITEMS] = {0};
    bool whole = true;
    JSON_FOR_EACH (item, &list)
        whole &= read_u32(item, &items[item.index]);
    if (!whole)
        return false;
    *attribute = (struct bem_attribute){items[0], items[1], items[2], items[3], items[4]};

    bool has_stream = attribute->stream < mesh->stream_count;
    const char *wrong = attribute->semantic > BEM_BLEND_INDICES ? "semantic"
                        : attribute->format > BEM_S32           ? "format"
                        : attribute->dimension < 1 || attribute->dimension > LARGEST_DIMENSION
                            ? "dimension"
                        : mesh->stream_count && !has_stream ? "stream"
                                                            : NULL;
    if (wrong)
        report_field(list, BEM_ATTRIBUTE_RANGE, "the %s of [%u,%u,%u,%u,%u] is out of range", wrong,
                     items[0], items[1], items[2], items[3], items[4]);
    return !wrong && has_stream;
}

/* bem.md 7.2: attributes fill each stream tightly in the order listed, no semantic appears twice,
 * and a static mesh has no skin. False if an error leaves the position of some attribute in
 * doubt. */
static bool check_packing(struct field list, const struct bem_mesh *mesh)
{
    uint64_t errors = list.job->errors;
    uint32_t filled[BEM_MAX_STREAMS] = {0};
    bool seen[BEM_BLEND_INDICES + 1] = {0};
    JSON_FOR_EACH (item, &list) {
        const struct bem_attribute *attribute = &mesh->attributes[item.index];
        if (seen[attribute->semantic])
            report_field(item, BEM_ATTRIBUTE_REPEAT, "semantic %u is declared twice",
                         attribute->semantic);
        seen[attribute->semantic] = true;
        if (mesh->is_static && attribute->semantic >= BEM_BLEND_WEIGHTS)
            report_field(item, BEM_ATTRIBUTE_STATIC_SKIN, "a static mesh declares semantic %u",
                         attribute->semantic);
        if (attribute->offset != filled[attribute->stream]) {
            report_field(item, BEM_ATTRIBUTE_OFFSET,
                         "the offset is %u, but the earlier attributes of stream %u take %u bytes",
                         attribute->offset, attribute->stream, filled[attribute->stream]);
        }
        filled[attribute->stream] += size_of(attribute);
    }
    for (uint32_t k = 0; k < mesh->stream_count; k++) {
        if (mesh->streams[k].stride && filled[k] != mesh->streams[k].stride) {
            report_field(list, BEM_ATTRIBUTE_STRIDE,
                         "the attributes of stream %u take %u bytes, but its stride is %u", k,
                         filled[k], mesh->streams[k].stride);
        }
    }
    /* bem.md 7.7: a mesh should have a position. */
    if (!seen[BEM_POSITION])
        report_field(list, BEM_NO_POSITION, "the mesh has no position attribute");
    return list.job->errors == errors;
}

/* bem.md 7.2: Unity needs the attributes of a stream in the order of their semantics, and each of a
 * size that is a multiple of 4. */
static void check_unity_layout(struct field list, const struct bem_mesh *mesh)
{
    uint32_t previous[BEM_MAX_STREAMS] = {0};
    JSON_FOR_EACH (item, &list) {
        const struct bem_attribute *attribute = &mesh->attributes[item.index];
        if (attribute->semantic < previous[attribute->stream])
            report_field(item, BEM_ATTRIBUTE_ORDER, "semantic %u follows semantic %u in stream %u",
                         attribute->semantic, previous[attribute->stream], attribute->stream);
        previous[attribute->stream] = attribute->semantic;
        if (size_of(attribute) % 4 != 0)
            report_field(item, BEM_ATTRIBUTE_SIZE, "the attribute of semantic %u takes %u bytes",
                         attribute->semantic, size_of(attribute));
    }
}

/* The skin stream's stride must be one of the three. */
static const struct skin_layout *skin_layout_of(const struct bem_mesh *mesh)
{
    const struct skin_layout *layout = SKIN_LAYOUTS;
    while (layout->stride != mesh->streams[BEM_SKIN_STREAM].stride)
        layout++;
    return layout;
}

bool bem_declares_skin(const struct bem_mesh *mesh)
{
    const struct skin_layout *layout = skin_layout_of(mesh);
    uint32_t count = 0;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        const struct bem_attribute *attribute = &mesh->attributes[i];
        if (attribute->stream != BEM_SKIN_STREAM)
            continue;
        if (count == layout->count ||
            memcmp(attribute, &layout->attributes[count], sizeof *attribute) != 0)
            return false;
        count++;
    }
    return count == layout->count;
}

/* bem.md 7.6: stream 2 declares exactly the attributes of its stride, and the blend indices come
 * last in the whole list. */
static bool check_skin_declaration(struct field list, const struct bem_mesh *mesh)
{
    const struct skin_layout *layout = skin_layout_of(mesh);
    if (mesh->attributes[mesh->attribute_count - 1].semantic != BEM_BLEND_INDICES) {
        report_field(list, BEM_SKIN_DECLARATION, "the last attribute is not the blend indices");
    } else if (!bem_declares_skin(mesh)) {
        report_field(list, BEM_SKIN_DECLARATION, "with stride %u, stream 2 must declare %s",
                     layout->stride, layout->written);
    } else {
        return true;
    }
    return waived(list.job, BEM_SKIN_DECLARATION);
}

/* bem.md 7.2: a mesh has 1 to 16 attributes. Leaves the mesh without attributes if its layout is in
 * doubt. */
void read_layout(const struct field *object, struct bem_mesh *mesh)
{
    struct field list = member(object, "attributes");
    if (!is_list(list, 1, BEM_MAX_ATTRIBUTES, BEM_ATTRIBUTE_LIST))
        return;
    bool whole = true;
    JSON_FOR_EACH (item, &list)
        whole &= read_attribute(item, mesh, &mesh->attributes[item.index]);
    if (!whole || !check_packing(list, mesh))
        return;
    mesh->attribute_count = field_size(&list);
    check_unity_layout(list, mesh);
    if (mesh->is_skinned && mesh->streams[BEM_SKIN_STREAM].stride)
        mesh->skin_declared = check_skin_declaration(list, mesh);
}
