/// Clocks, threads and facts about the process.
#pragma once

#include "base/core.h"

/// Seconds on a clock that never goes back.
double base_time_now(void);
/// Seconds of processor time used by every thread of the process.
double base_time_cpu(void);
/// Seconds since the process began, the loading of its libraries included. It may be up to a
/// hundredth of a second too long, and is NaN if the system won't tell.
double base_time_since_start(void);
void base_time_sleep(double seconds);

unsigned base_system_core_count(void);
/// The most memory that the process has had resident, in bytes.
size_t base_system_peak_memory(void);
uint64_t base_system_entropy(void);

/// A zeroed mutex or condition is ready to use, and needs no clean-up.
typedef struct Mutex {
    uint64_t storage[8];
} Mutex;

typedef struct Condition {
    uint64_t storage[8];
} Condition;

void base_mutex_lock(Mutex *mutex);
void base_mutex_unlock(Mutex *mutex);
void base_condition_wait(Condition *condition, Mutex *mutex);
void base_condition_wake_all(Condition *condition);

typedef struct Thread Thread;

Thread *base_thread_start(void (*run)(void *user), void *user);
/// Waits for the thread to end, and frees it.
void base_thread_join(Thread *thread);
