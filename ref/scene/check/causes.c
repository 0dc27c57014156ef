/* One cause makes one finding (spec/motion.md 5.4), unless it is accepted (5.5). */
#include "core/files.h"
#include "core/text.h"
#include "scene/check/state.h"

/* What a fault can be a symptom of, as bits. */
enum cause {
    MIRROR = 1,
    PLACEMENT = 2,
    SKELETON = 4,
    POSE = 8,
    WEIGHTS = 16,
    WINDING = 32,
    NORMALS = 64,
    RIP = 128,
    OPEN_SEAM = 256,
    WRONG_BONE = 512,
    FLAT = 1024,
    LAYERS = 2048,
    SPIKE = 4096,
    BODY = PLACEMENT | SKELETON | POSE | WEIGHTS
};

static const struct {
    unsigned is, follows_from;
} CAUSES[RULE_COUNT] = {
    [MOTION_MIRRORED] = {MIRROR | PLACEMENT, 0},
    [MOTION_SCALE] = {PLACEMENT, 0},
    [MOTION_TURNED] = {PLACEMENT, 0},
    [MOTION_SHIFTED] = {PLACEMENT, 0},
    [MOTION_SKELETON] = {SKELETON, PLACEMENT},
    [MOTION_UNDRIVEN_BONE] = {WEIGHTS, SKELETON},
    [MOTION_SIDES_SWAPPED] = {WEIGHTS, 0},
    [MOTION_BIND_POSE_OFF] = {POSE, 0},
    [MOTION_BIND_POSE_FAR] = {POSE, 0},
    [MOTION_WEIGHTS_NONE] = {WEIGHTS, 0},
    [MOTION_STRAY_VERTEX] = {POSE | SPIKE, 0},
    [MOTION_WEIGHTS_WRONG_BONE] = {WEIGHTS | WRONG_BONE, POSE},
    [MOTION_WEIGHTS_FAR] = {WEIGHTS, POSE | WRONG_BONE},
    [MOTION_FLATNESS] = {FLAT, NORMALS},
    [MOTION_BUDGET_HIGH] = {0, FLAT},
    [MOTION_LAYERS] = {LAYERS, PLACEMENT},
    [MOTION_WINDING] = {WINDING, MIRROR},
    [MOTION_INSIDE_OUT] = {0, MIRROR | WINDING | SPIKE},
    [MOTION_NORMALS_BROKEN] = {NORMALS, PLACEMENT},
    [MOTION_NORMALS_ASKEW] = {0, PLACEMENT | POSE | NORMALS},
    [MOTION_SEAM_WIDE] = {OPEN_SEAM, PLACEMENT | SKELETON | POSE},
    [MOTION_SEAM_OPEN] = {OPEN_SEAM, PLACEMENT | SKELETON | POSE},
    [MOTION_SEAM_GAP] = {0, BODY | OPEN_SEAM | LAYERS},
    [MOTION_EDGE_STRETCH] = {RIP, BODY},
    [MOTION_JOINT_TEAR] = {0, BODY | RIP},
    [MOTION_FEET_GAP] = {0, BODY},
    [MOTION_GROUND_GAP] = {0, BODY},
    [MOTION_LEG_CHAIN] = {0, SKELETON},
    [MOTION_MATCH_RATE] = {0, SKELETON},
    [MOTION_NOT_FINITE] = {0, PLACEMENT | SKELETON},
};

bool is_of_weights(enum rule_id rule)
{
    return CAUSES[rule].is & (WEIGHTS | SKELETON);
}

static bool is_seam(const struct fault_location *fault)
{
    return fault->metric == METRIC_SEAM_GAP || CAUSES[fault->rule].is & OPEN_SEAM;
}

enum rule_id rule_as_symptom(const struct fault_location *fault)
{
    return fault->rule == MOTION_HARMLESS && fault->motion != NONE
               ? MOTION_METRICS[fault->metric].rule
               : fault->rule;
}

