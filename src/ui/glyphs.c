#include "ui/glyphs.h"

#include "base/array.h"
#include "base/map.h"
#include "base/utf8.h"
#include "platform/font.h"

#include <freetype/freetype.h>
#include <freetype/ftadvanc.h>
#include <freetype/ftoutln.h>
#include <math.h>
#include <string.h>

extern const unsigned char ui_font_regular[], ui_font_semibold[], ui_font_mono[], ui_font_icons[];
extern const size_t ui_font_regular_size, ui_font_semibold_size, ui_font_mono_size,
    ui_font_icons_size;

enum { ATLAS_WIDTH = 1024, ATLAS_FIRST_HEIGHT = 256, ATLAS_MOST_HEIGHT = 4096, SOLID_SIZE = 2 };

typedef struct LoadedFace {
    FT_Face handle;
    SystemFont source; ///< Zeroed for an embedded one.
} LoadedFace;

/// Which face draws a character.
typedef struct Character {
    FT_Face face;
    uint32_t index;
    float advance;
    bool missing;
} Character;

struct Glyphs {
    FT_Library library;
    SystemFonts *system;          ///< Opened on first need, since that is slow.
    BASE_ARRAY(LoadedFace) faces; ///< The embedded ones come first, by Face.
    BASE_ARRAY(Character) characters;
    Map character_slots;
    BASE_ARRAY(Glyph) glyphs;
    Map glyph_slots;
    GlyphAtlas atlas;
    uint32_t shelf_x, shelf_y, shelf_height;
    uint8_t weights[256];
};

static void reset_atlas(Glyphs *glyphs) {
    base_map_free(&glyphs->glyph_slots);
    glyphs->glyphs.count = 0;
    base_free(glyphs->atlas.texels);
    glyphs->atlas = (GlyphAtlas){
        .texels = base_alloc(MEMORY_EDITOR, (size_t)ATLAS_WIDTH * ATLAS_FIRST_HEIGHT),
        .width = ATLAS_WIDTH,
        .height = ATLAS_FIRST_HEIGHT,
        .changed_to = ATLAS_FIRST_HEIGHT,
    };
    for (size_t y = 0; y < SOLID_SIZE; y++) {
        memset(glyphs->atlas.texels + y * ATLAS_WIDTH, 255, SOLID_SIZE);
    }
    glyphs->shelf_x = glyphs->shelf_height = SOLID_SIZE + 1;
    glyphs->shelf_y = 0;
}

static void embed_face(Glyphs *glyphs, const unsigned char *bytes, size_t size) {
    FT_Face handle;
    FT_Error failure = FT_New_Memory_Face(glyphs->library, bytes, (FT_Long)size, 0, &handle);
    BASE_ASSERT(!failure);
    base_array_push(&glyphs->faces, (LoadedFace){.handle = handle});
}

Glyphs *ui_glyphs_create(void) {
    Glyphs *glyphs = BASE_NEW(MEMORY_EDITOR, Glyphs);
    FT_Error failure = FT_Init_FreeType(&glyphs->library);
    BASE_ASSERT(!failure);
    embed_face(glyphs, ui_font_regular, ui_font_regular_size);
    embed_face(glyphs, ui_font_semibold, ui_font_semibold_size);
    embed_face(glyphs, ui_font_mono, ui_font_mono_size);
    embed_face(glyphs, ui_font_icons, ui_font_icons_size);
    // Blending happens in sRGB, which would leave light text on a dark ground too thin.
    for (int i = 0; i < 256; i++) {
        glyphs->weights[i] = (uint8_t)lroundf(255 * powf((float)i / 255, 0.8f));
    }
    reset_atlas(glyphs);
    return glyphs;
}

void ui_glyphs_destroy(Glyphs *glyphs) {
    FT_Done_FreeType(glyphs->library);
    platform_fonts_close(glyphs->system);
    base_array_free(&glyphs->faces);
    base_array_free(&glyphs->characters);
    base_array_free(&glyphs->glyphs);
    base_map_free(&glyphs->character_slots);
    base_map_free(&glyphs->glyph_slots);
    base_free(glyphs->atlas.texels);
    base_free(glyphs);
}

static FT_Face system_face(Glyphs *glyphs, uint32_t code_point) {
    if (!glyphs->system) {
        glyphs->system = platform_fonts_open();
    }
    SystemFont font;
    if (!platform_fonts_find(glyphs->system, code_point, &font)) {
        return NULL;
    }
    BASE_EACH (face, &glyphs->faces) {
        if (face->source.path == font.path && face->source.index == font.index) {
            return face->handle;
        }
    }
    FT_Face handle;
    if (FT_New_Face(glyphs->library, font.path, font.index, &handle)) {
        return NULL;
    }
    base_array_push(&glyphs->faces, (LoadedFace){handle, font});
    return handle;
}

static Character character_in(FT_Face face, uint32_t code_point) {
    Character character = {.face = face};
    FT_Fixed advance;
    if (face && FT_IS_SCALABLE(face)) {
        character.index = FT_Get_Char_Index(face, code_point);
    }
    if (character.index && !FT_Get_Advance(face, character.index, FT_LOAD_NO_SCALE, &advance)) {
        character.advance = (float)advance / (float)face->units_per_EM;
    }
    return character;
}

/// Joiners, direction marks and variation selectors.
static bool is_invisible(uint32_t code_point) {
    return (code_point >= 0x200b && code_point <= 0x200f) ||
           (code_point >= 0xfe00 && code_point <= 0xfe0f) || code_point == 0xfeff ||
           code_point == '\r';
}

