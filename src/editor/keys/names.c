/// The column of targets and fields, and the menu that adds to it.
#include "base/math.h"
#include "editor/inspector/labels.h"
#include "editor/keys/sheet.h"
#include "scene/library.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

static const char *field_title(Ui *ui, OrrName field) {
    const char *path = orr_name_text(field), *dot = strchr(path, '.');
    if (!dot) {
        return "Unknown Property";
    }
    const char *component = ui_format(ui, "%.*s", (int)(dot - path), path);
    const char *title = inspector_title(ui, dot + 1);
    return strcmp(component, "transform") == 0
               ? title
               : ui_format(ui, "%s %s", inspector_title(ui, component), title);
}

static const char *element_title(KeysSheet *sheet, const KeysTrack *track, uint32_t element) {
    const OrrField *field = animation_track_schema(sheet->panel->world, track->track);
    if (!field || field->list || element > 3) {
        return ui_format(sheet->ui, "%u", element);
    }
    return ui_format(sheet->ui, "%c", (field->hint == ORR_HINT_COLOR ? "RGBA" : "XYZW")[element]);
}

static const char *row_title(KeysSheet *sheet, KeysRow row) {
    if (row.kind == KEYS_SUMMARY) {
        return "Summary";
    }
    const KeysTrack *track = &sheet->tracks.items[row.first];
    SceneLabel storage;
    return row.kind == KEYS_ELEMENT ? element_title(sheet, track, row.element)
           : row.kind == KEYS_FIELD ? field_title(sheet->ui, track->track.field)
           : orr_entity_alive(sheet->panel->world, track->track.target)
               ? ui_format(sheet->ui, "%s",
                           scene_label(sheet->panel->world, track->track.target, &storage))
               : "No Target";
}

static uint64_t row_elements(KeysRow row) {
    return row.kind == KEYS_ELEMENT ? (uint64_t)1 << row.element : UINT64_MAX;
}

static void pick(KeysSheet *sheet, KeysRow row) {
    if (!(ui_modifiers(sheet->ui) & (MOD_SHIFT | MOD_CTRL)) || row.kind == KEYS_SUMMARY) {
        base_map_free(&sheet->picked);
    }
    for (size_t i = row.first; row.kind != KEYS_SUMMARY && i < row.end; i++) {
        const uint64_t *old = base_map_find(&sheet->picked, sheet->tracks.items[i].channel.index);
        base_map_put(&sheet->picked, sheet->tracks.items[i].channel.index,
                     (old ? *old : 0) | row_elements(row));
    }
    if (sheet->shows_curves) {
        base_map_free(&sheet->selected);
        keys_frame(sheet, false);
    } else {
        keys_select_tracks(sheet, row.first, row.end);
    }
    OrrEntity target =
        row.kind == KEYS_SUMMARY ? ORR_NO_ENTITY : sheet->tracks.items[row.first].track.target;
    if (orr_entity_alive(sheet->panel->world, target)) {
        edit_selection_set(sheet->panel->selection, target);
        sheet->selection_version = edit_selection_version(sheet->panel->selection);
    }
    editor_request_redraw(sheet->panel->editor);
}

static void row_menu(KeysSheet *sheet, KeysRow row) {
    Ui *ui = sheet->ui;
    if (!ui_begin_context_menu(ui, "Row Menu")) {
        return;
    }
    if (ui_menu_item(ui, "Insert Key", (UiMenuItem){.icon = "key-plus"})) {
        keys_insert_at(sheet, row.first, row.end, sheet->playhead.time);
    }
    if (ui_menu_item(ui, "Remove Animation", (UiMenuItem){.icon = "delete"})) {
        keys_select_tracks(sheet, row.first, row.end);
        keys_change_selection(sheet, (EditKeysChange){EDIT_KEYS_DELETE});
    }
    ui_end_popup(ui);
}

