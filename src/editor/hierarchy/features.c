/// Features, as badges on the rows and as a rail of toggles beside them.
#include "editor/hierarchy/hierarchy.h"
#include "editor/shell/wording.h"
#include "inspect/typing.h"
#include "scene/components.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#define RAIL_WIDTH (UI_ROW_HEIGHT + UI_GAP)
#define BADGE_SIZE 16.0f
#define BADGE_ICON_SIZE 12.0f
#define BADGE_GAP 2.0f

/// Features with no icon of their own would all look alike, so they show their first letters.
static void draw_emblem(Ui *ui, const InspectFeature *feature, UiRect rect, float size,
                        UiColor color) {
    const char *icon = editor_kind_icon(feature->icon, 0).name, *name = feature->name;
    if (strcmp(icon, EDITOR_NO_ICON) != 0 || !isalpha((unsigned char)name[0])) {
        ui_draw_icon(ui, ui_rect_center(rect), icon, size, color);
        return;
    }
    bool has_room = rect.width > BADGE_SIZE && isalpha((unsigned char)name[1]);
    char letters[] = {(char)toupper((unsigned char)name[0]), has_room ? name[1] : '\0', '\0'};
    ui_draw_text(ui, rect, letters, (UiTextStyle){UI_FONT_SMALL, color, UI_ALIGN_CENTER});
}

// The rail

static bool has_term(const Hierarchy *hierarchy, EditLens lens, const char *term) {
    return inspect_query_has_term(base_buffer_text(&hierarchy->boxes[lens].text), term);
}

/// The two terms that a toggle stands for.
typedef struct Terms {
    const char *with, *without;
} Terms;

static Terms terms_of(Ui *ui, const InspectFeature *feature) {
    const char *without = ui_format(ui, "-has:%s", feature->name);
    return (Terms){without + 1, without};
}

/// Having a feature and lacking it would match nothing, so one term replaces the other.
static void toggle_filter(Panel *panel, const char *term, const char *opposite) {
    if (has_term(panel->state, EDIT_FILTER, opposite)) {
        editor_hierarchy_toggle_term(panel, EDIT_FILTER, opposite);
    }
    editor_hierarchy_toggle_term(panel, EDIT_FILTER, term);
}

static void draw_feature_menu(Panel *panel, const InspectFeature *feature, Terms terms) {
    Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    if (!ui_begin_context_menu(ui, "Feature")) {
        return;
    }
    ui_menu_heading(ui, feature->name);
    if (ui_menu_item(ui, "Show Only These",
                     (UiMenuItem){.checked = has_term(hierarchy, EDIT_FILTER, terms.with)})) {
        toggle_filter(panel, terms.with, terms.without);
    }
    if (ui_menu_item(ui, "Hide These",
                     (UiMenuItem){.checked = has_term(hierarchy, EDIT_FILTER, terms.without)})) {
        toggle_filter(panel, terms.without, terms.with);
    }
    if (ui_menu_item(ui, "Highlight These",
                     (UiMenuItem){.checked = has_term(hierarchy, EDIT_HIGHLIGHT, terms.with)})) {
        editor_hierarchy_toggle_term(panel, EDIT_HIGHLIGHT, terms.with);
    }
    ui_separator(ui);
    if (ui_menu_item(ui, "Counts as Internal", (UiMenuItem){.checked = feature->internal})) {
        OrrError error;
        if (!inspect_set_internal(hierarchy->model, feature->component, !feature->internal,
                                  &error)) {
            editor_notify(panel->editor, NOTICE_ERROR, "%s", error.message);
        }
        editor_request_redraw(panel->editor);
    }
    ui_end_popup(ui);
}

