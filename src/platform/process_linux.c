#define _GNU_SOURCE
#include "platform/process.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAM_COUNT = 3 };

/// The streams are files in memory, not pipes, so that neither side can block the other.
static bool open_streams(const ProcessDesc *desc, int streams[STREAM_COUNT]) {
    bool usable = true;
    for (int i = 0; i < STREAM_COUNT; i++) {
        streams[i] = memfd_create("stream", MFD_CLOEXEC);
        usable &= streams[i] >= 0;
    }
    for (size_t at = 0; usable && at < desc->input_size;) {
        ssize_t count = pwrite(streams[STDIN_FILENO], (const char *)desc->input + at,
                               desc->input_size - at, (off_t)at);
        usable = count > 0;
        at += (size_t)count;
    }
    return usable;
}

static void read_stream(int stream, Buffer *contents) {
    char block[1 << 16];
    ssize_t count;
    while ((count = pread(stream, block, sizeof block, (off_t)contents->size)) > 0) {
        base_buffer_append(contents, block, (size_t)count);
    }
}

/// Returns zero, or an error number.
static int spawn(const ProcessDesc *desc, const int streams[STREAM_COUNT], pid_t *child) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAM_COUNT; i++) {
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    }
    if (desc->folder) {
        posix_spawn_file_actions_addchdir_np(&actions, desc->folder);
    }
    int failure = posix_spawnp(child, desc->arguments[0], &actions, NULL,
                               (char *const *)desc->arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return failure;
}

static size_t resident_bytes(pid_t child) {
    char path[32], line[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", child);
    FILE *file = fopen(path, "re");
    if (!file) {
        return 0;
    }
    const char *second = fgets(line, sizeof line, file) ? strchr(line, ' ') : NULL;
    fclose(file);
    return second ? strtoull(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE) : 0;
}

static bool may_go_on(const ProcessDesc *desc, pid_t child, double elapsed, OrrError *error) {
    const char *name = base_path_name(desc->arguments[0]);
    if (desc->cancel && atomic_load(desc->cancel)) {
        return orr_fail(error, "%s was cancelled", name);
    }
    if (desc->time_limit > 0 && elapsed > desc->time_limit) {
        return orr_fail(error, "%s was stopped after %g seconds", name, desc->time_limit);
    }
    return !desc->memory_limit || resident_bytes(child) <= desc->memory_limit ||
           orr_fail(error, "%s was stopped for using over %zu MiB", name, desc->memory_limit >> 20);
}

static bool await(const ProcessDesc *desc, pid_t child, int *exit_status, OrrError *error) {
    const char *name = base_path_name(desc->arguments[0]);
    double start = base_time_now();
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(child, &status, WNOHANG)) == 0) {
        double elapsed = base_time_now() - start;
        if (!may_go_on(desc, child, elapsed, error)) {
            kill(child, SIGKILL);
            while (waitpid(child, NULL, 0) < 0 && errno == EINTR) {
            }
            return false;
        }
        base_time_sleep(BASE_CLAMP(elapsed / 16, 0.0005, 0.02));
    }
    if (ended < 0) {
        return orr_fail(error, "can't wait for %s: %s", name, strerror(errno));
    }
    *exit_status = WEXITSTATUS(status);
    if (WIFSIGNALED(status) && (WTERMSIG(status) == SIGINT || WTERMSIG(status) == SIGTERM)) {
        return orr_fail(error, "%s was interrupted", name);
    }
    return WIFEXITED(status) ||
           orr_fail(error, "%s crashed (%s)", name, strsignal(WTERMSIG(status)));
}

bool platform_process_run(const ProcessDesc *desc, ProcessResult *result, OrrError *error) {
    *result = (ProcessResult){.output.tag = MEMORY_FILES};
    int streams[STREAM_COUNT];
    pid_t child = 0;
    int failure = open_streams(desc, streams) ? spawn(desc, streams, &child) : errno;
    bool exited = child > 0 && !failure
                      ? await(desc, child, &result->status, error)
                      : orr_fail(error, "can't run %s: %s", desc->arguments[0], strerror(failure));
    read_stream(streams[STDOUT_FILENO], &result->output);
    read_stream(streams[STDERR_FILENO], &result->errors);
    for (int i = 0; i < STREAM_COUNT; i++) {
        if (streams[i] >= 0) {
            close(streams[i]);
        }
    }
    return exited;
}

void platform_process_result_free(ProcessResult *result) {
    base_buffer_free(&result->output);
    base_buffer_free(&result->errors);
}

/// For the signal handler.
static volatile sig_atomic_t attached_child;

static void pass_on(int signal) {
    if (attached_child > 0) {
        kill(attached_child, signal);
    }
}

void platform_interrupts_pass_on(bool on) {
    struct sigaction action = {.sa_handler = on ? pass_on : SIG_DFL, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool platform_process_run_attached(const char *const *arguments, const char *setting, int *status,
                                   OrrError *error) {
    if (access(arguments[0], X_OK) != 0) {
        return orr_fail(error, "can't run %s: %s", arguments[0], strerror(errno));
    }
    BASE_ARRAY(const char *) environment = {0};
    for (char **each = environ; *each; each++) {
        if (!setting || strncmp(*each, setting, strcspn(setting, "=") + 1) != 0) {
            base_array_push(&environment, *each);
        }
    }
    base_array_push(&environment, setting);
    base_array_push(&environment, NULL);
    pid_t parent = getpid(), child = fork();
    if (child == 0) {
        if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent) {
            execve(arguments[0], (char *const *)arguments, (char *const *)environment.items);
        }
        _exit(127);
    }
    attached_child = child;
    bool exited = child > 0 ? await(&(ProcessDesc){arguments}, child, status, error)
                            : orr_fail(error, "can't run %s: %s", arguments[0], strerror(errno));
    attached_child = 0;
    base_array_free(&environment);
    return exited;
}

static bool is_program(const char *path) {
    return access(path, X_OK) == 0 && !base_file_info(path).is_folder;
}

char *platform_program_find(Arena *arena, const char *program) {
    if (strchr(program, '/')) {
        return is_program(program) ? base_path_absolute(arena, program) : NULL;
    }
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        size_t length = strcspn(folders, ":");
        char *path = base_path_join(arena, base_arena_copy(arena, folders, length), program);
        if (length && is_program(path)) {
            return path;
        }
        folders += length + (folders[length] == ':');
    }
    return NULL;
}
