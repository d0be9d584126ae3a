#include "hud/text/fonts.h"

#include "asset/image.h"
#include "base/log.h"
#include "base/path.h"
#include "hud/text/text.h"
#include "platform/font.h"
#include "scene/hud.h"

#include <freetype/freetype.h>
#include <hb-ft.h>
#include <strings.h>

#define FONT_TYPE "font"

extern const unsigned char hud_font_regular[], hud_font_bold[];
extern const size_t hud_font_regular_size, hud_font_bold_size;

struct Fonts {
    AssetProject *project;
    FT_Library library;
    BASE_ARRAY(Font *) all;
    Font *regular, *bold;
    BASE_ARRAY(OrrName) fallback_names; ///< As of `catalog_revision`.
    uint64_t catalog_revision;
    SystemFonts *system; ///< Opened on first need, since that is slow.
    Map system_fonts;    ///< By code point. NULL where the system has none.
};

// The asset is the file as it is, known to open.

static bool check_outlines(const void *bytes, size_t size, OrrError *error) {
    FT_Library library;
    FT_Face face;
    BASE_ASSERT(!FT_Init_FreeType(&library));
    bool opens = !FT_New_Memory_Face(library, bytes, (FT_Long)size, 0, &face);
    bool suits = opens && FT_IS_SFNT(face) && FT_IS_SCALABLE(face) && face->units_per_EM;
    FT_Done_FreeType(library);
    return suits || orr_fail(error, opens ? "it has no TrueType or OpenType outlines"
                                          : "it is damaged, or not a TrueType or OpenType font");
}

bool hud_font_check(const char *path, const void *bytes, size_t size, OrrError *error) {
    BitmapFont bitmap = {0};
    bool sound = base_path_has_extension(path, ".fnt")
                     ? hud_bmfont_parse(bytes, size, &bitmap, error)
                     : check_outlines(bytes, size, error);
    hud_bmfont_free(&bitmap);
    return sound;
}

static void *load(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    *memory = orr_blob_size(source->contents);
    bool sound = hud_font_check(source->path, orr_blob_data(source->contents), *memory, error);
    return sound ? orr_blob_retain(source->contents) : NULL;
}

static void unload(void *blob, void *user) {
    (void)user;
    orr_blob_release(blob);
}

/// Waits for it, so that text never measures one way and then another. NULL if there is no file.
static OrrAsset *acquire(Fonts *fonts, const char *path, const char *type) {
    if (!fonts->project || (!asset_project_root(fonts->project) && path[0] != '/')) {
        return NULL;
    }
    OrrAssets *assets = asset_project_assets(fonts->project);
    if (!asset_loader_has_type(assets, FONT_TYPE)) {
        orr_assets_register(assets, &(OrrAssetType){FONT_TYPE, NULL, load, unload}, NULL);
    }
    OrrAssetId id = orr_assets_find(assets, path);
    OrrAsset *asset = id ? orr_asset_acquire(assets, id, type) : NULL;
    if (asset) {
        orr_asset_wait(asset);
    }
    return asset;
}

// Opening

static void take_outlines(Font *font, FT_Face face) {
    // HarfBuzz reads the tables for itself, so shaping is in font units whatever size is drawn.
    hb_face_t *tables = hb_ft_face_create_referenced(face);
    font->shaper = hb_font_create(tables);
    hb_face_destroy(tables);
    font->outlines = face;
    font->is_bold = face->style_flags & FT_STYLE_FLAG_BOLD;
    float gap = (float)BASE_MAX(face->height - face->ascender + face->descender, 0);
    font->ascent = ((float)face->ascender + gap / 2) / (float)face->units_per_EM;
    font->descent = (gap / 2 - (float)face->descender) / (float)face->units_per_EM;
}

static bool open_outlines(Fonts *fonts, Font *font, const void *bytes, size_t size) {
    FT_Face face;
    bool opens = !FT_New_Memory_Face(fonts->library, bytes, (FT_Long)size, 0, &face);
    if (opens) {
        take_outlines(font, face);
    }
    return opens;
}

const char *hud_font_find_page(AssetProject *project, Arena *arena, const char *font,
                               OrrName page) {
    const char *root = asset_project_root(project);
    AssetVfs *vfs = asset_project_vfs(project);
    const char *folder = base_path_folder(arena, base_path_join(arena, root ? root : "", font));
    const char *path =
        base_path_absolute(arena, base_path_join(arena, folder, orr_name_text(page)));
    FolderListing listing = {0};
    folder = base_path_folder(arena, path);
    if (!asset_vfs_info(vfs, path).exists) {
        asset_vfs_list(vfs, arena, folder, &listing, NULL);
    }
    for (size_t i = 0; i < listing.count; i++) {
        if (strcasecmp(listing.entries[i].name, base_path_name(path)) == 0) {
            return base_path_join(arena, folder, listing.entries[i].name);
        }
    }
    return path;
}

static const char *page_path(const Fonts *fonts, Arena *arena, const Font *font, size_t page) {
    return hud_font_find_page(fonts->project, arena, orr_name_text(font->name),
                              font->bitmap.pages.items[page]);
}

