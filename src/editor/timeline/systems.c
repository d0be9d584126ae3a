/// The Systems panel: the steps of a tick in their order, to disable or to run one at a time.
#include "base/fuzzy.h"
#include "editor/inspector/labels.h"
#include "editor/timeline/state.h"
#include "ui/fields.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

enum {
    SWITCH_WIDTH = 28,
    ORDER_WIDTH = 30,
    NAME_WIDTH = 150,
    PHASE_WIDTH = 60,
    TIME_WIDTH = 84,
    MATCHES_WIDTH = 76,
    SEARCH_WIDTH = 200,
};

typedef struct Systems {
    UiList list;
    Buffer search, seen_writes;
    size_t next; ///< The one that the list has been scrolled to.
} Systems;

/// The text of each column.
typedef struct Cells {
    const char *order, *name, *phase, *time, *matches, *reads, *writes;
} Cells;

/// A system with no query declares nothing, so this is what it has been seen to write.
static const char *writes_of(const Panel *panel, const LinkSystem *system) {
    Buffer *text = &((Systems *)panel->state)->seen_writes;
    if (system->parallel) {
        return system->writes;
    }
    text->size = 0;
    link_recording_list_writes(play_recording(panel->editor), system->name, text);
    return ui_format(panel->ui, "%s", base_buffer_text(text));
}

static const char *time_text(Ui *ui, float seconds) {
    return seconds < 1e-3f ? ui_format(ui, "%.1f µs", seconds * 1e6)
                           : ui_format(ui, "%.2f ms", seconds * 1e3);
}

/// `share` is of the slowest system's time.
static void draw_cells(Ui *ui, UiRect row, const Cells *cells, UiTextStyle ink, float share) {
    UiTextStyle dim = {ink.font, ink.color ? ink.color : UI_COLOR_TEXT_DIM}, number = dim;
    number.align = UI_ALIGN_RIGHT;
    timeline_cell(ui, &row, ORDER_WIDTH, "Order", cells->order, number);
    timeline_cell(ui, &row, NAME_WIDTH, "Name", cells->name, ink);
    timeline_cell(ui, &row, PHASE_WIDTH, "Phase", cells->phase, dim);
    if (share > 0 && row.width >= TIME_WIDTH) {
        UiRect bar = {row.x, row.y + UI_GAP, (TIME_WIDTH - UI_GAP) * share,
                      row.height - 2 * UI_GAP};
        ui_draw_rect(ui, bar, ui_color_fade(UI_COLOR_ACCENT, 0.3f), 2);
    }
    timeline_cell(ui, &row, TIME_WIDTH, "Time", cells->time, number);
    timeline_cell(ui, &row, MATCHES_WIDTH, "Matches", cells->matches, number);
    ui_cut_left(&row, UI_PADDING);
    timeline_cell(ui, &row, floorf(row.width / 2), "Reads", cells->reads, dim);
    timeline_cell(ui, &row, row.width, "Writes", cells->writes, dim);
}

static void system_row(const Panel *panel, const LinkSystem *system, size_t order, UiRect rect,
                       float slowest) {
    Ui *ui = panel->ui;
    PlayTimeline timeline = play_timeline(panel->editor);
    bool next = system->next && timeline.live && timeline.paused && !timeline.in_past;
    const char *reads = system->parallel ? system->reads : "anything";
    Cells cells = {ui_format(ui, "%zu", order + 1),
                   system->name,
                   system->phase,
                   system->disabled ? "off" : time_text(ui, system->seconds),
                   system->parallel ? inspector_number(ui, system->matches) : "",
                   reads,
                   writes_of(panel, system)};
    ui_push_id(ui, order + 1);
    UiItem item = ui_area(ui, system->name, rect);
    ui_describe(ui, next ? "next" : "", next ? UI_STATE_SELECTED : 0);
    ui_tooltip(ui,
               ui_format(ui, "%s%s\nReads: %s\n%s: %s", system->name, next ? " runs next" : "",
                         *reads ? reads : "nothing", system->parallel ? "Writes" : "Has written",
                         *cells.writes ? cells.writes : "nothing"),
               0);
    if (next || item.hovered) {
        ui_draw_rect(ui, ui_rect_inset(rect, 2, 0), next ? UI_COLOR_SELECTION : UI_COLOR_HOVER,
                     UI_RADIUS);
    }
    ui_push_name(ui, system->name);
    UiRect box = ui_cut_left(&rect, SWITCH_WIDTH);
    bool enabled = !system->disabled;
    ui_next_rect(ui, ui_cut_right(&box, UI_ROW_HEIGHT));
    ui_begin_disabled(ui, system->essential || !timeline.live);
    UiButton toggle = {enabled ? "checkbox-marked" : "checkbox-blank-outline",
                       .kind = UI_BUTTON_FLAT, .color = enabled ? UI_COLOR_ACCENT : 0,
                       .icon_only = true};
    if (ui_button_with(ui, enabled ? "Disable" : "Enable", toggle)) {
        play_enable_system(panel->editor, system->name, !enabled);
    }
    ui_end_disabled(ui);
    draw_cells(ui, rect, &cells, (UiTextStyle){.color = enabled ? 0 : UI_COLOR_TEXT_FAINT},
               enabled && slowest > 0 ? system->seconds / slowest : 0);
    ui_pop_id(ui);
    ui_pop_id(ui);
}

