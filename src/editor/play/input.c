/// Which events are the game's. They are sent as they arrive, without waiting for a frame.
#include "hud/input.h"
#include "editor/shell/shell.h"
#include "ui/popup.h"

#include <string.h>

static void send(Play *play, Event event) {
    const char *text = event.kind == EVENT_TEXT ? event.text : "";
    event.text = NULL;
    Buffer message = {0};
    base_buffer_append(&message, &event, sizeof event);
    base_buffer_append(&message, text, strlen(text));
    link_session_send(play->session, LINK_EVENT, message.data, message.size);
    base_buffer_free(&message);
}

/// The game lays its interface out for this size, so that it is hit where the mirror's is drawn.
static void place_picture(Play *play, UiRect picture, float scale) {
    UiRect pixels = {picture.x * scale, picture.y * scale, roundf(picture.width * scale),
                     roundf(picture.height * scale)};
    if (pixels.width != play->input.picture.width || pixels.height != play->input.picture.height) {
        send(play, (Event){EVENT_RESIZE, .x = pixels.width, .y = pixels.height});
    }
    play->input.picture = pixels;
}

/// The press that focuses the panel came before the game was listening, but may be on a button.
static void repeat_press(Play *play, const Ui *ui) {
    UiPoint point = ui_mouse(ui)->pressed_at[MOUSE_LEFT];
    Event event = {EVENT_MOUSE_MOVE, .clicks = 1,
                   .x = point.x * ui_scale(ui) - play->input.picture.x,
                   .y = point.y * ui_scale(ui) - play->input.picture.y};
    send(play, event);
    event.kind = EVENT_MOUSE_DOWN;
    send(play, event);
    if (ui_has_queued_events(ui)) { // Its release may be among them, and so gone past too.
        event.kind = EVENT_MOUSE_UP;
        send(play, event);
    }
}

void play_offer_input(const Panel *panel, UiRect picture) {
    Play *play = editor_play(panel->editor);
    PlayInput *input = &play->input;
    Ui *ui = panel->ui;
    if (play->stage != PLAY_RUNNING) {
        return;
    }
    bool pressed = ui_area(ui, "Input", picture).pressed;
    if (panel->focused || pressed || (panel == panel->first && !input->open)) {
        place_picture(play, picture, ui_scale(ui));
    }
    if (!(panel->focused || pressed) || ui_any_popup_open(ui) || ui_any_dialog_open(ui) ||
        ui_is_typing(ui)) {
        return;
    }
    if (!input->open) {
        send(play, (Event){EVENT_FOCUS_GAINED});
    }
    if (!input->open && pressed && !play->status.wants_mouse) {
        repeat_press(play, ui);
    }
    input->offered = input->open = true;
    input->invited = (input->invited || pressed) && !play->paused && play->state == LINK_RUNNING;
    input->captured = input->invited && play->status.wants_mouse;
    ui_describe(ui, input->captured ? "captured" : "focused", 0);
    if (input->captured) {
        ui_capture_mouse(ui);
    }
}

void play_input_update(Editor *editor) {
    Play *play = &editor->play;
    PlayInput *input = &play->input;
    if (input->open && (!input->offered || play->stage != PLAY_RUNNING)) {
        send(play, (Event){EVENT_FOCUS_LOST}); // The game won't see its keys come up.
        input->open = input->invited = input->captured = false;
    }
    if (play->stage != PLAY_RUNNING) {
        input->picture = (UiRect){0}; // The next game has yet to be told.
    }
    input->offered = false;
}

static bool is_game_typing(const Editor *editor) {
    return hud_is_typing(edit_document_world(editor->document));
}

/// Function keys and the Play menu's shortcuts always are. Others with Ctrl are while the mouse
/// is free and no text box has the focus.
static bool is_editors_key(const Editor *editor, const Event *event) {
    Chord chord = event->key | event->modifiers;
    BASE_EACH (binding, &editor->commands.bindings) {
        const char *menu = binding->row->menu;
        bool is_play = menu && strcmp(menu, "Play") == 0;
        bool is_function_key = event->key >= KEY_F1 && event->key <= KEY_F24;
        bool is_command =
            (chord & MOD_CTRL) && !editor->play.input.captured && !is_game_typing(editor);
        if (chord && binding->chord == chord && !binding->needs_focus &&
            (is_play || is_function_key || is_command)) {
            return true;
        }
    }
    return false;
}

static bool take_pointer(Play *play, Event event) {
    const PlayInput *input = &play->input;
    bool is_release = event.kind == EVENT_MOUSE_UP;
    bool has_place = event.kind != EVENT_WHEEL;
    bool is_inside = ui_rect_contains(input->picture, (UiPoint){event.x, event.y});
    bool is_move = event.kind == EVENT_MOUSE_MOVE;
    if (is_move && !input->captured && (play->status.wants_mouse || !is_inside)) {
        event.delta_x = event.delta_y = 0; // Or crossing the picture would turn the game's camera.
    }
    // Moves go from outside too, which ends a hover and lets a drag run past the edge.
    if (input->captured || is_release || is_move || !has_place || is_inside) {
        event.x -= has_place ? input->picture.x : 0;
        event.y -= has_place ? input->picture.y : 0;
        send(play, event);
    }
    return input->captured && !is_release;
}

/// The game has no window, so its text boxes use the editor's clipboard.
static void share_clipboard(Editor *editor, Chord chord) {
    Buffer text = {0};
    if (chord == (MOD_CTRL | 'v')) {
        send(&editor->play, (Event){EVENT_TEXT, .text = ui_clipboard(editor->ui)});
    } else if (chord == (MOD_CTRL | 'c') || chord == (MOD_CTRL | 'x')) {
        hud_copy_selection(edit_document_world(editor->document), &text);
    }
    if (text.size) {
        ui_set_clipboard(editor->ui, base_buffer_text(&text));
    }
    base_buffer_free(&text);
}

bool play_take_event(Editor *editor, const Event *event) {
    Play *play = &editor->play;
    EventKind kind = event->kind;
    if (!play->input.open || kind == EVENT_WAKE || kind == EVENT_RESIZE || kind == EVENT_CLOSE ||
        kind == EVENT_DROP_FILE || kind == EVENT_COMPOSITION) {
        return false;
    }
    if (kind == EVENT_FOCUS_LOST || (kind == EVENT_KEY_DOWN && event->key == KEY_ESCAPE)) {
        play->input.invited = play->input.captured = false;
    }
    if (kind == EVENT_KEY_DOWN) {
        if (is_editors_key(editor, event)) {
            return false;
        }
        if (is_game_typing(editor)) {
            share_clipboard(editor, event->key | event->modifiers);
        }
        send(play, *event);
        return event->key < KEY_CTRL || event->key > KEY_SUPER;
    }
    if (kind == EVENT_WHEEL && !play->input.captured) {
        UiPoint point = ui_mouse(editor->ui)->position;
        float scale = ui_scale(editor->ui);
        if (!ui_rect_contains(play->input.picture, (UiPoint){point.x * scale, point.y * scale})) {
            return false;
        }
    }
    if (kind == EVENT_MOUSE_MOVE || kind == EVENT_MOUSE_DOWN || kind == EVENT_MOUSE_UP ||
        kind == EVENT_WHEEL) {
        return take_pointer(play, *event);
    }
    send(play, *event);
    return false;
}
