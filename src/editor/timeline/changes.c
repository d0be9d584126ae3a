/// The Changes panel: one field over time, or one entity's life, and who is behind each change.
#include "editor/inspector/labels.h"
#include "editor/play/play.h"
#include "editor/timeline/state.h"
#include "ui/widgets.h"

#include <math.h>

enum {
    WRITERS_WIDTH = 250,
    SIDE_BY_SIDE_WIDTH = 1000, ///< A panel this wide has its plot beside the lists.
    LEAST_PLOT_HEIGHT = 60,
    MOST_PLOT_HEIGHT = 200,
};

/// Of each frame, for reading the recording.
static const double reading_seconds = 0.008;

TimelineChanges *timeline_changes(const Editor *editor) {
    return editor_find_panel(editor, TIMELINE_CHANGES_NAME)->state;
}

void timeline_changes_show(Editor *editor, TimelineLedger *ledger, const char *entity_name,
                           const char *unit) {
    TimelineChanges *changes = timeline_changes(editor);
    timeline_ledger_close(&changes->ledger);
    changes->ledger = *ledger;
    *ledger = (TimelineLedger){0};
    changes->entity_name = orr_name(entity_name);
    changes->unit = unit ? orr_name(unit) : 0;
    changes->only = 0;
    changes->chosen = 0;
    changes->wants_scroll = true;
    timeline_raise(editor, TIMELINE_CHANGES_NAME);
    editor_show_panel(editor, TIMELINE_CHANGES_NAME); // So that Up and Down go to it.
}

void timeline_changes_go(Editor *editor, size_t change) {
    TimelineChanges *changes = timeline_changes(editor);
    const LinkChange *target = &changes->ledger.changes[change];
    changes->chosen = change + 1;
    changes->wants_scroll = changes->wants_select = true;
    // What was destroyed is last to be seen a tick earlier.
    timeline_go(editor, (double)target->tick - (target->kind == LINK_DESTROYED));
    editor_request_redraw(editor);
}

static void update(Panel *panel) {
    TimelineChanges *changes = panel->state;
    TimelineLedger *ledger = &changes->ledger;
    if (!changes->peeking) {
        timeline_ledger_close(&changes->peeked);
    }
    changes->peeking = false;
    bool is_seen = panel->visible || editor_find_panel(panel->editor, TIMELINE_PANEL_NAME)->visible;
    timeline_ledger_update(ledger, play_recording(panel->editor), is_seen ? reading_seconds : 0);
    if (is_seen && ledger->history && !ledger->complete) {
        editor_request_redraw(panel->editor);
    }
    OrrEntity entity = orr_entity_find(panel->world, ledger->topic.entity);
    if (changes->wants_select && entity.index) {
        edit_selection_set(panel->selection, entity);
        editor_reveal(panel->editor, entity);
    }
    changes->wants_select = false;
}

static void close_document(Panel *panel) {
    if (!play_is_switching(panel->editor)) {
        timeline_ledger_close(&((TimelineChanges *)panel->state)->ledger);
    }
}

static void destroy(Panel *panel) {
    TimelineChanges *changes = panel->state;
    timeline_ledger_close(&changes->ledger);
    timeline_ledger_close(&changes->peeked);
}

// Drawing

static bool header_button(Ui *ui, UiRect *room, const char *label, UiButton button, bool enabled) {
    button.kind = UI_BUTTON_FLAT;
    button.icon_only |= ui_button_width(ui, label, button) > room->width / 3;
    ui_next_rect(ui, ui_cut_right(room, ui_button_width(ui, label, button)));
    ui_begin_disabled(ui, !enabled);
    bool clicked = ui_button_with(ui, label, button);
    ui_end_disabled(ui);
    return clicked;
}

static void field_buttons(const Panel *panel, UiRect *room) {
    Ui *ui = panel->ui;
    const TimelineChanges *changes = panel->state;
    const TimelineLedger *ledger = &changes->ledger;
    UiButton pause = {"pause-octagon-outline", .icon_only = true,
                      .on = timeline_breaks_on(panel->editor, ledger->topic)};
    if (header_button(ui, room, "Pause When It Changes", pause, true)) {
        timeline_toggle_break(panel->editor, ledger->topic);
    }
    const TimelineWriter *only = timeline_ledger_writer(ledger, changes->only);
    size_t biggest = ledger->count ? timeline_ledger_biggest(ledger, only) : 0;
    if (header_button(ui, room, "Biggest Jump", (UiButton){"flash"},
                      ledger->count && timeline_jump(&ledger->changes[biggest]) != 0)) {
        timeline_changes_go(panel->editor, biggest);
    }
}

