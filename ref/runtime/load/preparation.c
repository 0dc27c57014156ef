#include "runtime/load/preparation.h"

#include <math.h>

static const struct {
    const char *check, *reason;
} OPEN_CHECKS[OPEN_CHECK_COUNT] = {
    [OPEN_RESOURCE] = {"resource", "no profile describes this resource on this platform"},
    [OPEN_PLATFORM] = {"platform", "the UI model is described for Windows only, and is taken to "
                                   "be the same on Android"},
    [OPEN_RENDERERS] = {"renderers", "not every renderer is listed, so another could match too"},
    [OPEN_UNLISTED_MESH] = {"unlisted-mesh", "a component names a mesh that is known to exist "
                                             "but is not described"},
    [OPEN_BONE_ROOTS] = {"bones-under-root", "without the hierarchy, a bone could lie outside the "
                                             "resource"},
    [OPEN_MESH_SPACE] = {"mesh-space", "without the renderers' matrices, their mesh spaces could "
                                       "differ"},
    [OPEN_BIND_POSES] = {"bind-poses", "the bind poses that the palette borrows are unknown"},
    [OPEN_INFLUENCES] = {"bones-per-vertex", "the original mesh's bones per vertex are unknown, "
                                             "and could be fewer than the new mesh's influences"},
    [OPEN_TEXTURE_PINS] = {"texture-pins", "the textures of an original material are unknown"},
    [OPEN_TEXTURE_OBJECTS] = {"texture-objects", "a material binds one name twice, which could "
                                                 "be two different textures"},
    [OPEN_ROOT_OFFSET] = {"root-offset", "without the hierarchy, the root offset's path cannot "
                                         "be followed"},
    [OPEN_WORLD_OFFSET] = {"world-root-offset", "it is not established whether Android moves the "
                                                "world model of a legacy target"},
    [OPEN_WORLD_MAPPING] = {"world-mapping", "Android's world model needs its LOD1 renderers, "
                                             "hierarchy and shadow proxies in the profile"},
    [OPEN_SHADOWS] = {"shadow-proxies", "not every renderer is listed, so shadow proxies are "
                                        "unknown"},
    [OPEN_FIRST_PERSON] = {"first-person", "without the hierarchy, head bones are unknown"},
};

/* runtime.md 1.2: a check that needs an unknown fact is undecided, and is listed once for each
 * resource. */
void leave_open(struct preparation *work, enum open_check check)
{
    if (!work->left_open[check]) {
        predict_undecided(work->out, OPEN_CHECKS[check].check, work->name,
                          OPEN_CHECKS[check].reason);
    }
    work->left_open[check] = true;
}

void log_unless_refused(struct preparation *work, const char *line)
{
    if (!work->refused)
        predict_log(work->out, line);
}

bool fault(struct preparation *work, enum rule_id rule, struct place place, const char *line,
           const char *format, ...)
{
    struct text message = {.arena = work->scratch};
    text_add(&message, "in %s, ", work->resource->name);
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&message, format, arguments);
    va_end(arguments);

    /* The mod loads, but not as its author meant: more than the note of a waived format rule. */
    if (waived(work->job, rule)) {
        report(work->job, RUNTIME_WAIVED, place, "%s; only skip_validation lets this pass (%s)",
               text_string(&message), RULES[rule].id)
            ->advice = RULES[rule].advice;
        return true;
    }
    report(work->job, rule, place, "%s", text_string(&message))->game_message = line;
    if (line)
        log_unless_refused(work, line);
    work->refused = true;
    return false;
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
    if (!a->has_matrix || !b->has_matrix) {
        if (a != b)
            leave_open(work, OPEN_MESH_SPACE);
        return true;
    }
    /* Written so that an element that is not finite fails. */
    for (size_t i = 0; i < 16; i++) {
        if (!(fabsf(a->matrix.elements[i] - b->matrix.elements[i]) <= SPACE_TOLERANCE))
            return false;
    }
    return true;
}