static void draw_toggle(Panel *panel, const InspectFeature *feature, UiRect rect) {
    const Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    Terms terms = terms_of(ui, feature);
    bool with = has_term(hierarchy, EDIT_FILTER, terms.with);
    bool without = has_term(hierarchy, EDIT_FILTER, terms.without);
    bool lit = has_term(hierarchy, EDIT_HIGHLIGHT, terms.with);
    NodeIcon icon = editor_kind_icon(feature->icon, feature->color);
    UiItem item = ui_area(ui, feature->name, rect);
    ui_describe(ui, NULL, with || without ? UI_STATE_SELECTED : 0);
    if (item.hovered) {
        size_t count = inspect_feature_count(hierarchy->model, feature->component);
        ui_tooltip(ui,
                   ui_format(ui, "%s: %s (%s)", feature->group, feature->name,
                             shell_count_text(ui, count, " node", " nodes")),
                   0);
        editor_set_hint(panel->editor, "Click: show only these    Ctrl: hide these    "
                                       "Shift: highlight these    Right: more");
    }
    UiRect face = ui_rect_inset(rect, 1, 1);
    ui_draw_rect(ui, face,
                 with           ? ui_color_fade(icon.color, 0.3f)
                 : item.hovered ? UI_COLOR_HOVER
                                : 0,
                 UI_RADIUS);
    if (lit) {
        ui_draw_outline(ui, face, icon.color, UI_RADIUS, 1);
    }
    draw_emblem(ui, feature, rect, UI_ICON_SIZE - 2,
                with || lit || item.hovered ? icon.color : UI_COLOR_TEXT_FAINT);
    if (without) {
        face = ui_rect_inset(face, UI_GAP, UI_GAP);
        ui_draw_line(ui, (UiPoint){face.x, face.y + face.height},
                     (UiPoint){face.x + face.width, face.y}, UI_COLOR_ERROR, 1.5f);
    }
    if (item.clicked && ui_modifiers(ui) & MOD_SHIFT) {
        editor_hierarchy_toggle_term(panel, EDIT_HIGHLIGHT, terms.with);
    } else if (item.clicked && (without || ui_modifiers(ui) & MOD_CTRL)) {
        toggle_filter(panel, terms.without, terms.with);
    } else if (item.clicked) {
        toggle_filter(panel, terms.with, terms.without);
    }
    ui_push_id(ui, feature->component);
    draw_feature_menu(panel, feature, terms);
    ui_pop_id(ui);
}

/// A feature joins the rail with its first node and then stays, so the toggles hold still.
static size_t list_rail(Panel *panel, const InspectFeature ***listed) {
    Hierarchy *hierarchy = panel->state;
    size_t total, count = 0;
    const InspectFeature *features = inspect_features(hierarchy->model, &total);
    *listed = BASE_ARENA_NEW(ui_arena(panel->ui), const InspectFeature *, total);
    for (size_t i = 0; i < total; i++) {
        if (inspect_feature_count(hierarchy->model, features[i].component)) {
            base_map_put(&hierarchy->on_rail, features[i].component, true);
        }
        if (base_map_find(&hierarchy->on_rail, features[i].component)) {
            (*listed)[count++] = &features[i];
        }
    }
    return count;
}

/// It has no room for a scroll bar, so a shade says that it goes on.
static void shade_end(Ui *ui, UiRect rect, bool top) {
    UiColor solid = UI_COLOR_PANEL, clear = ui_color_fade(solid, 0);
    UiColor upper = top ? solid : clear, lower = top ? clear : solid;
    UiRect strip = top ? ui_cut_top(&rect, UI_ROW_HEIGHT) : ui_cut_bottom(&rect, UI_ROW_HEIGHT);
    ui_draw_gradient(ui, strip, (UiColor[]){upper, upper, lower, lower});
}

void editor_hierarchy_draw_rail(Panel *panel, UiRect *rect) {
    Hierarchy *hierarchy = panel->state;
    Ui *ui = panel->ui;
    const InspectFeature **features;
    size_t count = base_cvar_bool(panel->settings, "rail") ? list_rail(panel, &features) : 0;
    if (!count) {
        return;
    }
    UiRect rail = ui_cut_left(rect, RAIL_WIDTH);
    ui_push_name(ui, "Rail");
    ui_push_clip(ui, rail);
    UiRect cell = {rail.x + UI_GAP, rail.y - hierarchy->rail_scroll, UI_ROW_HEIGHT, UI_ROW_HEIGHT};
    for (size_t i = 0; i < count; i++, cell.y += cell.height) {
        if (i && strcmp(features[i]->group, features[i - 1]->group) != 0) {
            ui_draw_rect(ui, (UiRect){cell.x + 6, cell.y + 2, cell.width - 12, 1}, UI_COLOR_BORDER,
                         0);
            cell.y += 5;
        }
        draw_toggle(panel, features[i], cell);
    }
    float most = fmaxf(cell.y + hierarchy->rail_scroll - rail.y - rail.height, 0);
    if (hierarchy->rail_scroll > 0) {
        shade_end(ui, rail, true);
    }
    if (hierarchy->rail_scroll < most) {
        shade_end(ui, rail, false);
    }
    bool hovered = ui_region_hovered(ui) && ui_rect_contains(rail, ui_mouse(ui)->position);
    float travel = hovered ? ui_mouse(ui)->wheel.y * 2 * UI_ROW_HEIGHT : 0;
    float scroll = BASE_CLAMP(hierarchy->rail_scroll - travel, 0, most);
    if (scroll != hierarchy->rail_scroll) {
        hierarchy->rail_scroll = scroll;
        editor_request_redraw(panel->editor);
    }
    ui_pop_clip(ui);
    ui_pop_id(ui);
}

