/* spec/bem.md 10.2: the root offset, which moves one transform of the model. */
#include "bem/manifest/reader.h"
#include "core/text.h"

#include <math.h>

enum { LONGEST_PATH = 256 };

static const float LONGEST_SQUARED = 0.040001F;

/* bem.md 10.2: the path has 1 to 256 ASCII letters, digits, spaces, "_", "-" or "/", and no empty
 * segment. */
bool is_transform_path(const char *path)
{
    size_t length = strlen(path);
    return length >= 1 && length <= LONGEST_PATH &&
           strspn(path, LETTERS_AND_DIGITS "_- /") == length && *path != '/' &&
           !ends_with(path, "/") && !strstr(path, "//");
}

static bool is_triple(struct field field)
{
    return cJSON_IsArray(field.json) && field_size(&field) == 3;
}

/* bem.md 10.2: a coordinate is a number, or a u32 that holds the bits of an f32. */
static bool read_coordinate(struct field item, bool as_bits, float *coordinate)
{
    uint32_t bits = 0;
    double number = 0;
    bool is_read = as_bits ? read_u32(item, &bits) : read_lenient_number(item, &number);
    if (!is_read && !as_bits)
        report_field(item, BEM_FIELD_TYPE, "%s is not a number", name_of(item));
    *coordinate = as_bits ? f32_from_bits(bits) : (float)number;
    return is_read;
}

/* bem.md 10.2: the translation is finite and at most 0.2 m long. Where that is waived, one that is
 * not finite becomes 0, and one over 1 m is cut to that. */
static void check_length(struct field field, float t[3])
{
    float squared = t[0] * t[0] + t[1] * t[1] + t[2] * t[2];
    if (!isfinite(squared))
        report_field(field, BEM_OFFSET_LENGTH, "the translation's length is not finite as f32");
    else if (squared > LONGEST_SQUARED)
        report_field(field, BEM_OFFSET_LENGTH, "the translation is %s m long",
                     significant(sqrtf(squared), 6));
    for (int axis = 0; axis < 3; axis++)
        t[axis] = isfinite(squared) ? t[axis] / sqrtf(MAX(squared, 1.0F)) : 0;
}

/* bem.md 10.2: the translation is the first of translation and translation_bits with three
 * items. */
static void read_translation(const struct field *object, float translation[3])
{
    bool as_bits = !is_triple(member(object, "translation"));
    struct field list = member(object, as_bits ? "translation_bits" : "translation");
    if (!is_triple(list)) {
        report_field(*object, BEM_OFFSET_FORMAT,
                     "the root offset has no translation of three numbers");
        return;
    }
    bool whole = true;
    JSON_FOR_EACH (item, &list)
        whole &= read_coordinate(item, as_bits, &translation[item.index]);
    if (whole)
        check_length(list, translation);
}

/* bem.md 10.2: the root offset is root_offset or, without that key, visual_root_offset. It is an
 * object with a string path and a translation. */
void read_root_offset(struct reader *reader, const struct field *root)
{
    struct field object =
        member(root, json_get(root->json, "root_offset") ? "root_offset" : "visual_root_offset");
    if (!allows_effects(reader, object))
        return;
    use_capability(reader, object, CAP_ROOT_OFFSET);
    struct field path = member(&object, "path");
    if (!path.json) {
        report_field(object, BEM_OFFSET_FORMAT, "%s is not an object with a path", name_of(object));
        return;
    }
    struct bem_root_offset offset = {.path = read_string(path)};
    if (!offset.path)
        return;
    read_translation(&object, offset.translation);
    if (is_transform_path(offset.path))
        reader->package->root_offset = offset;
    else
        report_field(path, BEM_OFFSET_PATH, "\"%.260s\" is no valid transform path", offset.path);
}
