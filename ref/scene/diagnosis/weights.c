/* Vertices without weight, or on a far bone (spec/motion.md 3.6). */
#include "core/findings.h"
#include "scene/diagnosis/survey.h"

/* Shares of the size. */
#define FAR_BONE 0.1
#define FAR_KIN 0.22
#define FAR_PIECE 0.25
#define NEAR_LIMB 0.05

#define LEAST_STEP 0.1 /* of weight, along an edge */
#define TIMES_FURTHER 2.5
#define TIMES_FURTHER_IN_TRUNK 4 /* a hump or a mane is blended from all along the spine */
#define TIMES_THE_EDGE 3

static void note_far(struct survey *survey, uint32_t vertex, uint32_t bone, double distance)
{
    if (distance > survey->far_weights[vertex]) {
        survey->far_weights[vertex] = (float)distance;
        survey->far_bones[vertex] = bone;
    }
}

/* The arm or the leg that a bone is in, as a number; 0 for the trunk and the head. */
static int chain_of(const struct anatomy *anatomy, uint32_t node)
{
    uint32_t limb = anatomy->bones[node].limb;
    if (limb == NONE || anatomy->bones[limb].kind == HEAD_LIMB)
        return 0;
    return 1 + (int)anatomy->bones[limb].side + 2 * (anatomy->bones[limb].kind >= THIGH);
}

/* motion.md 3.6: how far a bone may reach. One of the same arm or leg, or of the trunk, reaches
 * further, and the trunk carries cloth all the way down the legs. A twist bone serves its whole
 * arm. */
double reach_of_bone(const struct anatomy *anatomy, uint32_t bone, uint32_t neighbour)
{
    const struct bone *own = &anatomy->bones[bone], *other = &anatomy->bones[neighbour];
    int chain = chain_of(anatomy, bone);
    bool is_cloth = other->limb == NONE ? !other->is_trunk && other->joint.y < own->joint.y
                                        : leg_of(anatomy, neighbour) != NO_SIDE &&
                                              !is_in_limb(anatomy, neighbour, FOOT);
    bool is_twist_bone = chain != 0 && chain == chain_of(anatomy, neighbour) &&
                         anatomy->bones[own->part].kind == NO_LIMB;
    if ((own->limb == NONE && is_cloth) || is_twist_bone)
        return INFINITY;
    return anatomy->size *
           (chain == 0 || chain == chain_of(anatomy, neighbour) ? FAR_KIN : FAR_BONE);
}

/* motion.md 3.6: a bone pulls one end of an edge and not the other, from much further away than the
 * other end's own bone. */
static void survey_edge(struct survey *survey, uint32_t mesh, uint32_t from, uint32_t to)
{
    const struct skin *skin = &survey->model->meshes[mesh].skin;
    const struct anatomy *anatomy = survey->anatomy;
    uint32_t first = survey->first_vertex[mesh], neighbour = survey->bones[to];
    size_t start = (size_t)(from - first) * skin->width;
    for (size_t slot = start; slot < start + skin->width && neighbour != NONE; slot++) {
        uint32_t bone = skin->nodes[slot];
        double step = skin->weights[slot] < LEAST_STEP
                          ? 0
                          : skin->weights[slot] - weight_on(skin, to - first, bone);
        if (step < LEAST_STEP)
            continue;
        struct vector at = vertex_at(survey, to);
        double distance = distance_to_bone(anatomy, bone, at);
        double edge = apart(at, vertex_at(survey, from));
        double reach = reach_of_bone(anatomy, bone, neighbour);
        double times = chain_of(anatomy, bone) || chain_of(anatomy, neighbour)
                           ? TIMES_FURTHER
                           : TIMES_FURTHER_IN_TRUNK;
        if (distance > reach && step * distance > TIMES_THE_EDGE * edge &&
            distance > times * distance_to_bone(anatomy, neighbour, at) &&
            distance_to_bone(anatomy, bone, vertex_at(survey, from)) > reach)
            note_far(survey, from, bone, distance);
    }
}

static uint32_t piece_of(uint32_t *links, uint32_t vertex)
{
    while (links[vertex] != vertex)
        vertex = links[vertex] = links[links[vertex]];
    return vertex;
}

static bool is_near_a_limb(const struct anatomy *anatomy, struct vector at)
{
    for (uint32_t i = 0; i < anatomy->limb_count; i++) {
        if (distance_to_bone(anatomy, anatomy->limbs[i], at) < NEAR_LIMB * anatomy->size)
            return true;
    }
    return false;
}

/* motion.md 3.6: a loose piece, such as a glove, lies on one limb and wholly far from another that
 * it follows. */
static void survey_pieces(struct survey *survey, struct arena *scratch)
{
    const struct anatomy *anatomy = survey->anatomy;
    uint32_t *links = NEW(scratch, uint32_t, survey->vertex_count);
    bool *is_held = NEW(scratch, bool, survey->vertex_count);
    if (scratch->job->failed)
        return;
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++)
        links[vertex] = vertex;
    for (const struct face *face = survey->faces; face < survey->faces + survey->face_count;
         face++) {
        for (int corner = 1; corner < 3; corner++)
            links[piece_of(links, face->corners[corner])] = piece_of(links, face->corners[0]);
    }
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++) {
        uint32_t bone = survey->bones[vertex], piece = piece_of(links, vertex);
        struct vector at = vertex_at(survey, vertex);
        survey->is_supple[piece] |= bone != survey->bones[piece];
        is_held[piece] = is_held[piece] || !survey->is_used[vertex] || bone == NONE ||
                         anatomy->bones[anatomy->bones[bone].part].kind == NO_LIMB ||
                         distance_to_bone(anatomy, bone, at) < FAR_PIECE * anatomy->size ||
                         !is_near_a_limb(anatomy, at);
    }
    for (uint32_t vertex = 0; vertex < survey->vertex_count; vertex++) {
        uint32_t bone = survey->bones[vertex];
        survey->is_supple[vertex] = survey->is_supple[piece_of(links, vertex)];
        if (!is_held[piece_of(links, vertex)])
            note_far(survey, vertex, bone,
                     distance_to_bone(anatomy, bone, vertex_at(survey, vertex)));
    }
}

