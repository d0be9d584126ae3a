/// Filling a slot from a file: an image becomes a texture, and a model file gives its one mesh.
#include "asset/image.h"
#include "base/blob.h"
#include "base/path.h"
#include "edit/action.h"
#include "edit/graft.h"
#include "gltf/links.h"
#include "import/import.h"

static bool refers_to(const OrrField *field, const char *component) {
    return field->refers_to && strcmp(field->refers_to, component) == 0;
}

bool edit_can_take_file(const OrrField *field, const char *path, OrrError *why) {
    if (refers_to(field, "texture") || refers_to(field, "image")) {
        return asset_path_is_image(path) || orr_fail(why, "This takes an image");
    }
    if (refers_to(field, "model")) {
        return base_path_has_any_extension(path, ".gltf .glb " IMPORT_EXTENSIONS) ||
               orr_fail(why, "This takes a model");
    }
    return orr_fail(why, "This takes a %s, not a file",
                    field->refers_to ? field->refers_to : "node");
}

/// What glTF can't hold as it is becomes a PNG, which is then the document's own.
static OrrBlob *read_image(const EditAction *action, const char *path, bool *converted) {
    Buffer file = {0};
    AssetImageInfo info;
    AssetImage image = {0};
    if (!asset_vfs_read(asset_project_vfs(action->document->project), path, &file, action->error)) {
        return NULL;
    }
    bool sound = asset_image_inspect(file.data, file.size, &info, action->error);
    *converted = sound && !asset_image_suits_gltf(&info);
    if (*converted) {
        sound = asset_image_decode(file.data, file.size, &image, action->error);
    }
    if (sound && *converted) {
        file.size = 0;
        asset_image_encode_png(&image, &file);
        asset_image_free(&image);
    }
    OrrBlob *bytes = sound ? orr_blob_create(file.data, file.size) : NULL;
    if (!sound) {
        base_error_prefix(action->error, "%s", path);
    }
    base_buffer_free(&file);
    return bytes;
}

static OrrEntity first_in(const OrrWorld *world, SceneLibrary library) {
    return orr_entity_first_child(world, scene_library(world, library));
}

static OrrEntity adopt_image(EditAction *action, const char *path, const char *name) {
    OrrWorld *world = action->world;
    bool converted;
    OrrBlob *bytes = read_image(action, path, &converted);
    if (!bytes) {
        return ORR_NO_ENTITY;
    }
    OrrEntity image = first_in(world, SCENE_IMAGES);
    for (; image.index; image = orr_entity_next_sibling(world, image)) {
        const SceneImage *held = orr_entity_get(world, image, SCENE_IMAGE);
        if (held && base_blob_equal(held->bytes, bytes)) {
            break;
        }
    }
    if (!image.index) {
        image = scene_create_in(world, SCENE_IMAGES, name,
                                (OrrValue){SCENE_IMAGE, &(SceneImage){bytes}});
        if (!converted) {
            gltf_link_add(action->document->file, image, bytes, path);
        }
    }
    orr_blob_release(bytes);
    return image;
}

static OrrEntity texture_of(OrrWorld *world, OrrEntity image, const char *name) {
    for (OrrEntity each = first_in(world, SCENE_TEXTURES); each.index;
         each = orr_entity_next_sibling(world, each)) {
        const SceneTexture *texture = orr_entity_get(world, each, SCENE_TEXTURE);
        if (texture && orr_entity_equal(texture->image, image)) {
            return each;
        }
    }
    return scene_create_in(world, SCENE_TEXTURES, name,
                           (OrrValue){SCENE_TEXTURE, &(SceneTexture){image}});
}

static OrrEntity adopt_model(EditAction *action, const char *path) {
    OrrWorld *from =
        world_create(&(WorldDesc){orr_world_registry(action->world), world_jobs(action->world)});
    GltfFile *file =
        import_open(from, &(ImportDesc){path, action->document->project}, action->error);
    size_t count = file ? orr_entity_child_count(from, scene_library(from, SCENE_MODELS)) : 0;
    OrrEntity model = ORR_NO_ENTITY;
    if (count == 1) {
        EditGraft graft = edit_graft_begin(action->document, from, NULL, NULL);
        model = edit_graft_resolve(&graft, first_in(from, SCENE_MODELS));
        edit_graft_finish(&graft);
    } else if (file) {
        orr_fail(action->error, "%s: has %zu meshes, and the slot takes one; drop it on the scene",
                 path, count);
    }
    gltf_destroy(file);
    world_destroy(from);
    return model;
}

bool edit_run_set_file(EditAction *action) {
    const EditCommand *command = action->command;
    BASE_ASSERT(command->field && command->text);
    if (!edit_can_take_file(command->field, command->text, action->error)) {
        return false;
    }
    Arena arena = {0};
    const char *path = base_path_absolute(&arena, command->text);
    const char *name = base_path_name(path);
    name = base_arena_copy(&arena, name, strlen(name) - strlen(base_path_extension(name)));
    OrrEntity value = refers_to(command->field, "model") ? adopt_model(action, path)
                                                         : adopt_image(action, path, name);
    if (value.index && refers_to(command->field, "texture")) {
        value = texture_of(action->world, value, name);
    }
    base_arena_free(&arena);

    EditCommand set = *command;
    set.kind = command->field->list ? EDIT_SET_ITEM : EDIT_SET;
    set.value = &value;
    action->command = &set;
    bool done = value.index && (command->field->list ? edit_run_change_item : edit_run_set)(action);
    action->command = command;
    return done;
}
