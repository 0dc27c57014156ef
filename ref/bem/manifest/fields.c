/* spec/bem.md 3.2: the types of fields, and the general rules that a wrong field breaks. */
#include "bem/manifest/fields.h"
#include "core/text.h"

enum { LONGEST_STR = 256, LONGEST_ID = 96 };

const char *format_field_name(char *buffer, struct place at)
{
    if (at.kind == AT_KEY)
        snprintf(buffer, FIELD_NAME_SIZE, "%s", at.text);
    else if (at.kind == AT_INDEX)
        snprintf(buffer, FIELD_NAME_SIZE, "item %" PRIu64 " of %.100s", at.number,
                 format_field_name((char[FIELD_NAME_SIZE]){0}, *at.parent));
    else
        return "the manifest";
    return buffer;
}

static const char *kind_of(const cJSON *json)
{
    return cJSON_IsObject(json)   ? "an object"
           : cJSON_IsArray(json)  ? "an array"
           : cJSON_IsString(json) ? "a string"
           : cJSON_IsNumber(json) ? "a number"
           : cJSON_IsBool(json)   ? "a boolean"
                                  : "null";
}

/* bem.md 3.2: in some places one specific rule takes the place of all the general ones. */
static enum rule_id general(struct field field, enum rule_id rule)
{
    return field.rule ? field.rule : rule;
}

/* bem.md 3.2: a required field is present. null is a value, and never means absent. */
static bool is_present(struct field field)
{
    if (!field.json)
        report_field(field, general(field, BEM_FIELD_MISSING), "%s is missing", name_of(field));
    return field.json != NULL;
}

static bool has_type(const struct field *field, int type, const char *wanted, enum rule_id rule)
{
    if (json_is(field->json, type))
        return true;
    if (is_present(*field))
        report_field(*field, rule, "%s is %s, not %s", name_of(*field), kind_of(field->json),
                     wanted);
    return false;
}

bool is_object(struct field field)
{
    return has_type(&field, cJSON_Object, "an object", general(field, BEM_FIELD_TYPE));
}

bool read_bool(struct field field, bool *value)
{
    *value = cJSON_IsTrue(field.json);
    return has_type(&field, cJSON_True | cJSON_False, "a boolean", general(field, BEM_FIELD_TYPE));
}

/* bem.md 3.2: a u32 is an integer literal, without fraction or exponent, in 0..4294967295. */
bool read_u32(struct field field, uint32_t *value)
{
    enum rule_id not_integer = general(field, BEM_FIELD_UNSIGNED);
    if (!has_type(&field, cJSON_Number, "an integer", not_integer))
        return false;
    if (!json_is_integer(field.json)) {
        report_field(field, not_integer, "%s is written %.40s, not as an integer", name_of(field),
                     json_spelling(field.json));
    } else if (!json_is_u32(field.json)) {
        report_field(field, general(field, BEM_FIELD_RANGE), "%s is %s, outside 0..4294967295",
                     name_of(field), significant(field.json->valuedouble, 17));
    } else {
        *value = (uint32_t)field.json->valuedouble;
        return true;
    }
    return false;
}

const char *read_string(struct field field)
{
    bool fits = has_type(&field, cJSON_String, "a string", general(field, BEM_FIELD_TYPE));
    return fits ? field.json->valuestring : NULL;
}

bool is_str(const cJSON *json)
{
    return json_is(json, cJSON_String) && *json->valuestring &&
           strlen(json->valuestring) <= LONGEST_STR;
}

/* bem.md 3.2: a str is a string of 1 to 256 bytes. */
const char *read_str(struct field field)
{
    const char *string = read_string(field);
    if (!string || is_str(field.json))
        return string;
    report_field(field, BEM_FIELD_STRING, "%s has %zu bytes, not 1 to 256", name_of(field),
                 strlen(string));
    return NULL;
}

static bool is_id_character(char c, bool is_first)
{
    bool is_letter = to_lower(c) >= 'a' && to_lower(c) <= 'z';
    return is_letter || is_digit(c) || (!is_first && (c == '_' || c == '.' || c == '-'));
}

/* bem.md 3.2: an id is a letter or digit, and then up to 95 letters, digits, "_", "." or "-". */
const char *read_id(struct field field)
{
    const char *id = read_string(field);
    if (!id)
        return NULL;
    size_t length = 0;
    while (is_id_character(id[length], length == 0))
        length++;
    if (length >= 1 && length <= LONGEST_ID && !id[length])
        return id;
    report_field(field, general(field, BEM_FIELD_ID), "%s is \"%.120s\", which is no valid id",
                 name_of(field), id);
    return NULL;
}

