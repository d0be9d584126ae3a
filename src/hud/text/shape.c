/// From characters to glyphs. A paragraph is cut into runs of one font, size, script and
/// direction. Colour cuts none, so it changes neither kerning nor how Arabic letters join.
#include "hud/text/layout.h"

#include <fribidi.h>
#include <hb.h>

enum { ZERO_WIDTH_JOINER = 0x200d, TAB_SPACES = 4 };

typedef struct Paragraph {
    HudTextLayout *layout;
    hb_buffer_t *buffer;
    TextCharacter *characters;
    uint32_t count; ///< Without the final '\n'.
    uint32_t *code_points;
    hb_script_t *scripts;
} Paragraph;

static hb_unicode_general_category_t category_of(uint32_t code_point) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), code_point);
}

static bool is_flag_half(uint32_t code_point) {
    return code_point >= 0x1f1e6 && code_point <= 0x1f1ff;
}

static bool attaches(const TextCharacter *previous, uint32_t code_point) {
    hb_unicode_general_category_t category = category_of(code_point);
    bool is_skin_tone = code_point >= 0x1f3fb && code_point <= 0x1f3ff;
    return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK || is_skin_tone ||
           code_point == ZERO_WIDTH_JOINER || previous->code_point == ZERO_WIDTH_JOINER ||
           (is_flag_half(code_point) && is_flag_half(previous->code_point) &&
            !previous->is_attached);
}

static bool is_invisible(uint32_t code_point) {
    return category_of(code_point) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
           (code_point >= 0xfe00 && code_point <= 0xfe0f);
}

static void choose_fonts(Paragraph *paragraph, OrrName name, Fonts *fonts) {
    for (uint32_t i = 0; i < paragraph->count; i++) {
        TextCharacter *character = &paragraph->characters[i];
        const TextCharacter *previous = i ? character - 1 : NULL;
        bool is_control = category_of(character->code_point) == HB_UNICODE_GENERAL_CATEGORY_CONTROL;
        uint32_t code_point = paragraph->code_points[i] = is_control ? ' ' : character->code_point;
        character->is_attached = previous && attaches(previous, code_point);
        character->font = hud_fonts_get(fonts, name, character->style.bold);
        if (previous && (is_invisible(code_point) ||
                         (character->is_attached && hud_font_has(previous->font, code_point)))) {
            character->font = previous->font;
        } else if (!is_invisible(code_point)) {
            character->font =
                hud_fonts_covering(fonts, character->font, character->style.bold, code_point);
        }
    }
}

/// Spaces, digits and punctuation take the script before them, or at the start the one after.
static void find_scripts(Paragraph *paragraph) {
    hb_script_t current = HB_SCRIPT_COMMON;
    for (uint32_t i = 0; i < paragraph->count; i++) {
        hb_script_t script =
            hb_unicode_script(hb_unicode_funcs_get_default(), paragraph->code_points[i]);
        if (script != HB_SCRIPT_COMMON && script != HB_SCRIPT_INHERITED) {
            for (uint32_t earlier = 0; current == HB_SCRIPT_COMMON && earlier < i; earlier++) {
                paragraph->scripts[earlier] = script;
            }
            current = script;
        }
        paragraph->scripts[i] = current;
    }
}

/// The final '\n' gets the paragraph's own level.
static void find_levels(Paragraph *paragraph, Arena *arena) {
    FriBidiStrIndex count = (FriBidiStrIndex)paragraph->count;
    FriBidiCharType *types = BASE_ARENA_NEW(arena, FriBidiCharType, count);
    FriBidiBracketType *brackets = BASE_ARENA_NEW(arena, FriBidiBracketType, count);
    FriBidiLevel *levels = BASE_ARENA_NEW(arena, FriBidiLevel, count);
    FriBidiParType direction = FRIBIDI_PAR_ON;
    fribidi_get_bidi_types(paragraph->code_points, count, types);
    fribidi_get_bracket_types(paragraph->code_points, count, types, brackets);
    if (fribidi_get_par_embedding_levels_ex(types, brackets, count, &direction, levels)) {
        for (FriBidiStrIndex i = 0; i < count; i++) {
            paragraph->characters[i].level = (uint8_t)levels[i];
        }
        paragraph->characters[count].level = FRIBIDI_IS_RTL(direction) != 0;
    }
}

static void add_glyph(Paragraph *paragraph, uint32_t character, uint32_t index, float x, float y) {
    HudTextLayout *layout = paragraph->layout;
    size_t place = paragraph->characters + character - layout->characters.items;
    base_array_push(&layout->glyphs, (TextGlyph){index, (uint32_t)place, x, y});
}

static float extra_width(const TextCharacter *character) {
    bool is_emboldened = character->style.bold && !character->font->is_bold;
    return is_emboldened ? HUD_TEXT_EMBOLDEN * character->style.size : 0;
}

