#include "cli/load_summary.h"

#include "api/api.h"
#include "cli/console.h"
#include "cli/language.h"
#include "cli/result_members.h"
#include "cli/show.h"
#include "core/names.h"
#include "repair/command_text.h"
#include "repair/retarget/retarget.h"

/* These only restate what the summary says. */
static bool is_routine(enum rule_id rule)
{
    return rule == RUNTIME_DELIVERY_COMMITTED || rule == RUNTIME_DELIVERY_FAILED ||
           rule == RUNTIME_OVERRIDE_APPLIED || rule == RUNTIME_CLONE_ACCEPTED ||
           rule == RUNTIME_WORLD_REFUSED || rule == RUNTIME_UNDECIDED;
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
                say("          %s", tr(line));
        }
    }
}

/* NULL unless the camera was known to treat the part specially. */
static const char *first_person_state(const cJSON *binding)
{
    const cJSON *view = json_get(binding, "first_person");
    const char *state = text_in(view, "state");
    if (json_get(view, "clipped_triangles"))
        return count_in(view, "clipped_triangles") ? state : NULL;
    return state && !equal(state, "visible") ? state : NULL;
}

static bool has_swaps(const cJSON *binding)
{
    const cJSON *material;
    cJSON_ArrayForEach (material, json_get(binding, "materials")) {
        if (json_get(material, "textures")->child)
            return true;
    }
    return false;
}

static bool is_untouched(const cJSON *binding)
{
    return equal(text_in(binding, "operation"), "keep") && !has_swaps(binding) &&
           !first_person_state(binding);
}

