#include "bem/packages.h"
#include "bem/payload.h"
#include "core/json.h"

#include <signal.h>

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

static bool ends_after(const void *memory, size_t size)
{
    return __asan_region_is_poisoned((void *)memory, size + 1) == (const char *)memory + size;
}

Test(core_arena, the_sanitizer_sees_what_lies_before_a_block)
{
    char *block = NULL;
    size_t faults = 0;
    for (size_t size = 1; size < LARGEST; size++) {
        block = arena_resize(&test_job()->arena, block, size, 1);
        for (size_t back = 1; back <= RED_ZONE; back++)
            faults += !__asan_address_is_poisoned(block - back);
    }
    cr_assert_eq(faults, 0);
}

Test(core_arena, the_sanitizer_sees_the_spare_room_of_a_list_and_of_a_text)
{
    struct three {
        char bytes[3];
    };
    LIST(struct three) list = {0};
    struct text text = {.arena = &test_job()->arena};
    size_t faults = 0;
    for (size_t count = 1; count < LARGEST; count++) {
        LIST_ADD(text.arena, list);
        text_add(&text, "abc");
        faults += !ends_after(list.items, 3 * count) || !ends_after(text.bytes, 3 * count + 1);
    }
    cr_assert_eq(faults, 0);
}

Test(core_arena, the_sanitizer_sees_the_end_of_binary_input)
{
    struct arena *arena = &test_job()->arena;
    struct source source = source_from_memory(test_job(), "abcde", 5);
    cr_assert(ends_after(source_load_binary(&source, arena, 1, 3), 3));
    cr_assert(ends_after(load_binary_file(arena, write_text("a", "abcde"), 5, &(size_t){0}), 5));
}

Test(core_arena, the_sanitizer_sees_the_end_of_a_payload_after_a_larger_one)
{
    static const uint8_t bytes[100];
    const struct blob payloads[] = {{bytes, 100}, {bytes, 7}};
    modref_input input = binary_package(1, "{}", payloads, 2);
    struct source source = source_from_memory(test_job(), input.data, input.size);
    struct bem_container container;
    cr_assert(bem_read_container(&container, &test_job()->arena, &source));
    for (uint32_t id = 0; id < 2; id++) {
        struct payload_reader reader;
        payload_open(&reader, &container, id);
        cr_assert(ends_after(payload_next(&reader, 1, &(size_t){0}), payloads[id].size));
        payload_close(&reader);
    }
}

Test(core_arena, a_read_past_a_slice_stops_a_sanitizer_build, .signal = SIGABRT)
{
    struct source whole = source_from_memory(test_job(), "abcde", 5);
    struct source slice = source_slice(&whole, 1, 2);
    fclose(stderr);
    source_read(&slice, 1, (char[2]){0}, 2);
}
#endif
