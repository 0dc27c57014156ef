#include "repair/fit/fit.h"

#include "bem/package.h"
#include "bem/payload.h"
#include "core/json_write.h"
#include "image/pictures.h"
#include "support/faults.h"
#include "support/schema.h"
#include "texture/astc.h"
#include "upload/packages.h"

#include <math.h>
#include <stdlib.h>

#define run_fit(...) run_modref("convert", "in.bem", "-o", "out.bem", "--json", __VA_ARGS__)
#define predicted(...) parse_json(run_modref("budget", "in.bem", "--json", __VA_ARGS__).out)

static struct bem_package *written_by(struct outcome run)
{
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    cr_assert_null(schema_fault(read_schema("convert"), parse_json(run.out)));
    cr_assert_eq(run_modref("validate", "out.bem").status, 0);
    cr_assert_null(strstr(run_program("ls").out, ".part"));
    return open_test_package(scratch_path("out.bem"));
}

static bool wrote_nothing(void)
{
    return !strstr(run_program("ls").out, "out.");
}

static void expect_shape(const struct bem_package *package, uint32_t index, uint32_t width,
                         uint32_t height, uint32_t mips)
{
    const struct bem_texture *texture = &package->textures[index];
    cr_expect(texture->width == width && texture->height == height && texture->mips == mips,
              "texture %u is %ux%u with %u mips", index, texture->width, texture->height,
              texture->mips);
}

static const uint8_t *bytes_of(struct bem_package *package, uint32_t index)
{
    return bem_load_payload(&package->container, TEST_ARENA, package->textures[index].payload);
}

Test(repair_fit, the_largest_lose_their_mips_and_the_rest_keep_their_bytes)
{
    const uint8_t *noise = random_bytes(1, 1 << 15);
    const struct test_texture textures[] = {{SHAPE(BC7, 32, 32, 6), .bytes = noise + 1},
                                            {SHAPE(BC7, 128, 128, 8), .bytes = noise},
                                            {SHAPE(BC5, 64, 64, 2), .bytes = noise + 2}};
    package_of("in.bem", textures);
    /* 1,392 + 21,872 + 5,120 bytes. Halved, the last two take 5,488 and 1,024. */
    const char *enough = text_of("%d", 1392 + 5488 + 5120 + PANEL_BYTES);
    struct outcome run = run_fit("--platform", "windows-x64", "--fit", enough);
    struct bem_package *after = written_by(run);
    expect_shape(after, 1, 64, 64, 7);
    cr_expect_arr_eq(bytes_of(after, 0), noise + 1, 1392);
    cr_expect_arr_eq(bytes_of(after, 1), noise + 128 * 128, 5488);
    cr_expect_arr_eq(bytes_of(after, 2), noise + 2, 5120);
    cr_expect_eq(number_at(parse_json(run.out), "fit/bytes_before"), 28384 + PANEL_BYTES);
    cr_expect_eq(number_at(parse_json(run.out), "fit/upload_bytes"), 12000 + PANEL_BYTES);
    cr_expect_null(strstr(after->container.manifest_text, "android_install"));

    /* Both of those would now save 4,096 bytes, and the first of equals goes first. */
    expect_shape(written_by(run_fit("--fit", text_of("%d", 11999 + PANEL_BYTES))), 1, 32, 32, 6);
    after = written_by(run_fit("--fit", "4K"));
    expect_shape(after, 2, 32, 32, 1);
    cr_expect_arr_eq(bytes_of(after, 2), noise + 2 + 4096, 1024);
}

static const char *draw_for(unsigned group, unsigned choice, const char *textures)
{
    return test_draw(text_of("{\"eq\":[\"g%u\",\"c%u\"]}", group, choice), textures);
}

