#include "core/json_write.h"
#include "core/text.h"
#include "emfx/emfx.h"
#include "texture/texture.h"
#include "x4/chain/chain.h"

#include <md5.h>

enum { CHUNK = 16384 };

struct verifier {
    struct job *job;
    enum x4_attributes attributes;
    struct x4_chain *chain; /* NULL for the game's files */
};

static bool is_judged(const struct x4_file *file)
{
    enum x4_role role = x4_role_of(file->key);
    return role == X4_ACTOR || role == X4_MOTION;
}

static bool is_in_force(const struct verifier *verifier, const struct x4_file *file)
{
    return verifier->chain && x4_owns(verifier->chain->mod, file);
}

/* x4.md 1.3: each actor and motion is judged by emfx.md, and its findings name it as their
 * member. */
static void judge_member(const struct verifier *verifier, struct arena *scratch,
                         const struct x4_file *file, const uint8_t *bytes)
{
    struct job *job = verifier->job;
    struct source source = source_from_memory(job, bytes, file->size);
    const char *outer = job->member;
    job->member = file->path;
    struct model model = {0};
    if (x4_role_of(file->key) == X4_MOTION)
        xsm_read(&(struct motion){0}, scratch, &source);
    else if ((verifier->attributes == X4_JUDGE_ATTRIBUTES ? xac_validate
                                                          : xac_read)(&model, scratch, &source) &&
             is_in_force(verifier, file))
        x4_chain_add_actor(verifier->chain, file, &model);
    job->member = outer;
}

/* `head` is the start of the file. */
static void look_at_texture(const struct verifier *verifier, const struct x4_file *file,
                            const uint8_t *head, size_t size)
{
    if (x4_role_of(file->key) == X4_TEXTURE && is_in_force(verifier, file))
        names_add(&verifier->chain->texture_heads, file->key,
                  texture_file_head(verifier->job, head, size));
}

