#include "packages.h"

#include "bem/payload.h"
#include "core/files.h"
#include "image/pictures.h"
#include "runtime/upload/convert.h"
#include "support/faults.h"

#include <stdlib.h>

#define run_convert(...)                                                                           \
    run_modref("convert", "--platform", "android-arm64", "-o", "out.bem", __VA_ARGS__)

static struct bem_package *converted_by(struct outcome run)
{
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    return open_test_package(scratch_path("out.bem"));
}

Test(upload_convert, strips_give_what_the_whole_picture_gives)
{
    /* Heights of several strips; one has a last row that fills no box, and one no box at all. */
    const uint8_t *noise = random_bytes(1, 8200 * 4 * 3);
    const struct test_texture textures[] = {
        {SHAPE(BC3, 20, 200, 8), .bytes = noise},
        {SHAPE(RGBA32, 3, 8257, 1), .bytes = random_bytes(2, 3 * 8257 * 4)},
        {SHAPE(BC1, 4, 32768, 2), .bytes = noise},
        {SHAPE(RGBA32, 8200, 1, 1), .bytes = noise}};
    const char *path = package_of("in.bem", textures);
    struct bem_package *before = open_test_package(path),
                       *after = converted_by(run_convert(path, "--rgba32"));
    struct image wholes[] = {
        first_level(before, 0), first_level(before, 1), {0}, first_level(before, 3)};
    cr_assert(texture_decode(&wholes[2], TEST_ARENA, TEXTURE_BC1, 2, 16384, noise + 65536));
    for (uint32_t i = 0; i < COUNT_OF(wholes); i++) {
        struct image expected, ours = first_level(after, i);
        cr_assert(image_shrink(&expected, TEST_ARENA, &wholes[i], i > 0));
        cr_assert(ours.width == expected.width && ours.height == expected.height, "texture %u", i);
        assert_same_pixels(&ours, expected.pixels, after->textures[i].original_name);
    }
    cr_assert_eq(after->textures[0].mips, 8);
    cr_assert_null(json_at(after->container.manifest, "textures/0/android_install_mip_skip"));
    cr_assert_eq(number_at(after->container.manifest, "textures/2/android_install_mip_skip"), 2);
    cr_assert_eq(after->container.payload_count, before->container.payload_count);
}

Test(upload_convert, astc_keeps_the_picture_on_any_number_of_threads)
{
    skip_without_astc();
    struct image ramp = new_image(50, 200);
    for (uint32_t i = 0; i < 50 * 200; i++)
        ramp.pixels[i] = (struct rgba){(uint8_t)(i / 50), (uint8_t)(i % 50), 90, 255};
    const struct test_texture textures[] = {
        {SHAPE(RGBA32, 50, 200, 1), .bytes = ramp.pixels, .srgb = true},
        {SHAPE(RGBA32, 50, 200, 1), .shares_previous_payload = true},
        {SHAPE(RGBA32, 50, 200, 1), .shares_previous_payload = true}};
    const char *path = package_of("in.bem", textures);
    struct bem_package *after = converted_by(run_convert(path, "--jobs", "3"));
    cr_assert(after->declared[CAP_TEXTURE_ASTC]);
    for (uint32_t i = 0; i < COUNT_OF(textures); i++) {
        cr_assert_eq(after->textures[i].format, i ? TEXTURE_ASTC_4X4 : TEXTURE_ASTC_6X6);
        const uint8_t *ours = (const uint8_t *)first_level(after, i).pixels;
        int worst = 0;
        for (size_t k = 0; k < 50 * 200 * 4; k++)
            worst = MAX(worst, abs(ours[k] - ((const uint8_t *)ramp.pixels)[k]));
        cr_assert_leq(worst, 6);
    }
    cr_assert_eq(run_modref("convert", path, "--out", "alone.bem", "--jobs", "1").status, 0);
    cr_assert_eq(run_program("cmp", "out.bem", "alone.bem").status, 0);
}

Test(upload_convert, a_payload_that_another_texture_needs_is_kept)
{
    const struct test_texture textures[] = {{SHAPE(BC4, 4, 4, 1), .bytes = "texels.."},
                                            {SHAPE(R8, 8, 1, 1), .shares_previous_payload = true}};
    struct bem_package *after =
        converted_by(run_convert(package_of("in.bem", textures), "--rgba32"));
    cr_assert_arr_eq(bem_load_payload(&after->container, TEST_ARENA, after->textures[1].payload),
                     "texels..", 8);
}

