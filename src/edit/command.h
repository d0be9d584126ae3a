/// Typed commands, which are the only way to change a document, and their queue.
///
///     edit_post(document, &(EditCommand){EDIT_DELETE, .targets = &crate, .target_count = 1});
///
/// A command is one undo step. If it fails, it changes nothing.
#pragma once

#include "edit/document.h"
#include "edit/selection.h"
#include "script/table.h"

#include <orrery/hud.h>

typedef struct EditOperation EditOperation;

/// Each kind reads the fields named here. Those marked * select what they make.
typedef enum EditKind {
    EDIT_NOTHING,

    EDIT_CREATE,    ///< * `object` at `parent` and `before`. Optional: `position`, name in `text`.
    EDIT_IMPORT,    ///< * The glTF file `text`, at `parent` and `before`. Optional: `position`.
    EDIT_PASTE,     ///< * At `parent` and `before`, from `text` or else from the clipboard.
    EDIT_DUPLICATE, ///< * `targets`
    EDIT_GROUP,     ///< * Puts `targets` under a new node at their centre. Optional: `text`.
    EDIT_DELETE,    ///< `targets`
    EDIT_COPY,      ///< `targets`
    EDIT_CUT,       ///< `targets`
    EDIT_REPARENT,  ///< Moves `targets` to `parent` and `before`, keeping world transforms.
    EDIT_RENAME,    ///< `targets` to `text`

    /// `component`'s `field` on `targets`, to the member at `value`: for text or a list, that is
    /// an OrrBlob *. Optional: `elements`, `per_target`. A target that has no name, extras or
    /// visibility gains the component.
    EDIT_SET,
    EDIT_SET_ITEM,    ///< As EDIT_SET, for the one element at `index` of a list.
    EDIT_SET_FILE,    ///< Either of those, to a texture, image or model made of the file `text`.
    EDIT_INSERT_ITEM, ///< Ahead of `index`, or else last. NULL for `value` inserts a neutral one.
    EDIT_REMOVE_ITEM, ///< The element at `index`.
    EDIT_TRANSFORM,   ///< `value` is an array of local SceneTransform, one for each of `targets`.
    EDIT_ADD,         ///< `component`, to those of `targets` that lack it.
    EDIT_REMOVE,      ///< `component`, from those of `targets` that have it.
    EDIT_RESET,       ///< `component` to its defaults on `targets`. Optional: just one `field`.
    EDIT_SET_VISIBLE, ///< `targets` to `on`
    EDIT_SET_LOCKED,  ///< `targets` to `on`

    EDIT_FIT_COLLIDER, ///< To the meshes of `targets`. One that is no simple shape becomes a box.

    /// `operation`, which a tool's file in edit/ defines, with the `value_size` bytes at `value`.
    EDIT_OPERATE,

    /// * The model file `text` as a prefab, at `parent` and `before`. Optional: `position`, `name`.
    EDIT_INSTANTIATE,
    EDIT_MAKE_PREFAB, ///< * Moves `targets` to the new file `text`, and leaves an instance.
    EDIT_UNPACK,      ///< Makes the instances of `targets` ordinary nodes.
    /// The overrides of `targets`. Optional: just `component` or its `field`, or just those of an
    /// instance's part whose key is `index`: with `on`, only its place or its removal.
    EDIT_REVERT,
    EDIT_APPLY,          ///< Likewise, but writes them to the prefab's file.
    EDIT_UPDATE_PREFABS, ///< Takes up the prefabs that have changed on disk.
    EDIT_EXPORT,         ///< Writes the file `text`, with every instance unpacked.

    EDIT_SELECT,     ///< `targets`, by `mode`
    EDIT_SELECT_ALL, ///< Every node of the active scene.

    EDIT_UNDO,
    EDIT_REDO,
    EDIT_JUMP,           ///< Undoes or redoes until `index` steps are applied.
    EDIT_END_GESTURE,    ///< Completes the step that `gesture`, or with zero any, is building.
    EDIT_CANCEL_GESTURE, ///< Takes that step back, leaving nothing to redo.
    EDIT_BEGIN_STEP,     ///< Commands until EDIT_END_STEP are the children of one step, `label`.
    EDIT_END_STEP,
    EDIT_SAVE,   ///< To `text`, or else to the document's path. `on` forces it.
    EDIT_SCRIPT, ///< Runs `text` with `table`, and logs what it prints.
    EDIT_KIND_COUNT,
} EditKind;

