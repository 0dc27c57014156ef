#include "viewer/fixtures.h"

#include "core/files.h"
#include "viewer/raster/raster.h"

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

static void write_floats(const char *file, const void *head, size_t head_size, const float *values,
                         size_t count)
{
    uint8_t bytes[128];
    memcpy(bytes, head, head_size);
    for (size_t i = 0; i < count; i++)
        store_f32(&bytes[head_size + 4 * i], values[i]);
    write_bytes(file, bytes, head_size + 4 * count);
}

static const char *pack_triangles(const char *name)
{
    /* The header's length, the header, and vertex 2. */
    static const char delta[] =
        "\54\0\0\0{\"count\":1,\"encoding\":\"sparse-position-f32\"}\2\0\0\0";
    write_floats("flag/lower", delta, sizeof delta - 1, (float[]){0, -0.5f, 0}, 3);
    write_floats("flag/higher", delta, sizeof delta - 1, (float[]){0, 2, 0}, 3);
    write_floats("flag/positions", "", 0, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0}, 9);
    write_floats("flag/uvs", "", 0, (float[6]){0}, 6);
    write_bytes("flag/skin", (uint8_t[12]){0}, 12);
    write_bytes("flag/indices", "\0\0\1\0\2\0", 6);
    write_bytes("flag/red", "\377\0\0\377", 4);
    write_bytes("flag/blue", "\0\0\377\377", 4);
    write_floats("flag/inside-out", "", 0,
                 (float[]){2, 0, 0, 0, 0, -1, 3, 0, 0, 0, 0, -1, 2, 1, 0, 0, 0, -1}, 18);
    const char *project =
        copy_file(project_path(text_of("tests/viewer/%s.project.json", name)), "flag/project.json");
    const char *package = scratch_path(text_of("packages/%s.bem", name));
    struct outcome run = run_modref("pack", project, "-o", package);
    cr_assert_eq(run.status, 0, "%s%s", run.out, run.err);
    return package;
}

const char *flag_package(void)
{
    return pack_triangles("flag");
}

const char *pair_package(void)
{
    return pack_triangles("pair");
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
