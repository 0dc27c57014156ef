#include "cli/check_summary.h"

#include "cli/console.h"
#include "cli/result_members.h"
#include "core/text.h"

enum { LINE_SIZE = 2048 };

/* `file` is NULL for the terminal. A file is in English, whatever the language. */
static PRINTF_LIKE(2, 3) void put_line(struct text *file, const char *format, ...)
{
    char line[LINE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    if (file)
        vsnprintf(line, sizeof line, format, arguments);
    else
        say_list(format, arguments);
    va_end(arguments);
    if (!file)
        return;
    for (const char *at = line, *end = line + strlen(line); at < end;) {
        uint32_t code;
        size_t length = utf8_decode(at, (size_t)(end - at), &code);
        bool is_text = length && code >= 0x20 && (code < 0x7F || code > 0x9F);
        text_add_bytes(file, is_text ? at : "?", is_text ? length : 1);
        at += MAX(length, 1);
    }
    text_add(file, "\n");
}

static const char *text_or_none(const cJSON *object, const char *key)
{
    const char *text = text_in(object, key);
    return text ? text : "none";
}

/* Valid to the end of the enclosing block. */
#define shown(object, key) format_value((char[NUMBER_SIZE]){0}, json_get(object, key))
static const char *format_value(char *buffer, const cJSON *value)
{
    if (cJSON_IsBool(value))
        return cJSON_IsTrue(value) ? "yes" : "no";
    if (!cJSON_IsNumber(value))
        return "-";
    snprintf(buffer, NUMBER_SIZE, "%.9g", value->valuedouble);
    return buffer;
}

static void put_bone(struct text *file, const cJSON *bone)
{
    const char *parent = text_or_none(bone, "parent"),
               *stock = text_or_none(bone, "vanilla_parent");
    if (cJSON_IsTrue(json_get(bone, "missing"))) {
        put_line(file, "    %-28s missing", text_or_none(bone, "name"));
        return;
    }
    put_line(file, "    %-28s %-8s %10s cm %10s degrees %9s scale%s%s", text_or_none(bone, "name"),
             cJSON_IsTrue(json_get(bone, "ok")) ? "ok" : "deviates", shown(bone, "pos_diff_cm"),
             shown(bone, "rot_diff_deg"), shown(bone, "scale_diff"),
             equal(parent, stock) ? "" : ", under ", equal(parent, stock) ? "" : parent);
}

static void put_actor(struct text *file, const cJSON *variant, const cJSON *asset)
{
    const cJSON *figures = json_get(variant, "static");
    const cJSON *skeleton = json_get(json_get(figures, "skeleton"), asset->string), *bone;
    const cJSON *budget = json_get(json_get(figures, "budget"), asset->string);
    const cJSON *normals = json_get(json_get(figures, "normals"), asset->string);
    const cJSON *winding = json_get(json_get(figures, "winding"), asset->string);
    put_line(file, "  %s: %s", json_get(variant, "selection") ? "package" : asset->string,
             asset->valuestring);
    if (skeleton) {
        put_line(file, "    skeleton %s, with %s of %s reference bones",
                 cJSON_IsTrue(json_get(skeleton, "ok")) ? "ok" : "differs",
                 shown(skeleton, "shared_bones"), shown(skeleton, "reference_bones"));
    }
    cJSON_ArrayForEach (bone, json_get(skeleton, "bones"))
        put_bone(file, bone);
    if (budget) {
        put_line(file, "    vertices %s (%s), flatness %s (%s), flipped %s (%s)",
                 shown(budget, "mod_verts"), shown(budget, "vanilla_verts"), shown(normals, "mod"),
                 shown(normals, "vanilla"), shown(winding, "mod"), shown(winding, "vanilla"));
    }
}

static void put_motion(struct text *file, const cJSON *motion)
{
    const cJSON *metric, *flag;
    put_line(file, "  %s: %s s, %s frames, matched %s", text_or_none(motion, "name"),
             shown(motion, "duration_s"), shown(motion, "frames"), shown(motion, "matched"));
    cJSON_ArrayForEach (metric, json_get(motion, "metrics")) {
        put_line(file, "    %-18s %s (%s)", metric->string, shown(metric, "mod"),
                 shown(metric, "vanilla"));
    }
    cJSON_ArrayForEach (flag, json_get(motion, "flags"))
        put_line(file, "    warning: %s", flag->valuestring);
}

static void put_variants(struct text *file, const cJSON *result)
{
    const cJSON *variant, *item;
    cJSON_ArrayForEach (variant, json_get(result, "variants")) {
        put_line(file, "variant %s: %s; baseline (in brackets): %s", text_or_none(variant, "name"),
                 text_or_none(variant, "status"), text_or_none(variant, "baseline"));
        if (text_in(variant, "baseline_reason"))
            put_line(file, "  why this baseline: %s", text_in(variant, "baseline_reason"));
        cJSON_ArrayForEach (item, json_get(variant, "mod_assets"))
            put_actor(file, variant, item);
        uint64_t frames = 0;
        int motions = 0, flagged = 0;
        cJSON_ArrayForEach (item, json_get(variant, "animations")) {
            motions++;
            frames += count_in(item, "frames");
            flagged += cJSON_GetArraySize(json_get(item, "flags")) > 0;
            if (file)
                put_motion(file, item);
        }
        if (motions)
            put_line(file, "  motions: %d, with a finding of their own: %d; frames: %" PRIu64,
                     motions, flagged, frames);
    }
    if (text_in(result, "motions_reason"))
        put_line(file, "why these motions: %s", text_in(result, "motions_reason"));
    if (text_in(result, "accepted_into"))
        put_line(file, "from now on these findings are accepted, by %s",
                 text_in(result, "accepted_into"));
}

void print_check(const cJSON *result)
{
    put_variants(NULL, result);
}

const char *check_summary(struct job *job)
{
    struct text file = {.arena = &job->arena};
    put_line(&file, "%s: %s", job->label, verdict_name(job_verdict(job)));
    for (size_t i = 0; i < job->findings.count; i++) {
        const modref_finding *finding = &job->findings.items[i].shown;
        put_line(&file, "%s: %s%s%s [%s]", severity_name(finding->severity),
                 finding->member ? finding->member : "", finding->member ? ": " : "",
                 finding->message, finding->rule);
        for (size_t k = 0; k < finding->symptoms.count; k++)
            put_line(&file, "  symptom: %s", finding->symptoms.items[k]);
        put_line(&file, "  fix: %s", finding->advice);
    }
    text_add(&file, "\n");
    put_variants(&file, job->result);
    return text_string(&file);
}
