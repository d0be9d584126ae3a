// A command that meets a model which isn't glTF imports it there and then, with the window frozen.
// So it is imported here first, and the command finds it in the cache.

#include "asset/names.h"
#include "base/path.h"
#include "editor/shell/shell.h"
#include "import/import.h"
#include "prefab/prefab.h"

struct Errand {
    BASE_ARRAY(const char *) paths; ///< Interned.
    bool fresh;
    bool for_reload; ///< The document is waiting to load these again, and reports failures itself.
    bool asked;      ///< About its lost textures.
    EditCommand command; ///< Posted for each path, unless it is EDIT_NOTHING.
    vec3s position;

    AssetProject *project;
    const atomic_bool *cancel;
    atomic_size_t done;
    LostTextureArray lost;
    BASE_ARRAY(char *) failures; ///< One for each path, or NULL.
};

static void destroy(Errand *errand) {
    BASE_EACH (texture, &errand->lost) {
        base_array_free(&texture->candidates);
    }
    BASE_EACH (failure, &errand->failures) {
        base_free(*failure);
    }
    base_array_free(&errand->paths);
    base_array_free(&errand->lost);
    base_array_free(&errand->failures);
    base_free(errand);
}

static void import_one(Errand *errand, const char *path, char **failure) {
    ImportDesc desc = {path, errand->project, .fresh = errand->fresh, .cancel = errand->cancel};
    ImportResult result;
    OrrError error;
    if (!import_model(&desc, &result, &error)) {
        *failure = base_string_copy(error.message);
        return;
    }
    // A choice is kept in the model's sidecar, so there has to be one that can be written.
    bool can_choose = asset_project_contains(errand->project, path) &&
                      !asset_vfs_package_of(asset_project_vfs(errand->project), path);
    for (size_t i = 0; can_choose && i < result.unresolved.count; i++) {
        const ImportTexture *texture = &result.unresolved.items[i];
        LostTexture lost = {path, asset_path_keep(texture->name)};
        for (size_t j = 0; j < texture->candidates.count; j++) {
            base_array_push(&lost.candidates, asset_path_keep(texture->candidates.items[j]));
        }
        base_array_push(&errand->lost, lost);
    }
    import_result_free(&result);
}

static void run_errand(void *user) {
    Errand *errand = user;
    for (size_t i = 0; i < errand->paths.count && !atomic_load(errand->cancel); i++) {
        if (import_is_needed(errand->paths.items[i]) && !errand->failures.items[i]) {
            import_one(errand, errand->paths.items[i], &errand->failures.items[i]);
        }
        atomic_fetch_add(&errand->done, 1);
    }
}

static void post_commands(Editor *editor, const Errand *errand) {
    size_t count = errand->paths.count;
    if (count > 1) {
        edit_post(editor->document,
                  &(EditCommand){EDIT_BEGIN_STEP,
                                 .label = ui_format(editor->ui, "Place %zu models", count)});
    }
    for (size_t i = 0; i < count; i++) {
        EditCommand command = errand->command;
        command.text = errand->paths.items[i];
        if (!errand->failures.items[i]) {
            edit_post(editor->document, &command);
        }
    }
    if (count > 1) {
        edit_post(editor->document, &(EditCommand){EDIT_END_STEP});
    }
}

static void finish(Editor *editor, Errand *errand) {
    for (size_t i = 0; i < errand->paths.count; i++) {
        if (errand->failures.items[i] && !errand->for_reload) {
            editor_notify(editor, NOTICE_ERROR, "%s", errand->failures.items[i]);
        } else if (errand->fresh) {
            editor_notify(editor, NOTICE_SUCCESS, "Imported %s again",
                          base_path_name(errand->paths.items[i]));
        }
    }
    if (errand->command.kind != EDIT_NOTHING) {
        post_commands(editor, errand);
    }
    destroy(errand);
}

/// Returns whether the errand is to run again, with the answers, before it places anything.
static bool ask_about_textures(Editor *editor, Errand *errand) {
    BASE_EACH (texture, &errand->lost) {
        shell_texture_ask(editor, texture, errand->fresh);
    }
    bool waits = errand->lost.count && editor->imports.lost.count && !errand->asked &&
                 errand->command.kind != EDIT_NOTHING;
    errand->lost.count = 0;
    errand->asked = true;
    atomic_store(&errand->done, 0);
    return waits;
}

