/// The commands for prefabs that choose or open a file. The rest are in edit/.
#include "base/path.h"
#include "editor/shell/shell.h"
#include "import/import.h"
#include "prefab/prefab.h"

#define SCENE_EXTENSIONS ".gltf .glb"

static OrrEntity active_entity(const EditDocument *document) {
    return edit_selection_active(edit_document_selection(document));
}

static void instantiate(Editor *editor, void *user, const char *path) {
    (void)user;
    vec3s position = editor_spawn_position(editor);
    editor_place_files(editor, &path, 1, &(EditCommand){EDIT_INSTANTIATE, .position = &position});
}

static bool run_instantiate(const ScriptCall *call) {
    editor_choose_path(call->row->user, &(PathRequest){"Add Prefab Instance", "Add",
                                                       SCENE_EXTENSIONS " " IMPORT_EXTENSIONS,
                                                       .chosen = instantiate});
    return true;
}

static void make_prefab(Editor *editor, void *user, const char *path) {
    (void)user;
    edit_post_on_selection(editor->document, &(EditCommand){EDIT_MAKE_PREFAB, .text = path});
}

static bool has_node_selected(const ScriptCall *call) {
    return orr_entity_get(edit_document_world(call->context), active_entity(call->context),
                          SCENE_TRANSFORM);
}

static bool run_make_prefab(const ScriptCall *call) {
    Editor *editor = call->row->user;
    if (!has_node_selected(call)) {
        return orr_fail(call->error, "no node is selected");
    }
    SceneLabel storage;
    const char *label =
        scene_label(edit_document_world(call->context), active_entity(call->context), &storage);
    editor_choose_path(editor, &(PathRequest){"Make Prefab", "Make", SCENE_EXTENSIONS,
                                              .chosen = make_prefab,
                                              .new_name = ui_format(editor->ui, "%s.gltf", label)});
    return true;
}

/// The file of the active entity's prefab, or NULL.
static const char *selected_source(const EditDocument *document) {
    const OrrWorld *world = edit_document_world(document);
    OrrEntity source = prefab_source_of(world, active_entity(document));
    return source.index ? prefab_source_path(world, edit_document_project(document), source) : NULL;
}

static bool can_open(const ScriptCall *call) {
    const char *path = selected_source(call->context);
    return path && !import_is_needed(path);
}

static bool run_open(const ScriptCall *call) {
    if (!can_open(call)) {
        return orr_fail(call->error, "no instance of a glTF file is selected");
    }
    editor_open(call->row->user, selected_source(call->context));
    return true;
}

static void export_to(Editor *editor, void *user, const char *path) {
    (void)user;
    OrrError error;
    if (edit_execute(editor->document, &(EditCommand){EDIT_EXPORT, .text = path}, &error)) {
        editor_notify(editor, NOTICE_SUCCESS, "Exported %s", base_path_name(path));
    } else {
        editor_notify(editor, NOTICE_ERROR, "The scene wasn't exported: %s", error.message);
    }
}

static bool run_export(const ScriptCall *call) {
    Editor *editor = call->row->user;
    const char *name = shell_document_name(editor);
    int stem = (int)(base_path_extension(name) - name);
    editor_choose_path(
        editor, &(PathRequest){"Export Scene", "Export", SCENE_EXTENSIONS, .chosen = export_to,
                               .new_name = ui_format(editor->ui, "%.*s-export.glb", stem, name),
                               .may_replace = true});
    return true;
}

static const ScriptRow rows[] = {
    {"export-file", "Export…", "File", 301, "file-export", .run = run_export,
     .help = "Write one glTF file for other tools, with the prefabs baked in"},
    {"instantiate-file", "Prefab Instance…", "Create", 500, "package",
     .help = "Add an instance of a model or scene, which follows changes to its file",
     .run = run_instantiate},
    {"make-prefab-file", "Make Prefab…", "Edit/Prefab", 400, "package-down",
     .help = "Move the selected nodes to a new file, and leave an instance of it",
     .run = run_make_prefab, .enabled = has_node_selected},
    {"open-prefab", "Open Prefab", "Edit/Prefab", 401, "open-in-new",
     .help = "Open the prefab's file, unless it is imported from another format", .run = run_open,
     .enabled = can_open},
};

void shell_add_prefab_commands(Editor *editor) {
    shell_commands_add(editor, rows, ORR_COUNT(rows));
}
