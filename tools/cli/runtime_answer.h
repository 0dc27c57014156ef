/* The operations of the `runtime` conformance profile. Each file of runtime_answers/ is named
 * after a request's "operation" and defines its runtime_answer_NAME, as in cli/answer.h. */
#ifndef MODREF_CLI_RUNTIME_ANSWER_H
#define MODREF_CLI_RUNTIME_ANSWER_H

#include "core/job.h"

#define ENTRY(operation)                                                                           \
    void runtime_answer_##operation(struct job *job, const char *file, const cJSON *request);
#include "runtime_answers.inc"
#undef ENTRY

#endif
