/* What must hold of any BEM input, beyond the absence of a crash. A failed oracle aborts. */
#ifndef MODREF_FUZZ_ORACLES_ORACLES_H
#define MODREF_FUZZ_ORACLES_ORACLES_H

#include "model/draft.h"
#include "target.h"

/* An input and the library's report on it. */
struct trial {
    modref_input input;
    modref_report *report;
    struct draft draft;
    bool drafted; /* it is a binary package, small enough for the draft to hold */
    bool sound;
};

/* Validates, and holds a sound package to the draft's own reading of container and sizes. */
void trial_start(struct trial *trial, const uint8_t *data, size_t size);
void trial_end(struct trial *trial);

enum oracle {
    ORACLE_PROOF = 1,
    ORACLE_DECODE = 2,
    ORACLE_SOURCES = 4,
    ORACLE_MEMORY = 8,
    ORACLE_LENIENCE = 16,
    ORACLE_REPACK = 32
};

/* A trial, with those of the oracles below whose flags are given if it is sound or sampled. */
void run_oracles(const uint8_t *data, size_t size, unsigned oracles);

/* The proof equals brute force in verdict, counts and worst budgets, and every selection that it
 * names does what it is said to. True if the package allowed every combination to be tried. */
bool require_proof_is_exact(const struct trial *trial);

/* A sound package decodes, to the right bytes, in legal selections spread over all it has. */
void require_selections_decode(const struct trial *trial);
/* The same for one request, indexed by modref_selector, which is refused if and only if invalid. */
void require_request_is_served(const struct trial *trial, const char *const request[]);

/* A file, a read callback and memory give the same report. */
void require_sources_agree(const struct trial *trial);
/* Under a cap below its needs the library stays below the cap, says so, and frees everything. */
void require_memory_is_capped(const struct trial *trial);
/* skip_validation and inspect accept whatever is sound, and what only they accept does no harm. */
void require_lenience_is_safe(const struct trial *trial);
/* An ok package stays ok through unpack and pack, with the same manifest and payloads. */
void require_repack_keeps_meaning(const struct trial *trial);

/* Nothing differs from itself, a change shows in both directions, and a selection that is said to
 * be lost is one that the new input refuses. */
void require_diffs_agree(const modref_input *one, const modref_input *other);

/* A private temporary folder. Paths are valid to the end of the enclosing block. */
enum { PATH_SIZE = 1024 };
struct folder {
    char path[PATH_SIZE / 2];
};

struct folder folder_make(void);
#define folder_path(folder, name) format_path((char[PATH_SIZE]){0}, folder, name)
const char *format_path(char *buffer, const struct folder *folder, const char *name);
void folder_write(const struct folder *folder, const char *name, const void *data, size_t size);
/* These two give no bytes if there is no such file. */
struct bytes bytes_of_file(const char *path);
struct bytes folder_read(const struct folder *folder, const char *name);
void folder_remove(const struct folder *folder);

/* A trial of the package that a repair wrote: it is there if and only if the repair passed, and
 * then it is sound. The trial reads the bytes, which the caller frees. */
struct bytes trial_of_output(struct trial *trial, const struct folder *folder, const char *name,
                             bool has_passed);

#endif
