/* A release ZIP, or a .cat, a NUL and its .dat. Entries tile the .dat and stay inside the mod. */
#include "x4_mods.h"

#include "x4/input.h"

static void require_tiling(const struct x4_catalog *catalog)
{
    uint64_t offset = 0;
    for (size_t i = 0; i < catalog->entries.count; i++) {
        const struct x4_entry *entry = &catalog->entries.items[i];
        FUZZ_REQUIRE(entry->file.offset == offset && offset + entry->file.size >= offset);
        offset += entry->file.size;
        if (entry->is_readable)
            FUZZ_REQUIRE(offset <= catalog->data->size && path_stays_inside(entry->file.path));
    }
    FUZZ_REQUIRE(offset == catalog->indexed_bytes);
}

void fuzz_x4_catalog(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct source whole = source_from_memory(&job, data, size), halves[2];
    split_at_nul(&job, data, size, halves);
    struct x4_file index = file_in_memory("ext_01.cat", &halves[0]);
    struct x4_file bytes = file_in_memory("ext_01.dat", &halves[1]);
    struct x4_file_list files = {0};
    if (x4_form_of(&job, NULL, &whole) == X4_RELEASE_ZIP) {
        x4_list_input(&files, &job.arena, X4_RELEASE_ZIP, NULL, &whole);
    } else {
        x4_list_add(&job.arena, &files, &index);
        x4_list_add(&job.arena, &files, &bytes);
    }

    struct x4_mod mod = {.name = "fuzz"};
    x4_gather(&mod.contents, &job.arena, &files, NULL);
    x4_assemble(&mod, &job.arena, (struct file_identity){0});
    for (size_t i = 0; i < mod.contents.catalogs.count && !job.failed; i++)
        require_tiling(&mod.contents.catalogs.items[i]);
    x4_verify(&job, &mod, X4_JUDGE_ATTRIBUTES);
    require_sound_mod(&job, &mod);
    job_end(&job);
}