static void header(const Panel *panel, UiRect room) {
    Ui *ui = panel->ui;
    TimelineChanges *changes = panel->state;
    const TimelineLedger *ledger = &changes->ledger;
    TimelineTopic topic = ledger->topic;
    bool forget = header_button(ui, &room, "Forget", (UiButton){"close", .icon_only = true}, true);
    if (topic.field) {
        field_buttons(panel, &room);
    }
    const char *name = orr_name_text(changes->entity_name);
    const char *what = topic.field ? ui_format(ui, "%s.%s", orr_name_text(topic.component),
                                               orr_name_text(topic.field))
                                   : "spawned, moved and destroyed";
    ui_cut_left(&room, UI_GAP);
    timeline_cell(ui, &room, ui_text_width(ui, name, UI_FONT_BOLD) + UI_PADDING + 1, "Entity", name,
                  (UiTextStyle){UI_FONT_BOLD});
    timeline_cell(ui, &room, ui_text_width(ui, what, UI_FONT_BODY) + UI_PADDING + 1, "Topic", what,
                  (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    if (!ledger->complete) {
        timeline_cell(ui, &room, room.width, "Reading", "Reading the recording…",
                      (UiTextStyle){.color = UI_COLOR_TEXT_FAINT});
    } else if (topic.field && play_recording(panel->editor)) {
        uint64_t tick = play_timeline(panel->editor).shown;
        const char *value =
            timeline_value_text(panel, link_history_value_at(ledger->history, tick));
        timeline_cell(ui, &room, room.width, "Value", ui_format(ui, "= %s", value),
                      (UiTextStyle){0});
    }
    if (forget) {
        timeline_ledger_close(&changes->ledger);
        editor_request_redraw(panel->editor);
    }
}

/// It spans what the Timeline does, and is dragged and zoomed in the same way.
static void plot(const Panel *panel, UiRect rect) {
    static const UiPlotLine axes[] = {{NULL, "X", UI_COLOR_AXIS_X},
                                      {NULL, "Y", UI_COLOR_AXIS_Y},
                                      {NULL, "Z", UI_COLOR_AXIS_Z},
                                      {NULL, "W", UI_COLOR_TEXT_DIM}};
    const TimelineChanges *changes = panel->state;
    const TimelineLedger *ledger = &changes->ledger;
    PlayTimeline timeline = play_timeline(panel->editor);
    TimelineRange range = timeline_range(panel->editor);
    size_t first = timeline_ledger_rows_before(ledger, NULL, range.from);
    size_t last = timeline_ledger_rows_before(ledger, NULL, floor(range.to) + 1);
    UiPlot plot = {.count = last - first + 1,
                   .places = ledger->ticks.items + first,
                   .from = floor(range.from),
                   .to = fmin(ceil(range.to), (double)timeline.last),
                   .steps = true,
                   .has_marker = true,
                   .marker = (double)timeline.shown,
                   .unit = changes->unit ? orr_name_text(changes->unit) : NULL};
    // An axis that holds still would only flatten the others.
    for (uint32_t line = 0, shown = 0; line < ledger->line_count; line++) {
        if (!ledger->moved || ledger->moved >> line & 1) {
            plot.lines[shown] = ledger->line_count > 1 ? axes[line] : (UiPlotLine){0};
            plot.lines[shown++].values = ledger->lines[line].items + first;
        }
    }
    UiPlotResult result = ui_plot(panel->ui, "Plot", rect, &plot);
    float notches = ui_take_wheel(panel->ui);
    if (result.item.held && result.item.button == MOUSE_LEFT) {
        timeline_go(panel->editor, result.place);
    } else if (notches != 0) {
        timeline_zoom(panel->editor, result.place, notches);
    }
    if (result.item.hovered) {
        editor_set_hint(panel->editor, "Drag: go to a tick    Wheel: zoom");
    }
}

static void body(const Panel *panel, UiRect area) {
    Ui *ui = panel->ui;
    const TimelineLedger *ledger = &((const TimelineChanges *)panel->state)->ledger;
    bool is_low = area.height < 2 * LEAST_PLOT_HEIGHT;
    if (ledger->line_count && (is_low || area.width >= SIDE_BY_SIDE_WIDTH)) {
        plot(panel, ui_rect_inset(ui_cut_right(&area, floorf(area.width * 0.32f)), UI_GAP, 2));
    } else if (ledger->line_count) {
        float height = BASE_CLAMP(floorf(area.height * 0.38f), LEAST_PLOT_HEIGHT, MOST_PLOT_HEIGHT);
        plot(panel, ui_rect_inset(ui_cut_top(&area, height), UI_GAP, 0));
    }
    if (!ledger->count) {
        const char *text = ledger->topic.field
                               ? "Nothing has changed it in the recorded ticks."
                               : "Nothing spawned, moved or destroyed it in the recorded ticks.";
        UiRect line = ui_rect_inset(ui_cut_top(&area, UI_BAR_HEIGHT), UI_PADDING, 0);
        timeline_cell(ui, &line, line.width, "Note", ledger->complete ? text : "",
                      (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
        return;
    }
    if (ledger->topic.field) {
        timeline_writer_list(panel,
                             ui_cut_left(&area, fminf(WRITERS_WIDTH, floorf(area.width * 0.4f))));
        ui_draw_rect(ui, ui_rect_inset(ui_cut_left(&area, 1), 0, UI_GAP), UI_COLOR_BORDER, 0);
    }
    timeline_change_list(panel, area);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Ui *ui = panel->ui;
    const TimelineLedger *ledger = &((const TimelineChanges *)panel->state)->ledger;
    if (!ledger->history) {
        ui_empty_state(ui, panel->desc->icon, "Who changed that?",
                       "Right-click a field in the Inspector for its plot and its writers.", NULL);
        return true;
    }
    UiRect area = ui_available(ui);
    header(panel, ui_rect_inset(ui_cut_top(&area, UI_BAR_HEIGHT), UI_GAP, UI_GAP));
    ui_move_to(ui, (UiPoint){area.x, area.y});
    if (ledger->history &&
        !timeline_lacks_recording(panel, "Its changes are listed during play.")) {
        body(panel, area);
    }
    return true;
}

const PanelDesc editor_changes_panel = {
    .name = TIMELINE_CHANGES_NAME,
    .icon = "chart-line",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(TimelineChanges),
    .destroy = destroy,
    .close_document = close_document,
    .update = update,
    .draw = draw,
};
