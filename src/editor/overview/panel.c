/// The Overview panel: what the scene is made of, at a glance.
#include "edit/inspect.h"
#include "editor/overview/overview.h"
#include "editor/shell/wording.h"
#include "scene/library.h"
#include "ui/list.h"
#include "ui/plot.h"
#include "ui/widgets.h"

#include <math.h>
#include <string.h>

enum { HEADLINE_HEIGHT = 44, BAR_HEIGHT = 10, LEGEND_WIDTH = 132, LEGEND_HEIGHT = 18 };

typedef struct Overview {
    Cards cards;
    Relations relations;
    OrrName reported; ///< The problem with the file that the user was last told of.
} Overview;

static void close_document(Panel *panel) {
    Overview *view = panel->state;
    base_array_free(&view->cards.shown);
    *view = (Overview){.reported = view->reported};
}

/// Every view of the model depends on the file, so this speaks up even while closed.
static void update(Panel *panel) {
    Overview *view = panel->state;
    OrrName problem = orr_name(inspect_file_problem(edit_document_model(panel->document)));
    if (problem && problem != view->reported) {
        editor_notify(panel->editor, NOTICE_WARNING, "%s", orr_name_text(problem));
    }
    view->reported = problem;
}

static void draw_headline(Ui *ui, const InspectModel *model) {
    InspectCounts counts = inspect_counts(model);
    const char *total = shell_count_text(ui, counts.nodes, " entity", " entities");
    const char *rest =
        ui_format(ui, "%s, %s", shell_count_text(ui, counts.internals, " internal", " internal"),
                  shell_count_text(ui, counts.archetypes, " archetype", " archetypes"));
    UiRect room = ui_allocate(ui, 0, HEADLINE_HEIGHT);
    float width =
        BASE_MAX(ui_text_width(ui, total, UI_FONT_TITLE), ui_text_width(ui, rest, UI_FONT_SMALL));
    // In steps, so that the sparkline holds still while the numbers run.
    UiRect words = ui_cut_left(&room, BASE_MIN(ceilf((width + UI_PADDING) / 32) * 32, room.width));
    ui_report(ui, "Entities", words, total, UI_STATE_STATIC | UI_STATE_VALUE);
    ui_draw_text(ui, ui_cut_top(&words, 26), total, (UiTextStyle){UI_FONT_TITLE});
    ui_draw_text(ui, words, rest, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM});
    if (room.width < HEADLINE_HEIGHT) {
        return;
    }
    InspectSeries series = inspect_series(model, 0);
    uint32_t tick;
    ui_area(ui, "Trend", room);
    ui_tooltip(
        ui,
        inspect_tick(model, &tick)
            ? ui_format(ui, "Over the last %d ticks", INSPECT_SAMPLES * INSPECT_TICKS_PER_SAMPLE)
            : ui_format(ui, "Over the last %d changes", INSPECT_SAMPLES),
        0);
    ui_draw_rect(ui, room, UI_COLOR_FIELD, UI_RADIUS);
    ui_sparkline(ui, ui_rect_inset(room, UI_GAP, UI_GAP + 2), series.values, INSPECT_SAMPLES,
                 UI_COLOR_ACCENT);
}

static UiColor color_of(InspectFamily family) {
    return editor_kind_icon(NULL, family.color).color;
}

static void draw_legend_item(Ui *ui, UiRect rect, InspectFamily family) {
    const char *count = shell_count_text(ui, family.count, "", "");
    UiTextStyle style = {UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_RIGHT};
    ui_report(ui, family.name, rect, count, UI_STATE_STATIC | UI_STATE_VALUE);
    ui_draw_disc(ui, ui_rect_center(ui_cut_left(&rect, 8)), 4, color_of(family));
    ui_cut_left(&rect, UI_GAP + 2);
    ui_draw_text(ui, ui_cut_right(&rect, ui_text_width(ui, count, style.font) + UI_GAP), count,
                 style);
    ui_draw_text(ui, rect, family.name, (UiTextStyle){UI_FONT_SMALL});
}

static void draw_families(Ui *ui, const InspectModel *model) {
    enum { COLUMN_GAP = 2 * UI_PADDING, LEAST_WIDTH = 3 };
    size_t populated = 0;
    for (uint32_t i = 0; i < inspect_family_count(model); i++) {
        populated += inspect_family(model, i).count != 0;
    }
    UiRect bar = ui_allocate(ui, 0, BAR_HEIGHT), line = {0};
    float room = bar.width + COLUMN_GAP;
    float spare = BASE_MAX(bar.width + 1 - (float)populated * LEAST_WIDTH, 0);
    size_t columns = (size_t)BASE_MAX(room / LEGEND_WIDTH, 1), shown = 0;
    for (uint32_t i = 0; i < inspect_family_count(model); i++) {
        InspectFamily family = inspect_family(model, i);
        if (!family.count) {
            continue;
        }
        float share = (float)family.count / (float)inspect_counts(model).nodes;
        UiRect part = ui_cut_left(&bar, LEAST_WIDTH + spare * share);
        part.width -= 1;
        ui_draw_rect(ui, part, color_of(family), 2);
        line = shown++ % columns ? line : ui_allocate(ui, 0, LEGEND_HEIGHT);
        UiRect item = ui_cut_left(&line, floorf(room / (float)columns));
        item.width -= COLUMN_GAP;
        draw_legend_item(ui, item, family);
    }
}

