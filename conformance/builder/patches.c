/* Edits of finished bytes. */
#include "draft.h"
#include "words.h"

#include <string.h>

void add_patch(patch **list, const char *edit)
{
    while (*list)
        list = &(*list)->next;
    *list = scratch(sizeof **list);
    (*list)->name = need_word(&edit);
    (*list)->arguments = edit;
}

static size_t position(const bytes *content, const char *word)
{
    int64_t offset = evaluate(word);
    if (offset < 0)
        offset += (int64_t)content->size;
    if (offset < 0 || (uint64_t)offset >= content->size)
        die("%s is outside %zu bytes", word, content->size);
    return (size_t)offset;
}

static size_t search(const bytes *content, const bytes *wanted)
{
    for (size_t at = 0; wanted->size && at + wanted->size <= content->size; at++)
        if (memcmp(content->data + at, wanted->data, wanted->size) == 0)
            return at;
    die("there is no %s to replace", bytes_text(wanted));
}

static void splice(bytes *content, size_t at, size_t removed, const bytes *inserted)
{
    if (at + removed > content->size)
        die("an edit runs past the end of %zu bytes", content->size);
    bytes edited = {0};
    put(&edited, content->data, at);
    put(&edited, inserted->data, inserted->size);
    put(&edited, bytes_text(content) + at + removed, content->size - at - removed);
    *content = edited;
}

static void apply(const patch *edit, bytes *content)
{
    const char *rest = edit->arguments;
    const char *place = listed(edit->name, "poke cut replace") ? need_word(&rest) : "";
    bytes fresh = {0}, old = {0};
    put_notation(&fresh, rest);
    if (same(edit->name, "poke")) {
        splice(content, position(content, place), fresh.size, &fresh);
    } else if (same(edit->name, "cut")) {
        size_t kept = position(content, place);
        splice(content, kept, content->size - kept, &fresh);
    } else if (same(edit->name, "replace")) {
        put_notation(&old, place);
        splice(content, search(content, &old), old.size, &fresh);
    } else if (listed(edit->name, "append prepend")) {
        splice(content, same(edit->name, "append") ? content->size : 0, 0, &fresh);
    } else {
        die("'%s' is not an edit of bytes", edit->name);
    }
}

void apply_patches(const patch *list, bytes *content)
{
    for (; list; list = list->next)
        apply(list, content);
}
