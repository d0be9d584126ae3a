#include "hud/text/atlas.h"

#include "asset/image.h"
#include "base/hash.h"
#include "base/log.h"
#include "hud/text/layout.h"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/ftstroke.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 1024, FIRST_HEIGHT = 256, MOST_HEIGHT = 4096, SHELF_STEP = 8, SOLID_SIZE = 3 };

static const float slant = 0.18f;

static uint8_t *texel_at(const Atlas *atlas, int x, int y) {
    return atlas->image.texels + 4 * ((size_t)y * WIDTH + x);
}

static void touch_rows(Atlas *atlas, uint32_t first, uint32_t count) {
    atlas->image.revision++;
    for (uint32_t row = first; row < first + count; row++) {
        atlas->row_revisions.items[row] = atlas->image.revision;
    }
}

/// Texels stay where they are as it grows, so it can do so in the middle of a frame.
static void grow(Atlas *atlas, uint32_t height) {
    HudTextAtlas *image = &atlas->image;
    image->texels = base_realloc(MEMORY_RENDER, image->texels, (size_t)4 * WIDTH * height);
    memset(texel_at(atlas, 0, (int)image->height), 0, (size_t)4 * WIDTH * (height - image->height));
    image->height = height;
    base_array_resize(&atlas->row_revisions, height);
    touch_rows(atlas, 0, height);
}

static AtlasShelf *find_shelf(Atlas *atlas, uint32_t width, uint32_t height) {
    BASE_EACH (shelf, &atlas->shelves) {
        if (shelf->height == height && shelf->used + width <= WIDTH) {
            return shelf;
        }
    }
    if (width > WIDTH || atlas->bottom + height > MOST_HEIGHT) {
        return NULL;
    }
    base_array_push(&atlas->shelves, (AtlasShelf){atlas->bottom, height});
    atlas->bottom += height;
    while (atlas->bottom > atlas->image.height) {
        grow(atlas, 2 * atlas->image.height);
    }
    return &base_array_last(&atlas->shelves);
}

/// Finds room for ink of that size and its border. The caller fills every texel of the result.
static GlyphPicture reserve(Atlas *atlas, int width, int height, int left, int top) {
    uint32_t shelf_height = (uint32_t)base_align((size_t)height + 2, SHELF_STEP);
    AtlasShelf *shelf = width && height ? find_shelf(atlas, width + 2, shelf_height) : NULL;
    if (!shelf) {
        return (GlyphPicture){0};
    }
    GlyphPicture picture = {(int)shelf->used, (int)shelf->y, width + 2,
                            height + 2,       left - 1,      top - 1};
    shelf->used += picture.width;
    touch_rows(atlas, picture.y, picture.height);
    return picture;
}

static bool is_border(const GlyphPicture *picture, int x, int y) {
    return x == 0 || y == 0 || x == picture->width - 1 || y == picture->height - 1;
}

// Outline fonts

static FT_Glyph load_outline(const GlyphDesc *desc) {
    FT_Face face = desc->font->outlines;
    FT_Glyph glyph;
    // Light hinting moves points only up and down, so it leaves the layout true.
    if (FT_Set_Char_Size(face, 0, lroundf(desc->size * 64), 72, 72) ||
        FT_Load_Glyph(face, desc->index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) ||
        face->glyph->format != FT_GLYPH_FORMAT_OUTLINE) {
        return NULL;
    }
    FT_Outline *outline = &face->glyph->outline;
    if (desc->embolden) {
        FT_Outline_EmboldenXY(outline, lroundf(desc->size * HUD_TEXT_EMBOLDEN * 64), 0);
    }
    if (desc->slant) {
        FT_Outline_Transform(outline, &(FT_Matrix){0x10000, lroundf(slant * 0x10000), 0, 0x10000});
    }
    FT_Outline_Translate(outline, desc->phase * 64 / HUD_GLYPH_PHASES, 0);
    if (FT_Get_Glyph(face->glyph, &glyph)) {
        return NULL;
    }
    FT_Stroker stroker;
    if (desc->outline > 0 && !FT_Stroker_New(glyph->library, &stroker)) {
        FT_Stroker_Set(stroker, lroundf(desc->outline * 64), FT_STROKER_LINECAP_ROUND,
                       FT_STROKER_LINEJOIN_ROUND, 0);
        FT_Glyph stroked = glyph;
        if (!FT_Glyph_StrokeBorder(&stroked, stroker, false, false)) {
            FT_Done_Glyph(glyph);
            glyph = stroked;
        }
        FT_Stroker_Done(stroker);
    }
    return glyph;
}

