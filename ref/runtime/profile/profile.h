/* spec/runtime.md 1: the game's original resources, as typed data.
 *
 * A profile may know less than the game does. Each `has_` flag says whether the fields beside it
 * are known; a check that needs an unknown one is undecided. Paths are relative to the resource's
 * root and joined by /. */
#ifndef MODREF_RUNTIME_PROFILE_PROFILE_H
#define MODREF_RUNTIME_PROFILE_PROFILE_H

#include "bem/package.h"
#include "core/files.h"

#define PROFILE_FORMAT "modref-game-profile"
#define LOD0_REGION "Mesh_all/lod0/"
#define OUTSIDE_ROOT "../" /* starts the path of a bone that is not under the root */

enum {
    PROFILE_VERSION = 1,
    PROFILE_MAX_SIZE = 32 << 20,
    PROFILE_MAX_TEXT = 1024,
    PROFILE_MAX_ITEMS = 16384, /* of any list */
    PROFILE_MAX_TRANSFORMS = PROFILE_MAX_ITEMS
};

/* Column by column, as Unity and glTF store it. */
struct game_matrix {
    float elements[16];
};

/* A mesh or a texture. Two are one object if both fields agree. */
struct game_asset {
    const char *name;
    uint32_t object;
};

struct game_names {
    LIST(const char *) list;
};

struct game_texture {
    const char *property; /* NULL if unknown */
    struct game_asset asset;
    enum colour_space { SPACE_UNKNOWN, SPACE_LINEAR, SPACE_SRGB } colour_space;
};

struct game_material {
    const char *name; /* NULL for an empty slot */
    bool lacks_shader;
    bool has_textures;
    LIST(struct game_texture) textures;
    bool has_properties;
    struct game_names properties; /* the shader's floats, colours and vectors */
};

struct game_mesh {
    struct game_asset asset;
    LIST(uint32_t) submeshes; /* index counts */
    bool has_bones_per_vertex;
    uint32_t bones_per_vertex;
    bool is_rigid, has_normals; /* known to have no blend weights; known to have normals */
    bool has_bind_poses;
    LIST(struct game_matrix) bind_poses; /* in the order of the renderer's bones */
};

struct game_renderer {
    const char *path;
    bool is_static, enabled, casts_shadows;
    struct game_mesh mesh;
    struct game_asset shadow_mesh; /* no name if it has none */
    LIST(struct game_material) materials;
    struct game_names bones; /* paths, or bare names without a hierarchy; NULL for a dead bone */
    bool has_matrix;
    struct game_matrix matrix; /* from the mesh to the root */
    bool is_assumed;           /* no profile describes it: it is as a package expects it */
    uint32_t record;           /* in a preview pack: its position among the pack's renderers */
};

/* A LOD0 renderer of which only the name and the mesh are known. */
struct game_layer {
    const char *name, *mesh_name;
    uint32_t index_count;
};

struct game_transform {
    const char *path;
    uint32_t parent;  /* NONE for a child of the root */
    uint32_t repeats; /* how many more transforms have this path */
    bool has_position;
    float position[3];           /* local */
    float rotation[4], scale[3]; /* from a preview pack only */
};

struct game_resource {
    const char *name;
    bool platforms[BEM_PLATFORM_COUNT];
    bool complete; /* every renderer is listed, and assets of one name are told apart */
    struct game_names unlisted_meshes; /* known to be there, but not described */
    LIST(struct game_layer) layers;
    LIST(struct game_renderer) renderers;
    bool omits_transforms; /* of the hierarchy, only bones and what is above them are listed */
    bool has_hierarchy;    /* otherwise only those above renderers are known */
    LIST(struct game_transform) transforms; /* parents first */
    struct names transform_paths;
};

/* A row of the game's built-in table from UI parts to Android's world parts. */
struct game_lod_row {
    const char *ui_path, *ui_mesh, *world_path, *world_mesh;
};

/* The build of the game that a package or a profile was made from. */
struct game_baseline {
    const char *versions[BEM_PLATFORM_COUNT]; /* NULL if it is unknown */
    uint64_t hotfix;
};

struct baseline_batch {
    const char *revision;
    struct game_baseline baseline;
};

/* What a JSON document says that it is. Descriptions come first, the fullest first. */
enum profile_kind {
    NOT_A_PROFILE,
    OWN_PROFILE,
    NATIVE_METADATA,
    PREVIEW_PACK,
    CHARACTER_CATALOG,
    HEAD_PREVIEW_PACK,
    TARGET_PROFILE,
    PREVIEW_MANIFEST,
    PREVIEW_CHARACTERS,
    BASELINE_MAP
};
enum profile_kind profile_kind_of(const cJSON *json);

