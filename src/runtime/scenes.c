/// Opening scenes, spawning prefabs and choosing the camera.
#include "base/log.h"
#include "base/path.h"
#include "prefab/prefab.h"
#include "runtime/snapshot.h"
#include "runtime/state.h"
#include "world/field.h"
#include "world/system.h"

#include <string.h>

const char *runtime_path(const OrrGame *game, Arena *arena, const char *path) {
    return base_path_absolute(arena, base_path_join(arena, game->folder, path));
}

bool runtime_scene_load(OrrGame *game, const char *path, OrrError *error) {
    GltfFile *file = path ? prefab_open(game->world, &(GltfSource){path, game->project}, error)
                          : gltf_create(game->world);
    if (!file) {
        return false;
    }
    GltfTexts warnings = gltf_warnings(file);
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", path, warnings.items[i]);
    }
    gltf_destroy(file);
    return true;
}

static void set_dormant(OrrGame *game, OrrEntity root, bool dormant) {
    OrrWorld *world = game->world;
    OrrEntity scene = scene_active(world);
    for (OrrEntity each = root; each.index;) {
        if (!dormant) {
            orr_entity_remove(world, each, game->dormant);
        } else if (orr_entity_get(world, each, SCENE_TRANSFORM)) {
            orr_entity_set(world, each, game->dormant, NULL);
        }
        each = orr_entity_equal(each, scene) ? world_walk_past(world, each, root)
                                             : orr_entity_walk(world, each, root);
    }
}

void runtime_scene_mark_dormant(OrrGame *game) {
    set_dormant(game, scene_root(game->world), true);
    set_dormant(game, prefab_shelf(game->world), true);
}

static bool can_open(const OrrGame *game, const char *path, OrrError *error) {
    OrrWorld *trial = world_create(&(WorldDesc){game->registry, world_jobs(game->world)});
    GltfFile *file = prefab_open(trial, &(GltfSource){path, game->project}, error);
    bool opens = file != NULL;
    gltf_destroy(file);
    world_destroy(trial);
    return opens;
}

/// The world itself stays, since the renderer and the engine's systems follow it by watches.
static bool replace_scene(OrrGame *game, Arena *arena, const char *path, OrrError *error) {
    OrrWorld *world = game->world;
    uint32_t count = world_registry_count(game->registry);
    const void **kept = BASE_ARENA_NEW(arena, const void *, count + 1);
    for (OrrComponent each = game->state; each <= count; each++) {
        const OrrComponentDesc *desc = orr_registry_get(game->registry, each);
        const void *value = orr_entity_get(world, scene_root(world), each);
        if (value) {
            kept[each] = base_arena_copy(arena, value, desc->size);
            world_value_retain(desc, kept[each]);
        }
    }
    runtime_world_clear(world);
    bool opened = runtime_scene_load(game, path, error);
    if (!opened) { // The file has changed since it was tried.
        runtime_scene_load(game, NULL, NULL);
    }
    for (OrrComponent each = game->state; each <= count; each++) {
        if (kept[each]) {
            orr_entity_set(world, scene_root(world), each, kept[each]);
            world_value_release(orr_registry_get(game->registry, each), kept[each]);
        }
    }
    runtime_scene_mark_dormant(game);
    RuntimeState state = runtime_state(game);
    state.started = state.paused = false;
    runtime_set_state(game, &state);
    game->scene_changes++;
    return opened;
}

static OrrEntity first_camera(OrrWorld *world) {
    OrrEntity scene = scene_active(world), first = ORR_NO_ENTITY;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_CAMERA}}}, &rows);) {
        for (const OrrEntity *each = rows.entities; each < rows.entities + rows.count; each++) {
            if (world_is_within(world, *each, scene) &&
                (!first.index || world_compare_order(world, *each, first) < 0)) {
                first = *each;
            }
        }
    }
    return first;
}

void runtime_scenes_settle(OrrGame *game) {
    if (game->scene_to_open) {
        Arena arena = {0};
        OrrError error;
        const char *path = runtime_path(game, &arena, orr_name_text(game->scene_to_open));
        game->scene_to_open = 0;
        if (!can_open(game, path, &error) || !replace_scene(game, &arena, path, &error)) {
            runtime_misuse(game, "orr_scene_open", "%s", error.message);
        }
        base_arena_free(&arena);
    }
    if (!runtime_camera(game).index) {
        RuntimeState state = runtime_state(game);
        state.camera = first_camera(game->world);
        runtime_set_state(game, &state);
    }
}

uint32_t runtime_scene_changes(const OrrGame *game) {
    return game->scene_changes;
}

OrrEntity runtime_camera(const OrrGame *game) {
    OrrEntity camera = runtime_state(game).camera;
    return orr_entity_get(game->world, camera, SCENE_CAMERA) ? camera : ORR_NO_ENTITY;
}

OrrEntity orr_scene_root(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? scene_active(game->world) : ORR_NO_ENTITY;
}

void orr_scene_open(OrrGame *game, const char *path) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_IS_TEXT(game, path)) {
        game->scene_to_open = orr_name(path);
    }
}

void orr_scene_set_camera(OrrGame *game, OrrEntity node) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, node, SCENE_CAMERA)) {
        RuntimeState state = runtime_state(game);
        state.camera = node;
        runtime_set_state(game, &state);
    }
}

/// The copy would take the tag from its template, and a new template doesn't have it yet.
static bool instantiate(OrrGame *game, OrrEntity node, const char *path, OrrError *error) {
    OrrWorld *world = game->world;
    world_skip(world, 0);
    bool made = prefab_instantiate(&(PrefabHost){world, game->project}, node, path, error);
    world_skip(world, game->dormant);
    set_dormant(game, node, false);
    set_dormant(game, prefab_original_of(world, node), true);
    return made;
}

OrrEntity orr_prefab_spawn(OrrGame *game, const char *path, OrrEntity parent,
                           const float position[3]) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_TEXT(game, path) ||
        !RUNTIME_IS_PARENT(game, parent) || (position && !RUNTIME_IS_FINITE(game, position, 3))) {
        return ORR_NO_ENTITY;
    }
    Arena arena = {0};
    // It may point into a component, which the new nodes could move.
    position = position ? base_arena_copy(&arena, position, sizeof(float[3])) : NULL;
    const char *file = base_path_name(path);
    int stem = (int)(strlen(file) - strlen(base_path_extension(file)));
    OrrEntity node = orr_node_create(game, parent, base_arena_format(&arena, "%.*s", stem, file));
    OrrError error;
    if (!instantiate(game, node, runtime_path(game, &arena, path), &error)) {
        RUNTIME_MISUSE(game, "%s", error.message);
        orr_entity_destroy(game->world, node);
        node = ORR_NO_ENTITY;
    } else if (position) {
        orr_node_set_position(game, node, position);
    }
    base_arena_free(&arena);
    return node;
}
