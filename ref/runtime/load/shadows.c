/* spec/runtime.md 6.3 to 6.5: shadow proxies, which would keep the old silhouette. */
#include "runtime/load/preparation.h"

typedef bool ownership(struct preparation *work, const struct game_renderer *renderer,
                       const struct game_renderer *proxy);

/* 0, 1, or 2 for more. */
static size_t count_owners(struct preparation *work, const struct game_renderer *proxy,
                           ownership *owns)
{
    size_t count = 0;
    for (size_t i = 0; i < work->resource->renderers.count && count < 2; i++)
        count += owns(work, &work->resource->renderers.items[i], proxy);
    return count;
}

static void disable_proxy(struct preparation *work, const struct game_renderer *proxy)
{
    const struct game_renderer **slot = LIST_ADD(work->scratch, work->disabled_proxies);
    if (slot)
        *slot = proxy;
}

/* runtime.md 6.4: a part starts casting only if it is visible, and its proxy was on. */
static void cast_in_place_of(struct part *part, const struct game_renderer *proxy)
{
    part->casts_shadows |= part->mesh && part->receiver->enabled && proxy->enabled;
}

/* True for a part X + `lod` and a proxy X + `suffix`. */
static bool is_namesake(const struct part *part, const struct game_renderer *proxy, const char *lod,
                        const char *suffix)
{
    const char *name = leaf_name(proxy->path), *leaf = leaf_name(part->receiver->path);
    size_t stem = strlen(leaf) - strlen(lod);
    return ends_with(leaf, lod) && strncmp(name, leaf, stem) == 0 && equal(name + stem, suffix);
}

/* runtime.md 6.3: a proxy's owners are the LOD1 renderers with its mesh object. */
static bool owns_in_world(struct preparation *work, const struct game_renderer *renderer,
                          const struct game_renderer *proxy)
{
    (void)work;
    return same_asset(renderer->mesh.asset, proxy->mesh.asset) &&
           in_region(renderer->path, LOD1_REGION);
}

/* runtime.md 6.3: a proxy is disabled if its one owner is changed or, with no owner, if its
 * namesake is. A changed part among several owners refuses the model. */
static void take_over_world_proxy(struct preparation *work, const struct game_renderer *proxy)
{
    size_t owners = count_owners(work, proxy, owns_in_world);
    for (size_t i = 0; i < work->parts.count; i++) {
        const struct part *part = &work->parts.items[i];
        if (!is_changed(part) ||
            !(owners ? owns_in_world(work, part->receiver, proxy)
                     : is_namesake(part, proxy, "_lod1", "_shadowProxyMobile")))
            continue;
        turn_to_part(work, part);
        if (owners <= 1) {
            disable_proxy(work, proxy);
        } else {
            fault(work, RUNTIME_SHADOW_WORLD, AT_PART(part),
                  world_refusal_line(work, RUNTIME_SHADOW_WORLD, 0),
                  "%s has the mesh of %s and of another LOD1 renderer", proxy->path,
                  part->receiver->path);
        }
    }
}

