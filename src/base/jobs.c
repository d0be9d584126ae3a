/// One lock guards the pool. That is enough because jobs are coarse: a parallel loop is one job
/// for each thread, and those share out its items through an atomic counter.
#include "base/jobs.h"

#include "base/array.h"
#include "base/profile.h"
#include "base/system.h"

#include <stdatomic.h>
#include <stdio.h>

typedef struct Task {
    void (*run)(void *user);
    void *user;
    uint32_t generation; ///< Grows when the task finishes, which is how a handle tells.
    uint32_t blockers;   ///< Unfinished jobs that it comes after.
    bool started;
    IndexArray followers;
} Task;

struct OrrJobs {
    Mutex mutex;
    Condition work_ready;
    Condition progress; ///< A job finished.
    BASE_ARRAY(Task) tasks;
    IndexArray free_tasks;
    BASE_ARRAY(Job) ready; ///< A queue. It may still list jobs that a waiter has taken.
    size_t ready_head;
    BASE_ARRAY(Thread *) workers;
    unsigned named_workers;
    unsigned waiting, running; ///< The load, for the profiler.
    bool stopping;
};

static bool is_finished(const OrrJobs *jobs, Job job) {
    return job.generation == 0 || jobs->tasks.items[job.index].generation != job.generation;
}

static void make_ready(OrrJobs *jobs, uint32_t index) {
    base_array_push(&jobs->ready, (Job){index, jobs->tasks.items[index].generation});
    base_profile_count("Jobs", "waiting", ++jobs->waiting);
    base_condition_wake_all(&jobs->work_ready);
}

/// Runs the job if it is ready and untaken. Called with the lock held, which it drops meanwhile.
static bool try_run(OrrJobs *jobs, Job job) {
    Task *task = &jobs->tasks.items[job.index];
    if (is_finished(jobs, job) || task->started || task->blockers) {
        return false;
    }
    task->started = true;
    Task taken = *task;
    base_profile_count("Jobs", "waiting", --jobs->waiting);
    base_profile_count("Jobs", "running", ++jobs->running);
    base_mutex_unlock(&jobs->mutex);
    Zone zone = base_profile_is_recording() ? base_zone_begin("job") : (Zone){0};
    taken.run(taken.user);
    base_zone_end(zone);
    base_mutex_lock(&jobs->mutex);
    base_profile_count("Jobs", "running", --jobs->running);

    task = &jobs->tasks.items[job.index];
    BASE_EACH (follower, &task->followers) {
        if (--jobs->tasks.items[*follower].blockers == 0) {
            make_ready(jobs, *follower);
        }
    }
    task->followers.count = 0;
    task->generation = BASE_MAX(task->generation + 1, 1);
    base_array_push(&jobs->free_tasks, job.index);
    base_condition_wake_all(&jobs->progress);
    return true;
}

static void work(void *user) {
    OrrJobs *jobs = user;
    base_mutex_lock(&jobs->mutex);
    char name[32];
    snprintf(name, sizeof name, "Worker %u", ++jobs->named_workers);
    base_profile_name_thread(name);
    for (;;) {
        if (jobs->ready_head < jobs->ready.count) {
            try_run(jobs, jobs->ready.items[jobs->ready_head++]);
            continue;
        }
        jobs->ready_head = jobs->ready.count = 0;
        if (jobs->stopping) {
            break;
        }
        base_condition_wait(&jobs->work_ready, &jobs->mutex);
    }
    base_mutex_unlock(&jobs->mutex);
}

OrrJobs *orr_jobs_create(unsigned threads) {
    OrrJobs *jobs = BASE_NEW(MEMORY_GENERAL, OrrJobs);
    for (unsigned left = threads ? threads : base_system_core_count(); left > 1; left--) {
        base_array_push(&jobs->workers, base_thread_start(work, jobs));
    }
    return jobs;
}

void orr_jobs_destroy(OrrJobs *jobs) {
    if (!jobs) {
        return;
    }
    base_mutex_lock(&jobs->mutex);
    jobs->stopping = true;
    base_condition_wake_all(&jobs->work_ready);
    base_mutex_unlock(&jobs->mutex);
    BASE_EACH (worker, &jobs->workers) {
        base_thread_join(*worker);
    }
    BASE_EACH (task, &jobs->tasks) {
        base_array_free(&task->followers);
    }
    base_array_free(&jobs->tasks);
    base_array_free(&jobs->free_tasks);
    base_array_free(&jobs->ready);
    base_array_free(&jobs->workers);
    base_free(jobs);
}

unsigned base_jobs_thread_count(const OrrJobs *jobs) {
    return jobs ? (unsigned)jobs->workers.count + 1 : 1;
}

Job base_job_submit(OrrJobs *jobs, void (*run)(void *user), void *user, const Job *after,
                    size_t after_count) {
    if (base_jobs_thread_count(jobs) == 1) {
        run(user);
        return (Job){0};
    }
    base_mutex_lock(&jobs->mutex);
    if (jobs->free_tasks.count == 0) {
        base_array_push(&jobs->free_tasks, (uint32_t)jobs->tasks.count);
        base_array_push(&jobs->tasks, (Task){.generation = 1});
    }
    uint32_t index = base_array_pop(&jobs->free_tasks);
    Task *task = &jobs->tasks.items[index];
    task->run = run;
    task->user = user;
    task->started = false;
    for (size_t i = 0; i < after_count; i++) {
        if (!is_finished(jobs, after[i])) {
            base_array_push(&jobs->tasks.items[after[i].index].followers, index);
            task->blockers++;
        }
    }
    if (task->blockers == 0) {
        make_ready(jobs, index);
    }
    Job job = {index, task->generation};
    base_mutex_unlock(&jobs->mutex);
    return job;
}

bool base_job_finished(OrrJobs *jobs, Job job) {
    if (job.generation == 0) {
        return true;
    }
    base_mutex_lock(&jobs->mutex);
    bool finished = is_finished(jobs, job);
    base_mutex_unlock(&jobs->mutex);
    return finished;
}

void base_job_wait(OrrJobs *jobs, Job job) {
    if (job.generation == 0) {
        return;
    }
    base_mutex_lock(&jobs->mutex);
    while (!is_finished(jobs, job) && !try_run(jobs, job)) {
        base_condition_wait(&jobs->progress, &jobs->mutex);
    }
    base_mutex_unlock(&jobs->mutex);
}

typedef struct Loop {
    void (*run)(void *user, size_t begin, size_t end);
    void *user;
    size_t count, grain;
    atomic_size_t next;
} Loop;

static void run_loop(void *user) {
    Loop *loop = user;
    for (size_t begin; (begin = atomic_fetch_add(&loop->next, loop->grain)) < loop->count;) {
        loop->run(loop->user, begin, BASE_MIN(begin + loop->grain, loop->count));
    }
}

void base_jobs_for(OrrJobs *jobs, size_t count, size_t grain,
                   void (*run)(void *user, size_t begin, size_t end), void *user) {
    BASE_ASSERT(grain > 0);
    Loop loop = {.run = run, .user = user, .count = count, .grain = grain};
    size_t threads = BASE_MIN(base_jobs_thread_count(jobs), (count + grain - 1) / grain);
    BASE_ARRAY(Job) sharers = {0};
    for (size_t i = 1; i < threads; i++) {
        base_array_push(&sharers, base_job_submit(jobs, run_loop, &loop, NULL, 0));
    }
    run_loop(&loop);
    BASE_EACH (sharer, &sharers) {
        base_job_wait(jobs, *sharer);
    }
    base_array_free(&sharers);
}
