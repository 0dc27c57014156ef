/* The mutator as libFuzzer calls it. It is compiled once for each target that it serves. */
#include "mutator/mutator.h"

/* libFuzzer is not instrumented, so MemorySanitizer has to be told which bytes it has written. */
#ifdef __has_feature
#if __has_feature(memory_sanitizer)
#include <sanitizer/msan_interface.h>
#define MARK_AS_WRITTEN(data, size) __msan_unpoison(data, size)
#endif
#endif
#ifndef MARK_AS_WRITTEN
#define MARK_AS_WRITTEN(data, size) ((void)0)
#endif

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
FUZZ_EXPORTED size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity,
                                             unsigned seed);
FUZZ_EXPORTED size_t LLVMFuzzerCustomCrossOver(uint8_t *data, size_t size, uint8_t *other,
                                               size_t other_size, uint8_t *out, size_t capacity,
                                               unsigned seed);

static size_t mutate_bytes(uint8_t *data, size_t size, size_t capacity)
{
    size_t new_size = LLVMFuzzerMutate(data, size, capacity);
    MARK_AS_WRITTEN(data, new_size);
    return new_size;
}

static size_t hand_over(struct bytes output, uint8_t *out, size_t capacity)
{
    size_t size = output.size <= capacity ? output.size : 0;
    memcpy(out, output.data, size);
    bytes_free(&output);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    MARK_AS_WRITTEN(data, size);
    struct mutator mutator = {FUZZ_TARGET_NAME, {seed}, .engine_mutate = mutate_bytes};
    size_t new_size = hand_over(mutate_input(&mutator, (struct bytes){data, size}), data, capacity);
    return new_size ? new_size : LLVMFuzzerMutate(data, size, capacity);
}

size_t LLVMFuzzerCustomCrossOver(uint8_t *data, size_t size, uint8_t *other, size_t other_size,
                                 uint8_t *out, size_t capacity, unsigned seed)
{
    MARK_AS_WRITTEN(data, size);
    MARK_AS_WRITTEN(other, other_size);
    struct mutator mutator = {FUZZ_TARGET_NAME, {seed}, .other = {other, other_size}};
    return hand_over(mutate_input(&mutator, (struct bytes){data, size}), out, capacity);
}
