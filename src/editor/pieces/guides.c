/// Zones and pieces have no meshes, so lines stand for them.
#include "editor/pieces/pieces.h"

#include "base/math.h"
#include "physics/pose.h"
#include "scene/shown.h"
#include "scene/transform.h"

enum { CIRCLE_STEPS = 24, MOST_LINES = 65536, MOST_FILLED = 32 };

/// Lines on a floor are lifted by this, or it would hide them.
#define LIFT 0.02f

UiColor pieces_color(const OrrWorld *world, OrrComponent piece) {
    return scene_piece_color(world, piece) << 8 | 0xff;
}

static void circle(Viewport *view, vec3s center, vec3s u, vec3s v, float radius, UiColor color) {
    vec3s from = physics_advance(center, u, radius);
    for (int i = 1; i <= CIRCLE_STEPS; i++) {
        float angle = 2 * GLM_PIf * (float)i / CIRCLE_STEPS;
        vec3s to = physics_advance(physics_advance(center, u, radius * cosf(angle)), v,
                                   radius * sinf(angle));
        viewport_tool_line(view, from, to, color);
        from = to;
    }
}

static void arrowhead(Viewport *view, vec3s tip, vec3s way, float size, UiColor color) {
    vec3s side = glms_vec3_cross(way, fabsf(way.y) < 0.9f ? GLMS_YUP : GLMS_ZUP);
    side = glms_vec3_normalize(side);
    vec3s base = physics_advance(tip, way, -size);
    viewport_tool_line(view, tip, physics_advance(base, side, size / 2), color);
    viewport_tool_line(view, tip, physics_advance(base, side, -size / 2), color);
}

static void outline_link(Viewport *view, vec3s from, vec3s to, UiColor color) {
    from.y += LIFT;
    to.y += LIFT;
    vec3s way = glms_vec3_sub(to, from);
    viewport_tool_line(view, from, to, color);
    arrowhead(view, glms_vec3_lerp(from, to, 0.6f), glms_vec3_normalize(way),
              fminf(glms_vec3_norm(way) / 3, 0.4f), color);
}

static void pointer(Viewport *view, vec3s from, vec3s way, float length, UiColor color) {
    way = glms_vec3_normalize(way);
    vec3s tip = physics_advance(from, way, length);
    viewport_tool_line(view, from, tip, color);
    arrowhead(view, tip, way, length / 4, color);
}

static vec3s corner_of(const SceneZone *zone, int corner, float margin) {
    vec3s point = zone->center;
    for (int i = 0; i < 3; i++) {
        float reach = zone->half_size.raw[i] + margin;
        point = physics_advance(point, zone->axes[i], corner >> i & 1 ? reach : -reach);
    }
    return point;
}

static void outline_volume(Viewport *view, const SceneZone *zone, float margin, UiColor color) {
    for (int axis = 0; axis < 3; axis++) {
        if (zone->settings.shape == ORR_SPHERE_ZONE) {
            circle(view, zone->center, zone->axes[axis], zone->axes[(axis + 1) % 3],
                   zone->half_size.x + margin, color);
            continue;
        }
        for (int corner = 0; corner < 8; corner++) {
            if (!(corner >> axis & 1)) {
                viewport_tool_line(view, corner_of(zone, corner, margin),
                                   corner_of(zone, corner | 1 << axis, margin), color);
            }
        }
    }
}

static void outline_rungs(Viewport *view, const SceneZone *zone, UiColor color) {
    int count = (int)fminf(zone->half_size.y * 2 / 0.35f, 200);
    for (int i = 1; i < count; i++) {
        float height = zone->half_size.y * (2 * (float)i / (float)count - 1);
        vec3s middle = physics_advance(zone->center, zone->axes[1], height);
        viewport_tool_line(view, physics_advance(middle, zone->axes[0], -zone->half_size.x),
                           physics_advance(middle, zone->axes[0], zone->half_size.x), color);
    }
}

static void outline_zone(Viewport *view, OrrEntity node, OrrComponent kind, UiColor color) {
    const OrrWorld *world = view->panel->world;
    SceneZone zone;
    scene_zone_of(world, node, &zone);
    color = zone.settings.enabled ? color : UI_COLOR_TEXT_FAINT;
    outline_volume(view, &zone, -LIFT, color);
    if (zone.settings.blend > 0 && edit_selection_has(view->panel->selection, node)) {
        outline_volume(view, &zone, zone.settings.blend, ui_color_fade(color, 0.4f));
    }
    const void *value = orr_entity_get(world, node, kind);
    const float *flow = kind == SCENE_WIND         ? ((const OrrWind *)value)->velocity
                        : kind == SCENE_GRAVITY    ? ((const OrrGravity *)value)->acceleration
                        : kind == SCENE_WATER_ZONE ? ((const OrrWaterZone *)value)->current
                                                   : NULL;
    OrrEntity target =
        kind == SCENE_TRIGGER_ZONE ? ((const OrrTriggerZone *)value)->target : ORR_NO_ENTITY;
    if (flow) {
        pointer(view, zone.center, physics_vector(flow), 0.9f * glms_vec3_min(zone.half_size),
                color);
    } else if (kind == SCENE_LADDER_ZONE) {
        outline_rungs(view, &zone, color);
    } else if (orr_entity_alive(world, target)) {
        outline_link(view, zone.center, glms_vec3(scene_world_matrix(world, target).col[3]), color);
    }
}

