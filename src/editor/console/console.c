/// The Console panel.

#include "editor/console/prompt.h"
#include "editor/console/view.h"
#include "editor/shell/wording.h"
#include "ui/fields.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <time.h>

enum { LINE_HEIGHT = 20, TIME_WIDTH = 62 };

typedef struct Console {
    ConsoleView view;
    ConsolePrompt prompt;
    Buffer search;
    UiList list;
    bool has_selection;
    size_t anchor, cursor; ///< The selected rows run from one to the other.
} Console;

static const char *const level_settings[CONSOLE_LEVEL_COUNT] = {"debug", "messages", "warnings",
                                                                "errors"};

static const CvarDesc settings[] = {
    {"debug", CVAR_BOOL},
    {"messages", CVAR_BOOL, .value = 1},
    {"warnings", CVAR_BOOL, .value = 1},
    {"errors", CVAR_BOOL, .value = 1},
    {"collapse", CVAR_BOOL, .value = 1},
};

static void create(Panel *panel) {
    Console *console = panel->state;
    console->list = (UiList){.row_height = LINE_HEIGHT, .follows_end = true};
}

static void destroy(Panel *panel) {
    Console *console = panel->state;
    console_view_free(&console->view);
    console_prompt_free(&console->prompt);
    base_buffer_free(&console->search);
}

static void update_view(Panel *panel) {
    Console *console = panel->state;
    const ConsoleLog *log = editor_log(panel->editor);
    ConsoleFilter filter = {
        .collapse = base_cvar_bool(panel->settings, "collapse"),
        .search = base_buffer_text(&console->search),
    };
    for (unsigned level = 0; level < CONSOLE_LEVEL_COUNT; level++) {
        filter.levels |= (uint32_t)base_cvar_bool(panel->settings, level_settings[level]) << level;
    }
    if (console_view_update(&console->view, log, &filter)) {
        console->has_selection = false;
        console->list.left_end = false;
    }
    if (console->view.lines_seen < log->lines.count) {
        editor_request_redraw(panel->editor);
    }
}

static void setting_button(Panel *panel, UiRect *room, const char *label, const char *setting,
                           UiButton button) {
    Ui *ui = panel->ui;
    button.kind = UI_BUTTON_FLAT;
    button.on = base_cvar_bool(panel->settings, setting);
    ui_next_rect(ui, ui_cut_right(room, ui_button_width(ui, label, button)));
    room->width -= UI_GAP;
    if (ui_button_with(ui, label, button)) {
        base_cvar_set(panel->settings, setting, !button.on);
    }
    if (!button.icon_only) {
        ui_tooltip(ui, label, 0);
    }
}

static void toolbar(Panel *panel, UiRect room) {
    Console *console = panel->state;
    Ui *ui = panel->ui;
    ConsoleLog *log = editor_log(panel->editor);
    ui_next_rect(ui, ui_cut_right(&room, UI_ROW_HEIGHT));
    room.width -= UI_GAP;
    if (ui_icon_button(ui, "Clear", "delete-sweep")) {
        console_log_clear(log);
    }
    setting_button(panel, &room, "Collapse Repeats", "collapse",
                   (UiButton){.icon = "layers", .icon_only = true});
    bool roomy = room.width > 360;
    for (unsigned level = CONSOLE_LEVEL_COUNT; level--;) {
        ConsoleStyle style = console_level_style(level);
        UiButton button = {
            .icon = style.icon,
            .text = shell_count_text(ui, log->counts[level], "", ""),
            .color = log->counts[level] ? style.color : UI_COLOR_TEXT_DIM,
            .icon_only = !roomy,
        };
        setting_button(panel, &room, style.name, level_settings[level], button);
    }
    ui_next_rect(ui, room);
    ui_search_field(ui, "Search", &console->search, "Search");
}

static const ConsoleLine *line_of(Panel *panel, size_t row) {
    const Console *console = panel->state;
    return &editor_log(panel->editor)->lines.items[console->view.rows.items[row].line];
}

static const char *text_of(Panel *panel, size_t row) {
    return console_line_text(editor_log(panel->editor), line_of(panel, row));
}

