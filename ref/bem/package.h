/* A BEM manifest as typed data. Strings point into the parsed manifest.
 *
 * In a sound package (bem_open gave true) every index is in range and every payload has the size
 * that its use needs. What skip_validation waives may be out of bounds even then: counts and
 * strides past their limits, names that differ, attributes that overrun their stride, the ranges
 * of 1.0 draws, and vertex and bone indices inside payloads. While reading, NONE marks a
 * reference that broke a rule. */
#ifndef MODREF_BEM_PACKAGE_H
#define MODREF_BEM_PACKAGE_H

#include "bem/container.h"
#include "core/names.h"

/* bem.md 4.2: the features that a reader must have. See manifest/capabilities.c. */
enum bem_capability {
    CAP_NATIVE_MATERIALS,
    CAP_PALETTE_U8,
    CAP_INDICES_U32,
    CAP_FIXED_APPEARANCES,
    CAP_TEXTURE_ASTC,
    CAP_COMPOSABLE_OPTIONS,
    CAP_KEEP_TEXTURES,
    CAP_TEXTURE_SLOTS,
    CAP_BONE_ALIASES,
    CAP_PARAMETERS,
    CAP_POSITION_DELTAS,
    CAP_MULTI_RESOURCE,
    CAP_STATIC_MESHES,
    CAP_MATERIAL_OVERRIDES,
    CAP_ROOT_OFFSET,
    CAP_DRIVERS,
    CAP_COUNT
};

extern const char *const BEM_CAPABILITY_NAMES[CAP_COUNT + 1];
extern const uint32_t BEM_CAPABILITY_MINORS[CAP_COUNT];

/* bem.md 5: what the package expects in the game. See manifest/target.c and resources.c. */
enum bem_platform { BEM_WINDOWS, BEM_ANDROID, BEM_PLATFORM_COUNT };
extern const char *const BEM_PLATFORM_NAMES[BEM_PLATFORM_COUNT + 1];

struct bem_resource {
    const char *id, *name, *asset_path;
    bool platforms[BEM_PLATFORM_COUNT];
    uint32_t lod;
};

struct bem_alias {
    uint32_t index;
    bool in_ui; /* otherwise in the world skeleton */
    const char *name;
};

struct bem_name_table {
    const char **names; /* "" stands for an entry that is no str */
    uint32_t count;
};

struct bem_component {
    const char *mesh_name;
    uint32_t original_index_count;
    struct bem_name_table bones, materials;
    struct bem_alias *aliases;
    uint32_t alias_count;
    /* Explicit targets only; otherwise NONE, NULL and false. */
    uint32_t resource;
    const char *renderer_path;
    bool is_static;
};

struct bem_target {
    bool is_explicit, is_weapon;
    const char *id; /* character_id in a legacy target */
    const char *revision;
    const char *world_resource, *ui_resource; /* legacy only */
    struct bem_resource *resources;
    uint32_t resource_count;
    struct bem_component *components;
    uint32_t component_count;
};

/* bem.md 6.4: a condition on the user's choices. A zeroed one is true. See
 * manifest/conditions.c. */
struct bem_condition {
    enum { WHEN_TRUE, WHEN_FALSE, WHEN_EQ, WHEN_ALL, WHEN_ANY, WHEN_NOT } kind;
    uint32_t group, choice;
    struct bem_condition *operands;
    uint32_t operand_count;
};

struct bem_choice {
    const char *id, *name;
    uint32_t preview; /* a payload or NONE; appearances only */
};

/* bem.md 6.3: the user picks one choice of each group. The appearances of a 1.0 package are read as
 * the choices of one group. See manifest/groups.c. */
struct bem_group {
    const char *id, *name;
    struct bem_choice *choices;
    uint32_t choice_count, default_choice;
    struct names choice_ids;
    struct bem_condition available_when;
};

/* bem.md 1.3: the most groups of a provable package, even under skip_validation. */
enum { BEM_MOST_GROUPS_READ = 256 };

/* bem.md 6.8: the textures that a draw or a keep override binds. See manifest/slots.c. */
struct bem_texture_list {
    struct bem_texture_entry {
        bool is_slot;
        uint32_t index;
    } * entries;
    uint32_t count;
};

/* bem.md 6.6: new textures for a material of a kept component. See manifest/operations.c. */
struct bem_keep_override {
    uint32_t material_slot;
    const char *material_name;
    struct bem_texture_list textures;
};

