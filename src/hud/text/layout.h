/// A layout, and the three steps that make one: reading, shaping and breaking into lines.
#pragma once

#include "hud/text/fonts.h"
#include "hud/text/text.h"

/// How much wider a stem, and so a glyph, is made where a font has no bold. In ems.
#define HUD_TEXT_EMBOLDEN 0.035f

typedef struct TextStyle {
    float size;
    uint32_t color;
    bool has_color, bold, italic, underline, strike;
} TextStyle;

/// Each paragraph ends in a '\n' of no width, the last one too, so every caret is before one.
typedef struct TextCharacter {
    uint32_t code_point;
    uint32_t offset;
    TextStyle style;
    const Font *font;
    float x, advance;    ///< `x` is its left edge, from that of its line.
    uint8_t level;       ///< Of bidirectional embedding. Odd levels run leftwards.
    bool is_attached;    ///< An accent or the like, which takes no caret before it.
    bool shares_cluster; ///< Its glyphs belong to an earlier character, as in a ligature.
} TextCharacter;

typedef struct TextGlyph {
    uint32_t index; ///< In its character's font.
    uint32_t character;
    float x, y; ///< From the left of that character, on its baseline.
} TextGlyph;

typedef struct TextLine {
    uint32_t first, end; ///< Characters.
    float top, height, baseline;
    float width;     ///< Without the spaces at which it wrapped.
    float alignment; ///< How much of the box's spare width goes on its left.
} TextLine;

struct HudTextLayout {
    BASE_ARRAY(TextCharacter) characters; ///< In the order of the text.
    BASE_ARRAY(TextGlyph) glyphs;
    BASE_ARRAY(TextLine) lines;
    HudTextMetrics metrics;
    uint64_t key, last_used; ///< For the cache.
};

// Each takes a desc whose defaults are filled in.

/// Makes the characters, with their offsets and styles.
void hud_text_read(HudTextLayout *layout, const HudTextDesc *desc);
/// Makes the glyphs, and gives the characters their fonts, levels and advances.
void hud_text_shape(HudTextLayout *layout, const HudTextDesc *desc, Fonts *fonts);
/// Makes the lines and metrics, and places the characters.
void hud_text_break(HudTextLayout *layout, const HudTextDesc *desc, Fonts *fonts);

const TextLine *hud_text_line_of(const HudTextLayout *layout, size_t character);

static inline float hud_text_line_left(const TextLine *line, float box_width) {
    return (box_width - line->width) * line->alignment;
}
