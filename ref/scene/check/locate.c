/* Which bone and mesh a warning is about (spec/motion.md 5.3). */
#include "core/text.h"
#include "scene/check/state.h"

#include <math.h>

/* The site with the highest score so far. */
struct search {
    uint32_t actor;
    struct meter *own, *baseline; /* the baseline may be NULL */
    struct arena *scratch;
    bool does_harm;
    double best;
    struct site site;
};

static void offer(struct search *search, double score, uint32_t mesh, uint32_t node, uint32_t other)
{
    if (score > search->best) {
        search->best = score;
        search->site = (struct site){search->actor, mesh, node, other};
    }
}

static const char *bone_name(const struct meter *meter, const struct patch *patch)
{
    return meter->pose->skeleton->nodes[patch->node].name;
}

/* The patch that adds the most distance beyond what the baseline has on a bone of that name. */
static void locate_tear(struct search *search)
{
    const struct meter *own = search->own, *stock = search->baseline;
    struct names patches = {.arena = search->scratch};
    for (uint32_t i = 0; i < stock->layout->patches.count; i++) {
        const struct patch *patch = &stock->layout->patches.items[i];
        if (meter_has_segment(stock, patch->node))
            names_add(&patches, bone_name(stock, patch), i);
    }
    for (size_t i = 0; i < own->layout->patches.count; i++) {
        const struct patch *patch = &own->layout->patches.items[i];
        if (!meter_has_segment(own, patch->node))
            continue;
        uint32_t pair = names_find(&patches, bone_name(own, patch));
        double usual = pair == NONE
                           ? 0
                           : stock->sums[pair].distance / stock->layout->patches.items[pair].count;
        offer(search, own->sums[i].distance - usual * patch->count, patch->mesh, patch->node, NONE);
    }
}

static float posed_distance(const struct meter *meter, uint32_t node, uint32_t vertex)
{
    struct segment segment = meter_segment(meter, node);
    return node == NONE ? INFINITY
                        : segment_distance(&segment, &meter->positions[3 * (size_t)vertex]);
}

/* Of the edge's two ends, the one that lies nearer to its bone tells where on the body it is. */
static void locate_stretch(struct search *search)
{
    struct meter *meter = search->own;
    const struct mesh_layout *layout =
        search->does_harm ? meter->reading.most_ripped : meter->reading.most_stretched;
    if (!layout)
        return;
    meter_pose_mesh(meter, layout);
    const struct walk *walk = search->does_harm ? &layout->tears : &layout->edges;
    const float *factors = meter->factors + (search->does_harm ? layout->edges.steps : 0);
    struct edge worst = walk_step(walk, 0);
    float most = 0;
    for (size_t i = 0; i < walk->steps; i++) {
        struct edge edge = walk_step(walk, i);
        float stretch = squared_length(meter->positions, edge) * factors[i];
        if (stretch > most || (stretch == most && edge.from < worst.from)) {
            most = stretch;
            worst = edge;
        }
    }
    const struct mesh *mesh = &meter->layout->model->meshes[layout->mesh];
    uint32_t from = dominant_bone(mesh, worst.from), to = dominant_bone(mesh, worst.to);
    bool from_is_nearer =
        posed_distance(meter, from, worst.from) <= posed_distance(meter, to, worst.to);
    offer(search, most, layout->mesh, from_is_nearer ? from : to,
          from == to       ? NONE
          : from_is_nearer ? to
                           : from);
}

/* The patch of a foot that lies furthest to the side of its bone, by its count of vertices. */
static void locate_feet(struct search *search)
{
    const struct meter *meter = search->own;
    for (size_t i = 0; i < meter->layout->patches.count; i++) {
        const struct patch *patch = &meter->layout->patches.items[i];
        if (patch->foot != NO_SIDE) {
            double bone_x = meter->pose->world[patch->node].at[0][3];
            offer(search, fabs(meter->sums[i].x - bone_x * patch->count), patch->mesh, patch->node,
                  NONE);
        }
    }
}

static void locate_ground(struct search *search)
{
    const struct meter *meter = search->own;
    bool is_of_feet = search->does_harm && !isnan(meter->reading.sole);
    for (size_t i = 0; i < meter->layout->patches.count; i++) {
        const struct patch *patch = &meter->layout->patches.items[i];
        if (!is_of_feet || is_in_limb(&meter->layout->anatomy, patch->node, FOOT))
            offer(search, -meter->sums[i].lowest, patch->mesh, patch->node, NONE);
    }
}

/* The first bone that lies no further out than the one above it, and a mesh on it if there is one.
 */
static void locate_chain(struct search *search)
{
    const struct model_layout *layout = search->own->layout;
    const double *x = search->own->reading.leg_x;
    uint32_t node = layout->left_leg[fabs(x[0]) < fabs(x[1]) ? 2 : 1];
    if (node == NONE)
        return;
    offer(search, 0, NONE, node, NONE);
    for (size_t i = 0; i < layout->patches.count; i++) {
        const struct patch *patch = &layout->patches.items[i];
        if (patch->node == node)
            offer(search, patch->count, patch->mesh, node, NONE);
    }
}

/* The largest patch on a bone that has no track. */
static void locate_match(struct search *search)
{
    const struct meter *meter = search->own;
    for (size_t i = 0; i < meter->layout->patches.count; i++) {
        const struct patch *patch = &meter->layout->patches.items[i];
        if (patch->node != NONE && meter->clip->track_of_node[patch->node] == NONE)
            offer(search, patch->count, patch->mesh, patch->node, NONE);
    }
}

struct site locate(enum metric metric, bool does_harm, const struct variant_check *variant,
                   struct performer *performers, struct arena *scratch)
{
    static void (*const locators[METRIC_COUNT])(struct search *) = {
        [METRIC_JOINT_TEAR] = locate_tear, [METRIC_EDGE_STRETCH] = locate_stretch,
        [METRIC_FEET_GAP] = locate_feet,   [METRIC_GROUND_GAP] = locate_ground,
        [METRIC_LEG_CHAIN] = locate_chain, [METRIC_MATCH_RATE] = locate_match};
    bool is_paired_only = metric == METRIC_JOINT_TEAR || metric == METRIC_EDGE_STRETCH;
    struct search search = {
        .scratch = scratch, .does_harm = does_harm, .best = -INFINITY, .site = NOWHERE};
    for (; search.actor < variant->figure->actors.count; search.actor++) {
        const struct pairing *pairing = &variant->pairings[search.actor];
        search.own = &performers[pairing->subject].meter;
        search.baseline = pairing->baseline == NONE ? NULL : &performers[pairing->baseline].meter;
        if (!is_paired_only || (search.baseline && is_compared(variant, pairing)))
            locators[metric](&search);
    }
    return search.site;
}
