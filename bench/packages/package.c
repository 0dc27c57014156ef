/* The container is written here, and not by bem_write_package, which would merge the equal
 * payloads. Each is compressed once and stored as often as the recipe asks. */
#include "packages/recipe.h"

#include "bem/container.h"
#include "core/files.h"
#include "core/output.h"

#include <sha2.h>
#include <zstd.h>

/* Raise it when content.c changes, so that no stale package is reused. */
enum { CONTENT_VERSION = 2 };

struct frame {
    struct content stored;
    size_t decoded_size;
};

struct frames {
    LIST(struct frame) list;
};

static struct frame compress_content(struct arena *arena, struct content content)
{
    size_t room = ZSTD_compressBound(content.size);
    uint8_t *bytes = NEW(arena, uint8_t, room);
    size_t size =
        bytes ? ZSTD_compress(bytes, room, content.bytes, content.size, ZSTD_CLEVEL_DEFAULT) : 0;
    if (ZSTD_isError(size))
        job_fail(arena->job, "cannot compress: %s", ZSTD_getErrorName(size));
    return (struct frame){{bytes, size}, content.size};
}

static void add_frame(struct arena *arena, struct frames *frames, struct frame frame)
{
    struct frame *added = LIST_ADD(arena, frames->list);
    if (added)
        *added = frame;
}

static struct frames make_frames(struct arena *arena, const struct recipe *recipe)
{
    struct frames frames = {0};
    struct frame mesh[MESH_PAYLOADS];
    for (int i = 0; i < MESH_PAYLOADS; i++)
        mesh[i] = compress_content(arena, mesh_content(arena, recipe, i));
    for (uint32_t i = 0; i < recipe->components * MESH_PAYLOADS; i++)
        add_frame(arena, &frames, mesh[i % MESH_PAYLOADS]);
    struct frame texture = compress_content(arena, texture_content(arena, recipe));
    for (uint32_t i = 0; i < recipe->textures; i++)
        add_frame(arena, &frames, texture);
    for (uint32_t i = 0; i < recipe_channels(recipe); i++)
        add_frame(arena, &frames, compress_content(arena, delta_content(arena, recipe, i)));
    return frames;
}

/* spec/bem.md 2.2 and 2.3 */
static void write_container(struct output *output, const char *manifest, struct frames frames)
{
    uint8_t header[BEM_HEADER_SIZE] = BEM_MAGIC;
    output_write(output, header, sizeof header);
    output_write(output, manifest, strlen(manifest));
    uint64_t end = BEM_HEADER_SIZE + strlen(manifest) + frames.list.count * BEM_ENTRY_SIZE;
    for (size_t i = 0; i < frames.list.count; i++) {
        uint8_t entry[BEM_ENTRY_SIZE] = {BEM_CODEC_ZSTD};
        store_u64(entry + 8, end);
        store_u64(entry + 16, frames.list.items[i].stored.size);
        store_u64(entry + 24, frames.list.items[i].decoded_size);
        output_write(output, entry, sizeof entry);
        end += frames.list.items[i].stored.size;
    }
    for (size_t i = 0; i < frames.list.count; i++)
        output_write(output, frames.list.items[i].stored.bytes, frames.list.items[i].stored.size);
    store_u16(header + 8, 1);
    store_u16(header + 10, BEM_NEWEST_MINOR);
    store_u32(header + 12, BEM_HEADER_SIZE);
    store_u64(header + 16, end);
    store_u64(header + 24, strlen(manifest));
    store_u32(header + 32, (uint32_t)frames.list.count);
    output_write_at(output, 0, header, sizeof header);
    output_close(output);
}

void write_package(struct job *job, const struct recipe *recipe, const char *path)
{
    struct arena scratch = {.job = job};
    const char *manifest = recipe_manifest(&scratch, recipe);
    struct frames frames = make_frames(&scratch, recipe);
    if (!job->failed)
        write_container(output_create(job, path), manifest, frames);
    outputs_commit(job);
    arena_clear(&scratch);
}

const char *generated_package(struct bench *bench, const struct recipe *recipe)
{
    struct arena scratch = {.job = bench->job};
    const char *manifest = recipe_manifest(&scratch, recipe);
    const char *identity = format_string(&scratch, "%d %u %d %s", CONTENT_VERSION, recipe->reach,
                                         recipe->is_tube, manifest);
    char digest[SHA256_DIGEST_STRING_LENGTH];
    SHA256Data((const uint8_t *)identity, strlen(identity), digest);
    const char *path = format_string(&bench->arena, "%s/%.16s.bem", bench->folder, digest);
    if (file_facts(path).kind == FILE_ABSENT)
        write_package(bench->job, recipe, path);
    arena_clear(&scratch);
    return path;
}
