/* `convert --fit` as a process: seven 8K textures into 150 MiB. */
#include "picture_package.h"

#include "core/files.h"

#include <math.h>

enum { MOST_MIB = 572 }; /* 600 MB */

static double light_of(uint8_t byte)
{
    double value = byte / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double byte_of(double light)
{
    return 255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055);
}

/* Of red, green and blue, against the unrounded mean in linear light of each 2 by 2 pixels. */
static double peak_signal_to_noise(const struct image *small, const struct image *large)
{
    double lights[256], squares = 0;
    for (int byte = 0; byte < 256; byte++)
        lights[byte] = light_of((uint8_t)byte);
    for (uint32_t y = 0; y < small->height; y++) {
        for (uint32_t x = 0; x < small->width; x++) {
            const uint8_t *above = (const uint8_t *)image_at(large, 2 * x, 2 * y);
            const uint8_t *below = (const uint8_t *)image_at(large, 2 * x, 2 * y + 1);
            for (int c = 0; c < 3; c++) {
                double sum = lights[above[c]] + lights[above[c + 4]] + lights[below[c]] +
                             lights[below[c + 4]];
                double miss = byte_of(sum / 4) - ((const uint8_t *)image_at(small, x, y))[c];
                squares += miss * miss;
            }
        }
    }
    return 10 * log10(255.0 * 255 * 3 * small->width * small->height / squares);
}

static void measure_quality(struct bench *bench, const char *input, const char *output)
{
    struct image large, small;
    if (!read_picture(&large, &bench->arena, input, 0) ||
        !read_picture(&small, &bench->arena, output, 0))
        return;
    if (2 * small.width != large.width)
        job_fail(bench->job, "the first texture of %s was not halved", input);
    else
        bench_least_figure(bench, "without mips: PSNR", peak_signal_to_noise(&small, &large), "dB",
                           38);
}

static void measure(struct bench *bench, bool has_mips, double most_seconds)
{
    struct arena *arena = &bench->arena;
    const char *input = picture_package(bench, has_mips), *output = bench_output_path(bench);
    const char *name = has_mips ? "with mips" : "without mips";
    const char *limit = !bench->quick ? "150M" : has_mips ? "40K" : "30K";
    struct spent spent =
        bench_command(bench, (const char *[]){"convert", input, "--platform", "windows-x64",
                                              "--fit", limit, "--jobs", "2", "-o", output, NULL});
    bench_figure(bench, format_string(arena, "%s: wall time on two threads", name), spent.wall, "s",
                 most_seconds);
    bench_figure(bench, format_string(arena, "%s: CPU time", name), spent.cpu, "s", 0);
    bench_figure(bench, format_string(arena, "%s: peak memory", name),
                 (double)spent.peak_bytes / (double)MIB, "MiB", MOST_MIB);
    if (!has_mips && !bench->job->failed)
        measure_quality(bench, input, output);
    arena_clear(arena);
    path_remove(bench_output_path(bench));
}

void bench_fit(struct bench *bench)
{
    if (bench->package)
        return;
    measure(bench, false, 60);
    measure(bench, true, 3);
}
