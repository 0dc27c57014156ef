/* The mutator as a library for AFL_CUSTOM_MUTATOR_LIBRARY. MODREF_FUZZ_TARGET names the target. */
#include "mutator/mutator.h"

#include <stdlib.h>

struct session {
    struct mutator mutator;
    struct bytes output;
};

FUZZ_EXPORTED struct session *afl_custom_init(void *fuzzer, unsigned seed);
FUZZ_EXPORTED size_t afl_custom_fuzz(struct session *session, uint8_t *data, size_t size,
                                     uint8_t **out, uint8_t *other, size_t other_size,
                                     size_t capacity);
FUZZ_EXPORTED void afl_custom_deinit(struct session *session);

struct session *afl_custom_init(void *fuzzer, unsigned seed)
{
    (void)fuzzer;
    const char *target = getenv("MODREF_FUZZ_TARGET");
    struct session *session = calloc(1, sizeof *session);
    if (session)
        session->mutator = (struct mutator){.target = target ? target : "", .dice = {seed}};
    return session;
}

size_t afl_custom_fuzz(struct session *session, uint8_t *data, size_t size, uint8_t **out,
                       uint8_t *other, size_t other_size, size_t capacity)
{
    session->mutator.other = (struct bytes){other, other ? other_size : 0};
    bytes_free(&session->output);
    session->output = mutate_input(&session->mutator, (struct bytes){data, size});
    *out = session->output.data;
    return MIN(session->output.size, capacity);
}

void afl_custom_deinit(struct session *session)
{
    bytes_free(&session->output);
    free(session);
}
