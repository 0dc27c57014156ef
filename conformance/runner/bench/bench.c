#include "bench/bench.h"

#include "ask.h"
#include "files.h"
#include "match.h"
#include "packages/recipe.h"
#include "reference.h"
#include "suite.h"

#include <stdlib.h>

enum { BENCH_VERSION = 1, ROUNDS = 5, QUICK_TICKS = 10, REFERENCE = 0, OTHER = 1 };

static const double POSITION_TOLERANCE = 1e-5;

typedef struct {
    const char *name, *profile;
    struct recipe recipe;
    /* The last place where this text lies is damaged, or with NULL the file's last byte. */
    const char *damaged_text;
    unsigned ticks;
} workload;

typedef struct {
    const options *options;
    implementation sides[2];
    text package_path;
    cJSON *request;
    text problem;
} contest;

static void write_script(const workload *work, unsigned ticks, cJSON *request)
{
    text path = {0}, script = {0};
    text_printf(&path, "%s/script.txt", os_temporary_folder());
    for (unsigned tick = 0; tick < ticks; tick++) {
        /* A driver that has finished starts again. */
        for (uint32_t driver = 0; driver < work->recipe.drivers; driver++)
            text_printf(&script, "play d%" PRIu32 "\n", driver);
        text_put(&script, "tick 0.016\n");
    }
    write_file(path.data, script.data, script.size);
    cJSON_AddStringToObject(cJSON_AddObjectToObject(request, "files"), "script", path.data);
    cJSON_AddStringToObject(request, "operation", "drive");
    cJSON_AddTrueToObject(request, "only_last_frame");
    free(path.data);
    free(script.data);
}

static void keep_only(cJSON *object, const char *keys)
{
    for (cJSON *item = object ? object->child : NULL, *next; item; item = next) {
        next = item->next;
        if (!in_comma_list(item->string, keys))
            cJSON_Delete(cJSON_DetachItemViaPointer(object, item));
    }
}

/* What shows that the work was done: the digests of a selection, or the last positions. */
static void keep_evidence(cJSON *result)
{
    keep_only(result, "components,textures,frames");
    EACH(frame, result, "frames")
    {
        keep_only(frame, "meshes");
        EACH(mesh, frame, "meshes")
        keep_only(mesh, "positions");
    }
}

static bool is_right(contest *c, const reply *wanted, const reply *given, const char *about)
{
    text expected = {0}, got = {0}, symptom = {0};
    comparison how = {POSITION_TOLERANCE, false, c->options->lacks, &expected, &got, &symptom};
    cJSON *result = member(wanted->answer, "result");
    keep_evidence(result);
    bool right = given->kind == wanted->kind &&
                 (given->kind != ACCEPTS || !result || !result->child ||
                  result_matches(&how, result, member(given->answer, "result")));
    if (!right) {
        text_printf(&c->problem, "on %s, expected %s%s but got %s%s", about,
                    decision_name(wanted->kind), text_of(&expected), text_of(&given->got),
                    text_of(&got));
    }
    free(expected.data);
    free(got.data);
    free(symptom.data);
    return right;
}

/* Asks both, and says whether the implementation was right. `seconds` gets each one's time. */
static bool play_round(contest *c, reply_kind decision, unsigned first, double seconds[2])
{
    reply replies[2];
    for (unsigned turn = 0; turn < 2; turn++)
        replies[turn ^ first] = ask(&c->sides[turn ^ first], c->request);
    if (replies[REFERENCE].kind != decision)
        give_up("the reference gave %s, not %s", text_of(&replies[REFERENCE].got),
                decision_name(decision));
    bool right = is_right(c, &replies[REFERENCE], &replies[OTHER],
                          decision == ACCEPTS ? "the sound package" : "a damaged copy");
    for (unsigned side = 0; side < 2; side++) {
        seconds[side] = replies[side].seconds;
        free_reply(&replies[side]);
    }
    return right;
}

/* A reader that skipped the payloads or the manifest's end would be fast, and would miss this. */
static void damage(struct bytes package, const char *text_to_damage)
{
    size_t length = text_to_damage ? strlen(text_to_damage) : 1, at = package.size - length;
    while (text_to_damage && memcmp(package.data + at, text_to_damage, length) != 0)
        at--;
    /* The last byte of a compressed block holds its end mark, so it is never 0. */
    package.data[at] = text_to_damage ? '_' : 0;
}

static int compare_seconds(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare_seconds);
    return values[count / 2];
}

