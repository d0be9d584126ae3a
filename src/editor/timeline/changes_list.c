/// The Changes panel's two lists: the writers, and each change.
#include "editor/inspector/labels.h"
#include "editor/timeline/state.h"
#include "ui/popup.h"

#include <math.h>
#include <string.h>

enum { ROW_HEIGHT = 20, TICK_WIDTH = 64, DOT_WIDTH = 14, COUNT_WIDTH = 56, JUMP_WIDTH = 72 };

static const UiTextStyle heading = {UI_FONT_SMALL, UI_COLOR_TEXT_FAINT};

static void dot(Ui *ui, UiRect *row, UiColor color) {
    UiRect rect = ui_cut_left(row, DOT_WIDTH);
    ui_draw_disc(ui, (UiPoint){rect.x + 4, ui_rect_center(rect).y}, 4, color);
}

/// The ground of a row that draws its own cells. Leaves `*rect` as the room for those.
static UiItem row_area(Ui *ui, const char *label, UiRect *rect, bool selected) {
    UiItem item = ui_area(ui, label, *rect);
    ui_describe(ui, NULL, selected ? UI_STATE_SELECTED : 0);
    if (selected || item.hovered) {
        ui_draw_rect(ui, ui_rect_inset(*rect, 2, 0), selected ? UI_COLOR_SELECTION : UI_COLOR_HOVER,
                     UI_RADIUS);
    }
    ui_cut_left(rect, UI_PADDING);
    return item;
}

// Writers

/// For the last item, if the writer is a system that can be disabled.
static void system_menu(const Panel *panel, const char *name) {
    size_t count;
    const LinkSystem *systems = link_recording_systems(play_recording(panel->editor), &count);
    for (const LinkSystem *system = systems; count && system < systems + count; system++) {
        if (strcmp(system->name, name) == 0 && ui_begin_context_menu(panel->ui, "Writer")) {
            UiMenuItem item = {.checked = system->disabled,
                               .disabled = system->essential || !play_timeline(panel->editor).live};
            if (ui_menu_item(panel->ui, "Disable This System", item)) {
                play_enable_system(panel->editor, name, system->disabled);
            }
            ui_end_popup(panel->ui);
            return;
        }
    }
}

/// NULL is the row for all of them.
static void writer_row(const Panel *panel, const TimelineWriter *writer, UiRect rect) {
    Ui *ui = panel->ui;
    TimelineChanges *changes = panel->state;
    const TimelineLedger *ledger = &changes->ledger;
    const char *name = writer ? orr_name_text(writer->name) : "All writers";
    const char *count = inspector_number(ui, timeline_ledger_rows(ledger, writer));
    UiItem item =
        row_area(ui, name, &rect, writer == timeline_ledger_writer(ledger, changes->only));
    ui_describe(ui, count, 0);
    if (writer) {
        system_menu(panel, name);
    }
    dot(ui, &rect, writer ? writer->color : 0);
    UiTextStyle number = {.color = UI_COLOR_TEXT_DIM, UI_ALIGN_RIGHT};
    timeline_cell(ui, &rect, rect.width - COUNT_WIDTH - JUMP_WIDTH, NULL, name,
                  (UiTextStyle){.color = writer ? 0 : UI_COLOR_TEXT_DIM});
    timeline_cell(ui, &rect, COUNT_WIDTH, NULL, count, number);
    if (writer) {
        number.color = writer->biggest == timeline_ledger_biggest(ledger, NULL) ? UI_COLOR_WHITE
                                                                                : number.color;
        timeline_cell(ui, &rect, JUMP_WIDTH, ui_format(ui, "%s jump", name),
                      timeline_jump_text(ui, &ledger->changes[writer->biggest]), number);
    }
    if (item.hovered && writer) {
        editor_set_hint(panel->editor, "Click: list only its writes, and go to the biggest    "
                                       "Right-click: disable the system");
    }
    if (item.clicked) {
        changes->only = writer ? writer->name : 0;
        changes->wants_scroll = true;
        editor_request_redraw(panel->editor);
    }
    if (item.clicked && writer) {
        timeline_changes_go(panel->editor, writer->biggest);
    }
}

void timeline_writer_list(const Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    TimelineChanges *changes = panel->state;
    UiList *list = &changes->writers;
    size_t count = changes->ledger.writers.count;
    UiRect top = ui_cut_top(&rect, ROW_HEIGHT);
    list->row_height = ROW_HEIGHT;
    ui_push_name(ui, "Writers");
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "List", list, count + 1);
    for (size_t row = list->first; row < list->end; row++) {
        UiRect row_rect = ui_list_row_rect(ui, list, row);
        top.width = row_rect.width;
        writer_row(panel, row ? &changes->ledger.writers.items[row - 1] : NULL, row_rect);
    }
    ui_end_list(ui);
    ui_pop_id(ui);
    UiTextStyle right = {heading.font, heading.color, UI_ALIGN_RIGHT};
    ui_cut_left(&top, UI_PADDING);
    timeline_cell(ui, &top, top.width - COUNT_WIDTH - JUMP_WIDTH, NULL, "Writer", heading);
    timeline_cell(ui, &top, COUNT_WIDTH, NULL, "Writes", right);
    timeline_cell(ui, &top, JUMP_WIDTH, NULL, "Biggest", right);
}

// Changes

/// The tick that going to a change shows.
static uint64_t tick_to_show(const LinkChange *change) {
    return change->tick - (change->kind == LINK_DESTROYED && change->tick);
}

