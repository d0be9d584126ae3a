/// What the player does to the interface, a tick at a time. It all ends up in components.
#pragma once

#include "base/buffer.h"
#include "hud/hud.h"

/// What keys and gamepads mean to a menu.
typedef enum HudCommand {
    HUD_NO_COMMAND,
    HUD_LEFT,
    HUD_RIGHT,
    HUD_UP,
    HUD_DOWN,
    HUD_NEXT,
    HUD_PREVIOUS,
    HUD_NEXT_TAB,
    HUD_PREVIOUS_TAB,
    HUD_ACCEPT,
    HUD_CANCEL,
} HudCommand;

typedef struct HudInput {
    bool has_pointer;
    float pointer[2]; ///< In pixels.
    bool moved, down, pressed;
    float wheel; ///< Notches, away from the player.
    float pan;   ///< Units to scroll the focused container by, downwards.
    HudCommand command;
    /// For a text box: characters, and the Chords of the keys that edit.
    const uint32_t *strokes;
    size_t stroke_count;
} HudInput;

/// The input that the interface has used, which the game shouldn't see.
typedef struct HudClaims {
    bool pointer;
    bool navigation; ///< All that gives a HudCommand, but for HUD_CANCEL.
    bool cancel;
    bool keyboard;
    bool menu; ///< A menu or a modal window shows, so the mouse is needed.
} HudClaims;

typedef BASE_ARRAY(OrrEvent) HudEvents;

/// Works on the boxes of the last update, and appends what happened to `events`.
HudClaims hud_interact(Hud *hud, const HudInput *input, HudEvents *events);

/// Keeps it within a slider's range and steps, and clears the other radio buttons or tabs.
/// Returns whether it changed.
bool hud_set_value(OrrWorld *world, OrrEntity widget, float value);
void hud_set_text(OrrWorld *world, OrrEntity label, const char *text);
void hud_set_visible(OrrWorld *world, OrrEntity node, bool visible);
void hud_set_focus(OrrWorld *world, OrrEntity widget);
/// Puts the language of its string table in the world, which is where other Huds take it from.
void hud_note_language(Hud *hud);
/// Whether a text box has the focus.
bool hud_is_typing(const OrrWorld *world);
/// Appends what is selected in that box. Ctrl+X removes that, but only a window has a clipboard.
void hud_copy_selection(const OrrWorld *world, Buffer *text);
/// All zeros, but for `ringed`, until there has been any input.
SceneHudState hud_state(const OrrWorld *world);
