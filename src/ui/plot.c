#include "ui/plot.h"

#include "base/array.h"
#include "base/buffer.h"

#include <math.h>

enum { LABEL_HEIGHT = 14 };

/// From places and values to points.
typedef struct Frame {
    UiRect rect;
    double from, to, low, high;
} Frame;

typedef BASE_ARRAY(UiPoint) PointArray;

static double place_of(const UiPlot *plot, size_t index) {
    return plot->places ? plot->places[index] : plot->from + (double)index;
}

static size_t line_count(const UiPlot *plot) {
    size_t count = 0;
    while (count < UI_PLOT_MOST_LINES && plot->lines[count].values) {
        count++;
    }
    return count;
}

/// With no finite value, `low` is above `high`.
static Frame measure(const UiPlot *plot, UiRect rect) {
    Frame frame = {rect, plot->from, plot->to, INFINITY, -INFINITY};
    if (plot->to <= plot->from && plot->count) {
        frame.from = place_of(plot, 0);
        frame.to = place_of(plot, plot->count - 1);
    }
    for (size_t line = 0; line < line_count(plot); line++) {
        for (size_t i = 0; i < plot->count; i++) {
            double value = plot->lines[line].values[i];
            frame.low = isfinite(value) ? BASE_MIN(frame.low, value) : frame.low;
            frame.high = isfinite(value) ? BASE_MAX(frame.high, value) : frame.high;
        }
    }
    return frame;
}

static float x_of(const Frame *frame, double place) {
    double share = frame->to > frame->from ? (place - frame->from) / (frame->to - frame->from) : 0;
    return frame->rect.x + frame->rect.width * (float)BASE_CLAMP(share, 0, 1);
}

/// A value that never changes runs along the middle.
static float y_of(const Frame *frame, double value) {
    double share =
        frame->high > frame->low ? (value - frame->low) / (frame->high - frame->low) : 0.5;
    return frame->rect.y + frame->rect.height * (float)(1 - share);
}

static void add_point(PointArray *points, UiPoint point) {
    const UiPoint *last = points->count ? &base_array_last(points) : NULL;
    if (last && points->count > 1 && last->y == point.y && last[-1].y == point.y) {
        points->count--;
    } else if (last && last->x == point.x && last->y == point.y) {
        return;
    }
    base_array_push(points, point);
}

/// Adds the values from `*next` on that fall within one point of width.
static void add_column(const UiPlot *plot, const Frame *frame, const float *values, size_t *next,
                       PointArray *points) {
    size_t first = *next, least = first, most = first, end = first + 1;
    float x = x_of(frame, place_of(plot, first));
    for (; end < plot->count && isfinite(values[end]) && x_of(frame, place_of(plot, end)) < x + 1;
         end++) {
        least = values[end] < values[least] ? end : least;
        most = values[end] > values[most] ? end : most;
    }
    if (plot->steps && points->count) {
        UiPoint corner = {x, base_array_last(points).y};
        add_point(points, corner);
    }
    size_t shown[] = {BASE_MIN(least, most), BASE_MAX(least, most), end - 1};
    for (size_t i = 0; i < ORR_COUNT(shown) - !plot->steps; i++) {
        add_point(points, (UiPoint){x, y_of(frame, values[shown[i]])});
    }
    *next = end;
}

/// Segment by segment, since the joins of one long line flare where it doubles back.
static void draw_run(Ui *ui, const Frame *frame, const PointArray *points, UiColor color,
                     bool fill) {
    float bottom = frame->rect.y + frame->rect.height + 1;
    for (size_t i = 1; fill && i < points->count; i++) {
        UiPoint a = points->items[i - 1], b = points->items[i];
        float left = roundf(a.x), right = roundf(b.x), step = a.y == b.y ? right - left : 1;
        for (int column = 0; left + (float)column * step < right; column++) {
            float x = left + (float)column * step;
            float top = a.y + (b.y - a.y) * (x + step / 2 - left) / (right - left);
            ui_draw_rect(ui, (UiRect){x, top, step, bottom - top}, ui_color_fade(color, 0.16f), 0);
        }
    }
    for (size_t i = 1; i < points->count; i++) {
        ui_draw_line(ui, points->items[i - 1], points->items[i], color, 1.25f);
    }
    if (points->count == 1) {
        ui_draw_disc(ui, points->items[0], 1.5f, color);
    }
}

static UiColor color_of(const UiPlotLine *line) {
    return line->color ? line->color : UI_COLOR_ACCENT;
}

