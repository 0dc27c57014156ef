/* `convert --fit` and `--max-side`, with limits that the package's length picks. What is written
 * validates, keeps the limits, and costs what `budget` predicted. An error writes nothing. */
#include "oracles/oracles.h"

#include "core/json.h"
#include "model/tools.h"
#include "repair/fit/fit.h"

/* -1 if the budget gives no exact figure. */
static double worst_bytes(modref_report *budget)
{
    const modref_report *part = modref_report_part(budget, 0);
    const cJSON *worst = part && !part->job.failed ? json_get(part->job.result, "worst") : NULL;
    double bytes = cJSON_IsTrue(json_get(worst, "exact"))
                       ? cJSON_GetNumberValue(json_get(worst, "upload_bytes"))
                       : -1;
    modref_report_free(budget);
    return bytes;
}

static void require_sides_within(const struct draft *draft, uint32_t side)
{
    const cJSON *texture;
    cJSON_ArrayForEach (texture, json_get(draft->manifest, "textures")) {
        FUZZ_REQUIRE(cJSON_GetNumberValue(json_get(texture, "width")) <= side &&
                     cJSON_GetNumberValue(json_get(texture, "height")) <= side);
    }
}

/* What only skip_validation accepts is fitted without harm. */
static void fit_leniently(const modref_input *input, modref_options options, const char *output,
                          const modref_conversion *conversion, struct fit_limits limits)
{
    options.skip_validation = true;
    struct job job;
    job_start(&job, &options, "fuzz");
    fit_package(&job, input, output, conversion, limits);
    job_end(&job);
}

void fuzz_bem_fit(const uint8_t *data, size_t size)
{
    struct dice dice = {size};
    modref_input input = {.path = "fuzz", .data = data, .size = size};
    modref_options options = *fuzz_options();
    /* ASTC is encoded by a library that gives the fuzzer no feedback. */
    modref_budget_request request = {.conversion.rgba32 = true};
    static const char *const platforms[] = {NULL, "windows-x64", "android-arm64"};
    options.selection[MODREF_SELECT_PLATFORM] = platforms[roll(&dice, COUNT_OF(platforms))];
    double before = worst_bytes(modref_budget(&input, 1, &request, &options));
    struct fit_limits limits = {.side = SHORTEST_MAX_SIDE + (uint32_t)roll(&dice, 16)};
    if (before > 0 && ONE_IN(&dice, 2))
        limits.upload_bytes = (uint64_t)before - roll(&dice, (size_t)before / 2 + 1);

    struct folder folder = folder_make();
    struct job job;
    job_start(&job, &options, "fuzz");
    fit_package(&job, &input, folder_path(&folder, "small.bem"), &request.conversion, limits);
    struct trial written;
    struct bytes file =
        trial_of_output(&written, &folder, "small.bem", job_verdict(&job) <= MODREF_WARN);
    if (written.sound) {
        double after = worst_bytes(modref_budget(&written.input, 1, &request, &options));
        double predicted = worst_bytes(budget_fitted(&input, 1, &request, limits, &options));
        FUZZ_REQUIRE(after < 0 || predicted < 0 || after == predicted);
        FUZZ_REQUIRE(!limits.upload_bytes || after <= (double)limits.upload_bytes);
        if (written.drafted)
            require_sides_within(&written.draft, limits.side);
    }
    if (job_verdict(&job) == MODREF_FAIL)
        fit_leniently(&input, options, folder_path(&folder, "small.bem"), &request.conversion,
                      limits);
    trial_end(&written);
    bytes_free(&file);
    job_end(&job);
    folder_remove(&folder);
}
