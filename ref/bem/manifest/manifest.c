/* spec/bem.md 3.3, 3.4, 4.1 and 4.3: the top level. */
#include "bem/game/game.h"
#include "bem/manifest/reader.h"
#include "bem/payload.h"

enum { MOST_TABLE_ITEMS = 4096, LONGEST_BASELINE = 64, LONGEST_HOTFIX = 10 };

/* bem.md 11.1: the limits of 1.0, of 1.1, and of 1.2 and later. */
struct bem_limits bem_limits_of(uint32_t minor)
{
    static const struct bem_limits limits[] = {
        {4096, 0, 0, 32, 64 * MIB, 512 * MIB},
        {4096, 16, 512, 32, 64 * MIB, 768 * MIB},
        {16384, 64, 4096, 64, 256 * MIB, 1536 * MIB},
    };
    return limits[MIN(minor, 2)];
}

/* bem.md 3.4: a payload id is less than the number of payloads. */
uint32_t read_pid(const struct reader *reader, struct field field)
{
    return read_index(field, reader->package->container.payload_count, "payload", BEM_PAYLOAD_ID);
}

/* bem.md 3.4: a payload has exactly the size that each field referring to it implies. */
uint32_t read_sized_pid(const struct reader *reader, struct field field, uint64_t size)
{
    uint32_t id = read_pid(reader, field);
    if (id == NONE || size == 0)
        return NONE;
    uint64_t actual = reader->package->container.payloads[id].size;
    if (actual == size)
        return id;
    const struct picture_kind *picture = bem_picture_kind(&reader->package->container, id);
    modref_finding *finding = report_field(
        field, BEM_PAYLOAD_SIZE, "payload %u has %s bytes, but its description needs %s%s%s", id,
        grouped(actual), grouped(size), picture ? "; it is " : "", picture ? picture->name : "");
    if (picture)
        finding->advice = picture->advice;
    return NONE;
}

/* bem.md 2.6: a ZIP counts its payloads by an `indices` that is metadata too, so an integer there
 * is a u32. */
void check_unused_pid(const struct reader *reader, struct field field)
{
    if (reader->package->container.kind == BEM_ZIP && json_is_integer(field.json))
        read_u32(field, &(uint32_t){0});
}

/* bem.md 4.1: schema is 1. Only 1.0 has appearances, and every later version has option_groups.
 * False if the rest cannot be read. */
static bool read_identity(struct reader *reader, const struct field *root)
{
    struct bem_package *package = reader->package;
    struct field schema = member(root, "schema"), groups = member(root, "option_groups");
    uint32_t number;
    if (read_u32(schema, &number) && number != 1) {
        report_field(schema, BEM_SCHEMA, "schema is %u, not 1", number);
        return false;
    }
    package->package_id = read_id(member(root, "package_id"));
    package->name = read_str(member(root, "name"));
    package->author = read_str(member(root, "author"));
    package->version = read_str(member(root, "version"));

    if ((groups.json != NULL) != (reader->minor > 0)) {
        report_field(groups, BEM_VERSION_MISMATCH,
                     "the package is version 1.%u, but it %s option_groups", reader->minor,
                     groups.json ? "has" : "has no");
        return false;
    }
    for (const char *const *key = KEYS("appearances", "default_appearance_id"); *key; key++) {
        if (reader->minor > 0 && json_get(root->json, *key))
            report_field(member(root, *key), BEM_LEFTOVER_APPEARANCES, "%s belongs to version 1.0",
                         *key);
    }
    return true;
}

static bool is_text_of(const cJSON *json, size_t longest, char lowest, char highest)
{
    const char *text = cJSON_GetStringValue(json);
    if (!text || !*text || strlen(text) > longest)
        return false;
    while (*text >= lowest && *text <= highest)
        text++;
    return !*text;
}

/* bem.md 4.3: game_baseline is optional, and has exactly a build for each platform and a hotfix. */
static void read_baseline(struct field baseline)
{
    if (!baseline.json ||
        !has_exactly(baseline, KEYS("windows-x64", "android-arm64", "hotfix"), 3, BEM_BASELINE))
        return;
    for (int platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        struct field build = member(&baseline, BEM_PLATFORM_NAMES[platform]);
        if (!is_text_of(build.json, LONGEST_BASELINE, ' ', '~'))
            report_field(build, BEM_BASELINE, "%s is not 1 to 64 printable ASCII characters",
                         name_of(build));
    }
    struct field hotfix = member(&baseline, "hotfix");
    if (!json_is_u32(hotfix.json) && !is_text_of(hotfix.json, LONGEST_HOTFIX, '0', '9'))
        report_field(hotfix, BEM_BASELINE,
                     "hotfix is neither a u32 nor a string of 1 to 10 digits");
}

/* bem.md 4.1: meshes and textures are arrays of at most 4096 items each. */
static bool is_table(struct field table)
{
    if (!is_list(table, 0, ANY_LENGTH, BEM_TABLES))
        return false;
    is_within(table, field_size(&table), MOST_TABLE_ITEMS, BEM_TABLE_LIMIT);
    return true;
}