static Errand *create(Editor *editor, const char *const *paths, size_t count) {
    Errand *errand = BASE_NEW(MEMORY_EDITOR, Errand);
    errand->project = editor_project(editor);
    errand->cancel = &editor->imports.task.cancelled;
    for (size_t i = 0; i < count; i++) {
        base_array_push(&errand->paths, asset_path_keep(paths[i]));
    }
    base_array_resize(&errand->failures, count);
    return errand;
}

static void enqueue(Editor *editor, Errand *errand) {
    base_array_push(&editor->imports.errands, errand);
    editor_request_redraw(editor);
}

void editor_place_files(Editor *editor, const char *const *paths, size_t count,
                        const EditCommand *command) {
    Errand *errand = create(editor, paths, count);
    errand->command = *command;
    if (command->position) {
        errand->position = *command->position;
        errand->command.position = &errand->position;
    }
    bool imports = false;
    for (size_t i = 0; i < count; i++) {
        imports |= import_is_needed(paths[i]);
    }
    if (imports && asset_project_cache(errand->project)) {
        enqueue(editor, errand);
    } else {
        finish(editor, errand);
    }
}

void editor_reimport(Editor *editor, const char *path) {
    Errand *errand = create(editor, &path, 1);
    errand->fresh = true;
    enqueue(editor, errand);
}

void shell_imports_check(Editor *editor, const char *path) {
    if (import_is_needed(path) && asset_project_cache(editor_project(editor))) {
        const char *absolute = base_path_absolute(ui_arena(editor->ui), path);
        enqueue(editor, create(editor, &absolute, 1));
    }
}

static void import_ahead(Editor *editor, const char *path) {
    if (import_is_needed(path)) {
        Errand *errand = create(editor, &path, 1);
        errand->for_reload = true;
        enqueue(editor, errand);
    }
}

static void import_changed_sources(Editor *editor) {
    PrefabHost host = {edit_document_world(editor->document), editor_project(editor),
                       edit_document_path(editor->document)};
    EntityArray sources = {0};
    prefab_list_sources(host.world, &sources);
    BASE_EACH (entity, &sources) {
        const ScenePrefabSource *source = orr_entity_get(host.world, *entity, SCENE_PREFAB_SOURCE);
        OrrName digest = prefab_disk_digest(&host, *entity);
        if (!digest || digest == source->digest ||
            base_map_find(&editor->imports.prepared, digest)) {
            continue;
        }
        base_map_put(&editor->imports.prepared, digest, true);
        import_ahead(editor, prefab_source_path(host.world, host.project, *entity));
        const OrrName *nested = orr_blob_data(source->nested);
        for (size_t i = 0; i < orr_blob_size(source->nested) / sizeof *nested; i++) {
            import_ahead(editor, orr_name_text(nested[i]));
        }
    }
    base_array_free(&sources);
}

bool shell_imports_prepare_reloads(Editor *editor) {
    Imports *imports = &editor->imports;
    AssetProject *project = editor_project(editor);
    uint64_t revision = asset_catalog_revision(asset_project_catalog(project));
    if (revision != imports->revision && asset_project_cache(project)) {
        imports->revision = revision;
        import_changed_sources(editor);
    }
    BASE_EACH (errand, &imports->errands) {
        if ((*errand)->for_reload) {
            return false;
        }
    }
    return true;
}

void shell_imports_update(Editor *editor) {
    Imports *imports = &editor->imports;
    if (editor_task_collect(&imports->task) &&
        !ask_about_textures(editor, imports->errands.items[0])) {
        finish(editor, imports->errands.items[0]);
        base_array_remove(&imports->errands, 0);
    }
    Errand *errand = imports->errands.count ? imports->errands.items[0] : NULL;
    if (!errand || (errand->asked && imports->lost.count && !imports->task.busy)) {
        return;
    }
    if (!imports->task.busy) {
        editor_task_start(&imports->task, editor, run_errand, errand);
    }
    size_t count = errand->paths.count, done = BASE_MIN(atomic_load(&errand->done), count - 1);
    const char *text =
        ui_format(editor->ui, "Importing %s", base_path_name(errand->paths.items[done]));
    editor_report_progress(editor, text, done, count > 1 ? count : 0);
    editor->progress.cancel = errand->for_reload ? NULL : shell_imports_cancel;
}

void shell_imports_cancel(Editor *editor) {
    Imports *imports = &editor->imports;
    editor_task_cancel(&imports->task);
    BASE_EACH (errand, &imports->errands) {
        destroy(*errand);
    }
    base_array_free(&imports->errands);
    base_map_free(&imports->prepared);
    imports->revision = 0;
    editor_request_redraw(editor);
}
