/// Image elements from picture files.
#include "edit/hud.h"

#include "asset/image.h"
#include "base/path.h"
#include "edit/action.h"
#include "world/field.h"

#include <math.h>
#include <string.h>

/// A larger picture is scaled down to this many units, so that it can be taken hold of.
#define LONGEST_SIDE 512.0f

EditCommand edit_hud_set_picture(const OrrWorld *world, const OrrEntity *image, const char *path) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_HUD_IMAGE);
    return (EditCommand){EDIT_SET_FILE,
                         .targets = image,
                         .target_count = 1,
                         .text = path,
                         .component = SCENE_HUD_IMAGE,
                         .field = world_field_find(desc, "texture")};
}

static void take_shape_of_picture(const OrrWorld *world, OrrEntity node, OrrHudElement *element) {
    const OrrHudImage *own = orr_entity_get(world, node, SCENE_HUD_IMAGE);
    const SceneTexture *texture = orr_entity_get(world, own->texture, SCENE_TEXTURE);
    const SceneImage *image = orr_entity_get(world, texture->image, SCENE_IMAGE);
    AssetImageInfo info;
    if (asset_image_inspect(orr_blob_data(image->bytes), orr_blob_size(image->bytes), &info,
                            NULL)) {
        float share = fminf(LONGEST_SIDE / (float)BASE_MAX(info.width, info.height), 1);
        element->size[0] = ceilf((float)info.width * share);
        element->size[1] = ceilf((float)info.height * share);
    }
}

static bool run_add_picture(EditAction *action) {
    const EditCommand *command = action->command;
    OrrWorld *world = action->world;
    const char *file = base_path_name(command->text);
    Buffer stem = {0};
    base_buffer_append(&stem, file, strlen(file) - strlen(base_path_extension(file)));
    OrrEntity node =
        edit_place_node(action, edit_names_for_node(action->document->names,
                                                    stem.size ? base_buffer_text(&stem) : "Image"));
    base_buffer_free(&stem);
    if (!node.index) {
        return false;
    }
    edit_hud_furnish(world, node, EDIT_FIRST_HUD + (int)ORR_NEW_IMAGE, NULL);
    EditCommand set = edit_hud_set_picture(world, &node, command->text);
    if (!edit_run_set_file(
            &(EditAction){action->document, world, &set, {&node, 1}, .error = action->error})) {
        return false;
    }
    OrrHudElement element = *(const OrrHudElement *)orr_entity_get(world, node, SCENE_HUD_ELEMENT);
    const OrrHudLayout *layout = orr_entity_get(world, command->parent, SCENE_HUD_LAYOUT);
    for (int axis = 0; axis < 2 && (!layout || layout->direction == ORR_HUD_FREE); axis++) {
        element.offset[axis] = ((const float *)command->value)[axis];
    }
    take_shape_of_picture(world, node, &element);
    orr_entity_set(world, node, SCENE_HUD_ELEMENT, &element);
    return true;
}

EditCommand edit_hud_add_picture(OrrEntity parent, const char *path, const float offset[2]) {
    static const EditOperation add = {"Create", run_add_picture};
    return (EditCommand){EDIT_OPERATE, .operation = &add, .parent = parent,
                         .text = path, .value = offset,   .value_size = 2 * sizeof *offset};
}