// Badges

/// Solid for an own feature, which has a `rolled` count of zero. Returns whether it fitted.
static bool draw_badge(Panel *panel, const InspectFeature *feature, uint32_t rolled, UiRect *room,
                       float opacity) {
    Ui *ui = panel->ui;
    const char *count = rolled ? ui_format(ui, "%u", rolled) : NULL;
    float width = BADGE_SIZE + (count ? ceilf(ui_text_width(ui, count, UI_FONT_SMALL)) + 3 : 0);
    if (width + UI_GAP > room->width) {
        return false;
    }
    ui_cut_right(room, BADGE_GAP);
    UiRect rect = ui_rect_inset(ui_cut_right(room, width), 0, (room->height - BADGE_SIZE) / 2);
    NodeIcon icon = editor_kind_icon(feature->icon, feature->color);
    UiColor color = ui_color_fade(icon.color, opacity);
    ui_report(ui, feature->name, rect, count, UI_STATE_STATIC | UI_STATE_VALUE);
    if (ui_region_hovered(ui) && ui_rect_contains(rect, ui_mouse(ui)->position)) {
        editor_set_hint(panel->editor,
                        count ? ui_format(ui, "%s: %s, in its internals", feature->name, count)
                              : ui_format(ui, "%s: %s", feature->name, feature->help));
    }
    if (count) {
        ui_draw_outline(ui, rect, ui_color_fade(color, 0.45f), UI_RADIUS, 1);
    } else {
        ui_draw_rect(ui, rect, ui_color_fade(color, 0.24f), UI_RADIUS);
    }
    draw_emblem(ui, feature, ui_cut_left(&rect, BADGE_SIZE), BADGE_ICON_SIZE, color);
    if (count) {
        ui_draw_text(ui, rect, count, (UiTextStyle){UI_FONT_SMALL, color});
    }
    return true;
}

static bool is_depicted(const InspectFeature *feature, const char *icon) {
    if (feature->component == SCENE_PREFAB_INSTANCE) {
        return true; // By its icon or, where that is an archetype's, by its name's tint.
    }
    return strcmp(icon, EDITOR_NO_ICON) != 0 && strcmp(feature->icon, icon) == 0;
}

void editor_hierarchy_draw_badges(Panel *panel, EditItem item, UiRect room, const char *icon,
                                  float opacity) {
    const InspectModel *model = ((const Hierarchy *)panel->state)->model;
    if (!base_cvar_bool(panel->settings, "badges")) {
        return;
    }
    // Members share their archetype's features, but each has internals of its own.
    const InspectSet *own = item.archetype ? inspect_archetype(model, item.archetype)->set
                                           : inspect_own(model, item.entity);
    const InspectSet *rolled = inspect_rolled(model, item.archetype ? ORR_NO_ENTITY : item.entity);
    bool fits = true;
    for (uint32_t i = 0; fits && i < own->feature_count; i++) {
        const InspectFeature *feature = inspect_feature(model, own->features[i]);
        fits = is_depicted(feature, icon) || draw_badge(panel, feature, 0, &room, opacity);
    }
    for (uint32_t i = 0; fits && i < rolled->feature_count; i++) {
        OrrComponent feature = rolled->features[i];
        fits = draw_badge(panel, inspect_feature(model, feature),
                          inspect_rolled_count(model, item.entity, feature), &room, opacity);
    }
}
