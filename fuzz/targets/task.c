/* An export task, a morph file and a project, parted by NULs, in a folder whose file N.bin holds N
 * zeros. What is packed passes `validate`, both as a task and as a package. */
#include "oracles/oracles.h"

void fuzz_task(const uint8_t *data, size_t size)
{
    static const char *const names[] = {"a.bemproj.json", "morphs.json", "project.json"};
    static const uint8_t zeros[36], sizes[] = {6, 12, 24, 36};
    struct folder folder = folder_make();
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char name[32];
        snprintf(name, sizeof name, "%d.bin", sizes[i]);
        folder_write(&folder, name, zeros, sizes[i]);
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const uint8_t *end = memchr(data, '\0', size);
        size_t length = end ? (size_t)(end - data) : size, used = length + (end != NULL);
        folder_write(&folder, names[i], data, length);
        data += used;
        size -= used;
    }
    const char *task = folder_path(&folder, "a.bemproj.json"),
               *output = folder_path(&folder, "a.bem");
    modref_report *packed = modref_pack(task, output, MODREF_BINARY, fuzz_options());
    if (modref_report_verdict(packed) <= MODREF_WARN) {
        for (int i = 0; i < 2; i++) {
            modref_report *judged =
                modref_validate(&(modref_input){.path = i ? task : output}, fuzz_options());
            FUZZ_REQUIRE(modref_report_verdict(judged) != MODREF_FAIL);
            modref_report_free(judged);
        }
    }
    modref_report_free(packed);
    folder_remove(&folder);
}
