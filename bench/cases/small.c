/* A package of 2 KB, whose cost is all in starting, parsing and ending. */
#include "package_files.h"

#include "core/files.h"
#include "core/source.h"

#include <dlfcn.h>
#include <zstd.h>

enum { TIMES = 20 };

struct subject {
    struct job *job;
    modref_input input;
    /* Those of this build, or of the release. */
    modref_report *(*validate)(const modref_input *, const modref_options *);
    modref_verdict (*verdict)(const modref_report *);
    void (*free)(modref_report *);
};

static void validate(void *state)
{
    const struct subject *subject = state;
    for (int i = 0; i < TIMES; i++) {
        modref_report *report = subject->validate(&subject->input, NULL);
        if (subject->verdict(report) != MODREF_OK)
            job_fail(subject->job, "the small package does not pass");
        subject->free(report);
    }
}

/* A library without global state must make one for each package. */
static void make_context(void *state)
{
    (void)state;
    for (int i = 0; i < TIMES; i++)
        ZSTD_freeDCtx(ZSTD_createDCtx());
}

static void close_library(void *library)
{
    dlclose(library);
}

/* bench/run builds it where the repository's history is at hand. */
static bool use_release(struct bench *bench, struct subject *subject)
{
    struct arena *arena = &bench->arena;
    const char *path = path_join(arena, path_folder(arena, bench->program), "release/libmodref.so");
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        fprintf(stderr, "  left out the comparison with release 0.1.0: %s\n", dlerror());
        return false;
    }
    *(void **)&subject->validate = dlsym(library, "modref_validate");
    *(void **)&subject->verdict = dlsym(library, "modref_report_verdict");
    *(void **)&subject->free = dlsym(library, "modref_report_free");
    return arena_adopt(arena, library, close_library);
}

void bench_small(struct bench *bench)
{
    const struct recipe recipe = {
        .components = 1, .variants = 1, .vertices = 8, .bones = 4, .position_stride = 24};
    struct subject ours = {bench->job, .validate = modref_validate,
                           .verdict = modref_report_verdict, .free = modref_report_free};
    size_t size = 0;
    if (!bench->package)
        ours.input.data = load_file(&bench->arena, generated_package(bench, &recipe), MIB, &size);
    ours.input.size = size;
    if (!size)
        return;
    struct subject released = ours;
    if (use_release(bench, &released)) {
        bench_race(bench, &(struct race){.name = format_string(&bench->arena, "%d packages of %s",
                                                               TIMES, size_text(size)),
                                         .ours = {validate, &ours},
                                         .baseline = {validate, &released},
                                         .baseline_name = "release 0.1.0",
                                         .target = 3});
    }
    bench_race(bench, &(struct race){.name = "the same, beside starting libzstd",
                                     .ours = {validate, &ours},
                                     .baseline = {make_context, NULL},
                                     .baseline_name = "making its context",
                                     .ratio = COST});
}
