/// The Timeline panel's track: a ruler to drag along, with marks and a field's changes on it.
#include "editor/inspector/labels.h"
#include "editor/ruler.h"
#include "editor/timeline/state.h"
#include "ui/widgets.h"

#include <math.h>

enum {
    RULER_HEIGHT = 18,
    SCROLLER_HEIGHT = 6,
    MARK_SIZE = 18,
    LEAST_TICKS = 20,  ///< That the track spans, however far it is zoomed in.
    LABEL_ROOM = 72,   ///< The least between the ruler's numbers, in points.
    FEW_CHANGES = 12,  ///< With no more in view, a writer's changes are drawn as diamonds.
    SNAP_DISTANCE = 4, ///< Within which the mouse goes to one of those, in points.
};

static const double zoom_per_notch = 1.4;

// The range

static TimelineRange whole_range(const Editor *editor) {
    PlayTimeline timeline = play_timeline(editor);
    return (TimelineRange){(double)timeline.first,
                           (double)BASE_MAX(timeline.last, timeline.first + LEAST_TICKS)};
}

TimelineRange timeline_range(const Editor *editor) {
    TimelineRange zoomed = timeline_state(editor)->zoomed, whole = whole_range(editor);
    double length = zoomed.to - zoomed.from;
    if (length <= 0 || length >= whole.to - whole.from) {
        return whole;
    }
    double from = BASE_CLAMP(zoomed.from, whole.from, whole.to - length);
    return (TimelineRange){from, from + length};
}

static void set_range(Editor *editor, double from, double length) {
    TimelineRange whole = whole_range(editor);
    bool fits = length >= whole.to - whole.from;
    timeline_state(editor)->zoomed =
        fits ? (TimelineRange){0} : (TimelineRange){from, from + length};
    editor_request_redraw(editor);
}

void timeline_zoom(Editor *editor, double tick, float notches) {
    TimelineRange range = timeline_range(editor);
    double length = range.to - range.from;
    double wanted = fmax(length / pow(zoom_per_notch, notches), LEAST_TICKS);
    set_range(editor, tick - (tick - range.from) * wanted / length, wanted);
}

void timeline_keep_in_view(Editor *editor, double tick) {
    TimelineRange range = timeline_range(editor);
    double length = range.to - range.from;
    if (tick < range.from || tick > range.to) {
        set_range(editor, tick - length / 2, length);
    }
}

void timeline_go(Editor *editor, double tick) {
    PlayTimeline timeline = play_timeline(editor);
    double nearest = BASE_CLAMP(round(tick), (double)timeline.first, (double)timeline.last);
    if ((uint64_t)nearest != timeline.shown || !timeline.paused) {
        play_seek(editor, (uint64_t)nearest < timeline.last ? (uint64_t)nearest : UINT64_MAX);
    }
}

// Drawing

typedef struct Track {
    Editor *editor;
    Ui *ui;
    PlayTimeline timeline;
    TimelineRange range;
    UiRect ruler, lane;
} Track;

static double ticks_per_point(const Track *track) {
    return (track->range.to - track->range.from) / track->lane.width;
}

static float x_of(const Track *track, double tick) {
    return track->lane.x + (float)((tick - track->range.from) / ticks_per_point(track));
}

static double tick_at(const Track *track, float x) {
    return track->range.from + (x - track->lane.x) * ticks_per_point(track);
}

static bool in_range(const Track *track, uint64_t tick) {
    return (double)tick >= track->range.from && (double)tick <= track->range.to;
}

/// Where a label goes on the ruler, over a tick.
static UiRect flag_rect(const Track *track, double tick, const char *text) {
    float width = ui_text_width(track->ui, text, UI_FONT_SMALL) + 12;
    float most = track->lane.x + track->lane.width - width + UI_GAP;
    float left = fmaxf(fminf(x_of(track, tick) - width / 2, most), track->lane.x - UI_GAP);
    return (UiRect){roundf(left), track->ruler.y + 1, width, RULER_HEIGHT - 2};
}