/* bem.md 3.2: a word is one of the strings listed for its field. */
uint32_t read_word(struct field field, const char *const *words, enum rule_id rule)
{
    const char *word = read_string(field);
    int index = word ? word_index(word, words) : -1;
    if (word && index < 0) {
        struct arena scratch = {.job = field.job};
        struct text choices = {.arena = &scratch};
        for (size_t i = 0; words[i]; i++)
            text_add(&choices, "%s%s", !i ? "" : words[i + 1] ? ", " : " or ", words[i]);
        report_field(field, rule, "%s is \"%.120s\", not %s", name_of(field), word,
                     text_string(&choices));
        arena_clear(&scratch);
    }
    return index < 0 ? NONE : (uint32_t)index;
}

/* bem.md 3.2: a list's own rule covers its type and its length, but not its absence. */
bool is_list(struct field field, uint32_t least, uint32_t most, enum rule_id rule)
{
    if (!has_type(&field, cJSON_Array, "an array", rule))
        return false;
    uint32_t count = field_size(&field);
    if (count >= least && count <= most)
        return true;
    report_field(field, rule, "%s has %u items, but %s %u", name_of(field), count,
                 least == most   ? "needs"
                 : count < least ? "needs at least"
                                 : "takes at most",
                 count < least ? least : most);
    return false;
}

bool is_within(struct field field, uint64_t count, uint64_t most, enum rule_id rule)
{
    if (count <= most)
        return true;
    report_field(field, rule, "%s %s %s%s, over the limit of %s", name_of(field),
                 cJSON_IsNumber(field.json) ? "is" : "has", grouped(count),
                 cJSON_IsNumber(field.json) ? "" : " items", grouped(most));
    return waived(field.job, rule);
}

const char *stray_key(const cJSON *object, const char *const *keys)
{
    for (const cJSON *item = object->child; item; item = item->next) {
        if (word_index(item->string, keys) < 0)
            return item->string;
    }
    return NULL;
}

/* bem.md 3.2: an "object of exactly" some keys lacks none of them and has no other. */
bool has_exactly(struct field field, const char *const *keys, uint32_t required, enum rule_id rule)
{
    if (!has_type(&field, cJSON_Object, "an object", rule))
        return false;
    for (uint32_t i = 0; i < required; i++) {
        if (!json_get(field.json, keys[i])) {
            report_field(field, rule, "%s lacks the key %s", name_of(field), keys[i]);
            return false;
        }
    }
    const char *stray = stray_key(field.json, keys);
    if (stray)
        report_field(member(&field, stray), rule, "%s takes no key \"%.120s\"", name_of(field),
                     stray);
    return !stray;
}

/* bem.md 3.3: a parameter, a channel, a driver and a draw's overrides should have no unknown
 * key. */
void warn_of_metadata(struct field object, const char *const *keys)
{
    JSON_FOR_EACH (item, &object) {
        if (word_index(item.at.text, keys) < 0)
            report_field(item, BEM_METADATA_KEY, "%s has the unknown key \"%.120s\"",
                         name_of(object), item.at.text);
    }
}

/* bem.md 1.4: an invalid or repeated id breaks its list, which then answers no look-ups. */
const char *read_new_id(struct field field, struct id_list list, uint32_t index,
                        enum rule_id duplicate)
{
    const char *id = read_id(field);
    if (id && names_add(list.ids, id, index))
        return id;
    if (id)
        report_field(field, duplicate, "the id \"%s\" is already that of item %u", id,
                     names_find(list.ids, id));
    *list.broken = true;
    return NULL;
}

/* bem.md 3.2: a reference is a string equal to the id of some item. */
uint32_t read_reference(struct field field, struct id_list list, const char *what,
                        enum rule_id rule)
{
    const char *id = read_string(field);
    uint32_t index = id ? names_find(list.ids, id) : NONE;
    if (id && index == NONE && !*list.broken)
        report_field(field, rule, "there is no %s \"%.120s\"", what, id);
    return index;
}

uint32_t read_index(struct field field, uint32_t count, const char *what, enum rule_id rule)
{
    uint32_t index;
    if (!read_u32(field, &index) || count == NONE)
        return NONE;
    if (index < count)
        return index;
    report_field(field, rule, "there is no %s %u: there are %u, numbered from 0", what, index,
                 count);
    return NONE;
}

void *new_items(struct arena *arena, struct field *list, uint32_t *count, size_t size)
{
    void *items = arena_alloc(arena, field_size(list), size);
    if (!items)
        list->json = NULL;
    *count = field_size(list);
    return items;
}
