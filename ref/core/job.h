/* One operation on one input: its options, its memory, its findings and its result.
 *
 * Two things can go wrong. A fault of the input is a finding (core/findings.h), and work goes on.
 * A failure (I/O, memory, a limit) means that the input cannot be judged: the first one sticks,
 * later findings are dropped, and callers only have to stop without harm.
 *
 * A child job keeps its findings and its failure to itself until they are handed over, and shares
 * its parent's memory limit. */
#ifndef MODREF_CORE_JOB_H
#define MODREF_CORE_JOB_H

#include "core/arena.h"
#include "core/rules.h"

#include <cJSON.h>
#include <stdatomic.h>

enum { MOST_THREADS = 256 };

struct image;

struct modref_options {
    modref_allocator resize;
    void *resize_user;
    uint64_t limits[MODREF_LIMIT_ZSTD_WINDOW + 1];
    const char *selection[MODREF_SELECT_PLATFORM + 1];
    bool skip_validation;
    bool ignored[RULE_COUNT];
    unsigned threads; /* 1 to MOST_THREADS */
    modref_progress progress;
    void *progress_user;

    /* For front ends; the public API sets none of these. */
    /* NULL means that the job has failed. */
    struct rig *(*import_fbx)(struct arena *arena, const char *path, double unit);
    /* For the PNG and JPEG files of a rig. If the job has not failed, *fault says why it is false.
     */
    bool (*decode_picture)(struct image *image, struct arena *arena, const uint8_t *bytes,
                           size_t size, const char **fault);
    /* Is shown each part of a report as soon as it is finished; the part is then let go. */
    void (*take_part)(void *user, const modref_report *part);
    void *take_part_user;
    const struct output_guard *guard; /* see core/output.h */
};

extern const modref_options DEFAULT_OPTIONS;

enum { FAILURE_SIZE = 1024, JOB_POOL_SIZE = 16384 };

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
    struct job *parent; /* or NULL */

    /* The bytes that the whole operation holds, on all its threads: the outermost job's total. */
    atomic_size_t *operation_memory, total_memory;
    uint64_t memory_used, memory_peak; /* of this job alone */
    /* For the first small blocks of an outermost job. A caller's allocator is asked for each. */
    struct pool pool;
    void *pool_start;
    uint64_t decoded_bytes;
    uint64_t proof_work, spare_proof_work; /* steps, for verdicts and for figures */

    bool failed, over_limit;
    bool lacks_memory; /* an allocation was refused, by the limit or by the allocator */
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
    struct job *next_writer; /* for the guard's list of the jobs that have outputs */
};

void job_start(struct job *job, const modref_options *options, const char *label);
/* For a job that lies in `size` bytes from the allocator, which count against its limit. */
void job_start_holding(struct job *job, const modref_options *options, size_t size);
void job_end(struct job *job);

/* Only reads the parent, so any thread may start a child. It must end before its parent does. */
void job_start_child(struct job *child, struct job *parent, const char *label);
/* A child of the arena's job that ends when the arena is cleared. NULL if there is no memory. */
struct job *job_new_child(struct arena *arena, const char *label);
/* Gives the parent the child's inputs, which no output may replace, and its failure, after
 * "WHAT: " unless `what` is NULL. False if the parent has failed. */
bool job_hand_over(const struct job *child, const char *what);
/* That, and then job_end. */
bool job_end_child(struct job *child, const char *what);

struct parallel_work {
    void (*run)(void *user, size_t index);
    /* Or NULL. It is called in order, one at a time, so that its effects do not depend on timing.
     */
    void (*finish)(void *user, size_t index);
    void *user;
};

/* Does the work for each index below `count`, on as many threads as the options allow. `run` may
 * use the job only to start children. */
void job_run_parallel(struct job *job, size_t count, const struct parallel_work *work);

void job_progress(const struct job *job, const char *what, uint64_t done, uint64_t total);

/* These three return false, so that a caller can return them. */
bool job_fail(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
bool job_over_limit(struct job *job, const char *format, ...) PRINTF_LIKE(2, 3);
bool job_out_of_memory(struct job *job);

/* Counts bytes that are about to be decoded against the limit. */
bool job_charge_decoded(struct job *job, uint64_t bytes);

modref_verdict job_verdict(const struct job *job);
const char *verdict_name(modref_verdict verdict);

/* Why a job could not read something: its first error, else its failure, else "". */
const char *job_first_fault(const struct job *job);

/* The report, with the members of `result`, as one line of JSON. It only reads the job. */
struct json_printer;
void job_put_json(struct json_printer *printer, const struct job *job, const cJSON *result);
/* The same with the job's own result, in an arena; NULL if that arena's job has no memory. */
const char *job_json(struct arena *arena, const struct job *job);

#endif
