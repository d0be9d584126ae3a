/// Icons for lights and cameras, which have nothing else to click on. A view shows the nearest
/// few hundred, and looks through a few thousand more each frame until it has seen them all.
#include "editor/viewport/view.h"

#include "scene/library.h"
#include "scene/transform.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 200, CONSIDERED_A_FRAME = 2048 };
#define RADIUS 13.0f

static bool locate(const Viewport *view, OrrEntity node, ViewportIcon *icon) {
    const OrrWorld *world = view->panel->world;
    const SceneShown *shown = orr_entity_get(world, node, SCENE_SHOWN);
    vec3s position = glms_vec3(scene_world_matrix(world, node).col[3]);
    vec2s point;
    if (!shown || !shown->shown || !viewport_lens_project(&view->lens, position, &point)) {
        return false;
    }
    *icon = (ViewportIcon){node, viewport_point(point), viewport_lens_depth(&view->lens, position)};
    return ui_rect_contains(ui_rect_inset(view->rect, -RADIUS, -RADIUS), icon->point) &&
           (orr_entity_get(world, node, SCENE_LIGHT) || orr_entity_get(world, node, SCENE_CAMERA));
}

static int farthest_first(const void *first, const void *second) {
    const ViewportIcon *a = first, *b = second;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    return (a->node.index > b->node.index) - (a->node.index < b->node.index);
}

/// Returns whether the view or the world has changed since the last call.
static bool note_changes(Viewport *view) {
    ViewportIcons *icons = &view->icons;
    mat4s placement = viewport_camera_placement(&view->camera);
    vec2s extent = glms_vec2_scale(view->lens.size, view->lens.point_size);
    uint64_t version = world_version(view->panel->world);
    bool changed = memcmp(&placement, &icons->seen_placement, sizeof placement) != 0 ||
                   !glms_vec2_eqv(extent, icons->seen_extent) || version != icons->seen_version;
    icons->seen_placement = placement;
    icons->seen_extent = extent;
    icons->seen_version = version;
    return changed;
}

static void keep_nearest(ViewportIcons *icons) {
    ViewportIcon *items = icons->shown.items;
    if (!icons->shown.count) {
        return;
    }
    qsort(items, icons->shown.count, sizeof *items, farthest_first);
    size_t count = 1;
    for (size_t i = 1; i < icons->shown.count; i++) {
        if (items[i].node.index != items[count - 1].node.index) {
            items[count++] = items[i];
        }
    }
    icons->shown.count = BASE_MIN(count, MOST_SHOWN);
    memmove(items, items + count - icons->shown.count, icons->shown.count * sizeof *items);
}

void viewport_icons_update(Viewport *view) {
    ViewportIcons *icons = &view->icons;
    const EntityArray *markers = &viewport_shared(view)->markers.entities;
    icons->unseen = note_changes(view) ? markers->count : BASE_MIN(icons->unseen, markers->count);

    size_t kept = 0;
    float limit = -INFINITY;
    BASE_EACH (icon, &icons->shown) {
        if (locate(view, icon->node, &icons->shown.items[kept])) {
            limit = fmaxf(limit, icons->shown.items[kept++].depth);
        }
    }
    icons->shown.count = kept;
    for (int i = 0; i < CONSIDERED_A_FRAME && icons->unseen > 0; i++, icons->unseen--) {
        ViewportIcon icon;
        icons->cursor = (icons->cursor + 1) % markers->count;
        if (locate(view, markers->items[icons->cursor], &icon) &&
            (kept < MOST_SHOWN || icon.depth < limit)) {
            base_array_push(&icons->shown, icon);
        }
    }
    keep_nearest(icons);
    if (icons->unseen > 0) {
        editor_request_redraw(view->panel->editor);
    }
}

static bool icons_are_on(const Viewport *view) {
    return base_cvar_bool(view->panel->settings, "icons");
}

static void draw_icon(const Viewport *view, const ViewportIcon *icon, bool hovered) {
    static const char *const light_icons[] = {[SCENE_POINT] = "lightbulb",
                                              [SCENE_SPOT] = "spotlight-beam",
                                              [SCENE_DIRECTIONAL] = "white-balance-sunny"};
    const Panel *panel = view->panel;
    Ui *ui = panel->ui;
    const SceneLight *light = orr_entity_get(panel->world, icon->node, SCENE_LIGHT);
    // A light's colour tints its icon, but a dark one must still show.
    UiColor color = light ? ui_color_mix(ui_color_from_linear(light->color, 1), 0xfff0c0ffu, 0.4f)
                          : UI_COLOR_TEXT;
    float opacity = orr_entity_get(panel->world, icon->node, SCENE_LOCKED) ? 0.4f : 1;
    bool selected = edit_selection_has(panel->selection, icon->node);
    UiPoint point = {roundf(icon->point.x), roundf(icon->point.y)};

    ui_draw_disc(ui, point, RADIUS, ui_color_fade(UI_COLOR_OVERLAY, opacity * 0.85f));
    if (selected || hovered) {
        ui_draw_circle(ui, point, RADIUS, selected ? VIEWPORT_SELECTED_COLOR : UI_COLOR_TEXT, 1.5f);
    }
    ui_draw_icon(ui, point, light ? light_icons[light->type] : "video", UI_ICON_SIZE,
                 ui_color_fade(color, opacity));

    SceneLabel storage;
    const char *name = scene_label(panel->world, icon->node, &storage);
    if (hovered) {
        float width = fminf(ui_text_width(ui, name, UI_FONT_SMALL) + 2 * UI_PADDING, 240);
        UiRect tag = {roundf(point.x - width / 2), point.y + RADIUS + UI_GAP, width, 20};
        ui_draw_rect(ui, tag, UI_COLOR_OVERLAY, UI_RADIUS);
        ui_draw_text(ui, tag, name, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_CENTER});
    }
    ui_report(ui, name, viewport_square(point, RADIUS), NULL, selected ? UI_STATE_SELECTED : 0);
}

void viewport_icons_draw(Viewport *view, OrrEntity hovered) {
    if (!icons_are_on(view)) {
        return;
    }
    ui_push_name(view->panel->ui, "Icons");
    BASE_EACH (icon, &view->icons.shown) {
        draw_icon(view, icon, orr_entity_equal(icon->node, hovered));
    }
    ui_pop_id(view->panel->ui);
}

OrrEntity viewport_icon_at(const Viewport *view, UiPoint point) {
    for (size_t i = icons_are_on(view) ? view->icons.shown.count : 0; i-- > 0;) {
        const ViewportIcon *icon = &view->icons.shown.items[i];
        if (hypotf(icon->point.x - point.x, icon->point.y - point.y) <= RADIUS &&
            viewport_is_movable(view->panel->world, icon->node)) {
            return icon->node;
        }
    }
    return ORR_NO_ENTITY;
}

void viewport_icons_within(const Viewport *view, UiRect rect, EntityArray *nodes) {
    for (size_t i = 0; icons_are_on(view) && i < view->icons.shown.count; i++) {
        const ViewportIcon *icon = &view->icons.shown.items[i];
        if (ui_rect_contains(rect, icon->point) &&
            viewport_is_movable(view->panel->world, icon->node)) {
            base_array_push(nodes, icon->node);
        }
    }
}
