#include "base/log.h"
#include "base/path.h"
#include "base/profile.h"
#include "base/shortage.h"
#include "base/system.h"
#include "editor/shell/shell.h"
#include "gltf/gltf.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <stdatomic.h>

// A small file gets a moment to open with no dialog, and a dialog that does show stays long
// enough not to flicker.
enum { SMALL_FILE = 4 << 20 };
static const double moment = 0.15;
static const double least_dialog_time = 0.3;

struct Load {
    LoadRequest request; ///< Owns its path.
    EditDocumentDesc desc;
    AssetProjectDesc project_desc; ///< Holds a reference to the project that it may reuse.
    Window *window;
    uint64_t size;
    double shown_at;
    bool shown;
    /// The dialog has said that reading is over. It then stands still, through the first frame
    /// of the new scene, which can be a long one.
    bool announced;
    /// Not a job: the pool's workers stay free to share the parsing, and a load that was
    /// cancelled can't hold up the next.
    Thread *thread;

    atomic_bool finished; ///< Hands over what follows.
    EditDocument *document;
    OrrError error;
};

/// A project stands for its start scene, and without one opens on an empty scene.
static bool choose_scene(EditDocumentDesc *desc, OrrError *error) {
    if (!desc->path || !asset_path_is_project(desc->path)) {
        return true;
    }
    if (!asset_project_check(desc->path, error)) {
        return false;
    }
    desc->path = asset_project_start_scene(desc->project, error);
    if (!desc->path) {
        base_log(LOG_WARNING, "%s", error->message);
    }
    return true;
}

static void open_document(void *user) {
    Load *load = user;
    Zone zone = base_zone_begin("open document");
    load->desc.project = asset_project_open(&load->project_desc, &load->error);
    if (load->desc.project && choose_scene(&load->desc, &load->error)) {
        load->document = edit_document_open(&load->desc, &load->error);
    }
    base_zone_end(zone);
    atomic_store(&load->finished, true);
    if (load->window) {
        platform_window_wake(load->window);
    }
}

static void destroy(Load *load) {
    if (load->thread) {
        base_thread_join(load->thread);
    }
    edit_document_close(load->document);
    asset_project_release(load->desc.project);
    asset_project_release(load->project_desc.reuse);
    base_free((void *)load->request.path);
    base_free(load);
}

void shell_loading_cancel(Loading *loading) {
    if (loading->current) {
        base_array_push(&loading->cancelled, loading->current);
        loading->current = NULL;
    }
}

void shell_loading_destroy(Loading *loading) {
    shell_loading_cancel(loading);
    BASE_EACH (load, &loading->cancelled) {
        destroy(*load);
    }
    base_array_free(&loading->cancelled);
    base_arena_free(&loading->offer_arena);
}

bool editor_is_loading(const Editor *editor) {
    return editor->loading.current != NULL;
}

/// The console gets them all, and the user one notification.
static void report_warnings(Editor *editor, const char *name) {
    const GltfFile *file = edit_document_file(editor->document);
    GltfTexts warnings = file ? gltf_warnings(file) : (GltfTexts){0};
    if (warnings.count == 1) {
        editor_notify(editor, NOTICE_WARNING, "%s: %s", name, warnings.items[0]);
    } else if (warnings.count) {
        Buffer text = {0};
        for (size_t i = 0; i < warnings.count; i++) {
            text.size = 0;
            base_buffer_format(&text, "%s: %s", name, warnings.items[i]);
            console_log_add(&editor->log, LOG_WARNING, base_buffer_text(&text));
        }
        base_buffer_free(&text);
        editor_notify(editor, NOTICE_WARNING,
                      "%s opened with %zu warnings. The console lists them.", name, warnings.count);
    }
}

static void finish(Editor *editor) {
    Load *load = editor->loading.current;
    const LoadRequest *request = &load->request;
    editor->loading.current = NULL;
    if (!load->document) {
        shell_alert(editor, "The Scene Can't Be Opened", load->error.message);
        destroy(load);
        return;
    }
    const char *root = asset_project_root(load->desc.project);
    if (root && load->desc.project != editor_project(editor)) {
        launcher_recent_add(editor, root);
    }
    shell_set_document(editor, load->document);
    load->document = NULL;
    editor->launcher.open &= request->at_start;
    const char *path = edit_document_path(editor->document);
    if (path) {
        base_log(LOG_INFO, "Opened %s", path);
        shell_recent_add(editor, path);
    }
    if (load->desc.path) {
        report_warnings(editor, base_path_name(load->desc.path));
        shell_imports_check(editor, load->desc.path);
    }
    if (request->recovers) {
        shell_recover(editor);
    } else if (path || request->at_start) {
        shell_offer_recovery(editor);
    }
    destroy(load);
}

void shell_load_begin(Editor *editor, const LoadRequest *request) {
    shell_loading_cancel(&editor->loading);
    Load *load = BASE_NEW(MEMORY_EDITOR, Load);
    editor->loading.current = load;
    load->request = *request;
    load->request.path = request->path ? base_string_copy(request->path) : NULL;
    load->desc = shell_document_desc(editor, load->request.path);
    load->desc.untitled = request->untitled;
    load->project_desc = shell_project_desc(editor, load->request.path);
    if (load->project_desc.reuse) {
        asset_project_retain(load->project_desc.reuse);
    }
    base_shortage_blame(request->path);
    if (editor->jobs && request->path) {
        load->window = editor->window;
        load->size = base_file_info(request->path).size;
        load->thread = base_thread_start(open_document, load);
    } else {
        open_document(load);
    }
}

void shell_load_await(Editor *editor) {
    const Load *load = editor->loading.current;
    double deadline = base_time_now() + (load->size < SMALL_FILE ? moment : 0);
    while (base_time_now() < deadline && !atomic_load(&load->finished)) {
        base_time_sleep(0.001);
    }
    if (load->size < SMALL_FILE && atomic_load(&load->finished)) {
        finish(editor);
    }
}

void shell_load(Editor *editor, const LoadRequest *request) {
    shell_load_begin(editor, request);
    shell_load_await(editor);
}

void shell_loading_update(Editor *editor) {
    Loading *loading = &editor->loading;
    shell_recovery_update(editor);
    for (size_t i = loading->cancelled.count; i--;) {
        if (atomic_load(&loading->cancelled.items[i]->finished)) {
            destroy(loading->cancelled.items[i]);
            base_array_remove(&loading->cancelled, i);
        }
    }
    const Load *load = loading->current;
    if (load && load->announced && ui_time(editor->ui) >= load->shown_at + least_dialog_time) {
        finish(editor);
    }
}

void shell_loading_dialog(Editor *editor) {
    Ui *ui = editor->ui;
    Load *load = editor->loading.current;
    if (!load->shown) {
        load->shown = true;
        load->shown_at = ui_time(ui);
    }
    load->announced = atomic_load(&load->finished);
    bool open = true;
    if (ui_begin_dialog(ui, "Opening", &open, (UiDialog){.width = 420})) {
        ui_text(ui, base_path_name(load->request.path));
        ui_progress(ui, "Progress", load->announced ? 1 : -1);
        ui_note(ui, load->announced
                        ? "Preparing the first picture…"
                        : ui_format(ui, "Reading %s, %.0f s so far",
                                    shell_size_text(ui, load->size), ui_time(ui) - load->shown_at));
        open &= ui_dialog_buttons(ui, (const char *const[]){"Cancel", NULL}, -1) != 0;
        ui_end_dialog(ui);
    }
    ui_request_frame(ui, open ? 0.1 : 0);
    if (!open) {
        shell_loading_cancel(&editor->loading);
    }
}
