/// The palette. A click places the chosen piece where its ghost is. A drag sizes a zone, or turns
/// what has a front.
#include "editor/pieces/pieces.h"

#include "asset/project.h"
#include "asset/sound.h"
#include "base/math.h"
#include "base/path.h"
#include "physics/pose.h"
#include "scene/transform.h"
#include "ui/widgets.h"

#include <string.h>

enum { MOST_KINDS = 32 };

#define LEAST_SIZE 0.25f
/// How far below the rim of a basin its water stands.
#define FREEBOARD 0.2f
/// A picked normal is no surer than this.
#define FINEST_YAW (GLM_PIf / 720)

typedef struct Palette {
    uint32_t kind;
    OrrName files[MOST_KINDS]; ///< The last that was chosen for each kind.
    OrrName start;

    bool is_anchored;
    RenderHit anchor; ///< Where the button went down.

    bool has_ghost;
    EditPiece piece;
    vec3s position;
} Palette;

static const EditPieceKind *kind_of(const Palette *palette) {
    return &edit_piece_kinds[palette->kind];
}

// The strip

static void file_combo(Viewport *view, Palette *palette, const char *label, const char *none,
                       const char *extensions) {
    Ui *ui = view->panel->ui;
    AssetProject *project = view->panel->project;
    AssetList files = asset_catalog_list(asset_project_catalog(project), ui_arena(ui));
    const char *own = edit_document_path(view->panel->document);
    const char **options = BASE_ARENA_NEW(ui_arena(ui), const char *, files.count + 2);
    OrrName *chosen = &palette->files[palette->kind];
    int count = 0, index = 0;
    options[count++] = none;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = files.items[i].path;
        if (base_path_has_any_extension(path, extensions) && !(own && strcmp(own, path) == 0)) {
            options[count] = asset_project_short_path(project, path);
            index = strcmp(options[count], orr_name_text(*chosen)) == 0 ? count : index;
            count++;
        }
    }
    ui_divider(ui);
    if (ui_combo(ui, label, &index, options)) {
        *chosen = index ? orr_name(options[index]) : 0;
        palette->start = 0;
    }
    ui_tooltip(ui, label, 0);
}

static void options(Viewport *view, void *state) {
    Palette *palette = state;
    Ui *ui = view->panel->ui;
    for (uint32_t i = 0; i < edit_piece_kind_count; i++) {
        const EditPieceKind *kind = &edit_piece_kinds[i];
        UiButton button = {kind->icon, .kind = UI_BUTTON_FLAT, .icon_only = true,
                           .color = pieces_color(view->panel->world, kind->component),
                           .on = i == palette->kind};
        ui_same_line(ui);
        if (ui_button_with(ui, kind->title, button)) {
            palette->kind = i;
        }
    }
    OrrComponent component = kind_of(palette)->component;
    if (component == SCENE_LEVEL_PORTAL) {
        file_combo(view, palette, "Level", "This level", ".gltf .glb");
    } else if (component == SCENE_EMITTER) {
        file_combo(view, palette, "Sound", "No sound", ASSET_SOUND_EXTENSIONS);
    } else if (kind_of(palette)->size.x == 0 && component != SCENE_PATH_NODE) {
        file_combo(view, palette, "Prefab", "No prefab", ".gltf .glb");
    }
}

void pieces_begin_portal(Editor *editor, OrrName level, OrrName start) {
    Viewport *view = viewport_current(editor);
    Palette *palette = viewport_tool_state(view, &pieces_tool);
    palette->kind = edit_piece_kind_of(SCENE_LEVEL_PORTAL);
    palette->files[palette->kind] = level;
    palette->start = start;
    viewport_tool_choose(view, &pieces_tool);
    editor_show_panel(editor, view->panel->name);
}

// The ghost

static float snapped(float value, float step) {
    return step > 0 ? roundf(value / step) * step : value;
}

static bool is_wall(RenderHit hit) {
    return fabsf(hit.normal.y) < 0.5f;
}

/// Dragged from rim to rim, water fills the basin between.
static void fill_basin(Viewport *view, Palette *palette, float rim) {
    vec2s point;
    RenderHit bed;
    vec3s middle = {{palette->position.x, rim, palette->position.z}};
    if (viewport_lens_project(&view->lens, middle, &point) &&
        viewport_find_surface(view, viewport_point(point), 0, &bed) &&
        bed.position.y < rim - 2 * FREEBOARD) {
        palette->piece.size.y = fmaxf(rim - bed.position.y + 1, 4);
        palette->position.y = rim - FREEBOARD - palette->piece.size.y / 2;
    }
}

