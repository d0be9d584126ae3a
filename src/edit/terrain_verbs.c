/// The rows for terrain. A stroke's arguments are a terrain, a radius, what its tool needs, and
/// then points.
#include "base/number.h"
#include "edit/terrain.h"
#include "edit/verb.h"

#include <stdlib.h>
#include <string.h>

static bool read_count(const ScriptCall *call, const char *word, uint32_t *count) {
    uint64_t number;
    bool is_whole = base_parse_whole(word, &number);
    *count = (uint32_t)number;
    return (is_whole && number == *count) ||
           orr_fail(call->error, "\"%s\" is not a whole number from 0 to %u", word, UINT32_MAX);
}

static bool read_point(const ScriptCall *call, const char *word, vec2s *point) {
    char *comma, *end = NULL;
    point->x = base_parse_float(word, &comma);
    point->y = *comma == ',' ? base_parse_float(comma + 1, &end) : NAN;
    return (comma != word && end && end != comma + 1 && !*end && isfinite(point->x + point->y)) ||
           orr_fail(call->error, "\"%s\" is not a point such as 10,-2.5", word);
}

/// What follows "key=" in the word, or NULL.
static const char *value_of(const char *word, const char *key) {
    size_t length = strlen(key);
    return strncmp(word, key, length) == 0 && word[length] == '=' ? word + length + 1 : NULL;
}

static bool read_option(const ScriptCall *call, const char *word, LevelTerrainDesc *desc) {
    const char *value = strchr(word, '=');
    return value_of(word, "samples")  ? read_count(call, value + 1, &desc->samples)
           : value_of(word, "size")   ? edit_verb_number(call, value + 1, &desc->size)
           : value_of(word, "height") ? edit_verb_number(call, value + 1, &desc->height)
           : value_of(word, "seed")
               ? read_count(call, value + 1, &desc->seed)
               : orr_fail(call->error,
                          "\"%s\" is none of samples=, size=, height= and seed=", word);
}

static bool run_create(const ScriptCall *call) {
    const EditDocument *document = call->context;
    const char *source = call->arguments[1];
    LevelTerrainDesc desc = {.is_flat = strcmp(source, "flat") == 0};
    for (size_t i = 2; i < call->argument_count; i++) {
        if (!read_option(call, call->arguments[i], &desc)) {
            return false;
        }
    }
    Arena arena = {0};
    bool is_file = !desc.is_flat && strcmp(source, "noise") != 0;
    EditCommand command =
        edit_terrain_create(&desc, is_file ? edit_verb_find_file(&arena, document, source) : NULL);
    bool done = edit_verb_submit_at(call, command, 0);
    base_arena_free(&arena);
    return done;
}

/// Reads what comes between the radius and the points, and moves `*next` past it.
static bool read_settings(const ScriptCall *call, LevelStroke *stroke, size_t *next) {
    const char *const *words = call->arguments;
    switch (stroke->tool) {
    case LEVEL_TERRAIN_RAISE:
    case LEVEL_TERRAIN_SMOOTH:
        return edit_verb_number(call, words[(*next)++], &stroke->amount);
    case LEVEL_TERRAIN_FLATTEN:
        stroke->amount = 1;
        return edit_verb_number(call, words[(*next)++], &stroke->height);
    case LEVEL_TERRAIN_PAINT: {
        bool is_number = read_count(call, words[(*next)++], &stroke->layer);
        stroke->layer--;
        return is_number && edit_verb_number(call, words[(*next)++], &stroke->amount);
    }
    case LEVEL_TERRAIN_SCATTER:
        ++*next;
        return edit_verb_number(call, words[(*next)++], &stroke->amount);
    case LEVEL_TERRAIN_CUT:
    case LEVEL_TERRAIN_FILL:
    case LEVEL_TERRAIN_CLEAR:
    case LEVEL_TERRAIN_TOOL_COUNT:
        break;
    }
    return true;
}