static void draw_lines(Ui *ui, const UiPlot *plot, const Frame *frame) {
    PointArray points = {0};
    for (const UiPlotLine *line = plot->lines; line < plot->lines + line_count(plot); line++) {
        for (size_t next = 0; next < plot->count; next++) {
            points.count = 0;
            while (next < plot->count && isfinite(line->values[next])) {
                add_column(plot, frame, line->values, &next, &points);
            }
            if (plot->steps && points.count) {
                double until = next < plot->count ? place_of(plot, next) : frame->to;
                add_point(&points, (UiPoint){x_of(frame, until), base_array_last(&points).y});
            }
            draw_run(ui, frame, &points, color_of(line), line_count(plot) == 1);
        }
    }
    base_array_free(&points);
}

void ui_sparkline(Ui *ui, UiRect rect, const float *values, size_t count, UiColor color) {
    UiPlot plot = {{{values, NULL, color}}, count};
    Frame frame = measure(&plot, ui_rect_inset(rect, 0, 1));
    draw_lines(ui, &plot, &frame);
}

/// The last value at or before the place or, between joined values, the nearest.
static size_t index_at(const UiPlot *plot, double place) {
    size_t low = 0, high = plot->count;
    while (high - low > 1) {
        size_t middle = low + (high - low) / 2;
        *(place_of(plot, middle) <= place ? &low : &high) = middle;
    }
    bool next_is_nearer = !plot->steps && high < plot->count &&
                          place_of(plot, high) - place < place - place_of(plot, low);
    return next_is_nearer ? high : low;
}

static const char *value_text(Ui *ui, const UiPlot *plot, double value) {
    return ui_format(ui, "%.6g%s%s", value, plot->unit ? " " : "", plot->unit ? plot->unit : "");
}

/// Returns it as text too.
static const char *read_out(Ui *ui, const UiPlot *plot, const Frame *frame, size_t index) {
    Buffer text = {0};
    float x = x_of(frame, place_of(plot, index));
    base_buffer_format(&text, "%.10g:", place_of(plot, index));
    for (const UiPlotLine *line = plot->lines; line < plot->lines + line_count(plot); line++) {
        base_buffer_format(&text, "  %s%s%s", line->name ? line->name : "", line->name ? " " : "",
                           value_text(ui, plot, line->values[index]));
        if (isfinite(line->values[index])) {
            ui_draw_disc(ui, (UiPoint){x, y_of(frame, line->values[index])}, 3, color_of(line));
        }
    }
    const char *result = ui_format(ui, "%s", base_buffer_text(&text));
    base_buffer_free(&text);
    return result;
}

UiPlotResult ui_plot(Ui *ui, const char *label, UiRect rect, const UiPlot *plot) {
    UiPlotResult result = {ui_area(ui, label, rect)};
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, UI_RADIUS);
    UiRect inner = ui_rect_inset(rect, UI_PADDING, 2);
    UiRect top = ui_cut_top(&inner, LABEL_HEIGHT), bottom = ui_cut_bottom(&inner, LABEL_HEIGHT);
    Frame frame = measure(plot, ui_rect_inset(inner, 0, 2));
    if (frame.low > frame.high || frame.rect.width <= 0 || frame.rect.height <= 0) {
        return result;
    }
    UiTextStyle left = {UI_FONT_SMALL, UI_COLOR_TEXT_FAINT}, right = left;
    right.align = UI_ALIGN_RIGHT;
    ui_draw_text(ui, top, value_text(ui, plot, frame.high), left);
    ui_draw_text(ui, bottom, frame.low < frame.high ? value_text(ui, plot, frame.low) : "", left);
    ui_draw_text(ui, bottom, ui_format(ui, "%.10g – %.10g", frame.from, frame.to), right);
    draw_lines(ui, plot, &frame);
    if (plot->has_marker && plot->marker >= frame.from && plot->marker <= frame.to) {
        UiRect marker = {x_of(&frame, plot->marker), inner.y, 1, inner.height};
        ui_draw_rect(ui, marker, UI_COLOR_TEXT_DIM, 0);
    }
    const char *text = ui_format(ui, "%s to %s", value_text(ui, plot, frame.low),
                                 value_text(ui, plot, frame.high));
    if (result.item.hovered || result.item.held || result.item.released) {
        double share = (ui_mouse(ui)->position.x - frame.rect.x) / frame.rect.width;
        result.place = frame.from + (frame.to - frame.from) * BASE_CLAMP(share, 0, 1);
        result.index = index_at(plot, result.place);
        text = read_out(ui, plot, &frame, result.index);
        right.color = UI_COLOR_TEXT;
        ui_draw_text(ui, top, text, right);
    }
    ui_describe(ui, text, 0);
    return result;
}
