/* What the steps of one retargeting share. Only the manifest is edited. */
#ifndef MODREF_REPAIR_RETARGET_STATE_H
#define MODREF_REPAIR_RETARGET_STATE_H

#include "core/json_write.h"
#include "core/text.h"
#include "repair/retarget/retarget.h"

/* A list of names that may repeat. */
struct slot_list {
    struct bem_name_table table;
    struct names first_slots;
    uint32_t *counts; /* at a name's first slot: how many slots have it */
    uint32_t *next;   /* the next slot with the same name, or NONE */
};

/* A part's bones or materials, before and after. */
struct slot_move {
    struct slot_list before, after;
    uint32_t *new_slots; /* for each old slot; NONE where that is not certain */
};

/* A legacy target has both models. An explicit resource has only the first. */
enum model_role { UI_MODEL, WORLD_MODEL, MODEL_COUNT };

struct target_part {
    const struct bem_component *component;
    cJSON *json;
    uint32_t old_id, new_id;
    enum {
        PART_NOT_COMPARED, /* it stays as it is */
        PART_FOUND,
        PART_DROPPED
    } state;
    const struct game_renderer *renderers[MODEL_COUNT]; /* if it is found, at least the first */
    struct slot_move bones, materials;
    bool *lent_bones; /* for each new slot: some palette has it */
};

struct retargeting {
    struct job *job;
    struct arena *arena;
    struct bem_package *package;
    const struct profile_set *profiles;
    const struct retarget_request *request;

    cJSON *manifest; /* the new one */
    struct target_part *parts;
    const struct game_profile *profile; /* the first that describes a resource */
    bool platforms[BEM_PLATFORM_COUNT]; /* on which some resource was compared */
    bool is_partial;                    /* some part was not compared in full */
    bool has_aliases;

    struct names maps, asked;
    bool *used_maps;
    cJSON *changes, *questions;
};

/* notes.c: what the user decided, and what the user is told. */

/* The user's new name, or NULL. */
const char *mapped_name(struct retargeting *work, const char *name);

/* `part` may be NULL. */
void note_change(struct retargeting *work, const char *kind, const struct target_part *part,
                 const char *format, ...) PRINTF_LIKE(4, 5);
/* A warning about what was left as it is. */
void leave_unchecked(struct retargeting *work, struct place place, const char *advice,
                     const char *message);

enum { MOST_CANDIDATES = 3 };

struct question {
    enum question_kind { ASK_MESH, ASK_PATH, ASK_BONE, ASK_MATERIAL, ASK_TEXTURE } kind;
    const char *name;
    struct candidate {
        const char *name;
        size_t score;
    } candidates[MOST_CANDIDATES]; /* the best first */
};

/* Candidates are ordered by `rank`, and then by how alike the names begin and end. */
void offer(struct question *question, const char *name, unsigned rank);
/* False if the user has been asked about that name already. */
bool is_unasked(const struct retargeting *work, const struct question *question);
/* Stops the retargeting with an error. */
void ask(struct retargeting *work, const struct question *question, const struct target_part *part,
         struct place place, const char *problem);

/* slots.c: bones and materials, matched by name. */

bool list_slots(struct slot_list *list, struct arena *arena, struct bem_name_table table);
/* Both lists are made. False if the job has failed. */
bool match_slots(struct retargeting *work, struct slot_move *move);
/* The name that an old slot is sought by: the user's, or its own. */
const char *wanted_name(struct retargeting *work, const struct slot_move *move, uint32_t old_slot);
/* NONE unless exactly one slot has the name. */
uint32_t only_slot(const struct slot_list *list, const char *name);
void note_slot_changes(struct retargeting *work, const struct target_part *part,
                       const struct slot_move *move, const char *kind);
void ask_for_slot(struct retargeting *work, enum question_kind kind, const struct target_part *part,
                  uint32_t old_slot, struct place place);

/* The steps, in order. */

/* receivers.c: finds each part in the game. False if the profiles describe none of the resources.
 */
bool find_receivers(struct retargeting *work);
/* tables.c: gives each part the game's bones and materials. */
void update_tables(struct retargeting *work);
/* palettes.c */
void update_palettes(struct retargeting *work);
/* tables.c, once it is known which bones are lent. */
void update_aliases(struct retargeting *work);
/* materials.c: draws, operations and the textures that they bind. */
void update_materials(struct retargeting *work);
/* drivers.c */
void update_drivers(struct retargeting *work);
/* trial_load.c: has `load` judge the new manifest with the old payloads. False if it is refused. */
bool loads_in_game(struct retargeting *work);

static inline bool share_resource(const struct target_part *a, const struct target_part *b)
{
    return a->component->resource == b->component->resource;
}

#endif
