/// The inside of a document. For edit/ alone.
#pragma once

#include "asset/project.h"
#include "edit/command.h"
#include "edit/dependents.h"
#include "edit/images.h"
#include "edit/journal.h"
#include "edit/level.h"
#include "edit/names.h"
#include "edit/prefabs.h"
#include "edit/steps.h"
#include "scene/library.h"
#include "scene/shapes.h"
#include "scene/transform.h"

typedef struct EditQueue EditQueue;

struct EditDocument {
    OrrRegistry *own_registry;
    Arena schemas; ///< Those of the game's components.
    OrrComponent first_game_component;
    /// Set by the first edit_schemas_update. Undo can bring back data from before that.
    OrrComponent first_late_component;
    WorldWatch *foreign;
    EditMirror *mirror; ///< NULL unless it shows a running game. It then has no file.
    OrrWorld *world;
    SceneTransforms *transforms;
    Level *level; ///< NULL for a mirror.
    GltfFile *file;
    char *source;     ///< The file last opened or saved, or NULL.
    const char *path; ///< The same, unless the document is untitled.
    FileInfo on_disk; ///< As it was when opened or saved.
    AssetProject *project;
    OrrAssetId id; ///< Of the file at `path`, if that is in the project.
    EditImages *images;
    struct {
        uint64_t revision, version; ///< Of the catalog and the world, when they were last checked.
        bool have_moved;
    } paths;
    EditHost host;

    EditSelection *selection;
    EditHistory *history;
    EditQueue *queue;
    EditJournal *journal; ///< NULL if it keeps none.
    EditNames *names;
    EditDependents *dependents;
    struct InspectModel *model; ///< NULL until it is asked for.
    struct EditKeyer *keyer;    ///< Likewise.
    EditPrefabWatch prefab_watch;

    uint64_t token;             ///< Random: tells this document's clipboard text from another's.
    Buffer clipboard;           ///< For a host that has none.
    OrrEntity default_material; ///< These are remembered to save a search, and may be dead.
    OrrEntity shape_models[SCENE_SHAPE_COUNT];
};

/// Makes all that follows the world, once that is filled.
void edit_document_equip(EditDocument *document, EditHost host);

/// Makes the document's own registry, with the engine's components.
void edit_schemas_open(EditDocument *document);
/// Adds those of the project's last build.
void edit_schemas_recall(EditDocument *document);
/// Takes up the data for components that were unknown when it left the world.
void edit_schemas_catch_up(EditDocument *document);

void edit_mirror_destroy(EditMirror *mirror);

EditQueue *edit_queue_create(void);
void edit_queue_destroy(EditQueue *queue);
