/// A program that runs beside this one, shares memory with it and never outlives it.
#pragma once

#include "base/buffer.h"
#include "platform/door.h"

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
/// The same with a program that has a door open, which gets memory that starts with `greeting`.
/// It is never signalled, its output stays its own, and it counts as ended once it hangs up.
Child *platform_child_attach(int process, const ChildDesc *desc, uint64_t greeting,
                             OrrError *error);
/// Kills it, and whatever it started, unless it was attached to. Accepts NULL.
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

typedef struct Parent {
    void *memory; ///< NULL while there is none.
    size_t size;
    int bell;
} Parent;

/// Fails if this process is no such child. Any debugger of the same user may attach from here on.
bool platform_parent_open(Parent *parent, size_t shared_size, OrrError *error);
/// Takes one that is attaching, if there is one and its memory is of that size. It never waits.
bool platform_parent_admit(Parent *parent, Door *door, size_t shared_size);
void platform_parent_close(Parent *parent);
/// Never blocks. Safe on any thread.
void platform_parent_wake(const Parent *parent);
/// Returns false once it has gone.
bool platform_parent_wait(const Parent *parent, double seconds);
