// The bar above the Project panel's files: where they are, and which of them to show.

#include "editor/project/browser.h"
#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum { SEARCH_WIDTH = 180, CHEVRON_WIDTH = 12 };

static float crumb_width(Ui *ui, const ProjectItem *folder) {
    return ui_button_width(ui, folder->name, (UiButton){.kind = UI_BUTTON_FLAT});
}

/// Of a path that is too long, the folders at its end show.
static void crumbs(ProjectBrowser *browser, UiRect room) {
    Ui *ui = browser->panel->ui;
    const ProjectItem *folder = project_index_find(&browser->index, browser->folder);
    if (!folder) {
        return;
    }
    uint32_t *trail = BASE_ARENA_NEW(ui_arena(ui), uint32_t, folder->depth + 1);
    const ProjectItem *items = browser->index.items.items;
    size_t count = 0;
    float width = 0;
    for (bool more = true; more; folder = &items[folder->parent]) {
        width += crumb_width(ui, folder) + CHEVRON_WIDTH;
        if (count && width > room.width) {
            break;
        }
        trail[count++] = (uint32_t)(folder - items);
        more = folder->depth > 0;
    }
    ui_push_name(ui, "Path");
    while (count--) {
        folder = &items[trail[count]];
        UiRect rect = ui_cut_left(&room, fminf(crumb_width(ui, folder), room.width));
        ui_push_id(ui, (uintptr_t)folder->path);
        ui_next_rect(ui, rect);
        if (ui_button_with(ui, folder->name, (UiButton){.kind = UI_BUTTON_FLAT})) {
            project_go_to(browser, folder->path);
        }
        project_offer_move(browser, folder, rect);
        ui_pop_id(ui);
        if (count) {
            ui_draw_icon(ui, ui_rect_center(ui_cut_left(&room, CHEVRON_WIDTH)), "chevron-right", 14,
                         UI_COLOR_TEXT_FAINT);
        }
    }
    ui_pop_id(ui);
}

static void start_over(ProjectBrowser *browser) {
    browser->shown_stale = true;
    browser->grid.scroll = 0;
    project_select_none(browser);
    editor_request_redraw(browser->panel->editor);
}

static void filter_menu(ProjectBrowser *browser) {
    Ui *ui = browser->panel->ui;
    uint32_t kinds = browser->kinds;
    if (ui_menu_item(ui, "Everything", (UiMenuItem){.checked = !kinds})) {
        kinds = 0;
    }
    ui_separator(ui);
    for (ProjectKind kind = PROJECT_SCENE; kind < PROJECT_KIND_COUNT; kind++) {
        ProjectLook look = project_look(kind);
        UiMenuItem item = {look.icon, .checked = kinds >> kind & 1, .stays_open = true};
        kinds ^= (uint32_t)ui_menu_item(ui, look.plural, item) << kind;
    }
    if (kinds != browser->kinds) {
        browser->kinds = kinds;
        start_over(browser);
    }
}

static void view_menu(ProjectBrowser *browser) {
    static const struct {
        const char *label;
        int size;
    } sizes[] = {{"List", 0}, {"Small Tiles", 56}, {"Medium Tiles", 80}, {"Large Tiles", 128}};
    Ui *ui = browser->panel->ui;
    Cvars *settings = browser->panel->settings;
    for (size_t i = 0; i < ORR_COUNT(sizes); i++) {
        UiMenuItem item = {.checked = base_cvar_int(settings, "project.tile") == sizes[i].size};
        if (ui_menu_item(ui, sizes[i].label, item)) {
            base_cvar_set(settings, "project.tile", sizes[i].size);
            browser->cursor_wanted = true;
        }
    }
}

static void details_button(ProjectBrowser *browser, UiRect rect) {
    bool on = browser->details_show;
    ui_next_rect(browser->panel->ui, rect);
    if (ui_icon_toggle(browser->panel->ui, "Show Details", "information-outline", &on)) {
        base_cvar_set(browser->panel->settings, "project.details",
                      on ? PROJECT_DETAILS_ON : PROJECT_DETAILS_OFF);
        browser->cursor_wanted = true;
    }
}

static void menu_button(ProjectBrowser *browser, UiRect rect, const char *label, const char *icon,
                        void (*build)(ProjectBrowser *browser)) {
    Ui *ui = browser->panel->ui;
    UiButton button = {icon, .kind = UI_BUTTON_FLAT, .icon_only = true,
                       .on = build == filter_menu && browser->kinds};
    ui_next_rect(ui, rect);
    if (ui_button_with(ui, label, button)) {
        ui_open_popup(ui, label);
    }
    if (ui_begin_popup(ui, label, 0)) {
        build(browser);
        ui_end_popup(ui);
    }
}

static void search_field(ProjectBrowser *browser, UiRect rect) {
    Ui *ui = browser->panel->ui;
    if (ui_take_key(ui, MOD_CTRL | 'f')) {
        ui_focus_next(ui);
    }
    ui_next_rect(ui, rect);
    UiEdit edit = ui_search_field(ui, "Search", &browser->search, "Search");
    if (edit.changed) {
        start_over(browser);
    } else if ((edit.submitted || edit.key == KEY_DOWN) && browser->shown.count) {
        ui_stop_typing(ui);
        project_select(browser, browser->index.items.items[browser->shown.items[0]].path, 0);
    }
}

void project_toolbar(ProjectBrowser *browser, UiRect rect) {
    Ui *ui = browser->panel->ui;
    UiRect room = ui_rect_inset(rect, UI_GAP, UI_GAP);
    menu_button(browser, ui_cut_left(&room, UI_ROW_HEIGHT), "Add", "plus", project_add_menu);
    const char *verb = project_undo_verb(browser);
    ui_begin_disabled(ui, !verb);
    ui_next_rect(ui, ui_cut_left(&room, UI_ROW_HEIGHT));
    if (ui_icon_button(ui, verb ? ui_format(ui, "Undo %s", verb) : "Undo File Change", "undo")) {
        project_undo(browser);
    }
    ui_end_disabled(ui);
    details_button(browser, ui_cut_right(&room, UI_ROW_HEIGHT));
    menu_button(browser, ui_cut_right(&room, UI_ROW_HEIGHT), "Layout", "apps", view_menu);
    menu_button(browser, ui_cut_right(&room, UI_ROW_HEIGHT), "Filter", "filter-outline",
                filter_menu);
    ui_cut_right(&room, UI_GAP);
    search_field(browser, ui_cut_right(&room, floorf(fminf(SEARCH_WIDTH, room.width / 2))));
    crumbs(browser, ui_rect_inset(room, UI_GAP, 0));
}
