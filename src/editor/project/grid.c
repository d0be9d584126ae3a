// The Project panel's files, as tiles or as a list. Only those that show cost anything.

#include "base/path.h"
#include "base/utf8.h"
#include "editor/project/browser.h"
#include "editor/shell/wording.h"
#include "ui/widgets.h"

enum {
    NAME_LINE = 14,
    NAME_HEIGHT = 2 * NAME_LINE,
    NAME_OVERHANG = 33, ///< How much wider than its picture a tile is at least.
    NARROWEST_LIST_COLUMN = 260,
};

void project_drag_source(ProjectBrowser *browser, const ProjectItem *item) {
    Ui *ui = browser->panel->ui;
    if (!ui_last_item(ui).held || ui_dragged(ui, PROJECT_DRAG_FILES, NULL)) {
        return;
    }
    ProjectPaths paths = {&item->path, 1};
    if (project_is_selected(browser, item->path)) {
        paths = project_selection(browser, item->path);
    }
    ui_drag_source(ui, PROJECT_DRAG_FILES, (const void *)paths.items,
                   paths.count * sizeof *paths.items, project_look(item->kind).icon,
                   paths.count > 1 ? shell_count_text(ui, paths.count, "", " items") : item->name);
}

static const char *hint_for(const ProjectBrowser *browser, const ProjectItem *item) {
    Ui *ui = browser->panel->ui;
    const char *path = asset_project_short_path(browser->project, item->path);
    const char *advice = project_kind_has_nodes(item->kind)
                             ? "Drag it into the Scene, or double-click to open it"
                         : item->kind == PROJECT_IMAGE ? "Drag it onto a texture slot"
                         : item->kind == PROJECT_SOUND ? "Double-click, or press Space, to listen"
                                                       : NULL;
    return advice ? ui_format(ui, "%s  ·  %s", path, advice) : path;
}

/// For the last widget.
static void handle(ProjectBrowser *browser, const ProjectItem *item, const char *problem) {
    Ui *ui = browser->panel->ui;
    UiItem widget = ui_last_item(ui);
    project_drag_source(browser, item);
    if (item->opens) {
        project_offer_move(browser, item, widget.rect);
    }
    if (widget.hovered) {
        editor_set_hint(browser->panel->editor, hint_for(browser, item));
    }
    if (problem) {
        ui_tooltip(ui, problem, 0);
    }
    bool selected = project_is_selected(browser, item->path);
    bool modified = ui_modifiers(ui) & (MOD_CTRL | MOD_SHIFT);
    if (widget.double_clicked && !modified) {
        project_open_item(browser, item);
    } else if (widget.pressed && (modified || !selected)) {
        project_select(browser, item->path, ui_modifiers(ui));
    } else if ((widget.clicked && !modified && selected) || (widget.right_clicked && !selected)) {
        // Pressing one of several leaves them all selected, in case a drag follows.
        project_select(browser, item->path, 0);
    }
    if (widget.right_clicked) {
        browser->cursor = item->path;
        browser->menu_wanted = true;
    }
}

/// The length of the most that fits the width, cut back to the end of a word if the rest fits too.
static size_t first_line(Ui *ui, const char *name, float width) {
    char *text = base_arena_copy(ui_arena(ui), name, strlen(name));
    size_t length = strlen(name);
    while (length > 1 && ui_text_width(ui, text, UI_FONT_SMALL) > width) {
        do {
            length--;
        } while (length > 1 && base_utf8_continues(text[length]));
        text[length] = 0;
    }
    for (size_t end = length; name[length] && end > 1; end--) {
        if (end < length && ui_text_width(ui, name + end, UI_FONT_SMALL) > width) {
            break;
        }
        if (name[end] == '.' || strchr(" _-", name[end - 1])) {
            return end;
        }
    }
    return length;
}