Test(upload_convert, normal_maps_are_labelled_by_flag_and_never_guessed)
{
    const uint8_t flat[16] = {128, 128, [8] = 128, 128};
    const struct test_texture textures[] = {
        {SHAPE(BC5, 4, 4, 1), .bytes = flat, .name = "T_a=b_N"}};
    const char *path = package_of("in.bem", textures);
    struct outcome guessed = run_convert(path, "--rgba32");
    cr_assert(guessed.status == 2 && strstr(guessed.out, "convert.normal.unlabelled"));
    cr_assert_eq(file_facts(scratch_path("out.bem")).kind, FILE_ABSENT);
    cr_assert_eq(
        first_level(converted_by(run_convert(path, "--rgba32", "--normal", "T_a=b_N=plain")), 0)
            .pixels[0]
            .b,
        0);

    struct bem_package *after =
        converted_by(run_convert(path, "--rgba32", "--normal", "T_a=b_N=xy-unorm"));
    cr_assert_eq(first_level(after, 0).pixels[0].b, 255);
    cr_assert_str_eq(after->textures[0].semantic, "normal");
    cr_assert_str_eq(after->textures[0].normal_encoding, "xyz-unorm");
}

static const char *catalog_of(const char *character)
{
    return write_text("catalog.json",
                      text_of("{\"format\":\"modref-game-profile\",\"version\":1,\"id\":\"%s\","
                              "\"resources\":[{\"name\":\"figure_uimodel\","
                              "\"renderers\":[{\"path\":\"panel_lod0\",\"mesh\":{\"name\":\"panel_"
                              "lod0\",\"submeshes\":[3]},\"bones\":[],"
                              "\"materials\":[{\"name\":\"M_panel\",\"textures\":[{\"property\":\"_"
                              "BumpMap\",\"name\":\"T_0\"},"
                              "{\"property\":\"_BaseMap\",\"name\":\"T_1\"}]}]}]}]}",
                              character));
}

Test(upload_convert, a_catalog_tells_its_bump_maps)
{
    const uint8_t flat[16] = {128, 128, [8] = 128, 128};
    const struct test_texture known[] = {{SHAPE(BC5, 4, 4, 1), .bytes = flat}},
                              other[] = {{SHAPE(BC5, 4, 4, 1), .bytes = flat, .name = "T_1"}},
                              bc7[] = {{SHAPE(BC7, 4, 4, 1), .bytes = flat}};
    const char *path = package_of("in.bem", known), *catalog = catalog_of("figure");
    struct bem_package *after = converted_by(run_convert(path, "--rgba32", "--profile", catalog));
    cr_assert_eq(first_level(after, 0).pixels[0].b, 255);
    cr_assert_eq(run_convert(package_of("b.bem", other), "--rgba32", "--profile", catalog).status,
                 2);
    cr_assert_eq(run_convert(package_of("c.bem", bc7), "--rgba32", "--profile", catalog).status, 2);
    struct outcome foreign = run_convert(path, "--profile", catalog_of("other"));
    cr_assert(foreign.status == 3 && strstr(foreign.err, "does not describe figure"));
}

static const char *rules_of(const char *json)
{
    return write_text("new/android-normal-rules.json", with_double_quotes(json));
}

Test(upload_convert, a_newer_list_of_normal_maps_is_read_as_the_phone_reads_it)
{
    const uint8_t flat[16] = {128, 128, [8] = 128, 128};
    const struct test_texture bc5[] = {{SHAPE(BC5, 4, 4, 1), .bytes = flat}},
                              bc7[] = {{SHAPE(BC7, 4, 4, 1), .bytes = flat}};
    const char *two = package_of("in.bem", bc5), *seven = package_of("b.bem", bc7);
    const char *rules = rules_of("\xEF\xBB\xBF{'figure':{'T_0':{}}}\r\n");
    struct bem_package *after = converted_by(run_convert(two, "--rgba32", "--profile", rules));
    cr_expect_eq(first_level(after, 0).pixels[0].b, 255);
    cr_expect(strstr(run_convert(seven, "--rgba32", "--profile", "new").out, "no-encoding"));
    rules_of("{'figure':{'T_0':{'bc7_encoding':'xy-unorm'}}}");
    after = converted_by(run_convert(seven, "--rgba32", "--profile", "new"));
    cr_expect_str_eq(after->textures[0].semantic, "normal");
    rules_of("{'other':{'T_0':{}}}");
    cr_expect(strstr(run_convert(two, "--rgba32", "--profile", rules).out, "unlabelled"));
    static const char *const faults[][2] = {
        {"{'a':[]}", "/a must be"},
        {"{'a':{'T':1}}", "/a/T must be"},
        {"{'a':{'T':{'bc7_encoding':'xy'}}}", "/a/T/bc7_encoding must be xy-unorm"},
        {"{", "not valid JSON"}};
    for (size_t i = 0; i < 2 * COUNT_OF(faults); i++) {
        rules_of(faults[i / 2][0]);
        struct outcome run = run_convert(two, "--rgba32", "--profile", i % 2 ? rules : "new");
        cr_expect(run.status == 3 && strstr(run.err, faults[i / 2][1]), "%s", run.err);
    }
}

