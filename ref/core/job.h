/* One operation on one input: its options, its memory, its findings and its result.
 *
 * Two things can go wrong. A fault of the input is a finding (core/findings.h), and work goes on.
 * A failure (I/O, memory, a limit) means that the input cannot be judged: the first one sticks,
 * later findings are dropped, and callers only have to stop without harm. */
#ifndef MODREF_CORE_JOB_H
#define MODREF_CORE_JOB_H

#include "core/arena.h"
#include "core/rules.h"

#include <cJSON.h>

struct modref_options {
    modref_allocator resize;
    void *resize_user;
    uint64_t limits[MODREF_LIMIT_ZSTD_WINDOW + 1];
    const char *selection[MODREF_SELECT_PLATFORM + 1];
    bool skip_validation;
    bool ignored[RULE_COUNT];
};

extern const modref_options DEFAULT_OPTIONS;

enum { FAILURE_SIZE = 1024 };

struct finding {
    modref_finding shown;
    enum rule_id rule;
};

/* A job must not move once started, and belongs to one thread. */
struct job {
    modref_options options;
    const char *label;  /* "file" in the report */
    const char *member; /* the file inside an archive or mod that findings are about, or NULL */
    struct arena arena; /* lives until job_end */
    uint64_t memory_used, memory_peak, decoded_bytes;

    bool failed, over_limit;
    char failure[FAILURE_SIZE];

    LIST(struct finding) findings;
    struct finding discarded;          /* what report() hands out for a finding it does not list */
    uint8_t listed[RULE_COUNT];        /* findings listed, by rule */
    uint64_t counts[MODREF_ERROR + 1]; /* by severity, listed or not */
    uint64_t ignored_count;
    uint64_t errors; /* ignored ones too: compare it before and after a step to see if it held */

    cJSON *result; /* the operation's own members of the report; never NULL unless failed */

    LIST(struct file_identity) inputs;
    struct output *outputs;
};

void job_start(struct job *job, const modref_options *options, const char *label);
void job_end(struct job *job);

/* These three return false, so that a caller can return them. */
bool job_fail(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
bool job_over_limit(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
bool job_out_of_memory(struct job *job);

/* Counts bytes that are about to be decoded against the limit. */
bool job_charge_decoded(struct job *job, uint64_t bytes);

modref_verdict job_verdict(const struct job *job);
const char *verdict_name(modref_verdict verdict);

/* The report as one line of JSON, owned by the job; NULL if memory ran out. */
const char *job_json(struct job *job);

#endif
