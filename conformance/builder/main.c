/* modref-cases: builds the conformance cases from their sources. */
#include "again.h"
#include "disk.h"
#include "emit.h"
#include "source.h"
#include "store.h"
#include "words.h"

#include <string.h>

enum { MAX_GENERATORS = 256 };

static struct {
    void (*generate)(void);
    const char *path;
    int line;
} generators[MAX_GENERATORS];
static size_t generator_count;
static const char *sources;

void register_generator(void (*generate)(void), const char *path, int line)
{
    if (generator_count == MAX_GENERATORS)
        die("more than %d generators", MAX_GENERATORS);
    generators[generator_count].generate = generate;
    generators[generator_count].path = path;
    generators[generator_count++].line = line;
}

/* AREA/FILE.c, wherever the compiler was run. */
static const char *last_two_segments(const char *path)
{
    const char *start = strrchr(path, '/');
    while (start > path && start[-1] != '/')
        start--;
    return start ? start : path;
}

static void read_if(const char *path, const char *extension)
{
    if (!ends_with(path, extension))
        return;
    bytes text = {0};
    if (!disk_read(path, &text))
        die("cannot read %s", path);
    read_source(path + strlen(sources) + 1, bytes_text(&text));
}

static void read_bases(const char *path)
{
    read_if(path, ".bases");
}

static void read_cases(const char *path)
{
    read_if(path, ".cases");
}

static void leave_to_scratch(void *memory)
{
    (void)memory;
}

int main(int argc, char **argv)
{
    bool compare_only = argc == 4 && same(argv[1], "--check");
    bool large = argc == 4 && same(argv[1], "--large");
    if (argc != 3 && !compare_only && !large)
        die("usage: modref-cases [--check | --large] SOURCES OUTPUT");
    cJSON_InitHooks(&(cJSON_Hooks){scratch, leave_to_scratch});
    store_open(argv[argc - 1], compare_only, large);
    sources = argv[argc - 2];
    disk_walk(sources, read_bases);
    disk_walk(sources, read_cases);
    run_again();
    for (size_t i = 0; i < generator_count; i++) {
        void *mark = scratch_mark();
        blame(text_format("%s:%d", last_two_segments(generators[i].path), generators[i].line));
        generators[i].generate();
        scratch_release(mark);
    }
    return store_close() > 0 && compare_only ? 2 : 0;
}
