/// The Surface tool: selects faces, and shows a card that edits them all at once.
#include "editor/brushes/brushes.h"

#include "base/math.h"
#include "scene/library.h"
#include "ui/fields.h"
#include "ui/list.h"
#include "ui/widgets.h"

enum { CARD_WIDTH = 280, CARD_ROWS = 9, MOST_DRAWN = 512 };

typedef struct Surfacing {
    BASE_ARRAY(BrushFace) faces;
    BrushFace hovered;
    bool removes; ///< The drag takes faces out of the selection.
} Surfacing;

// Selecting

static size_t index_of(const Surfacing *surfacing, BrushFace face) {
    size_t i = surfacing->faces.count;
    while (i-- > 0 && !(orr_entity_equal(surfacing->faces.items[i].brush, face.brush) &&
                        surfacing->faces.items[i].surface == face.surface)) {
    }
    return i;
}

static void set_selected(Surfacing *surfacing, BrushFace face, bool selected) {
    size_t at = index_of(surfacing, face);
    if (selected && at == SIZE_MAX && face.brush.index) {
        base_array_push(&surfacing->faces, face);
    } else if (!selected && at != SIZE_MAX) {
        base_array_remove(&surfacing->faces, at);
    }
}

static void select_brush(Surfacing *surfacing, OrrEntity brush, BrushSolid *solid) {
    if (solid) {
        brush_solid_outline(solid);
        BASE_EACH (facet, &solid->facets) {
            set_selected(surfacing, (BrushFace){brush, facet->side->surface}, true);
        }
    }
}

static void select_whole(const Viewport *view, Surfacing *surfacing, OrrEntity brush) {
    select_brush(surfacing, brush, brush_solid_of(brushes_level(view), brush));
}

static void forget_gone(const OrrWorld *world, Surfacing *surfacing) {
    size_t kept = 0;
    BASE_EACH (face, &surfacing->faces) {
        const SceneBrush *brush = orr_entity_get(world, face->brush, SCENE_BRUSH);
        if (brush && face->surface < SCENE_FIRST_CLIP + scene_brush_clip_count(brush)) {
            surfacing->faces.items[kept++] = *face;
        }
    }
    surfacing->faces.count = kept;
}

static void use(Viewport *view, void *state, const ViewportPointer *pointer) {
    Surfacing *surfacing = state;
    Ui *ui = view->panel->ui;
    forget_gone(view->panel->world, surfacing);
    if (!pointer->hovered && !pointer->pressed && !pointer->held) {
        return;
    }
    BrushFace face = surfacing->hovered = brushes_face_at(view, pointer->position, true).face;
    if (pointer->pressed) {
        surfacing->removes = ui_modifiers(ui) & MOD_CTRL && index_of(surfacing, face) != SIZE_MAX;
        surfacing->faces.count =
            ui_modifiers(ui) & (MOD_CTRL | MOD_SHIFT) ? surfacing->faces.count : 0;
    }
    if (pointer->pressed && ui_mouse(ui)->clicks == 2 && face.brush.index && !surfacing->removes) {
        select_whole(view, surfacing, face.brush);
    } else if (pointer->pressed || (pointer->held && pointer->dragged)) {
        set_selected(surfacing, face, !surfacing->removes);
    }
}

// The card

static void post(const Viewport *view, const Surfacing *surfacing, EditSurfaceChange change,
                 uint64_t gesture) {
    EditCommand command = edit_surfaces_change(ui_arena(view->panel->ui), surfacing->faces.items,
                                               surfacing->faces.count, &change);
    command.gesture = gesture;
    edit_post(view->panel->document, &command);
}

/// The last face's values, with what differs among the rest marked in `parts` and `flags`.
static EditSurfaceChange summarise(const OrrWorld *world, const Surfacing *surfacing) {
    BrushFace last = base_array_last(&surfacing->faces);
    EditSurfaceChange mixed = {.value = scene_surface_get(world, last.brush, last.surface)};
    BASE_EACH (face, &surfacing->faces) {
        SceneSurface each = scene_surface_get(world, face->brush, face->surface);
        for (uint32_t i = 0; i < 2; i++) {
            mixed.parts |= each.scale[i] != mixed.value.scale[i] ? EDIT_SURFACE_SCALE_U << i : 0;
            mixed.parts |= each.pan[i] != mixed.value.pan[i] ? EDIT_SURFACE_PAN_U << i : 0;
        }
        mixed.parts |= each.rotation != mixed.value.rotation ? EDIT_SURFACE_ROTATION : 0;
        mixed.parts |=
            orr_entity_equal(each.material, mixed.value.material) ? 0 : EDIT_SURFACE_MATERIAL;
        mixed.flags |= each.flags ^ mixed.value.flags;
    }
    return mixed;
}

