/// Showing and picking brushes, which have no mesh of their own. Those that subtract or intersect
/// may leave no face at all, so they have an outline.
#include "editor/brushes/brushes.h"

#include "base/math.h"
#include "scene/shown.h"
#include "scene/transform.h"

#include <stdlib.h>

enum { MOST_OUTLINES = 300, MOST_SELECTED = 64 };
/// In points: the least size at which a brush is outlined, and how near a click must be.
#define LEAST_SIZE 16.0f
#define REACH 4.0f

typedef struct Outlined {
    OrrEntity brush;
    BrushSolid *solid;
    float size; ///< On the screen.
} Outlined;

typedef struct Guides {
    Viewport *view; ///< While it is being filled.
    BASE_ARRAY(Outlined) outlined;
} Guides;

UiColor brushes_color(SceneBrushOperation operation) {
    return operation == SCENE_ADD        ? UI_COLOR_ACCENT
           : operation == SCENE_SUBTRACT ? UI_COLOR_ERROR
                                         : UI_COLOR_SUCCESS;
}

static mat4s parent_matrix(const Viewport *view, OrrEntity brush) {
    return scene_world_matrix(view->panel->world, orr_entity_parent(view->panel->world, brush));
}

/// The corners last for the frame.
static vec3s *place_facet(const Viewport *view, const BrushSolid *solid, const BrushFacet *facet,
                          mat4s matrix) {
    vec3s *corners = BASE_ARENA_NEW(ui_arena(view->panel->ui), vec3s, facet->corner_count + 1);
    for (size_t i = 0; i <= facet->corner_count; i++) {
        vec3s corner = solid->corners.items[facet->first_corner + i % facet->corner_count];
        corners[i] = glms_mat4_mulv3(matrix, corner, 1);
    }
    return corners;
}

void brushes_draw_solid(const Viewport *view, BrushSolid *solid, mat4s matrix, UiColor color) {
    vec3s eye = glms_vec3_scale(view->lens.back, 1e6f);
    eye = glms_mat4_mulv3(glms_mat4_inv(matrix), view->lens.orthographic ? eye : view->lens.eye, 1);
    brush_solid_outline(solid);
    BASE_EACH (facet, &solid->facets) {
        vec3s toward = glms_vec3_sub(eye, solid->corners.items[facet->first_corner]);
        bool shows = glms_vec3_dot(toward, brush_side_normal(facet->side)) > 0;
        viewport_draw_polygon(view, place_facet(view, solid, facet, matrix), facet->corner_count,
                              ui_color_fade(color, shows ? 1 : 0.25f));
    }
}

void brushes_draw_face(const Viewport *view, BrushFace face, UiColor color) {
    BrushSolid *solid =
        brushes_level(view) ? brush_solid_of(brushes_level(view), face.brush) : NULL;
    if (!solid) {
        return;
    }
    brush_solid_outline(solid);
    BASE_EACH (facet, &solid->facets) {
        if (facet->side->surface == face.surface) {
            viewport_draw_polygon(view,
                                  place_facet(view, solid, facet, parent_matrix(view, face.brush)),
                                  facet->corner_count, color);
        }
    }
}

void brushes_draw_cursor(const Viewport *view, const BrushesPlane *plane, UiColor color) {
    vec3s at = glms_mat4_mulv3(plane->matrix, plane->point, 1);
    float size = 14 * viewport_lens_point_size(&view->lens, at);
    for (int i = 1; i < 3; i++) {
        vec3s arm = glms_vec3_scale_as(glms_vec3(plane->matrix.col[(plane->axis + i) % 3]), size);
        viewport_draw_line(view, glms_vec3_sub(at, arm), glms_vec3_add(at, arm), color, 2);
    }
}

/// Brought towards the eye, so that the faces which it lies on don't hide it.
static vec3s lifted(const Viewport *view, vec3s position) {
    float lift = 3 * fabsf(viewport_lens_point_size(&view->lens, position));
    return glms_vec3_add(position,
                         glms_vec3_scale(viewport_lens_toward(&view->lens, position), lift));
}

