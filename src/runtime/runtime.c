/// A game's life, and the state that its root holds.
#include "base/hash.h"
#include "base/path.h"
#include "gltf/file.h"
#include "gltf/gltf.h"
#include "hud/hud.h"
#include "platform/library.h"
#include "runtime/state.h"
#include "world/system.h"

#include <string.h>

static const OrrField state_fields[] = {
    ORR_FIELD(RuntimeState, tick, ORR_U32, .storage = ORR_RUNTIME),
    ORR_FIELD(RuntimeState, random_low, ORR_U32, .storage = ORR_RUNTIME, .hint = ORR_HINT_DATA),
    ORR_FIELD(RuntimeState, random_high, ORR_U32, .storage = ORR_RUNTIME, .hint = ORR_HINT_DATA),
    ORR_FIELD(RuntimeState, camera, ORR_ENTITY, .storage = ORR_RUNTIME, .refers_to = "camera"),
    ORR_FIELD(RuntimeState, started, ORR_BOOL, .storage = ORR_RUNTIME,
              .help = "Whether the scene's start systems have run"),
    ORR_FIELD(RuntimeState, paused, ORR_BOOL, .storage = ORR_RUNTIME,
              .help = "Whether the game has stopped its own time, as for a menu"),
    ORR_FIELD(RuntimeState, paused_ticks, ORR_U32, .storage = ORR_RUNTIME),
};

static const OrrComponentDesc state_desc = {"game", ORR_FIELDS(RuntimeState, state_fields),
                                            .flags = ORR_COMPONENT_FIXED, .icon = "gamepad-variant",
                                            .group = "Scene"};

/// On nodes outside the active scene, such as the templates that prefabs are copied from.
static const OrrComponentDesc dormant_desc = {
    "dormant", .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN | ORR_COMPONENT_LOCAL};

OrrComponent runtime_add_own_component(OrrGame *game, const OrrComponentDesc *desc) {
    OrrError error;
    OrrComponent component = world_registry_add(game->registry, desc, &error);
    if (!component) {
        base_panic("%s", error.message);
    }
    return component;
}

OrrComponent runtime_first_component(const OrrGame *game) {
    return game->state;
}

RuntimeState runtime_state(const OrrGame *game) {
    const RuntimeState *state = orr_entity_get(game->world, scene_root(game->world), game->state);
    return state ? *state : (RuntimeState){0};
}

void runtime_set_state(OrrGame *game, const RuntimeState *state) {
    orr_entity_set(game->world, scene_root(game->world), game->state, state);
}

static void create_world(OrrGame *game, const RuntimeDesc *desc) {
    game->registry = world_registry_create();
    scene_register(game->registry);
    gltf_register(game->registry);
    game->state = runtime_add_own_component(game, &state_desc);
    game->dormant = runtime_add_own_component(game, &dormant_desc);
    runtime_events_register(game);
    game->mixer = runtime_audio_register(game);
    game->journey = runtime_journey_register(game);
    game->timer = runtime_timers_register(game);
    uint64_t seed = base_hash_mix(desc->seed) << 1 | 1; // A world's seed of zero would be random.
    game->world = world_create(&(WorldDesc){game->registry, desc->jobs, seed});
    world_skip(game->world, game->dormant);
    game->deferred.world = game->world;
}

static void choose_folders(OrrGame *game, const RuntimeDesc *desc) {
    Arena *arena = &game->arena;
    const char *path = base_path_absolute(arena, desc->path ? desc->path : "untitled");
    const char *root = asset_project_root(game->project);
    game->folder = root ? root : base_path_folder(arena, path);
    // By name, so that saves outlast a move of the game.
    char *name = base_arena_format(arena, "game-%s",
                                   root ? asset_project_name(game->project) : base_path_name(path));
    for (char *slash; (slash = strchr(name, '/'));) {
        *slash = '-';
    }
    game->save_folder =
        desc->save_folder
            ? base_path_absolute(arena, desc->save_folder)
            : base_arena_format(arena, "%s/saves/%s", base_path_user(arena, USER_STATE), name);
}

