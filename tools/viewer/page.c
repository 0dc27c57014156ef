#include "core/output.h"
#include "core/text.h"
#include "viewer/page_data.h"

enum { HEAT_MAPS_PER_METRIC = 12 };

/* Made from page/ by embed.cmake. */
extern const unsigned char PAGE_TEXT[];

void page_start(struct page *page, struct arena *arena, const struct style *style, const char *path)
{
    *page = (struct page){.arena = arena,
                          .output = output_create(arena->job, path),
                          .style = style,
                          .blob_digests = {.arena = arena}};
    page_write(page, (const char *)PAGE_TEXT);
}

/* With every < escaped, no name can end the element or start a comment in it. */
static void write_mod(struct page *page, struct arena *scratch, const cJSON *mod)
{
    const char *text = mod ? json_print(scratch, mod) : NULL;
    page_write(page, "<script type=\"application/json\" class=\"mod\">");
    while (text && *text) {
        size_t plain = strcspn(text, "<");
        output_write(page->output, text, plain);
        text += plain;
        for (; *text == '<'; text++)
            page_write(page, "\\u003c");
    }
    page_write(page, "</script>\n");
}

static void add_look(cJSON *mod, const struct style *style, const struct scene *scene)
{
    cJSON *look = json_add_object(mod, "look");
    json_add_number(look, "azimuth", style_azimuth(style, scene));
    json_add_number(look, "elevation", style->elevation);
    json_add_bool(look, "textures", style->textures);
    json_add_bool(look, "bones", style->bones);
    json_add_bool(look, "allVariants", style->all_variants);
}

/* Neighbours that share a baseline store it once. */
static void add_variants(struct mod_writer *writer, cJSON *mod)
{
    cJSON *figures = json_add_array(mod, "figures"), *variants = json_add_array(mod, "variants");
    const struct figure *stored_baseline = NULL;
    uint32_t count = 0, baseline = NONE;
    for (size_t i = 0; i < writer->scene->variants.count; i++) {
        const struct figure *figure = writer->scene->variants.items[i];
        cJSON *variant = json_add_object(variants, NULL);
        add_index(variant, "figure", count++);
        add_figure(writer, figures, figure);
        if (figure->baseline && figure->baseline != stored_baseline) {
            stored_baseline = figure->baseline;
            baseline = count++;
            add_figure(writer, figures, stored_baseline);
        }
        add_index(variant, "baseline", figure->baseline ? baseline : NONE);
    }
}

static void add_findings(struct mod_writer *writer, cJSON *mod,
                         const struct fault_locations *locations)
{
    cJSON *findings = json_add_array(mod, "findings");
    uint32_t *seen = NEW(writer->arena, uint32_t, writer->scene->variants.count * METRIC_COUNT);
    json_add_bool(mod, "checked", locations != NULL);
    for (size_t i = 0; locations && seen && i < locations->locations.count; i++) {
        const struct fault_location *location = &locations->locations.items[i];
        uint32_t earlier = seen[location->variant * METRIC_COUNT + location->metric]++;
        add_finding(writer, findings, location, earlier < HEAT_MAPS_PER_METRIC);
    }
}

static void add_missing(struct mod_writer *writer, cJSON *mod)
{
    static const char *const kinds[] = {"baseline", "motion", "texture", "bone"};
    cJSON *lines = json_add_array(mod, "missing");
    for (size_t i = 0; i < writer->scene->missing.count; i++) {
        const struct missing *missing = &writer->scene->missing.items[i];
        json_add_string(lines, NULL,
                        format_string(writer->arena, "Missing %s %s: %s", kinds[missing->kind],
                                      missing->name, missing->why));
    }
}

void page_add_mod(struct page *page, const struct scene *scene,
                  const struct fault_locations *locations)
{
    struct arena scratch = {.job = page->arena->job};
    struct mod_writer writer = {
        .page = page, .arena = &scratch, .scene = scene, .arrays.arena = &scratch};
    cJSON *mod = json_new_object(&scratch);
    json_add_string(mod, "name", scene->name);
    add_look(mod, page->style, scene);
    add_variants(&writer, mod);
    cJSON *motions = json_add_array(mod, "motions");
    for (size_t i = 0; i < scene->motions.count; i++)
        add_motion(&writer, motions, &scene->motions.items[i]);
    json_add_count(mod, "firstMotion", scene->first_motion);
    add_findings(&writer, mod, locations);
    add_missing(&writer, mod);
    write_mod(page, &scratch, mod);
    arena_clear(&scratch);
}

void page_add_unreadable_mod(struct page *page, const char *name, const char *why)
{
    struct arena scratch = {.job = page->arena->job};
    cJSON *mod = json_new_object(&scratch);
    json_add_string(mod, "name", name);
    json_add_string(mod, "fault", why);
    write_mod(page, &scratch, mod);
    arena_clear(&scratch);
}

void page_end(struct page *page)
{
    output_close(page->output);
}
