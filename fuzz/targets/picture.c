/* Texture files (DDS, TGA and BMP, gzipped or not) and a rig's PNG and JPEG. A file gives a picture
 * within the limits or a reason, and bytes after a plain texture file change nothing. */
#include "target.h"

#include "import/import.h"
#include "texture/texture.h"

static void check_trailing_byte(struct job *job, const struct image *image, const uint8_t *data,
                                size_t size)
{
    uint8_t *longer = NEW(&job->arena, uint8_t, size + 1);
    struct image again;
    const char *fault;
    if (!longer || !texture_file_decode(&again, &job->arena, memcpy(longer, data, size), size + 1,
                                        TEXTURE_FILE_MAX_SIDE, &fault)) {
        FUZZ_REQUIRE(job->failed);
        return;
    }
    FUZZ_REQUIRE(again.width == image->width && again.height == image->height);
    FUZZ_REQUIRE(memcmp(again.pixels, image->pixels,
                        sizeof(struct rgba) * image->width * image->height) == 0);
}

void fuzz_picture(const uint8_t *data, size_t size)
{
    struct job job;
    job_start(&job, fuzz_options(), "fuzz");
    struct image image;
    const char *fault;
    if (decode_picture(&image, &job.arena, data, size, &fault)) {
        FUZZ_REQUIRE(image.width && image.height);
        FUZZ_REQUIRE((uint64_t)image.width * image.height <= TEXTURE_FILE_MAX_PIXELS);
    } else if (texture_file_decode(&image, &job.arena, data, size, TEXTURE_FILE_MAX_SIDE, &fault)) {
        FUZZ_REQUIRE(!fault && image.width && image.height);
        FUZZ_REQUIRE((uint64_t)image.width * image.height <= TEXTURE_FILE_MAX_PIXELS);
        bool gzipped = data[0] == 0x1f && data[1] == 0x8b;
        if (!gzipped)
            check_trailing_byte(&job, &image, data, size);
    } else {
        FUZZ_REQUIRE(job.failed || (fault && *fault && !image.pixels));
    }
    job_end(&job);
}
