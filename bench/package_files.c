#include "package_files.h"

#include "core/files.h"
#include "core/output.h"

#include <sha2.h>

/* Raise it when packages/content.c changes, so that no stale package is reused. */
enum { CONTENT_VERSION = 2 };

void write_package(struct job *job, const struct recipe *recipe, const char *path)
{
    struct bytes package = recipe_package(recipe);
    struct output *output = output_create(job, path);
    output_write(output, package.data, package.size);
    output_close(output);
    outputs_commit(job);
    bytes_free(&package);
}

const char *generated_package(struct bench *bench, const struct recipe *recipe)
{
    struct bytes identity = recipe_manifest(recipe);
    bytes_print(&identity, " %d %u %d", CONTENT_VERSION, recipe->reach, recipe->is_tube);
    char digest[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data(identity.data, identity.size, digest);
    bytes_free(&identity);
    const char *path = format_string(&bench->arena, "%s/%.16s.bem", bench->folder, digest);
    if (file_facts(path).kind == FILE_ABSENT)
        write_package(bench->job, recipe, path);
    return path;
}
