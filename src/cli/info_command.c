#include "base/json.h"
#include "base/print.h"
#include "cli/commands.h"
#include "cli/media_file.h"
#include "cli/scene_file.h"
#include "scene/bounds.h"

#include <stdio.h>
#include <string.h>

/// What a prefab brings counts once, and its nodes and skins once for each instance.
static bool is_counted(const OrrWorld *world, OrrEntity entity) {
    return !prefab_is_pattern(world, entity) || orr_entity_get(world, entity, SCENE_CLIP);
}

static size_t count_with(OrrWorld *world, OrrComponent component) {
    size_t count = 0;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{component}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            count += is_counted(world, rows.entities[i]);
        }
    }
    return count;
}

static void add_counts(Arena *arena, JsonValue *report, OrrWorld *world) {
    static const struct {
        const char *name;
        OrrComponent component;
    } kinds[] = {
        {"scenes", SCENE_SCENE},         {"nodes", SCENE_TRANSFORM},    {"meshes", SCENE_MODEL},
        {"primitives", SCENE_PRIMITIVE}, {"materials", SCENE_MATERIAL}, {"textures", SCENE_TEXTURE},
        {"images", SCENE_IMAGE},         {"cameras", SCENE_CAMERA},     {"lights", SCENE_LIGHT},
        {"skins", SCENE_SKIN},           {"animations", SCENE_CLIP},
    };
    for (size_t i = 0; i < ORR_COUNT(kinds); i++) {
        int64_t count = (int64_t)count_with(world, kinds[i].component);
        base_json_set(arena, report, kinds[i].name, base_json_new_integer(arena, count));
    }
    size_t sources = count_with(world, SCENE_PREFAB_SOURCE);
    size_t instances =
        count_with(world, SCENE_PREFAB_INSTANCE) - sources; // Each has its shared one.
    base_json_set(arena, report, "prefabs", base_json_new_integer(arena, (int64_t)sources));
    base_json_set(arena, report, "instances", base_json_new_integer(arena, (int64_t)instances));
    size_t vertices = 0, triangles = 0;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_PRIMITIVE}}}, &rows);) {
        const ScenePrimitive *primitives = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            if (is_counted(world, rows.entities[i])) {
                vertices += scene_primitive_vertex_count(&primitives[i]);
                triangles += scene_primitive_triangle_count(&primitives[i]);
            }
        }
    }
    base_json_set(arena, report, "vertices", base_json_new_integer(arena, (int64_t)vertices));
    base_json_set(arena, report, "triangles", base_json_new_integer(arena, (int64_t)triangles));
}

static JsonValue *describe_bounds(Arena *arena, SceneBounds bounds) {
    if (scene_bounds_empty(bounds)) {
        return base_json_new(arena, JSON_NULL);
    }
    JsonValue *box = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, box, "min", base_json_new_floats(arena, bounds.min.raw, 3));
    base_json_set(arena, box, "max", base_json_new_floats(arena, bounds.max.raw, 3));
    return box;
}

static JsonValue *describe_texts(Arena *arena, GltfTexts texts) {
    JsonValue *list = base_json_new(arena, JSON_ARRAY);
    for (size_t i = 0; i < texts.count; i++) {
        base_json_push(arena, list, base_json_new_string(arena, texts.items[i]));
    }
    return list;
}

static void print_member(const JsonValue *member) {
    float low[3], high[3];
    printf("%-12s", member->key);
    if (member->type == JSON_NUMBER) {
        printf(member->number == floor(member->number) ? "%.0f\n" : "%.3f\n", member->number);
    } else if (member->type == JSON_STRING) {
        base_print_message(stdout, "%s", member->text);
    } else if (base_json_floats(base_json_get(member, "min"), low, 3) &&
               base_json_floats(base_json_get(member, "max"), high, 3)) {
        printf("%g %g %g to %g %g %g\n", low[0], low[1], low[2], high[0], high[1], high[2]);
    } else if (base_json_count(member) == 0) {
        printf("none\n");
    }
    for (uint32_t i = 0; member->type == JSON_ARRAY && i < member->count; i++) {
        const char *text = member->items[i]->text;
        bool only_kept = strcmp(member->key, "extensions") == 0 && !gltf_extension_has_effect(text);
        base_print_message(stdout, "%*s%s%s", i ? 12 : 0, "", text,
                           only_kept ? " (kept, but not used)" : "");
    }
}

static bool describe_scene(Arena *arena, const CliArguments *arguments, JsonValue *report,
                           OrrError *error) {
    CliScene scene;
    if (!cli_scene_open(&scene, arguments->operands.items[0], arguments->jobs, error)) {
        return false;
    }
    add_counts(arena, report, scene.world);
    SceneBounds bounds = scene_tree_bounds(scene.world, scene_active(scene.world));
    base_json_set(arena, report, "bounds", describe_bounds(arena, bounds));
    base_json_set(arena, report, "extensions", describe_texts(arena, gltf_extensions(scene.file)));
    base_json_set(arena, report, "warnings", describe_texts(arena, gltf_warnings(scene.file)));
    cli_scene_close(&scene);
    return true;
}

static CliStatus info(const CliArguments *arguments, OrrError *error) {
    const char *path = arguments->operands.items[0];
    Arena arena = {0};
    JsonValue *report = base_json_new(&arena, JSON_OBJECT);
    bool done = cli_is_media(path) ? cli_media_describe(&arena, path, report, error)
                                   : describe_scene(&arena, arguments, report, error);
    if (done && cli_option(arguments, "--json")) {
        base_print_message(stdout, "%s", base_json_format(&arena, report));
    } else if (done) {
        for (uint32_t i = 0; i < report->count; i++) {
            print_member(report->items[i]);
        }
    }
    base_arena_free(&arena);
    return done ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_info_command = {
    .name = "info",
    .usage = "FILE [--json]",
    .summary = "Describes a scene, a model, an image or a sound.",
    .options = (const CliOption[]){{"--json", NULL, "Prints one JSON object."}, {0}},
    .least_operands = 1,
    .most_operands = 1,
    .run = info,
};
