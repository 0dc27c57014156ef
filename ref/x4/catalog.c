#include "x4/catalog.h"

#include "core/files.h"
#include "core/text.h"

#define LARGEST_INDEX (256 * MIB)
#define LARGEST_ENTRY ((uint64_t)1 << 48)

static const char DIGITS[] = "0123456789", HEX_DIGITS[] = "0123456789abcdefABCDEF";

struct line {
    const char *text;
    size_t length; /* shrinks to the path as fields are taken from its end */
    const char *md5;
    uint64_t size;
};

/* Takes a last field of these characters, and the space before it. Gives its length, or 0. */
static size_t take_field(struct line *line, const char *characters)
{
    size_t start = line->length;
    while (start && strchr(characters, line->text[start - 1]))
        start--;
    if (start < 2 || line->text[start - 1] != ' ')
        return 0;
    size_t length = line->length - start;
    line->length = start - 1;
    return length;
}

static bool is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\r';
}

static void trim_end(struct line *line)
{
    while (line->length && is_blank(line->text[line->length - 1]))
        line->length--;
}

/* x4.md 1.1: a line is a path, a size, a time and an MD5, without a NUL or an inner CR. Paths may
 * hold spaces, so it is split from the right. Gives its fault, or NULL. */
static const char *split(struct line *line)
{
    if (memchr(line->text, '\0', line->length))
        return "holds a NUL byte, as text saved as UTF-16 does";
    if (memchr(line->text, '\r', line->length))
        return "holds a CR with no LF after it";
    if (take_field(line, HEX_DIGITS) != X4_MD5_DIGITS)
        return "does not end with an MD5 of 32 hexadecimal digits";
    line->md5 = line->text + line->length + 1;
    if (!take_field(line, DIGITS))
        return "has no time before its MD5";
    if (!take_field(line, DIGITS))
        return "does not start with a path and a size";
    scan_decimal(line->text + line->length + 1, &line->size);
    return NULL;
}

bool x4_starts_with_entry(const char *text)
{
    struct line line = {.text = text, .length = strcspn(text, "\n")};
    trim_end(&line);
    return !split(&line);
}

/* x4.md 2.3: a path in an archive is relative, has no colon and no "..", and has at most 1,024
 * bytes. */
bool x4_path_is_sound(struct job *job, const struct x4_file *holder, struct place place,
                      const char *path)
{
    const char *fault = strlen(path) > X4_LONGEST_PATH ? "is longer than 1,024 bytes"
                        : !path_stays_inside(path)     ? "leaves the mod's folder"
                                                       : NULL;
    if (fault)
        x4_report(job, holder, X4_PATH, place, "the path \"%.200s\" %s", path, fault);
    return !fault;
}

static void add_entry(struct x4_catalog *catalog, struct arena *arena, struct line *line,
                      uint64_t number)
{
    const struct x4_file *index = catalog->index;
    struct arena scratch = {.job = arena->job};
    const char *written = forward_slashes(&scratch, copy_text(&scratch, line->text, line->length));
    bool is_sound = x4_path_is_sound(arena->job, index, at_line(number), written);
    int folder_length = (int)(path_name(index->path) - index->path);
    const char *path = format_string(arena, "%.*s%s", folder_length, index->path, written);
    arena_clear(&scratch);

    struct x4_entry *entry = LIST_ADD(arena, catalog->entries);
    if (!entry)
        return;
    entry->file = (struct x4_file){.path = path,
                                   .key = x4_key(arena, path),
                                   .size = line->size,
                                   .owner = index->owner == X4_IN_GAME ? X4_IN_GAME : X4_IN_MOD,
                                   .container = catalog->data,
                                   .offset = catalog->indexed_bytes};
    entry->md5 = line->md5;
    entry->line = number;
    catalog->indexed_bytes += line->size;
    entry->is_readable = is_sound && catalog->data && catalog->indexed_bytes <= catalog->data->size;
}

/* x4.md 1.1: each line that is not blank is an entry, and the sizes add up to at most 2^48. Reading
 * stops at a faulty line, since the offsets after it are unknown. */
static bool read_lines(struct x4_catalog *catalog, struct arena *arena, const char *text,
                       size_t size)
{
    uint64_t number = 1;
    for (size_t at = bom_length(text, size); at < size && !arena->job->failed; number++) {
        const char *end = memchr(text + at, '\n', size - at);
        struct line line = {.text = text + at,
                            .length = end ? (size_t)(end - text) - at : size - at};
        at += line.length + 1;
        trim_end(&line);
        if (!line.length)
            continue;
        const char *fault = split(&line);
        if (!fault && line.size > LARGEST_ENTRY - catalog->indexed_bytes)
            fault = "takes the total size past 256 TiB";
        if (fault) {
            x4_report(arena->job, catalog->index, X4_CATALOG_LINE, at_line(number), "the line %s",
                      fault);
            return false;
        }
        add_entry(catalog, arena, &line, number);
    }
    return true;
}

/* x4.md 1.2: the .dat exists and is no shorter than the sum of the sizes. It should be no
 * longer. */
static void compare_sizes(const struct x4_catalog *catalog, struct arena *arena)
{
    const struct x4_file *index = catalog->index, *data = catalog->data;
    uint64_t indexed = catalog->indexed_bytes;
    if (!data) {
        x4_report(arena->job, index, X4_CATALOG_NO_DATA, AT_ROOT,
                  "%s.dat, which holds the files of this catalog, is missing",
                  x4_stem(arena, index->path));
    } else if (data->size < indexed) {
        x4_report(arena->job, data, X4_CATALOG_SHORT_DATA, at_offset(data->size),
                  "%s is shorter than its index says: it has %s bytes of %s", path_name(data->path),
                  grouped(data->size), grouped(indexed));
    } else if (data->size > indexed && catalog->is_whole) {
        x4_report(arena->job, data, X4_CATALOG_LONG_DATA, at_offset(indexed),
                  "%s is longer than its index says: it has %s bytes, not %s",
                  path_name(data->path), grouped(data->size), grouped(indexed));
    }
}

void x4_read_catalog(struct x4_catalog *catalog, struct arena *arena)
{
    const struct x4_file *index = catalog->index;
    if (index->size > LARGEST_INDEX) {
        job_over_limit(arena->job, "%s is larger than the limit of %s", index->path,
                       size_text(LARGEST_INDEX));
        return;
    }
    const char *text = (const char *)x4_load_or_report(arena, index);
    if (!text)
        return;
    catalog->is_whole = read_lines(catalog, arena, text, (size_t)index->size);
    compare_sizes(catalog, arena);
}
