#include "runtime/load/preparation.h"

#include "core/json_write.h"

#include <math.h>

static const struct {
    const char *check, *reason;
} OPEN_CHECKS[OPEN_CHECK_COUNT] = {
    [OPEN_RESOURCE] = {"resource", "no profile describes the model"},
    [OPEN_DISPUTE] = {"dispute", "the files in the folder of profiles are of different builds of "
                                 "the game, so try each alone; they differ in"},
    [OPEN_PLATFORM] = {"platform", "the UI model is described for Windows only, and is taken to "
                                   "be the same on Android"},
    [OPEN_RENDERERS] = {"renderers", "the profile may not list every part, so a second one could "
                                     "match too"},
    [OPEN_UNLISTED_MESH] = {"unlisted-mesh", "the package names a part that the profile does not "
                                             "describe"},
    [OPEN_BONE_ROOTS] = {"bones-under-root", "the profile has no skeleton, so a bone could lie "
                                             "outside the model"},
    [OPEN_MESH_SPACE] = {"mesh-space", "the profile does not say where the parts lie, so they "
                                       "could lie apart (in different mesh spaces)"},
    [OPEN_BIND_POSES] = {"bind-poses", "the profile has no bind poses for the bones that a new "
                                       "mesh borrows"},
    [OPEN_INFLUENCES] = {"bones-per-vertex", "the profile does not say how many bones may move "
                                             "one vertex, and a new mesh could use more"},
    [OPEN_TEXTURE_PINS] = {"texture-pins", "the profile does not list an original material's "
                                           "textures"},
    [OPEN_TEXTURE_OBJECTS] = {"texture-objects", "a material binds one name twice, which could "
                                                 "be two different textures"},
    [OPEN_ROOT_OFFSET] = {"root-offset", "the profile lacks the transforms on the root offset's "
                                         "path"},
    [OPEN_WORLD_MAPPING] = {"world-mapping", "the profile does not describe the model of a "
                                             "phone's scenes (LOD1, skeleton and shadow proxies)"},
    [OPEN_SHADOWS] = {"shadow-proxies", "the profile may not list every part, so the shadow "
                                        "proxies are unknown"},
    [OPEN_REPAIR] = {"repair", "the game's repair also compares the part's vertex count, bones "
                               "and bind poses with a table of its own"},
    [OPEN_PACKAGE] = {"package", "the game reads this package although the format forbids it, "
                                 "and only a sound package can be followed further"},
    [OPEN_SELECTIONS] = {"selections", "some options could not be followed to the end; mend the "
                                       "faults that modref validate finds, and run this again"},
};

/* runtime.md 1.2: a check that needs an unknown fact is undecided, and is listed once for each
 * resource. */
void leave_open_with(struct preparation *work, enum open_check check, const char *detail)
{
    struct delivery *delivery = work->delivery;
    if (!delivery->left_open[check]) {
        predict_undecided(delivery->out, OPEN_CHECKS[check].check, work->name,
                          format_string(work->scratch, "%s%s%s", OPEN_CHECKS[check].reason,
                                        *detail ? " " : "", detail));
    }
    delivery->left_open[check] = true;
}

void leave_open(struct preparation *work, enum open_check check)
{
    leave_open_with(work, check, "");
}

void turn_to_part(struct preparation *work, const struct part *part)
{
    const struct bem_candidate *first = work->package->rules[part->id].candidates;
    work->use = (struct use){USE_CANDIDATE, part->id, (uint32_t)(part->candidate - first), 0};
}

void log_unless_refused(struct preparation *work, const char *line)
{
    if (line && !work->refused)
        json_add_string(work->log, NULL, line);
}

static bool is_listed(const struct preparation *work, const modref_finding *finding)
{
    return finding != &work->job->discarded.shown;
}

static void quote(struct preparation *work, modref_finding *finding, const char *line)
{
    if (is_listed(work, finding))
        finding->game_message = line ? copy_string(&work->job->arena, line) : NULL;
}

