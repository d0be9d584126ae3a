/// Breaks shaped paragraphs into lines, and puts each line's characters in the order seen.
#include "hud/text/layout.h"

#include <uchar.h>

/// Lets a width that has been through a layout's arithmetic still hold the text that gave it.
static const float tolerance = 0.01f;

static bool is_among(uint32_t code_point, const char32_t *set) {
    while (*set && *set != code_point) {
        set++;
    }
    return *set;
}

static bool is_space(uint32_t code_point) {
    return is_among(code_point, U" \t\n\u200b\u3000");
}

/// Chinese and Japanese, which put no spaces between words.
static bool is_ideographic(uint32_t code_point) {
    return (code_point >= 0x2e80 && code_point <= 0x9fff) ||
           (code_point >= 0xf900 && code_point <= 0xfaff) ||
           (code_point >= 0xff00 && code_point <= 0xff9f) ||
           (code_point >= 0x20000 && code_point <= 0x3ffff);
}

static bool may_break_before(const TextCharacter *character) {
    static const char32_t openers[] = U"([{“‘（［｛〈《「『【〔";
    static const char32_t closers[] = U")]}.,:;!?”’…）］｝〉》」』】〕、。，．：；！？・ー々"
                                      U"ぁぃぅぇぉっゃゅょァィゥェォッャュョ";
    uint32_t before = character[-1].code_point, after = character->code_point;
    if (is_space(before)) {
        return !is_among(after, U"!?:;»"); // French sets these off with a space.
    }
    if (is_among(before, U"-‐–—")) {
        return after < '0' || after > '9';
    }
    return (is_ideographic(before) || is_ideographic(after)) && !is_among(before, openers) &&
           !is_among(after, closers);
}

/// A word that is wider than the line is broken between letters. Spaces never overflow.
static uint32_t find_end(const TextCharacter *characters, uint32_t first, float wrap_width) {
    uint32_t word = 0, letter = 0, i = first;
    for (float width = 0; characters[i].code_point != '\n'; i++) {
        const TextCharacter *character = &characters[i];
        width += character->advance;
        if (wrap_width == 0 || i == first || is_space(character->code_point)) {
            continue;
        }
        if (!character->is_attached && !character->shares_cluster) {
            letter = i;
            word = may_break_before(character) ? i : word;
        }
        if (width > wrap_width + tolerance && letter) {
            return word ? word : letter;
        }
    }
    return i + 1;
}

/// Rule L2 of the bidirectional algorithm: from the highest level down, reverse each stretch.
static void reorder(const TextCharacter *characters, IndexArray *order) {
    uint8_t highest = 0;
    BASE_EACH (index, order) {
        highest = BASE_MAX(highest, characters[*index].level);
    }
    for (uint8_t level = highest; level > 0; level--) {
        for (size_t first = 0, end = 0; first < order->count; first = ++end) {
            while (end < order->count && characters[order->items[end]].level >= level) {
                end++;
            }
            for (size_t left = first, right = end; left + 1 < right; left++, right--) {
                uint32_t kept = order->items[left];
                order->items[left] = order->items[right - 1];
                order->items[right - 1] = kept;
            }
        }
    }
}

static void place(TextCharacter *characters, TextLine *line, uint8_t level, float wrap_width,
                  IndexArray *order) {
    float width = 0, trailing = 0;
    for (uint32_t i = line->end; i > line->first && is_space(characters[i - 1].code_point); i--) {
        characters[i - 1].level = level;
        trailing += characters[i - 1].advance;
    }
    order->count = 0;
    for (uint32_t i = line->first; i < line->end; i++) {
        base_array_push(order, i);
        width += characters[i].advance;
    }
    // Spaces that were typed at the end count, as far as they fit. The others hang outside.
    line->width = width - trailing;
    if (characters[line->end - 1].code_point == '\n') {
        line->width = wrap_width > 0 ? BASE_MAX(BASE_MIN(width, wrap_width), line->width) : width;
    }
    reorder(characters, order);
    float pen = level & 1 ? line->width - width : 0;
    BASE_EACH (index, order) {
        characters[*index].x = pen;
        pen += characters[*index].advance;
    }
}

/// Heights come from the text's own font, so a character from another doesn't shift the line.
static void measure(const TextCharacter *characters, TextLine *line, const Font *font,
                    float spacing) {
    float size = 0;
    for (uint32_t i = line->first; i < line->end; i++) {
        if (i == line->first || characters[i].code_point != '\n') {
            size = BASE_MAX(size, characters[i].style.size);
        }
    }
    float natural = (font->ascent + font->descent) * size;
    line->height = natural * spacing;
    line->baseline = line->top + (line->height - natural) / 2 + font->ascent * size;
}

void hud_text_break(HudTextLayout *layout, const HudTextDesc *desc, Fonts *fonts) {
    TextCharacter *characters = layout->characters.items;
    const Font *font = hud_fonts_get(fonts, desc->font, false);
    HudTextMetrics *metrics = &layout->metrics;
    IndexArray order = {0};
    for (uint32_t first = 0, newline = 0; first < layout->characters.count;) {
        while (newline < first || characters[newline].code_point != '\n') {
            newline++;
        }
        uint8_t level = characters[newline].level;
        float alignment = (float)BASE_MIN(desc->align, HUD_TEXT_END) / 2;
        TextLine line = {first, find_end(characters, first, desc->wrap_width), metrics->height,
                         .alignment = level & 1 ? 1 - alignment : alignment};
        place(characters, &line, level, desc->wrap_width, &order);
        measure(characters, &line, font, desc->line_spacing);
        base_array_push(&layout->lines, line);
        metrics->width = BASE_MAX(metrics->width, line.width);
        metrics->height += line.height;
        first = line.end;
    }
    metrics->baseline = layout->lines.items[0].baseline;
    metrics->line_count = (uint32_t)layout->lines.count;
    base_array_free(&order);
}

const TextLine *hud_text_line_of(const HudTextLayout *layout, size_t character) {
    size_t low = 0, high = layout->lines.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (layout->lines.items[middle].end <= character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &layout->lines.items[low];
}
