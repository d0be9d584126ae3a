/// Turns a world's canvases into rectangles, and those into quads. It needs no GPU or window, and
/// all that shows is in components, so a mirror of a game looks as the game does.
#pragma once

#include "hud/text/strings.h"
#include "hud/text/text.h"
#include "scene/hud.h"

typedef struct Hud Hud;

/// From the top left of the view. Index 0 is X, and 1 is Y.
typedef struct HudRect {
    float at[2], size[2];
} HudRect;

/// A canvas or an element that shows. Rectangles are in its canvas's units.
typedef struct HudBox {
    OrrEntity entity;
    uint32_t parent; ///< An index among the boxes. A canvas has its own.
    uint32_t canvas;
    uint32_t end; ///< The index after its last descendant.
    float scale;  ///< Pixels to a unit.
    HudRect rect;
    HudRect content; ///< Inside its padding and title bar, and before scrolling.
    HudRect clip;
    float extent[2]; ///< The room that its children take.
    float scroll[2]; ///< Its layout's, kept within that.
    float opacity;   ///< With its ancestors'.
    bool disabled;   ///< It or an ancestor is.
    bool in_line;    ///< Its parent is a row or a column.
} HudBox;

typedef BASE_ARRAY(HudBox) HudBoxes;

typedef enum HudSource { HUD_PLAIN, HUD_ATLAS, HUD_TEXTURE, HUD_CAMERA } HudSource;

/// A rounded rectangle in pixels. Colours are sRGB with straight alpha, red in the lowest byte.
typedef struct HudQuad {
    HudRect rect, clip;
    HudRect region; ///< Of the source: in texels for HUD_ATLAS, and otherwise from 0 to 1.
    uint32_t color; ///< Times the source.
    uint32_t border_color;
    float radius;   ///< At most half of the shorter side.
    float border;   ///< Inside `rect`, where `border_color` takes the place of `color`.
    float softness; ///< If not zero, it fades in over this distance from the edge: a shadow.
    HudSource source;
    OrrEntity entity; ///< The texture or the camera.
} HudQuad;

typedef BASE_ARRAY(HudQuad) HudQuads;

/// `project` may be NULL. Destroy it before that and the world. Until the world has a canvas, it
/// loads and watches nothing.
Hud *hud_create(OrrWorld *world, AssetProject *project);
/// Accepts NULL.
void hud_destroy(Hud *hud);

/// Catches up with the world, for a view of this many pixels. Returns a number that changes
/// whenever the quads may have.
uint64_t hud_update(Hud *hud, float width, float height);

/// For an editor, from the next update on. `zoom` multiplies every box's scale, and so the pixels
/// of quads and of picking. `revealed` and its ancestors show even if they are hidden.
void hud_preview(Hud *hud, float zoom, OrrEntity revealed);

// These tell of the last update, and are valid until the next.

/// From back to front, each ahead of its descendants.
const HudBoxes *hud_boxes(const Hud *hud);
/// NULL if the entity doesn't show.
const HudBox *hud_find(const Hud *hud, OrrEntity entity);
/// From back to front. They are made again only after a change.
const HudQuads *hud_quads(Hud *hud);

/// Holds the atlas. These two are made when they are first asked for.
HudText *hud_text(Hud *hud);
HudStrings *hud_strings(Hud *hud);

static inline HudRect hud_rect_of_text(HudTextRect rect) {
    return (HudRect){{rect.x, rect.y}, {rect.width, rect.height}};
}

static inline HudRect hud_rect_scale(HudRect rect, float scale) {
    return (HudRect){{rect.at[0] * scale, rect.at[1] * scale},
                     {rect.size[0] * scale, rect.size[1] * scale}};
}

static inline bool hud_rect_holds(HudRect rect, const float point[2]) {
    return point[0] >= rect.at[0] && point[0] < rect.at[0] + rect.size[0] &&
           point[1] >= rect.at[1] && point[1] < rect.at[1] + rect.size[1];
}
