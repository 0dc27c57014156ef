/* How many seeded faults `check` catches and names, and how many harmless edits it flags
 * (docs/check.md). Each miss is told on standard error. */
#include "bench.h"
#include "core/files.h"
#include "detection/dummy.h"
#include "packages/recipe.h"
#include "scene/check/check.h"

enum { MOST_KIN = 4 };

/* Actors whose bones have the same names, so that each can be ported to the others. */
static const struct kin {
    const char *set, *folder;
    double scale;
    bool is_edited; /* else it only gives pairs */
    struct {
        const char *actors[3], *motions[DUMMY_MOTIONS + 1];
    } members[MOST_KIN];
} KINS[] = {
#define OURS                                                                                       \
    {                                                                                              \
        "motions/idle.xsm", "motions/sit.xsm", "motions/walk.xsm"                                  \
    }
#define BIPED                                                                                      \
    {                                                                                              \
        "npc_lecifer_idle.xsm", "npc_lecifer_run.xsm", "npc_lecifer_wlk.xsm"                       \
    }
#define SAMPLES "/../shared/samples/emfx/"
    {"our figures",
     "/corpora/cases/motion/fixture/sound",
     1,
     true,
     {{{"mod/assets/figure_head.xac", "mod/assets/figure_body.xac"}, OURS},
      {{"baseline/figure_head.xac", "baseline/figure_body.xac"}, OURS}}},
    {"real actors",
     SAMPLES "tos",
     2.55,
     true,
     {{{"npc_lecifer_set.xac"}, BIPED}, {{"archer_m_falconer01.xac"}, BIPED}}},
    {"real actors",
     SAMPLES "paradox",
     30,
     true,
     {{{"Spanish_Infantry.xac"}, {"infantry_attack.xsm", "infantry_moving.xsm"}},
      {{"Zulu_Infantry.xac"}, {"Zulu_Attack.xsm", "Zulu_Moving.xsm"}},
      {{"Construction_Military.xac"}, {"Construction_Military.xsm"}}}},
    {"real actors",
     SAMPLES "paradox",
     1,
     false,
     {{{"turkisheng_interwar.xac"}, {"interwarengineermove.xsm"}},
      {{"USArt_Interwar.xac"}, {"InterwarArtilleryAttack.xsm", "InterwarArtilleryMove.xsm"}},
      {{"USCav_Interwar.xac"}, {"InterwarCavalryAttack.xsm"}},
      {{"CSACav_Civilwar.xac"}, {"CivilwarCavalryMove.xsm"}}}},
};

struct score {
    uint32_t faults, missed, misnamed, harmless, alarms;
};

static bool load(const struct scene_motion *listed, struct motion *loaded, struct arena *arena)
{
    (void)arena;
    *loaded = *(const struct motion *)listed->origin;
    return true;
}

static void add_actors(struct scene *scene, struct figure *figure, const struct dummy *dummy)
{
    figure_add_actor(scene, figure, "torso", "body", &dummy->model);
    if (dummy->head)
        figure_add_actor(scene, figure, "head", "head", &dummy->head->model);
}

static void check_dummy(struct job *job, const struct dummy *mod, const struct dummy *baseline)
{
    struct scene scene = {.arena = &job->arena};
    struct figure *variant = scene_add_variant(&scene, "mod");
    struct figure *stock = scene_new_figure(&scene, "baseline");
    if (!variant || !stock)
        return;
    variant->baseline = stock;
    add_actors(&scene, variant, mod);
    add_actors(&scene, stock, baseline);
    for (uint32_t i = 0; i < baseline->motion_count; i++) {
        struct scene_motion *motion = LIST_ADD(scene.arena, scene.motions);
        if (motion)
            *motion = (struct scene_motion){"motion", "", "", &baseline->motions[i], .load = load};
    }
    scene_finish(&scene);
    struct check *check = job->failed ? NULL : check_start(&scene, &(struct check_options){0});
    if (check)
        check_play(check);
    if (check && check_finish(check))
        check_report(check);
}

/* The cause is right only if it is the one warning or error of the report. */
static void mark(struct score *score, const struct job *job, const struct edit *edit,
                 const char *title)
{
    bool is_caught = job_verdict(job) != MODREF_OK, is_named = is_caught;
    for (size_t i = 0; i < job->findings.count; i++) {
        const struct finding *finding = &job->findings.items[i];
        if (finding->shown.severity != MODREF_NOTE && finding->rule != edit->causes[0] &&
            finding->rule != edit->causes[1]) {
            is_named = false;
            fprintf(stderr, "  %s: %s: %s\n", edit->causes[0] ? "misnamed" : "false alarm", title,
                    finding->shown.message);
        }
    }
    if (!edit->causes[0]) {
        score->harmless++;
        score->alarms += is_caught;
        return;
    }
    score->faults++;
    score->missed += !is_caught;
    score->misnamed += !is_named;
    if (!is_caught)
        fprintf(stderr, "  missed: %s\n", title);
}

