/* The pictures of `check --out`. */
#include "cli/pictures.h"
#include "core/files.h"
#include "core/json_write.h"
#include "rig/metrics/metrics.h"

enum { LONGEST_STEM = 100, MOST_MOMENTS = 24, HEAT_VIEWS = 2, MOST_FINDINGS = 40 };

struct album {
    struct job *job;
    const struct scene *scene;
    const struct pictures *pictures;
    const char *folder;
    const struct figure *variant;
    struct names files; /* in lower case, as some file systems compare them */
    cJSON *shots;
};

/* A name from a file may hold anything, so only plain characters are kept. */
static const char *new_file_name(struct album *album, const char *name, const char *suffix)
{
    struct arena *arena = &album->job->arena;
    char stem[LONGEST_STEM + 1] = "";
    for (size_t i = 0; i < LONGEST_STEM && name[i]; i++) {
        char letter = to_lower(name[i]);
        bool is_plain = (letter >= 'a' && letter <= 'z') || is_digit(letter) || letter == '-';
        stem[i] = (char)(is_plain ? name[i] : '_');
    }
    const char *file = format_string(arena, "shots/%s%s.png", stem, suffix);
    for (unsigned number = 2;
         !names_add(&album->files, lower_case(arena, file), 0) && !album->job->failed; number++)
        file = format_string(arena, "shots/%s-%u%s.png", stem, number, suffix);
    return file;
}

struct shot {
    const char *file, *animation, *view;
    const double *times;
    size_t time_count;
};

static cJSON *save(struct album *album, const struct sheet *sheet, struct shot shot)
{
    if (album->job->failed)
        return NULL;
    const struct figure *variant = sheet->variants.items[0];
    cJSON *entry = json_add_object(album->shots, NULL);
    json_add_string(entry, "file", shot.file);
    json_add_string(entry, "animation", shot.animation);
    json_add_string(entry, "variant", variant->name);
    json_add_string(entry, "view", shot.view);
    json_add_string(entry, "layout", variant->baseline ? "mod and baseline alternate" : "mod only");
    cJSON *times = json_add_array(entry, "frames_s");
    for (size_t i = 0; i < shot.time_count; i++)
        json_add_f32(times, NULL, (float)shot.times[i]);
    write_sheet(sheet, path_join(sheet->arena, album->folder, shot.file), entry);
    return entry;
}

static struct sheet new_sheet(const struct album *album, struct arena *arena)
{
    return (struct sheet){
        .arena = arena, .scene = album->scene, .style = &album->pictures->style, .heat = NO_HEAT};
}

static void shoot_strip(struct album *album, const char *name, const struct motion *motion)
{
    struct arena scratch = {.job = album->job};
    struct sheet sheet = new_sheet(album, &scratch);
    uint32_t count = MIN(MAX(album->pictures->samples, 1), MOST_MOMENTS);
    double times[MOST_MOMENTS];
    for (uint32_t i = 0; i < count; i++)
        times[i] = sample_time(motion_duration(motion), i, count);
    sheet_add_variant(&sheet, album->variant);
    sheet_add_strip(&sheet, name, motion, times, count);
    save(album, &sheet, (struct shot){new_file_name(album, name, ""), name, "strip", times, count});
    arena_clear(&scratch);
}

static void shoot_ring(struct album *album, const char *name, const struct motion *motion)
{
    if (!album->pictures->views)
        return;
    struct arena scratch = {.job = album->job};
    struct sheet sheet = new_sheet(album, &scratch);
    double time = motion ? motion_duration(motion) / 2 : 0;
    sheet_add_variant(&sheet, album->variant);
    sheet_add_ring(&sheet, name, motion, time, album->pictures->views);
    const char *file = new_file_name(album, name, "_views");
    save(album, &sheet, (struct shot){file, motion ? name : NULL, "ring", &time, 1});
    arena_clear(&scratch);
}

