/// The stack of open popups, and the dialogs and overlays that float beside them.
#include "ui/popup.h"

#include "ui/internal.h"
#include "ui/widgets.h"

#include <math.h>

#define SCREEN_MARGIN 4.0f
#define NARROWEST_MENU 160.0f
#define DIALOG_PADDING 16.0f
#define DIALOG_BUTTON_WIDTH 80.0f

/// What the end of a popup or an overlay needs from its begin.
typedef struct Card {
    UiRect rect;
    const char *label;
    bool fits_height;
    bool dims;
    bool *open;
    size_t hit; ///< Its region's, which is cut to size at the end.
    LastItem opener;
} Card;

Popup *ui_find_popup(const Ui *ui, UiId id) {
    BASE_EACH (popup, &ui->popups) {
        if (popup->id == id) {
            return popup;
        }
    }
    return NULL;
}

static size_t level_of(const Ui *ui, const Popup *popup) {
    return (size_t)(popup - ui->popups.items);
}

static uint32_t layer_of(size_t level) {
    return LAYER_POPUP + 2 * (uint32_t)level + 1;
}

static bool is_modal(const Popup *popup) {
    return popup->kind == POPUP_DIALOG || popup->kind == POPUP_PALETTE;
}

uint32_t ui_lowest_open_layer(const Ui *ui) {
    for (size_t level = ui->popups.count; level-- > 0;) {
        if (ui->popups.items[level].kind != POPUP_SUBMENU) {
            return layer_of(level);
        }
    }
    return LAYER_BASE;
}

/// How many popups lie at or below the topmost dialog.
static size_t modal_count(const Ui *ui) {
    size_t count = ui->popups.count;
    while (count && !is_modal(&ui->popups.items[count - 1])) {
        count--;
    }
    return count;
}

uint32_t ui_lowest_typing_layer(const Ui *ui) {
    size_t count = modal_count(ui);
    return count ? layer_of(count - 1) : LAYER_BASE;
}

bool ui_any_popup_open(const Ui *ui) {
    return ui->popups.count > 0;
}

bool ui_any_dialog_open(const Ui *ui) {
    return modal_count(ui) > 0;
}

void ui_push_popup(Ui *ui, Popup popup) {
    const Popup *parent = ui_find_popup(ui, ui->scope->popup);
    ui->popups.count = BASE_MAX(parent ? level_of(ui, parent) + 1 : 0, modal_count(ui));
    popup.frame = ui->frame;
    popup.highlight = -1;
    base_array_push(&ui->popups, popup);
    ui->holds_events = true;
}

static void open_popup(Ui *ui, const char *label, UiRect anchor) {
    UiId id = ui_id(ui, label);
    if (!ui_find_popup(ui, id)) {
        ui_push_popup(ui, (Popup){.id = id, .anchor = anchor});
    }
}

void ui_open_popup(Ui *ui, const char *label) {
    open_popup(ui, label, ui_rect_inset(ui->last.item.rect, 0, -2));
}

void ui_open_popup_at(Ui *ui, const char *label, UiPoint position) {
    open_popup(ui, label, (UiRect){position.x + 1, position.y, 0, 1});
}

void ui_close_popup(Ui *ui) {
    Popup *popup = ui_find_popup(ui, ui->scope->popup);
    if (!popup) {
        return;
    }
    while (popup->kind == POPUP_SUBMENU && popup > ui->popups.items) {
        popup--;
    }
    popup->dismissed = true;
    ui->popups.count = is_modal(popup) ? ui->popups.count : level_of(ui, popup);
    ui_request_frame(ui, 0);
}

bool ui_popup_appearing(const Ui *ui) {
    const Popup *popup = ui_find_popup(ui, ui->scope->popup);
    return popup && popup->age == 0;
}

void ui_popups_begin_frame(Ui *ui) {
    ui->measuring = false;
    if (!ui->popups.count || !ui->hover.blocked || !ui_any_button(ui->mouse.pressed)) {
        return;
    }
    Popup *top = &base_array_last(&ui->popups);
    if (is_modal(top)) {
        top->dismissed |= top->kind == POPUP_PALETTE;
        return;
    }
    while (ui->popups.count > modal_count(ui) && layer_of(ui->popups.count - 1) > ui->hover.layer) {
        ui->popups.count--;
    }
    // A left click only closes. A right click goes on to open another menu.
    if (ui->mouse.pressed[MOUSE_RIGHT]) {
        ui->hover = ui_find_hover(ui);
    }
}

void ui_popups_end_frame(Ui *ui) {
    for (size_t level = ui->popups.count; level-- > 0;) {
        if (ui->popups.items[level].frame != ui->frame) {
            base_array_remove(&ui->popups, level);
            ui_request_frame(ui, 0);
        }
    }
    ui->opens_next_menu = false;
    ui->last_menu = 0;
}

