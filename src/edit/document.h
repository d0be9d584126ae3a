/// A scene that is being edited: its world and file, selection, history and command queue.
///
/// Read the world freely, but change it only through edit/command.h.
#pragma once

#include "scene/components.h"

typedef struct AssetProject AssetProject;
typedef struct EditDocument EditDocument;
typedef struct EditHistory EditHistory;
typedef struct EditSelection EditSelection;
typedef struct GltfFile GltfFile;

/// What a document asks of the program round it. Each function may be NULL.
typedef struct EditHost {
    void *user;
    /// Without these two, the document keeps a clipboard of its own. The text that is returned
    /// must last until the next call.
    const char *(*get_clipboard)(void *user);
    void (*set_clipboard)(void *user, const char *text);
    /// Where the Create menu puts things, in world space. Without it, at the origin.
    vec3s (*spawn_position)(void *user);
} EditHost;

/// Zeroed fields take their defaults.
typedef struct EditDocumentDesc {
    const char *path; ///< NULL makes an untitled document with one empty scene.
    bool untitled;    ///< Opens a copy of `path`, which must be saved under a name of its own.
    const OrrRegistry *registry; ///< NULL has just the components of scene/ and gltf/.
    Jobs *jobs;
    uint64_t seed; ///< For the ids of new entities. Zero makes them random.
    bool journal;  ///< Records each step on disk: see edit/recovery.h.
    EditHost host;
    AssetProject *project; ///< It is retained. NULL opens the one that `path` is in, unwatched.
} EditDocumentDesc;

/// Returns NULL if the file can't be opened. It may be called on any thread.
EditDocument *edit_document_open(const EditDocumentDesc *desc, OrrError *error);
/// Discards unsaved changes and removes the journal. Destroy watches first. Accepts NULL.
void edit_document_close(EditDocument *document);

/// Placements are up to date after opening and after every command.
OrrWorld *edit_document_world(const EditDocument *document);
EditSelection *edit_document_selection(const EditDocument *document);
EditHistory *edit_document_history(const EditDocument *document);
/// Never NULL: outside a project it is a stand-in.
AssetProject *edit_document_project(const EditDocument *document);
/// Follows what has happened on disk: a move of its own file, and changes to those that it uses.
/// Call it between commands, after asset_project_update.
void edit_document_refresh(EditDocument *document);
/// What was kept of the file that was opened, with its warnings.
const GltfFile *edit_document_file(const EditDocument *document);
/// Absolute, or NULL while untitled.
const char *edit_document_path(const EditDocument *document);
/// Whether it differs from what was last opened or saved. Undoing back to there clears this.
bool edit_document_modified(const EditDocument *document);

/// Saves to `path`, which becomes the document's, or with NULL to the path that it has. Unless
/// forced, it refuses to overwrite the document's file if something else has changed that.
bool edit_document_save(EditDocument *document, const char *path, bool force, OrrError *error);

typedef enum EditDiskState { EDIT_DISK_SAME, EDIT_DISK_CHANGED, EDIT_DISK_MISSING } EditDiskState;

/// What has become of the file since it was opened or saved. Costs one stat, so it can be polled.
EditDiskState edit_document_disk_state(const EditDocument *document);
/// Keeps unsaved work recoverable when the journal or the file that it builds on has been changed,
/// deleted or refused. Poll it between commands. Returns why it can't, or NULL.
const char *edit_document_protect(EditDocument *document);
