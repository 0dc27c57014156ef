#include "cli/conversion_flags.h"

#include "texture/astc.h"

const struct flag CONVERSION_FLAGS[] = {
    {"--rgba32", NULL, "for a phone without ASTC: convert textures to RGBA32", "--no-astc"},
    {"--normal", "NAME=ENCODING", "label a normal map xy-unorm or xyz-unorm; may be repeated",
     NULL},
    {0},
};

static bool label_normal(struct conversion *conversion, const char *name, const char *encoding)
{
    struct job *job = conversion->normals.arena->job;
    int known = word_index(encoding, NORMAL_ENCODING_NAMES);
    if (known < 0)
        return job_fail(job, "the normal encoding \"%s\" is neither xy-unorm nor xyz-unorm",
                        encoding);
    return names_add(&conversion->normals, name, (uint32_t)known) ||
           job_fail(job, "the normal map %s is labelled twice", name);
}

/* A name may hold = itself; an encoding does not. */
static const char *labelled_name(struct arena *arena, const char *label)
{
    return copy_text(arena, label, (size_t)(strrchr(label, '=') - label));
}

bool conversion_from_flags(struct conversion *conversion, struct invocation *call)
{
    struct arena *arena = &call->job.arena;
    bool astc = !flag_given(call, "--rgba32");
    *conversion = (struct conversion){astc, astc && astc_is_built_in(), {.arena = arena}};
    const char *label;
    for (size_t i = 0; (label = flag_value_at(call, "--normal", i)); i++) {
        if (!strchr(label, '='))
            return usage_error(call, "--normal takes NAME=ENCODING, not \"%s\"", label);
        if (!label_normal(conversion, labelled_name(arena, label), strrchr(label, '=') + 1))
            return false;
    }
    return true;
}

bool check_normal_names(const struct invocation *call, const struct bem_package *package)
{
    struct names textures = {.arena = package->arena};
    for (uint32_t i = 0; i < package->texture_count; i++)
        names_add(&textures, package->textures[i].original_name, i);
    const char *label;
    for (size_t i = 0; (label = flag_value_at(call, "--normal", i)); i++) {
        const char *name = labelled_name(package->arena, label);
        if (names_find(&textures, name) == NONE)
            return job_fail(package->job, "--normal: no texture has the original_name \"%s\"",
                            name);
    }
    return true;
}

bool conversion_from_request(struct conversion *conversion, struct job *job, const cJSON *request)
{
    bool astc = !cJSON_IsFalse(json_get(request, "astc"));
    *conversion = (struct conversion){astc, astc, {.arena = &job->arena}};
    const cJSON *label;
    cJSON_ArrayForEach (label, json_get(request, "normals")) {
        if (!label->string || !cJSON_IsString(label))
            return job_fail(job, "the request's normals are no object of strings");
        if (!label_normal(conversion, label->string, label->valuestring))
            return false;
    }
    return true;
}
