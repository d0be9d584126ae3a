/// The ruler, and what the mouse does among the keys.
#include "base/math.h"
#include "editor/keys/sheet.h"
#include "editor/ruler.h"
#include "ui/popup.h"

enum { REACH = 8 };

void keys_draw_diamond(Ui *ui, UiPoint center, float radius, UiColor color, bool filled) {
    UiPoint corners[] = {{center.x, center.y - radius},
                         {center.x + radius, center.y},
                         {center.x, center.y + radius},
                         {center.x - radius, center.y}};
    if (filled) {
        ui_draw_polygon(ui, corners, ORR_COUNT(corners), color);
    } else {
        ui_draw_polyline(ui, corners, ORR_COUNT(corners), true, color, 1.25f);
    }
}

static UiColor playhead_color(const KeysSheet *sheet) {
    return sheet->playhead.auto_key     ? UI_COLOR_ERROR
           : sheet->playhead.previewing ? UI_COLOR_ACCENT
                                        : UI_COLOR_TEXT_FAINT;
}

/// Lines at round frames, and with `numbered` their numbers.
static void draw_frames(const KeysSheet *sheet, UiRect rect, bool numbered) {
    float rate = sheet->settings.rate;
    float step = fmaxf(1, (float)editor_round_step(sheet->seconds_wide * rate * 44 / rect.width));
    for (int i = 0; i <= (int)(sheet->seconds_wide * rate / step); i++) {
        float frame = (ceilf(fmaxf(sheet->start, 0) * rate / step) + (float)i) * step;
        float x = floorf(keys_x(sheet, frame / rate));
        if (numbered) {
            ui_draw_rect(sheet->ui, (UiRect){x, rect.y + rect.height - 5, 1, 5},
                         UI_COLOR_TEXT_FAINT, 0);
            ui_draw_text(sheet->ui, (UiRect){x - 24, rect.y + 2, 48, 16},
                         ui_format(sheet->ui, "%g", frame),
                         (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_CENTER});
        } else {
            ui_draw_rect(sheet->ui, (UiRect){x, rect.y, 1, rect.height}, UI_COLOR_HOVER, 0);
        }
    }
}

static void zoom_time(KeysSheet *sheet, float notches) {
    float anchor = keys_time_at(sheet, ui_mouse(sheet->ui)->position.x);
    float wide = glm_clamp(sheet->seconds_wide * powf(0.85f, notches), 0.05f, 4000);
    sheet->start = anchor - (anchor - sheet->start) * wide / sheet->seconds_wide;
    sheet->seconds_wide = wide;
}

void keys_ruler(KeysSheet *sheet, UiRect rect) {
    Ui *ui = sheet->ui;
    UiItem item = ui_area(ui, "Ruler", rect);
    zoom_time(sheet, ui_take_wheel(ui));
    if (item.held && item.button == MOUSE_LEFT) {
        float time = fmaxf(keys_snap(sheet, keys_time_at(sheet, ui_mouse(ui)->position.x)), 0);
        sheet->playing = false;
        if (time != sheet->playhead.time || !sheet->playhead.previewing) {
            keys_scrub(sheet, time);
        }
    }
    ui_push_clip(ui, rect);
    ui_draw_rect(ui, rect,
                 ui_color_mix(UI_COLOR_HEADER, playhead_color(sheet),
                              sheet->playhead.previewing ? 0.22f : 0),
                 0);
    draw_frames(sheet, rect, true);
    const char *frame = ui_format(ui, "%g", roundf(sheet->playhead.time * sheet->settings.rate));
    float width = ui_text_width(ui, frame, UI_FONT_SMALL) + 12,
          x = floorf(keys_x(sheet, sheet->playhead.time));
    UiRect badge = {x - width / 2, rect.y + 2, width, 16};
    ui_draw_rect(ui, (UiRect){x - 0.5f, rect.y + 2, 2, rect.height}, playhead_color(sheet), 0);
    ui_draw_rect(ui, badge, playhead_color(sheet), UI_RADIUS);
    ui_draw_text(ui, badge, frame, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_WHITE, UI_ALIGN_CENTER});
    ui_pop_clip(ui);
}

