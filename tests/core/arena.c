#include "core/json.h"
#include "support/support.h"

enum { BLOCKS = 400, LARGEST = 700 };

static bool is_all(const uint8_t *bytes, size_t size, uint8_t value)
{
    while (size && bytes[size - 1] == value)
        size--;
    return !size;
}

/* Far more than the job's pool holds, so that blocks move within it and out of it. */
Test(core_arena, blocks_keep_their_bytes_and_gain_zeros_wherever_they_lie)
{
    struct job job;
    job_start(&job, NULL, NULL);
    uint64_t seed = 1, before = job.memory_used;
    struct arena arena = {.job = &job};
    uint8_t *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0}, faults = 0;
    for (uint32_t step = 0; step < 10 * BLOCKS; step++) {
        size_t i = random_below(&seed, step / 10 + 1), size = random_below(&seed, LARGEST);
        size_t kept = MIN(size, sizes[i]);
        blocks[i] = arena_resize(&arena, blocks[i], sizes[i] = size, 1);
        faults += (uintptr_t)blocks[i] % 16 || !is_all(blocks[i], kept, (uint8_t)(i | 1)) ||
                  !is_all(blocks[i] + kept, size - kept, 0);
        memset(blocks[i], (uint8_t)(i | 1), size);
    }
    cr_assert_eq(faults, 0);
    arena_clear(&arena);
    cr_assert(job.memory_used == before && job.total_memory == before);
    job_end(&job);
}

Test(core_arena, a_size_that_overflows_is_over_the_limit)
{
    const uint64_t counts[] = {UINT64_MAX / 8 + 1, UINT64_MAX / 8, UINT64_MAX / 16};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        struct job job;
        job_start(&job, NULL, NULL);
        cr_assert(!NEW(&job.arena, uint64_t, counts[i]) && job.over_limit);
        job_end(&job);
    }
}

#ifdef HAS_ADDRESS_SANITIZER
static bool is_fenced(char *memory, size_t size)
{
    bool fenced = !__asan_region_is_poisoned(memory, size);
    for (size_t i = 0; i < 16; i++)
        fenced &= __asan_address_is_poisoned(memory + size + i) != 0;
    return fenced;
}

Test(core_arena, the_sanitizer_sees_each_block_and_piece_by_itself)
{
    struct arena *arena = &test_job()->arena;
    struct pool pool = {0};
    size_t faults = 0;
    for (size_t size = 1; size < LARGEST; size++) {
        char *block = NEW(arena, char, size), *piece = arena_cut(arena, &pool, size);
        faults += !NEW(arena, char, 1) || !arena_cut(arena, &pool, 1);
        faults += !is_fenced(block, size) || !is_fenced(piece, size);
        arena_release(arena, block);
        faults += !__asan_address_is_poisoned(block);
    }
    cr_assert_eq(faults, 0);
    cJSON *json = json_parse(arena, "{\"key\":\"value\",\"b\":1}", 21, &(struct json_fault){0});
    cr_assert(is_fenced((char *)json->child, sizeof *json) && is_fenced(json->child->string, 4) &&
              is_fenced(json->child->valuestring, 6));
}
#endif
