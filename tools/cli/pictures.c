#include "cli/pictures.h"

#include "core/json_write.h"
#include "core/output.h"
#include "viewer/page.h"
#include "viewer/raster/raster.h"

#include <math.h>

enum { LEAST_SIDE = 16, MOST_SIDE = 8192, MOST_VIEWS = 72, MOST_SHOTS = 10000 };

/* clang-format off */
#define LOOK_ROWS                                                                                  \
    {"--azimuth", "DEGREES", "where the camera stands (200; 20 for an Endfield rig)", NULL},       \
    {"--elevation", "DEGREES", "how far it looks down (6); negative looks up", NULL},              \
    {"--no-textures", NULL, "draw plain colours", NULL},                                           \
    {"--no-bones", NULL, "leave the bones out", NULL}
#define PICTURE_ROWS                                                                               \
    LOOK_ROWS,                                                                                     \
    {"--width", "PIXELS", "of each cell of a picture (330)", NULL},                                \
    {"--height", "PIXELS", "of each cell of a picture (540)", NULL},                               \
    {"--views", "COUNT", "sides that an orbit ring shows; 0 for no ring", NULL}
/* clang-format on */

const struct flag LOOK_FLAGS[] = {LOOK_ROWS, {0}};
const struct flag PICTURE_FLAGS[] = {PICTURE_ROWS, {0}};
const struct flag SHOTS_FLAGS[] = {
    PICTURE_ROWS, {"--shots", "COUNT", "motions to picture under --out (3)", NULL}, {0}};

static bool flag_u32(struct invocation *call, const char *name, uint32_t least, uint32_t most,
                     uint32_t *value)
{
    uint64_t wide = *value;
    bool is_sound = flag_integer(call, name, least, most, &wide);
    *value = (uint32_t)wide;
    return is_sound;
}

bool read_picture_flags(struct invocation *call, struct pictures *pictures)
{
    *pictures = (struct pictures){.style = {.width = 330,
                                            .height = 540,
                                            .azimuth = NAN,
                                            .elevation = 6,
                                            .textures = !flag_given(call, "--no-textures"),
                                            .bones = !flag_given(call, "--no-bones")},
                                  .views = 4,
                                  .shots = 3,
                                  .samples = 6};
    struct style *style = &pictures->style;
    style->all_variants = flag_given(call, "--all-variants") || flag_given(call, "--variant");
    return flag_u32(call, "--width", LEAST_SIDE, MOST_SIDE, &style->width) &&
           flag_u32(call, "--height", LEAST_SIDE, MOST_SIDE, &style->height) &&
           flag_u32(call, "--views", 0, MOST_VIEWS, &pictures->views) &&
           flag_u32(call, "--shots", 0, MOST_SHOTS, &pictures->shots) &&
           flag_number(call, "--azimuth", -720, 720, &style->azimuth) &&
           flag_number(call, "--elevation", -90, 90, &style->elevation);
}

void write_sheet(const struct sheet *sheet, const char *path, cJSON *entry)
{
    struct image image;
    size_t size;
    const uint8_t *png =
        sheet_draw(sheet, &image) ? image_to_png(sheet->arena, &image, &size) : NULL;
    if (png && output_file(sheet->arena->job, path, png, size)) {
        json_add_count(entry, "width", image.width);
        json_add_count(entry, "height", image.height);
    }
}

void add_heat_ring(struct sheet *sheet, const struct fault_location *location, uint32_t views)
{
    const struct scene_motion *source =
        location->motion == NONE ? NULL : &sheet->scene->motions.items[location->motion];
    sheet->heat = location->metric;
    sheet->fault = location;
    sheet_add_variant(sheet, sheet->scene->variants.items[location->variant]);
    sheet_add_ring(sheet, source ? source->name : "rest",
                   source ? load_motion(sheet->arena, source, NULL) : NULL, location->time, views);
}

void write_page(struct job *job, const struct scene *scene, const struct fault_locations *locations,
                const struct pictures *pictures, const char *path)
{
    struct page page;
    page_start(&page, &job->arena, &pictures->style, path);
    if (scene)
        page_add_mod(&page, scene, locations, job);
    else
        page_add_unreadable_mod(&page, job);
    page_end(&page);
}
