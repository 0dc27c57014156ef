#include "cli/load_summary.h"

#include "api/api.h"
#include "cli/console.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/names.h"

/* These only restate an outcome, and their lines are in the log. */
static bool is_routine(enum rule_id rule)
{
    return rule == RUNTIME_DELIVERY_COMMITTED || rule == RUNTIME_DELIVERY_FAILED ||
           rule == RUNTIME_OVERRIDE_APPLIED || rule == RUNTIME_CLONE_ACCEPTED;
}

/* Draws that share a material repeat its swaps. */
static void print_swaps(struct arena *scratch, const cJSON *binding)
{
    struct names said = {.arena = scratch};
    const cJSON *material, *texture;
    cJSON_ArrayForEach (material, json_get(binding, "materials")) {
        cJSON_ArrayForEach (texture, json_get(material, "textures")) {
            const char *property = text_in(texture, "property");
            const char *line = format_string(said.arena, "%s%s%s: texture %" PRIu64 " replaces %s",
                                             text_in(material, "name"), property ? "." : "",
                                             property ? property : "", count_in(texture, "texture"),
                                             text_in(texture, "original_name"));
            if (names_add(&said, line, 0))
                say("          %s", line);
        }
    }
}

/* NULL unless the camera is known to treat the part specially. */
static const char *first_person_state(const cJSON *binding)
{
    const cJSON *view = json_get(binding, "first_person");
    const char *state = text_in(view, "state");
    if (json_get(view, "clipped_triangles"))
        return count_in(view, "clipped_triangles") ? state : NULL;
    return state && !equal(state, "undecided") && !equal(state, "visible") ? state : NULL;
}

static bool is_untouched(const cJSON *binding)
{
    const cJSON *material;
    cJSON_ArrayForEach (material, json_get(binding, "materials")) {
        if (json_get(material, "textures")->child)
            return false;
    }
    return equal(text_in(binding, "operation"), "keep") && !first_person_state(binding);
}

static void print_binding(struct arena *scratch, const cJSON *binding)
{
    uint64_t clipped = count_in(json_get(binding, "first_person"), "clipped_triangles");
    say("  %-7s %s", text_in(binding, "operation"), text_in(binding, "receiver"));
    print_swaps(scratch, binding);
    if (clipped)
        say("          in first person: clipped triangles: %s", grouped(clipped));
    else if (first_person_state(binding))
        say("          in first person: %s", first_person_state(binding));
}

/* Returns the first binding of the next resource: they are in the order of their resources. */
static const cJSON *print_resource(struct arena *scratch, const cJSON *resource,
                                   const cJSON *binding)
{
    const char *name = text_in(resource, "instance"), *outcome = text_in(resource, "outcome");
    const char *package = text_in(resource, "package_id");
    if (package || !equal(outcome, "undecided"))
        say("%s: %s, showing %s", name, outcome, package ? package : "the original");
    else
        say("%s: undecided", name);
    uint64_t untouched = 0;
    for (; binding && equal(text_in(binding, "instance"), name); binding = binding->next) {
        if (is_untouched(binding))
            untouched++;
        else
            print_binding(scratch, binding);
    }
    if (untouched)
        say("  keep    %s part%s unchanged", grouped(untouched), untouched == 1 ? "" : "s");
    const char *moved = text_in(json_get(resource, "root_offset"), "path");
    if (moved)
        say("  offset  %s", moved);
    return binding;
}

/* One gap in a profile leaves the same check open for each of its resources. */
static void print_undecided(struct names *said, const cJSON *undecided)
{
    const cJSON *item;
    cJSON_ArrayForEach (item, undecided) {
        const char *line = format_string(said->arena, "undecided: %s [%s]",
                                         text_in(item, "message"), text_in(item, "check"));
        if (names_add(said, line, 0))
            say("%s", line);
    }
}

/* The lines that no finding has quoted. */
static void print_log(struct names *said, const struct job *job)
{
    for (size_t i = 0; i < job->findings.count; i++) {
        if (job->findings.items[i].shown.game_message && !is_routine(job->findings.items[i].rule))
            names_add(said, job->findings.items[i].shown.game_message, 0);
    }
    const cJSON *line;
    cJSON_ArrayForEach (line, json_get(job->result, "log")) {
        if (names_add(said, line->valuestring, 0))
            say("log: %s", line->valuestring);
    }
}

static void print_prediction(struct arena *scratch, const struct job *job)
{
    static const enum colour colours[] = {GREEN, YELLOW, RED};
    const cJSON *result = job->result, *resource;
    const cJSON *binding = cJSON_GetArrayItem(json_get(result, "bindings"), 0);
    modref_verdict verdict = job_verdict(job);
    struct names said = {.arena = scratch};
    for (size_t i = 0; i < job->findings.count; i++) {
        if (!is_routine(job->findings.items[i].rule))
            print_finding(job, &job->findings.items[i].shown);
    }
    print_undecided(&said, json_get(result, "undecided"));
    cJSON_ArrayForEach (resource, json_get(result, "resources"))
        binding = print_resource(scratch, resource, binding);
    print_log(&said, job);
    say_in(colours[verdict], "%s: %s; outcome on %s: %s", job->label, verdict_name(verdict),
           text_in(result, "platform"), text_in(result, "outcome"));
}

void show_prediction(void *invocation, const modref_report *part)
{
    struct invocation *call = invocation;
    const struct job *job = &part->job;
    if (part->event && !call->json)
        say_in(CYAN, "> %s", part->event);
    if (call->json || job->failed) {
        show(call, job, NULL);
        return;
    }
    struct arena scratch = {.job = &call->job};
    show_json(call, job, job->result);
    print_prediction(&scratch, job);
    count_job(call, job);
    arena_clear(&scratch);
}
