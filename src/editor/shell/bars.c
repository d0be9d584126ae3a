/// The menu bar, toolbar and status bar.

#include "edit/inspect.h"
#include "editor/shell/shell.h"
#include "inspect/census.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "ui/widgets.h"

enum {
    ONE_ROW_WIDTH = 1120, ///< A narrower window gives the toolbar a row of its own.
    SEARCH_WIDTH = 200,
};

/// NULL is a divider.
static const char *const tools[] = {
    "new-file",      "open-file", "save-file", "import-file", NULL,
    "undo",          "redo",      NULL,        "create-cube", "create-point-light",
    "create-camera", NULL,        "duplicate", "group",       "delete",
};

static void toolbar(Editor *editor) {
    ui_push_name(editor->ui, "Toolbar");
    for (size_t i = 0; i < ORR_COUNT(tools); i++) {
        if (!tools[i]) {
            ui_divider(editor->ui);
            continue;
        }
        if (i && tools[i - 1]) {
            ui_same_line(editor->ui);
        }
        editor_tool_button(editor, tools[i]);
    }
    ui_divider(editor->ui);
    play_tools(editor);
    ui_pop_id(editor->ui);
}

/// Looks like a search field, and opens the palette.
static void search_button(Editor *editor, UiRect rect) {
    Ui *ui = editor->ui;
    UiItem item = ui_area(ui, "Search Commands", rect);
    ui_draw_rect(ui, rect, item.hovered ? UI_COLOR_HEADER : UI_COLOR_PANEL, UI_RADIUS);
    UiRect icon = ui_cut_left(&rect, UI_ROW_HEIGHT + UI_GAP);
    ui_draw_icon(ui, ui_rect_center(icon), "magnify", UI_ICON_SIZE, UI_COLOR_TEXT_DIM);
    rect.width -= UI_PADDING;
    ui_draw_text(ui, rect, "Search commands", (UiTextStyle){.color = UI_COLOR_TEXT_DIM});
    ui_draw_text(ui, rect, platform_chord_name(editor_shortcut(editor, "palette")).text,
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT, UI_ALIGN_RIGHT});
    if (item.clicked) {
        editor_invoke(editor, "palette");
    }
}

static void workspace_button(Editor *editor, UiRect *room) {
    Ui *ui = editor->ui;
    UiButton button = {
        .icon = "view-quilt",
        .text = shell_workspace_name(editor),
        .kind = UI_BUTTON_FLAT,
        .dropdown = true,
    };
    float width = BASE_MIN(ui_button_width(ui, "Workspaces", button), SEARCH_WIDTH);
    if (width > room->width) {
        return; // The Window menu has all that it offers.
    }
    ui_next_rect(ui, ui_cut_right(room, width));
    if (ui_button_with(ui, "Workspaces", button)) {
        ui_open_popup(ui, "Workspaces");
    }
    if (ui_begin_popup(ui, "Workspaces", 0)) {
        editor_menu_items(editor, "Window/Workspace");
        ui_end_popup(ui);
    }
}

void shell_top_bars(Editor *editor, UiRect *area) {
    Ui *ui = editor->ui;
    bool has_toolbar = base_cvar_bool(editor->preferences.values, "ui.toolbar");
    bool one_row = area->width >= ONE_ROW_WIDTH;
    UiRect bar = ui_cut_top(area, UI_BAR_HEIGHT);
    ui_next_rect(ui, bar);
    ui_begin_region(ui, "Menu Bar", 0, 0, UI_REGION_BAR);
    shell_menu_bar(editor);
    if (has_toolbar && one_row) {
        ui_divider(ui);
        toolbar(editor);
    }
    UiRect room = ui_rect_inset(bar, UI_GAP, UI_GAP);
    ui_cut_left(&room, ui_available(ui).x - room.x);
    workspace_button(editor, &room);
    if (room.width >= SEARCH_WIDTH + 2 * UI_PADDING) {
        room.width -= UI_PADDING;
        search_button(editor, ui_cut_right(&room, SEARCH_WIDTH));
    }
    ui_end_region(ui);
    if (has_toolbar && !one_row) {
        ui_next_rect(ui, ui_cut_top(area, UI_BAR_HEIGHT));
        ui_begin_region(ui, "Tool Row", 0, 0, UI_REGION_BAR);
        toolbar(editor);
        ui_end_region(ui);
    }
}

static void status_text(Ui *ui, UiRect rect, const char *label, const char *text) {
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    ui_report(ui, label, rect, text, UI_STATE_STATIC);
}

static void status_field(Ui *ui, UiRect *room, const char *label, const char *text) {
    float width = ui_text_width(ui, text, UI_FONT_SMALL) + 2 * UI_PADDING;
    if (width < room->width) {
        status_text(ui, ui_cut_right(room, width), label, text);
    }
}

