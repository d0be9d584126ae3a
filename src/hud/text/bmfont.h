/// AngelCode's BMFont files, in their text, XML and binary forms.
#pragma once

#include "base/array.h"
#include "base/map.h"

/// Lengths are in the pixels of its page.
typedef struct BitmapGlyph {
    uint32_t code_point;
    int x, y, width, height;
    int left, top; ///< From the pen, at the top of the line.
    int advance;
    int page;
    int channels; ///< Bits for blue, green, red and alpha. With one set, that holds coverage.
} BitmapGlyph;

typedef struct BitmapFont {
    int size, line_height, baseline;
    bool smooth;          ///< False for pixel art.
    int distance_range;   ///< If its pages hold distances: the pixels between a value of 0 and 255.
    bool is_multichannel; ///< The distance is the median of red, green and blue.
    BASE_ARRAY(OrrName) pages; ///< Images, by their paths from the font's folder.
    BASE_ARRAY(BitmapGlyph) glyphs;
    Map glyph_slots, kerning;
} BitmapFont;

/// `font` starts zeroed, and is zeroed again after a failure.
bool hud_bmfont_parse(const void *bytes, size_t size, BitmapFont *font, OrrError *error);
void hud_bmfont_free(BitmapFont *font);

/// Returns NULL if the font lacks the character.
const BitmapGlyph *hud_bmfont_glyph(const BitmapFont *font, uint32_t code_point);
int hud_bmfont_kerning(const BitmapFont *font, uint32_t first, uint32_t second);
