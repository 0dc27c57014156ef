#include "runtime/load/script_reader.h"

#include "core/text.h"

static const char BLANKS[] = " \t";

bool script_start(struct script_reader *reader, struct arena *arena, const char *path,
                  const char *text, size_t size)
{
    /* A script is UTF-8. UTF-16, which some editors save, is told by its NUL bytes. */
    if (memchr(text, '\0', size))
        return job_fail(arena->job, "%s is not UTF-8 text: it holds a NUL byte", path);
    char *copy = NEW(arena, char, (uint64_t)size + 1);
    if (!copy)
        return false;
    memcpy(copy, text, size);
    *reader = (struct script_reader){.next_line = copy + bom_length(copy, size)};
    return true;
}

bool script_next_line(struct script_reader *reader)
{
    while (*reader->next_line) {
        char *line = reader->next_line + strspn(reader->next_line, BLANKS);
        /* A line ends with LF, with CR LF, with CR alone, or with the text. */
        char *end = line + strcspn(line, "\r\n");
        reader->next_line = starts_with(end, "\r\n") ? end + 2 : end + (*end != '\0');
        reader->number++;
        while (end > line && strchr(BLANKS, end[-1]))
            end--;
        *end = '\0';
        reader->rest = line;
        if (*line && *line != '#')
            return true;
    }
    return false;
}

char *script_take_word(struct script_reader *reader)
{
    char *word = reader->rest, *end = word + strcspn(word, BLANKS);
    reader->rest = end + strspn(end, BLANKS);
    *end = '\0';
    return word;
}

int script_take_verb(struct script_reader *reader, const char *const *verbs)
{
    char *word = script_take_word(reader);
    for (char *letter = word; *letter; letter++)
        *letter = to_lower(*letter);
    reader->verb = word;
    return word_index(word, verbs);
}