static bool explains(const struct fault_location *cause, const struct fault_location *fault)
{
    enum rule_id rule = rule_as_symptom(fault);
    unsigned links = CAUSES[cause->rule].is & CAUSES[rule].follows_from;
    bool is_of_feet = rule == MOTION_FEET_GAP || rule == MOTION_GROUND_GAP;
    bool is_whole = links & (PLACEMENT | SKELETON);
    if (!links || RULES[cause->rule].severity < RULES[fault->rule].severity ||
        (is_of_feet && !is_whole && !cause->is_in_leg))
        return false;
    /* A seam has two sides, and the other metrics of a motion are of all actors together. */
    return cause->actor == fault->actor || (is_seam(fault) && !(links & (POSE | WEIGHTS))) ||
           (is_whole && fault->motion != NONE);
}

/* motion.md 5.4: a rule that a variant breaks in several motions is one fault, the worst. */
static void find_worst(struct variant_check *variant)
{
    struct fault_location *all = variant->locations.items;
    uint32_t worst[METRIC_COUNT][3];
    memset(worst, 0xFF, sizeof worst);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < variant->locations.count; i++) {
            int kind = all[i].rule == MOTION_HARMLESS     ? 1
                       : all[i].rule == MOTION_NOT_FINITE ? 2
                                                          : 0;
            uint32_t *known = &worst[all[i].metric][kind];
            if (all[i].motion != NONE && (*known == NONE || all[i].figure > all[*known].figure))
                *known = i;
            /* What is harmless in one motion and a fault in another is that fault. */
            uint32_t fault = kind == 1 ? worst[all[i].metric][0] : NONE;
            all[i].worst = all[i].motion == NONE ? i : fault == NONE ? *known : fault;
            all[i].cause = NONE;
        }
    }
}

const char *slot_of(const struct variant_check *variant, const struct fault_location *fault)
{
    return fault->motion == NONE ? variant->pairings[fault->actor].key : NULL;
}

static void accept(struct check *check, const struct variant_check *variant,
                   struct fault_location *fault)
{
    struct accepted *accepted = check->options.accepted;
    struct acceptance *entry =
        accepted
            ? accepted_find(accepted, fault->rule, variant->figure->name, slot_of(variant, fault))
            : NULL;
    if (!entry)
        return;
    struct arena *arena = check->scene->arena;
    bool has_why = entry->why && *entry->why;
    entry->is_used = true;
    if (fault->figure <= entry->up_to) {
        fault->acceptance =
            format_string(arena, "%s accepts %s up to %s%s%.200s%s", path_name(accepted->path),
                          RULES[fault->rule].id, significant(entry->up_to, 9), has_why ? " (" : "",
                          has_why ? entry->why : "", has_why ? ")" : "");
    } else {
        fault->message = format_string(
            arena, "%s; its figure has grown to %s, past the accepted %s", fault->message,
            significant(fault->figure, 9), significant(entry->up_to, 9));
    }
}

/* An accepted cause covers no warning, since that may grow while the cause's figure does not. */
static uint32_t cause_of(const struct variant_check *variant, uint32_t index)
{
    const struct fault_location *all = variant->locations.items;
    for (uint32_t i = 0; i < variant->locations.count; i++) {
        if (all[i].worst == i &&
            (!all[i].acceptance || RULES[all[index].rule].severity == MODREF_NOTE) &&
            explains(&all[i], &all[index]))
            return i;
    }
    return NONE;
}

void find_causes(struct check *check, struct variant_check *variant)
{
    struct fault_location *all = variant->locations.items;
    uint32_t count = (uint32_t)variant->locations.count;
    find_worst(variant);
    for (uint32_t i = 0; i < count; i++) {
        if (all[i].worst == i)
            accept(check, variant, &all[i]);
    }
    /* The table has no loops, so each chain of causes ends. */
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t next = all[i].worst == i && !all[i].acceptance ? cause_of(variant, i) : NONE;
             next != NONE; next = cause_of(variant, next))
            all[i].cause = next;
    }
    for (uint32_t i = 0; i < count; i++) {
        all[i].cause = all[all[i].worst].cause;
        all[i].acceptance = all[all[i].worst].acceptance;
    }
}

bool is_ignored(const struct check *check, const struct variant_check *variant,
                const struct fault_location *fault)
{
    const bool *ignored = check->scene->arena->job->options.ignored;
    return ignored[fault->rule] ||
           (fault->cause != NONE && ignored[variant->locations.items[fault->cause].rule]);
}