static bool hash(const struct verifier *verifier, const struct x4_file *file,
                 const struct source *source, char digits[X4_MD5_DIGITS + 1])
{
    uint8_t chunk[CHUNK];
    MD5_CTX state;
    MD5Init(&state);
    for (uint64_t at = 0; at < source->size; at += CHUNK) {
        size_t size = (size_t)MIN(source->size - at, CHUNK);
        if (!source_read(source, at, chunk, size))
            return false;
        if (at == 0)
            look_at_texture(verifier, file, chunk, size);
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
static bool verify_entry(const struct verifier *verifier, const struct x4_catalog *catalog,
                         const struct x4_entry *entry, const struct source *data)
{
    const struct x4_file *file = &entry->file;
    struct arena scratch = {.job = data->job};
    struct source source = source_slice(data, file->offset, file->size);
    const uint8_t *bytes = is_judged(file) ? source_load(&source, &scratch, 0, file->size) : NULL;
    if (bytes)
        source = source_from_memory(data->job, bytes, file->size);
    char digits[X4_MD5_DIGITS + 1];
    bool was_read = hash(verifier, file, &source, digits),
         matches = was_read && md5_matches(entry, digits);
    /* If the two files differ in size they are out of step, which has been reported. */
    if (was_read && !matches && catalog->indexed_bytes == data->size) {
        x4_report(data->job, catalog->index, X4_CATALOG_MD5, at_line(entry->line),
                  "%s has the MD5 %s, not %.32s", file->path, digits, entry->md5);
    }
    if (matches && bytes)
        judge_member(verifier, &scratch, file, bytes);
    arena_clear(&scratch);
    return was_read;
}

static void verify_catalog(const struct verifier *verifier, const struct x4_catalog *catalog)
{
    struct job *job = verifier->job;
    struct arena scratch = {.job = job};
    struct source data;
    bool readable = catalog->data && job_charge_decoded(job, catalog->data->size) &&
                    x4_open(&data, &scratch, catalog->data);
    for (size_t i = 0; readable && i < catalog->entries.count; i++) {
        const struct x4_entry *entry = &catalog->entries.items[i];
        readable = !entry->is_readable || verify_entry(verifier, catalog, entry, &data);
        if (!readable)
            x4_report_damage(job, catalog->data);
    }
    arena_clear(&scratch);
}

/* Only reading all of a ZIP entry checks its CRC. */
static bool read_rest(const struct source *source, uint64_t from)
{
    uint8_t chunk[CHUNK];
    bool is_read = job_charge_decoded(source->job, source->size - from);
    for (uint64_t at = from; is_read && at < source->size; at += CHUNK)
        is_read = source_read(source, at, chunk, (size_t)MIN(source->size - at, CHUNK));
    return is_read;
}

/* Libraries were read when the mod was opened. */
static void verify_loose(const struct verifier *verifier, const struct x4_file *file)
{
    struct arena scratch = {.job = verifier->job};
    struct source source;
    enum x4_role role = x4_role_of(file->key);
    if (is_judged(file)) {
        const uint8_t *bytes = x4_load_or_report(&scratch, file);
        if (bytes)
            judge_member(verifier, &scratch, file, bytes);
    } else if ((file->zip || role == X4_TEXTURE) && role < X4_MANIFEST && file->size) {
        size_t size = (size_t)MIN(file->size, CHUNK);
        const uint8_t *head = x4_open(&source, &scratch, file)
                                  ? source_load_binary(&source, &scratch, 0, size)
                                  : NULL;
        if (head && (!file->zip || read_rest(&source, size)))
            look_at_texture(verifier, file, head, size);
        else
            x4_report_damage(verifier->job, file);
    }
    arena_clear(&scratch);
}

void x4_verify(struct job *job, const struct x4_mod *mod, enum x4_attributes attributes)
{
    struct arena scratch = {.job = job};
    struct x4_chain chain = x4_chain_start(&scratch, mod);
    struct verifier verifier = {job, attributes, &chain};
    for (size_t i = 0; i < mod->contents.catalogs.count; i++)
        verify_catalog(&verifier, &mod->contents.catalogs.items[i]);
    for (size_t i = 0; i < mod->contents.loose.files.count; i++)
        verify_loose(&verifier, mod->contents.loose.files.items[i]);
    if (!job->failed)
        x4_follow_chain(&chain);
    arena_clear(&scratch);
}

struct stock_count {
    uint64_t actors, motions, unreadable;
};

static void judge_stock(struct job *job, const struct x4_contents *contents, const char *folder,
                        struct stock_count *count)
{
    for (size_t i = 0; i < contents->catalogs.count; i++) {
        const struct x4_catalog *catalog = &contents->catalogs.items[i];
        count->unreadable +=
            !catalog->is_whole || !catalog->data || catalog->data->size < catalog->indexed_bytes;
    }
    for (size_t i = 0; i < contents->added.list.files.count && !job->failed; i++) {
        const struct x4_file *file = contents->added.list.files.items[i];
        if (!is_judged(file))
            continue;
        struct arena scratch = {.job = job};
        struct source source;
        struct x4_file named = *file;
        named.path = path_join(&scratch, folder, file->path);
        const uint8_t *bytes =
            x4_open(&source, &scratch, file) ? source_load(&source, &scratch, 0, file->size) : NULL;
        if (bytes)
            judge_member(&(struct verifier){.job = job}, &scratch, &named, bytes);
        ++*(x4_role_of(file->key) == X4_ACTOR ? &count->actors : &count->motions);
        arena_clear(&scratch);
    }
}

/* x4.md 3.4: the stock files and those of the official extensions are judged as members. */
void x4_verify_game(struct job *job, const struct x4_game *game)
{
    struct stock_count count = {0};
    judge_stock(job, &game->stock, "", &count);
    for (size_t i = 0; i < game->extensions.count; i++) {
        const struct x4_extension *extension = game->extensions.items[i];
        if (x4_is_official(extension->folder)) {
            judge_stock(job, &extension->contents,
                        path_join(&job->arena, "extensions", extension->folder), &count);
        }
    }
    json_add_string(job->result, "kind", "x4-game");
    json_add_count(job->result, "stock_actors", count.actors);
    json_add_count(job->result, "stock_motions", count.motions);
    if (count.unreadable) {
        job_fail(job, "%s of the game's catalogs cannot be read whole; modref inspect names them",
                 grouped(count.unreadable));
    } else if (!count.actors && !count.motions) {
        job_fail(job, "%s holds no actor and no motion", game->folder);
    }
}
