/// A program that runs beside this one, shares memory with it and never outlives it.
#pragma once

#include "base/buffer.h"

typedef struct Child Child;

/// Zeroed fields take their defaults.
typedef struct ChildDesc {
    const char *const *arguments;   ///< The program's path, then its arguments, then NULL.
    const char *const *environment; ///< "NAME=VALUE" to add, ending in NULL.
    const char *folder;             ///< Its working folder.
    size_t shared_size;
    /// Called on another thread when it has printed, ended or called platform_parent_wake.
    void (*wake)(void *user);
    void *user;
} ChildDesc;

typedef struct ChildEnd {
    bool ended;
    int status;
    int signal; ///< What killed it, or zero if it exited.
} ChildEnd;

/// The child ends when the calling thread does.
Child *platform_child_start(const ChildDesc *desc, OrrError *error);
/// Kills it, and whatever it started. Accepts NULL.
void platform_child_destroy(Child *child);

/// Starts zeroed, and outlives the child, which may write anything there at any time.
void *platform_child_memory(const Child *child);
int platform_child_id(const Child *child);
/// Ends its platform_parent_wait.
void platform_child_wake(Child *child);
/// Has it write a trace and carry on, if it has called platform_trace_install.
void platform_child_ask_trace(Child *child);
/// Once it has ended, all of its output is there to take.
ChildEnd platform_child_end(Child *child);
/// Replaces `lines` with the whole lines that it has printed since the last call.
void platform_child_take_output(Child *child, Buffer *lines);

// The other side.

/// Returns the shared memory, or NULL if this process is no such child. Any debugger of the same
/// user may attach from here on.
void *platform_parent_open(size_t shared_size, OrrError *error);
/// Never blocks. Safe on any thread.
void platform_parent_wake(void);
void platform_parent_wait(double seconds);
