/* spec/bem-tasks.md: an export task, which is a project with a name and sliders put on it. */
#ifndef MODREF_BEM_TASK_TASK_H
#define MODREF_BEM_TASK_TASK_H

#include "bem/manifest/fields.h"
#include "bem/writer.h"
#include "core/files.h"

#define BEM_TASK_KIND "bem-export-task"
#define BEM_TASK_ENDING ".bemproj.json"

/* task.c */

bool bem_is_task(const cJSON *json);
/* `json` is the task at `path`. False after an error. */
bool bem_read_task(struct bem_project *project, struct arena *arena, const char *path,
                   const cJSON *json);
/* Adds the tasks in `pack` mode that lie in a folder; with a `project`, those whose source it is.
 */
void bem_find_tasks(struct path_list *tasks, struct arena *arena, const char *folder,
                    const char *project);

/* A project while a task changes it. */
struct task_work {
    struct arena *arena;
    struct case_finder finder;
    const char *task_path, *source_path, *morphs_path;
    struct bem_project source;
    LIST(struct bem_payload) payloads; /* the source's, and then the new ones */
};

/* The file that a path names, from the folder of the file `beside`. NULL after an error. */
const char *task_locate(struct task_work *work, struct field field, const char *beside);
/* Gives its number. The bytes must lie in the work's arena. */
uint32_t task_add_payload(struct task_work *work, const void *bytes, size_t size);
/* The bytes of the source's payload that `id` names; NULL if there is none, or on failure. */
const uint8_t *task_load_payload(const struct task_work *work, struct arena *arena, const cJSON *id,
                                 size_t *size);

/* morphs.c: adds `parameters` and `mesh_deformations` to the new manifest. */
void task_add_morphs(struct task_work *work, cJSON *manifest);

/* upgrade.c: the members of a 1.0 manifest, in the form of 1.1. */
void task_upgrade_meshes(struct task_work *work, cJSON *manifest);
void task_upgrade_appearances(struct task_work *work, cJSON *manifest);

#endif
