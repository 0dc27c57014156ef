#include "oracles/oracles.h"

#include <ftw.h>
#include <stdlib.h>

struct folder folder_make(void)
{
    const char *parent = getenv("TMPDIR");
    struct folder folder;
    snprintf(folder.path, sizeof folder.path, "%s/modref-fuzz-XXXXXX", parent ? parent : "/tmp");
    FUZZ_REQUIRE(mkdtemp(folder.path));
    return folder;
}

const char *format_path(char *buffer, const struct folder *folder, const char *name)
{
    snprintf(buffer, PATH_SIZE, "%s/%s", folder->path, name);
    return buffer;
}

void folder_write(const struct folder *folder, const char *name, const void *data, size_t size)
{
    FILE *file = fopen(folder_path(folder, name), "wb");
    FUZZ_REQUIRE(file && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

struct bytes bytes_of_file(const char *path)
{
    struct bytes content = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return content;
    bytes_resize(&content, 0);
    uint8_t chunk[4096];
    for (size_t size; (size = fread(chunk, 1, sizeof chunk, file)) > 0;)
        bytes_add(&content, chunk, size);
    fclose(file);
    return content;
}

struct bytes folder_read(const struct folder *folder, const char *name)
{
    return bytes_of_file(folder_path(folder, name));
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place)
{
    (void)facts, (void)kind, (void)place;
    return remove(path);
}

void folder_remove(const struct folder *folder)
{
    FUZZ_REQUIRE(nftw(folder->path, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}
