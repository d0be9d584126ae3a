/// The timeline: a lane for each thread of each process, on one clock. Drawing costs what shows:
/// zones that are narrower than a point are passed over by searching.
#include "base/hash.h"
#include "editor/profiler/state.h"
#include "editor/ruler.h"
#include "ui/widgets.h"

#include <math.h>

enum { NAME_WIDTH = 132, ROW = 17, RULER_HEIGHT = 18, LABEL_SPACING = 90, ROOM_FOR_NAME = 24 };

static const double shortest_view = 1e-6, longest_view = 600;

typedef struct Canvas {
    Ui *ui;
    UiRect lanes;
    Span view;
    float y;     ///< Where the next lane goes.
    bool points; ///< The mouse is over it.
    Span pointed;
    const char *hint;
} Canvas;

static float x_of(const Canvas *canvas, double time) {
    double share = (time - canvas->view.start) / (canvas->view.end - canvas->view.start);
    return canvas->lanes.x + (float)BASE_CLAMP(share, 0, 1) * canvas->lanes.width;
}

static double time_at(UiRect rect, Span range, float x) {
    return range.start + (range.end - range.start) * (x - rect.x) / fmaxf(rect.width, 1);
}

static UiColor color_of(OrrName name) {
    static const UiColor palette[] = {0x4f7fc4ff, 0x4a9670ff, 0xb0803cff, 0x8f68bfff, 0x3f929eff,
                                      0xb5626fff, 0x7a8f43ff, 0x6a72c9ff, 0xb56a45ff, 0xa85f9dff};
    return palette[base_hash(orr_name_text(name), orr_name_length(name), 0) % ORR_COUNT(palette)];
}

static void draw_span(Canvas *canvas, Span span, UiRect rect) {
    Ui *ui = canvas->ui;
    bool pointed =
        canvas->points && ui_rect_contains(ui_rect_inset(rect, -1, 0), ui_mouse(ui)->position);
    canvas->pointed = pointed ? span : canvas->pointed;
    UiColor color = ui_color_mix(color_of(span.name), UI_COLOR_WHITE, pointed ? 0.25f : 0);
    rect.width -= rect.width > 3;
    ui_draw_rect(ui, rect, color, rect.width > 8 ? 2 : 0);
    if (rect.width > ROOM_FOR_NAME) {
        const char *name = orr_name_text(span.name);
        const char *time = profiler_time_text(ui, span.end - span.start);
        const char *both = ui_format(ui, "%s  %s", name, time);
        UiRect inside = ui_rect_inset(rect, 3, 0);
        ui_draw_text(ui, inside,
                     ui_text_width(ui, both, UI_FONT_SMALL) < inside.width ? both : name,
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_WHITE});
        ui_report(ui, name, rect, time, UI_STATE_STATIC);
    }
}

static void draw_row(Canvas *canvas, const SpanArray *spans, float y) {
    if (y + ROW < canvas->lanes.y || y > canvas->lanes.y + canvas->lanes.height) {
        return;
    }
    for (size_t i = base_spans_after(spans, canvas->view.start);
         i < spans->count && spans->items[i].start < canvas->view.end;) {
        float left = x_of(canvas, spans->items[i].start);
        float right = fmaxf(x_of(canvas, spans->items[i].end), left + 1);
        draw_span(canvas, spans->items[i], (UiRect){left, y, right - left, ROW - 1});
        size_t next = base_spans_after(spans, time_at(canvas->lanes, canvas->view, right));
        i = BASE_MAX(next, i + 1);
    }
}

