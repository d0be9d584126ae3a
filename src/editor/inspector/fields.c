#include "editor/inspector/fields.h"

#include "edit/mirror.h"
#include "editor/inspector/labels.h"
#include "editor/inspector/prefab.h"
#include "editor/keys/keys.h"
#include "editor/shell/wording.h"
#include "editor/timeline/timeline.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

static void bool_value(InspectorForm *form, const InspectorPlace *place, const char *label) {
    bool on = *(const bool *)inspector_place_value(place, place->subject->active);
    if (ui_checkbox(form->ui, label, &on, inspector_place_mixed(place))) {
        inspector_set(form, place, &on);
    }
}

static void enum_value(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    uint32_t count = world_field_option_count(place->field);
    const char **options = BASE_ARENA_NEW(ui_arena(ui), const char *, count + 1);
    for (uint32_t i = 0; i < count; i++) {
        options[i] = inspector_title(ui, place->field->options[i]);
    }
    uint32_t value = *(const uint32_t *)inspector_place_value(place, place->subject->active);
    int index = inspector_place_mixed(place) || value >= count ? -1 : (int)value;
    if (ui_combo(ui, label, &index, options)) {
        inspector_set(form, place, &(uint32_t){(uint32_t)index});
    }
}

static void leave_free(Ui *ui, float reserved) {
    if (reserved > 0) {
        ui_next_width(ui, -reserved);
    }
}

void inspector_value(InspectorForm *form, const InspectorPlace *place, const char *label,
                     float reserved) {
    // If the entity is deleted during an edit, the next one's widget mustn't carry that on.
    ui_push_id(form->ui, world_entity_key(place->subject->active));
    switch (place->field->type) {
    case ORR_BOOL:
        bool_value(form, place, label);
        break;
    case ORR_ENUM:
        leave_free(form->ui, reserved);
        enum_value(form, place, label);
        break;
    case ORR_NAME:
    case ORR_TEXT:
        leave_free(form->ui, reserved);
        if (!inspector_file(form, place, label) && !inspector_clip(form, place, label)) {
            inspector_text(form, place, label);
        }
        break;
    case ORR_ENTITY:
        inspector_slot(form, place, label, reserved);
        break;
    case ORR_U8:
    case ORR_I32:
    case ORR_U32:
    case ORR_F32:
    case ORR_VEC2:
    case ORR_VEC3:
    case ORR_VEC4:
    case ORR_QUAT:
    case ORR_MAT4:
        inspector_number_value(form, place, label, reserved);
        break;
    }
    ui_pop_id(form->ui);
}

static bool is_read_only(const OrrField *field) {
    return field->hint == ORR_HINT_DATA || field->storage == ORR_DERIVED;
}

/// The schema's help, the range, and what scripts call the field.
static const char *field_help(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    const OrrField *field = place->field;
    const char *help = field->help ? ui_format(ui, "%s.\n", field->help) : "";
    if (field->min != field->max && field->hint != ORR_HINT_COLOR) {
        double scale = field->hint == ORR_HINT_ANGLE ? 180 / GLM_PI : 1;
        double min = round(field->min * scale * 1e3) / 1e3, max = field->max * scale;
        help = field->max >= FLT_MAX    ? ui_format(ui, "%sAt least %g.\n", help, min)
               : field->min <= -FLT_MAX ? ui_format(ui, "%sAt most %g.\n", help, max)
                                        : ui_format(ui, "%sFrom %g to %.4g.\n", help, min, max);
    }
    const OrrRegistry *registry = orr_world_registry(form->panel->world);
    return ui_format(ui, "%s%s.%s", help, orr_registry_get(registry, place->component)->name,
                     field->name);
}

