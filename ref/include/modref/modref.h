/* libmodref: judges, decodes and poses game character mods. See docs/api.md.
 *
 *   options = modref_options_new();       or NULL for the defaults
 *   report = modref_validate(&input, options);    or any other operation
 *   modref_report_verdict(report);        then its findings, its JSON or its typed results
 *   modref_report_free(report);
 *
 * mesh.h reads what modref_decode built, pose.h and skin.h move it, check.h judges it in motion,
 * runtime.h predicts the game, and drivers.h steps animation drivers.
 *
 * The library has no global state, prints nothing and never exits. Options are only read while an
 * operation runs, so threads may share them. */
#ifndef MODREF_H
#define MODREF_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(MODREF_BUILDING)
#define MODREF_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MODREF_API __attribute__((visibility("default")))
#else
#define MODREF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

MODREF_API const char *modref_version(void);

/* Options. NULL stands for the defaults wherever options are taken. */

typedef struct modref_options modref_options;

typedef enum modref_limit {
    MODREF_LIMIT_MEMORY,        /* bytes that one operation holds, with its report; 4 GiB */
    MODREF_LIMIT_DECODED_BYTES, /* bytes decoded from one input; 16 GiB */
    MODREF_LIMIT_PROOF_WORK,    /* steps of the option proof; 100,000,000 */
    MODREF_LIMIT_ZSTD_WINDOW    /* bytes of a Zstandard window; 128 MiB */
} modref_limit;

/* The parts of a BEM selection, each written as the game saves it. */
typedef enum modref_selector {
    MODREF_SELECT_APPEARANCE, /* "id" */
    MODREF_SELECT_OPTIONS,    /* "group:choice&group:choice" */
    MODREF_SELECT_PARAMETERS, /* "id:tick&id:tick" */
    MODREF_SELECT_RESOURCE,   /* "id" */
    MODREF_SELECT_PLATFORM    /* "windows-x64" or "android-arm64" */
} modref_selector;

/* Works as realloc does; a size of 0 frees the block. */
typedef void *(*modref_allocator)(void *user, void *block, size_t size);

MODREF_API modref_options *modref_options_new(void);
MODREF_API void modref_options_free(modref_options *options);
MODREF_API void modref_set_allocator(modref_options *options, modref_allocator resize, void *user);
MODREF_API void modref_set_limit(modref_options *options, modref_limit limit, uint64_t value);
MODREF_API void modref_set_skip_validation(modref_options *options, bool skip);
/* The text is not copied: it must outlive the options. */
MODREF_API void modref_select(modref_options *options, modref_selector part, const char *text);
/* False if there is no such rule. */
MODREF_API bool modref_ignore_rule(modref_options *options, const char *rule);

/* The most threads that one operation may use; 1, the default, starts none. With more, the
 * allocator and an input's `read` are called from several at once. Results do not depend on it. */
MODREF_API void modref_set_threads(modref_options *options, unsigned count);
/* Called now and then during long work, by one thread at a time; last with done == total. */
typedef void (*modref_progress)(void *user, const char *what, uint64_t done, uint64_t total);
MODREF_API void modref_set_progress(modref_options *options, modref_progress progress, void *user);

/* Requests. Zero one, then set what you need; NULL stands for a zeroed one. */

typedef struct modref_texts {
    const char *const *items;
    size_t count;
} modref_texts;

/* Room for the members of later releases. Leave it zero. */
typedef struct modref_reserved {
    uint64_t zero[8];
} modref_reserved;

/* Input. Set `read` and `size`, or `data` and `size`, or only `path`. */

typedef struct modref_input {
    const char *path; /* UTF-8; with `data` or `read` it only labels the report */
    const void *data;
    uint64_t size;
    bool (*read)(void *user, uint64_t offset, void *buffer, size_t size);
    void *user;
} modref_input;

/* Reports. All that a report hands out lives until it is freed. */

typedef struct modref_report modref_report;

/* The values are the command's exit statuses. */
typedef enum modref_verdict { MODREF_OK, MODREF_WARN, MODREF_FAIL, MODREF_UNJUDGED } modref_verdict;

typedef enum modref_severity { MODREF_NOTE, MODREF_WARNING, MODREF_ERROR } modref_severity;

/* Later releases may add members at the end. */
typedef struct modref_finding {
    const char *rule;
    modref_severity severity;
    const char *message;
    const char *advice;
    const char *member;    /* the file inside an archive or a mod, or NULL */
    const char *pointer;   /* a JSON Pointer into the manifest, or NULL */
    int64_t offset;        /* a byte offset, or -1 */
    int64_t line;          /* a line number, or -1 */
    const char *selection; /* options that show the fault, or NULL */
    bool game_refuses;
    const char *game_message; /* what the game logs, or NULL */
    uint64_t more;            /* further findings of this rule that are not listed */
    modref_texts symptoms;    /* what else was found that follows from it */
} modref_finding;

/* A NULL report, which only a failed allocation gives, reads as MODREF_UNJUDGED. */
MODREF_API modref_verdict modref_report_verdict(const modref_report *report);
/* Why the operation could not finish, or NULL. */
MODREF_API const char *modref_report_error(const modref_report *report);
/* NULL past the last one. */
MODREF_API const modref_finding *modref_report_finding(const modref_report *report, size_t index);
/* An operation on several inputs or events has a part for each; NULL past the last one. The whole
 * has the worst verdict of its parts, their first error, and all their findings. */
MODREF_API const modref_report *modref_report_part(const modref_report *report, size_t index);

/* Neither way of printing changes the report. */

/* The line that the command prints with --json, or one for each part; NULL if the memory limit or
 * the allocator has no room for the text. */
MODREF_API const char *modref_report_json(modref_report *report);
/* The same piece by piece, with no memory. It stops, and gives false, once `write` has. */
typedef bool (*modref_writer)(void *user, const char *bytes, size_t size);
MODREF_API bool modref_report_write(const modref_report *report, modref_writer write, void *user);

MODREF_API void modref_report_free(modref_report *report);

/* Operations */

MODREF_API modref_report *modref_validate(const modref_input *input, const modref_options *options);
MODREF_API modref_report *modref_inspect(const modref_input *input, const modref_options *options);
/* Takes a rule id or a line of the game's log. Several lines are read as a whole log. */
MODREF_API modref_report *modref_explain(const char *text, const modref_options *options);
/* A whole log, of Windows or Android: what its last launch did with each character, and why. */
MODREF_API modref_report *modref_explain_log(const modref_input *input,
                                             const modref_options *options);

/* Decodes the selection given by modref_select. With a folder, its buffers are also written. */
MODREF_API modref_report *modref_decode(const modref_input *input, const char *folder,
                                        const modref_options *options);
/* The buffers of a decoded component; NULL unless it is replaced. */
MODREF_API const void *modref_decoded_stream(const modref_report *report, uint32_t target,
                                             uint32_t stream, size_t *size);
MODREF_API const void *modref_decoded_indices(const modref_report *report, uint32_t target,
                                              size_t *size);

typedef enum modref_container { MODREF_BINARY, MODREF_ZIP } modref_container;

/* `project` is a project.json, an export task, or the folder of either; with a task, `output` may
 * be NULL. Outputs are written whole or not at all. */
MODREF_API modref_report *modref_pack(const char *project, const char *output,
                                      modref_container container, const modref_options *options);
MODREF_API modref_report *modref_unpack(const modref_input *input, const char *folder,
                                        const modref_options *options);
MODREF_API modref_report *modref_bundle(const char *const *packages, size_t count,
                                        const char *output, const modref_options *options);

#ifdef __cplusplus
}
#endif
#endif