typedef struct Nearest {
    UiPoint point;
    float distance;
    KeysSpot spot;
} Nearest;

static void note_nearest(KeysSheet *sheet, const KeysSpot *spot, void *user) {
    Nearest *nearest = user;
    float distance = hypotf(spot->point.x - nearest->point.x, spot->point.y - nearest->point.y);
    distance -= keys_selected(sheet, spot->track, spot->key) & spot->elements ? 0.5f : 0;
    if (distance < nearest->distance) {
        nearest->distance = distance;
        nearest->spot = *spot;
    }
}

/// It has no track if there is none in reach.
static KeysSpot spot_at(KeysSheet *sheet, UiPoint point) {
    Nearest nearest = {point, REACH};
    keys_visit(sheet, note_nearest, &nearest);
    return nearest.spot;
}

typedef struct Box {
    UiRect rect;
    bool selects;
} Box;

static void select_within(KeysSheet *sheet, const KeysSpot *spot, void *user) {
    const Box *box = user;
    if (spot->part == ANIMATION_VALUE && ui_rect_contains(box->rect, spot->point)) {
        keys_select(sheet, spot->track, spot->key, spot->elements, box->selects);
    }
}

/// In the dope sheet, a row's diamond stands for all the keys in that place.
static void select_spot(KeysSheet *sheet, const KeysSpot *spot, bool on) {
    if (sheet->shows_curves) {
        keys_select(sheet, spot->track, spot->key, spot->elements, on);
    } else {
        keys_visit(sheet, select_within, &(Box){{spot->point.x - 1, spot->point.y - 1, 2, 2}, on});
    }
}

static void press(KeysSheet *sheet, UiPoint point) {
    uint32_t modifiers = ui_modifiers(sheet->ui);
    KeysSpot spot = spot_at(sheet, point);
    sheet->gesture = !spot.track                    ? KEYS_BOXING
                     : spot.part == ANIMATION_VALUE ? KEYS_MOVING
                                                    : KEYS_BENDING;
    if (sheet->gesture == KEYS_BENDING) {
        sheet->grips.count = 0;
        base_array_push(&sheet->grips, keys_grip(spot.track, spot.key, spot.element, spot.part));
        return;
    }
    bool was_selected = spot.track && keys_selected(sheet, spot.track, spot.key) & spot.elements;
    if (!was_selected && !(modifiers & (MOD_SHIFT | MOD_CTRL))) {
        base_map_free(&sheet->selected);
    }
    if (spot.track) {
        select_spot(sheet, &spot, true);
        keys_grip_selection(sheet);
        sheet->grip_time = spot.track->curve.keys.items[spot.key].time;
        sheet->gripped_selected = was_selected;
        sheet->duplicates = modifiers & MOD_ALT;
        sheet->stretches = modifiers & MOD_CTRL;
    }
}

static void drag_keys(KeysSheet *sheet, UiPoint from, UiPoint to) {
    bool is_level = fabsf(to.x - from.x) >= fabsf(to.y - from.y);
    bool locks = sheet->shows_curves && ui_modifiers(sheet->ui) & MOD_SHIFT;
    float shift = locks && !is_level
                      ? 0
                      : keys_snap(sheet, keys_time_at(sheet, to.x) - keys_time_at(sheet, from.x));
    bool rises = sheet->shows_curves && !sheet->stretches && !(locks && is_level);
    float rise = rises ? keys_value_at(sheet, to.y) - keys_value_at(sheet, from.y) : 0;
    float earliest = INFINITY;
    BASE_EACH (grip, &sheet->grips) {
        earliest = fminf(earliest, grip->key.time);
    }
    EditKeysChange change = {sheet->duplicates ? EDIT_KEYS_DUPLICATE : EDIT_KEYS_CHANGE};
    float reach = sheet->grip_time - earliest;
    if (sheet->stretches && reach > 0) {
        change.pivot = earliest;
        change.stretch = fmaxf(reach + shift, 1 / sheet->settings.rate) / reach;
    } else {
        change.shift = fmaxf(shift, -earliest);
    }
    keys_change_grips(sheet, change, rise, true);
}

