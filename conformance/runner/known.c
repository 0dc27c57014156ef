#include "known.h"

#include "match.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KNOWN_FAILURES_VERSION = 1 };

/* An empty profile stands for all of the case's. */
static void mark(suite *s, const char *path, const char *id, const char *profile)
{
    const cJSON *entry = s->entries->child;
    while (entry && !same(string_member(entry, "id"), id))
        entry = entry->next;
    if (!entry || (*profile && !member(member(entry, "profiles"), profile))) {
        text shown = {0};
        text_put_printable(&shown, id, 200);
        fprintf(stderr, "modref-conform: %s: '%s' is not a case%s\n", path, text_of(&shown),
                entry ? " of that profile" : "");
        free(shown.data);
    }
    for (trial *t = s->trials; t < s->trials + s->count; t++)
        if (t->entry == entry && (!*profile || same(t->profile, profile)))
            t->known_to_fail = true;
}

static void mark_from_json(suite *s, const char *path, const char *content)
{
    const char *stop = content;
    cJSON *list = cJSON_ParseWithOpts(content, &stop, true);
    if (!list)
        give_up("%s is not JSON at byte %ld", path, (long)(stop - content));
    const cJSON *item, *cases = member(list, "cases");
    if (cJSON_GetNumberValue(member(list, "known_failures")) != KNOWN_FAILURES_VERSION ||
        !cJSON_IsArray(cases))
        give_up("%s needs \"known_failures\": %d and an array \"cases\"", path,
                KNOWN_FAILURES_VERSION);
    cJSON_ArrayForEach (item, cases)
        mark(s, path, string_member(item, "id"), string_member(item, "profile"));
    cJSON_Delete(list);
}

/* Lines of "ID" or "ID PROFILE", as --list prints them. */
static void mark_from_lines(suite *s, const char *path, char *content)
{
    for (char *line = strtok(content, "\r\n"); line; line = strtok(NULL, "\r\n")) {
        char id[256], profile[256] = "";
        line[strcspn(line, "#")] = '\0';
        if (sscanf(line, "%255s %255s", id, profile) > 0)
            mark(s, path, id, profile);
    }
}

void mark_known_failures(suite *s, const char *path)
{
    text content = {0};
    text_put(&content, "");
    if (!read_file(path, &content))
        give_up("cannot read %s", path);
    if (strlen(content.data) != content.size)
        give_up("%s is not UTF-8 text", path);
    char *start = content.data + (strncmp(content.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    if (start[strspn(start, " \t\r\n")] == '{')
        mark_from_json(s, path, start);
    else
        mark_from_lines(s, path, start);
    free(content.data);
}

void put_known_failures(text *to, const suite *s)
{
    text_printf(to, "{\"known_failures\":%d,\"cases\":[", KNOWN_FAILURES_VERSION);
    const char *separator = "\n";
    for (const trial *t = s->trials; t < s->trials + s->count; t++) {
        if (t->outcome != FAILED && t->outcome != KNOWN_FAILURE)
            continue;
        cJSON *item = allocated(cJSON_CreateObject());
        cJSON_AddStringToObject(item, "id", t->id);
        cJSON_AddStringToObject(item, "profile", t->profile);
        text_put(to, separator);
        put_json(to, item);
        cJSON_Delete(item);
        separator = ",\n";
    }
    text_put(to, "\n]}\n");
}
