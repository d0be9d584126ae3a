/// Work for the thread pool. With NULL for `jobs`, or a pool of one thread, the work is done
/// before the call returns: that is the single-threaded switch.
#pragma once

#include "base/core.h"

/// A submitted job. Zero is one that has finished. Handles need no clean-up.
typedef struct Job {
    uint32_t index;
    uint32_t generation;
} Job;

/// Runs `run` once every job in `after` has finished.
Job base_job_submit(Jobs *jobs, void (*run)(void *user), void *user, const Job *after,
                    size_t after_count);
bool base_job_finished(Jobs *jobs, Job job);
/// Does the job here if no worker has started it. Never takes on unrelated work.
void base_job_wait(Jobs *jobs, Job job);

/// Covers [0, count) with calls of at most `grain` items each, and returns when all are done.
void base_jobs_for(Jobs *jobs, size_t count, size_t grain,
                   void (*run)(void *user, size_t begin, size_t end), void *user);

unsigned base_jobs_thread_count(const Jobs *jobs);