static bool run_stroke(const ScriptCall *call) {
    LevelStroke stroke = {(LevelTerrainTool)call->row->variant};
    size_t next = 2;
    if (!edit_verb_number(call, call->arguments[1], &stroke.radius) ||
        !read_settings(call, &stroke, &next)) {
        return false;
    }
    if (call->argument_count - next > ORR_COUNT(stroke.points)) {
        return orr_fail(call->error, "a stroke has at most %zu points", ORR_COUNT(stroke.points));
    }
    for (; next < call->argument_count; next++) {
        if (!read_point(call, call->arguments[next], &stroke.points[stroke.point_count++])) {
            return false;
        }
    }
    Arena arena = {0};
    const char *prefab = stroke.tool == LEVEL_TERRAIN_SCATTER
                             ? edit_verb_find_file(&arena, call->context, call->arguments[2])
                             : NULL;
    EditCommand command = edit_terrain_stroke(NULL, &stroke, prefab);
    bool done = edit_verb_submit(call, &command, 0, 1);
    base_arena_free(&arena);
    return done;
}

static bool run_height(const ScriptCall *call) {
    const OrrWorld *world = ((const EditDocument *)call->context)->world;
    OrrEntity terrain;
    vec2s point;
    if (!edit_verb_entity(call, 0, &terrain) || !read_point(call, call->arguments[1], &point)) {
        return false;
    }
    SceneGround ground = scene_ground(world, terrain);
    const SceneTile *tile = scene_tile(world, scene_ground_tile_at(&ground, point));
    if (!tile) {
        return edit_refuse(world, terrain, call->error, "has no ground at %s", call->arguments[1]);
    }
    SceneSpot spot = scene_tile_spot(tile, point);
    base_buffer_format(call->output, "%g%s\n", spot.height, spot.is_hole ? " (a hole)" : "");
    return true;
}

#define STROKE(tool) .run = run_stroke, .complete = edit_verb_complete_first_path, .variant = (tool)

static const ScriptRow rows[] = {
    {"terrain-create", .usage = "PATH SOURCE [OPTION...]", .run = run_create,
     .complete = edit_verb_complete_first_path,
     .help = "Makes a terrain from noise, flat or a heightmap's file. The options are samples=, "
             "size=, height= and seed=."},
    {"terrain-raise", .usage = "PATH RADIUS METRES X,Z...", STROKE(LEVEL_TERRAIN_RAISE),
     .help = "Raises the ground along a line of points, or with a negative amount lowers it."},
    {"terrain-smooth", .usage = "PATH RADIUS STRENGTH X,Z...", STROKE(LEVEL_TERRAIN_SMOOTH),
     .help = "Evens out the ground, with a strength from 0 to 1."},
    {"terrain-flatten", .usage = "PATH RADIUS HEIGHT X,Z...", STROKE(LEVEL_TERRAIN_FLATTEN),
     .help = "Levels the ground at a height."},
    {"terrain-paint", .usage = "PATH RADIUS LAYER STRENGTH X,Z...", STROKE(LEVEL_TERRAIN_PAINT),
     .help = "Paints with a layer from 1 to 4, with a strength from 0 to 1."},
    {"terrain-cut", .usage = "PATH RADIUS X,Z...", STROKE(LEVEL_TERRAIN_CUT),
     .help = "Cuts a hole in the ground."},
    {"terrain-fill", .usage = "PATH RADIUS X,Z...", STROKE(LEVEL_TERRAIN_FILL),
     .help = "Closes the holes in the ground."},
    {"terrain-scatter", .usage = "PATH RADIUS FILE SPACING X,Z...", STROKE(LEVEL_TERRAIN_SCATTER),
     .help = "Stands instances of a prefab on the ground, about SPACING metres apart."},
    {"terrain-clear", .usage = "PATH RADIUS X,Z...", STROKE(LEVEL_TERRAIN_CLEAR),
     .help = "Deletes what has been scattered."},
    {"terrain-height", .usage = "PATH X,Z", .run = run_height,
     .complete = edit_verb_complete_first_path,
     .help = "Prints the height of the ground at a point."},
};

void edit_register_terrain_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
}
