/* The mutator as libFuzzer calls it. It is compiled once for each BEM target. */
#include "mutator/mutator.h"

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
FUZZ_EXPORTED size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                                             unsigned seed);
FUZZ_EXPORTED size_t LLVMFuzzerCustomCrossOver(uint8_t *data, size_t size, uint8_t *other,
                                               size_t other_size, uint8_t *out, size_t capacity,
                                               unsigned seed);

static size_t hand_over(struct bytes output, uint8_t *out, size_t capacity)
{
    size_t size = output.size <= capacity ? output.size : 0;
    memcpy(out, output.data, size);
    bytes_free(&output);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    struct mutator mutator = {FUZZ_TARGET_NAME, {seed}, .engine_mutate = LLVMFuzzerMutate};
    size_t new_size = hand_over(mutate_input(&mutator, (struct bytes){data, size}), data, capacity);
    return new_size ? new_size : LLVMFuzzerMutate(data, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(uint8_t *data, size_t size, uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t capacity, unsigned seed)
{
    struct mutator mutator = {FUZZ_TARGET_NAME, {seed}, .other = {other, other_size}};
    return hand_over(mutate_input(&mutator, (struct bytes){data, size}), out, capacity);
}
