#include "viewer/fixtures.h"

#include "core/files.h"

#include <png.h>

const char *humanoid_path(const char *defect, const char *file)
{
    return project_path(text_of("corpora/cases/motion/fixture/%s/%s", defect, file));
}

const char *copy_file(const char *from, const char *relative)
{
    size_t size;
    const char *bytes = read_bytes(from, &size);
    return write_bytes(relative, bytes, size);
}

void copy_humanoid(const char *defect, const char *folder)
{
    struct path_list files = {0};
    cr_assert(folder_files(&test_job()->arena, humanoid_path(defect, "mod"), &files));
    for (size_t i = 0; i < files.paths.count; i++) {
        const char *file = files.paths.items[i];
        copy_file(humanoid_path(defect, text_of("mod/%s", file)), text_of("%s/%s", folder, file));
    }
}

struct image read_png(const char *path)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    struct image image;
    cr_assert(png_image_begin_read_from_file(&png, path), "%s: %s", path, png.message);
    png.format = PNG_FORMAT_RGBA;
    cr_assert(image_create(&image, &test_job()->arena, png.width, png.height));
    cr_assert(png_image_finish_read(&png, NULL, image.pixels, 0, NULL));
    return image;
}

size_t pixels_of_colour(const struct image *image, struct rgba colour)
{
    size_t count = 0;
    for (size_t i = 0; i < (size_t)image->width * image->height; i++)
        count += memcmp(&image->pixels[i], &colour, sizeof colour) == 0;
    return count;
}

cJSON *mod_of_page(const char *path, int index)
{
    static const char opening[] = "<script type=\"application/json\" class=\"mod\">";
    const char *text = read_bytes(path, NULL);
    for (int i = 0; i <= index; i++) {
        text = strstr(text, opening);
        if (!text)
            return NULL;
        text += strlen(opening);
    }
    return parse_json(copy_text(&test_job()->arena, text, strcspn(text, "<")));
}