static void material_row(const Viewport *view, const Surfacing *surfacing,
                         EditSurfaceChange mixed) {
    const OrrWorld *world = view->panel->world;
    Ui *ui = view->panel->ui;
    OrrEntity library = scene_library(world, SCENE_MATERIALS);
    size_t count = orr_entity_child_count(world, library) + 1;
    const char **names = BASE_ARENA_NEW(ui_arena(ui), const char *, count + 1);
    OrrEntity *materials = BASE_ARENA_NEW(ui_arena(ui), OrrEntity, count);
    int chosen = 0;
    names[0] = "The brush's";
    for (size_t i = 1; i < count; i++) {
        materials[i] = i == 1 ? orr_entity_first_child(world, library)
                              : orr_entity_next_sibling(world, materials[i - 1]);
        names[i] = scene_label(world, materials[i], BASE_ARENA_NEW(ui_arena(ui), SceneLabel, 1));
        chosen = orr_entity_equal(materials[i], mixed.value.material) ? (int)i : chosen;
    }
    chosen = mixed.parts & EDIT_SURFACE_MATERIAL ? -1 : chosen;
    ui_begin_property(ui, "Material", "Or drag one from the Library onto a face");
    if (ui_combo(ui, "Material", &chosen, names)) {
        post(view, surfacing,
             (EditSurfaceChange){EDIT_SURFACE_MATERIAL, .value = {materials[chosen]}}, 0);
    }
    ui_end_property(ui);
}

static void follow_edit(const Viewport *view, const Surfacing *surfacing, UiEdit edit,
                        EditSurfaceChange change) {
    uint64_t gesture = (uintptr_t)surfacing;
    if (edit.changed && !edit.cancelled) {
        post(view, surfacing, change, gesture);
    }
    if (edit.ended || edit.cancelled) {
        EditKind kind = edit.cancelled ? EDIT_CANCEL_GESTURE : EDIT_END_GESTURE;
        edit_post(view->panel->document, &(EditCommand){kind, .gesture = gesture});
    }
}

static void number_rows(const Viewport *view, const Surfacing *surfacing, EditSurfaceChange mixed) {
    Ui *ui = view->panel->ui;
    SceneSurface value = mixed.value;
    ui_begin_property(ui, "Scale", "Metres to a repeat of the texture. Negative mirrors it");
    UiEdit edit =
        ui_vector(ui, "Scale", value.scale, 2,
                  (UiNumber){.speed = 0.01, .mixed = mixed.parts / EDIT_SURFACE_SCALE_U & 3});
    follow_edit(view, surfacing, edit,
                (EditSurfaceChange){edit.elements * EDIT_SURFACE_SCALE_U, 0, value});
    ui_end_property(ui);

    ui_begin_property(ui, "Pan", "In repeats of the texture");
    edit = ui_vector(ui, "Pan", value.pan, 2,
                     (UiNumber){.speed = 0.005, .mixed = mixed.parts / EDIT_SURFACE_PAN_U & 3});
    follow_edit(view, surfacing, edit,
                (EditSurfaceChange){edit.elements * EDIT_SURFACE_PAN_U, 0, value});
    ui_end_property(ui);

    float degrees = glm_deg(value.rotation);
    ui_begin_property(ui, "Rotation", NULL);
    edit = ui_float(
        ui, "Rotation", &degrees,
        (UiNumber){.speed = 0.5, .unit = "°", .mixed = !!(mixed.parts & EDIT_SURFACE_ROTATION)});
    value.rotation = glm_rad(degrees);
    follow_edit(view, surfacing, edit, (EditSurfaceChange){EDIT_SURFACE_ROTATION, 0, value});
    ui_end_property(ui);
}

static void flag_rows(const Viewport *view, const Surfacing *surfacing, EditSurfaceChange mixed) {
    static const struct {
        const char *label, *help;
        uint32_t flag;
    } flags[] = {
        {"Texture lock", "The texture moves and turns with its brush", SCENE_SURFACE_LOCKED},
        {"Invisible", "It isn't drawn, but still collides", SCENE_SURFACE_INVISIBLE},
        {"No collision", "Things pass through it", SCENE_SURFACE_NO_COLLISION},
        {"Two-sided", "It is drawn from behind too", SCENE_SURFACE_TWO_SIDED},
    };
    Ui *ui = view->panel->ui;
    for (size_t i = 0; i < ORR_COUNT(flags); i++) {
        bool on = mixed.value.flags & flags[i].flag;
        ui_begin_property(ui, flags[i].label, flags[i].help);
        if (ui_checkbox(ui, flags[i].label, &on, mixed.flags & flags[i].flag)) {
            post(view, surfacing,
                 (EditSurfaceChange){0, flags[i].flag, {.flags = on ? flags[i].flag : 0}}, 0);
        }
        ui_end_property(ui);
    }
}

