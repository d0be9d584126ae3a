/// Runs systems in stages. A unit of work is one system on one chunk, with its own deferred
/// changes, so results don't depend on which thread took which.
#include "world/system.h"

#include "base/hash.h"
#include "base/jobs.h"
#include "base/profile.h"
#include "base/system.h"
#include "world/deferred.h"
#include "world/patch.h"

#include <string.h>

/// In nanoseconds. With less to do, a thread spends much of its time on waking and on cold caches.
enum { WORTH_A_THREAD = 400000 };

typedef struct Work {
    const OrrSystemDesc *system;
    OrrStep step;
    OrrDeferred deferred;
    BASE_ARRAY(ColumnWrites) writes; ///< In a recording: what it changed in each column.
    uint64_t nanoseconds;
} Work;

typedef BASE_ARRAY(Work) WorkArray;

void world_system_add(OrrWorld *world, const OrrSystemDesc *desc) {
    if (!desc->name || !desc->run) {
        base_panic("world_system_add: a system needs a name and a function to run");
    }
    base_array_push(&world->systems, *desc);
}

/// Whether `writer` writes a component that `other` uses with that access.
static bool writes(const OrrQuery *writer, const OrrQuery *other, OrrAccess access) {
    for (size_t i = 0; i < ORR_MAX_TERMS; i++) {
        for (size_t j = 0; j < ORR_MAX_TERMS && writer->terms[i].access == ORR_WRITE; j++) {
            if (other->terms[j].component == writer->terms[i].component &&
                other->terms[j].access == access) {
                return true;
            }
        }
    }
    return false;
}

static bool conflict(const OrrQuery *a, const OrrQuery *b) {
    return writes(a, b, ORR_WRITE) || writes(a, b, ORR_READ) || writes(b, a, ORR_READ) ||
           writes(a, b, ORR_LOOKUP) || writes(b, a, ORR_LOOKUP);
}

static size_t end_of_stage(const OrrSystemDesc *systems, size_t count, size_t first) {
    for (size_t end = first + 1; end < count; end++) {
        for (size_t earlier = first; earlier < end; earlier++) {
            if (conflict(&systems[earlier].query, &systems[end].query)) {
                return end;
            }
        }
    }
    return count;
}

/// The size of the term's values if the work has to find what it changes in them, or else zero.
static uint32_t compared_size(const Work *work, uint32_t term) {
    const OrrWorld *world = work->step.world;
    const OrrTerm *terms = work->system->query.terms;
    const ComponentInfo *info = world_info(world->registry, terms[term].component);
    for (uint32_t earlier = 0; earlier < term; earlier++) {
        if (memcmp(&terms[earlier], &terms[term], sizeof *terms) == 0) {
            return 0;
        }
    }
    return terms[term].access == ORR_WRITE && world_is_compared_by_stage(world, info)
               ? info->desc.size
               : 0;
}

/// Copies and compares on the system's own thread, while the chunk is in its cache.
static void run_and_compare(Work *work) {
    const OrrRows *rows = &work->step.rows;
    uint32_t sizes[ORR_MAX_TERMS] = {0};
    Buffer before = {.tag = MEMORY_DELTAS};
    for (uint32_t i = 0; i < ORR_MAX_TERMS && work->system->query.terms[i].component; i++) {
        sizes[i] = compared_size(work, i);
        base_buffer_append(&before, rows->columns[i], (size_t)sizes[i] * rows->count);
    }
    work->system->run(&work->step);
    for (size_t i = 0, offset = 0; offset < before.size;
         offset += (size_t)sizes[i++] * rows->count) {
        ColumnWrites writes = {work->system->query.terms[i].component, rows->count, rows->entities,
                               rows->columns[i]};
        if (sizes[i] && world_writes_find(work->step.world, &writes, before.data + offset)) {
            base_array_push(&work->writes, writes);
        }
    }
    base_buffer_free(&before);
}

static void report_writes(OrrWorld *world, Work *work) {
    world->writer = work->system->name;
    BASE_EACH (writes, &work->writes) {
        world_writes_report(world, writes);
    }
    base_array_free(&work->writes);
}

static void run_work(void *user, size_t begin, size_t end) {
    for (Work *work = (Work *)user + begin; work < (Work *)user + end; work++) {
        Zone zone = base_zone_begin(work->system->name);
        double start = base_time_now();
        work->step.deferred = &work->deferred;
        if (work->step.world->recording) {
            run_and_compare(work);
        } else {
            work->system->run(&work->step);
        }
        work->nanoseconds = (uint64_t)((base_time_now() - start) * 1e9);
        base_zone_end(zone);
    }
}

/// Cuts a stage into as many shares as it was worth the last time, and at first into chunks.
static void share_out(OrrWorld *world, Jobs *jobs, WorkArray works) {
    if (!works.count) {
        return;
    }
    const char *name = works.items[0].system->name;
    uint64_t key = base_hash(name, strlen(name), 0) | 1, cost = 0;
    const uint64_t *last_cost = base_map_find(&world->stage_costs, key);
    size_t shares = last_cost ? BASE_MAX(*last_cost / WORTH_A_THREAD, 1) : works.count;
    base_jobs_for(jobs, works.count, (works.count + shares - 1) / shares, run_work, works.items);
    BASE_EACH (work, &works) {
        cost += work->nanoseconds;
    }
    base_map_put(&world->stage_costs, key, cost);
}

/// No two systems of a stage write one component, so each column's changes have one writer.
static void run_stage(OrrWorld *world, const OrrSystemDesc *systems, size_t count, float seconds) {
    WorkArray works = {0};
    Jobs *jobs = world->jobs;
    const char *caller = world->writer;
    world_set_writer(world, caller);
    world->in_stage = true;
    for (size_t i = 0; i < count; i++) {
        const OrrSystemDesc *system = &systems[i];
        if (writes(&system->query, &system->query, ORR_LOOKUP)) {
            jobs = NULL; // Its chunks would race with each other.
        }
        world->writer = system->name;
        for (OrrRows rows = {0}; orr_query_next(world, &system->query, &rows);) {
            OrrStep step = {.world = world, .rows = rows, .seconds = seconds, .user = system->user};
            base_array_push(&works, (Work){system, step, {.world = world}});
        }
    }
    share_out(world, jobs, works);
    world->in_stage = false;
    BASE_EACH (work, &works) {
        report_writes(world, work);
    }
    BASE_EACH (work, &works) {
        world_set_writer(world, work->system->name);
        world_deferred_apply(&work->deferred);
    }
    world_set_writer(world, caller);
    base_array_free(&works);
}

void world_run_systems(OrrWorld *world, const OrrSystemDesc *systems, size_t count, float seconds) {
    for (size_t first = 0, end; first < count; first = end) {
        end = end_of_stage(systems, count, first);
        run_stage(world, systems + first, end - first, seconds);
    }
}

void world_step(OrrWorld *world, float seconds) {
    world_run_systems(world, world->systems.items, world->systems.count, seconds);
}
