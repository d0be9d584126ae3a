#include "editor/material/material.h"

#include "editor/inspector/fields.h"
#include "editor/material/groups.h"
#include "editor/material/preview.h"
#include "ui/popup.h"
#include "ui/widgets.h"

#include <string.h>

static InspectorPlace place_of(InspectorForm *form, const MaterialGroup *group, const char *field) {
    return inspector_place(&form->subject, group->component, field);
}

static InspectorPlace map_place(InspectorForm *form, const MaterialGroup *group,
                                const MaterialMap *map, const char *member) {
    return place_of(form, group, ui_format(form->ui, "%s.%s", map->member, member));
}

/// Of the active material. None if that lacks the group.
static OrrEntity texture_of(InspectorForm *form, const MaterialGroup *group,
                            const MaterialMap *map) {
    InspectorPlace place = map_place(form, group, map, "texture");
    const OrrEntity *texture = inspector_place_value(&place, form->subject.active);
    return texture && orr_entity_alive(form->panel->world, *texture) ? *texture : ORR_NO_ENTITY;
}

static const MaterialMap *end_of_maps(const MaterialGroup *group) {
    const MaterialMap *map = group->maps;
    while (map < group->maps + ORR_COUNT(group->maps) && map->member) {
        map++;
    }
    return map;
}

// Maps

/// What a channel of an image feeds, through every map of the material that shows that image.
static const char *channel_uses(InspectorForm *form, OrrEntity image, int channel) {
    const SceneMaterial *material =
        orr_entity_get(form->panel->world, form->subject.active, SCENE_MATERIAL);
    const char *uses = NULL;
    for (const MaterialGroup *group = material_groups; group->title; group++) {
        for (const MaterialMap *map = group->maps; map < end_of_maps(group); map++) {
            const char *use = map->feeds[channel];
            if (use == material_opacity && material->alpha_mode == SCENE_OPAQUE) {
                use = "Ignored while opaque";
            }
            OrrEntity texture = use ? texture_of(form, group, map) : ORR_NO_ENTITY;
            if (use && orr_entity_equal(material_image_of(form->panel->world, texture), image)) {
                uses = uses ? ui_format(form->ui, "%s, %s", uses, use) : use;
            }
        }
    }
    return uses;
}

/// A thumbnail beside a line for each channel. Pointing at a line shows that channel alone.
static void map_card(InspectorForm *form, const MaterialMap *map, OrrEntity image) {
    static const char *const letters[] = {"R", "G", "B", "A"};
    static const UiColor colors[] = {UI_COLOR_AXIS_X, UI_COLOR_AXIS_Y, UI_COLOR_AXIS_Z,
                                     UI_COLOR_TEXT};
    Ui *ui = form->ui;
    UiRect card = ui_allocate(ui, 0, 4 * UI_LINE_HEIGHT + 2 * UI_GAP);
    // Asking for an image decodes it, which can wait until it is scrolled to.
    bool visible = ui_area(ui, "Channels", card).visible;
    ui_draw_rect(ui, card, UI_COLOR_FIELD, UI_RADIUS);
    card = ui_rect_inset(card, UI_GAP, UI_GAP);
    UiRect thumbnail = ui_cut_left(&card, card.height);
    ui_cut_left(&card, UI_PADDING);
    int pointed = MATERIAL_ALL_CHANNELS;
    for (int channel = 0; channel < 4; channel++) {
        const char *uses = channel_uses(form, image, channel);
        UiRect line = ui_cut_top(&card, UI_LINE_HEIGHT);
        if (ui_area(ui, letters[channel], line).hovered) {
            pointed = channel;
            ui_draw_rect(ui, line, UI_COLOR_HOVER, UI_RADIUS);
        }
        ui_describe(ui, uses ? uses : "Unused", 0);
        UiRect swatch = ui_rect_inset(ui_cut_left(&line, UI_LINE_HEIGHT), 1, 1);
        if (visible) {
            material_draw_image(form->panel, swatch, image, channel);
        }
        ui_draw_text(ui, ui_cut_left(&line, UI_ROW_HEIGHT), letters[channel],
                     (UiTextStyle){UI_FONT_BOLD, colors[channel], UI_ALIGN_CENTER});
        UiColor ink = map->feeds[channel] ? UI_COLOR_TEXT : UI_COLOR_TEXT_FAINT;
        ui_draw_text(ui, line, uses ? uses : "Unused", (UiTextStyle){.color = ink});
    }
    if (visible) {
        material_draw_image(form->panel, thumbnail, image, pointed);
    }
    ui_report(ui, "Thumbnail", thumbnail, pointed < 0 ? "All" : letters[pointed], 0);
}