static bool open_first_scene(OrrGame *game, const RuntimeDesc *desc, OrrError *error) {
    if (desc->fill) {
        return desc->fill(desc->user, game->world, error);
    }
    if (desc->path && asset_project_root(game->project) && asset_path_is_project(desc->path)) {
        const char *path = asset_project_start_scene(game->project, error);
        return path && runtime_scene_load(game, path, error);
    }
    return runtime_scene_load(game, desc->path, error);
}

OrrGame *runtime_create(const RuntimeDesc *desc, OrrError *error) {
    AssetProjectDesc files = {desc->path, .jobs = desc->jobs, .watch = desc->watch};
    AssetProject *project =
        desc->project ? asset_project_retain(desc->project) : asset_project_open(&files, error);
    if (!project) {
        return NULL;
    }
    OrrGame *game = BASE_NEW(MEMORY_GENERAL, OrrGame);
    game->project = project;
    game->mistakes = runtime_mistakes_create();
    choose_folders(game, desc);
    runtime_settings_read(game);
    create_world(game, desc);
    game->hud = hud_create(game->world, project);
    if (!runtime_reload(game, desc->code, error) || !open_first_scene(game, desc, error)) {
        runtime_destroy(game);
        return NULL;
    }
    runtime_engine_create(game, desc);
    runtime_set_state(game, &(RuntimeState){.random_low = (uint32_t)desc->seed,
                                            .random_high = (uint32_t)(desc->seed >> 32)});
    runtime_scene_mark_dormant(game);
    runtime_scenes_settle(game);
    return game;
}

void runtime_destroy(OrrGame *game) {
    if (!game) {
        return;
    }
    runtime_settings_settle(game, true);
    hud_destroy(game->hud);
    runtime_engine_destroy(game);
    runtime_module_destroy(game->module);
    world_deferred_apply(&game->deferred);
    world_destroy(game->world);
    world_registry_destroy(game->registry);
    asset_project_release(game->project);
    BASE_EACH (library, &game->libraries) {
        platform_library_close(*library);
    }
    runtime_mistakes_destroy(game->mistakes);
    base_array_free(&game->libraries);
    base_array_free(&game->received);
    base_array_free(&game->sent);
    base_array_free(&game->lines);
    base_array_free(&game->steps);
    base_map_free(&game->disabled);
    base_map_free(&game->settings.values);
    gltf_blob_map_free(&game->replay_saves);
    base_arena_free(&game->arena);
    base_free(game);
}

OrrWorld *orr_game_world(OrrGame *game) {
    RUNTIME_MAY_CHANGE(game); // NULL would only turn the message into a crash.
    return game->world;
}

OrrAssets *orr_game_assets(OrrGame *game) {
    return asset_project_assets(game->project);
}

OrrEntity orr_game_entity(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) ? scene_root(game->world) : ORR_NO_ENTITY;
}

OrrDeferred *orr_game_deferred(OrrGame *game) {
    RUNTIME_MAY_CHANGE(game);
    return &game->deferred;
}

void orr_game_quit(OrrGame *game) {
    if (RUNTIME_MAY_CHANGE(game)) {
        game->has_quit = true;
    }
}

void orr_game_pause(OrrGame *game, bool paused) {
    if (RUNTIME_MAY_CHANGE(game)) {
        RuntimeState state = runtime_state(game);
        state.paused = paused;
        runtime_set_state(game, &state);
    }
}

bool orr_game_paused(const OrrGame *game) {
    return RUNTIME_MAY_READ(game) && runtime_state(game).paused;
}

bool runtime_is_halted(const OrrGame *game) {
    return game->halted;
}

void orr_game_set_fullscreen(OrrGame *game, bool fullscreen) {
    if (RUNTIME_MAY_CHANGE(game)) {
        game->wants_fullscreen = fullscreen;
    }
}

bool runtime_wants_fullscreen(const OrrGame *game) {
    return game->wants_fullscreen;
}

Hud *runtime_hud(const OrrGame *game) {
    return game->hud;
}

AssetProject *runtime_project(const OrrGame *game) {
    return game->project;
}

bool runtime_has_quit(const OrrGame *game) {
    return game->has_quit;
}
