/// A graph of what an entity is tied to: on its left its parent and whatever refers to it, and on
/// its right what it refers to and its children.
#include "editor/library/users.h"
#include "editor/overview/overview.h"
#include "editor/shell/wording.h"
#include "scene/library.h"
#include "ui/widgets.h"
#include "world/field.h"

#include <math.h>

enum { BOX_HEIGHT = 36, CURVE_POINTS = 13, LEAST_GAP = 18, MOST_BOX_WIDTH = 180 };

/// Finding who refers to an entity reads every reference, so a changing world is asked this seldom.
#define SECONDS_BETWEEN_SEARCHES 0.5

static void add(RelationList *list, OrrEntity entity, const char *label, bool is_reference) {
    list->total++;
    if (list->count < MOST_RELATIONS) {
        list->items[list->count++] = (Relation){entity, orr_name(label), is_reference};
    }
}

/// Lists the references that `holder` has: all of them by their targets or, with an `only` target,
/// those to that by the holder.
static void add_references(Panel *panel, RelationList *list, OrrEntity holder, OrrEntity only) {
    uint32_t component_count;
    const OrrComponent *components = orr_entity_components(panel->world, holder, &component_count);
    for (const OrrComponent *each = components; component_count--; each++) {
        const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(panel->world), *each);
        const void *value = orr_entity_get(panel->world, holder, *each);
        for (uint32_t i = 0; i < desc->field_count && !(desc->flags & ORR_COMPONENT_HIDDEN); i++) {
            size_t count = 0;
            const OrrEntity *targets = desc->fields[i].type == ORR_ENTITY
                                           ? world_field_elements(&desc->fields[i], value, &count)
                                           : NULL;
            const char *label =
                count ? ui_format(panel->ui, "%s.%s", desc->name, desc->fields[i].name) : NULL;
            for (size_t j = 0; j < count; j++) {
                if (only.index ? orr_entity_equal(targets[j], only)
                               : orr_entity_alive(panel->world, targets[j])) {
                    add(list, only.index ? holder : targets[j], label, true);
                }
            }
        }
    }
}

static void find(Panel *panel, Relations *relations, OrrEntity entity) {
    OrrWorld *world = panel->world;
    *relations = (Relations){entity, .found_at = ui_time(panel->ui)};
    OrrEntity parent = orr_entity_parent(world, entity);
    if (orr_entity_id(world, parent) > SCENE_LAST_RESERVED_ID) {
        add(&relations->in, parent, "parent", false);
    }
    EntityArray users = {0};
    library_find_users(world, &entity, 1, &users);
    BASE_EACH (user, &users) {
        size_t before = relations->in.total;
        if (relations->in.count < MOST_RELATIONS) {
            add_references(panel, &relations->in, *user, entity);
        }
        if (relations->in.total == before) { // A model does so through its primitives.
            add(&relations->in, *user, "uses it", true);
        }
    }
    base_array_free(&users);

    RelationList *out = &relations->out;
    add_references(panel, out, entity, ORR_NO_ENTITY);
    bool has_children = orr_entity_id(world, entity) > SCENE_LAST_RESERVED_ID;
    size_t total = out->total + (has_children ? orr_entity_child_count(world, entity) : 0);
    for (OrrEntity child = orr_entity_first_child(world, entity);
         out->count < BASE_MIN(total, MOST_RELATIONS);
         child = orr_entity_next_sibling(world, child)) {
        add(out, child, "child", false);
    }
    out->total = total;
    relations->world_version = world_version(world);
}

/// A node looks like its archetype, and anything else like its first component that has an icon.
static NodeIcon look_of(const InspectModel *model, OrrEntity entity) {
    if (inspect_archetype_of(model, entity)) {
        const InspectArchetype *archetype =
            inspect_archetype(model, inspect_archetype_of(model, entity));
        return editor_kind_icon(archetype->icon, archetype->color);
    }
    const OrrWorld *world = inspect_world(model);
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, entity, &count);
    const char *icon = "folder-outline";
    for (uint32_t i = count; i-- > 0;) {
        const char *own = orr_registry_get(orr_world_registry(world), components[i])->icon;
        icon = own && components[i] > SCENE_EXTRAS ? own : icon;
    }
    return editor_kind_icon(icon, UI_COLOR_TEXT_DIM >> 8);
}