enum bem_operation { BEM_KEEP, BEM_HIDE, BEM_REPLACE };
extern const char *const BEM_OPERATION_NAMES[];

/* A candidate of a component's rule (6.5) or of a texture slot (6.7). */
struct bem_candidate {
    struct bem_condition when;
    enum bem_operation operation;
    uint32_t mesh; /* NONE unless it replaces */
    struct bem_keep_override *overrides;
    uint32_t override_count;
    uint32_t texture; /* slots only; NONE for null */
};

struct bem_rule {
    struct bem_candidate *candidates;
    uint32_t candidate_count;
};

struct bem_slot {
    const char *id, *original_name;
    struct bem_rule rule;
};

/* bem.md 10.1: changes to a draw's material, clamped into their ranges. See
 * manifest/overrides.c. */
enum bem_property_kind { BEM_FLOATS, BEM_COLORS, BEM_VECTORS, BEM_PROPERTY_KINDS };
extern const char *const BEM_PROPERTY_KEYS[BEM_PROPERTY_KINDS];

struct bem_overrides {
    struct bem_property_list {
        struct bem_property {
            const char *name;
            float value[4];
        } * items;
        uint32_t count;
    } properties[BEM_PROPERTY_KINDS];
    struct bem_name_table disable_keywords, enable_keywords;
};

/* bem.md 7: a mesh is an indexed list of triangles, with its vertices in streams. See
 * manifest/meshes.c, layout.c and draws.c. */
enum {
    BEM_POSITION = 0,
    BEM_NORMAL = 1,
    BEM_TANGENT = 2,
    BEM_UV0 = 4,
    BEM_BLEND_WEIGHTS = 12,
    BEM_BLEND_INDICES = 13
};
enum {
    BEM_F32,
    BEM_F16,
    BEM_UNORM8,
    BEM_SNORM8,
    BEM_UNORM16,
    BEM_SNORM16,
    BEM_U8,
    BEM_S8,
    BEM_U16,
    BEM_S16,
    BEM_U32,
    BEM_S32
};
enum { BEM_MAX_STREAMS = 3, BEM_SKIN_STREAM = 2, BEM_MAX_ATTRIBUTES = 16 };
enum { BEM_MOST_VERTICES = 1 << 20, BEM_MOST_INDICES = 1 << 24 };

struct bem_attribute {
    uint32_t semantic, format, dimension, stream, offset;
};

struct bem_stream {
    uint32_t stride, payload;
};

struct bem_bone {
    uint32_t component, index;
    const char *name;
};

struct bem_draw {
    struct bem_condition when;
    uint32_t count;
    uint32_t indices; /* a payload; NONE in 1.0 */
    uint32_t start;   /* 1.0 only: into the mesh's indices */
    uint32_t material_component, material_slot;
    const char *material_name;
    struct bem_texture_list textures;
    const struct bem_overrides *overrides; /* or NULL */
};

struct bem_mesh {
    bool is_static, is_skinned; /* one of the two, in a sound package */
    bool skin_declared;         /* stream 2 may be read as the layout of its stride */
    uint32_t resource;          /* that of its donors; NONE under a legacy target */
    uint32_t vertex_count, index_size;
    uint32_t index_count, indices; /* 1.0 only; otherwise 0 and NONE */
    struct bem_stream streams[BEM_MAX_STREAMS];
    uint32_t stream_count;
    struct bem_attribute attributes[BEM_MAX_ATTRIBUTES];
    uint32_t attribute_count;
    struct bem_bone *bones;
    uint32_t bone_count;
    struct bem_draw *draws;
    uint32_t draw_count;
    LIST(const struct bem_channel *) channels; /* those that deform it, in manifest order */
};

/* bem.md 8: a mip chain that replaces the game's `original_name`. See manifest/textures.c. */
struct bem_texture {
    uint32_t width, height, mips, format;
    bool srgb;
    const char *original_name;
    uint32_t payload;
    const char *semantic, *normal_encoding; /* unchecked hints; NULL unless they are strings */
};

/* bem.md 9: a parameter is a slider, and a channel's frames say how it moves one mesh. See
 * manifest/deformations.c. */
struct bem_parameter {
    const char *id, *name;
    uint32_t min, max, step, neutral, default_tick;
    struct bem_condition available_when;
};

