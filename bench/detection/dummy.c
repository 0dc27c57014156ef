#include "detection/dummy.h"

#include "core/files.h"
#include "core/text.h"
#include "emfx/emfx.h"

enum { SPARE = 2048 };

static struct dummy *new_dummy(struct arena *arena, const struct dummy *like, uint32_t vertices,
                               uint32_t triangles)
{
    static struct material material = {"plain", NULL, false};
    struct dummy *dummy = NEW(arena, struct dummy, 1);
    if (!dummy)
        return NULL;
    *dummy = *like;
    dummy->arena = arena;
    dummy->mesh = (struct mesh){.positions = NEW(arena, float, 3 * (uint64_t)vertices),
                                .normals = NEW(arena, float, 3 * (uint64_t)vertices),
                                .uvs = NEW(arena, float, 2 * (uint64_t)vertices),
                                .triangles = NEW(arena, uint32_t, 3 * (uint64_t)triangles),
                                .submesh_count = 1,
                                .submeshes = NEW(arena, struct submesh, 1)};
    dummy->model = (struct model){like->model.skeleton, &dummy->mesh, &material, .mesh_count = 1,
                                  .material_count = 1};
    skin_start(&dummy->mesh.skin, arena, vertices, DUMMY_WIDTH);
    return arena->job->failed ? NULL : dummy;
}

uint32_t dummy_add_vertex(struct dummy *dummy, const struct mesh *from, uint32_t vertex)
{
    struct mesh *mesh = &dummy->mesh;
    size_t added = mesh->vertex_count++, width = from->skin.width;
    vector_store(mesh->positions, added, vector_at(from->positions, vertex));
    if (from->normals)
        vector_store(mesh->normals, added, vector_at(from->normals, vertex));
    if (from->uvs)
        memcpy(&mesh->uvs[2 * added], &from->uvs[2 * (size_t)vertex], 2 * sizeof(float));
    for (size_t slot = 0; slot < MIN(width, DUMMY_WIDTH); slot++) {
        mesh->skin.nodes[added * DUMMY_WIDTH + slot] = from->skin.nodes[vertex * width + slot];
        mesh->skin.weights[added * DUMMY_WIDTH + slot] = from->skin.weights[vertex * width + slot];
    }
    return (uint32_t)added;
}

void dummy_add_triangle(struct dummy *dummy, uint32_t a, uint32_t b, uint32_t c)
{
    memcpy(&dummy->mesh.triangles[3 * (size_t)dummy->mesh.triangle_count++], (uint32_t[]){a, b, c},
           3 * sizeof a);
    dummy->mesh.submeshes->triangle_count = dummy->mesh.triangle_count;
}

void dummy_bind(struct dummy *dummy, uint32_t vertex, struct influence first,
                struct influence second)
{
    memset(&dummy->mesh.skin.weights[(size_t)vertex * DUMMY_WIDTH], 0, DUMMY_WIDTH * sizeof(float));
    skin_set_vertex(&dummy->mesh.skin, vertex, (struct influence[]){first, second}, 2);
}

static void add_mesh(struct dummy *dummy, const struct mesh *mesh, double scale)
{
    uint32_t first = dummy->mesh.vertex_count;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        dummy_add_vertex(dummy, mesh, vertex);
        vector_store(dummy->mesh.positions, first + vertex,
                     scaled(vector_at(mesh->positions, vertex), scale));
    }
    for (const uint32_t *t = mesh->triangles;
         t < mesh->triangles + 3 * (size_t)mesh->triangle_count; t += 3)
        dummy_add_triangle(dummy, first + t[0], first + t[1], first + t[2]);
}

static void scale_motion(struct motion *motion, double scale)
{
    for (struct track *track = motion->tracks; track < motion->tracks + motion->track_count;
         track++) {
        struct channel *moves = &track->channels[CHANNEL_POSITION];
        for (int axis = 0; axis < 3; axis++) {
            track->rest.position[axis] *= scale;
            for (uint32_t key = 0; key < moves->count; key++)
                moves->keys[key].value[axis] *= (float)scale;
        }
    }
}

struct dummy *dummy_read(struct arena *arena, const char *folder, const char *const *actors,
                         const char *const *motions, double scale)
{
    enum { MOST_VERTICES = 16384, TALLNESS_CM = 175 };
    struct dummy *dummy = new_dummy(arena, &(struct dummy){0}, MOST_VERTICES, MOST_VERTICES);
    struct model model = {0};
    for (; dummy && *actors && xac_read_file(&model, arena, path_join(arena, folder, *actors));
         actors++) {
        for (const struct mesh *mesh = model.meshes; mesh < model.meshes + model.mesh_count;
             mesh++) {
            if (mesh_is_visible(mesh) && mesh->skin.width &&
                dummy->mesh.vertex_count + mesh->vertex_count <= MOST_VERTICES &&
                dummy->mesh.triangle_count + mesh->triangle_count <= MOST_VERTICES)
                add_mesh(dummy, mesh, scale);
        }
    }
    for (; dummy && *motions &&
           xsm_read_file(&dummy->motions[dummy->motion_count], arena,
                         path_join(arena, folder, *motions));
         motions++)
        scale_motion(&dummy->motions[dummy->motion_count++], scale);
    if (!dummy || *actors || *motions) {
        job_fail(arena->job, "%s cannot be read in %s", *actors ? *actors : *motions, folder);
        return NULL;
    }
    struct skeleton *skeleton = &dummy->model.skeleton;
    *skeleton = model.skeleton;
    for (size_t i = 0; i < 3 * (size_t)skeleton->count; i++)
        skeleton->nodes[i / 3].bind.position[i % 3] *= scale;
    if (!skeleton_prepare(skeleton, arena, &(uint32_t){0}) ||
        !find_anatomy(&dummy->anatomy, arena, skeleton, 1))
        return NULL;
    dummy->cm = dummy->anatomy.size / TALLNESS_CM;
    return dummy;
}

