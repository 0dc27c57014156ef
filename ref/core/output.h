/* Output files, written whole or not at all and never over an input. Each is written under a
 * temporary name; outputs_commit puts all of the job's in place, and job_end removes any left. */
#ifndef MODREF_CORE_OUTPUT_H
#define MODREF_CORE_OUTPUT_H

#include "core/job.h"

/* What a front end adds to that, through the options. */
struct output_guard {
    bool forces; /* any file may be replaced, even an input */
    /* Fails the job unless the finished file at `temporary` may take the place of that at `path`.
     */
    void (*approve)(void *user, struct job *job, const char *path, const char *temporary);
    /* Is called when all of a job's files are approved, just before they are put in place. */
    void (*make_room)(void *user, const struct job *job);
    /* Every change to a job's outputs, on disk and in its list, lies between these two. */
    void (*hold)(void);
    void (*release)(struct job *job);
    void *user;
};

/* What `other` has read counts as input of `job` too. */
void protect_inputs_of(struct job *job, const struct job *other);
/* So does a file that it has not opened. */
void protect_path(struct job *job, const char *path);
bool is_input_of(const struct job *job, const char *path);

/* Creates the folders on the way. NULL on failure; the calls below take NULL and do nothing. */
struct output *output_create(struct job *job, const char *path);
void output_write(struct output *output, const void *bytes, size_t size);
void output_write_at(struct output *output, uint64_t offset, const void *bytes, size_t size);
/* False if the job has failed. */
bool output_close(struct output *output);
/* Where the bytes are until the commit: for reading them back. */
const char *output_temporary_path(const struct output *output);

/* Creates, writes and closes. */
bool output_file(struct job *job, const char *path, const void *bytes, size_t size);

/* Does nothing if the job has failed. Every output must have been closed. */
bool outputs_commit(struct job *job);
/* The same, with `path` as the result's "output". No allocation can fail once files are in place.
 */
bool outputs_commit_as(struct job *job, const char *path);
/* Removes one file, which only served on the way to the others. */
void output_remove(struct output *output);
void outputs_discard(struct job *job);
/* The same for a signal handler, which must then end the process. */
void outputs_abandon(const struct job *job);

#endif
