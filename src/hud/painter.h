/// Adds quads for one box at a time, from rectangles in its canvas's units.
#pragma once

#include "hud/state.h"

/// 0xRRGGBB and an alpha, as a quad's colour.
#define HUD_COLOR(rgb, alpha)                                                                      \
    ((uint32_t)(alpha) << 24 | ((rgb)&0xffu) << 16 | ((rgb)&0xff00u) | (uint32_t)(rgb) >> 16)

typedef struct HudPainter {
    Hud *hud;
    SceneHudState state;
    const HudBox *box;
    HudParts parts;
    HudRect clip;
    float shift[2]; ///< Added to every rectangle.
    float opacity;
    HudTextQuads glyphs;
} HudPainter;

/// From linear RGBA.
uint32_t hud_color(const float color[4]);
/// Moves `color` towards another by `amount`, and keeps its alpha.
uint32_t hud_color_mix(uint32_t color, uint32_t towards, float amount);

/// Scales it, snaps it to pixels, fades it and clips it.
void hud_paint(HudPainter *painter, HudQuad quad);
/// Aligns the lines across `area` and centres them down it. `label` gives the outline, if any.
void hud_paint_text(HudPainter *painter, const HudTextDesc *desc, HudRect area, uint32_t color,
                    const OrrHudLabel *label);

// looks.c

/// All of the painter's box that lies behind its children, and then what lies in front of them.
void hud_paint_box(HudPainter *painter);
void hud_paint_scroll_bars(HudPainter *painter);
