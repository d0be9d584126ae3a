/// A game's menus and displays, which are nodes like any other. See docs/game-ui.md.
///
/// Lengths are in the canvas's units, with X to the right and Y down. Colours are linear RGBA.
#pragma once

#include <orrery/game.h>

typedef enum OrrHudScaling {
    ORR_HUD_FIT,    ///< All of `size` fits the view, and the canvas grows to fill the rest.
    ORR_HUD_HEIGHT, ///< The view is always `size[1]` high.
    ORR_HUD_PIXELS, ///< A unit is a pixel.
} OrrHudScaling;

/// Covers the view, and shows the elements below it.
typedef struct OrrHudCanvas {
    float size[2]; ///< That it was designed at.
    OrrHudScaling scaling;
    int32_t layer; ///< Higher ones are in front.
    bool menu;     ///< While it shows, keys and gamepads move the focus among its widgets.
    float accent[4];
    OrrName font; ///< For the labels that name none.
} OrrHudCanvas;

/// A rectangle in the nearest element or canvas above it. The node's transform plays no part.
typedef struct OrrHudElement {
    float anchor[2]; ///< The point that it shares with its parent: (1, 0) is the top right.
    float offset[2];
    /// Added to `fill` times the parent's size. Where both are zero, it fits its contents.
    float size[2];
    /// Along a row or column, this is instead its share of the room that is left over.
    float fill[2];
    float opacity;      ///< Of its descendants too.
    bool disabled;      ///< Dims it and its descendants, and their widgets take no input.
    bool click_through; ///< The pointer passes it by, as suits a crosshair or a vignette.
} OrrHudElement;

typedef enum OrrHudDirection { ORR_HUD_FREE, ORR_HUD_ROW, ORR_HUD_COLUMN } OrrHudDirection;

/// How an element holds its children. Across a row or column, they keep to their anchors.
typedef struct OrrHudLayout {
    OrrHudDirection direction;
    float padding[2];
    float gap;
    float justify; ///< From 0, which packs them at the start, to 1 at the end.
    bool scrolls;  ///< Clips them, and scrolls when they don't fit.
    float scroll[2];
} OrrHudLayout;

/// A box behind the element's contents, which keeps the pointer from what is behind it.
typedef struct OrrHudPanel {
    float color[4];
    float radius;
    float border, border_color[4];
    float shadow; ///< How far it spreads.
} OrrHudPanel;

/// A texture, or what a camera sees.
typedef struct OrrHudImage {
    OrrEntity texture;
    OrrEntity camera; ///< Takes the place of `texture`.
    float color[4];
    float region[4]; ///< The part to show: left, top, width and height, from 0 to 1.
    /// Keeps the corners from stretching. They are `slice` of the region, drawn `slice_size` big.
    float slice, slice_size;
    float radius;
} OrrHudImage;

typedef enum OrrHudAlign { ORR_HUD_START, ORR_HUD_CENTER, ORR_HUD_END } OrrHudAlign;

/// The element's text. It is also a widget's caption, a text box's contents and a window's title.
typedef struct OrrHudLabel {
    OrrBlob *text; ///< Translated, if the string table has it as a key.
    OrrName font;
    float size;
    float color[4];
    OrrHudAlign align;
    bool bold;
    bool wraps;
    bool rich; ///< Reads markup, such as [b]bold[/b].
    float outline, outline_color[4];
} OrrHudLabel;

typedef enum OrrHudWidgetKind {
    ORR_WIDGET_BUTTON,
    ORR_WIDGET_CHECKBOX,
    ORR_WIDGET_RADIO, ///< Choosing one clears the others that have the same parent.
    ORR_WIDGET_TAB,   ///< Likewise.
    ORR_WIDGET_SLIDER,
    ORR_WIDGET_BAR, ///< Shows its value, and takes no input.
    ORR_WIDGET_TEXT_BOX,
} OrrHudWidgetKind;

/// Makes an element answer to the player. A panel or an image on it replaces its usual background.
typedef struct OrrHudWidget {
    OrrHudWidgetKind kind;
    /// Sent, with the widget as its entity and with its value, in place of a button's "clicked"
    /// or another's "changed". Enter in a text box sends "submitted".
    OrrName event;
    float value; ///< 0 or 1, for those that are checked or chosen.
    float min, max, step;
    OrrEntity page; ///< An element that shows only while `value` isn't 0.
    OrrBlob *placeholder;
    uint32_t limit;  ///< The most characters that a text box takes.
    int32_t order;   ///< Focus goes from low to high, and among equals by the hierarchy.
    float accent[4]; ///< Takes the place of the canvas's, unless its alpha is 0.
} OrrHudWidget;

/// Gives an element a title bar.
typedef struct OrrHudWindow {
    bool modal; ///< While it shows, nothing behind it takes input.
    bool movable;
    bool closable; ///< Its cross, Escape and a gamepad's B hide it, and send "closed".
} OrrHudWindow;

/// Dropping sends "dropped", with what was dragged as its entity and the target as its other.
typedef struct OrrHudDrag {
    OrrName gives; ///< Lets the element be dragged, as a thing of this kind.
    OrrName takes; ///< Lets things of this kind be dropped on it.
    bool adopts;   ///< They then become its children.
} OrrHudDrag;

extern const OrrComponent ORR_HUD_CANVAS, ORR_HUD_ELEMENT, ORR_HUD_LAYOUT, ORR_HUD_PANEL,
    ORR_HUD_IMAGE, ORR_HUD_LABEL, ORR_HUD_WIDGET, ORR_HUD_WINDOW, ORR_HUD_DRAG;

/// The usual sets of those components.
typedef enum OrrHudPreset {
    ORR_NEW_CANVAS,
    ORR_NEW_MENU, ///< A canvas with `menu` set.
    ORR_NEW_ROW,
    ORR_NEW_COLUMN,
    ORR_NEW_PANEL, ///< It is a column too, as are the scroll container and the windows.
    ORR_NEW_SCROLL,
    ORR_NEW_IMAGE,
    ORR_NEW_VIEWPORT,
    ORR_NEW_LABEL,
    ORR_NEW_RICH_TEXT,
    ORR_NEW_BUTTON,
    ORR_NEW_CHECKBOX,
    ORR_NEW_RADIO,
    ORR_NEW_TAB,
    ORR_NEW_SLIDER,
    ORR_NEW_BAR,
    ORR_NEW_TEXT_BOX,
    ORR_NEW_WINDOW,
    ORR_NEW_MODAL,
} OrrHudPreset;

/// A new node, which is topmost if it has no `parent`. `text` is for its label, and may be NULL.
OrrEntity orr_hud_create(OrrGame *game, OrrEntity parent, OrrHudPreset preset, const char *name,
                         const char *text);

// These write only what differs, so they may be called every tick.

void orr_hud_show(OrrGame *game, OrrEntity node, bool visible);
void orr_hud_set_text(OrrGame *game, OrrEntity label, const char *format, ...) ORR_PRINTF(3, 4);
/// Sends no event. Choosing a radio button or a tab clears the others.
void orr_hud_set_value(OrrGame *game, OrrEntity widget, float value);
/// None takes the focus away.
void orr_hud_set_focus(OrrGame *game, OrrEntity widget);

/// Valid until it changes.
const char *orr_hud_text(const OrrGame *game, OrrEntity label);
float orr_hud_value(const OrrGame *game, OrrEntity widget);
OrrEntity orr_hud_focus(const OrrGame *game);
/// The widget, panel or image under the pointer, or none.
OrrEntity orr_hud_hovered(const OrrGame *game);
