/* `convert`: a package with its textures as a phone installs them (spec/upload.md 3 to 5). */
#include "runtime/upload/convert.h"

#include "api/api.h"
#include "core/text.h"

struct converted {
    struct source source;
    struct bem_package package;
    struct converter converter;
    struct texture_plan *plans;
    const uint64_t *starts;
};

bool read_conversion(struct conversion *conversion, struct job *job,
                     const modref_conversion *request)
{
    *conversion = (struct conversion){
        !request->rgba32, {.arena = &job->arena}, {.arena = &job->arena}, {.arena = &job->arena}};
    for (size_t i = 0; i < request->normal_count; i++) {
        modref_normal_label label = request->normals[i];
        int encoding = word_index(label.encoding, NORMAL_ENCODING_NAMES);
        if (encoding < 0) {
            return job_fail(job, "the encoding is xy-unorm, xyz-unorm or plain, not \"%s\"",
                            label.encoding);
        }
        if (!names_add(&conversion->normals, label.name, (uint32_t)encoding))
            return job_fail(job, "the normal map %s is labelled twice", label.name);
    }
    return true;
}

bool check_labels(const struct bem_package *package, const modref_conversion *request)
{
    struct names textures = {.arena = package->arena};
    for (uint32_t i = 0; i < package->texture_count; i++)
        names_add(&textures, package->textures[i].original_name, i);
    for (size_t i = 0; i < request->normal_count; i++) {
        const char *name = request->normals[i].name;
        if (names_find(&textures, name) == NONE)
            job_fail(package->job, "--normal: no texture has the original_name \"%s\"", name);
    }
    return !package->job->failed;
}

/* `path` is the phone's list or a folder with it. False if it is neither. */
static bool read_newer_list(struct conversion *conversion, const struct bem_package *package,
                            const char *path)
{
    struct arena *arena = package->arena;
    if (!equal_ignoring_case(path_name(path), NORMAL_RULES_FILE)) {
        path = path_join(arena, path, NORMAL_RULES_FILE);
        if (file_facts(path).kind != FILE_REGULAR)
            return false;
    }
    const cJSON *json = json_load(arena, path, PROFILE_MAX_SIZE);
    if (json) {
        read_normal_rules(&conversion->listed, &(struct profile_reader){arena, path},
                          field_root(package->job, json), package->target.id);
    }
    return true;
}

static bool read_catalog(struct conversion *conversion, const struct bem_package *package,
                         const char *path)
{
    struct profile_set set = {0};
    if (!path)
        return true;
    bool has_list = read_newer_list(conversion, package, path);
    if (has_list && file_facts(path).kind != FILE_FOLDER)
        return !package->job->failed;
    return profile_set_load(&set, package->arena, path) &&
           (add_bump_maps(&conversion->bump_maps, &set, package->target.id) || has_list ||
            job_fail(package->job, "%s does not describe %s, the target of this package", path,
                     package->target.id));
}

bool apply_conversion(struct conversion *conversion, const struct bem_package *package,
                      const modref_conversion *request)
{
    return check_labels(package, request) && read_catalog(conversion, package, request->profile);
}

static const struct converted *convert(struct job *job, const modref_input *input,
                                       const char *output, const modref_conversion *request)
{
    struct conversion conversion;
    struct converted *converted = NEW(&job->arena, struct converted, 1);
    if (!converted || !read_conversion(&conversion, job, request) || !accept_package(job, input) ||
        !source_open(&converted->source, &job->arena, input) ||
        !bem_open(&converted->package, &job->arena, &converted->source))
        return NULL;
    /* The writer judges what it writes, and so repeats those of the findings that still hold. */
    if (output)
        forget_findings(job);
    struct bem_package *package = &converted->package;
    if (!apply_conversion(&conversion, package, request))
        return NULL;
    converted->plans = plan_textures(&job->arena, package, &conversion);
    if (!converted->plans || !approve_plans(package, converted->plans, &conversion))
        return NULL;
    converted->converter =
        (struct converter){.package = package, .convert_levels = convert_as_a_phone};
    converted->starts = convert_package(&converted->converter, converted->plans, output);
    return converted->starts && !output ? converted : NULL;
}

modref_report *modref_convert(const modref_input *input, const char *output,
                              const modref_conversion *conversion, const modref_options *options)
{
    static const modref_conversion defaults = {0};
    modref_report *report = report_new(options, input->path);
    if (report)
        report->converted =
            convert(&report->job, input, output, conversion ? conversion : &defaults);
    return report_finish(report);
}

const void *modref_converted_texture(const modref_report *report, uint32_t texture, size_t *size)
{
    const struct converted *converted = report ? report->converted : NULL;
    bool is_held = converted && texture < converted->package.texture_count &&
                   converted->plans[texture].converts;
    *size = is_held ? (size_t)converted->plans[texture].bytes : 0;
    return is_held ? converted->converter.memory + converted->starts[texture] : NULL;
}
