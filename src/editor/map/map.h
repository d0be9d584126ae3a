/// What the parts of the Map panel share. Private to this folder.
#pragma once

#include "editor/map/grid.h"
#include "editor/panel.h"
#include "editor/viewport/roster.h"
#include "ui/draw.h"

typedef struct MapView {
    // These last into play and out of it.
    vec2s center;
    float scale; ///< Points to a metre. Zero until it has been fitted to the scene.

    // Open only while the panel shows, so that it costs nothing otherwise.
    MapGrid *grid;
    ViewportRoster players;

    UiRect rect;
    IndexArray dots; ///< The entities that were drawn one by one.
    MapBlockArray blocks;
} MapView;

static inline UiPoint map_to_screen(const MapView *view, vec2s position) {
    UiPoint middle = ui_rect_center(view->rect);
    return (UiPoint){middle.x + (position.x - view->center.x) * view->scale,
                     middle.y + (position.y - view->center.y) * view->scale};
}

static inline vec2s map_to_world(const MapView *view, UiPoint point) {
    UiPoint middle = ui_rect_center(view->rect);
    return (vec2s){{view->center.x + (point.x - middle.x) / view->scale,
                    view->center.y + (point.y - middle.y) / view->scale}};
}

static inline vec2s map_from_above(vec3s vector) {
    return (vec2s){{vector.x, vector.z}};
}

/// A node with the component "player" or, if there is no such component, a character. Or none.
OrrEntity map_player(const Panel *panel);
/// Fills `view->rect`, and lists `dots`. Observers see "Nodes", "Player" and "Camera".
void map_draw(Panel *panel);
/// Rings a dot, and names it.
void map_draw_hover(const Panel *panel, OrrEntity node);
