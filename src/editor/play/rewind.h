/// Going back in time, for panels. It is the same for a game that the editor started, for one that
/// it has attached to and for a file. See docs/recordings.md.
///
/// Nothing here changes the world at once, so any of it may be called while drawing. The commands
/// "play", "pause", "step", "step-back", "step-system" and "stop" serve all three too.
#pragma once

#include "editor/editor.h"
#include "link/history.h"
#include "platform/door.h"

typedef enum PlaySource { PLAY_NO_SOURCE, PLAY_LAUNCHED, PLAY_ATTACHED, PLAY_FILE } PlaySource;

typedef struct PlayTimeline {
    PlaySource source; ///< With none, the rest is zero.
    bool live;         ///< A game is running, so it can resume, break and have systems disabled.
    bool paused;
    bool in_past;                ///< The user has sought. If it is live, "play" drops what follows.
    uint64_t first, last, shown; ///< Ticks. `shown` follows play_seek at once.
    size_t bytes, budget;
} PlayTimeline;

PlayTimeline play_timeline(const Editor *editor);
/// For link/history.h and link_recording_systems. NULL with no source. Ask on each frame.
const LinkRecording *play_recording(const Editor *editor);
/// Pauses, and has every panel show the nearest recorded tick from the next frame on.
void play_seek(Editor *editor, uint64_t tick);

// Sources. Those that take no error tell the user themselves what went wrong.

/// Ends any play, and shows a LINK_RECORDING_EXTENSION file until "stop".
void play_open_recording(Editor *editor, const char *path);
/// A recording outlasts its game, until another is shown or the scene closes.
bool play_has_last_recording(const Editor *editor);
bool play_show_last_recording(Editor *editor, OrrError *error);
void play_save_recording(Editor *editor, const char *path);
/// Ends any play, and follows one of platform_doors_list. "stop" leaves it running.
void play_attach(Editor *editor, int process);

// Breakpoints. They last from one play to the next, and the game stops on the very tick.

/// The list, which is valid until it is changed.
const LinkBreakpoint *play_breakpoints(const Editor *editor, size_t *count);
/// Replaces the one at `index`, or with the count for that adds one.
void play_set_breakpoint(Editor *editor, size_t index, const LinkBreakpoint *breakpoint);
void play_remove_breakpoint(Editor *editor, size_t index);
/// The one that the game is paused for, or NULL.
const LinkBreakpoint *play_breakpoint_hit(const Editor *editor);

// Systems. link_recording_systems lists them.

/// Until the game ends. It goes by name, so it outlasts a reload.
void play_enable_system(Editor *editor, const char *name, bool enabled);
