/// What the panels of this folder keep, and share.
#pragma once

#include "editor/play/rewind.h"
#include "editor/timeline/ledger.h"
#include "editor/timeline/timeline.h"
#include "ui/list.h"

/// Marks whatever says that the editor shows the past.
#define TIMELINE_COLOR_PAST UI_COLOR_WARNING

typedef struct TimelineRange {
    double from, to; ///< Ticks.
} TimelineRange;

/// The dialog that lists games to attach to.
typedef struct TimelineDoors {
    bool open;
    Arena arena;
    DoorEntry *entries;
    size_t count;
    double listed_at;
} TimelineDoors;

/// The Timeline panel's state.
typedef struct Timeline {
    TimelineRange zoomed; ///< Empty while the whole recording shows.
    PlayTimeline before;  ///< As the last frame had it.
    TimelineDoors doors;
} Timeline;

/// The Changes panel's state.
typedef struct TimelineChanges {
    TimelineLedger ledger;
    OrrName entity_name, unit;
    OrrName only; ///< The writer that the list is narrowed to, or zero.
    UiList list, writers;
    size_t chosen;        ///< One more than the change that was last gone to.
    uint64_t listed_tick; ///< The one that the list has been scrolled to.
    bool wants_scroll, wants_select;

    TimelineLedger peeked; ///< For a field's menu, while that is open.
    bool peeking;
} TimelineChanges;

Timeline *timeline_state(const Editor *editor);
TimelineChanges *timeline_changes(const Editor *editor);

// track.c

/// The ticks that the track and the plot span.
TimelineRange timeline_range(const Editor *editor);
/// Positive notches zoom in. The tick stays where it is on the screen.
void timeline_zoom(Editor *editor, double tick, float notches);
/// Pans, if it must, until the tick is in range.
void timeline_keep_in_view(Editor *editor, double tick);
/// Seeks to the recorded tick that is nearest.
void timeline_go(Editor *editor, double tick);
void timeline_track(const Panel *panel, UiRect rect);

// changes.c

/// Shows a ledger's topic in the Changes panel. The panel takes the ledger, and leaves it closed.
void timeline_changes_show(Editor *editor, TimelineLedger *ledger, const char *entity_name,
                           const char *unit);
/// Seeks to one of the changes that it shows, and selects the entity there.
void timeline_changes_go(Editor *editor, size_t change);

// changes_list.c

void timeline_writer_list(const Panel *panel, UiRect rect);
void timeline_change_list(const Panel *panel, UiRect rect);

// breakpoints.c

bool timeline_breaks_on(const Editor *editor, TimelineTopic topic);
void timeline_toggle_break(Editor *editor, TimelineTopic topic);

// sources.c

extern const ScriptRow timeline_commands[5];
void timeline_attach_dialog(Editor *editor, TimelineDoors *doors);

// table.c

/// One cell of a row or a heading, cut from the left of `row`. Observers see it under `label`.
void timeline_cell(Ui *ui, UiRect *row, float width, const char *label, const char *text,
                   UiTextStyle style);
/// "2:46.67"
const char *timeline_clock_text(Ui *ui, uint64_t ticks);
/// "+2.5", or "" if no number moved.
const char *timeline_jump_text(Ui *ui, const LinkChange *change);
/// As people read it: an entity by its name, and text without its quotes.
const char *timeline_value_text(const Panel *panel, const LinkValue *value);
/// Stands in for a panel's contents while nothing is recorded. Returns whether it did.
bool timeline_lacks_recording(const Panel *panel, const char *hint);
