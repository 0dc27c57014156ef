/* Judging a variant in its bind pose (spec/motion.md 3). */
#include "core/text.h"
#include "scene/check/state.h"

#define BUDGET_HIGH 6
#define BUDGET_EXCEEDED 15
#define FLAT 0.9
#define SMOOTH 0.8
#define MOST_FLIPPED 0.1

/* One actor of a variant. */
struct trial {
    struct check *check;
    struct variant_check *variant;
    uint32_t actor;
    const struct pairing *pairing;
    const struct subject *own, *baseline; /* the baseline may be NULL */
};

static PRINTF_LIKE(5, 6) void find(const struct trial *trial, enum metric metric, enum rule_id rule,
                                   struct site site, const char *format, ...)
{
    struct text message = {.arena = trial->check->scene->arena};
    text_add(&message, "%s %s: ", trial->pairing->key, trial->own->actor->name);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    if (site.mesh != NONE)
        text_add(&message, "; most in mesh %s", mesh_name(trial->own->actor->model, site.mesh));
    add_location(trial->check, trial->variant,
                 (struct fault_location){metric, rule, text_string(&message), .motion = NONE,
                                         .actor = trial->actor, .mesh = site.mesh,
                                         .node = site.node});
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

static void judge_skeleton(const struct trial *trial)
{
    const struct skeleton_comparison *bones = &trial->pairing->skeleton;
    if (bones->shared == 0) {
        find(trial, METRIC_SKELETON, MOTION_SKELETON, NOWHERE,
             "no bone has the name of any of the baseline's %zu reference bones",
             bones->bones.count);
    } else if (bones->deviating) {
        find(trial, METRIC_SKELETON, MOTION_SKELETON,
             (struct site){.mesh = NONE, .node = bones->worst->node},
             "bone %s %s (deviating: %u of %u bones)",
             trial->own->actor->model->skeleton.nodes[bones->worst->node].name,
             deviation_text(trial, bones->worst), bones->deviating, bones->shared);
    }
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

static void compare_faces(const struct trial *trial)
{
    const struct face_figures *own = &trial->own->faces, *stock = &trial->baseline->faces;
    double ratio = ratio_of((struct both){(double)own->vertices, (double)stock->vertices});
    if (ratio > BUDGET_HIGH) {
        find(trial, METRIC_BUDGET,
             ratio > BUDGET_EXCEEDED ? MOTION_BUDGET_EXCEEDED : MOTION_BUDGET_HIGH,
             in_mesh(own->largest_mesh), "the vertex count of %s is %s times the baseline's %s",
             grouped(own->vertices), decimals(ratio, 3), grouped(stock->vertices));
    }
    if (own->flatness > FLAT && stock->flatness < SMOOTH) {
        find(trial, METRIC_FLATNESS, MOTION_FLATNESS, in_mesh(own->flattest_mesh),
             "normal flatness is %s, against the baseline's %s", decimals(own->flatness, 4),
             decimals(stock->flatness, 4));
    }
}

/* spec/motion.md 1.2. A baseline that the scene lists as missing is the cause, and says enough. */
static void judge_unpaired(const struct trial *trial, bool is_explained)
{
    const char *slot = trial->variant->figure->actors.items[trial->actor].slot;
    if (trial->variant->has_baseline && !equal(slot, "head") && !equal(slot, "torso")) {
        find(trial, METRIC_SKELETON, MOTION_UNPAIRED_ACTOR, NOWHERE,
             "the baseline has no actor in this slot");
    } else if (!is_explained) {
        find(trial, METRIC_SKELETON, MOTION_MISSING_BASELINE, NOWHERE,
             "there is no baseline for it, so all that is relative to one is undecided");
    }
}

void judge_at_rest(struct check *check, struct variant_check *variant)
{
    bool is_explained = scene_lacks(check->scene, MISSING_BASELINE);
    for (uint32_t actor = 0; actor < variant->figure->actors.count; actor++) {
        const struct pairing *pairing = &variant->pairings[actor];
        const struct subject *subjects = check->subjects.items;
        struct trial trial = {check, variant, actor, pairing, &subjects[pairing->subject], NULL};
        if (pairing->baseline == NONE) {
            judge_unpaired(&trial, is_explained);
        } else {
            trial.baseline = &subjects[pairing->baseline];
            if (pairing->compares_skeleton)
                judge_skeleton(&trial);
            compare_faces(&trial);
        }
        if (trial.own->faces.flipped > MOST_FLIPPED) {
            find(&trial, METRIC_WINDING, MOTION_WINDING, in_mesh(trial.own->faces.most_flipped),
                 "the winding of %s%% of the triangles is flipped",
                 decimals(100 * trial.own->faces.flipped, 2));
        }
    }
    variant->rest_locations = variant->locations.count;
}
