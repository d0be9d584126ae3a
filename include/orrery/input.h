/// Named actions, bound to keys, the mouse, gamepads and touch. See docs/input.md.
///
/// Input changes only between ticks, and a press always lasts at least one.
#pragma once

#include <orrery/game.h>

/// Works only inside orr_game_register. `bindings` lists controls, and a minus reverses one:
///
///     orr_game_add_action(game, "jump", "Space, GamepadA, Touch2");
///     orr_game_add_action(game, "move_x", "D, -A, LeftStickX");
///
/// Keys are named by where they are on a US keyboard, whatever the player's layout.
void orr_game_add_action(OrrGame *game, const char *name, const char *bindings);

/// The sum of its controls. Buttons and sticks together give from -1 to 1, and the mouse pixels.
float orr_action_value(const OrrGame *game, const char *name);
/// Whether its value is a half or more, either way.
bool orr_action_down(const OrrGame *game, const char *name);
/// Whether it went down, or up, in this tick.
bool orr_action_pressed(const OrrGame *game, const char *name);
bool orr_action_released(const OrrGame *game, const char *name);

/// Replaces an action's bindings until the game ends. NULL goes back to those it was added with.
void orr_action_bind(OrrGame *game, const char *name, const char *bindings);
const char *orr_action_bindings(const OrrGame *game, const char *name);
/// A key, button or stick that went down in this tick, spelled as a binding, or NULL. This is
/// what a "press a key" screen waits for.
const char *orr_input_pressed_control(const OrrGame *game);

/// Hides the pointer and holds it in the game's view, for looking round. Escape lets it go.
void orr_input_capture_mouse(OrrGame *game, bool captured);