/// A brush in a closed prefab instance stands for the instance.
static OrrEntity stands_for(const Panel *panel, OrrEntity brush) {
    OrrEntity instance = viewport_closed_instance(panel, brush);
    return instance.index ? instance : brush;
}

/// Outlines would clutter a finished level, so they wait for a brush tool, or for the brush, a
/// sibling brush or their parent to be active.
static bool is_worked_on(const Viewport *view, OrrEntity brush) {
    const OrrWorld *world = view->panel->world;
    const ViewportToolDesc *tool = viewport_tool(view);
    if (tool == &brushes_draw_tool || tool == &brushes_push_tool || tool == &brushes_clip_tool) {
        return orr_entity_equal(stands_for(view->panel, brush), brush);
    }
    OrrEntity group = edit_selection_active(view->panel->selection);
    group = orr_entity_get(world, group, SCENE_BRUSH) ? orr_entity_parent(world, group) : group;
    return orr_entity_equal(group, orr_entity_parent(world, brush));
}

static void consider(void *user, OrrEntity brush, BrushSolid *solid) {
    Guides *guides = user;
    const Viewport *view = guides->view;
    if (solid->brush.operation == SCENE_ADD || !is_worked_on(view, brush)) {
        return;
    }
    mat4s matrix = scene_world_matrix(view->panel->world, brush);
    vec3s middle = glms_vec3(matrix.col[3]);
    float metres = glms_vec3_norm(glms_decompose_scalev(matrix));
    float depth = viewport_lens_depth(&view->lens, middle);
    float size = metres / fmaxf(fabsf(viewport_lens_point_size(&view->lens, middle)), 1e-6f);
    if (scene_is_shown(view->panel->world, brush) && (view->lens.orthographic || depth > -metres) &&
        size > LEAST_SIZE) {
        base_array_push(&guides->outlined, (Outlined){brush, solid, size});
    }
}

static int largest_first(const void *a, const void *b) {
    float x = ((const Outlined *)a)->size, y = ((const Outlined *)b)->size;
    return (x < y) - (x > y);
}

static void find_outlined(Viewport *view, Guides *guides) {
    guides->view = view;
    guides->outlined.count = 0;
    if (brushes_level(view) && base_cvar_bool(view->panel->settings, "brushes")) {
        brush_visit(brushes_level(view), consider, guides);
    }
    if (guides->outlined.count > MOST_OUTLINES) {
        qsort(guides->outlined.items, guides->outlined.count, sizeof(Outlined), largest_first);
        guides->outlined.count = MOST_OUTLINES;
    }
    BASE_EACH (each, &guides->outlined) {
        brush_solid_outline(each->solid);
    }
}

static void add_lines(Viewport *view, BrushSolid *solid, mat4s matrix, UiColor color) {
    brush_solid_outline(solid);
    BASE_EACH (facet, &solid->facets) {
        const vec3s *corners = place_facet(view, solid, facet, matrix);
        for (size_t i = 0; i < facet->corner_count; i++) {
            viewport_tool_line(view, lifted(view, corners[i]), lifted(view, corners[i + 1]), color);
        }
    }
}

static void add_guides(Viewport *view, void *state) {
    Guides *guides = state;
    find_outlined(view, guides);
    BASE_EACH (each, &guides->outlined) {
        add_lines(view, each->solid, parent_matrix(view, each->brush),
                  brushes_color(each->solid->brush.operation));
    }
}

static void draw_selected(Viewport *view, void *state) {
    (void)state;
    EditSelection *selection = view->panel->selection;
    Level *level = viewport_tool(view) == &brushes_surface_tool ? NULL : brushes_level(view);
    size_t count = edit_selection_count(selection);
    for (size_t i = count - BASE_MIN(count, MOST_SELECTED); level && i < count; i++) {
        OrrEntity brush = edit_selection_entities(selection)[i];
        BrushSolid *solid = brush_solid_of(level, brush);
        if (!solid) {
            continue;
        }
        brush_solid_outline(solid);
        UiColor color = ui_color_fade(BRUSHES_SELECTED_COLOR, i + 1 == count ? 0.75f : 0.5f);
        BASE_EACH (facet, &solid->facets) {
            const vec3s *corners = place_facet(view, solid, facet, parent_matrix(view, brush));
            for (size_t j = 0; j < facet->corner_count; j++) {
                viewport_draw_line(view, corners[j], corners[j + 1], color, 1);
            }
        }
    }
}