static UiPoint place_popup(const Ui *ui, const Popup *popup, UiPoint size) {
    UiRect screen = ui_rect_inset(ui->screen, SCREEN_MARGIN, SCREEN_MARGIN);
    UiPoint most = {screen.x + screen.width - size.x, screen.y + screen.height - size.y};
    UiRect anchor = popup->anchor;
    UiPoint place = {(ui->screen.width - size.x) / 2, (ui->screen.height - size.y) * 0.42f};
    switch (popup->kind) {
    case POPUP_PLAIN:
        place = (UiPoint){anchor.x, anchor.y + anchor.height};
        place.y = place.y > most.y && anchor.y - size.y >= screen.y ? anchor.y - size.y : place.y;
        break;
    case POPUP_SUBMENU:
        place = (UiPoint){anchor.x + anchor.width, anchor.y};
        place.x = place.x > most.x ? anchor.x - size.x : place.x;
        break;
    case POPUP_PALETTE:
        place.y = ui->screen.height * 0.12f;
        break;
    case POPUP_DIALOG:
        break;
    }
    return (UiPoint){floorf(fmaxf(fminf(place.x, most.x), screen.x)),
                     floorf(fmaxf(fminf(place.y, most.y), screen.y))};
}

/// A card that fits its contents lays them out down to the bottom of the screen, and draws its
/// ground once their height is known.
static Card *begin_card(Ui *ui, const char *label, uint32_t layer, UiRect rect, float padding,
                        bool hidden) {
    Card *card = BASE_ARENA_NEW(&ui->arena, Card, 1);
    *card = (Card){rect, ui_copy(ui, label), rect.height == 0, .hit = ui->hits.count,
                   .opener = ui->last};
    Scope *scope = ui_push_layer(ui, layer, ui_end_popup);
    scope->data = card;
    scope->hidden |= hidden;
    ui_name_scope(ui, label);
    rect.height = card->fits_height ? ui->screen.height - SCREEN_MARGIN - rect.y : rect.height;
    ui_open_layout(ui, rect, (UiPoint){padding, padding}, true);
    ui->holds_events |= hidden;
    ui->measuring |= hidden;
    return card;
}

/// Returns the size that the contents want.
static UiPoint end_card(Ui *ui) {
    Scope *scope = ui->scope;
    Card *card = scope->data;
    UiPoint size = ui_close_layout(ui);
    if (card->fits_height) {
        card->rect.height = fminf(size.y, scope->layout->rect.height);
    }
    if (card->hit < ui->hits.count && ui->hits.items[card->hit].id == scope->layout->id) {
        ui->hits.items[card->hit].rect = card->rect;
    }
    scope->clip = ui->screen;
    scope->path = scope->parent->path;
    ui_report(ui, card->label, card->rect, NULL, UI_STATE_CONTAINER);
    scope->layer--;
    if (card->dims) {
        ui_draw_rect(ui, ui->screen, 0x00000070u, 0);
    }
    ui_draw_card(ui, card->rect, card->dims ? UI_COLOR_PANEL : UI_COLOR_POPUP);
    ui_pop_scope(ui);
    ui->last = card->opener;
    return size;
}

void ui_enter_popup(Ui *ui, Popup *popup, const char *label, UiPoint size) {
    bool is_menu = size.x <= 0;
    float menu_width = fmaxf(popup->content_size.x, NARROWEST_MENU);
    menu_width = popup->kind == POPUP_PLAIN ? fmaxf(menu_width, popup->anchor.width) : menu_width;
    float width = fminf(is_menu ? menu_width : size.x, ui->screen.width - 2 * SCREEN_MARGIN);
    float height = fminf(size.y, ui->screen.height - 2 * SCREEN_MARGIN);
    UiPoint place =
        place_popup(ui, popup, (UiPoint){width, height > 0 ? height : popup->content_size.y});
    float padding = is_menu ? UI_GAP : popup->kind == POPUP_DIALOG ? DIALOG_PADDING : UI_PADDING;

    popup->frame = ui->frame;
    popup->item_count = 0;
    if (popup->age == 0) {
        ui_memory(ui, ui_id(ui, label))->scroll = 0;
    }
    Card *card = begin_card(ui, label, layer_of(level_of(ui, popup)),
                            (UiRect){place.x, place.y, width, height}, padding, popup->age == 0);
    card->dims = popup->kind == POPUP_DIALOG;
    ui->scope->popup = popup->id;
    ui->scope->layout->gap = is_menu ? 0 : UI_GAP;
}

bool ui_begin_popup(Ui *ui, const char *label, float width) {
    Popup *popup = ui_find_popup(ui, ui_id(ui, label));
    if (popup) {
        ui_enter_popup(ui, popup, label, (UiPoint){width, 0});
    }
    return popup != NULL;
}

static bool begin_menu_at_mouse(Ui *ui, const char *label, bool wanted) {
    // Of a row and the region under it, the first to ask gets the click.
    if (wanted && ui->context_menu_frame != ui->frame) {
        ui->context_menu_frame = ui->frame;
        ui_open_popup_at(ui, label, ui->mouse.position);
    }
    return ui_begin_popup(ui, label, 0);
}

