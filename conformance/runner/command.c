#include "command.h"

#include "json.h"
#include "os.h"

#include <stdio.h>
#include <string.h>

static const char *const selection_parts[] = {"appearance", "options",  "parameters",
                                              "resource",   "platform", NULL};

static bool has_placeholder(const char *pattern, const char *name)
{
    char braced[64];
    snprintf(braced, sizeof braced, "{%s}", name);
    return strstr(pattern, braced) != NULL;
}

int command_level(const char *pattern)
{
    return has_placeholder(pattern, "case") ? 2 : has_placeholder(pattern, "") ? 1 : 0;
}

bool command_takes_selection(const char *pattern)
{
    for (const char *const *part = selection_parts; *part; part++)
        if (has_placeholder(pattern, *part))
            return true;
    return has_placeholder(pattern, "selection");
}

const char *command_needs(const char *pattern, const cJSON *request)
{
    const char *needed = NULL;
    const cJSON *item;
    cJSON_ArrayForEach (item, member(request, "selection"))
        if (!has_placeholder(pattern, item->string) && !has_placeholder(pattern, "selection"))
            needed = "{selection}";
    cJSON_ArrayForEach (item, request) {
        /* `vertices` only asks for more of the result, which level 1 does not see. */
        if (in_comma_list(item->string, "protocol,id,profile,file,selection,vertices"))
            continue;
        if (!same(item->string, "skip_validation"))
            return "level 2";
        if (!needed && !has_placeholder(pattern, item->string))
            needed = "{skip_validation}";
    }
    return needed;
}

static void put_selection_flags(text *to, const cJSON *selection, char open_quote)
{
    const cJSON *part;
    cJSON_ArrayForEach (part, selection) {
        if (!*string_member(selection, part->string))
            continue;
        text_printf(to, " --%s ", part->string);
        os_put_quoted(to, string_member(selection, part->string), open_quote);
    }
}

static bool take(const char **at, const char *name)
{
    size_t length = strlen(name);
    if (**at != '{' || strncmp(*at + 1, name, length) != 0 || (*at)[1 + length] != '}')
        return false;
    *at += length + 2;
    return true;
}

/* The value of the one-word placeholder that stands here, or NULL. */
static const char *take_word(const char **at, const cJSON *request, const char *request_path)
{
    if (take(at, ""))
        return string_member(request, "file");
    if (take(at, "case"))
        return request_path;
    if (take(at, "skip_validation"))
        return cJSON_IsTrue(member(request, "skip_validation")) ? "true" : "false";
    for (const char *const *part = selection_parts; *part; part++)
        if (take(at, *part))
            return string_member(member(request, "selection"), *part);
    return NULL;
}

void put_command(text *to, const char *pattern, const cJSON *request, const char *request_path)
{
    /* Followed so that "{}" and '{}' work as well as a bare {}. */
    char open_quote = '\0';
    while (*pattern) {
        const char *word = take_word(&pattern, request, request_path);
        if (word) {
            os_put_quoted(to, word, open_quote);
        } else if (take(&pattern, "selection")) {
            put_selection_flags(to, member(request, "selection"), open_quote);
        } else {
            bool escapes =
                *pattern == '\\' && open_quote != '\'' && pattern[1] && strchr("\\\"'", pattern[1]);
            if (*pattern == open_quote)
                open_quote = '\0';
            else if (!open_quote && (*pattern == '"' || *pattern == '\''))
                open_quote = *pattern;
            text_add(to, pattern, 1 + (size_t)escapes);
            pattern += 1 + escapes;
        }
    }
}
