// The Material panel, which edits the material of a node while that node stays selected.

#include "editor/inspector/labels.h"
#include "editor/material/material.h"
#include "editor/material/preview.h"
#include "editor/panels.h"
#include "scene/materials.h"
#include "ui/widgets.h"

typedef struct MaterialPanel {
    InspectorForm form;
    MaterialPreview preview;
    OrrEntity chosen; ///< Of the active entity's materials.

    EntityArray materials; ///< Those of `owner`, each once.
    OrrEntity owner;
    uint64_t world_version;
} MaterialPanel;

static void open_document(Panel *panel) {
    MaterialPanel *state = panel->state;
    *state = (MaterialPanel){0};
    inspector_form_open(&state->form, panel);
}

static void close_document(Panel *panel) {
    MaterialPanel *state = panel->state;
    inspector_form_close(&state->form);
    material_preview_free(&state->preview);
    base_array_free(&state->materials);
}

static void update(Panel *panel) {
    MaterialPanel *state = panel->state;
    inspector_form_update(&state->form);
}

/// The model that an entity is, draws or is part of.
static OrrEntity model_of(const OrrWorld *world, OrrEntity entity) {
    const SceneMesh *mesh = orr_entity_get(world, entity, SCENE_MESH);
    OrrEntity model = mesh ? mesh->model
                      : orr_entity_get(world, entity, SCENE_PRIMITIVE)
                          ? orr_entity_parent(world, entity)
                          : entity;
    return orr_entity_get(world, model, SCENE_MODEL) ? model : ORR_NO_ENTITY;
}

static void find_materials(MaterialPanel *state, const OrrWorld *world, OrrEntity owner) {
    if (orr_entity_equal(owner, state->owner) && state->world_version == world_version(world)) {
        return;
    }
    state->owner = owner;
    state->world_version = world_version(world);
    state->materials.count = 0;
    const SceneDecal *decal = orr_entity_get(world, owner, SCENE_DECAL);
    OrrEntity own = decal ? decal->material : owner;
    if (orr_entity_get(world, own, SCENE_MATERIAL)) {
        base_array_push(&state->materials, own);
    }
    Map seen = {0};
    for (OrrEntity child = orr_entity_first_child(world, model_of(world, owner)); child.index;
         child = orr_entity_next_sibling(world, child)) {
        OrrEntity worn = scene_primitive_material(world, child, scene_active_variant(world));
        if (orr_entity_get(world, worn, SCENE_MATERIAL) && !base_map_find(&seen, worn.index)) {
            base_map_put(&seen, worn.index, 1);
            base_array_push(&state->materials, worn);
        }
    }
    base_map_free(&seen);
}

/// Keeps to the same material if the new selection has it too. Returns its position.
static int settle_choice(MaterialPanel *state) {
    for (size_t i = 0; i < state->materials.count; i++) {
        if (orr_entity_equal(state->materials.items[i], state->chosen)) {
            return (int)i;
        }
    }
    state->chosen = state->materials.count ? state->materials.items[0] : ORR_NO_ENTITY;
    return 0;
}

static void material_choice(Panel *panel, int index) {
    MaterialPanel *state = panel->state;
    Ui *ui = panel->ui;
    if (state->materials.count < 2 || state->form.held) {
        OrrEntity shown = state->form.subject.active;
        ui_icon(ui, "palette", UI_COLOR_ACCENT);
        ui_same_line(ui);
        ui_value(ui, "Showing", inspector_entity_name(ui, panel->world, shown));
        return;
    }
    const char **names = BASE_ARENA_NEW(ui_arena(ui), const char *, state->materials.count + 1);
    for (size_t i = 0; i < state->materials.count; i++) {
        names[i] = inspector_entity_name(ui, panel->world, state->materials.items[i]);
    }
    if (ui_combo(ui, "Showing", &index, names)) {
        state->chosen = state->materials.items[index];
        editor_request_redraw(panel->editor);
    }
}

static void empty_state(Panel *panel, OrrEntity owner) {
    OrrEntity model = model_of(panel->world, owner);
    if (!model.index) {
        ui_empty_state(panel->ui, "palette", "No material selected",
                       "Select a mesh in the Scene, or a material in the Library.", NULL);
        return;
    }
    if (!ui_empty_state(panel->ui, "palette", "This model has no material",
                        "Make one for it, or drag one onto it from the Library.", "New Material")) {
        return;
    }
    EntityArray primitives = {0};
    for (OrrEntity child = orr_entity_first_child(panel->world, model); child.index;
         child = orr_entity_next_sibling(panel->world, child)) {
        base_array_push(&primitives, child);
    }
    edit_post(panel->document, &(EditCommand){EDIT_CREATE, primitives.items, primitives.count,
                                              .object = EDIT_MATERIAL});
    base_array_free(&primitives);
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    MaterialPanel *state = panel->state;
    InspectorForm *form = &state->form;
    find_materials(state, panel->world, edit_selection_active(panel->selection));
    int index = settle_choice(state);
    inspector_form_begin_one(form, state->chosen);
    material_variant_choice(panel, model_of(panel->world, state->owner));
    if (form->subject.count == 0) {
        empty_state(panel, state->owner);
        return true;
    }
    material_choice(panel, index);
    ui_next_rect(panel->ui, material_preview(&state->preview, panel, form->subject.active));
    ui_begin_region(panel->ui, "Fields", 0, 0, 0);
    material_fields(form);
    ui_end_region(panel->ui);
    inspector_form_end(form);
    // If a link was just followed, only the Inspector can show where it led.
    if (!orr_entity_equal(state->owner, edit_selection_active(panel->selection))) {
        editor_show_panel(panel->editor, "Inspector");
    }
    return true;
}

const PanelDesc editor_material_panel = {
    .name = "Material",
    .icon = "palette",
    .flags = UI_REGION_PADDED | UI_REGION_FIXED,
    .state_size = sizeof(MaterialPanel),
    .open_document = open_document,
    .close_document = close_document,
    .update = update,
    .draw = draw,
};
