/* One 400x660 frame of a textured, lit spindle that fills it as a standing figure does. */
#include "bench.h"

#include "viewer/raster/raster.h"

#include <math.h>

enum { WIDTH = 400, HEIGHT = 660, TEXTURE_SIDE = 1024, FIGURE_HEIGHT = 180, FIGURE_RADIUS = 30 };
#define PI 3.14159265358979323846

struct frame {
    struct canvas canvas;
    struct image texture;
    struct triangle_batch surface;
};

/* A grid of `side` by `side` vertices, wrapped around the Y axis. */
static bool make_spindle(struct triangle_batch *surface, struct arena *arena, uint32_t side)
{
    uint32_t count = side * side;
    float *positions = NEW(arena, float, 3 * count), *normals = NEW(arena, float, 3 * count);
    float *uvs = NEW(arena, float, 2 * count);
    uint32_t *indices = NEW(arena, uint32_t, 6 * count);
    if (arena->job->failed)
        return false;
    *surface = (struct triangle_batch){.positions = positions,
                                       .normals = normals,
                                       .uvs = uvs,
                                       .vertex_count = count,
                                       .indices = indices};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % side, row = i / side;
        double u = column / (side - 1.0), v = row / (side - 1.0);
        double radius = FIGURE_RADIUS * sin(PI * v), x = cos(2 * PI * u), z = sin(2 * PI * u);
        memcpy(positions + 3 * i,
               (float[]){(float)(radius * x), (float)(FIGURE_HEIGHT * v), (float)(radius * z)},
               3 * sizeof(float));
        memcpy(normals + 3 * i, (float[]){(float)x, 0, (float)z}, 3 * sizeof(float));
        memcpy(uvs + 2 * i, (float[]){(float)u, (float)v}, 2 * sizeof(float));
        if (column + 1 < side && row + 1 < side) {
            const uint32_t quad[] = {i, i + side, i + 1, i + 1, i + side, i + side + 1};
            memcpy(indices + surface->index_count, quad, sizeof quad);
            surface->index_count += COUNT_OF(quad);
        }
    }
    return true;
}

static void draw(void *state)
{
    struct frame *frame = state;
    struct camera camera = camera_framing((float[]){0, 0, 0}, (float[]){0, FIGURE_HEIGHT, 0}, 0);
    canvas_begin(&frame->canvas, &camera, (struct rgba){0});
    canvas_draw_triangles(&frame->canvas, &frame->surface);
}

void bench_raster(struct bench *bench)
{
    struct frame frame;
    if (bench->package || !make_spindle(&frame.surface, &bench->arena, bench->quick ? 8 : 245) ||
        !canvas_create(&frame.canvas, &bench->arena, WIDTH, HEIGHT) ||
        !image_create(&frame.texture, &bench->arena, TEXTURE_SIDE, TEXTURE_SIDE))
        return;
    image_fill(&frame.texture, (struct rgba){200, 160, 120, 255});
    frame.surface.texture = &frame.texture;
    const char *name = format_string(&bench->job->arena, "a textured 400x660 frame of %s vertices",
                                     grouped(frame.surface.vertex_count));
    bench_race(bench, &(struct race){.name = name, .ours = {draw, &frame}});
    if (!image_at(&frame.canvas.image, WIDTH / 2, HEIGHT / 2)->r)
        job_fail(bench->job, "the figure was not drawn");
}
