/* What the commands really print follows spec/schemas, and has no member that they leave out. */
#include "support/schema.h"

#include "core/json.h"

#define FIGURE "@examples/figure.bem"
#define CAT_WALK "@cases/motion/fixture/cat-walk/"
#define SCENE CAT_WALK "mod", "--baseline", CAT_WALK "baseline", "--motion", CAT_WALK "motions"
#define WALK "@cases/animation/humanoid/walk-form-a/"
#define ALIAS "@cases/runtime/undecided/catalog-alias/"
#define TRACE "@cases/drivers/trace/pingpong-once/"
#define RIGGED "@cases/motion/package/sound/"
#define RIG "--rig", RIGGED "rig.xac", "--motion", RIGGED "motions"
#define BUNDLE "@cases/bem/bundle/first-member-fails.zip"

/* An argument that starts with @ is a path in corpora/. */
static const struct sample {
    const char *schema;
    const char *arguments[16];
} SAMPLES[] = {
    {"validate-bem", {"validate", FIGURE, BUNDLE, "@cases/bem/container", "@cases/bem/proof"}},
    {"report", {"validate", "@cases/xac", "@cases/xsm"}},
    {"inspect-bem", {"inspect", FIGURE, BUNDLE, TRACE "package.bem"}},
    {"inspect-emfx", {"inspect", WALK "actor.xac", WALK "motion.xsm"}},
    {"inspect-x4", {"inspect", CAT_WALK "mod", "@cases/x4/catalog/actor-inside"}},
    {"decode", {"decode", FIGURE, "--out", "decoded"}},
    {"pack", {"pack", "@examples/figure", "-o", "packed.bem"}},
    {"pack", {"unpack", FIGURE, "-o", "unpacked"}},
    {"pack", {"bundle", FIGURE, "-o", "bundle.zip"}},
    {"explain", {"explain", "bem.skin.weight-sum"}},
    {"explain", {"explain", "Target has no selected operation"}},
    {"load", {"load", ALIAS "package.bem", "--profile", ALIAS "profile.json"}},
    {"profile", {"profile", ALIAS "profile.json", "-o", "profile.json"}},
    {"retarget",
     {"retarget", ALIAS "package.bem", "--profile", ALIAS "profile.json", "-o", "new.bem"}},
    {"budget", {"budget", FIGURE, TRACE "package.bem", "--measure"}},
    {"convert", {"convert", FIGURE, "-o", "phone.bem"}},
    {"convert", {"convert", FIGURE, "--fit", "1M", "-o", "small.bem"}},
    {"diff", {"diff", "@cases/bem/sound/binary-1.5.bem", "@cases/bem/sound/zstd-1.0.bem"}},
    {"diff", {"diff", CAT_WALK "mod", "@cases/motion/fixture/sound/mod"}},
    {"export", {"export", RIGGED "package.bem", RIG, "-o", "package.glb"}},
    {"export", {"export", CAT_WALK "mod", "-o", "mod.glb"}},
    {"drive", {"drive", TRACE "package.bem", "--script", TRACE "script.txt", "--positions"}},
    {"pose", {"pose", WALK "actor.xac", WALK "motion.xsm", "--time", "0.4", "--normals"}},
    {"pose", {"pose", RIGGED "package.bem", "--rig", RIGGED "rig.xac"}},
    {"check", {"check", SCENE, "--samples", "2", "--out", "checked", "--width", "64"}},
    {"check", {"check", SCENE, "--skeleton-only"}},
    {"check", {"check", RIGGED "package.bem", RIG, "--samples", "2"}},
    {"list-variants", {"check", CAT_WALK "mod", "--list-variants"}},
    {"render", {"render", SCENE, "--width", "64", "--frames", "0"}},
    {"render", {"view", SCENE, "--no-check"}},
    {"conformance-answer", {"answer", "request.json"}},
};

static const char *output_of(const struct sample *sample)
{
    const char *arguments[COUNT_OF(sample->arguments) + 2] = {built_path("modref")};
    size_t count = 1;
    for (const char *const *word = sample->arguments; *word; word++)
        arguments[count++] = **word == '@' ? project_path(text_of("corpora/%s", *word + 1)) : *word;
    arguments[count] = "--json";
    struct outcome outcome = run_arguments(arguments);
    cr_assert(outcome.status <= MODREF_UNJUDGED && *outcome.out, "%s", outcome.err);
    return outcome.out;
}

/* Each schema describes what its command adds to a report, so the report's members are checked
 * and taken away first, but for those that the schema repeats. */
static const char *fault_in_line(const cJSON *report, const cJSON *own, cJSON *line)
{
    if (!json_get(line, "report_version"))
        return closed_schema_fault(own, line);
    const char *fault = schema_fault(report, line);
    const cJSON *member;
    cJSON_ArrayForEach (member, json_get(report, "properties")) {
        const cJSON *value = json_get(line, member->string);
        if (!fault && equal(member->string, "findings"))
            fault = closed_schema_fault(member, value);
        if (!json_get(json_get(own, "properties"), member->string))
            cJSON_DeleteItemFromObjectCaseSensitive(line, member->string);
    }
    return fault ? fault : closed_schema_fault(own, line);
}

Test(promises_outputs, follow_their_schemas)
{
    write_text("request.json", text_of("{\"profile\":\"loader\",\"file\":\"%s\"}",
                                       project_path("corpora/examples/figure.bem")));
    const cJSON *report = read_schema("report");
    for (const struct sample *sample = SAMPLES; sample < SAMPLES + COUNT_OF(SAMPLES); sample++) {
        const cJSON *own = read_schema(sample->schema);
        bool judged = false;
        for (const char *at = output_of(sample), *end; (end = strchr(at, '\n')); at = end + 1) {
            cJSON *line = parse_json(text_of("%.*s", (int)(end - at), at));
            judged |= !json_get(line, "error");
            const char *fault = fault_in_line(report, own, line);
            cr_expect_null(fault, "%s, against %s: %s", sample->arguments[0], sample->schema,
                           fault);
        }
        cr_expect(judged, "%s could not finish", sample->arguments[0]);
    }
    const char *fault = closed_schema_fault(
        read_schema("game-profile"), parse_json(read_bytes(scratch_path("profile.json"), NULL)));
    cr_expect_null(fault, "the written profile: %s", fault);
}

Test(promises_outputs, every_command_has_a_sample)
{
    const char *help = run_modref("--help").out;
    for (const char *line = help; (line = strstr(line, "\n  ")); line++) {
        const char *command = text_of("%.*s", (int)strcspn(line + 3, " "), line + 3);
        bool sampled = false;
        for (size_t i = 0; i < COUNT_OF(SAMPLES); i++)
            sampled |= equal(SAMPLES[i].arguments[0], command);
        cr_expect(sampled, "%s", command);
    }
    cr_assert(strstr(help, "\n  validate"));
}

Test(promises_outputs, the_checker_names_each_kind_of_fault)
{
    const cJSON *schema = read_schema("render");
    static const char *const rows[][2] = {
        {"{\"width\":1.5}", ".width breaks \"type\""},
        {"{\"heat\":1}", ".heat breaks \"type\""},
        {"{\"animations\":[{\"animation\":null}]}", ".animations[] breaks \"required\""},
        {"{\"depth\":1}", ".depth is not described"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        cr_expect_str_eq(closed_schema_fault(schema, parse_json(rows[i][0])), rows[i][1]);
}
