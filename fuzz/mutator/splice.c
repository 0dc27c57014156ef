/* An edit of one small object or array of a manifest, whose new text takes the place of the old.
 * It repairs nothing, but costs a tenth of taking the whole package apart. */
#include "mutator/mutator.h"

enum { LONGEST_PART = 300, DEEPEST = 16, TRIES = 4 };

struct part {
    size_t start, end;
};

/* The outermost short object or array around a byte; empty if there is none. */
static struct part part_around(const uint8_t *text, size_t size, size_t byte)
{
    struct part found = {0};
    size_t starts[DEEPEST], depth = 0;
    bool in_string = false;
    for (size_t i = 0; i < MIN(size, byte + LONGEST_PART) && depth < DEEPEST; i++) {
        if (in_string && text[i] == '\\') {
            i++;
        } else if (text[i] == '"') {
            in_string = !in_string;
        } else if (!in_string && (text[i] == '{' || text[i] == '[')) {
            starts[depth++] = i;
        } else if (!in_string && depth && (text[i] == '}' || text[i] == ']')) {
            size_t start = starts[--depth];
            if (start <= byte && byte <= i && i - start < LONGEST_PART)
                found = (struct part){start, i + 1};
        }
    }
    return found;
}

/* Moves the header's sizes and the directory's offsets by as much as the manifest grew. */
static struct bytes with_part_replaced(struct bytes input, struct part part, const char *text)
{
    size_t length = strlen(text);
    uint64_t growth = (uint64_t)length - (part.end - part.start);
    struct bytes output = {0};
    bytes_resize(&output, input.size + (size_t)growth);
    memcpy(output.data, input.data, DRAFT_HEADER + part.start);
    memcpy(output.data + DRAFT_HEADER + part.start, text,
           length); /* NOLINT(*-not-null-terminated-*) */
    memcpy(output.data + DRAFT_HEADER + part.start + length, input.data + DRAFT_HEADER + part.end,
           input.size - DRAFT_HEADER - part.end);
    uint64_t manifest_size = load_u64(input.data + 24) + growth;
    store_u64(output.data + 16, output.size);
    store_u64(output.data + 24, manifest_size);
    size_t entry = DRAFT_HEADER + (size_t)manifest_size;
    for (uint32_t left = load_u32(input.data + 32); left && entry + DRAFT_ENTRY <= output.size;
         left--) {
        store_u64(output.data + entry + 8, load_u64(output.data + entry + 8) + growth);
        entry += DRAFT_ENTRY;
    }
    return output;
}

struct bytes splice_manifest(struct mutator *mutator, struct bytes input)
{
    struct bytes output = {0};
    if (input.size < DRAFT_HEADER || load_u64(input.data + 24) > input.size - DRAFT_HEADER)
        return output;
    const uint8_t *manifest = input.data + DRAFT_HEADER;
    size_t size = (size_t)load_u64(input.data + 24);
    struct part part = {0};
    for (int tries = TRIES; tries > 0 && !part.end; tries--)
        part = part_around(manifest, size, roll(&mutator->dice, size));
    cJSON *json = cJSON_ParseWithLength((const char *)manifest + part.start, part.end - part.start);
    if (json) {
        edit_json(mutator, json, json);
        char *text = cJSON_PrintUnformatted(json);
        output = with_part_replaced(input, part, text);
        cJSON_free(text);
    }
    cJSON_Delete(json);
    return output;
}
