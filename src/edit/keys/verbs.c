/// The rows that edit clips. Each takes a clip's name first, and times in seconds.
#include "base/number.h"
#include "edit/keys/keyer.h"
#include "edit/verb.h"

#include <stdlib.h>
#include <string.h>

/// By SceneKeyMode.
static const char *const mode_words[] = {"smooth", "linear", "constant", "flat", "free", "broken"};

typedef struct Verb {
    const ScriptCall *call;
    const char *const *words;
    size_t count;
    OrrWorld *world;
    OrrEntity clip;
    Arena arena;
    EditKeyArray keys;
} Verb;

static bool read_number(const Verb *verb, size_t index, float *number) {
    return edit_verb_number(verb->call, verb->words[index], number);
}

static bool read_switch(const ScriptCall *call, size_t index, bool *on) {
    const char *word = call->arguments[index];
    *on = strcmp(word, "on") == 0 || strcmp(word, "true") == 0;
    return *on || strcmp(word, "off") == 0 || strcmp(word, "false") == 0 ||
           orr_fail(call->error, "\"%s\" is neither on nor off", word);
}

/// On the entities that `count` words name, from `first`.
static bool submit(const Verb *verb, EditCommand command, size_t first, size_t count) {
    return edit_verb_submit(verb->call, &command, first, count);
}

static bool submit_on_clip(const Verb *verb, EditCommand command) {
    command.targets = &verb->clip;
    command.target_count = 1;
    return edit_execute(verb->call->context, &command, verb->call->error);
}

/// "all", "1.5" or "0.5:2".
static bool read_range(const Verb *verb, size_t index, float range[2]) {
    const char *word = index < verb->count ? verb->words[index] : "all";
    range[0] = -INFINITY;
    range[1] = INFINITY;
    if (strcmp(word, "all") == 0) {
        return true;
    }
    char *end;
    range[0] = range[1] = base_parse_float(word, &end);
    if (end != word && *end == ':' && end[1]) {
        range[1] = base_parse_float(end + 1, &end);
    }
    return (end != word && !*end) ||
           orr_fail(verb->call->error, "\"%s\" is not a time, FROM:TO or all", word);
}

/// Reads [TIMES [PATH [FIELD]]] from that word on.
static bool gather_keys(Verb *verb, size_t first) {
    float range[2];
    OrrEntity target = ORR_NO_ENTITY;
    if (!read_range(verb, first, range) ||
        (first + 1 < verb->count && !edit_verb_entity(verb->call, first + 1, &target))) {
        return false;
    }
    OrrName field = first + 2 < verb->count ? orr_name(verb->words[first + 2]) : 0;
    for (OrrEntity each = orr_entity_first_child(verb->world, verb->clip); each.index;
         each = orr_entity_next_sibling(verb->world, each)) {
        AnimationTrack track = animation_track_of(verb->world, each);
        if ((target.index && !orr_entity_equal(track.target, target)) ||
            (field && track.field != field)) {
            continue;
        }
        AnimationCurve curve = animation_curve_load(verb->world, each);
        BASE_EACH (key, &curve.keys) {
            if (key->time >= range[0] - ANIMATION_INSTANT &&
                key->time <= range[1] + ANIMATION_INSTANT) {
                base_array_push(&verb->keys, (EditKey){each, key->time});
            }
        }
        animation_curve_free(&curve);
    }
    return true;
}

static bool change_keys(Verb *verb, EditKeysChange change, size_t first) {
    return gather_keys(verb, first) &&
           submit(verb, edit_keys_change(&verb->arena, change, verb->keys.items, verb->keys.count),
                  0, 0);
}

static bool rename_clip(Verb *verb) {
    return submit_on_clip(verb, edit_clip_rename(verb->words[1]));
}

static bool delete_clip(Verb *verb) {
    return submit_on_clip(verb, edit_clip_delete());
}

static bool set_rate(Verb *verb) {
    SceneClipSettings settings = scene_clip_settings(verb->world, verb->clip);
    return read_number(verb, 1, &settings.rate) &&
           submit_on_clip(verb, edit_clip_configure(&verb->arena, settings));
}