void take_over_world_shadows(struct preparation *work)
{
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        if (in_region(work->resource->renderers.items[i].path, MOBILE_PROXY_REGION))
            take_over_world_proxy(work, &work->resource->renderers.items[i]);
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

static struct names bone_set(struct arena *arena, const struct game_renderer *renderer)
{
    struct names bones = {.arena = arena};
    for (size_t i = 0; i < renderer->bones.list.count; i++) {
        if (renderer->bones.list.items[i])
            names_add(&bones, renderer->bones.list.items[i], 0);
    }
    return bones;
}

/* runtime.md 6.4: two renderers without bones count as sharing them. */
static bool shares_bones(const struct game_renderer *receiver, const struct game_renderer *proxy,
                         const struct names *proxy_bones)
{
    for (size_t i = 0; i < receiver->bones.list.count; i++) {
        if (names_find(proxy_bones, receiver->bones.list.items[i]) != NONE)
            return true;
    }
    return !receiver->bones.list.count && !proxy->bones.list.count;
}

/* runtime.md 6.4: a changed sole owner casts in its proxy's place. No changed part is one of
 * several owners, or shares a mesh or a bone with a proxy that has none. */
static void take_over_explicit_proxy(struct preparation *work, const struct game_renderer *proxy)
{
    size_t owners = count_owners(work, proxy, owns_explicitly);
    struct names bones = owners ? (struct names){0} : bone_set(work->scratch, proxy);
    for (size_t i = 0; i < work->parts.count; i++) {
        struct part *part = &work->parts.items[i];
        const struct game_renderer *receiver = part->receiver;
        if (!is_changed(part) || receiver->is_assumed ||
            !(owners ? owns_explicitly(work, receiver, proxy)
                     : shares_mesh(receiver, proxy) || shares_bones(receiver, proxy, &bones)))
            continue;
        turn_to_part(work, part);
        if (owners == 1) {
            disable_proxy(work, proxy);
            cast_in_place_of(part, proxy);
        } else {
            fault(work, RUNTIME_SHADOW_EXPLICIT, AT_PART(part),
                  game_words(work, RUNTIME_SHADOW_EXPLICIT, 0), "%s %s %s", proxy->path,
                  owners                       ? "belongs to another renderer as well as to"
                  : receiver->bones.list.count ? "has no owner, but shares a mesh or a bone with"
                                               : "has no owner, and the game takes it to go with",
                  receiver->path);
        }
    }
}

void take_over_explicit_shadows(struct preparation *work)
{
    if (!work->resource->complete)
        leave_open(work, OPEN_SHADOWS);
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *proxy = &work->resource->renderers.items[i];
        if (!in_region(proxy->path, MOBILE_PROXY_REGION))
            continue;
        /* The owner could be among the renderers that are not listed. */
        if (work->resource->complete || count_owners(work, proxy, owns_explicitly))
            take_over_explicit_proxy(work, proxy);
    }
}

/* runtime.md 6.5: a desktop proxy's owners are the LOD0 renderers with its mesh object. */
static bool owns_on_desktop(struct preparation *work, const struct game_renderer *renderer,
                            const struct game_renderer *proxy)
{
    (void)work;
    return shares_mesh(renderer, proxy) && in_region(renderer->path, LOD0_REGION);
}

/* runtime.md 6.5: the takeover is declined if a changed part is one of several owners, or its proxy
 * has more bones than it. True if so. */
static bool declines(struct preparation *work, const struct part *part,
                     const struct game_renderer *proxy, size_t owners)
{
    if (owners <= 1 && proxy->bones.list.count <= part->receiver->bones.list.count)
        return false;
    turn_to_part(work, part);
    tell(work, RUNTIME_SHADOW_WINDOWS, AT_PART(part),
         "the model keeps its old shadow, because %s %s %s", proxy->path,
         owners > 1 ? "belongs to another renderer as well as to" : "has more bones than",
         part->receiver->path);
    return true;
}

/* runtime.md 6.5: unless it is declined, the proxy of each changed part is disabled, and the part
 * casts in its place. */
void take_over_desktop_shadows(struct preparation *work)
{
    LIST(struct takeover {
        struct part *part;
        const struct game_renderer *proxy;
    })
    takeovers = {0};
    bool declined = false;
    for (size_t i = 0; i < work->resource->renderers.count; i++) {
        const struct game_renderer *proxy = &work->resource->renderers.items[i];
        if (!in_region(proxy->path, DESKTOP_PROXY_REGION))
            continue;
        size_t owners = count_owners(work, proxy, owns_on_desktop);
        for (size_t k = 0; k < work->parts.count; k++) {
            struct part *part = &work->parts.items[k];
            if (!is_changed(part) ||
                !(owners ? owns_on_desktop(work, part->receiver, proxy)
                         : is_namesake(part, proxy, "_lod0", "_shadowProxyDesktop")))
                continue;
            declined |= declines(work, part, proxy, owners);
            struct takeover *takeover = LIST_ADD(work->scratch, takeovers);
            if (takeover)
                *takeover = (struct takeover){part, proxy};
        }
    }
    if (declined)
        log_unless_refused(work, game_words(work, RUNTIME_SHADOW_WINDOWS, 0));
    for (size_t i = 0; !declined && i < takeovers.count; i++) {
        disable_proxy(work, takeovers.items[i].proxy);
        cast_in_place_of(takeovers.items[i].part, takeovers.items[i].proxy);
    }
}
