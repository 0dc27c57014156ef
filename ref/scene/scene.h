/* Characters assembled for checking and drawing, whatever files they came from (spec/motion.md 1).
 * A scene is only read once it is filled, so threads may share it; each loads motions with an arena
 * and a job of its own. Textures are loaded one at a time. */
#ifndef MODREF_SCENE_SCENE_H
#define MODREF_SCENE_SCENE_H

#include "rig/metrics/metrics.h"
#include "rig/model.h"
#include "rig/motion.h"
#include "texture/image.h"

enum { USUAL_TEXTURE_SIDE = 1024 };

/* Surfaces that show the same picture share one of these. */
struct scene_texture {
    const char *name;
    const void *origin; /* the same for two textures of one picture */
    /* Gives the picture, halved until it fits `longest_side`. Without an `image` (NULL), it only
     * tells whether it could. If it gives false and the job has not failed, *fault says why. */
    bool (*load)(const struct scene_texture *texture, struct image *image, struct arena *arena,
                 uint32_t longest_side, const char **fault);
};

/* How a material is drawn. */
struct surface {
    bool cuts_out; /* texels with alpha below 0.5 are discarded; otherwise alpha is ignored */
    bool is_two_sided;
    const struct scene_texture *diffuse; /* or NULL */
};

/* An actor's shape at one moment, before it is posed. */
struct shape {
    const float **positions; /* for each mesh: its own positions, or a deformed copy */
};

/* What changes a shape with time, such as a package's drivers. */
struct deformer {
    const void *origin;
    /* State for one thread, in the arena; NULL if the job has failed. */
    void *(*start)(const struct deformer *deformer, struct arena *arena);
    /* Times come in any order. What it leaves alone in `shape` keeps its last value. */
    void (*shape_at)(void *state, double time, struct shape *shape);
};

struct actor {
    const char *slot; /* "head", "torso", ...: what pairs it with an actor of the baseline */
    const char *name; /* its file's name */
    const struct model *model;
    const struct surface *surfaces;       /* for each material of the model */
    const struct deformer *deformer;      /* or NULL */
    const struct rigged_package *package; /* what it was made from, or NULL */
    bool is_inherited; /* the game's own, which the macro brings along; its baseline has it too */
    bool borrows_skeleton; /* the skeleton is the rig's, so it is not judged */
    double foreign_share;  /* of its weighted bones, those that the rig lacks */
};

/* Actors that are shown together: a variant of a mod, or a baseline. */
struct figure {
    const char *name;
    LIST(struct actor) actors;
    const struct figure *baseline; /* what a variant is compared with, or NULL */
    /* A package's selection, as modref_select takes it. NULL where it does not apply. */
    const char *options, *parameters, *resource;
    const char *baseline_reason; /* why with that, as a lower-case clause; or NULL */
    const char *component;       /* whose animations an X4 variant plays, or NULL */
};

struct scene_motion {
    const char *name;  /* the logical name, else that of the file without its ending */
    const char *asset; /* as its library refers to it, else the file's name */
    const char *path;  /* of the file */
    const void *origin;
    /* False means that the arena's job has failed or has been given an error. */
    bool (*load)(const struct scene_motion *motion, struct motion *loaded, struct arena *arena);
    const char *component; /* only variants with this very string play it; NULL if all do */
};

enum missing_kind { MISSING_BASELINE, MISSING_MOTION, MISSING_TEXTURE, MISSING_BONE };

struct missing {
    enum missing_kind kind;
    const char *name;
    const char *why; /* a lower-case clause */
};

/* struct scene scene = {.arena = arena}; */
struct scene {
    struct arena *arena;
    const char *name, *path;          /* of the mod or package; the path is NULL without one */
    const struct rig_family *family;  /* see scene_finish */
    LIST(struct figure *) variants;   /* those chosen */
    LIST(const char *) variant_names; /* all that the mod has */
    LIST(struct scene_motion) motions;
    const char *motions_reason;   /* why these, as a lower-case clause; or NULL */
    const char *no_motion_reason; /* likewise, should there be none */
    size_t first_motion;          /* where a viewer starts */
    LIST(struct missing) missing;
    struct names missing_names;
};

/* For filling a scene. Strings must live as long as its arena. NULL means that the job has failed.
 * An actor starts with opaque, untextured surfaces, and stays put until the next is added. */
struct figure *scene_new_figure(struct scene *scene, const char *name);
struct figure *scene_add_variant(struct scene *scene, const char *name);
struct actor *figure_add_actor(struct scene *scene, struct figure *figure, const char *slot,
                               const char *name, const struct model *model);
/* A thing is listed once. */
void scene_add_missing(struct scene *scene, enum missing_kind kind, const char *name,
                       const char *why);
bool scene_lacks(const struct scene *scene, enum missing_kind kind);
void scene_forget_missing(struct scene *scene, enum missing_kind kind);

/* Leaves only these motions, in this order. */
void scene_keep_motions(struct scene *scene, const uint32_t *indices, size_t count);

/* A view of the scene with only the motions from `first` on that the same variants play. */
struct scene scene_motion_group(const struct scene *scene, size_t first);

/* Unless the family is set, takes it from the bone names of the first baseline or variant. */
void scene_finish(struct scene *scene);

/* By logical name, asset or file name, in any letter case; NONE if there is no such motion. */
uint32_t scene_find_motion(const struct scene *scene, const char *name);

/* spec/motion.md 1.2: the actor of the variant's baseline to compare with this one, or NULL. */
const struct actor *baseline_actor(const struct figure *variant, const struct actor *actor);

/* spec/motion.md 1.3: whether the motion is one of this variant's. */
bool figure_plays(const struct figure *variant, const struct scene_motion *motion);

const char *mesh_name(const struct model *model, uint32_t mesh);

#endif
