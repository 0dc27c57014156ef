/* project.json, in a folder whose file N.bin holds N zeros. A file beside the folder, which
 * link.bin points to, must never get into a package, and a package is written only if sound. */
#include "oracles/oracles.h"

#include <sys/stat.h>
#include <unistd.h>

static const char OUTSIDE[] = "outside the project";

static void prepare(const struct folder *folder)
{
    static const uint8_t zeros[64], sizes[] = {0, 6, 12, 24, 36, 64};
    FUZZ_REQUIRE(mkdir(folder_path(folder, "project"), 0700) == 0);
    FUZZ_REQUIRE(mkdir(folder_path(folder, "out"), 0700) == 0);
    folder_write(folder, "outside.bin", OUTSIDE, sizeof OUTSIDE);
    FUZZ_REQUIRE(symlink("../outside.bin", folder_path(folder, "project/link.bin")) == 0);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char name[32];
        snprintf(name, sizeof name, "project/%d.bin", sizes[i]);
        folder_write(folder, name, zeros, sizes[i]);
    }
}

static void require_sound_package(struct bytes file)
{
    struct trial trial;
    FUZZ_REQUIRE(file.size > 0);
    trial_start(&trial, file.data, file.size);
    FUZZ_REQUIRE(trial.sound);
    for (uint32_t i = 0; i < trial.draft.payload_count; i++)
        FUZZ_REQUIRE(!bytes_equal(trial.draft.payloads[i], OUTSIDE, sizeof OUTSIDE));
    trial_end(&trial);
}

void fuzz_bem_project(const uint8_t *data, size_t size)
{
    struct folder folder = folder_make();
    prepare(&folder);
    folder_write(&folder, "project/project.json", data, size);
    modref_report *report =
        modref_pack(folder_path(&folder, "project"), folder_path(&folder, "out/package"),
                    size % 4 ? MODREF_BINARY : MODREF_ZIP, fuzz_options());
    if (modref_report_verdict(report) <= MODREF_WARN) {
        struct bytes file = folder_read(&folder, "out/package");
        require_sound_package(file);
        bytes_free(&file);
        FUZZ_REQUIRE(remove(folder_path(&folder, "out/package")) == 0);
    }
    modref_report_free(report);
    /* Fails if anything else was left there. */
    FUZZ_REQUIRE(rmdir(folder_path(&folder, "out")) == 0);
    folder_remove(&folder);
}
