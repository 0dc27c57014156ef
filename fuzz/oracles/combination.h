/* spec/bem.md 6.9, 6.10 and 11.2 for one combination, evaluated straight from the manifest's JSON.
 * The manifest must have no error, those of the proof and the budgets aside. */
#ifndef MODREF_FUZZ_ORACLES_COMBINATION_H
#define MODREF_FUZZ_ORACLES_COMBINATION_H

#include "model/draft.h"

enum { MAX_GROUPS = 64, MAX_PARAMETERS = 64 };

/* The appearances of a 1.0 package are the choices of its only group. */
struct combination {
    const struct draft *draft;
    uint32_t group_count;
    uint32_t saved[MAX_GROUPS];
    bool available[MAX_GROUPS]; /* set by assess */
};

struct combination default_combination(const struct draft *draft);
uint32_t choice_count(const struct combination *combination, uint32_t group);
/* Counts like an odometer; false when it comes round to all zeros. */
bool next_combination(struct combination *combination);

/* An options string or, in 1.0, the id of an appearance. False if the package has no such thing. */
bool parse_combination(struct combination *combination, const char *text);
struct bytes print_combination(const struct combination *combination);

/* The saved tick of each parameter. False if the string is not valid. */
bool parse_ticks(uint32_t *ticks, const cJSON *manifest, const char *text);

/* These two need an assessed combination.
 * Whether the condition under that key, if there is one, is true. */
bool holds(const struct combination *combination, const cJSON *owner, const char *key);
/* The first true operation of a component, or NULL. */
const cJSON *operation_of(const struct combination *combination, uint32_t component);

enum claim {
    CLAIM_CANDIDATE,
    CLAIM_ONE_CANDIDATE,
    CLAIM_SLOT_CANDIDATE,
    CLAIM_ONE_SLOT_CANDIDATE,
    CLAIM_DRAW,
    CLAIM_BINDING_BUDGET,
    CLAIM_DRAW_BUDGET,
    CLAIM_COUNT
};

enum budget_figure { BINDINGS, DECODED_BYTES, RESIDENT_BYTES, DRAWS, INDICES, FIGURE_COUNT };

struct assessment {
    bool legal;
    bool distinct; /* every unavailable group has its default */
    bool broken[CLAIM_COUNT];
    uint64_t figures[FIGURE_COUNT];
};

struct assessment assess(struct combination *combination);

#endif