Test(repair_fit, every_selection_fits_and_no_texture_is_halved_in_vain)
{
    const uint8_t *noise = random_bytes(1, 1 << 13);
    const struct test_texture textures[] = {{SHAPE(R8, 80, 80, 1), .bytes = noise},
                                            {SHAPE(R8, 72, 72, 1), .bytes = noise},
                                            {SHAPE(R8, 64, 64, 1), .bytes = noise},
                                            {SHAPE(R8, 88, 88, 1), .bytes = noise}};
    /* Choice 0 has 6,400 + 5,184 bytes, and choice 1 has 5,184 + 4,096. Halving the shared texture
     * serves both. The last texture is bound nowhere. */
    const char *draws =
        text_of("%s,%s,%s", test_draw("true", "1"), draw_for(0, 0, "0"), draw_for(0, 1, "2"));
    write_test_package("in.bem", (struct test_package){textures, 4, .draws = draws});
    struct bem_package *after = written_by(run_fit("--fit", "8K"));
    static const uint32_t sides[] = {80, 36, 64, 88};
    for (uint32_t i = 0; i < 4; i++)
        expect_shape(after, i, sides[i], sides[i], 1);
    expect_shape(written_by(run_fit("--max-side", "80")), 3, 44, 44, 1);
}

static struct image filtered(struct test_texture texture, const char *side, const char *label)
{
    const struct test_texture textures[] = {texture};
    package_of("in.bem", textures);
    return first_level(written_by(run_fit("--max-side", side, label ? "--normal" : NULL, label)),
                       0);
}

static struct rgba mean_of(struct rgba a, struct rgba b, bool srgb, const char *label)
{
    const struct rgba row[] = {a, b, a, b, a, b, a, b};
    return filtered((struct test_texture){SHAPE(RGBA32, 8, 1, 1), .bytes = row, .srgb = srgb}, "4",
                    label)
        .pixels[3];
}

Test(repair_fit, colour_is_averaged_as_light_and_a_normal_keeps_its_length)
{
    struct rgba black = {0, 0, 10, 0}, white = {255, 254, 10, 254};
    /* Half the light of white is 187.5 in sRGB. */
    cr_expect(same_colour(mean_of(black, white, true, NULL), (struct rgba){188, 187, 10, 127}));
    cr_expect(same_colour(mean_of(black, white, false, NULL), (struct rgba){128, 127, 10, 127}));
    /* Between +X and +Z lies (0.707, 0, 0.707), which is stored as 217.7. */
    struct rgba x = {255, 128, 128, 40}, z = {128, 128, 255, 60}, minus_x = {0, 127, 127, 60};
    cr_expect(same_colour(mean_of(x, z, false, "T_0=xyz-unorm"), (struct rgba){218, 128, 218, 50}));
    x.b = z.b = 7;
    cr_expect(same_colour(mean_of(x, z, false, "T_0=xy-unorm"), (struct rgba){218, 128, 7, 50}));
    x.b = 128;
    cr_expect(
        same_colour(mean_of(x, minus_x, false, "T_0=xyz-unorm"), (struct rgba){128, 128, 255, 50}));
}

Test(repair_fit, every_srgb_byte_survives_the_filter)
{
    struct image image = new_image(512, 2), expected = new_image(256, 1);
    for (int i = 0; i < 256; i++) {
        expected.pixels[i] = (struct rgba){(uint8_t)i, (uint8_t)(255 - i), 0, (uint8_t)i};
        image_fill_box(&image, 2 * i, 0, 2, 2, expected.pixels[i]);
    }
    struct image small = filtered(
        (struct test_texture){SHAPE(RGBA32, 512, 2, 1), .bytes = image.pixels, .srgb = true}, "256",
        NULL);
    assert_same_pixels(&small, expected.pixels, "the ramp");
}

static double overlap(uint32_t from, uint32_t to, uint32_t source, uint32_t result)
{
    double scale = (double)from / to;
    return fmax(0, fmin(source + 1, (result + 1) * scale) - fmax(source, result * scale)) / scale;
}

