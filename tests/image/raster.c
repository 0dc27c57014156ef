#include "pictures.h"

#include "viewer/raster/raster.h"

#include <float.h>
#include <math.h>

enum { SIDE = 40 };
static const struct rgba EMPTY = {0}, RED = {255, 0, 0, 255}, GREEN = {0, 255, 0, 255};

/* At azimuth 180 the eye is at z = -20 with +X to its right, and a unit at z = 0 is one pixel. */
static struct canvas canvas_from(double azimuth, double elevation)
{
    struct canvas canvas;
    cr_assert(canvas_create(&canvas, TEST_ARENA, SIDE, SIDE));
    canvas_begin(&canvas, &(struct camera){{0, 0, 0}, 20, azimuth, elevation, 90}, EMPTY);
    return canvas;
}

/* Top left, top right, bottom right, bottom left: clockwise from -Z. */
static const float SQUARE[] = {-10, 10, 0, 10, 10, 0, 10, -10, 0, -10, -10, 0};
static const float SQUARE_UVS[] = {0, 0, 1, 0, 1, 1, 0, 1};

static struct triangle_batch quad(const float *positions, struct rgba colour)
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (struct triangle_batch){.positions = positions,
                                   .vertex_count = 4,
                                   .indices = indices,
                                   .index_count = 6,
                                   .colour = colour};
}

static size_t drawn(const struct canvas *canvas)
{
    return SIDE * SIDE - count_pixels(&canvas->image, EMPTY);
}

static struct rgba pixel(const struct canvas *canvas, uint32_t x, uint32_t y)
{
    return *image_at(&canvas->image, x, y);
}

Test(image_raster, a_square_covers_exactly_its_pixels_from_the_front_only)
{
    struct canvas front = canvas_from(180, 0), back = canvas_from(0, 0);
    struct triangle_batch surface = quad(SQUARE, RED);
    canvas_draw_triangles(&front, &surface);
    canvas_draw_triangles(&back, &surface);
    /* Lit by 0.4 + 0.6 * 0.8. */
    cr_assert_eq(count_pixels(&front.image, (struct rgba){224, 0, 0, 255}), 400);
    cr_assert_eq(drawn(&front), 400);
    cr_assert(pixel(&front, 10, 10).a && pixel(&front, 29, 29).a);
    cr_assert_eq(drawn(&back), 0);
    surface.two_sided = true;
    canvas_draw_triangles(&back, &surface);
    cr_assert_eq(drawn(&back), 400);
}

Test(image_raster, endless_layers_cut_a_frame_short)
{
    struct canvas canvas = canvas_from(180, 0);
    struct triangle_batch square = quad(SQUARE, RED);
    canvas_draw_triangles(&canvas, &square);
    size_t once = drawn(&canvas), all = (size_t)canvas.image.width * canvas.image.height,
           layers = 1;
    for (; !canvas.is_cut_short && layers < 100000; layers++)
        canvas_draw_triangles(&canvas, &square);
    /* Spare pixels at the ends of rows count too, but not twice as many. */
    cr_assert(layers * once < 2 * all * MOST_LAYERS && 2 * layers * once > all * MOST_LAYERS);
}

Test(image_raster, left_handed_axes_are_not_mirrored)
{
    static const struct {
        double azimuth, elevation;
        float point[3];
    } views[] = {{180, 0, {5.5F, 8.5F, 0}},
                 {0, 0, {-5.5F, 8.5F, 0}},
                 {90, 0, {0, 8.5F, 5.5F}},
                 {180, 90, {5.5F, 0, 8.5F}}};
    for (size_t i = 0; i < COUNT_OF(views); i++) {
        struct canvas canvas = canvas_from(views[i].azimuth, views[i].elevation);
        canvas_draw_dot(&canvas, views[i].point, 3, RED);
        cr_assert_eq(drawn(&canvas), 9);
        cr_assert(pixel(&canvas, 24, 10).a && pixel(&canvas, 26, 12).a, "view %zu", i);
    }
}

Test(image_raster, the_nearer_surface_wins_in_either_order)
{
    const float further[] = {-40, 40, 1, 40, 40, 1, 40, -40, 1, -40, -40, 1};
    const struct triangle_batch surfaces[] = {quad(SQUARE, RED), quad(further, GREEN)};
    for (int first = 0; first < 2; first++) {
        struct canvas canvas = canvas_from(180, 0);
        canvas_draw_triangles(&canvas, &surfaces[first]);
        canvas_draw_triangles(&canvas, &surfaces[!first]);
        cr_assert_eq(count_pixels(&canvas.image, (struct rgba){224, 0, 0, 255}), 400);
        cr_assert_eq(count_pixels(&canvas.image, (struct rgba){0, 224, 0, 255}), 1200);
    }
}

Test(image_raster, a_floor_through_the_eye_is_clipped_and_textured_in_perspective)
{
    const float floor[] = {-900, -5, 60, 900, -5, 60, 900, -5, -60, -900, -5, -60};
    struct image texture = {1, 2, (struct rgba[]){RED, GREEN}};
    struct triangle_batch surface = quad(floor, EMPTY);
    surface.uvs = SQUARE_UVS;
    surface.texture = &texture;
    struct canvas canvas = canvas_from(180, 0);
    canvas_draw_triangles(&canvas, &surface);
    /* The far edge is 5 * 20 / 80 pixels below the middle; the colours meet at z = 0, 5 below. */
    cr_assert_eq(drawn(&canvas), 19 * SIDE);
    for (uint32_t y = 21; y < SIDE; y++)
        cr_assert_eq(pixel(&canvas, 7, y).r > 0, y < 25, "row %u", y);
}