/// Most models are .glb, so a tile spends none of its little room on saying so.
static const char *tile_name(Ui *ui, const ProjectItem *item) {
    char *name = base_arena_copy(ui_arena(ui), item->name, strlen(item->name));
    while (item->kind == PROJECT_MODEL && base_path_has_any_extension(name, ".glb .gltf")) {
        *strrchr(name, '.') = 0;
    }
    return name;
}

/// In two lines. What is left out is in the middle, since a kit's names differ in their ends.
static void draw_name(Ui *ui, UiRect rect, const char *name, UiColor color) {
    UiTextStyle style = {UI_FONT_SMALL, color, UI_ALIGN_CENTER};
    size_t length = first_line(ui, name, rect.width);
    ui_draw_text(ui, ui_cut_top(&rect, NAME_LINE), base_arena_copy(ui_arena(ui), name, length),
                 style);
    const char *line = name + length;
    for (const char *rest = line; *rest && ui_text_width(ui, line, UI_FONT_SMALL) > rect.width;) {
        do {
            rest++;
        } while (base_utf8_continues(*rest));
        line = ui_format(ui, "…%s", rest);
    }
    ui_draw_text(ui, rect, line, style);
}

static void sound_controls(ProjectBrowser *browser, const ProjectItem *item, UiRect picture,
                           bool hovered) {
    Ui *ui = browser->panel->ui;
    bool playing = project_listener_plays(&browser->listener, item->path);
    if (playing) {
        float x = picture.x + picture.width * project_listener_position(&browser->listener);
        ui_draw_rect(ui, (UiRect){x, picture.y, 1, picture.height}, UI_COLOR_WHITE, 0);
    }
    if (!playing && !hovered && !project_is_selected(browser, item->path)) {
        return;
    }
    UiRect bottom = ui_cut_bottom(&picture, 20);
    UiRect button = ui_cut_right(&bottom, 20);
    ui_draw_rect(ui, button, UI_COLOR_OVERLAY, UI_RADIUS);
    ui_push_name(ui, item->name);
    ui_next_rect(ui, button);
    if (ui_icon_button(ui, playing ? "Stop" : "Play", playing ? "stop" : "play")) {
        project_select(browser, item->path, 0);
        project_open_item(browser, item);
    }
    ui_pop_id(ui);
}

static void tile(ProjectBrowser *browser, const ProjectItem *item, UiRect cell, float size) {
    Ui *ui = browser->panel->ui;
    bool selected = project_is_selected(browser, item->path);
    UiRect rect = ui_rect_inset(cell, 1, 1);
    UiItem widget = ui_area(ui, item->name, rect);
    if (selected || widget.hovered) {
        ui_draw_rect(ui, rect, selected ? UI_COLOR_SELECTION : UI_COLOR_HOVER, UI_RADIUS);
    }
    UiRect picture = {floorf(rect.x + (rect.width - size) / 2), rect.y + UI_GAP, size, size};
    ProjectThumbnail thumbnail = {0};
    const char *shown = "folder";
    if (item->opens) {
        ProjectLook look = project_look(item->kind);
        ui_draw_icon(ui, ui_rect_center(picture), look.icon, floorf(size * 0.85f), look.color);
    } else {
        thumbnail = project_thumbnail(browser->thumbnails, item->path);
        ui_draw_rect(ui, picture, UI_COLOR_BUTTON, UI_RADIUS);
        shown = project_thumbnail_draw(browser->panel->editor, ui_rect_inset(picture, 2, 2),
                                       item->path, thumbnail);
    }
    ui_describe(ui, shown, selected ? UI_STATE_SELECTED : 0);
    UiRect name = {rect.x + 2, picture.y + size + 2, rect.width - 4, NAME_HEIGHT};
    draw_name(ui, name, tile_name(ui, item), selected ? UI_COLOR_WHITE : UI_COLOR_TEXT);
    handle(browser, item, thumbnail.problem);
    if (item->kind == PROJECT_SOUND) {
        sound_controls(browser, item, picture,
                       ui_region_hovered(ui) && ui_rect_contains(rect, ui_mouse(ui)->position));
    }
}

