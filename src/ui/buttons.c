/// Buttons, and the choices that are made with one click.
#include "ui/fields.h"
#include "ui/internal.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <ctype.h>
#include <math.h>

#define BUTTON_PADDING 10.0f
#define ICON_ROOM (UI_ICON_SIZE + 6.0f)
#define CHEVRON_ROOM 14.0f
/// A combo with more options than this gets a search box.
#define SHORT_LIST 10

float ui_button_width(Ui *ui, const char *label, UiButton button) {
    float chevron = button.dropdown ? CHEVRON_ROOM : 0;
    if (button.icon_only) {
        return UI_ROW_HEIGHT + chevron;
    }
    return ui_text_width(ui, button.text ? button.text : label, UI_FONT_BODY) + 2 * BUTTON_PADDING +
           (button.icon ? ICON_ROOM - 2 : 0) + chevron;
}

static UiColor button_ground(UiButton button) {
    if (button.on) {
        return UI_COLOR_SELECTION;
    }
    switch (button.kind) {
    case UI_BUTTON_NORMAL:
        return UI_COLOR_BUTTON;
    case UI_BUTTON_PRIMARY:
        return 0x3572e0ffu;
    case UI_BUTTON_DANGER:
        return 0xc2444affu;
    case UI_BUTTON_FLAT:
        break;
    }
    return 0;
}

/// Returns whether the text fits.
static bool draw_button(Ui *ui, UiItem item, const char *label, UiButton button) {
    UiRect rect = item.rect;
    ui_draw_rect(ui, rect, button_ground(button), UI_RADIUS);
    if (item.hovered) {
        ui_draw_rect(ui, rect, item.held ? 0x00000030u : UI_COLOR_HOVER, UI_RADIUS);
    }
    bool strong = button.on || button.kind == UI_BUTTON_PRIMARY || button.kind == UI_BUTTON_DANGER;
    UiColor ink = strong ? UI_COLOR_WHITE : UI_COLOR_TEXT;
    UiColor icon_ink = button.color ? button.color : strong || item.hovered ? ink : 0xbbbfc8ffu;

    float spare = rect.width - ui_button_width(ui, label, button);
    rect = ui_rect_inset(rect, fmaxf(spare, 0) / 2, 0);
    if (button.dropdown) {
        UiPoint center = ui_rect_center(ui_cut_right(&rect, CHEVRON_ROOM));
        center.x -= UI_GAP;
        ui_draw_icon(ui, center, "chevron-down", 14, UI_COLOR_TEXT_DIM);
    }
    if (button.icon_only) {
        ui_draw_icon(ui, ui_rect_center(rect), button.icon, UI_ICON_SIZE, icon_ink);
        return false;
    }
    // Padding gives way before the text does.
    rect = ui_rect_inset(rect, BASE_CLAMP(BUTTON_PADDING + spare / 2, 2, BUTTON_PADDING), 0);
    if (button.icon) {
        UiRect room = ui_cut_left(&rect, ICON_ROOM - 2);
        UiPoint center = {room.x + UI_ICON_SIZE / 2.0f - 2, ui_rect_center(room).y};
        ui_draw_icon(ui, center, button.icon, UI_ICON_SIZE, icon_ink);
    }
    return ui_draw_text(ui, rect, button.text ? button.text : label, (UiTextStyle){.color = ink});
}

bool ui_button_with(Ui *ui, const char *label, UiButton button) {
    UiRect rect = ui_place(ui, ui_button_width(ui, label, button), UI_ROW_HEIGHT);
    UiItem item = ui_area(ui, label, rect);
    ui_describe(ui, button.text, button.on ? UI_STATE_SELECTED : 0);
    if (!draw_button(ui, item, label, button) || button.shortcut) {
        ui_tooltip(ui, button.text ? button.text : label, button.shortcut);
    }
    return item.clicked;
}

bool ui_button(Ui *ui, const char *label) {
    return ui_button_with(ui, label, (UiButton){0});
}

bool ui_icon_button(Ui *ui, const char *label, const char *icon) {
    return ui_button_with(ui, label, (UiButton){icon, .kind = UI_BUTTON_FLAT, .icon_only = true});
}

