/* What the studio does with dropped files before it runs a command: sorting, taking a bundle apart,
 * and finding the text that a finding points into. Every file is named by the sorting, or lies in a
 * folder that is, and nothing is extracted to a path that leaves its folder. */
#include "oracles/sandbox.h"

#include "studio/studio.h"

#include <fcntl.h>
#include <unistd.h>

/* These three stand in for the browser. The paths that were printed are kept as "\nPATH/". */
static struct bytes named;

void studio_print(const cJSON *json)
{
    const cJSON *path = loose_member(json, "path");
    if (path) {
        FUZZ_REQUIRE(*loose_string(loose_member(json, "kind")));
        bytes_print(&named, "\n%s/\n", loose_string(path));
    }
}

void studio_append(const char *name, const void *bytes, size_t size)
{
    FUZZ_REQUIRE(path_stays_inside(name));
    require_readable(bytes, size);
}

int studio_finish(struct job *job)
{
    int status = job->failed ? MODREF_UNJUDGED : MODREF_OK;
    job_end(job);
    return status;
}

static bool is_named(struct arena *arena, const char *path)
{
    bool found = false;
    for (size_t end = 1; named.data && !found && end <= strlen(path); end++) {
        if (!path[end] || path[end] == '/')
            found = strstr((char *)named.data, format_string(arena, "\n%.*s/\n", (int)end, path));
    }
    return found;
}

static void sort(struct sandbox *box)
{
    struct path_list files = {0};
    int home = open(".", O_RDONLY);
    FUZZ_REQUIRE(home >= 0 && chdir(sandbox_path(box, "")) == 0);
    bool is_sorted = studio_sort() == MODREF_OK;
    FUZZ_REQUIRE(fchdir(home) == 0 && close(home) == 0);
    folder_files(&box->job.arena, sandbox_path(box, ""), &files);
    for (size_t i = 0; is_sorted && i < files.paths.count; i++)
        FUZZ_REQUIRE(is_named(&box->job.arena, files.paths.items[i]));
    bytes_free(&named);
}

static void run(struct sandbox *box)
{
    /* What is dropped on a page has no links. */
    if (loose_member(box->request, "links"))
        return;
    sort(box);
    const char *path = sandbox_path(box, asked_text(box, "file"));
    if (path) {
        /* Its buffer is large enough to slow every input down. */
        if (ends_with(path, ".zip"))
            studio_extract(path);
        studio_text(path, loose_string(loose_member(box->request, "member")));
        studio_translate(path);
    }
}

void fuzz_files_studio(const uint8_t *data, size_t size)
{
    with_sandbox(data, size, SMALL_SET, run);
}