static void drag_handle(KeysSheet *sheet, UiPoint to) {
    const KeysGrip *grip = &sheet->grips.items[0];
    float side = grip->key.part == ANIMATION_SLOPE_IN ? -1 : 1;
    float run = side * fmaxf(side * (keys_time_at(sheet, to.x) - grip->key.time),
                             sheet->seconds_wide / sheet->area.width);
    float value = grip->shown[grip->is_rotation ? grip->key.element : 0];
    keys_bend(sheet, (keys_value_at(sheet, to.y) - value) / run, ui_modifiers(sheet->ui) & MOD_ALT);
}

static UiRect box_of(const UiMouse *mouse) {
    UiPoint a = mouse->pressed_at[MOUSE_LEFT], b = mouse->position;
    return (UiRect){fminf(a.x, b.x), fminf(a.y, b.y), fabsf(a.x - b.x), fabsf(a.y - b.y)};
}

static void release(KeysSheet *sheet) {
    const UiMouse *mouse = ui_mouse(sheet->ui);
    uint32_t modifiers = ui_modifiers(sheet->ui);
    if (sheet->gesture == KEYS_BOXING) {
        keys_visit(sheet, select_within, &(Box){box_of(mouse), !(modifiers & MOD_CTRL)});
    }
    KeysSpot spot = spot_at(sheet, mouse->pressed_at[MOUSE_LEFT]);
    if (sheet->gesture == KEYS_MOVING && !sheet->has_posted && sheet->gripped_selected &&
        spot.track) {
        bool toggles = modifiers & (MOD_SHIFT | MOD_CTRL);
        if (!toggles) {
            base_map_free(&sheet->selected);
        }
        select_spot(sheet, &spot, !toggles);
    }
    keys_end_gesture(sheet, true);
}

static void double_click(KeysSheet *sheet, UiPoint point) {
    KeysSpot spot = spot_at(sheet, point);
    size_t row = sheet->shows_curves
                     ? 0
                     : (size_t)((point.y - sheet->area.y + sheet->scroll) / KEYS_ROW_HEIGHT);
    if (spot.track) {
        keys_scrub(sheet, spot.track->curve.keys.items[spot.key].time);
        press(sheet, point);
    } else if (row < sheet->rows.count) {
        keys_insert_at(sheet, sheet->rows.items[row].first, sheet->rows.items[row].end,
                       fmaxf(keys_snap(sheet, keys_time_at(sheet, point.x)), 0));
    }
}

static void navigate(KeysSheet *sheet, UiItem item) {
    Ui *ui = sheet->ui;
    const UiMouse *mouse = ui_mouse(ui);
    float notches = ui_take_wheel(ui);
    if (sheet->shows_curves && !(ui_modifiers(ui) & MOD_CTRL)) {
        float anchor = keys_value_at(sheet, mouse->position.y);
        float high = glm_clamp(sheet->units_high * powf(0.85f, notches), 1e-4f, 1e9f);
        sheet->bottom = notches != 0 ? anchor - (anchor - sheet->bottom) * high / sheet->units_high
                                     : sheet->bottom;
        sheet->units_high = high;
    }
    if (notches != 0 && !(ui_modifiers(ui) & MOD_SHIFT)) {
        zoom_time(sheet, notches);
    } else if (!sheet->shows_curves) {
        sheet->scroll -= notches * 2 * KEYS_ROW_HEIGHT;
    }
    if (item.held && item.button == MOUSE_MIDDLE && !mouse->pressed[MOUSE_MIDDLE]) {
        sheet->start -= mouse->delta.x / sheet->area.width * sheet->seconds_wide;
        sheet->bottom +=
            sheet->shows_curves ? mouse->delta.y / sheet->area.height * sheet->units_high : 0;
        sheet->scroll -= sheet->shows_curves ? 0 : mouse->delta.y;
    }
    sheet->start = fmaxf(sheet->start, -sheet->seconds_wide / 2);
}

