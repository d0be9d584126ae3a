/// What an artist can say about the game from inside a modelling program.
#include "gltf/file.h"
#include "import/job.h"

#include <inttypes.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

static JsonValue *component_of(ImportJob *job, JsonValue *object, const char *name) {
    Arena *arena = job->arena;
    import_use_extension(job, GLTF_COMPONENTS);
    base_json_set(arena,
                  base_json_ensure(arena, job->root, "extensions/" GLTF_COMPONENTS, JSON_OBJECT),
                  "version", base_json_new_integer(arena, GLTF_EXTENSION_VERSION));
    return base_json_ensure(arena, object,
                            base_arena_format(arena, "extensions/" GLTF_COMPONENTS "/%s", name),
                            JSON_OBJECT);
}

/// Blender writes a property that points at an object or a material as its type and name.
static JsonValue *resolve_pointer(ImportJob *job, JsonValue *value) {
    const char *type = base_json_string(base_json_get(value, "type"), "");
    const char *name = base_json_string(base_json_get(value, "name"), "");
    if (strcmp(type, "Object") != 0 && strcmp(type, "Material") != 0) {
        return value;
    }
    GltfKind kind = strcmp(type, "Object") == 0 ? GLTF_NODE : GLTF_MATERIAL;
    const JsonValue *objects = base_json_get(job->root, gltf_kinds[kind].path);
    for (uint32_t i = 0; i < base_json_count(objects); i++) {
        if (strcmp(base_json_string(base_json_get(objects->items[i], "name"), ""), name) == 0) {
            return base_json_new_string(
                job->arena, base_arena_format(job->arena, "%" PRIx64, gltf_first_id(kind) + i));
        }
    }
    import_warn(job, "the property %s points at \"%s\", which is not exported", value->key, name);
    return base_json_new(job->arena, JSON_NULL);
}

/// Moves each extra that is named `component.field` to that field.
static void take_properties(ImportJob *job, JsonValue *object) {
    JsonValue *extras = base_json_get(object, "extras");
    for (uint32_t i = 0; base_json_is(extras, JSON_OBJECT) && i < extras->count;) {
        JsonValue *value = extras->items[i];
        const char *key = value->key, *dot = key + strspn(key, NAME_CHARACTERS);
        // "Weight.001" is only Blender's way to tell two names apart.
        if (dot == key || *dot != '.' || dot[1 + strspn(dot + 1, NAME_CHARACTERS ".")] ||
            (dot[1] >= '0' && dot[1] <= '9')) {
            i++;
            continue;
        }
        JsonValue *component =
            component_of(job, object, base_arena_copy(job->arena, key, (size_t)(dot - key)));
        if (dot[1]) {
            base_json_set(job->arena, component, dot + 1, resolve_pointer(job, value));
        }
        base_json_remove_at(extras, i);
    }
    if (base_json_is(extras, JSON_OBJECT) && extras->count == 0) {
        base_json_remove(object, "extras");
    }
}

/// "Wall-col", or a copy of it: "Wall-col.001".
static bool asks_for_collider(const char *name) {
    const char *end = strrchr(name, '.');
    if (!end || end[1 + strspn(end + 1, "0123456789")]) {
        end = name + strlen(name);
    }
    return end - name >= 4 && memcmp(end - 4, "-col", 4) == 0;
}

void import_finish_components(ImportJob *job) {
    static const char *const arrays[] = {"nodes", "materials", "scenes"};
    for (size_t i = 0; i < ORR_COUNT(arrays); i++) {
        const JsonValue *objects = base_json_get(job->root, arrays[i]);
        for (uint32_t j = 0; j < base_json_count(objects); j++) {
            JsonValue *object = objects->items[j];
            take_properties(job, object);
            if (i == 0 && asks_for_collider(base_json_string(base_json_get(object, "name"), ""))) {
                component_of(job, object, "collider");
            }
        }
    }
}
