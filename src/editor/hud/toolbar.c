/// The board's toolbar, and what pops up from it and from the board.
#include "editor/hud/board.h"

#include "base/blob.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"
#include "world/field.h"

#include <string.h>

enum { PIN_CELL = 40, PIN_COUNT = EDIT_PIN_STRETCH + 1 };

static void drop_down(Ui *ui, const char *label, const char *icon, const char *text) {
    UiButton button = {icon, text, UI_BUTTON_FLAT, .icon_only = !text, .dropdown = text};
    if (ui_button_with(ui, label, button)) {
        ui_open_popup(ui, label);
    }
}

// Anchors

static const char *pin_name(Ui *ui, const EditHudPin pins[2]) {
    static const char *const columns[] = {"Left", "Center", "Right", "Wide"};
    static const char *const rows[] = {"Top", "Middle", "Bottom", "Tall"};
    if (pins[0] == EDIT_PIN_STRETCH && pins[1] == EDIT_PIN_STRETCH) {
        return "Fill";
    }
    return ui_format(ui, "%s %s", rows[pins[1]], columns[pins[0]]);
}

/// A parent, with a block where the pins would put its child.
static void draw_pins(Ui *ui, UiRect cell, const EditHudPin pins[2], bool is_current) {
    UiRect frame = ui_rect_inset(cell, 6, 6), room = ui_rect_inset(frame, 3, 3);
    float at[2], size[2];
    for (int axis = 0; axis < 2; axis++) {
        size[axis] = pins[axis] == EDIT_PIN_STRETCH ? room.width : 8;
        at[axis] = (room.width - size[axis]) * (float)pins[axis] / 2;
    }
    ui_draw_outline(ui, frame, UI_COLOR_TEXT_FAINT, 2, 1);
    ui_draw_rect(ui, (UiRect){room.x + at[0], room.y + at[1], size[0], size[1]},
                 is_current ? UI_COLOR_WHITE : UI_COLOR_ACCENT, 1.5f);
}

static void pin_cell(Board *board, UiRect cell, const EditHudPin pins[2]) {
    Ui *ui = board->panel->ui;
    bool is_current = true;
    BASE_EACH (piece, &board->selected) {
        is_current = is_current && edit_hud_pin_of(&piece->element, 0) == pins[0] &&
                     edit_hud_pin_of(&piece->element, 1) == pins[1];
    }
    UiItem item = ui_area(ui, pin_name(ui, pins), cell);
    ui_describe(ui, "", is_current ? UI_STATE_SELECTED : 0);
    ui_tooltip(ui, pin_name(ui, pins), 0);
    if (is_current || item.hovered) {
        ui_draw_rect(ui, ui_rect_inset(cell, 2, 2),
                     is_current ? UI_COLOR_SELECTION : UI_COLOR_HOVER, UI_RADIUS);
    }
    draw_pins(ui, cell, pins, is_current);
    if (item.clicked && board->selected.count) {
        board_pin(board, pins, ui_modifiers(ui) & MOD_SHIFT);
        ui_close_popup(ui);
    }
}

static void anchor_menu(Board *board) {
    Ui *ui = board->panel->ui;
    if (!ui_begin_popup(ui, "Anchors", PIN_COUNT * PIN_CELL + 2 * UI_PADDING)) {
        return;
    }
    UiRect grid = ui_allocate(ui, 0, PIN_COUNT * PIN_CELL);
    grid.x += floorf((grid.width - grid.height) / 2);
    for (EditHudPin row = 0; row <= EDIT_PIN_STRETCH; row++) {
        for (EditHudPin column = 0; column <= EDIT_PIN_STRETCH; column++) {
            UiRect cell = {grid.x + (float)column * PIN_CELL, grid.y + (float)row * PIN_CELL,
                           PIN_CELL, PIN_CELL};
            pin_cell(board, cell, (EditHudPin[]){column, row});
        }
    }
    ui_text_styled(ui, "With Shift, it stays in place",
                   (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_CENTER});
    ui_end_popup(ui);
}

