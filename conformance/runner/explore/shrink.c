/* Takes from a specimen whatever the disagreement does not need. The reference is asked first,
 * since most cuts break the package in another way, and the implementation may be slow. */
#include "explore/explorer.h"

enum { SECONDS_TO_SHRINK = 20 };

typedef struct {
    explorer *job;
    specimen *best, trial;
    disagreement *found;
    double deadline;
    bool has_shrunk;
} shrinker;

static specimen *begin(shrinker *s)
{
    copy_specimen(&s->trial, s->best);
    return &s->trial;
}

/* Keeps the trial if it disagrees as before. */
static bool try_it(shrinker *s)
{
    disagreement found = {0};
    reply wanted = {.kind = CANNOT_JUDGE};
    if (os_seconds() < s->deadline)
        wanted = ask_reference(s->job, &s->trial);
    bool holds_still = wanted.kind != CANNOT_JUDGE && same(rule_of(&wanted), s->found->rule.data) &&
                       disagrees(s->job, &s->trial, &wanted, &found) &&
                       is_same_kind(&found, s->found);
    free_reply(&wanted);
    free_specimen(holds_still ? s->best : &s->trial);
    free_disagreement(holds_still ? s->found : &found);
    if (holds_still) {
        *s->best = s->trial;
        *s->found = found;
    }
    s->has_shrunk |= holds_still;
    return holds_still;
}

/* Nodes are numbered in the order of the text, so that a copy's can be found. */
static struct pick find_node(cJSON *parent, size_t *number)
{
    for (cJSON *node = parent->child; node; node = node->next) {
        if ((*number)-- == 0)
            return (struct pick){parent, node};
        struct pick inner = find_node(node, number);
        if (inner.node)
            return inner;
    }
    return (struct pick){0};
}

static struct pick node_at(const specimen *sample, size_t number)
{
    return find_node(sample->draft.manifest, &number);
}

static void lower_references(cJSON *json, const char *key, uint32_t removed)
{
    for (cJSON *node = json->child; node; node = node->next) {
        const char *name = node->string ? node->string : json->string;
        if (cJSON_IsNumber(node) && name && in_comma_list(name, key) && loose_u32(node) >= removed)
            cJSON_SetNumberHelper(node, MAX(node->valuedouble - 1, 0));
        lower_references(node, key, removed);
    }
}

static void remove_item(cJSON *list, uint32_t position)
{
    cJSON_Delete(cJSON_DetachItemViaPointer(list, loose_item(list, position)));
}

/* Items that others name by position. */
static void mend_after_removal(struct draft *draft, const char *list, uint32_t position)
{
    cJSON *manifest = draft->manifest;
    if (same(list, "meshes"))
        lower_references(manifest, "mesh", position);
    if (same(list, "textures"))
        lower_references(manifest, "textures,texture", position);
    if (!same(list, "components"))
        return;
    if (loose_item(loose_member(manifest, "component_rules"), position))
        remove_item(loose_member(manifest, "component_rules"), position);
    EACH(appearance, manifest, "appearances")
    if (loose_item(loose_member(appearance, "components"), position))
        remove_item(loose_member(appearance, "components"), position);
    lower_references(manifest, "id,target,component,material_component", position + 1);
}

/* With `and_later`, the items after it go too, which halves a long list at once. */
static bool try_removing(shrinker *s, size_t number, bool and_later)
{
    struct draft *draft = &begin(s)->draft;
    struct pick at = node_at(&s->trial, number);
    if (!at.parent)
        return false;
    uint32_t position = 0;
    for (const cJSON *item = at.parent->child; item != at.node; item = item->next)
        position++;
    bool is_table = cJSON_IsObject(at.node) && cJSON_IsArray(at.parent) && at.parent->string;
    for (cJSON *next; at.node; at.node = and_later ? next : NULL) {
        next = at.node->next;
        cJSON_Delete(cJSON_DetachItemViaPointer(at.parent, at.node));
        if (is_table && !and_later)
            mend_after_removal(draft, at.parent->string, position);
    }
    return try_it(s);
}

static bool try_halving(shrinker *s, size_t number)
{
    const cJSON *node = node_at(s->best, number).node;
    if (!node || !cJSON_IsNumber(node) || node->valuedouble < 6 || !node->string ||
        !in_comma_list(node->string, "vertex_count,count,width,height"))
        return false;
    struct draft *draft = &begin(s)->draft;
    uint32_t half_in_triangles = loose_u32(node) / 6 * 3;
    cJSON_SetNumberHelper(node_at(&s->trial, number).node, half_in_triangles);
    if (draft->minor == 0)
        repair_manifest(draft);
    repair_payloads(draft);
    return try_it(s);
}

static void shrink_manifest(shrinker *s)
{
    struct pick at;
    for (size_t number = 0; (at = node_at(s->best, number)).node && os_seconds() < s->deadline;) {
        bool has_long_tail = cJSON_IsArray(at.parent) && at.node->next && at.node->next->next;
        if (!(has_long_tail && try_removing(s, number, true)) && !try_removing(s, number, false) &&
            !try_halving(s, number))
            number++;
    }
}

static void remove_payload(struct draft *draft, uint32_t id)
{
    bytes_free(&draft->payloads[id]);
    for (uint32_t i = id; i + 1 < draft->payload_count; i++) {
        draft->payloads[i] = draft->payloads[i + 1];
        draft->compressed[i] = draft->compressed[i + 1];
    }
    draft->payloads[--draft->payload_count] = (struct bytes){0};
    lower_references(draft->manifest, "payload,indices,preview", id + 1);
}

static void shrink_payloads(shrinker *s)
{
    for (uint32_t id = s->best->draft.payload_count; id-- > 0;) {
        remove_payload(&begin(s)->draft, id);
        if (try_it(s) || s->best->draft.compressed[id] || s->best->draft.payloads[id].size < 100)
            continue;
        begin(s)->draft.compressed[id] = true;
        try_it(s);
    }
}

static void simplify_question(shrinker *s)
{
    const exploration *run = s->job->run;
    if (s->best->container != IN_BINARY && run->containers[IN_BINARY]) {
        begin(s)->container = IN_BINARY;
        try_it(s);
    }
    for (bool more = true; more && s->best->after; more = try_it(s))
        begin(s)->after--;
    for (bool more = true; more && s->best->before; more = try_it(s))
        begin(s)->before--;
    for (int part = cJSON_GetArraySize(s->best->selection); part-- > 0;) {
        cJSON_DeleteItemFromArray(begin(s)->selection, part);
        try_it(s);
    }
}

void shrink(explorer *job, specimen *sample, disagreement *found)
{
    shrinker s = {.job = job,
                  .best = sample,
                  .found = found,
                  .deadline = os_seconds() + SECONDS_TO_SHRINK,
                  .has_shrunk = true};
    simplify_question(&s);
    while (s.has_shrunk && os_seconds() < s.deadline) {
        s.has_shrunk = false;
        shrink_manifest(&s);
        shrink_payloads(&s);
    }
}
