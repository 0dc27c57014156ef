#include "viewer/sheet.h"

#include "core/text.h"
#include "viewer/raster/raster.h"

#include <math.h>

enum { MARGIN = 4, LARGE_LABELS_FROM = 300, LEGEND_WIDTH = 64, WILDEST_GROWTH = 8 };

static const struct rgba MOD_BACKGROUND = {38, 41, 48, 255},
                         BASELINE_BACKGROUND = {28, 31, 37, 255}, INK = {235, 235, 235, 255};

struct cell {
    struct moment moment;
    uint32_t column, row;
    double azimuth;
    const char *title, *caption;
};

void sheet_add_variant(struct sheet *sheet, const struct figure *variant)
{
    const struct figure **entry = LIST_ADD(sheet->arena, sheet->variants);
    if (entry)
        *entry = variant;
}

static void add_cell(struct sheet *sheet, struct cell *next, const struct figure *figure,
                     bool is_baseline)
{
    next->moment.figure = figure;
    next->moment.is_baseline = is_baseline;
    struct cell *cell = LIST_ADD(sheet->arena, sheet->cells);
    if (cell)
        *cell = *next;
    next->column++;
    sheet->columns = MAX(sheet->columns, next->column);
}

/* Neighbours that share a baseline show it once, after the last of them. */
static void add_figures(struct sheet *sheet, struct cell *next)
{
    for (size_t i = 0; i < sheet->variants.count; i++) {
        const struct figure *baseline = sheet->variants.items[i]->baseline;
        add_cell(sheet, next, sheet->variants.items[i], false);
        bool is_shared =
            i + 1 < sheet->variants.count && sheet->variants.items[i + 1]->baseline == baseline;
        if (baseline && !is_shared)
            add_cell(sheet, next, baseline, true);
    }
}

static struct cell start_row(struct sheet *sheet, const char *title, const struct motion *motion)
{
    return (struct cell){.moment = {.motion = motion, .heat = sheet->heat, .fault = sheet->fault},
                         .row = sheet->rows++,
                         .azimuth = style_azimuth(sheet->style, sheet->scene),
                         .title = title};
}

/* Without printf's %f, which follows the locale. */
static const char *seconds_text(struct arena *arena, double time)
{
    uint64_t hundredths = (uint64_t)fmin(round(time * 100), UINT32_MAX);
    return format_string(arena, "%" PRIu64 ".%02" PRIu64 " s", hundredths / 100, hundredths % 100);
}

void sheet_add_strip(struct sheet *sheet, const char *title, const struct motion *motion,
                     const double *times, size_t count)
{
    struct cell next = start_row(sheet, title, motion);
    for (size_t i = 0; i < count; i++) {
        next.moment.time = times[i];
        next.caption = seconds_text(sheet->arena, times[i]);
        add_figures(sheet, &next);
    }
}

void sheet_add_ring(struct sheet *sheet, const char *title, const struct motion *motion,
                    double time, uint32_t views)
{
    struct cell next = start_row(sheet, title, motion);
    double first = next.azimuth;
    next.moment.time = time;
    for (uint32_t view = 0; view < views; view++) {
        next.azimuth = fmod(first + 360.0 * view / views, 360);
        next.caption = format_string(sheet->arena, "%s, %ld deg", seconds_text(sheet->arena, time),
                                     lround(next.azimuth));
        add_figures(sheet, &next);
    }
}

/* Frames every cell's figure, as it moves or else in its bind pose. */
static struct camera frame_cells(const struct sheet *sheet, bool in_motion)
{
    float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (size_t i = 0; i < sheet->cells.count; i++) {
        struct moment moment = sheet->cells.items[i].moment;
        moment.motion = in_motion ? moment.motion : NULL;
        extend_by_moment(sheet->arena->job, &moment, low, high);
    }
    double across = hypot((double)high[0] - low[0], (double)high[2] - low[2]);
    double shape = (double)sheet->style->height / sheet->style->width;
    double tilt = fabs(sin(sheet->style->elevation * M_PI / 180));
    return camera_framing(low, high, across * fmax(shape, tilt));
}

/* A few vertices that fly off must not shrink the figure to a dot. */
static struct camera choose_camera(const struct sheet *sheet)
{
    struct camera moving = frame_cells(sheet, true), still = frame_cells(sheet, false);
    struct camera camera = moving.distance < WILDEST_GROWTH * still.distance ? moving : still;
    camera.elevation = sheet->style->elevation;
    return camera;
}

/* The camera follows the bone from cell to cell. A figure that lacks it is seen as the last one. */
static void close_in(const struct sheet *sheet, const struct cell *cell, struct camera *camera)
{
    struct close_up near;
    if (!close_up_of(sheet->arena->job, sheet->scene, &cell->moment, sheet->bone, &near))
        return;
    double tallness = fmax((double)sheet->style->height / sheet->style->width, 1);
    memcpy(camera->target, near.centre, sizeof near.centre);
    /* A baseline is seen from as far as its variant, so that sizes compare. */
    if (!cell->moment.is_baseline)
        camera->distance = 2 * near.width * tallness;
}

