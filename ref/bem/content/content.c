/* spec/bem.md 1.4 and 1.5: the content rules. Every use of a payload is listed first, and the
 * payloads are then read in their order, which is the cheap one in an archive. */
#include "bem/content/content.h"

#include "bem/deform.h"
#include "bem/validate.h"
#include "core/text.h"

struct use {
    struct role role;
    uint32_t mesh;
    uint32_t item; /* the appearance, draw, stream or channel */
    uint32_t frame;
    struct use *next;
};

struct content {
    struct job *job;
    struct bem_package *package;
    const struct bem_selection *selection; /* NULL for the whole package */
    struct arena arena;
    struct use **uses;  /* by payload */
    struct scan *first; /* by payload: the pass for its first use */
    struct mesh_findings *meshes;
};

static void add_use(struct content *content, uint32_t payload, struct use use)
{
    struct use *added = payload == NONE ? NULL : NEW(&content->arena, struct use, 1);
    if (added) {
        *added = use;
        added->next = content->uses[payload];
        content->uses[payload] = added;
    }
}

static void list_vertex_uses(struct content *content, const struct bem_mesh *mesh, uint32_t m)
{
    const struct bem_stream *skin = &mesh->streams[BEM_SKIN_STREAM];
    if (mesh->skin_declared)
        add_use(content, skin->payload,
                (struct use){{AS_SKIN, .record_size = skin->stride}, .mesh = m});
    const struct bem_attribute *position = bem_find_attribute(mesh, BEM_POSITION);
    if (!position || position->format > BEM_F16)
        return;
    const struct bem_stream *stream = &mesh->streams[position->stream];
    if (stream->stride > PAYLOAD_CHUNK)
        job_over_limit(content->job, "mesh %u has a stride over the limit of 128 KiB", m);
    struct role role = {.kind = AS_POSITIONS,
                        .record_size = stream->stride,
                        .offset = position->offset,
                        .format = position->format,
                        .dimension = position->dimension};
    add_use(content, stream->payload, (struct use){role, .mesh = m});
}

static void list_mesh_uses(struct content *content, uint32_t m)
{
    const struct bem_mesh *mesh = &content->package->meshes[m];
    if (mesh->vertex_count == 0)
        return;
    list_vertex_uses(content, mesh, m);
    struct role indices = {AS_INDICES, .record_size = mesh->index_size};
    add_use(content, mesh->indices, (struct use){indices, .mesh = m, .item = NONE});
    for (uint32_t d = mesh->draw_count; d-- > 0;) {
        if (!content->selection || bem_holds(content->selection, &mesh->draws[d].when))
            add_use(content, mesh->draws[d].indices, (struct use){indices, .mesh = m, .item = d});
    }
    for (size_t i = 0; i < mesh->channels.count; i++) {
        const struct bem_channel *channel = mesh->channels.items[i];
        for (uint32_t f = 0; f < channel->frame_count; f++) {
            struct role deltas = {AS_DELTAS, .count = channel->frames[f].count,
                                  .vertex_count = mesh->vertex_count};
            add_use(
                content, channel->frames[f].payload,
                (struct use){deltas, m, (uint32_t)(channel - content->package->channels), f, NULL});
        }
    }
}

static void list_previews(struct content *content)
{
    const struct bem_group *appearances = content->package->groups;
    for (uint32_t i = 0; i < appearances->choice_count; i++)
        add_use(content, appearances->choices[i].preview,
                (struct use){{.kind = AS_PREVIEW}, .item = i});
}

static bool has_excess(const struct scan *scan, uint32_t limit)
{
    return scan->limit == limit ? scan->over.count : scan->largest >= limit;
}

/* "index 7 is 30, and 12 more", or what is known of a payload scanned against another limit. */
static const char *describe_excess(struct content *content, const struct scan *scan, uint32_t limit,
                                   const char *record, const char *holds, const char *records)
{
    if (scan->limit != limit)
        return format_string(&content->arena, "some %s %s %u", record, holds, scan->largest);
    return format_string(&content->arena, "%s %" PRIu64 " %s %.0f%s", record, scan->over.first,
                         holds, scan->over.first_value, and_more(scan->over.count, records));
}

