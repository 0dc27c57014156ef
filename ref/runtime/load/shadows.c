/* spec/runtime.md 6.3 and 6.4: Android's shadow proxies, which would keep the old silhouette. */
#include "runtime/load/preparation.h"

static void disable_proxy(struct preparation *work, const struct game_renderer *proxy)
{
    const struct game_renderer **slot = LIST_ADD(work->scratch, work->disabled_proxies);
    if (slot)
        *slot = proxy;
}

typedef bool ownership(struct preparation *work, const struct game_renderer *renderer,
                       const struct game_renderer *proxy);

struct owners {
    size_t count;
    struct part *changed; /* one of them, or NULL */
};

static struct owners find_owners(struct preparation *work, const struct game_renderer *proxy,
                                 ownership *owns)
{
    struct owners owners = {0};
    for (size_t i = 0; i < work->parts.count; i++) {
        struct part *part = &work->parts.items[i];
        if (is_changed(part) && owns(work, part->receiver, proxy))
            owners.changed = part;
    }
    for (size_t i = 0; i < work->resource->renderers.count && owners.count < 2; i++)
        owners.count += owns(work, &work->resource->renderers.items[i], proxy);
    return owners;
}

/* runtime.md 6.3: a proxy's owners are the LOD1 renderers with its mesh object. */
static bool owns_in_world(struct preparation *work, const struct game_renderer *renderer,
                          const struct game_renderer *proxy)
{
    (void)work;
    return same_asset(renderer->mesh.asset, proxy->mesh.asset) &&
           in_region(renderer->path, LOD1_REGION);
}

/* The changed part X + `lod` whose proxy would be named X + `suffix`, or NULL. */
static const struct part *namesake(const struct preparation *work,
                                   const struct game_renderer *proxy, const char *lod,
                                   const char *suffix)
{
    const char *name = leaf_name(proxy->path);
    for (size_t i = 0; i < work->parts.count; i++) {
        const struct part *part = &work->parts.items[i];
        const char *leaf = leaf_name(part->receiver->path);
        size_t stem = strlen(leaf) - strlen(lod);
        if (is_changed(part) && ends_with(leaf, lod) && strncmp(name, leaf, stem) == 0 &&
            equal(name + stem, suffix))
            return part;
    }
    return NULL;
}

/* runtime.md 6.4: Windows leaves X_shadowProxyDesktop on when X_lod0 is changed. */
void note_desktop_shadows(struct preparation *work)
{
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *proxy = &work->resource->renderers.items[i];
        const struct part *part = in_region(proxy->path, DESKTOP_PROXY_REGION)
                                      ? namesake(work, proxy, "_lod0", "_shadowProxyDesktop")
                                      : NULL;
        if (part) {
            game_accepts(report(work->job, RUNTIME_SHADOW_WINDOWS, AT_PART(part),
                                "in %s, %s goes on casting the original's shadow",
                                work->resource->name, proxy->path));
        }
    }
}

/* runtime.md 6.3: a proxy is disabled if its one owner is changed or, with no owner, if its
 * namesake is. A changed part among several owners refuses the model. */
void take_over_world_shadows(struct preparation *work)
{
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *proxy = &work->resource->renderers.items[i];
        if (!in_region(proxy->path, MOBILE_PROXY_REGION))
            continue;
        struct owners owners = find_owners(work, proxy, owns_in_world);
        if (owners.changed && owners.count > 1) {
            fault(work, RUNTIME_SHADOW_WORLD, AT_PART(owners.changed),
                  world_refusal_line(work, RUNTIME_SHADOW_WORLD, 0),
                  "%s has the mesh of %s and of another LOD1 renderer", proxy->path,
                  owners.changed->receiver->path);
            return;
        }
        if (owners.count ? owners.changed : namesake(work, proxy, "_lod1", "_shadowProxyMobile"))
            disable_proxy(work, proxy);
    }
}

static bool shares_mesh(const struct game_renderer *renderer, const struct game_renderer *proxy)
{
    return same_asset(renderer->mesh.asset, proxy->mesh.asset) ||
           same_asset(renderer->shadow_mesh, proxy->mesh.asset);
}

static bool same_bones(const struct game_names *a, const struct game_names *b)
{
    bool same = a->list.count == b->list.count;
    for (size_t i = 0; same && i < a->list.count; i++)
        same = a->list.items[i] && b->list.items[i] && equal(a->list.items[i], b->list.items[i]);
    return same;
}

/* runtime.md 6.4: an owner lies outside Shadow_Proxy, and has the proxy's mesh, kind, bones and
 * mesh space. */
static bool owns_explicitly(struct preparation *work, const struct game_renderer *renderer,
                            const struct game_renderer *proxy)
{
    return shares_mesh(renderer, proxy) && !starts_with(renderer->path, "Shadow_Proxy/") &&
           renderer->is_static == proxy->is_static && same_bones(&renderer->bones, &proxy->bones) &&
           same_space(work, renderer, proxy);
}

/* A changed part that shares a mesh or a bone with the proxy, or NULL. */
static const struct part *related_part(const struct preparation *work,
                                       const struct names *changed_bones,
                                       const struct game_renderer *proxy)
{
    for (size_t i = 0; i < work->parts.count; i++) {
        if (is_changed(&work->parts.items[i]) && shares_mesh(work->parts.items[i].receiver, proxy))
            return &work->parts.items[i];
    }
    for (size_t i = 0; i < proxy->bones.list.count; i++) {
        const char *bone = proxy->bones.list.items[i];
        uint32_t component = bone ? names_find(changed_bones, bone) : NONE;
        if (component != NONE)
            return work->part_of[component];
    }
    return NULL;
}

/* runtime.md 6.4: a changed sole owner casts in its proxy's place. No changed part is one of
 * several owners, or shares a mesh or a bone with a proxy that has none. */
void take_over_explicit_shadows(struct preparation *work)
{
    struct names changed_bones = {.arena = work->scratch};
    for (size_t i = 0; i < work->parts.count; i++) {
        const struct part *part = &work->parts.items[i];
        for (size_t k = 0; is_changed(part) && k < part->receiver->bones.list.count; k++)
            names_add(&changed_bones, part->receiver->bones.list.items[k], part->id);
    }
    if (!work->resource->complete)
        leave_open(work, OPEN_SHADOWS);
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *proxy = &work->resource->renderers.items[i];
        if (!in_region(proxy->path, MOBILE_PROXY_REGION))
            continue;
        struct owners owners = find_owners(work, proxy, owns_explicitly);
        const struct part *concerned =
            owners.count ? owners.changed : related_part(work, &changed_bones, proxy);
        if (owners.changed && owners.count == 1) {
            disable_proxy(work, proxy);
            owners.changed->casts_shadows = true;
        } else if (concerned) {
            fault(work, RUNTIME_SHADOW_EXPLICIT, AT_PART(concerned),
                  game_text(work->job, RUNTIME_SHADOW_EXPLICIT, 0), "%s %s %s", proxy->path,
                  owners.count ? "belongs to another renderer as well as to"
                               : "has no owner, but shares a mesh or a bone with",
                  concerned->receiver->path);
            return;
        }
    }
}