static void map_transform(InspectorForm *form, const MaterialGroup *group, const MaterialMap *map) {
    static const MaterialRow rows[] = {
        {"offset", "Offset"}, {"rotation", "Rotation"}, {"scale", "Scale"}, {"uv_set", "UV Set"}};
    Ui *ui = form->ui;
    ui_indent(ui, UI_PADDING);
    if (ui_subsection(ui, "Texture Transform", false)) {
        for (size_t i = 0; i < ORR_COUNT(rows); i++) {
            InspectorPlace place = map_place(form, group, map, rows[i].field);
            inspector_field(form, &place, rows[i].label);
        }
    }
    ui_indent(ui, -UI_PADDING);
}

// Optional lobes

static bool is_zero(const InspectorPlace *place, OrrEntity material) {
    const float *values = inspector_place_value(place, material);
    for (uint32_t i = 0; values && i < world_type_floats(place->field->type); i++) {
        if (values[i] != 0) {
            return false;
        }
    }
    return true;
}

static size_t factor_count(const MaterialGroup *group) {
    return group->rows[1].field ? 2 : 1;
}

static size_t count_lobes_on(InspectorForm *form, const MaterialGroup *group) {
    InspectorPlace weight = place_of(form, group, group->rows[0].field);
    InspectorPlace factor = place_of(form, group, group->rows[factor_count(group) - 1].field);
    // Without a difference among them, the active one speaks for all.
    if (!inspector_place_mixed(&weight) && !inspector_place_mixed(&factor)) {
        OrrEntity active = form->subject.active;
        return is_zero(&weight, active) || is_zero(&factor, active) ? 0 : form->subject.count;
    }
    size_t count = 0;
    for (size_t i = 0; i < form->subject.count; i++) {
        OrrEntity material = form->subject.entities[i];
        count += !is_zero(&weight, material) && !is_zero(&factor, material);
    }
    return count;
}

/// Raises to one each factor that is zero, and leaves the others alone.
static void turn_on(InspectorForm *form, const MaterialGroup *group) {
    EditCommand command = {EDIT_SET, .component = SCENE_MATERIAL, .value = (float[]){1, 1, 1, 1},
                           .label = ui_format(form->ui, "Turn on %s", group->title),
                           .gesture = (uintptr_t)group};
    for (size_t row = 0; row < factor_count(group); row++) {
        InspectorPlace place = place_of(form, group, group->rows[row].field);
        OrrEntity *dark = BASE_ARENA_NEW(ui_arena(form->ui), OrrEntity, form->subject.count);
        command.targets = dark;
        command.target_count = 0;
        command.field = place.field;
        for (size_t i = 0; i < form->subject.count; i++) {
            if (is_zero(&place, form->subject.entities[i])) {
                dark[command.target_count++] = form->subject.entities[i];
            }
        }
        if (command.target_count) {
            edit_post(form->panel->document, &command);
        }
    }
    edit_post(form->panel->document, &(EditCommand){EDIT_END_GESTURE, .gesture = command.gesture});
}

/// A checkbox that is no more than a view of the weight. Returns whether the lobe is on in any.
static bool lobe_switch(InspectorForm *form, const MaterialGroup *group, UiRect rect) {
    Ui *ui = form->ui;
    size_t count = count_lobes_on(form, group);
    bool on = count > 0;
    ui_next_rect(ui, rect);
    if (ui_checkbox(ui, "On", &on, on && count < form->subject.count)) {
        InspectorPlace weight = place_of(form, group, group->rows[0].field);
        EditCommand clear = {EDIT_SET, .value = (float[4]){0},
                             .label = ui_format(ui, "Turn off %s", group->title)};
        if (on) {
            turn_on(form, group);
        } else {
            inspector_post(form, &weight, clear);
        }
    }
    ui_tooltip(ui, "On whenever its weight isn't zero. Turning it off sets that to zero", 0);
    return count > 0;
}

static bool is_weight_in_use(InspectorForm *form, const MaterialGroup *group) {
    for (size_t row = 0; row < factor_count(group); row++) {
        InspectorPlace place = place_of(form, group, group->rows[row].field);
        if (form->gesture == inspector_place_key(&place)) {
            return true;
        }
    }
    return false;
}

// Groups

static void field_row(InspectorForm *form, const MaterialGroup *group, const MaterialRow *row) {
    if (row->field) {
        InspectorPlace place = place_of(form, group, row->field);
        inspector_field(form, &place, row->label);
    }
}

static void map_rows(InspectorForm *form, const MaterialGroup *group, const MaterialMap *map) {
    InspectorPlace slot = map_place(form, group, map, "texture");
    inspector_field(form, &slot, map->label);
    bool mixed = inspector_place_mixed(&slot);
    OrrEntity texture = texture_of(form, group, map);
    OrrEntity image = material_image_of(form->panel->world, texture);
    ui_push_id(form->ui, (uintptr_t)map);
    if (image.index && !mixed) {
        map_card(form, map, image);
    }
    if (texture.index || mixed) {
        field_row(form, group, &map->scale);
        map_transform(form, group, map);
    }
    ui_pop_id(form->ui);
}

