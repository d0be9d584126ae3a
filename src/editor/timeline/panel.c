/// The Timeline panel: its keys and its toolbar, and what tells the user that this is the past.
#include "editor/inspector/labels.h"
#include "editor/shell/wording.h"
#include "editor/timeline/state.h"
#include "runtime/runtime.h"
#include "ui/fields.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

enum { TICK_FIELD_WIDTH = 76, GAUGE_WIDTH = 48 };

Timeline *timeline_state(const Editor *editor) {
    return editor_find_panel(editor, TIMELINE_PANEL_NAME)->state;
}

void timeline_raise(Editor *editor, const char *name) {
    Dock *dock = editor_dock(editor);
    if (ui_dock_is_open(dock, name)) {
        editor_raise_panel(editor, name);
        return;
    }
    if (strcmp(name, TIMELINE_PANEL_NAME) == 0) {
        ui_dock_place(dock, name, NULL, DOCK_BOTTOM, 0.17f);
    } else if (ui_dock_is_open(dock, "Console")) {
        ui_dock_place(dock, name, "Console", DOCK_CENTER, 0);
    } else {
        ui_dock_place(dock, name, "Scene", DOCK_BOTTOM, 0.4f);
    }
    editor_show_panel(editor, name);
}

void timeline_build_over(Editor *editor, UiRect area) {
    Ui *ui = editor_ui(editor);
    if (play_timeline(editor).in_past) {
        ui_draw_outline(ui, ui_rect_inset(area, 1, 0), TIMELINE_COLOR_PAST, UI_RADIUS + 2, 2);
        ui_report(ui, "Frame of the Past", area, NULL, UI_STATE_STATIC);
    }
    timeline_attach_dialog(editor, &timeline_state(editor)->doors);
}

// Keys

static Editor *editor_of(const ScriptCall *call) {
    return editor_call_panel(call)->editor;
}

/// Whether there are ticks on the side that the row goes to.
static bool can_move(const ScriptCall *call) {
    PlayTimeline timeline = play_timeline(editor_of(call));
    return call->row->variant < 0 ? timeline.shown > timeline.first : timeline.in_past;
}

static bool is_recorded(const ScriptCall *call) {
    return play_recording(editor_of(call));
}

static bool require_recording(const ScriptCall *call) {
    return is_recorded(call) || orr_fail(call->error, "nothing is recorded");
}

static bool run_move(const ScriptCall *call) {
    if (!require_recording(call)) {
        return false;
    }
    timeline_go(editor_of(call), (double)play_timeline(editor_of(call)).shown + call->row->variant);
    return true;
}

/// Past the last mark is the recording's end.
static bool run_to_mark(const ScriptCall *call) {
    if (!require_recording(call)) {
        return false;
    }
    Editor *editor = editor_of(call);
    PlayTimeline timeline = play_timeline(editor);
    uint64_t before = timeline.first, after = timeline.last;
    size_t count;
    const LinkMark *marks = link_recording_marks(play_recording(editor), &count);
    for (size_t i = 0; i < count; i++) {
        before = marks[i].tick < timeline.shown ? BASE_MAX(before, marks[i].tick) : before;
        after = marks[i].tick > timeline.shown ? BASE_MIN(after, marks[i].tick) : after;
    }
    timeline_go(editor, (double)(call->row->variant < 0 ? before : after));
    return true;
}

static bool run_zoom(const ScriptCall *call) {
    Editor *editor = editor_of(call);
    timeline_zoom(editor, (double)play_timeline(editor).shown, (float)call->row->variant);
    return true;
}

static bool is_zoomed(const ScriptCall *call) {
    return timeline_state(editor_of(call))->zoomed.to > 0;
}

static bool run_show_all(const ScriptCall *call) {
    timeline_state(editor_of(call))->zoomed = (TimelineRange){0};
    editor_request_redraw(editor_of(call));
    return true;
}

