/// Menu bars, submenus and their items.
#include "ui/internal.h"
#include "ui/popup.h"

#include <math.h>

#define ICON_COLUMN 30.0f
#define SHORTCUT_GAP 28.0f
/// Long enough for the mouse to cut across other items on its way into a submenu.
#define SUBMENU_DELAY 0.2

static void highlight(const Ui *ui, Popup *popup, int index) {
    if (popup->highlight != index) {
        popup->highlight = index;
        popup->highlighted_at = ui->time;
    }
}

static bool is_top(const Ui *ui, const Popup *popup) {
    return popup && popup == &base_array_last(&ui->popups);
}

static bool has_rested(Ui *ui, const Popup *popup) {
    return ui_timer_done(ui, popup->highlighted_at + SUBMENU_DELAY);
}

void ui_navigate_menu(Ui *ui, Popup *popup) {
    int count = popup->item_count;
    if (count && ui_steal_key(ui, KEY_DOWN)) {
        highlight(ui, popup, (popup->highlight + 1) % count);
        popup->reveal = true;
    } else if (count && ui_steal_key(ui, KEY_UP)) {
        highlight(ui, popup, (BASE_MAX(popup->highlight, 0) + count - 1) % count);
        popup->reveal = true;
    } else if (popup->kind == POPUP_SUBMENU) {
        popup->dismissed |= ui_steal_key(ui, KEY_LEFT);
    } else if (popup->bar && ui_steal_key(ui, KEY_LEFT)) {
        ui->wanted_menu = popup->opener;
    } else if (popup->bar) {
        ui->opens_next_menu = ui_steal_key(ui, KEY_RIGHT);
    }
}

typedef struct Entry {
    UiItem item;
    int index; ///< Among the enabled entries, or -1.
    bool lit;
    bool chosen;
    bool by_key;
} Entry;

static void draw_entry(Ui *ui, UiRect rect, const char *text, const UiMenuItem *look, bool lit) {
    ChordName shortcut = platform_chord_name(look->shortcut);
    float keys = ui_text_width(ui, shortcut.text, UI_FONT_BODY);
    Layout *layout = ui->scope->layout;
    layout->wanted_width =
        fmaxf(layout->wanted_width, ICON_COLUMN + ui_text_width(ui, text, UI_FONT_BODY) +
                                        SHORTCUT_GAP + keys + UI_PADDING);

    ui_draw_rect(ui, rect, lit ? UI_COLOR_SELECTION : 0, UI_RADIUS);
    UiColor dim = lit ? UI_COLOR_WHITE : UI_COLOR_TEXT_DIM;
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, ICON_COLUMN)),
                 look->checked ? "check" : look->icon, UI_ICON_SIZE,
                 look->checked && !lit ? UI_COLOR_ACCENT : dim);
    ui_cut_right(&rect, UI_PADDING);
    ui_draw_text(ui, ui_cut_right(&rect, keys), shortcut.text,
                 (UiTextStyle){.color = lit ? UI_COLOR_TEXT : UI_COLOR_TEXT_FAINT});
    ui_draw_text(ui, rect, text, (UiTextStyle){.color = lit ? UI_COLOR_WHITE : UI_COLOR_TEXT});
}

static Entry add_entry(Ui *ui, const char *label, const UiMenuItem *look) {
    const UiMouse *mouse = &ui->mouse;
    Popup *popup = ui_find_popup(ui, ui->scope->popup);
    ui_begin_disabled(ui, look->disabled);
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    Entry entry = {.item = ui_area(ui, label, rect), .index = -1};
    ui_describe(ui, look->text, look->checked ? UI_STATE_SELECTED : 0);
    entry.lit = entry.item.hovered;
    entry.chosen = entry.item.clicked;
    if (popup && !ui->scope->disabled) {
        bool under_mouse = ui->last.under_mouse;
        bool moved = mouse->delta.x != 0 || mouse->delta.y != 0 || mouse->pressed[MOUSE_LEFT];
        entry.index = popup->item_count++;
        if (moved && under_mouse) {
            highlight(ui, popup, entry.index);
            ui_request_frame(ui, popup->highlighted_at == ui->time ? 0 : INFINITY);
        }
        entry.lit = popup->highlight == entry.index;
        if (entry.lit && popup->reveal) {
            ui_reveal_item(ui);
            popup->reveal = false;
        }
        entry.by_key = entry.lit && is_top(ui, popup) && ui_steal_key(ui, KEY_ENTER);
        // A press on a menu's title can be dragged down and let go on an item.
        entry.chosen |= entry.by_key || (under_mouse && ui->popups.items[0].bar &&
                                         mouse->released[MOUSE_LEFT] && mouse->dragged[MOUSE_LEFT]);
    }
    draw_entry(ui, rect, look->text ? look->text : label, look, entry.lit);
    ui_end_disabled(ui);
    return entry;
}