/// One more than the row that gave the shown tick its value, or that was chosen of its several.
static size_t rows_to_present(const TimelineChanges *changes, const TimelineWriter *only,
                              uint64_t tick) {
    const TimelineLedger *ledger = &changes->ledger;
    size_t end = timeline_ledger_rows_before(ledger, only, (double)tick + 2);
    for (size_t row = timeline_ledger_rows_before(ledger, only, (double)tick); row < end; row++) {
        size_t index = timeline_ledger_change(only, row);
        if (index + 1 == changes->chosen && tick_to_show(&ledger->changes[index]) == tick) {
            return row + 1;
        }
    }
    return timeline_ledger_rows_before(ledger, only, (double)tick + 1);
}

static float column_width(UiRect row) {
    return floorf((row.width - TICK_WIDTH) / 3);
}

static const char *event_text(const Panel *panel, const LinkChange *change) {
    if (change->kind != LINK_MOVED) {
        return change->kind == LINK_SPAWNED ? "spawned it" : "destroyed it";
    }
    OrrEntity parent = orr_entity_find(panel->world, change->new_value.entity);
    return parent.index ? ui_format(panel->ui, "moved it, to a place under %s",
                                    inspector_entity_name(panel->ui, panel->world, parent))
                        : "moved it";
}

static void change_row(const Panel *panel, size_t index, UiRect rect, bool present) {
    Ui *ui = panel->ui;
    const TimelineLedger *ledger = &((const TimelineChanges *)panel->state)->ledger;
    const LinkChange *change = &ledger->changes[index];
    const char *tick = inspector_number(ui, change->tick);
    bool to_come = !present && change->tick > play_timeline(panel->editor).shown;
    UiTextStyle ink = {.color = to_come ? UI_COLOR_TEXT_FAINT : UI_COLOR_TEXT};
    UiTextStyle dim = {.color = to_come ? UI_COLOR_TEXT_FAINT : UI_COLOR_TEXT_DIM};
    ui_push_id(ui, index + 1);
    UiItem item = row_area(ui, tick, &rect, present);
    ui_describe(ui, change->writer, 0);
    ui_push_name(ui, present ? "Present" : tick);
    float width = column_width(rect);
    timeline_cell(ui, &rect, TICK_WIDTH, "Tick", tick, dim);
    dot(ui, &rect, timeline_ledger_writer(ledger, orr_name(change->writer))->color);
    timeline_cell(ui, &rect, width - DOT_WIDTH, "Writer", change->writer, ink);
    if (ledger->topic.field) {
        const char *from = timeline_value_text(panel, &change->old_value);
        const char *to = timeline_value_text(panel, &change->new_value);
        timeline_cell(ui, &rect, width, "Old", change->kind == LINK_ADDED ? "(added)" : from, dim);
        timeline_cell(ui, &rect, width, "New", change->kind == LINK_REMOVED ? "(removed)" : to,
                      ink);
    } else {
        timeline_cell(ui, &rect, rect.width, "Event", event_text(panel, change), ink);
    }
    ui_pop_id(ui);
    ui_pop_id(ui);
    if (item.hovered) {
        editor_set_hint(panel->editor, "Click: go to this tick    Up and Down: change by change");
    }
    if (item.clicked) {
        timeline_changes_go(panel->editor, index);
    }
}

static void column_headings(Ui *ui, UiRect rect, bool has_values) {
    ui_cut_left(&rect, UI_PADDING);
    float width = column_width(rect);
    timeline_cell(ui, &rect, TICK_WIDTH, NULL, "Tick", heading);
    timeline_cell(ui, &rect, width, NULL, "Writer", heading);
    timeline_cell(ui, &rect, width, NULL, has_values ? "Old" : "Event", heading);
    timeline_cell(ui, &rect, width, NULL, has_values ? "New" : "", heading);
}

void timeline_change_list(const Panel *panel, UiRect rect) {
    Ui *ui = panel->ui;
    TimelineChanges *changes = panel->state;
    UiList *list = &changes->list;
    const TimelineWriter *only = timeline_ledger_writer(&changes->ledger, changes->only);
    uint64_t tick = play_timeline(panel->editor).shown;
    size_t count = timeline_ledger_rows(&changes->ledger, only);
    size_t present = rows_to_present(changes, only, tick) - 1; // With none, past the end.
    UiRect top = ui_cut_top(&rect, ROW_HEIGHT);

    // In a running game it holds still under the mouse, so that a row can be read and clicked.
    bool is_held =
        !play_timeline(panel->editor).paused && ui_rect_contains(rect, ui_mouse(ui)->position);
    bool moved = changes->wants_scroll || (tick != changes->listed_tick && !is_held);
    if (moved && present < count && (present <= list->first || present + 2 >= list->end)) {
        // In the middle, since what came just before and after explains it.
        list->scroll = fmax((double)present - floorf(rect.height / ROW_HEIGHT / 2), 0) * ROW_HEIGHT;
    }
    changes->wants_scroll &= !changes->ledger.complete;
    changes->listed_tick = tick;

    list->row_height = ROW_HEIGHT;
    ui_push_name(ui, "Rows");
    ui_next_rect(ui, rect);
    ui_begin_list(ui, "List", list, count);
    for (size_t row = list->first; row < list->end; row++) {
        UiRect row_rect = ui_list_row_rect(ui, list, row);
        top.width = row_rect.width;
        change_row(panel, timeline_ledger_change(only, row), row_rect, row == present);
    }
    ui_end_list(ui);
    ui_pop_id(ui);
    column_headings(ui, top, changes->ledger.topic.field);
    if (ui_has_keyboard(ui) && ui_list_navigate(list, ui_pending_key(ui), &present)) {
        ui_consume_key(ui);
        timeline_changes_go(panel->editor, timeline_ledger_change(only, present));
    }
}