static const ScriptRow keys[] = {
    {"first-tick", "First Tick", .icon = "skip-backward",
     .help = "Show the oldest tick that is recorded", .run = run_move, .enabled = can_move,
     .variant = -INT32_MAX},
    {"previous-tick", "Previous Tick", .icon = "chevron-left", .shortcut = "Left",
     .help = "Show the tick before", .run = run_move, .enabled = can_move, .variant = -1},
    {"next-tick", "Next Tick", .icon = "chevron-right", .shortcut = "Right",
     .help = "Show the next recorded tick", .run = run_move, .enabled = can_move, .variant = 1},
    {"last-tick", "Last Tick", .icon = "skip-forward", .help = "Show the newest tick",
     .run = run_move, .enabled = can_move, .variant = INT32_MAX},
    {"previous-second", "Previous Second", .shortcut = "Shift+Left", .help = "Go a second back",
     .run = run_move, .enabled = can_move, .variant = -RUNTIME_TICK_RATE},
    {"next-second", "Next Second", .shortcut = "Shift+Right", .help = "Go a second on",
     .run = run_move, .enabled = can_move, .variant = RUNTIME_TICK_RATE},
    {"previous-mark", "Previous Mark", .shortcut = "Ctrl+Left",
     .help = "Go back to a crash, reload or breakpoint", .run = run_to_mark, .enabled = can_move,
     .variant = -1},
    {"next-mark", "Next Mark", .shortcut = "Ctrl+Right",
     .help = "Go on to a crash, reload or breakpoint", .run = run_to_mark, .enabled = can_move,
     .variant = 1},
    {"timeline-zoom-in", "Zoom In on the Timeline", .shortcut = "Up",
     .help = "Show fewer ticks, round the present one", .run = run_zoom, .enabled = is_recorded,
     .variant = 2},
    {"timeline-zoom-out", "Zoom Out of the Timeline", .shortcut = "Down", .help = "Show more ticks",
     .run = run_zoom, .enabled = is_zoomed, .variant = -2},
    {"timeline-show-all", "Show All Ticks", .icon = "arrow-expand-all",
     .help = "Fit the whole recording in the Timeline", .run = run_show_all, .enabled = is_zoomed},
};

/// Elsewhere these are the shortcuts of other rows, so they can't be these rows' too.
static void take_keys(const Panel *panel) {
    static const struct {
        Chord chord;
        const char *command;
    } fixed[] = {{KEY_HOME, "first-tick"}, {KEY_END, "last-tick"}, {'f', "timeline-show-all"}};
    for (size_t i = 0; i < ORR_COUNT(fixed); i++) {
        if (ui_take_key(panel->ui, fixed[i].chord)) {
            editor_invoke(panel->editor, fixed[i].command);
        }
    }
}

// The toolbar

static void tool(Editor *editor, UiRect rect, const char *command) {
    ui_next_rect(editor_ui(editor), rect);
    editor_tool_button(editor, command);
}

static void tick_field(const Panel *panel, PlayTimeline timeline, UiRect rect) {
    double tick = (double)timeline.shown;
    ui_next_rect(panel->ui, rect);
    UiNumber number = {(double)timeline.first, (double)timeline.last, .speed = 0.25,
                       .integer = true};
    UiEdit edit = ui_number(panel->ui, "Tick", &tick, number);
    ui_tooltip(panel->ui, "The tick that is shown", 0);
    if (edit.changed || edit.cancelled) {
        timeline_go(panel->editor, tick);
    }
}

static void state_chip(Ui *ui, PlayTimeline timeline, UiRect *room) {
    const char *text = timeline.source == PLAY_FILE ? "End of recording" : "Ended";
    UiColor color = UI_COLOR_TEXT_DIM;
    if (timeline.in_past) {
        double seconds = (double)(timeline.last - timeline.shown) / RUNTIME_TICK_RATE;
        text = ui_format(ui, "Past: %.2f s %s", seconds, timeline.live ? "ago" : "from the end");
        color = TIMELINE_COLOR_PAST;
    } else if (timeline.live) {
        text = timeline.paused ? "Paused" : "Live";
        color = timeline.paused ? UI_COLOR_ACCENT : UI_COLOR_SUCCESS;
    }
    float width = ui_text_width(ui, text, UI_FONT_BODY) + UI_ROW_HEIGHT + UI_PADDING + 2;
    if (width > room->width) {
        return;
    }
    UiRect rect = ui_rect_inset(ui_cut_left(room, width), 0, 1);
    ui_report(ui, "State", rect, text, UI_STATE_STATIC | UI_STATE_VALUE);
    ui_draw_rect(ui, rect, ui_color_fade(color, 0.18f), rect.height / 2);
    ui_draw_disc(ui, ui_rect_center(ui_cut_left(&rect, UI_ROW_HEIGHT - 2)), 3.5f, color);
    ui_draw_text(ui, rect, text, (UiTextStyle){.color = color});
}

static void memory_gauge(Ui *ui, PlayTimeline timeline, UiRect *room) {
    bool bounded = timeline.source != PLAY_FILE && timeline.budget;
    const char *text = shell_size_text(ui, timeline.bytes);
    text = bounded ? ui_format(ui, "%s of %s", text, shell_size_text(ui, timeline.budget)) : text;
    float width = ui_text_width(ui, text, UI_FONT_SMALL) + 2 * UI_PADDING;
    if (width + GAUGE_WIDTH > room->width) {
        return;
    }
    UiRect rect = ui_cut_right(room, width + (bounded ? GAUGE_WIDTH : 0));
    ui_area(ui, "Memory", rect);
    ui_describe(ui, text, UI_STATE_VALUE);
    if (bounded) {
        ui_tooltip(ui, "When it is full, the oldest ticks go. Preferences has the budget.", 0);
        UiRect bar = ui_rect_inset(ui_cut_left(&rect, GAUGE_WIDTH), 0, rect.height / 2 - 2);
        ui_draw_rect(ui, bar, UI_COLOR_BUTTON, 2);
        bar.width =
            BASE_CLAMP(bar.width * (float)timeline.bytes / (float)timeline.budget, 4, bar.width);
        ui_draw_rect(ui, bar, UI_COLOR_ACCENT, 2);
    }
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_CENTER});
}

