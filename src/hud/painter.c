#include "hud/painter.h"

#include "base/srgb.h"

#define DISABLED_OPACITY 0.4f
#define CARRIED_OPACITY 0.85f
#define LEFT_BEHIND_OPACITY 0.25f

static uint32_t to_byte(float value) {
    return (uint32_t)(hud_clamp(value, 0, 1) * 255 + 0.5f);
}

uint32_t hud_color(const float color[4]) {
    uint32_t packed = to_byte(color[3]) << 24;
    for (int i = 0; i < 3; i++) {
        packed |= to_byte(base_srgb_encode(color[i])) << 8 * i;
    }
    return packed;
}

uint32_t hud_color_mix(uint32_t color, uint32_t towards, float amount) {
    uint32_t mixed = color & 0xff000000;
    for (int shift = 0; shift < 24; shift += 8) {
        float from = (float)(color >> shift & 0xff), to = (float)(towards >> shift & 0xff);
        mixed |= to_byte((from + (to - from) * amount) / 255) << shift;
    }
    return mixed;
}

static uint32_t fade(uint32_t color, float opacity) {
    return (color & 0xffffff) | to_byte((float)(color >> 24) / 255 * opacity) << 24;
}

static HudRect to_pixels(HudRect rect, const float shift[2], float scale) {
    HudRect pixels;
    for (int axis = 0; axis < 2; axis++) {
        float at = rect.at[axis] + shift[axis];
        pixels.at[axis] = roundf(at * scale);
        pixels.size[axis] = roundf((at + rect.size[axis]) * scale) - pixels.at[axis];
    }
    return pixels;
}

/// `quad` is in pixels by now. What can't be seen is left out, and so is anything not finite.
static void add(HudPainter *painter, HudQuad quad) {
    quad.clip = to_pixels(painter->clip, (float[2]){0}, painter->box->scale);
    HudRect seen = hud_rect_intersect(quad.rect, quad.clip);
    const HudRect *rect = &quad.rect;
    if (seen.size[0] > 0 && seen.size[1] > 0 && (quad.color | quad.border_color) >> 24 &&
        isfinite(rect->at[0] + rect->at[1] + rect->size[0] + rect->size[1])) {
        base_array_push(&painter->hud->quads, quad);
    }
}

void hud_paint(HudPainter *painter, HudQuad quad) {
    float scale = painter->box->scale;
    quad.rect = to_pixels(quad.rect, painter->shift, scale);
    float half = fminf(quad.rect.size[0], quad.rect.size[1]) / 2;
    quad.radius = hud_clamp(quad.radius * scale, 0, half);
    quad.border = quad.border > 0 ? hud_clamp(roundf(quad.border * scale), 1, half) : 0;
    quad.softness *= scale;
    quad.color = fade(quad.color, painter->opacity);
    quad.border_color = quad.border > 0 ? fade(quad.border_color, painter->opacity) : 0;
    add(painter, quad);
}

void hud_paint_text(HudPainter *painter, const HudTextDesc *desc, HudRect area, uint32_t color,
                    const OrrHudLabel *label) {
    HudText *text = hud_text(painter->hud);
    const HudTextLayout *layout = hud_text_layout(text, desc);
    float scale = painter->box->scale, height = hud_text_metrics(layout).height;
    float left = area.at[0] + painter->shift[0];
    float top = area.at[1] + painter->shift[1] + (area.size[1] - height) / 2;
    const HudRect *clip = &painter->clip;
    if (!(top < clip->at[1] + clip->size[1] && top + height > clip->at[1]) ||
        !isfinite(left + area.size[0])) {
        return;
    }
    HudTextPaint paint = {roundf(left * scale), roundf(top * scale), area.size[0], scale,
                          fade(color, painter->opacity)};
    if (label) {
        paint.outline = hud_clamp(label->outline, 0, 20);
        paint.outline_color = hud_color(label->outline_color);
    }
    painter->glyphs.count = 0;
    hud_text_quads(text, layout, &paint, &painter->glyphs);
    BASE_EACH (glyph, &painter->glyphs) {
        add(painter,
            (HudQuad){hud_rect_of_text(glyph->rect), .region = hud_rect_of_text(glyph->texels),
                      .color = glyph->color, .source = HUD_ATLAS});
    }
}

/// Returns false for a box that has gone from the world since the last update.
static bool take_up(HudPainter *painter, const HudBox *box, const HudBox *carried, bool lifted) {
    painter->box = box;
    painter->parts = hud_parts(painter->hud, box);
    painter->opacity = box->opacity * (box->disabled ? DISABLED_OPACITY : 1);
    painter->clip = lifted ? painter->hud->boxes.items[box->canvas].rect : box->clip;
    if (carried && box >= carried && hud_index(painter->hud, box) < carried->end) {
        painter->opacity *= lifted ? CARRIED_OPACITY : LEFT_BEHIND_OPACITY;
    }
    return painter->parts.canvas != NULL;
}

static void paint_boxes(HudPainter *painter, const HudBox *carried) {
    const HudBoxes *boxes = &painter->hud->boxes;
    for (uint32_t i = 0; i < boxes->count; i++) {
        if (take_up(painter, &boxes->items[i], carried, false)) {
            hud_paint_box(painter);
        }
        // The boxes that this is the last descendant of.
        for (const HudBox *above = &boxes->items[i];
             above->end == i + 1 && above != &boxes->items[above->parent];) {
            above = &boxes->items[above->parent];
            if (above->end == i + 1 && take_up(painter, above, carried, false)) {
                hud_paint_scroll_bars(painter);
            }
        }
    }
}

const HudQuads *hud_quads(Hud *hud) {
    if (hud->painted == hud->revision) {
        return &hud->quads;
    }
    hud->painted = hud->revision;
    hud->quads.count = 0;
    HudPainter painter = {hud, hud_state(hud->world)};
    const HudBox *carried =
        painter.state.grip == SCENE_GRIP_CARRIED ? hud_find(hud, painter.state.pressed) : NULL;
    paint_boxes(&painter, carried);
    painter.shift[0] = painter.state.carry[0];
    painter.shift[1] = painter.state.carry[1];
    for (const HudBox *box = carried; box && hud_index(hud, box) < carried->end; box++) {
        if (take_up(&painter, box, carried, true)) {
            hud_paint_box(&painter);
        }
    }
    base_array_free(&painter.glyphs);
    hud->atlas_version = hud->text ? hud_text_atlas(hud->text)->revision : 0;
    return &hud->quads;
}
