/* A rig that holds the package's own meshes (spec/bem-motion.md 6.1). */
#include "check/fixtures.h"
#include "package/fixtures.h"

#define RIG humanoid_file("sound/rig.glb")
#define TORN humanoid_file("torn-elbow/package.bem")
#define SOUND humanoid_file("sound/package.bem")

static const char FOREIGN[] = "and not the game's", TWIN[] = "harmless only if";

static void overwrite(char *at, const char *text)
{
    while (*text)
        *at++ = *text++;
}

/* The export of a package, with no trace of modref in it. `old` becomes `new`, of its length. */
static const char *resaved(const char *package, const char *old, const char *new)
{
    const char *path = scratch_path("export.glb");
    cr_assert_leq(run_modref("export", package, "--rig", RIG, "-o", path, "--force").status, 1);
    size_t size;
    char *bytes = read_bytes(path, &size), *json = bytes + 20;
    overwrite(strstr(json, "modref"), "editor");
    for (char *found; old && (found = strstr(json, old));)
        overwrite(found, new);
    return write_bytes("saved.glb", bytes, size);
}

static const char *doubt_of(const char *package, const char *rig)
{
    const cJSON *finding;
    const cJSON *report = parse_json(run_modref("check", package, "--rig", rig, "--json").out);
    cJSON_ArrayForEach (finding, json_at(report, "findings")) {
        if (equal(string_at(finding, "rule"), "motion.missing.baseline"))
            return string_at(finding, "message");
    }
    return "";
}

/* The package for a game whose mesh has as many triangles as its own: 8 sides for the rig's 6. */
static const char *as_edit_of_original(const char *package, const char *name)
{
    size_t size;
    char *bytes = read_bytes(package, &size), *at = bytes;
    static const char key[] = "\"original_index_count\":";
    while (!starts_with(at, key))
        at++;
    cr_assert(starts_with(at + strlen(key), "2484"));
    overwrite(at + strlen(key), "3312");
    return write_bytes(name, bytes, size);
}

Test(package_copied_rig, an_export_hides_no_fault_behind_a_pass)
{
    static const char *const names[] = {"torn-elbow", "sunk-feet", "cat-walk", "sound"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *package = humanoid_file(text_of("%s/package.bem", names[i]));
        cr_expect(strstr(doubt_of(package, resaved(package, NULL, NULL)), FOREIGN), "%s", names[i]);
        cr_expect_str_empty(doubt_of(package, RIG));
    }
    checked(1, TORN, "--rig", resaved(TORN, NULL, NULL));
    checked(1, TORN, "--baseline", resaved(TORN, NULL, NULL));
}

Test(package_copied_rig, so_is_the_export_of_an_earlier_version)
{
    cr_expect(strstr(doubt_of(TORN, resaved(SOUND, NULL, NULL)), FOREIGN));
    cr_expect(strstr(doubt_of(humanoid_file("sunk-feet/package.bem"), resaved(SOUND, NULL, NULL)),
                     FOREIGN));
}

Test(package_copied_rig, an_edit_of_the_original_is_told_from_its_export)
{
    const char *torn = as_edit_of_original(TORN, "torn.bem");
    const char *sunk = as_edit_of_original(humanoid_file("sunk-feet/package.bem"), "sunk.bem");
    cr_expect(strstr(doubt_of(torn, resaved(torn, NULL, NULL)), TWIN));
    /* Here the sound mesh stands for the game's: other weights, then other places. */
    const char *original = resaved(SOUND, NULL, NULL);
    cr_expect_str_empty(doubt_of(torn, original));
    cr_expect_str_empty(doubt_of(sunk, original));
    checked(2, torn, "--rig", original);
}

Test(package_copied_rig, a_slider_on_the_unchanged_original_is_no_false_alarm)
{
    const char *package = as_edit_of_original(SOUND, "slider.bem");
    checked(0, package, "--rig", resaved(package, "\"targets\"", "\"ignored\""));
}

Test(package_copied_rig, an_export_may_lend_its_bones_beside_another_baseline)
{
    checked(0, SOUND, "--rig", resaved(SOUND, NULL, NULL), "--baseline", SOUND);
}
