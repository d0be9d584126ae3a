/// Characters, drawn into an atlas the first time that each is wanted. What the embedded faces
/// lack comes from the system's fonts.
#pragma once

#include "base/core.h"

typedef struct Glyphs Glyphs;

typedef enum Face { FACE_REGULAR, FACE_SEMIBOLD, FACE_MONO, FACE_ICONS } Face;

/// A glyph can start at this many places within a pixel, which keeps spacing even.
#define GLYPH_PHASES 4

/// In pixels.
typedef struct Glyph {
    uint16_t x, y, width, height; ///< In the atlas.
    int16_t left, top;            ///< From the pen, on the baseline, to its top left.
} Glyph;

/// A byte of coverage for each texel.
typedef struct GlyphAtlas {
    uint8_t *texels;
    uint32_t width, height;
    uint32_t changed_from, changed_to; ///< Rows, for the reader to reset.
} GlyphAtlas;

Glyphs *ui_glyphs_create(void);
void ui_glyphs_destroy(Glyphs *glyphs);

/// In ems, so the same at every scale.
float ui_glyphs_advance(Glyphs *glyphs, Face face, uint32_t code_point);
/// Valid until the next call. `size` is pixels to an em.
const Glyph *ui_glyphs_get(Glyphs *glyphs, Face face, uint32_t code_point, float size,
                           uint32_t phase);
/// Whether any font has the character.
bool ui_glyphs_has(Glyphs *glyphs, Face face, uint32_t code_point);

GlyphAtlas *ui_glyphs_atlas(Glyphs *glyphs);
/// Starts the atlas again if it has grown large. Call it between frames.
void ui_glyphs_trim(Glyphs *glyphs);
