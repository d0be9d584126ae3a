/// A field's history sorted by writer, and as lines to plot. It costs what is new in the history.
#pragma once

#include "base/array.h"
#include "link/history.h"
#include "ui/plot.h"

typedef struct TimelineWriter {
    OrrName name;
    UiColor color;
    IndexArray changes; ///< Into the history, ascending. Never empty.
    size_t biggest;     ///< The change that moved the value furthest, or the latest of equals.
} TimelineWriter;

/// What a ledger is of.
typedef struct TimelineTopic {
    OrrId entity;
    OrrName component, field; ///< Both zero for the entity's spawning and destruction.
} TimelineTopic;

/// A zeroed one is closed.
typedef struct TimelineLedger {
    TimelineTopic topic;
    LinkHistory *history;

    const LinkChange *changes; ///< Valid until the next update.
    size_t count;
    bool complete;                      ///< The whole recording has been read.
    BASE_ARRAY(TimelineWriter) writers; ///< The one that wrote least comes first.

    /// A point for the first recorded tick, and then one for each change.
    BASE_ARRAY(double) ticks;
    BASE_ARRAY(float) lines[UI_PLOT_MOST_LINES];
    uint32_t moved;      ///< A bit for each line that some change has moved.
    uint32_t line_count; ///< Zero if the field isn't made of numbers.

    uint64_t digest; ///< Of the first change and the last, to notice when either is dropped.
} TimelineLedger;

/// Starts afresh, unless it is already of that topic.
void timeline_ledger_open(TimelineLedger *ledger, TimelineTopic topic);
void timeline_ledger_close(TimelineLedger *ledger);
/// Reads for about that long. `recording` may be NULL.
void timeline_ledger_update(TimelineLedger *ledger, const LinkRecording *recording, double seconds);

/// How far a change moved the number that it moved most. Ceasing to be a number is infinitely far.
double timeline_jump(const LinkChange *change);

/// NULL if there is none of that name.
const TimelineWriter *timeline_ledger_writer(const TimelineLedger *ledger, OrrName name);

// A writer's changes are numbered from zero, as rows. A NULL writer stands for everyone.

size_t timeline_ledger_rows(const TimelineLedger *ledger, const TimelineWriter *writer);
/// The row's place in `changes`.
size_t timeline_ledger_change(const TimelineWriter *writer, size_t row);
/// How many rows come before that tick.
size_t timeline_ledger_rows_before(const TimelineLedger *ledger, const TimelineWriter *writer,
                                   double tick);
/// The place of the change that moved the value furthest. There must be one.
size_t timeline_ledger_biggest(const TimelineLedger *ledger, const TimelineWriter *writer);