static struct dummy *with_room_for(struct arena *arena, const struct dummy *like,
                                   const struct mesh *mesh)
{
    return new_dummy(arena, like, 2 * mesh->vertex_count + 3 * mesh->triangle_count + SPARE,
                     2 * mesh->triangle_count + SPARE);
}

struct dummy *dummy_copy(struct arena *arena, const struct dummy *dummy)
{
    struct dummy *copy = with_room_for(arena, dummy, &dummy->mesh);
    if (copy)
        add_mesh(copy, &dummy->mesh, 1);
    return copy;
}

static uint32_t node_named(const struct skeleton *skeleton, const char *name)
{
    for (uint32_t node = 0; node < skeleton->count; node++) {
        if (equal(skeleton->nodes[node].name, name))
            return node;
    }
    return NONE;
}

/* Only the body's own bones pair by name: a "Bone001" is something else in each actor. */
static uint32_t host_bone(const struct dummy *source, const struct dummy *host, uint32_t *node)
{
    const struct node *nodes = source->model.skeleton.nodes;
    for (;; *node = nodes[*node].parent) {
        const struct bone *bone = &source->anatomy.bones[*node];
        uint32_t found = node_named(&host->model.skeleton, nodes[*node].name);
        if (found != NONE && (bone->limb != NONE || bone->is_trunk))
            return found;
        if (nodes[*node].parent == NONE)
            return found == NONE ? 0 : found;
    }
}

struct dummy *dummy_port(struct arena *arena, const struct dummy *source, const struct dummy *host)
{
    struct dummy *port = with_room_for(arena, host, &source->mesh);
    if (!port)
        return NULL;
    add_mesh(port, &source->mesh, 1);
    struct mesh *mesh = &port->mesh;
    for (size_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        struct vector at = {0}, normal = {0}, from = vector_at(mesh->positions, vertex);
        struct vector tip = plus(from, vector_at(mesh->normals, vertex));
        for (size_t slot = vertex * DUMMY_WIDTH; slot < (vertex + 1) * DUMMY_WIDTH; slot++) {
            uint32_t node = mesh->skin.nodes[slot], bone = host_bone(source, host, &node);
            struct matrix map = matrix_product(&host->model.skeleton.bind_world[bone],
                                               &source->model.skeleton.inverse_bind[node]);
            mesh->skin.nodes[slot] = (uint16_t)bone;
            at = plus(at, scaled(transformed(&map, from), mesh->skin.weights[slot]));
            normal = plus(normal, scaled(transformed(&map, tip), mesh->skin.weights[slot]));
        }
        vector_store(mesh->positions, vertex, at);
        vector_store(mesh->normals, vertex, unit(minus(normal, at)));
    }
    return port;
}

uint32_t dummy_limb(const struct dummy *dummy, enum limb_kind kind)
{
    for (uint32_t i = 0; i < dummy->anatomy.limb_count; i++) {
        const struct bone *bone = &dummy->anatomy.bones[dummy->anatomy.limbs[i]];
        if (bone->kind == kind && (bone->side == dummy->side || bone->side == NO_SIDE))
            return dummy->anatomy.limbs[i];
    }
    return NONE;
}

double dummy_share(const struct dummy *dummy, uint32_t vertex, uint32_t bone)
{
    double share = 0;
    for (size_t slot = (size_t)vertex * DUMMY_WIDTH; slot < ((size_t)vertex + 1) * DUMMY_WIDTH;
         slot++) {
        uint32_t node = dummy->mesh.skin.nodes[slot];
        while (node != NONE && node != bone)
            node = dummy->model.skeleton.nodes[node].parent;
        share += node == NONE ? 0 : dummy->mesh.skin.weights[slot];
    }
    return share;
}

bool dummy_behead(struct dummy *dummy)
{
    uint32_t head = dummy_limb(dummy, HEAD_LIMB), count = dummy->mesh.triangle_count;
    uint32_t *copies = NEW(dummy->arena, uint32_t, dummy->mesh.vertex_count); /* plus 1 */
    struct dummy *top = with_room_for(dummy->arena, dummy, &dummy->mesh);
    if (head == NONE || !top || !copies)
        return false;
    struct vector neck = dummy->anatomy.bones[dummy->model.skeleton.nodes[head].parent].joint;
    dummy->mesh.triangle_count = 0;
    for (const uint32_t *t = dummy->mesh.triangles; t < dummy->mesh.triangles + 3 * (size_t)count;
         t += 3) {
        bool is_above = true;
        for (int i = 0; i < 3; i++) {
            struct vector at = vector_at(dummy->mesh.positions, t[i]);
            is_above &= at.y > neck.y + 2 * dummy->cm && fabs(at.x) < 12 * dummy->cm;
        }
        for (int i = 0; is_above && i < 3; i++)
            copies[t[i]] =
                copies[t[i]] ? copies[t[i]] : dummy_add_vertex(top, &dummy->mesh, t[i]) + 1;
        if (is_above)
            dummy_add_triangle(top, copies[t[0]] - 1, copies[t[1]] - 1, copies[t[2]] - 1);
        else
            dummy_add_triangle(dummy, t[0], t[1], t[2]);
    }
    dummy->head = top;
    return top->mesh.triangle_count > 0;
}
