/// What controls mean to the interface, and keeping those that it takes from the game's actions.
#include "hud/input.h"
#include "runtime/state.h"

/// The view of a game that has no window.
static const float usual_view[2] = {1280, 720};

/// In ticks: how long a direction is held before it repeats, and how often it then does.
enum { REPEAT_DELAY = 24, REPEAT_PERIOD = 5 };

/// Units that a page key scrolls by, and that the right stick does in a tick.
#define PAGE 200
#define PAN_SPEED 12
/// A stick that is nearer than this to its middle has been let go.
#define AT_REST 0.25f

enum {
    PAD_B = CONTROL_GAMEPAD_A + 1,
    PAD_LEFT_SHOULDER = CONTROL_GAMEPAD_A + 9,
    PAD_RIGHT_SHOULDER,
    PAD_UP,
    PAD_DOWN,
    PAD_LEFT,
    PAD_RIGHT,
};

typedef struct Meaning {
    uint32_t control;
    float sign;
    HudCommand command;
    bool edits; ///< It means something else in a text box.
} Meaning;

static const Meaning meanings[] = {
    {INPUT_KEY_LEFT, 1, HUD_LEFT, true},
    {INPUT_KEY_RIGHT, 1, HUD_RIGHT, true},
    {INPUT_KEY_UP, 1, HUD_UP},
    {INPUT_KEY_DOWN, 1, HUD_DOWN},
    {INPUT_KEY_TAB, 1, HUD_NEXT},
    {INPUT_KEY_ENTER, 1, HUD_ACCEPT},
    {INPUT_KEY_PAD_ENTER, 1, HUD_ACCEPT},
    {INPUT_KEY_SPACE, 1, HUD_ACCEPT, true},
    {INPUT_KEY_ESCAPE, 1, HUD_CANCEL},
    {PAD_LEFT, 1, HUD_LEFT},
    {PAD_RIGHT, 1, HUD_RIGHT},
    {PAD_UP, 1, HUD_UP},
    {PAD_DOWN, 1, HUD_DOWN},
    {CONTROL_LEFT_STICK_X, -1, HUD_LEFT},
    {CONTROL_LEFT_STICK_X, 1, HUD_RIGHT},
    {CONTROL_LEFT_STICK_Y, 1, HUD_UP},
    {CONTROL_LEFT_STICK_Y, -1, HUD_DOWN},
    {PAD_LEFT_SHOULDER, 1, HUD_PREVIOUS_TAB},
    {PAD_RIGHT_SHOULDER, 1, HUD_NEXT_TAB},
    {CONTROL_GAMEPAD_A, 1, HUD_ACCEPT},
    {PAD_B, 1, HUD_CANCEL},
};

static bool is_held(const float *controls, const Meaning *meaning) {
    return controls[meaning->control] * meaning->sign >= 0.5f;
}

static bool went_down(const RuntimeInput *input, uint32_t control) {
    return runtime_input_is_down(input->now[control]) &&
           !runtime_input_is_down(input->before[control]);
}

/// A direction repeats only if it was pressed in a menu, and not held since before that opened.
static HudCommand read_command(RuntimeInput *input, bool typing) {
    HudCommand command = HUD_NO_COMMAND;
    bool still_held = false;
    for (const Meaning *each = meanings; each < meanings + ORR_COUNT(meanings); each++) {
        if (is_held(input->now, each) && !(typing && each->edits)) {
            command = is_held(input->before, each) ? command : each->command;
            still_held |= each->command == input->held.command;
        }
    }
    if (command || !still_held) {
        input->held.command = command <= HUD_NEXT ? command : HUD_NO_COMMAND;
        input->held.ticks = 0;
    } else if (++input->held.ticks >= REPEAT_DELAY && input->held.ticks % REPEAT_PERIOD == 0) {
        command = input->held.command;
    }
    bool shifted = input->now[INPUT_KEY_SHIFT] != 0 || input->now[INPUT_KEY_RIGHT_SHIFT] != 0;
    return command == HUD_NEXT && shifted ? HUD_PREVIOUS : command;
}

static HudInput read_input(OrrGame *game) {
    RuntimeInput *input = &game->input;
    const float *now = input->now, *before = input->before;
    float tilt = fabsf(now[CONTROL_RIGHT_STICK_Y]) < AT_REST ? 0 : now[CONTROL_RIGHT_STICK_Y];
    int pages = went_down(input, INPUT_KEY_PAGE_DOWN) - went_down(input, INPUT_KEY_PAGE_UP);
    return (HudInput){
        .has_pointer = !runtime_input_wants_capture(game),
        .pointer = {now[CONTROL_POINTER_X], now[CONTROL_POINTER_Y]},
        .moved = now[CONTROL_POINTER_X] != before[CONTROL_POINTER_X] ||
                 now[CONTROL_POINTER_Y] != before[CONTROL_POINTER_Y],
        .down = runtime_input_is_down(now[CONTROL_MOUSE_LEFT]),
        .pressed = went_down(input, CONTROL_MOUSE_LEFT),
        .wheel = now[CONTROL_WHEEL],
        .pan = (float)pages * PAGE - tilt * PAN_SPEED,
        .command = read_command(input, hud_is_typing(game->world)),
        .strokes = input->strokes.items,
        .stroke_count = input->strokes.count,
    };
}

/// What is taken stays so until it is let go, so the key that closes a menu makes nobody jump.
static void take(RuntimeInput *input, HudClaims claims) {
    bool *taken = input->taken;
    for (uint32_t control = 0; control < CONTROL_COUNT; control++) {
        taken[control] =
            (taken[control] && fabsf(input->now[control]) >= AT_REST) ||
            (claims.keyboard && control < CONTROL_MOUSE_LEFT && control != INPUT_KEY_ESCAPE);
    }
    for (const Meaning *each = meanings; each < meanings + ORR_COUNT(meanings); each++) {
        taken[each->control] |= each->command == HUD_CANCEL ? claims.cancel : claims.navigation;
    }
    for (uint32_t control = CONTROL_MOUSE_LEFT; control <= CONTROL_MOUSE_MIDDLE; control++) {
        taken[control] |= claims.pointer && went_down(input, control);
    }
    taken[CONTROL_WHEEL] = claims.pointer;
    taken[CONTROL_MOUSE_MOVE_X] = taken[CONTROL_MOUSE_MOVE_Y] =
        claims.menu || taken[CONTROL_MOUSE_LEFT];
    for (uint32_t control = 0; control < CONTROL_COUNT; control++) {
        input->seen[control] = taken[control] ? 0 : input->now[control];
    }
}

void runtime_hud_step(OrrGame *game) {
    RuntimeInput *input = &game->input;
    const float *view = input->view[0] > 0 && input->view[1] > 0 ? input->view : usual_view;
    hud_update(game->hud, view[0], view[1]);
    input->has_hud |= hud_boxes(game->hud)->count != 0;
    if (!input->has_hud) {
        return;
    }
    HudInput given = read_input(game);
    HudEvents events = {0};
    HudClaims claims = hud_interact(game->hud, &given, &events);
    BASE_EACH (event, &events) {
        orr_event_send(game, event);
    }
    base_array_free(&events);
    take(input, claims);
    input->held.command = claims.navigation ? input->held.command : HUD_NO_COMMAND;
    input->in_menu = claims.menu;
    input->typing = hud_is_typing(game->world);
}
