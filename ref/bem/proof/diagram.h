/* Reduced multi-valued decision diagrams: exact sets of option combinations, however many there
 * are. There is one level for each group, and equal sets are the same node.
 *
 * All work counts against the job's limit on proof work. Past it the job fails and every result
 * is NEVER. */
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

struct diagram {
    struct arena *arena;
    const uint32_t *arity; /* the number of choices at each level */
    uint32_t level_count;
    uint64_t work;
    uint64_t search_allowance; /* if not 0, the most work that one diagram_maximise may do */
    LIST(struct diagram_node) nodes;
    LIST(node_id) children, pending;
    LIST(struct diagram_memo) memos;
    struct id_table node_table, memo_table;
};

bool diagram_start(struct diagram *diagram, struct arena *arena, const uint32_t *arity,
                   uint32_t level_count);

uint64_t diagram_work_left(const struct diagram *diagram);
/* Fails the job. */
void diagram_give_up(const struct diagram *diagram);

/* The combinations that have `choice` at `level`. */
node_id diagram_choice(struct diagram *diagram, uint32_t level, uint32_t choice);
node_id diagram_and(struct diagram *diagram, node_id a, node_id b);
node_id diagram_or(struct diagram *diagram, node_id a, node_id b);
node_id diagram_and_not(struct diagram *diagram, node_id a, node_id b);

/* What is left of a set once `choice` is made at `level`, which is not below the set's own. */
node_id diagram_child(const struct diagram *diagram, node_id set, uint32_t level, uint32_t choice);
bool diagram_holds(const struct diagram *diagram, node_id set, const uint32_t *choices);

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

struct maximum {
    uint64_t value;
    bool exact;        /* if not, the work ran out and `value` is the sum of all weights */
    uint32_t *choices; /* if exact, a combination that reaches it */
};

/* The largest value of a sum over a set that is not NEVER, nearest to `preferred` among equals.
 * Running out of work here does not fail the job. */
struct maximum diagram_maximise(struct diagram *diagram, node_id within, struct term_list *sum,
                                const uint32_t *preferred);

#endif