bool ui_begin_context_menu(Ui *ui, const char *label) {
    // Rows share a label for their menus, so the widget is part of the menu's identity.
    UiId own = ui_id(ui, label);
    Popup *popup = ui_find_popup(ui, own);
    if (popup && popup->opener && popup->opener != ui->last.id) {
        return false;
    }
    UiId opener = ui->last.id;
    bool clicked = ui->last.item.right_clicked;
    bool open = begin_menu_at_mouse(ui, label, clicked);
    if (open && clicked) {
        ui_find_popup(ui, own)->opener = opener;
    }
    return open;
}

bool ui_begin_region_menu(Ui *ui, const char *label) {
    const UiMouse *mouse = &ui->mouse;
    bool clicked = mouse->released[MOUSE_RIGHT] && !mouse->dragged[MOUSE_RIGHT];
    return begin_menu_at_mouse(ui, label, clicked && !ui->hover.item && ui_region_hovered(ui));
}

void ui_end_popup(Ui *ui) {
    Popup *popup = ui_find_popup(ui, ui->scope->popup);
    bool *open = ((Card *)ui->scope->data)->open;
    UiPoint size = end_card(ui);
    if (!popup) {
        return;
    }
    if (fabsf(size.x - popup->content_size.x) + fabsf(size.y - popup->content_size.y) > 0.5f) {
        ui_request_frame(ui, 0);
    }
    popup->content_size = size;
    if (popup->age++ > 0 && popup == &base_array_last(&ui->popups)) {
        popup->dismissed |= ui_steal_key(ui, KEY_ESCAPE);
        ui_navigate_menu(ui, popup);
        ui_steal_key(ui, KEY_ENTER);
    }
    if (popup->dismissed) {
        base_array_remove(&ui->popups, level_of(ui, popup));
        ui_request_frame(ui, 0);
        if (open) {
            *open = false;
        }
    }
}

bool ui_begin_dialog(Ui *ui, const char *title, bool *open, UiDialog dialog) {
    UiId id = ui_id(ui, title);
    if (!*open) {
        return false;
    }
    if (!ui_find_popup(ui, id)) {
        ui_push_popup(ui, (Popup){.id = id, .kind = dialog.palette ? POPUP_PALETTE : POPUP_DIALOG});
    }
    Popup *popup = ui_find_popup(ui, id);
    ui_enter_popup(ui, popup, title,
                   (UiPoint){dialog.width > 0 ? dialog.width : 420, dialog.height});
    ((Card *)ui->scope->data)->open = open;
    if (!dialog.palette) {
        UiRect bar = ui_place(ui, 0, UI_ROW_HEIGHT);
        ui_next_rect(ui, ui_cut_right(&bar, UI_ROW_HEIGHT));
        popup->dismissed |= ui_icon_button(ui, "Close", "close");
        ui_draw_text(ui, bar, title, (UiTextStyle){.font = UI_FONT_TITLE});
        ui_space(ui, UI_GAP);
    }
    return true;
}

void ui_end_dialog(Ui *ui) {
    ui_end_popup(ui);
}

static float dialog_button_width(Ui *ui, const char *label) {
    return fmaxf(ui_button_width(ui, label, (UiButton){0}) + UI_PADDING, DIALOG_BUTTON_WIDTH);
}

int ui_dialog_buttons(Ui *ui, const char *const *labels, int primary) {
    float total = -UI_PADDING;
    for (int i = 0; labels[i]; i++) {
        total += dialog_button_width(ui, labels[i]) + UI_PADDING;
    }
    ui_space(ui, UI_PADDING);
    UiRect line = ui_place(ui, 0, UI_ROW_HEIGHT);
    UiRect row = ui_cut_right(&line, total);
    int chosen = -1;
    for (int i = 0; labels[i]; i++) {
        ui_next_rect(ui, ui_cut_left(&row, dialog_button_width(ui, labels[i])));
        ui_cut_left(&row, UI_PADDING);
        UiButton button = {.kind = i == primary ? UI_BUTTON_PRIMARY : UI_BUTTON_NORMAL};
        chosen = ui_button_with(ui, labels[i], button) ? i : chosen;
    }
    bool live = primary >= 0 && !ui->scope->disabled && !ui->scope->hidden;
    return live && ui_take_key(ui, KEY_ENTER) ? primary : chosen;
}

static void unwind_overlay(Ui *ui) {
    ui_end_overlay(ui);
}

void ui_begin_overlay(Ui *ui, const char *label, UiPoint position, UiPoint pivot, float width) {
    width = fminf(width, ui->screen.width - 2 * SCREEN_MARGIN);
    float height = ui_memory(ui, ui_id(ui, label))->content_size.y;
    UiRect rect = {floorf(position.x - pivot.x * width),
                   floorf(fmaxf(position.y - pivot.y * height, 0)), width, 0};
    uint32_t layer = LAYER_OVERLAY + 2 * ui->overlay_count++ + 1;
    begin_card(ui, label, layer, rect, UI_PADDING, height == 0);
    ui->scope->end = unwind_overlay;
}

float ui_end_overlay(Ui *ui) {
    float before = ui->scope->layout->memory->content_size.y;
    float height = end_card(ui).y;
    if (fabsf(height - before) > 0.5f) {
        ui_request_frame(ui, 0);
    }
    return height;
}