void survey_weights(struct survey *survey, struct arena *arena, struct arena *scratch)
{
    survey->far_weights = NEW(arena, float, survey->vertex_count);
    survey->is_supple = NEW(arena, bool, survey->vertex_count);
    survey->far_bones = NEW(arena, uint32_t, survey->vertex_count);
    if (arena->job->failed)
        return;
    for (const struct face *face = survey->faces; face < survey->faces + survey->face_count;
         face++) {
        for (int corner = 0; corner < 3; corner++) {
            survey_edge(survey, face->mesh, face->corners[corner], face->corners[(corner + 1) % 3]);
            survey_edge(survey, face->mesh, face->corners[corner], face->corners[(corner + 2) % 3]);
        }
    }
    survey_pieces(survey, scratch);
}

/* The limb or trunk bone nearest to a vertex, or NONE. */
static uint32_t nearest_bone(const struct survey *survey, uint32_t vertex)
{
    uint32_t nearest = NONE;
    double least = INFINITY;
    for (uint32_t node = 0; node < survey->model->skeleton.count; node++) {
        const struct bone *bone = &survey->anatomy->bones[node];
        double distance = distance_to_bone(survey->anatomy, node, vertex_at(survey, vertex));
        if ((bone->limb != NONE || bone->is_trunk) && distance < least) {
            least = distance;
            nearest = node;
        }
    }
    return nearest;
}

/* For each node of the actor, the furthest that the baseline's namesake pulls from. */
static float *usual_far_weights(const struct examination *exam)
{
    const struct survey *stock = exam->baseline;
    float *usual = NEW(exam->scratch, float, exam->own->model->skeleton.count);
    for (uint32_t vertex = 0; usual && stock && vertex < stock->vertex_count; vertex++) {
        uint32_t node = stock->far_weights[vertex] > 0
                            ? namesake(exam->own, stock, stock->far_bones[vertex])
                            : NONE;
        if (node != NONE)
            usual[node] = fmaxf(usual[node], stock->far_weights[vertex]);
    }
    return usual;
}

static bool is_far(const struct survey *own, const float *usual, uint32_t vertex)
{
    return own->far_weights[vertex] > 0 &&
           own->far_weights[vertex] > 1.25F * usual[namesake(own, own, own->far_bones[vertex])];
}

void diagnose_far_weights(const struct examination *exam)
{
    const struct survey *own = exam->own;
    const float *usual = usual_far_weights(exam);
    uint32_t count = 0, worst = 0;
    for (uint32_t vertex = 0; usual && vertex < own->vertex_count; vertex++) {
        if (is_far(own, usual, vertex) &&
            (count++ == 0 || own->far_weights[vertex] > own->far_weights[worst]))
            worst = vertex;
    }
    if (!count)
        return;
    uint32_t near = nearest_bone(own, worst);
    struct fault_location *fault =
        add_fault(exam, MOTION_WEIGHTS_FAR, count, near,
                  "%s weighted to a far bone; the worst%s, follows %s from %s cm away",
                  vertices_text(exam, count, "is", "are"), near_text(exam, near),
                  bone_name(own, own->far_bones[worst]), in_cm(exam, own->far_weights[worst]));
    mark_vertex(exam, fault, worst);
    for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++) {
        if (is_far(own, usual, vertex))
            mark_vertex(exam, fault, vertex);
    }
}

static bool has_skin(const struct survey *survey)
{
    for (uint32_t mesh = 0; mesh < survey->model->mesh_count; mesh++) {
        if (mesh_is_visible(&survey->model->meshes[mesh]) && survey->model->meshes[mesh].skin.width)
            return true;
    }
    return survey->lacks_weights;
}

/* motion.md 3.6: a mesh without a skin, on a node outside the skeleton, has lost its weights if no
 * mesh of the actor has any and the baseline's have. */
static bool is_unweighted(const struct survey *survey, uint32_t vertex, bool lost_skin)
{
    uint32_t bone = survey->bones[vertex];
    return survey->is_used[vertex] &&
           (bone == NONE || (lost_skin && survey->model->skeleton.nodes[bone].parent == NONE));
}

static uint32_t count_unweighted(const struct survey *survey, bool lost_skin, uint32_t *first)
{
    uint32_t count = 0;
    for (uint32_t vertex = survey ? survey->vertex_count : 0; vertex-- > 0;) {
        if (is_unweighted(survey, vertex, lost_skin)) {
            count++;
            *first = vertex;
        }
    }
    return count;
}

void diagnose_unweighted(const struct examination *exam)
{
    const struct survey *own = exam->own;
    bool lost_skin = exam->baseline && has_skin(exam->baseline) && !has_skin(own);
    uint32_t first = 0, usual = count_unweighted(exam->baseline, false, &first);
    uint32_t count = count_unweighted(own, lost_skin, &first);
    if (count <= usual)
        return;
    uint32_t near = nearest_bone(own, first);
    struct fault_location *fault = add_fault(
        exam, MOTION_WEIGHTS_NONE, count, near, "%s no weight, and so no bone to follow%s",
        vertices_text(exam, count, "has", "have"), near_text(exam, near));
    for (uint32_t vertex = 0; vertex < own->vertex_count; vertex++) {
        if (is_unweighted(own, vertex, lost_skin))
            mark_vertex(exam, fault, vertex);
    }
}
