#include "pictures.h"

#include "core/json.h"
#include "support/faults.h"
#include "texture/texture.h"

static struct file_bytes load(const char *path)
{
    struct file_bytes file;
    file.bytes = (uint8_t *)read_bytes(path, &file.size);
    return file;
}

static struct file_bytes gzipped(struct file_bytes file)
{
    cr_assert_eq(run_program("gzip", "-f", write_bytes("packed", file.bytes, file.size)).status, 0);
    return load(scratch_path("packed.gz"));
}

static struct file_bytes masked_dds(uint32_t flags, uint32_t bits, const uint32_t masks[4])
{
    struct file_bytes file = dds_file("", 0, 3, 2, 6 * bits / 8);
    store_u32(file.bytes + 80, flags);
    store_u32(file.bytes + 88, bits);
    for (int i = 0; i < 4; i++)
        store_u32(file.bytes + 92 + 4 * i, masks[i]);
    return file;
}

/* These are 3 by 2 pixels. */
static struct file_bytes tga_file(uint8_t type, uint8_t bits, uint8_t descriptor)
{
    size_t pixel = bits / 8, size = 18 + 2 + (type & 8 ? 3 + 5 * pixel : 6 * pixel);
    uint8_t *bytes = random_bytes(bits, size);
    memcpy(bytes, (uint8_t[18]){2, 0, type, [12] = 3, [14] = 2, [16] = bits, descriptor}, 18);
    if (type & 8) {
        bytes[20] = 0x81;
        bytes[21 + pixel] = 0x00;
        bytes[22 + 2 * pixel] = 0x02;
    }
    return (struct file_bytes){bytes, size};
}

static struct file_bytes bmp_file(uint8_t info_size, uint8_t bits, bool masked, int32_t height)
{
    static const uint32_t masks[] = {0xff0000, 0xff00, 0xff, 0xff000000};
    uint8_t start = (uint8_t)(14 + MAX(info_size, masked ? 52 : 0));
    uint8_t *bytes = random_bytes(bits, start + 24U);
    memset(bytes, 0, start);
    memcpy(bytes,
           (uint8_t[30]){'B', 'M', [10] = start, [14] = info_size, [18] = 3, [26] = 1, [28] = bits},
           30);
    store_u32(bytes + 22, (uint32_t)height);
    bytes[30] = masked ? 3 : 0;
    for (int i = 0; masked && i < (info_size > 40 ? 4 : 3); i++)
        store_u32(bytes + 54 + 4 * i, masks[i]);
    return (struct file_bytes){bytes, start + 24U};
}

static const uint32_t BGRA[] = {0xff0000, 0xff00, 0xff, 0xff000000};

enum { FORM_COUNT = 13 };

static void make_forms(struct file_bytes forms[FORM_COUNT])
{
    const struct file_bytes made[FORM_COUNT] = {masked_dds(0x41, 32, BGRA),
                                                masked_dds(0x40, 24, BGRA),
                                                masked_dds(0x20000, 8, (uint32_t[4]){0xff}),
                                                dds_file("DX10", 28, 3, 2, 24),
                                                dds_file("DXT1", 0, 3, 2, 8),
                                                tga_file(2, 24, 0),
                                                tga_file(3, 8, 0x20),
                                                tga_file(10, 32, 0x28),
                                                tga_file(10, 24, 0),
                                                bmp_file(40, 24, false, 2),
                                                bmp_file(40, 32, false, -2),
                                                bmp_file(108, 32, true, 2),
                                                bmp_file(40, 32, true, 2)};
    memcpy(forms, made, sizeof made);
}

static void assert_refused(struct file_bytes file, const char *cause)
{
    struct arena arena = {.job = test_job()};
    uint8_t *exact = memcpy(NEW(&arena, uint8_t, file.size), file.bytes, file.size);
    struct image image;
    const char *fault = "";
    if (texture_file_decode(&image, &arena, exact, file.size, TEXTURE_FILE_MAX_SIDE, &fault) ||
        image.pixels || test_job()->failed || !*fault || !strstr(fault, cause))
        cr_assert_fail("%zu bytes: expected \"%s\", got \"%s\"", file.size, cause, fault);
    arena_clear(&arena);
}

