/// How panels, images, windows and each kind of widget look.
#include "hud/painter.h"

#define WHITE HUD_COLOR(0xffffff, 255)
#define BLACK HUD_COLOR(0x000000, 255)
#define RAISED HUD_COLOR(0x353a48, 255)
#define SUNKEN HUD_COLOR(0x111319, 255)
#define EDGE HUD_COLOR(0x4b5264, 255)
#define ROUND 1e6f

static bool is_box(const HudPainter *painter, OrrEntity entity) {
    return orr_entity_equal(painter->box->entity, entity);
}

static uint32_t accent(const HudPainter *painter) {
    const OrrHudWidget *widget = painter->parts.widget;
    return hud_color(widget && widget->accent[3] > 0 ? widget->accent
                                                     : painter->parts.canvas->accent);
}

static float corner(const HudPainter *painter) {
    return painter->parts.panel ? painter->parts.panel->radius : hud_em(&painter->parts) * 0.4f;
}

static bool is_live(const HudPainter *painter) {
    const HudParts *parts = &painter->parts;
    return parts->widget && !hud_is_kind(parts, ORR_WIDGET_BAR) && !painter->box->disabled;
}

/// By the keys' focus or by the pointer, whichever was used last.
static bool is_lit(const HudPainter *painter) {
    const SceneHudState *state = &painter->state;
    return is_live(painter) &&
           is_box(painter, state->ringed && state->focused.index ? state->focused : state->hovered);
}

/// A widget lightens under the pointer, and darkens while it is held down.
static uint32_t respond(const HudPainter *painter, uint32_t color) {
    if (!is_lit(painter)) {
        return color;
    }
    return is_box(painter, painter->state.pressed) ? hud_color_mix(color, BLACK, 0.2f)
                                                   : hud_color_mix(color, WHITE, 0.12f);
}

static void fill(HudPainter *painter, HudRect rect, uint32_t color, float radius) {
    hud_paint(painter, (HudQuad){rect, .color = color, .radius = radius});
}

static void frame(HudPainter *painter, HudRect rect, uint32_t color, uint32_t edge, float radius) {
    hud_paint(painter,
              (HudQuad){rect, .color = color, .border_color = edge, .radius = radius, .border = 1});
}

static void ring(HudPainter *painter, HudRect rect, float radius) {
    uint32_t color = hud_color_mix(accent(painter), WHITE, 0.3f);
    hud_paint(painter, (HudQuad){hud_rect_inset(rect, -3, -3), .color = color & 0xffffff,
                                 .border_color = color, .radius = radius + 3, .border = 2});
}

static void symbol(HudPainter *painter, const char *text, HudRect area, uint32_t color) {
    HudTextDesc desc = {text, .size = fmaxf(area.size[1] * 0.75f, 1), .align = HUD_TEXT_CENTER,
                        .bold = true};
    hud_paint_text(painter, &desc, area, color, NULL);
}

// Backgrounds

static void paint_panel(HudPainter *painter, const OrrHudPanel *panel) {
    HudRect rect = painter->box->rect;
    if (panel->shadow > 0) {
        HudRect shadow = hud_rect_inset(rect, -panel->shadow, -panel->shadow);
        shadow.at[1] += panel->shadow / 3;
        hud_paint(painter, (HudQuad){shadow, .color = HUD_COLOR(0x000000, 130),
                                     .radius = panel->radius + panel->shadow,
                                     .softness = 2 * panel->shadow});
    }
    hud_paint(painter, (HudQuad){rect, .color = respond(painter, hud_color(panel->color)),
                                 .border_color = hud_color(panel->border_color),
                                 .radius = panel->radius, .border = panel->border});
}

/// One of the three parts of a span, whose ends are `end` long.
static void slice(HudRect *rect, int axis, int part, float end) {
    float at = rect->at[axis], size = rect->size[axis];
    end = fminf(end, size / 2);
    rect->at[axis] = part == 0 ? at : part == 1 ? at + end : at + size - end;
    rect->size[axis] = part == 1 ? size - 2 * end : end;
}

static void paint_image(HudPainter *painter, const OrrHudImage *image) {
    const OrrWorld *world = painter->hud->world;
    const float *region = image->region;
    uint32_t color = hud_color(image->color);
    if (is_live(painter)) { // White can't lighten, so a widget rests a little darker.
        color = hud_color_mix(color, BLACK, is_lit(painter) ? 0 : 0.14f);
    }
    HudQuad quad = {painter->box->rect, .region = {{region[0], region[1]}, {region[2], region[3]}},
                    .color = respond(painter, color)};
    if (orr_entity_get(world, image->camera, SCENE_CAMERA)) {
        quad.source = HUD_CAMERA;
        quad.entity = image->camera;
    } else if (orr_entity_get(world, image->texture, SCENE_TEXTURE)) {
        quad.source = HUD_TEXTURE;
        quad.entity = image->texture;
    }
    if (quad.source != HUD_TEXTURE || !(image->slice > 0)) {
        quad.radius = image->radius;
        hud_paint(painter, quad);
        return;
    }
    for (int i = 0; i < 9; i++) {
        HudQuad piece = quad;
        for (int axis = 0; axis < 2; axis++) {
            int part = axis ? i / 3 : i % 3;
            slice(&piece.rect, axis, part, image->slice_size);
            slice(&piece.region, axis, part, image->slice * quad.region.size[axis]);
        }
        hud_paint(painter, piece);
    }
}

