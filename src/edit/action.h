/// The operations behind the commands. For edit/ alone.
///
/// An operation just changes the world, and may fail at any point. edit_perform records what it
/// did, and either makes that a step or takes it back.
#pragma once

#include "edit/state.h"

typedef struct EditAction {
    EditDocument *document;
    OrrWorld *world;
    const EditCommand *command;
    EntityArray targets; ///< Those of the command that are alive.
    EntityArray made;    ///< To be selected.
    OrrError *error;
} EditAction;

struct EditOperation {
    const char *verb; ///< Starts the step's name.
    bool (*run)(EditAction *action);
    bool needs_targets;
    bool takes_subtrees;      ///< Its targets are cut down to the topmost, in tree order.
    bool keeps_prefabs_sound; ///< What it does needs no edit_prefabs_settle.
};

bool edit_perform(EditDocument *document, const EditCommand *command,
                  const EditOperation *operation, OrrError *error);

/// As edit_execute, but a failure goes to the log, with what was being done.
bool edit_execute_logged(EditDocument *document, const EditCommand *command);

/// Fails with the entity's label and then the rest: "crate has no light".
bool edit_refuse(const OrrWorld *world, OrrEntity entity, OrrError *error, const char *format, ...)
    ORR_PRINTF(4, 5);

static inline bool edit_is_node(const OrrWorld *world, OrrEntity entity) {
    return orr_entity_get(world, entity, SCENE_TRANSFORM);
}

// arrange.c

/// The library that directly holds the entity, or SCENE_LIBRARY_COUNT.
SceneLibrary edit_library_of(const OrrWorld *world, OrrEntity entity);
/// Where the command puts nodes.
bool edit_find_place(const EditAction *action, WorldPlace *place);
/// Keeps a node still in the world when its parent's matrix goes from one to the other.
void edit_keep_world_transform(OrrWorld *world, OrrEntity node, mat4s from, mat4s to);
/// Makes a node at the command's place and position. Returns none on failure.
OrrEntity edit_place_node(EditAction *action, OrrName name);
bool edit_run_reparent(EditAction *action);
bool edit_run_group(EditAction *action);
bool edit_run_delete(EditAction *action);
/// Destroys those of `dependents` that have nothing left to refer to.
void edit_drop_orphans(OrrWorld *world, const EntityArray *dependents);

// create.c

bool edit_run_create(EditAction *action);

// copy.c and clipboard.c

bool edit_run_duplicate(EditAction *action);
bool edit_run_import(EditAction *action);
bool edit_run_copy(EditAction *action);
bool edit_run_cut(EditAction *action);
bool edit_run_paste(EditAction *action);

// prefabs.c and prefab_*.c

/// Refuses a command that is aimed at what only a prefab's own file can change.
bool edit_prefabs_permit(const EditAction *action);
/// Checks what an operation did to instances, and adds to its delta what must follow from it.
bool edit_prefabs_settle(EditAction *action, WorldDelta *delta);
/// The instance that a command's target stands for. Fails if there is none.
OrrEntity edit_instance_of(const EditAction *action, OrrEntity target);
/// A free name like the file's: "kit/wall.gltf.glb" gives "wall".
OrrName edit_name_after_file(EditNames *names, const char *path);
bool edit_run_instantiate(EditAction *action);
bool edit_run_unpack(EditAction *action);
bool edit_run_revert(EditAction *action);
bool edit_run_update_prefabs(EditAction *action);
bool edit_run_make_prefab(EditAction *action);
bool edit_run_apply(EditAction *action);
/// Opens `from`, or with NULL starts afresh, runs an operation on it, and saves it as `path`.
/// `seed` is as in EditDocumentDesc.
bool edit_write_file(const EditAction *action, const char *from, const char *path, uint64_t seed,
                     bool (*run)(EditAction *action), void *user);
bool edit_export(EditDocument *document, const char *path, OrrError *error);

// adopt.c

bool edit_run_set_file(EditAction *action);

// values.c

/// Whether an entity that lacks the component reads as having its defaults, and gains it when set.
bool edit_component_implied(const OrrWorld *world, OrrEntity entity, OrrComponent component);
bool edit_run_rename(EditAction *action);
bool edit_run_set(EditAction *action);
bool edit_run_change_item(EditAction *action);
bool edit_run_transform(EditAction *action);
bool edit_run_add(EditAction *action);
bool edit_run_remove(EditAction *action);
bool edit_run_reset(EditAction *action);
bool edit_run_set_visible(EditAction *action);
bool edit_run_set_locked(EditAction *action);
bool edit_run_fit_collider(EditAction *action);