static bool set_loop(Verb *verb) {
    SceneClipSettings settings = scene_clip_settings(verb->world, verb->clip);
    return read_switch(verb->call, 1, &settings.loop) &&
           submit_on_clip(verb, edit_clip_configure(&verb->arena, settings));
}

static bool assign_clip(Verb *verb) {
    return submit(verb, edit_clip_assign(&verb->arena, verb->clip), 1, verb->count - 1);
}

static bool read_value(const Verb *verb, size_t index, const OrrField *field, float *number) {
    for (uint32_t i = 0; field && field->type == ORR_ENUM && field->options[i]; i++) {
        if (strcmp(field->options[i], verb->words[index]) == 0) {
            *number = (float)i;
            return true;
        }
    }
    if (field && field->type == ORR_BOOL) {
        bool on, is_read = read_switch(verb->call, index, &on);
        *number = on;
        return is_read;
    }
    return read_number(verb, index, number);
}

static bool insert_key(Verb *verb) {
    EditKeying keying = {verb->clip, .field = verb->count > 3 ? orr_name(verb->words[3]) : 0};
    const OrrField *field =
        animation_track_schema(verb->world, (AnimationTrack){.field = keying.field});
    size_t count = verb->count - BASE_MIN(verb->count, 4);
    float *values = BASE_ARENA_NEW(&verb->arena, float, count);
    bool done = read_number(verb, 1, &keying.time);
    for (size_t i = 0; done && i < count; i++) {
        done = read_value(verb, 4 + i, field, &values[i]);
    }
    return done && submit(verb, edit_keys_insert(&verb->arena, keying, values, count), 2, 1);
}

static bool list_keys(Verb *verb) {
    Buffer *output = verb->call->output;
    bool done = gather_keys(verb, 1);
    AnimationCurve curve = {0};
    BASE_EACH (key, &verb->keys) {
        if (key == verb->keys.items || !orr_entity_equal(key->channel, key[-1].channel)) {
            animation_curve_free(&curve);
            curve = animation_curve_load(verb->world, key->channel);
        }
        AnimationTrack track = animation_track_of(verb->world, key->channel);
        base_buffer_format(output, "%g ", key->time);
        if (orr_entity_alive(verb->world, track.target)) {
            edit_path_append(verb->world, track.target, output);
        }
        base_buffer_format(output, " %s", track.field ? orr_name_text(track.field) : "unknown");
        size_t index;
        bool is_found = animation_curve_find(&curve, key->time, &index);
        for (uint32_t i = 0; is_found && i < curve.width; i++) {
            base_buffer_format(output, " %g",
                               animation_curve_part(&curve, index, ANIMATION_VALUE)[i]);
        }
        base_buffer_format(output, " %s\n",
                           is_found ? mode_words[curve.keys.items[index].mode] : "");
    }
    animation_curve_free(&curve);
    return done;
}

static bool move_keys(Verb *verb) {
    EditKeysChange change = {0};
    return read_number(verb, 1, &change.shift) && change_keys(verb, change, 2);
}

static bool stretch_keys(Verb *verb) {
    EditKeysChange change = {0};
    return read_number(verb, 1, &change.stretch) && read_number(verb, 2, &change.pivot) &&
           (change.stretch != 0 || orr_fail(verb->call->error, "the factor can't be 0")) &&
           change_keys(verb, change, 3);
}

static bool delete_keys(Verb *verb) {
    return change_keys(verb, (EditKeysChange){EDIT_KEYS_DELETE}, 1);
}

static bool copy_keys(Verb *verb) {
    return change_keys(verb, (EditKeysChange){EDIT_KEYS_COPY}, 1);
}

static bool paste_keys(Verb *verb) {
    float time;
    return read_number(verb, 1, &time) &&
           submit(verb, edit_keys_paste(&verb->arena, verb->clip, time), 2, verb->count - 2);
}

