/* The interactive page: the files of page/, then the data that they show. Arrays are written as
 * they come, so memory does not grow with the number of motions. page/types.js describes the data.
 */
#ifndef MODREF_VIEWER_PAGE_H
#define MODREF_VIEWER_PAGE_H

#include "scene/fault_location.h"
#include "viewer/style.h"

struct page {
    struct arena *arena;
    struct output *output;
    const struct style *style;
    struct names blob_digests;
    uint32_t blob_count;
};

/* Begins one of the job's outputs; closing it is page_end's part and committing it the caller's. */
void page_start(struct page *page, struct arena *arena, const struct style *style,
                const char *path);

/* Before any mod: "en" or "zh" in place of the browser's language. */
void page_set_language(struct page *page, const char *language);

/* Before any mod: makes the open page watch its own file, and take its data over when that has
 * another version. */
void page_watch(struct page *page, uint64_t version);

/* Several mods make a list. The page lists the findings of the scene's job, and those of `told`:
 * the job to which the locations were reported, which may be the same. Both are NULL if the mod was
 * not checked. What goes wrong is told to the page's job. */
void page_add_mod(struct page *page, const struct scene *scene,
                  const struct fault_locations *locations, const struct job *told);
/* For a job that has no scene: its findings and its failure. */
void page_add_unreadable_mod(struct page *page, const struct job *job);

void page_end(struct page *page);

#endif