static void draw_ruler(const Track *track) {
    Ui *ui = track->ui;
    uint64_t shown = track->timeline.shown;
    UiRect flag = in_range(track, shown)
                      ? flag_rect(track, (double)shown, inspector_number(ui, shown))
                      : (UiRect){0};
    uint64_t step = (uint64_t)editor_round_step(fmax(LABEL_ROOM * ticks_per_point(track), 1));
    uint64_t minor = step % 5 ? 1 : step / 5;
    float bottom = track->ruler.y + track->ruler.height;
    for (uint64_t i = (uint64_t)ceil(track->range.from / (double)minor);
         i <= (uint64_t)(track->range.to / (double)minor); i++) {
        float x = roundf(x_of(track, (double)(i * minor)));
        float height = i * minor % step ? 3 : RULER_HEIGHT - UI_GAP;
        ui_draw_rect(ui, (UiRect){x, bottom - height, 1, height}, UI_COLOR_BORDER, 0);
        const char *text = inspector_number(ui, i * minor);
        float end = x + ui_text_width(ui, text, UI_FONT_SMALL);
        bool fits = end < track->ruler.x + track->ruler.width &&
                    (end + UI_GAP < flag.x || x > flag.x + flag.width);
        if (i * minor % step == 0 && fits) {
            ui_draw_text(ui, (UiRect){x + UI_GAP, track->ruler.y, LABEL_ROOM, RULER_HEIGHT - 2},
                         text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
        }
    }
}

static void fill_ticks(const Track *track, uint64_t from, uint64_t to, UiColor color) {
    float left = x_of(track, fmax((double)from, track->range.from));
    float right = x_of(track, fmin((double)to, track->range.to));
    if (right > left) {
        ui_draw_rect(track->ui, (UiRect){left, track->lane.y, right - left, track->lane.height},
                     color, 0);
    }
}

typedef struct Rows {
    size_t first, end;
} Rows;

static Rows rows_in_view(const Track *track, const TimelineLedger *ledger,
                         const TimelineWriter *writer) {
    return (Rows){timeline_ledger_rows_before(ledger, writer, track->range.from),
                  timeline_ledger_rows_before(ledger, writer, floor(track->range.to) + 1)};
}

static double tick_of(const TimelineLedger *ledger, const TimelineWriter *writer, size_t row) {
    return (double)ledger->changes[timeline_ledger_change(writer, row)].tick;
}

static void draw_diamond(Ui *ui, float x, float y, float radius, UiColor color) {
    UiPoint corners[] = {{x, y - radius}, {x + radius, y}, {x, y + radius}, {x - radius, y}};
    ui_draw_polygon(ui, corners, ORR_COUNT(corners), color);
}

/// The change that moved the value furthest, if there is one and it is in view.
static const LinkChange *biggest_in_view(const Track *track, const TimelineLedger *ledger) {
    const LinkChange *change =
        ledger->count ? &ledger->changes[timeline_ledger_biggest(ledger, NULL)] : NULL;
    return change && timeline_jump(change) != 0 && in_range(track, change->tick) ? change : NULL;
}

/// At most one shape for each point of width.
static void draw_stripe(const Track *track, const TimelineLedger *ledger,
                        const TimelineWriter *writer, float y) {
    Rows rows = rows_in_view(track, ledger, writer);
    for (size_t row = rows.first; row < rows.end;) {
        double tick = tick_of(ledger, writer, row);
        float x = roundf(x_of(track, tick));
        if (rows.end - rows.first <= FEW_CHANGES) {
            draw_diamond(track->ui, x, y, 4, writer->color);
        } else {
            ui_draw_rect(track->ui, (UiRect){x - 1, y - 1, 2, 3}, writer->color, 0);
        }
        row = timeline_ledger_rows_before(ledger, writer, fmax(tick + 1, tick_at(track, x + 0.5f)));
    }
}

/// Each writer has a stripe, and the rarest is on top.
static void draw_changes(const Track *track, const TimelineLedger *ledger) {
    UiRect room = ui_rect_inset(track->lane, 0, UI_GAP);
    float pitch = fminf(room.height / (float)ledger->writers.count, 12);
    float top = room.y + room.height - pitch * (float)ledger->writers.count;
    const LinkChange *biggest = biggest_in_view(track, ledger);
    for (size_t i = ledger->writers.count; i--;) {
        const TimelineWriter *writer = &ledger->writers.items[i];
        float y = roundf(top + pitch * ((float)i + 0.5f));
        draw_stripe(track, ledger, writer, y);
        if (biggest == &ledger->changes[writer->biggest]) {
            float x = roundf(x_of(track, (double)biggest->tick));
            draw_diamond(track->ui, x, y, 8, UI_COLOR_WHITE);
            draw_diamond(track->ui, x, y, 6, writer->color);
        }
    }
}

/// A point of width may hold hundreds of ticks, so the mouse goes to a diamond that is near.
static const LinkChange *change_near(const Track *track, const TimelineLedger *ledger,
                                     double tick) {
    double reach = SNAP_DISTANCE * ticks_per_point(track);
    const LinkChange *nearest = biggest_in_view(track, ledger);
    if (nearest && fabs((double)nearest->tick - tick) < reach) {
        return nearest;
    }
    nearest = NULL;
    BASE_EACH (writer, &ledger->writers) {
        Rows rows = rows_in_view(track, ledger, writer);
        bool has_diamonds = rows.end - rows.first <= FEW_CHANGES;
        for (size_t row = rows.first; has_diamonds && row < rows.end; row++) {
            double distance = fabs(tick_of(ledger, writer, row) - tick);
            if (distance < reach) {
                reach = distance;
                nearest = &ledger->changes[timeline_ledger_change(writer, row)];
            }
        }
    }
    return nearest;
}

/// An upright line, with a label on the ruler.
static void draw_flag(const Track *track, double tick, const char *text, UiColor ground,
                      UiColor ink) {
    Ui *ui = track->ui;
    float x = roundf(x_of(track, tick));
    UiRect flag = flag_rect(track, tick, text);
    ui_draw_rect(ui, (UiRect){x - 1, track->lane.y - 2, 2, track->lane.height + 2}, ground, 0);
    ui_draw_rect(ui, flag, ground, UI_RADIUS);
    ui_draw_text(ui, flag, text, (UiTextStyle){UI_FONT_SMALL, ink, UI_ALIGN_CENTER});
}

static void marks(const Track *track) {
    static const struct {
        const char *label, *icon;
        UiColor color;
    } looks[] = {
        [LINK_MARK_CRASH] = {"Crash", "alert-circle", UI_COLOR_ERROR},
        [LINK_MARK_RELOAD] = {"Reload", "reload", UI_COLOR_SUCCESS},
        [LINK_MARK_BREAKPOINT] = {"Breakpoint", "pause-octagon", UI_COLOR_ERROR},
        [LINK_MARK_RESUME] = {"Resume", "source-branch", UI_COLOR_TEXT},
    };
    Ui *ui = track->ui;
    size_t count;
    const LinkMark *all = link_recording_marks(play_recording(track->editor), &count);
    for (size_t i = 0; i < count; i++) {
        const LinkMark *mark = &all[i];
        if (!in_range(track, mark->tick)) {
            continue;
        }
        UiPoint center = {roundf(x_of(track, (double)mark->tick)),
                          track->lane.y + MARK_SIZE / 2.0f + 2};
        UiRect rect = {center.x - MARK_SIZE / 2.0f, track->lane.y + 2, MARK_SIZE, MARK_SIZE};
        const char *label = looks[mark->kind].label, *tick = inspector_number(ui, mark->tick);
        ui_push_id(ui, i + 1);
        UiItem item = ui_area(ui, label, rect);
        ui_describe(ui, tick, 0);
        ui_tooltip(
            ui,
            ui_format(ui, "%s at tick %s%s%s", label, tick, *mark->text ? "\n" : "", mark->text),
            0);
        ui_pop_id(ui);
        ui_draw_disc(ui, center, MARK_SIZE / 2.0f,
                     item.hovered ? UI_COLOR_BORDER : UI_COLOR_WINDOW);
        ui_draw_icon(ui, center, looks[mark->kind].icon, 14, looks[mark->kind].color);
        if (item.held && item.button == MOUSE_LEFT) {
            bool dragged = ui_mouse(ui)->dragged[MOUSE_LEFT];
            timeline_go(track->editor,
                        dragged ? tick_at(track, ui_mouse(ui)->position.x) : (double)mark->tick);
        }
    }
}

/// Shows which part is in view, and pans.
static void scroller(const Track *track, UiRect rect) {
    Ui *ui = track->ui;
    TimelineRange whole = whole_range(track->editor), range = track->range;
    double scale = rect.width / (whole.to - whole.from), length = range.to - range.from;
    if (length >= whole.to - whole.from) {
        return;
    }
    UiItem item = ui_area(ui, "Scroller", ui_rect_inset(rect, 0, -2));
    if (item.held) {
        double middle = whole.from + (ui_mouse(ui)->position.x - rect.x) / scale;
        set_range(track->editor, middle - length / 2, length);
    }
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, rect.height / 2);
    rect.x += (float)((range.from - whole.from) * scale);
    rect.width = fmaxf((float)(length * scale), rect.height);
    ui_draw_rect(ui, rect, item.hovered || item.held ? UI_COLOR_TEXT_DIM : UI_COLOR_TEXT_FAINT,
                 rect.height / 2);
}

