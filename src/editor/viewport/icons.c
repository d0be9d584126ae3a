/// A view shows the nearest few hundred icons, and looks through a thousand more each frame
/// until it has seen them all.
#include "editor/viewport/view.h"

#include "base/hash.h"
#include "base/math.h"
#include "edit/hud.h"
#include "edit/inspect.h"
#include "editor/hierarchy/terms.h"
#include "editor/node_icon.h"
#include "scene/library.h"
#include "scene/lighting.h"
#include "scene/pieces.h"
#include "scene/shown.h"
#include "scene/transform.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_SHOWN = 200, CONSIDERED_A_FRAME = 1024 };
#define RADIUS 13.0f
#define MARKER_RADIUS 9.0f

static bool always_has_icon(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_LIGHT) || orr_entity_get(world, node, SCENE_CAMERA) ||
           orr_entity_get(world, node, SCENE_PARTICLES) || scene_piece_of(world, node) ||
           orr_entity_get(world, node, SCENE_DECAL) ||
           orr_entity_get(world, node, SCENE_REFLECTION_PROBE);
}

static bool is_meshless(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_TRANSFORM) &&
           (!orr_entity_get(world, node, SCENE_MESH) || always_has_icon(world, node));
}

/// A node that only holds others needs no marker, and nor does a model's bone, or an internal
/// that is just where its parent is.
static bool deserves_marker(const Panel *panel, OrrEntity node) {
    const OrrWorld *world = panel->world;
    const float *offset =
        ((const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM))->translation;
    if (offset[0] == 0 && offset[1] == 0 && offset[2] == 0 &&
        inspect_host(edit_document_model(panel->document), node).index) {
        return false;
    }
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, node, &count);
    for (; count && components[count - 1] >= SCENE_COMPONENT_END; count--) {
        const OrrComponentDesc *desc =
            orr_registry_get(orr_world_registry(world), components[count - 1]);
        if (!(desc->flags & ORR_COMPONENT_HIDDEN)) {
            return true;
        }
    }
    return !orr_entity_child_count(world, node) && !orr_entity_get(world, node, SCENE_PREFAB_PART);
}

static float radius_of(const OrrWorld *world, OrrEntity node) {
    return always_has_icon(world, node) ? RADIUS : MARKER_RADIUS;
}

/// The lamps and emitters of every instance would bury a level, so only the active one shows its.
static bool is_shut_in_prefab(const Panel *panel, OrrEntity node) {
    return viewport_closed_instance(panel, node).index &&
           !edit_selection_has(panel->selection, node);
}

/// Returns whether the node has an icon in view, nearer than `limit`.
static bool locate(const ViewportIcons *icons, OrrEntity node, float limit, ViewportIcon *icon) {
    const ViewportIconsDesc *desc = &icons->desc;
    const OrrWorld *world = desc->panel->world;
    const ScenePlacement *placement = orr_entity_get(world, node, SCENE_PLACEMENT);
    if (!placement) {
        return false;
    }
    vec3s position = {{placement->matrix.m30, placement->matrix.m31, placement->matrix.m32}};
    float depth = viewport_lens_depth(&desc->lens, position);
    vec2s point;
    if (depth >= limit || !viewport_lens_project(&desc->lens, position, &point) ||
        !ui_rect_contains(ui_rect_inset(desc->rect, -RADIUS, -RADIUS), viewport_point(point))) {
        return false;
    }
    *icon = (ViewportIcon){node, viewport_point(point), depth};
    return scene_is_shown(world, node) &&
           (!icons->filter || inspect_search_matches(icons->filter, node)) &&
           (desc->markers || !is_shut_in_prefab(desc->panel, node)) &&
           !edit_hud_is_node(world, node) &&
           (always_has_icon(world, node) ||
            (desc->markers && is_meshless(world, node) && deserves_marker(desc->panel, node)));
}

static int farthest_first(const void *first, const void *second) {
    const ViewportIcon *a = first, *b = second;
    if (a->depth != b->depth) {
        return a->depth > b->depth ? -1 : 1;
    }
    return (a->node.index > b->node.index) - (a->node.index < b->node.index);
}

