#include "base/disk.h"
#include "base/held_file.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/keys/keyer.h"
#include "edit/mirror.h"
#include "edit/state.h"
#include "gltf/container.h"
#include "gltf/file.h"
#include "gltf/paths.h"
#include "import/import.h"
#include "inspect/model.h"

#include <string.h>

static char *absolute_copy(const char *path) {
    Arena arena = {0};
    char *copy = base_string_copy(base_path_absolute(&arena, path));
    base_arena_free(&arena);
    return copy;
}

static void free_world(EditDocument *document) {
    gltf_destroy(document->file);
    world_destroy(document->mirror ? NULL : document->world); // A mirror borrows its own.
    if (document->own_registry) {
        world_registry_destroy(document->own_registry);
    }
    base_arena_free(&document->schemas);
    asset_project_release(document->project);
    base_free(document->source);
    base_free(document);
}

static void identify(EditDocument *document) {
    bool has_id = document->path && asset_project_contains(document->project, document->path);
    document->id =
        has_id ? asset_catalog_find(asset_project_catalog(document->project), document->path).id
               : 0;
}

EditDocument *edit_document_open(const EditDocumentDesc *desc, OrrError *error) {
    AssetProject *project =
        desc->project
            ? asset_project_retain(desc->project)
            : asset_project_open(&(AssetProjectDesc){desc->path, .jobs = desc->jobs}, error);
    if (!project) {
        return NULL;
    }
    EditDocument *document = BASE_NEW(MEMORY_EDITOR, EditDocument);
    document->project = project;
    if (!desc->registry) {
        edit_schemas_open(document);
        edit_schemas_recall(document);
    }
    OrrWorld *world = document->world = world_create(&(WorldDesc){
        desc->registry ? desc->registry : document->own_registry, desc->jobs, desc->seed});
    if (desc->path) {
        document->source = absolute_copy(desc->path);
        bool is_packaged = asset_vfs_package_of(asset_project_vfs(project), desc->path);
        bool can_save = !desc->untitled && !is_packaged && !import_is_needed(desc->path);
        document->path = can_save ? document->source : NULL;
        // Taken first, so that a change made while it is being read counts as a change.
        document->on_disk = base_file_info(desc->path);
    }
    document->file = prefab_open(world, &(GltfSource){desc->path, project}, error);
    if (!document->file) {
        free_world(document);
        return NULL;
    }
    prefab_make_shelf(world);
    document->level = level_create(world);
    level_update(document->level);
    identify(document);
    document->journal = desc->journal ? edit_journal_create(world, project) : NULL;
    edit_journal_restart(document->journal, document->path, document->source);
    edit_document_equip(document, desc->host);
    return document;
}

void edit_document_equip(EditDocument *document, EditHost host) {
    OrrWorld *world = document->world;
    document->images = edit_images_create();
    document->host = host;
    document->token = base_system_entropy();
    document->transforms = scene_transforms_create(world);
    scene_transforms_update(document->transforms);
    document->names = edit_names_create(world);
    document->dependents = edit_dependents_create(world);
    document->selection = edit_selection_create(world);
    document->queue = edit_queue_create();
    document->history =
        edit_history_create(world, document->selection, document->journal, document->mirror);
}

void edit_document_close(EditDocument *document) {
    if (!document) {
        return;
    }
    edit_keyer_destroy(document->keyer);
    inspect_model_destroy(document->model);
    edit_mirror_destroy(document->mirror);
    world_watch_destroy(document->foreign);
    edit_images_destroy(document->images);
    edit_history_destroy(document->history);
    edit_journal_destroy(document->journal);
    edit_queue_destroy(document->queue);
    edit_selection_destroy(document->selection);
    edit_dependents_destroy(document->dependents);
    edit_names_destroy(document->names);
    level_destroy(document->level);
    scene_transforms_destroy(document->transforms);
    base_map_free(&document->prefab_watch.failed);
    base_buffer_free(&document->clipboard);
    free_world(document);
}

OrrWorld *edit_document_world(const EditDocument *document) {
    return document->world;
}

EditSelection *edit_document_selection(const EditDocument *document) {
    return document->selection;
}

EditHistory *edit_document_history(const EditDocument *document) {
    return document->history;
}

AssetProject *edit_document_project(const EditDocument *document) {
    return document->project;
}

/// `path` is where the catalog has the document's file, or NULL.
static void follow_move(EditDocument *document, const char *path) {
    if (!path || strcmp(path, document->path) == 0) {
        return;
    }
    base_free(document->source);
    document->path = document->source = base_string_copy(path);
    // With unsaved steps, edit_document_protect gives the journal its new name.
    if (!edit_document_modified(document)) {
        edit_journal_restart(document->journal, document->path, document->source);
    }
}