/// For the last item, which is the field's name, and for the value that will go beside it.
static void field_menu(InspectorForm *form, const InspectorPlace *place) {
    Ui *ui = form->ui;
    inspector_mark_override(form, place);
    if (ui_last_item(ui).hovered) {
        editor_set_hint(form->panel->editor,
                        inspector_can_override(place)
                            ? "Right-click to reset, revert or apply this field, or see its history"
                            : "Right-click to reset this field, or see its history");
    }
    UiRect value = ui_available(ui);
    value.height = UI_ROW_HEIGHT;
    const UiMouse *mouse = ui_mouse(ui);
    // A right click on a key of a curve or a gradient removes it.
    if (!inspector_is_keyed(place) && mouse->released[MOUSE_RIGHT] &&
        !mouse->dragged[MOUSE_RIGHT] && ui_region_hovered(ui) &&
        ui_rect_contains(value, mouse->position)) {
        ui_open_popup_at(ui, "Field", mouse->position);
    }
    if (ui_begin_context_menu(ui, "Field")) {
        form->busy = true;
        if (ui_menu_item(ui, "Reset", (UiMenuItem){.icon = "backup-restore"})) {
            inspector_post(form, place, (EditCommand){EDIT_RESET});
        }
        inspector_override_items(form, place);
        keys_field_items(form->panel, place);
        ui_separator(ui);
        timeline_field_items(form->panel, place->subject->active, place->component, place->field);
        ui_end_popup(ui);
    }
}

void inspector_fact(Ui *ui, const char *label, const char *text) {
    ui_begin_property(ui, label, NULL);
    float margin = (UI_ROW_HEIGHT - UI_LINE_HEIGHT) / 2.0f;
    float height = ui_text_height(ui, text, UI_FONT_BODY, ui_available(ui).width);
    UiRect rect = ui_allocate(ui, 0, height + 2 * margin);
    ui_draw_text(ui, ui_rect_inset(rect, 0, margin), text, (UiTextStyle){.wrap = true});
    ui_report(ui, label, rect, text, UI_STATE_VALUE);
    ui_end_property(ui);
}

/// Bulk data is summed up, and left out if there is none.
static void data_row(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    size_t size =
        orr_blob_size(*(OrrBlob *const *)inspector_place_value(place, place->subject->active));
    const char *count = inspector_count(ui, size / world_type_size(place->field->type), "item");
    if (inspector_place_mixed(place)) {
        inspector_fact(ui, label, "Mixed");
    } else if (size) {
        inspector_fact(ui, label, ui_format(ui, "%s, %s", count, shell_size_text(ui, size)));
    }
}

void inspector_field(InspectorForm *form, const InspectorPlace *place, const char *label) {
    Ui *ui = form->ui;
    const OrrField *field = place->field;
    // What only a running game holds would be lost on saving.
    bool is_idle = field->storage == ORR_RUNTIME && !edit_mirror_origin(form->panel->document);
    if (is_idle || !inspector_place_applies(place)) {
        return;
    }
    label = label ? label : inspector_title(ui, field->name);
    if (field->list && is_read_only(field)) {
        data_row(form, place, label);
        return;
    }
    bool json = field->type == ORR_TEXT && field->hint == ORR_HINT_JSON;
    ui_begin_property(ui, label, field_help(form, place));
    if (!is_read_only(field)) {
        UiRect name = ui_last_item(ui).rect;
        field_menu(form, place);
        keys_field_mark(form->panel, place, name);
    }
    ui_begin_disabled(ui, is_read_only(field));
    bool keyed = inspector_is_keyed(place);
    if (keyed) {
        inspector_keyed(form, place, label);
    } else if (field->list) {
        inspector_list_summary(form, place);
    } else if (!json) {
        inspector_value(form, place, label, 0);
    }
    ui_end_disabled(ui);
    ui_end_property(ui);
    if (field->list && (!keyed || inspector_place_mixed(place))) {
        inspector_list_items(form, place, label);
    } else if (json) {
        inspector_json(form, place, label);
    } else if (form->refused == inspector_place_key(place)) {
        ui_banner(ui, "alert", UI_COLOR_WARNING,
                  ui_format(ui, "Not applied: %s.", form->refusal.message));
    }
}

void inspector_fields(InspectorForm *form, OrrComponent component) {
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(form->panel->world), component);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        InspectorPlace place = inspector_place(&form->subject, component, desc->fields[i].name);
        inspector_field(form, &place, NULL);
    }
}
