/// The Activity panel: spawns and destroys, newest first.
#include "base/fuzzy.h"
#include "edit/inspect.h"
#include "editor/overview/overview.h"
#include "editor/play/play.h"
#include "editor/shell/wording.h"
#include "editor/timeline/timeline.h"
#include "ui/fields.h"
#include "ui/list.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <stdio.h>

enum { SHOW_ALL, SHOW_SPAWNS, SHOW_DESTROYS };
enum { MOST_UNSEEN_SHOWN = 99, SEARCH_WIDTH = 200 };

typedef struct Activity {
    UiList list;
    int show;
    Buffer search;
    BASE_ARRAY(InspectEvent) rows;   ///< Copies, so that they can hold still under the mouse.
    uint64_t missed_from, missed_to; ///< The serials that came while it was last hidden.
    bool was_visible, is_held;
    char title[32];
} Activity;

static void close_document(Panel *panel) {
    Activity *view = panel->state;
    base_array_free(&view->rows);
    view->list = (UiList){0};
    view->was_visible = view->is_held = false;
    view->missed_from = view->missed_to = 0;
}

static void destroy(Panel *panel) {
    base_buffer_free(&((Activity *)panel->state)->search);
    panel->title = NULL;
}

static void update(Panel *panel) {
    Activity *view = panel->state;
    InspectModel *model = edit_document_model(panel->document);
    size_t unseen = inspect_feed_unseen(model);
    if (panel->visible && !view->was_visible && inspect_feed_count(model)) {
        view->missed_to = inspect_feed_at(model, 0)->serial + 1;
        view->missed_from = view->missed_to - unseen;
    }
    view->was_visible = panel->visible;
    snprintf(view->title, sizeof view->title, "%s (%zu%s)", panel->name,
             BASE_MIN(unseen, MOST_UNSEEN_SHOWN), unseen > MOST_UNSEEN_SHOWN ? "+" : "");
    panel->title = unseen && !panel->visible ? view->title : NULL;
}

static void gather_rows(Activity *view, const InspectModel *model) {
    const char *search = base_buffer_text(&view->search);
    view->rows.count = 0;
    for (size_t age = 0; age < inspect_feed_count(model); age++) {
        const InspectEvent *event = inspect_feed_at(model, age);
        bool is_wanted = view->show == SHOW_ALL || event->spawned == (view->show == SHOW_SPAWNS);
        if (is_wanted && (base_fuzzy_has_words(search, orr_name_text(event->label)) ||
                          base_fuzzy_has_words(search, orr_name_text(event->archetype)))) {
            base_array_push(&view->rows, *event);
        }
    }
}

/// Returns whether it changed which rows there are.
static bool draw_toolbar(Panel *panel, InspectModel *model) {
    static const char *const choices[] = {"All", "Spawns", "Destroys", NULL};
    Activity *view = panel->state;
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    bool changed = ui_icon_button(ui, "Clear", "delete-sweep");
    if (changed) {
        inspect_feed_clear(model);
    }
    ui_same_line(ui);
    ui_next_width(ui, BASE_MIN(SEARCH_WIDTH, ui_available(ui).width * 0.7f));
    changed |= ui_segments(ui, "Show", &view->show, choices, NULL);
    ui_same_line(ui);
    ui_next_width(ui, BASE_MIN(SEARCH_WIDTH, ui_available(ui).width));
    changed |= ui_search_field(ui, "Search", &view->search, "Name or archetype").changed;
    size_t unseen = inspect_feed_unseen(model);
    if (view->is_held && unseen) {
        ui_same_line(ui);
        ui_text_styled(ui, shell_count_text(ui, unseen, " new", " new"),
                       (UiTextStyle){UI_FONT_SMALL, UI_COLOR_ACCENT});
    }
    ui_end_region(ui);
    return changed;
}

static void draw_row(Panel *panel, const InspectEvent *event, UiRect rect, bool has_ticks) {
    const Activity *view = panel->state;
    Ui *ui = panel->ui;
    OrrEntity entity = orr_entity_find(panel->world, event->id);
    const char *label = orr_name_text(event->label),
               *verb = event->spawned ? "spawned" : "destroyed";
    if (event->count > 1) {
        label = ui_format(ui, "%s ×%s", orr_name_text(event->archetype),
                          shell_count_text(ui, event->count, "", ""));
    }
    NodeIcon icon = editor_kind_icon(orr_name_text(event->icon), event->color);
    UiRow row = {
        .id = event->serial,
        .icon = icon.name,
        .icon_color = ui_color_fade(icon.color, entity.index ? 1 : 0.5f),
        .color = entity.index ? UI_COLOR_TEXT : UI_COLOR_TEXT_FAINT,
        .detail = has_ticks ? ui_format(ui, "%s at tick %u", verb, event->tick) : verb,
        .indent = UI_ROW_HEIGHT,
        .selected = edit_selection_has(panel->selection, entity),
    };
    ui_next_rect(ui, rect);
    if (ui_row(ui, label, row).item.clicked && entity.index) {
        overview_select(panel, entity);
    }
    if (ui_begin_context_menu(ui, "Event")) {
        timeline_life_item(panel->editor, event->id, orr_name_text(event->label));
        ui_end_popup(ui);
    }
    if (event->serial >= view->missed_from && event->serial < view->missed_to) {
        ui_draw_rect(ui, (UiRect){rect.x + 1, rect.y + 2, 2, rect.height - 4}, UI_COLOR_ACCENT, 1);
    }
    ui_cut_left(&rect, UI_GAP);
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, UI_ROW_HEIGHT)),
                 event->spawned ? "plus" : "minus", 14,
                 event->spawned ? UI_COLOR_SUCCESS : UI_COLOR_ERROR);
}

/// In a game the list holds still while it is pointed at or scrolled, so that it can be read.
static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Activity *view = panel->state;
    Ui *ui = panel->ui;
    InspectModel *model = edit_document_model(panel->document);
    uint32_t tick;
    bool has_ticks = inspect_tick(model, &tick);
    bool is_read = view->list.scroll > 0 || ui_any_popup_open(ui) ||
                   ui_rect_contains(view->list.rect, ui_mouse(ui)->position);
    view->is_held = is_read && view->rows.count && play_is_ticking(panel->editor);
    if (draw_toolbar(panel, model) || !view->is_held) {
        gather_rows(view, model);
        inspect_feed_mark_seen(model);
    }
    if (!view->rows.count) {
        ui_empty_state(ui, "pulse",
                       inspect_feed_count(model) ? "Nothing matches" : "No activity yet",
                       "Entities are listed here as they are spawned and destroyed.", NULL);
        return true;
    }
    ui_begin_list(ui, "Events", &view->list, view->rows.count);
    for (size_t row = view->list.first; row < view->list.end; row++) {
        draw_row(panel, &view->rows.items[row], ui_list_row_rect(ui, &view->list, row), has_ticks);
    }
    ui_end_list(ui);
    return true;
}

const PanelDesc editor_activity_panel = {
    .name = "Activity",
    .icon = "pulse",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(Activity),
    .destroy = destroy,
    .close_document = close_document,
    .update = update,
    .draw = draw,
};
