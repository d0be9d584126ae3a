/// Deals queued events out to frames. A frame sees one click or key at most, and the frame after
/// it sees none, so each lands on an interface that already shows the effect of the last.
#include "ui/internal.h"

#include "platform/window.h"

#include <math.h>
#include <string.h>

#define DRAG_THRESHOLD 4.0f
#define OFF_SCREEN ((UiPoint){-1e6f, -1e6f})

static bool is_repeat_queued(const Ui *ui, Key key) {
    BASE_EACH (event, &ui->events) {
        if (event->kind == EVENT_KEY_DOWN && event->repeat && event->key == key) {
            return true;
        }
    }
    return false;
}

void ui_push_event(Ui *ui, const Event *event) {
    // When frames are slow, a held key must not go on acting after it is let go.
    if (event->kind == EVENT_KEY_DOWN && event->repeat && is_repeat_queued(ui, event->key)) {
        return;
    }
    Event copy = *event;
    copy.text = event->text ? base_string_copy(event->text) : NULL;
    base_array_push(&ui->events, copy);
}

bool ui_has_queued_events(const Ui *ui) {
    return ui->events.count > 0 || ui->measuring;
}

static void drop_events(Ui *ui, size_t count) {
    if (!count) {
        return;
    }
    for (size_t i = 0; i < count; i++) {
        base_free((void *)ui->events.items[i].text);
    }
    ui->events.count -= count;
    memmove(ui->events.items, ui->events.items + count, ui->events.count * sizeof(Event));
}

void ui_input_free(Ui *ui) {
    drop_events(ui, ui->events.count);
    base_array_free(&ui->events);
    base_array_free(&ui->keys_down);
    base_buffer_free(&ui->typed);
    base_buffer_free(&ui->clipboard);
}

/// What the frame has taken so far.
typedef struct Taken {
    bool motion;
    bool action; ///< A click or a key.
    bool text;
} Taken;

static bool is_modifier(Key key) {
    return key >= KEY_CTRL && key <= KEY_SUPER;
}

/// Whether the press only heralds the text that it types.
static bool is_typed_key(const Ui *ui, const Event *event) {
    bool printable =
        event->key < KEY_ESCAPE || (event->key >= KEY_PAD_PERIOD && event->key < KEY_F1);
    return ui->typing.id && printable && !(event->modifiers & (MOD_CTRL | MOD_ALT | MOD_SUPER));
}

static void set_key(Ui *ui, Key key, bool down) {
    for (size_t i = ui->keys_down.count; i-- > 0;) {
        if (ui->keys_down.items[i] == key) {
            base_array_remove(&ui->keys_down, i);
        }
    }
    if (down) {
        base_array_push(&ui->keys_down, key);
    }
}

static void move_mouse(Ui *ui, const Event *event) {
    UiMouse *mouse = &ui->mouse;
    UiPoint delta = {event->delta_x / ui->scale, event->delta_y / ui->scale};
    if (!ui->captured) {
        UiPoint position = {event->x / ui->scale, event->y / ui->scale};
        bool returning = mouse->position.x == OFF_SCREEN.x;
        delta = returning
                    ? (UiPoint){0, 0}
                    : (UiPoint){position.x - mouse->position.x, position.y - mouse->position.y};
        mouse->position = position;
    }
    mouse->delta.x += delta.x;
    mouse->delta.y += delta.y;
    for (size_t i = 0; i < MOUSE_BUTTON_COUNT; i++) {
        UiPoint from = mouse->pressed_at[i];
        float distance = hypotf(mouse->position.x - from.x, mouse->position.y - from.y);
        ui->travel[i] += ui->captured ? hypotf(delta.x, delta.y) : 0;
        mouse->dragged[i] |= mouse->down[i] && distance + ui->travel[i] >= DRAG_THRESHOLD;
    }
}