static void take_input(const Track *track, UiItem item, float notches, double tick) {
    const UiMouse *mouse = ui_mouse(track->ui);
    double length = track->range.to - track->range.from;
    if (item.held && item.button == MOUSE_LEFT) {
        timeline_go(track->editor, tick);
    } else if (item.held && mouse->delta.x != 0) {
        set_range(track->editor, tick_at(track, track->lane.x - mouse->delta.x), length);
    } else if (notches != 0 && ui_modifiers(track->ui) & MOD_SHIFT) {
        set_range(track->editor, track->range.from - notches * length / 8, length);
    } else if (notches != 0) {
        timeline_zoom(track->editor, tick, notches);
    }
    if (item.hovered) {
        editor_set_hint(track->editor, "Drag: go to a tick    Wheel: zoom    Middle: pan    "
                                       "Left and Right: step    F: show all");
    }
}

void timeline_track(const Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    const TimelineLedger *ledger = &timeline_changes(panel->editor)->ledger;
    UiRect area = rect;
    rect = ui_rect_inset(rect, MARK_SIZE / 2.0f + UI_GAP, 0);
    bool is_low = rect.height < RULER_HEIGHT + MARK_SIZE + SCROLLER_HEIGHT + UI_GAP;
    UiRect below = ui_cut_bottom(&rect, is_low ? 0 : SCROLLER_HEIGHT + UI_GAP);
    UiRect ruler = ui_cut_top(&rect, RULER_HEIGHT);
    Track track = {panel->editor, ui,  play_timeline(panel->editor), timeline_range(panel->editor),
                   ruler,         rect};
    if (rect.width < LABEL_ROOM) {
        return;
    }
    const PlayTimeline *timeline = &track.timeline;
    UiItem item = ui_area(ui, "Track", area);
    ui_describe(ui, ui_format(ui, "%.0f to %.0f", track.range.from, track.range.to), 0);
    double pointed = tick_at(&track, ui_mouse(ui)->position.x);
    const LinkChange *near = change_near(&track, ledger, pointed);
    pointed = BASE_CLAMP(near ? (double)near->tick : round(pointed), (double)timeline->first,
                         (double)timeline->last);
    take_input(&track, item, ui_take_wheel(ui), pointed);

    UiColor color = timeline->in_past ? TIMELINE_COLOR_PAST : UI_COLOR_ACCENT;
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, 0);
    fill_ticks(&track, timeline->first, timeline->shown, ui_color_fade(color, 0.16f));
    fill_ticks(&track, timeline->shown, timeline->last, 0xffffff08);
    draw_ruler(&track);
    if (ledger->count) {
        draw_changes(&track, ledger);
    }
    if (in_range(&track, timeline->shown)) {
        draw_flag(&track, (double)timeline->shown, inspector_number(ui, timeline->shown), color,
                  UI_COLOR_WINDOW);
    }
    if (item.hovered && !item.held && pointed != (double)timeline->shown) {
        const char *text = inspector_number(ui, (size_t)pointed);
        draw_flag(&track, pointed, near ? ui_format(ui, "%s · %s", text, near->writer) : text,
                  UI_COLOR_BORDER, UI_COLOR_TEXT);
    }
    marks(&track);
    if (!is_low) {
        scroller(&track, ui_rect_inset(below, 0, UI_GAP / 2.0f));
    }
}