/// Returns whether the view, the world or the Filter has changed since the last call.
static bool note_changes(ViewportIcons *icons, const ViewportIconsDesc *desc) {
    const ViewportLens *was = &icons->desc.lens, *lens = &desc->lens;
    const char *query = desc->markers ? editor_filter_text(desc->panel->editor) : "";
    uint64_t version = base_hash(query, strlen(query),
                                 world_version(desc->panel->world) +
                                     edit_selection_version(desc->panel->selection));
    bool same = glms_vec3_eqv(was->eye, lens->eye) && glms_vec3_eqv(was->back, lens->back) &&
                glms_vec3_eqv(was->up, lens->up) && glms_vec2_eqv(was->size, lens->size) &&
                was->point_size == lens->point_size && was->orthographic == lens->orthographic &&
                version == icons->seen_version && desc->markers == icons->desc.markers &&
                desc->nodes == icons->desc.nodes;
    icons->desc = *desc;
    icons->seen_version = version;
    return !same;
}

/// NULL if there are no icons.
static const EntityArray *candidates(ViewportIcons *icons, const ViewportIconsDesc *desc) {
    ViewportRoster *roster = &icons->meshless;
    if (!desc->markers) {
        viewport_roster_close(roster);
        return desc->nodes;
    }
    if (!roster->watch) {
        WorldWatchDesc watched = {{SCENE_MESH, SCENE_LIGHT, SCENE_CAMERA}, .hierarchy = true};
        viewport_roster_open(roster, desc->panel->world, &watched);
        roster->test = is_meshless;
    }
    viewport_roster_update(roster);
    return &roster->entities;
}