/* bem.md 7.5: every index is less than the mesh's vertex_count. scan_indices has the test. */
static void judge_indices(struct content *content, const struct use *use, const struct scan *scan,
                          uint32_t limit)
{
    if (!has_excess(scan, limit))
        return;
    report(content->job, BEM_INDEX_RANGE,
           use->item == NONE ? at_pointer("/meshes/%u/indices", use->mesh)
                             : at_pointer("/meshes/%u/draws/%u/indices", use->mesh, use->item),
           "the mesh has %u vertices, but %s", limit,
           describe_excess(content, scan, limit, "index", "is", "indices"));
}

/* bem.md 7.6: the four bone indices of a vertex lie in the palette, and its weights sum to 1 +-
 * 0.01. scan_skin has the tests. */
static void judge_skin(struct content *content, const struct use *use, const struct scan *scan,
                       uint32_t limit)
{
    struct place place = at_pointer("/meshes/%u/streams/2", use->mesh);
    if (limit && has_excess(scan, limit)) {
        report(content->job, BEM_SKIN_INDEX, place, "the palette has %u bones, but %s", limit,
               describe_excess(content, scan, limit, "vertex", "names bone", "vertices"));
    }
    struct tally wrong = scan->invalid;
    if (!wrong.count)
        return;
    const char *value = significant(wrong.first_value, 5);
    const char *more = also_in(wrong.count, wrong.count == 2 ? "vertex" : "vertices");
    if (wrong.first_value < 0) {
        report(content->job, BEM_SKIN_WEIGHT_SUM, place,
               "vertex %" PRIu64 " of mesh %u has a negative bone weight, %s%s", wrong.first,
               use->mesh, value, more);
    } else {
        report(content->job, BEM_SKIN_WEIGHT_SUM, place,
               "the bone weights of vertex %" PRIu64 " of mesh %u add up to %s instead of 1%s",
               wrong.first, use->mesh, value, more);
    }
}

/* bem.md 9.3: a delta payload is a header that repeats the frame's count and encoding, and then
 * finite deltas for distinct vertices of the mesh. scan_deltas has the tests. */
static void judge_deltas(struct content *content, const struct use *use, const struct scan *scan,
                         uint32_t limit)
{
    struct job *job = content->job;
    struct place place = at_pointer("/mesh_deformations/%u/frames/%u", use->item, use->frame);
    uint64_t errors = job->errors;
    if (scan->form == BAD_SIZE)
        report(job, BEM_DELTA_SIZE, place, "the payload is not a header and %u records",
               use->role.count);
    if (scan->form == BAD_HEADER)
        report(job, BEM_DELTA_HEADER, place,
               "the payload's header does not state the frame's count and encoding");
    if (scan->form == HEADER_TOLERATED)
        report(job, BEM_DELTA_HEADER, place,
               "the payload's header is over 4096 bytes, has a BOM or repeats a key");
    if (scan->over.count) {
        report(job, BEM_DELTA_VERTEX, place, "the mesh has %u vertices, but %s", limit,
               describe_excess(content, scan, limit, "record", "names vertex", "records"));
    }
    if (scan->repeated.count) {
        report(job, BEM_DELTA_VERTEX, place, "record %" PRIu64 " names vertex %.0f again%s",
               scan->repeated.first, scan->repeated.first_value,
               and_more(scan->repeated.count, "records"));
    }
    if (scan->invalid.count) {
        report(job, BEM_DELTA_FINITE, place, "the delta of vertex %.0f is not finite%s",
               scan->invalid.first_value, and_more(scan->invalid.count, "records"));
    }
    content->meshes[use->mesh].sound_frames += job->errors == errors;
    content->meshes[use->mesh].reach += f32_from_bits(scan->largest);
}