static bool take_button(Ui *ui, const Event *event, Taken *taken) {
    UiMouse *mouse = &ui->mouse;
    MouseButton button = event->button;
    if (event->kind == EVENT_MOUSE_UP) {
        mouse->released[button] = mouse->down[button];
        mouse->down[button] = false;
        return taken->action = true;
    }
    if (!ui->captured) {
        mouse->position = (UiPoint){event->x / ui->scale, event->y / ui->scale};
    }
    // The field gets a frame to hand in its text before the click can take it off the screen.
    if (ui->typing.id && !ui->typing.leaving && ui_find_hover(ui).item != ui->typing.id) {
        ui->typing.leaving = true;
        return false;
    }
    mouse->down[button] = mouse->pressed[button] = true;
    mouse->dragged[button] = false;
    mouse->pressed_at[button] = mouse->position;
    mouse->clicks = BASE_MAX(event->clicks, 1);
    ui->travel[button] = 0;
    return taken->action = true;
}

static bool take_key(Ui *ui, const Event *event, Taken *taken) {
    bool silent = is_modifier(event->key) || is_typed_key(ui, event);
    if (taken->action || (!silent && (taken->text || ui->holds_events))) {
        return false;
    }
    set_key(ui, event->key, true);
    if (!silent) {
        ui->key = event->key | event->modifiers;
        ui->key_repeats = event->repeat;
        taken->action = true;
    }
    return true;
}

static bool take_text(Ui *ui, const Event *event, Taken *taken, bool follows_key) {
    // Text from a key that acted as a shortcut goes with it, not to a field that it opens.
    if (!follows_key && (taken->action || ui->holds_events)) {
        return false;
    }
    if (ui->typing.id) {
        ui->typing.composition.size = 0;
        base_buffer_append_text(event->kind == EVENT_TEXT ? &ui->typed : &ui->typing.composition,
                                event->text);
        taken->text = true;
    }
    return true;
}

static void release_everything(Ui *ui) {
    ui->keys_down.count = 0;
    ui->modifiers = 0;
    for (size_t i = 0; i < MOUSE_BUTTON_COUNT; i++) {
        ui->mouse.released[i] = ui->mouse.down[i];
        ui->mouse.down[i] = false;
    }
    ui->active_dragged = true;
    ui->drag.type = 0;
}

/// Returns false to leave the event, and those after it, for a later frame.
static bool take_event(Ui *ui, const Event *event, Taken *taken) {
    if (event->kind == EVENT_TEXT || event->kind == EVENT_COMPOSITION) {
        Key key = ui->key & ~MOD_ALL;
        return take_text(ui, event, taken, key && (key < KEY_ESCAPE || key >= KEY_PAD_PERIOD));
    }
    if (taken->action) {
        return false;
    }
    switch (event->kind) {
    case EVENT_KEY_DOWN:
        return !taken->motion && take_key(ui, event, taken);
    case EVENT_KEY_UP:
        if (taken->motion) {
            return false;
        }
        set_key(ui, event->key, false);
        return true;
    case EVENT_MOUSE_MOVE:
        move_mouse(ui, event);
        return taken->motion = true;
    case EVENT_MOUSE_DOWN:
    case EVENT_MOUSE_UP:
        return !taken->motion && !taken->text && !ui->holds_events && take_button(ui, event, taken);
    case EVENT_MOUSE_LEAVE:
        ui->mouse.position = ui_any_button(ui->mouse.down) ? ui->mouse.position : OFF_SCREEN;
        return true;
    case EVENT_WHEEL:
        ui->mouse.wheel.x += event->delta_x;
        ui->mouse.wheel.y += event->delta_y;
        return taken->motion = true;
    case EVENT_FOCUS_LOST:
        release_everything(ui);
        return taken->action = true;
    case EVENT_TEXT:
    case EVENT_COMPOSITION:
    case EVENT_DROP_FILE:
    case EVENT_RESIZE:
    case EVENT_CONTROL:
    case EVENT_FOCUS_GAINED:
    case EVENT_CLOSE:
    case EVENT_WAKE:
        break;
    }
    return true;
}

static bool carries_modifiers(EventKind kind) {
    return kind == EVENT_KEY_DOWN || kind == EVENT_KEY_UP || kind == EVENT_MOUSE_MOVE ||
           kind == EVENT_MOUSE_DOWN || kind == EVENT_MOUSE_UP || kind == EVENT_WHEEL;
}

