/// The Breakpoints panel: the fields and queries that pause the game.
#include "edit/inspect.h"
#include "editor/hierarchy/terms.h"
#include "editor/inspector/labels.h"
#include "editor/timeline/state.h"
#include "inspect/typing.h"
#include "ui/fields.h"
#include "ui/widgets.h"

#include <stdio.h>
#include <string.h>

typedef struct Breakpoints {
    UiList list;
    Buffer query;
    OrrError refusal; ///< Of the query as it is typed, or empty.
} Breakpoints;

/// Its place in the list, or else the list's length.
static size_t find(const Editor *editor, const LinkBreakpoint *wanted) {
    size_t count, index = 0;
    const LinkBreakpoint *all = play_breakpoints(editor, &count);
    while (index < count && (all[index].entity != wanted->entity ||
                             strcmp(all[index].component, wanted->component) != 0 ||
                             strcmp(all[index].field, wanted->field) != 0 ||
                             strcmp(all[index].query, wanted->query) != 0)) {
        index++;
    }
    return index;
}

static LinkBreakpoint breakpoint_on(TimelineTopic topic) {
    LinkBreakpoint breakpoint = {topic.entity};
    snprintf(breakpoint.component, sizeof breakpoint.component, "%s",
             orr_name_text(topic.component));
    snprintf(breakpoint.field, sizeof breakpoint.field, "%s", orr_name_text(topic.field));
    return breakpoint;
}

bool timeline_breaks_on(const Editor *editor, TimelineTopic topic) {
    LinkBreakpoint breakpoint = breakpoint_on(topic);
    size_t count, index = find(editor, &breakpoint);
    const LinkBreakpoint *all = play_breakpoints(editor, &count);
    return index < count && !all[index].disabled;
}

void timeline_toggle_break(Editor *editor, TimelineTopic topic) {
    LinkBreakpoint breakpoint = breakpoint_on(topic);
    if (timeline_breaks_on(editor, topic)) {
        play_remove_breakpoint(editor, find(editor, &breakpoint));
    } else {
        play_set_breakpoint(editor, find(editor, &breakpoint), &breakpoint);
    }
    editor_request_redraw(editor);
}

/// Refuses a query that could never pause the game.
static bool add_query(const Panel *panel, const char *query, OrrError *error) {
    LinkBreakpoint breakpoint = {0};
    if (strlen(query) >= sizeof breakpoint.query) {
        return orr_fail(error, "A query may have at most %zu bytes", sizeof breakpoint.query - 1);
    }
    InspectSearch *search = inspect_search_create(edit_document_model(panel->document));
    inspect_search_set_query(search, query);
    inspect_search_update(search);
    const char *problem = inspect_search_problem(search);
    if (!problem && !inspect_search_is_active(search)) {
        problem = "The query has no whole term";
    }
    bool sound = !problem || orr_fail(error, "%s", problem);
    inspect_search_destroy(search);
    if (sound) {
        snprintf(breakpoint.query, sizeof breakpoint.query, "%s", query);
        play_set_breakpoint(panel->editor, find(panel->editor, &breakpoint), &breakpoint);
    }
    return sound;
}

/// What the first offer would add to the end of the query, or "".
static const char *completion(const Panel *panel, const Buffer *query) {
    const char *text = base_buffer_text(query);
    if (!query->size || !panel->focused || !ui_is_typing(panel->ui)) {
        return "";
    }
    InspectOffers offers = inspect_complete(edit_document_model(panel->document), text, query->size,
                                            ui_arena(panel->ui));
    size_t typed = query->size - offers.start;
    bool continues =
        offers.count && typed && strncmp(offers.items->text, text + offers.start, typed) == 0;
    return continues ? offers.items->text + typed : "";
}

static void toolbar(const Panel *panel, UiRect room) {
    Ui *ui = panel->ui;
    Breakpoints *state = panel->state;
    const char *filter = editor_filter_text(panel->editor);
    ui_next_rect(ui, ui_cut_right(&room, UI_ROW_HEIGHT));
    ui_begin_disabled(ui, !*filter);
    bool takes_filter = ui_icon_button(ui, "Use the Hierarchy's Filter", "filter-variant");
    ui_end_disabled(ui);
    if (takes_filter) {
        base_buffer_set_text(&state->query, filter);
    }
    room.width -= UI_GAP;
    ui_next_rect(ui, room);
    const char *rest = completion(panel, &state->query);
    UiTextField field = {
        "Pause when this query starts to match", "plus",           rest, .keeps_tab = *rest,
        .invalid = *state->refusal.message,      .clearable = true};
    UiEdit edit = ui_text_field(ui, "Query", &state->query, field);
    if (edit.key == KEY_TAB) {
        ui_replace_text(ui, &state->query,
                        ui_format(ui, "%s%s", base_buffer_text(&state->query), rest));
    }
    bool adds = state->query.size && (edit.submitted || takes_filter);
    if (edit.changed || adds) {
        state->refusal = (OrrError){0};
        editor_request_redraw(panel->editor);
    }
    if (adds && add_query(panel, base_buffer_text(&state->query), &state->refusal)) {
        state->query.size = 0;
    }
}

