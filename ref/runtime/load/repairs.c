/* spec/runtime.md 4.3: the packages that the game repairs after a miss. */
#include "runtime/load/matching.h"

/* A renderer named like the declared mesh, which now holds another mesh or index count. */
struct repair {
    const char *id, *target;
    const char *resource; /* NULL for any of the target's */
    const char *declared_mesh, *held_mesh;
    uint32_t declared_count, held_count;
    /* Set for a repair that moves bone slots. It is only for component 1 of a legacy target, on
     * Windows, and for a receiver with this one material. */
    const char *material;
};

#define JSSPSI "chr_0036_jsspsi"

static const struct repair REPAIRS[] = {
    {"jsspsi-vfxpart01-cloth06-world", JSSPSI, JSSPSI "_postmodel",
     "S_actor_jsspsi_vfxpart_01_lod0", "S_actor_jsspsi_cloth_06_lod0", 4680, 4680, NULL},
    {"jsspsi-vfxpart01-cloth06-ui", JSSPSI, JSSPSI "_uimodel", "S_actor_jsspsi_vfxpart_01_lod0",
     "S_actor_jsspsi_cloth_06_lod0", 4680, 4680, NULL},
    {"jsspsi-vfxpart04-cloth08-world", JSSPSI, JSSPSI "_postmodel",
     "S_actor_jsspsi_vfxpart_04_lod0", "S_actor_jsspsi_cloth_08_lod0", 1752, 1752, NULL},
    {"jsspsi-vfxpart04-cloth08-ui", JSSPSI, JSSPSI "_uimodel", "S_actor_jsspsi_vfxpart_04_lod0",
     "S_actor_jsspsi_cloth_08_lod0", 1752, 1752, NULL},
    {"aurora-legacy-donor", "chr_0014_aurora", NULL, "S_actor_aurora_cloth_01_lod0",
     "S_actor_aurora_cloth_01_lod0", 87120, 87288, "M_actor_aurora_cloth_01"},
};

/* runtime.md 4.3: slots 37 to 43 become 38 to 44, 44 becomes 37, and 64 and 65 change places. */
uint32_t repaired_slot(const struct part *donor, uint32_t slot)
{
    if (!donor->has_moved_slots)
        return slot;
    if (slot >= 37 && slot <= 44)
        return slot == 44 ? 37 : slot + 1;
    return slot == 64 ? 65 : slot == 65 ? 64 : slot;
}

static bool is_in_scope(struct preparation *work, const struct part *part,
                        const struct repair *repair)
{
    const struct bem_target *target = &work->package->target;
    if (!equal(target->id, repair->target) ||
        !equal(part->component->mesh_name, repair->declared_mesh) ||
        part->component->original_index_count != repair->declared_count)
        return false;
    if (repair->material)
        return work->setup->platform == BEM_WINDOWS && !target->is_explicit && part->id == 1;
    return equal(base_name(work->scratch, work->resource->name), repair->resource);
}

static bool fits(const struct part *part, const struct repair *repair,
                 const struct game_renderer *renderer)
{
    const char *path = part->component->renderer_path;
    return equal(leaf_name(renderer->path), repair->declared_mesh) &&
           (!path || equal(renderer->path, path)) &&
           equal(renderer->mesh.asset.name, repair->held_mesh) &&
           mesh_index_count(&renderer->mesh) == repair->held_count && can_receive(part, renderer) &&
           (!repair->material || (renderer->materials.count == 1 &&
                                  equal(renderer->materials.items[0].name, repair->material)));
}

static void take(struct preparation *work, struct part *part, const struct game_renderer *receiver,
                 const char *id)
{
    part->receiver = receiver;
    tell_logged(work,
                tell(work, RUNTIME_REPAIR_APPLIED, AT_PART(part),
                     "%s (%s indices) no longer fits, and the game repairs that by taking %s "
                     "(%s indices) at %s",
                     part->component->mesh_name, grouped(part->component->original_index_count),
                     receiver->mesh.asset.name, grouped(mesh_index_count(&receiver->mesh)),
                     receiver->path),
                log_line(work, "%s%s", game_words(work, RUNTIME_REPAIR_APPLIED, 0), id));
}

/* No two candidates have one path, so at most one fits. */
static bool try_repair(struct preparation *work, struct part *part, const struct repair *repair,
                       const struct candidates *candidates)
{
    for (size_t i = 0; i < candidates->list.count; i++) {
        if (!fits(part, repair, candidates->list.items[i]))
            continue;
        if (repair->material) {
            part->has_moved_slots = true;
            leave_open(work, OPEN_REPAIR);
            log_unless_refused(work,
                               log_line(work, "%s%s", game_words(work, RUNTIME_REPAIR_APPLIED, 1),
                                        work->resource->name));
        }
        take(work, part, candidates->list.items[i], repair->id);
        return true;
    }
    return false;
}

/* The digit of a path Mesh_all/lod0/NAME to Mesh_all/lod3/NAME, or 0. */
static char lod_of(const char *path)
{
    for (char region[] = LOD0_REGION, *digit = strchr(region, '0'); *digit <= '3'; ++*digit) {
        if (in_region(path, region))
            return *digit;
    }
    return 0;
}

/* The length of a name without a final _lod and one digit. */
static size_t stem_length(const char *name)
{
    size_t length = strlen(name), suffix = strlen("_lod0");
    bool has_suffix = length >= suffix && starts_with(name + length - suffix, "_lod") &&
                      is_digit(name[length - 1]);
    return has_suffix ? length - suffix : length;
}

bool takes_sibling_lod(const struct preparation *work, const struct part *part)
{
    const char *path = part->component->renderer_path;
    return work->setup->platform == BEM_ANDROID && path && lod_of(path);
}

/* runtime.md 4.3: on Android an explicit component takes the first namesake in another LOD,
 * whatever its mesh. */
static bool try_sibling_lod(struct preparation *work, struct part *part,
                            const struct candidates *candidates)
{
    const char *path = part->component->renderer_path, *name = leaf_name(path);
    for (size_t i = 0; i < candidates->list.count; i++) {
        const struct game_renderer *renderer = candidates->list.items[i];
        const char *other = leaf_name(renderer->path);
        if (lod_of(renderer->path) && lod_of(renderer->path) != lod_of(path) &&
            stem_length(other) == stem_length(name) &&
            strncmp(other, name, stem_length(name)) == 0 && can_receive(part, renderer)) {
            take(work, part, renderer, "android-sibling-lod");
            return true;
        }
    }
    return false;
}

/* runtime.md 4.3: repairs are tried in the order of their table. A part that skip_validation has
 * let match gets only the one that moves bone slots. */
bool repair_part(struct preparation *work, struct part *part, const struct candidates *candidates)
{
    for (size_t i = 0; i < COUNT_OF(REPAIRS); i++) {
        const struct repair *repair = &REPAIRS[i];
        if ((!part->receiver || repair->material) && is_in_scope(work, part, repair) &&
            try_repair(work, part, repair, candidates))
            return true;
    }
    return !part->receiver && takes_sibling_lod(work, part) &&
           try_sibling_lod(work, part, candidates);
}
