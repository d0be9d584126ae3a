#include "editor/project/copy.h"

#include "asset/files.h"
#include "asset/reach.h"
#include "base/json_text.h"
#include "base/log.h"
#include "base/map.h"
#include "base/path.h"
#include "editor/panel.h"
#include "editor/project/kinds.h"

typedef struct Transfer {
    const char *from, *to;
    const char *origin; ///< The folder that was asked for, or that of the file that was.
    bool is_folder;
} Transfer;

/// All that a batch is going to write, found first so that progress has a total.
typedef struct Plan {
    Arena arena;
    BASE_ARRAY(Transfer) transfers;
    Map folders; ///< The inodes of those that have been listed, which ends loops of links.
} Plan;

static void plan_transfer(Plan *plan, const char *from, const char *to, const char *origin) {
    base_array_push(&plan->transfers, (Transfer){from, to, origin, base_file_info(from).is_folder});
}

/// For a file that comes along with the one that was asked for, from within `folder`.
static void plan_extra(Plan *plan, const char *folder, const char *from, const char *to) {
    OrrError error;
    if (asset_reach_check_folder(folder, from, &error)) {
        plan_transfer(plan, from, to, folder);
    } else {
        base_log(LOG_WARNING, "A file wasn't copied: %s", error.message);
    }
}

/// Sidecars stay behind, since a copy is another asset and needs an id of its own.
static void plan_children(Plan *plan, Transfer folder) {
    FolderListing listing;
    OrrError error;
    uint64_t key = base_file_info(folder.from).inode + 1;
    if (base_map_find(&plan->folders, key)) {
        return;
    }
    base_map_put(&plan->folders, key, true);
    if (!base_folder_list(&plan->arena, folder.from, &listing, &error)) {
        base_log(LOG_ERROR, "%s", error.message);
        return;
    }
    for (size_t i = 0; i < listing.count; i++) {
        const char *name = listing.entries[i].name;
        if (!asset_name_is_hidden(name) && strcmp(name, ASSET_PROJECT_FILE) != 0) {
            plan_extra(plan, folder.origin, base_path_join(&plan->arena, folder.from, name),
                       base_path_join(&plan->arena, folder.to, name));
        }
    }
}

/// A lone .gltf is of no use without the buffers and images that lie beside it.
static void plan_companions(Plan *plan, const ProjectCopy *copy) {
    static const char *const lists[] = {"buffers", "images"};
    Arena *arena = &plan->arena;
    const JsonValue *root = base_json_load(arena, copy->from, NULL);
    const char *source = base_path_folder(arena, copy->from);
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        const JsonValue *list = base_json_get(root, lists[i]);
        for (size_t j = 0; j < base_json_count(list); j++) {
            const char *uri = base_json_string(base_json_get(base_json_at(list, j), "uri"), NULL);
            if (!uri || base_uri_has_scheme(uri)) {
                continue;
            }
            const char *name = base_uri_decode(arena, uri);
            const char *from = base_path_absolute(arena, base_path_join(arena, source, name));
            const char *to = base_path_absolute(arena, base_path_join(arena, copy->folder, name));
            FileInfo info = base_file_info(from);
            if (asset_path_below(copy->folder, to) && info.exists && !info.is_folder) {
                plan_extra(plan, source, from, to);
            }
        }
    }
}

static bool has_contents(const char *path, const Buffer *contents) {
    Buffer there = {0};
    FileInfo info = base_file_info(path);
    bool same = info.exists && info.size == contents->size && base_file_read(path, &there, NULL) &&
                there.size == contents->size && memcmp(there.data, contents->data, there.size) == 0;
    base_buffer_free(&there);
    return same;
}

static bool transfer(Plan *plan, Transfer transfer, OrrError *error) {
    if (transfer.is_folder) {
        return base_folder_create(transfer.to, error);
    }
    Buffer contents = {0};
    bool done = base_file_read(transfer.from, &contents, error);
    if (done && !base_file_info(transfer.to).exists) {
        done = base_folder_create(base_path_folder(&plan->arena, transfer.to), error) &&
               base_file_write(transfer.to, contents.data, contents.size, error);
    } else if (done && !has_contents(transfer.to, &contents)) {
        done = orr_fail(error, "%s wasn't copied: another %s is there already", transfer.from,
                        transfer.to);
    }
    base_buffer_free(&contents);
    return done;
}

static void run_batch(void *user) {
    ProjectCopier *copier = user;
    Plan plan = {0};
    BASE_EACH (copy, &copier->batch) {
        const char *to = base_path_join(&plan.arena, copy->folder, base_path_name(copy->from));
        copy->made = asset_path_keep(asset_files_free_path(copier->project, &plan.arena, to));
        plan_transfer(&plan, copy->from, copy->made, copy->from);
        if (base_path_has_extension(copy->from, ".gltf")) {
            plan_companions(&plan, copy);
        }
    }
    for (size_t i = 0; i < plan.transfers.count; i++) {
        if (plan.transfers.items[i].is_folder) {
            plan_children(&plan, plan.transfers.items[i]);
        }
    }
    atomic_store(&copier->total, plan.transfers.count);
    for (size_t i = 0; i < plan.transfers.count && !atomic_load(&copier->task.cancelled); i++) {
        OrrError error;
        if (!transfer(&plan, plan.transfers.items[i], &error)) {
            base_log(LOG_ERROR, "%s", error.message);
        }
        atomic_fetch_add(&copier->done, 1);
    }
    asset_catalog_refresh(asset_project_catalog(copier->project), NULL);
    base_array_free(&plan.transfers);
    base_map_free(&plan.folders);
    base_arena_free(&plan.arena);
}

void project_copier_add(ProjectCopier *copier, const char *path, const char *folder) {
    Arena arena = {0};
    base_array_push(&copier->waiting,
                    (ProjectCopy){asset_path_keep(base_path_absolute(&arena, path)), folder});
    base_arena_free(&arena);
}

AssetPaths project_copier_update(ProjectCopier *copier, Editor *editor) {
    AssetPaths made = {0};
    Ui *ui = editor_ui(editor);
    if (editor_task_collect(&copier->task)) {
        made.items = BASE_ARENA_NEW(ui_arena(ui), const char *, copier->batch.count);
        BASE_EACH (copy, &copier->batch) {
            if (base_file_info(copy->made).exists) {
                made.items[made.count++] = copy->made;
            }
        }
        base_array_free(&copier->batch);
    }
    if (!copier->task.busy && copier->waiting.count) {
        copier->batch = copier->waiting;
        copier->waiting = (ProjectCopyArray){0};
        atomic_store(&copier->done, 0);
        atomic_store(&copier->total, 0);
        editor_task_start(&copier->task, editor, run_batch, copier);
    }
    if (copier->task.busy) {
        editor_report_progress(editor, "Copying files", atomic_load(&copier->done),
                               atomic_load(&copier->total));
        ui_request_frame(ui, 0.2);
    }
    return made;
}

void project_copier_free(ProjectCopier *copier) {
    editor_task_cancel(&copier->task);
    base_array_free(&copier->waiting);
    base_array_free(&copier->batch);
}
