#include "hud/state.h"

#define USUAL_EM 20.0f

// In ems.
#define TITLE_HEIGHT 2.3f
#define MARK_SIZE 1.1f
#define MARK_GAP 0.5f

HudParts hud_parts(const Hud *hud, const HudBox *box) {
    const OrrWorld *world = hud->world;
    OrrEntity entity = box->entity;
    return (HudParts){
        orr_entity_get(world, hud->boxes.items[box->canvas].entity, SCENE_HUD_CANVAS),
        orr_entity_get(world, entity, SCENE_HUD_ELEMENT),
        orr_entity_get(world, entity, SCENE_HUD_LAYOUT),
        orr_entity_get(world, entity, SCENE_HUD_PANEL),
        orr_entity_get(world, entity, SCENE_HUD_IMAGE),
        orr_entity_get(world, entity, SCENE_HUD_LABEL),
        orr_entity_get(world, entity, SCENE_HUD_WIDGET),
        orr_entity_get(world, entity, SCENE_HUD_WINDOW),
        orr_entity_get(world, entity, SCENE_HUD_DRAG),
    };
}

float hud_em(const HudParts *parts) {
    return parts->label ? hud_clamp(parts->label->size, 1, 500) : USUAL_EM;
}

/// In ems, for a widget that has no layout to say.
static float usual_padding(OrrHudWidgetKind kind, int axis) {
    switch (kind) {
    case ORR_WIDGET_BUTTON:
    case ORR_WIDGET_TAB:
        return axis ? 0.45f : 1;
    case ORR_WIDGET_TEXT_BOX:
        return axis ? 0.4f : 0.6f;
    case ORR_WIDGET_CHECKBOX:
    case ORR_WIDGET_RADIO:
    case ORR_WIDGET_SLIDER:
        return 0.15f;
    case ORR_WIDGET_BAR:
        break;
    }
    return 0;
}

void hud_insets(const HudParts *parts, int axis, float insets[2]) {
    float em = hud_em(parts);
    insets[0] = insets[1] = parts->layout   ? parts->layout->padding[axis]
                            : parts->widget ? em * usual_padding(parts->widget->kind, axis)
                                            : 0;
    if (axis == 1 && parts->window) {
        insets[0] += em * TITLE_HEIGHT;
    }
    if (axis == 0 &&
        (hud_is_kind(parts, ORR_WIDGET_CHECKBOX) || hud_is_kind(parts, ORR_WIDGET_RADIO))) {
        insets[0] += em * (MARK_SIZE + MARK_GAP);
    }
    if (parts->layout && parts->layout->scrolls &&
        parts->layout->direction == (axis ? ORR_HUD_ROW : ORR_HUD_COLUMN)) {
        insets[1] = fmaxf(insets[1], HUD_GUTTER + 2);
    }
}

float hud_least_size(const HudParts *parts, int axis) {
    bool is_bar = hud_is_kind(parts, ORR_WIDGET_BAR);
    bool is_long =
        is_bar || hud_is_kind(parts, ORR_WIDGET_SLIDER) || hud_is_kind(parts, ORR_WIDGET_TEXT_BOX);
    float ems = axis ? (is_bar ? 0.7f : MARK_SIZE) : (is_long ? 10 : 0);
    return parts->widget ? hud_em(parts) * ems : 0;
}

HudRect hud_title_bar(const HudBox *box, const HudParts *parts) {
    HudRect bar = box->rect;
    bar.size[1] = fminf(hud_em(parts) * TITLE_HEIGHT, bar.size[1]);
    return bar;
}

HudRect hud_close_button(const HudBox *box, const HudParts *parts) {
    HudRect bar = hud_title_bar(box, parts);
    float side = bar.size[1];
    HudRect corner = {{bar.at[0] + bar.size[0] - side, bar.at[1]}, {side, side}};
    return hud_rect_inset(corner, side / 6, side / 6);
}

HudRect hud_check_mark(const HudBox *box, const HudParts *parts) {
    float em = hud_em(parts), side = em * MARK_SIZE;
    return (HudRect){{box->content.at[0] - side - em * MARK_GAP,
                      box->content.at[1] + (box->content.size[1] - side) / 2},
                     {side, side}};
}

HudRect hud_slider_track(const HudBox *box, const HudParts *parts) {
    float em = hud_em(parts);
    return hud_rect_inset(box->content, em / 2, box->content.size[1] / 2 - em * 0.15f);
}

float hud_fraction(const OrrHudWidget *widget) {
    float range = widget->max - widget->min;
    return range != 0 ? hud_clamp((widget->value - widget->min) / range, 0, 1) : 0;
}

float hud_scroll_range(const HudBox *box, const HudParts *parts, int axis) {
    float range = box->extent[axis] - box->content.size[axis];
    return parts->layout && parts->layout->scrolls && range >= 1 ? range : 0;
}

HudRect hud_scroll_track(const HudBox *box, int axis) {
    HudRect track = box->content;
    track.at[!axis] = box->rect.at[!axis] + box->rect.size[!axis] - HUD_GUTTER;
    track.size[!axis] = HUD_GUTTER;
    return track;
}

HudRect hud_scroll_thumb(const HudBox *box, int axis) {
    HudRect thumb = hud_scroll_track(box, axis);
    float length = thumb.size[axis], extent = box->extent[axis];
    thumb.size[axis] = fminf(fmaxf(length * length / extent, 2 * HUD_GUTTER), length);
    thumb.at[axis] += (length - thumb.size[axis]) * box->scroll[axis] / (extent - length);
    return thumb;
}

HudTextDesc hud_label_desc(Hud *hud, const HudParts *parts, float width) {
    const OrrHudLabel *label = parts->label;
    const char *text = orr_blob_data(label->text);
    HudTextDesc desc = {text, orr_name_length(label->font) ? label->font : parts->canvas->font,
                        hud_em(parts), .bold = label->bold};
    if (!hud_is_kind(parts, ORR_WIDGET_TEXT_BOX)) { // What the player typed is shown as it is.
        desc.text = hud_strings_get(hud_strings(hud), text);
        desc.wrap_width = label->wraps && !parts->window ? hud_clamp(width, 1, 1e6f) : 0;
        desc.markup = label->rich;
        desc.align = label->align == ORR_HUD_CENTER ? HUD_TEXT_CENTER
                     : label->align == ORR_HUD_END  ? HUD_TEXT_END
                                                    : HUD_TEXT_START;
    }
    return desc;
}

HudRect hud_label_area(const HudBox *box, const HudParts *parts) {
    return parts->window ? hud_rect_inset(hud_title_bar(box, parts), hud_em(parts), 0)
                         : box->content;
}