Test(image_files, every_form_matches_the_oracle_gzipped_or_not)
{
    struct file_bytes forms[FORM_COUNT];
    make_forms(forms);
    for (int i = 0; i < FORM_COUNT; i++) {
        struct image image = decode_file(i % 2 ? gzipped(forms[i]) : forms[i]);
        cr_assert(image.width == 3 && image.height == 2);
        assert_same_pixels(&image, oracle_pixels(forms[i], 6), text_of("form %d", i));
    }
}

Test(image_files, narrow_channels_and_bgra_are_unpacked)
{
    struct file_bytes file = masked_dds(0x40, 16, (uint32_t[4]){0xf800, 0x07e0, 0x001f});
    store_u16(file.bytes + 128, 31 << 11 | 21 << 5);
    cr_assert(same_colour(decode_file(file).pixels[0], (struct rgba){255, 85, 0, 255}));
    for (uint32_t dxgi = 87; dxgi <= 91; dxgi += 4) {
        file = dds_file("DX10", dxgi, 1, 1, 4);
        store_u32(file.bytes + 148, 0x04010203);
        cr_assert(same_colour(decode_file(file).pixels[0], (struct rgba){1, 2, 3, 4}));
    }
}

Test(image_files, an_unflagged_fourcc_and_an_unused_alpha_byte_are_ignored)
{
    struct file_bytes files[] = {masked_dds(0x40, 32, BGRA), dds_file("DX10", 88, 1, 1, 4),
                                 dds_file("DX10", 93, 1, 1, 4)};
    memcpy(files[0].bytes + 84, (char[]){'D', 'X', 'T', '1'}, 4);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct image image;
        const char *fault = "";
        store_u32(files[i].bytes + (i ? 148 : 128), 0x04010203);
        cr_assert(texture_file_decode(&image, &test_job()->arena, files[i].bytes, files[i].size,
                                      TEXTURE_FILE_MAX_SIDE, &fault),
                  "%s", fault);
        cr_expect_arr_eq(image.pixels, ((uint8_t[]){1, 2, 3, 255}), 4);
    }
}

Test(image_files, dxgi_numbers_mean_what_their_fourccs_do)
{
    static const char *const fourccs[] = {
        [71] = "DXT1", [77] = "DXT5", [80] = "BC4U", [83] = "BC5U"};
    for (uint32_t dxgi = 0; dxgi < COUNT_OF(fourccs); dxgi++) {
        if (!fourccs[dxgi])
            continue;
        struct file_bytes old = dds_file(fourccs[dxgi], 0, 4, 4, 16);
        struct file_bytes dx10 = dds_file("DX10", dxgi, 4, 4, 16);
        memcpy(dx10.bytes + 148, old.bytes + 128, 16);
        struct image image = decode_file(dx10);
        assert_same_pixels(&image, decode_file(old).pixels, fourccs[dxgi]);
    }
}

Test(image_files, every_truncation_is_refused)
{
    struct file_bytes forms[FORM_COUNT + 1];
    make_forms(forms);
    forms[FORM_COUNT] = gzipped(forms[0]);
    for (int i = 0; i <= FORM_COUNT; i++) {
        for (size_t size = 0; size < forms[i].size; size++)
            assert_refused((struct file_bytes){forms[i].bytes, size}, "");
    }
}

static struct file_bytes with_byte(struct file_bytes file, size_t offset, uint8_t value)
{
    file.bytes[offset] = value;
    return file;
}