/// `drag` runs along the floor or the wall, and is zero for a click.
static void shape_zone(Viewport *view, Palette *palette, RenderHit hit, vec3s drag) {
    EditPiece *piece = &palette->piece;
    bool is_dragged = !glms_vec3_eq(drag, 0);
    piece->size = kind_of(palette)->size;
    palette->position = physics_advance(hit.position, drag, 0.5f);
    if (is_wall(hit)) {
        piece->yaw = snapped(atan2f(hit.normal.x, hit.normal.z), FINEST_YAW);
        vec3s out = {{sinf(piece->yaw), 0, cosf(piece->yaw)}};
        if (is_dragged) {
            piece->size.x = fmaxf(hypotf(drag.x, drag.z), 1);
            piece->size.y = fmaxf(fabsf(drag.y), LEAST_SIZE);
        }
        palette->position = physics_advance(palette->position, out, piece->size.z / 2);
        return;
    }
    if (is_dragged) {
        piece->yaw = 0;
        piece->size.x = fmaxf(fabsf(drag.x), LEAST_SIZE);
        piece->size.z = fmaxf(fabsf(drag.z), LEAST_SIZE);
    }
    palette->position.y += piece->size.y / 2;
    if (is_dragged && kind_of(palette)->component == SCENE_WATER_ZONE) {
        fill_basin(view, palette, hit.position.y);
    }
}

static void shape(Viewport *view, Palette *palette, RenderHit hit, const ViewportPointer *pointer) {
    const EditPieceKind *kind = kind_of(palette);
    vec3s drag = {0}, end, back = view->lens.back;
    if (pointer->dragged &&
        viewport_lens_meet_plane(&view->lens, viewport_vector(pointer->position), hit.position,
                                 is_wall(hit) ? hit.normal : GLMS_YUP, &end)) {
        for (int i = 0; i < 3; i++) {
            drag.raw[i] = snapped(end.raw[i] - hit.position.raw[i], viewport_steps(view).distance);
        }
    }
    palette->piece = (EditPiece){palette->kind, snapped(atan2f(back.x, back.z), GLM_PI_2f),
                                 .file = palette->files[palette->kind], .start = palette->start};
    palette->position = hit.position;
    if (kind->size.x > 0) {
        shape_zone(view, palette, hit, drag);
    } else if (kind->component == SCENE_ITEM_PICKUP || kind->component == SCENE_PATH_NODE) {
        palette->piece.yaw = 0;
        palette->position.y += kind->component == SCENE_ITEM_PICKUP ? EDIT_PICKUP_HEIGHT : 0;
    } else if (hypotf(drag.x, drag.z) > 0) {
        float front = kind->component == SCENE_PLAYER_START ? -1 : 1;
        palette->piece.yaw = snapped(atan2f(front * drag.x, front * drag.z), glm_rad(15));
    }
}

static mat4s matrix_of(const Palette *palette) {
    return glms_rotate_y(glms_translate_make(palette->position), palette->piece.yaw);
}

// Paths

/// What a new path node would follow on from, or none.
static OrrEntity path_tail(const Viewport *view, const Palette *palette) {
    OrrEntity active = edit_selection_active(view->panel->selection);
    return kind_of(palette)->component == SCENE_PATH_NODE &&
                   edit_can_lead(view->panel->world, active)
               ? active
               : ORR_NO_ENTITY;
}

static OrrEntity path_node_at(const Viewport *view, const Palette *palette, UiPoint point) {
    OrrEntity node = viewport_icon_at(&view->icons, point);
    return kind_of(palette)->component == SCENE_PATH_NODE && edit_can_lead(view->panel->world, node)
               ? node
               : ORR_NO_ENTITY;
}

static vec3s position_of(const Viewport *view, OrrEntity node) {
    return glms_vec3(scene_world_matrix(view->panel->world, node).col[3]);
}

