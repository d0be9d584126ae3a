/// The fonts that text is set in: embedded ones, a project's, and as a last resort the system's.
#pragma once

#include "asset/project.h"
#include "hud/text/bmfont.h"

typedef struct Fonts Fonts;

/// Either `outlines` and `shaper` are set, or `bitmap` is, or its file could not be loaded.
typedef struct Font {
    OrrName name;
    float ascent, descent; ///< In ems, both positive, and with the gap between lines shared out.
    bool is_bold, is_embedded;
    struct FT_FaceRec_ *outlines;
    struct hb_font_t *shaper;
    BitmapFont bitmap;
    BASE_ARRAY(OrrAsset *) pages; ///< The images of `bitmap`. NULL for one that is missing.

    bool is_project_file;
    OrrAsset *asset;
    OrrBlob *file;
    uint32_t version; ///< The sum of its assets' versions when it was opened.
} Font;

/// Whether its glyphs are drawn afresh for each size, and so can be outlined and slanted.
static inline bool hud_font_is_scalable(const Font *font) {
    return font->outlines || font->bitmap.distance_range;
}

/// Whether a file's contents, followed by a zero byte, open as the font that its extension says.
bool hud_font_check(const char *path, const void *bytes, size_t size, OrrError *error);
/// The absolute path of a BMFont's page. Fonts made on Windows often name theirs in another letter
/// case, which is forgiven. `font` is a path from the project's root.
const char *hud_font_find_page(AssetProject *project, Arena *arena, const char *font, OrrName page);

Fonts *hud_fonts_create(AssetProject *project);
void hud_fonts_destroy(Fonts *fonts);
void hud_fonts_embed(Fonts *fonts, OrrName name, const void *bytes, size_t size);
/// Takes up changed files, and returns whether there were any.
bool hud_fonts_update(Fonts *fonts);

/// Loads it if need be. Gives Inter for no name, or for a file that can't be used. Fonts stay
/// where they are until `fonts` is destroyed.
const Font *hud_fonts_get(Fonts *fonts, OrrName name, bool bold);
/// `font` if it has the character or none has, and otherwise a font that does.
const Font *hud_fonts_covering(Fonts *fonts, const Font *font, bool bold, uint32_t code_point);
bool hud_font_has(const Font *font, uint32_t code_point);