/// How many lines of a level the console holds. A click shows them.
static void level_count(Editor *editor, UiRect *room, const char *label, LogLevel level) {
    Ui *ui = editor->ui;
    size_t count = editor->log.counts[level];
    const char *text = shell_count_text(ui, count, "", "");
    UiRect rect = ui_cut_right(room, ui_text_width(ui, text, UI_FONT_SMALL) + 30);
    UiItem item = ui_area(ui, label, rect);
    ui_describe(ui, text, 0);
    ui_tooltip(ui, ui_format(ui, "%s in the console", label), 0);
    if (item.hovered) {
        ui_draw_rect(ui, rect, UI_COLOR_HOVER, UI_RADIUS);
    }
    ConsoleStyle style = console_level_style(level);
    UiColor color = count ? style.color : UI_COLOR_TEXT_FAINT;
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&rect, 22)), style.icon, 14, color);
    ui_draw_text(ui, rect, text, (UiTextStyle){UI_FONT_SMALL, color});
    if (item.clicked) {
        editor_show_panel(editor, "Console");
    }
}

/// A click shows the Overview.
static void entity_count(Editor *editor, UiRect *room) {
    Ui *ui = editor->ui;
    InspectCounts counts = inspect_counts(edit_document_model(editor->document));
    const char *text = shell_count_text(ui, counts.nodes, " entity", " entities");
    if (counts.internals) {
        text = ui_format(ui, "%s (%s)", text,
                         shell_count_text(ui, counts.internals, " internal", " internal"));
    }
    float width = ui_text_width(ui, text, UI_FONT_SMALL) + 2 * UI_PADDING;
    if (width >= room->width) {
        return;
    }
    UiItem item = ui_area(ui, "Entities", ui_cut_right(room, width));
    ui_describe(ui, text, 0);
    ui_tooltip(ui, "Show the Overview", 0);
    if (item.hovered) {
        ui_draw_rect(ui, item.rect, UI_COLOR_HOVER, UI_RADIUS);
    }
    ui_draw_text(ui, item.rect, text,
                 (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_CENTER});
    if (item.clicked) {
        editor_show_panel(editor, "Overview");
    }
}

static const char *selection_text(Editor *editor) {
    const EditSelection *selection = edit_document_selection(editor->document);
    size_t count = edit_selection_count(selection);
    if (count != 1) {
        return count ? shell_count_text(editor->ui, count, "", " selected") : "Nothing selected";
    }
    SceneLabel label;
    const OrrWorld *world = edit_document_world(editor->document);
    return ui_format(editor->ui, "%s selected",
                     scene_label(world, edit_selection_active(selection), &label));
}

static void progress_field(Editor *editor, UiRect *room) {
    enum { BAR_WIDTH = 72 };
    Ui *ui = editor->ui;
    AssetProgress assets = asset_loader_progress(asset_project_assets(editor_project(editor)));
    size_t pending = render_loading_count(editor->renderer);
    if (assets.total) {
        editor_report_progress(editor, "Loading assets", assets.done, assets.total);
    } else if (pending) {
        const char *text = shell_count_text(ui, pending, " asset", " assets");
        editor_report_progress(editor, ui_format(ui, "Loading %s", text), 0, 0);
    }
    Progress progress = editor->progress;
    if (!progress.text) {
        return;
    }
    ui_cut_right(room, 2 * UI_PADDING);
    if (progress.cancel) {
        ui_next_rect(ui, ui_cut_right(room, room->height));
        if (ui_icon_button(ui, "Cancel", "close")) {
            progress.cancel(editor);
        }
    }
    if (progress.total) {
        UiRect bar = ui_rect_inset(ui_cut_right(room, BAR_WIDTH), 0, room->height / 2 - 2);
        ui_draw_rect(ui, bar, UI_COLOR_BUTTON, 2);
        bar.width *= (float)progress.done / (float)progress.total;
        ui_draw_rect(ui, bar, UI_COLOR_ACCENT, 2);
    }
    status_field(ui, room, "Progress",
                 progress.total
                     ? ui_format(ui, "%s: %zu of %zu", progress.text, progress.done, progress.total)
                     : ui_format(ui, "%s…", progress.text));
}

void shell_status_bar(Editor *editor, UiRect rect) {
    Ui *ui = editor->ui;
    ui_next_rect(ui, rect);
    ui_begin_region(ui, "Status Bar", 0, 0, UI_REGION_FIXED);
    UiRect room = ui_rect_inset(rect, UI_PADDING, 1);
    level_count(editor, &room, "Errors", LOG_ERROR);
    level_count(editor, &room, "Warnings", LOG_WARNING);
    RenderStats stats = render_stats(editor->renderer);
    status_field(ui, &room, "Triangles",
                 shell_count_text(ui, stats.triangles, " triangle", " triangles"));
    status_field(ui, &room, "Meshes", shell_count_text(ui, stats.instances, " mesh", " meshes"));
    ui_cut_right(&room, UI_PADDING);
    entity_count(editor, &room);
    status_field(ui, &room, "Selection", selection_text(editor));
    progress_field(editor, &room);
    const char *path = edit_document_path(editor->document);
    const char *text = editor->hint ? editor->hint : path ? path : "Not saved yet";
    room.width -= UI_PADDING;
    status_text(ui, room, "Hint", editor->files.save.pending ? "Saving…" : text);
    ui_end_region(ui);
}
