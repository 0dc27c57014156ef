/* Packages written and judged by upstream's own code. */
#include "bem/packages.h"
#include "bem/payload.h"
#include "core/json.h"

struct row {
    const char *file, *verdict, *native_message;
};

static bool next_row(char **text, struct row *row)
{
    const char *cells[6];
    for (size_t i = 0; i < COUNT_OF(cells); i++) {
        if (!**text)
            return false;
        cells[i] = *text;
        *text += strcspn(*text, "\t\n");
        *(*text)++ = '\0';
    }
    *row = (struct row){sample_path(text_of("bem/%s", cells[0])), cells[1], cells[5]};
    /* These ZIPs have textures, and were recorded before that was a warning (D52). */
    if (starts_with(cells[0], "valid-zip-single-1") || starts_with(cells[0], "valid-zip-stored"))
        row->verdict = "warn";
    return true;
}

static char *first_row(void)
{
    return strchr(read_bytes(sample_path("bem/verdicts.tsv"), NULL), '\n') + 1;
}

Test(bem_samples, each_gets_its_verdict_and_the_message_that_the_game_logged)
{
    struct row row;
    size_t rows = 0;
    for (char *text = first_row(); next_row(&text, &row); rows++) {
        cJSON *finding, *report = json_of(modref_validate(&(modref_input){.path = row.file}, NULL));
        cr_assert_str_eq(string_at(report, "verdict"), row.verdict, "%s", row.file);
        bool quoted = equal(row.native_message, "-");
        cJSON_ArrayForEach (finding, json_at(report, "findings")) {
            const char *message = cJSON_GetStringValue(json_at(finding, "game_message"));
            quoted |= message && starts_with(row.native_message, message);
        }
        cr_assert(quoted, "%s", row.file);
    }
    cr_assert_gt(rows, 100);
}

/* Puts the digest of each payload in place of its number, which packing may change. */
static void name_by_digest(void *container, cJSON *id)
{
    char digest[DIGEST_SIZE];
    bem_digest_payload(container, (uint32_t)id->valuedouble, digest);
    id->type = cJSON_String;
    id->valuestring = (char *)text_of("%s", digest);
}

static const cJSON *meaning_of(const char *path, uint32_t *minor)
{
    struct arena *arena = &test_job()->arena;
    struct source *source = NEW(arena, struct source, 1);
    struct bem_container *container = NEW(arena, struct bem_container, 1);
    cr_assert(source_open_file(source, arena, path) &&
              bem_read_container(container, arena, source));
    bem_visit_payload_ids(container->manifest, name_by_digest, container);
    cJSON_DetachItemFromObject((cJSON *)container->manifest, "format_version");
    *minor = container->minor;
    return container->manifest;
}

Test(bem_samples, unpack_then_pack_keeps_the_meaning_the_payloads_and_the_version)
{
    struct row row;
    unsigned count = 0;
    for (char *text = first_row(); next_row(&text, &row);) {
        if (!equal(row.verdict, "ok") || strstr(row.file, "bundle"))
            continue;
        const char *folder = scratch_path(text_of("%u", count++)),
                   *packed = text_of("%s.packed", folder);
        cr_assert_str_eq(
            string_at(json_of(modref_unpack(&(modref_input){.path = row.file}, folder, NULL)),
                      "verdict"),
            "ok");
        modref_container kind = count % 2 ? MODREF_BINARY : MODREF_ZIP;
        uint32_t before, after;
        const cJSON *meaning = meaning_of(row.file, &before);
        bool is_misread = kind == MODREF_ZIP && json_at(meaning, "textures/0");
        cr_assert_str_eq(string_at(json_of(modref_pack(folder, packed, kind, NULL)), "verdict"),
                         is_misread ? "warn" : "ok", "%s", row.file);
        cr_assert(cJSON_Compare(meaning, meaning_of(packed, &after), true), "%s", row.file);
        cr_assert_eq(before, after, "%s", row.file);
    }
    cr_assert_gt(count, 30);
}

static const char *saved_string(const cJSON *object)
{
    struct text text = {.arena = &test_job()->arena};
    const cJSON *item;
    cJSON_ArrayForEach (item, object) {
        text_add(&text, "%s%s:%s", text.length ? "&" : "", item->string,
                 cJSON_IsString(item) ? item->valuestring : text_of("%d", item->valueint));
    }
    return text_string(&text);
}

static bool includes(const cJSON *actual, const cJSON *expected)
{
    if (!expected->child)
        return cJSON_Compare(actual, expected, true);
    int index = 0;
    for (const cJSON *item = expected->child; item; item = item->next, index++) {
        if (!includes(item->string ? json_get(actual, item->string)
                                   : cJSON_GetArrayItem(actual, index),
                      item))
            return false;
    }
    return cJSON_IsObject(expected) || cJSON_GetArraySize(actual) == index;
}

static void check_positions(const modref_report *report, const cJSON *built, cJSON *component)
{
    uint32_t target = (uint32_t)number_at(component, "target");
    cJSON *position, *positions = cJSON_DetachItemFromObject(component, "positions");
    cJSON_ArrayForEach (position, positions) {
        size_t size, stride = (size_t)number_at(built, "streams/0/stride");
        const uint8_t *stream = modref_decoded_stream(report, target, 0, &size);
        const uint8_t *xyz = stream + stride * (size_t)number_at(position, "vertex");
        for (size_t axis = 0; axis < 3; axis++)
            cr_assert_str_eq(text_of("%08x", load_u32(xyz + 4 * axis)),
                             string_at(position, text_of("bits/%zu", axis)));
    }
    cJSON_Delete(positions);
}

Test(bem_samples, selections_are_reproduced_with_positions_bit_for_bit)
{
    cJSON *package, *expected;
    cJSON *packages = parse_json(read_bytes(sample_path("bem/selections.json"), NULL));
    cJSON_ArrayForEach (package, packages) {
        cJSON_ArrayForEach (expected, package) {
            modref_options options = DEFAULT_OPTIONS;
            modref_select(&options, MODREF_SELECT_OPTIONS,
                          saved_string(json_at(expected, "request/options")));
            modref_select(&options, MODREF_SELECT_PARAMETERS,
                          saved_string(json_at(expected, "request/parameters")));
            modref_select(&options, MODREF_SELECT_RESOURCE,
                          cJSON_GetStringValue(json_at(expected, "request/resource")));
            modref_select(&options, MODREF_SELECT_PLATFORM,
                          cJSON_GetStringValue(json_at(expected, "request/platform")));
            modref_input input = {.path = sample_path(text_of("bem/%s", package->string))};
            modref_report *report = modref_decode(&input, NULL, &options);
            cJSON *decoded = json_of(report);
            if (json_at(expected, "error")) {
                cr_assert_eq(modref_report_verdict(report), MODREF_FAIL);
                cr_assert(starts_with(string_at(decoded, "findings/0/rule"), "bem.selection."));
                continue;
            }
            const cJSON *built = json_at(decoded, "components/0");
            for (cJSON *component = json_at(expected, "components/0"); component && built;
                 component = component->next, built = built->next)
                check_positions(report, built, component);
            cJSON_DeleteItemFromObject(expected, "request");
            cr_assert(includes(decoded, expected), "%s: %s", package->string,
                      modref_report_json(report));
        }
    }
}
