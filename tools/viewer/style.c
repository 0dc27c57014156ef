#include "viewer/style.h"

#include "core/findings.h"
#include "core/text.h"

#include <math.h>

bool names_material(const char *name, const struct material *material)
{
    const char *dot = strchr(material->name, '.');
    return equal_ignoring_case(name, material->name) || (dot && equal_ignoring_case(name, dot + 1));
}

/* X4's characters face -Z and Endfield's face +Z. Both are seen a little from the side. */
double style_azimuth(const struct style *style, const struct scene *scene)
{
    if (!isnan(style->azimuth))
        return style->azimuth;
    return scene->family == &ENDFIELD_FAMILY ? 20 : 200;
}

bool is_open_finding(const struct job *job, const struct fault_location *location)
{
    return RULES[location->rule].severity != MODREF_NOTE && !location->acceptance &&
           !job->options.ignored[location->rule] && location->rule != MOTION_MISSING_BASELINE;
}

const struct motion *load_motion(struct arena *arena, const struct scene_motion *motion,
                                 const char **fault)
{
    struct motion *loaded = NEW(arena, struct motion, 1);
    struct job *child = loaded ? job_new_child(arena, "") : NULL;
    bool is_read = child && motion->load(motion, loaded, &child->arena);
    if (fault)
        *fault = job_first_fault(child ? child : arena->job);
    return child && job_hand_over(child, motion->name) && is_read ? loaded : NULL;
}

bool load_texture(struct image *image, struct arena *arena, const struct scene_texture *texture,
                  uint32_t longest_side)
{
    struct arena scratch = {.job = arena->job};
    struct image full;
    const char *fault;
    /* Halving further in one step would take strips as large as the texture. */
    bool loaded =
        texture->load(texture, &full, &scratch, MAX(longest_side, USUAL_TEXTURE_SIDE), &fault);
    if (loaded) {
        unsigned shift = shift_to_fit(full.width, full.height, longest_side);
        loaded = image_shrink(image, arena, &full, shift);
    } else if (!arena->job->failed) {
        report(arena->job, MOTION_MISSING_TEXTURE, AT_ROOT, "the texture %s cannot be drawn: %s",
               texture->name, fault);
    }
    arena_clear(&scratch);
    return loaded;
}

static bool mark_weighted(const struct model *model, bool *marks)
{
    bool any = false;
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        const struct mesh *mesh = &model->meshes[i];
        size_t slots = mesh_is_visible(mesh) ? (size_t)mesh->vertex_count * mesh->skin.width : 0;
        for (size_t slot = 0; slot < slots; slot++) {
            if (mesh->skin.weights[slot] > 0)
                any = marks[mesh->skin.nodes[slot]] = true;
        }
    }
    return any;
}

bool *drawn_bones(struct arena *arena, const struct model *model)
{
    const struct skeleton *skeleton = &model->skeleton;
    bool *drawn = NEW(arena, bool, skeleton->count);
    uint32_t *drawn_children = NEW(arena, uint32_t, skeleton->count);
    if (arena->job->failed)
        return NULL;
    bool is_skinned = mark_weighted(model, drawn);
    /* Children come first here. A root is drawn only where it joins branches, since it usually
     * lies on the ground. */
    for (uint32_t i = skeleton->count; i-- > 0;) {
        uint32_t node = skeleton->order[i], parent = skeleton->nodes[node].parent;
        drawn[node] |= !is_skinned || drawn_children[node] > (parent == NONE);
        if (drawn[node] && parent != NONE)
            drawn_children[parent]++;
    }
    return drawn;
}
