/// What the files of the Profiler panel share.
#pragma once

#include "base/recording.h"
#include "editor/panel.h"
#include "ui/list.h"

typedef enum Process { PROCESS_EDITOR, PROCESS_GAME } Process;
enum { PROCESS_COUNT = PROCESS_GAME + 1 };

extern const char *const profiler_process_names[PROCESS_COUNT + 1];

typedef struct ZoneRow {
    OrrName name;
    bool on_gpu;
    size_t calls;
    double total, own, longest;
} ZoneRow;

/// The sums of the zones that start within a span of time.
typedef struct ZoneTable {
    BASE_ARRAY(ZoneRow) rows;
    uint64_t digest; ///< Of what they were summed from.
    int sort;        ///< A column.
    UiList list;
} ZoneTable;

typedef struct Profiler {
    Recording recordings[PROCESS_COUNT];
    bool recording;
    int player;  ///< The id of the player that has been told to record.
    int process; ///< Whose frames and zones are shown.

    bool held;         ///< The user has chosen what the timeline shows, so it doesn't follow.
    Span frame;        ///< The chosen one. Zeroed is none.
    double start, end; ///< Of the timeline.
    float scroll;
    ZoneTable zones;
    char *last_leaks; ///< How the last editor ended, once that has been read.
} Profiler;

/// "4.25 ms", in a unit that suits it.
const char *profiler_time_text(Ui *ui, double seconds);
/// Makes the timeline show the span, with a margin.
void profiler_look_at(Profiler *profiler, Span span);

void profiler_draw_frames(Panel *panel, UiRect rect);
void profiler_draw_timeline(Panel *panel, UiRect rect);
void profiler_draw_zones(Panel *panel, UiRect rect);
void profiler_draw_memory(Panel *panel, UiRect rect);
/// Shades the area under a counter. The value `top` reaches the top of the rectangle.
void profiler_draw_counter(Ui *ui, UiRect rect, const Counter *counter, Span range, double top,
                           UiColor color);