static void draw_singletons(Panel *panel, const InspectModel *model) {
    InspectSingletons singletons = {0};
    inspect_singletons(model, &singletons);
    BASE_EACH (singleton, &singletons) {
        const InspectFeature *feature = inspect_feature(model, singleton->feature);
        SceneLabel storage;
        NodeIcon icon = editor_kind_icon(feature->icon, feature->color);
        UiRow row = {.icon = icon.name,
                     .icon_color = icon.color,
                     .detail = scene_label(panel->world, singleton->entity, &storage),
                     .selected = edit_selection_has(panel->selection, singleton->entity)};
        if (ui_row(panel->ui, feature->name, row).item.clicked) {
            overview_select(panel, singleton->entity);
        }
    }
    if (!singletons.count) {
        ui_note(panel->ui, "A component that only one entity has is listed here.");
    }
    base_array_free(&singletons);
}

/// Many components are only ever on materials or on the scene.
static bool is_worth_listing(const InspectModel *model, const InspectFeature *feature) {
    const OrrRegistry *registry = orr_world_registry(inspect_world(model));
    return feature->internal || inspect_feature_count(model, feature->component) ||
           orr_registry_get(registry, feature->component)->flags & ORR_COMPONENT_AUXILIARY;
}

static void draw_internal_set(Panel *panel, InspectModel *model) {
    Ui *ui = panel->ui;
    ui_note(ui, "An entity whose only feature is one of these folds into the entity above it.");
    size_t count;
    const InspectFeature *features = inspect_features(model, &count);
    float room = ui_available(ui).width, used = 0;
    const char *group = "";
    for (const InspectFeature *feature = features; feature < features + count; feature++) {
        if (!is_worth_listing(model, feature)) {
            continue;
        }
        if (strcmp(feature->group, group) != 0) {
            group = feature->group;
            ui_text_styled(ui, feature->group, (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
            used = room;
        }
        NodeIcon icon = editor_kind_icon(feature->icon, feature->color);
        UiButton button = {icon.name, .color = icon.color, .on = feature->internal};
        float width = ui_button_width(ui, feature->name, button);
        bool fits = used + UI_GAP + width <= room;
        used = fits ? used + UI_GAP + width : width;
        if (fits) {
            ui_same_line(ui);
        }
        OrrError error;
        if (ui_button_with(ui, feature->name, button)) {
            if (!inspect_set_internal(model, feature->component, !feature->internal, &error)) {
                editor_notify(panel->editor, NOTICE_ERROR, "%s", error.message);
            }
            editor_request_redraw(panel->editor);
        }
    }
}

/// Scopes what follows, until ui_pop_id, if it is open.
static bool begin_section(Ui *ui, const char *label, const char *icon, bool open_at_first) {
    ui_space(ui, UI_GAP);
    bool open = ui_section(ui, label, icon, open_at_first);
    if (open) {
        ui_push_name(ui, label);
    }
    return open;
}

static bool draw(Panel *panel, OrrError *error) {
    (void)error;
    Overview *view = panel->state;
    Ui *ui = panel->ui;
    InspectModel *model = edit_document_model(panel->document);
    if (inspect_file_problem(model)) {
        ui_banner(ui, "alert", UI_COLOR_WARNING, inspect_file_problem(model));
    }
    if (!inspect_counts(model).nodes) {
        ui_empty_state(ui, "chart-pie", "The scene is empty",
                       "Create or import something, and it is summed up here.", NULL);
        return true;
    }
    draw_headline(ui, model);
    ui_space(ui, UI_GAP);
    ui_push_name(ui, "Families");
    draw_families(ui, model);
    ui_pop_id(ui);
    if (begin_section(ui, "Archetypes", "shape-plus", true)) {
        overview_cards(panel, model, &view->cards);
        ui_pop_id(ui);
    }
    if (begin_section(ui, "Singletons", "numeric-1-box-outline", true)) {
        draw_singletons(panel, model);
        ui_pop_id(ui);
    }
    if (begin_section(ui, "Relations", "sitemap", true)) {
        overview_relations(panel, model, &view->relations);
        ui_pop_id(ui);
    }
    if (begin_section(ui, "Internal Features", "subdirectory-arrow-right", false)) {
        draw_internal_set(panel, model);
        ui_pop_id(ui);
    }
    return true;
}

const PanelDesc editor_overview_panel = {
    .name = "Overview",
    .icon = "chart-pie",
    .flags = UI_REGION_PADDED,
    .state_size = sizeof(Overview),
    .close_document = close_document,
    .update = update,
    .draw = draw,
};
