/* spec/bem.md 6.9 and 6.10: one selection of a sound package. */
#ifndef MODREF_BEM_SELECTION_H
#define MODREF_BEM_SELECTION_H

#include "bem/package.h"

struct bem_selection {
    struct bem_package *package;
    uint32_t *saved;               /* a choice for each group */
    uint32_t *effective;           /* the same, or NONE while the group is unavailable */
    uint32_t *saved_ticks, *ticks; /* for each parameter; `ticks` is neutral while unavailable */
    uint32_t *slot_textures;       /* a texture or NONE for each slot */
    /* The true candidate of each component; NULL where the resource or platform leaves it out. */
    const struct bem_candidate **candidates;
};

/* `wanted` is indexed by modref_selector, as job->options.selection is; NULL means the default.
 * Checks the strings, then the proof's rules and budgets for this one selection. Reads no payload.
 * False after any error. */
bool bem_select(struct bem_selection *selection, struct arena *arena, struct bem_package *package,
                const char *const wanted[]);

bool bem_holds(const struct bem_selection *selection, const struct bem_condition *condition);

/* The texture that an entry of a texture list binds, or NONE. */
uint32_t bem_bound_texture(const struct bem_selection *selection, struct bem_texture_entry entry);

/* Whether the draw is true. To this and the next, a NULL selection has every draw. */
bool bem_has_draw(const struct bem_selection *selection, const struct bem_draw *draw);

/* The indices that a replacing mesh uploads. */
uint64_t bem_selected_index_count(const struct bem_selection *selection,
                                  const struct bem_mesh *mesh);

/* Canonical saved strings. For a 1.0 package, the options are the id of the appearance. */
const char *bem_options_text(struct arena *arena, const struct bem_package *package,
                             const uint32_t *saved);
const char *bem_parameters_text(struct arena *arena, const struct bem_selection *selection);

/* What a selection reads (1.5), as flags by index. */
struct bem_usage {
    bool *meshes, *textures, *payloads;
    bool *contributing; /* the payloads, less those of frames that have no weight */
};
bool bem_find_usage(struct bem_usage *usage, struct arena *arena,
                    const struct bem_selection *selection);

/* spec/bem.md 6.10: reading the saved strings. Each reports its first fault, as the game does. */

void read_saved_options(struct bem_selection *selection, const char *appearance,
                        const char *options);
void read_saved_parameters(struct bem_selection *selection, const char *parameters);

#endif
