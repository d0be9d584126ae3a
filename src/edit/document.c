#include "base/path.h"
#include "base/system.h"
#include "edit/state.h"
#include "gltf/gltf.h"

#include <string.h>

static char *absolute_copy(const char *path) {
    Arena arena = {0};
    char *copy = base_string_copy(base_path_absolute(&arena, path));
    base_arena_free(&arena);
    return copy;
}

static void free_world(EditDocument *document) {
    gltf_destroy(document->file);
    orr_world_destroy(document->world);
    if (document->own_registry) {
        orr_registry_destroy(document->own_registry);
    }
    base_free(document->source);
    base_free(document);
}

EditDocument *edit_document_open(const EditDocumentDesc *desc, OrrError *error) {
    EditDocument *document = BASE_NEW(MEMORY_EDITOR, EditDocument);
    if (!desc->registry) {
        document->own_registry = orr_registry_create();
        scene_register(document->own_registry);
        gltf_register(document->own_registry);
    }
    OrrWorld *world = document->world = orr_world_create(&(OrrWorldDesc){
        desc->registry ? desc->registry : document->own_registry, desc->jobs, desc->seed});
    if (desc->path) {
        document->source = absolute_copy(desc->path);
        document->path = desc->untitled ? NULL : document->source;
        // Taken first, so that a change made while it is being read counts as a change.
        document->on_disk = base_file_info(desc->path);
    }
    document->file = desc->path ? gltf_load(world, desc->path, error) : gltf_create(world);
    if (!document->file) {
        free_world(document);
        return NULL;
    }
    document->host = desc->host;
    document->token = base_system_entropy();
    document->transforms = scene_transforms_create(world);
    scene_transforms_update(document->transforms);
    document->names = edit_names_create(world);
    document->dependents = edit_dependents_create(world);
    document->selection = edit_selection_create(world);
    document->queue = edit_queue_create();
    document->journal = desc->journal ? edit_journal_create(world) : NULL;
    edit_journal_restart(document->journal, document->path, document->source);
    document->history = edit_history_create(world, document->selection, document->journal);
    return document;
}

void edit_document_close(EditDocument *document) {
    if (!document) {
        return;
    }
    edit_history_destroy(document->history);
    edit_journal_destroy(document->journal);
    edit_queue_destroy(document->queue);
    edit_selection_destroy(document->selection);
    edit_dependents_destroy(document->dependents);
    edit_names_destroy(document->names);
    scene_transforms_destroy(document->transforms);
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

const GltfFile *edit_document_file(const EditDocument *document) {
    return document->file;
}

const char *edit_document_path(const EditDocument *document) {
    return document->path;
}

bool edit_document_modified(const EditDocument *document) {
    return edit_history_modified(document->history);
}

static bool same_version(FileInfo a, FileInfo b) {
    return a.exists == b.exists && a.inode == b.inode && a.size == b.size &&
           a.modified == b.modified;
}

EditDiskState edit_document_disk_state(const EditDocument *document) {
    FileInfo now = document->path ? base_file_info(document->path) : document->on_disk;
    if (same_version(now, document->on_disk)) {
        return EDIT_DISK_SAME;
    }
    return now.exists ? EDIT_DISK_CHANGED : EDIT_DISK_MISSING;
}

bool edit_document_save(EditDocument *document, const char *path, bool force, OrrError *error) {
    path = path ? path : document->path;
    if (!path) {
        return orr_fail(error, "the scene has no file yet, so name one");
    }
    // Comparing the files, not their paths, sees through links.
    if (!force && edit_document_disk_state(document) == EDIT_DISK_CHANGED &&
        same_version(base_file_info(path), base_file_info(document->path))) {
        return orr_fail(error,
                        "%s: has been changed by another program; save under another name, or "
                        "overwrite it with \"save --force\"",
                        path);
    }
    edit_history_complete(document->history);
    if (!gltf_save(document->file, document->world, path, error)) {
        return false;
    }
    char *absolute = absolute_copy(path);
    base_free(document->source);
    document->path = document->source = absolute;
    document->on_disk = base_file_info(absolute);
    edit_history_mark_saved(document->history);
    edit_journal_restart(document->journal, absolute, absolute);
    return true;
}
