#include "api/format.h"
#include "cli/answer.h"

void answer_validator(struct job *job, const char *file, const cJSON *request)
{
    (void)request;
    validate_input(job, &(modref_input){.path = file});
}
