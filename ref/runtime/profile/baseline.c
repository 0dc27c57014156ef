/* spec/runtime.md 5.7: which build of the game a package or a profile was made from. */
#include "core/text.h"
#include "runtime/profile/profile_fields.h"

/* Upstream's baseline map at release 4.2.5. */
static const struct baseline_batch BATCHES[] = {
    {"20260918", {{"1.5.3", "1.5.3"}, 0}},
    {"20260920-identities1", {{"1.5.3", "1.5.3"}, 0}},
    {"20260926-bem12-cloth01", {{"1.5.3", "1.5.3"}, 0}},
    {"20261001-purrche-runtime1", {{"1.5.3", "1.5.3"}, 0}},
    {"20261015-1.6.3-snowshine1", {{"1.6.3", "1.6.4"}, 0}},
    {"20261017-1", {{"1.6.3", "1.6.4"}, 0}},
    {"20261017-si-inkmist-v4", {{"1.6.3", "1.6.4"}, 0}},
    {"20261018-si-inkmist-v4.1", {{"1.6.3", "1.6.4"}, 0}},
    {"20261105-1.6.3-identities2", {{"1.6.3", "1.6.4"}, 1}},
    {"20261105-1.6.3-sweep1", {{"1.6.3", "1.6.4"}, 1}},
};

struct game_baseline baseline_of_revision(const struct profile_set *set, const char *revision)
{
    for (size_t i = 0; set && i < set->batches.count; i++) {
        if (equal(set->batches.items[i].revision, revision))
            return set->batches.items[i].baseline;
    }
    for (size_t i = 0; i < COUNT_OF(BATCHES); i++) {
        if (equal(BATCHES[i].revision, revision))
            return BATCHES[i].baseline;
    }
    return (struct game_baseline){0};
}

/* bem.md 4.3: a hotfix is a number or a string of digits. */
static bool read_hotfix(const cJSON *json, uint64_t *hotfix)
{
    const char *digits = cJSON_GetStringValue(json);
    if (digits)
        return *digits && !*scan_decimal(digits, hotfix) && *hotfix <= UINT32_MAX;
    *hotfix = json_is_u32(json) ? (uint64_t)json->valuedouble : 0;
    return json_is_u32(json);
}

struct game_baseline profile_baseline(const struct profile_reader *reader, struct field field)
{
    struct game_baseline baseline = {0};
    if (!field.json)
        return baseline;
    for (size_t platform = 0; platform < BEM_PLATFORM_COUNT; platform++)
        baseline.versions[platform] =
            profile_text(reader, member(&field, BEM_PLATFORM_NAMES[platform]));
    struct field hotfix = member(&field, "hotfix");
    profile_require(reader, hotfix, read_hotfix(hotfix.json, &baseline.hotfix), "a whole number");
    return baseline;
}

void baseline_map_read(struct profile_set *set, const struct profile_reader *reader,
                       const struct field *root)
{
    profile_schema(reader, member(root, "schema"));
    struct field batches = profile_list(reader, member(root, "batches"));
    JSON_FOR_EACH (item, &batches) {
        struct baseline_batch *batch = LIST_ADD(reader->arena, set->batches);
        if (!batch)
            return;
        batch->revision = profile_text(reader, member(&item, "revision"));
        batch->baseline = profile_baseline(reader, item);
    }
}

/* runtime.md 5.7: a package without a game_baseline has that of its target's revision. */
struct game_baseline baseline_of_package(const struct profile_set *set,
                                         const struct bem_package *package)
{
    const cJSON *own = json_get(package->container.manifest, "game_baseline");
    struct game_baseline baseline = {0};
    for (size_t platform = 0; platform < BEM_PLATFORM_COUNT; platform++)
        baseline.versions[platform] =
            cJSON_GetStringValue(json_get(own, BEM_PLATFORM_NAMES[platform]));
    read_hotfix(json_get(own, "hotfix"), &baseline.hotfix);
    return own ? baseline : baseline_of_revision(set, package->target.revision);
}

static bool is_version(const char *text)
{
    return text && is_digit(*text) && !text[strspn(text, "0123456789.")];
}

/* runtime.md 5.7: versions compare number by number, and then the hotfixes do. */
int compare_baselines(struct game_baseline a, struct game_baseline b, enum bem_platform platform)
{
    const char *left = a.versions[platform], *right = b.versions[platform];
    if (!is_version(left) || !is_version(right))
        return 0;
    while (*left || *right) {
        uint64_t x = 0, y = 0;
        left = scan_decimal(left, &x);
        right = scan_decimal(right, &y);
        if (x != y)
            return x < y ? -1 : 1;
        left += *left == '.';
        right += *right == '.';
    }
    return (a.hotfix > b.hotfix) - (a.hotfix < b.hotfix);
}
