/// Text for the game's interface: shaped, wrapped, measured, and turned into quads over one atlas.
///
/// It needs no GPU or window. Layout is in the caller's units, with y down from the top left of
/// the text, and comes from the fonts' unhinted metrics: only hud_text_quads knows of pixels.
/// Offsets count bytes of the desc's text. One thread calls all of it.
#pragma once

#include "base/array.h"

#include <orrery/asset.h>

/// From a project's root. The fonts in it draw the characters that a text's own font lacks.
#define HUD_FALLBACK_FONT_FOLDER "fonts/fallback"

typedef struct AssetProject AssetProject;
typedef struct HudText HudText;
typedef struct HudTextLayout HudTextLayout;

/// Start is the left, or the right in a paragraph that runs leftwards.
typedef enum HudTextAlign { HUD_TEXT_START, HUD_TEXT_CENTER, HUD_TEXT_END } HudTextAlign;

/// Zeroed fields take their defaults.
typedef struct HudTextDesc {
    const char *text;   ///< UTF-8, which may be malformed.
    OrrName font;       ///< A path from the project's root. None, or a bad file, gives Inter.
    float size;         ///< Of an em, or for a BMFont of the size that it was made at. 16.
    float line_spacing; ///< Times the font's own. 1.
    float wrap_width;   ///< Zero breaks lines at newlines alone.
    HudTextAlign align;
    bool bold, italic;
    bool markup; ///< Reads [b], [i], [u], [s], [color=#rrggbb] and [size=24].
} HudTextDesc;

typedef struct HudTextRect {
    float x, y, width, height;
} HudTextRect;

typedef struct HudTextMetrics {
    float width, height; ///< Wrapping at this width gives the same lines. "" is one line high.
    float baseline;      ///< Of the first line.
    uint32_t line_count;
} HudTextMetrics;

/// `project` may be NULL, and otherwise must outlive it.
HudText *hud_text_create(AssetProject *project);
void hud_text_destroy(HudText *text);
/// Gives a name to an outline font that is linked into the program, unless the name is in use.
void hud_text_embed_font(HudText *text, OrrName name, const void *bytes, size_t size);
/// Call it between frames. It ends every layout and quad, forgets the layouts that have gone
/// unused, and takes up changed fonts. Returns true if sizes or quads kept from before are stale.
bool hud_text_next_frame(HudText *text);

/// Cached, so asking again costs a hash of the desc. Valid until hud_text_next_frame.
const HudTextLayout *hud_text_layout(HudText *text, const HudTextDesc *desc);
HudTextMetrics hud_text_metrics(const HudTextLayout *layout);

// Editing. Lines are aligned within `box_width`, and positions are from that box's top left.

/// The caret before the character at `offset`: no width, and its line's height.
HudTextRect hud_text_caret(const HudTextLayout *layout, float box_width, size_t offset);
/// The offset of the caret nearest to a point. For Up, Down, Home and End, ask about a point.
size_t hud_text_hit(const HudTextLayout *layout, float box_width, float x, float y);
/// The next (+1) or previous (-1) place for a caret, which never parts a letter from its accents.
size_t hud_text_step(const HudTextLayout *layout, size_t offset, int direction);
/// Past the spaces and then the word that lie that way.
size_t hud_text_step_word(const char *text, size_t offset, int direction);

typedef BASE_ARRAY(HudTextRect) HudTextRects;

/// Appends the rectangles that cover the characters from `begin` up to `end`.
void hud_text_selection(const HudTextLayout *layout, float box_width, size_t begin, size_t end,
                        HudTextRects *rects);

// Drawing.

/// Colours are sRGB with straight alpha, red in the lowest byte.
typedef struct HudTextPaint {
    float x, y;      ///< The box's top left, in pixels.
    float box_width; ///< In layout units.
    float scale;     ///< Pixels to a layout unit.
    uint32_t color;  ///< Where markup gives none. Its alpha fades all of the text.
    float outline;   ///< In layout units. A BMFont has none, unless it is a distance field.
    uint32_t outline_color;
} HudTextPaint;

/// Draws `color` times the atlas, sampled linearly.
typedef struct HudTextQuad {
    HudTextRect rect;   ///< In pixels.
    HudTextRect texels; ///< Not divided by the atlas's size, which may grow during the frame.
    uint32_t color;
} HudTextQuad;

typedef BASE_ARRAY(HudTextQuad) HudTextQuads;

/// Appends a layout's quads from back to front, and adds to the atlas the glyphs that it lacks.
void hud_text_quads(HudText *text, const HudTextLayout *layout, const HudTextPaint *paint,
                    HudTextQuads *quads);

/// RGBA8, sRGB with straight alpha. The four texels at the top left are opaque white, so (1, 1)
/// fills with plain colour.
typedef struct HudTextAtlas {
    uint8_t *texels;
    uint32_t width, height;
    uint64_t revision; ///< Grows with each change, and is never zero.
} HudTextAtlas;

typedef struct HudTextRows {
    uint32_t first, count;
} HudTextRows;

const HudTextAtlas *hud_text_atlas(const HudText *text);
/// The rows that have changed since a reader copied `revision`. Zero, or a revision from when the
/// atlas had another size, gives them all.
HudTextRows hud_text_atlas_changes(const HudText *text, uint64_t revision);
