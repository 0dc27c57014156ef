/* The pictures of a glTF rig (spec/gltf.md 5.1), by libpng and libjpeg. */
#include "core/text.h"
#include "import/import.h"
#include "texture/texture.h"

#include <png.h>

/* A few bytes can declare a large picture. */
static bool start_image(struct image *image, struct arena *arena, uint32_t width, uint32_t height,
                        const char **fault)
{
    uint64_t pixels = (uint64_t)width * height;
    if (MAX(width, height) <= TEXTURE_FILE_MAX_SIDE && pixels <= TEXTURE_FILE_MAX_PIXELS)
        return image_create(image, arena, width, height);
    *fault = format_string(arena,
                           "the picture is %ux%u, but a side must be at most %d and the whole at "
                           "most %s pixels",
                           width, height, TEXTURE_FILE_MAX_SIDE, grouped(TEXTURE_FILE_MAX_PIXELS));
    return false;
}

static bool decode_png(struct image *image, struct arena *arena, const uint8_t *bytes, size_t size,
                       const char **fault)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    bool is_decoded = png_image_begin_read_from_memory(&png, bytes, size) &&
                      start_image(image, arena, png.width, png.height, fault);
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;
    is_decoded = is_decoded && png_image_finish_read(&png, NULL, image->pixels, 0, NULL);
    if (png.warning_or_error & PNG_IMAGE_ERROR)
        *fault = format_string(arena, "the PNG is damaged: %s", png.message);
    png_image_free(&png);
    return is_decoded;
}

#ifdef MODREF_WITH_JPEG

#include <jpeglib.h>
#include <setjmp.h>

/* Each scan of a progressive JPEG costs a pass over the picture. Encoders write about ten. */
enum { MOST_SCANS = 100 };

struct jpeg_reading {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    char message[JMSG_LENGTH_MAX];
};

static void give_up(j_common_ptr jpeg)
{
    struct jpeg_reading *reading = jpeg->client_data;
    jpeg->err->format_message(jpeg, reading->message);
    longjmp(reading->escape, 1);
}

/* A warning means damaged data, for which libjpeg would make pixels up. */
static void take_message(j_common_ptr jpeg, int level)
{
    if (level < 0)
        give_up(jpeg);
}

static void count_scans(j_common_ptr jpeg)
{
    struct jpeg_reading *reading = jpeg->client_data;
    if (reading->jpeg.input_scan_number > MOST_SCANS) {
        snprintf(reading->message, sizeof reading->message, "more than %d scans", MOST_SCANS);
        longjmp(reading->escape, 1);
    }
}

static bool read_jpeg(struct jpeg_reading *reading, struct image *image, struct arena *arena,
                      const uint8_t *bytes, size_t size, const char **fault)
{
    struct jpeg_decompress_struct *jpeg = &reading->jpeg;
    if (setjmp(reading->escape)) {
        *fault = format_string(arena, "the JPEG is damaged: %s", reading->message);
        return false;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reading->progress;
    jpeg_mem_src(jpeg, bytes, (unsigned long)size);
    jpeg_read_header(jpeg, TRUE);
    if (!start_image(image, arena, jpeg->image_width, jpeg->image_height, fault))
        return false;
    jpeg->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < jpeg->output_height)
        jpeg_read_scanlines(jpeg, &(JSAMPROW){&image_at(image, 0, jpeg->output_scanline)->r}, 1);
    return true;
}

static bool decode_jpeg(struct image *image, struct arena *arena, const uint8_t *bytes, size_t size,
                        const char **fault)
{
    struct jpeg_reading reading = {.jpeg.client_data = &reading,
                                   .progress.progress_monitor = count_scans};
    reading.jpeg.err = jpeg_std_error(&reading.errors);
    reading.errors.error_exit = give_up;
    reading.errors.emit_message = take_message;
    bool is_decoded = read_jpeg(&reading, image, arena, bytes, size, fault);
    jpeg_destroy_decompress(&reading.jpeg);
    return is_decoded;
}

#endif

bool decode_picture(struct image *image, struct arena *arena, const uint8_t *bytes, size_t size,
                    const char **fault)
{
    *fault = "the file is no PNG or JPEG";
    if (size >= 4 && memcmp(bytes, "\x89PNG", 4) == 0)
        return decode_png(image, arena, bytes, size, fault);
    if (size < 2 || memcmp(bytes, "\xFF\xD8", 2) != 0)
        return false;
#ifdef MODREF_WITH_JPEG
    return decode_jpeg(image, arena, bytes, size, fault);
#else
    *fault = "this build has no libjpeg";
    return false;
#endif
}