/* Of red. */
static double worst_miss(const struct image *small, const struct image *large)
{
    double worst = 0;
    for (uint32_t i = 0; i < small->width * small->height; i++) {
        double mean = 0;
        for (uint32_t y = 0; y < large->height; y++) {
            double weight = overlap(large->height, small->height, y, i / small->width);
            for (uint32_t x = 0; weight > 0 && x < large->width; x++)
                mean += weight * overlap(large->width, small->width, x, i % small->width) *
                        image_at(large, x, y)->r;
        }
        worst = fmax(worst, fabs(mean - small->pixels[i].r));
    }
    return worst;
}

Test(repair_fit, odd_sides_lose_no_row_across_strips_and_tasks)
{
    static const uint32_t rows[][5] = {
        {7, 501, 250, 3, 250}, {1051, 3, 600, 525, 1}, {5, 999, 4, 1, 3}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct image large = random_image(i, rows[i][0], rows[i][1]);
        struct image small =
            filtered((struct test_texture){SHAPE(RGBA32, large.width, large.height, 1),
                                           .bytes = large.pixels},
                     text_of("%u", rows[i][2]), NULL);
        cr_assert(small.width == rows[i][3] && small.height == rows[i][4], "row %zu", i);
        cr_expect_leq(worst_miss(&small, &large), 0.501, "row %zu", i);
    }
}

/* Flat blocks of BC4, lighter by 2 with each row of blocks. */
static uint8_t *graded_blocks(uint32_t width, uint32_t height, uint32_t mips)
{
    uint8_t *bytes = NEW(TEST_ARENA, uint8_t, texture_chain_size(TEXTURE_BC4, width, height, mips));
    uint8_t *block = bytes;
    for (uint32_t level = 0; level < mips; level++) {
        uint32_t columns = (level_side(width, level) + 3) / 4;
        for (uint32_t i = 0; i < columns * ((level_side(height, level) + 3) / 4); i++, block += 8)
            block[0] = block[1] = (uint8_t)(2 * (i / columns) << level);
    }
    return bytes;
}

Test(repair_fit, bc_sides_stay_multiples_of_4_and_the_picture_stays_in_place)
{
    const struct test_texture textures[] = {
        {SHAPE(BC4, 20, 500, 9), .bytes = graded_blocks(20, 500, 9)},
        {SHAPE(BC4, 4, 504, 1), .bytes = graded_blocks(4, 504, 1)},
        {SHAPE(BC4, 500, 4, 3), .bytes = graded_blocks(500, 4, 3)}};
    struct bem_package *before = open_test_package(package_of("in.bem", textures));
    struct bem_package *after = written_by(run_fit("--max-side", "256", "--jobs", "3"));
    expect_shape(after, 0, 8, 248, 8);
    expect_shape(after, 1, 4, 252, 1);
    expect_shape(after, 2, 248, 4, 2);
    for (uint32_t i = 0; i < 3; i++) {
        struct image large = first_level(before, i), small = first_level(after, i);
        cr_expect_leq(worst_miss(&small, &large), 2.5, "texture %u", i);
    }
    cr_assert_eq(
        run_modref("convert", "in.bem", "-o", "alone.bem", "--max-side", "256", "--jobs", "1")
            .status,
        0);
    cr_expect_eq(run_program("cmp", "out.bem", "alone.bem").status, 0);
}

Test(repair_fit, the_holes_of_bc1_do_not_darken_its_edges)
{
    /* White, with a hole in every fourth column, and then nothing but holes. */
    uint8_t blocks[16] = {255, 255, 255, 255, 3, 3, 3, 3, [12] = 255, 255, 255, 255};
    struct image small = filtered(
        (struct test_texture){SHAPE(BC1, 8, 4, 1), .bytes = blocks, .srgb = true}, "4", NULL);
    cr_expect_eq(count_pixels(&small, (struct rgba){255, 255, 255, 255}), 8);
    cr_expect_eq(count_pixels(&small, (struct rgba){0}), 8);
}

