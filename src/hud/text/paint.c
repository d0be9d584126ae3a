#include "hud/text/paint.h"

#include "hud/text/layout.h"

#include <math.h>

/// In pixels to an em. A larger glyph starts on a whole pixel, or is a stretched picture.
static const float largest_phased = 40, largest_drawn = 256;

/// One pass over a layout: for its outlines, or for what they surround.
typedef struct Painter {
    Atlas *atlas;
    const HudTextPaint *paint;
    HudTextQuads *quads;
    float outline; ///< In pixels.
} Painter;

/// In pixels. The baseline falls between two rows of them, which keeps small text sharp.
typedef struct Pen {
    float x, y;
} Pen;

static Pen pen_at(const Painter *painter, const TextLine *line, const TextCharacter *character) {
    const HudTextPaint *paint = painter->paint;
    float x = hud_text_line_left(line, paint->box_width) + character->x;
    return (Pen){paint->x + x * paint->scale, roundf(paint->y + line->baseline * paint->scale)};
}

static uint32_t color_of(const Painter *painter, const TextStyle *style) {
    const HudTextPaint *paint = painter->paint;
    if (painter->outline == 0 && !style->has_color) {
        return paint->color;
    }
    uint32_t color = painter->outline > 0 ? paint->outline_color : style->color;
    return (color & 0xffffff) | (color >> 24) * (paint->color >> 24) / 255 << 24;
}

static void add_picture(const Painter *painter, const GlyphDesc *desc, Pen pen, float stretch,
                        uint32_t color) {
    GlyphPicture picture = hud_atlas_picture(painter->atlas, desc);
    HudTextRect texels = {(float)picture.x, (float)picture.y, (float)picture.width,
                          (float)picture.height};
    HudTextRect rect = {pen.x + (float)picture.left * stretch, pen.y + (float)picture.top * stretch,
                        texels.width * stretch, texels.height * stretch};
    if (picture.width) {
        base_array_push(painter->quads, (HudTextQuad){rect, texels, color});
    }
}

static void paint_scalable_glyph(const Painter *painter, GlyphDesc desc, const TextStyle *style,
                                 Pen pen) {
    float size = style->size * painter->paint->scale;
    float stretch = fmaxf(size / largest_drawn, 1);
    float phases = size > largest_phased ? 1 : HUD_GLYPH_PHASES;
    float x = roundf(pen.x * phases) / phases;
    pen.x = floorf(x);
    desc.phase = (uint16_t)((x - pen.x) * HUD_GLYPH_PHASES);
    desc.size = fmaxf(roundf(size / stretch * 4) / 4, 1);
    desc.outline = fminf(ceilf(painter->outline / stretch * 4) / 4, desc.size);
    desc.embolden = style->bold && !desc.font->is_bold;
    desc.slant = style->italic;
    add_picture(painter, &desc, pen, stretch, color_of(painter, style));
}

static void paint_bitmap_glyph(const Painter *painter, GlyphDesc desc, const TextStyle *style,
                               Pen pen) {
    float size = style->size * painter->paint->scale;
    float zoom = size / (float)desc.font->bitmap.size;
    // Pixel art is enlarged by whole pixels, which leaves the filter little to blur.
    desc.size = desc.font->bitmap.smooth ? 1 : BASE_CLAMP(ceilf(zoom - 0.01f), 1, 8);
    pen.x = roundf(pen.x);
    add_picture(painter, &desc, pen, zoom / desc.size, color_of(painter, style));
    if (style->bold) {
        pen.x += ceilf(size * HUD_TEXT_EMBOLDEN);
        add_picture(painter, &desc, pen, zoom / desc.size, color_of(painter, style));
    }
}

/// A character's piece of an underline or strike, `drop` ems below the baseline.
static void paint_rule(const Painter *painter, const TextCharacter *character, Pen pen,
                       float drop) {
    float scale = painter->paint->scale, size = character->style.size * scale;
    float left = roundf(pen.x), right = roundf(pen.x + character->advance * scale);
    float margin = roundf(painter->outline);
    HudTextRect rect = {left - margin, pen.y + roundf(drop * size) - margin,
                        right - left + 2 * margin, fmaxf(roundf(size / 15), 1) + 2 * margin};
    base_array_push(painter->quads,
                    (HudTextQuad){rect, {1, 1, 0, 0}, color_of(painter, &character->style)});
}

static void paint_pass(const Painter *painter, const HudTextLayout *layout) {
    float scale = painter->paint->scale;
    BASE_EACH (glyph, &layout->glyphs) {
        const TextCharacter *character = &layout->characters.items[glyph->character];
        Pen pen = pen_at(painter, hud_text_line_of(layout, glyph->character), character);
        pen = (Pen){pen.x + glyph->x * scale, pen.y + roundf(glyph->y * scale)};
        GlyphDesc desc = {character->font, glyph->index};
        if (!isfinite(pen.x + pen.y)) {
            continue;
        }
        if (hud_font_is_scalable(desc.font)) {
            paint_scalable_glyph(painter, desc, &character->style, pen);
        } else if (painter->outline == 0) {
            paint_bitmap_glyph(painter, desc, &character->style, pen);
        }
    }
    BASE_EACH (line, &layout->lines) {
        for (uint32_t i = line->first; i < line->end; i++) {
            const TextCharacter *character = &layout->characters.items[i];
            float middle = character->x + character->advance / 2;
            bool shows = character->advance > 0 && middle > 0 && middle < line->width;
            if (shows && character->style.underline) {
                paint_rule(painter, character, pen_at(painter, line, character), 0.12f);
            }
            if (shows && character->style.strike) {
                paint_rule(painter, character, pen_at(painter, line, character), -0.31f);
            }
        }
    }
}

void hud_text_paint(Atlas *atlas, const HudTextLayout *layout, const HudTextPaint *paint,
                    HudTextQuads *quads) {
    if (!(paint->scale > 0 && paint->scale < 1e6f)) {
        return;
    }
    if (paint->outline * paint->scale > 0) {
        paint_pass(&(Painter){atlas, paint, quads, paint->outline * paint->scale}, layout);
    }
    paint_pass(&(Painter){atlas, paint, quads}, layout);
}