/// Builds a button at the right of the room, which runs the command.
static void action(Editor *editor, UiRect *room, const char *label, UiButton button,
                   const char *command, const char *help) {
    Ui *ui = editor_ui(editor);
    button.icon_only = ui_button_width(ui, label, button) > room->width / 2;
    ui_next_rect(ui, ui_cut_right(room, ui_button_width(ui, label, button)));
    room->width -= UI_GAP;
    if (ui_button_with(ui, label, button)) {
        editor_invoke(editor, command);
    }
    ui_tooltip(ui, help, editor_shortcut(editor, command));
}

static void toolbar(const Panel *panel, UiRect room) {
    Ui *ui = panel->ui;
    Editor *editor = panel->editor;
    PlayTimeline timeline = play_timeline(editor);
    tool(editor, ui_cut_left(&room, UI_ROW_HEIGHT), "first-tick");
    tool(editor, ui_cut_left(&room, UI_ROW_HEIGHT), "previous-tick");
    tick_field(panel, timeline, ui_rect_inset(ui_cut_left(&room, TICK_FIELD_WIDTH), 2, 0));
    tool(editor, ui_cut_left(&room, UI_ROW_HEIGHT), "next-tick");
    tool(editor, ui_cut_left(&room, UI_ROW_HEIGHT), "last-tick");
    ui_cut_left(&room, UI_PADDING);
    tool(editor, ui_cut_right(&room, UI_ROW_HEIGHT), "save-recording-as");
    tool(editor, ui_cut_right(&room, UI_ROW_HEIGHT), "timeline-show-all");
    room.width -= UI_GAP;
    if (timeline.live && timeline.in_past) {
        action(editor, &room, "Back to Live", (UiButton){"fast-forward", .kind = UI_BUTTON_PRIMARY},
               "go-live", "Carry on from the newest tick. Nothing is lost");
        action(editor, &room, "Resume from Here", (UiButton){"source-branch"}, "play",
               "Play on from this tick. The ticks after it are dropped");
    }
    timeline_cell(ui, &room, 64, "Clock", timeline_clock_text(ui, timeline.shown),
                  (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    state_chip(ui, timeline, &room);
    memory_gauge(ui, timeline, &room);
}

/// One row, since the panel is usually too low for an empty state.
static void invitation(const Panel *panel) {
    static const char *const commands[] = {"play", "show-last-recording", "open-recording-file",
                                           "attach-to-game"};
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Invitation", 0, 0, UI_REGION_PADDED);
    for (size_t i = 0; i < ORR_COUNT(commands); i++) {
        const ScriptRow *row = script_table_find(editor_commands(panel->editor), commands[i]);
        ui_begin_disabled(ui, !script_row_enabled(row, panel->document));
        if (ui_button_with(ui, row->title, (UiButton){row->icon})) {
            editor_invoke(panel->editor, row->name);
        }
        ui_end_disabled(ui);
        if (i + 1 < ORR_COUNT(commands)) {
            ui_same_line(ui);
        }
    }
    ui_note(ui, "Every tick of play is recorded. Drag here to go back to any of them.");
    ui_end_region(ui);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    if (!play_recording(panel->editor)) {
        invitation(panel);
        return true;
    }
    take_keys(panel);
    UiRect area = ui_available(panel->ui);
    toolbar(panel, ui_rect_inset(ui_cut_top(&area, UI_BAR_HEIGHT), UI_GAP, UI_GAP));
    timeline_track(panel, area);
    return true;
}

static void update(Panel *panel) {
    Timeline *state = panel->state;
    PlayTimeline now = play_timeline(panel->editor), before = state->before;
    state->before = now;
    if (now.source != before.source) {
        state->zoomed = (TimelineRange){0};
    }
    if (now.source == PLAY_FILE && before.source != PLAY_FILE) {
        timeline_raise(panel->editor, TIMELINE_PANEL_NAME);
    }
    if (now.shown != before.shown) {
        timeline_keep_in_view(panel->editor, (double)now.shown);
    }
}

static void destroy(Panel *panel) {
    base_arena_free(&((Timeline *)panel->state)->doors.arena);
}

const PanelDesc editor_timeline_panel = {
    .name = TIMELINE_PANEL_NAME,
    .icon = "filmstrip",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Timeline),
    .destroy = destroy,
    .update = update,
    .draw = draw,
    .commands = timeline_commands,
    .command_count = ORR_COUNT(timeline_commands),
    .focus_commands = keys,
    .focus_command_count = ORR_COUNT(keys),
};
