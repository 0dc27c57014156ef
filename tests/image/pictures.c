#include "pictures.h"

#include "texture/texture.h"

uint8_t *random_bytes(uint64_t seed, size_t size)
{
    uint8_t *bytes = NEW(TEST_ARENA, uint8_t, size);
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)next_random(&seed);
    return bytes;
}

struct image new_image(uint32_t width, uint32_t height)
{
    struct image image;
    cr_assert(image_create(&image, TEST_ARENA, width, height));
    return image;
}

struct image random_image(uint64_t seed, uint32_t width, uint32_t height)
{
    return (struct image){width, height,
                          (struct rgba *)random_bytes(seed, (size_t)width * height * 4)};
}

bool same_colour(struct rgba a, struct rgba b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

size_t count_pixels(const struct image *image, struct rgba colour)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        count += same_colour(image->pixels[i], colour);
    return count;
}

void assert_same_pixels(const struct image *ours, const struct rgba *expected, const char *what)
{
    for (size_t i = 0; i < (size_t)ours->width * ours->height; i++) {
        struct rgba a = ours->pixels[i], b = expected[i];
        if (!same_colour(a, b)) {
            cr_assert_fail("%s: pixel %zu is %d,%d,%d,%d, not %d,%d,%d,%d", what, i, a.r, a.g, a.b,
                           a.a, b.r, b.g, b.b, b.a);
        }
    }
}

struct file_bytes dds_file(const char *fourcc, uint32_t dxgi, uint32_t width, uint32_t height,
                           size_t data_size)
{
    size_t header_size = equal(fourcc, "DX10") ? 148 : 128;
    uint8_t *bytes = random_bytes(width + dxgi, header_size + data_size);
    memset(bytes, 0, header_size);
    store_u32(bytes, load_u32((const uint8_t *)"DDS "));
    store_u32(bytes + 4, 124);
    store_u32(bytes + 12, height);
    store_u32(bytes + 16, width);
    store_u32(bytes + 76, 32);
    store_u32(bytes + 80, 4);
    store_u32(bytes + 84, *fourcc ? load_u32((const uint8_t *)fourcc) : 0);
    if (header_size > 128)
        store_u32(bytes + 128, dxgi);
    return (struct file_bytes){bytes, header_size + data_size};
}

struct image decode_file(struct file_bytes file)
{
    struct image image;
    const char *fault;
    bool decoded = texture_file_decode(&image, TEST_ARENA, file.bytes, file.size,
                                       TEXTURE_FILE_MAX_SIDE, &fault);
    cr_assert(decoded, "%s", fault);
    return image;
}

struct rgba *oracle_pixels(struct file_bytes file, size_t pixel_count)
{
    static const char decode[] = "import sys, PIL.Image; open(sys.argv[2], 'wb').write("
                                 "PIL.Image.open(sys.argv[1]).convert('RGBA').tobytes())";
    const char *raw = scratch_path("oracle.rgba");
    struct outcome run = run_program("/usr/bin/python3", "-c", decode,
                                     write_bytes("oracle.in", file.bytes, file.size), raw);
    if (run.status == 127 || strstr(run.err, "No module named"))
        cr_skip_test("the oracle, Debian's python3-pil, is not installed");
    cr_assert_eq(run.status, 0, "%s", run.err);
    size_t size;
    char *pixels = read_bytes(raw, &size);
    cr_assert_eq(size, pixel_count * sizeof(struct rgba));
    return (struct rgba *)pixels;
}

void skip_without_astc(void)
{
    if (!texture_is_decodable(TEXTURE_ASTC_4X4))
        cr_skip_test("this build has no libastcenc");
}
