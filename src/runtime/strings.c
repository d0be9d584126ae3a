/// The public calls for translation.
#include "base/utf8.h"
#include "hud/hud.h"
#include "runtime/state.h"

#include <orrery/text.h>

#include <string.h>

const char *orr_translate(const OrrGame *game, const char *key) {
    bool sound = RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_GIVEN(game, key);
    return sound ? hud_strings_get(hud_strings(game->hud), key) : "";
}

static void fill_in(Buffer *text, const char *pattern, va_list list) {
    const char *values[10];
    size_t count = 0;
    while (count < ORR_COUNT(values) && (values[count] = va_arg(list, const char *))) {
        count++;
    }
    for (const char *at = pattern; *at; at++) {
        if (at[0] == '{' && (size_t)(at[1] - '0') < count && at[2] == '}') {
            base_buffer_append_text(text, values[at[1] - '0']);
            at += 2;
        } else {
            base_buffer_append(text, at, 1);
        }
    }
}

size_t orr_translate_with(const OrrGame *game, char *text, size_t size, const char *key, ...) {
    Buffer whole = {0};
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_GIVEN(game, key)) {
        va_list list;
        va_start(list, key);
        fill_in(&whole, orr_translate(game, key), list);
        va_end(list);
    }
    size_t length = whole.size;
    if (size && RUNTIME_IS_GIVEN(game, text)) {
        const char *bytes = base_buffer_text(&whole);
        size_t kept = BASE_MIN(length, size - 1);
        while (kept && base_utf8_continues(bytes[kept])) {
            kept--;
        }
        memcpy(text, bytes, kept);
        text[kept] = '\0';
    }
    base_buffer_free(&whole);
    return length;
}

const char *orr_language_at(const OrrGame *game, size_t index) {
    return RUNTIME_MAY_CHANGE(game) ? hud_strings_language_at(hud_strings(game->hud), index) : NULL;
}

const char *orr_language(const OrrGame *game) {
    return RUNTIME_MAY_CHANGE(game) ? hud_strings_language(hud_strings(game->hud)) : "";
}

bool orr_language_set(OrrGame *game, const char *language) {
    return RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_GIVEN(game, language) &&
           hud_strings_set_language(hud_strings(game->hud), language);
}
