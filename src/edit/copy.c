/// Duplicating within a document, and importing another file into it.
#include "base/log.h"
#include "base/path.h"
#include "base/shortage.h"
#include "edit/action.h"
#include "edit/graft.h"
#include "import/import.h"

#include <string.h>

static OrrEntity itself(void *user, OrrEntity entity) {
    return orr_entity_alive(user, entity) ? entity : ORR_NO_ENTITY;
}

static bool can_duplicate(const OrrWorld *world, OrrEntity entity, OrrError *why) {
    if (edit_is_node(world, entity)) {
        return true;
    }
    return edit_library_of(world, entity) != SCENE_LIBRARY_COUNT ||
           edit_refuse(world, entity, why, "can't be duplicated on its own");
}

bool edit_run_duplicate(EditAction *action) {
    OrrWorld *world = action->world;
    BASE_EACH (target, &action->targets) {
        if (!can_duplicate(world, *target, action->error)) {
            return false;
        }
    }
    EntityArray dependents = {0};
    edit_dependents_find(action->document->dependents, &action->targets, &dependents);
    EditGraft graft = edit_graft_begin(action->document, world, itself, world);
    BASE_EACH (target, &action->targets) {
        SceneLabel storage;
        SceneName name = {
            edit_names_numbered(action->document->names, scene_label(world, *target, &storage))};
        WorldPlace place = {orr_entity_parent(world, *target),
                            orr_entity_next_sibling(world, *target)};
        OrrEntity copy = edit_graft_tree(&graft, *target, place);
        orr_entity_set(world, copy, SCENE_NAME, &name);
        base_array_push(&action->made, copy);
    }
    edit_graft_dependents(&graft, &dependents);
    edit_graft_finish(&graft);
    base_array_free(&dependents);
    return true;
}

OrrName edit_name_after_file(EditNames *names, const char *path) {
    char *stem = base_string_copy(base_path_name(path));
    while (base_path_has_any_extension(stem, ".glb .gltf " IMPORT_EXTENSIONS)) {
        *strrchr(stem, '.') = '\0';
    }
    OrrName name = edit_names_unique(names, *stem ? stem : "Import");
    base_free(stem);
    return name;
}

static void report_losses(const GltfFile *file, const char *path) {
    GltfTexts warnings = gltf_warnings(file);
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", path, warnings.items[i]);
    }
    GltfTexts extensions = gltf_extensions(file);
    for (size_t i = 0; i < extensions.count; i++) {
        if (!gltf_extension_known(extensions.items[i])) {
            base_log(LOG_WARNING, "%s: of %s, only what is on nodes and materials was imported",
                     path, extensions.items[i]);
        }
    }
}

static bool graft_scene(EditAction *action, const OrrWorld *from) {
    const char *path = action->command->text;
    OrrEntity scene = scene_active(from);
    if (orr_entity_child_count(from, scene) == 0) {
        scene = scene_library(from, SCENE_LOOSE_NODES);
    }
    if (orr_entity_child_count(from, scene) == 0) {
        return orr_fail(action->error, "%s: has no nodes to import", path);
    }
    OrrEntity holder = edit_place_node(action, edit_name_after_file(action->document->names, path));
    if (!holder.index) {
        return false;
    }
    EditGraft graft = edit_graft_begin(action->document, from, NULL, NULL);
    for (OrrEntity root = orr_entity_first_child(from, scene); root.index;
         root = orr_entity_next_sibling(from, root)) {
        edit_graft_tree(&graft, root, (WorldPlace){.parent = holder});
    }
    edit_graft_all_dependents(&graft);
    edit_graft_finish(&graft);
    return true;
}

bool edit_run_import(EditAction *action) {
    const char *path = action->command->text;
    BASE_ASSERT(path);
    const char *blamed = base_shortage_blame(path);
    OrrWorld *from =
        world_create(&(WorldDesc){orr_world_registry(action->world), world_jobs(action->world)});
    GltfFile *file = prefab_open(from, &(GltfSource){path, edit_document_project(action->document)},
                                 action->error);
    bool done = file && graft_scene(action, from);
    if (done) {
        report_losses(file, path);
    }
    gltf_destroy(file);
    world_destroy(from);
    base_shortage_blame(blamed);
    return done;
}
