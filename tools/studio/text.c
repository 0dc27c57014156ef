/* The text that a finding points into, wherever its bytes lie. */
#include "core/text.h"
#include "bem/container.h"
#include "core/files.h"
#include "core/json_write.h"
#include "studio/studio.h"
#include "x4/input.h"

enum { LARGEST_TEXT = 16 << 20 };

static const char *x4_member_text(struct arena *arena, const struct x4_file_list *listed,
                                  const char *member)
{
    struct x4_file_list files = *listed;
    struct x4_contents contents;
    x4_gather(&contents, arena, &files, NULL);
    const struct x4_file_list *lists[] = {&contents.substituted.list, &contents.added.list};
    for (size_t list = 0; list < COUNT_OF(lists); list++) {
        for (size_t i = 0; i < lists[list]->files.count; i++) {
            const struct x4_file *file = lists[list]->files.items[i];
            if ((equal(file->path, member) || file->owner == X4_IS_INPUT) &&
                file->size <= LARGEST_TEXT)
                return (const char *)x4_load(arena, file);
        }
    }
    return NULL;
}

static const char *find_text(struct job *job, const char *path, const char *member)
{
    struct arena *arena = &job->arena;
    struct source *source = NULL;
    if (file_facts(path).kind != FILE_FOLDER &&
        !((source = NEW(arena, struct source, 1)) && source_open_file(source, arena, path)))
        return NULL;
    enum x4_form form = x4_form_of(job, path, source);
    if (form != X4_NO_MOD) {
        struct x4_file_list files = {0};
        x4_list_input(&files, arena, form, path, source);
        return x4_member_text(arena, &files, member);
    }
    struct bem_container *container = source ? NEW(arena, struct bem_container, 1) : NULL;
    if (container)
        bem_read_container(container, arena, source);
    return container && container->manifest_text
               ? copy_text(arena, container->manifest_text, container->manifest_size)
               : NULL;
}

int studio_text(const char *path, const char *member)
{
    struct job job;
    job_start(&job, NULL, path);
    const char *text = find_text(&job, path, member);
    cJSON *line = json_new_object(&job.arena);
    json_add_string(line, "text", text);
    if (!job.failed)
        studio_print(line);
    return studio_finish(&job);
}
