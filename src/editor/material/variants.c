// The choice of which material variant the scene shows.

#include "editor/material/material.h"

#include "scene/library.h"
#include "scene/materials.h"
#include "ui/widgets.h"

typedef BASE_ARRAY(OrrName) NameArray;

static void add_once(NameArray *names, OrrName name) {
    BASE_EACH (known, names) {
        name = *known == name ? 0 : name;
    }
    if (name) {
        base_array_push(names, name);
    }
}

static NameArray variants_of(const OrrWorld *world, OrrEntity model) {
    NameArray names = {0};
    for (OrrEntity child = orr_entity_first_child(world, model); child.index;
         child = orr_entity_next_sibling(world, child)) {
        const SceneVariants *variants = orr_entity_get(world, child, SCENE_VARIANTS);
        for (size_t i = 0; i < scene_variants_count(variants); i++) {
            add_once(&names, ((const OrrName *)orr_blob_data(variants->names))[i]);
        }
    }
    return names;
}

static void show_variant(Panel *panel, OrrName name) {
    OrrEntity scene = scene_active(panel->world);
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(panel->world), SCENE_VARIANT);
    edit_post(panel->document,
              &(EditCommand){name ? EDIT_SET : EDIT_REMOVE, &scene, 1, .component = SCENE_VARIANT,
                             .field = name ? desc->fields : NULL, .value = name ? &name : NULL,
                             .label = "Switch variant"});
}

void material_variant_choice(Panel *panel, OrrEntity model) {
    Ui *ui = panel->ui;
    NameArray names = variants_of(panel->world, model);
    if (!names.count) {
        return;
    }
    OrrName active = scene_active_variant(panel->world);
    add_once(&names, active);
    const char **options = BASE_ARENA_NEW(ui_arena(ui), const char *, names.count + 2);
    options[0] = "None";
    int shown = 0;
    for (size_t i = 0; i < names.count; i++) {
        options[i + 1] = orr_name_text(names.items[i]);
        shown = names.items[i] == active ? (int)i + 1 : shown;
    }
    int chosen = shown;
    ui_begin_property(ui, "Variant", "Every model of the scene that has this variant wears it.");
    if (ui_combo(ui, "Variant", &chosen, options) && chosen != shown) {
        show_variant(panel, chosen ? names.items[chosen - 1] : 0);
    }
    ui_end_property(ui);
    base_array_free(&names);
}