Test(repair_fit, a_normal_map_is_never_filtered_on_a_guess)
{
    const uint8_t *noise = random_bytes(1, 512);
    const struct test_texture doubts[] = {{SHAPE(BC5, 16, 16, 1), .bytes = noise, .name = "T"},
                                          {SHAPE(BC7, 16, 16, 1), .bytes = noise, .name = "T_N"},
                                          {SHAPE(BC3, 16, 16, 1), .bytes = noise, .name = "T",
                                           .members = ",\"semantic\":\"normal\""}};
    for (size_t i = 0; i < COUNT_OF(doubts); i++) {
        struct test_texture texture = doubts[i];
        write_test_package("in.bem", (struct test_package){&texture, .texture_count = 1});
        struct outcome run = run_fit("--max-side", "8");
        cr_expect(run.status == 2 && strstr(run.out, "--normal") && wrote_nothing(), "%s", run.out);
        struct bem_package *after = written_by(
            run_fit("--max-side", "8", "--normal", text_of("%s=xy-unorm", texture.name)));
        cr_expect(after->textures[0].format == texture.format &&
                  !after->textures[0].normal_encoding);
        texture.mips = 2;
        write_test_package("in.bem", (struct test_package){&texture, .texture_count = 1});
        expect_shape(written_by(run_fit("--max-side", "8")), 0, 8, 8, 1);
        path_remove(scratch_path("out.bem"));
    }
}

Test(repair_fit, a_phone_gets_its_own_formats_and_what_it_would_refuse_is_mended)
{
    skip_without_astc();
    /* An ASTC block of one colour. */
    static const uint8_t orange[16] = {0xFC, 0xFD, 255, 255, 255, 255, 255, 255,
                                       255,  255,  128, 128, 0,   0,   255, 255};
    uint8_t *blocks = NEW(TEST_ARENA, uint8_t, 1640 * 16);
    for (size_t i = 0; i < 1640; i++)
        memcpy(blocks + 16 * i, orange, 16);
    const uint8_t flat[64] = {128, 128, [8] = 128, 128};
    const struct test_texture textures[] = {
        {SHAPE(ASTC_5X5, 8200, 2, 1), .bytes = blocks},
        {SHAPE(R8, 8200, 1, 2), .bytes = blocks},
        {SHAPE(BC5, 4, 4, 1), .bytes = flat, .members = ",\"normal_encoding\":\"xy-unorm\""}};
    package_of("in.bem", textures);
    cr_assert_eq(run_fit("--platform", "android-arm64").status, 2);
    struct bem_package *after =
        written_by(run_fit("--platform", "android-arm64", "--max-side", "9999"));
    struct image small = first_level(after, 0);
    cr_expect_eq(after->textures[0].format, TEXTURE_ASTC_5X5);
    cr_expect_eq(count_pixels(&small, (struct rgba){255, 128, 0, 255}), 4100);
    cr_expect_arr_eq(bytes_of(after, 1), blocks + 8200, 4100);
    cr_expect_eq(after->textures[2].format, TEXTURE_ASTC_4X4);
    cr_expect_eq(first_level(after, 2).pixels[0].b, 255);
}

