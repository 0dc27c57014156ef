#include "runtime/upload/budget.h"
#include "cli/console.h"
#include "cli/language.h"
#include "cli/requests.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "repair/command_text.h"
#include "repair/fit/fit.h"

/* The pool is a phone's, so only a phone's figures have a share of it. */
enum { SHARE_SIZE = 80 };
#define pool_share(figures, platform) format_share((char[SHARE_SIZE]){0}, figures, platform)
static const char *format_share(char *buffer, const cJSON *figures, const char *platform)
{
    if (equal(platform, BEM_PLATFORM_NAMES[BEM_ANDROID])) {
        snprintf(buffer, SHARE_SIZE, ", %.1f%% of a phone's pool",
                 100 * cJSON_GetNumberValue(json_get(figures, "pool_share")));
    }
    return buffer;
}

/* With --platform, the other platform is left out. */
static bool is_shown(const cJSON *result, const char *platform)
{
    return !text_in(result, "platform") || equal(text_in(result, "platform"), platform);
}

static const char *selection_in(const cJSON *figures)
{
    const char *options = text_in(figures, json_get(figures, "options") ? "options" : "appearance");
    return options ? options : "";
}

static void print_totals(const char *title, const cJSON *figures)
{
    if (json_get(figures, "unavailable")) {
        say("%s: %s", tr(title), tr(text_in(figures, "unavailable")));
        return;
    }
    const cJSON *unsynced = json_get(figures, "peak_unsynced_bytes");
    const cJSON *worst = json_get(figures, "worst");
    say("%s: %s (textures %s, meshes %s)%s", title, size_in(figures, "upload_bytes"),
        size_in(figures, "texture_bytes"), size_in(figures, "mesh_bytes"),
        pool_share(figures, figures->string));
    say("  render syncs: %s, with up to %s unsynced; with fast_loading %s, and %s",
        grouped(count_in(figures, "render_syncs")), size_in(unsynced, "low_peak"),
        grouped(count_in(figures, "render_syncs_fast")), size_in(unsynced, "fast"));
    say("  peak staging: %s", size_in(figures, "peak_staging_bytes"));
    say("  worst selection: %s%s%s%s%s", cJSON_IsTrue(json_get(worst, "exact")) ? "" : "at most ",
        size_in(worst, "upload_bytes"), pool_share(worst, figures->string),
        *selection_in(worst) ? ", with " : "", selection_in(worst));
}

static void print_phone_import(const cJSON *result)
{
    if (cJSON_IsTrue(json_get(result, "android_converts"))) {
        say("  the phone lacks one of the texture formats, so it converts the textures to %s",
            text_in(result, "android_format"));
    } else {
        say("  the phone has every texture format in use, so it takes the textures as they are");
    }
}

static void print_platforms(const cJSON *result)
{
    const cJSON *platform;
    cJSON_ArrayForEach (platform, json_get(result, "platforms")) {
        if (!is_shown(result, platform->string))
            continue;
        print_totals(platform->string, platform);
        if (equal(platform->string, BEM_PLATFORM_NAMES[BEM_ANDROID]) &&
            !json_get(platform, "unavailable"))
            print_phone_import(result);
    }
}

static void print_items(const cJSON *result)
{
    const cJSON *item;
    say("  %s", tr(" decoded   uploaded"));
    cJSON_ArrayForEach (item, json_get(result, "textures")) {
        say("  %10s %10s  texture %s: %s %" PRIu64 "x%" PRIu64 ", mips %" PRIu64 ", uses %" PRIu64,
            size_in(item, "decoded_bytes"), size_in(item, "upload_bytes"), text_in(item, "name"),
            text_in(item, "format_name"), count_in(item, "width"), count_in(item, "height"),
            count_in(item, "mips"), count_in(item, "references"));
    }
    cJSON_ArrayForEach (item, json_get(result, "meshes")) {
        say("  %10s %10s  mesh for %s: %s vertices, %s indices", size_in(item, "decoded_bytes"),
            size_in(item, "upload_bytes"), text_in(item, "name"),
            grouped(count_in(item, "vertices")), grouped(count_in(item, "indices")));
    }
    const cJSON *shared = json_get(result, "deduplication");
    if (count_in(shared, "hits"))
        say("  uploading shared textures once saves %s", size_in(shared, "saved_bytes"));
}

