/* The files of an X4 mod, wherever they are packed, and what is in its actors and motions. */
#include "repair/diff/mod.h"

#include "emfx/emfx.h"
#include "x4/reading.h"

#include <sha2.h>

enum { PIECE_SIZE = 64 * 1024 };

/* An editor that saves XML with a BOM, or with other line ends, has not changed it. */
static size_t drop_marks(uint8_t *piece, size_t size, bool is_first)
{
    size_t kept = 0;
    for (size_t i = is_first ? bom_length((const char *)piece, size) : 0; i < size; i++) {
        if (piece[i] != '\r')
            piece[kept++] = piece[i];
    }
    return kept;
}

static const char *digest_of(struct side *side, const struct x4_file *file)
{
    struct arena scratch = {.job = &side->job};
    struct source source;
    SHA2_CTX hash;
    SHA256Init(&hash);
    uint8_t *piece = NEW(&scratch, uint8_t, PIECE_SIZE);
    bool is_read = piece && x4_open(&source, &scratch, file);
    for (uint64_t at = 0; is_read && at < source.size; at += PIECE_SIZE) {
        size_t size = (size_t)MIN(PIECE_SIZE, source.size - at);
        is_read = source_read(&source, at, piece, size);
        SHA256Update(&hash, piece,
                     ends_with(file->key, ".xml") ? drop_marks(piece, size, at == 0) : size);
    }
    if (!is_read)
        x4_report_damage(&side->job, file);
    arena_clear(&scratch);
    char digest[SHA256_DIGEST_STRING_LENGTH];
    return copy_string(side->arena, SHA256End(&hash, digest));
}

/* A folder around the mod, as in a release ZIP, is no part of a path. */
static const char *key_of(const struct x4_mod *mod, const struct x4_file *file)
{
    const char *inside = mod->roots.count == 1 ? x4_path_in_root(mod, file) : NULL;
    return inside ? inside : file->key;
}

static void list_files(struct side *side, struct items *items)
{
    const struct x4_mod *mod = side->mod;
    for (size_t i = 0; i < mod->files.files.count && !side->job.failed; i++) {
        const struct x4_file *file = mod->files.files.items[i];
        enum x4_role role = x4_role_of(file->key);
        if (role == X4_IGNORED)
            continue;
        bool is_lone = mod->form == X4_LONE_XML || (mod->form == X4_LONE_ACTOR && role == X4_ACTOR);
        add_item(side, items,
                 (struct item){.key = key_of(mod, file),
                               .content = digest_of(side, file),
                               .family = is_lone ? "input" : NULL,
                               .summary = copy_string(side->arena, size_text(file->size)),
                               .subject = file});
    }
}

static void add_geometry(struct details *details, const struct model *model)
{
    static const char *const names[] = {"positions", "normals", "UV0", "weights"};
    SHA2_CTX hashes[COUNT_OF(names)];
    uint64_t vertices = 0, triangles = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        SHA256Init(&hashes[i]);
    for (uint32_t m = 0; m < model->mesh_count; m++) {
        const struct mesh *mesh = &model->meshes[m];
        const float *numbers[] = {mesh->positions, mesh->normals, mesh->uvs, mesh->skin.weights};
        const size_t widths[] = {3, 3, 2, mesh->skin.width};
        for (size_t i = 0; i < COUNT_OF(names); i++) {
            if (numbers[i])
                SHA256Update(&hashes[i], (const uint8_t *)numbers[i],
                             sizeof(float) * widths[i] * mesh->vertex_count);
        }
        vertices += mesh->vertex_count;
        triangles += mesh->triangle_count;
    }
    const char *count = add_detail(details, "vertices", "%s", grouped(vertices))->value;
    add_detail(details, "triangles", "%s", grouped(triangles));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char digest[SHA256_DIGEST_STRING_LENGTH];
        add_hidden(details, names[i], copy_string(details->arena, SHA256End(&hashes[i], digest)))
            ->basis = count;
    }
}

static void add_actor(struct details *details, const struct model *model)
{
    add_geometry(details, model);
    struct detail *list = add_list(details, "nodes", LISTED);
    for (uint32_t i = 0; i < model->skeleton.count; i++)
        add_entry(details, list, copy_string(details->arena, model->skeleton.nodes[i].name));
    list = add_list(details, "materials", LISTED);
    for (uint32_t i = 0; i < model->material_count; i++)
        add_entry(details, list, copy_string(details->arena, model->materials[i].name));
    list = add_list(details, "morphs", LISTED);
    for (uint32_t i = 0; i < model->morph_count; i++)
        add_entry(details, list, copy_string(details->arena, model->morphs[i].name));
}

static void add_motion(struct details *details, const struct motion *motion)
{
    add_detail(details, "length", "%s s", significant(motion_duration(motion), 4));
    struct detail *list = add_list(details, "tracks", LISTED);
    for (uint32_t i = 0; i < motion->track_count; i++)
        add_entry(details, list, copy_string(details->arena, motion->tracks[i].name));
}

static void add_inside(struct side *side, struct details *details, const struct x4_file *file,
                       bool is_actor)
{
    struct job reading;
    struct source source;
    struct model model;
    struct motion motion;
    job_start_child(&reading, &side->job, "");
    bool is_read = x4_open(&source, &reading.arena, file) &&
                   (is_actor ? xac_read(&model, &reading.arena, &source)
                             : xsm_read(&motion, &reading.arena, &source));
    add_detail(details, "readable", is_read ? "yes" : "no");
    if (is_read && is_actor)
        add_actor(details, &model);
    else if (is_read)
        add_motion(details, &motion);
    job_end_child(&reading, file->path);
}

static void describe_file(struct side *side, const struct item *item, struct details *details)
{
    const struct x4_file *file = item->subject;
    enum x4_role role = x4_role_of(file->key);
    if (!item->family || !item->partner->family)
        add_detail(details, "path", "%s", item->key);
    add_detail(details, "replaces the game's", x4_is_substitute(side->mod, file) ? "yes" : "no");
    if (equal(item->content, item->partner->content))
        return;
    add_hidden(details, "content", item->content);
    add_detail(details, "size", "%s", item->summary);
    if (role == X4_ACTOR || role == X4_MOTION)
        add_inside(side, details, file, role == X4_ACTOR);
}

const struct kind FILE_KIND = {"file", list_files, describe_file};
