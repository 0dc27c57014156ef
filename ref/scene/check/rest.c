/* Judging a variant in its bind pose (spec/motion.md 3). */
#include "core/text.h"
#include "scene/check/state.h"

#define BUDGET_HIGH 6
#define BUDGET_EXCEEDED 15
#define FLAT 0.9
#define SMOOTH 0.8
#define MOST_FLIPPED 0.1
#define UNBOUNDED 1e6  /* the figure of a skeleton that fits in no way */
#define WIDE_SEAM 0.02 /* of the size */

/* One actor of a variant. */
struct trial {
    struct check *check;
    struct variant_check *variant;
    uint32_t actor;
    const struct pairing *pairing;
    const struct subject *own, *baseline; /* the baseline may be NULL */
};

const char *actor_title(struct arena *arena, const struct variant_check *variant, uint32_t actor)
{
    const struct actor *named = &variant->figure->actors.items[actor];
    return named->package
               ? named->name
               : format_string(arena, "%s %s", variant->pairings[actor].key, named->name);
}

static const char *title_of(const struct trial *trial)
{
    return actor_title(trial->check->scene->arena, trial->variant, trial->actor);
}

static PRINTF_LIKE(6, 7) void find(const struct trial *trial, enum metric metric, enum rule_id rule,
                                   struct site site, double figure, const char *format, ...)
{
    struct text message = {.arena = trial->check->scene->arena};
    text_add(&message, "%s: ", title_of(trial));
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    if (site.mesh != NONE)
        text_add(&message, "; most in mesh %s", mesh_name(trial->own->actor->model, site.mesh));
    add_location(trial->check, trial->variant,
                 (struct fault_location){metric, rule, text_string(&message), .motion = NONE,
                                         .actor = trial->actor, .mesh = site.mesh,
                                         .node = site.node, .figure = rounded(figure, 3)});
}

static struct site in_mesh(uint32_t mesh)
{
    return (struct site){.mesh = mesh, .node = NONE};
}

static const char *deviation_text(const struct trial *trial, const struct bone_deviation *bone)
{
    struct arena *arena = trial->check->scene->arena;
    if (!bone->has_other_parent) {
        return format_string(arena, "is moved by %s cm, turned by %s degrees and scaled by %s",
                             decimals(bone->position_cm, 4), decimals(bone->rotation_degrees, 3),
                             decimals(bone->scale, 4));
    }
    const char *own = parent_name(&trial->own->actor->model->skeleton, bone->node);
    const char *stock = parent_name(&trial->baseline->actor->model->skeleton, bone->reference);
    return format_string(arena, "hangs from %s and not from %s", own ? own : "nothing",
                         stock ? stock : "nothing");
}

/* motion.md 3.1: a deviation that moves no weighted vertex by a millimetre is a note. Gives whether
 * there is an error. */
static bool judge_skeleton(const struct trial *trial)
{
    const struct skeleton_comparison *bones = &trial->pairing->skeleton;
    const struct model *model = trial->own->actor->model;
    struct scene *scene = trial->check->scene;
    if (bones->shared == 0) {
        find(trial, METRIC_SKELETON, MOTION_SKELETON, NOWHERE, UNBOUNDED,
             "no bone has the name of any of the baseline's %zu reference bones",
             bones->bones.count);
        return true;
    }
    if (!bones->deviating)
        return false;
    double harm =
        scene->family->centimetres *
        skeleton_harm(scene->arena, model, &trial->baseline->actor->model->skeleton, bones);
    bool is_fault = harm >= MILLIMETRE_CM;
    find(trial, METRIC_SKELETON, is_fault ? MOTION_SKELETON : MOTION_SKELETON_SLIGHT,
         (struct site){.mesh = NONE, .node = bones->worst->node}, fmin(harm, UNBOUNDED),
         "bone %s %s (deviating: %u of %u bones)%s", model->skeleton.nodes[bones->worst->node].name,
         deviation_text(trial, bones->worst), bones->deviating, bones->shared,
         is_fault ? "" : ", which moves no vertex by a millimetre");
    return is_fault;
}

static void list_missing_bones(const struct trial *trial)
{
    const struct skeleton_comparison *bones = &trial->pairing->skeleton;
    for (size_t i = 0; i < bones->bones.count; i++) {
        const struct bone_deviation *bone = &bones->bones.items[i];
        if (bone->node == NONE) {
            struct scene *scene = trial->check->scene;
            scene_add_missing(scene, MISSING_BONE,
                              trial->baseline->actor->model->skeleton.nodes[bone->reference].name,
                              format_string(scene->arena, "%s lacks it", trial->own->actor->name));
        }
    }
}

