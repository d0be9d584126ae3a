/// From UTF-8 and its tags to styled characters. What is not a tag that we know is shown as it is,
/// so a mistake can be seen, and "[E] Open" needs no care.
#include "base/utf8.h"
#include "hud/text/layout.h"

#include <stdlib.h>
#include <string.h>

typedef enum TagKind { BOLD, ITALIC, UNDERLINE, STRIKE, COLOR, SIZE } TagKind;

static const char *const tag_names[] = {"b", "i", "u", "s", "color", "size"};

typedef struct Tag {
    TagKind kind;
    uint32_t value;
} Tag;

typedef struct OpenTags {
    Tag items[32];
    size_t count;
} OpenTags;

static bool spells(const char *text, size_t length, const char *word) {
    return strlen(word) == length && memcmp(text, word, length) == 0;
}

static bool read_color(const char *text, size_t length, uint32_t *color) {
    static const struct {
        const char *name, *digits;
    } names[] = {{"black", "#000000"}, {"white", "#ffffff"},  {"gray", "#9aa0a6"},
                 {"red", "#f2555a"},   {"orange", "#ff9f43"}, {"yellow", "#ffd84d"},
                 {"green", "#5fd068"}, {"blue", "#5aa9ff"},   {"purple", "#b784f7"}};
    for (size_t i = 0; i < ORR_COUNT(names); i++) {
        if (spells(text, length, names[i].name)) {
            return read_color(names[i].digits, strlen(names[i].digits), color);
        }
    }
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if (digits + 1 != length || (digits != 3 && digits != 6 && digits != 8)) {
        return false;
    }
    uint32_t value = (uint32_t)strtoul(text + 1, NULL, 16);
    if (digits == 3) {
        value = ((value & 0xf00) << 8 | (value & 0xf0) << 4 | (value & 0xf)) * 0x11;
    }
    *color = __builtin_bswap32(digits == 8 ? value : value << 8 | 0xff);
    return true;
}

static bool read_value(Tag *tag, const char *text, size_t length) {
    if (tag->kind != COLOR && tag->kind != SIZE) {
        return length == 0;
    }
    if (length < 2 || text[0] != '=') {
        return false;
    }
    if (tag->kind == COLOR) {
        return read_color(text + 1, length - 1, &tag->value);
    }
    tag->value = (uint32_t)strtoul(text + 1, NULL, 10);
    return length <= 5 && strspn(text + 1, "0123456789") == length - 1 && tag->value;
}

/// Closes the latest of its kind, whatever has been opened since.
static bool close_tag(OpenTags *open, TagKind kind) {
    for (size_t i = open->count; i--;) {
        if (open->items[i].kind == kind) {
            memmove(&open->items[i], &open->items[i + 1], (--open->count - i) * sizeof(Tag));
            return true;
        }
    }
    return false;
}

/// Returns the length of the tag at `text`, or zero if there is none.
static size_t take_tag(OpenTags *open, const char *text) {
    bool closes = text[1] == '/';
    const char *name = text + 1 + closes;
    size_t length = strcspn(name, "[]"), name_length = strcspn(name, "=[]");
    for (Tag tag = {BOLD}; name[length] == ']' && tag.kind <= SIZE; tag.kind++) {
        if (!spells(name, name_length, tag_names[tag.kind])) {
            continue;
        }
        if (closes ? length != name_length || !close_tag(open, tag.kind)
                   : open->count == ORR_COUNT(open->items) ||
                         !read_value(&tag, name + name_length, length - name_length)) {
            return 0;
        }
        if (!closes) {
            open->items[open->count++] = tag;
        }
        return name + length + 1 - text;
    }
    return 0;
}

static TextStyle style_under(const OpenTags *open, const HudTextDesc *desc) {
    TextStyle style = {desc->size, .bold = desc->bold, .italic = desc->italic};
    for (const Tag *tag = open->items; tag < open->items + open->count; tag++) {
        style.bold |= tag->kind == BOLD;
        style.italic |= tag->kind == ITALIC;
        style.underline |= tag->kind == UNDERLINE;
        style.strike |= tag->kind == STRIKE;
        style.has_color |= tag->kind == COLOR;
        style.color = tag->kind == COLOR ? tag->value : style.color;
        style.size = tag->kind == SIZE ? (float)tag->value : style.size;
    }
    return style;
}

void hud_text_read(HudTextLayout *layout, const HudTextDesc *desc) {
    OpenTags open = {0};
    TextStyle style = style_under(&open, desc);
    const char *at = desc->text;
    while (*at) {
        uint32_t offset = (uint32_t)(at - desc->text);
        size_t tag_length = desc->markup && *at == '[' ? take_tag(&open, at) : 0;
        if (tag_length) {
            at += tag_length;
            style = style_under(&open, desc);
            continue;
        }
        at += (desc->markup && at[0] == '[' && at[1] == '[') || (at[0] == '\r' && at[1] == '\n');
        base_array_push(&layout->characters, (TextCharacter){base_utf8_next(&at), offset, style});
    }
    base_array_push(&layout->characters, (TextCharacter){'\n', (uint32_t)(at - desc->text), style});
}
