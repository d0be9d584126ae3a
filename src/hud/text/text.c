/// What text keeps from frame to frame: fonts, the atlas, and the layouts in recent use.
#include "hud/text/text.h"

#include "base/hash.h"
#include "hud/text/layout.h"
#include "hud/text/paint.h"

#include <string.h>

/// A layout is kept for at least this many frames after its last use, and at most twice as many.
enum { KEPT_FRAMES = 32 };

struct HudText {
    Fonts *fonts;
    Atlas atlas;
    BASE_ARRAY(HudTextLayout *) layouts;
    Map layouts_by_key;
    uint64_t frame;
};

HudText *hud_text_create(AssetProject *project) {
    HudText *text = BASE_NEW(MEMORY_GENERAL, HudText);
    text->fonts = hud_fonts_create(project);
    hud_atlas_reset(&text->atlas);
    return text;
}

static void forget_layouts(HudText *text, uint64_t used_before) {
    size_t kept = 0;
    for (size_t i = 0; i < text->layouts.count; i++) {
        HudTextLayout *layout = text->layouts.items[i];
        if (layout->last_used >= used_before) {
            text->layouts.items[kept++] = layout;
            continue;
        }
        base_map_remove(&text->layouts_by_key, layout->key);
        base_array_free(&layout->characters);
        base_array_free(&layout->glyphs);
        base_array_free(&layout->lines);
        base_free(layout);
    }
    text->layouts.count = kept;
}

void hud_text_destroy(HudText *text) {
    if (!text) {
        return;
    }
    forget_layouts(text, UINT64_MAX);
    base_array_free(&text->layouts);
    base_map_free(&text->layouts_by_key);
    hud_atlas_free(&text->atlas);
    hud_fonts_destroy(text->fonts);
    base_free(text);
}

void hud_text_embed_font(HudText *text, OrrName name, const void *bytes, size_t size) {
    hud_fonts_embed(text->fonts, name, bytes, size);
}

bool hud_text_next_frame(HudText *text) {
    bool fonts_changed = hud_fonts_update(text->fonts);
    if (++text->frame % KEPT_FRAMES == 0 || fonts_changed) {
        forget_layouts(text, fonts_changed ? UINT64_MAX : text->frame - KEPT_FRAMES);
    }
    bool is_stale = fonts_changed || hud_atlas_is_crowded(&text->atlas);
    if (is_stale) {
        hud_atlas_reset(&text->atlas);
    }
    return is_stale;
}

/// `fallback` also stands for negative numbers, and for NaN.
static float positive_or(float value, float fallback, float most) {
    return value > 0 ? BASE_MIN(value, most) : fallback;
}

static uint64_t key_of(const HudTextDesc *desc) {
    struct {
        float size, line_spacing, wrap_width;
        uint32_t font, align, flags;
    } rest = {desc->size, desc->line_spacing, desc->wrap_width,
              desc->font, desc->align,        desc->bold | desc->italic << 1 | desc->markup << 2};
    return base_hash(desc->text, strlen(desc->text), base_hash(&rest, sizeof rest, 0)) | 1;
}

const HudTextLayout *hud_text_layout(HudText *text, const HudTextDesc *desc) {
    HudTextDesc filled = *desc;
    filled.text = desc->text ? desc->text : "";
    filled.size = positive_or(desc->size, 16, 1e4f);
    filled.line_spacing = positive_or(desc->line_spacing, 1, 100);
    filled.wrap_width = positive_or(desc->wrap_width, 0, 1e9f);
    uint64_t key = key_of(&filled);
    const uint64_t *known = base_map_find(&text->layouts_by_key, key);
    HudTextLayout *layout =
        known ? (HudTextLayout *)(uintptr_t)*known : BASE_NEW(MEMORY_GENERAL, HudTextLayout);
    if (!known) {
        layout->key = key;
        hud_text_read(layout, &filled);
        hud_text_shape(layout, &filled, text->fonts);
        hud_text_break(layout, &filled, text->fonts);
        base_array_push(&text->layouts, layout);
        base_map_put(&text->layouts_by_key, key, (uintptr_t)layout);
    }
    layout->last_used = text->frame;
    return layout;
}

HudTextMetrics hud_text_metrics(const HudTextLayout *layout) {
    return layout->metrics;
}

void hud_text_quads(HudText *text, const HudTextLayout *layout, const HudTextPaint *paint,
                    HudTextQuads *quads) {
    hud_text_paint(&text->atlas, layout, paint, quads);
}

const HudTextAtlas *hud_text_atlas(const HudText *text) {
    return &text->atlas.image;
}

HudTextRows hud_text_atlas_changes(const HudText *text, uint64_t revision) {
    return hud_atlas_changes(&text->atlas, revision);
}
