/* The textual half of core/files.h. */
#include "core/files.h"

#include "core/text.h"

static bool is_separator(char c)
{
#ifdef _WIN32
    return c == '/' || c == '\\';
#else
    return c == '/';
#endif
}

const char *path_join(struct arena *arena, const char *folder, const char *name)
{
    bool separated = !*folder || is_separator(folder[strlen(folder) - 1]);
    return format_string(arena, "%s%s%s", folder, separated ? "" : "/", name);
}

const char *path_name(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

const char *path_folder(struct arena *arena, const char *path)
{
    size_t length = (size_t)(path_name(path) - path);
#ifdef _WIN32
    /* Without its separator, C:\ would mean that drive's current folder. */
    if (length == 3 && path[1] == ':')
        return copy_text(arena, path, length);
#endif
    return length ? copy_text(arena, path, MAX(length - 1, 1)) : ".";
}

const char *forward_slashes(struct arena *arena, const char *path)
{
    struct text text = {.arena = arena};
    text_add_bytes(&text, path, strlen(path));
    for (size_t i = 0; i < text.length; i++) {
        if (text.bytes[i] == '\\')
            text.bytes[i] = '/';
    }
    return text_string(&text);
}

bool path_is_absolute(const char *written)
{
    return *written == '/' || *written == '\\' || (*written && written[1] == ':');
}

const char *path_from(struct arena *arena, const char *folder, const char *written)
{
    const char *path = forward_slashes(arena, written);
    return path_is_absolute(written) ? path : path_join(arena, folder, path);
}

bool path_stays_inside(const char *path)
{
    return *path != '/' && !strchr(path, ':') && !equal(path, "..") && !starts_with(path, "../") &&
           !strstr(path, "/../") && !ends_with(path, "/..");
}
