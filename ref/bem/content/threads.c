/* The first pass over each payload, on several threads. Only a pass that meets no damage and no
 * limit is kept. content.c runs the rest in order, so the report does not depend on the threads. */
#include "bem/content/content.h"

#include <stdlib.h>

/* Less than a mebibyte is read before a thread has started. Each reader holds a Zstandard window,
 * so the other two bound the memory on a machine with many cores. */
enum { FEWEST_BYTES = 1 << 20, MOST_READERS = 8, LARGEST_WINDOW = 16 << 20 };

struct waiting {
    uint64_t size;
    uint32_t id;
};

struct queue {
    const struct bem_container *container;
    struct scan *scans;
    struct waiting *items;
    size_t count;
    atomic_size_t next;
};

/* False if the pass has to be left to its turn. */
static bool scan_ahead(struct queue *queue, struct bem_container *own, uint32_t id)
{
    struct bem_payload payload = queue->container->payloads[id];
    struct scan scan = queue->scans[id];
    if (payload.path ||
        !source_share(&payload.stored, &queue->container->payloads[id].stored, own->job))
        return false;
    own->payloads = &payload;
    run_scan(&scan, own, 0);
    own->payloads = NULL;
    if (!scan.decoded || own->job->failed)
        return false;
    queue->scans[id] = scan;
    queue->container->payloads[id].has_decoded = true;
    return true;
}

static void read_queue(void *user, size_t reader)
{
    (void)reader;
    struct queue *queue = user;
    struct job job;
    job_start_child(&job, queue->container->job, NULL);
    uint64_t *window = &job.options.limits[MODREF_LIMIT_ZSTD_WINDOW];
    *window = MIN(*window, LARGEST_WINDOW);
    struct bem_container own = {.job = &job, .arena = &job.arena, .payload_count = 1};
    for (size_t i; (i = atomic_fetch_add(&queue->next, 1)) < queue->count;) {
        if (!scan_ahead(queue, &own, queue->items[i].id))
            break;
    }
    job_end(&job);
}

/* So that the readers end at about the same time. */
static int largest_first(const void *a, const void *b)
{
    uint64_t left = ((const struct waiting *)a)->size, right = ((const struct waiting *)b)->size;
    return (left < right) - (left > right);
}

void scan_on_threads(struct scan *scans, const struct bem_container *container, const bool *wanted)
{
    struct job *job = container->job;
    if (job->options.threads < 2 || job->failed)
        return;
    /* A child has the queue, since a lack of memory for it must not fail the job. */
    struct job child;
    job_start_child(&child, job, NULL);
    struct queue queue = {.container = container,
                          .scans = scans,
                          .items = NEW(&child.arena, struct waiting, container->payload_count)};
    uint64_t bytes = 0;
    for (uint32_t id = 0; queue.items && id < container->payload_count; id++) {
        if (!wanted || wanted[id]) {
            queue.items[queue.count++] = (struct waiting){container->payloads[id].size, id};
            bytes += container->payloads[id].size;
        }
    }
    if (bytes >= FEWEST_BYTES) {
        qsort(queue.items, queue.count, sizeof *queue.items, largest_first);
        job_run_parallel(&child, MIN(queue.count, MIN(job->options.threads, MOST_READERS)),
                         &(struct parallel_work){.run = read_queue, .user = &queue});
    }
    job_end(&child);
}