static const char *write_random_package(uint64_t *random)
{
    static const uint32_t formats[] = {TEXTURE_BC1, TEXTURE_BC3, TEXTURE_BC4,
                                       TEXTURE_BC7, TEXTURE_R8,  TEXTURE_RGBA32};
    uint8_t *bytes = random_bytes(1, 1 << 14);
    for (size_t i = 0; i < 1 << 14; i += 16)
        bytes[i] |= 0x40;
    struct test_texture textures[6];
    struct text draws = {.arena = TEST_ARENA};
    text_add(&draws, "%s", test_draw("true", ""));
    for (unsigned i = 0; i < COUNT_OF(textures); i++) {
        uint32_t width = 4 + 4 * random_below(random, 12),
                 height = 4 + 4 * random_below(random, 12);
        textures[i] = (struct test_texture){
            formats[random_below(random, COUNT_OF(formats))], width, height,
            1 + random_below(random, 1 + shift_to_fit(width, height, 1)), .bytes = bytes};
        text_add(&draws, ",%s", draw_for(i % 2, random_below(random, 3), text_of("%u", i)));
    }
    return write_test_package("in.bem",
                              (struct test_package){textures, COUNT_OF(textures),
                                                    text_of("%s,%s", test_group(0), test_group(1)),
                                                    .draws = text_string(&draws)});
}

Test(repair_fit, budget_predicts_every_figure_of_the_result)
{
    uint64_t random = 5;
    for (int round = 0; round < 16; round++) {
        write_random_package(&random);
        const char *platform = BEM_PLATFORM_NAMES[round % 2];
        const char *rgba32 =
            round % 2 && (round % 8 != 1 || !astc_is_built_in()) ? "--rgba32" : NULL;
        const char *limit = text_of("%u", 400 + random_below(&random, 4000));
        const char *side = text_of("%u", 8 + random_below(&random, 60));
        cJSON *expected =
            predicted("--platform", platform, "--fit", limit, "--max-side", side, rgba32);
        struct outcome run =
            run_fit("--platform", platform, "--fit", limit, "--max-side", side, rgba32);
        written_by(run);
        struct outcome budget = run_modref("budget", "out.bem", "--json", "--platform", platform,
                                           "--max-upload", limit, rgba32);
        cJSON *actual = parse_json(budget.out);
        cr_assert_eq(budget.status, 0, "%s", budget.out);
        cr_expect_eq(number_at(parse_json(run.out), "fit/upload_bytes"),
                     number_at(actual, "worst/upload_bytes"));
        cJSON_SetValuestring(json_at(expected, "file"), "out.bem");
        cr_expect_str_eq(json_print(TEST_ARENA, expected), json_print(TEST_ARENA, actual));
    }
}

Test(repair_fit, the_command_that_budget_advises_works_as_given)
{
    const struct test_texture textures[] = {
        {SHAPE(BC5, 4096, 4, 1), .bytes = random_bytes(1, 16384)}};
    package_of("in.bem", textures);
    cr_expect(strstr(run_modref("budget", "in.bem").out,
                     "To shrink it: modref convert in.bem --max-side 2048 -o in-small.bem\n"));
    cr_expect_eq(number_at(predicted("--platform", "windows-x64"), "largest/0/saves_bytes"), 8192);
    struct outcome run = run_modref("budget", "in.bem", "--platform", "android-arm64", "--rgba32",
                                    "--normal", "T_0=plain", "--max-upload", "5K");
    const char *command = strstr(run.out, "To shrink it: modref ");
    cr_assert(run.status == 2 && command, "%s", run.out);
    command += strlen("To shrink it: modref ");
    run = run_program("sh", "-c", text_of("\"$0\" %.*s", (int)strcspn(command, "\n"), command),
                      built_path("modref"));
    cr_assert(run.status == 0 && strstr(run.out, "the worst selection now uploads"), "%s", run.err);
    cr_expect_eq(run_modref("budget", "in-small.bem", "--platform", "android-arm64", "--rgba32",
                            "--max-upload", "5K")
                     .status,
                 0);

    const struct test_texture large[] = {
        {SHAPE(BC7, 8192, 8192, 1)}, {SHAPE(BC7, 8192, 8192, 1)}, {SHAPE(BC7, 8192, 8192, 1)}};
    cr_expect(strstr(run_modref("budget", package_of("in.bem", large)).out,
                     " --platform android-arm64 --fit 150M -o "));
}