static bool is_selected(const Console *console, size_t row) {
    return console->has_selection && row >= BASE_MIN(console->anchor, console->cursor) &&
           row <= BASE_MAX(console->anchor, console->cursor);
}

static void select_row(Console *console, size_t row, bool extend) {
    console->anchor = extend && console->has_selection ? console->anchor : row;
    console->cursor = row;
    console->has_selection = true;
}

/// The selected rows, or else all of them.
static void copy(Panel *panel) {
    const Console *console = panel->state;
    Buffer text = {0};
    for (size_t row = 0; row < console->view.rows.count; row++) {
        if (!console->has_selection || is_selected(console, row)) {
            base_buffer_format(&text, "%s%s", text.size ? "\n" : "", text_of(panel, row));
        }
    }
    ui_set_clipboard(panel->ui, base_buffer_text(&text));
    base_buffer_free(&text);
}

static void draw_margin(Ui *ui, UiRect *rect, const ConsoleLine *line) {
    UiRect clock = ui_cut_left(rect, rect->width > 6 * TIME_WIDTH ? TIME_WIDTH : 0);
    UiPoint icon = ui_rect_center(ui_cut_left(rect, LINE_HEIGHT));
    if (line->continues) {
        return;
    }
    const struct tm *local = localtime(&(time_t){line->time});
    if (local && clock.width > 0) {
        ui_draw_text(ui, clock,
                     ui_format(ui, "%02d:%02d:%02d", local->tm_hour, local->tm_min, local->tm_sec),
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    }
    ConsoleStyle style = console_level_style(line->level);
    if (line->typed) {
        ui_draw_icon(ui, icon, "chevron-right", UI_ICON_SIZE, UI_COLOR_ACCENT);
    } else if (line->level != LOG_INFO) {
        ui_draw_icon(ui, icon, style.icon, 14, style.color);
    }
}

static void line_row(Panel *panel, size_t row) {
    Console *console = panel->state;
    Ui *ui = panel->ui;
    const ConsoleLine *line = line_of(panel, row);
    UiRect rect = ui_list_row_rect(ui, &console->list, row);
    ui_push_id(ui, row + 1);
    UiItem item = ui_area(ui, text_of(panel, row), rect);
    ui_pop_id(ui);
    if (item.pressed || (item.right_clicked && !is_selected(console, row))) {
        select_row(console, row, ui_modifiers(ui) & MOD_SHIFT);
    }
    uint32_t repeats = console->view.rows.items[row].repeats;
    const char *badge =
        repeats > 1 ? ui_format(ui, "×%s", shell_count_text(ui, repeats, "", "")) : "";
    bool selected = is_selected(console, row);
    ui_describe(ui, badge, selected ? UI_STATE_SELECTED : 0);
    if (selected || item.hovered) {
        ui_draw_rect(ui, rect, selected ? UI_COLOR_SELECTION : UI_COLOR_HOVER, 0);
    }
    rect = ui_rect_inset(rect, UI_PADDING, 0);
    draw_margin(ui, &rect, line);
    if (*badge) {
        UiRect pill = ui_cut_right(&rect, ui_text_width(ui, badge, UI_FONT_SMALL) + 12);
        ui_draw_rect(ui, ui_rect_inset(pill, 0, 2), UI_COLOR_BUTTON, UI_PADDING);
        ui_draw_text(ui, pill, badge, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_CENTER});
    }
    UiColor color = line->typed ? UI_COLOR_ACCENT : console_level_style(line->level).color;
    if (!ui_draw_text(ui, rect, text_of(panel, row), (UiTextStyle){UI_FONT_MONO, color})) {
        ui_tooltip(ui, text_of(panel, row), 0);
    }
    if (item.right_clicked) {
        ui_open_popup_at(ui, "Line Menu", ui_mouse(ui)->position);
    }
}