static GlyphPicture draw_outline(Atlas *atlas, const GlyphDesc *desc) {
    FT_Glyph glyph = load_outline(desc);
    GlyphPicture picture = {0};
    if (glyph && !FT_Glyph_To_Bitmap(&glyph, FT_RENDER_MODE_NORMAL, NULL, true)) {
        FT_BitmapGlyph drawn = (FT_BitmapGlyph)glyph;
        const FT_Bitmap *ink = &drawn->bitmap;
        picture = reserve(atlas, (int)ink->width, (int)ink->rows, drawn->left, -drawn->top);
        for (int y = 0; y < picture.height; y++) {
            for (int x = 0; x < picture.width; x++) {
                uint8_t *texel = memset(texel_at(atlas, picture.x + x, picture.y + y), 255, 3);
                texel[3] =
                    is_border(&picture, x, y) ? 0 : ink->buffer[(y - 1) * ink->pitch + x - 1];
            }
        }
    }
    FT_Done_Glyph(glyph);
    return picture;
}

// BMFonts

static const uint8_t *pixel_of(const AssetImage *page, const BitmapGlyph *glyph, int x, int y) {
    return page->pixels + 4 * ((size_t)(glyph->y + y) * page->width + glyph->x + x);
}

/// The page's last pixel is rarely ink, so it tells a page with no alpha from a solid glyph.
static bool is_white_on_black(const AssetImage *page, const BitmapGlyph *glyph) {
    bool is_plain = page->pixels[(size_t)4 * page->width * page->height - 1] == 255;
    for (int i = 0; is_plain && i < glyph->width * glyph->height; i++) {
        const uint8_t *pixel = pixel_of(page, glyph, i % glyph->width, i / glyph->width);
        is_plain = pixel[3] == 255 && pixel[0] == pixel[1] && pixel[1] == pixel[2];
    }
    return is_plain;
}

/// Which of a pixel's bytes is the glyph's coverage, or -1 if the pixel is its colour.
static int coverage_channel(const AssetImage *page, const BitmapGlyph *glyph) {
    static const int bits[] = {4, 2, 1, 8};
    for (int i = 0; i < 4; i++) {
        if (glyph->channels == bits[i]) {
            return i;
        }
    }
    return is_white_on_black(page, glyph) ? 0 : -1;
}

/// A glyph's part of a distance field.
typedef struct Field {
    const AssetImage *page;
    const BitmapGlyph *glyph;
    int channel; ///< Or -1 for the median of three.
} Field;

static float field_at(const Field *field, int x, int y) {
    if (x < 0 || y < 0 || x >= field->glyph->width || y >= field->glyph->height) {
        return 0;
    }
    const uint8_t *pixel = pixel_of(field->page, field->glyph, x, y);
    int low = BASE_MIN(pixel[0], pixel[1]), high = BASE_MAX(pixel[0], pixel[1]);
    return (float)(field->channel < 0 ? BASE_CLAMP(pixel[2], low, high) : pixel[field->channel]);
}

/// From -0.5 far outside the ink to 0.5 far inside it.
static float sample_field(const Field *field, float x, float y) {
    int left = (int)floorf(x - 0.5f), top = (int)floorf(y - 0.5f);
    float across = x - 0.5f - (float)left, down = y - 0.5f - (float)top, rows[2];
    for (int i = 0; i < 2; i++) {
        rows[i] = field_at(field, left, top + i) * (1 - across) +
                  field_at(field, left + 1, top + i) * across;
    }
    return (rows[0] * (1 - down) + rows[1] * down) / 255 - 0.5f;
}

static GlyphPicture draw_field(Atlas *atlas, const GlyphDesc *desc, const AssetImage *page,
                               const BitmapGlyph *glyph) {
    const BitmapFont *font = &desc->font->bitmap;
    int channel = coverage_channel(page, glyph);
    Field field = {page, glyph, font->is_multichannel ? -1 : channel < 0 ? 3 : channel};
    float zoom = desc->size / (float)font->size, lean = desc->slant ? slant : 0;
    float range = fmaxf((float)font->distance_range * zoom, 1);
    float bolder = desc->embolden ? desc->size * HUD_TEXT_EMBOLDEN / 2 : 0;
    float growth = fminf(desc->outline + bolder, range / 2 - 0.5f);
    float left = (float)glyph->left * zoom + (float)desc->phase / HUD_GLYPH_PHASES + bolder;
    float top = (float)(glyph->top - font->baseline) * zoom;
    float width = (float)glyph->width * zoom, height = (float)glyph->height * zoom;
    GlyphPicture picture = {0};
    if (width * height > 0 && width + height < WIDTH) {
        picture = reserve(atlas, (int)(width + lean * height) + 2, (int)height + 2,
                          (int)floorf(left - lean * (top + height)), (int)floorf(top));
    }
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            float down = (float)(picture.top + y) + 0.5f;
            float across = (float)(picture.left + x) + 0.5f + lean * down;
            float depth = sample_field(&field, (across - left) / zoom, (down - top) / zoom) * range;
            uint8_t *texel = memset(texel_at(atlas, picture.x + x, picture.y + y), 255, 3);
            float coverage = is_border(&picture, x, y) ? 0 : depth + growth + 0.5f;
            texel[3] = (uint8_t)(255 * BASE_CLAMP(coverage, 0, 1));
        }
    }
    return picture;
}

