/* What the files of this folder share. */
#ifndef MODREF_SCENE_DIAGNOSIS_SURVEY_H
#define MODREF_SCENE_DIAGNOSIS_SURVEY_H

#include "core/text.h"
#include "scene/diagnosis/diagnosis.h"

/* What a triangle can have. */
enum blemish {
    VOID_NORMALS,
    AGAINST_NORMALS,
    SEEN_FROM_BEHIND,
    ASKEW_NORMALS,
    FACETED,
    UV_NOT_FINITE,
    UV_COLLAPSED,
    UV_WILD,
    UV_TILED,
    DOUBLED,
    NORMALS_NOT_FINITE,
    BLEMISH_COUNT
};

/* A blemish's amount, in area or in lines of sight, of all that could have it. */
struct tally {
    double bad, all;
    uint32_t triangles;
};

struct face {
    uint32_t corners[3]; /* in the survey's vertices */
    uint32_t mesh, triangle, material;
    uint32_t front, back, doubled; /* the lines of sight that meet it first, by what they find */
    uint32_t lone_back;            /* and those that find its back and no front */
    float area;
};

/* The surface around one point of a limb (spec/motion.md 3.6). */
enum { SLICES = 3 };
#define CLOSE_TO_LIMB 0.07 /* of the size; what is further is cloth, or another limb */
struct slice {
    bool is_clad;         /* some surface lies close on all sides */
    double following;     /* of that surface's weight, the share that moves with the limb */
    uint32_t carrier;     /* the bone with most of the rest, or NONE */
    struct vector middle; /* of that surface */
    bool is_inside;       /* the surface that moves with the limb, near or far, surrounds it */
};

/* An edge that one face alone has. */
struct rim_edge {
    uint32_t mesh, from, to;
    uint32_t inner; /* the face's third corner */
};

/* The surface that a part or a bone carries, by area and weight. */
struct mass {
    double area;
    struct vector centre;
};

/* The visible meshes of an actor, joined. */
struct survey {
    const struct model_layout *layout;
    const struct model *model;
    const struct surface *surfaces;
    const struct anatomy *anatomy;
    struct names nodes; /* by normalised name */
    const char **names; /* normalised, for each node */

    uint32_t *first_vertex; /* for each mesh of the model, and one more */
    uint32_t vertex_count, face_count;
    float *positions;
    uint32_t *bones;    /* the dominant one, the node of a mesh without a skin, or NONE */
    bool *is_used;      /* by a face */
    struct face *faces; /* those whose corners are finite */
    double area;
    bool lacks_weights; /* some mesh does; its vertices count as node 0's */

    uint16_t *blemishes;                    /* for each vertex, a bit for each of its faces' */
    struct tally (*tallies)[BLEMISH_COUNT]; /* for each part, then for no part, then for all */
    bool faces_outwards;                    /* where they are against their normals */

    struct mass *masses, *bone_masses;       /* for each part, and for each node */
    struct slice slices[MOST_LIMBS][SLICES]; /* in the order of anatomy->limbs */
    float *far_weights;        /* for each vertex: how far off a bone pulls it (3.6), or 0 */
    uint32_t *far_bones;       /* and which */
    bool *is_supple;           /* its connected piece has several dominant bones */
    struct keyed_vertex *keys; /* sorted, for finding twins */
    uint32_t key_count;
    LIST(struct rim_edge) rims;
};

static inline struct vector vertex_at(const struct survey *survey, uint32_t vertex)
{
    return vector_at(survey->positions, vertex);
}

static inline uint32_t part_at(const struct survey *survey, uint32_t vertex)
{
    uint32_t bone = survey->bones[vertex];
    return bone == NONE ? NONE : survey->anatomy->bones[bone].part;
}

static inline const char *bone_name(const struct survey *survey, uint32_t node)
{
    return survey->model->skeleton.nodes[node].name;
}