/// Takes room for a lane, and names it.
static UiRect begin_lane(Canvas *canvas, const char *name, uint32_t rows) {
    UiRect lane = {canvas->lanes.x, canvas->y + 2, canvas->lanes.width, (float)(rows * ROW)};
    UiRect label = {lane.x - NAME_WIDTH + 2 * UI_PADDING, lane.y, NAME_WIDTH - 2 * UI_PADDING, ROW};
    ui_draw_text(canvas->ui, label, name, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_report(canvas->ui, name, label, NULL, UI_STATE_STATIC);
    canvas->y += lane.height + 4;
    ui_draw_rect(canvas->ui, (UiRect){lane.x, canvas->y - 1, lane.width, 1}, UI_COLOR_PANEL, 0);
    return lane;
}

void profiler_draw_counter(Ui *ui, UiRect rect, const Counter *counter, Span range, double top,
                           UiColor color) {
    const Sample *samples = counter->samples.items;
    size_t count = counter->samples.count, at = base_counter_at(counter, range.start);
    float run_start = 0, run_height = 0;
    for (int column = 0, columns = (int)rect.width; column <= columns; column++) {
        float x = (float)column;
        double until = time_at(rect, range, rect.x + x + 1);
        double most = samples[at].time <= until ? samples[at].value : 0;
        while (at + 1 < count && samples[at + 1].time < until) {
            most = fmax(most, samples[++at].value);
        }
        float height = ceilf((float)fmin(most / fmax(top, 1), 1) * rect.height);
        if (height != run_height || column == columns) {
            UiRect run = {rect.x + run_start, rect.y, x - run_start, rect.height};
            ui_draw_rect(ui, ui_cut_bottom(&run, run_height), color, 0);
            run_start = x;
            run_height = height;
        }
    }
}

static void draw_load(Canvas *canvas, const Counter *counter) {
    Ui *ui = canvas->ui;
    const char *name =
        ui_format(ui, "%s %s", orr_name_text(counter->group), orr_name_text(counter->name));
    UiRect lane = begin_lane(canvas, name, 1);
    profiler_draw_counter(ui, lane, counter, canvas->view, counter->peak,
                          ui_color_fade(UI_COLOR_ACCENT, 0.7f));
    UiPoint mouse = ui_mouse(ui)->position;
    if (canvas->points && ui_rect_contains(lane, mouse)) {
        double time = time_at(lane, canvas->view, mouse.x);
        Sample sample = counter->samples.items[base_counter_at(counter, time)];
        canvas->hint = ui_format(ui, "%s: %.0f, and at most %.0f", name,
                                 sample.time <= time ? sample.value : 0, counter->peak);
    }
}

static void draw_process(Canvas *canvas, const Recording *recording, const char *name) {
    Ui *ui = canvas->ui;
    ui_push_name(ui, name);
    UiRect band = {canvas->lanes.x - NAME_WIDTH, canvas->y, canvas->lanes.width + NAME_WIDTH, ROW};
    ui_draw_rect(ui, band, UI_COLOR_HEADER, 0);
    ui_draw_text(ui, ui_rect_inset(band, UI_PADDING, 0), name, (UiTextStyle){UI_FONT_BOLD});
    const SpanArray *frames = &recording->frames;
    for (size_t i = base_spans_after(frames, canvas->view.start);
         i < frames->count && frames->items[i].start < canvas->view.end;) {
        float left = x_of(canvas, frames->items[i].start);
        float right = fmaxf(x_of(canvas, frames->items[i].end), left + 1);
        ui_draw_rect(ui, (UiRect){left, band.y + ROW - 5, right - left, 3}, UI_COLOR_TEXT_FAINT, 0);
        size_t next = base_spans_after(frames, time_at(canvas->lanes, canvas->view, right + 1));
        i = BASE_MAX(next, i + 1);
    }
    canvas->y += ROW;
    BASE_EACH (track, &recording->tracks) {
        UiRect lane = begin_lane(canvas, orr_name_text(track->name), track->depth);
        for (uint32_t row = 0; row < track->depth; row++) {
            draw_row(canvas, &track->rows[row], lane.y + (float)(row * ROW));
        }
    }
    BASE_EACH (counter, &recording->counters) {
        if (counter->kind == PROFILE_COUNT) {
            draw_load(canvas, counter);
        }
    }
    ui_pop_id(ui);
}

/// Marks fall on round numbers of time since `origin`.
static void draw_ruler(const Canvas *canvas, UiRect rect, double origin) {
    Ui *ui = canvas->ui;
    double least = (canvas->view.end - canvas->view.start) * LABEL_SPACING / fmaxf(rect.width, 1);
    double step = editor_round_step(least);
    bool in_seconds = step >= 0.1;
    int decimals = (int)fmax(ceil(-log10(step * (in_seconds ? 1 : 1e3)) - 1e-6), 0);
    for (int64_t mark = (int64_t)ceil((canvas->view.start - origin) / step);
         origin + (double)mark * step < canvas->view.end; mark++) {
        double time = (double)mark * step;
        float x = floorf(x_of(canvas, origin + time));
        ui_draw_rect(ui, (UiRect){x, rect.y + 2, 1, rect.height + canvas->lanes.height - 2},
                     UI_COLOR_HOVER, 0);
        ui_draw_text(ui, (UiRect){x + UI_GAP, rect.y, LABEL_SPACING, rect.height},
                     ui_format(ui, "%.*f %s", decimals, in_seconds ? time : time * 1e3,
                               in_seconds ? "s" : "ms"),
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    }
}

/// The wheel zooms about the mouse, or scrolls over the names. Dragging moves both ways.
static void navigate(Profiler *profiler, Ui *ui, UiItem item, UiRect lanes) {
    const UiMouse *mouse = ui_mouse(ui);
    float wheel = ui_take_wheel(ui);
    double length = profiler->end - profiler->start;
    if (wheel != 0 && mouse->position.x < lanes.x) {
        profiler->scroll -= wheel * 3 * ROW;
    } else if (wheel != 0) {
        double pivot = time_at(lanes, (Span){profiler->start, profiler->end}, mouse->position.x);
        double zoomed = BASE_CLAMP(length * pow(0.7, wheel), shortest_view, longest_view);
        profiler->start = pivot - (pivot - profiler->start) * zoomed / length;
        profiler->end = profiler->start + zoomed;
        profiler->held = true;
    } else if (item.held && mouse->dragged[item.button]) {
        profiler->start -= length * mouse->delta.x / fmaxf(lanes.width, 1);
        profiler->end = profiler->start + length;
        profiler->scroll -= mouse->delta.y;
        profiler->held = true;
    }
}

void profiler_draw_timeline(Panel *panel, UiRect rect) {
    Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    UiRect ruler = ui_cut_top(&rect, RULER_HEIGHT), lanes = rect;
    UiRect corner = ui_rect_inset(ui_cut_left(&ruler, NAME_WIDTH), UI_PADDING, 0);
    ui_cut_left(&lanes, NAME_WIDTH);
    UiItem item = ui_area(ui, "Lanes", rect);
    navigate(profiler, ui, item, lanes);
    float scroll = fmaxf(profiler->scroll, 0);
    Canvas canvas = {ui, lanes, {profiler->start, profiler->end}, rect.y - scroll, item.hovered};

    const char *length = profiler_time_text(ui, profiler->end - profiler->start);
    ui_draw_text(ui, corner, ui_format(ui, "%s across", length),
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    ui_report(ui, "Across", corner, length, UI_STATE_STATIC | UI_STATE_VALUE);
    ui_draw_rect(ui, lanes, UI_COLOR_FIELD, 0);
    const SpanArray *frames = &profiler->recordings[profiler->process].frames;
    draw_ruler(&canvas, ruler,
               (profiler->frame.end > 0 ? profiler->frame
                : profiler->held        ? frames->items[0]
                                        : base_array_last(frames))
                   .start);
    ui_push_clip(ui, rect);
    for (size_t i = 0; i < PROCESS_COUNT; i++) {
        size_t process = (profiler->process + i) % PROCESS_COUNT;
        if (profiler->recordings[process].size) {
            draw_process(&canvas, &profiler->recordings[process], profiler_process_names[process]);
        }
    }
    ui_pop_clip(ui);

    float height = canvas.y + scroll - rect.y;
    profiler->scroll = fminf(scroll, fmaxf(height - rect.height, 0));
    if (height > rect.height) {
        float share = rect.height / height;
        ui_draw_rect(ui, (UiRect){rect.x + 2, rect.y + scroll * share, 3, rect.height * share},
                     UI_COLOR_TEXT_FAINT, 1.5f);
    }
    if (canvas.pointed.name) {
        canvas.hint = ui_format(ui, "%s: %s", orr_name_text(canvas.pointed.name),
                                profiler_time_text(ui, canvas.pointed.end - canvas.pointed.start));
        if (item.double_clicked) {
            profiler_look_at(profiler, canvas.pointed);
            profiler->held = true;
        }
    }
    if (item.hovered) {
        editor_set_hint(panel->editor, "Wheel: zoom    Drag: move    Double-click: fit a zone    "
                                       "Left, Right: other frames");
    }
    if (canvas.hint) {
        float width = ui_text_width(ui, canvas.hint, UI_FONT_SMALL) + 2 * UI_PADDING;
        UiPoint mouse = ui_mouse(ui)->position;
        UiRect card = {fmaxf(fminf(mouse.x + UI_PADDING, rect.x + rect.width - width), rect.x),
                       mouse.y - UI_ROW_HEIGHT, width, UI_ROW_HEIGHT - UI_GAP};
        ui_draw_rect(ui, card, UI_COLOR_WINDOW, UI_RADIUS);
        ui_draw_text(ui, card, canvas.hint, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_CENTER});
        ui_report(ui, "Pointed", card, canvas.hint, UI_STATE_STATIC | UI_STATE_VALUE);
    }
    if (profiler->scroll != scroll || profiler->start != canvas.view.start) {
        editor_request_redraw(panel->editor);
    }
}
