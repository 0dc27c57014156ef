/* The generated humanoid is a sound character, since other fixtures are derived from it. */
#include "emfx/emfx.h"
#include "rig/pose.h"
#include "support/support.h"

#include <math.h>

static const char *fixture(const char *action, const char *file)
{
    return project_path(text_of("corpora/cases/animation/humanoid/%s-form-c/%s", action, file));
}

static double facing(const struct mesh *mesh, const uint32_t corners[3])
{
    const float *a = &mesh->positions[3 * corners[0]], *b = &mesh->positions[3 * corners[1]],
                *c = &mesh->positions[3 * corners[2]];
    double dot = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        size_t j = (axis + 1) % 3, k = (axis + 2) % 3;
        double cross = (b[j] - a[j]) * (c[k] - a[k]) - (b[k] - a[k]) * (c[j] - a[j]);
        for (int corner = 0; corner < 3; corner++)
            dot += cross * mesh->normals[3 * corners[corner] + axis];
    }
    return dot;
}

Test(emfx_humanoid, every_triangle_faces_along_its_normals)
{
    struct model model;
    cr_assert(xac_read_file(&model, &test_job()->arena, fixture("idle", "actor.xac")));
    const struct mesh *mesh = model.meshes;
    cr_assert(mesh->triangle_count > 0 && mesh->uvs);
    for (size_t i = 0; i < mesh->triangle_count; i++)
        cr_expect_gt(facing(mesh, &mesh->triangles[3 * i]), 0, "triangle %zu", i);
}

Test(emfx_humanoid, a_foot_stays_on_the_floor)
{
    static const char *const actions[] = {"idle", "walk", "sit"};
    struct arena *arena = &test_job()->arena;
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        struct model model;
        struct motion motion;
        struct pose pose;
        struct clip clip;
        cr_assert(xac_read_file(&model, arena, fixture(actions[i], "actor.xac")) &&
                  xsm_read_file(&motion, arena, fixture(actions[i], "motion.xsm")) &&
                  pose_start(&pose, arena, &model.skeleton) &&
                  clip_bind(&clip, arena, &motion, &model.skeleton));
        float *posed = NEW(arena, float, 3 * model.meshes->vertex_count);
        for (int frame = 0; frame <= 10; frame++) {
            pose_at(&pose, &clip, frame / 10.0);
            pose_positions(&pose, model.meshes, model.meshes->positions, posed);
            float lowest = INFINITY;
            for (size_t vertex = 0; vertex < model.meshes->vertex_count; vertex++)
                lowest = fminf(lowest, posed[3 * vertex + 1]);
            cr_expect_float_eq(lowest, 0, 3, "%s, frame %d: %g", actions[i], frame, lowest);
        }
    }
}
