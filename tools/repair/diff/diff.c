#include "repair/diff/diff.h"

#include "bem/validate.h"
#include "core/json.h"
#include "core/json_write.h"
#include "repair/diff/comparison.h"
#include "runtime/upload/budget.h"

#define MODS (ONLY(KIND_X4_MOD) | ONLY(KIND_ACTOR))

static const char *label_of(const modref_input *input, const char *otherwise)
{
    return input->path ? input->path : otherwise;
}

/* False if the job has failed. An input of no known kind is read as the other's kind. */
static bool tell_kinds(struct job *job, const modref_input *const *inputs, bool *are_mods)
{
    unsigned kinds = 0;
    for (int i = OLD_SIDE; i < SIDES; i++) {
        enum input_kind kind = identify(job, inputs[i]);
        if (!accept_kind(job, inputs[i]->path, kind, ONLY(KIND_PACKAGE) | MODS,
                         "a package or a mod"))
            return false;
        kinds |= ONLY(kind);
    }
    *are_mods = kinds & MODS;
    if (*are_mods && (kinds & ONLY(KIND_PACKAGE)))
        return job_fail(job, "one is a BEM package and the other an X4 mod; give two of a kind");
    if (*are_mods && (kinds & ONLY(KIND_UNKNOWN)))
        return job_fail(job,
                        "one is an X4 mod and the other is absent or none; give two of a kind");
    return true;
}

static void open_mod(struct side *side, const modref_input *input, const struct x4_game *game)
{
    if (!input->read && !input->data)
        side->mod = x4_open_mod(side->arena, input->path, game);
    else if (source_open(&side->source, side->arena, input))
        side->mod = x4_read_mod(side->arena, NULL, &side->source, game);
}

/* The old package may have the fault that the new one mends, but the new one has to load. */
static void open_package(struct side *side, const modref_input *input)
{
    if (source_open(&side->source, side->arena, input) &&
        bem_open(&side->package, side->arena, &side->source) && !side->is_old)
        bem_check_package(&side->package, NULL);
}

static bool are_sound(struct job *job, const struct side *sides)
{
    for (const struct side *side = sides; side < sides + SIDES; side++) {
        if (job_hand_over(&side->job, side->job.label) && side->job.counts[MODREF_ERROR] > 0)
            job_fail(job, "%s is not sound: %s; modref validate says more", side->job.label,
                     job_first_fault(&side->job));
    }
    return !job->failed;
}

static void add_upload(cJSON *json, const char *side, const cJSON *figures, struct arena *arena)
{
    const cJSON *worst = json_get(figures, "worst");
    bool is_exact = cJSON_IsTrue(json_get(worst, "exact"));
    json_add_copy(json, format_string(arena, "%s_bytes", side), json_get(figures, "upload_bytes"));
    json_add_copy(json, format_string(arena, "%s_worst_bytes", side),
                  is_exact ? json_get(worst, "upload_bytes") : NULL);
}

/* A figure that cannot be had is null, and costs nothing else. */
static void add_uploads(struct job *job, const modref_input *const *inputs)
{
    struct job budgets[SIDES];
    for (int i = OLD_SIDE; i < SIDES; i++) {
        job_start_child(&budgets[i], job, "");
        budget_package(&budgets[i], inputs[i],
                       &(struct budget_request){.conversion.phone_has_astc = true},
                       &(struct team){0});
    }
    cJSON *uploads = json_add_array(job->result, "upload");
    for (int platform = 0; platform < BEM_PLATFORM_COUNT; platform++) {
        const char *name = BEM_PLATFORM_NAMES[platform];
        cJSON *json = json_add_object(uploads, NULL);
        json_add_string(json, "platform", name);
        for (int i = OLD_SIDE; i < SIDES; i++)
            add_upload(json, i == OLD_SIDE ? "old" : "new",
                       json_get(json_get(budgets[i].result, "platforms"), name), &job->arena);
    }
    for (int i = OLD_SIDE; i < SIDES; i++) {
        if (budgets[i].failed && (budgets[i].lacks_memory || !budgets[i].over_limit))
            job_hand_over(&budgets[i], "the cost of uploading");
        job_end(&budgets[i]);
    }
}

static void compare(struct job *job, struct side *sides, const modref_input *const *inputs,
                    bool are_mods)
{
    json_add_string(job->result, "old", inputs[OLD_SIDE]->path);
    json_add_string(job->result, "kind", are_mods ? "x4-mod" : "package");
    json_add_array(job->result, "changes");
    const cJSON *lost = json_add_array(job->result, "lost");
    (are_mods ? compare_mods : compare_packages)(job, sides);
    if (are_sound(job, sides) && !are_mods)
        add_uploads(job, inputs);
    if (job->failed) {
        json_remove(job->result, "changes");
        json_remove(job->result, "lost");
        return;
    }
    json_add_bool(job->result, "selections_survive", !lost->child);
    job->counts[MODREF_WARNING] += (uint64_t)cJSON_GetArraySize(lost);
}

void diff_inputs(struct job *job, const modref_input *old, const modref_input *new,
                 const modref_game *game)
{
    /* The comparisons rely on every rule, such as that an attribute lies inside its vertex. */
    job->options.skip_validation = false;
    memset(job->options.ignored, 0, sizeof job->options.ignored);
    const modref_input *const inputs[SIDES] = {old, new};
    bool are_mods;
    if (!tell_kinds(job, inputs, &are_mods))
        return;
    const struct x4_game *opened = are_mods && game ? open_game(&job->arena, game) : NULL;
    struct side *sides = NEW(&job->arena, struct side, SIDES);
    if (job->failed)
        return;
    for (int i = OLD_SIDE; i < SIDES; i++) {
        struct side *side = &sides[i];
        job_start_child(&side->job, job, label_of(inputs[i], i == OLD_SIDE ? "OLD" : "NEW"));
        side->arena = &side->job.arena;
        side->is_old = i == OLD_SIDE;
        if (are_mods)
            open_mod(side, inputs[i], opened);
        else
            open_package(side, inputs[i]);
    }
    if (are_sound(job, sides))
        compare(job, sides, inputs, are_mods);
    job_end(&sides[NEW_SIDE].job);
    job_end(&sides[OLD_SIDE].job);
}
