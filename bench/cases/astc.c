/* `convert` to ASTC as a process, against libastcenc alone. A side takes minutes, so each
 * runs once. */
#include "picture_package.h"
#include "system.h"

#include "core/files.h"
#include "texture/astc.h"

enum { TEXTURE_MIB = 64 };

/* Each texture is decoded whole beforehand, off the clock, and goes to the encoder in one call. */
static void encode_alone(struct spent *spent, struct job *job, const char *path, uint32_t first,
                         uint32_t end)
{
    struct astc_encoder encoder;
    bool is_open = astc_encoder_open(&encoder, &job->arena, TEXTURE_ASTC_6X6, true);
    for (uint32_t i = first; is_open && i < end && !job->failed; i++) {
        struct arena scratch = {.job = job};
        struct image image;
        uint8_t *blocks = NULL;
        if (read_picture(&image, &scratch, path, i))
            blocks = NEW(&scratch, uint8_t,
                         texture_level_size(encoder.format, image.width, image.height));
        double wall = wall_seconds(), cpu = process_seconds();
        if (blocks)
            astc_encode(&encoder, &image, blocks);
        spent->wall += wall_seconds() - wall;
        spent->cpu += process_seconds() - cpu;
        arena_clear(&scratch);
    }
}

void bench_astc(struct bench *bench)
{
    if (bench->package || !astc_is_built_in())
        return;
    const char *input = picture_package(bench, false), *output = bench_output_path(bench);
    struct job job;
    job_start_child(&job, bench->job, input);
    job.options.threads = 2;
    /* The baseline runs in two halves, so that a drift of the machine meets both sides alike. */
    struct spent alone = {0};
    encode_alone(&alone, &job, input, 0, PICTURE_TEXTURES / 2);
    struct spent ours =
        bench_command(bench, (const char *[]){"convert", input, "--jobs", "2", "-o", output, NULL});
    encode_alone(&alone, &job, input, PICTURE_TEXTURES / 2, PICTURE_TEXTURES);
    job_end_child(&job, NULL);
    path_remove(output);
    const char *baseline = "the encoder alone";
    bench_cost(bench, "448 MiB of BC7: wall time on two threads", ours.wall, baseline, alone.wall,
               1.1);
    bench_cost(bench, "448 MiB of BC7: CPU time", ours.cpu, baseline, alone.cpu, 1.1);
    bench_figure(bench, "448 MiB of BC7: peak memory", (double)ours.peak_bytes / (double)MIB, "MiB",
                 TEXTURE_MIB);
}