static const char *describe(const Panel *panel, const LinkBreakpoint *breakpoint) {
    if (*breakpoint->query) {
        return ui_format(panel->ui, "%s", breakpoint->query);
    }
    OrrEntity entity = orr_entity_find(panel->world, breakpoint->entity);
    return ui_format(panel->ui, "%s: %s%s%s",
                     entity.index ? inspector_entity_name(panel->ui, panel->world, entity)
                                  : "(no such entity now)",
                     breakpoint->component, *breakpoint->field ? "." : "", breakpoint->field);
}

/// Returns whether it is to be removed.
static bool row(const Panel *panel, size_t index, LinkBreakpoint breakpoint, UiRect rect) {
    Ui *ui = panel->ui;
    const LinkBreakpoint *hit = play_breakpoint_hit(panel->editor);
    bool is_hit = hit && find(panel->editor, hit) == index, off = breakpoint.disabled;
    const char *text = describe(panel, &breakpoint);
    const char *detail = *breakpoint.query ? "starts to match" : "changes";
    ui_push_id(ui, index + 1);
    ui_next_rect(ui, rect);
    UiRow look = {.color = off ? UI_COLOR_TEXT_FAINT : 0,
                  .detail = is_hit ? "paused here" : detail,
                  .indent = UI_ROW_HEIGHT,
                  .reserved = UI_BAR_HEIGHT,
                  .selected = is_hit};
    OrrEntity entity = orr_entity_find(panel->world, breakpoint.entity);
    if (ui_row(ui, text, look).item.clicked && entity.index) {
        edit_selection_set(panel->selection, entity);
        editor_reveal(panel->editor, entity);
    }
    ui_push_name(ui, text);
    rect = ui_rect_inset(rect, UI_GAP, 0);
    ui_next_rect(ui, ui_cut_left(&rect, UI_ROW_HEIGHT));
    UiButton toggle = {off ? "pause-octagon-outline" : "pause-octagon", .kind = UI_BUTTON_FLAT,
                       .color = off ? UI_COLOR_TEXT_FAINT : UI_COLOR_ERROR, .icon_only = true};
    if (ui_button_with(ui, off ? "Enable" : "Disable", toggle)) {
        breakpoint.disabled = !off;
        play_set_breakpoint(panel->editor, index, &breakpoint);
    }
    ui_next_rect(ui, ui_cut_right(&rect, UI_ROW_HEIGHT));
    bool removed = ui_icon_button(ui, "Remove", "close");
    ui_pop_id(ui);
    ui_pop_id(ui);
    return removed;
}

static void note(Ui *ui, UiRect *area, const char *label, const char *text, UiColor color) {
    float height = ui_text_height(ui, text, UI_FONT_BODY, area->width - 2 * UI_PADDING);
    UiRect rect = ui_rect_inset(ui_cut_top(area, height + UI_PADDING), UI_PADDING, UI_GAP);
    ui_draw_text(ui, rect, text, (UiTextStyle){.color = color, .wrap = true});
    ui_report(ui, label, rect, text, UI_STATE_STATIC | UI_STATE_VALUE);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Ui *ui = panel->ui;
    Breakpoints *state = panel->state;
    UiRect area = ui_available(ui);
    toolbar(panel, ui_rect_inset(ui_cut_top(&area, UI_BAR_HEIGHT), UI_GAP, UI_GAP));
    if (*state->refusal.message) {
        note(ui, &area, "Problem", state->refusal.message, UI_COLOR_ERROR);
    }
    size_t count, removed = SIZE_MAX;
    play_breakpoints(panel->editor, &count);
    if (!count) {
        note(ui, &area, "Note",
             "Type a query such as health.points<0 and press Enter, or right-click a field in the "
             "Inspector. The game pauses on the very tick.",
             UI_COLOR_TEXT_DIM);
        return true;
    }
    ui_next_rect(ui, area);
    ui_begin_list(ui, "List", &state->list, count);
    for (size_t i = state->list.first; i < state->list.end; i++) {
        LinkBreakpoint breakpoint = play_breakpoints(panel->editor, &count)[i];
        removed = row(panel, i, breakpoint, ui_list_row_rect(ui, &state->list, i)) ? i : removed;
    }
    ui_end_list(ui);
    if (removed < count) {
        play_remove_breakpoint(panel->editor, removed);
        editor_request_redraw(panel->editor);
    }
    return true;
}

static void destroy(Panel *panel) {
    base_buffer_free(&((Breakpoints *)panel->state)->query);
}

const PanelDesc editor_breakpoints_panel = {
    .name = TIMELINE_BREAKPOINTS_NAME,
    .icon = "pause-octagon-outline",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Breakpoints),
    .destroy = destroy,
    .draw = draw,
};