bool ui_menu_item(Ui *ui, const char *label, UiMenuItem item) {
    bool chosen = add_entry(ui, label, &item).chosen;
    const Popup *popup = ui_find_popup(ui, ui->scope->popup);
    if (chosen && !item.stays_open && popup && popup->kind != POPUP_DIALOG) {
        ui_close_popup(ui);
    }
    return chosen;
}

void ui_menu_heading(Ui *ui, const char *text) {
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    Layout *layout = ui->scope->layout;
    layout->wanted_width =
        fmaxf(layout->wanted_width, ui_text_width(ui, text, UI_FONT_SMALL) + 2 * UI_PADDING);
    ui_passive_item(ui, ui_id(ui, text), text, rect);
    ui_draw_text(ui, ui_rect_inset(rect, UI_PADDING, 0), text,
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
}

static void update_submenu(Ui *ui, Popup *parent, const char *label, const char *icon) {
    UiId id = ui_id(ui, label);
    Entry entry = add_entry(ui, label, &(UiMenuItem){.icon = icon});
    UiRect rect = entry.item.rect;
    ui_draw_icon(ui, ui_rect_center(ui_cut_right(&rect, 20)), "chevron-right", UI_ICON_SIZE,
                 UI_COLOR_TEXT_DIM);
    if (ui_find_popup(ui, id)) {
        if (!ui->hover.blocked && ui->hover.layer > ui->scope->layer) {
            highlight(ui, parent, entry.index);
        } else if (!entry.lit && has_rested(ui, parent)) {
            ui->popups.count = (size_t)(parent - ui->popups.items) + 1;
        }
        return;
    }
    entry.by_key |= entry.lit && is_top(ui, parent) && ui_steal_key(ui, KEY_RIGHT);
    bool rests = entry.lit && ui->last.under_mouse && !parent->reveal && has_rested(ui, parent);
    if (entry.by_key || entry.item.pressed || rests) {
        UiRect anchor = ui_rect_inset(entry.item.rect, -2, -UI_GAP);
        // Closing it with a key must not reopen it under a resting mouse.
        parent->highlighted_at = INFINITY;
        ui_push_popup(ui, (Popup){.id = id, .kind = POPUP_SUBMENU, .anchor = anchor});
        base_array_last(&ui->popups).highlight = entry.by_key ? 0 : -1;
    }
}

static void update_title(Ui *ui, const char *label) {
    UiId id = ui_id(ui, label);
    UiId bar = ui->scope->layout->id;
    UiRect rect =
        ui_place(ui, ui_text_width(ui, label, UI_FONT_BODY) + 2 * UI_PADDING, UI_ROW_HEIGHT);
    ui_same_line(ui);
    ui->scope->layout->cursor.x -= UI_GAP;
    UiItem item = ui_item(ui, id, label, rect);

    bool bar_is_open = ui->popups.count && ui->popups.items[0].bar == bar;
    bool slides = bar_is_open && ui->hover.layer == ui->scope->layer && ui->mouse.delta.x != 0 &&
                  ui_rect_contains(rect, ui->mouse.position);
    bool by_key = ui->wanted_menu == id || ui->opens_next_menu;
    if ((item.pressed || slides || by_key) && !ui_find_popup(ui, id)) {
        ui_push_popup(ui, (Popup){.id = id, .anchor = rect, .bar = bar, .opener = ui->last_menu});
        ui->opens_next_menu = false;
        ui->wanted_menu = 0;
    }
    ui->last_menu = id;
    bool open = ui_find_popup(ui, id);
    ui_draw_rect(ui, rect, open ? UI_COLOR_BUTTON : item.hovered ? UI_COLOR_HOVER : 0, UI_RADIUS);
    ui_draw_text(ui, rect, label, (UiTextStyle){.align = UI_ALIGN_CENTER});
}

bool ui_begin_menu(Ui *ui, const char *label, const char *icon) {
    Popup *parent = ui_find_popup(ui, ui->scope->popup);
    if (parent) {
        update_submenu(ui, parent, label, icon);
    } else if (ui->scope->popup) {
        add_entry(ui, label, &(UiMenuItem){.icon = icon}); // The last frame of a closed menu.
    } else {
        update_title(ui, label);
    }
    ui_describe(ui, NULL, ui_find_popup(ui, ui_id(ui, label)) ? UI_STATE_OPEN : 0);
    return ui_begin_popup(ui, label, 0);
}

void ui_end_menu(Ui *ui) {
    ui_end_popup(ui);
}
