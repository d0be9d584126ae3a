/// The table of zones, summed by name over the chosen frame or the whole recording.
#include "base/hash.h"
#include "base/map.h"
#include "editor/profiler/state.h"
#include "editor/shell/wording.h"
#include "ui/widgets.h"

#include <math.h>

enum { COLUMN_WIDTH = 84, NARROWEST_NAME = 120, HEADING_HEIGHT = UI_ROW_HEIGHT - UI_GAP };

typedef enum Column { COLUMN_OWN, COLUMN_TOTAL, COLUMN_CALLS, COLUMN_LONGEST } Column;

static const struct {
    const char *title, *help;
} columns[] = {
    {"Own", "Time in the zone, less that in the zones inside it"},
    {"Total", "Time in the zone"},
    {"Calls", "How often it ran"},
    {"Longest", "Its longest run"},
};

static double value_of(const ZoneRow *row, Column column) {
    const double values[] = {row->own, row->total, (double)row->calls, row->longest};
    return values[column];
}

static ZoneRow *row_for(ZoneTable *table, Map *places, OrrName name, bool on_gpu) {
    uint64_t key = ((uint64_t)name << 1 | on_gpu) + 1;
    if (!base_map_find(places, key)) {
        base_map_put(places, key, table->rows.count);
        base_array_push(&table->rows, (ZoneRow){name, on_gpu});
    }
    return &table->rows.items[*base_map_find(places, key)];
}

/// The time that the next row spends inside a span.
static double inner_time(const Track *track, uint32_t depth, Span span) {
    if (depth + 1 == track->depth) {
        return 0;
    }
    const SpanArray *inner = &track->rows[depth + 1];
    double seconds = 0;
    for (size_t i = base_spans_after(inner, span.start);
         i < inner->count && inner->items[i].start < span.end; i++) {
        seconds += inner->items[i].end - inner->items[i].start;
    }
    return seconds;
}

static void sum(ZoneTable *table, const Recording *recording, Span range) {
    Map places = {0};
    table->rows.count = 0;
    BASE_EACH (track, &recording->tracks) {
        bool on_gpu = track->name == orr_name(PROFILE_GPU_TRACK);
        for (uint32_t depth = 0; depth < track->depth; depth++) {
            const SpanArray *spans = &track->rows[depth];
            for (size_t i = base_spans_after(spans, range.start);
                 i < spans->count && spans->items[i].start < range.end; i++) {
                Span span = spans->items[i];
                ZoneRow *row = row_for(table, &places, span.name, on_gpu);
                row->calls++;
                row->total += span.end - span.start;
                row->own += fmax(span.end - span.start - inner_time(track, depth, span), 0);
                row->longest = fmax(row->longest, span.end - span.start);
            }
        }
    }
    base_map_free(&places);
}

/// Largest first. There are few names, and qsort can't be told the column.
static void sort(ZoneTable *table) {
    ZoneRow *rows = table->rows.items;
    for (size_t i = 1; i < table->rows.count; i++) {
        ZoneRow row = rows[i];
        size_t place = i;
        for (; place && value_of(&rows[place - 1], table->sort) < value_of(&row, table->sort);
             place--) {
            rows[place] = rows[place - 1];
        }
        rows[place] = row;
    }
}

static void catch_up(Profiler *profiler) {
    const Recording *recording = &profiler->recordings[profiler->process];
    Span range = profiler->frame.end > 0 ? profiler->frame : (Span){0, INFINITY};
    const double parts[] = {range.start,      range.end,         (double)recording->size,
                            recording->start, profiler->process, profiler->zones.sort};
    uint64_t digest = base_hash(parts, sizeof parts, 0);
    if (digest != profiler->zones.digest) {
        profiler->zones.digest = digest;
        sum(&profiler->zones, recording, range);
        sort(&profiler->zones);
    }
}

/// A narrow table leaves out the last columns, which then have no width.
static UiRect cell_of(UiRect row, size_t column) {
    size_t shown = (size_t)BASE_CLAMP((row.width - NARROWEST_NAME) / COLUMN_WIDTH, 1, 4);
    float x = row.x + row.width - (float)((shown - BASE_MIN(column, shown)) * COLUMN_WIDTH);
    return (UiRect){x, row.y, column < shown ? COLUMN_WIDTH - UI_PADDING : 0, row.height};
}

static void draw_row(Ui *ui, const ZoneTable *table, const ZoneRow *row, UiRect rect) {
    const char *name = ui_format(ui, "%s%s", orr_name_text(row->name), row->on_gpu ? " (GPU)" : "");
    UiRect label = {rect.x, rect.y, cell_of(rect, 0).x - rect.x, rect.height};
    UiRect bar = ui_rect_inset(label, UI_GAP, 2);
    bar.width *= (float)(value_of(row, table->sort) /
                         fmax(value_of(&table->rows.items[0], table->sort), 1e-12));
    ui_draw_rect(ui, bar, ui_color_fade(UI_COLOR_SELECTION, 0.7f), 2);
    ui_draw_text(ui, ui_rect_inset(label, UI_PADDING, 0), name, (UiTextStyle){0});
    ui_push_name(ui, name);
    for (Column column = 0; column < ORR_COUNT(columns) && cell_of(rect, column).width > 0;
         column++) {
        const char *text = column == COLUMN_CALLS ? shell_count_text(ui, row->calls, "", "")
                                                  : profiler_time_text(ui, value_of(row, column));
        ui_draw_text(ui, cell_of(rect, column), text,
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_RIGHT});
        ui_report(ui, columns[column].title, cell_of(rect, column), text,
                  UI_STATE_STATIC | UI_STATE_VALUE);
    }
    ui_pop_id(ui);
}

static void draw_headings(Panel *panel, UiRect rect) {
    Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    ui_draw_text(ui, ui_rect_inset(rect, UI_PADDING, 0),
                 profiler->frame.end > 0 ? "In the chosen frame" : "In all frames",
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_push_name(ui, "Sort");
    for (int i = 0; i < (int)ORR_COUNT(columns) && cell_of(rect, i).width > 0; i++) {
        if (ui_area(ui, columns[i].title, cell_of(rect, i)).clicked) {
            profiler->zones.sort = i;
            editor_request_redraw(panel->editor);
        }
        ui_tooltip(ui, columns[i].help, 0);
        UiColor color = i == profiler->zones.sort ? UI_COLOR_ACCENT : UI_COLOR_TEXT_DIM;
        ui_draw_text(ui, cell_of(rect, i), columns[i].title,
                     (UiTextStyle){UI_FONT_SMALL, color, UI_ALIGN_RIGHT});
    }
    ui_pop_id(ui);
}

void profiler_draw_zones(Panel *panel, UiRect rect) {
    Profiler *profiler = panel->state;
    Ui *ui = panel->ui;
    ZoneTable *table = &profiler->zones;
    catch_up(profiler);
    UiRect top = ui_cut_top(&rect, HEADING_HEIGHT);
    table->list.row_height = HEADING_HEIGHT;
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "Rows", &table->list, table->rows.count);
    UiRect line = ui_list_row_rect(ui, &table->list, 0);
    for (size_t i = table->list.first; i < table->list.end; i++) {
        draw_row(ui, table, &table->rows.items[i], ui_list_row_rect(ui, &table->list, i));
    }
    ui_end_list(ui);
    ui_draw_rect(ui, top, UI_COLOR_HEADER, 0);
    draw_headings(panel, (UiRect){line.x, top.y, line.width, top.height});
}