static void print_largest(const cJSON *worst)
{
    const cJSON *item, *largest = json_get(worst, "largest");
    if (cJSON_GetArraySize(largest))
        say("largest in the worst selection:");
    cJSON_ArrayForEach (item, largest) {
        say("  %10s  %s %s", size_in(item, "upload_bytes"), tr(text_in(item, "kind")),
            text_in(item, "name"));
        if (text_in(item, "advice"))
            say("  %10s  to save %s, %s", "", size_in(item, "saves_bytes"),
                text_in(item, "advice"));
    }
}

static void print_drivers(const cJSON *result)
{
    const cJSON *drivers = json_get(result, "drivers");
    if (cJSON_IsNull(drivers))
        say("drivers: their cost is unknown, because a payload is damaged");
    const cJSON *driver;
    cJSON_ArrayForEach (driver, drivers) {
        for (int i = 0; i < BEM_PLATFORM_COUNT; i++) {
            const cJSON *rates = json_get(driver, BEM_PLATFORM_NAMES[i]);
            if (count_in(rates, "bytes_per_frame") && is_shown(result, BEM_PLATFORM_NAMES[i])) {
                say("driver %s on %s: %s a frame, %s a second at %" PRIu64
                    " fps, even when paused or finished",
                    text_in(driver, "id"), BEM_PLATFORM_NAMES[i], size_in(rates, "bytes_per_frame"),
                    size_in(rates, "bytes_per_second"), count_in(driver, "frames_per_second"));
            }
        }
    }
}

static void print_result(const cJSON *result)
{
    if (!json_get(result, "package_id"))
        return;
    const char *platform = text_in(result, "platform");
    say("package %s%s%s, %s%s", text_in(result, "package_id"),
        *selection_in(result) ? " with " : "", selection_in(result), platform ? "on " : "as stored",
        platform ? platform : "");
    print_items(result);
    print_platforms(result);
    print_largest(json_get(result, "worst"));
    print_drivers(result);
    const cJSON *measured = json_get(result, "measured");
    if (measured) {
        say("measured: %s staged in %s payloads, with a peak of %s",
            size_in(measured, "staged_bytes"), grouped(count_in(measured, "payloads")),
            size_in(measured, "peak_staging_bytes"));
    }
}

static void print_team(const modref_report *member, size_t given)
{
    const cJSON *team = json_get(member->job.result, "team"), *platform;
    say("team of %s, of %s given:", grouped(count_in(team, "packages")), grouped(given));
    cJSON_ArrayForEach (platform, json_get(team, "platforms")) {
        char title[64];
        snprintf(title, sizeof title, "%s on %s", grouped(count_in(platform, "packages")),
                 platform->string);
        if (is_shown(member->job.result, platform->string))
            print_totals(title, platform);
    }
}

static void print_words(const cJSON *result)
{
    say("what the words mean:");
    say("  uploaded: sent to the graphics chip when the model loads; the file's size does not "
        "count");
    say("  decoded: the size once unpacked from the file");
    say("  worst selection: the options, of all that a player can choose, that upload the most");
    say("  render syncs: times that loading waits for the graphics chip; each is a short stutter");
    say("  unsynced: memory held between two such waits; fast_loading, a setting, waits less "
        "often");
    say("  peak staging: the largest single piece that is unpacked in memory");
    if (is_shown(result, BEM_PLATFORM_NAMES[BEM_ANDROID])) {
        say("  pool: the %s that a phone has for all mods and the scene; if it runs short, the "
            "scenery blurs",
            size_in(result, "pool_bytes"));
    }
}

static bool has_side_over(const cJSON *figures, uint64_t side)
{
    const cJSON *texture;
    cJSON_ArrayForEach (texture, json_get(figures, "textures")) {
        if (MAX(count_in(texture, "width"), count_in(texture, "height")) > side)
            return true;
    }
    return false;
}

/* The limits that were asked about; else the first that the package misses: the user's, a share of
 * a phone's pool, or the advised side. A team's limit is no member's own. */
static struct fit_limits advised_limits(const struct invocation *call, const struct job *job,
                                        struct fit_limits asked, uint64_t max_upload,
                                        const char **platform)
{
    if (asked.upload_bytes || asked.side)
        return asked;
    if (job->listed[BUDGET_UPLOAD_LIMIT] && call->operands.count == 1)
        return (struct fit_limits){.upload_bytes = max_upload};
    if (job->listed[BUDGET_POOL_SHARE]) {
        *platform = BEM_PLATFORM_NAMES[BEM_ANDROID];
        return (struct fit_limits){.upload_bytes = POOL_BYTES / TEAM_SIZE};
    }
    bool is_wide = has_side_over(json_get(job->result, "worst"), ADVISED_SIDE);
    return (struct fit_limits){.side = is_wide ? ADVISED_SIDE : 0};
}

