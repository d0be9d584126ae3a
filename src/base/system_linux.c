#define _GNU_SOURCE
#include "base/system.h"

#include "base/memory.h"
#include "base/shortage.h"

#include <assert.h>
#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

// On Linux both static initialisers are all zeros, which is what lets ours be.
static_assert(sizeof(pthread_mutex_t) <= sizeof(Mutex), "Mutex is too small");
static_assert(sizeof(pthread_cond_t) <= sizeof(Condition), "Condition is too small");

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double base_time_now(void) {
    return read_clock(CLOCK_MONOTONIC);
}

double base_time_cpu(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double base_time_since_start(void) {
    enum { FIELDS_FROM_NAME_TO_START = 20 };
    char line[1024] = "";
    FILE *status = fopen("/proc/self/stat", "re");
    const char *field = status && fgets(line, sizeof line, status) ? strrchr(line, ')') : NULL;
    for (int i = 0; field && i < FIELDS_FROM_NAME_TO_START; i++) {
        field = strchr(field + 1, ' ');
    }
    if (status) {
        fclose(status);
    }
    double ticks = field ? (double)strtoull(field, NULL, 10) : 0;
    return ticks > 0 ? read_clock(CLOCK_BOOTTIME) - ticks / (double)sysconf(_SC_CLK_TCK) : NAN;
}

void base_time_sleep(double seconds) {
    struct timespec left = {.tv_sec = (time_t)seconds};
    left.tv_nsec = (long)((seconds - (double)left.tv_sec) * 1e9);
    while (nanosleep(&left, &left) != 0 && errno == EINTR) {
    }
}

unsigned base_system_core_count(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (unsigned)CPU_COUNT(&allowed) : 1;
}

/// Not from getrusage, whose figure includes the process that started this one.
size_t base_system_peak_memory(void) {
    FILE *status = fopen("/proc/self/status", "re");
    size_t kibibytes = 0;
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        kibibytes = strncmp(line, "VmHWM:", 6) == 0 ? strtoul(line + 6, NULL, 10) : kibibytes;
    }
    if (status) {
        fclose(status);
    }
    return kibibytes * 1024;
}

uint64_t base_system_entropy(void) {
    uint64_t bits;
    if (getrandom(&bits, sizeof bits, 0) != sizeof bits) {
        bits = (uint64_t)(read_clock(CLOCK_REALTIME) * 1e9) ^ (uint64_t)getpid() << 40;
    }
    return bits;
}

void base_mutex_lock(Mutex *mutex) {
    pthread_mutex_lock((pthread_mutex_t *)mutex);
}

void base_mutex_unlock(Mutex *mutex) {
    pthread_mutex_unlock((pthread_mutex_t *)mutex);
}

void base_condition_wait(Condition *condition, Mutex *mutex) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)mutex);
}

void base_condition_wake_all(Condition *condition) {
    pthread_cond_broadcast((pthread_cond_t *)condition);
}

struct Thread {
    pthread_t handle;
    void (*run)(void *user);
    void *user;
};

static void *enter_thread(void *argument) {
    Thread *thread = argument;
    thread->run(thread->user);
    return NULL;
}

Thread *base_thread_start(void (*run)(void *user), void *user) {
    Thread *thread = BASE_NEW(MEMORY_GENERAL, Thread);
    *thread = (Thread){.run = run, .user = user};
    int failure = pthread_create(&thread->handle, NULL, enter_thread, thread);
    if (failure) {
        base_shortage("out of memory or of threads: can't start one: %s", strerror(failure));
    }
    return thread;
}

void base_thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    base_free(thread);
}
