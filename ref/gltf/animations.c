/* An animation becomes a motion (spec/gltf.md 6.1). */
#include "gltf/reader.h"

/* gltf.md 7: what a track and a channel count as, and how much more a cubic key tends to take. */
enum { COST_OF_TRACK = 64, COST_OF_CHANNEL = 64, CUBIC_SHARE = 16 };

static const char *const INTERPOLATIONS[] = {
    [GLTF_LINEAR] = "LINEAR", [GLTF_STEP] = "STEP", [GLTF_CUBICSPLINE] = "CUBICSPLINE", NULL};

enum { PATH_WEIGHTS = CHANNEL_SCALE + 1 };
static const char *const PATHS[] = {[CHANNEL_POSITION] = "translation",
                                    [CHANNEL_ROTATION] = "rotation",
                                    [CHANNEL_SCALE] = "scale",
                                    [PATH_WEIGHTS] = "weights",
                                    NULL};

static uint64_t cost_of_tracks(const struct skeleton *skeleton)
{
    uint64_t cost = 0;
    for (uint32_t node = 0; node < skeleton->count; node++)
        cost += COST_OF_TRACK + strlen(skeleton->nodes[node].name) / 4;
    return cost;
}

/* What an animation says of its own size. It checks nothing: a fault is that animation's alone. */
static double declared_size(const struct gltf_document *document, const cJSON *animation,
                            double most_values)
{
    double size = 0;
    const cJSON *sampler, *samplers = json_get(animation, "samplers");
    cJSON_ArrayForEach (sampler, samplers) {
        const cJSON *output = json_get(sampler, "output");
        const char *kind = cJSON_GetStringValue(json_get(sampler, "interpolation"));
        if (!json_is_u32(output) || output->valuedouble >= document->accessors.count)
            continue;
        const cJSON *accessor = document->accessors.items[(uint32_t)output->valuedouble];
        double count = cJSON_GetNumberValue(json_get(accessor, "count"));
        bool is_cubic = kind && equal(kind, INTERPOLATIONS[GLTF_CUBICSPLINE]);
        if (count > 0 && count < most_values)
            size += COST_OF_CHANNEL + count * (is_cubic ? CUBIC_SHARE : 1);
    }
    return size;
}

/* gltf.md 7: animations are read one by one, so each gets its share of the allowance now. */
bool gltf_list_animations(struct gltf_reader *reader, struct gltf *file,
                          struct gltf_document *document, uint64_t allowance)
{
    uint32_t count = file->animation_count = document->animations.count;
    double *sizes = NEW(reader->arena, double, count), total = 0;
    double tracks = (double)cost_of_tracks(&file->model.skeleton);
    file->animation_names = NEW(reader->arena, const char *, count);
    document->animation_allowances = NEW(reader->arena, uint64_t, count);
    for (uint32_t i = 0; i < count && !reader->job->failed; i++) {
        struct field animation = gltf_item(reader->job, &document->animations, i);
        const char *name = gltf_name(gltf_member(&animation, "name"));
        file->animation_names[i] = name ? name : format_string(reader->arena, "animation-%u", i);
        sizes[i] = tracks + declared_size(document, animation.json, (double)allowance);
        total += sizes[i];
    }
    for (uint32_t i = 0; i < count && !reader->job->failed; i++)
        document->animation_allowances[i] = (uint64_t)((double)allowance * (sizes[i] / total));
    return !reader->job->failed;
}

/* gltf.md 6.1: a sampler has a value for each time, and a cubic one three. */
static bool open_curve(struct gltf_curve *curve, struct gltf_reader *reader, struct field sampler,
                       uint32_t width, uint32_t interleaved)
{
    struct field named = gltf_member(&sampler, "interpolation");
    int kind = word_index(gltf_text(named, "LINEAR"), INTERPOLATIONS);
    if (kind < 0)
        return gltf_refuse(named, "must be LINEAR, STEP or CUBICSPLINE");
    *curve = (struct gltf_curve){.interpolation = (enum gltf_interpolation)kind,
                                 .interleaved = interleaved};
    struct field output = gltf_required(&sampler, "output");
    if (!gltf_open_accessor(&curve->times, reader, gltf_required(&sampler, "input"), 1, NONE) ||
        !gltf_open_accessor(&curve->values, reader, output, width, NONE))
        return false;
    uint64_t per_time = (uint64_t)interleaved * (kind == GLTF_CUBICSPLINE ? 3 : 1);
    return curve->values.count == per_time * curve->times.count ||
           gltf_refuse(output, "names %u values, but %u times need %s", curve->values.count,
                       curve->times.count, grouped(per_time * curve->times.count));
}