void tell_logged(struct preparation *work, modref_finding *finding, const char *line)
{
    quote(work, finding, line);
    log_unless_refused(work, line);
}

modref_finding *tell(struct preparation *work, enum rule_id rule, struct place place,
                     const char *format, ...)
{
    struct text message = {.arena = work->scratch};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    struct prediction *out = work->delivery->out;
    const char *resource = work->resource ? work->resource->name : NULL;
    if (work->is_probe) {
        if (!work->has_news &&
            !predict_has_told(out, rule, place, resource, text_string(&message))) {
            work->has_news = true;
            work->news = work->use;
        }
        return &work->job->discarded.shown;
    }
    modref_finding *finding = predict_once(out, rule, place, resource, text_string(&message));
    if (work->options && is_listed(work, finding))
        finding->selection = copy_string(&work->job->arena, work->options);
    return finding;
}

/* runtime.md 3.3: a draw that fails logs which of its tests did. NULL outside a draw. */
static const char *draw_line(struct preparation *work, enum rule_id rule)
{
    if (work->step.kind != STEP_DRAWS)
        return NULL;
    const char *reason = rule == RUNTIME_MATERIAL_SLOT   ? "donor-slot"
                         : rule == RUNTIME_MATERIAL_NAME ? "material-name"
                                                         : "texture-mask";
    return log_line(work, "Material preparation failed: reason=%s component=%u draw=%u", reason,
                    work->step.part, work->step.draw);
}

/* runtime.md 3.3: a fault of step 4 is followed by the name of what failed. NULL in other steps. */
static const char *step_line(struct preparation *work)
{
    static const char *const names[] = {NULL, "PreparePalette", "g_model_build_mesh",
                                        "PrepareDrawMaterials", "PrepareKeepMaterials"};
    return work->step.kind ? log_line(work, "PrepareResource: %s failed for C%u",
                                      names[work->step.kind], work->step.part)
                           : NULL;
}

bool fault_with_advice(struct preparation *work, enum rule_id rule, struct place place,
                       const char *line, const char *message, const char *advice)
{
    /* The mod loads, but not as its author meant: more than the note of a waived format rule. */
    if (waived(work->job, rule)) {
        modref_finding *warning =
            tell(work, RUNTIME_WAIVED, place, "%s; only skip_validation lets %s pass", message,
                 RULES[rule].id);
        warning->advice = advice;
        warning->game_message = NULL;
        return true;
    }
    modref_finding *finding = tell(work, rule, place, "%s", message);
    const char *lines[] = {line, draw_line(work, rule), step_line(work)};
    finding->advice = advice;
    quote(work, finding, lines[0] ? lines[0] : lines[1] ? lines[1] : lines[2]);
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        log_unless_refused(work, lines[i]);
    work->refused = true;
    struct use *refusal = LIST_ADD(work->scratch, work->refusals);
    if (refusal)
        *refusal = work->use;
    return false;
}

bool fault(struct preparation *work, enum rule_id rule, struct place place, const char *line,
           const char *format, ...)
{
    struct text message = {.arena = work->scratch};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);
    return fault_with_advice(work, rule, place, line, text_string(&message), RULES[rule].advice);
}

bool in_region(const char *path, const char *region)
{
    return starts_with(path, region) && !strchr(path + strlen(region), '/');
}

/* runtime.md 5.1: two renderers share a mesh space if their matrices are finite and no two elements
 * differ by more than 1e-4. */
bool same_space(struct preparation *work, const struct game_renderer *a,
                const struct game_renderer *b)
{
    if ((!a->has_matrix || !b->has_matrix) && a != b)
        leave_open(work, OPEN_MESH_SPACE);
    return may_share_space(a, b);
}

bool may_share_space(const struct game_renderer *a, const struct game_renderer *b)
{
    if (!a->has_matrix || !b->has_matrix)
        return true;
    /* Written so that an element that is not finite fails. */
    for (size_t i = 0; i < 16; i++) {
        if (!(fabsf(a->matrix.elements[i] - b->matrix.elements[i]) <= SPACE_TOLERANCE))
            return false;
    }
    return true;
}
