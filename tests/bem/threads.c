/* Payloads that are read on several threads give the report of one thread. */
#include "bem/packages.h"

#include "bem/content/content.h"
#include "packages/recipe.h"

/* Just over the mebibyte from which threads are used. */
static struct bytes large_package(void)
{
    struct recipe recipe = driven_recipe(8000, 3000, 100);
    recipe.components = 3;
    recipe.textures = 2;
    recipe.texture_edge = 512;
    return recipe_package(&recipe);
}

static const char *report_with(const modref_input *input, unsigned threads)
{
    modref_options options = DEFAULT_OPTIONS;
    options.threads = threads;
    modref_report *report = modref_validate(input, &options);
    const char *json = text_of("%s", modref_report_json(report));
    modref_report_free(report);
    return json;
}

Test(bem_threads, damage_anywhere_is_reported_as_on_one_thread)
{
    struct bytes package = large_package();
    uint64_t seed = 3;
    unsigned content_faults = 0, damaged_frames = 0;
    for (int round = 0; round < 24; round++) {
        uint8_t *bytes = NEW(&test_job()->arena, uint8_t, package.size);
        memcpy(bytes, package.data, package.size);
        for (int edit = 0; edit < round; edit++)
            bytes[package.size - 1 - random_below(&seed, (uint32_t)package.size - 8000)] = 0xFF;
        modref_input input = {.data = bytes, .size = package.size};
        if (round % 2)
            input = (modref_input){.path = write_bytes("damaged.bem", bytes, package.size)};
        const char *expected = report_with(&input, 1);
        cr_assert_str_eq(report_with(&input, 2 + (unsigned)round % 3), expected);
        content_faults += strstr(expected, "bem.skin.") || strstr(expected, "index-range");
        damaged_frames += strstr(expected, "bem.zstd.") != NULL;
    }
    cr_assert(content_faults && damaged_frames, "the edits should reach both kinds of fault");
    bytes_free(&package);
}

/* How many payloads are read ahead of their turn. */
static unsigned read_ahead(const struct source *source, unsigned threads, const bool *wanted)
{
    struct bem_container container;
    source->job->options.threads = threads;
    cr_assert(bem_read_container(&container, &source->job->arena, source));
    struct scan *scans = NEW(&source->job->arena, struct scan, container.payload_count);
    scan_on_threads(scans, &container, wanted);
    unsigned count = 0;
    for (uint32_t id = 0; id < container.payload_count; id++) {
        cr_assert_eq(container.payloads[id].has_decoded, scans[id].decoded);
        count += scans[id].decoded;
    }
    return count;
}

static bool read_with_a_state(const struct source *source, uint64_t offset, void *buffer,
                              size_t size)
{
    return source_read(source->origin, offset, buffer, size);
}

Test(bem_threads, only_what_is_large_wanted_and_safe_to_share_is_read_ahead)
{
    enum { PAYLOADS = 3 * MESH_PAYLOADS + 2 + 2 };
    struct bytes package = large_package();
    struct source source = source_from_memory(test_job(), package.data, package.size);
    struct source entry = {test_job(), package.size, read_with_a_state, &source, 0};
    bool wanted[PAYLOADS] = {true, true};
    cr_assert_eq(read_ahead(&source, 3, NULL), PAYLOADS);
    cr_assert_eq(read_ahead(&source, 1, NULL), 0);
    cr_assert_eq(read_ahead(&entry, 3, NULL), 0);
    cr_assert_eq(read_ahead(&source, 3, wanted), 0);
    memset(wanted, true, PAYLOADS - 1);
    cr_assert_eq(read_ahead(&source, 3, wanted), PAYLOADS - 1);
    bytes_free(&package);
}
