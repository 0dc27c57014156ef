/* Typed arrays (spec/gltf.md 3). Opening one checks every bound, so that reading checks none. */
#include "gltf/reader.h"

#include <math.h>

static uint32_t size_of(enum gltf_component component)
{
    return component <= GLTF_U8 ? 1 : component <= GLTF_U16 ? 2 : 4;
}

static bool is_unsigned(enum gltf_component component)
{
    return component == GLTF_U8 || component == GLTF_U16 || component == GLTF_U32;
}

/* gltf.md 3.2: a normalised integer is divided by the largest of its type, and is at least -1. */
static double load_component(const uint8_t *bytes, enum gltf_component component,
                             bool is_normalised)
{
    if (component == GLTF_F32)
        return load_f32(bytes);
    uint32_t size = size_of(component);
    double value = size == 1 ? *bytes : size == 2 ? load_u16(bytes) : load_u32(bytes);
    double range = (double)((uint64_t)1 << 8 * size), largest = range - 1;
    if (!is_unsigned(component)) {
        largest = range / 2 - 1;
        value -= value > largest ? range : 0;
    }
    return is_normalised ? fmax(value / largest, -1) : value;
}

static enum gltf_component read_component(const struct field *object)
{
    struct field field = gltf_required(object, "componentType");
    uint32_t type = gltf_integer(field, GLTF_U8);
    if ((type >= GLTF_I8 && type <= GLTF_U16) || type == GLTF_U32 || type == GLTF_F32)
        return (enum gltf_component)type;
    gltf_refuse(field, "is %u, which is no component type", type);
    return GLTF_U8;
}

/* gltf.md 3.1: `count` items lie inside the view that `owner` names. Without `stride` they are
 * packed. */
static const uint8_t *locate_items(struct gltf_reader *reader, const struct field *owner,
                                   uint32_t count, uint32_t item_size, uint32_t *stride)
{
    struct gltf_bytes view;
    uint64_t offset = gltf_integer(gltf_member(owner, "byteOffset"), 0);
    if (!gltf_open_view(reader, gltf_required(owner, "bufferView"), &view, stride))
        return NULL;
    uint32_t step = stride && *stride ? *stride : item_size;
    uint64_t end = count ? offset + (uint64_t)step * (count - 1) + item_size : offset;
    if (step < item_size)
        gltf_refuse(*owner, "has items of %u bytes, but its view's stride is %u", item_size, step);
    else if (end > view.size)
        gltf_refuse(*owner, "ends at byte %s of a view of %s", grouped(end), grouped(view.size));
    if (stride)
        *stride = step;
    return reader->job->failed ? NULL : view.start + offset;
}

static uint32_t sparse_index(const struct gltf_accessor *accessor, uint32_t nth)
{
    enum gltf_component type = accessor->sparse_component;
    return (uint32_t)load_component(accessor->sparse_indices + (size_t)nth * size_of(type), type,
                                    false);
}

/* gltf.md 3.3: the indices of a sparse accessor are unsigned, rise, and stay below its count. */
static void open_sparse(struct gltf_accessor *accessor, struct gltf_reader *reader,
                        struct field sparse)
{
    struct field indices = gltf_object(gltf_required(&sparse, "indices"));
    struct field values = gltf_object(gltf_required(&sparse, "values"));
    uint32_t count = accessor->sparse_count = gltf_integer(gltf_required(&sparse, "count"), 0);
    accessor->sparse_component = read_component(&indices);
    if (!is_unsigned(accessor->sparse_component))
        gltf_refuse(indices, "must hold unsigned integers");
    accessor->sparse_indices =
        locate_items(reader, &indices, count, size_of(accessor->sparse_component), NULL);
    accessor->sparse_items =
        locate_items(reader, &values, count, accessor->width * size_of(accessor->component), NULL);
    if (!accessor->sparse_indices || !gltf_spend(reader, sparse, count))
        return;
    for (uint32_t nth = 0, least = 0; nth < count; nth++) {
        uint32_t index = sparse_index(accessor, nth);
        if (index < least || index >= accessor->count) {
            gltf_refuse(indices, "must rise and stay below %u, but item %u is %u", accessor->count,
                        nth, index);
            return;
        }
        least = index + 1;
    }
}

bool gltf_open_accessor(struct gltf_accessor *accessor, struct gltf_reader *reader,
                        struct field index, uint32_t width, uint32_t count)
{
    static const char *const types[] = {[1] = "SCALAR", "VEC2", "VEC3", "VEC4", [16] = "MAT4"};
    *accessor = (struct gltf_accessor){.field = gltf_follow(index, &reader->document->accessors),
                                       .width = width};
    const struct field *field = &accessor->field;
    const char *type = gltf_text(gltf_required(field, "type"), types[width]);
    if (!equal(type, types[width]))
        gltf_refuse(index, "must name a %s, but accessor %u is a %.20s", types[width], field->index,
                    type);
    accessor->count = gltf_integer(gltf_required(field, "count"), 0);
    if (count != NONE && accessor->count != count)
        gltf_refuse(index, "must name %u items, but accessor %u has %u", count, field->index,
                    accessor->count);
    accessor->component = read_component(field);
    accessor->is_normalised = gltf_flag(gltf_member(field, "normalized"));
    if (gltf_member(field, "bufferView").json) {
        accessor->items = locate_items(reader, field, accessor->count,
                                       width * size_of(accessor->component), &accessor->stride);
    }
    struct field sparse = gltf_object(gltf_member(field, "sparse"));
    if (sparse.json)
        open_sparse(accessor, reader, sparse);
    return !reader->job->failed;
}

bool gltf_require_indices(const struct gltf_accessor *accessor)
{
    return (is_unsigned(accessor->component) && !accessor->is_normalised) ||
           gltf_refuse(accessor->field, "holds indices, so it must be unsigned and not normalised");
}

/* NULL for an item of zeros. */
static const uint8_t *find_item(const struct gltf_accessor *accessor, uint32_t item)
{
    for (uint32_t low = 0, high = accessor->sparse_count; low < high;) {
        uint32_t middle = low + (high - low) / 2, index = sparse_index(accessor, middle);
        if (index == item)
            return accessor->sparse_items +
                   (size_t)middle * accessor->width * size_of(accessor->component);
        if (index < item)
            low = middle + 1;
        else
            high = middle;
    }
    return accessor->items ? accessor->items + (size_t)item * accessor->stride : NULL;
}

void gltf_read_item(const struct gltf_accessor *accessor, uint32_t item, double *numbers)
{
    const uint8_t *bytes = find_item(accessor, item);
    for (uint32_t i = 0; i < accessor->width; i++) {
        numbers[i] = bytes ? load_component(bytes + i * size_of(accessor->component),
                                            accessor->component, accessor->is_normalised)
                           : 0;
    }
}

bool gltf_read_finite(const struct gltf_accessor *accessor, uint32_t item, double *numbers)
{
    gltf_read_item(accessor, item, numbers);
    for (uint32_t i = 0; i < accessor->width; i++) {
        if (!isfinite(numbers[i]))
            return gltf_refuse(accessor->field, "holds a number that is not finite, in item %u",
                               item);
    }
    return true;
}

uint32_t gltf_stored_count(const struct gltf_accessor *accessor)
{
    return accessor->items ? accessor->count : accessor->sparse_count;
}

uint32_t gltf_stored_item(const struct gltf_accessor *accessor, uint32_t nth)
{
    return accessor->items ? nth : sparse_index(accessor, nth);
}
