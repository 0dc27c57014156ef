/* The reference as an implementation under test (docs/implementers.md). Each file of answers/ is
 * named after a conformance profile and defines its answer_NAME, which reports findings and fills
 * job->result. The job's options already hold the request's selection and skip_validation. */
#ifndef MODREF_CLI_ANSWER_H
#define MODREF_CLI_ANSWER_H

#include "core/job.h"

#define ENTRY(profile)                                                                             \
    void answer_##profile(struct job *job, const char *file, const cJSON *request);
#include "answers.inc"
#undef ENTRY

#endif
