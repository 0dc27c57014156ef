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
    uint32_t number; /* its position within the resource, which is what the game logs */
    const struct bem_component *component;
    const struct bem_candidate *candidate;
    const struct bem_mesh *mesh; /* NULL unless it is replaced */
    const struct game_renderer *receiver;
    struct game_names bones; /* the palette, or the receiver's own */
    LIST(struct material_copy) materials;
    bool casts_shadows;
    bool has_moved_slots; /* a repair renumbers the bones that it lends */
    struct first_person first_person;
};

/* Checks that a profile can leave open. */
enum open_check {
    OPEN_RESOURCE,
    OPEN_PLATFORM,
    OPEN_DISPUTE,
    OPEN_RENDERERS,
    OPEN_UNLISTED_MESH,
    OPEN_BONE_ROOTS,
    OPEN_MESH_SPACE,
    OPEN_BIND_POSES,
    OPEN_INFLUENCES,
    OPEN_TEXTURE_PINS,
    OPEN_TEXTURE_OBJECTS,
    OPEN_ROOT_OFFSET,
    OPEN_WORLD_MAPPING,
    OPEN_SHADOWS,
    OPEN_REPAIR,
    OPEN_PACKAGE,
    OPEN_SELECTIONS,
    OPEN_CHECK_COUNT
};

/* runtime.md 3.5: the one piece of a selection that a check depends on. */
struct use {
    enum { USE_NONE, USE_CANDIDATE, USE_DRAW, USE_DRAWN_TEXTURE, USE_KEPT_TEXTURE } kind;
    uint32_t owner;   /* a component; of a draw, its mesh */
    uint32_t item;    /* a candidate or a draw; of a texture, the owner's material slot */
    uint32_t texture; /* otherwise 0 */
};

/* What all the selections that are tried on one resource share. */
struct delivery {
    struct prediction *out;
    const struct game_setup *setup;
    struct delivery_request request;
    const struct game_profile *profile;
    struct reading reading;
    bool left_open[OPEN_CHECK_COUNT];
    struct weight_counts {
        bool known;
        struct {
            uint32_t vertices, first, weights_of_first;
        } over[2]; /* the vertices with more than one weight, and with more than two */
    } * weights;   /* by mesh */
};

/* One selection on that resource. */
struct preparation {
    struct delivery *delivery;
    struct job *job;
    struct arena *scratch;
    const struct game_setup *setup;
    const struct bem_package *package;
    const struct bem_selection *selection;
    const struct game_profile *profile;
    const char *name;                     /* of the resource that is delivered */
    const struct game_resource *resource; /* the one that holds the receivers */
    const char *options;                  /* NULL for the saved selection */
    cJSON *log;

    /* A probe reports nothing. It only notes the first use of which there is something new to tell.
     */
    bool is_probe, has_news;
    struct use news;

    LIST(struct part) parts;
    struct part **part_of; /* by component; NULL for those of another resource */
    LIST(const struct game_renderer *) disabled_proxies;
    const struct game_transform *offset_root; /* NULL if there is none, or if it is unknown */

    /* What is being checked. The game names the step after the cause of a refusal. */
    struct use use;
    struct {
        enum { STEP_NONE, STEP_PALETTE, STEP_MESH, STEP_DRAWS, STEP_KEPT } kind;
        uint32_t part, draw;
    } step;

    bool decoded, refused;
    bool stalled;              /* the profile knows too little to go on */
    bool assumes_receiver;     /* it goes on, but with a receiver that the profile lacks */
    LIST(struct use) refusals; /* what each of them depends on */
    struct arena decoding;     /* holds the selection, under the reader's job */
};

/* runtime.md 3.3, steps 2 to 5. The caller sets `delivery`, `scratch` and `log`, and perhaps
 * `options` and `is_probe`. Always pair it with preparation_end. In delivery.c. */
enum load_outcome prepare_selection(struct preparation *work);
void preparation_end(struct preparation *work);
/* runtime.md 3.5: proves what becomes of the other legal selections. In selections.c. */
void cover_other_selections(struct preparation *saved);

/* Reports a finding about the current resource, unless it has been told: see predict_once. */
modref_finding *tell(struct preparation *work, enum rule_id rule, struct place place,
                     const char *format, ...) PRINTF_LIKE(4, 5);
/* Logs the line, and quotes it in the finding. */
void tell_logged(struct preparation *work, modref_finding *finding, const char *line);
/* Reports a broken rule and logs `line`, which may be NULL. The game stops at its first refusal,
 * so later ones are reported but not logged. True if skip_validation lets the fault pass. */
bool fault(struct preparation *work, enum rule_id rule, struct place place, const char *line,
           const char *format, ...) PRINTF_LIKE(5, 6);
/* The same, with other advice than the rule's. */
bool fault_with_advice(struct preparation *work, enum rule_id rule, struct place place,
                       const char *line, const char *message, const char *advice);
void log_unless_refused(struct preparation *work, const char *line);
void leave_open(struct preparation *work, enum open_check check);
/* The same, with words that follow the usual reason. */
void leave_open_with(struct preparation *work, enum open_check check, const char *detail);
/* Later checks depend on this part's operation, and on nothing else of the selection. */
void turn_to_part(struct preparation *work, const struct part *part);

#define AT_PART(part) at_pointer("/target/components/%u", (part)->id)
#define AT_BONE(part, index) at_pointer("/meshes/%u/bones/%u", (part)->candidate->mesh, index)
#define log_line(work, ...) format_string((work)->scratch, __VA_ARGS__)
#define game_words(work, rule, number) game_text_in((work)->scratch, rule, number)

static inline bool is_changed(const struct part *part)
{
    return part->candidate->operation != BEM_KEEP;
}

/* True for a path of that region and exactly one more name. */
bool in_region(const char *path, const char *region);
/* False only if the profile shows that two renderers lie in different spaces. */
bool may_share_space(const struct game_renderer *a, const struct game_renderer *b);
/* Two renderers share a space. If that is unknown, it is left open and taken to be so. */
bool same_space(struct preparation *work, const struct game_renderer *a,
                const struct game_renderer *b);

/* runtime.md 3.2: the resource as seen from its NPC wrapper's child, or else as it is. In
 * root.c. */
const struct game_resource *unwrap_resource(struct arena *arena,
                                            const struct game_resource *resource);
/* runtime.md 4: every component finds its receiver. In matching.c. */
void match_receivers(struct preparation *work);
/* runtime.md 4.3: the slot that a repaired part lends for the one that the package names. In
 * repairs.c. */
uint32_t repaired_slot(const struct part *donor, uint32_t slot);
/* runtime.md 5.1: a new mesh borrows its bones and bind poses. In geometry.c. */
void prepare_geometry(struct preparation *work, struct part *part);
/* runtime.md 5.2 to 5.4: materials are copied, and get textures and overrides. In materials.c. */
void prepare_materials(struct preparation *work, struct part *part);
/* runtime.md 5.5: the root offset finds its transform. In root.c. */
void prepare_root_offset(struct preparation *work, const struct bound *previous);
/* runtime.md 6.2: Android moves the UI model's result to the world model. In world.c. */
void map_to_world(struct preparation *work, const struct game_resource *world);
/* runtime.md 6.3 and 6.4: what becomes of the proxies that cast a changed part's shadow. In
 * shadows.c. */
void take_over_world_shadows(struct preparation *work);
void take_over_explicit_shadows(struct preparation *work);
void take_over_desktop_shadows(struct preparation *work);
/* runtime.md 7: up to release 3.5, first person took away what follows the head. In first_person.c.
 */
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
