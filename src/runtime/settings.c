/// The player's settings: numbers by name, in a JSON file beside the saved games.
#include "base/file.h"
#include "base/json.h"
#include "base/log.h"
#include "base/version.h"
#include "runtime/state.h"

#include <stdlib.h>

/// So a slider that is being dragged writes the file once.
enum { TICKS_BEFORE_WRITING = RUNTIME_TICK_RATE / 2 };

/// It has a space, as no setting's name can.
#define VERSION_KEY "file version"

enum { SETTINGS_VERSION = 1 };

typedef union Setting {
    uint64_t bits;
    float value;
} Setting;

static const char *path_of(const OrrGame *game, Arena *arena) {
    return base_arena_format(arena, "%s/settings.json", game->save_folder);
}

/// So it can be a word of a recording.
static bool is_word(const char *name) {
    return *name && !strpbrk(name, " \t\r\n#");
}

void runtime_settings_put(OrrGame *game, const char *name, float value) {
    Setting setting = {0};
    setting.value = value;
    base_map_put(&game->settings.values, orr_name(name), setting.bits);
}

void runtime_settings_read(OrrGame *game) {
    Arena arena = {0};
    OrrError error;
    const char *path = path_of(game, &arena);
    const JsonValue *json = NULL;
    if (base_file_info(path).exists && !(json = base_json_load(&arena, path, &error))) {
        base_log(LOG_WARNING, "%s. The default settings are used", error.message);
    }
    double version = base_json_number(base_json_get(json, VERSION_KEY), SETTINGS_VERSION);
    if (!base_version_check(version, SETTINGS_VERSION, &error)) {
        base_log(LOG_WARNING, "%s: %s. The default settings are used", path, error.message);
        game->settings.are_read_only = true;
        json = NULL;
    }
    for (uint32_t i = 0; base_json_is(json, JSON_OBJECT) && i < json->count; i++) {
        double number = base_json_number(json->items[i], INFINITY);
        if (fabs(number) <= FLT_MAX && is_word(json->items[i]->key)) {
            runtime_settings_put(game, json->items[i]->key, (float)number);
        } else if (!base_json_key_is(json->items[i], VERSION_KEY)) {
            base_log(LOG_WARNING, "%s: \"%s\" is not one word with a number", path,
                     json->items[i]->key);
        }
    }
    base_arena_free(&arena);
}

void runtime_settings_record(const OrrGame *game, Buffer *recording) {
    const Map *values = &game->settings.values;
    for (size_t i = 0; i < values->capacity; i++) {
        MapEntry entry = values->entries[i];
        if (entry.key) {
            base_buffer_format(recording, "setting %s %.9g\n", orr_name_text((OrrName)entry.key),
                               (Setting){entry.value}.value);
        }
    }
}

void runtime_settings_set_aside(OrrGame *game) {
    base_map_free(&game->settings.values);
    game->is_replay = true;
}

static void write_settings(const OrrGame *game) {
    const Map *values = &game->settings.values;
    Buffer text = {0};
    JsonWriter writer = {.out = &text};
    base_json_begin_object(&writer);
    base_json_break_line(&writer, 1);
    base_json_write_key(&writer, VERSION_KEY);
    base_json_write_double(&writer, SETTINGS_VERSION);
    for (const MapEntry *each = values->entries; each < values->entries + values->capacity;
         each++) {
        if (each->key) {
            base_json_break_line(&writer, 1);
            base_json_write_key(&writer, orr_name_text((OrrName)each->key));
            base_json_write_float(&writer, (Setting){each->value}.value);
        }
    }
    base_buffer_append_text(&text, "\n}\n");
    Arena arena = {0};
    OrrError error;
    if (!base_folder_create(game->save_folder, &error) ||
        !base_file_write(path_of(game, &arena), text.data, text.size, &error)) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    base_arena_free(&arena);
    base_buffer_free(&text);
}

void runtime_settings_settle(OrrGame *game, bool at_once) {
    if (game->settings.waiting && !game->is_replay && !game->settings.are_read_only &&
        (at_once || --game->settings.waiting == 0)) {
        write_settings(game);
    }
}

float orr_setting(const OrrGame *game, const char *name, float fallback) {
    const uint64_t *bits =
        RUNTIME_IS_TEXT(game, name) ? base_map_find(&game->settings.values, orr_name(name)) : NULL;
    return bits ? (Setting){*bits}.value : fallback;
}

void orr_setting_set(OrrGame *game, const char *name, float value) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_TEXT(game, name) &&
        (is_word(name) ||
         RUNTIME_MISUSE(game, "a setting's name is one word, unlike \"%s\"", name)) &&
        RUNTIME_IS_FINITE(game, &value, 1) && orr_setting(game, name, NAN) != value) {
        runtime_settings_put(game, name, value);
        game->settings.waiting = TICKS_BEFORE_WRITING;
    }
}