static void draw_legend(struct image *image, int y, uint8_t scale, enum metric metric)
{
    for (int x = 0; x < LEGEND_WIDTH; x++) {
        image_fill_box(image, MARGIN + x, y, 1, (LABEL_HEIGHT - 2U) * scale,
                       heat_colour(x / (LEGEND_WIDTH - 1.0)));
    }
    image_draw_label(image, 2 * MARGIN + LEGEND_WIDTH, y, METRIC_NAMES[metric], scale, INK);
}

static void draw_line(struct image *image, int y, const char *text, uint8_t scale)
{
    bool fits = label_width(text, scale) + MARGIN <= image->width;
    image_draw_label(image, MARGIN, y, text, fits ? scale : 1, INK);
}

/* The font has only ASCII, so a package with a Chinese name goes by its options, and a variant or a
 * motion by its number in the lists of the report. */
static const char *figure_label(const struct sheet *sheet, const struct moment *moment)
{
    const struct figure *figure = moment->figure;
    if (moment->is_baseline) {
        bool is_named = label_is_drawable(figure->name) && !equal(figure->name, "baseline");
        return is_named ? format_string(sheet->arena, "baseline: %s", figure->name) : "baseline";
    }
    if (label_is_drawable(figure->name))
        return figure->name;
    if (figure->options)
        return *figure->options ? figure->options : "package";
    size_t number = 0;
    while (number < sheet->scene->variants.count && sheet->scene->variants.items[number] != figure)
        number++;
    return format_string(sheet->arena, "variant %zu", number + 1);
}

static const char *motion_label(const struct sheet *sheet, const char *title)
{
    for (size_t i = 0; !label_is_drawable(title) && i < sheet->scene->motions.count; i++) {
        if (equal(sheet->scene->motions.items[i].name, title))
            return format_string(sheet->arena, "motion %zu", i + 1);
    }
    return title;
}

static void draw_labels(const struct sheet *sheet, struct image *image, const struct cell *cell)
{
    const struct moment *moment = &cell->moment;
    uint8_t scale = image->width >= LARGE_LABELS_FROM ? 2 : 1;
    int line = LABEL_HEIGHT * scale, bottom = (int)image->height - line - MARGIN / 2;
    draw_line(image, MARGIN, figure_label(sheet, moment), scale);
    draw_line(
        image, bottom,
        format_string(sheet->arena, "%s, %s", motion_label(sheet, cell->title), cell->caption),
        scale);
    if (moment->heat == METRIC_DIAGNOSIS && !moment->is_baseline)
        draw_line(image, MARGIN + line, RULES[moment->fault->rule].id, scale);
    else if (moment->heat != NO_HEAT && moment->heat != METRIC_DIAGNOSIS)
        draw_legend(image, MARGIN + line, scale, moment->heat);
}

bool sheet_draw(const struct sheet *sheet, struct image *image)
{
    struct job *job = sheet->arena->job;
    const struct style *style = sheet->style;
    uint64_t width = (uint64_t)sheet->columns * style->width;
    uint64_t height = (uint64_t)sheet->rows * style->height;
    if (job->failed)
        return false;
    if (width > SHEET_MAX_PIXELS / height) {
        return job_over_limit(job, "a picture of %s by %s pixels is over the limit of %s pixels",
                              grouped(width), grouped(height), grouped(SHEET_MAX_PIXELS));
    }
    struct painter painter = {.arena = sheet->arena, .scene = sheet->scene, .style = style};
    struct camera camera = choose_camera(sheet);
    struct canvas canvas;
    if (!image_create(image, sheet->arena, (uint32_t)width, (uint32_t)height) ||
        !canvas_create(&canvas, sheet->arena, style->width, style->height))
        return false;
    image_fill(image, BASELINE_BACKGROUND);
    for (size_t i = 0; i < sheet->cells.count; i++) {
        const struct cell *cell = &sheet->cells.items[i];
        camera.azimuth = cell->azimuth;
        if (sheet->bone)
            close_in(sheet, cell, &camera);
        canvas_begin(&canvas, &camera,
                     cell->moment.is_baseline ? BASELINE_BACKGROUND : MOD_BACKGROUND);
        paint_moment(&painter, &canvas, &cell->moment);
        draw_labels(sheet, &canvas.image, cell);
        if (canvas.is_cut_short)
            draw_line(&canvas.image, (int)style->height / 2, "too many layers: not all drawn", 1);
        image_blit(image, (int)(cell->column * style->width), (int)(cell->row * style->height),
                   &canvas.image);
    }
    return !job->failed;
}
