/// The Play Edits panel: what was changed by hand during the last play, to keep or leave.
#include "editor/play/play.h"
#include "ui/list.h"
#include "ui/widgets.h"

static void row(const Panel *panel, size_t index) {
    Ui *ui = panel->ui;
    Play *play = editor_play(panel->editor);
    PlayKeeping *keeping = &play->keeping.items[index];
    const char *name = play->edits.items[index].name;
    UiRect rect = ui_rect_inset(ui_list_row_rect(ui, panel->state, index), UI_GAP, 1);
    ui_push_id(ui, index);
    ui_push_name(ui, name);
    ui_next_rect(ui, ui_cut_left(&rect, ui_button_width(ui, "Keep", (UiButton){0})));
    if (ui_button(ui, "Keep")) {
        *keeping = PLAY_TO_KEEP;
        editor_request_redraw(panel->editor);
    }
    UiPoint icon = ui_rect_center(ui_cut_left(&rect, UI_ROW_HEIGHT + UI_GAP));
    bool kept = *keeping == PLAY_KEPT;
    ui_draw_icon(ui, icon, kept ? "check" : "pencil", UI_ICON_SIZE,
                 kept ? UI_COLOR_SUCCESS : UI_COLOR_TEXT_FAINT);
    ui_draw_text(ui, rect, name, (UiTextStyle){0});
    ui_report(ui, "State", rect, kept ? "kept" : "not kept", UI_STATE_STATIC);
    ui_pop_id(ui);
    ui_pop_id(ui);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Ui *ui = panel->ui;
    Play *play = editor_play(panel->editor);
    if (!play->keeping.count) {
        ui_empty_state(ui, "pin", "No edits to keep",
                       "What you change during play is listed here when it stops.", NULL);
        return true;
    }
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    if (ui_button(ui, "Keep All")) {
        BASE_EACH (keeping, &play->keeping) {
            *keeping = *keeping == PLAY_KEPT ? PLAY_KEPT : PLAY_TO_KEEP;
        }
        editor_request_redraw(panel->editor);
    }
    ui_same_line(ui);
    ui_text_styled(ui, "These were made during play. Each that you keep is an undo step.",
                   (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    ui_end_region(ui);
    UiList *list = panel->state;
    ui_begin_list(ui, "Edits", list, play->keeping.count);
    for (size_t i = list->first; i < list->end; i++) {
        row(panel, i);
    }
    ui_end_list(ui);
    return true;
}

const PanelDesc editor_play_edits_panel = {
    .name = PLAY_EDITS_PANEL_NAME,
    .icon = "pin",
    .flags = UI_REGION_FIXED,
    .state_size = sizeof(UiList),
    .draw = draw,
};
