/// One lock guards the pool. That is enough because jobs are coarse: a parallel loop is one job
/// with a seat for each thread, and those share out its items through an atomic counter. Only as
/// many workers wake as there are seats, and each wakes a few more, so no thread pays for all.
#include "base/jobs.h"

#include "base/array.h"
#include "base/profile.h"
#include "base/system.h"

#include <stdatomic.h>
#include <stdio.h>

enum { MOST_WAKES = 4 };

typedef struct Task {
    void (*run)(void *user);
    void *user;
    uint32_t generation; ///< Grows when the task finishes, which is how a handle tells.
    uint32_t blockers;   ///< Unfinished jobs that it comes after.
    uint32_t seats;      ///< How many more threads may join it. None may once one has returned.
    uint32_t runners;
    IndexArray followers;
} Task;

typedef struct Worker {
    Jobs *jobs;
    Thread *thread;
    Condition woken;
    bool sleeps;
} Worker;

struct Jobs {
    Mutex mutex;
    Condition progress; ///< A job finished.
    BASE_ARRAY(Task) tasks;
    IndexArray free_tasks;
    BASE_ARRAY(Job) ready; ///< A queue. It may still list jobs that a waiter has taken.
    size_t ready_head;
    BASE_ARRAY(Worker) workers;
    BASE_ARRAY(Worker *) sleepers; ///< The last has the warmest caches.
    unsigned open_seats;           ///< In jobs that are ready.
    unsigned waking;               ///< Workers that are on their way to those.
    unsigned running;
    bool stopping;
};

static bool is_finished(const Jobs *jobs, Job job) {
    return job.generation == 0 || jobs->tasks.items[job.index].generation != job.generation;
}

/// Wakes workers once the lock is free, so that they don't go straight back to sleep on it.
static void unlock_and_wake(Jobs *jobs) {
    Worker *chosen[MOST_WAKES];
    size_t count = 0;
    for (; count < MOST_WAKES && jobs->sleepers.count && jobs->waking < jobs->open_seats; count++) {
        chosen[count] = base_array_pop(&jobs->sleepers);
        chosen[count]->sleeps = false;
        jobs->waking++;
    }
    base_mutex_unlock(&jobs->mutex);
    for (size_t i = 0; i < count; i++) {
        base_condition_wake_all(&chosen[i]->woken);
    }
}

static void make_ready(Jobs *jobs, uint32_t index) {
    base_array_push(&jobs->ready, (Job){index, jobs->tasks.items[index].generation});
    jobs->open_seats += jobs->tasks.items[index].seats;
    base_profile_count("Jobs", "waiting", jobs->open_seats);
}

static void close_seats(Jobs *jobs, Task *task, uint32_t count) {
    if (count) {
        task->seats -= count;
        jobs->open_seats -= count;
        base_profile_count("Jobs", "waiting", jobs->open_seats);
    }
}

static void finish(Jobs *jobs, uint32_t index) {
    Task *task = &jobs->tasks.items[index];
    BASE_EACH (follower, &task->followers) {
        if (--jobs->tasks.items[*follower].blockers == 0) {
            make_ready(jobs, *follower);
        }
    }
    task->followers.count = 0;
    task->generation = BASE_MAX(task->generation + 1, 1);
    base_array_push(&jobs->free_tasks, index);
    base_condition_wake_all(&jobs->progress);
}

/// Runs the job if it is ready and has a seat. Called with the lock held, which it drops meanwhile.
static bool try_run(Jobs *jobs, Job job) {
    Task *task = &jobs->tasks.items[job.index];
    if (is_finished(jobs, job) || !task->seats || task->blockers) {
        return false;
    }
    close_seats(jobs, task, 1);
    task->runners++;
    Task taken = *task;
    base_profile_count("Jobs", "running", ++jobs->running);
    unlock_and_wake(jobs);
    Zone zone = base_profile_is_recording() ? base_zone_begin("job") : (Zone){0};
    taken.run(taken.user);
    base_zone_end(zone);
    base_mutex_lock(&jobs->mutex);
    base_profile_count("Jobs", "running", --jobs->running);

    task = &jobs->tasks.items[job.index];
    close_seats(jobs, task, task->seats);
    if (--task->runners == 0) {
        finish(jobs, job.index);
    }
    return true;
}