static void align_items(Board *board) {
    static const char *const names[2][4] = {
        {"Left Edges", "Centers", "Right Edges", "Even Gaps Across"},
        {"Top Edges", "Middles", "Bottom Edges", "Even Gaps Down"}};
    Ui *ui = board->panel->ui;
    size_t count = board->selected.count;
    for (int axis = 0; axis < 2; axis++) {
        if (axis) {
            ui_separator(ui);
        }
        for (int i = 0; i < 3; i++) {
            if (ui_menu_item(ui, names[axis][i], (UiMenuItem){.disabled = !count})) {
                board_align(board, axis, (float)i / 2);
            }
        }
        if (ui_menu_item(ui, names[axis][3], (UiMenuItem){.disabled = count < 3})) {
            board_distribute(board, axis);
        }
    }
}

// The view

static void screen_menu(Board *board) {
    Ui *ui = board->panel->ui;
    Cvars *settings = board->panel->settings;
    if (!ui_begin_popup(ui, "Screen Size", 200)) {
        return;
    }
    for (int i = 0; i < BOARD_CUSTOM_SCREEN; i++) {
        UiMenuItem item = {.checked = i == base_cvar_int(settings, "screen")};
        if (ui_menu_item(ui, board_screen_names[i], item)) {
            base_cvar_set(settings, "screen", i);
        }
    }
    ui_separator(ui);
    float size[] = {board->screen[0], board->screen[1]};
    if (ui_vector(ui, "Custom", size, 2, (UiNumber){.speed = 2, .integer = true}).changed) {
        base_cvar_set(settings, "screen", BOARD_CUSTOM_SCREEN);
        base_cvar_set(settings, "width", size[0]);
        base_cvar_set(settings, "height", size[1]);
    }
    ui_end_popup(ui);
}

static void zoom_menu(Board *board) {
    Ui *ui = board->panel->ui;
    if (!ui_begin_popup(ui, "Zoom", 0)) {
        return;
    }
    Editor *editor = board->panel->editor;
    if (ui_menu_item(ui, "Fit Screen",
                     (UiMenuItem){.shortcut = editor_shortcut(editor, "frame-all")})) {
        board->is_free = false;
    }
    UiMenuItem frame = {.shortcut = editor_shortcut(editor, "frame-selection"),
                        .disabled = !board->selected.count};
    if (ui_menu_item(ui, "Fit Selection", frame)) {
        board_frame_selection(board);
    }
    ui_separator(ui);
    for (int percent = 50; percent <= 400; percent *= 2) {
        if (ui_menu_item(ui, ui_format(ui, "%d%%", percent), (UiMenuItem){0})) {
            board_zoom(board, (float)percent / 100 / ui_scale(ui), ui_rect_center(board->rect));
        }
    }
    ui_end_popup(ui);
}

static void language_menu(Board *board, HudStrings *strings) {
    Ui *ui = board->panel->ui;
    if (!ui_begin_popup(ui, "Language", 0)) {
        return;
    }
    const char *language;
    for (size_t i = 0; (language = hud_strings_language_at(strings, i)); i++) {
        UiMenuItem item = {.checked = strcmp(language, hud_strings_language(strings)) == 0};
        if (ui_menu_item(ui, language, item)) {
            hud_strings_set_language(strings, language);
        }
    }
    ui_end_popup(ui);
}

static void toggle(Board *board, const char *setting, const char *label, const char *icon) {
    const Panel *panel = board->panel;
    bool on = base_cvar_bool(panel->settings, setting);
    ui_same_line(panel->ui);
    if (ui_icon_toggle(panel->ui, label, icon, &on)) {
        base_cvar_set(panel->settings, setting, on);
    }
}

static void arranging_tools(Board *board, bool is_narrow) {
    Ui *ui = board->panel->ui;
    drop_down(ui, "Add", "plus", is_narrow ? NULL : "Add");
    if (ui_begin_popup(ui, "Add", 0)) {
        editor_menu_items(board->panel->editor, "Create/UI");
        ui_end_popup(ui);
    }
    ui_same_line(ui);
    ui_begin_disabled(ui, !board->selected.count);
    drop_down(ui, "Anchors", "anchor", is_narrow ? NULL : "Anchors");
    ui_end_disabled(ui);
    anchor_menu(board);
    ui_same_line(ui);
    ui_begin_disabled(ui, !board->selected.count);
    drop_down(ui, "Align", "format-align-left", NULL);
    ui_end_disabled(ui);
    if (ui_begin_popup(ui, "Align", 0)) {
        align_items(board);
        ui_end_popup(ui);
    }
}