struct trial {
    struct bench *bench;
    struct score *score;
    const struct dummy *mod, *baseline;
    const char *title;
    uint64_t random;
};

static void try_edit(struct trial *trial, const struct edit *edit, double strength)
{
    struct job job;
    job_start(&job, NULL, "mod");
    struct dummy *mod = dummy_copy(&job.arena, trial->mod);
    struct dummy *baseline = dummy_copy(&job.arena, trial->baseline);
    if (mod && baseline) {
        mod->side = bench_random(&trial->random) % 2 ? LEFT : RIGHT;
        mod->random = trial->random;
        if ((!edit->needs_head || (dummy_behead(mod) && dummy_behead(baseline))) &&
            edit->make(mod, strength)) {
            check_dummy(&job, mod, baseline);
            mark(trial->score, &job, edit,
                 format_string(&job.arena, "%s, %s %s", trial->title, edit->name,
                               significant(strength, 4)));
        }
    }
    if (job.failed)
        job_fail(trial->bench->job, "%s", job.failure);
    job_end(&job);
}

static void try_edits(struct trial *trial, const struct edit *edits)
{
    for (const struct edit *edit = edits; edit->name; edit++) {
        for (int i = 0; i < (trial->bench->quick ? 1 : STRENGTHS) && edit->strengths[i] != 0; i++)
            try_edit(trial, edit, edit->strengths[i]);
    }
}

/* Against the unedited actor, against another one, and unedited pairs alone. */
enum { ITSELF, ANOTHER, PAIRS, SCORES };

static void try_kin(struct bench *bench, const struct kin *kin, struct score scores[SCORES])
{
    struct arena *arena = &bench->arena;
    const char *folder = format_string(arena, "%s%s", BENCH_PROJECT, kin->folder);
    const struct dummy *dummies[MOST_KIN];
    size_t count = 0;
    if (file_facts(folder).kind != FILE_FOLDER) {
        fprintf(stderr, "  left out, since it is absent: %s\n", folder);
        return;
    }
    for (; count < MOST_KIN && kin->members[count].actors[0]; count++) {
        dummies[count] = dummy_read(arena, folder, kin->members[count].actors,
                                    kin->members[count].motions, kin->scale);
    }
    for (size_t i = 0; i < (bench->quick ? MIN(count, 1) : count * count) && !bench->job->failed;
         i++) {
        size_t own = i / count, host = i % count;
        struct trial trial = {bench,
                              &scores[PAIRS],
                              own == host ? dummies[own]
                                          : dummy_port(arena, dummies[own], dummies[host]),
                              dummies[host],
                              format_string(arena, "%s on %s", kin->members[own].actors[0],
                                            kin->members[host].actors[0]),
                              i + 1};
        if (trial.mod && own != host)
            try_edit(&trial, &HARMLESS[0], 1);
        trial.score = &scores[own == host ? ITSELF : ANOTHER];
        if (trial.mod && kin->is_edited) {
            try_edits(&trial, FAULTS);
            try_edits(&trial, HARMLESS);
        }
    }
}

static void add_figure(struct bench *bench, const char *set, const char *what, uint32_t count,
                       uint32_t of, double at_most)
{
    if (of) {
        bench_figure(bench, format_string(&bench->arena, "%s: %s, %u of %u", set, what, count, of),
                     100.0 * count / of, "%", bench->quick ? 0 : at_most);
    }
}

static void add_score(struct bench *bench, const char *set, const struct score *score,
                      bool has_targets)
{
    add_figure(bench, set, "faults missed", score->missed, score->faults, has_targets ? 5 : 0);
    add_figure(bench, set, "causes not named", score->misnamed, score->faults,
               has_targets ? 20 : 0);
    add_figure(bench, set, "false alarms", score->alarms, score->harmless, has_targets ? 5 : 0);
}

static void add_scores(struct bench *bench, const char *set, struct score *scores,
                       struct score *total)
{
    static const char *const against[SCORES] = {"against itself", "against another", "in pairs"};
    for (int i = 0; i < SCORES; i++) {
        add_score(bench, format_string(&bench->arena, "%s %s", set, against[i]), &scores[i], false);
        total->faults += scores[i].faults;
        total->missed += scores[i].missed;
        total->misnamed += scores[i].misnamed;
        total->harmless += scores[i].harmless;
        total->alarms += scores[i].alarms;
        scores[i] = (struct score){0};
    }
}

void bench_detection(struct bench *bench)
{
    struct score scores[SCORES] = {0}, total = {0};
    size_t count = bench->package ? 0 : bench->quick ? 1 : COUNT_OF(KINS);
    for (size_t i = 0; i < count; i++) {
        try_kin(bench, &KINS[i], scores);
        if (i + 1 == count || !equal(KINS[i].set, KINS[i + 1].set))
            add_scores(bench, KINS[i].set, scores, &total);
    }
    add_score(bench, "all", &total, true);
}