/* Reports what a pass found. bem.md 6.2: a preview starts with the PNG signature. */
static void judge(struct content *content, const struct use *use, const struct scan *scan,
                  uint32_t limit)
{
    if (use->role.kind == AS_INDICES)
        judge_indices(content, use, scan, limit);
    else if (use->role.kind == AS_SKIN)
        judge_skin(content, use, scan, limit);
    else if (use->role.kind == AS_DELTAS)
        judge_deltas(content, use, scan, limit);
    else if (use->role.kind == AS_POSITIONS)
        content->meshes[use->mesh].positions = scan;
    else if (scan->form != WELL_FORMED)
        report(content->job, BEM_PREVIEW, at_pointer("/appearances/%u/preview", use->item),
               "the preview is not a PNG");
}

static uint32_t limit_of(const struct content *content, const struct use *use)
{
    if (use->role.kind == AS_PREVIEW)
        return 0;
    const struct bem_mesh *mesh = &content->package->meshes[use->mesh];
    return use->role.kind == AS_SKIN ? mesh->bone_count : mesh->vertex_count;
}

bool charge_rescan(struct bem_container *container, uint32_t id)
{
    uint64_t size = container->payloads[id].size;
    return job_charge_decoded(container->job, size) &&
           bem_charge_reread(container, size / SCANS_PER_REREAD);
}

static struct scan scan_for(const struct content *content, const struct use *use)
{
    return use ? (struct scan){.role = use->role, .limit = limit_of(content, use)}
               : (struct scan){.role.kind = AS_BYTES};
}

/* bem.md 3.4: a payload is decoded even if nothing refers to it. It is read once for each role. */
static void check_payload(struct content *content, uint32_t id)
{
    struct bem_container *container = &content->package->container;
    struct scan *scans = &content->first[id];
    if (!scans->decoded)
        run_scan(scans, container, id);
    for (const struct use *use = content->uses[id]; use; use = use->next) {
        struct scan *scan = scans;
        while (scan && memcmp(&scan->role, &use->role, sizeof use->role) != 0)
            scan = scan->next;
        if (!scan) {
            /* The first pass was counted with the directory. */
            scan = NEW(&content->arena, struct scan, 1);
            if (!scan || !charge_rescan(container, id))
                return;
            *scan = scan_for(content, use);
            scan->next = scans;
            scans = scan;
            run_scan(scan, container, id);
        }
        if (!scan->decoded)
            return;
        judge(content, use, scan, limit_of(content, use));
    }
}

/* bem.md 1.5: a validator reads every payload, and a loader those that its selection reads. */
static void check_content(struct content *content)
{
    struct bem_package *package = content->package;
    struct bem_usage usage = {0}; /* without a selection, everything is read */
    content->uses = NEW(&content->arena, struct use *, package->container.payload_count);
    content->first = NEW(&content->arena, struct scan, package->container.payload_count);
    content->meshes = NEW(&content->arena, struct mesh_findings, package->mesh_count);
    if (content->selection)
        bem_find_usage(&usage, &content->arena, content->selection);
    if (content->job->failed)
        return;
    /* Each list of uses grows at its head, so going backwards leaves them in order. */
    for (uint32_t m = package->mesh_count; m-- > 0;) {
        if (!usage.meshes || usage.meshes[m])
            list_mesh_uses(content, m);
    }
    if (!content->selection && package->container.minor == 0)
        list_previews(content);
    for (uint32_t id = 0; id < package->container.payload_count; id++)
        content->first[id] = scan_for(content, content->uses[id]);
    scan_on_threads(content->first, &package->container, usage.payloads);
    for (uint32_t id = 0; id < package->container.payload_count && !content->job->failed; id++) {
        if (!usage.payloads || usage.payloads[id])
            check_payload(content, id);
    }
    for (uint32_t m = 0; m < package->mesh_count; m++)
        check_positions(package, m, &content->meshes[m]);
}

bool bem_check_payloads(struct bem_package *package, const struct bem_selection *selection)
{
    struct job *job = package->job;
    uint64_t errors = job->errors;
    struct content content = {job, package, selection, {.job = job}, NULL, NULL, NULL};
    check_content(&content);
    arena_clear(&content.arena);
    return job->errors == errors && !job->failed;
}