static void paint_title_bar(HudPainter *painter) {
    const HudParts *parts = &painter->parts;
    HudRect line = hud_title_bar(painter->box, parts);
    line.at[1] += line.size[1] - 1;
    line.size[1] = fmaxf(1, 1 / painter->box->scale);
    fill(painter, line, HUD_COLOR(0xffffff, 24), 0);
    if (parts->window->closable) {
        HudRect cross = hud_close_button(painter->box, parts);
        bool is_near =
            is_box(painter, painter->state.hovered) && painter->state.grip == SCENE_GRIP_CLOSE;
        fill(painter, cross, HUD_COLOR(0xffffff, is_near ? 30 : 0), cross.size[0] / 4);
        symbol(painter, "×", cross, HUD_COLOR(0xffffff, is_near ? 255 : 170));
    }
}

// Widgets

static void paint_check(HudPainter *painter, bool round) {
    HudRect mark = hud_check_mark(painter->box, &painter->parts);
    float side = mark.size[0], radius = round ? ROUND : side / 4;
    if (painter->parts.widget->value == 0) {
        frame(painter, mark, respond(painter, SUNKEN), hud_color_mix(EDGE, WHITE, 0.2f), radius);
        return;
    }
    fill(painter, mark, respond(painter, accent(painter)), radius);
    if (round) {
        fill(painter, hud_rect_inset(mark, side * 0.28f, side * 0.28f), WHITE, ROUND);
    } else {
        symbol(painter, "✓", mark, WHITE);
    }
}

static void paint_tab(HudPainter *painter, bool plain) {
    HudRect rect = painter->box->rect;
    bool chosen = painter->parts.widget->value != 0;
    if (plain) {
        int alpha = (chosen ? 14 : 0) + (is_box(painter, painter->state.hovered) ? 14 : 0);
        fill(painter, rect, HUD_COLOR(0xffffff, alpha), corner(painter));
    }
    if (chosen) {
        HudRect line = hud_rect_inset(rect, corner(painter), 0);
        line.at[1] += line.size[1] - 3;
        line.size[1] = 3;
        fill(painter, line, accent(painter), ROUND);
    }
}

/// The part of `track` up to the widget's value. It is clipped, so its round end keeps its shape.
static void fill_to_value(HudPainter *painter, HudRect track, uint32_t color, float radius) {
    HudRect clip = painter->clip, part = track;
    part.size[0] *= hud_fraction(painter->parts.widget);
    part.at[0] += painter->shift[0];
    part.at[1] += painter->shift[1];
    painter->clip = hud_rect_intersect(clip, part);
    fill(painter, track, color, radius);
    painter->clip = clip;
}

static void paint_slider(HudPainter *painter) {
    HudRect track = hud_slider_track(painter->box, &painter->parts);
    float side = hud_em(&painter->parts);
    HudRect knob = {{track.at[0] + track.size[0] * hud_fraction(painter->parts.widget) - side / 2,
                     track.at[1] + (track.size[1] - side) / 2},
                    {side, side}};
    fill(painter, track, respond(painter, RAISED), ROUND);
    fill_to_value(painter, track, respond(painter, accent(painter)), ROUND);
    frame(painter, knob, respond(painter, HUD_COLOR(0xe9ebf1, 255)), SUNKEN, ROUND);
}

static void paint_bar(HudPainter *painter, bool plain) {
    const OrrHudPanel *panel = painter->parts.panel;
    if (plain) {
        fill(painter, painter->box->rect, HUD_COLOR(0x0b0c10, 200), ROUND);
    }
    fill_to_value(painter, painter->box->content, accent(painter), panel ? panel->radius : ROUND);
}

static void paint_widget(HudPainter *painter) {
    const HudParts *parts = &painter->parts;
    HudRect rect = painter->box->rect;
    bool plain = !parts->panel && !parts->image;
    switch (parts->widget->kind) {
    case ORR_WIDGET_BUTTON:
        if (plain) {
            frame(painter, rect, respond(painter, RAISED), respond(painter, EDGE), corner(painter));
        }
        break;
    case ORR_WIDGET_CHECKBOX:
    case ORR_WIDGET_RADIO:
        paint_check(painter, parts->widget->kind == ORR_WIDGET_RADIO);
        break;
    case ORR_WIDGET_TAB:
        paint_tab(painter, plain);
        break;
    case ORR_WIDGET_SLIDER:
        paint_slider(painter);
        break;
    case ORR_WIDGET_BAR:
        paint_bar(painter, plain);
        break;
    case ORR_WIDGET_TEXT_BOX:
        if (plain) {
            frame(painter, rect, SUNKEN, respond(painter, EDGE), corner(painter));
        }
        break;
    }
}