static void shape_bitmap(Paragraph *paragraph, uint32_t first, uint32_t end) {
    for (uint32_t i = first; i < end; i++) {
        TextCharacter *character = &paragraph->characters[i];
        const BitmapFont *font = &character->font->bitmap;
        uint32_t code_point = paragraph->code_points[i];
        const BitmapGlyph *glyph = hud_bmfont_glyph(font, code_point);
        if (!glyph && !is_invisible(code_point)) {
            glyph = hud_bmfont_glyph(font, '?');
        }
        if (glyph) {
            uint32_t next = i + 1 < end ? paragraph->code_points[i + 1] : 0;
            int advance = glyph->advance + hud_bmfont_kerning(font, code_point, next);
            character->advance =
                (float)advance * character->style.size / (float)font->size + extra_width(character);
            add_glyph(paragraph, i, (uint32_t)(glyph - font->glyphs.items), 0, 0);
        }
    }
}

/// Divides a cluster's width among its letters, so that a caret can go inside a ligature.
static void share_width(TextCharacter *characters, uint32_t count, float width) {
    float letters = 1;
    for (uint32_t i = 1; i < count; i++) {
        characters[i].shares_cluster = true;
        letters += (float)!characters[i].is_attached;
    }
    for (uint32_t i = 0; i < count; i++) {
        characters[i].advance = i && characters[i].is_attached ? 0 : width / letters;
    }
}

static void shape_outlines(Paragraph *paragraph, uint32_t first, uint32_t end) {
    const TextCharacter *lead = &paragraph->characters[first];
    bool leftwards = lead->level & 1;
    hb_buffer_t *buffer = paragraph->buffer;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_codepoints(buffer, paragraph->code_points, (int)paragraph->count, first,
                             (int)(end - first));
    hb_buffer_set_direction(buffer, leftwards ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, paragraph->scripts[first]);
    // Our own fonts would turn "->" into an arrow, and "!=" into a sign that nobody typed.
    static const hb_feature_t no_alternates = {HB_TAG('c', 'a', 'l', 't'), 0, 0, UINT32_MAX};
    hb_shape(lead->font->shaper, buffer, &no_alternates, lead->font->is_embedded);
    if (leftwards) {
        hb_buffer_reverse_clusters(buffer); // Clusters in reading order, each from left to right.
    }
    unsigned count;
    const hb_glyph_info_t *glyphs = hb_buffer_get_glyph_infos(buffer, &count);
    const hb_glyph_position_t *positions = hb_buffer_get_glyph_positions(buffer, NULL);
    float scale = lead->style.size / (float)hb_face_get_upem(hb_font_get_face(lead->font->shaper));
    for (unsigned i = 0; i < count;) {
        uint32_t cluster = glyphs[i].cluster;
        size_t added = paragraph->layout->glyphs.count;
        float pen = 0;
        for (; i < count && glyphs[i].cluster == cluster; i++) {
            add_glyph(paragraph, cluster, glyphs[i].codepoint,
                      pen + (float)positions[i].x_offset * scale,
                      (float)-positions[i].y_offset * scale);
            pen += (float)positions[i].x_advance * scale;
        }
        pen += pen > 0 ? extra_width(lead) : 0;
        TextCharacter *owner = &paragraph->characters[cluster];
        share_width(owner, (i < count ? glyphs[i].cluster : end) - cluster, pen);
        for (; leftwards && added < paragraph->layout->glyphs.count; added++) {
            paragraph->layout->glyphs.items[added].x -= pen - owner->advance;
        }
    }
}

static bool share_a_run(const Paragraph *paragraph, uint32_t first, uint32_t other) {
    const TextCharacter *a = &paragraph->characters[first], *b = &paragraph->characters[other];
    return a->font == b->font && a->level == b->level && a->style.size == b->style.size &&
           a->style.bold == b->style.bold && a->style.italic == b->style.italic &&
           paragraph->scripts[first] == paragraph->scripts[other];
}

static void shape_runs(Paragraph *paragraph) {
    for (uint32_t first = 0, end = 0; first < paragraph->count; first = end) {
        while (end < paragraph->count && share_a_run(paragraph, first, end)) {
            end++;
        }
        if (paragraph->characters[first].font->shaper) {
            shape_outlines(paragraph, first, end);
        } else {
            shape_bitmap(paragraph, first, end);
        }
    }
    for (uint32_t i = 0; i < paragraph->count; i++) {
        paragraph->characters[i].advance *=
            paragraph->characters[i].code_point == '\t' ? TAB_SPACES : 1;
    }
}

void hud_text_shape(HudTextLayout *layout, const HudTextDesc *desc, Fonts *fonts) {
    Arena arena = {0};
    Paragraph paragraph = {layout, hb_buffer_create(), layout->characters.items};
    BASE_EACH (character, &layout->characters) {
        if (character->code_point != '\n') {
            continue;
        }
        paragraph.count = (uint32_t)(character - paragraph.characters);
        if (paragraph.count) {
            paragraph.code_points = BASE_ARENA_NEW(&arena, uint32_t, paragraph.count);
            paragraph.scripts = BASE_ARENA_NEW(&arena, hb_script_t, paragraph.count);
            choose_fonts(&paragraph, desc->font, fonts);
            find_scripts(&paragraph);
            find_levels(&paragraph, &arena);
            shape_runs(&paragraph);
            base_arena_reset(&arena);
        }
        paragraph.characters = character + 1;
    }
    hb_buffer_destroy(paragraph.buffer);
    base_arena_free(&arena);
}