static void read_weights(struct gltf_reader *reader, struct track *track, struct field sampler,
                         uint32_t target_count)
{
    struct gltf_curve curve = {0};
    if (!open_curve(&curve, reader, sampler, 1, target_count) ||
        !gltf_spend(reader, sampler, 4 * (uint64_t)target_count))
        return;
    track->weights = NEW(reader->arena, struct channel, target_count);
    track->weight_count = target_count;
    for (; curve.place < target_count && !reader->job->failed; curve.place++)
        gltf_read_curve(reader, &curve, &track->weights[curve.place]);
}

/* gltf.md 6.1: a channel is passed over unless it moves something in the scene. */
static void read_channel(struct gltf_reader *reader, struct motion *motion,
                         const struct gltf_list *samplers, struct field channel)
{
    const struct gltf_document *document = reader->document;
    struct field target = gltf_object(gltf_required(&channel, "target"));
    struct field sampler = gltf_follow(gltf_required(&channel, "sampler"), samplers);
    uint32_t listed = gltf_follow(gltf_member(&target, "node"), &document->nodes).index;
    int path = word_index(gltf_text(gltf_required(&target, "path"), ""), PATHS);
    uint32_t node = listed == NONE ? NONE : document->model_nodes[listed];
    if (!gltf_spend(reader, channel, COST_OF_CHANNEL) || node == NONE || path < 0)
        return;
    struct track *track = &motion->tracks[node];
    struct gltf_curve curve = {0};
    if (path == PATH_WEIGHTS ? track->weights != NULL : track->channels[path].count > 0)
        gltf_refuse(target, "is the target of an earlier channel too");
    else if (path == PATH_WEIGHTS && document->target_counts[node] > 0)
        read_weights(reader, track, sampler, document->target_counts[node]);
    else if (path != PATH_WEIGHTS &&
             open_curve(&curve, reader, sampler, path == CHANNEL_ROTATION ? 4 : 3, 1))
        gltf_read_curve(reader, &curve, &track->channels[path]);
}

bool gltf_read_animation(const struct gltf *file, uint32_t index, struct motion *motion,
                         struct arena *arena)
{
    const struct gltf_document *document = file->document;
    const struct skeleton *skeleton = &file->model.skeleton;
    struct gltf_reader reader = {arena, arena->job, document,
                                 document->animation_allowances[index]};
    struct field animation = gltf_item(arena->job, &document->animations, index);
    struct field channels = gltf_array(gltf_required(&animation, "channels"));
    struct gltf_list samplers;
    if (!gltf_spend(&reader, animation, cost_of_tracks(skeleton)) ||
        !gltf_list_start(&samplers, arena, gltf_required(&animation, "samplers")))
        return false;
    const uint32_t *repeats = name_repeats(arena, skeleton);
    *motion = (struct motion){.tracks = NEW(arena, struct track, skeleton->count),
                              .track_count = skeleton->count};
    if (!repeats || !motion->tracks)
        return false;
    /* gltf.md 6.1: every node has a track, so one that is left alone still counts as matched. */
    for (uint32_t node = 0; node < skeleton->count; node++) {
        motion->tracks[node] = (struct track){.name = skeleton->nodes[node].name,
                                              .rest = skeleton->nodes[node].bind,
                                              .repeat = repeats[node]};
    }
    JSON_FOR_EACH (channel, &channels)
        read_channel(&reader, motion, &samplers, gltf_object(channel));
    return !arena->job->failed;
}