Test(image_files, a_refusal_names_its_cause)
{
    assert_refused(dds_file("DXT3", 0, 4, 4, 16), "\"DXT3\" is not supported");
    assert_refused(dds_file("DX10", 95, 4, 4, 16), "DXGI format 95");
    assert_refused(dds_file("DXT1", 0, 0, 4, 8), "is 0x4");
    assert_refused(dds_file("DX10", 87, 16385, 1, 8), "is 16385x1");
    assert_refused(dds_file("DXT1", 0, 16384, 4100, 8), "at most 67,108,864 pixels");
    assert_refused(dds_file("DXT5", 0, 8192, 8192, 8), "ends at byte 136, but needs 67,108,992");
    for (uint32_t bits = 0; bits <= 40; bits += 20)
        assert_refused(masked_dds(0x40, bits, BGRA), "bits a pixel");
    assert_refused(bmp_file(40, 8, false, 2), "only uncompressed BMPs");
    assert_refused(with_byte(bmp_file(40, 24, false, 2), 14, 12), "only uncompressed BMPs");
    assert_refused(with_byte(bmp_file(40, 24, false, 2), 30, 1), "only uncompressed BMPs");
    assert_refused(bmp_file(40, 24, false, INT32_MIN), "3x2147483648");
    assert_refused(tga_file(2, 24, 0x10), "right to left");
    assert_refused(with_byte(tga_file(10, 24, 0), 12, 0), "is 0x2");
    assert_refused(tga_file(2, 16, 0), "no DDS");
    assert_refused(tga_file(3, 16, 0), "no DDS");
    assert_refused(tga_file(1, 8, 0), "no DDS");
    assert_refused(with_byte(tga_file(2, 24, 0), 1, 1), "no DDS");
}

Test(image_files, gzip_is_held_to_its_stated_size_and_the_limit)
{
    struct file_bytes file = gzipped(dds_file("DXT1", 0, 4, 4, 600000));
    store_u32(file.bytes + file.size - 4, 136);
    assert_refused(file, "damaged");
    store_u32(file.bytes + file.size - 4, TEXTURE_FILE_MAX_BYTES + 1);
    assert_refused(file, "limit of 512");
}

static void decode_in_job(struct job *job, const void *user)
{
    const struct file_bytes *file = user;
    struct image image;
    const char *fault;
    if (!texture_file_decode(&image, &job->arena, file->bytes, file->size, TEXTURE_FILE_MAX_SIDE,
                             &fault))
        cr_assert_eq(fault, job->failure);
}

Test(image_files, failed_allocations_unwind)
{
    const struct file_bytes files[] = {gzipped(dds_file("DXT1", 0, 4, 4, 8)), tga_file(10, 24, 0),
                                       bmp_file(40, 24, false, 2)};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        cr_assert_eq(replay_faults(NULL, decode_in_job, &files[i]), MODREF_OK);
}

Test(image_files, real_textures_have_the_expected_means)
{
    const cJSON *expected = parse_json(read_bytes(sample_path("emfx/expected.json"), NULL)), *file;
    int checked = 0;
    cJSON_ArrayForEach (file, json_get(expected, "files")) {
        if (!json_get(file, "mean_rgba"))
            continue;
        struct image image = decode_file(load(sample_path(text_of("emfx/%s", file->string))));
        cr_assert(image.width == number_at(file, "width"));
        size_t count = (size_t)image.width * image.height;
        for (size_t channel = 0; channel < 4; channel++) {
            double sum = 0;
            for (size_t i = 0; i < count; i++)
                sum += ((const uint8_t *)image.pixels)[4 * i + channel];
            cr_assert_float_eq(sum / (double)count,
                               number_at(file, text_of("mean_rgba/%zu", channel)), 0.01);
        }
        checked++;
    }
    cr_assert_geq(checked, 4);
}

Test(image_files, the_real_tga_and_bmp_match_the_oracle)
{
    /* The BMP is the last entry of its catalog. */
    enum { BMP_ENTRY_SIZE = 14107 };
    struct file_bytes data = load(sample_path("emfx/x4/cat_good/subst_01.dat"));
    const struct file_bytes files[] = {load(sample_path("emfx/x4/yaki/yaki_portrait_f.gz")),
                                       {data.bytes + data.size - BMP_ENTRY_SIZE, BMP_ENTRY_SIZE}};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        struct image image = decode_file(files[i]);
        const char *path = write_bytes("real.gz", files[i].bytes, files[i].size);
        cr_assert_eq(run_program("gzip", "-df", path).status, 0);
        struct file_bytes plain = load(scratch_path("real"));
        assert_same_pixels(&image, oracle_pixels(plain, (size_t)image.width * image.height), path);
    }
}