static void fold_arrow(KeysSheet *sheet, KeysRow row, UiRect rect) {
    const KeysTrack *track = &sheet->tracks.items[row.first];
    uint64_t key = (row.kind == KEYS_TARGET ? track->track.target : track->channel).index + 1;
    if (ui_area(sheet->ui, "Fold", rect).clicked && !base_map_remove(&sheet->toggled, key)) {
        base_map_put(&sheet->toggled, key, true);
    }
    bool open = (row.kind == KEYS_TARGET) == !base_map_find(&sheet->toggled, key);
    ui_draw_icon(sheet->ui, ui_rect_center(rect), open ? "chevron-down" : "chevron-right", 14,
                 UI_COLOR_TEXT_DIM);
}

/// The value at the playhead, or for a node whether anything plays it.
static void draw_detail(KeysSheet *sheet, KeysRow row, UiRect *rect) {
    Ui *ui = sheet->ui;
    KeysTrack *track = &sheet->tracks.items[row.first];
    const OrrWorld *world = sheet->panel->world;
    if (row.kind == KEYS_TARGET && orr_entity_get(world, track->track.target, SCENE_TRANSFORM) &&
        !animation_animator_above(world, track->track.target).index) {
        UiRect mark = ui_cut_right(rect, KEYS_ROW_HEIGHT);
        ui_area(ui, "No Animator", mark);
        ui_tooltip(ui,
                   "No animator is at or above this node, so it won't move in a game.\n"
                   "Select its model, and choose Play on Selection in the clip's menu.",
                   0);
        ui_draw_icon(ui, ui_rect_center(mark), "alert-outline", 14, UI_COLOR_TEXT_FAINT);
    } else if (row.kind == KEYS_ELEMENT || (row.kind == KEYS_FIELD && track->elements == 1)) {
        float values[KEYS_MOST_ELEMENTS] = {0};
        keys_sample(sheet, track, sheet->playhead.time, values);
        ui_draw_text(
            ui, ui_rect_inset(ui_cut_right(rect, 60), UI_GAP, 0),
            ui_format(ui, "%.4g", roundf(values[row.element] * 1e4f) / 1e4f + 0.0f),
            (UiTextStyle){UI_FONT_SMALL, keys_element_color(track, row.element), UI_ALIGN_RIGHT});
    }
}

static void build_row(KeysSheet *sheet, KeysRow row, UiRect rect) {
    Ui *ui = sheet->ui;
    const char *title = row_title(sheet, row);
    const KeysTrack *track = row.kind == KEYS_SUMMARY ? NULL : &sheet->tracks.items[row.first];
    UiItem item = ui_area(ui, title, rect);
    sheet->scroll -= ui_take_wheel(ui) * 2 * KEYS_ROW_HEIGHT;
    row_menu(sheet, row);
    if (item.clicked) {
        pick(sheet, row);
    }
    bool picked = row.kind >= KEYS_FIELD && sheet->picked.count &&
                  keys_plotted(sheet, track) & row_elements(row);
    ui_draw_rect(ui, ui_rect_inset(rect, 0, 0.5f),
                 picked                    ? UI_COLOR_SELECTION
                 : item.hovered            ? UI_COLOR_HOVER
                 : row.kind <= KEYS_TARGET ? 0xffffff0au
                                           : 0,
                 0);
    ui_cut_left(&rect,
                row.kind == KEYS_SUMMARY ? UI_PADDING : 14.0f * (float)(row.kind - KEYS_TARGET));
    if (track) {
        ui_push_name(ui, title);
        UiRect arrow = ui_cut_left(&rect, 20);
        if (row.kind == KEYS_TARGET || (row.kind == KEYS_FIELD && track->elements > 1)) {
            fold_arrow(sheet, row, arrow);
        }
        draw_detail(sheet, row, &rect);
        ui_pop_id(ui);
    }
    ui_draw_text(ui, rect, title,
                 (UiTextStyle){row.kind == KEYS_TARGET ? UI_FONT_BOLD : UI_FONT_BODY,
                               row.kind == KEYS_SUMMARY ? UI_COLOR_TEXT_DIM : UI_COLOR_TEXT});
}

