#include "x4/mod.h"

#include "core/text.h"
#include "emfx/emfx.h"

#include <md5.h>

enum { CHUNK = 16384 };

static bool is_judged(const struct x4_file *file)
{
    enum x4_role role = x4_role_of(file->key);
    return role == X4_ACTOR || role == X4_MOTION;
}

/* x4.md 1.3: each actor and motion is judged by emfx.md, and its findings name it as their
 * member. */
static void judge_member(struct arena *scratch, const struct x4_file *file, const uint8_t *bytes)
{
    struct job *job = scratch->job;
    struct source source = source_from_memory(job, bytes, file->size);
    const char *outer = job->member;
    job->member = file->path;
    if (x4_role_of(file->key) == X4_ACTOR)
        xac_validate(&(struct model){0}, scratch, &source);
    else
        xsm_read(&(struct motion){0}, scratch, &source);
    job->member = outer;
}

static bool hash(const struct source *source, char digits[X4_MD5_DIGITS + 1])
{
    uint8_t chunk[CHUNK];
    MD5_CTX state;
    MD5Init(&state);
    for (uint64_t at = 0; at < source->size; at += CHUNK) {
        size_t size = (size_t)MIN(source->size - at, CHUNK);
        if (!source_read(source, at, chunk, size))
            return false;
        MD5Update(&state, chunk, size);
    }
    MD5End(&state, digits);
    return true;
}

/* x4.md 1.3: a file has the MD5 that its line states. An empty one may state 32 zeros instead. */
static bool md5_matches(const struct x4_entry *entry, const char *digits)
{
    char stated[X4_MD5_DIGITS + 1] = {0};
    memcpy(stated, entry->md5, X4_MD5_DIGITS);
    return equal_ignoring_case(stated, digits) ||
           (entry->file.size == 0 && strspn(stated, "0") == X4_MD5_DIGITS);
}

/* Reads the entry once, since going back in a deflated .dat is slow. False if it cannot be read. */
static bool verify_entry(const struct x4_catalog *catalog, const struct x4_entry *entry,
                         const struct source *data)
{
    const struct x4_file *file = &entry->file;
    struct arena scratch = {.job = data->job};
    struct source source = source_slice(data, file->offset, file->size);
    const uint8_t *bytes = is_judged(file) ? source_load(&source, &scratch, 0, file->size) : NULL;
    if (bytes)
        source = source_from_memory(data->job, bytes, file->size);
    char digits[X4_MD5_DIGITS + 1];
    bool was_read = hash(&source, digits), matches = was_read && md5_matches(entry, digits);
    /* If the two files differ in size they are out of step, which has been reported. */
    if (was_read && !matches && catalog->indexed_bytes == data->size) {
        x4_report(data->job, catalog->index, X4_CATALOG_MD5, at_line(entry->line),
                  "%s has the MD5 %s, not %.32s", file->path, digits, entry->md5);
    }
    if (matches && bytes)
        judge_member(&scratch, file, bytes);
    arena_clear(&scratch);
    return was_read;
}

static void verify_catalog(struct job *job, const struct x4_catalog *catalog)
{
    struct arena scratch = {.job = job};
    struct source data;
    bool readable = catalog->data && job_charge_decoded(job, catalog->data->size) &&
                    x4_open(&data, &scratch, catalog->data);
    for (size_t i = 0; readable && i < catalog->entries.count; i++) {
        const struct x4_entry *entry = &catalog->entries.items[i];
        readable = !entry->is_readable || verify_entry(catalog, entry, &data);
        if (!readable)
            x4_report_damage(job, catalog->data);
    }
    arena_clear(&scratch);
}

/* Reading a ZIP entry to its end checks its CRC. Libraries were read when the mod was opened. */
static void verify_loose(struct job *job, const struct x4_file *file)
{
    struct arena scratch = {.job = job};
    struct source source;
    if (is_judged(file)) {
        const uint8_t *bytes = x4_load_or_report(&scratch, file);
        if (bytes)
            judge_member(&scratch, file, bytes);
    } else if (file->zip && x4_role_of(file->key) < X4_MANIFEST && file->size) {
        if (!x4_open(&source, &scratch, file) || !source_load(&source, &scratch, file->size - 1, 1))
            x4_report_damage(job, file);
    }
    arena_clear(&scratch);
}

void x4_verify(struct job *job, const struct x4_mod *mod)
{
    for (size_t i = 0; i < mod->contents.catalogs.count; i++)
        verify_catalog(job, &mod->contents.catalogs.items[i]);
    for (size_t i = 0; i < mod->contents.loose.files.count; i++)
        verify_loose(job, mod->contents.loose.files.items[i]);
}
