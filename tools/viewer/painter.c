#include "viewer/painter.h"

#include "core/text.h"
#include "rig/metrics/layout.h"
#include "scene/player.h"

#include <math.h>

enum { HALF_ALPHA = 128, JOINT_SIZE = 3, TEXELS_PER_PIXEL = 2 };

static const struct rgba MOD_COLOUR = {222, 205, 180, 255}, BASELINE_COLOUR = {165, 180, 205, 255},
                         BONE_COLOUR = {60, 255, 110, 255};

struct painted_texture {
    const struct scene_texture *texture;
    struct image *image; /* NULL if it cannot be read */
};

static const struct image *texture_image(struct painter *painter,
                                         const struct scene_texture *texture)
{
    if (!texture || !painter->style->textures)
        return NULL;
    for (size_t i = 0; i < painter->textures.count; i++) {
        if (painter->textures.items[i].texture->origin == texture->origin)
            return painter->textures.items[i].image;
    }
    struct image *image = NEW(painter->arena, struct image, 1);
    struct painted_texture *entry = image ? LIST_ADD(painter->arena, painter->textures) : NULL;
    if (!entry)
        return NULL;
    /* The nearest texel is sampled, so a much finer texture would only show as noise. */
    uint32_t side = TEXELS_PER_PIXEL * MAX(painter->style->width, painter->style->height);
    bool loaded = load_texture(image, painter->arena, texture, side);
    *entry = (struct painted_texture){texture, loaded ? image : NULL};
    return entry->image;
}

static bool is_hidden(const struct style *style, const struct material *material)
{
    for (size_t i = 0; i < style->hidden.count; i++) {
        if (names_material(style->hidden.items[i], material))
            return true;
    }
    return false;
}

static void paint_submeshes(struct painter *painter, struct canvas *canvas,
                            const struct actor *actor, const struct mesh *mesh,
                            const struct triangle_batch *whole)
{
    for (uint32_t i = 0; i < mesh->submesh_count; i++) {
        const struct submesh *submesh = &mesh->submeshes[i];
        struct triangle_batch part = *whole;
        part.indices = &mesh->triangles[3 * (size_t)submesh->first_triangle];
        part.index_count = 3 * (size_t)submesh->triangle_count;
        if (submesh->material != NONE) {
            if (is_hidden(painter->style, &actor->model->materials[submesh->material]))
                continue;
            part.texture = texture_image(painter, actor->surfaces[submesh->material].diffuse);
            part.alpha_cutoff = actor->surfaces[submesh->material].cuts_out ? HALF_ALPHA : 0;
            part.two_sided |= actor->surfaces[submesh->material].is_two_sided;
        }
        canvas_draw_triangles(canvas, &part);
    }
}

static void paint_mesh(struct painter *painter, struct canvas *canvas, const struct moment *moment,
                       const struct actor_player *player, uint32_t index, const float *heat)
{
    const struct mesh *mesh = &player->actor->model->meshes[index];
    struct arena scratch = {.job = painter->arena->job};
    float *positions = NEW(&scratch, float, 3 * (uint64_t)mesh->vertex_count);
    float *normals = mesh->normals ? NEW(&scratch, float, 3 * (uint64_t)mesh->vertex_count) : NULL;
    struct triangle_batch whole = {.positions = positions,
                                   .normals = normals,
                                   .uvs = mesh->uvs,
                                   .vertex_count = mesh->vertex_count,
                                   .colour = moment->is_baseline ? BASELINE_COLOUR : MOD_COLOUR};
    whole.heat = heat;
    /* Culling would hide the very faces that this metric is about. */
    whole.two_sided = moment->heat == METRIC_WINDING || moment->heat == METRIC_DIAGNOSIS;
    if (!scratch.job->failed) {
        actor_player_positions(player, index, positions);
        if (normals)
            pose_normals(&player->pose, mesh, mesh->normals, normals);
        paint_submeshes(painter, canvas, player->actor, mesh, &whole);
    }
    arena_clear(&scratch);
}

static void joint_position(const struct pose *pose, uint32_t node, float point[3])
{
    for (int axis = 0; axis < 3; axis++)
        point[axis] = (float)pose->world[node].at[axis][3];
}

static void paint_bones(struct arena *scratch, struct canvas *canvas,
                        const struct actor_player *player)
{
    const struct skeleton *skeleton = player->pose.skeleton;
    const bool *drawn = drawn_bones(scratch, player->actor->model);
    for (uint32_t node = 0; drawn && node < skeleton->count; node++) {
        if (!drawn[node])
            continue;
        uint32_t parent = skeleton->nodes[node].parent;
        float joint[3], parent_joint[3];
        joint_position(&player->pose, node, joint);
        canvas_draw_dot(canvas, joint, JOINT_SIZE, BONE_COLOUR);
        if (parent != NONE && drawn[parent]) {
            joint_position(&player->pose, parent, parent_joint);
            canvas_draw_line(canvas, parent_joint, joint, BONE_COLOUR);
        }
    }
}

