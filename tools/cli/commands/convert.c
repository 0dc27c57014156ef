#include "cli/console.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "repair/fit/fit.h"

static void print_fit(const cJSON *fit)
{
    const char *platform = text_in(fit, "platform");
    say("%s%s, the worst selection now uploads %s%s; without shrinking, %s",
        platform ? "on " : "as stored", platform ? platform : "",
        cJSON_IsTrue(json_get(fit, "exact")) ? "" : "at most ", size_in(fit, "upload_bytes"),
        size_in(fit, "bytes_before"));
}

static void print_result(const cJSON *result)
{
    if (!json_get(result, "output"))
        return;
    const cJSON *texture;
    cJSON_ArrayForEach (texture, json_get(result, "textures")) {
        say("  %s: %s, %s -> %s, %" PRIu64 "x%" PRIu64 " pixels, %s%s%s%s",
            text_in(texture, "name"), text_in(texture, "source_format_name"),
            size_in(texture, "source_bytes"), text_in(texture, "format_name"),
            count_in(texture, "width"), count_in(texture, "height"), size_in(texture, "bytes"),
            cJSON_IsTrue(json_get(texture, "converted")) ? "" : ", unchanged",
            count_in(texture, "mip_skip") ? ", scaled down to fit" : "",
            cJSON_IsTrue(json_get(texture, "normal_rebuilt")) ? ", Z rebuilt" : "");
    }
    say("wrote %s, with %s of textures", text_in(result, "output"),
        size_in(result, "texture_bytes"));
    if (json_get(result, "fit"))
        print_fit(json_get(result, "fit"));
}

static void run(struct invocation *call)
{
    const char *platform = flag_value(call, "--platform"), *path;
    modref_conversion conversion;
    struct fit_limits limits;
    modref_input input = {.path = call->operands.items[0]};
    if (!flag_required(call, "--out", &path) || !read_conversion_flags(call, &conversion) ||
        !read_fit_flags(call, &limits))
        return;
    conversion.profile = flag_value(call, "--profile");
    if (limits.upload_bytes || limits.side) {
        struct job job;
        job_start(&job, &call->options, input.path);
        fit_package(&job, &input, path, &conversion, limits);
        show(call, &job, print_result);
        job_end(&job);
    } else if (platform && !equal(platform, BEM_PLATFORM_NAMES[BEM_ANDROID])) {
        usage_error(call,
                    "only android-arm64 needs a conversion, not \"%s\"; to shrink textures, "
                    "give --fit or --max-side",
                    platform);
    } else {
        show_report(call, modref_convert(&input, path, &conversion, &call->options), print_result);
    }
}

static const struct flag FLAGS[] = {
    {"--out", "FILE", "the package to write", "-o"},
    {"--profile", "PATH", "a catalog or android-normal-rules.json, to tell the normal maps", NULL},
    {0},
};

const struct command convert_command = {
    .name = "convert",
    .operands = "FILE",
    .summary = "Convert a package's textures for Android, or shrink them until it fits.",
    .fewest_operands = 1,
    .most_operands = 1,
    .flags = {FLAGS, FIT_FLAGS, PLATFORM_FLAGS, CONVERSION_FLAGS, VALIDATION_FLAGS, JOBS_FLAGS},
    .run = run,
};