void keys_names(KeysSheet *sheet, UiRect rect) {
    Ui *ui = sheet->ui;
    float most = fmaxf((float)sheet->rows.count * KEYS_ROW_HEIGHT - rect.height, 0);
    sheet->scroll = glm_clamp(sheet->scroll, 0, most);
    float scroll = sheet->scroll;
    ui_push_clip(ui, rect);
    for (size_t i = (size_t)(scroll / KEYS_ROW_HEIGHT); i < sheet->rows.count; i++) {
        UiRect row = {rect.x, rect.y + (float)i * KEYS_ROW_HEIGHT - scroll, rect.width,
                      KEYS_ROW_HEIGHT};
        if (row.y >= rect.y + rect.height) {
            break;
        }
        ui_push_id(ui, i);
        build_row(sheet, sheet->rows.items[i], row);
        ui_pop_id(ui);
    }
    sheet->scroll = glm_clamp(sheet->scroll, 0, most);
    if (most > 0) {
        float share = rect.height / (most + rect.height);
        UiRect thumb = {rect.x + rect.width - 4, rect.y + sheet->scroll * share, 3,
                        rect.height * share};
        ui_draw_rect(ui, thumb, UI_COLOR_BORDER, 1.5f);
    }
    ui_pop_clip(ui);
}

static void component_menu(KeysSheet *sheet, OrrEntity entity, OrrComponent component) {
    Panel *panel = sheet->panel;
    Ui *ui = sheet->ui;
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(panel->world), component);
    bool is_open = false;
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        AnimationTrack track = animation_track_for(panel->world, entity, component, field);
        if (component != SCENE_VISIBILITY &&
            !animation_track_field(panel->world, track, &(AnimationField){0}, NULL)) {
            continue;
        }
        is_open =
            is_open || ui_begin_menu(ui, inspector_title(ui, desc->name),
                                     desc->icon && ui_icon_exists(desc->icon) ? desc->icon : NULL);
        if (!is_open) {
            return;
        }
        bool is_animated = animation_track_channel(panel->world, sheet->playhead.clip, track).index;
        if (ui_menu_item(ui, inspector_title(ui, field->name),
                         (UiMenuItem){.checked = is_animated})) {
            EditKeying keying = {sheet->playhead.clip, sheet->playhead.time, track.field};
            keys_post(panel, edit_keys_insert(ui_arena(ui), keying, NULL, 0), &entity, 1);
            keys_show_playhead(panel);
        }
    }
    if (is_open) {
        ui_end_menu(ui);
    }
}

void keys_add_property(KeysSheet *sheet) {
    Ui *ui = sheet->ui;
    const OrrWorld *world = sheet->panel->world;
    OrrEntity entity = edit_selection_active(sheet->panel->selection);
    bool is_node = orr_entity_get(world, entity, SCENE_TRANSFORM);
    ui_begin_disabled(ui, !is_node && !orr_entity_get(world, entity, SCENE_MATERIAL));
    if (ui_button_with(ui, "Add Property", (UiButton){"plus", .kind = UI_BUTTON_FLAT})) {
        ui_open_popup(ui, "Properties");
    }
    ui_tooltip(ui, "Keys a field of the selected node or material", 0);
    ui_end_disabled(ui);
    if (ui_begin_popup(ui, "Properties", 0)) {
        uint32_t count;
        const OrrComponent *components = orr_entity_components(world, entity, &count);
        for (uint32_t i = 0; i < count; i++) {
            component_menu(sheet, entity, components[i]);
        }
        if (is_node && !orr_entity_get(world, entity, SCENE_VISIBILITY)) {
            component_menu(sheet, entity, SCENE_VISIBILITY);
        }
        ui_end_popup(ui);
    }
}
