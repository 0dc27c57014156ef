/* Bones that stand in for others under a name that no motion knows (spec/motion.md 3.1). */
#include "scene/diagnosis/survey.h"

#define SAME_PLACE 0.001 /* of the size */

enum { MOST_TRIED = 256 };

/* Without what a modelling tool adds to a name that is taken: "rig:" before, or ".001" after. */
static const char *stem_of(struct arena *arena, const char *name)
{
    const char *colon = strrchr(name, ':'), *start = colon ? colon + 1 : name;
    const char *space = strrchr(start, ' ');
    bool is_numbered = space && strlen(space) == 4 && strspn(space + 1, "0123456789") == 3;
    return is_numbered ? copy_text(arena, start, (size_t)(space - start)) : start;
}

static uint32_t lost_bone_at(const struct survey *own, const struct survey *stock, uint32_t node)
{
    for (uint32_t other = 0; other < stock->model->skeleton.count; other++) {
        if (stock->layout->is_weighted[other] &&
            apart(own->anatomy->bones[node].joint, stock->anatomy->bones[other].joint) <
                SAME_PLACE * stock->anatomy->size &&
            namesake(own, stock, other) == NONE)
            return other;
    }
    return NONE;
}

static bool hangs_from(const struct survey *survey, uint32_t node, const char *name)
{
    while (node != NONE && !equal(survey->names[node], name))
        node = survey->model->skeleton.nodes[node].parent;
    return node != NONE;
}

uint32_t find_stand_ins(struct stand_in *found, struct arena *arena, const struct survey *own,
                        const struct survey *baseline)
{
    uint32_t count = 0, tried = 0;
    for (uint32_t node = 0; node < own->model->skeleton.count && count < MOST_STAND_INS; node++) {
        if (!own->layout->is_weighted[node] || namesake(baseline, own, node) != NONE ||
            tried++ >= MOST_TRIED)
            continue;
        uint32_t other = names_find(&baseline->nodes, stem_of(arena, own->names[node]));
        other = other == NONE ? lost_bone_at(own, baseline, node) : other;
        if (other != NONE && !hangs_from(own, node, baseline->names[other]))
            found[count++] = (struct stand_in){node, other};
    }
    return count;
}