static void card(const Viewport *view, const Surfacing *surfacing) {
    Ui *ui = view->panel->ui;
    UiRect room = ui_rect_inset(view->rect, UI_PADDING, UI_PADDING);
    UiRect rect = {room.x, room.y, fminf(CARD_WIDTH, room.width),
                   fminf(CARD_ROWS * (UI_ROW_HEIGHT + UI_GAP) + 2 * UI_PADDING, room.height)};
    if (rect.width < 1 || rect.height < 1) {
        return;
    }
    ui_area(ui, "Card", rect); // So that a click between its fields doesn't reach the view.
    ui_draw_rect(ui, rect, UI_COLOR_PANEL, UI_RADIUS);
    ui_draw_outline(ui, rect, UI_COLOR_BORDER, UI_RADIUS, 1);
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "Surface", 0, 0, UI_REGION_PADDED);
    EditSurfaceChange mixed = summarise(view->panel->world, surfacing);
    material_row(view, surfacing, mixed);
    number_rows(view, surfacing, mixed);
    flag_rows(view, surfacing, mixed);
    if (ui_button_with(ui, "Fit", (UiButton){.icon = "crop-free"})) {
        post(view, surfacing, (EditSurfaceChange){EDIT_SURFACE_FIT}, 0);
    }
    ui_tooltip(ui, "Stretches one repeat of the texture over each face", 0);
    ui_same_line(ui);
    if (ui_button_with(ui, "Reset", (UiButton){.icon = "undo"})) {
        post(view, surfacing, (EditSurfaceChange){EDIT_SURFACE_RESET}, 0);
    }
    ui_end_region(ui);
}

static void draw(Viewport *view, void *state, const ViewportPointer *pointer) {
    const Surfacing *surfacing = state;
    brushes_hint(
        view, pointer,
        "Click or drag over faces    Shift: add    Ctrl: toggle    Double click: whole brush");
    if (pointer->hovered && index_of(surfacing, surfacing->hovered) == SIZE_MAX) {
        brushes_draw_face(view, surfacing->hovered, ui_color_fade(UI_COLOR_WHITE, 0.6f));
    }
    for (size_t i = 0; i < BASE_MIN(surfacing->faces.count, MOST_DRAWN); i++) {
        brushes_draw_face(view, surfacing->faces.items[i], BRUSHES_SELECTED_COLOR);
    }
    if (surfacing->faces.count) {
        card(view, surfacing);
    }
}

static void options(Viewport *view, void *state) {
    Surfacing *surfacing = state;
    EditSelection *selection = view->panel->selection;
    Ui *ui = view->panel->ui;
    size_t count = surfacing->faces.count;
    ui_same_line(ui);
    ui_next_width(ui, 96);
    ui_value(ui, "Faces",
             count ? ui_format(ui, "%zu face%s", count, count == 1 ? "" : "s") : "Click a face");
    ui_divider(ui);
    ui_begin_disabled(ui, !brushes_level(view) || (!count && !edit_selection_count(selection)));
    if (ui_button_with(ui, "Whole Brushes",
                       (UiButton){.icon = "select-all", .kind = UI_BUTTON_FLAT})) {
        for (size_t i = 0; i < (count ? count : edit_selection_count(selection)); i++) {
            select_whole(view, surfacing,
                         count ? surfacing->faces.items[i].brush
                               : edit_selection_entities(selection)[i]);
        }
    }
    ui_tooltip(ui, "Selects every face of these brushes, or else of the selected ones", 0);
    ui_end_disabled(ui);
}

/// A material goes to the face, or to all that are selected with it, or with Shift to its brush.
static bool drop(Viewport *view, void *state, OrrEntity material) {
    Ui *ui = view->panel->ui;
    BrushFace face = {0};
    if (orr_entity_get(view->panel->world, material, SCENE_MATERIAL)) {
        face = brushes_face_at(view, ui_mouse(ui)->position, false).face;
    }
    if (!face.brush.index) {
        return false;
    }
    Surfacing own = {0};
    const Surfacing *aim = index_of(state, face) == SIZE_MAX ? &own : state;
    set_selected(&own, face, true);
    if (ui_modifiers(ui) & MOD_SHIFT) {
        select_whole(view, &own, face.brush);
        aim = &own;
    }
    if (ui_drop_accept(ui, view->rect)) {
        post(view, aim, (EditSurfaceChange){EDIT_SURFACE_MATERIAL, .value = {material}}, 0);
    }
    BASE_EACH (each, &aim->faces) {
        brushes_draw_face(view, *each, UI_COLOR_ACCENT);
    }
    base_array_free(&own.faces);
    return true;
}

static bool escape(Viewport *view, void *state) {
    (void)view;
    Surfacing *surfacing = state;
    bool had_faces = surfacing->faces.count;
    surfacing->faces.count = 0;
    return had_faces;
}

static void leave(Viewport *view, void *state) {
    (void)view;
    base_array_free(&((Surfacing *)state)->faces);
}

const ViewportToolDesc brushes_surface_tool = {
    {"tool-surface", "Surface Tool", "View/Tools", 223, "texture", "U",
     .help = "Selects faces of brushes, to set their materials and how textures lie on them"},
    .state_size = sizeof(Surfacing),
    .options = options,
    .use = use,
    .draw = draw,
    .escape = escape,
    .leave = leave,
    .drop = drop,
};