static void take_keys(Panel *panel) {
    Console *console = panel->state;
    Ui *ui = panel->ui;
    size_t count = console->view.rows.count;
    size_t row = console->has_selection ? console->cursor : count;
    if (ui_take_key(ui, MOD_CTRL | 'c')) {
        copy(panel);
    } else if (ui_take_key(ui, MOD_CTRL | 'a')) {
        select_row(console, 0, false);
        select_row(console, count - 1, true);
    } else if (ui_has_keyboard(ui) && ui_list_navigate(&console->list, ui_pending_key(ui), &row)) {
        select_row(console, row, ui_pending_key(ui) & MOD_SHIFT);
        ui_consume_key(ui);
    }
}

static void line_list(Panel *panel) {
    Console *console = panel->state;
    Ui *ui = panel->ui;
    ui_begin_list(ui, "Lines", &console->list, console->view.rows.count);
    console->has_selection &= !console->list.background.pressed;
    for (size_t row = console->list.first; row < console->list.end; row++) {
        line_row(panel, row);
    }
    if (ui_begin_popup(ui, "Line Menu", 0)) {
        if (ui_menu_item(ui, "Copy", (UiMenuItem){"content-copy", .shortcut = MOD_CTRL | 'c'})) {
            copy(panel);
        }
        editor_menu_item(panel->editor, "clear");
        ui_end_popup(ui);
    }
    ui_end_list(ui);
}

static void empty_state(Panel *panel) {
    const Console *console = panel->state;
    const ConsoleLog *log = editor_log(panel->editor);
    if (console->view.lines_seen < log->lines.count) {
        ui_empty_state(panel->ui, "magnify", "Searching…", "", NULL);
    } else if (log->lines.count) {
        ui_empty_state(panel->ui, "magnify", "No line matches",
                       "Change the search, or show more levels.", NULL);
    } else {
        ui_empty_state(panel->ui, "console", "Nothing to report",
                       "Messages and results appear here.", NULL);
    }
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Console *console = panel->state;
    Ui *ui = panel->ui;
    UiRect room = ui_available(ui);
    toolbar(panel, ui_rect_inset(ui_cut_top(&room, UI_BAR_HEIGHT), UI_GAP, UI_GAP));
    UiRect prompt = ui_rect_inset(ui_cut_bottom(&room, UI_BAR_HEIGHT), UI_GAP, UI_GAP);
    bool entered = console_prompt(&console->prompt, panel, prompt);
    if (console_prompt_has_hint(&console->prompt)) {
        UiRect hint = ui_rect_inset(ui_cut_bottom(&room, LINE_HEIGHT), UI_PADDING, 0);
        console_prompt_hint(&console->prompt, panel, hint);
    }
    update_view(panel);
    console->list.left_end &= !entered;
    if (console->view.rows.count) {
        take_keys(panel);
    }
    ui_next_rect(ui, room);
    ui_begin_region(ui, "Output", 0, 0, UI_REGION_FIXED);
    if (console->view.rows.count) {
        line_list(panel);
    } else {
        empty_state(panel);
    }
    ui_end_region(ui);
    return true;
}

static bool run_focus(const ScriptCall *call) {
    Panel *panel = editor_call_panel(call);
    Console *console = panel->state;
    console->prompt.wants_focus = true;
    editor_show_panel(panel->editor, panel->name);
    return true;
}

static bool run_clear(const ScriptCall *call) {
    console_log_clear(editor_log(editor_call_panel(call)->editor));
    return true;
}

static bool run_list_commands(const ScriptCall *call) {
    run_focus(call);
    edit_post(call->context, &(EditCommand){EDIT_SCRIPT, .text = "help", .table = call->table});
    return true;
}

static const ScriptRow commands[] = {
    {"focus-console", "Type in the Console", .icon = "console", .shortcut = "`",
     .help = "Show the console, ready for a command", .run = run_focus},
    {"clear", "Clear Console", .icon = "delete-sweep", .help = "Remove every line from the console",
     .run = run_clear},
    {"list-commands", "Script Commands", "Help", 120, "console",
     .help = "List the script commands in the console", .run = run_list_commands},
};

const PanelDesc editor_console_panel = {
    .name = "Console",
    .icon = "console",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Console),
    .create = create,
    .destroy = destroy,
    .draw = draw,
    .commands = commands,
    .command_count = ORR_COUNT(commands),
    .settings = settings,
    .setting_count = ORR_COUNT(settings),
};