static void group_body(InspectorForm *form, const MaterialGroup *group) {
    const char *idleness = material_group_idleness(form->panel->world, form->subject.active, group);
    if (idleness && form->subject.count == 1) {
        ui_note(form->ui, idleness);
    }
    for (size_t i = 0; i < ORR_COUNT(group->rows); i++) {
        field_row(form, group, &group->rows[i]);
    }
    for (const MaterialMap *map = group->maps; map < end_of_maps(group); map++) {
        map_rows(form, group, map);
    }
    if (group->component == SCENE_SHADER) {
        material_shader_fields(form);
    }
}

static void post_layer(InspectorForm *form, EditKind kind, const MaterialGroup *group) {
    const char *label =
        ui_format(form->ui, "%s %s", kind == EDIT_ADD ? "Add" : "Remove", group->title);
    inspector_post(form, &(InspectorPlace){&form->subject, group->component},
                   (EditCommand){kind, .label = label});
}

static void group_section(InspectorForm *form, const MaterialGroup *group) {
    enum { SWITCH_WIDTH = 48 };
    Ui *ui = form->ui;
    bool open = ui_subsection(ui, group->title, true);
    UiRect header = ui_last_item(ui).rect;
    ui_push_name(ui, group->title);
    if (group->optional) {
        bool on = lobe_switch(form, group, ui_cut_right(&header, SWITCH_WIDTH));
        // A drag that reaches zero mustn't take its own widget away.
        open = open && (on || is_weight_in_use(form, group));
    }
    if (group->component != SCENE_MATERIAL) {
        ui_next_rect(ui, ui_cut_right(&header, header.height));
        if (ui_icon_button(ui, "Remove", "close")) {
            post_layer(form, EDIT_REMOVE, group);
        }
    }
    if (open) {
        group_body(form, group);
    }
    ui_pop_id(ui);
    ui_separator(ui);
}

static void add_layer(InspectorForm *form) {
    Ui *ui = form->ui;
    ui_next_width(ui, ui_available(ui).width);
    if (ui_button_with(ui, "Add Layer", (UiButton){.icon = "plus"})) {
        ui_open_popup(ui, "Layers");
    }
    if (!ui_begin_popup(ui, "Layers", 0)) {
        return;
    }
    form->busy = true;
    for (const MaterialGroup *group = material_groups; group->title; group++) {
        if (group->component == SCENE_MATERIAL) {
            continue;
        }
        const OrrComponentDesc *desc =
            orr_registry_get(orr_world_registry(form->panel->world), group->component);
        bool present = inspector_subject_shares(&form->subject, group->component);
        if (ui_menu_item(ui, group->title, (UiMenuItem){desc->icon, .disabled = present})) {
            post_layer(form, EDIT_ADD, group);
        }
        ui_tooltip(ui, desc->help, 0);
    }
    ui_end_popup(ui);
}

static bool is_row(const MaterialRow *row, const OrrField *field) {
    return row->field && strcmp(row->field, field->name) == 0;
}

static bool is_grouped(const OrrField *field) {
    bool found = false;
    for (const MaterialGroup *group = material_groups; group->component == SCENE_MATERIAL;
         group++) {
        for (size_t i = 0; i < ORR_COUNT(group->rows); i++) {
            found |= is_row(&group->rows[i], field);
        }
        for (const MaterialMap *map = group->maps; map < end_of_maps(group); map++) {
            found |= is_row(&map->scale, field) ||
                     strncmp(map->member, field->name, strlen(map->member)) == 0;
        }
    }
    return found;
}

/// A layer that is ignored still shows, so that it can be removed.
static bool is_shown(InspectorForm *form, const MaterialGroup *group) {
    if (group->component != SCENE_MATERIAL) {
        return inspector_subject_shares(&form->subject, group->component);
    }
    InspectorPlace unlit = place_of(form, group, "unlit");
    bool lit = inspector_place_mixed(&unlit) ||
               !*(const bool *)inspector_place_value(&unlit, form->subject.active);
    return (lit || !group->lit) &&
           !(group->physical && inspector_subject_shares(&form->subject, SCENE_PHONG));
}

void material_fields(InspectorForm *form) {
    for (const MaterialGroup *group = material_groups; group->title; group++) {
        if (is_shown(form, group)) {
            group_section(form, group);
        }
    }
    // A field that is added to the schema can be edited before it has a group.
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(form->panel->world), SCENE_MATERIAL);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        if (!is_grouped(&desc->fields[i])) {
            InspectorPlace place =
                inspector_place(&form->subject, SCENE_MATERIAL, desc->fields[i].name);
            inspector_field(form, &place, NULL);
        }
    }
    add_layer(form);
}