/// Whether the point is on a part of the edge that is no deeper than `depth`.
static bool is_on_edge(const Viewport *view, UiPoint point, vec3s from, vec3s to, float depth) {
    ViewportRay ray = viewport_lens_ray(&view->lens, viewport_vector(point));
    vec3s edge = glms_vec3_sub(to, from), arm = glms_vec3_sub(ray.origin, from);
    float slant = glms_vec3_dot(edge, ray.direction);
    float share = (glms_vec3_dot(arm, edge) - slant * glms_vec3_dot(arm, ray.direction)) /
                  fmaxf(glms_vec3_norm2(edge) - slant * slant, 1e-12f);
    vec3s nearest = glms_vec3_lerpc(from, to, share);
    vec2s seen;
    return viewport_lens_project(&view->lens, nearest, &seen) &&
           glms_vec2_distance(seen, viewport_vector(point)) <= REACH &&
           viewport_lens_depth(&view->lens, nearest) <=
               depth + 4 * REACH * viewport_lens_point_size(&view->lens, nearest);
}

static OrrEntity outline_at(Viewport *view, Guides *guides, UiPoint point, RenderHit hit) {
    float depth = hit.entity.index ? viewport_lens_depth(&view->lens, hit.position) : INFINITY;
    find_outlined(view, guides);
    BASE_EACH (each, &guides->outlined) {
        BASE_EACH (facet, &each->solid->facets) {
            const vec3s *corners =
                place_facet(view, each->solid, facet, parent_matrix(view, each->brush));
            for (size_t i = 0; i < facet->corner_count; i++) {
                if (is_on_edge(view, point, corners[i], corners[i + 1], depth) &&
                    viewport_is_movable(view->panel->world, each->brush)) {
                    return each->brush;
                }
            }
        }
    }
    return ORR_NO_ENTITY;
}

static OrrEntity pick(Viewport *view, void *state, UiPoint point, RenderHit hit) {
    OrrEntity brush = outline_at(view, state, point, hit);
    return stands_for(view->panel,
                      brush.index ? brush : brushes_face_at(view, point, false).face.brush);
}

typedef struct Marquee {
    const Viewport *view;
    UiRect rect;
    EntityArray *nodes;
} Marquee;

static void take_if_within(void *user, OrrEntity brush, BrushSolid *solid) {
    const Marquee *marquee = user;
    const OrrWorld *world = marquee->view->panel->world;
    vec3s half = scene_brush_half_size(&solid->brush);
    bool within = scene_is_shown(world, brush) && viewport_is_movable(world, brush) &&
                  !orr_entity_get(world, brush, SCENE_PREFAB_PART);
    for (int corner = 0; within && corner < 8; corner++) {
        vec3s own = viewport_corner((SceneBounds){glms_vec3_negate(half), half}, corner);
        vec2s seen;
        within = viewport_lens_project(&marquee->view->lens,
                                       glms_mat4_mulv3(scene_world_matrix(world, brush), own, 1),
                                       &seen) &&
                 ui_rect_contains(marquee->rect, viewport_point(seen));
    }
    if (within) {
        base_array_push(marquee->nodes, brush);
    }
}

static void pick_within(Viewport *view, void *state, UiRect rect, EntityArray *nodes) {
    (void)state;
    if (brushes_level(view)) {
        brush_visit(brushes_level(view), take_if_within, &(Marquee){view, rect, nodes});
    }
}

static void close_guides(void *state) {
    base_array_free(&((Guides *)state)->outlined);
}

const ViewportToolDesc brushes_guides = {
    .no_button = true,
    .state_size = sizeof(Guides),
    .guides = add_guides,
    .overlay = draw_selected,
    .pick = pick,
    .pick_within = pick_within,
    .close = close_guides,
};