static bool set_mode(Verb *verb) {
    for (size_t mode = 0; mode < ORR_COUNT(mode_words); mode++) {
        if (strcmp(verb->words[1], mode_words[mode]) == 0) {
            return change_keys(verb, (EditKeysChange){.has_mode = true, .mode = (SceneKeyMode)mode},
                               2);
        }
    }
    return orr_fail(verb->call->error,
                    "\"%s\" is not smooth, linear, constant, flat, free or broken", verb->words[1]);
}

static bool set_slopes(Verb *verb) {
    enum { FIRST_SLOPE = 5 };
    const char *side = verb->words[4];
    bool both = strcmp(side, "both") == 0;
    bool in = both || strcmp(side, "in") == 0, out = both || strcmp(side, "out") == 0;
    bool done = (in || out || orr_fail(verb->call->error, "\"%s\" is not in, out or both", side)) &&
                gather_keys(verb, 1);
    size_t slopes = verb->count - FIRST_SLOPE, count = 0;
    EditKey *keys = BASE_ARENA_NEW(&verb->arena, EditKey, 2 * slopes * verb->keys.count);
    BASE_EACH (found, &verb->keys) {
        for (uint32_t i = 0; done && i < slopes; i++) {
            EditKey key = {found->channel, found->time, true, ANIMATION_SLOPE_IN, i};
            done = read_number(verb, FIRST_SLOPE + i, &key.number);
            keys[count] = key;
            count += in;
            key.part = ANIMATION_SLOPE_OUT;
            keys[count] = key;
            count += out;
        }
    }
    EditKeysChange change = {.has_mode = true, .mode = both ? SCENE_KEY_FREE : SCENE_KEY_BROKEN};
    return done && submit(verb, edit_keys_change(&verb->arena, change, keys, count), 0, 0);
}

static bool key_vertices(Verb *verb) {
    enum { FIRST_VERTEX = 6 };
    EditVertexKeying keying = {verb->clip};
    bool done = read_number(verb, 1, &keying.time);
    for (size_t axis = 0; done && axis < 3; axis++) {
        done = read_number(verb, 3 + axis, &keying.offset.raw[axis]);
    }
    size_t count = verb->count - FIRST_VERTEX;
    uint32_t *vertices = BASE_ARENA_NEW(&verb->arena, uint32_t, count);
    for (size_t i = 0; done && i < count; i++) {
        const char *word = verb->words[FIRST_VERTEX + i];
        uint64_t vertex;
        done = base_parse_whole(word, &vertex) ||
               orr_fail(verb->call->error, "\"%s\" is not a vertex's number", word);
        vertices[i] = (uint32_t)BASE_MIN(vertex, UINT32_MAX);
    }
    return done &&
           submit(verb, edit_keys_move_vertices(&verb->arena, keying, vertices, count), 2, 1);
}

static bool scrub(Verb *verb) {
    EditPlayhead playhead = {verb->clip};
    bool stops = strcmp(verb->words[1], "off") == 0;
    uint32_t parts = EDIT_PLAYHEAD_CLIP | (stops ? EDIT_PLAYHEAD_PREVIEW : EDIT_PLAYHEAD_TIME);
    return (stops || read_number(verb, 1, &playhead.time)) &&
           submit(verb, edit_playhead_move(&verb->arena, playhead, parts), 0, 0);
}

static bool auto_key(Verb *verb) {
    EditPlayhead playhead = {verb->clip};
    uint32_t parts = EDIT_PLAYHEAD_CLIP | EDIT_PLAYHEAD_AUTO_KEY;
    return read_switch(verb->call, 1, &playhead.auto_key) &&
           submit(verb, edit_playhead_move(&verb->arena, playhead, parts), 0, 0);
}

#define KEYS "[TIMES] [PATH] [FIELD]"