/// Returns false if no job is ready.
static bool run_next(Jobs *jobs) {
    for (; jobs->ready_head < jobs->ready.count; jobs->ready_head++) {
        if (try_run(jobs, jobs->ready.items[jobs->ready_head])) {
            return true;
        }
    }
    jobs->ready_head = jobs->ready.count = 0;
    return false;
}

static void work(void *user) {
    Worker *worker = user;
    Jobs *jobs = worker->jobs;
    char name[32];
    snprintf(name, sizeof name, "Worker %td", worker - jobs->workers.items + 1);
    base_profile_name_thread(name);
    base_mutex_lock(&jobs->mutex);
    for (;;) {
        while (run_next(jobs)) {
        }
        if (jobs->stopping) {
            break;
        }
        base_array_push(&jobs->sleepers, worker);
        for (worker->sleeps = true; worker->sleeps && !jobs->stopping;) {
            base_condition_wait(&worker->woken, &jobs->mutex);
        }
        jobs->waking -= !worker->sleeps;
    }
    base_mutex_unlock(&jobs->mutex);
}

Jobs *base_jobs_create(unsigned threads) {
    Jobs *jobs = BASE_NEW(MEMORY_GENERAL, Jobs);
    size_t workers = (threads ? threads : base_system_core_count()) - 1;
    base_array_resize(&jobs->workers, workers);
    BASE_EACH (worker, &jobs->workers) {
        worker->jobs = jobs;
        worker->thread = base_thread_start(work, worker);
    }
    return jobs;
}

void base_jobs_destroy(Jobs *jobs) {
    if (!jobs) {
        return;
    }
    base_mutex_lock(&jobs->mutex);
    jobs->stopping = true;
    base_mutex_unlock(&jobs->mutex);
    BASE_EACH (worker, &jobs->workers) {
        base_condition_wake_all(&worker->woken);
        base_thread_join(worker->thread);
    }
    BASE_EACH (task, &jobs->tasks) {
        base_array_free(&task->followers);
    }
    base_array_free(&jobs->tasks);
    base_array_free(&jobs->free_tasks);
    base_array_free(&jobs->ready);
    base_array_free(&jobs->sleepers);
    base_array_free(&jobs->workers);
    base_free(jobs);
}

unsigned base_jobs_thread_count(const Jobs *jobs) {
    return jobs ? (unsigned)jobs->workers.count + 1 : 1;
}

static Job submit(Jobs *jobs, void (*run)(void *user), void *user, uint32_t seats, const Job *after,
                  size_t after_count) {
    base_mutex_lock(&jobs->mutex);
    if (jobs->free_tasks.count == 0) {
        base_array_push(&jobs->free_tasks, (uint32_t)jobs->tasks.count);
        base_array_push(&jobs->tasks, (Task){.generation = 1});
    }
    uint32_t index = base_array_pop(&jobs->free_tasks);
    Task *task = &jobs->tasks.items[index];
    task->run = run;
    task->user = user;
    task->seats = seats;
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
    unlock_and_wake(jobs);
    return job;
}

Job base_job_submit(Jobs *jobs, void (*run)(void *user), void *user, const Job *after,
                    size_t after_count) {
    if (base_jobs_thread_count(jobs) == 1) {
        run(user);
        return (Job){0};
    }
    return submit(jobs, run, user, 1, after, after_count);
}

bool base_job_finished(Jobs *jobs, Job job) {
    if (job.generation == 0) {
        return true;
    }
    base_mutex_lock(&jobs->mutex);
    bool finished = is_finished(jobs, job);
    base_mutex_unlock(&jobs->mutex);
    return finished;
}

void base_job_wait(Jobs *jobs, Job job) {
    if (job.generation == 0) {
        return;
    }
    base_mutex_lock(&jobs->mutex);
    while (!is_finished(jobs, job)) {
        if (!try_run(jobs, job)) {
            base_condition_wait(&jobs->progress, &jobs->mutex);
        }
    }
    unlock_and_wake(jobs);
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

void base_jobs_for(Jobs *jobs, size_t count, size_t grain,
                   void (*run)(void *user, size_t begin, size_t end), void *user) {
    BASE_ASSERT(grain > 0);
    Loop loop = {.run = run, .user = user, .count = count, .grain = grain};
    size_t threads = BASE_MIN(base_jobs_thread_count(jobs), (count + grain - 1) / grain);
    Job shared =
        threads > 1 ? submit(jobs, run_loop, &loop, (uint32_t)threads - 1, NULL, 0) : (Job){0};
    run_loop(&loop);
    base_job_wait(jobs, shared);
}
