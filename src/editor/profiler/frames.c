/// The graph of frame times. It always holds the whole recording: where frames share a bar, the
/// bar is the longest of them, so no spike is hidden.
#include "editor/profiler/state.h"
#include "editor/shell/wording.h"
#include "ui/widgets.h"

#include <math.h>

enum { NARROWEST_BAR = 2, WIDEST_BAR = 6, LEGEND_WIDTH = 132 };

static const double budget = 1.0 / 60;

static double length_of(Span span) {
    return span.end - span.start;
}

static size_t longest_of(const SpanArray *frames, size_t first, size_t count) {
    size_t longest = first;
    for (size_t i = first; i < BASE_MIN(first + count, frames->count); i++) {
        longest = length_of(frames->items[i]) > length_of(frames->items[longest]) ? i : longest;
    }
    return longest;
}

static void choose(Panel *panel, Span frame) {
    Profiler *profiler = panel->state;
    profiler->held = true;
    profiler->frame = frame;
    profiler_look_at(profiler, frame);
}

static void read_keys(Panel *panel, const SpanArray *frames) {
    const Profiler *profiler = panel->state;
    size_t last = frames->count - 1;
    size_t at = profiler->frame.end > 0 ? base_spans_after(frames, profiler->frame.start) : last;
    if (ui_take_key(panel->ui, KEY_LEFT)) {
        choose(panel, frames->items[BASE_CLAMP(at, 1, last + 1) - 1]);
    } else if (ui_take_key(panel->ui, KEY_RIGHT)) {
        choose(panel, frames->items[BASE_MIN(at + 1, last)]);
    }
}

static void legend_line(Ui *ui, UiRect rect, const char *label, const char *value) {
    ui_draw_text(ui, rect, label, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_draw_text(ui, rect, value, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_RIGHT});
    ui_report(ui, label, rect, value, UI_STATE_STATIC | UI_STATE_VALUE);
}

static void draw_legend(Panel *panel, UiRect rect, const SpanArray *frames, double mean) {
    const Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    float line = floorf(rect.height / 3);
    rect = ui_rect_inset(rect, UI_PADDING, 0);
    if (profiler->frame.end > 0) {
        legend_line(ui, ui_cut_top(&rect, line), "Chosen",
                    profiler_time_text(ui, length_of(profiler->frame)));
    } else {
        legend_line(ui, ui_cut_top(&rect, line), "Frames",
                    shell_count_text(ui, frames->count, "", ""));
    }
    legend_line(ui, ui_cut_top(&rect, line), "Mean", profiler_time_text(ui, mean));
    Span longest = frames->items[longest_of(frames, 0, frames->count)];
    if (ui_area(ui, "Choose Longest", rect).clicked) {
        choose(panel, longest);
    }
    ui_tooltip(ui, "Click to look at the longest frame", 0);
    legend_line(ui, rect, "Longest", profiler_time_text(ui, length_of(longest)));
}

static UiColor color_of(double seconds) {
    return seconds <= budget       ? UI_COLOR_SUCCESS
           : seconds <= 2 * budget ? UI_COLOR_WARNING
                                   : UI_COLOR_ERROR;
}

void profiler_draw_frames(Panel *panel, UiRect rect) {
    Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    const SpanArray *frames = &profiler->recordings[profiler->process].frames;
    double mean = 0;
    BASE_EACH (frame, frames) {
        mean += length_of(*frame) / (double)frames->count;
    }
    read_keys(panel, frames);
    draw_legend(panel, ui_cut_left(&rect, fminf(LEGEND_WIDTH, rect.width / 2)), frames, mean);

    size_t most_bars = (size_t)fmaxf(rect.width / NARROWEST_BAR, 1);
    size_t shared = (frames->count + most_bars - 1) / most_bars;
    size_t bars = (frames->count + shared - 1) / shared;
    float step = fminf(rect.width / (float)bars, WIDEST_BAR);
    double top = fmax(mean * 3, 1e-6);
    UiItem item = ui_area(ui, "Graph", rect);
    size_t pointed = (size_t)BASE_CLAMP((ui_mouse(ui)->position.x - rect.x) / fmaxf(step, 1e-3f), 0,
                                        (float)(bars - 1));
    Span under = frames->items[longest_of(frames, pointed * shared, shared)];
    ui_tooltip(ui, profiler_time_text(ui, length_of(under)), 0);
    if (item.pressed || (item.held && item.button == MOUSE_LEFT)) {
        choose(panel, under);
    }
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, 0);
    for (size_t bar = 0; bar < bars; bar++) {
        size_t first = bar * shared, last = BASE_MIN(first + shared, frames->count) - 1;
        double seconds = length_of(frames->items[longest_of(frames, first, shared)]);
        UiRect column = {rect.x + (float)bar * step, rect.y, step - (step > 3), rect.height};
        bool shown = profiler->held && frames->items[first].start < profiler->end &&
                     frames->items[last].end > profiler->start;
        bool lit = (item.hovered && bar == pointed) ||
                   (frames->items[first].start <= profiler->frame.start &&
                    profiler->frame.start <= frames->items[last].start);
        if (lit || shown) {
            ui_draw_rect(ui, column, UI_COLOR_SELECTION, 0);
        }
        float height = fmaxf((float)fmin(seconds / top, 1) * rect.height, 1);
        ui_draw_rect(ui, ui_cut_bottom(&column, height),
                     lit ? UI_COLOR_WHITE : ui_color_fade(color_of(seconds), 0.8f), 0);
    }
    bool has_budget = budget < top && budget > top / 8;
    double mark = has_budget ? budget : top * 2 / 3;
    float y = floorf(rect.y + rect.height * (float)(1 - mark / top));
    ui_draw_rect(ui, (UiRect){rect.x, y, rect.width, 1}, UI_COLOR_BORDER, 0);
    const char *text = has_budget ? "60 fps" : profiler_time_text(ui, mark);
    UiRect label = {rect.x, fmaxf(y - 7, rect.y), rect.width, 14};
    label = ui_cut_right(&label, ui_text_width(ui, text, UI_FONT_SMALL) + UI_PADDING);
    ui_draw_rect(ui, label, UI_COLOR_OVERLAY, 0);
    ui_draw_text(ui, label, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_CENTER});
}
