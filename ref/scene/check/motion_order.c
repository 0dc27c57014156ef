/* Which few motions tell the most (spec/motion.md 1.3). */
#include "scene/check/check.h"

/* Standing, sitting, using a tool, carrying, talking. */
static const char *const KINDS[][3] = {
    {"anim_stand_idle_05", "anim_stand_idle_01", "anim_stand_conversation_01"},
    {"anim_sit_idle_01", "tran_stand_sit_01", "tran_sit_stand_01"},
    {"anim_2htooluse_01", "anim_1htooluse_01", "anim_standterminal_busyfront_01"},
    {"anim_carry_01", "anim_stand_carry_01", "anim_a-a_ar_carry_01"},
    {"anim_stand_conversation_01", "anim_standcaptain_01"},
};

const uint32_t *motions_by_priority(const struct scene *scene)
{
    uint32_t *order = NEW(scene->arena, uint32_t, scene->motions.count);
    bool *is_taken = NEW(scene->arena, bool, scene->motions.count);
    if (scene->arena->job->failed)
        return NULL;
    size_t taken = 0;
    for (size_t kind = 0; kind < COUNT_OF(KINDS); kind++) {
        for (size_t i = 0; i < COUNT_OF(KINDS[kind]) && KINDS[kind][i]; i++) {
            uint32_t motion = scene_find_motion(scene, KINDS[kind][i]);
            if (motion != NONE && !is_taken[motion]) {
                is_taken[motion] = true;
                order[taken++] = motion;
                break;
            }
        }
    }
    for (uint32_t motion = 0; motion < scene->motions.count; motion++) {
        if (!is_taken[motion])
            order[taken++] = motion;
    }
    return order;
}
