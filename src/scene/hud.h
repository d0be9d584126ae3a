/// The components of a game's interface. The folder hud/ lays them out and works them.
#pragma once

#include "scene/level.h"

#include <orrery/hud.h>

/// They follow the components of level.h.
enum {
    SCENE_HUD_CANVAS = SCENE_LEVEL_END,
    SCENE_HUD_ELEMENT,
    SCENE_HUD_LAYOUT,
    SCENE_HUD_PANEL,
    SCENE_HUD_IMAGE,
    SCENE_HUD_LABEL,
    SCENE_HUD_WIDGET,
    SCENE_HUD_WINDOW,
    SCENE_HUD_DRAG,
    SCENE_HUD_STATE,
    SCENE_HUD_END,
};

/// What the pointer's button went down on.
typedef enum SceneHudGrip {
    SCENE_GRIP_BODY,
    SCENE_GRIP_TITLE,
    SCENE_GRIP_CLOSE,
    SCENE_GRIP_SCROLL_X,
    SCENE_GRIP_SCROLL_Y,
    SCENE_GRIP_CARRIED, ///< It is being dragged to a target.
} SceneHudGrip;

/// On the root of a running game, once the player has done something to its interface.
typedef struct SceneHudState {
    OrrEntity hovered, pressed, focused;
    SceneHudGrip grip;
    float grab[2];        ///< Where the press was, from the top left of what it holds.
    float carry[2];       ///< How far from its place a dragged element is.
    bool ringed;          ///< The focus shows, since keys or a gamepad were used last.
    bool reveals;         ///< The game has moved the focus, which has yet to be scrolled to.
    uint32_t caret, mark; ///< Byte offsets in the focused text box, which bound its selection.
    float text_scroll;
    OrrName language; ///< That labels are in, for a mirror to follow.
    OrrBlob *behind;  ///< OrrEntity: what had the focus in the menus that are now covered.
} SceneHudState;

/// A part of scene_register.
void scene_hud_register(OrrRegistry *registry);

/// What the font of a canvas or a label may end in, parted by spaces.
#define SCENE_FONT_EXTENSIONS ".ttf .otf .ttc .woff .woff2 .fnt"