/// Hiero doesn't say that a font is a distance field, but its page does: ordinary ink has sharp
/// edges, and a field rises past half at a gentle slope. Returns zero for ordinary ink.
static int guess_distance_range(const OrrAsset *asset) {
    const AssetImage *page = asset ? orr_asset_data(asset) : NULL;
    int steepest = 0, highest = 0;
    for (size_t i = 1; page && page->pixels && i < (size_t)page->width * page->height; i++) {
        steepest = BASE_MAX(steepest, abs(page->pixels[4 * i + 3] - page->pixels[4 * i - 1]));
        highest = BASE_MAX(highest, page->pixels[4 * i + 3]);
    }
    return highest > 128 && steepest > 2 && steepest < 80 ? 255 / steepest + 1 : 0;
}

static void open_bitmap(Fonts *fonts, Font *font) {
    BitmapFont *bitmap = &font->bitmap;
    if (!hud_bmfont_parse(orr_blob_data(font->file), orr_blob_size(font->file), bitmap, NULL)) {
        return;
    }
    font->ascent = (float)bitmap->baseline / (float)bitmap->size;
    font->descent = (float)(bitmap->line_height - bitmap->baseline) / (float)bitmap->size;
    Arena arena = {0};
    for (size_t i = 0; i < bitmap->pages.count; i++) {
        const char *path = bitmap->pages.items[i] ? page_path(fonts, &arena, font, i) : NULL;
        base_array_push(&font->pages, path ? acquire(fonts, path, ASSET_TYPE_IMAGE) : NULL);
        if (path && !font->pages.items[i]) {
            base_log(LOG_WARNING, "%s: its page %s is missing", orr_name_text(font->name),
                     asset_project_short_path(fonts->project, path));
        }
    }
    base_arena_free(&arena);
    if (!bitmap->distance_range) {
        bitmap->distance_range = guess_distance_range(font->pages.items[0]);
    }
}

static uint32_t version_of(const Font *font) {
    uint32_t version = font->asset ? orr_asset_version(font->asset) : 0;
    BASE_EACH (page, &font->pages) {
        version += *page ? orr_asset_version(*page) : 0;
    }
    return version;
}

static void open_file(Fonts *fonts, Font *font) {
    font->file = font->asset ? orr_blob_retain(orr_asset_data(font->asset)) : NULL;
    if (font->file &&
        !open_outlines(fonts, font, orr_blob_data(font->file), orr_blob_size(font->file))) {
        open_bitmap(fonts, font);
    }
    font->version = version_of(font);
}

static void close_file(Font *font) {
    hb_font_destroy(font->shaper);
    FT_Done_Face(font->outlines);
    hud_bmfont_free(&font->bitmap);
    BASE_EACH (page, &font->pages) {
        orr_asset_release(*page);
    }
    base_array_free(&font->pages);
    orr_blob_release(font->file);
    *font = (Font){font->name, .is_project_file = font->is_project_file, .asset = font->asset};
}

static bool is_open(const Font *font) {
    return font->outlines || font->bitmap.size;
}

// Finding

static Font *find(const Fonts *fonts, OrrName name) {
    BASE_EACH (font, &fonts->all) {
        if ((*font)->name == name) {
            return *font;
        }
    }
    return NULL;
}

static Font *add(Fonts *fonts, OrrName name) {
    Font *font = BASE_NEW(MEMORY_GENERAL, Font);
    font->name = name;
    base_array_push(&fonts->all, font);
    return font;
}

static Font *embed(Fonts *fonts, OrrName name, const void *bytes, size_t size) {
    Font *font = add(fonts, name);
    BASE_ASSERT(open_outlines(fonts, font, bytes, size));
    font->is_embedded = true;
    return font;
}

void hud_fonts_embed(Fonts *fonts, OrrName name, const void *bytes, size_t size) {
    if (!find(fonts, name)) {
        embed(fonts, name, bytes, size);
    }
}

const Font *hud_fonts_get(Fonts *fonts, OrrName name, bool bold) {
    Font *font = orr_name_length(name) ? find(fonts, name) : NULL;
    if (orr_name_length(name) && !font) {
        font = add(fonts, name);
        font->is_project_file = true;
        font->asset = acquire(fonts, orr_name_text(name), FONT_TYPE);
        open_file(fonts, font);
        if (!font->asset) {
            base_log(LOG_WARNING, "%s: the project has no such font", orr_name_text(name));
        }
    }
    return font && is_open(font) ? font : bold ? fonts->bold : fonts->regular;
}

bool hud_font_has(const Font *font, uint32_t code_point) {
    hb_codepoint_t glyph;
    return font->shaper ? hb_font_get_nominal_glyph(font->shaper, code_point, &glyph)
                        : hud_bmfont_glyph(&font->bitmap, code_point) != NULL;
}