bool ui_icon_toggle(Ui *ui, const char *label, const char *icon, bool *on) {
    UiButton button = {icon, .kind = UI_BUTTON_FLAT, .icon_only = true, .on = *on};
    bool clicked = ui_button_with(ui, label, button);
    *on ^= clicked;
    return clicked;
}

bool ui_checkbox(Ui *ui, const char *label, bool *value, bool mixed) {
    bool named = !ui->scope->property;
    float width =
        named ? ICON_ROOM + ui_text_width(ui, label, UI_FONT_BODY) + UI_GAP : UI_ROW_HEIGHT;
    UiRect rect = ui_place(ui, width, UI_ROW_HEIGHT);
    UiItem item = ui_area(ui, label, rect);
    if (item.clicked) {
        *value = mixed || !*value;
        mixed = false;
    }
    ui_describe(ui,
                mixed    ? MIXED_TEXT
                : *value ? "on"
                         : "off",
                mixed    ? UI_STATE_MIXED
                : *value ? UI_STATE_SELECTED
                         : 0);

    UiRect box = {rect.x, rect.y + (rect.height - UI_ICON_SIZE) / 2, UI_ICON_SIZE, UI_ICON_SIZE};
    UiPoint c = ui_rect_center(box);
    if (*value && !mixed) {
        ui_draw_rect(ui, box, item.hovered ? UI_COLOR_ACCENT : 0x3d7cebffu, UI_RADIUS);
        UiPoint tick[] = {{c.x - 4, c.y}, {c.x - 1.2f, c.y + 2.8f}, {c.x + 4, c.y - 3}};
        ui_draw_polyline(ui, tick, ORR_COUNT(tick), false, UI_COLOR_WHITE, 1.8f);
    } else {
        ui_draw_well(ui, box, false, item.hovered ? UI_COLOR_TEXT_FAINT : 0x50555fffu);
    }
    if (mixed) {
        ui_draw_rect(ui, ui_rect_inset(box, 4, 7), UI_COLOR_TEXT_DIM, 0);
    }
    ui_cut_left(&rect, ICON_ROOM);
    if (named && !ui_draw_text(ui, rect, label, (UiTextStyle){0})) {
        ui_tooltip(ui, label, 0);
    }
    return item.clicked;
}

static int count_options(const char *const *options) {
    int count = 0;
    while (options[count]) {
        count++;
    }
    return count;
}

bool ui_segments(Ui *ui, const char *label, int *index, const char *const *options,
                 const char *const *icons) {
    int count = count_options(options);
    float wanted = 0;
    for (int i = 0; i < count; i++) {
        wanted += ui_button_width(ui, options[i], (UiButton){.icon_only = icons});
    }
    bool fills = ui->scope->property && !icons;
    UiRect whole =
        ui_place(ui, fills ? 0 : wanted + (icons ? 4.0f * (float)count : 4), UI_ROW_HEIGHT);
    ui_draw_well(ui, whole, false, 0);

    UiRect rest = ui_rect_inset(whole, 2, 2);
    float stretch = rest.width / fmaxf(wanted, 1);
    bool chosen = false;
    ui_push_name(ui, label);
    for (int i = 0; i < count; i++) {
        UiButton button = {icons ? icons[i] : NULL, .kind = UI_BUTTON_FLAT, .icon_only = icons,
                           .on = i == *index};
        ui_next_rect(ui, ui_cut_left(&rest, ui_button_width(ui, options[i], button) * stretch));
        if (ui_button_with(ui, options[i], button)) {
            *index = i;
            chosen = true;
        }
    }
    ui_pop_id(ui);
    ui_passive_item(ui, ui_id(ui, label), label, whole);
    bool known = *index >= 0 && *index < count;
    ui_describe(ui, known ? options[*index] : MIXED_TEXT,
                UI_STATE_VALUE | (known ? 0 : UI_STATE_MIXED));
    return chosen;
}

