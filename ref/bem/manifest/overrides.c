/* spec/bem.md 10.1: the material overrides of a draw. */
#include "bem/manifest/reader.h"
#include "core/text.h"

enum { LONGEST_NAME = 96, KEYWORD_QUOTA = 16, WAIVED_QUOTA_FACTOR = 4 };

const char *const BEM_PROPERTY_KEYS[BEM_PROPERTY_KINDS] = {"floats", "colors", "vectors"};

static const struct property_kind {
    uint32_t quota, numbers;
    double lowest, highest;
} KINDS[BEM_PROPERTY_KINDS] = {{32, 1, -128, 128}, {16, 4, 0, 8}, {8, 4, -65536, 65536}};

#define CAPITALS_AND_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static bool is_name_of(const char *name, const char *alphabet)
{
    size_t length = strlen(name);
    return length >= 2 && length <= LONGEST_NAME && strspn(name, alphabet) == length;
}

/* bem.md 10.1: a property matches _[A-Za-z0-9_]{1,95}. */
bool is_property_name(const char *name)
{
    return *name == '_' && is_name_of(name, CAPITALS_AND_DIGITS "abcdefghijklmnopqrstuvwxyz");
}

/* bem.md 10.1: a keyword matches [A-Z0-9_]{2,96}. */
bool is_keyword(const char *name)
{
    return is_name_of(name, CAPITALS_AND_DIGITS);
}

/* bem.md 10.1: under skip_validation a name is any 1 to 96 bytes in 0x20..0x7E. */
static bool is_printable_name(const char *name)
{
    size_t length = 0;
    while (name[length] >= ' ' && name[length] <= '~')
        length++;
    return !name[length] && length >= 1 && length <= LONGEST_NAME;
}

/* bem.md 10.1: draw overrides and a root offset need version 1.5. */
bool allows_effects(const struct reader *reader, struct field field)
{
    if (field.json && reader->minor < 5)
        report_field(field, BEM_EFFECT_VERSION, "%s needs version 1.5, not 1.%u", name_of(field),
                     reader->minor);
    return field.json && reader->minor >= 5;
}

/* bem.md 10.1: a boolean where a number belongs is read as 1 or 0, with a warning. False, with
 * nothing reported, if it is neither a number nor a boolean. */
bool read_lenient_number(struct field field, double *value)
{
    if (cJSON_IsBool(field.json))
        report_field(field, BEM_OVERRIDE_BOOLEAN, "%s is a boolean, where a number belongs",
                     name_of(field));
    *value = cJSON_IsNumber(field.json) ? field.json->valuedouble : cJSON_IsTrue(field.json);
    return cJSON_IsNumber(field.json) || cJSON_IsBool(field.json);
}

/* bem.md 10.1: under skip_validation, a quota or name past its strict bound gets a note. True if
 * the bound that holds in this mode is broken too. */
static bool is_refused(struct field field, bool meets_looser_bound)
{
    if (!field.job->options.skip_validation)
        return true;
    report_field(field, BEM_OVERRIDE_UNCHECKED, "%s passes the game's current build unchecked",
                 name_of(field));
    return !meets_looser_bound;
}

/* bem.md 10.1: no key has more entries than its quota, which skip_validation multiplies by four. */
static void check_quota(struct field list, uint32_t quota)
{
    uint32_t count = field_size(&list);
    if (count > quota && is_refused(list, count <= quota * WAIVED_QUOTA_FACTOR)) {
        report_field(list, BEM_OVERRIDE_QUOTA, "%s has %u entries, over its quota of %u",
                     name_of(list), count,
                     list.job->options.skip_validation ? quota * WAIVED_QUOTA_FACTOR : quota);
    }
}

/* bem.md 10.1: a property or keyword has its strict form or, under skip_validation, is
 * printable. */
static void check_name(struct field field, const char *name, bool is_strict_name)
{
    if (!is_strict_name && is_refused(field, is_printable_name(name)))
        report_field(field, BEM_OVERRIDE_NAME, "\"%.120s\" is no valid name here", name);
}

/* bem.md 10.1: each number lies in its key's range, compared as an f64. It is then clamped and
 * rounded to f32. */
static float read_value(struct field field, const struct property_kind *kind)
{
    double value;
    if (!read_lenient_number(field, &value)) {
        report_field(field, BEM_OVERRIDE_TYPE, "%s is not a number", name_of(field));
    } else if (value < kind->lowest || value > kind->highest) {
        report_field(field, BEM_OVERRIDE_RANGE, "%s is %s, outside %s..%s", name_of(field),
                     significant(value, 9), significant(kind->lowest, 6),
                     significant(kind->highest, 6));
    }
    return (float)MAX(kind->lowest, MIN(value, kind->highest));
}

/* bem.md 10.1: floats maps each property to a number; colors and vectors map it to four. */
static void read_properties(struct reader *reader, struct field object,
                            const struct property_kind *kind, struct bem_property_list *list)
{
    if (!cJSON_IsObject(object.json)) {
        if (object.json)
            report_field(object, BEM_OVERRIDE_TYPE, "%s is not an object", name_of(object));
        return;
    }
    check_quota(object, kind->quota);
    list->items = NEW_ITEMS(reader->arena, struct bem_property, &object, &list->count);
    JSON_FOR_EACH (item, &object) {
        struct bem_property *property = &list->items[item.index];
        property->name = item.at.text;
        check_name(item, property->name, is_property_name(property->name));
        if (kind->numbers == 1) {
            property->value[0] = read_value(item, kind);
        } else if (is_list(item, kind->numbers, kind->numbers, BEM_OVERRIDE_TYPE)) {
            JSON_FOR_EACH (number, &item)
                property->value[number.index] = read_value(number, kind);
        }
    }
}

/* bem.md 10.1: a list of keywords is an array of at most 16 strings. */
static void read_keywords(struct reader *reader, struct field list, struct bem_name_table *keywords)
{
    if (!list.json || !is_list(list, 0, ANY_LENGTH, BEM_OVERRIDE_TYPE))
        return;
    check_quota(list, KEYWORD_QUOTA);
    keywords->names = NEW_ITEMS(reader->arena, const char *, &list, &keywords->count);
    JSON_FOR_EACH (item, &list) {
        const char *keyword = keywords->names[item.index] = cJSON_GetStringValue(item.json);
        if (keyword)
            check_name(item, keyword, is_keyword(keyword));
        else
            report_field(item, BEM_OVERRIDE_TYPE, "%s is not a string", name_of(item));
    }
}

/* bem.md 10.1: a draw's overrides are an object of five optional keys. */
const struct bem_overrides *read_overrides(struct reader *reader, struct field field)
{
    if (!allows_effects(reader, field))
        return NULL;
    use_capability(reader, field, CAP_MATERIAL_OVERRIDES);
    field.rule = BEM_OVERRIDE_TYPE;
    struct bem_overrides *overrides = NEW(reader->arena, struct bem_overrides, 1);
    if (!overrides || !is_object(field))
        return NULL;
    warn_of_metadata(field,
                     KEYS("floats", "colors", "vectors", "disable_keywords", "enable_keywords"));
    for (int kind = 0; kind < BEM_PROPERTY_KINDS; kind++)
        read_properties(reader, member(&field, BEM_PROPERTY_KEYS[kind]), &KINDS[kind],
                        &overrides->properties[kind]);
    read_keywords(reader, member(&field, "disable_keywords"), &overrides->disable_keywords);
    read_keywords(reader, member(&field, "enable_keywords"), &overrides->enable_keywords);
    return overrides;
}