static void use_mouse(KeysSheet *sheet, UiItem item) {
    Ui *ui = sheet->ui;
    const UiMouse *mouse = ui_mouse(ui);
    if (item.double_clicked) {
        double_click(sheet, mouse->pressed_at[MOUSE_LEFT]);
    } else if (item.pressed) {
        press(sheet, mouse->pressed_at[MOUSE_LEFT]);
    } else if (item.right_clicked && spot_at(sheet, mouse->position).track) {
        press(sheet, mouse->position);
        sheet->gesture = KEYS_IDLE;
    }
    if (sheet->gesture == KEYS_IDLE) {
        return;
    }
    bool cancels =
        (ui_pending_key(ui) & ~(Chord)MOD_ALL) == KEY_ESCAPE || mouse->pressed[MOUSE_RIGHT];
    ui_consume_key(ui); // No shortcut may change the clip under a drag.
    bool moved = mouse->dragged[MOUSE_LEFT] && (mouse->delta.x != 0 || mouse->delta.y != 0);
    if (cancels) {
        keys_end_gesture(sheet, false);
    } else if (moved && sheet->gesture == KEYS_MOVING) {
        drag_keys(sheet, mouse->pressed_at[MOUSE_LEFT], mouse->position);
    } else if (moved && sheet->gesture == KEYS_BENDING) {
        drag_handle(sheet, mouse->position);
    }
    if (!cancels && !mouse->down[MOUSE_LEFT]) {
        release(sheet);
    }
    if (item.pressed || sheet->gesture == KEYS_IDLE) {
        editor_request_redraw(sheet->panel->editor);
    }
}

static void draw(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    UiRect area = sheet->area;
    ui_push_clip(ui, area);
    ui_draw_rect(ui, area, UI_COLOR_WINDOW, 0);
    float from = fmaxf(keys_x(sheet, 0), area.x),
          to = fminf(keys_x(sheet, sheet->duration), area.x + area.width);
    ui_draw_rect(ui, (UiRect){from, area.y, fmaxf(to - from, 0), area.height}, 0x1f2126ffu, 0);
    draw_frames(sheet, area, false);
    float x = floorf(keys_x(sheet, sheet->playhead.time));
    ui_draw_rect(ui, (UiRect){x - 0.5f, area.y, 2, area.height}, playhead_color(sheet), 0);
    keys_plot(sheet);
    if (!sheet->tracks.count) {
        ui_draw_text(ui, area, "Select a node and press I, or click a diamond in the Inspector.",
                     (UiTextStyle){.color = UI_COLOR_TEXT_DIM, .align = UI_ALIGN_CENTER});
    }
    if (sheet->gesture == KEYS_BOXING) {
        ui_draw_rect(ui, box_of(ui_mouse(ui)), ui_color_fade(UI_COLOR_SELECTION, 0.5f), 0);
        ui_draw_outline(ui, box_of(ui_mouse(ui)), UI_COLOR_ACCENT, 0, 1);
    }
    ui_pop_clip(ui);
}

void keys_canvas(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    draw(sheet); // First, since a drag moves the selection to where the keys will be.
    UiItem item = ui_area(ui, "Keys", sheet->area);
    navigate(sheet, item);
    use_mouse(sheet, item);
    if (item.hovered) {
        editor_set_hint(sheet->panel->editor,
                        "Double-click: add a key    Alt+drag: duplicate    "
                        "Ctrl+drag: stretch    Middle: pan    Wheel: zoom    F: frame");
    }
    if (ui_begin_context_menu(ui, "Key Menu")) {
        keys_key_items(sheet);
        ui_end_popup(ui);
    }
}