Test(image_raster, textures_repeat_and_holes_hide_nothing)
{
    const float uvs[] = {-1, 0, 1, 0, 1, 1, -1, 1};
    const float further[] = {-40, 40, 1, 40, 40, 1, 40, -40, 1, -40, -40, 1};
    struct image texture = {2, 1, (struct rgba[]){{255, 0, 0, 128}, {255, 0, 0, 127}}};
    struct triangle_batch surface = quad(SQUARE, GREEN), behind = quad(further, GREEN);
    behind.texture = surface.texture = &texture;
    surface.uvs = uvs;
    surface.alpha_cutoff = 128;
    struct canvas canvas = canvas_from(180, 0);
    canvas_draw_triangles(&canvas, &surface);
    canvas_draw_triangles(&canvas, &behind);
    for (uint32_t x = 10; x < 30; x++)
        cr_assert_eq(pixel(&canvas, x, 20).g > 0, x / 5 % 2, "column %u", x);
}

Test(image_raster, heat_and_normals_vary_across_a_surface)
{
    const float to_lamp[] = {-3, 4, -20.F / 3, -3, 4, -20.F / 3,
                             -3, 4, -20.F / 3, -3, 4, -20.F / 3};
    struct triangle_batch surface = quad(SQUARE, GREEN);
    surface.heat = (const float[]){-1, 2, 2, -1};
    surface.normals = to_lamp;
    struct canvas canvas = canvas_from(180, 0);
    canvas_draw_triangles(&canvas, &surface);
    struct rgba cold = heat_colour(0), hot = heat_colour(1);
    cr_assert(cold.b > 2 * cold.r && hot.r > 2 * hot.b && same_colour(heat_colour(NAN), hot));
    cr_assert(same_colour(pixel(&canvas, 11, 15), cold) &&
              same_colour(pixel(&canvas, 28, 15), hot));
    cr_assert_gt(pixel(&canvas, 20, 15).g, 200);
}

Test(image_raster, lines_are_drawn_through_and_clipped)
{
    static const struct {
        float from[3], to[3];
        size_t pixels;
    } lines[] = {{{-9, 1, 20}, {9, 5, 20}, 10},
                 {{0.5F, 1e30F, 0}, {0.5F, -1e30F, 0}, SIDE},
                 {{0, -5.5F, 0}, {0, -5.5F, -99}, 15},
                 {{0, 0, -30}, {1, 1, -40}, 0},
                 {{NAN, 0, 0}, {0, 0, 0}, 0},
                 {{0, 0, 0}, {0, INFINITY, 0}, 0},
                 {{1, 1, 1}, {1, 1, 1}, 1},
                 {{-99, 50, 0}, {99, 60, 0}, 0}};
    struct triangle_batch surface = quad(SQUARE, RED);
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        struct canvas canvas = canvas_from(180, 0);
        canvas_draw_triangles(&canvas, &surface);
        canvas_draw_line(&canvas, lines[i].from, lines[i].to, GREEN);
        size_t count = count_pixels(&canvas.image, GREEN);
        cr_assert_eq(count, lines[i].pixels, "line %zu has %zu", i, count);
    }
}

Test(image_raster, the_framing_camera_aims_at_the_middle)
{
    const float low[] = {-10, 0, 2}, high[] = {30, 180, 4};
    struct camera camera = camera_framing(low, high, 60);
    cr_assert(camera.target[0] == 10 && camera.target[1] == 90 && camera.target[2] == 3);
    cr_assert(camera.distance == 360 && camera.field_of_view == 32);
    cr_assert_eq(camera_framing(low, low, 60).distance, 120);
}

Test(image_raster, a_wild_value_spoils_only_its_own_triangle)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, FLT_MAX, -FLT_MAX, 1e-45F, 0, -20, 10};
    struct image texture = {1, 1, (struct rgba[]){RED}};
    for (size_t i = 0; i < 3 * COUNT_OF(wild); i++) {
        float positions[12];
        memcpy(positions, SQUARE, sizeof positions);
        positions[9 + i % 3] = wild[i / 3];
        struct triangle_batch surface = quad(positions, RED);
        surface.normals = surface.uvs = surface.heat = positions;
        surface.texture = &texture;
        struct canvas canvas = canvas_from(180, 0);
        canvas_draw_triangles(&canvas, &surface);
        canvas_draw_dot(&canvas, positions + 9, 255, GREEN);
        cr_assert(pixel(&canvas, 27, 12).a, "value %zu", i);
    }
}

Test(image_raster, bad_indices_flat_triangles_and_bad_cameras_draw_nothing)
{
    struct canvas canvas = canvas_from(180, 0);
    struct triangle_batch surface = quad(SQUARE, RED);
    surface.indices = (const uint32_t[]){0, 1, 4, 0, 0, 2};
    canvas_draw_triangles(&canvas, &surface);
    cr_assert_eq(drawn(&canvas), 0);
    surface = quad(SQUARE, RED);
    surface.two_sided = true;
    const struct camera cameras[] = {{{0}, 0, 0, 0, 90},
                                     {{0}, -20, 0, 0, 90},
                                     {{0}, 20, NAN, 0, 90},
                                     {{0}, 20, 0, 0, 0},
                                     {{0}, INFINITY, 0, 0, 90}};
    for (size_t i = 0; i < COUNT_OF(cameras); i++) {
        canvas_begin(&canvas, &cameras[i], EMPTY);
        canvas_draw_triangles(&canvas, &surface);
        cr_assert_eq(drawn(&canvas), 0, "camera %zu", i);
    }
}
