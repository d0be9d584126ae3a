#include "hud/text/bmfont.h"

#include "base/arena.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAGES = 256, MOST_PIXELS = 16384, ALL_CHANNELS = 15 };

static uint64_t pair_key(uint32_t first, uint32_t second) {
    return ((uint64_t)first << 32 | second) + 1;
}

static void add_kerning(BitmapFont *font, uint32_t first, uint32_t second, int amount) {
    if (first <= 0x10ffff && second <= 0x10ffff) {
        base_map_put(&font->kerning, pair_key(first, second), (uint64_t)(int64_t)amount);
    }
}

static void add_glyph(BitmapFont *font, BitmapGlyph glyph) {
    base_map_put(&font->glyph_slots, pair_key(0, glyph.code_point), font->glyphs.count);
    base_array_push(&font->glyphs, glyph);
}

static bool add_page(BitmapFont *font, int id, const char *name, size_t length, OrrError *error) {
    if (id < 0 || id >= MOST_PAGES || !length) {
        return orr_fail(error, "a page needs a file, and an id below %d", MOST_PAGES);
    }
    size_t count = BASE_MAX(font->pages.count, (size_t)id + 1);
    base_array_resize(&font->pages, count);
    Arena arena = {0};
    char *path = base_arena_copy(&arena, name, length);
    for (char *slash = path; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    font->pages.items[id] = orr_name(path);
    base_arena_free(&arena);
    return true;
}

// Text and XML. Both are tags followed by key=value pairs: one tag to a line, or after each '<'.

typedef struct Pair {
    const char *key, *value;
} Pair;

typedef struct Tag {
    const char *name;
    Pair pairs[24];
    size_t count;
    const Pair *mistake; ///< The first that should have held a number.
} Tag;

/// Cuts a word out of the text, and moves past whichever of `ends` ended it.
static const char *cut(char **at, const char *ends) {
    char *word = *at;
    *at += strcspn(word, ends);
    if (**at) {
        *(*at)++ = '\0';
    }
    return word;
}

static Tag read_tag(char *at, bool is_xml) {
    at += strspn(at, " \t");
    Tag tag = {.name = cut(&at, " \t\r\n>")};
    while (tag.count < ORR_COUNT(tag.pairs) && strchr(at, '=')) {
        at += strspn(at, " \t\r\n");
        Pair *pair = &tag.pairs[tag.count++];
        char *key = at;
        pair->key = cut(&at, "=");
        cut(&key, " \t");
        const char quote[] = {at[strspn(at, " \t")], '\0'};
        bool is_quoted = *quote == '"' || (is_xml && *quote == '\'');
        at += is_quoted ? strspn(at, " \t") + 1 : 0;
        pair->value = cut(&at, is_quoted ? quote : " \t\r\n");
    }
    return tag;
}

static const Pair *find_pair(const Tag *tag, const char *key) {
    for (size_t i = 0; i < tag->count; i++) {
        if (strcmp(tag->pairs[i].key, key) == 0) {
            return &tag->pairs[i];
        }
    }
    return NULL;
}

static int number(Tag *tag, const char *key, int fallback) {
    const Pair *pair = find_pair(tag, key);
    if (!pair) {
        return fallback;
    }
    char *end;
    long value = strtol(pair->value, &end, 10);
    if (end == pair->value || value < -0x10ffff || value > 0x10ffff) {
        tag->mistake = tag->mistake ? tag->mistake : pair;
        return 0;
    }
    return (int)value;
}

static bool take_tag(BitmapFont *font, Tag *tag, OrrError *error) {
    if (strcmp(tag->name, "info") == 0) {
        font->size = number(tag, "size", 0);
        font->smooth = number(tag, "smooth", 1);
    } else if (strcmp(tag->name, "common") == 0) {
        font->line_height = number(tag, "lineHeight", 0);
        font->baseline = number(tag, "base", 0);
    } else if (strcmp(tag->name, "distanceField") == 0) {
        const Pair *type = find_pair(tag, "fieldType");
        font->is_multichannel = type && type->value[0] == 'm';
        font->distance_range = abs(number(tag, "distanceRange", 4));
    } else if (strcmp(tag->name, "page") == 0) {
        const Pair *file = find_pair(tag, "file");
        const char *name = file ? file->value : "";
        if (!add_page(font, number(tag, "id", 0), name, strlen(name), error)) {
            return false;
        }
    } else if (strcmp(tag->name, "char") == 0) {
        add_glyph(font, (BitmapGlyph){number(tag, "id", -1), number(tag, "x", 0),
                                      number(tag, "y", 0), number(tag, "width", 0),
                                      number(tag, "height", 0), number(tag, "xoffset", 0),
                                      number(tag, "yoffset", 0), number(tag, "xadvance", 0),
                                      number(tag, "page", 0), number(tag, "chnl", ALL_CHANNELS)});
    } else if (strcmp(tag->name, "kerning") == 0) {
        add_kerning(font, number(tag, "first", -1), number(tag, "second", -1),
                    number(tag, "amount", 0));
    }
    return !tag->mistake || orr_fail(error, "%s is \"%s\", which is no number that it can be",
                                     tag->mistake->key, tag->mistake->value);
}

static bool parse_text(const char *text, size_t size, BitmapFont *font, OrrError *error) {
    Arena arena = {0};
    char *copy = base_arena_copy(&arena, text, size), *at = copy + base_utf8_mark_size(copy);
    bool is_xml = at[strspn(at, " \t\r\n")] == '<';
    bool sound = base_utf8_refuse_zeros(text, size, error);
    while (sound && *at) {
        char *start = at;
        cut(&at, is_xml ? "<" : "\r\n");
        Tag tag = read_tag(start, is_xml);
        if (!take_tag(font, &tag, error)) {
            const char *fault = tag.mistake ? tag.mistake->key : tag.name;
            Utf8Place place = base_utf8_place(text, text + (fault - copy));
            sound = base_error_prefix(error, "line %zu, column %zu", place.line, place.column);
        }
    }
    base_arena_free(&arena);
    return sound;
}

// Binary: blocks of little-endian numbers, each after a byte for its kind and four for its size.

typedef enum Block { INFO = 1, COMMON, PAGES, CHARACTERS, KERNING } Block;

static uint16_t u16(const uint8_t *at) {
    return (uint16_t)(at[0] | at[1] << 8);
}

static int16_t i16(const uint8_t *at) {
    return (int16_t)u16(at);
}

static uint32_t u32(const uint8_t *at) {
    return u16(at) | (uint32_t)u16(at + 2) << 16;
}

static bool take_block(BitmapFont *font, Block block, const uint8_t *at, const uint8_t *end,
                       OrrError *error) {
    if (block == INFO && end - at >= 3) {
        font->size = i16(at);
        font->smooth = at[2] & 0x81; // Tools disagree about which end bit 0 is at.
    } else if (block == COMMON && end - at >= 4) {
        font->line_height = u16(at);
        font->baseline = u16(at + 2);
    }
    for (const uint8_t *zero; block == PAGES && (zero = memchr(at, 0, end - at)); at = zero + 1) {
        if (!add_page(font, (int)font->pages.count, (const char *)at, zero - at, error)) {
            return false;
        }
    }
    for (; block == CHARACTERS && end - at >= 20; at += 20) {
        add_glyph(font, (BitmapGlyph){u32(at), u16(at + 4), u16(at + 6), u16(at + 8), u16(at + 10),
                                      i16(at + 12), i16(at + 14), i16(at + 16), at[18], at[19]});
    }
    for (; block == KERNING && end - at >= 10; at += 10) {
        add_kerning(font, u32(at), u32(at + 4), i16(at + 8));
    }
    return true;
}

static bool parse_binary(const uint8_t *bytes, size_t size, BitmapFont *font, OrrError *error) {
    if (bytes[3] != 3) {
        return orr_fail(error, "it is a binary BMFont of version %u: export it as 3", bytes[3]);
    }
    for (size_t at = 4; at < size;) {
        if (size - at < 5 || u32(bytes + at + 1) > size - at - 5) {
            return orr_fail(error, "it is cut short, in the block at byte %zu", at);
        }
        size_t end = at + 5 + u32(bytes + at + 1);
        if (!take_block(font, bytes[at], bytes + at + 5, bytes + end, error)) {
            return false;
        }
        at = end;
    }
    return true;
}

static bool check(const BitmapFont *font, OrrError *error) {
    if (font->line_height <= 0 || !font->glyphs.count) {
        return orr_fail(error, "it is not a BMFont: it gives no %s",
                        font->line_height <= 0 ? "line height" : "characters");
    }
    BASE_EACH (glyph, &font->glyphs) {
        if ((size_t)glyph->page >= font->pages.count || !font->pages.items[glyph->page]) {
            return orr_fail(error, "character %u is on page %d, which it doesn't list",
                            glyph->code_point, glyph->page);
        }
        if ((glyph->x | glyph->y | glyph->width | glyph->height) < 0 ||
            glyph->x + glyph->width > MOST_PIXELS || glyph->y + glyph->height > MOST_PIXELS) {
            return orr_fail(error, "character %u lies outside its page", glyph->code_point);
        }
    }
    return true;
}

bool hud_bmfont_parse(const void *bytes, size_t size, BitmapFont *font, OrrError *error) {
    bool sound = size >= 4 && memcmp(bytes, "BMF", 3) == 0
                     ? parse_binary(bytes, size, font, error)
                     : parse_text(size ? bytes : "", size, font, error);
    if (!sound || !check(font, error)) {
        hud_bmfont_free(font);
        return false;
    }
    font->size = font->size ? abs(font->size) : font->line_height;
    return true;
}

void hud_bmfont_free(BitmapFont *font) {
    base_array_free(&font->pages);
    base_array_free(&font->glyphs);
    base_map_free(&font->glyph_slots);
    base_map_free(&font->kerning);
    *font = (BitmapFont){0};
}

const BitmapGlyph *hud_bmfont_glyph(const BitmapFont *font, uint32_t code_point) {
    const uint64_t *slot = base_map_find(&font->glyph_slots, pair_key(0, code_point));
    return slot ? &font->glyphs.items[*slot] : NULL;
}

int hud_bmfont_kerning(const BitmapFont *font, uint32_t first, uint32_t second) {
    const uint64_t *amount = base_map_find(&font->kerning, pair_key(first, second));
    return amount ? (int)(int64_t)*amount : 0;
}
