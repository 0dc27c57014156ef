#include "picture_package.h"

#include "packages/recipe.h"

#include "bem/package.h"
#include "bem/payload.h"
#include "bem/writer.h"
#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "repair/fit/encode.h"

/* Raise it when the picture changes, so that no stale package is reused. */
enum { PICTURE_VERSION = 1 };

/* From -1 to 1. */
static float noise_at(uint32_t x, uint32_t y, uint32_t seed)
{
    uint32_t hash = x * 0x9E3779B1 ^ y * 0x85EBCA77 ^ seed * 0xC2B2AE3D;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6D;
    hash = (hash ^ hash >> 12) * 0x297A2D39;
    return (float)(hash >> 16) / 32768 - 1;
}

/* Noise of every second octave between two sizes, each 0.6 times as strong as the coarser one. */
static float clouds_at(uint32_t x, uint32_t y, uint32_t seed, int coarsest, int finest)
{
    float sum = 0, strength = 1;
    for (int octave = coarsest; octave >= finest; octave -= 2) {
        uint32_t side = 1U << octave, i = x / side, k = y / side,
                 own = 16 * seed + (uint32_t)octave;
        float u = (float)(x % side) / (float)side, v = (float)(y % side) / (float)side;
        sum +=
            strength * ((noise_at(i, k, own) * (1 - u) + noise_at(i + 1, k, own) * u) * (1 - v) +
                        (noise_at(i, k + 1, own) * (1 - u) + noise_at(i + 1, k + 1, own) * u) * v);
        strength *= 0.6F;
    }
    return sum;
}

/* Patches of colour with hard, ragged edges, under shading down to single pixels and with grain. */
static struct rgba picture_at(uint32_t x, uint32_t y)
{
    uint32_t patch = (uint32_t)(4 * (clouds_at(x, y, 0, 8, 4) + 2));
    float shade = 1 + 0.4F * clouds_at(x, y, 1, 6, 0);
    uint8_t bytes[3];
    for (uint32_t c = 0; c < 3; c++) {
        float colour = 120 + 60 * noise_at(patch, c, 2) + 20 * clouds_at(x, y, 3 + c, 4, 2);
        float value = colour * shade + 2 * noise_at(x, y, 7 + c);
        bytes[c] = (uint8_t)MAX(0, MIN(value, 255));
    }
    return (struct rgba){bytes[0], bytes[1], bytes[2], 255};
}

/* A band of the picture, which each texture repeats from a row of its own on. It is too long for
 * Zstandard to see that. Mips are only ever copied, so they are more of the same bytes. */
struct band {
    uint8_t *blocks;
    uint64_t size;
};

static bool read_band(const struct source *source, uint64_t offset, void *buffer, size_t size)
{
    const struct band *band = source->origin;
    for (size_t done = 0, step; done < size; done += step) {
        uint64_t at = (source->start + offset + done) % band->size;
        step = (size_t)MIN(size - done, band->size - at);
        memcpy((uint8_t *)buffer + done, band->blocks + at, step);
    }
    return true;
}

static bool paint_band(struct band *band, struct arena *arena, uint32_t edge)
{
    struct image image;
    band->size = texture_level_size(TEXTURE_BC7, edge, edge / 4);
    band->blocks = NEW(arena, uint8_t, band->size);
    if (!band->blocks || !image_create(&image, arena, edge, edge / 4))
        return false;
    for (uint32_t y = 0; y < image.height; y++) {
        for (uint32_t x = 0; x < image.width; x++)
            *image_at(&image, x, y) = picture_at(x, y);
    }
    encode_image(arena->job, &image, TEXTURE_BC7, band->blocks);
    return true;
}

static struct source keep(struct arena *arena, struct bytes bytes)
{
    const char *copy = copy_text(arena, (const char *)bytes.data, bytes.size);
    struct source source = source_from_memory(arena->job, copy, bytes.size);
    bytes_free(&bytes);
    return source;
}

static void write_picture_package(struct job *job, uint32_t edge, uint32_t mips, const char *path)
{
    struct arena *arena = &job->arena;
    struct recipe recipe = miniature(TEXTURED_RECIPE);
    recipe.vertices = 8;
    recipe.textures = PICTURE_TEXTURES;
    recipe.texture_edge = edge;
    struct source text = keep(arena, recipe_manifest(&recipe));
    const cJSON *parsed =
        json_parse(arena, text.origin, (size_t)text.size, &(struct json_fault){0});
    struct band band;
    if (!parsed || !paint_band(&band, arena, edge))
        return;
    cJSON *manifest = json_new_copy(arena, parsed), *texture;
    cJSON_ArrayForEach (texture, json_get(manifest, "textures"))
        json_set_count(texture, "mips", mips);
    struct bem_payload payloads[MESH_PAYLOADS + PICTURE_TEXTURES];
    for (uint32_t id = 0; id < COUNT_OF(payloads); id++) {
        struct source source =
            id < MESH_PAYLOADS
                ? keep(arena, mesh_content(&recipe, (int)id))
                : (struct source){job, texture_chain_size(TEXTURE_BC7, edge, edge, mips), read_band,
                                  &band, band.size / 8 * (id - MESH_PAYLOADS)};
        payloads[id] = (struct bem_payload){.size = source.size, .stored = source};
    }
    if (bem_write_package(job, manifest, payloads, COUNT_OF(payloads), path, MODREF_BINARY))
        outputs_commit(job);
    else
        job_fail(job, "%s", job_first_fault(job));
}

const char *picture_package(struct bench *bench, bool has_mips)
{
    uint32_t edge = bench->quick ? 128 : 8192;
    uint32_t mips = has_mips ? 1 + shift_to_fit(edge, edge, 1) : 1;
    const char *path = format_string(&bench->arena, "%s/picture-%d-%u-%u.bem", bench->folder,
                                     PICTURE_VERSION, edge, mips);
    if (file_facts(path).kind == FILE_ABSENT) {
        struct job job;
        job_start_child(&job, bench->job, path);
        job.options.threads = MIN(processor_count(), MOST_THREADS);
        write_picture_package(&job, edge, mips, path);
        job_end_child(&job, path);
    }
    return path;
}

bool read_picture(struct image *image, struct arena *arena, const char *path, uint32_t texture)
{
    struct arena scratch = {.job = arena->job};
    struct source source;
    struct bem_package package;
    bool is_read =
        source_open_file(&source, &scratch, path) && bem_open(&package, &scratch, &source);
    if (is_read) {
        const struct bem_texture *own = &package.textures[texture];
        const uint8_t *bytes = bem_load_payload(&package.container, &scratch, own->payload);
        is_read =
            bytes && texture_decode(image, arena, own->format, own->width, own->height, bytes);
    }
    arena_clear(&scratch);
    return is_read || job_fail(arena->job, "%s is damaged", path);
}
