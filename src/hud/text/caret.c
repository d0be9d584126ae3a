/// Between places in the text and places on the screen.
#include "hud/text/layout.h"

#include <math.h>
#include <string.h>

/// The first character at or after `offset`, or else the last.
static size_t character_at(const HudTextLayout *layout, size_t offset) {
    size_t low = 0, high = layout->characters.count - 1;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (layout->characters.items[middle].offset < offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static float leading_edge(const TextCharacter *character) {
    return character->x + (character->level & 1 ? character->advance : 0);
}

HudTextRect hud_text_caret(const HudTextLayout *layout, float box_width, size_t offset) {
    size_t index = character_at(layout, offset);
    const TextLine *line = hud_text_line_of(layout, index);
    float x = hud_text_line_left(line, box_width) + leading_edge(&layout->characters.items[index]);
    return (HudTextRect){x, line->top, 0, line->height};
}

size_t hud_text_hit(const HudTextLayout *layout, float box_width, float x, float y) {
    const TextLine *line = layout->lines.items;
    while (line < &base_array_last(&layout->lines) && y >= line->top + line->height) {
        line++;
    }
    // Far outside the line, rounding would make every distance the same.
    float wanted = fminf(fmaxf(x - hud_text_line_left(line, box_width), -1e4f), line->width + 1e4f);
    const TextCharacter *nearest = &layout->characters.items[line->first];
    for (uint32_t i = line->first; i < line->end; i++) {
        const TextCharacter *character = &layout->characters.items[i];
        if (!character->is_attached &&
            fabsf(leading_edge(character) - wanted) < fabsf(leading_edge(nearest) - wanted)) {
            nearest = character;
        }
    }
    return nearest->offset;
}

size_t hud_text_step(const HudTextLayout *layout, size_t offset, int direction) {
    const TextCharacter *characters = layout->characters.items;
    size_t index = character_at(layout, offset + (direction > 0));
    index -= direction < 0 && index > 0;
    while (characters[index].is_attached) { // A paragraph's first and last never are.
        index = direction < 0 ? index - 1 : index + 1;
    }
    return characters[index].offset;
}

size_t hud_text_step_word(const char *text, size_t offset, int direction) {
    size_t stop = direction < 0 ? 0 : strlen(text);
    for (int spaces = 1; spaces >= 0; spaces--) {
        while (offset != stop && (text[offset - (direction < 0)] == ' ') == spaces) {
            offset += direction;
        }
    }
    return offset;
}

void hud_text_selection(const HudTextLayout *layout, float box_width, size_t begin, size_t end,
                        HudTextRects *rects) {
    size_t before = rects->count, last = character_at(layout, end);
    for (size_t i = character_at(layout, begin); i < last; i++) {
        const TextCharacter *character = &layout->characters.items[i];
        const TextLine *line = hud_text_line_of(layout, i);
        HudTextRect rect = {hud_text_line_left(line, box_width) + character->x, line->top,
                            character->advance, line->height};
        if (character->code_point == '\n') { // Shown as a sliver, so an empty line is seen too.
            rect.width = character->style.size / 4;
            rect.x -= character->level & 1 ? rect.width : 0;
        }
        HudTextRect *open = rects->count > before ? &base_array_last(rects) : NULL;
        if (open && open->y == rect.y && rect.x < open->x + open->width + 0.01f &&
            open->x < rect.x + rect.width + 0.01f) {
            float right = fmaxf(open->x + open->width, rect.x + rect.width);
            open->x = fminf(open->x, rect.x);
            open->width = right - open->x;
        } else {
            base_array_push(rects, rect);
        }
    }
}