/* With `row`, the rounds are timed and the figures go there. */
static bool run_workload(contest *c, const workload *work, bool is_small, cJSON *row)
{
    struct recipe recipe = is_small ? miniature(work->recipe) : work->recipe;
    struct bytes package = recipe_package(&recipe);
    write_file(c->package_path.data, package.data, package.size);
    c->request = new_request("bench", work->profile, c->package_path.data);
    if (work->ticks)
        write_script(work, is_small ? QUICK_TICKS : work->ticks, c->request);

    double seconds[2], ours[ROUNDS], theirs[ROUNDS], ratios[ROUNDS];
    bool right = play_round(c, ACCEPTS, REFERENCE, seconds);
    for (unsigned round = 0; right && row && round < ROUNDS; round++) {
        right = play_round(c, ACCEPTS, round % 2, seconds);
        ours[round] = seconds[REFERENCE];
        theirs[round] = seconds[OTHER];
        ratios[round] = seconds[OTHER] / seconds[REFERENCE];
    }
    if (right && !work->ticks) {
        damage(package, work->damaged_text);
        write_file(c->package_path.data, package.data, package.size);
        right = play_round(c, REJECTS, REFERENCE, seconds);
    }
    if (right && row) {
        cJSON_AddNumberToObject(row, "reference_seconds", median(ours, ROUNDS));
        cJSON_AddNumberToObject(row, "seconds", median(theirs, ROUNDS));
        cJSON_AddNumberToObject(row, "ratio", median(ratios, ROUNDS));
        cJSON_AddNumberToObject(row, "lowest_ratio", ratios[0]);
        cJSON_AddNumberToObject(row, "highest_ratio", ratios[ROUNDS - 1]);
    }
    cJSON_Delete(c->request);
    bytes_free(&package);
    return right;
}

static void measure(const options *o, const workload *work, cJSON *row)
{
    text command = {0};
    protocol reference =
        reference_protocol(o, &command, o->protocol.level, o->protocol.stream, work->profile);
    contest c = {.options = o,
                 .sides = {{.protocol = &reference, .job = REFERENCE},
                           {.protocol = &o->protocol, .job = OTHER}}};
    text_printf(&c.package_path, "%s/package.bem", os_temporary_folder());
    /* A miniature goes first, so that a wrong answer costs no time. */
    if (o->quick || run_workload(&c, work, true, NULL))
        run_workload(&c, work, o->quick, row);
    add_unless_empty(row, "wrong", c.problem.data);
    stop_implementation(&c.sides[REFERENCE]);
    stop_implementation(&c.sides[OTHER]);
    free(c.package_path.data);
    free(c.problem.data);
    free(command.data);
}

static void print_row(FILE *out, const cJSON *row)
{
    fprintf(out, "%-52s", string_member(row, "name"));
    if (member(row, "ratio"))
        fprintf(out, "%9.1f ms %9.1f ms %7.2fx  (%.2f to %.2f)\n",
                1000 * member(row, "reference_seconds")->valuedouble,
                1000 * member(row, "seconds")->valuedouble, member(row, "ratio")->valuedouble,
                member(row, "lowest_ratio")->valuedouble,
                member(row, "highest_ratio")->valuedouble);
    else if (member(row, "wrong"))
        fprintf(out, "WRONG, so not timed\n  %s\n", string_member(row, "wrong"));
    else
        fprintf(out, "not run: %s\n", string_member(row, "not_run"));
    fflush(out);
}

static cJSON *new_report(const options *o)
{
    cJSON *report = allocated(cJSON_CreateObject());
    cJSON_AddNumberToObject(report, "bench", BENCH_VERSION);
    cJSON_AddStringToObject(report, "suite", SUITE_VERSION);
    cJSON_AddStringToObject(report, "implementation", o->protocol.command);
    cJSON_AddNumberToObject(report, "level", o->protocol.level);
    cJSON_AddBoolToObject(report, "stream", o->protocol.stream);
    cJSON_AddBoolToObject(report, "quick", o->quick);
    cJSON_AddArrayToObject(report, "workloads");
    return report;
}

int bench(const options *o)
{
    const workload all[] = {
        {"validate 7 8K textures and 120,000 vertices", "validator", TEXTURED_RECIPE, NULL, 0},
        {"validate 8 meshes of 500,000 vertices", "validator", DENSE_RECIPE, NULL, 0},
        {"validate a manifest of 350 meshes", "validator", LONG_MANIFEST_RECIPE, "Bone255", 0},
        {"stage 7 8K textures and 120,000 vertices", "loader", TEXTURED_RECIPE, NULL, 0},
        {"20,000 frames of a driver on 119,860 vertices", "runtime", typical_driven_recipe(), NULL,
         20000},
        {"5,000 frames of 16 drivers on 119,860 vertices", "runtime", crowded_driven_recipe(), NULL,
         5000},
    };
    FILE *out = is_standard_output(o->json) ? stderr : stdout;
    fprintf(out, "%-52s%12s %12s %8s\n", o->quick ? "miniatures, whose times mean little" : "",
            "reference", "yours", "ratio");
    cJSON *report = new_report(o);
    size_t timed = 0, wrong = 0;
    for (const workload *work = all; work < all + COUNT_OF(all); work++) {
        cJSON *row = append_object(member(report, "workloads"));
        cJSON_AddStringToObject(row, "name", work->name);
        cJSON_AddStringToObject(row, "profile", work->profile);
        if (work->ticks && o->protocol.level == 1)
            cJSON_AddStringToObject(row, "not_run", "it needs level 2");
        else if (o->profiles && !in_comma_list(work->profile, o->profiles))
            cJSON_AddStringToObject(row, "not_run", "its profile was not chosen");
        else
            measure(o, work, row);
        timed += member(row, "ratio") != NULL;
        wrong += member(row, "wrong") != NULL;
        print_row(out, row);
    }
    fprintf(out,
            "Medians of %d rounds of wall time; a ratio below 1 is faster than the reference.\n",
            ROUNDS);
    if (o->json)
        deliver_json(o->json, report);
    cJSON_Delete(report);
    return wrong ? EXIT_FAILS : timed ? EXIT_CONFORMS : EXIT_CANNOT_JUDGE;
}
