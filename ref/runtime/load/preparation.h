/* The work in progress of one delivery, and its steps. */
#ifndef MODREF_RUNTIME_LOAD_PREPARATION_H
#define MODREF_RUNTIME_LOAD_PREPARATION_H

#include "bem/selection.h"
#include "core/text.h"
#include "runtime/load/registry.h"

#define LOD1_REGION "Mesh_all/lod1/"
#define MOBILE_PROXY_REGION "Shadow_Proxy/SP_Mobile/"
#define DESKTOP_PROXY_REGION "Shadow_Proxy/SP_Desktop/"
#define SPACE_TOLERANCE 1e-4f

/* A private copy of an original material, for one draw or one kept slot. */
struct material_copy {
    const struct game_material *original;
    const struct bem_overrides *overrides;
    LIST(struct texture_swap {
        uint32_t texture;     /* of the package */
        const char *property; /* NULL if unknown */
    })
    swaps;
};

struct first_person {
    enum {
        VIEW_NONE,
        VIEW_UNDECIDED,
        VIEW_VISIBLE,
        VIEW_SHADOW_ONLY,
        VIEW_DISABLED,
        VIEW_CLIPPED,
        VIEW_FALLBACK,
        VIEW_ABORTED
    } state;
    bool counted;
    uint64_t clipped_triangles;
};

/* A component of the selection. */
struct part {
    uint32_t id;
    const struct bem_component *component;
    const struct bem_candidate *candidate;
    const struct bem_mesh *mesh; /* NULL unless it is replaced */
    const struct game_renderer *receiver;
    struct game_names bones; /* the palette, or the receiver's own */
    LIST(struct material_copy) materials;
    bool casts_shadows;
    struct first_person first_person;
};

/* Checks that a profile can leave open. */
enum open_check {
    OPEN_RESOURCE,
    OPEN_PLATFORM,
    OPEN_RENDERERS,
    OPEN_UNLISTED_MESH,
    OPEN_BONE_ROOTS,
    OPEN_MESH_SPACE,
    OPEN_BIND_POSES,
    OPEN_INFLUENCES,
    OPEN_TEXTURE_PINS,
    OPEN_TEXTURE_OBJECTS,
    OPEN_ROOT_OFFSET,
    OPEN_WORLD_OFFSET,
    OPEN_WORLD_MAPPING,
    OPEN_SHADOWS,
    OPEN_FIRST_PERSON,
    OPEN_CHECK_COUNT
};

struct preparation {
    struct prediction *out;
    struct job *job;
    struct arena *scratch;
    const struct game_setup *setup;
    const struct bem_package *package;
    const struct bem_selection *selection;
    const struct game_profile *profile;
    const char *name;                     /* of the resource that is delivered */
    const struct game_resource *resource; /* the one that holds the receivers */

    LIST(struct part) parts;
    struct part **part_of; /* by component; NULL for those of another resource */
    LIST(const struct game_renderer *) disabled_proxies;
    const struct game_transform *offset_root; /* NULL if there is none, or if it is unknown */

    bool refused, stalled; /* stalled: the profile knows too little to go on */
    bool left_open[OPEN_CHECK_COUNT];
};

/* Reports a broken rule and logs `line`, which may be NULL. The game stops at its first refusal,
 * so later ones are reported but not logged. True if skip_validation lets the fault pass. */
bool fault(struct preparation *work, enum rule_id rule, struct place place, const char *line,
           const char *format, ...) PRINTF_LIKE(5, 6);
void log_unless_refused(struct preparation *work, const char *line);
void leave_open(struct preparation *work, enum open_check check);

#define AT_PART(part) at_pointer("/target/components/%u", (part)->id)
#define log_line(work, ...) format_string(&(work)->job->arena, __VA_ARGS__)

static inline bool is_changed(const struct part *part)
{
    return part->candidate->operation != BEM_KEEP;
}

/* True for a path of that region and exactly one more name. */
bool in_region(const char *path, const char *region);
/* Two renderers share a space. If that is unknown, it is left open and taken to be so. */
bool same_space(struct preparation *work, const struct game_renderer *a,
                const struct game_renderer *b);

/* runtime.md 3.2: the resource as seen from its NPC wrapper's child, or else as it is. In
 * root.c. */
const struct game_resource *unwrap_resource(struct arena *arena,
                                            const struct game_resource *resource);
/* runtime.md 4: every component finds its receiver. In matching.c. */
void match_receivers(struct preparation *work);
/* runtime.md 5.1: a new mesh borrows its bones and bind poses. In geometry.c. */
void prepare_geometry(struct preparation *work, struct part *part);
/* runtime.md 5.2 to 5.4: materials are copied, and get textures and overrides. In materials.c. */
void prepare_materials(struct preparation *work, struct part *part);
void check_texture_formats(struct preparation *work);
/* runtime.md 5.5: the root offset finds its transform. In root.c. */
void prepare_root_offset(struct preparation *work, const struct bound *previous);
/* runtime.md 6.2: Android moves the UI model's result to the world model. In world.c. */
void map_to_world(struct preparation *work, const struct game_resource *world);
/* runtime.md 6.3 and 6.4: what becomes of the proxies that cast a changed part's shadow. In
 * shadows.c. */
void take_over_world_shadows(struct preparation *work);
void take_over_explicit_shadows(struct preparation *work);
void note_desktop_shadows(struct preparation *work);
/* runtime.md 7: first person takes away what follows the head. In first_person.c. */
void view_in_first_person(struct preparation *work, struct part *part);

/* A rule's message, after the words that begin a refusal of Android's world model. In world.c. */
const char *world_refusal_line(struct preparation *work, enum rule_id rule, unsigned number);

/* How many different textures of that name a material binds: 0, 1, or 2 for more. In
 * materials.c. */
unsigned count_pinned_textures(struct preparation *work, const struct game_material *material,
                               const char *name);

/* One vertex of a skin stream (spec/bem.md 7.6). In geometry.c. */
struct influences {
    float weights[4];
    uint32_t bones[4];
};
struct influences vertex_influences(const uint8_t *skin, uint32_t stride, uint32_t vertex);

/* runtime.md 9.2: what differs from the original after a delivery. In bindings.c. */
cJSON *describe_bindings(const struct preparation *work, struct arena *arena);
cJSON *describe_root_offset(const struct preparation *work, struct arena *arena);

#endif