/// Following a file is no edit. Once one has moved, an undo can bring its old path back.
static void follow_paths(EditDocument *document) {
    uint64_t revision = asset_catalog_revision(asset_project_catalog(document->project));
    bool may_be_undone =
        document->paths.have_moved && document->paths.version != world_version(document->world);
    if (revision != document->paths.revision || may_be_undone) {
        document->paths.have_moved |=
            gltf_paths_follow(document->world, document->project, document->source);
        document->paths.revision = revision;
        document->paths.version = world_version(document->world);
    }
}

void edit_document_refresh(EditDocument *document) {
    if (document->model) {
        inspect_file_refresh(document->model);
    }
    if (document->mirror) {
        return; // Its origin catches up once play is over.
    }
    AssetInfo info = asset_catalog_get(asset_project_catalog(document->project), document->id);
    follow_move(document, info.missing ? NULL : info.path);
    edit_images_update(document->images, document);
    follow_paths(document);
    edit_prefabs_refresh(document);
}

/// The one that has the file.
static const EditDocument *filed(const EditDocument *document) {
    return document->mirror ? edit_mirror_origin(document) : document;
}

const GltfFile *edit_document_file(const EditDocument *document) {
    return filed(document)->file;
}

const char *edit_document_path(const EditDocument *document) {
    return filed(document)->path;
}

bool edit_document_modified(const EditDocument *document) {
    return edit_history_modified(filed(document)->history);
}

EditDiskState edit_document_disk_state(const EditDocument *document) {
    document = filed(document);
    FileInfo now = document->path ? base_file_info(document->path) : document->on_disk;
    if (base_file_same_version(now, document->on_disk)) {
        return EDIT_DISK_SAME;
    }
    return now.exists ? EDIT_DISK_CHANGED : EDIT_DISK_MISSING;
}

const char *edit_document_protect(EditDocument *document) {
    document = (EditDocument *)filed(document);
    if (!document->journal || !edit_document_modified(document)) {
        return NULL;
    }
    if (document->source &&
        !base_file_same_version(base_file_info(document->source), document->on_disk)) {
        edit_journal_lose_base(document->journal);
    }
    if (!edit_history_is_open(document->history) &&
        edit_journal_needs_repair(document->journal, document->path)) {
        edit_keyer_lift(document);
        edit_journal_stand_alone(document->journal, document->path, document->source);
        edit_keyer_lay(document);
    }
    return edit_journal_failure(document->journal);
}

static void note_save(void *journal, FileInfo file) {
    edit_journal_note_save(journal, file);
}

static bool save(EditDocument *document, const char *path, bool force, OrrError *error) {
    // Comparing the files, not their paths, sees through links.
    if (!force && edit_document_disk_state(document) == EDIT_DISK_CHANGED &&
        base_file_same_version(base_file_info(path), base_file_info(document->path))) {
        return orr_fail(error,
                        "%s: has been changed by another program; save under another name, or "
                        "overwrite it with \"save --force\"",
                        path);
    }
    if (!base_file_same_version(base_file_info(path), document->on_disk) &&
        !gltf_check_replaceable(path, error)) {
        return false;
    }
    edit_history_complete(document->history);
    edit_schemas_catch_up(document);
    edit_images_catch_up(document->images, document);
    gltf_paths_follow(document->world, document->project, document->source);
    edit_keyer_lift(document);
    document->file->witness = (GltfWitness){note_save, document->journal};
    bool saved = prefab_save(document->file, document->world, document->project, path, error);
    document->file->witness = (GltfWitness){0}; // An export doesn't save the document.
    edit_keyer_lay(document);
    if (!saved) {
        return false;
    }
    char *absolute = absolute_copy(path);
    base_free(document->source);
    document->path = document->source = absolute;
    document->on_disk = base_file_info(absolute);
    identify(document);
    edit_history_mark_saved(document->history);
    edit_journal_restart(document->journal, absolute, absolute);
    return true;
}

bool edit_document_save(EditDocument *document, const char *path, bool force, OrrError *error) {
    document = (EditDocument *)filed(document);
    if (!path && document->id) {
        AssetCatalog *catalog = asset_project_catalog(document->project);
        follow_move(document, asset_catalog_resolve(catalog, NULL, NULL, document->id));
    }
    path = path ? path : document->path;
    if (!path) {
        return orr_fail(error, "the scene has no file yet, so name one");
    }
    // Editors take turns, or one could miss another's save, or sweep away its new buffers.
    Arena arena = {0};
    HeldFile *turn = base_held_folder(base_path_folder(&arena, base_path_absolute(&arena, path)));
    bool saved = save(document, path, force, error);
    base_held_release(turn);
    base_arena_free(&arena);
    return saved;
}
