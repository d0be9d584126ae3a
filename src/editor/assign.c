#include "editor/assign.h"

#include "scene/library.h"
#include "world/field.h"

void editor_assign_material(const Panel *panel, OrrEntity model, OrrEntity material) {
    EntityArray primitives = {0};
    for (OrrEntity part = orr_entity_first_child(panel->world, model); part.index;
         part = orr_entity_next_sibling(panel->world, part)) {
        base_array_push(&primitives, part);
    }
    const OrrComponentDesc *schema =
        orr_registry_get(orr_world_registry(panel->world), SCENE_PRIMITIVE);
    SceneLabel storage;
    const char *name = scene_label(panel->world, material, &storage);
    edit_post(panel->document, &(EditCommand){
                                   .kind = EDIT_SET,
                                   .targets = primitives.items,
                                   .target_count = primitives.count,
                                   .component = SCENE_PRIMITIVE,
                                   .field = world_field_find(schema, "material"),
                                   .value = &material,
                                   .label = ui_format(panel->ui, "Assign %s", name),
                               });
    base_array_free(&primitives);
}
