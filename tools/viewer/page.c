#include "core/files.h"
#include "core/output.h"
#include "core/text.h"
#include "language/translate.h"
#include "viewer/page_data.h"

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

void page_set_language(struct page *page, const char *language)
{
    page_write(page,
               format_string(page->arena, "<meta name=\"language\" content=\"%s\">\n", language));
}

void page_watch(struct page *page, uint64_t version)
{
    page_write(page, format_string(page->arena,
                                   "<script>declareVersion(\"%" PRIx64 "\")</script>\n", version));
}

/* With every < escaped, no name can end the element or start a comment in it. */
static void write_mod(struct page *page, struct arena *scratch, cJSON *mod)
{
    add_translations(scratch, json_add_array(mod, "translations"), mod);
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

/* The id is what the browser remembers choices under. It tells nobody where the mod lies. */
static void add_identity(struct arena *scratch, cJSON *mod, const char *name, const char *path)
{
    const char *whole = path ? resolve_path(scratch, path) : NULL;
    const char *origin = whole ? whole : path ? path : name;
    json_add_sha256(mod, "id", origin, strlen(origin));
    json_add_string(mod, "name", name ? name : path_name(origin));
    json_add_string(mod, "file", path_name(origin));
}

/* Baselines that are made of the same models share one figure. */
static uint32_t store_baseline(struct mod_writer *writer, cJSON *figures,
                               const struct figure *baseline)
{
    struct text models = {.arena = writer->arena};
    for (size_t i = 0; i < baseline->actors.count; i++)
        text_add(&models, "%p ", (const void *)baseline->actors.items[i].model);
    if (names_add(&writer->baselines, text_string(&models), writer->figure_count))
        return add_figure(writer, figures, baseline);
    return names_find(&writer->baselines, text_string(&models));
}

static void add_variants(struct mod_writer *writer, cJSON *mod)
{
    cJSON *figures = json_add_array(mod, "figures"), *variants = json_add_array(mod, "variants");
    cJSON *selections = json_add_array(mod, "selections");
    uint32_t count = 0;
    for (size_t i = 0; writer->page_variants && i < writer->scene->variants.count; i++) {
        const struct figure *figure = writer->scene->variants.items[i];
        if (!is_further_selection(figure)) {
            cJSON *variant = json_add_object(variants, NULL);
            add_index(variant, "figure", add_figure(writer, figures, figure));
            add_index(variant, "baseline",
                      figure->baseline ? store_baseline(writer, figures, figure->baseline) : NONE);
            count++;
        }
        writer->page_variants[i] = count - 1;
        add_selection(selections, figure);
    }
}

void page_add_mod(struct page *page, const struct scene *scene,
                  const struct fault_locations *locations, const struct job *told)
{
    struct arena scratch = {.job = page->arena->job};
    struct mod_writer writer = {.page = page,
                                .arena = &scratch,
                                .scene = scene,
                                .arrays.arena = &scratch,
                                .baselines.arena = &scratch};
    writer.page_variants = NEW(&scratch, uint32_t, scene->variants.count);
    cJSON *mod = json_new_object(&scratch);
    add_identity(&scratch, mod, scene->name, scene->path);
    add_look(mod, page->style, scene);
    add_variants(&writer, mod);
    cJSON *motions = json_add_array(mod, "motions");
    for (size_t i = 0; i < scene->motions.count; i++)
        add_motion(&writer, motions, &scene->motions.items[i]);
    json_add_count(mod, "firstMotion", scene->first_motion);
    json_add_bool(mod, "checked", locations != NULL);
    add_places(&writer, mod, locations);

    /* Last, since storing a texture can add to them. */
    cJSON *findings = json_add_array(mod, "findings");
    if (told)
        add_findings(&scratch, findings, told);
    if (told != scene->arena->job)
        add_findings(&scratch, findings, scene->arena->job);
    write_mod(page, &scratch, mod);
    arena_clear(&scratch);
}

void page_add_unreadable_mod(struct page *page, const struct job *job)
{
    struct arena scratch = {.job = page->arena->job};
    cJSON *mod = json_new_object(&scratch);
    add_identity(&scratch, mod, job->label ? NULL : "modref", job->label);
    json_add_string(mod, "failure", job->failed ? job->failure : NULL);
    add_findings(&scratch, json_add_array(mod, "findings"), job);
    write_mod(page, &scratch, mod);
    arena_clear(&scratch);
}

void page_end(struct page *page)
{
    output_close(page->output);
}
