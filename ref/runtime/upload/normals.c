/* Which textures are normal maps, and how each is encoded (spec/upload.md 3.3). */
#include "core/text.h"
#include "runtime/upload/convert.h"
#include "texture/texture.h"

const char *const NORMAL_ENCODING_NAMES[] = {"xy-unorm", "xyz-unorm", "plain", NULL};

/* The phone's built-in list, as of release 4.2.5. */
static const struct {
    const char *character, *name;
    bool bc7_is_xy; /* otherwise the phone does not know how a BC7 form is encoded */
} LISTED_NORMALS[] = {
    {"chr_0003_endminf", "T_actor_endminf_body_01_N", false},
    {"chr_0003_endminf", "T_actor_endminf_cloth_01_N", true},
    {"chr_0003_endminf", "T_actor_endminf_cloth_03_N", false},
    {"chr_0003_endminf", "T_actor_endminf_cloth_04_N", false},
    {"chr_0004_pelica", "T_actor_pelica_face_01_N", false},
    {"chr_0004_pelica", "T_actor_pelica_body_01_N", true},
    {"chr_0004_pelica", "T_actor_pelica_cloth_01_N", true},
    {"chr_0004_pelica", "T_actor_pelica_cloth_02_N", true},
    {"chr_0013_aglina", "T_actor_aglina_cloth_01_N", true},
    {"chr_0030_zhuangfy", "T_actor_zhuangfy_body_01_N", true},
    {"chr_0030_zhuangfy", "T_actor_zhuangfy_cloth_01_N", true},
};

/* The encoding of a listed map's BC7 form, which may be NOT_A_NORMAL_MAP; NONE if it is unlisted.
 */
static uint32_t find_listed(const struct conversion *conversion, const char *character,
                            const char *name)
{
    uint32_t found = names_find(&conversion->listed, name);
    for (size_t i = 0; found == NONE && i < COUNT_OF(LISTED_NORMALS); i++) {
        if (equal(LISTED_NORMALS[i].character, character) && equal(LISTED_NORMALS[i].name, name))
            found = LISTED_NORMALS[i].bc7_is_xy ? NORMAL_XY : NOT_A_NORMAL_MAP;
    }
    return found;
}

/* upload.md 3.3: the file is an object by character, of objects by texture name. */
void read_normal_rules(struct names *listed, const struct profile_reader *reader, struct field root,
                       const char *character)
{
    root = profile_object(reader, root);
    JSON_FOR_EACH (entry, &root) {
        struct field textures = profile_object(reader, entry);
        JSON_FOR_EACH (item, &textures) {
            struct field rule = profile_object(reader, item), bc7 = member(&rule, "bc7_encoding");
            int encoding = bc7.json ? profile_word(reader, bc7, WORDS("xy-unorm", "xyz-unorm"),
                                                   "xy-unorm or xyz-unorm")
                                    : NOT_A_NORMAL_MAP;
            if (equal(entry.json->string, character))
                names_add(listed, copy_string(listed->arena, item.json->string),
                          (uint32_t)encoding);
        }
    }
}

static void add_renderer_bump_maps(struct names *names, const struct game_renderer *renderer)
{
    for (size_t slot = 0; slot < renderer->materials.count; slot++) {
        const struct game_material *material = &renderer->materials.items[slot];
        for (size_t i = 0; i < material->textures.count; i++) {
            const struct game_texture *texture = &material->textures.items[i];
            if (texture->property && texture->asset.name && equal(texture->property, "_BumpMap"))
                names_add(names, texture->asset.name, 0);
        }
    }
}

bool add_bump_maps(struct names *names, const struct profile_set *set, const char *character)
{
    bool is_known = false;
    for (size_t p = 0; p < set->profiles.count; p++) {
        const struct game_profile *profile = &set->profiles.items[p];
        if (!equal(profile->id, character))
            continue;
        is_known = true;
        for (size_t r = 0; r < profile->resources.count; r++) {
            const struct game_resource *resource = &profile->resources.items[r];
            for (size_t i = 0; i < resource->renderers.count; i++)
                add_renderer_bump_maps(names, &resource->renderers.items[i]);
        }
    }
    return is_known;
}

