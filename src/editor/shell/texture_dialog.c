/// Asks which file a model's missing or ambiguous texture is. The importer remembers the answer.

#include "asset/image.h"
#include "base/path.h"
#include "editor/shell/shell.h"
#include "import/import.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { CANDIDATE_HEIGHT = 48, MOST_ROWS = 5 };

static void forget(LostTextureArray *textures) {
    BASE_EACH (texture, textures) {
        base_array_free(&texture->candidates);
    }
    base_array_free(textures);
}

static void reset_dialog(Imports *imports) {
    imports->choice = 0;
    imports->list.scroll = 0;
    imports->error.message[0] = 0;
}

void shell_textures_forget(Editor *editor) {
    Imports *imports = &editor->imports;
    editor_forget_path_request(editor, imports);
    forget(&imports->lost);
    forget(&imports->put_off);
    reset_dialog(imports);
    project_thumbnails_destroy(imports->thumbnails);
    imports->thumbnails = NULL;
}

static bool has(const LostTextureArray *textures, const LostTexture *wanted) {
    BASE_EACH (texture, textures) {
        if (texture->model == wanted->model && texture->name == wanted->name) {
            return true;
        }
    }
    return false;
}

void shell_texture_ask(Editor *editor, LostTexture *texture, bool again) {
    Imports *imports = &editor->imports;
    if (has(&imports->lost, texture) || (!again && has(&imports->put_off, texture))) {
        base_array_free(&texture->candidates);
    } else {
        base_array_push(&imports->lost, *texture);
    }
}

static void move_on(Editor *editor) {
    Imports *imports = &editor->imports;
    base_array_free(&imports->lost.items[0].candidates);
    base_array_remove(&imports->lost, 0);
    reset_dialog(imports);
    if (!imports->lost.count) {
        project_thumbnails_destroy(imports->thumbnails);
        imports->thumbnails = NULL;
    }
    editor_request_redraw(editor);
}

/// NULL is to do without.
static void choose(Editor *editor, const char *image) {
    Imports *imports = &editor->imports;
    const LostTexture *texture = &imports->lost.items[0];
    if (import_choose_texture(editor_project(editor), texture->model, texture->name, image,
                              &imports->error)) {
        move_on(editor);
    }
}

static void browsed(Editor *editor, void *user, const char *path) {
    (void)user;
    choose(editor, path);
}

static void put_off_all(Editor *editor) {
    Imports *imports = &editor->imports;
    while (imports->lost.count) {
        const LostTexture *texture = &imports->lost.items[0];
        base_array_push(&imports->put_off, (LostTexture){texture->model, texture->name});
        move_on(editor);
    }
}

/// Returns whether it was double-clicked.
static bool candidate_row(Editor *editor, const char *path, size_t index) {
    Ui *ui = editor->ui;
    Imports *imports = &editor->imports;
    UiRect rect = ui_list_row_rect(ui, &imports->list, index);
    UiRow row = {.indent = CANDIDATE_HEIGHT, .selected = index == imports->choice};
    ui_next_rect(ui, rect);
    UiItem item = ui_row(ui, asset_project_short_path(editor_project(editor), path), row).item;
    project_thumbnail_draw(editor, ui_rect_inset(ui_cut_left(&rect, CANDIDATE_HEIGHT), 4, 4), path,
                           project_thumbnail(imports->thumbnails, path));
    imports->choice = item.pressed ? index : imports->choice;
    return item.double_clicked;
}

static bool candidate_list(Editor *editor, const LostTexture *texture) {
    Ui *ui = editor->ui;
    Imports *imports = &editor->imports;
    size_t count = texture->candidates.count;
    if (!imports->thumbnails) {
        imports->thumbnails = project_thumbnails_create(editor, editor_project(editor));
    }
    if (ui_list_navigate(&imports->list, ui_pending_key(ui), &imports->choice)) {
        ui_consume_key(ui);
    }
    bool chosen = false;
    imports->list.row_height = CANDIDATE_HEIGHT;
    project_thumbnails_begin(imports->thumbnails);
    ui_begin_region(ui, "Candidates", 0, (float)BASE_MIN(count, MOST_ROWS) * CANDIDATE_HEIGHT,
                    UI_REGION_SUNKEN | UI_REGION_FIXED);
    ui_begin_list(ui, "Rows", &imports->list, count);
    for (size_t i = imports->list.first; i < imports->list.end; i++) {
        chosen |= candidate_row(editor, texture->candidates.items[i], i);
    }
    ui_end_list(ui);
    ui_end_region(ui);
    project_thumbnails_end(imports->thumbnails);
    return chosen;
}

static void explain(Ui *ui, const LostTexture *texture) {
    const char *name = base_path_name(texture->name);
    name = strrchr(name, '\\') ? strrchr(name, '\\') + 1 : name;
    const char *text = ui_format(
        ui, "%s can't find its texture %s. %s", base_path_name(texture->model), name,
        texture->candidates.count ? "Is it one of these?" : "Nothing in the project is like it.");
    ui_text_styled(ui, text, (UiTextStyle){.wrap = true});
    if (name != texture->name) {
        ui_text_styled(ui, ui_format(ui, "It looks for %s", texture->name),
                       (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    }
}

void shell_texture_dialog(Editor *editor) {
    enum { USE, BROWSE, DO_WITHOUT, NOT_NOW };
    static const char *const buttons[] = {"Use This", "Browse…", "Do Without", "Not Now", NULL};
    Ui *ui = editor->ui;
    Imports *imports = &editor->imports;
    const LostTexture *texture = &imports->lost.items[0];
    bool any = texture->candidates.count, open = true;
    int button = -1;
    if (ui_begin_dialog(ui, "Missing Texture", &open, (UiDialog){.width = 520})) {
        explain(ui, texture);
        bool chosen = any && candidate_list(editor, texture);
        if (imports->error.message[0]) {
            ui_banner(ui, "alert-circle", UI_COLOR_ERROR, imports->error.message);
        }
        ui_note(ui, imports->lost.count == 1
                        ? "Your choice is kept with the model."
                        : ui_format(ui, "Your choice is kept with the model. %zu more to go.",
                                    imports->lost.count - 1));
        ui_space(ui, UI_GAP);
        button = ui_dialog_buttons(ui, buttons + !any, 0);
        button = chosen ? USE : button < 0 ? button : button + !any;
        ui_end_dialog(ui);
    }
    if (button == USE || button == DO_WITHOUT) {
        choose(editor, button == USE ? texture->candidates.items[imports->choice] : NULL);
    } else if (button == BROWSE) {
        editor_choose_path(editor,
                           &(PathRequest){"Choose Texture", "Choose", ASSET_IMAGE_EXTENSIONS,
                                          .start = base_path_folder(ui_arena(ui), texture->model),
                                          .chosen = browsed, .user = imports});
    } else if (button == NOT_NOW || !open) {
        put_off_all(editor);
    }
}
