/// The bar above a Scene view, and its right-click menu. Every item runs a row of the table.
#include "editor/viewport/tool.h"

#include "ui/fields.h"
#include "ui/popup.h"
#include "ui/widgets.h"

/// As a bar narrows, its buttons lose their words. Then go the snapping and the tools, which every
/// view shares, so that this view's own menus stay in reach.
#define ROOMY_WIDTH 440.0f
#define WIDTH_FOR_SNAPPING 296.0f
#define WIDTH_FOR_TOOLS 196.0f

static void step_field(const Panel *panel, const char *name, double speed) {
    const CvarDesc *desc = base_cvars_find(panel->preferences, name);
    double value = base_cvar_number(panel->preferences, name);
    UiNumber number = {.min = desc->min, .max = desc->max, .speed = speed, .unit = desc->unit};
    ui_begin_property(panel->ui, desc->title, desc->help);
    UiEdit edit = ui_number(panel->ui, desc->title, &value, number);
    if (edit.changed || edit.cancelled) {
        base_cvar_set(panel->preferences, name, value);
    }
    ui_end_property(panel->ui);
}

static void snap_options(const Panel *panel) {
    Ui *ui = panel->ui;
    if (ui_icon_button(ui, "Snap Options", "menu-down")) {
        ui_open_popup(ui, "Snapping");
    }
    if (ui_begin_popup(ui, "Snapping", 260)) {
        step_field(panel, "snap.distance", 0.01);
        step_field(panel, "snap.angle", 0.25);
        step_field(panel, "snap.scale", 0.005);
        ui_separator(ui);
        editor_menu_item(panel->editor, "snap-to-surfaces");
        editor_menu_item(panel->editor, "drop-to-surface");
        ui_end_popup(ui);
    }
}

static void space_button(const Panel *panel, bool roomy) {
    bool local = base_cvar_bool(panel->preferences, "gizmo.local");
    UiButton button = {.icon = local ? "cube-outline" : "earth",
                       .text = local ? "Local" : "World",
                       .kind = UI_BUTTON_FLAT,
                       .icon_only = !roomy,
                       .shortcut = editor_shortcut(panel->editor, "gizmo-local")};
    if (ui_button_with(panel->ui, "Space", button)) {
        editor_invoke(panel->editor, "gizmo-local");
    }
    if (roomy) {
        ui_tooltip(panel->ui, "Move and rotate along the world's axes or the node's own",
                   button.shortcut);
    }
}

static void menu_button(const Panel *panel, const char *label, UiButton button, const char *menu) {
    if (ui_button_with(panel->ui, label, button)) {
        ui_open_popup(panel->ui, label);
    }
    if (ui_begin_popup(panel->ui, label, 0)) {
        editor_menu_items(panel->editor, menu);
        ui_end_popup(panel->ui);
    }
}

static void view_menus(const Panel *panel, bool roomy) {
    static const char *const modes[] = {[RENDER_LIT] = "Lit",
                                        [RENDER_UNLIT] = "Unlit",
                                        [RENDER_WIREFRAME] = "Wireframe",
                                        [RENDER_NORMALS] = "Normals"};
    Ui *ui = panel->ui;
    UiButton shading = {.icon = "contrast-circle",
                        .text = modes[base_cvar_int(panel->settings, "shading")],
                        .kind = UI_BUTTON_FLAT,
                        .icon_only = !roomy,
                        .dropdown = roomy};
    UiButton overlays = {.icon = "layers", .kind = UI_BUTTON_FLAT, .icon_only = true};
    UiButton camera = {.icon = "video", .kind = UI_BUTTON_FLAT, .icon_only = true};
    ui_same_line_right(ui, ui_button_width(ui, "Shading", shading) +
                               2 * (ui_button_width(ui, "Overlays", overlays) + UI_GAP));
    menu_button(panel, "Shading", shading, "View/Shading");
    ui_same_line(ui);
    menu_button(panel, "Overlays", overlays, "View/Overlays");
    ui_same_line(ui);
    menu_button(panel, "Camera", camera, "View/Camera");
}

void viewport_toolbar(Viewport *view) {
    static const char *const tools[] = {"tool-select", "tool-move", "tool-rotate", "tool-scale"};
    const Panel *panel = view->panel;
    Ui *ui = panel->ui;
    ui_begin_region(ui, "Toolbar", 0, UI_BAR_HEIGHT, UI_REGION_BAR);
    float width = ui_available(ui).width;
    bool roomy = width >= ROOMY_WIDTH;
    for (size_t i = 0; i < ORR_COUNT(tools) && width >= WIDTH_FOR_TOOLS; i++) {
        if (i > 0) {
            ui_same_line(ui);
        }
        editor_tool_button(panel->editor, tools[i]);
    }
    if (width >= WIDTH_FOR_SNAPPING) {
        ui_divider(ui);
        space_button(panel, roomy);
        ui_same_line(ui);
        editor_tool_button(panel->editor, "snap");
        ui_same_line(ui);
        snap_options(panel);
        viewport_tools_buttons(view);
    }
    view_menus(panel, roomy);
    ui_end_region(ui);
}

void viewport_context_menu(Viewport *view, bool open) {
    static const char *const commands[] = {NULL,
                                           "frame-selection",
                                           "drop-to-surface",
                                           "align-to-view",
                                           NULL,
                                           "cut",
                                           "copy",
                                           "paste",
                                           "duplicate",
                                           "delete",
                                           NULL,
                                           "group",
                                           "toggle-visible",
                                           "toggle-locked"};
    const Panel *panel = view->panel;
    Ui *ui = panel->ui;
    if (open) {
        ui_open_popup_at(ui, "Actions", ui_mouse(ui)->position);
    }
    if (!ui_begin_popup(ui, "Actions", 0)) {
        return;
    }
    if (ui_begin_menu(ui, "Create", "plus")) {
        editor_menu_items(panel->editor, "Create");
        ui_end_menu(ui);
    }
    editor_menu_list(panel->editor, commands, ORR_COUNT(commands));
    ui_end_popup(ui);
}
