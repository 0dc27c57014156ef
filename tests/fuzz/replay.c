/* Every fuzz target over its corpus and its regressions: one test for each target. */
#include "support/support.h"

#include "core/files.h"
#include "target.h"

#include <stdlib.h>

typedef void fuzz_target(const uint8_t *data, size_t size);

static size_t replay_folder(fuzz_target *target, const char *folder)
{
    struct path_list files = {0};
    if (file_facts(folder).kind == FILE_FOLDER)
        cr_assert(folder_files(&test_job()->arena, folder, &files));
    for (size_t i = 0; i < files.paths.count; i++) {
        size_t size;
        const char *bytes = read_bytes(text_of("%s/%s", folder, files.paths.items[i]), &size);
        /* A block of the exact size, so that the sanitizer sees a read past its end. */
        uint8_t *exact = malloc(MAX(size, 1));
        cr_assert(exact);
        target(memcpy(exact, bytes, size), size);
        free(exact);
    }
    return files.paths.count;
}

static void replay(fuzz_target *target, const char *name)
{
    target((const uint8_t *)"", 0);
    size_t seeds = replay_folder(target, project_path(text_of("corpora/fuzz/%s", name)));
    cr_assert_gt(seeds, 0, "corpora/fuzz/%s has no seed", name);
    replay_folder(target, project_path(text_of("corpora/fuzz/regressions/%s", name)));
}

#define ENTRY(name)                                                                                \
    Test(fuzz_replay, name)                                                                        \
    {                                                                                              \
        replay(fuzz_##name, #name);                                                                \
    }
#include "fuzz_targets.inc"