/* A player for each actor, at the moment. NULL if the job has failed. */
static struct actor_player *pose_figure(struct arena *arena, const struct moment *moment)
{
    const struct figure *figure = moment->figure;
    struct actor_player *players = NEW(arena, struct actor_player, figure->actors.count);
    for (size_t i = 0; players && i < figure->actors.count; i++) {
        if (!actor_player_start(&players[i], arena, &figure->actors.items[i], moment->motion))
            return NULL;
        actor_player_seek(&players[i], moment->time);
    }
    return players;
}

static float **heat_of(struct arena *arena, const struct scene *scene, const struct actor *actor,
                       const struct moment *moment)
{
    if (moment->heat == NO_HEAT)
        return NULL;
    return moment->fault
               ? fault_heat(arena, scene, actor, moment->fault, moment->motion)
               : metric_heat(arena, scene, actor, moment->heat, moment->motion, moment->time);
}

void paint_moment(struct painter *painter, struct canvas *canvas, const struct moment *moment)
{
    struct arena scratch = {.job = painter->arena->job};
    const struct actor_player *players = pose_figure(&scratch, moment);
    size_t count = players ? moment->figure->actors.count : 0;
    for (size_t i = 0; i < count; i++) {
        const struct model *model = players[i].actor->model;
        float **heat = heat_of(&scratch, painter->scene, players[i].actor, moment);
        for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
            if (mesh_is_visible(&model->meshes[mesh]))
                paint_mesh(painter, canvas, moment, &players[i], mesh, heat ? heat[mesh] : NULL);
        }
    }
    for (size_t i = 0; painter->style->bones && i < count; i++)
        paint_bones(&scratch, canvas, &players[i]);
    arena_clear(&scratch);
}

uint32_t find_bone(struct arena *scratch, const struct skeleton *skeleton, const char *name)
{
    const char *wanted = normalised_name(scratch, name);
    uint32_t found = NONE;
    for (uint32_t node = 0; node < skeleton->count; node++) {
        const char *own = normalised_name(scratch, skeleton->nodes[node].name);
        const char *space = starts_with(own, "bip") ? strchr(own, ' ') : NULL;
        if (equal(own, wanted))
            return node;
        if (found == NONE && space && equal(space + 1, wanted))
            found = node;
    }
    return found;
}

/* A limb is shown whole, and any other bone with a sixth of the body's size around it. */
static bool frame_bone(struct arena *scratch, const struct scene *scene,
                       const struct actor_player *player, uint32_t node, struct close_up *close_up)
{
    struct model_layout layout;
    const struct skeleton *skeleton = player->pose.skeleton;
    if (!lay_out_model(&layout, scratch, player->actor->model, scene->family))
        return false;
    const struct bone *bone = &layout.anatomy.bones[node];
    struct matrix map = matrix_product(&player->pose.world[node], &skeleton->inverse_bind[node]);
    struct vector centre = transformed(&map, between(bone->joint, bone->end, 0.5));
    *close_up =
        (struct close_up){{centre.x, centre.y, centre.z},
                          fmax(1.5 * apart(bone->joint, bone->end), layout.anatomy.size / 6)};
    return true;
}

bool close_up_of(struct job *job, const struct scene *scene, const struct moment *moment,
                 const char *bone, struct close_up *close_up)
{
    struct arena scratch = {.job = job};
    const struct actor_player *players = pose_figure(&scratch, moment);
    bool is_found = false;
    for (size_t i = 0; players && !is_found && i < moment->figure->actors.count; i++) {
        uint32_t node = find_bone(&scratch, players[i].pose.skeleton, bone);
        is_found = node != NONE && frame_bone(&scratch, scene, &players[i], node, close_up);
    }
    arena_clear(&scratch);
    return is_found;
}

static void extend_by_mesh(struct arena *scratch, const struct actor_player *player, uint32_t mesh,
                           float low[3], float high[3])
{
    size_t count = 3 * (size_t)player->actor->model->meshes[mesh].vertex_count;
    float *positions = NEW(scratch, float, count);
    if (!positions)
        return;
    actor_player_positions(player, mesh, positions);
    for (size_t i = 0; i < count; i++) {
        if (isfinite(positions[i])) {
            low[i % 3] = fminf(low[i % 3], positions[i]);
            high[i % 3] = fmaxf(high[i % 3], positions[i]);
        }
    }
}

void extend_by_moment(struct job *job, const struct moment *moment, float low[3], float high[3])
{
    struct arena scratch = {.job = job};
    const struct actor_player *players = pose_figure(&scratch, moment);
    for (size_t i = 0; players && i < moment->figure->actors.count; i++) {
        const struct model *model = players[i].actor->model;
        for (uint32_t mesh = 0; mesh < model->mesh_count; mesh++) {
            if (mesh_is_visible(&model->meshes[mesh]))
                extend_by_mesh(&scratch, &players[i], mesh, low, high);
        }
    }
    arena_clear(&scratch);
}