/// What EDIT_CREATE can make. The shapes are in the order of SceneShape.
typedef enum EditObject {
    EDIT_EMPTY, ///< Or, if the first of `targets` is a model, a node that draws it.
    EDIT_CUBE,
    EDIT_SPHERE,
    EDIT_CYLINDER,
    EDIT_CONE,
    EDIT_CAPSULE,
    EDIT_PLANE,
    EDIT_POINT_LIGHT,
    EDIT_SPOT_LIGHT,
    EDIT_DIRECTIONAL_LIGHT,
    EDIT_CAMERA,
    EDIT_SKY,
    EDIT_FOG,
    EDIT_REFLECTION_PROBE,
    EDIT_DECAL,
    EDIT_WATER,
    EDIT_BILLBOARD,
    EDIT_PARTICLES, ///< From here to EDIT_SNOW, in the order of ScenePreset.
    EDIT_FIRE,
    EDIT_SMOKE,
    EDIT_SPARKS,
    EDIT_RAIN,
    EDIT_SNOW,
    EDIT_MATERIAL,  ///< Goes to its library, and is given to any primitives among `targets`.
    EDIT_FIRST_HUD, ///< Add an OrrHudPreset. An unnamed element gets a canvas if it needs one.
    EDIT_LAST_HUD = EDIT_FIRST_HUD + ORR_NEW_MODAL,
    EDIT_OBJECT_COUNT,
} EditObject;

typedef struct EditCommand {
    EditKind kind;
    const OrrEntity *targets;
    size_t target_count;

    OrrEntity parent;      ///< None is the active scene.
    OrrEntity before;      ///< A child of `parent`. None is after the last.
    const vec3s *position; ///< In world space. NULL is the parent's origin.
    EditObject object;
    const char *text;
    const char *name;

    OrrComponent component;
    const OrrField *field;
    const void *value;
    size_t value_size;
    const EditOperation *operation;
    uint32_t elements; ///< Bit N takes just float N of a vector from `value`. Zero takes all.
    bool per_target;   ///< `value` is an array, with a member for each target.
    size_t index;
    bool on;
    EditSelectMode mode;
    const ScriptTable *table;

    const char *label; ///< Names the undo step. NULL makes a name from the command.
    /// Any number but zero. Successive commands with the same one merge into one step, which is
    /// complete at EDIT_END_GESTURE or at the next other change.
    uint64_t gesture;
} EditCommand;

/// Queues the command with its targets' stable ids and a copy of all that it points to, except
/// `field` and `table`. Returns false, and counts it as dropped, if the queue is full.
bool edit_post(EditDocument *document, const EditCommand *command);
/// Posts it with the entities that are selected now as its targets.
bool edit_post_on_selection(EditDocument *document, const EditCommand *command);
/// Runs what has been posted, in order, and logs each failure as an error. Call it once a
/// frame. Returns how many commands it took.
/// A row that EDIT_SCRIPT runs is called from in here, so it must not close the document.
size_t edit_drain(EditDocument *document);
/// Runs a command now. For scripts and tests: a panel posts.
bool edit_execute(EditDocument *document, const EditCommand *command, OrrError *error);

typedef struct EditQueueCounts {
    size_t waiting;
    uint64_t posted;
    uint64_t dropped;   ///< The queue was full.
    uint64_t unhandled; ///< Of no kind that does anything.
    uint64_t failed;
} EditQueueCounts;

EditQueueCounts edit_queue_counts(const EditDocument *document);

/// Whether EDIT_REPARENT would accept these, and if not, why.
bool edit_can_reparent(const EditDocument *document, const OrrEntity *targets, size_t count,
                       OrrEntity parent, OrrError *why);
/// Likewise for EDIT_ADD and EDIT_REMOVE.
bool edit_can_add(const OrrWorld *world, OrrEntity entity, OrrComponent component, OrrError *why);
bool edit_can_remove(const OrrWorld *world, OrrComponent component, OrrError *why);
/// Whether an ORR_ENTITY field may refer to `target`.
bool edit_can_refer(const OrrWorld *world, const OrrField *field, OrrEntity target, OrrError *why);
/// Whether EDIT_SET_FILE can fill that field from such a file. It goes by the name alone.
bool edit_can_take_file(const OrrField *field, const char *path, OrrError *why);
