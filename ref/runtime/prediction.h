/* spec/runtime.md 9: what one launch, or one line of a script, comes to. */
#ifndef MODREF_RUNTIME_PREDICTION_H
#define MODREF_RUNTIME_PREDICTION_H

#include "bem/package.h"

/* When several things happen, the last of these that applies is the outcome of the whole. */
enum load_outcome {
    OUTCOME_ORIGINAL,
    OUTCOME_UNCHANGED,
    OUTCOME_DEFERRED,
    OUTCOME_UNLOADED,
    OUTCOME_RESTARTED,
    OUTCOME_RESTORED,
    OUTCOME_INHERITED,
    OUTCOME_LOADED,
    OUTCOME_UNDECIDED,
    OUTCOME_REFUSED
};

struct prediction {
    struct job *job;
    cJSON *result, *log, *resources, *bindings, *undecided;
    enum load_outcome outcome;
};

/* Fills `result`, which is the job's own or an object inside it. */
void prediction_start(struct prediction *out, struct job *job, cJSON *result);
void prediction_finish(struct prediction *out);

void predict_outcome(struct prediction *out, enum load_outcome outcome);
void predict_log(struct prediction *out, const char *line);
/* `resource` may be NULL. */
void predict_undecided(struct prediction *out, const char *check, const char *resource,
                       const char *reason);
const char *outcome_name(enum load_outcome outcome);

/* One of the game's messages in the rule table, counted from 0; it lives as long as the job. */
const char *game_text(struct job *job, enum rule_id rule, unsigned number);

/* Logs the line, and quotes it in the finding. */
void predict_logged(struct prediction *out, modref_finding *finding, const char *line);
/* The same for what makes the outcome a refusal. */
void predict_refusal(struct prediction *out, modref_finding *finding, const char *line);

/* For a finding that is about no place in a file. */
#define NOWHERE AT_ROOT

#endif
