#include "cli/outputs.h"

#include "cli/interrupt.h"
#include "cli/output_kinds.h"
#include "core/output.h"
#include "core/source.h"

enum { PIECE_SIZE = 16384 };

struct outputs {
    struct output_guard guard;
    struct job job; /* apart from the command's, whose failure stops nothing here */
    struct invocation *call;
    const char *folder;        /* --out with links resolved, if it holds earlier files */
    struct path_list earlier;  /* whole paths */
    struct names earlier_keys; /* the same, for looking up */
};

/* The same for any spelling of a path, whether or not the file exists yet. */
static const char *canonical_path(struct arena *arena, const char *path)
{
    const char *whole = resolve_path(arena, path);
    const char *folder = resolve_path(arena, path_folder(arena, path));
    return whole ? whole : folder ? path_join(arena, folder, path_name(path)) : path;
}

static bool have_same_bytes(struct job *job, const char *first, const char *second)
{
    struct job reader;
    job_start_child(&reader, job, NULL);
    struct source a, b;
    bool is_same = source_open_file(&a, &reader.arena, first) &&
                   source_open_file(&b, &reader.arena, second) && a.size == b.size;
    for (uint64_t at = 0; is_same && at < a.size; at += PIECE_SIZE) {
        char pieces[2][PIECE_SIZE];
        size_t size = (size_t)MIN(a.size - at, PIECE_SIZE);
        is_same = source_read(&a, at, pieces[0], size) && source_read(&b, at, pieces[1], size) &&
                  memcmp(pieces[0], pieces[1], size) == 0;
    }
    job_end(&reader);
    return is_same;
}

static bool refuse(struct job *job, const char *path, enum output_kind kind)
{
    return job_fail(job, "will not replace %s, which is %s; give another name, or --force", path,
                    OUTPUT_KIND_NAMES[kind]);
}

static void approve(void *user, struct job *job, const char *path, const char *temporary)
{
    const struct outputs *outputs = user;
    if (names_find(&outputs->earlier_keys, canonical_path(&job->arena, path)) != NONE)
        return;
    enum output_kind kind = output_kind_of(job, path);
    bool is_remade = kind >= FIRST_REMADE_KIND && kind == output_kind_of(job, temporary);
    if (kind != OUTPUT_EMPTY && !is_remade && !have_same_bytes(job, path, temporary))
        refuse(job, path, kind);
}

/* With them go the folders that they leave empty, short of --out itself. */
static void remove_earlier(void *user, const struct job *job)
{
    struct outputs *outputs = user;
    for (size_t i = 0; i < outputs->earlier.paths.count; i++) {
        const char *path = outputs->earlier.paths.items[i];
        if (is_input_of(job, path) || is_input_of(&outputs->call->job, path))
            continue;
        for (; strlen(path) > strlen(outputs->folder);
             path = path_folder(&outputs->job.arena, path))
            path_remove(path);
    }
    outputs->earlier.paths.count = 0;
}

/* A name that leads through a link is not ours, wherever the link goes. */
static void find_earlier(struct outputs *outputs, const char *folder)
{
    struct arena *arena = &outputs->job.arena;
    struct path_list files = {0};
    outputs->folder = resolve_path(arena, folder);
    if (outputs->folder && file_facts(folder).kind == FILE_FOLDER)
        outputs->call->command->list_earlier(arena, outputs->folder, &files);
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *path = path_join(arena, outputs->folder, files.paths.items[i]);
        const char *real = resolve_path(arena, path);
        if (real && equal(real, path) && names_add(&outputs->earlier_keys, path, 0))
            path_list_add(arena, &outputs->earlier, path);
    }
}

static bool names_output(const struct flag *flag)
{
    return equal(flag->name, "--out") || (flag->alias && equal(flag->alias, "-o"));
}

static void end_job(void *job)
{
    job_end(job);
}

void outputs_begin(struct invocation *call)
{
    struct outputs *outputs = NEW(&call->job.arena, struct outputs, 1);
    if (!outputs || !arena_adopt(&call->job.arena, &outputs->job, end_job))
        return;
    job_start(&outputs->job, NULL, NULL);
    outputs->call = call;
    outputs->earlier_keys.arena = &outputs->job.arena;
    outputs->guard = (struct output_guard){.forces = flag_given(call, "--force"),
                                           .approve = approve,
                                           .make_room = remove_earlier,
                                           .hold = hold_interrupts,
                                           .release = release_interrupts,
                                           .user = outputs};
    call->outputs = outputs;
    call->options.guard = call->job.options.guard = &outputs->guard;
    for (size_t i = 0; i < call->operands.count; i++)
        protect_path(&call->job, call->operands.items[i]);
    const char *folder = flag_value(call, "--out");
    if (folder && call->command->list_earlier && !flag_given(call, "--list-variants"))
        find_earlier(outputs, folder);
}

void outputs_end(struct invocation *call)
{
    if (call->outputs)
        remove_earlier(call->outputs, &call->job);
}

bool report_path_is_free(struct invocation *call, const char *path)
{
    struct arena *arena = &call->job.arena;
    const char *report = canonical_path(arena, path);
    bool forces = flag_given(call, "--force"), taken = false;
    for (size_t i = 0; i < call->flags.count; i++) {
        const struct given_flag *given = &call->flags.items[i];
        taken |= names_output(given->flag) && equal(report, canonical_path(arena, given->value));
    }
    for (size_t i = 0; i < call->operands.count && !forces; i++)
        taken |= equal(report, canonical_path(arena, call->operands.items[i]));
    if (taken)
        return usage_error(call, "--report %s is also an input or the output", path);
    struct file_facts facts = file_facts(path);
    if (facts.kind == FILE_FOLDER || facts.kind == FILE_OTHER || !*path)
        return usage_error(call, "--report takes a regular file, not \"%s\"", path);
    enum output_kind kind =
        facts.kind == FILE_ABSENT ? OUTPUT_EMPTY : output_kind_of(&call->job, path);
    return forces || kind == OUTPUT_EMPTY || kind == OUTPUT_REPORT ||
           refuse(&call->job, path, kind);
}