struct game_profile {
    enum profile_kind kind;
    struct game_baseline baseline;
    const char *revision;      /* of a catalog or a target profile; otherwise NULL */
    const char *id;            /* of the character or weapon */
    const char *disputed_mesh; /* that another file of its folder describes otherwise, or NULL */
    struct game_names accessory_bones; /* a final * stands for any text */
    LIST(struct game_lod_row) lod_table;
    LIST(struct game_resource) resources;
};

/* Reads a profile, or one of upstream's descriptions. A fault fails the job with a message that
 * names `label` and the place. Nothing points into `json`. In profile_read.c. */
bool profile_read(struct game_profile *profile, struct arena *arena, const cJSON *json,
                  const char *label);
bool profile_load(struct game_profile *profile, struct arena *arena, const char *path);

/* runtime.md 1.6: adds the pack.json files that a preview pack's folder, manifest.json,
 * characters.json or pack.json stands for. False if the job has failed. This and the next three are
 * in preview_index.c. */
bool preview_pack_paths(struct arena *arena, const char *path, struct path_list *packs);
/* The one of them that may have a resource, or NULL. */
const char *preview_pack_with(struct arena *arena, const char *path, const char *resource);
bool preview_is_folder(struct arena *arena, const char *path);
/* What the manifest above a pack.json says; Windows without one. */
enum bem_platform preview_platform(struct arena *arena, const char *pack_path);

/* bem-motion.md 7: gives the pack's transforms and bind poses to each resource that has no
 * hierarchy, and returns how many took them. In preview_graft.c. */
uint32_t profile_add_preview(struct game_profile *profile, struct arena *arena, const char *path);

/* The one writer: the profile in our own format, owned by the arena. In profile_write.c. */
cJSON *profile_write(struct arena *arena, const struct game_profile *profile);

/* The description of a resource on a platform, or NULL. */
const struct game_resource *profile_resource(const struct game_profile *profile, const char *name,
                                             enum bem_platform platform);

/* The same on whichever platform. */
const struct game_resource *profile_resource_named(const struct game_profile *profile,
                                                   const char *name);

/* Finds the transform at a path, or adds it and those above it. NULL on failure; otherwise valid
 * until the next call. The path is not copied. */
struct game_transform *resource_add_transform(struct game_resource *resource, struct arena *arena,
                                              const char *path);
const struct game_transform *resource_transform(const struct game_resource *resource,
                                                const char *path);

/* `spaces` maps the names of textures to their colour spaces. */
void resource_set_colour_spaces(struct game_resource *resource, const struct names *spaces);

bool game_names_add(struct game_names *names, struct arena *arena, const char *name);
bool game_names_hold(const struct game_names *names, const char *name);

const char *leaf_name(const char *path);
/* A resource's name without _postmodel or _uimodel. */
const char *character_of(struct arena *arena, const char *resource);
bool same_asset(struct game_asset a, struct game_asset b);
/* `own` has bare names for bones, and `other` paths. */
bool has_mesh_and_bones_of(const struct game_renderer *own, const struct game_renderer *other);
uint64_t mesh_index_count(const struct game_mesh *mesh);

/* spec/runtime.md 1.4: the profiles of a file or a folder, and the choice among them. In
 * profile_set.c. */

struct profile_set {
    const char *origin;
    LIST(struct game_profile) profiles;  /* in the order of their files */
    LIST(struct baseline_batch) batches; /* of the baseline maps among them */
    const char *passed_over;             /* why a file of the folder could not be read, or NULL */

    /* Finds the profiles that have a name, as their id or a resource's. */
    struct names names; /* to positions in `namers` */
    LIST(struct profile_numbers { LIST(uint32_t) list; }) namers;
};

bool profile_set_load(struct profile_set *set, struct arena *arena, const char *path);
/* For a caller that has filled in `profiles` itself. False if the job has failed. */
bool profile_set_index(struct profile_set *set, struct arena *arena);

/* The profile that best describes a resource of a character or weapon, or NULL. */
const struct game_profile *profile_set_choose(const struct profile_set *set, const char *id,
                                              const char *resource, enum bem_platform platform);

/* spec/runtime.md 5.7: baselines. In baseline.c. */

/* That of a sound package: its own, else that of its revision. */
struct game_baseline baseline_of_package(const struct profile_set *set,
                                         const struct bem_package *package);
/* Below 0 if `a` is the older on that platform, and 0 if they are one or cannot be compared. */
int compare_baselines(struct game_baseline a, struct game_baseline b, enum bem_platform platform);

#endif
