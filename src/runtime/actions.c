/// Named actions: what a game asks about in place of controls.
#include "runtime/state.h"

#include <stdio.h>
#include <string.h>

static bool parse(const OrrGame *game, const char *call, Arena *arena, RuntimeAction *action) {
    action->name = orr_name_text(orr_name(action->name));
    action->text = base_arena_format(arena, "%s", action->text);
    action->bindings = BASE_ARENA_NEW(arena, InputBinding, strlen(action->text) / 2 + 1);
    for (const char *text = action->text; *(text += strspn(text, " ,"));) {
        float sign = *text == '-' ? -1 : 1;
        text += *text == '-';
        int length = (int)strcspn(text, ",");
        Control control = platform_control_parse(text, length);
        if (!control) {
            return runtime_misuse(game, call, "%s: there is no control named \"%.*s\"",
                                  action->name, length, text);
        }
        action->bindings[action->count++] = (InputBinding){control, sign};
        text += length;
    }
    return true;
}

static RuntimeAction *find_in(RuntimeAction *actions, size_t count, const char *name) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(actions[i].name, name) == 0) {
            return &actions[i];
        }
    }
    return NULL;
}

void orr_game_add_action(OrrGame *game, const char *name, const char *bindings) {
    RuntimeModule *module = runtime_registering(game, __func__);
    if (!module || !RUNTIME_IS_TEXT(game, name)) {
        return;
    }
    RuntimeAction action = {name, bindings ? bindings : ""};
    if (find_in(module->actions.items, module->actions.count, name)) {
        RUNTIME_MISUSE(game, "there is already an action named %s", name);
    } else if (parse(game, __func__, &module->arena, &action)) {
        base_array_push(&module->actions, action);
    }
}

/// As it is bound now. An unknown action is a wrong call, and has no bindings.
static const RuntimeAction *find(const OrrGame *game, const char *call, const char *name) {
    static const RuntimeAction none = {.text = ""};
    if (!runtime_may_read(game, call) || !runtime_is_text(game, call, "name", name)) {
        return &none;
    }
    const RuntimeAction *added =
        find_in(game->module->actions.items, game->module->actions.count, name);
    const RuntimeAction *rebound =
        find_in(game->input.rebound.items, game->input.rebound.count, name);
    if (!added) {
        runtime_misuse(game, call, "there is no action named %s: see orr_game_add_action", name);
        return &none;
    }
    return rebound && rebound->bindings ? rebound : added;
}

static float value_of(const RuntimeAction *action, const float *controls) {
    float bounded = 0, unbounded = 0;
    for (size_t i = 0; i < action->count; i++) {
        InputBinding binding = action->bindings[i];
        *(binding.control < CONTROL_POINTER_X ? &bounded : &unbounded) +=
            binding.sign * controls[binding.control];
    }
    return BASE_CLAMP(bounded, -1, 1) + unbounded;
}

/// 1 if it went down in this tick, -1 if it went up, and otherwise 0.
static int edge_of(const OrrGame *game, const RuntimeAction *action) {
    return runtime_input_is_down(value_of(action, game->input.seen)) -
           runtime_input_is_down(value_of(action, game->input.seen_before));
}

float orr_action_value(const OrrGame *game, const char *name) {
    return value_of(find(game, __func__, name), game->input.seen);
}

bool orr_action_down(const OrrGame *game, const char *name) {
    return runtime_input_is_down(value_of(find(game, __func__, name), game->input.seen));
}

bool orr_action_pressed(const OrrGame *game, const char *name) {
    return edge_of(game, find(game, __func__, name)) > 0;
}

bool orr_action_released(const OrrGame *game, const char *name) {
    return edge_of(game, find(game, __func__, name)) < 0;
}

const char *orr_action_bindings(const OrrGame *game, const char *name) {
    return find(game, __func__, name)->text;
}

void orr_action_bind(OrrGame *game, const char *name, const char *bindings) {
    RuntimeInput *input = &game->input;
    if (!RUNTIME_MAY_CHANGE(game)) {
        return;
    }
    RuntimeAction action = {find(game, __func__, name)->name, bindings};
    if (!action.name || (bindings && !parse(game, __func__, &input->arena, &action))) {
        return;
    }
    RuntimeAction *old = find_in(input->rebound.items, input->rebound.count, name);
    if (old) {
        *old = action;
    } else {
        base_array_push(&input->rebound, action);
    }
}

const char *orr_input_pressed_control(const OrrGame *game) {
    const RuntimeInput *input = &game->input;
    for (Control control = 0; control < CONTROL_POINTER_X; control++) {
        if (runtime_input_is_down(input->now[control]) &&
            !runtime_input_is_down(input->before[control])) {
            char text[32];
            snprintf(text, sizeof text, "%s%s", input->now[control] < 0 ? "-" : "",
                     platform_control_name(control));
            return orr_name_text(orr_name(text));
        }
    }
    return NULL;
}

void orr_input_capture_mouse(OrrGame *game, bool captured) {
    if (RUNTIME_MAY_CHANGE(game)) {
        game->input.wants_capture = captured;
    }
}
