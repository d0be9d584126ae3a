#include "platform/event.h"

#include "base/utf8.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct NamedKey {
    uint32_t value;
    const char *name;
} NamedKey;

static const NamedKey modifier_names[] = {
    {MOD_CTRL, "Ctrl+"}, {MOD_SHIFT, "Shift+"}, {MOD_ALT, "Alt+"}, {MOD_SUPER, "Super+"}};

/// Where a key has two names, the first is shown.
static const NamedKey key_names[] = {
    {KEY_SPACE, "Space"},
    {KEY_ESCAPE, "Escape"},
    {KEY_ESCAPE, "Esc"},
    {KEY_ENTER, "Enter"},
    {KEY_ENTER, "Return"},
    {KEY_TAB, "Tab"},
    {KEY_BACKSPACE, "Backspace"},
    {KEY_DELETE, "Delete"},
    {KEY_DELETE, "Del"},
    {KEY_INSERT, "Insert"},
    {KEY_LEFT, "Left"},
    {KEY_RIGHT, "Right"},
    {KEY_UP, "Up"},
    {KEY_DOWN, "Down"},
    {KEY_HOME, "Home"},
    {KEY_END, "End"},
    {KEY_PAGE_UP, "Page Up"},
    {KEY_PAGE_UP, "PageUp"},
    {KEY_PAGE_DOWN, "Page Down"},
    {KEY_PAGE_DOWN, "PageDown"},
    {KEY_MENU, "Menu"},
    {KEY_CTRL, "Ctrl"},
    {KEY_SHIFT, "Shift"},
    {KEY_ALT, "Alt"},
    {KEY_SUPER, "Super"},
    {KEY_PAD_PERIOD, "Pad ."},
    {KEY_PAD_PLUS, "Pad +"},
    {KEY_PAD_MINUS, "Pad -"},
    {KEY_PAD_MULTIPLY, "Pad *"},
    {KEY_PAD_DIVIDE, "Pad /"},
};

static ChordName name_of_key(Key key) {
    ChordName name = {0};
    for (size_t i = 0; i < ORR_COUNT(key_names); i++) {
        if (key_names[i].value == key) {
            snprintf(name.text, sizeof name.text, "%s", key_names[i].name);
            return name;
        }
    }
    if (key >= KEY_F1 && key <= KEY_F24) {
        snprintf(name.text, sizeof name.text, "F%u", key - KEY_F1 + 1);
    } else if (key >= KEY_PAD_0 && key < KEY_F1) {
        snprintf(name.text, sizeof name.text, "Pad %u", key - KEY_PAD_0);
    } else if (key < KEY_ESCAPE) {
        base_utf8_encode(key >= 'a' && key <= 'z' ? key - 'a' + 'A' : key, name.text);
    }
    return name;
}

ChordName platform_chord_name(Chord chord) {
    ChordName name = {0};
    int length = 0;
    for (size_t i = 0; i < ORR_COUNT(modifier_names); i++) {
        if (chord & modifier_names[i].value) {
            length += snprintf(name.text + length, sizeof name.text - length, "%s",
                               modifier_names[i].name);
        }
    }
    ChordName key = name_of_key(chord & ~MOD_ALL);
    snprintf(name.text + length, sizeof name.text - length, "%s", key.text);
    return name;
}

/// Returns what follows the prefix, in any letter case, or NULL.
static const char *skip_prefix(const char *text, const char *prefix) {
    for (; *prefix; text++, prefix++) {
        if (tolower((unsigned char)*text) != tolower((unsigned char)*prefix)) {
            return NULL;
        }
    }
    return text;
}

static bool same_name(const char *text, const char *name) {
    const char *rest = skip_prefix(text, name);
    return rest && !*rest;
}

static Key parse_key(const char *text) {
    for (size_t i = 0; i < ORR_COUNT(key_names); i++) {
        if (same_name(text, key_names[i].name)) {
            return key_names[i].value;
        }
    }
    for (Key key = KEY_PAD_0; key <= KEY_F24; key++) {
        ChordName name = name_of_key(key);
        if (same_name(text, name.text)) {
            return key;
        }
    }
    Key key = base_utf8_next(&text);
    if (key <= KEY_SPACE || *text) {
        return KEY_NONE;
    }
    return key >= 'A' && key <= 'Z' ? key - 'A' + 'a' : key;
}

Chord platform_chord_parse(const char *text) {
    Chord modifiers = 0;
    for (size_t i = 0; i < ORR_COUNT(modifier_names);) {
        const char *rest = skip_prefix(text, modifier_names[i].name);
        if (rest) {
            modifiers |= modifier_names[i].value;
            text = rest;
        }
        i = rest ? 0 : i + 1;
    }
    Key key = parse_key(text);
    return key ? key | modifiers : 0;
}