Test(repair_fit, a_package_over_the_limits_of_its_format_can_be_planned)
{
    const struct test_texture huge[] = {{SHAPE(BC7, 32768, 16384, 1)}};
    struct test_texture many[8];
    for (size_t i = 0; i < COUNT_OF(many); i++)
        many[i] = (struct test_texture){SHAPE(BC7, 16384, 16384, 1)};
    for (int i = 0; i < 2; i++) {
        const char *path = i ? package_of("in.bem", many) : package_of("in.bem", huge);
        struct outcome run = run_modref("budget", path);
        cr_expect(run.status == 2 && strstr(run.out, "modref convert --"), "%s", run.out);
        const cJSON *after = predicted("--fit", "129M");
        cr_expect_str_eq(string_at(after, "verdict"), "ok");
        cr_expect_eq(number_at(after, "worst/texture_bytes"), 128 * MIB);
    }
}

Test(repair_fit, a_refusal_names_its_cause_and_writes_nothing)
{
    const struct test_texture textures[] = {{SHAPE(BC1, 8, 8, 2), .bytes = random_bytes(1, 40)}},
                              damaged[] = {{SHAPE(BC1, 8, 8, 2)}},
                              unsound[] = {{SHAPE(BC1, 6, 8, 1)}};
    package_of("in.bem", damaged);
    cr_expect_eq(run_fit("--max-side", "4").status, 2);
    cr_expect_eq(run_fit("--max-side", "8").status, 2);
    package_of("in.bem", unsound);
    cr_expect_eq(run_fit("--max-side", "4").status, 2);
    const char *before = read_bytes(package_of("in.bem", textures), NULL);
    struct outcome run = run_fit("--fit", "85");
    cr_expect(run.status == 2 && strstr(run.out, "(86 bytes)"), "%s", run.out);
    static const char *const wrong[][4] = {{"--fit", "0"},
                                           {"--fit", "much"},
                                           {"--max-side", "3"},
                                           {"--fit", "1M", "--rgba32"},
                                           {"--fit", "1M", "--platform", "ios"},
                                           {"--fit", "1M", "--normal", "T_typo=plain"},
                                           {"--fit", "1M", "-o", "in.bem"}};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        cr_expect_eq(run_fit(wrong[i][0], wrong[i][1], wrong[i][2], wrong[i][3]).status, 3, "%zu",
                     i);
    cr_expect_eq(run_modref("budget", "in.bem", "--fit", "1M", "--measure").status, 3);
    cr_expect(wrote_nothing() && !strstr(run_program("ls").out, ".part"));
    cr_expect_str_eq(read_bytes(scratch_path("in.bem"), NULL) + BEM_HEADER_SIZE,
                     before + BEM_HEADER_SIZE);
    expect_shape(written_by(run_fit("--fit", "86")), 0, 4, 4, 1);
}

static uint64_t last_done, last_total;

static void record_progress(void *user, const char *name, uint64_t done, uint64_t total)
{
    (void)user, (void)name;
    last_done = done;
    last_total = total;
}

static void fit_in_job(struct job *job, const void *path)
{
    job->options.progress = record_progress;
    fit_package(job, &(modref_input){.path = path}, scratch_path("new/out.bem"),
                &(modref_conversion){0}, (struct fit_limits){100, 4});
}

Test(repair_fit, progress_counts_shared_work_once_and_any_failure_ends_unjudged)
{
    const struct test_texture textures[] = {{SHAPE(BC1, 8, 8, 1), .bytes = random_bytes(1, 32)},
                                            {SHAPE(BC1, 8, 8, 1), .shares_previous_payload = true}};
    const char *path = package_of("in.bem", textures);
    fit_in_job(test_job(), path);
    cr_expect(last_total == 8 && last_done == 8);
    cr_expect_eq(replay_faults(NULL, fit_in_job, path), MODREF_OK);
    cr_expect_str_eq(run_program("ls", "new").out, "out.bem\n");
}