/// With no `label` it is the middle one.
static void draw_box(Panel *panel, const InspectModel *model, UiRect rect, OrrEntity entity,
                     const char *label) {
    Ui *ui = panel->ui;
    SceneLabel storage;
    const char *name = scene_label(panel->world, entity, &storage);
    UiItem item = ui_area(ui, name, rect);
    ui_describe(ui, label ? label : "", label ? 0 : UI_STATE_SELECTED);
    ui_tooltip(ui, label ? ui_format(ui, "%s\n%s", name, label) : name, 0);
    if (item.clicked) {
        overview_select(panel, entity);
    }
    ui_draw_rect(ui, rect, label ? UI_COLOR_HEADER : UI_COLOR_SELECTION, UI_RADIUS);
    if (item.hovered || !label) {
        ui_draw_outline(ui, rect, label ? UI_COLOR_TEXT_FAINT : UI_COLOR_ACCENT, UI_RADIUS, 1);
    }
    UiRect top = ui_rect_inset(rect, UI_GAP, 2);
    if (label) {
        ui_draw_text(ui, ui_cut_bottom(&top, 14), label,
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_FAINT});
    }
    NodeIcon look = look_of(model, entity);
    ui_draw_icon(ui, ui_rect_center(ui_cut_left(&top, 14)), look.name, 14, look.color);
    ui_cut_left(&top, UI_GAP);
    ui_draw_text(ui, top, name, (UiTextStyle){0});
}

static void draw_arrow(Ui *ui, UiPoint from, UiPoint to, UiColor color) {
    enum { HEAD = 5 };
    UiPoint points[CURVE_POINTS];
    for (size_t i = 0; i < CURVE_POINTS; i++) {
        float along = (float)i / (CURVE_POINTS - 1), eased = along * along * (3 - 2 * along);
        points[i] = (UiPoint){from.x + (to.x - HEAD - from.x) * (2 * along - eased),
                              from.y + (to.y - from.y) * eased};
    }
    ui_draw_polyline(ui, points, CURVE_POINTS, false, color, 1.25f);
    ui_draw_polygon(ui, (UiPoint[]){to, {to.x - HEAD, to.y - 3}, {to.x - HEAD, to.y + 3}}, 3,
                    color);
}

static float height_of(const RelationList *list) {
    return (float)list->count * (BOX_HEIGHT + UI_GAP) - UI_GAP +
           (list->total > list->count ? UI_LINE_HEIGHT + UI_GAP : 0);
}

static void draw_column(Panel *panel, const InspectModel *model, const RelationList *list,
                        UiRect column, UiRect middle) {
    Ui *ui = panel->ui;
    ui_cut_top(&column, roundf((column.height - height_of(list)) / 2));
    for (size_t i = 0; i < list->count; i++) {
        const Relation *relation = &list->items[i];
        UiRect box = ui_cut_top(&column, BOX_HEIGHT);
        ui_cut_top(&column, UI_GAP);
        if (!orr_entity_alive(panel->world, relation->entity)) {
            continue;
        }
        UiRect from = box.x < middle.x ? box : middle, to = box.x < middle.x ? middle : box;
        draw_arrow(ui, (UiPoint){from.x + from.width, ui_rect_center(from).y},
                   (UiPoint){to.x, ui_rect_center(to).y},
                   relation->is_reference ? UI_COLOR_ACCENT : UI_COLOR_TEXT_FAINT);
        ui_push_id(ui, 2 * i + (box.x < middle.x));
        draw_box(panel, model, box, relation->entity, orr_name_text(relation->label));
        ui_pop_id(ui);
    }
    if (list->total > list->count) {
        ui_draw_text(ui, ui_cut_top(&column, UI_LINE_HEIGHT),
                     shell_count_text(ui, list->total - list->count, " more", " more"),
                     (UiTextStyle){UI_FONT_SMALL, UI_COLOR_TEXT_DIM, UI_ALIGN_CENTER});
    }
}

void overview_relations(Panel *panel, const InspectModel *model, Relations *relations) {
    Ui *ui = panel->ui;
    OrrEntity entity = edit_selection_active(panel->selection);
    if (!entity.index) {
        ui_note(ui, "Select an entity to see its parent, its children and its references.");
        return;
    }
    bool is_old = relations->world_version != world_version(panel->world);
    double wait = relations->found_at + SECONDS_BETWEEN_SEARCHES - ui_time(ui);
    if (!orr_entity_equal(entity, relations->entity) || (is_old && wait <= 0)) {
        find(panel, relations, entity);
    } else if (is_old) {
        ui_request_frame(ui, wait);
    }
    float height = BASE_MAX(height_of(&relations->in), height_of(&relations->out));
    UiRect area = ui_allocate(ui, 0, BASE_MAX(height, BOX_HEIGHT));
    float width = floorf(BASE_MIN((area.width - 2 * LEAST_GAP) / 3, MOST_BOX_WIDTH));
    UiPoint center = ui_rect_center(area);
    UiRect middle = {roundf(center.x - width / 2), roundf(center.y - BOX_HEIGHT / 2.0f), width,
                     BOX_HEIGHT};
    draw_column(panel, model, &relations->in, ui_cut_left(&area, width), middle);
    draw_column(panel, model, &relations->out, ui_cut_right(&area, width), middle);
    draw_box(panel, model, middle, entity, NULL);
}
