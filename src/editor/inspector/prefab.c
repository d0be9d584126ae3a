#include "editor/inspector/prefab.h"

#include "base/path.h"
#include "editor/inspector/fields.h"
#include "editor/inspector/labels.h"
#include "prefab/prefab.h"
#include "ui/popup.h"
#include "ui/widgets.h"
#include "world/watch.h"

enum { MOST_ROWS = 50, MARK_WIDTH = 2, DOT_SIZE = 6 };

bool inspector_can_override(const InspectorPlace *place) {
    return prefab_key_of(place->subject->world, place->subject->active);
}

static bool is_overridden(const InspectorPlace *place) {
    return inspector_can_override(place) &&
           prefab_is_overridden(place->subject->world, place->subject->active, place->component,
                                place->field);
}

void inspector_mark_override(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    if (is_overridden(place)) {
        UiRect rect = ui_last_item(ui).rect;
        UiRect mark = {rect.x, rect.y + 3, MARK_WIDTH, rect.height - 6};
        if (place->field) {
            mark = (UiRect){rect.x + rect.width - DOT_SIZE - 2,
                            ui_rect_center(rect).y - DOT_SIZE / 2.0f, DOT_SIZE, DOT_SIZE};
        }
        ui_draw_rect(ui, mark, UI_COLOR_ACCENT, mark.width / 2);
        ui_report(ui, "Overridden", mark, place->field ? place->field->name : "", UI_STATE_VALUE);
    }
}

void inspector_override_items(InspectorForm *form, const InspectorPlace *place) {
    if (!inspector_can_override(place)) {
        return;
    }
    Ui *ui = form->ui;
    bool disabled = !is_overridden(place);
    EditCommand command = {EDIT_NOTHING, .component = place->component, .field = place->field};
    ui_separator(ui);
    if (ui_menu_item(ui, "Revert to Prefab", (UiMenuItem){"undo-variant", .disabled = disabled})) {
        command.kind = EDIT_REVERT;
    }
    if (ui_menu_item(ui, "Apply to Prefab", (UiMenuItem){"check", .disabled = disabled})) {
        command.kind = EDIT_APPLY;
    }
    if (!command.kind) {
        return;
    }
    const InspectorSubject *subject = place->subject;
    OrrEntity *parts = BASE_ARENA_NEW(ui_arena(ui), OrrEntity, subject->count);
    for (size_t i = 0; i < subject->count; i++) {
        if (prefab_key_of(subject->world, subject->entities[i])) {
            parts[command.target_count++] = subject->entities[i];
        }
    }
    command.targets = parts;
    edit_post(form->panel->document, &command);
}

/// An instance's own list, followed by that of the resources which it shares.
static const PrefabOverrides *list_overrides(InspectorForm *form, OrrEntity entity) {
    const OrrWorld *world = form->panel->world;
    InspectorOverrides *kept = &form->overrides;
    if (orr_entity_equal(kept->of, entity) && kept->world_version == world_version(world)) {
        return &kept->list;
    }
    kept->of = entity;
    kept->world_version = world_version(world);
    kept->list.count = 0;
    if (prefab_key_of(world, entity)) {
        prefab_list_part_overrides(world, entity, &kept->list);
    } else {
        OrrEntity shared = prefab_holder(world, prefab_source_of(world, entity), PREFAB_SHARED);
        prefab_list_overrides(world, entity, &kept->list);
        prefab_list_overrides(world, shared, &kept->list);
    }
    return &kept->list;
}

static const char *describe_change(InspectorForm *form, const PrefabOverride *override) {
    Ui *ui = form->ui;
    const OrrRegistry *registry = orr_world_registry(form->panel->world);
    const char *component =
        override->component
            ? inspector_title(ui, orr_registry_get(registry, override->component)->name)
            : "";
    switch (override->kind) {
    case PREFAB_CHANGED_FIELD:
        return override->component == SCENE_NAME ? "Name"
                                                 : inspector_title(ui, override->field->name);
    case PREFAB_ADDED_COMPONENT:
        return ui_format(ui, "%s added", component);
    case PREFAB_REMOVED_COMPONENT:
        return ui_format(ui, "%s removed", component);
    case PREFAB_ADDED_NODE:
        return "Added";
    case PREFAB_MOVED_NODE:
        return "Moved";
    case PREFAB_REMOVED_NODE:
        break;
    }
    return "Removed";
}

static void revert(InspectorForm *form, OrrEntity instance, const PrefabOverride *override) {
    EditCommand command = {override->kind == PREFAB_ADDED_NODE ? EDIT_DELETE : EDIT_REVERT,
                           &override->entity, 1, .component = override->component,
                           .field = override->field};
    if (override->kind == PREFAB_REMOVED_NODE || override->kind == PREFAB_MOVED_NODE) {
        command.targets = &instance;
        command.index = prefab_key_of(form->panel->world, override->entity);
        command.on = true;
    }
    edit_post(form->panel->document, &command);
}

