/* What the files_* targets share: a file set (model/file_set.h) in a private folder, and the
 * oracles that hold of every operation. Each request may have these members:
 *
 *   file, files          the input, and further paths by their roles
 *   links                {name: path} of symbolic links; the path "" leads out of the folder
 *   in_memory            the input is handed over as bytes
 *   selection, skip_validation, limits    the options of those names
 *   ignore_findings      it runs again, with the rules that it broke ignored
 *   threads              it runs again, on so many
 *   refused_allocation   it runs again, and the allocator refuses that call, counted from 1 */
#ifndef MODREF_FUZZ_ORACLES_SANDBOX_H
#define MODREF_FUZZ_ORACLES_SANDBOX_H

#include "api/api.h"
#include "core/text.h"
#include "model/file_set.h"
#include "oracles/oracles.h"

struct sandbox {
    struct file_set set;
    const cJSON *request;
    modref_options options;
    struct job job;       /* holds the paths that are handed out */
    struct folder folder; /* made on first use, with the set in in/ and outputs in out/ */
};

/* Only whole figures need more, and a compressed set can be slow for its size. */
enum { SMALL_SET = 20000 };

/* Calls `run` if the input is a file set of at most `largest` bytes, and then requires that none of
 * its files has changed. */
void with_sandbox(const uint8_t *data, size_t size, size_t largest,
                  void (*run)(struct sandbox *box));

/* The path on disk of a name in the set, which need not exist. NULL for no name, or one that leads
 * out of the folder. */
const char *sandbox_path(struct sandbox *box, const char *name);
/* The one or several paths in that role, and the first of them or NULL. */
modref_texts sandbox_paths(struct sandbox *box, const char *role);
const char *sandbox_file(struct sandbox *box, const char *role);
const char *sandbox_output(struct sandbox *box, const char *name);
/* The request's `file`; NULL if it has none. */
const modref_input *sandbox_input(struct sandbox *box);
/* Whether a text file may name an absolute path or a parent folder, as a runtime.ini is free to.
 * An operation that would follow it is not run. */
bool sandbox_may_be_left(const struct sandbox *box);

/* Members of the request. */
bool asks(const struct sandbox *box, const char *key);
const char *asked_text(const struct sandbox *box, const char *key); /* or NULL */
modref_texts asked_texts(struct sandbox *box, const char *key);
double asked_number(const struct sandbox *box, const char *key, double least, double most);
modref_game asked_game(struct sandbox *box);
modref_rig asked_rig(struct sandbox *box);
modref_scene asked_scene(struct sandbox *box);
modref_conversion asked_conversion(struct sandbox *box);

/* Runs an operation, and holds that:
 *   its report is JSON, alike by both ways of printing, and its findings bear its verdict out;
 *   threads change nothing;
 *   a refused allocation is told, or changes nothing;
 *   a rule that is ignored is not reported;
 *   what could not be judged has left no output.
 * The caller frees the report. The outputs are those of its run. */
typedef modref_report *sandbox_operation(struct sandbox *box, const modref_options *options);
modref_report *run_operation(struct sandbox *box, sandbox_operation *run);

static inline bool has_passed(const modref_report *report)
{
    return modref_report_verdict(report) <= MODREF_WARN;
}

/* Reads every byte, for the sanitizers to judge. */
void require_readable(const void *bytes, size_t size);

#endif