static void judge_budget(const struct trial *trial)
{
    const struct face_figures *own = &trial->own->faces, *stock = &trial->baseline->faces;
    double ratio = ratio_of((struct both){(double)own->vertices, (double)stock->vertices});
    if (ratio > BUDGET_HIGH) {
        find(trial, METRIC_BUDGET,
             ratio > BUDGET_EXCEEDED ? MOTION_BUDGET_EXCEEDED : MOTION_BUDGET_HIGH,
             in_mesh(own->largest_mesh), ratio,
             "the vertex count of %s is %s times the baseline's %s", grouped(own->vertices),
             decimals(ratio, 3), grouped(stock->vertices));
    }
}

/* An actor that several variants show against the same counterpart is diagnosed once. */
static const struct diagnoses *diagnoses_of(const struct trial *trial, bool has_other_skeleton)
{
    struct check *check = trial->check;
    struct arena *arena = check->scene->arena;
    const char *key =
        format_string(arena, "%u %u", trial->pairing->subject, trial->pairing->baseline);
    if (!names_add(&check->diagnosed, key, (uint32_t)check->diagnoses.count))
        return arena->job->failed ? NULL
                                  : &check->diagnoses.items[names_find(&check->diagnosed, key)];
    struct diagnoses *diagnoses = LIST_ADD(arena, check->diagnoses);
    struct patient patient = {trial->own->survey, trial->baseline ? trial->baseline->survey : NULL,
                              has_other_skeleton, trial->own->actor->foreign_share > 0};
    return diagnoses && diagnose(diagnoses, arena, &patient) ? diagnoses : NULL;
}

/* motion.md 3.3: the means of flatness and flipped faces are told where they alone are high. */
static void note_means(const struct trial *trial, bool is_flat, bool is_flipped)
{
    const struct face_figures *own = &trial->own->faces;
    double usual = trial->baseline ? trial->baseline->faces.flatness : NAN;
    if (!is_flat && own->flatness > FLAT && usual < SMOOTH) {
        find(trial, METRIC_FLATNESS, MOTION_HARMLESS, in_mesh(own->flattest_mesh), own->flatness,
             "normal flatness is %s, against the baseline's %s, but it is not shaded flat",
             decimals(own->flatness, 4), decimals(usual, 4));
    }
    if (!is_flipped && own->flipped > MOST_FLIPPED) {
        find(trial, METRIC_WINDING, MOTION_HARMLESS, in_mesh(own->most_flipped), own->flipped,
             "the mean flipped share of its meshes is %s, but they are small or the baseline has "
             "the like",
             decimals(own->flipped, 4));
    }
}

static void judge_meshes(const struct trial *trial, bool has_other_skeleton)
{
    const struct diagnoses *diagnoses = diagnoses_of(trial, has_other_skeleton);
    bool is_flat = false, is_flipped = false;
    for (size_t i = 0; diagnoses && i < diagnoses->faults.count; i++) {
        struct fault_location fault = diagnoses->faults.items[i];
        fault.actor = trial->actor;
        fault.message =
            format_string(trial->check->scene->arena, "%s: %s", title_of(trial), fault.message);
        add_location(trial->check, trial->variant, fault);
        is_flat |= fault.rule == MOTION_FLATNESS;
        is_flipped |= fault.rule == MOTION_WINDING || fault.rule == MOTION_NORMALS_BROKEN;
    }
    note_means(trial, is_flat, is_flipped);
}

/* spec/motion.md 1.2. A baseline that the scene lists as missing is the cause, and says enough. */
static void judge_unpaired(const struct trial *trial, bool is_explained)
{
    const char *slot = trial->variant->figure->actors.items[trial->actor].slot;
    if (trial->variant->has_baseline && !equal(slot, "head") && !equal(slot, "torso")) {
        find(trial, METRIC_SKELETON, MOTION_UNPAIRED_ACTOR, NOWHERE, 0,
             "the baseline has no actor in this slot");
    } else if (!is_explained) {
        find(trial, METRIC_SKELETON, MOTION_MISSING_BASELINE, NOWHERE, 0,
             "there is no baseline for it, so all that is relative to one is undecided");
    }
}

static struct trial trial_of(struct check *check, struct variant_check *variant, uint32_t actor)
{
    const struct pairing *pairing = &variant->pairings[actor];
    struct trial trial = {check, variant, actor, pairing,
                          .own = &check->subjects.items[pairing->subject]};
    if (pairing->baseline != NONE)
        trial.baseline = &check->subjects.items[pairing->baseline];
    return trial;
}

