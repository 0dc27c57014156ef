/* Where a buffer or an image is (spec/gltf.md 2.1). */
#include "gltf/reader.h"

static int base64_digit(char c)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const char *found = memchr(digits, c, sizeof digits - 1);
    return found ? (int)(found - digits) : -1;
}

static struct gltf_resource decode_data(struct arena *arena, const char *uri)
{
    static const char marker[] = ";base64,";
    const char *text = strstr(uri, marker);
    if (!text)
        return (struct gltf_resource){.fault = "it is a data URI that is not base64"};
    text += strlen(marker);
    uint8_t *bytes = NEW(arena, uint8_t, strlen(text) / 4 * 3 + 2);
    uint32_t pending = 0, bits = 0;
    size_t size = 0;
    for (int digit; bytes && (digit = base64_digit(*text)) >= 0; text++) {
        pending = pending << 6 | (uint32_t)digit;
        bits += 6;
        if (bits >= 8) {
            bits -= 8;
            bytes[size++] = (uint8_t)(pending >> bits);
        }
    }
    if (!bytes || text[strspn(text, "=")])
        return (struct gltf_resource){.fault = "its base64 is damaged"};
    return (struct gltf_resource){.bytes = {bytes, size}};
}

static int hex_digit(char c)
{
    c = to_lower(c);
    return is_digit(c) ? c - '0' : c >= 'a' && c <= 'f' ? c - 'a' + 10 : -1;
}

/* A % that starts no escape stands for itself, as does that of %00. */
static const char *percent_decoded(struct arena *arena, const char *uri)
{
    struct text path = {.arena = arena};
    while (*uri) {
        bool is_escape = *uri == '%' && hex_digit(uri[1]) >= 0 && hex_digit(uri[2]) >= 0 &&
                         !starts_with(uri, "%00");
        uint8_t byte = (uint8_t)(is_escape ? 16 * hex_digit(uri[1]) + hex_digit(uri[2]) : *uri);
        text_add_bytes(&path, &byte, 1);
        uri += is_escape ? 3 : 1;
    }
    return text_string(&path);
}

/* gltf.md 2.1: any other URI is a path that stays inside the file's folder, links included. */
static struct gltf_resource find_file(struct arena *arena, struct gltf_folder *folder,
                                      const char *uri)
{
    static const struct gltf_resource outside = {.fault = "it lies outside the rig's folder"};
    const char *relative = forward_slashes(arena, percent_decoded(arena, uri));
    if (!folder->path || !path_stays_inside(relative))
        return outside;
    const char *path = path_in_any_case(&folder->finder, path_join(arena, folder->path, relative));
    struct file_facts facts = file_facts(path);
    if (facts.kind != FILE_REGULAR)
        return (struct gltf_resource){.fault = "there is no such file beside the rig"};
    if (!path_lies_inside(arena, folder->path, path))
        return outside;
    /* Even a picture that is never shown is the user's, and no output may replace it. */
    struct file_identity *input = LIST_ADD(&arena->job->arena, arena->job->inputs);
    if (input)
        *input = facts.identity;
    return (struct gltf_resource){.path = path,
                                  .identity =
                                      format_string(arena, "%" PRIu64 " %" PRIu64,
                                                    facts.identity.device, facts.identity.serial)};
}

struct gltf_resource gltf_locate(struct arena *arena, struct gltf_folder *folder, const char *uri)
{
    return starts_with(uri, "data:") ? decode_data(arena, uri) : find_file(arena, folder, uri);
}