static Character resolve(Glyphs *glyphs, Face face, uint32_t code_point) {
    FT_Face own = glyphs->faces.items[face].handle;
    if (code_point < ' ' || is_invisible(code_point)) {
        Character space = character_in(own, ' ');
        space.advance *= is_invisible(code_point) ? 0.0f : code_point == '\t' ? 4.0f : 1.0f;
        return space;
    }
    Character character = character_in(own, code_point);
    if (!character.index) {
        character = character_in(glyphs->faces.items[FACE_REGULAR].handle, code_point);
    }
    if (!character.index) {
        character = character_in(system_face(glyphs, code_point), code_point);
    }
    if (!character.index) {
        character = code_point == UTF8_REPLACEMENT ? character_in(own, '?')
                                                   : resolve(glyphs, face, UTF8_REPLACEMENT);
        character.missing = true;
    }
    return character;
}

static uint64_t character_key(Face face, uint32_t code_point) {
    return (uint64_t)(face + 1) << 24 | code_point;
}

static const Character *find_character(Glyphs *glyphs, Face face, uint32_t code_point) {
    uint64_t key = character_key(face, code_point);
    const uint64_t *slot = base_map_find(&glyphs->character_slots, key);
    if (slot) {
        return &glyphs->characters.items[*slot];
    }
    Character character = resolve(glyphs, face, code_point);
    base_map_put(&glyphs->character_slots, key, glyphs->characters.count);
    base_array_push(&glyphs->characters, character);
    return &base_array_last(&glyphs->characters);
}

float ui_glyphs_advance(Glyphs *glyphs, Face face, uint32_t code_point) {
    return find_character(glyphs, face, code_point)->advance;
}

bool ui_glyphs_has(Glyphs *glyphs, Face face, uint32_t code_point) {
    return !find_character(glyphs, face, code_point)->missing;
}

/// Texel positions stay valid as the atlas grows, so it can do so in the middle of a frame.
static bool pack(Glyphs *glyphs, Glyph *glyph) {
    GlyphAtlas *atlas = &glyphs->atlas;
    if (glyphs->shelf_x + glyph->width > atlas->width) {
        glyphs->shelf_y += glyphs->shelf_height;
        glyphs->shelf_x = glyphs->shelf_height = 0;
    }
    uint32_t bottom = glyphs->shelf_y + glyph->height;
    if (glyph->width > atlas->width || bottom > ATLAS_MOST_HEIGHT) {
        return false;
    }
    while (bottom > atlas->height) {
        size_t size = (size_t)atlas->width * atlas->height;
        atlas->texels = base_realloc(MEMORY_EDITOR, atlas->texels, 2 * size);
        memset(atlas->texels + size, 0, size);
        atlas->height *= 2;
    }
    glyph->x = (uint16_t)glyphs->shelf_x;
    glyph->y = (uint16_t)glyphs->shelf_y;
    glyphs->shelf_x += glyph->width + 1u;
    glyphs->shelf_height = BASE_MAX(glyphs->shelf_height, glyph->height + 1u);
    bool unchanged = atlas->changed_from == atlas->changed_to;
    atlas->changed_from = unchanged ? glyph->y : BASE_MIN(atlas->changed_from, glyph->y);
    atlas->changed_to = BASE_MAX(atlas->changed_to, bottom);
    return true;
}

static Glyph rasterize(Glyphs *glyphs, const Character *character, uint32_t size_64ths,
                       uint32_t phase, bool hinted) {
    FT_Face face = character->face;
    FT_Int32 flags = FT_LOAD_NO_BITMAP | (hinted ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING);
    if (FT_Set_Char_Size(face, 0, size_64ths, 72, 72) ||
        FT_Load_Glyph(face, character->index, flags)) {
        return (Glyph){0};
    }
    FT_GlyphSlot slot = face->glyph;
    FT_Outline_Translate(&slot->outline, phase * 64 / GLYPH_PHASES, 0);
    if (FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)) {
        return (Glyph){0};
    }
    Glyph glyph = {.width = (uint16_t)slot->bitmap.width,
                   .height = (uint16_t)slot->bitmap.rows,
                   .left = (int16_t)slot->bitmap_left,
                   .top = (int16_t)-slot->bitmap_top};
    if (!pack(glyphs, &glyph)) {
        return (Glyph){0};
    }
    for (int y = 0; y < glyph.height; y++) {
        uint8_t *row = glyphs->atlas.texels + (size_t)(glyph.y + y) * ATLAS_WIDTH + glyph.x;
        for (int x = 0; x < glyph.width; x++) {
            row[x] = glyphs->weights[slot->bitmap.buffer[y * slot->bitmap.pitch + x]];
        }
    }
    return glyph;
}

const Glyph *ui_glyphs_get(Glyphs *glyphs, Face face, uint32_t code_point, float size,
                           uint32_t phase) {
    uint32_t size_64ths = 16 * (uint32_t)lroundf(BASE_CLAMP(size, 1, 512) * 4);
    uint64_t key = character_key(face, code_point) | phase << 28 | (uint64_t)size_64ths << 32;
    const uint64_t *slot = base_map_find(&glyphs->glyph_slots, key);
    if (slot) {
        return &glyphs->glyphs.items[*slot];
    }
    const Character *character = find_character(glyphs, face, code_point);
    Glyph glyph = rasterize(glyphs, character, size_64ths, phase, face != FACE_ICONS);
    base_map_put(&glyphs->glyph_slots, key, glyphs->glyphs.count);
    base_array_push(&glyphs->glyphs, glyph);
    return &base_array_last(&glyphs->glyphs);
}

GlyphAtlas *ui_glyphs_atlas(Glyphs *glyphs) {
    return &glyphs->atlas;
}

void ui_glyphs_trim(Glyphs *glyphs) {
    if (glyphs->shelf_y > ATLAS_MOST_HEIGHT * 3 / 4) {
        reset_atlas(glyphs);
    }
}
