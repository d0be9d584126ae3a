/// Every tick of a game, and a world that shows any one of them. See docs/recordings.md.
///
/// Tick N is the world after N ticks, with what was done by hand before the next. A recording is
/// a run of eras. Each has the game's structs as they were then, and a world of its own.
#pragma once

#include "link/channel.h"

typedef struct LinkRecording LinkRecording;

#define LINK_RECORDING_EXTENSION ".orrec"
enum { LINK_DEFAULT_MEBIBYTES = 512 };

/// `place` is the game's project or scene. It and `jobs` may be NULL.
LinkRecording *link_recording_create(const char *place, Jobs *jobs);
/// Accepts NULL.
void link_recording_destroy(LinkRecording *recording);

/// Checks the whole file, and shows its end.
LinkRecording *link_recording_open(const char *path, Jobs *jobs, OrrError *error);
/// Whether the file can be written, and is not a newer Orrery's recording.
bool link_recording_can_save(const char *path, OrrError *error);
/// To its world, this is a seek to the tick that it shows.
bool link_recording_save(LinkRecording *recording, const char *path, OrrError *error);

/// Whether link_recording_take wants such messages.
bool link_recording_wants(LinkKind kind);
/// Adds a player's message. The world stays as it is, unless LINK_RESUMED cuts off its tick.
bool link_recording_take(LinkRecording *recording, const LinkMessage *message, OrrError *error);
/// Forgets the oldest ticks until it fits, but never the one that it shows.
void link_recording_trim(LinkRecording *recording, size_t budget);

typedef struct LinkSpan {
    uint64_t first, last, shown; ///< Ticks.
    size_t bytes;                ///< What counts against the budget.
    size_t bytes_ahead;          ///< Of the changes that come after what is shown.
    bool at_end;                 ///< There are none.
    uint64_t era;                ///< Tells the shown one from the others that a player has begun.
} LinkSpan;

LinkSpan link_recording_span(const LinkRecording *recording);
/// "" if it isn't known.
const char *link_recording_place(const LinkRecording *recording);

/// NULL until the first seek. After a seek it may be another, but the last lives until a trim.
OrrWorld *link_recording_world(const LinkRecording *recording);
/// The one that a seek to that tick would give.
OrrWorld *link_recording_world_at(const LinkRecording *recording, uint64_t tick);
/// Shows the recorded tick that is nearest. It costs what differs, not what the world holds.
bool link_recording_seek(LinkRecording *recording, uint64_t tick, OrrError *error);
/// Shows the last tick, or the one before if that destroyed the scene.
bool link_recording_show_end(LinkRecording *recording, OrrError *error);
/// Moves on to the end, or as far as it gets in that time. `edited` says that the world holds
/// changes which the game has yet to confirm.
bool link_recording_follow(LinkRecording *recording, double seconds, bool edited, OrrError *error);
/// Makes the next seek take back whatever else has been done to the world.
void link_recording_note_edit(LinkRecording *recording);

typedef enum LinkMarkKind {
    LINK_MARK_CRASH,
    LINK_MARK_RELOAD,
    LINK_MARK_BREAKPOINT,
    LINK_MARK_RESUME,
} LinkMarkKind;

/// Something that happened to the game, and not in its world.
typedef struct LinkMark {
    LinkMarkKind kind;
    uint64_t tick;
    const char *text; ///< A line, which for a crash has the backtrace after it.
} LinkMark;

/// Marks the last tick.
void link_recording_mark(LinkRecording *recording, LinkMarkKind kind, const char *text);
/// Oldest first. They go when their ticks do, and are saved with them.
const LinkMark *link_recording_marks(const LinkRecording *recording, size_t *count);

/// As the game last reported them, in the order of a tick.
const LinkSystem *link_recording_systems(const LinkRecording *recording, size_t *count);
/// Appends the components that a writer has been seen to change, as "transform, body".
void link_recording_list_writes(const LinkRecording *recording, const char *writer, Buffer *text);