Test(upload_convert, upstreams_form_of_the_list_is_read)
{
    struct job *job = test_job();
    struct names listed = {.arena = &job->arena};
    const cJSON *json = parse_json(read_bytes(sample_path("authoring/" NORMAL_RULES_FILE), NULL));
    read_normal_rules(&listed, &(struct profile_reader){&job->arena, "rules"},
                      field_root(job, json), "chr_0099_demo");
    cr_expect_eq(names_find(&listed, "T_actor_demo_body_01_N"), NOT_A_NORMAL_MAP);
    cr_expect_eq(names_find(&listed, "T_actor_demo_cloth_01_N"), NORMAL_XY);
}

Test(upload_convert, a_refusal_writes_nothing)
{
    const struct test_texture textures[] = {{SHAPE(BC1, 4, 4, 1), .bytes = "texels.."}};
    const struct test_texture damaged[] = {{SHAPE(BC1, 4, 4, 1)}},
                              skipped[] = {{SHAPE(BC1, 16384, 4, 2)}};
    const char *path = package_of("in.bem", textures), *before = read_bytes(path, NULL);
    cr_assert_eq(run_convert(package_of("damaged.bem", damaged)).status, 2);
    cr_assert_eq(run_convert(package_of("skipped.bem", skipped)).status, 2);
    static const char *const labels[] = {"T_0", "T_0=xy", "T_typo=xy-unorm"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        cr_assert_eq(run_convert(path, "--normal", labels[i]).status, 3);
    cr_assert_eq(run_modref("convert", path, "-o", "out.bem", "--platform", "windows-x64").status,
                 3);
    cr_assert_eq(run_modref("convert", path).status, 3);
    cr_assert_eq(file_facts(scratch_path("out.bem")).kind, FILE_ABSENT);
    cr_assert_eq(run_modref("convert", path, "-o", path).status, 3);
    cr_assert_arr_eq(read_bytes(path, NULL), before, (size_t)file_facts(path).size);
}

/* Each sample has at most one BC5 texture, which nothing marks. */
static const char *label_for(const char *path)
{
    const struct bem_package *package = open_test_package(path);
    uint32_t index = package->texture_count - 1;
    while (index > 0 && package->textures[index].format != TEXTURE_BC5)
        index--;
    return text_of("%s=plain", package->textures[index].original_name);
}

Test(upload_convert, real_packages_get_the_sizes_that_budget_predicted)
{
    static const char *const names[] = {"10-all-formats.bem", "12-texture-slots.bem",
                                        "15-everything.bem", "zip-single-15.zip"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = sample_path(text_of("bem/valid-%s", names[i]));
        const cJSON *predicted = json_at(parse_json(run_modref("budget", "--json", path).out),
                                         "platforms/android-arm64");
        converted_by(run_convert(path, "--allow-warnings", "--normal", label_for(path)));
        const cJSON *actual = parse_json(
            run_modref("budget", "--json", "--measure", "--platform", "android-arm64", "out.bem")
                .out);
        static const char *const figures[] = {"texture_bytes", "mesh_bytes", "worst/upload_bytes"};
        for (size_t k = 0; k < COUNT_OF(figures); k++)
            cr_assert_eq(number_at(actual, figures[k]), number_at(predicted, figures[k]), "%s",
                         names[i]);
        cr_assert_eq(number_at(actual, "measured/staged_bytes"),
                     number_at(predicted, "upload_bytes"));
    }
}

static uint64_t last_done, last_total;

static void record_progress(void *user, const char *name, uint64_t done, uint64_t total)
{
    (void)user;
    if (!starts_with(name, "T_") || done > total)
        cr_assert_fail("progress ran past its end");
    last_done = done;
    last_total = total;
}

static void convert_in_job(struct job *job, const void *path)
{
    struct arena arena = {.job = job};
    struct source source;
    struct bem_package package;
    struct converter converter = {.package = &package, .convert_levels = convert_as_a_phone};
    job->options.progress = record_progress;
    const struct texture_plan *plans = NULL;
    if (source_open_file(&source, &arena, path) && bem_open(&package, &arena, &source))
        plans = plan_textures(&arena, &package, &(struct conversion){0});
    if (plans)
        convert_package(&converter, plans, NULL);
    arena_clear(&arena);
}

Test(upload_convert, progress_reaches_its_total_and_failures_unwind)
{
    const struct test_texture textures[] = {
        {SHAPE(BC1, 8200, 4, 1), .bytes = random_bytes(1, 16400)}};
    const char *path = package_of("in.bem", textures);
    convert_in_job(test_job(), path);
    cr_assert(last_total == 4100 * 2 * 4 && last_done == last_total);
    cr_assert_eq(replay_faults(NULL, convert_in_job, path), MODREF_OK);
}