static void step_button(const Panel *panel, UiRect *room, const char *label, const char *command,
                        const char *help) {
    Ui *ui = panel->ui;
    const ScriptRow *row = script_table_find(editor_commands(panel->editor), command);
    UiButton button = {row->icon};
    ui_next_rect(ui, ui_cut_left(room, ui_button_width(ui, label, button)));
    ui_cut_left(room, UI_GAP);
    ui_begin_disabled(ui, !script_row_enabled(row, panel->document));
    if (ui_button_with(ui, label, button)) {
        editor_invoke(panel->editor, command);
    }
    ui_tooltip(ui, help ? help : row->help, editor_shortcut(panel->editor, command));
    ui_end_disabled(ui);
}

static void toolbar(const Panel *panel, UiRect room, const LinkSystem *systems, size_t count) {
    Ui *ui = panel->ui;
    PlayTimeline timeline = play_timeline(panel->editor);
    if (timeline.live && timeline.in_past) {
        step_button(panel, &room, "Step System from Here", "step-system",
                    "Run the first system of the next tick again. The later ticks are dropped");
    } else {
        step_button(panel, &room, "Step System", "step-system", NULL);
    }
    step_button(panel, &room, "Step Tick", "step", NULL);
    ui_next_rect(ui, ui_cut_right(&room, fminf(SEARCH_WIDTH, floorf(room.width / 2))));
    ui_search_field(ui, "Search", &((Systems *)panel->state)->search, "System or component");
    float seconds = 0;
    const char *text = NULL;
    for (size_t i = 0; i < count; i++) {
        seconds += systems[i].disabled ? 0 : systems[i].seconds;
        text = i && systems[i].next ? ui_format(ui, "Mid-tick: %s is next", systems[i].name) : text;
    }
    ui_cut_left(&room, UI_GAP);
    timeline_cell(ui, &room, room.width, "Summary",
                  text ? text : ui_format(ui, "%s a tick", time_text(ui, seconds)),
                  (UiTextStyle){.color = text ? UI_COLOR_ACCENT : UI_COLOR_TEXT_DIM});
}

static bool is_wanted(const Panel *panel, const LinkSystem *system) {
    const Buffer *search = &((const Systems *)panel->state)->search;
    return !search->size ||
           base_fuzzy_has_words(base_buffer_text(search),
                                ui_format(panel->ui, "%s %s %s", system->name, system->reads,
                                          writes_of(panel, system)));
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    if (timeline_lacks_recording(panel, "A game's systems are listed here while it plays.")) {
        return true;
    }
    Ui *ui = panel->ui;
    Systems *state = panel->state;
    size_t count, rows = 0;
    const LinkSystem *systems = link_recording_systems(play_recording(panel->editor), &count);
    UiRect area = ui_available(ui);
    toolbar(panel, ui_rect_inset(ui_cut_top(&area, UI_BAR_HEIGHT), UI_GAP, UI_GAP), systems, count);

    size_t *listed = BASE_ARENA_NEW(ui_arena(ui), size_t, count);
    float slowest = 0;
    for (size_t i = 0; i < count; i++) {
        slowest = fmaxf(slowest, systems[i].seconds);
        if (!is_wanted(panel, &systems[i])) {
            continue;
        }
        if (systems[i].next && i != state->next) {
            state->next = i;
            ui_list_reveal(&state->list, rows);
        }
        listed[rows++] = i;
    }
    UiRect top = ui_cut_top(&area, UI_LINE_HEIGHT);
    ui_next_rect(ui, area);
    ui_begin_list(ui, "List", &state->list, rows);
    for (size_t row = state->list.first; row < state->list.end; row++) {
        UiRect rect = ui_list_row_rect(ui, &state->list, row);
        top.width = rect.width;
        system_row(panel, &systems[listed[row]], listed[row], rect, slowest);
    }
    ui_end_list(ui);
    ui_cut_left(&top, SWITCH_WIDTH);
    draw_cells(ui, top, &(Cells){"#", "System", "Phase", "Time", "Matches", "Reads", "Writes"},
               (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT}, 0);
    return true;
}

static void destroy(Panel *panel) {
    Systems *state = panel->state;
    base_buffer_free(&state->search);
    base_buffer_free(&state->seen_writes);
}

const PanelDesc editor_systems_panel = {
    .name = TIMELINE_SYSTEMS_NAME,
    .icon = "format-list-numbers",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Systems),
    .destroy = destroy,
    .draw = draw,
};
