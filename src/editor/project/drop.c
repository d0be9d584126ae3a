#include "editor/project/drop.h"

#include "ui/list.h"

ProjectPaths project_drop_target(Ui *ui) {
    size_t size = 0;
    const char *const *paths = ui_drop_target(ui, PROJECT_DRAG_FILES, &size);
    return (ProjectPaths){paths, size / sizeof *paths};
}

bool project_offer_instances(Panel *panel, ProjectPaths files, UiRect mark, EditCommand place) {
    const char *own_path = edit_document_path(panel->document);
    for (size_t i = 0; i < files.count; i++) {
        if (!project_kind_has_nodes(project_kind_of_file(files.items[i]))) {
            ui_drop_refuse(panel->ui, "Only models and scenes can be placed here");
            return false;
        }
        if (own_path && strcmp(own_path, files.items[i]) == 0) {
            ui_drop_refuse(panel->ui, "A scene can't be placed in itself");
            return false;
        }
    }
    if (ui_drop_accept(panel->ui, mark)) {
        place.kind = EDIT_INSTANTIATE;
        editor_place_files(panel->editor, files.items, files.count, &place);
        // Delete and Undo are now meant for what was placed, and not for its file.
        editor_show_panel(panel->editor, panel->name);
    }
    return true;
}