static void outline_piece(Viewport *view, OrrComponent piece, mat4s matrix, UiColor color) {
    const float radius = 0.35f, height = 1.8f;
    vec3s origin = glms_vec3(matrix.col[3]), feet = physics_advance(origin, GLMS_YUP, LIFT);
    circle(view, feet, GLMS_XUP, GLMS_ZUP, piece == SCENE_PATH_NODE ? 0.25f : radius, color);
    if (piece == SCENE_ITEM_PICKUP) {
        circle(view, origin, GLMS_XUP, GLMS_YUP, radius, color);
        circle(view, origin, GLMS_ZUP, GLMS_YUP, radius, color);
    } else if (piece != SCENE_PATH_NODE) {
        circle(view, physics_advance(origin, GLMS_YUP, height), GLMS_XUP, GLMS_ZUP, radius, color);
        for (int i = 0; i < 4; i++) {
            vec3s foot =
                physics_advance(feet, i & 1 ? GLMS_XUP : GLMS_ZUP, i & 2 ? radius : -radius);
            viewport_tool_line(view, foot, physics_advance(foot, GLMS_YUP, height - LIFT), color);
        }
        vec3s front =
            glms_vec3_scale(glms_vec3(matrix.col[2]), piece == SCENE_PLAYER_START ? -1 : 1);
        pointer(view, feet, front, 1.2f, color);
    }
}

static void outline_links(Viewport *view, OrrEntity node, vec3s from, UiColor color) {
    const OrrWorld *world = view->panel->world;
    const OrrPawnSpawner *spawner = orr_entity_get(world, node, SCENE_PAWN_SPAWNER);
    size_t count = 1;
    const OrrEntity *links = spawner ? &spawner->path : scene_path_links(world, node, &count);
    for (size_t i = 0; i < count; i++) {
        if (orr_entity_alive(world, links[i])) {
            outline_link(view, from, glms_vec3(scene_world_matrix(world, links[i]).col[3]), color);
        }
    }
}

static OrrComponent shown_piece(const OrrWorld *world, OrrEntity node) {
    return scene_is_shown(world, node) ? scene_piece_of(world, node) : 0;
}

void pieces_guides(Viewport *view, void *state) {
    (void)state;
    const OrrWorld *world = view->panel->world;
    BASE_EACH (node, &viewport_shared(view)->markers.entities) {
        OrrComponent piece = view->lines.count < MOST_LINES ? shown_piece(world, *node) : 0;
        if (piece && orr_entity_get(world, *node, SCENE_ZONE)) {
            outline_zone(view, *node, piece, pieces_color(world, piece));
        } else if (piece) {
            mat4s matrix = scene_world_matrix(world, *node);
            outline_piece(view, piece, matrix, pieces_color(world, piece));
            outline_links(view, *node, glms_vec3(matrix.col[3]), pieces_color(world, piece));
        }
    }
}

static void fill_zone(const Viewport *view, const SceneZone *zone, UiColor color) {
    vec3s corners[CIRCLE_STEPS];
    if (zone->settings.shape == ORR_SPHERE_ZONE) {
        for (int i = 0; i < CIRCLE_STEPS; i++) {
            float angle = 2 * GLM_PIf * (float)i / CIRCLE_STEPS, radius = zone->half_size.x;
            corners[i] = physics_advance(zone->center, view->lens.right, radius * cosf(angle));
            corners[i] = physics_advance(corners[i], view->lens.up, radius * sinf(angle));
        }
        viewport_draw_polygon(view, corners, CIRCLE_STEPS, color);
        return;
    }
    for (int face = 0; face < 6; face++) {
        int side = (face & 1) << face / 2, u = 1 << (face / 2 + 1) % 3, v = 1 << (face / 2 + 2) % 3;
        int order[] = {side, side | u, side | u | v, side | v};
        for (int i = 0; i < 4; i++) {
            corners[i] = corner_of(zone, order[i], 0);
        }
        viewport_draw_polygon(view, corners, 4, ui_color_fade(color, 0.6f));
    }
}

void pieces_draw_selection(const Viewport *view) {
    const Panel *panel = view->panel;
    const OrrEntity *nodes = edit_selection_entities(panel->selection);
    for (size_t i = 0; i < BASE_MIN(edit_selection_count(panel->selection), MOST_FILLED); i++) {
        SceneZone zone;
        if (scene_zone_of(panel->world, nodes[i], &zone)) {
            fill_zone(view, &zone,
                      pieces_color(panel->world, scene_piece_of(panel->world, nodes[i])));
            ui_report(panel->ui, "Zone", view->rect, NULL, UI_STATE_STATIC);
        }
    }
}
