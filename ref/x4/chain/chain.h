/* Following the links from content.xml to the last texture (spec/x4.md 8). */
#ifndef MODREF_X4_CHAIN_CHAIN_H
#define MODREF_X4_CHAIN_CHAIN_H

#include "rig/model.h"
#include "x4/near_miss.h"
#include "x4/reading.h"

/* struct x4_chain chain = x4_chain_start(arena, mod); */
struct x4_chain {
    struct arena *arena;
    const struct x4_mod *mod;

    /* From the files' bytes, which x4_verify reads once. */
    LIST(struct x4_material_use {
        const struct x4_file *actor;
        const char *material;
    })
    material_uses;
    struct names texture_heads; /* an enum texture_head by key */

    struct names stock_names;     /* the links of the game's own libraries, by kind */
    struct names used_files;      /* by key: those that a ref leads to */
    struct names suggested_files; /* by key: those that a broken ref probably meant */
    bool has_noted_folder;
    uint64_t tried_letters, stock_searches; /* for near misses */

    uint64_t unfollowed; /* links */
    const char *first_unfollowed;
};

/* chain.c */

struct x4_chain x4_chain_start(struct arena *arena, const struct x4_mod *mod);
void x4_chain_add_actor(struct x4_chain *chain, const struct x4_file *file,
                        const struct model *model);
/* Reports every broken link to the arena's job. */
void x4_follow_chain(struct x4_chain *chain);

/* For the rest of this folder. */

/* Whether a name that this library lacks is lacking in the game too. */
bool chain_knows_all_of(const struct x4_chain *chain, enum x4_role library);
/* Whether the game's own libraries have this link. Its kind is the rule that judges it. */
bool chain_is_stock_link(struct x4_chain *chain, enum rule_id kind, const char *name);
void chain_leave_unfollowed(struct x4_chain *chain, const char *kind, const char *name);
/* False if no candidate can be better, or once the limit on all such searches is reached. */
bool chain_may_try(struct x4_chain *chain, const struct near_miss *miss);

/* refs.c: a ref that the mod wrote, and the file that it leads to, or NULL. */
struct chain_ref {
    enum x4_role kind; /* actor, motion or texture */
    const char *what;  /* for the message: "the torso ref" */
    const char *text;
    struct x4_origin origin;
    const struct x4_file *file;
};
void chain_follow_ref(struct x4_chain *chain, const struct chain_ref *ref);

void chain_check_macros(struct x4_chain *chain);    /* macros.c: pools, macros and components */
void chain_check_materials(struct x4_chain *chain); /* materials.c */
void chain_check_layout(struct x4_chain *chain);    /* layout.c: content.xml and libraries */
void chain_check_unused(struct x4_chain *chain);    /* layout.c: files that nothing leads to */

#endif