// Text

/// Fills a rectangle that is given from the top left of a text box's line.
static void mark_text(HudPainter *painter, HudRect line, HudTextRect rect, uint32_t color) {
    fill(painter, (HudRect){{line.at[0] + rect.x, line.at[1] + rect.y}, {rect.width, rect.height}},
         color, 0);
}

static void paint_caret(HudPainter *painter, const HudTextDesc *desc, HudRect line) {
    const HudTextLayout *layout = hud_text_layout(hud_text(painter->hud), desc);
    size_t size = orr_blob_size(painter->parts.label->text);
    size_t caret = BASE_MIN(painter->state.caret, size), mark = BASE_MIN(painter->state.mark, size);
    line.at[1] += (line.size[1] - hud_text_metrics(layout).height) / 2;
    HudTextRects rects = {0};
    hud_text_selection(layout, line.size[0], BASE_MIN(caret, mark), BASE_MAX(caret, mark), &rects);
    BASE_EACH (rect, &rects) {
        mark_text(painter, line, *rect, (accent(painter) & 0xffffff) | HUD_COLOR(0, 140));
    }
    base_array_free(&rects);
    HudTextRect bar = hud_text_caret(layout, line.size[0], caret);
    bar.width = fmaxf(2, 1 / painter->box->scale);
    bar.x -= 1;
    mark_text(painter, line, bar, hud_color(painter->parts.label->color));
}

static void paint_label(HudPainter *painter) {
    const HudParts *parts = &painter->parts;
    HudRect area = hud_label_area(painter->box, parts), clip = painter->clip;
    HudTextDesc desc = hud_label_desc(painter->hud, parts, area.size[0]);
    uint32_t color = hud_color(parts->label->color);
    float opacity = painter->opacity;
    if (hud_is_kind(parts, ORR_WIDGET_TEXT_BOX)) {
        painter->clip = hud_rect_intersect(clip, hud_rect_inset(area, -2, -area.size[1]));
        if (is_box(painter, painter->state.focused)) {
            area.at[0] -= painter->state.text_scroll;
            paint_caret(painter, &desc, area);
        }
        if (!*desc.text) {
            desc.text = hud_strings_get(hud_strings(painter->hud),
                                        orr_blob_data(parts->widget->placeholder));
            painter->opacity *= 0.4f;
        }
    } else if (hud_is_kind(parts, ORR_WIDGET_TAB) && parts->widget->value == 0) {
        painter->opacity *= 0.65f;
    }
    hud_paint_text(painter, &desc, area, color, parts->label);
    painter->clip = clip;
    painter->opacity = opacity;
}

// The whole

static bool is_ringed(const HudPainter *painter) {
    const SceneHudState *state = &painter->state;
    if (state->grip == SCENE_GRIP_CARRIED) {
        return is_box(painter, state->hovered);
    }
    return is_box(painter, state->focused) &&
           (state->ringed || hud_is_kind(&painter->parts, ORR_WIDGET_TEXT_BOX));
}

void hud_paint_box(HudPainter *painter) {
    const HudParts *parts = &painter->parts;
    if (parts->window && parts->window->modal) {
        fill(painter, painter->clip, HUD_COLOR(0x000000, 140), 0);
    }
    if (parts->panel) {
        paint_panel(painter, parts->panel);
    }
    if (parts->image) {
        paint_image(painter, parts->image);
    }
    if (parts->window) {
        paint_title_bar(painter);
    }
    if (parts->widget) {
        paint_widget(painter);
    }
    if (parts->label) {
        paint_label(painter);
    }
    if (is_ringed(painter)) {
        ring(painter, painter->box->rect, corner(painter));
    }
}

void hud_paint_scroll_bars(HudPainter *painter) {
    for (int axis = 0; axis < 2; axis++) {
        if (hud_scroll_range(painter->box, &painter->parts, axis) > 0) {
            bool is_near =
                painter->state.grip == (axis ? SCENE_GRIP_SCROLL_Y : SCENE_GRIP_SCROLL_X) &&
                is_box(painter, painter->state.hovered);
            HudRect thumb = hud_scroll_thumb(painter->box, axis);
            fill(painter, hud_rect_inset(thumb, axis ? 4 : 0, axis ? 0 : 4),
                 HUD_COLOR(0xffffff, is_near ? 150 : 70), ROUND);
        }
    }
}
