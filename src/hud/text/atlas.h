/// Pictures of glyphs, made the first time that each is wanted and packed into one image.
#pragma once

#include "hud/text/fonts.h"
#include "hud/text/text.h"

/// A small glyph can start at this many places within a pixel, which keeps spacing even.
#define HUD_GLYPH_PHASES 4

/// It is hashed as bytes, so it has no padding.
typedef struct GlyphDesc {
    const Font *font;
    uint32_t index;
    float size;    ///< Pixels to an em. Or, if it is not scalable, the copies of each pixel.
    float outline; ///< In pixels. The picture is of the glyph grown by that.
    uint16_t phase;
    bool embolden, slant;
} GlyphDesc;

/// In texels, with a clear border of one. Empty if the glyph has no ink or found no room.
typedef struct GlyphPicture {
    int x, y, width, height;
    int left, top; ///< From the pen, on the baseline, to its top left.
} GlyphPicture;

typedef struct AtlasShelf {
    uint32_t y, height, used;
} AtlasShelf;

typedef struct Atlas {
    HudTextAtlas image;
    BASE_ARRAY(uint64_t) row_revisions;
    BASE_ARRAY(AtlasShelf) shelves;
    uint32_t bottom; ///< Of the last shelf.
    BASE_ARRAY(GlyphPicture) pictures;
    Map picture_slots;
} Atlas;

/// Empties it. A zeroed one needs this first.
void hud_atlas_reset(Atlas *atlas);
void hud_atlas_free(Atlas *atlas);
/// Whether to reset it before the next frame, so that that finds room.
bool hud_atlas_is_crowded(const Atlas *atlas);

GlyphPicture hud_atlas_picture(Atlas *atlas, const GlyphDesc *glyph);
HudTextRows hud_atlas_changes(const Atlas *atlas, uint64_t revision);
