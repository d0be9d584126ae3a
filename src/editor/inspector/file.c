// The widget for a field that names a file of the project: a picker, and a drop target.

#include "base/fuzzy.h"
#include "base/path.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "editor/project/drop.h"
#include "editor/project/kinds.h"
#include "gltf/paths.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

/// By the first of the extensions that the field takes.
static const char *icon_of(const InspectorForm *form, const InspectorPlace *place) {
    const char *extensions = place->field->refers_to;
    const char *example = ui_format(form->ui, "a%.*s", (int)strcspn(extensions, " "), extensions);
    return project_look(project_kind_of_file(example)).icon;
}

typedef struct Picker {
    Ui *ui;
    const char *icon;
    const char **paths; ///< From the project's root. An empty one is none.
    const char *current;
} Picker;

static InspectorChoice describe_file(void *user, size_t row) {
    const Picker *picker = user;
    const char *path = picker->paths[row];
    if (!*path) {
        return (InspectorChoice){"None", .row = {.icon = "close", .color = UI_COLOR_TEXT_DIM}};
    }
    return (InspectorChoice){base_path_name(path),
                             .row = {.icon = picker->icon,
                                     .detail = base_path_folder(ui_arena(picker->ui), path),
                                     .current = strcmp(path, picker->current) == 0}};
}

static void set_file(InspectorForm *form, const InspectorPlace *place, const char *path) {
    inspector_set(form, place, &(OrrName){*path ? orr_name(path) : 0});
}

static void picker_popup(InspectorForm *form, const InspectorPlace *place, const char *current) {
    Ui *ui = form->ui;
    InspectorChooser *chooser = &form->chooser;
    if (!inspector_chooser_begin(chooser, ui, "Choose", "Find a file")) {
        return;
    }
    form->busy = true;
    AssetProject *project = editor_project(form->panel->editor);
    AssetList files = asset_catalog_list(asset_project_catalog(project), ui_arena(ui));
    Picker picker = {ui, icon_of(form, place),
                     BASE_ARENA_NEW(ui_arena(ui), const char *, files.count + 1), current};
    picker.paths[0] = "";
    size_t count = chooser->search.size == 0;
    for (size_t i = 0; i < files.count; i++) {
        const char *path = asset_project_short_path(project, files.items[i].path);
        if (!base_path_has_any_extension(path, place->field->refers_to) ||
            !base_fuzzy_has_words(base_buffer_text(&chooser->search), path)) {
            continue;
        }
        // Enter alone should leave the file as it is.
        if (ui_popup_appearing(ui) && strcmp(path, current) == 0) {
            chooser->row = count;
            ui_list_reveal(&chooser->list, count);
        }
        picker.paths[count++] = path;
    }
    size_t row = inspector_chooser_rows(chooser, ui, count, describe_file, &picker);
    if (row != INSPECTOR_NO_ROW) {
        set_file(form, place, picker.paths[row]);
    }
    ui_end_popup(ui);
}

/// For the last item.
static void accept_file(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    Editor *editor = form->panel->editor;
    ProjectPaths files = project_drop_target(ui);
    if (!files.count) {
        return;
    }
    if (files.count > 1 || !base_path_has_any_extension(files.items[0], place->field->refers_to)) {
        ui_drop_refuse(ui, ui_format(ui, "It takes one file: %s", place->field->refers_to));
    } else if (ui_drop_accept(ui, ui_last_item(ui).rect)) {
        set_file(form, place, asset_project_short_path(editor_project(editor), files.items[0]));
        editor_show_panel(editor, form->panel->name);
    }
}

bool inspector_file(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    const AssetProject *project = editor_project(form->panel->editor);
    const char *root = asset_project_root(project);
    if (!root || !gltf_field_is_path(place->field)) {
        return false;
    }
    const char *path =
        orr_name_text(*(const OrrName *)inspector_place_value(place, place->subject->active));
    const char *whole = base_path_absolute(ui_arena(ui), base_path_join(ui_arena(ui), root, path));
    bool is_missing = !asset_vfs_info(asset_project_vfs(project), whole).exists;
    const char *name = !*path       ? "None"
                       : is_missing ? ui_format(ui, "Missing: %s", base_path_name(path))
                                    : base_path_name(path);
    const char *shown = inspector_shorten(ui, name, ui_available(ui).width - 2 * UI_ROW_HEIGHT);
    if (ui_combo_button(ui, label, is_missing ? "alert" : icon_of(form, place),
                        inspector_place_mixed(place) ? NULL : shown)) {
        ui_open_popup(ui, "Choose");
    }
    if (*path) {
        ui_tooltip(ui, path, 0);
    }
    accept_file(form, place);
    picker_popup(form, place, path);
    return true;
}
