#include "known.h"

#include "files.h"
#include "report/report.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KNOWN_FAILURES_VERSION = 1 };

/* An empty profile stands for all of the case's. */
static void mark(suite *s, const char *path, const char *id, const char *profile)
{
    const listed_case *listed = find_case(s, id);
    if (!listed || (*profile && !member(member(listed->entry, "profiles"), profile))) {
        text shown = {0};
        text_put_printable(&shown, id, 200);
        fprintf(stderr, "modref-conform: %s: '%s' is not a case%s\n", path, text_of(&shown),
                listed ? " of that profile" : "");
        free(shown.data);
        return;
    }
    for (trial *t = listed->first; t < listed->end; t++)
        if (!*profile || same(t->profile, profile))
            t->known_to_fail = true;
}

static void mark_from_json(suite *s, const char *path, const char *content)
{
    cJSON *list = parse_json_file(path, content);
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
    text content = read_text_file(path);
    if (content.data[strspn(content.data, " \t\r\n")] == '{')
        mark_from_json(s, path, content.data);
    else
        mark_from_lines(s, path, content.data);
    free(content.data);
}

text known_failures_of(const cJSON *report)
{
    text list = {0};
    text_printf(&list, "{\"known_failures\":%d,\"cases\":[", KNOWN_FAILURES_VERSION);
    const char *separator = "\n";
    const cJSON *result;
    cJSON_ArrayForEach (result, member(report, "results")) {
        if (outcome_of(result) != FAILED && outcome_of(result) != KNOWN_FAILURE)
            continue;
        text_printf(&list, "%s{\"id\":", separator);
        put_json(&list, member(result, "id"));
        text_put(&list, ",\"profile\":");
        put_json(&list, member(result, "profile"));
        text_put(&list, "}");
        separator = ",\n";
    }
    text_put(&list, "\n]}\n");
    return list;
}