/* The first node of `other` that has this node's name, or NONE. */
uint32_t namesake(const struct survey *other, const struct survey *survey, uint32_t node);

/* A vertex's bones, up to MAX_INFLUENCES; a mesh without a skin has its node. Gives how many. */
struct pull {
    uint32_t node;
    double weight;
};
uint32_t pulls_on(const struct survey *survey, uint32_t mesh, uint32_t vertex, struct pull *pulls);

/* weights.c: from how far a bone may pull the surface that lies at another. */
double reach_of_bone(const struct anatomy *anatomy, uint32_t bone, uint32_t neighbour);

/* The steps of a survey, in this order. */
void survey_sight(struct survey *survey, struct arena *scratch);
void survey_surface(struct survey *survey, struct arena *arena);
void survey_limbs(struct survey *survey, struct arena *arena);
void survey_weights(struct survey *survey, struct arena *arena, struct arena *scratch);
void survey_keys(struct survey *survey, struct arena *arena);
void survey_rims(struct survey *survey, struct arena *arena);

/* One diagnosis under way. */
struct examination {
    struct arena *arena, *scratch;
    struct diagnoses *diagnoses;
    const struct survey *own, *baseline;
    double size, centimetres;
};

/* Adds a fault without marks. NULL if the job has failed, which the marking functions bear. */
struct fault_location *add_fault(const struct examination *exam, enum rule_id rule, double figure,
                                 uint32_t node, const char *format, ...) PRINTF_LIKE(5, 6);
void mark_vertex(const struct examination *exam, struct fault_location *fault, uint32_t vertex);
void mark_part(const struct examination *exam, struct fault_location *fault, uint32_t part);
bool has_fault(const struct examination *exam, enum rule_id rule);

/* For messages: "1 vertex is" or "2 vertices are"; ", near BONE" or nothing. */
const char *vertices_text(const struct examination *exam, uint32_t count, const char *one,
                          const char *many);
const char *near_text(const struct examination *exam, uint32_t node);

/* A length for a message, valid to the end of the enclosing block. */
#define in_cm(exam, length) decimals((length) * (exam)->centimetres, 1)

/* twins.c: the places of the actor that are known to be places of the baseline. */
struct landmark {
    struct vector own, baseline;
    uint32_t bone;   /* the actor's */
    uint32_t vertex; /* one of those that it stands for, or NONE */
    bool is_firm;    /* it follows its part and little else */
};
struct landmarks {
    struct landmark *items;
    uint32_t count;
    bool are_twins; /* vertices that the two meshes share; else the centres of their limbs */
};
struct landmarks find_landmarks(const struct examination *exam);

/* fit.c: the scale, turn, mirror and shift that best carry the baseline's places to the actor's. */
struct fit {
    double scale, degrees;
    bool is_mirrored;
    struct vector axis; /* of the turn */
    struct matrix map;
    double before, after; /* the root mean square of the distances */
};
struct fit fit_landmarks(const struct landmark *landmarks, uint32_t count, bool is_mirrored);

/* The same with a scale of its own along each axis, and without a turn. `scale` and `axis` are of
 * the one that is furthest from 1. */
struct fit fit_stretch(const struct landmark *landmarks, uint32_t count);

/* The diagnoses. Those that give true have found a fault that leaves the later ones no meaning. */
void diagnose_surface(const struct examination *exam);
void diagnose_skeleton_placement(const struct examination *exam);
bool diagnose_placement(const struct examination *exam, const struct landmarks *landmarks);
void diagnose_bind_pose(const struct examination *exam, const struct landmarks *landmarks);
void diagnose_spikes(const struct examination *exam, const struct landmarks *landmarks);
void diagnose_unweighted(const struct examination *exam);
void diagnose_far_weights(const struct examination *exam);
void diagnose_following(const struct examination *exam);
void diagnose_palettes(const struct examination *exam);
void diagnose_morphs(const struct examination *exam);
void diagnose_eyes(const struct examination *exam);

#endif