static void shoot_heat(struct album *album, const struct fault_location *location)
{
    struct arena scratch = {.job = album->job};
    struct sheet sheet = new_sheet(album, &scratch);
    const char *metric = METRIC_NAMES[location->metric];
    const char *motion =
        location->motion == NONE ? NULL : album->scene->motions.items[location->motion].name;
    add_heat_ring(&sheet, location, MAX(album->pictures->views, HEAT_VIEWS));
    const char *file = new_file_name(album, metric, "_heat");
    cJSON *entry = save(album, &sheet, (struct shot){file, motion, "heat", &location->time, 1});
    json_add_string(entry, "metric", metric);
    arena_clear(&scratch);
}

/* A fault that has no bone is of the whole figure, which is then shown whole. */
static void shoot_finding(struct album *album, const struct fault_location *location)
{
    struct arena scratch = {.job = album->job};
    struct sheet sheet = new_sheet(album, &scratch);
    const struct scene *scene = album->scene;
    const char *rule = RULES[location->rule].id;
    if (location->actor != NONE && location->node != NONE) {
        const struct actor *actor =
            &scene->variants.items[location->variant]->actors.items[location->actor];
        sheet.bone = actor->model->skeleton.nodes[location->node].name;
    }
    add_heat_ring(&sheet, location, MAX(album->pictures->views, HEAT_VIEWS));
    cJSON *entry = save(
        album, &sheet,
        (struct shot){new_file_name(album, strchr(rule, '.') + 1, "_finding"),
                      location->motion == NONE ? NULL : scene->motions.items[location->motion].name,
                      "finding", &location->time, 1});
    json_add_string(entry, "rule", rule);
    json_add_string(entry, "bone", sheet.bone);
    arena_clear(&scratch);
}

/* Gives 1 if the motion is pictured now, and 0 if it was before or cannot be. */
static uint32_t shoot_motion(struct album *album, bool *is_done, uint32_t index)
{
    if (index == NONE || is_done[index])
        return 0;
    is_done[index] = true;
    struct arena scratch = {.job = album->job};
    const struct scene_motion *source = &album->scene->motions.items[index];
    const struct motion *motion = load_motion(&scratch, source, NULL);
    if (motion) {
        shoot_strip(album, source->name, motion);
        shoot_ring(album, source->name, motion);
    }
    arena_clear(&scratch);
    return motion != NULL;
}

void write_shots(struct job *job, const struct scene *scene,
                 const struct fault_locations *locations, const struct pictures *pictures,
                 const char *folder, uint32_t variant, const uint32_t *usual, size_t usual_count)
{
    struct album album = {job,
                          scene,
                          pictures,
                          folder,
                          scene->variants.items[variant],
                          .files = {.arena = &job->arena},
                          .shots = json_add_array(job->result, "shots")};
    bool *is_done = NEW(&job->arena, bool, scene->motions.count);
    if (!is_done || !pictures->shots)
        return;
    uint32_t taken = 0;
    for (size_t i = 0; i < locations->locations.count && taken < pictures->shots; i++) {
        if (locations->locations.items[i].variant == variant)
            taken += shoot_motion(&album, is_done, locations->locations.items[i].motion);
    }
    for (size_t i = 0; i < usual_count && taken < pictures->shots; i++)
        taken += shoot_motion(&album, is_done, usual[i]);
    if (!taken)
        shoot_ring(&album, "rest", NULL);

    bool has_heat[METRIC_COUNT] = {0};
    uint32_t findings = 0;
    for (size_t i = 0; i < locations->locations.count; i++) {
        const struct fault_location *location = &locations->locations.items[i];
        if (!is_open_finding(job, location))
            continue;
        if (findings++ < MOST_FINDINGS)
            shoot_finding(&album, location);
        if (!has_heat[location->metric] && location->metric != METRIC_DIAGNOSIS)
            shoot_heat(&album, location);
        has_heat[location->metric] = true;
    }
}