static GlyphPicture copy_pixels(Atlas *atlas, const GlyphDesc *desc, const AssetImage *page,
                                const BitmapGlyph *glyph) {
    const BitmapFont *font = &desc->font->bitmap;
    int zoom = (int)desc->size, channel = coverage_channel(page, glyph);
    GlyphPicture picture = reserve(atlas, glyph->width * zoom, glyph->height * zoom,
                                   glyph->left * zoom, (glyph->top - font->baseline) * zoom);
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < picture.width; x++) {
            // The border takes the colour beside it, or filtering would give the glyph a fringe.
            const uint8_t *pixel =
                pixel_of(page, glyph, BASE_CLAMP((x - 1) / zoom, 0, glyph->width - 1),
                         BASE_CLAMP((y - 1) / zoom, 0, glyph->height - 1));
            uint8_t *texel = texel_at(atlas, picture.x + x, picture.y + y);
            memcpy(texel, channel < 0 ? pixel : (uint8_t[]){255, 255, 255, pixel[channel]}, 4);
            texel[3] = is_border(&picture, x, y) ? 0 : texel[3];
        }
    }
    return picture;
}

static GlyphPicture draw_bitmap(Atlas *atlas, const GlyphDesc *desc) {
    const BitmapFont *font = &desc->font->bitmap;
    const BitmapGlyph *glyph = &font->glyphs.items[desc->index];
    const OrrAsset *asset = desc->font->pages.items[glyph->page];
    const AssetImage *page = asset ? orr_asset_data(asset) : NULL;
    if (!page || !page->pixels) {
        return (GlyphPicture){0};
    }
    if (glyph->x + glyph->width > (int)page->width ||
        glyph->y + glyph->height > (int)page->height) {
        base_log(LOG_WARNING, "%s: character %u lies outside its page",
                 orr_name_text(desc->font->name), glyph->code_point);
        return (GlyphPicture){0};
    }
    return (font->distance_range ? draw_field : copy_pixels)(atlas, desc, page, glyph);
}

GlyphPicture hud_atlas_picture(Atlas *atlas, const GlyphDesc *glyph) {
    uint64_t key = base_hash(glyph, sizeof *glyph, 0) | 1;
    const uint64_t *slot = base_map_find(&atlas->picture_slots, key);
    if (slot) {
        return atlas->pictures.items[*slot];
    }
    GlyphPicture picture =
        glyph->font->outlines ? draw_outline(atlas, glyph) : draw_bitmap(atlas, glyph);
    base_map_put(&atlas->picture_slots, key, atlas->pictures.count);
    base_array_push(&atlas->pictures, picture);
    return picture;
}

HudTextRows hud_atlas_changes(const Atlas *atlas, uint64_t revision) {
    const uint64_t *rows = atlas->row_revisions.items;
    uint32_t first = 0, end = revision == atlas->image.revision ? 0 : atlas->image.height;
    while (first < end && rows[first] <= revision) {
        first++;
    }
    while (end > first && rows[end - 1] <= revision) {
        end--;
    }
    return (HudTextRows){first, end - first};
}

bool hud_atlas_is_crowded(const Atlas *atlas) {
    return atlas->bottom > MOST_HEIGHT * 3 / 4;
}

void hud_atlas_reset(Atlas *atlas) {
    uint64_t revision = atlas->image.revision;
    hud_atlas_free(atlas);
    *atlas = (Atlas){.image = {.width = WIDTH, .revision = revision}};
    grow(atlas, FIRST_HEIGHT);
    reserve(atlas, SOLID_SIZE, SOLID_SIZE, 0, 0);
    for (int y = 0; y < SOLID_SIZE; y++) {
        memset(texel_at(atlas, 0, y), 255, (size_t)4 * SOLID_SIZE);
    }
}

void hud_atlas_free(Atlas *atlas) {
    base_free(atlas->image.texels);
    base_array_free(&atlas->row_revisions);
    base_array_free(&atlas->shelves);
    base_array_free(&atlas->pictures);
    base_map_free(&atlas->picture_slots);
}