struct bem_frame {
    uint32_t value;
    uint32_t payload, count; /* NONE and 0 in the neutral frame */
};

struct bem_channel {
    uint32_t mesh, parameter;
    struct bem_frame *frames;
    uint32_t frame_count;
};

/* bem.md 10.2: a translation of one transform of the model. See manifest/root_offset.c. */
struct bem_root_offset {
    const char *path; /* NULL if there is none */
    float translation[3];
};

/* bem.md 10.3 to 10.5: a driver is an oscillator that animates parameters and materials, and may
 * play a sound. See manifest/drivers.c. */
enum bem_waveform { BEM_PINGPONG, BEM_SINE, BEM_SAWTOOTH, BEM_STEP, BEM_JITTER };
extern const char *const BEM_WAVEFORM_NAMES[];

struct bem_binding {
    enum { BIND_MORPH, BIND_FLOAT, BIND_COLOR, BIND_KEYWORD } kind;
    uint32_t parameter;                /* morph */
    uint32_t component, material_slot; /* the other three */
    const char *name;                  /* their property or keyword */
    float from[4], to[4];              /* a range is from[0] to to[0] */
    float threshold;
};

struct bem_sound {
    uint32_t payload; /* NONE if the driver has no sound */
    const char *format;
    float gain, offset_seconds;
    bool loop;
};

struct bem_driver {
    const char *id, *name;
    enum bem_waveform waveform;
    bool once, default_playing;
    float base_frequency, speed_multiplier;
    struct bem_binding *bindings;
    uint32_t binding_count;
    struct bem_sound sound;
};

/* bem.md 11.1: the limits that depend on the version. */
struct bem_limits {
    uint32_t payloads, choices, candidates, bindings;
    uint64_t texture_bytes, selection_bytes;
};

struct bem_package {
    struct job *job;
    struct arena *arena;
    struct bem_container container;
    struct bem_limits limits;

    const char *package_id, *name, *author, *version;
    bool declared[CAP_COUNT], needed[CAP_COUNT];
    struct bem_target target;

    struct bem_group *groups;
    uint32_t group_count;
    struct bem_condition constraints; /* all of them */
    struct bem_rule *rules;           /* one for each component */
    struct bem_slot *slots;
    uint32_t slot_count;
    struct bem_mesh *meshes;
    uint32_t mesh_count;
    struct bem_texture *textures;
    uint32_t texture_count;
    struct bem_parameter *parameters;
    uint32_t parameter_count;
    struct bem_channel *channels;
    uint32_t channel_count;
    struct bem_root_offset root_offset;
    struct bem_driver *drivers;
    uint32_t driver_count;

    struct names group_ids, parameter_ids;
    size_t first_finding; /* of the job, about this manifest */
    bool sound;           /* the manifest broke no rule of severity error */
    bool provable;        /* all that decides a selection was read whole */
};

/* These three are in manifest/manifest.c. */

/* Reads container and manifest, and no payload. True if the package is sound; a bundle is
 * refused. `package` and `source` must stay where they are until the arena is cleared. */
bool bem_open(struct bem_package *package, struct arena *arena, const struct source *source);

/* The manifest half of that. False if reading stopped early, so that nothing more can be checked.
 */
bool bem_read_manifest(struct bem_package *package);

struct bem_limits bem_limits_of(uint32_t minor);

/* bem.md 2.7: the version of the newest capability declared. In manifest/capabilities.c. */
uint32_t bem_minor_of_capabilities(const cJSON *manifest);
/* The one rule of the manifest that a writer learns only from its container. In
 * manifest/textures.c. */
void bem_check_zip_textures(const struct bem_package *package);
/* The K of Mesh_all/lodK, or NONE. In manifest/target.c. */
uint32_t bem_lod_of_path(const char *path);
/* In manifest/deformations.c. */
bool bem_tick_is_valid(const struct bem_parameter *parameter, uint64_t tick);

/* The first attribute of that semantic if it lies inside its stream's stride, or NULL. This and the
 * next two are in manifest/layout.c. */
const struct bem_attribute *bem_find_attribute(const struct bem_mesh *mesh, uint32_t semantic);
uint32_t bem_format_size(uint32_t vertex_format);
/* bem.md 7.6: stream 2, whose stride is one of the three, has the attributes of that stride. */
bool bem_declares_skin(const struct bem_mesh *mesh);

#endif
