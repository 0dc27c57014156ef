/* Puts a request to an implementation, in whichever way it takes them, and reads its reply. */
#ifndef CONFORM_ASK_H
#define CONFORM_ASK_H

#include "json.h"
#include "options.h"
#include "os.h"

/* One for each job. It starts with only `protocol` and `job` set. */
typedef struct {
    const protocol *protocol;
    unsigned job;
    child *stream;
    size_t answered; /* By that process */
} implementation;

typedef enum {
    ACCEPTS,
    REJECTS,
    CANNOT_JUDGE,
    /* From here on the implementation has decided nothing. */
    OTHER_STATUS,
    NO_ANSWER,
    UNFLUSHED,
    CRASH,
    TIME_OUT
} reply_kind;

typedef struct {
    reply_kind kind;
    int status;
    cJSON *answer;    /* At level 2, if it decided */
    text got;         /* What came, in words */
    text diagnostics; /* The end of its standard error, as printable lines */
    double seconds;
} reply;

reply ask(implementation *asked, const cJSON *request);
/* Takes over an answer that was made elsewhere. */
reply reply_from(cJSON *answer);
void free_reply(reply *given);
/* Ends the process of a stream, if one runs. */
void stop_implementation(implementation *asked);

bool has_decided(const reply *given);
reply_kind decision_of(const char *verdict);
/* "accept", "reject" or "unjudged". */
const char *decision_name(reply_kind decision);
/* How a reply of this kind is wrong, if it is: "accepted", "a crash" and so on. */
const char *symptom_of(reply_kind kind);
void put_verdict(text *to, const cJSON *answer);

/* Runs a command to its end, with no input. */
process run_to_end(const char *command, double timeout);
void free_process(process *seen);

#endif
