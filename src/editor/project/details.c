// The Project panel's side pane: what the selected file is, its settings, and who uses it.

#include "base/path.h"
#include "editor/project/browser.h"
#include "editor/shell/wording.h"
#include "import/import.h"
#include "ui/widgets.h"

enum { MOST_USERS_LISTED = 50, WAVEFORM_HEIGHT = 44, ROOM_FOR_PICTURE = 280 };

static void look_up(ProjectBrowser *browser, const ProjectItem *item) {
    AssetCatalog *catalog = asset_project_catalog(browser->project);
    browser->details_of = item->path;
    browser->details_id = item->opens ? 0 : asset_catalog_find(catalog, item->path).id;
    browser->details_combined =
        import_is_needed(item->path) && import_combines_meshes(browser->project, item->path);
    AssetList users = asset_catalog_users(catalog, ui_arena(browser->panel->ui), item->path);
    browser->details_users.count = 0;
    for (size_t i = 0; i < users.count; i++) {
        base_array_push(&browser->details_users, users.items[i].path);
    }
}

static void fact(Ui *ui, const char *label, const char *text) {
    UiRect rect = ui_allocate(ui, 0, UI_ICON_SIZE);
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_report(ui, label, rect, text, UI_STATE_STATIC | UI_STATE_VALUE);
}

static void sound_player(ProjectBrowser *browser, const ProjectItem *item) {
    Ui *ui = browser->panel->ui;
    ProjectListener *listener = &browser->listener;
    project_listener_hold(listener, browser->project, item->path);
    const AssetSound *sound = project_listener_sound(listener);
    if (!sound) {
        return;
    }
    bool playing = project_listener_plays(listener, item->path);
    UiRect rect = ui_allocate(ui, 0, WAVEFORM_HEIGHT);
    ui_draw_rect(ui, rect, UI_COLOR_FIELD, UI_RADIUS);
    ui_next_rect(ui, ui_rect_inset(ui_cut_left(&rect, UI_BAR_HEIGHT), UI_GAP,
                                   (WAVEFORM_HEIGHT - UI_ROW_HEIGHT) / 2.0f));
    if (ui_icon_button(ui, playing ? "Stop" : "Play", playing ? "stop" : "play")) {
        project_open_item(browser, item);
    }
    rect.width -= UI_GAP;
    float step = rect.width / PROJECT_PEAK_COUNT;
    float played = project_listener_position(listener) * PROJECT_PEAK_COUNT;
    for (size_t i = 0; i < PROJECT_PEAK_COUNT; i++) {
        float height = 1 + listener->peaks[i] * (rect.height - UI_PADDING);
        UiRect bar = {rect.x + (float)i * step, rect.y + (rect.height - height) / 2, step, height};
        ui_draw_rect(ui, bar, (float)i < played ? UI_COLOR_WHITE : project_look(item->kind).color,
                     0);
    }
    ui_report(ui, "Waveform", rect, NULL, UI_STATE_STATIC);
    fact(ui, "Format",
         ui_format(ui, "%.2f s  ·  %g kHz  ·  %s", (double)sound->frames / sound->rate,
                   sound->rate / 1000.0,
                   sound->channels == 1   ? "mono"
                   : sound->channels == 2 ? "stereo"
                                          : ui_format(ui, "%u channels", sound->channels)));
}

static void import_settings(ProjectBrowser *browser, const ProjectItem *item) {
    Ui *ui = browser->panel->ui;
    bool combined = browser->details_combined;
    ui_begin_disabled(ui, item->read_only);
    if (ui_checkbox(ui, "Combine Meshes", &combined, false)) {
        project_set_combined(browser, item->path, combined);
    }
    ui_end_disabled(ui);
    if (ui_button_with(ui, "Re-import", (UiButton){"refresh"})) {
        editor_reimport(browser->panel->editor, item->path);
    }
}

static void users(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    size_t count = browser->details_users.count;
    fact(ui, "Users",
         count ? ui_format(ui, "Used by %s", shell_count_text(ui, count, " file", " files"))
               : "No saved file uses it");
    for (size_t i = 0; i < BASE_MIN(count, MOST_USERS_LISTED); i++) {
        const char *path = browser->details_users.items[i];
        ProjectLook look = project_look(project_kind_of_file(path));
        UiRow row = {.id = i + 1, .icon = look.icon, .icon_color = look.color};
        if (ui_row(ui, base_path_name(path), row).item.clicked) {
            project_reveal(browser, path);
        }
    }
}

static void describe(ProjectBrowser *browser, const ProjectItem *item, UiRect rect) {
    Ui *ui = browser->panel->ui;
    if (browser->details_of != item->path) {
        look_up(browser, item);
    }
    ProjectThumbnail thumbnail =
        item->opens ? (ProjectThumbnail){0} : project_thumbnail(browser->thumbnails, item->path);
    if (thumbnail.texture.id && item->kind != PROJECT_SOUND && rect.height > ROOM_FOR_PICTURE) {
        UiRect picture = ui_allocate(ui, 0, floorf(fminf(rect.width, rect.height) * 0.6f));
        ui_draw_rect(ui, picture, UI_COLOR_BUTTON, UI_RADIUS);
        project_thumbnail_draw(browser->panel->editor, ui_rect_inset(picture, UI_GAP, UI_GAP),
                               item->path, thumbnail);
    }
    ui_text_styled(ui, item->name, (UiTextStyle){UI_FONT_BOLD, .wrap = true});
    fact(ui, "Kind",
         ui_format(ui, "%s  ·  %s%s", project_look(item->kind).noun,
                   item->opens ? shell_count_text(ui, item->child_count, " item", " items")
                               : shell_size_text(ui, item->size),
                   item->read_only ? "  ·  read-only" : ""));
    if (thumbnail.problem) {
        ui_banner(ui, "alert-circle", UI_COLOR_ERROR, thumbnail.problem);
    }
    if (item->kind == PROJECT_SOUND) {
        sound_player(browser, item);
    } else if (item->kind == PROJECT_MODEL && import_is_needed(item->path)) {
        import_settings(browser, item);
    }
    if (browser->details_id) {
        const char *id = asset_id_format(ui_arena(ui), browser->details_id);
        fact(ui, "Id", ui_format(ui, "Id %s", id));
    }
    users(browser);
}

void project_details(ProjectBrowser *browser, UiRect rect) {
    Ui *ui = browser->panel->ui;
    const ProjectItem *item = project_current(browser);
    ui_push_name(ui, "Details");
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "Pane", 0, 0, UI_REGION_PADDED);
    if (browser->selected.count > 1) {
        ui_text(ui, shell_count_text(ui, browser->selected.count, "", " items selected"));
    } else if (item) {
        describe(browser, item, rect);
    } else {
        ui_text(ui, shell_count_text(ui, browser->shown.count, " item", " items"));
        ui_note(ui, "Select one to see its details.");
    }
    ui_end_region(ui);
    ui_pop_id(ui);
}
