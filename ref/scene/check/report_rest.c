/* The report's `static` member (spec/motion.md 7). */
#include "core/json_write.h"
#include "scene/check/state.h"

#include <math.h>

enum { DECIMALS = 6 };

static const char *reference_name(const struct skeleton *baseline,
                                  const struct bone_deviation *bone)
{
    return bone ? baseline->nodes[bone->reference].name : NULL;
}

static void add_each_bone(cJSON *list, const struct skeleton_comparison *bones,
                          const struct skeleton *own, const struct skeleton *baseline)
{
    for (size_t i = 0; i < bones->bones.count; i++) {
        const struct bone_deviation *bone = &bones->bones.items[i];
        cJSON *json = json_add_object(list, NULL);
        json_add_string(json, "name", reference_name(baseline, bone));
        json_add_bool(json, "missing", bone->node == NONE);
        if (bone->node == NONE)
            continue;
        json_add_bool(json, "ok", !bone_deviates(bone));
        json_add_number(json, "pos_diff_cm", rounded(bone->position_cm, DECIMALS));
        json_add_number(json, "rot_diff_deg", rounded(bone->rotation_degrees, DECIMALS));
        json_add_number(json, "scale_diff", rounded(bone->scale, DECIMALS));
        json_add_string(json, "parent", parent_name(own, bone->node));
        json_add_string(json, "vanilla_parent", parent_name(baseline, bone->reference));
    }
}

static void add_skeleton(cJSON *json, const struct check *check, const struct pairing *pairing)
{
    const struct skeleton_comparison *bones = &pairing->skeleton;
    const struct skeleton *own = &check->subjects.items[pairing->subject].actor->model->skeleton;
    const struct skeleton *stock = &check->subjects.items[pairing->baseline].actor->model->skeleton;
    json_add_bool(json, "ok", skeletons_agree(bones));
    json_add_string(json, "slot", pairing->key);
    json_add_count(json, "shared_bones", bones->shared);
    json_add_count(json, "reference_bones", bones->bones.count);
    cJSON *missing = json_add_array(json, "missing_bones");
    for (size_t i = 0, listed = 0; i < bones->bones.count; i++) {
        if (bones->bones.items[i].node == NONE && listed++ < LISTED_BONES)
            json_add_string(missing, NULL, reference_name(stock, &bones->bones.items[i]));
    }
    json_add_count(json, "missing_count", bones->bones.count - bones->shared);
    json_add_number(json, "max_pos_diff_cm",
                    bones->shared ? rounded(bones->most_moved->position_cm, DECIMALS) : 0);
    json_add_number(json, "mean_pos_diff_cm", rounded(bones->mean_position_cm, DECIMALS));
    json_add_number(json, "max_rot_diff_deg",
                    bones->shared ? rounded(bones->most_turned->rotation_degrees, DECIMALS) : 0);
    json_add_number(json, "max_scale_diff", rounded(bones->most_scale, DECIMALS));
    json_add_count(json, "parent_mismatch", bones->other_parents);
    json_add_string(json, "worst_pos_bone", reference_name(stock, bones->most_moved));
    json_add_string(json, "worst_rot_bone", reference_name(stock, bones->most_turned));
    if (check->options.skeleton_only)
        add_each_bone(json_add_array(json, "bones"), bones, own, stock);
}

/* An undecided figure is null. */
static void add_figure(cJSON *parent, const char *key, double value)
{
    if (isfinite(value))
        json_add_number(parent, key, value);
    else
        json_add_null(parent, key);
}

cJSON *add_both(cJSON *parent, const char *key, struct both values)
{
    cJSON *json = json_add_object(parent, key);
    add_figure(json, "mod", values.mod);
    add_figure(json, "vanilla", values.baseline);
    return json;
}

void add_static_figures(cJSON *object, const struct check *check,
                        const struct variant_check *variant)
{
    static const struct face_figures absent = {.flatness = NAN, .flipped = NAN};
    cJSON *skeletons = json_add_object(object, "skeleton");
    cJSON *budgets = json_add_object(object, "budget");
    cJSON *normals = json_add_object(object, "normals");
    cJSON *windings = json_add_object(object, "winding");
    for (size_t i = 0; i < variant->figure->actors.count; i++) {
        const struct pairing *pairing = &variant->pairings[i];
        if (pairing->compares_skeleton)
            add_skeleton(json_add_object(skeletons, pairing->key), check, pairing);
        if (check->options.skeleton_only)
            continue;
        bool is_paired = pairing->baseline != NONE;
        const struct face_figures *own = &check->subjects.items[pairing->subject].faces;
        const struct face_figures *stock =
            is_paired ? &check->subjects.items[pairing->baseline].faces : &absent;
        struct both vertices = {(double)own->vertices, is_paired ? (double)stock->vertices : NAN};
        cJSON *budget = json_add_object(budgets, pairing->key);
        json_add_number(budget, "mod_verts", vertices.mod);
        add_figure(budget, "vanilla_verts", vertices.baseline);
        json_add_number(budget, "ratio", ratio_of(vertices));
        json_add_count(budget, "tris", own->triangles);
        json_add_string(
            add_both(normals, pairing->key, (struct both){own->flatness, stock->flatness}), "note",
            "1 is flat shading; smooth normals give less");
        add_both(windings, pairing->key, (struct both){own->flipped, stock->flipped});
    }
}