bool ui_combo_button(Ui *ui, const char *label, const char *icon, const char *text) {
    UiRect rect = ui_place(ui, 0, UI_ROW_HEIGHT);
    UiItem item = ui_area(ui, label, rect);
    ui_describe(ui, text ? text : MIXED_TEXT, text ? 0 : UI_STATE_MIXED);
    ui_draw_well(ui, rect, item.hovered, 0);
    ui_draw_icon(ui, ui_rect_center(ui_cut_right(&rect, 22)), "chevron-down", UI_ICON_SIZE,
                 UI_COLOR_TEXT_DIM);
    UiRect lead = ui_cut_left(&rect, icon ? UI_ROW_HEIGHT + 2 : UI_PADDING);
    ui_draw_icon(ui, ui_rect_center(lead), icon, UI_ICON_SIZE, UI_COLOR_TEXT_DIM);
    if (!ui_draw_text(ui, rect, text ? text : MIXED_TEXT, (UiTextStyle){0})) {
        ui_tooltip(ui, text, 0);
    }
    return item.clicked;
}

static bool contains_ignoring_case(const char *text, const char *part) {
    do {
        size_t i = 0;
        while (part[i] && tolower((unsigned char)text[i]) == tolower((unsigned char)part[i])) {
            i++;
        }
        if (!part[i]) {
            return true;
        }
    } while (*text++);
    return false;
}

/// Returns the option that was chosen, or -1.
static int combo_options(Ui *ui, int current, const char *const *options, int count) {
    Popup *popup = ui_find_popup(ui, ui->scope->popup);
    if (ui_popup_appearing(ui)) {
        ui->combo_search.size = 0;
        ui->next.focus = count > SHORT_LIST;
        popup->highlight = current;
    }
    if (count > SHORT_LIST) {
        if (ui_search_field(ui, "Search", &ui->combo_search, "Search").changed) {
            popup->highlight = 0;
        }
        ui_space(ui, UI_GAP);
    }
    int chosen = -1;
    bool any = false;
    for (int i = 0; i < count; i++) {
        if (contains_ignoring_case(options[i], base_buffer_text(&ui->combo_search))) {
            ui_push_id(ui, i);
            chosen =
                ui_menu_item(ui, options[i], (UiMenuItem){.checked = i == current}) ? i : chosen;
            ui_pop_id(ui);
            any = true;
        }
    }
    if (!any) {
        ui_menu_item(ui, "No matches", (UiMenuItem){.disabled = true});
    }
    return chosen;
}

bool ui_combo(Ui *ui, const char *label, int *index, const char *const *options) {
    int count = count_options(options);
    if (ui_combo_button(ui, label, NULL, *index >= 0 && *index < count ? options[*index] : NULL)) {
        ui_open_popup(ui, label);
    }
    int chosen = -1;
    if (ui_begin_popup(ui, label, 0)) {
        chosen = combo_options(ui, *index, options, count);
        ui_end_popup(ui);
    }
    *index = chosen >= 0 ? chosen : *index;
    return chosen >= 0;
}

bool ui_chord_field(Ui *ui, const char *label, Chord *chord) {
    UiId id = ui_id(ui, label);
    UiItem item = ui_item(ui, id, label, ui_place(ui, 0, UI_ROW_HEIGHT));
    Chord before = *chord;
    if (item.clicked) {
        ui->chord_field = id;
    } else if (ui->chord_field == id && ui->key) {
        *chord = ui->key == KEY_ESCAPE ? *chord : ui->key == KEY_BACKSPACE ? 0 : ui->key;
        ui->key = 0;
        ui->chord_field = 0;
    } else if (ui->chord_field == id && ui_any_button(ui->mouse.pressed)) {
        ui->chord_field = 0;
    }
    bool listening = ui->chord_field == id;
    ui->chord_field_frame = listening ? ui->frame : ui->chord_field_frame;

    ChordName name = platform_chord_name(*chord);
    ui_describe(ui, name.text, listening ? UI_STATE_FOCUSED : 0);
    ui_draw_well(ui, item.rect, item.hovered, listening ? UI_COLOR_ACCENT : 0);
    UiTextStyle style = {.color = listening || !*chord ? UI_COLOR_TEXT_FAINT : UI_COLOR_TEXT};
    ui_draw_text(ui, ui_rect_inset(item.rect, UI_PADDING, 0),
                 listening ? "Press a shortcut"
                 : *chord  ? name.text
                           : "None",
                 style);
    return *chord != before;
}