static void place(Viewport *view, const Palette *palette, OrrEntity existing) {
    EditDocument *document = view->panel->document;
    OrrEntity active = edit_selection_active(view->panel->selection);
    OrrEntity pair[] = {path_tail(view, palette), existing};
    if (!existing.index) {
        edit_post(document,
                  &(EditCommand){EDIT_OPERATE, &active, active.index != 0,
                                 .operation = &edit_place_piece, .position = &palette->position,
                                 .value = &palette->piece, .value_size = sizeof palette->piece});
        return;
    }
    if (pair[0].index && orr_entity_get(view->panel->world, existing, SCENE_PATH_NODE)) {
        edit_post(document, &(EditCommand){EDIT_OPERATE, pair, 2, .operation = &edit_link_path});
    }
    edit_post(document, &(EditCommand){EDIT_SELECT, &existing, 1});
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Palette *palette = state;
    if (pointer->hovered || pointer->pressed) {
        palette->is_anchored = viewport_tool_surface(view, pointer->position, &palette->anchor);
    }
    palette->has_ghost =
        palette->is_anchored && (pointer->hovered || pointer->held || pointer->released);
    if (!palette->has_ghost) {
        return;
    }
    shape(view, palette, palette->anchor, pointer);
    OrrEntity existing = path_node_at(view, palette, pointer->position);
    palette->position = existing.index ? position_of(view, existing) : palette->position;
    if (pointer->released) {
        place(view, palette, existing);
    }
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const Palette *palette = state;
    const EditPieceKind *kind = kind_of(palette);
    if (!palette->has_ghost) {
        return;
    }
    UiColor color = pieces_color(view->panel->world, kind->component);
    vec3s size = palette->piece.size, half = glms_vec3_scale(size, 0.5f);
    SceneBounds bounds = {glms_vec3_negate(half), half};
    const char *hint = "Click to place. Drag along a floor or a wall to size it. Escape leaves.";
    mat4s matrix = matrix_of(palette);
    if (kind->component == SCENE_PATH_NODE) {
        bounds = (SceneBounds){{{-0.2f, 0, -0.2f}}, {{0.2f, 0.1f, 0.2f}}};
        hint = "Click to go on from the selected node or pawn, or on a node to join it. "
               "Escape ends the path.";
    } else if (kind->component == SCENE_ITEM_PICKUP) {
        bounds = (SceneBounds){{{-0.2f, -0.2f, -0.2f}}, {{0.2f, 0.2f, 0.2f}}};
        viewport_draw_line(view, palette->position, palette->anchor.position, color, 1);
        hint = "Click to place. Escape leaves.";
    } else if (kind->size.x == 0) {
        bounds = (SceneBounds){{{-0.35f, 0, -0.35f}}, {{0.35f, 1.8f, 0.35f}}};
        float front = kind->component == SCENE_PLAYER_START ? -1 : 1;
        vec3s arrow[] = {
            {{-0.3f, 0, 0.5f * front}}, {{0, 0, 1.2f * front}}, {{0.3f, 0, 0.5f * front}}};
        for (size_t i = 0; i < ORR_COUNT(arrow); i++) {
            arrow[i] = glms_mat4_mulv3(matrix, arrow[i], 1);
        }
        viewport_draw_polygon(view, arrow, ORR_COUNT(arrow), color);
        hint = "Click to place. Drag the way that it should face. Escape leaves.";
    }
    if (path_tail(view, palette).index) {
        viewport_draw_line(view, position_of(view, path_tail(view, palette)), palette->position,
                           color, 1.5f);
    }
    viewport_draw_ghost(view, bounds, matrix, color);
    viewport_draw_readout(view, pointer->dragged && size.x > 0
                                    ? ui_format(view->panel->ui, "%.3g × %.3g × %.3g m",
                                                (double)size.x, (double)size.y, (double)size.z)
                                    : kind->title);
    editor_set_hint(view->panel->editor, hint);
}

static bool escape(Viewport *view, void *state) {
    return path_tail(view, state).index &&
           edit_post(view->panel->document, &(EditCommand){EDIT_SELECT});
}

const ViewportToolDesc pieces_tool = {
    {"tool-pieces", "Pieces", "View/Tools", 140, "gamepad-variant", "P",
     .help = "Places player starts, pawns, pickups, paths, portals and zones."},
    .state_size = sizeof(Palette),
    .options = options,
    .use = use,
    .draw = draw,
    .escape = escape,
    .guides = pieces_guides,
};
