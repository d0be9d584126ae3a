/// Items go in waves. Finishing one wave is just another task of the loop that prepares the next,
/// so whichever half is the slower, no thread waits.
#include "base/pipeline.h"

#include "base/jobs.h"
#include "base/memory.h"

enum { ITEMS_A_THREAD = 16, LARGEST_WAVE = 128 };

typedef struct Wave {
    char *slots;
    size_t first, count;
} Wave;

typedef struct Run {
    const Pipeline *pipeline;
    Wave ready, next;
    bool stopped;
} Run;

static void run_task(void *user, size_t task, size_t end) {
    (void)end;
    Run *run = user;
    const Pipeline *pipeline = run->pipeline;
    if (run->ready.count && task == 0) {
        run->stopped = !pipeline->finish(pipeline->user, run->ready.slots, run->ready.count);
        return;
    }
    size_t at = task - (run->ready.count != 0);
    pipeline->prepare(pipeline->user, run->next.first + at,
                      run->next.slots + at * pipeline->slot_size);
}

void base_pipeline_run(Jobs *jobs, const Pipeline *pipeline) {
    size_t width = BASE_MIN(base_jobs_thread_count(jobs) * ITEMS_A_THREAD, LARGEST_WAVE);
    width = BASE_MIN(width, pipeline->count);
    char *slots = base_alloc(MEMORY_GENERAL, 2 * width * pipeline->slot_size);
    Run run = {pipeline, {slots + width * pipeline->slot_size}, {slots, 0, width}};
    while (!run.stopped && (run.ready.count || run.next.count)) {
        base_jobs_for(jobs, (run.ready.count != 0) + run.next.count, 1, run_task, &run);
        size_t first = run.next.first + run.next.count;
        Wave following = {run.ready.slots, first, BASE_MIN(width, pipeline->count - first)};
        run.ready = run.next;
        run.next = following;
    }
    for (size_t i = 0; i < 2 * width; i++) {
        pipeline->free_slot(slots + i * pipeline->slot_size);
    }
    base_free(slots);
}