static void row(ProjectBrowser *browser, const ProjectItem *item, UiRect rect) {
    Ui *ui = browser->panel->ui;
    ProjectLook look = project_look(item->kind);
    bool playing = project_listener_plays(&browser->listener, item->path);
    const ProjectItem *folder = &browser->index.items.items[item->parent];
    ui_next_rect(ui, rect);
    ui_row(ui, item->name,
           (UiRow){
               .icon = playing ? "volume-high" : look.icon,
               .icon_color = look.color,
               .detail = folder->path != browser->folder ? folder->name
                         : item->opens                   ? NULL
                                                         : shell_size_text(ui, item->size),
               .selected = project_is_selected(browser, item->path),
           });
    handle(browser, item, NULL);
}

static void empty_state(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    if (!browser->search.size && !browser->kinds) {
        ui_empty_state(ui, "folder-outline", "This folder is empty",
                       "Drop files here to copy them in.", NULL);
    } else if (browser->folder == browser->index.items.items[0].path) {
        ui_empty_state(ui, "magnify", "Nothing matches", "Try other words, or another filter.",
                       NULL);
    } else if (ui_empty_state(ui, "magnify", "Nothing in this folder matches", NULL,
                              "Search the Whole Project")) {
        browser->folder = browser->index.items.items[0].path;
        browser->shown_stale = true;
        editor_request_redraw(browser->panel->editor);
    }
}

static void take_background(ProjectBrowser *browser, UiItem background) {
    if (background.pressed || background.right_clicked) {
        project_select_none(browser);
    }
    browser->menu_wanted |= background.right_clicked;
}

static void reveal_cursor(ProjectBrowser *browser) {
    size_t place = project_place_of(browser, browser->cursor);
    if (place != SIZE_MAX) {
        ui_list_reveal(&browser->grid, place / browser->columns);
    }
    browser->cursor_wanted = place == SIZE_MAX && (browser->index_stale || browser->indexing.busy);
}

void project_grid(ProjectBrowser *browser, UiRect rect) {
    Ui *ui = browser->panel->ui;
    UiList *list = &browser->grid;
    float size = base_cvar_float(browser->panel->settings, "project.tile");
    float narrowest = size > 0 ? size + NAME_OVERHANG : NARROWEST_LIST_COLUMN;
    size_t columns = browser->columns = (size_t)fmaxf((rect.width - UI_PADDING) / narrowest, 1);
    list->row_height = size > 0 ? size + NAME_HEIGHT + 10 : 0;
    if (browser->cursor_wanted) {
        reveal_cursor(browser);
    }
    ui_push_name(ui, "Files");
    ui_next_rect(ui, rect);
    if (!browser->shown.count) {
        ui_begin_region(ui, "Empty", 0, 0, UI_REGION_FIXED);
        take_background(browser, ui_area(ui, "Background", rect));
        empty_state(browser);
        ui_end_region(ui);
        ui_pop_id(ui);
        return;
    }
    ui_begin_list(ui, "Grid", list, (browser->shown.count + columns - 1) / columns);
    take_background(browser, list->background);
    for (size_t line = list->first; line < list->end; line++) {
        UiRect room = ui_list_row_rect(ui, list, line);
        float width = floorf(room.width / (float)columns);
        size_t end = BASE_MIN((line + 1) * columns, browser->shown.count);
        for (size_t i = line * columns; i < end; i++) {
            const ProjectItem *item = &browser->index.items.items[browser->shown.items[i]];
            ui_push_id(ui, (uintptr_t)item->path);
            if (size > 0) {
                tile(browser, item, ui_cut_left(&room, width), size);
            } else {
                row(browser, item, ui_cut_left(&room, width));
            }
            ui_pop_id(ui);
        }
        if (room.width >= width) {
            take_background(browser, ui_area(ui, "Background", room));
        }
    }
    ui_end_list(ui);
    ui_pop_id(ui);
}
