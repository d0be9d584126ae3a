#include "base/path.h"
#include "editor/project/drop.h"
#include "editor/terrain/tools.h"
#include "ui/list.h"
#include "ui/widgets.h"

static void take_path(Editor *editor, void *user, const char *path) {
    ((TerrainFile *)user)->path = orr_name(path);
    editor_request_redraw(editor);
}

void terrain_file_button(Panel *panel, TerrainFile *file, const char *label, const char *icon,
                         const char *extensions) {
    Ui *ui = panel->ui;
    const char *path = orr_name_text(file->path);
    if (ui_combo_button(ui, label, icon, file->path ? base_path_name(path) : "Choose…")) {
        const char *start = file->path ? base_path_folder(ui_arena(ui), path) : NULL;
        const char *title = ui_format(ui, "Choose a %s", label);
        file->editor = panel->editor;
        editor_choose_path(panel->editor,
                           &(PathRequest){title, "Choose", extensions, .start = start,
                                          .chosen = take_path, .user = file});
    }
    ProjectPaths dragged = project_drop_target(ui);
    if (!dragged.count) {
        return;
    }
    if (dragged.count > 1 || !base_path_has_any_extension(dragged.items[0], extensions)) {
        ui_drop_refuse(ui, ui_format(ui, "It takes one of %s", extensions));
    } else if (ui_drop_accept(ui, ui_last_item(ui).rect)) {
        take_path(panel->editor, file, dragged.items[0]);
    }
}

void terrain_file_forget(TerrainFile *file) {
    if (file->editor) {
        editor_forget_path_request(file->editor, file);
    }
}