void board_toolbar(Board *board) {
    Ui *ui = board->panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    bool is_narrow = ui_available(ui).width < 560;
    arranging_tools(board, is_narrow);
    toggle(board, "snap", "Snap", "magnet");
    ui_divider(ui);
    const char *size = ui_format(ui, "%.0f × %.0f", board->screen[0], board->screen[1]);
    drop_down(ui, "Screen Size", "monitor", is_narrow ? NULL : size);
    screen_menu(board);
    HudStrings *strings = hud_strings(board->hud);
    if (hud_strings_language_at(strings, 0)) {
        ui_same_line(ui);
        drop_down(ui, "Language", "translate", NULL);
        language_menu(board, strings);
    }
    toggle(board, "scene", "Scene Behind", "image-filter-hdr");
    toggle(board, "outlines", "Outline Containers", "select");
    const char *zoom = ui_format(ui, "%.0f%%", board->zoom * ui_scale(ui) * 100);
    ui_same_line_right(ui, ui_button_width(ui, "Zoom", (UiButton){.text = zoom, .dropdown = true}));
    drop_down(ui, "Zoom", NULL, zoom);
    zoom_menu(board);
    ui_end_region(ui);
}

// Over the board

static const char *text_of(const OrrHudLabel *label) {
    return label->text ? orr_blob_data(label->text) : "";
}

void board_edit_caption(Board *board, OrrEntity label) {
    const Panel *panel = board->panel;
    const OrrHudLabel *own = orr_entity_get(panel->world, label, SCENE_HUD_LABEL);
    base_buffer_set_text(&board->caption, text_of(own));
    board->captioned = label;
    ui_open_popup_at(panel->ui, "Caption", ui_mouse(panel->ui)->position);
}

static void post_caption(Board *board) {
    const Panel *panel = board->panel;
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(panel->world), SCENE_HUD_LABEL);
    OrrBlob *text = base_blob_from_text(base_buffer_text(&board->caption));
    edit_post(panel->document,
              &(EditCommand){EDIT_SET, .targets = &board->captioned, .target_count = 1,
                             .component = SCENE_HUD_LABEL, .field = world_field_find(desc, "text"),
                             .value = (const void *)&text});
    orr_blob_release(text);
}

/// Only Escape discards what was typed: a click elsewhere keeps it, as Enter does.
static void caption_popup(Board *board) {
    Ui *ui = board->panel->ui;
    const OrrHudLabel *label =
        orr_entity_get(board->panel->world, board->captioned, SCENE_HUD_LABEL);
    if (!ui_begin_popup(ui, "Caption", 280)) {
        if (label && strcmp(text_of(label), base_buffer_text(&board->caption)) != 0) {
            post_caption(board);
        }
        board->captioned = ORR_NO_ENTITY;
        return;
    }
    if (ui_popup_appearing(ui)) {
        ui_focus_next(ui);
    }
    bool is_long = label && (label->wraps || strchr(text_of(label), '\n'));
    UiEdit edit =
        ui_text_field(ui, "Text", &board->caption, (UiTextField){.lines = is_long ? 5 : 1});
    if (edit.escaped) {
        board->captioned = ORR_NO_ENTITY;
    }
    if (edit.submitted || edit.escaped || !label) {
        ui_close_popup(ui);
        editor_request_redraw(board->panel->editor);
    }
    ui_end_popup(ui);
}

void board_popups(Board *board) {
    static const char *const commands[] = {"cut", "copy", "paste", "duplicate", "delete"};
    const Panel *panel = board->panel;
    Ui *ui = panel->ui;
    if (ui_begin_context_menu(ui, "Menu")) {
        if (ui_begin_menu(ui, "Add", "plus")) {
            editor_menu_items(panel->editor, "Create/UI");
            ui_end_menu(ui);
        }
        if (ui_begin_menu(ui, "Align", "format-align-left")) {
            align_items(board);
            ui_end_menu(ui);
        }
        ui_separator(ui);
        editor_menu_list(panel->editor, commands, ORR_COUNT(commands));
        ui_end_popup(ui);
    }
    caption_popup(board);
}
