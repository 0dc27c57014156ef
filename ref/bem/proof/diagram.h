/* Reduced multi-valued decision diagrams: exact sets of option combinations, however many there
 * are. Each group has one level, and equal sets are the same node. An array of choices is always in
 * the order of the groups, whatever that of the levels.
 *
 * All work counts against the job's limit on proof work. Past it the job fails, and no result means
 * anything. */
#ifndef MODREF_BEM_PROOF_DIAGRAM_H
#define MODREF_BEM_PROOF_DIAGRAM_H

#include "core/id_table.h"
#include "core/job.h"

typedef uint32_t node_id;
enum { NEVER, ALWAYS };

struct diagram_node {
    uint32_t level; /* level_count for NEVER and ALWAYS */
    uint32_t first_child;
};

struct effort {
    uint64_t left;    /* steps */
    bool is_optional; /* running out does not fail the job */
    bool ran_out;
};

struct diagram {
    struct arena *arena;
    uint32_t level_count;
    uint32_t *arity, *group_at; /* for each level: its number of choices, and its group */
    uint32_t *level_of;         /* for each group */
    struct effort effort;
    uint64_t spare_work; /* for figures that no verdict needs; not a part of `effort` */
    LIST(struct diagram_node) nodes;
    LIST(node_id) children, pending;
    LIST(struct diagram_memo) memos;
    struct id_table node_table, memo_table;
};

/* `arity` is by group, and `order` has the group of each level. */
bool diagram_start(struct diagram *diagram, struct arena *arena, const uint32_t *arity,
                   const uint32_t *order, uint32_t group_count);

/* False once the work has run out or the job has failed. */
bool diagram_spend(struct diagram *diagram, uint64_t steps);
bool diagram_is_sound(const struct diagram *diagram);
/* Fails the job. */
void diagram_give_up(const struct diagram *diagram);

/* Between these two, work comes out of half of the spare work. If that runs out, the second gives
 * false and the sets made in between mean nothing, but the diagram can be used on. */
struct effort diagram_begin_optional(struct diagram *diagram);
bool diagram_end_optional(struct diagram *diagram, struct effort before);

/* The combinations in which `group` has `choice`. */
node_id diagram_choice(struct diagram *diagram, uint32_t group, uint32_t choice);
node_id diagram_and(struct diagram *diagram, node_id a, node_id b);
node_id diagram_or(struct diagram *diagram, node_id a, node_id b);
node_id diagram_and_not(struct diagram *diagram, node_id a, node_id b);

/* What is left of a set once `choice` is made at `level`, which is not below the set's own. */
node_id diagram_child(const struct diagram *diagram, node_id set, uint32_t level, uint32_t choice);
bool diagram_holds(struct diagram *diagram, node_id set, const uint32_t *choices);

/* Changes `choices`, only where it must, into a member of a set that is not NEVER. */
void diagram_example(const struct diagram *diagram, node_id set, uint32_t *choices);

/* The number of members, in decimal. In count.c. */
const char *diagram_count(struct diagram *diagram, node_id set);

/* A weight that counts in the combinations of a set. All from here on is in maximise.c. */
struct term {
    node_id when;
    uint64_t weight;
};

struct term_list {
    LIST(struct term) terms;
};

void add_term(struct diagram *diagram, struct term_list *sum, node_id when, uint64_t weight);
uint64_t sum_of_weights(const struct term_list *sum);

struct maximum {
    uint64_t value;
    bool exact;        /* if not, the work ran out and `value` is an upper bound */
    uint32_t *choices; /* if exact, a combination that reaches it */
};

/* The largest value of a sum over a set that is not NEVER, nearest to `preferred` among equals. */
struct maximum diagram_maximise(struct diagram *diagram, node_id within, struct term_list *sum,
                                const uint32_t *preferred);

#endif
