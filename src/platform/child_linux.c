#define _GNU_SOURCE
#include "platform/child.h"

#include "base/array.h"
#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

/// Where the child finds what it is given.
enum { BELL_DESCRIPTOR = 3, MEMORY_DESCRIPTOR, FIRST_FREE_DESCRIPTOR };
/// Output that nobody takes is dropped past this, so that the child never waits to print.
enum { MOST_OUTPUT = 1 << 20 };

struct Child {
    pid_t id;
    bool attached;
    int bell, output;
    void *memory;
    size_t size;
    void (*wake)(void *user);
    void *user;
    Thread *listener;
    atomic_bool closing;
    Mutex mutex; ///< Guards what follows.
    Buffer printed;
    ChildEnd end;
};

static void ring(int bell) {
    send(bell, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

/// Returns false once the other side has gone.
static bool silence(int bell) {
    char rings[256];
    ssize_t count = recv(bell, rings, sizeof rings, MSG_DONTWAIT);
    return count > 0 || (count < 0 && errno != ECONNRESET);
}

/// Returns how much it read, zero at the end, or less if there is nothing for now.
static ssize_t read_output(Child *child) {
    char block[1 << 16];
    ssize_t count = read(child->output, block, sizeof block);
    base_mutex_lock(&child->mutex);
    if (count > 0 && child->printed.size < MOST_OUTPUT) {
        base_buffer_append(&child->printed, block, (size_t)count);
    }
    base_mutex_unlock(&child->mutex);
    return count;
}

/// Leaves it unreaped, so that its id can't go to another process while signals may be sent.
static bool note_end(Child *child) {
    siginfo_t info = {0};
    if (waitid(P_PID, (id_t)child->id, &info, WEXITED | WNOHANG | WNOWAIT) == 0 && !info.si_pid) {
        return false;
    }
    kill(-child->id, SIGKILL);
    while (read_output(child) > 0 && !atomic_load(&child->closing)) {
    }
    bool exited = info.si_code == CLD_EXITED;
    base_mutex_lock(&child->mutex);
    child->end = (ChildEnd){true, exited ? info.si_status : 0, exited ? 0 : info.si_status};
    base_mutex_unlock(&child->mutex);
    return true;
}

static bool note_hang_up(Child *child, bool hung_up) {
    base_mutex_lock(&child->mutex);
    child->end.ended = hung_up;
    base_mutex_unlock(&child->mutex);
    return hung_up;
}

static void listen_to(void *user) {
    Child *child = user;
    struct pollfd sources[] = {{child->bell, POLLIN}, {child->output, POLLIN}};
    for (bool ended = false; !ended && !atomic_load(&child->closing);) {
        // The bell closes just before the end, unless a process of the child's own still has it.
        int ready = poll(sources, ORR_COUNT(sources), sources[0].fd < 0 ? 2 : 250);
        if (sources[0].revents && !silence(child->bell)) {
            sources[0].fd = -1;
        }
        if (sources[1].revents && read_output(child) == 0) {
            sources[1].fd = -1;
        }
        ended = child->attached ? note_hang_up(child, sources[0].fd < 0) : note_end(child);
        if ((ready > 0 || ended) && child->wake) {
            child->wake(child->user);
        }
    }
}

/// Moves a descriptor clear of those that the child's are copied to.
static int lift(int descriptor) {
    int lifted = fcntl(descriptor, F_DUPFD_CLOEXEC, FIRST_FREE_DESCRIPTOR);
    close(descriptor);
    return lifted;
}

static bool is_overridden(const char *variable, const char *const *added) {
    for (; added && *added; added++) {
        if (strncmp(variable, *added, strcspn(*added, "=") + 1) == 0) {
            return true;
        }
    }
    return false;
}

/// Returns zero, or an error number.
static int spawn(const ChildDesc *desc, int output, int bell, int memory, pid_t *id) {
    BASE_ARRAY(const char *) variables = {0};
    for (const char *const *added = desc->environment; added && *added; added++) {
        base_array_push(&variables, *added);
    }
    for (char **variable = environ; *variable; variable++) {
        if (!is_overridden(*variable, desc->environment)) {
            base_array_push(&variables, *variable);
        }
    }
    base_array_push(&variables, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, bell, BELL_DESCRIPTOR);
    posix_spawn_file_actions_adddup2(&actions, memory, MEMORY_DESCRIPTOR);
    if (desc->folder) {
        posix_spawn_file_actions_addchdir_np(&actions, desc->folder);
    }
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    int failure = posix_spawn(id, desc->arguments[0], &actions, &attributes,
                              (char *const *)desc->arguments, (char *const *)variables.items);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    base_array_free(&variables);
    return failure;
}

static void *map(int memory, size_t size) {
    void *address = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
    return address == MAP_FAILED ? NULL : address;
}

/// Sealed, since touching memory that the other side had cut off would end this process.
static int create_memory(size_t size) {
    int memory = memfd_create("orrery-link", MFD_CLOEXEC | MFD_ALLOW_SEALING);
    if (memory >= 0 && (ftruncate(memory, (off_t)size) != 0 ||
                        fcntl(memory, F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_SEAL) != 0)) {
        close(memory);
        return -1;
    }
    return memory;
}

Child *platform_child_attach(int process, const ChildDesc *desc, uint64_t greeting,
                             OrrError *error) {
    int memory = create_memory(desc->shared_size);
    Child *child = BASE_NEW(MEMORY_GENERAL, Child);
    *child = (Child){process,           true,       -1,        -1, map(memory, desc->shared_size),
                     desc->shared_size, desc->wake, desc->user};
    if (child->memory) {
        memcpy(child->memory, &greeting, sizeof greeting);
        child->bell = platform_door_knock(process, memory, error);
    } else {
        orr_fail(error, "can't share memory: %s", strerror(errno));
    }
    close(memory);
    if (child->bell < 0) {
        platform_child_destroy(child);
        return NULL;
    }
    child->listener = base_thread_start(listen_to, child);
    return child;
}

Child *platform_child_start(const ChildDesc *desc, OrrError *error) {
    int bells[2] = {-1, -1}, output[2] = {-1, -1};
    int memory = create_memory(desc->shared_size);
    bool ready = memory >= 0 && socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, bells) == 0 &&
                 pipe2(output, O_CLOEXEC) == 0 && fcntl(output[0], F_SETFL, O_NONBLOCK) == 0;
    Child *child = BASE_NEW(MEMORY_GENERAL, Child);
    *child = (Child){.bell = bells[0],
                     .output = output[0],
                     .memory = ready ? map(memory, desc->shared_size) : NULL,
                     .size = desc->shared_size,
                     .wake = desc->wake,
                     .user = desc->user};
    int failure = child->memory ? 0 : errno;
    int given[] = {lift(output[1]), lift(bells[1]), lift(memory)};
    failure = failure ? failure : spawn(desc, given[0], given[1], given[2], &child->id);
    for (size_t i = 0; i < ORR_COUNT(given); i++) {
        close(given[i]);
    }
    if (failure) {
        orr_fail(error, "can't run %s: %s", desc->arguments[0], strerror(failure));
        platform_child_destroy(child);
        return NULL;
    }
    child->listener = base_thread_start(listen_to, child);
    return child;
}

void platform_child_destroy(Child *child) {
    if (!child) {
        return;
    }
    if (child->listener) {
        atomic_store(&child->closing, true);
        if (!child->attached) {
            kill(-child->id, SIGKILL);
            kill(child->id, SIGKILL);
        }
        shutdown(child->bell, SHUT_RDWR);
        base_thread_join(child->listener);
        // While a debugger holds it, it can't be reaped.
        double deadline = base_time_now() + 1;
        while (!child->attached && waitpid(child->id, NULL, WNOHANG) == 0 &&
               base_time_now() < deadline) {
            base_time_sleep(0.001);
        }
    }
    if (child->memory) {
        munmap(child->memory, child->size);
    }
    close(child->bell);
    close(child->output);
    base_buffer_free(&child->printed);
    base_free(child);
}

void *platform_child_memory(const Child *child) {
    return child->memory;
}

int platform_child_id(const Child *child) {
    return child->id;
}

void platform_child_wake(Child *child) {
    ring(child->bell);
}

void platform_child_ask_trace(Child *child) {
    if (!child->attached) {
        kill(child->id, SIGURG);
    }
}

ChildEnd platform_child_end(Child *child) {
    base_mutex_lock(&child->mutex);
    ChildEnd end = child->end;
    base_mutex_unlock(&child->mutex);
    return end;
}

void platform_child_take_output(Child *child, Buffer *lines) {
    base_mutex_lock(&child->mutex);
    Buffer *printed = &child->printed;
    size_t size = printed->size;
    bool takes_all = child->end.ended || size >= MOST_OUTPUT;
    while (!takes_all && size && printed->data[size - 1] != '\n') {
        size--;
    }
    lines->size = 0;
    if (size) {
        base_buffer_append(lines, printed->data, size);
        printed->size -= size;
        memmove(printed->data, printed->data + size, printed->size);
    }
    base_mutex_unlock(&child->mutex);
}

static bool join(Parent *parent, int bell, int memory, size_t size) {
    struct stat status;
    int seals = fcntl(memory, F_GET_SEALS);
    bool fits = seals > 0 && seals & F_SEAL_SHRINK && fstat(memory, &status) == 0 &&
                (size_t)status.st_size == size;
    *parent = (Parent){fits ? map(memory, size) : NULL, size, bell};
    return parent->memory;
}

bool platform_parent_open(Parent *parent, size_t shared_size, OrrError *error) {
    if (!join(parent, BELL_DESCRIPTOR, MEMORY_DESCRIPTOR, shared_size)) {
        return orr_fail(error, "it was not started by an editor of its own version");
    }
    close(MEMORY_DESCRIPTOR);
    fcntl(BELL_DESCRIPTOR, F_SETFD, FD_CLOEXEC);
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setvbuf(stdout, NULL, _IOLBF, 0);
    // It may have gone before that was set.
    return platform_parent_wait(parent, 0) || orr_fail(error, "its editor has gone");
}

bool platform_parent_admit(Parent *parent, Door *door, size_t shared_size) {
    int memory, bell = platform_door_answer(door, &memory);
    if (bell < 0) {
        return false;
    }
    if (!join(parent, bell, memory, shared_size)) {
        close(bell);
    }
    close(memory);
    return parent->memory;
}

void platform_parent_close(Parent *parent) {
    if (parent->memory) {
        munmap(parent->memory, parent->size);
        close(parent->bell);
    }
    *parent = (Parent){0};
}

void platform_parent_wake(const Parent *parent) {
    ring(parent->bell);
}

bool platform_parent_wait(const Parent *parent, double seconds) {
    struct pollfd bell = {parent->bell, POLLIN};
    struct timespec limit = {(time_t)seconds, (long)((seconds - (double)(time_t)seconds) * 1e9)};
    return ppoll(&bell, 1, &limit, NULL) <= 0 ||
           (!(bell.revents & (POLLHUP | POLLNVAL)) && silence(parent->bell));
}