static void override_row(InspectorForm *form, OrrEntity instance, const PrefabOverride *override) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    bool is_primitive = orr_entity_get(world, override->entity, SCENE_PRIMITIVE);
    OrrEntity shown = is_primitive ? orr_entity_parent(world, override->entity) : override->entity;
    const char *name = inspector_entity_name(ui, world, shown);
    bool is_removed = override->kind == PREFAB_REMOVED_NODE;
    UiRect rect = ui_allocate(ui, 0, UI_ROW_HEIGHT);
    UiRect button = ui_cut_right(&rect, UI_ROW_HEIGHT);
    UiRow row = {.icon = inspector_entity_icon(world, shown),
                 .color = is_removed ? UI_COLOR_TEXT_FAINT : 0,
                 .detail = describe_change(form, override)};
    ui_next_rect(ui, rect);
    if (ui_row(ui, name, row).item.clicked && !is_removed) {
        inspector_go_to(form, shown);
    }
    ui_push_name(ui, name);
    ui_next_rect(ui, button);
    if (ui_icon_button(ui, "Revert This", "undo-variant")) {
        revert(form, instance, override);
    }
    ui_pop_id(ui);
}

/// A removed branch is one row.
static bool is_implied(const OrrWorld *world, OrrEntity instance, const PrefabOverride *override) {
    uint32_t above = prefab_key_of(world, orr_entity_parent(world, override->entity));
    return override->kind == PREFAB_REMOVED_NODE && above &&
           !prefab_find_part(world, instance, above).index;
}

static void override_rows(InspectorForm *form, OrrEntity instance, const PrefabOverrides *list) {
    Ui *ui = form->ui;
    size_t count = 0;
    BASE_EACH (override, list) {
        if (!is_implied(form->panel->world, instance, override) && ++count <= MOST_ROWS) {
            ui_push_id(ui, count);
            override_row(form, instance, override);
            ui_pop_id(ui);
        }
    }
    if (count > MOST_ROWS) {
        ui_note(ui, ui_format(ui, "And %s more.", inspector_number(ui, count - MOST_ROWS)));
    }
}

static void lost_rows(InspectorForm *form, OrrEntity instance) {
    Ui *ui = form->ui;
    PrefabLost *lost;
    size_t count = prefab_list_lost(ui_arena(ui), form->panel->world, instance, &lost);
    for (size_t i = 0; i < BASE_MIN(count, MOST_ROWS); i++) {
        ui_push_id(ui, i + 1);
        ui_banner(ui, "alert", UI_COLOR_WARNING,
                  ui_format(ui, "Kept, but not applied: %s.", lost[i].text));
        if (lost[i].key && ui_button_with(ui, "Discard Override", (UiButton){.icon = "delete"})) {
            edit_post(form->panel->document,
                      &(EditCommand){EDIT_REVERT, &instance, 1, .index = lost[i].key,
                                     .label = "Discard an override"});
        }
        ui_pop_id(ui);
    }
}

/// Two to a line.
static void command_button(InspectorForm *form, const char *label, const char *command,
                           bool enabled, bool is_first) {
    Ui *ui = form->ui;
    Panel *panel = form->panel;
    const ScriptRow *row = script_table_find(editor_commands(panel->editor), command);
    if (is_first) {
        ui_next_width(ui, (ui_available(ui).width - UI_GAP) / 2);
    } else {
        ui_same_line(ui);
        ui_next_width(ui, ui_available(ui).width);
    }
    ui_begin_disabled(ui, !enabled || !script_row_enabled(row, panel->document));
    if (ui_button_with(ui, label, (UiButton){.icon = row->icon})) {
        editor_invoke(panel->editor, command);
    }
    ui_tooltip(ui, row->help, 0);
    ui_end_disabled(ui);
}

static void section_body(InspectorForm *form, OrrEntity entity, OrrEntity instance) {
    Ui *ui = form->ui;
    const OrrWorld *world = form->panel->world;
    AssetProject *project = form->panel->project;
    OrrEntity source = prefab_source_of(world, entity);
    const OrrBlob *problem =
        ((const ScenePrefabSource *)orr_entity_get(world, source, SCENE_PREFAB_SOURCE))->problem;
    const char *path = prefab_source_path(world, project, source);
    bool is_node = orr_entity_get(world, entity, SCENE_TRANSFORM);
    bool is_part = prefab_key_of(world, entity);
    inspector_fact(ui, "Source",
                   asset_project_contains(project, path) ? asset_project_short_path(project, path)
                                                         : base_path_name(path));
    if (problem) {
        ui_banner(ui, "alert", UI_COLOR_ERROR,
                  ui_format(ui, "%s. The instance and its overrides are kept.",
                            (const char *)orr_blob_data(problem)));
        return;
    }
    if (!is_node) {
        ui_note(ui,
                "Changes are saved in this scene, and show on all its instances of the prefab.");
    }
    const PrefabOverrides *overrides = list_overrides(form, entity);
    command_button(form, "Open", "open-prefab", true, true);
    command_button(form, "Unpack", "unpack", is_node, false);
    command_button(form, is_part ? "Revert" : "Revert All", "revert", overrides->count, true);
    command_button(form, is_part ? "Apply" : "Apply All", "apply", overrides->count, false);
    ui_push_name(ui, "Overrides");
    override_rows(form, instance, overrides);
    ui_pop_id(ui);
    if (!is_part) {
        lost_rows(form, instance);
        ui_push_name(ui, "Shared");
        lost_rows(form, prefab_holder(world, source, PREFAB_SHARED));
        ui_pop_id(ui);
    }
}

void inspector_prefab_section(InspectorForm *form) {
    Ui *ui = form->ui;
    OrrEntity entity = form->subject.active;
    OrrEntity instance = prefab_instance_of(form->panel->world, entity);
    if (instance.index && ui_section(ui, "Prefab", "package", true)) {
        ui_push_name(ui, "Prefab");
        section_body(form, entity, instance);
        ui_pop_id(ui);
        ui_space(ui, UI_GAP);
    }
}