/* Runs one part of the reading; an error in it leaves nothing to prove (1.4). */
static void read_for_proof(struct reader *reader, const struct field *root,
                           void (*read)(struct reader *reader, const struct field *root))
{
    uint64_t errors = reader->job->errors;
    read(reader, root);
    reader->package->provable &= reader->job->errors == errors;
}

/* bem.md 6.5: candidates and draws together number at most 512 in 1.1, and 4096 from 1.2. */
static void check_candidate_count(const struct reader *reader)
{
    uint32_t most = reader->package->limits.candidates;
    if (reader->minor == 0 || reader->candidate_count <= most)
        return;
    report(reader->job, BEM_CANDIDATE_LIMIT, at_pointer("/component_rules"),
           "there are %s candidates and draws; version 1.%u allows %s",
           grouped(reader->candidate_count), reader->minor, grouped(most));
    reader->package->provable &= waived(reader->job, BEM_CANDIDATE_LIMIT);
}

/* Each part is read after those that it refers to. */
static void read_content(struct reader *reader, const struct field *root)
{
    struct field textures = member(root, "textures"), meshes = member(root, "meshes");
    reader->broken.textures = !is_table(textures);
    if (!reader->broken.textures)
        read_textures(reader, textures);
    if (reader->minor > 0) {
        read_for_proof(reader, root, read_groups);
        read_for_proof(reader, root, read_constraints);
    }
    read_for_proof(reader, root, read_slots);
    reader->broken.meshes = !is_table(meshes);
    if (!reader->broken.meshes)
        read_meshes(reader, meshes);
    read_for_proof(reader, root, reader->minor > 0 ? read_rules : read_appearances);
    check_candidate_count(reader);
    read_deformations(reader, root);
    read_root_offset(reader, root);
    read_drivers(reader, root);
}

/* bem.md 3.3: the entries of /target/components/N/bone_names and materials are no metadata. */
static bool is_name_table(const struct place *at)
{
    const char *const *names = KEYS("bone_names", "materials");
    if (at->kind != AT_KEY || word_index(at->text, names) < 0 || at->parent->kind != AT_INDEX)
        return false;
    const struct place *list = at->parent->parent, *target = list->parent;
    return list->kind == AT_KEY && equal(list->text, "components") && target->kind == AT_KEY &&
           equal(target->text, "target") && target->parent->kind == AT_POINTER;
}

/* bem.md 3.3: every number in metadata should be a u32, except below six keys. In a manifest
 * without errors, any other number that is no u32 is metadata. */
static void check_metadata_numbers(const struct field *container)
{
    static const char *const exempt[] = {"material_overrides", "floats",  "colors", "vectors",
                                         "translation",        "drivers", NULL};
    JSON_FOR_EACH (item, container) {
        bool is_wrong = json_is(item.json, cJSON_Number) && !json_is_u32(item.json);
        if (!(is_wrong || item.json->child) ||
            (item.json->string && word_index(item.json->string, exempt) >= 0))
            continue;
        if (is_wrong) {
            const char *spelling = json_spelling(item.json);
            report_field(item, BEM_METADATA_NUMBER, "%s is %.40s, not an integer in 0..4294967295",
                         name_of(item),
                         spelling ? spelling : significant(item.json->valuedouble, 17));
        } else if (!is_name_table(&item.at)) {
            check_metadata_numbers(&item);
        }
    }
}

bool bem_read_manifest(struct bem_package *package)
{
    struct job *job = package->job = package->container.job;
    struct arena *arena = package->arena = package->container.arena;
    struct reader reader = {.job = job, .arena = arena, .package = package};
    reader.minor = package->container.minor;
    reader.resource_ids.arena = reader.slot_ids.arena = arena;
    package->group_ids.arena = package->parameter_ids.arena = arena;
    package->first_finding = job->findings.count;
    package->limits = bem_limits_of(reader.minor);
    if (job->options.skip_validation)
        package->limits.bindings = bem_limits_of(BEM_NEWEST_MINOR).bindings;

    uint64_t errors = job->errors;
    struct field root = field_root(job, package->container.manifest);
    if (!is_object(root) || !read_identity(&reader, &root))
        return false;
    package->provable = true;
    read_capabilities(&reader, &root);
    read_baseline(member(&root, "game_baseline"));
    read_target(&reader, &root);
    read_content(&reader, &root);

    package->provable &= !reader.broken.components && !reader.broken.meshes && !job->failed;
    package->sound = job->errors == errors && !job->failed;
    if (package->sound)
        check_metadata_numbers(&root);
    return !job->failed;
}

/* bem.md 6.10: a loader takes one package, not a bundle. */
bool bem_open(struct bem_package *package, struct arena *arena, const struct source *source)
{
    struct job *job = arena->job;
    uint64_t errors = job->errors;
    *package = (struct bem_package){.job = job, .arena = arena};
    size_t first_finding = job->findings.count;
    bool is_read = bem_read_container(&package->container, arena, source);
    if (package->container.kind == BEM_BUNDLE_ZIP) {
        report(job, BEM_SELECTION_BUNDLE, at_offset(0), "this is a bundle of packages");
        return false;
    }
    is_read = is_read && bem_read_manifest(package);
    bem_add_game_claims(package, first_finding);
    return is_read && job->errors == errors;
}