static void print_command(struct invocation *call, const struct job *job,
                          const modref_budget_request *request, struct fit_limits asked)
{
    struct arena *arena = &call->job.arena;
    const char *platform = text_in(job->result, "platform");
    struct fit_limits limits = advised_limits(call, job, asked, request->max_upload, &platform);
    if (!limits.upload_bytes && !limits.side)
        return;
    struct text flags = {.arena = arena};
    if (platform)
        text_add(&flags, " --platform %s", platform);
    if (platform && equal(platform, BEM_PLATFORM_NAMES[BEM_ANDROID]) &&
        !equal(text_in(job->result, "android_format"), "ASTC"))
        text_add(&flags, " --rgba32");
    bool is_in_mib = limits.upload_bytes % MIB == 0;
    if (limits.upload_bytes)
        text_add(&flags, " --fit %" PRIu64 "%s", limits.upload_bytes / (is_in_mib ? MIB : 1),
                 is_in_mib ? "M" : "");
    if (limits.side)
        text_add(&flags, " --max-side %" PRIu32, limits.side);
    modref_texts labels = flag_values(call, "--normal");
    for (size_t i = 0; i < labels.count; i++)
        text_add(&flags, " --normal %s", command_word(arena, labels.items[i], "NAME=ENCODING"));
    say("%s: modref convert %s%s%s -o %s",
        asked.upload_bytes || asked.side ? "These are the figures after" : "To shrink it",
        command_path(arena, job->label, "PACKAGE"), text_string(&flags),
        call->options.skip_validation ? " --skip-validation" : "",
        command_path(arena, path_with_suffix(arena, job->label, "small"), "NEW.bem"));
}

static void run(struct invocation *call)
{
    size_t count = call->operands.count;
    modref_budget_request request = {.limits_upload = flag_given(call, "--max-upload"),
                                     .measure = flag_given(call, "--measure"),
                                     .device_formats = flag_value(call, "--device-formats")};
    modref_input *inputs = NEW(&call->job.arena, modref_input, count);
    struct fit_limits limits;
    if (!inputs || !read_conversion_flags(call, &request.conversion) ||
        !flag_size(call, "--max-upload", &request.max_upload) || !read_fit_flags(call, &limits))
        return;
    bool is_fitted = limits.upload_bytes || limits.side;
    if (is_fitted && request.measure) {
        usage_error(call, "--measure needs the shrunk package itself: run modref convert first");
        return;
    }
    for (size_t i = 0; i < count; i++)
        inputs[i].path = call->operands.items[i];
    modref_report *team = is_fitted ? budget_fitted(inputs, count, &request, limits, &call->options)
                                    : modref_budget(inputs, count, &request, &call->options);
    const cJSON *costed = NULL;
    for (size_t i = 0; modref_report_part(team, i); i++) {
        const struct job *job = &modref_report_part(team, i)->job;
        show(call, job, print_result);
        if (job->failed || !json_get(job->result, "package_id"))
            continue;
        costed = job->result;
        if (!call->json)
            print_command(call, job, &request, limits);
    }
    if (modref_report_part(team, 1) && !call->json)
        print_team(modref_report_part(team, 0), count);
    if (costed && !call->json)
        print_words(costed);
    finish_whole(call, team);
}

static const struct flag FLAGS[] = {
    {"--max-upload", "SIZE", "fail if the worst selection, or the one named, uploads more", NULL},
    {"--device-formats", "FORMATS", "of the Android device: astc (default), bc, both or none",
     NULL},
    {"--measure", NULL, "also decode the selection, one payload at a time", NULL},
    {0},
};

const struct command budget_command = {
    .name = "budget",
    .operands = "FILE...",
    .summary = "Say what a package, or a team of packages, costs to upload.",
    .fewest_operands = 1,
    .most_operands = ANY_NUMBER,
    .flags = {FLAGS, FIT_FLAGS, SELECTION_FLAGS, PLATFORM_FLAGS, CONVERSION_FLAGS,
              VALIDATION_FLAGS},
    .run = run,
};
