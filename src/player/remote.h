/// A game as others follow it: an editor, which also steers it, and a tape. With neither, a tick
/// is runtime_tick and nothing more.
#pragma once

#include "base/system.h"
#include "link/publisher.h"
#include "platform/child.h"
#include "platform/shared_memory.h"
#include "player/breakpoints.h"
#include "runtime/systems.h"

/// Start with (Remote){.pace.scale = 1}, and set `game` once there is one.
typedef struct Remote {
    OrrGame *game;
    const char *place; ///< Its project or scene, or NULL.
    LinkStatus status;
    LinkPace pace;
    RuntimeSystemList systems;
    bool failed; ///< It can't go on, and the log says why.

    Door *door; ///< NULL unless an editor may attach.
    double next_answer;

    Parent editor;
    Mutex mutex; ///< Guards the sending half of the channel, since any thread may log.
    LinkChannel channel;
    LinkPublisher publisher;
    Breakpoints *breakpoints;
    bool had_lines;
    bool profiled; ///< The editor has turned the profiler on.

    SharedMemory tape;
    LinkChannel tape_channel;
    LinkPublisher tape_publisher;
} Remote;

/// Call it while the game is still there.
void player_remote_close(Remote *remote);

/// Starts to record into the link/tape.h with that handle.
bool player_remote_open_tape(Remote *remote, int handle, OrrError *error);
/// For when `editor` has been filled in. The log goes there from now on.
void player_remote_greet(Remote *remote);
/// For when there are both an editor and a game.
void player_remote_introduce(Remote *remote);
/// Lets go of the editor, and of all that it has asked for.
void player_remote_part(Remote *remote);

void player_remote_send(Remote *remote, LinkKind kind, const void *data, size_t size);
/// Moves bytes both ways. Returns whether any are still waiting for room.
bool player_remote_exchange(Remote *remote);

/// A tick, or with `one_system` a step of one. It pauses for a breakpoint.
void player_remote_tick(Remote *remote, bool one_system);
/// Runs a line of the game's console.
bool player_remote_execute(Remote *remote, const char *text, Buffer *output, OrrError *error);

// orders.c

/// Applies the wire stream that `user`, a LinkMessage, holds. It suits RuntimeDesc's `fill`.
bool player_fill_world(void *user, OrrWorld *world, OrrError *error);
/// Lets an editor in or out, and does what it has asked. Returns whether it asked for anything.
bool player_remote_listen(Remote *remote);
/// Runs with no window, until the game quits or has had `ticks` more. UINT64_MAX is no limit, and
/// keeps to real time.
void player_remote_run(Remote *remote, uint64_t ticks);

// For orders.c.

/// Every change to the world goes between these two.
void player_remote_begin(Remote *remote, const char *writer);
void player_remote_end(Remote *remote, bool may_break);
/// Sends to the editor and the tape.
void player_remote_tell(Remote *remote, LinkKind kind, const void *data, size_t size);
void player_remote_report_systems(Remote *remote);
void player_remote_send_profile(Remote *remote);