/// Returns the depth that another must be under to be among them.
static float keep_nearest(ViewportIcons *icons) {
    ViewportIcon *items = icons->shown.items;
    if (!icons->shown.count) {
        return INFINITY;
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
    return icons->shown.count == MOST_SHOWN ? items[0].depth : INFINITY;
}

/// Lights, cameras, pieces and the active node always show.
static void thin_out(ViewportIcons *icons) {
    const Panel *panel = icons->desc.panel;
    OrrEntity active = edit_selection_active(panel->selection);
    UiPoint taken[MOST_SHOWN];
    size_t count = 0;
    for (size_t i = icons->shown.count; i-- > 0;) {
        ViewportIcon *icon = &icons->shown.items[i];
        for (size_t other = 0; other < count && !icon->covered; other++) {
            float x = taken[other].x - icon->point.x, y = taken[other].y - icon->point.y;
            icon->covered = x * x + y * y < 3 * MARKER_RADIUS * MARKER_RADIUS;
        }
        icon->covered = icon->covered && !orr_entity_equal(icon->node, active) &&
                        !always_has_icon(panel->world, icon->node);
        if (!icon->covered) {
            taken[count++] = icon->point;
        }
    }
}

void viewport_icons_update(ViewportIcons *icons, const ViewportIconsDesc *desc) {
    const EntityArray *markers = candidates(icons, desc);
    bool changed = note_changes(icons, desc);
    icons->filter = desc->markers ? editor_filter(desc->panel->editor) : NULL;
    icons->highlight = desc->markers ? editor_highlight(desc->panel->editor) : NULL;
    if (!markers) {
        icons->shown.count = 0;
        return;
    }
    icons->unseen = changed ? markers->count : BASE_MIN(icons->unseen, markers->count);

    size_t kept = 0;
    float farthest = -INFINITY;
    BASE_EACH (icon, &icons->shown) {
        if (locate(icons, icon->node, INFINITY, &icons->shown.items[kept])) {
            farthest = fmaxf(farthest, icons->shown.items[kept++].depth);
        }
    }
    icons->shown.count = kept;
    float limit = kept < MOST_SHOWN ? INFINITY : farthest;
    for (int i = 0; i < CONSIDERED_A_FRAME && icons->unseen > 0; i++, icons->unseen--) {
        ViewportIcon icon;
        icons->cursor = (icons->cursor + 1) % markers->count;
        if (locate(icons, markers->items[icons->cursor], limit, &icon)) {
            base_array_push(&icons->shown, icon);
            limit = icons->shown.count < (size_t)2 * MOST_SHOWN ? limit : keep_nearest(icons);
        }
    }
    keep_nearest(icons);
    if (desc->markers) {
        thin_out(icons);
    }
    if (icons->unseen > 0) {
        editor_request_redraw(desc->panel->editor);
    }
}

void viewport_icons_free(ViewportIcons *icons) {
    viewport_roster_close(&icons->meshless);
    base_array_free(&icons->shown);
    *icons = (ViewportIcons){0};
}

static NodeIcon face_of(const Panel *panel, OrrEntity node) {
    static const char *const light_icons[] = {[SCENE_POINT] = "lightbulb",
                                              [SCENE_SPOT] = "spotlight-beam",
                                              [SCENE_DIRECTIONAL] = "white-balance-sunny"};
    const SceneLight *light = orr_entity_get(panel->world, node, SCENE_LIGHT);
    if (light) {
        // Its colour tints its icon, but a dark one must still show.
        return (NodeIcon){light_icons[light->type],
                          ui_color_mix(ui_color_from_linear(light->color, 1), 0xfff0c0ffu, 0.4f)};
    }
    if (orr_entity_get(panel->world, node, SCENE_CAMERA)) {
        return (NodeIcon){"video", UI_COLOR_TEXT};
    }
    if (always_has_icon(panel->world, node)) {
        return editor_node_icon(panel->world, node, false);
    }
    const InspectModel *model = edit_document_model(panel->document);
    uint32_t number = inspect_archetype_of(model, node);
    const InspectArchetype *archetype = number ? inspect_archetype(model, number) : NULL;
    return archetype && (archetype->declared || archetype->set->feature_count)
               ? editor_kind_icon(archetype->icon, archetype->color)
               : (NodeIcon){"crosshairs", UI_COLOR_TEXT_DIM};
}

static void draw_icon(const ViewportIcons *icons, const ViewportIcon *icon, bool hovered) {
    const Panel *panel = icons->desc.panel;
    Ui *ui = panel->ui;
    NodeIcon face = face_of(panel, icon->node);
    float radius = radius_of(panel->world, icon->node);
    bool dimmed = icons->highlight && !inspect_search_matches(icons->highlight, icon->node);
    float opacity = dimmed                                                   ? 0.25f
                    : orr_entity_get(panel->world, icon->node, SCENE_LOCKED) ? 0.4f
                                                                             : 1;
    bool selected = edit_selection_has(panel->selection, icon->node);
    UiPoint point = {roundf(icon->point.x), roundf(icon->point.y)};

    ui_draw_disc(ui, point, radius, ui_color_fade(UI_COLOR_OVERLAY, opacity * 0.85f));
    if (selected || hovered) {
        ui_draw_circle(ui, point, radius, selected ? VIEWPORT_SELECTED_COLOR : UI_COLOR_TEXT, 1.5f);
    }
    ui_draw_icon(ui, point, face.name, radius + 3, ui_color_fade(face.color, opacity));

    SceneLabel storage;
    const char *name = scene_label(panel->world, icon->node, &storage);
    if (hovered) {
        float width = fminf(ui_text_width(ui, name, UI_FONT_SMALL) + 2 * UI_PADDING, 240);
        UiRect tag = {roundf(point.x - width / 2), point.y + radius + UI_GAP, width, 20};
        ui_draw_rect(ui, tag, UI_COLOR_OVERLAY, UI_RADIUS);
        ui_draw_text(ui, tag, name, (UiTextStyle){UI_FONT_SMALL, .align = UI_ALIGN_CENTER});
    }
    ui_report(ui, name, viewport_square(point, radius), NULL, selected ? UI_STATE_SELECTED : 0);
}

void viewport_icons_draw(const ViewportIcons *icons, OrrEntity hovered) {
    const Panel *panel = icons->desc.panel;
    ui_push_name(panel->ui, "Icons");
    BASE_EACH (icon, &icons->shown) {
        if (!icon->covered) {
            draw_icon(icons, icon, orr_entity_equal(icon->node, hovered));
        }
    }
    ui_pop_id(panel->ui);
}

OrrEntity viewport_icon_at(const ViewportIcons *icons, UiPoint point) {
    for (size_t i = icons->shown.count; i-- > 0;) {
        const ViewportIcon *icon = &icons->shown.items[i];
        const OrrWorld *world = icons->desc.panel->world;
        float distance = hypotf(icon->point.x - point.x, icon->point.y - point.y);
        if (!icon->covered && distance <= RADIUS && distance <= radius_of(world, icon->node) &&
            viewport_is_movable(world, icon->node)) {
            return icon->node;
        }
    }
    return ORR_NO_ENTITY;
}

void viewport_icons_within(const ViewportIcons *icons, UiRect rect, EntityArray *nodes) {
    BASE_EACH (icon, &icons->shown) {
        if (ui_rect_contains(rect, icon->point) &&
            viewport_is_movable(icons->desc.panel->world, icon->node)) {
            base_array_push(nodes, icon->node);
        }
    }
}
