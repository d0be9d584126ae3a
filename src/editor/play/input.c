/// Which events are the game's. They are sent as they arrive, without waiting for a frame.
#include "editor/shell/shell.h"
#include "ui/popup.h"

static void send(Play *play, Event event) {
    event.text = NULL;
    link_session_send(play->session, LINK_EVENT, &event, sizeof event);
}

void play_offer_input(const Panel *panel, UiRect picture) {
    Play *play = editor_play(panel->editor);
    PlayInput *input = &play->input;
    Ui *ui = panel->ui;
    if (play->stage != PLAY_RUNNING) {
        return;
    }
    bool pressed = ui_area(ui, "Input", picture).pressed;
    if (!(panel->focused || pressed) || ui_any_popup_open(ui) || ui_any_dialog_open(ui) ||
        ui_is_typing(ui)) {
        return;
    }
    float scale = ui_scale(ui);
    UiRect pixels = {picture.x * scale, picture.y * scale, picture.width * scale,
                     picture.height * scale};
    if (pixels.width != input->picture.width || pixels.height != input->picture.height) {
        send(play, (Event){EVENT_RESIZE, .x = pixels.width, .y = pixels.height});
    }
    if (!input->open) {
        send(play, (Event){EVENT_FOCUS_GAINED});
    }
    input->picture = pixels;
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
    input->offered = false;
}

/// Function keys and the Play menu's shortcuts always are. Others with Ctrl are while the mouse
/// is free.
static bool is_editors_key(const Editor *editor, const Event *event) {
    Chord chord = event->key | event->modifiers;
    BASE_EACH (binding, &editor->commands.bindings) {
        const char *menu = binding->row->menu;
        bool is_play = menu && strcmp(menu, "Play") == 0;
        bool is_function_key = event->key >= KEY_F1 && event->key <= KEY_F24;
        bool is_command = (chord & MOD_CTRL) && !editor->play.input.captured;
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
    if (event.kind == EVENT_MOUSE_MOVE && play->status.wants_mouse && !input->captured) {
        event.delta_x = event.delta_y = 0; // Or crossing the picture would turn the game's camera.
    }
    if (input->captured || is_release || !has_place ||
        ui_rect_contains(input->picture, (UiPoint){event.x, event.y})) {
        event.x -= has_place ? input->picture.x : 0;
        event.y -= has_place ? input->picture.y : 0;
        send(play, event);
    }
    return input->captured && !is_release;
}

bool play_take_event(Editor *editor, const Event *event) {
    Play *play = &editor->play;
    EventKind kind = event->kind;
    if (!play->input.open || kind == EVENT_WAKE || kind == EVENT_RESIZE || kind == EVENT_CLOSE ||
        kind == EVENT_DROP_FILE || kind == EVENT_TEXT || kind == EVENT_COMPOSITION) {
        return false;
    }
    if (kind == EVENT_FOCUS_LOST || (kind == EVENT_KEY_DOWN && event->key == KEY_ESCAPE)) {
        play->input.invited = play->input.captured = false;
    }
    if (kind == EVENT_KEY_DOWN) {
        if (is_editors_key(editor, event)) {
            return false;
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
