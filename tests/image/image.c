#include "pictures.h"
#include "viewer/raster/raster.h"

#include "support/faults.h"

#include <limits.h>

static const struct rgba WHITE = {255, 255, 255, 255};

Test(image_basics, the_oracle_reads_our_png_back)
{
    struct image image = random_image(1, 37, 21);
    struct file_bytes png;
    png.bytes = image_to_png(TEST_ARENA, &image, &png.size);
    cr_assert_not_null(png.bytes);
    assert_same_pixels(&image, oracle_pixels(png, 37 * 21), "PNG");
}

Test(image_basics, a_png_that_libpng_refuses_fails_the_job)
{
    struct image image = new_image(1000001, 1);
    size_t size;
    cr_assert_null(image_to_png(TEST_ARENA, &image, &size));
    cr_assert(starts_with(test_job()->failure, "cannot make a PNG of 1000001x1 pixels"));
}

Test(image_basics, a_box_is_a_rounded_mean_and_leftovers_are_dropped)
{
    struct image large = new_image(5, 2), small;
    const uint8_t reds[] = {0, 0, 10, 20, 255, 1, 1, 30, 41, 255};
    for (size_t i = 0; i < COUNT_OF(reds); i++)
        large.pixels[i] = (struct rgba){reds[i], 7, 8, 255};
    cr_assert(image_shrink(&small, TEST_ARENA, &large, 1));
    cr_assert(small.width == 2 && small.height == 1);
    assert_same_pixels(&small, (struct rgba[]){{1, 7, 8, 255}, {25, 7, 8, 255}}, "halved");
    cr_assert(image_shrink(&small, TEST_ARENA, &large, 31));
    assert_same_pixels(&small, (struct rgba[]){{61, 7, 8, 255}}, "one box");
    cr_assert_eq(shift_to_fit(512, 100, 512), 0);
    cr_assert_eq(shift_to_fit(100, 2048, 512), 2);
}

Test(image_basics, blits_and_boxes_are_clipped)
{
    struct image cell = random_image(2, 3, 2);
    for (int at = 0; at < 100; at++) {
        int left = at % 10 - 4, top = at / 10 - 4;
        struct image sheet = new_image(4, 4), boxed = new_image(4, 4);
        image_blit(&sheet, left, top, &cell);
        image_fill_box(&boxed, left, top, 3, 2, WHITE);
        struct rgba expected[16] = {0}, expected_box[16] = {0};
        for (int i = 0; i < 6; i++) {
            int x = left + i % 3, y = top + i / 3;
            if (x >= 0 && x < 4 && y >= 0 && y < 4) {
                expected[4 * y + x] = cell.pixels[i];
                expected_box[4 * y + x] = WHITE;
            }
        }
        assert_same_pixels(&sheet, expected, "blit");
        assert_same_pixels(&boxed, expected_box, "box");
    }
}

static struct image label_of(const char *text, uint8_t scale)
{
    struct image image = new_image(LABEL_ADVANCE * 2U * scale, (uint32_t)LABEL_HEIGHT * scale);
    image_draw_label(&image, 0, 0, text, scale, WHITE);
    return image;
}

static bool same_label(struct image a, struct image b)
{
    return memcmp(a.pixels, b.pixels, sizeof *a.pixels * a.width * a.height) == 0;
}

Test(image_basics, every_printable_character_looks_different)
{
    struct image glyphs[127];
    for (int c = ' '; c < 127; c++) {
        glyphs[c] = label_of(text_of("%c", c), 1);
        for (int earlier = ' '; earlier < c; earlier++) {
            if (same_label(glyphs[c], glyphs[earlier]))
                cr_assert_fail("%c looks like %c", c, earlier);
        }
    }
    cr_assert(same_label(label_of("\xe4\xb8\xad", 1), glyphs['?']));
    cr_assert(same_label(label_of("\xff\n", 1), label_of("??", 1)));
}

Test(image_basics, labels_read_left_to_right_scale_and_clip)
{
    struct image image = label_of("L and more than fits", 3);
    cr_assert_eq(count_pixels(&image, WHITE), (7 + 4) * 9);
    cr_assert(same_colour(*image_at(&image, 0, 3), WHITE));
    cr_assert(same_colour(*image_at(&image, 14, 23), WHITE));
    image_draw_label(&image, INT_MAX, INT_MIN, "x", 255, WHITE);
    image_draw_label(&image, INT_MIN, INT_MAX, "x", 255, WHITE);
    cr_assert_eq(count_pixels(&image, WHITE), (7 + 4) * 9);
    cr_assert_eq(label_width("a\xe4\xb8\xad\xff", 2), 3 * 2 * LABEL_ADVANCE);
}

static void draw_and_write(struct job *job, const void *user)
{
    (void)user;
    struct canvas canvas;
    struct image small;
    size_t size;
    if (canvas_create(&canvas, &job->arena, 4, 4) &&
        image_shrink(&small, &job->arena, &canvas.image, 1))
        image_to_png(&job->arena, &small, &size);
}

Test(image_basics, failed_allocations_unwind)
{
    cr_assert_eq(replay_faults(NULL, draw_and_write, NULL), MODREF_OK);
}
