/* Two release ZIPs, libraries or actors, with a line of two hyphens between them. */
#include "oracles/oracles.h"

static const char SEPARATOR[] = "\n--\n";

void fuzz_x4_diff(const uint8_t *data, size_t size)
{
    size_t split = 0, length = sizeof SEPARATOR - 1;
    while (split + length <= size && memcmp(data + split, SEPARATOR, length) != 0)
        split++;
    if (split + length > size)
        return;
    struct folder folder = folder_make();
    bool is_xml = *data == '<';
    const char *old = is_xml ? "old.xml" : "old", *new = is_xml ? "new.xml" : "new";
    folder_write(&folder, old, data, split);
    folder_write(&folder, new, data + split + length, size - split - length);
    require_diffs_agree(&(modref_input){.path = folder_path(&folder, old)},
                        &(modref_input){.path = folder_path(&folder, new)});
    folder_remove(&folder);
}
