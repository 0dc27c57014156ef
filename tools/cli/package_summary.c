#include "cli/package_summary.h"

#include "cli/console.h"
#include "cli/language.h"
#include "cli/result_members.h"

static const char *text_or_none(const cJSON *object, const char *key)
{
    return text_in(object, key) ? text_in(object, key) : "(none)";
}

static const char *joined(struct arena *arena, const cJSON *strings)
{
    struct text text = {.arena = arena};
    const cJSON *item;
    cJSON_ArrayForEach (item, strings)
        text_add(&text, "%s%s", text.length ? ", " : "", item->valuestring);
    return text_string(&text);
}

static void print_target(struct arena *arena, const cJSON *target)
{
    const cJSON *resource;
    say("for the %s %s", text_in(target, "kind"), text_in(target, "id"));
    if (text_in(target, "world_resource"))
        say("  models: %s, %s", text_in(target, "world_resource"), text_in(target, "ui_resource"));
    cJSON_ArrayForEach (resource, json_get(target, "resources")) {
        say("  model %s (%s), on %s", text_in(resource, "name"), text_in(resource, "id"),
            joined(arena, json_get(resource, "platforms")));
    }
    say("  parts: %s", joined(arena, json_get(target, "components")));
}

static const char *choices_text(struct arena *arena, const cJSON *group)
{
    struct text text = {.arena = arena};
    const cJSON *id, *name = json_get(group, "choice_names")->child;
    cJSON_ArrayForEach (id, json_get(group, "choices")) {
        text_add(&text, "%s%s (%s%s)", text.length ? ", " : "", name->valuestring, id->valuestring,
                 equal(id->valuestring, text_in(group, "default")) ? tr(", default") : "");
        name = name->next;
    }
    return text_string(&text);
}

/* Prints the heading before a list that is not empty, and gives the list. */
static const cJSON *headed(const cJSON *result, const char *key, const char *heading)
{
    const cJSON *list = json_get(result, key);
    if (list && list->child)
        say("%s", tr(heading));
    return list;
}

static void print_controls(struct arena *arena, const cJSON *result)
{
    const cJSON *item;
    if (json_get(result, "appearances"))
        say("appearances, by name and id: %s",
            choices_text(arena, json_get(result, "appearances")));
    const cJSON *groups = headed(result, "option_groups", "options, by name and id:");
    cJSON_ArrayForEach (item, groups)
        say("  %s (%s): %s", text_in(item, "name"), text_in(item, "id"), choices_text(arena, item));
    const cJSON *sliders = headed(result, "parameters", "sliders:");
    cJSON_ArrayForEach (item, sliders) {
        say("  %s (%s): %" PRIu64 " to %" PRIu64 " in steps of %" PRIu64 ", default %" PRIu64,
            text_in(item, "name"), text_in(item, "id"), count_in(item, "min"),
            count_in(item, "max"), count_in(item, "step"), count_in(item, "default"));
    }
    const cJSON *drivers = headed(result, "drivers", "drivers:"),
                *name = json_get(result, "driver_names")->child;
    cJSON_ArrayForEach (item, drivers) {
        say("  %s (%s)", name->valuestring, item->valuestring);
        name = name->next;
    }
}

static void print_content(const cJSON *result)
{
    const cJSON *item, *meshes = headed(result, "meshes", "meshes:");
    cJSON_ArrayForEach (item, meshes) {
        say("  vertices %s, draws %" PRIu64 ", bones %" PRIu64 ", sliders %" PRIu64,
            grouped(count_in(item, "vertex_count")), count_in(item, "draws"),
            count_in(item, "bones"), count_in(item, "channels"));
    }
    const cJSON *textures = headed(result, "textures", "textures:");
    cJSON_ArrayForEach (item, textures) {
        say("  %s: %s, %" PRIu64 "x%" PRIu64 ", mips %" PRIu64 ", %s",
            text_in(item, "original_name"), text_in(item, "format_name"), count_in(item, "width"),
            count_in(item, "height"), count_in(item, "mips"),
            cJSON_IsTrue(json_get(item, "srgb")) ? "sRGB" : "linear");
    }
    const cJSON *offset = json_get(result, "root_offset");
    if (offset) {
        const cJSON *x = json_get(offset, "translation")->child;
        say("root offset: %s moves by (%g, %g, %g)", text_in(offset, "path"), x->valuedouble,
            x->next->valuedouble, x->next->next->valuedouble);
    }
    say("payloads: %s, which unpack to %s", grouped(count_in(result, "payload_count")),
        size_in(result, "decoded_bytes"));
}

static void print_title(const cJSON *result)
{
    say("%s (%s), version %s, by %s", text_or_none(result, "name"),
        text_or_none(result, "package_id"), text_or_none(result, "version"),
        text_or_none(result, "author"));
}

static void print_one(const cJSON *result)
{
    if (!text_in(result, "format"))
        return;
    struct job job;
    job_start(&job, NULL, NULL);
    print_title(result);
    say("BEM %s, %s", text_in(result, "format"), text_or_none(result, "container"));
    if (json_get(result, "target")) {
        print_target(&job.arena, json_get(result, "target"));
        print_controls(&job.arena, result);
        print_content(result);
    }
    job_end(&job);
}

void print_package(const cJSON *result)
{
    const cJSON *member, *members = json_get(result, "members");
    if (!members)
        print_one(result);
    cJSON_ArrayForEach (member, members) {
        say_in(CYAN, "%s:", text_or_none(member, "member"));
        print_one(member);
        say_blank_line();
    }
}

void print_project(const cJSON *result)
{
    print_title(json_get(result, "package"));
    say("an unpacked project with %s payloads; `modref pack` it to inspect its options and "
        "textures",
        grouped(count_in(result, "payload_count")));
}