/* upload.md 3.3: of a listed map, the format tells the encoding. NOT_A_NORMAL_MAP if it does not.
 */
static enum normal_encoding implied_encoding(uint32_t format, uint32_t listed)
{
    if (format == TEXTURE_BC7 && listed != NONE)
        return (enum normal_encoding)listed;
    if (format == TEXTURE_BC5)
        return NORMAL_XY;
    return format == TEXTURE_RGBA32 ? NORMAL_XYZ : NOT_A_NORMAL_MAP;
}

/* upload.md 3.3: the user's label comes first, then normal_encoding, then the list or the catalog.
 * A `semantic` of normal alone is an error. */
enum rule_id find_normal(enum normal_encoding *normal, const struct bem_package *package,
                         const struct bem_texture *texture, const struct conversion *conversion)
{
    uint32_t label = names_find(&conversion->normals, texture->original_name);
    uint32_t listed = find_listed(conversion, package->target.id, texture->original_name);
    *normal = NOT_A_NORMAL_MAP;
    if (label != NONE) {
        *normal = (enum normal_encoding)label;
    } else if (texture->normal_encoding && *texture->normal_encoding) {
        int known = word_index(texture->normal_encoding, NORMAL_ENCODING_NAMES);
        if (known != NORMAL_XY && known != NORMAL_XYZ)
            return CONVERT_NORMAL_ENCODING;
        *normal = (enum normal_encoding)known;
    } else if (listed != NONE ||
               names_find(&conversion->bump_maps, texture->original_name) != NONE) {
        *normal = implied_encoding(texture->format, listed);
        if (*normal == NOT_A_NORMAL_MAP)
            return listed != NONE ? CONVERT_NORMAL_NO_ENCODING : CONVERT_NORMAL_UNLABELLED;
    } else if (texture->semantic && equal(texture->semantic, "normal")) {
        return CONVERT_NORMAL_NO_ENCODING;
    }
    return *normal != NOT_A_NORMAL_MAP && texture->srgb ? CONVERT_NORMAL_SRGB : NO_RULE;
}

/* upload.md 3.3: words are parted by digits and by ASCII that is no letter. */
static bool is_in_word(char c)
{
    return (c >= 'a' && c <= 'z') || (uint8_t)c >= 0x80;
}

static bool is_named_like_a_normal_map(struct arena *scratch, const struct bem_texture *texture)
{
    static const char *const short_words[] = {"n", "nm", "nor", "nrm", "norm", "bump", NULL};
    static const char *const endings[] = {"normal",  "normals", "normalmap",
                                          "bumpmap", "法线",    "法线贴图"};
    static const char *const file_types[] = {"png", "dds", "tga", NULL};
    bool is_last_like = false, is_any_like = false;
    for (const char *at = lower_case(scratch, texture->original_name); *at;) {
        size_t length = 0;
        while (is_in_word(at[length]))
            length++;
        const char *word = copy_text(scratch, at, length);
        at += MAX(length, 1);
        if (!length || word_index(word, file_types) >= 0)
            continue;
        bool is_long = false;
        for (size_t i = 0; i < COUNT_OF(endings); i++)
            is_long |= ends_with(word, endings[i]);
        is_last_like = is_long || word_index(word, short_words) >= 0;
        is_any_like |= is_long;
    }
    return is_last_like || (is_any_like && !texture->srgb);
}

bool may_be_normal_map(const struct bem_package *package, const struct bem_texture *texture,
                       const struct conversion *conversion)
{
    struct arena scratch = {.job = package->job};
    bool is_doubted =
        names_find(&conversion->normals, texture->original_name) == NONE &&
        (texture->format == TEXTURE_BC5 || is_named_like_a_normal_map(&scratch, texture));
    arena_clear(&scratch);
    return is_doubted;
}