static const Font *open_system_font(Fonts *fonts, SystemFont source) {
    Font *font = find(fonts, orr_name(source.path));
    FT_Face face;
    if (!font && !FT_New_Face(fonts->library, source.path, source.index, &face)) {
        font = add(fonts, orr_name(source.path));
        take_outlines(font, face);
    }
    return font;
}

static const Font *system_font(Fonts *fonts, uint32_t code_point) {
    const uint64_t *known = base_map_find(&fonts->system_fonts, code_point);
    if (known) {
        return (const Font *)(uintptr_t)*known;
    }
    fonts->system = fonts->system ? fonts->system : platform_fonts_open();
    SystemFont source;
    bool found = platform_fonts_find(fonts->system, code_point, &source);
    const Font *font = found ? open_system_font(fonts, source) : NULL;
    if (!fonts->system_fonts.count) {
        base_log(LOG_WARNING,
                 "none of the game's fonts has U+%04X, so %s. Put one that has it in %s",
                 code_point, font ? "each player's system must supply it" : "it shows as a box",
                 HUD_FALLBACK_FONT_FOLDER);
    }
    base_map_put(&fonts->system_fonts, code_point, (uintptr_t)font);
    return font;
}

const Font *hud_fonts_covering(Fonts *fonts, const Font *font, bool bold, uint32_t code_point) {
    if (hud_font_has(font, code_point)) {
        return font;
    }
    for (size_t i = 0; i <= fonts->fallback_names.count; i++) {
        OrrName name = i < fonts->fallback_names.count ? fonts->fallback_names.items[i] : 0;
        const Font *other = hud_fonts_get(fonts, name, bold);
        if (hud_font_has(other, code_point)) {
            return other;
        }
    }
    const Font *other = system_font(fonts, code_point);
    return other && hud_font_has(other, code_point) ? other : font;
}

// Following the project

/// Returns whether the list has changed.
static bool list_fallbacks(Fonts *fonts) {
    Arena arena = {0};
    const char *root = asset_project_root(fonts->project);
    FolderListing listing = {0};
    if (root) {
        asset_vfs_list(asset_project_vfs(fonts->project), &arena,
                       base_path_join(&arena, root, HUD_FALLBACK_FONT_FOLDER), &listing, NULL);
    }
    size_t before = fonts->fallback_names.count, count = 0;
    bool changed = false;
    base_array_resize(&fonts->fallback_names, before + listing.count);
    for (size_t i = 0; i < listing.count; i++) {
        const char *file = listing.entries[i].name;
        if (!asset_name_is_hidden(file) &&
            base_path_has_any_extension(file, SCENE_FONT_EXTENSIONS)) {
            OrrName name = orr_name(base_path_join(&arena, HUD_FALLBACK_FONT_FOLDER, file));
            changed |= fonts->fallback_names.items[count] != name;
            fonts->fallback_names.items[count++] = name;
        }
    }
    fonts->fallback_names.count = count;
    base_arena_free(&arena);
    return changed || count != before;
}

static void look_for_missing_files(Fonts *fonts, Font *font) {
    if (font->is_project_file && !font->asset) {
        font->asset = acquire(fonts, orr_name_text(font->name), FONT_TYPE);
    }
    Arena arena = {0};
    for (size_t i = 0; i < font->pages.count; i++) {
        if (!font->pages.items[i] && font->bitmap.pages.items[i]) {
            font->pages.items[i] =
                acquire(fonts, page_path(fonts, &arena, font, i), ASSET_TYPE_IMAGE);
        }
    }
    base_arena_free(&arena);
}

bool hud_fonts_update(Fonts *fonts) {
    if (!fonts->project) {
        return false;
    }
    uint64_t revision = asset_catalog_revision(asset_project_catalog(fonts->project));
    bool files_changed = revision != fonts->catalog_revision;
    fonts->catalog_revision = revision;
    bool changed = files_changed && list_fallbacks(fonts);
    BASE_EACH (font, &fonts->all) {
        if (files_changed) {
            look_for_missing_files(fonts, *font);
        }
        if (version_of(*font) != (*font)->version) {
            close_file(*font);
            open_file(fonts, *font);
            changed = true;
        }
    }
    return changed;
}

Fonts *hud_fonts_create(AssetProject *project) {
    Fonts *fonts = BASE_NEW(MEMORY_GENERAL, Fonts);
    fonts->project = project;
    fonts->catalog_revision = UINT64_MAX;
    BASE_ASSERT(!FT_Init_FreeType(&fonts->library));
    fonts->regular = embed(fonts, 0, hud_font_regular, hud_font_regular_size);
    fonts->bold = embed(fonts, 0, hud_font_bold, hud_font_bold_size);
    hud_fonts_update(fonts);
    return fonts;
}

void hud_fonts_destroy(Fonts *fonts) {
    BASE_EACH (font, &fonts->all) {
        close_file(*font);
        orr_asset_release((*font)->asset);
        base_free(*font);
    }
    FT_Done_FreeType(fonts->library);
    platform_fonts_close(fonts->system);
    base_array_free(&fonts->all);
    base_array_free(&fonts->fallback_names);
    base_map_free(&fonts->system_fonts);
    base_free(fonts);
}