static void judge_actor(const struct trial *trial, bool is_explained)
{
    struct pairing *pairing = &trial->variant->pairings[trial->actor];
    bool has_other_skeleton = false, is_paired = pairing->baseline != NONE;
    if (is_paired) {
        has_other_skeleton = pairing->compares_skeleton && judge_skeleton(trial);
        list_missing_bones(trial);
    } else {
        judge_unpaired(trial, is_explained);
    }
    if (trial->check->options.skeleton_only)
        return;
    if (is_paired)
        judge_budget(trial);
    if (is_paired && pairing->compares_skeleton) {
        pairing->stand_in_count = find_stand_ins(pairing->stand_ins, trial->check->scene->arena,
                                                 trial->own->survey, trial->baseline->survey);
    }
    judge_meshes(trial, has_other_skeleton);
}

const char *seam_text(struct arena *arena, const struct figure *figure, const struct stitch *stitch)
{
    const struct actor *own = &figure->actors.items[stitch->own.actor];
    const struct actor *other = &figure->actors.items[stitch->from.actor];
    if (own != other)
        return format_string(arena, "the seam between %s and %s", own->name, other->name);
    return format_string(arena, "the seam between meshes %s and %s",
                         mesh_name(own->model, stitch->own.mesh),
                         mesh_name(own->model, stitch->from.mesh));
}

struct site seam_site(const struct figure *figure, const struct stitch *stitch)
{
    bool is_inherited = figure->actors.items[stitch->own.actor].is_inherited;
    struct seam_vertex at = is_inherited ? stitch->from : stitch->own;
    const struct mesh *mesh = &figure->actors.items[at.actor].model->meshes[at.mesh];
    return (struct site){at.actor, at.mesh,
                         mesh->skin.width ? dominant_bone(mesh, at.vertex) : mesh->node, NONE};
}

static void keep_least(struct both *least, double mod, double baseline)
{
    *least = (struct both){fmin(least->mod, mod), fmin(least->baseline, baseline)};
}

static void measure_footing(struct check *check, struct variant_check *variant)
{
    double centimetres = check->scene->family->centimetres;
    variant->shins = variant->feet = variant->sole = variant->instep = (struct both){NAN, NAN};
    for (uint32_t actor = 0; actor < variant->figure->actors.count; actor++) {
        struct trial trial = trial_of(check, variant, actor);
        struct footing own = footing_of(trial.own->survey);
        const struct subject *measure = trial.baseline ? trial.baseline : trial.own;
        struct footing stock = footing_of(measure->survey);
        variant->size = fmax(variant->size, measure->layout->anatomy.size * centimetres);
        if (!trial.baseline)
            continue;
        keep_least(&variant->shins, own.shins * centimetres, stock.shins * centimetres);
        keep_least(&variant->feet, own.feet * centimetres, stock.feet * centimetres);
        keep_least(&variant->sole, own.sole * centimetres, stock.sole * centimetres);
        keep_least(&variant->instep, own.instep * centimetres, stock.instep * centimetres);
    }
}

/* motion.md 3.8: a seam that the baseline has closed is closed, or overlaps. */
static void judge_seams(struct check *check, struct variant_check *variant)
{
    struct arena *arena = check->scene->arena;
    uint32_t count = (uint32_t)variant->figure->actors.count;
    struct seam_figures figures = {NEW(arena, const struct survey *, count),
                                   NEW(arena, const struct survey *, count), count};
    if (!figures.own || !figures.baseline)
        return;
    double centimetres = check->scene->family->centimetres;
    for (uint32_t actor = 0; actor < count; actor++) {
        struct trial trial = trial_of(check, variant, actor);
        figures.own[actor] = trial.own->survey;
        figures.baseline[actor] = trial.baseline ? trial.baseline->survey : NULL;
    }
    struct stitch open = find_seams(&variant->seams, &variant->baseline_seams, arena, &figures);
    double gap = rounded(open.rest * centimetres, 3);
    if (open.rest == 0)
        return;
    struct site site = seam_site(variant->figure, &open);
    add_location(
        check, variant,
        (struct fault_location){
            METRIC_SEAM_GAP, gap > WIDE_SEAM * variant->size ? MOTION_SEAM_WIDE : MOTION_SEAM_OPEN,
            format_string(arena, "%s has a gap of %s cm at rest, where the baseline's is closed",
                          seam_text(arena, variant->figure, &open), decimals(gap, 1)),
            .motion = NONE, .actor = site.actor, .mesh = site.mesh, .node = site.node,
            .figure = gap});
}

void judge_at_rest(struct check *check, struct variant_check *variant)
{
    bool is_explained = scene_lacks(check->scene, MISSING_BASELINE);
    for (uint32_t actor = 0; actor < variant->figure->actors.count; actor++) {
        struct trial trial = trial_of(check, variant, actor);
        if (!variant->figure->actors.items[actor].is_inherited)
            judge_actor(&trial, is_explained);
    }
    if (!check->options.skeleton_only) {
        measure_footing(check, variant);
        judge_seams(check, variant);
    }
}