static const struct {
    const char *name, *usage;
    bool (*run)(Verb *verb);
    const char *help;
} verbs[] = {
    {"rename-clip", "CLIP NAME", rename_clip, "Renames a clip, also where animators name it."},
    {"delete-clip", "CLIP", delete_clip, "Deletes a clip, and takes it from its animators."},
    {"clip-rate", "CLIP FPS", set_rate, "Sets the frames that a clip's keys snap to."},
    {"clip-loop", "CLIP on|off", set_loop, "Makes a clip loop, or hold its last pose."},
    {"assign-clip", "CLIP PATH...", assign_clip, "Has the animators of nodes play a clip."},
    {"key", "CLIP SECONDS PATH [FIELD] [VALUE...]", insert_key,
     "Keys a field with that value, or as it shows. With no field, keys what is animated."},
    {"keys", "CLIP " KEYS, list_keys, "Lists keys. TIMES is SECONDS, FROM:TO or all."},
    {"move-keys", "CLIP SECONDS " KEYS, move_keys, "Makes keys later by that much."},
    {"stretch-keys", "CLIP FACTOR PIVOT " KEYS, stretch_keys,
     "Multiplies the distance of keys from the time PIVOT."},
    {"delete-keys", "CLIP TIMES [PATH] [FIELD]", delete_keys, "Deletes keys."},
    {"copy-keys", "CLIP " KEYS, copy_keys, "Copies keys, for paste-keys."},
    {"paste-keys", "CLIP SECONDS [PATH]", paste_keys, "Pastes keys, with the first at that time."},
    {"key-mode", "CLIP MODE " KEYS, set_mode,
     "Makes keys smooth, linear, constant, flat, free or broken."},
    {"key-slopes", "CLIP TIMES PATH FIELD in|out|both SLOPE...", set_slopes,
     "Sets the tangents of keys, in units a second."},
    {"key-vertices", "CLIP SECONDS PATH X Y Z VERTEX...", key_vertices,
     "Keys a mesh's shape as a morph target, with those vertices moved by X Y Z."},
    {"scrub", "CLIP SECONDS|off", scrub, "Shows a clip's pose, and changes nothing."},
    {"auto-key", "CLIP on|off", auto_key, "Turns edits into keys at the time of the last scrub."},
};

static bool run_on_clip(const ScriptCall *call) {
    Verb verb = {call, call->arguments, call->argument_count, edit_document_world(call->context)};
    const char *word = call->arguments[0];
    bool is_path = *word == '#' || strncmp(word, "clip:", strlen("clip:")) == 0;
    for (OrrEntity each =
             orr_entity_first_child(verb.world, scene_library(verb.world, SCENE_CLIPS));
         each.index && !verb.clip.index; each = orr_entity_next_sibling(verb.world, each)) {
        SceneLabel storage;
        verb.clip = strcmp(scene_label(verb.world, each, &storage), word) == 0 ? each : verb.clip;
    }
    if (!verb.clip.index && is_path) {
        verb.clip = edit_path_find(verb.world, word, call->error);
    }
    bool done = edit_library_of(verb.world, verb.clip) == SCENE_CLIPS
                    ? verbs[call->row->variant].run(&verb)
                    : orr_fail(call->error, "this scene has no clip \"%s\"", word);
    base_arena_free(&verb.arena);
    base_array_free(&verb.keys);
    return done;
}

static bool run_create(const ScriptCall *call) {
    EditCommand command = edit_clip_create(call->arguments[0]);
    return edit_verb_submit(call, &command, 1, call->argument_count - 1);
}

void edit_register_key_verbs(ScriptTable *table) {
    static const ScriptRow create = {
        "create-clip", .usage = "NAME [PATH]", .run = run_create,
        .complete = edit_verb_complete_paths,
        .help = "Makes an empty clip, which the node's animator plays unless it has another."};
    script_table_add(table, &create, 1, NULL);
    for (int i = 0; i < (int)ORR_COUNT(verbs); i++) {
        ScriptRow row = {verbs[i].name,
                         .usage = verbs[i].usage,
                         .help = verbs[i].help,
                         .run = run_on_clip,
                         .complete = edit_verb_complete_paths,
                         .variant = i};
        script_table_add(table, &row, 1, NULL);
    }
}
