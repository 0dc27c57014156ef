#include "repair/command_text.h"

#include "core/files.h"

static bool is_special_in_quotes(const char *at)
{
    /* PowerShell takes U+201C to U+201E for double quotes. */
    bool is_curly_quote =
        starts_with(at, "\xe2\x80") && (uint8_t)at[2] >= 0x9c && (uint8_t)at[2] <= 0x9e;
    bool is_escape = *at == '\\' && (!at[1] || at[1] == '\\');
    return (uint8_t)*at < ' ' || strchr("$`\"%!\x7f", *at) || is_curly_quote || is_escape;
}

static bool is_plain(char c)
{
    return (to_lower(c) >= 'a' && to_lower(c) <= 'z') || is_digit(c) || strchr("_-./:=", c);
}

const char *command_word(struct arena *arena, const char *text, const char *placeholder)
{
    bool needs_quotes = !*text;
    for (const char *at = text; *at; at++) {
        if (is_special_in_quotes(at))
            return placeholder;
        needs_quotes |= !is_plain(*at);
    }
    return needs_quotes ? format_string(arena, "\"%s\"", text) : text;
}

const char *command_path(struct arena *arena, const char *path, const char *placeholder)
{
    return command_word(arena, *path == '-' ? format_string(arena, "./%s", path) : path,
                        placeholder);
}

const char *path_with_suffix(struct arena *arena, const char *path, const char *suffix)
{
    const char *extension = strrchr(path_name(path), '.');
    int stem = (int)(extension ? (size_t)(extension - path) : strlen(path));
    return format_string(arena, "%.*s-%s.bem", stem, path, suffix);
}