static UiPoint rescaled(UiPoint point, float factor) {
    return point.x == OFF_SCREEN.x ? point : (UiPoint){point.x * factor, point.y * factor};
}

void ui_input_set_scale(Ui *ui, float scale) {
    ui->mouse.position = rescaled(ui->mouse.position, ui->scale / scale);
    for (size_t i = 0; i < MOUSE_BUTTON_COUNT; i++) {
        ui->mouse.pressed_at[i] = rescaled(ui->mouse.pressed_at[i], ui->scale / scale);
    }
    ui->scale = scale;
}

void ui_input_begin_frame(Ui *ui) {
    UiMouse *mouse = &ui->mouse;
    mouse->delta = mouse->wheel = (UiPoint){0, 0};
    memset(mouse->pressed, 0, sizeof mouse->pressed);
    memset(mouse->released, 0, sizeof mouse->released);
    ui->key = 0;
    ui->typed.size = 0;

    Taken taken = {0};
    size_t count = 0;
    while (count < ui->events.count && take_event(ui, &ui->events.items[count], &taken)) {
        const Event *event = &ui->events.items[count++];
        ui->modifiers = carries_modifiers(event->kind) ? event->modifiers : ui->modifiers;
    }
    drop_events(ui, count);

    if (ui->drag.type && ui_steal_key(ui, KEY_ESCAPE)) {
        ui->drag.type = 0;
    }

    ui->holds_events = taken.action;
    // One frame for a posted command to be applied and shown, and one for layout to follow it.
    if (taken.action || taken.text || ui->typing.leaving) {
        ui->frames_owed = 2;
    } else if (taken.motion && (ui->active || mouse->wheel.y != 0)) {
        ui->frames_owed = BASE_MAX(ui->frames_owed, 1);
    }
}

bool ui_any_button(const bool buttons[MOUSE_BUTTON_COUNT]) {
    return buttons[MOUSE_LEFT] || buttons[MOUSE_RIGHT] || buttons[MOUSE_MIDDLE];
}

const UiMouse *ui_mouse(const Ui *ui) {
    return &ui->mouse;
}

void ui_set_mouse_cursor(Ui *ui, Cursor cursor) {
    ui->cursor = cursor;
}

void ui_capture_mouse(Ui *ui) {
    ui->captured = true;
}

uint32_t ui_modifiers(const Ui *ui) {
    return ui->modifiers;
}

bool ui_key_down(const Ui *ui, Key key) {
    BASE_EACH (down, &ui->keys_down) {
        if (*down == key) {
            return true;
        }
    }
    return false;
}

bool ui_is_typing(const Ui *ui) {
    return ui->typing.id || ui->chord_field;
}

bool ui_has_keyboard(const Ui *ui) {
    if (ui_is_typing(ui)) {
        return false;
    }
    if (ui->popups.count) {
        return base_array_last(&ui->popups).id == ui->scope->popup;
    }
    return !ui->scope->popup && ui->scope->focused;
}

bool ui_steal_key(Ui *ui, Chord chord) {
    bool matches = chord && ui->key == chord;
    ui->key = matches ? 0 : ui->key;
    return matches;
}

bool ui_take_key(Ui *ui, Chord chord) {
    return ui_has_keyboard(ui) && ui_steal_key(ui, chord);
}

Chord ui_pending_key(const Ui *ui) {
    return ui->key;
}

bool ui_key_is_repeat(const Ui *ui) {
    return ui->key_repeats;
}

void ui_consume_key(Ui *ui) {
    ui->key = 0;
}

const char *ui_clipboard(Ui *ui) {
    if (ui->window) {
        platform_window_get_clipboard(ui->window, &ui->clipboard);
    }
    return ui_copy(ui, base_buffer_text(&ui->clipboard));
}

void ui_set_clipboard(Ui *ui, const char *text) {
    if (ui->window) {
        platform_window_set_clipboard(ui->window, text);
    } else {
        base_buffer_set_text(&ui->clipboard, text);
    }
}
