/* The rasteriser on any floats. The input is a head of small choices, seven floats for the camera,
 * and then floats that serve as positions, normals, texture coordinates and heat alike. A pixel is
 * opaque exactly where it has a depth, and drawing a surface again changes nothing. */
#include "target.h"

#include "core/text.h"
#include "viewer/raster/raster.h"

enum { AT_WIDTH, AT_HEIGHT, AT_FLAGS, AT_CUTOFF, AT_INDICES, INDEX_COUNT = 24 };
enum { HEAD_SIZE = AT_INDICES + INDEX_COUNT, CAMERA_FLOATS = 7, MOST_VERTICES = 8 };
enum { NORMALS = 1, UVS = 2, HEAT = 4, TEXTURE = 8, TWO_SIDED = 16 };

static const struct rgba INK = {200, 100, 50, 255};

static void draw_surface(struct canvas *canvas, const uint8_t *head, const float *floats,
                         uint32_t vertex_count)
{
    uint32_t indices[INDEX_COUNT];
    for (int i = 0; i < INDEX_COUNT; i++)
        indices[i] = head[AT_INDICES + i] % (MOST_VERTICES + 1);
    struct image texture = {3, 1, (struct rgba[]){INK, {0}, {1, 2, 3, 128}}};
    uint8_t flags = head[AT_FLAGS];
    struct triangle_batch surface = {.positions = floats,
                                     .normals = flags & NORMALS ? floats : NULL,
                                     .uvs = flags & UVS ? floats + vertex_count : NULL,
                                     .heat = flags & HEAT ? floats + 2 * vertex_count : NULL,
                                     .vertex_count = vertex_count,
                                     .indices = indices,
                                     .index_count = INDEX_COUNT,
                                     .texture = flags & TEXTURE ? &texture : NULL,
                                     .colour = INK,
                                     .alpha_cutoff = head[AT_CUTOFF],
                                     .two_sided = flags & TWO_SIDED};
    canvas_draw_triangles(canvas, &surface);
}

static void check_frame(const struct canvas *canvas, const struct image *earlier)
{
    size_t count = (size_t)earlier->width * earlier->height;
    FUZZ_REQUIRE(memcmp(earlier->pixels, canvas->image.pixels, count * sizeof(struct rgba)) == 0);
    for (size_t i = 0; i < count; i++)
        FUZZ_REQUIRE(canvas->image.pixels[i].a == (canvas->nearness[i] > 0 ? 255 : 0));
}

void fuzz_raster(const uint8_t *data, size_t size)
{
    if (size < HEAD_SIZE + 4 * CAMERA_FLOATS)
        return;
    uint32_t vertex_count =
        (uint32_t)MIN(((size - HEAD_SIZE) / 4 - CAMERA_FLOATS) / 3, MOST_VERTICES);
    uint32_t width = data[AT_WIDTH] % 24U + 1, height = data[AT_HEIGHT] % 24U + 1;
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct canvas canvas;
    struct image earlier;
    float *all = NEW(&job.arena, float, CAMERA_FLOATS + 3 * vertex_count);
    FUZZ_REQUIRE(all && canvas_create(&canvas, &job.arena, width, height) &&
                 image_create(&earlier, &job.arena, width, height));
    for (uint32_t i = 0; i < CAMERA_FLOATS + 3 * vertex_count; i++)
        all[i] = load_f32(data + HEAD_SIZE + 4 * i);
    const float *floats = all + CAMERA_FLOATS;

    struct camera camera = {{all[0], all[1], all[2]}, all[3], all[4], all[5], all[6]};
    canvas_begin(&canvas, &camera, (struct rgba){0});
    draw_surface(&canvas, data, floats, vertex_count);
    image_blit(&earlier, 0, 0, &canvas.image);
    draw_surface(&canvas, data, floats, vertex_count);
    check_frame(&canvas, &earlier);

    for (uint32_t i = 1; i < vertex_count; i++) {
        canvas_draw_line(&canvas, floats + 3 * (i - 1), floats + 3 * i, INK);
        canvas_draw_dot(&canvas, floats + 3 * i, data[AT_CUTOFF], INK);
    }
    image_draw_label(&canvas.image, data[AT_WIDTH] - 128, data[AT_HEIGHT] - 128,
                     copy_text(&job.arena, (const char *)data, HEAD_SIZE), data[AT_CUTOFF], INK);
    job_end(&job);
}