static void print_binding(struct arena *scratch, const cJSON *binding)
{
    uint64_t clipped = count_in(json_get(binding, "first_person"), "clipped_triangles");
    say("  %-7s %s", tr(text_in(binding, "operation")), text_in(binding, "receiver"));
    print_swaps(scratch, binding);
    if (clipped)
        say("          in first person, up to release 3.5: clipped triangles: %s",
            grouped(clipped));
    else if (first_person_state(binding))
        say("          in first person, up to release 3.5: %s", first_person_state(binding));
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

/* "  hides: a, b": the parts that get an operation in any resource. False if there are none. */
static bool print_parts(struct arena *scratch, const cJSON *result, const char *operation,
                        const char *heading)
{
    struct names said = {.arena = scratch};
    struct text parts = {.arena = scratch};
    const cJSON *binding;
    cJSON_ArrayForEach (binding, json_get(result, "bindings")) {
        const char *name = text_in(binding, "mesh_name");
        if (equal(text_in(binding, "operation"), operation) &&
            (!equal(operation, "keep") || has_swaps(binding)) && names_add(&said, name, 0))
            text_add(&parts, "%s%s", parts.length ? ", " : "", name);
    }
    if (parts.length)
        say("  %s: %s", tr(heading), text_string(&parts));
    return parts.length > 0;
}

static void print_changes(struct arena *scratch, const cJSON *result, bool verbose)
{
    const cJSON *binding = cJSON_GetArrayItem(json_get(result, "bindings"), 0), *resource;
    if (verbose) {
        cJSON_ArrayForEach (resource, json_get(result, "resources"))
            binding = print_resource(scratch, resource, binding);
    } else if (binding) {
        say("With %s options, it:",
            cJSON_IsTrue(json_get(result, "every_selection")) ? "the default" : "these");
        bool changes = print_parts(scratch, result, "replace", "replaces");
        changes |= print_parts(scratch, result, "hide", "hides");
        changes |= print_parts(scratch, result, "keep", "gives new textures to");
        if (!changes)
            say("  keeps every part as it is");
    }
}

/* The file of upstream's that would decide most of these checks, or NULL if none would. */
static const char *fuller_profile(const cJSON *undecided)
{
    static const struct {
        const char *file, *checks[5];
    } sources[] = {
        {"the character's catalog", {"resource", "texture-pins"}},
        {"a preview pack", {"bones-under-root", "mesh-space", "bind-poses", "root-offset"}},
        {"native metadata", {"renderers", "unlisted-mesh", "texture-objects", "shadow-proxies"}},
    };
    for (size_t i = 0; i < COUNT_OF(sources); i++) {
        const cJSON *item;
        cJSON_ArrayForEach (item, undecided) {
            if (word_index(text_in(item, "check"), sources[i].checks) >= 0)
                return sources[i].file;
        }
    }
    return NULL;
}

/* One gap in a profile leaves the same check open for each of its resources. */
static void print_undecided(struct arena *scratch, const cJSON *undecided)
{
    struct names said = {.arena = scratch};
    const cJSON *item;
    if (!undecided->child)
        return;
    say("Not checked (undecided):");
    cJSON_ArrayForEach (item, undecided) {
        if (names_add(&said, text_in(item, "message"), 0))
            say("  %s [%s]", text_in(item, "message"), text_in(item, "check"));
    }
    const char *fuller = fuller_profile(undecided);
    if (fuller)
        say("  to check more: give --profile %s, or try the package in the game", fuller);
    else
        say("  to check more: try the package in the game");
}

/* The lines that no finding has quoted. */
static void print_log(struct arena *scratch, const struct job *job)
{
    struct names said = {.arena = scratch};
    for (size_t i = 0; i < job->findings.count; i++) {
        if (job->findings.items[i].shown.game_message && !is_routine(job->findings.items[i].rule))
            names_add(&said, job->findings.items[i].shown.game_message, 0);
    }
    const char *heading = "The game's log will also say:";
    const cJSON *line;
    cJSON_ArrayForEach (line, json_get(job->result, "log")) {
        if (!names_add(&said, line->valuestring, 0))
            continue;
        if (heading)
            say("%s", tr(heading));
        heading = NULL;
        say("  %s", line->valuestring);
    }
}

/* The choices that show a finding, where the default or the saved ones do not. */
struct choices {
    const char *clause; /* by the names that players see; "" if there are none */
    const char *flag;
};

static struct choices choices_of(struct arena *scratch, const cJSON *result,
                                 const modref_finding *finding)
{
    const cJSON *other =
        finding->selection ? cJSON_GetArrayItem(json_get(result, "other_selections"), 0) : NULL;
    while (other && !equal(text_in(other, "selection"), finding->selection))
        other = other->next;
    struct text names = {.arena = scratch}, ids = {.arena = scratch};
    const char *group = NULL;
    const cJSON *change;
    cJSON_ArrayForEach (change, json_get(other, "changes")) {
        group = text_in(change, "group");
        text_add(&names, "%s %s is \"%s\"", names.length ? " and" : ", when",
                 group ? text_in(change, "group_name") : "the appearance",
                 text_in(change, "choice_name"));
        text_add(&ids, "%s%s%s%s", ids.length ? "&" : "", group ? group : "", group ? ":" : "",
                 text_in(change, "choice"));
    }
    return (struct choices){
        text_string(&names),
        format_string(scratch, "--%s \"%s\"", group ? "options" : "appearance", text_string(&ids))};
}

/* The first cause of a refusal is the headline. */
static void print_with_choices(struct arena *scratch, const struct job *job, modref_finding shown,
                               bool is_headline)
{
    struct choices choices = choices_of(scratch, job->result, &shown);
    if (*choices.clause) {
        shown.message = format_string(scratch, "%s%s", shown.message, choices.clause);
        shown.selection = NULL;
    }
    if (is_headline) {
        say_in(RED, "%s: %s%swill be refused because %s [%s]", job->label,
               shown.member ? shown.member : "", shown.member ? ": " : "", shown.message,
               shown.rule);
        print_finding_details(&shown);
    } else {
        print_finding(job, &shown);
    }
    if (*choices.clause)
        say("  to load just that: %s", choices.flag);
}

/* Errors first, and all but the one that was the headline. */
static void print_findings(struct arena *scratch, const struct job *job,
                           const modref_finding *headline, bool verbose)
{
    for (int severity = MODREF_ERROR; severity >= MODREF_NOTE; severity--) {
        for (size_t i = 0; i < job->findings.count; i++) {
            const struct finding *finding = &job->findings.items[i];
            if ((int)finding->shown.severity == severity && &finding->shown != headline &&
                (verbose || !is_routine(finding->rule)))
                print_with_choices(scratch, job, finding->shown, false);
        }
    }
}

/* NULL unless something is refused. */
static const modref_finding *first_cause(const struct job *job)
{
    bool refused = equal(text_in(job->result, "outcome"), "refused");
    for (size_t i = 0; refused && i < job->findings.count; i++) {
        const modref_finding *finding = &job->findings.items[i].shown;
        if (finding->severity == MODREF_ERROR && finding->game_refuses)
            return finding;
    }
    return NULL;
}

/* Why the outcome is undecided: the first of the checks after which there was no going on. */
static const char *reason_for_doubt(const cJSON *undecided)
{
    static const char *const decisive[] = {"resource", "unlisted-mesh", "world-mapping",
                                           "package",  "selections",    NULL};
    const cJSON *item = undecided->child;
    while (item->next && word_index(text_in(item, "check"), decisive) < 0)
        item = item->next;
    return text_in(item, "message");
}

static void print_acceptance(const struct job *job)
{
    const cJSON *result = job->result;
    bool on_android = equal(text_in(result, "platform"), BEM_PLATFORM_NAMES[BEM_ANDROID]);
    bool has_doubt = json_get(result, "undecided")->child != NULL;
    uint64_t warnings = job->counts[MODREF_WARNING] - MIN(job->counts[MODREF_WARNING], has_doubt);
    say_in(job_verdict(job) == MODREF_OK ? GREEN : YELLOW, "%s: will load on %s%s%s%s", job->label,
           on_android ? "Android" : "Windows",
           cJSON_IsTrue(json_get(result, "every_selection")) ? " with every choice of options" : "",
           has_doubt ? ", as far as the profile can tell" : "",
           warnings > 1 ? "; but see the warnings"
           : warnings   ? "; but see the warning"
                        : "");
}

static void print_outcome(const struct job *job)
{
    static const char *const others[][2] = {
        {"original", "no package is in effect, so the game shows its own models"},
        {"refused", "will be refused because of the errors below"},
        {"unchanged", "nothing changes"},
        {"deferred", "the new settings wait for a restart"},
        {"unloaded", "the game unloads the original"},
        {"restarted", "the game restarts"},
        {"restored", "the original comes back"},
        {"inherited", "the clone looks like its source"}};
    const char *outcome = text_in(job->result, "outcome");
    if (equal(outcome, "undecided")) {
        say_in(YELLOW, "%s: cannot tell whether it loads, because %s", job->label,
               reason_for_doubt(json_get(job->result, "undecided")));
    } else if (equal(outcome, "loaded")) {
        print_acceptance(job);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (equal(outcome, others[i][0]))
            say("%s: %s", job->label, tr(others[i][1]));
    }
}

static void print_prediction(struct arena *scratch, const struct job *job, bool verbose)
{
    const modref_finding *cause = first_cause(job);
    if (cause)
        print_with_choices(scratch, job, *cause, true);
    else
        print_outcome(job);
    print_findings(scratch, job, cause, verbose);
    print_changes(scratch, job->result, verbose);
    print_undecided(scratch, json_get(job->result, "undecided"));
    print_log(scratch, job);
}

/* A finding with a member is about some package of a runtime.ini, and not about the label. */
static void print_repair(struct arena *scratch, const struct job *job, const char *profile)
{
    bool is_advised = false;
    for (size_t i = 0; i < job->findings.count; i++) {
        const modref_finding *finding = &job->findings.items[i].shown;
        is_advised |= !finding->member && advises_retarget(finding);
    }
    if (is_advised) {
        say("To move it to this profile: modref retarget %s --profile %s -o %s",
            command_path(scratch, job->label, "PACKAGE"), command_path(scratch, profile, "CATALOG"),
            command_path(scratch, path_with_suffix(scratch, job->label, "new"), "NEW.bem"));
    }
}

/* What was found before the failure still holds. */
static void print_failure(struct arena *scratch, const struct job *job, bool verbose)
{
    say_in(YELLOW, "%s: cannot tell whether it loads", job->label);
    print_findings(scratch, job, NULL, verbose);
    complain("%s: could not judge: %s", job->label, job->failure);
}

void show_prediction(void *invocation, const modref_report *part)
{
    struct invocation *call = invocation;
    const struct job *job = &part->job;
    if (part->event && !call->json)
        say_in(CYAN, "> %s", part->event);
    if (call->json) {
        show(call, job, NULL);
        return;
    }
    struct arena scratch = {.job = &call->job};
    bool verbose = flag_given(call, "--verbose");
    show_json(call, job, job->result);
    (job->failed ? print_failure : print_prediction)(&scratch, job, verbose);
    print_repair(&scratch, job, flag_value(call, "--profile"));
    count_job(call, job);
    arena_clear(&scratch);
}
