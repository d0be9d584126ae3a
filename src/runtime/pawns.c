/// Pawns, the paths that they follow, and pickups.
#include "base/hash.h"
#include "base/math.h"
#include "prefab/prefab.h"
#include "runtime/pieces.h"

#include <orrery/audio.h>

#include <string.h>

#define TURN_SPEED 8.0f
/// How near a character must come to a path node. It may be jostled, so it can't be exact.
#define ARRIVAL_DISTANCE 0.1f

// Stand-ins

/// Those of one shape and colour share a model, which is found again by its id.
static OrrEntity stand_in_model(OrrWorld *world, SceneShape shape, uint32_t rgb) {
    OrrName name = orr_name("stand-in");
    OrrId id = base_hash_mix((uint64_t)rgb << 8 | shape) | 1ull << 63;
    OrrEntity material = orr_entity_find(world, id), library = scene_library(world, SCENE_MODELS);
    for (OrrEntity model = orr_entity_last_child(world, library); material.index && model.index;
         model = orr_entity_previous_sibling(world, model)) {
        const ScenePrimitive *primitive =
            orr_entity_get(world, orr_entity_first_child(world, model), SCENE_PRIMITIVE);
        if (primitive && orr_entity_equal(primitive->material, material)) {
            return model;
        }
    }
    if (!material.index) {
        SceneMaterial paint;
        scene_read(world, ORR_NO_ENTITY, SCENE_MATERIAL, &paint);
        for (int i = 0; i < 3; i++) {
            paint.base_color[i] = powf((float)(rgb >> (16 - 8 * i) & 0xff) / 255, 2.2f);
        }
        paint.metallic = 0;
        paint.roughness = 0.45f;
        OrrValue values[] = {{SCENE_NAME, &(SceneName){name}}, {SCENE_MATERIAL, &paint}};
        material = orr_entity_create(
            world, &(OrrEntityDesc){id, scene_library(world, SCENE_MATERIALS), .values = values,
                                    .value_count = ORR_COUNT(values)});
    }
    return scene_shape_create(world, shape, material);
}

static OrrEntity add_shape(OrrGame *game, OrrEntity parent, const char *name, OrrEntity model,
                           SceneTransform transform) {
    OrrEntity node = orr_node_create(game, parent, name);
    orr_entity_set(game->world, node, SCENE_TRANSFORM, &transform);
    orr_entity_set(game->world, node, SCENE_MESH, &(SceneMesh){model});
    return node;
}

void runtime_add_stand_in(OrrGame *game, OrrEntity parent, OrrComponent piece) {
    OrrWorld *world = game->world;
    uint32_t color = scene_piece_color(world, piece);
    if (piece == SCENE_ITEM_PICKUP) { // A cube on its corner.
        add_shape(game, parent, "Token", stand_in_model(world, SCENE_CUBE, color),
                  (SceneTransform){{0}, {-0.3251f, 0, 0.3251f, 0.8881f}, {0.3f, 0.3f, 0.3f}});
        return;
    }
    add_shape(game, parent, "Body", stand_in_model(world, SCENE_CAPSULE, color),
              (SceneTransform){{0, 0.9f, 0}, {0, 0, 0, 1}, {0.7f, 0.9f, 0.7f}});
    add_shape(game, parent, "Visor", stand_in_model(world, SCENE_SPHERE, 0x202428),
              (SceneTransform){{0, 1.42f, 0.22f}, {0, 0, 0, 1}, {0.5f, 0.2f, 0.35f}});
}

// Pawns

OrrEntity runtime_body_of(const OrrWorld *world, OrrEntity node) {
    for (OrrEntity each = node; each.index; each = orr_entity_walk(world, each, node)) {
        if (orr_entity_get(world, each, SCENE_CHARACTER)) {
            return each;
        }
    }
    return node;
}

static bool has_physics(const OrrWorld *world, OrrEntity node) {
    for (OrrEntity each = node; each.index; each = orr_entity_walk(world, each, node)) {
        if (orr_entity_get(world, each, SCENE_CHARACTER) ||
            orr_entity_get(world, each, SCENE_RIGID_BODY)) {
            return true;
        }
    }
    return false;
}

static OrrEntity make_pawn(OrrGame *game, OrrEntity node, OrrName prefab) {
    if (prefab) {
        return orr_prefab_spawn(game, orr_name_text(prefab), node, NULL);
    }
    OrrEntity pawn = orr_node_create(game, node, "Pawn");
    runtime_add_stand_in(game, pawn, SCENE_PAWN_SPAWNER);
    return pawn;
}

static void set_walking(OrrGame *game, OrrPawnSpawner *spawner, OrrEntity root) {
    OrrWorld *world = game->world;
    if (!has_physics(world, root)) {
        orr_entity_set(world, root, SCENE_CHARACTER, NULL);
    }
    spawner->pawn = runtime_body_of(world, root);
    spawner->wait = spawner->respawn;
    if (orr_entity_alive(world, spawner->path)) {
        OrrPathFollower follower;
        scene_read(world, spawner->pawn, SCENE_PATH_FOLLOWER, &follower);
        follower.target = spawner->path;
        follower.speed = spawner->speed;
        orr_entity_set(world, spawner->pawn, SCENE_PATH_FOLLOWER, &follower);
    }
}

static void begin_spawner(OrrGame *game, OrrEntity node, OrrPawnSpawner *spawner) {
    OrrWorld *world = game->world;
    OrrEntity child = orr_entity_first_child(world, node);
    if (prefab_original_of(world, child).index) {
        const char *path = prefab_source_path(world, game->project, prefab_source_of(world, child));
        spawner->prefab = orr_name(asset_project_short_path(game->project, path));
    }
    spawner->begun = true;
    set_walking(game, spawner, child.index ? child : make_pawn(game, node, 0));
}

/// Returns whether a countdown has run out, to the nearest tick.
static bool count_down(const OrrGame *game, float *seconds) {
    *seconds -= orr_time_step(game);
    *seconds = *seconds > orr_time_step(game) / 2 ? *seconds : 0;
    return *seconds == 0;
}

static void run_spawner(OrrGame *game, OrrEntity node) {
    OrrWorld *world = game->world;
    OrrPawnSpawner spawner;
    if (!scene_read(world, node, SCENE_PAWN_SPAWNER, &spawner)) {
        return;
    }
    if (!spawner.begun) {
        begin_spawner(game, node, &spawner);
    } else if (orr_entity_get(world, spawner.pawn, SCENE_TRANSFORM)) {
        if (runtime_position(game, spawner.pawn).y < runtime_level_settings(game).fall_limit) {
            orr_entity_destroy(world, spawner.pawn);
        }
        return;
    } else if (!(spawner.respawn > 0)) {
        return;
    } else if (count_down(game, &spawner.wait)) {
        orr_entity_destroy(world, orr_entity_first_child(world, node)); // What is left of the last.
        OrrEntity root = make_pawn(game, node, spawner.prefab);
        orr_entity_move(world, root, node, orr_entity_first_child(world, node));
        set_walking(game, &spawner, root);
        if (root.index) {
            orr_event_send(game, &(OrrEvent){orr_name("spawn"), node, spawner.pawn});
        }
    }
    orr_entity_set(world, node, SCENE_PAWN_SPAWNER, &spawner);
}

static void run_each(OrrGame *game, OrrComponent component, void (*run)(OrrGame *, OrrEntity)) {
    EntityArray nodes = {0};
    scene_gather(game->world, component, &nodes);
    BASE_EACH (node, &nodes) {
        run(game, *node);
    }
    base_array_free(&nodes);
}

void runtime_pawns_spawn(OrrGame *game) {
    run_each(game, SCENE_PAWN_SPAWNER, run_spawner);
}

// Followers

void runtime_turn_to(OrrGame *game, OrrEntity node, float heading, float most) {
    OrrWorld *world = game->world;
    const SceneTransform *own = orr_entity_get(world, node, SCENE_TRANSFORM);
    mat4s matrix = glms_mat4_mul(scene_world_matrix(world, orr_entity_parent(world, node)),
                                 scene_transform_matrix(own));
    float turn = remainderf(heading - atan2f(matrix.m20, matrix.m22), 2 * GLM_PIf);
    if (fabsf(turn) > 1e-4f) {
        orr_node_rotate(game, node, (float[]){0, 1, 0}, glm_clamp(turn, -most, most));
    }
}

/// Onwards if it can, and then back along a link. It retraces its last step only at a dead end.
static OrrEntity choose_next(OrrGame *game, const OrrPathFollower *follower) {
    OrrWorld *world = game->world;
    EntityArray choices = {0}, all = {0};
    size_t count;
    const OrrEntity *links = scene_path_links(world, follower->target, &count);
    for (size_t i = 0; i < count; i++) {
        if (orr_entity_get(world, links[i], SCENE_PATH_NODE) &&
            !orr_entity_equal(links[i], follower->previous)) {
            base_array_push(&choices, links[i]);
        }
    }
    if (!choices.count && follower->turns_back) {
        scene_gather(world, SCENE_PATH_NODE, &all);
    }
    BASE_EACH (node, &all) {
        if (scene_path_leads(world, *node, follower->target) &&
            !orr_entity_equal(*node, follower->previous)) {
            base_array_push(&choices, *node);
        }
    }
    bool may_return =
        follower->turns_back || scene_path_leads(world, follower->target, follower->previous);
    OrrEntity next = may_return ? follower->previous : ORR_NO_ENTITY;
    if (choices.count) {
        next =
            choices.items[choices.count > 1 ? orr_random_below(game, (uint32_t)choices.count) : 0];
    }
    base_array_free(&choices);
    base_array_free(&all);
    return next;
}

static void arrive(OrrGame *game, OrrEntity node, OrrPathFollower *follower) {
    OrrEntity here = follower->target, next = choose_next(game, follower);
    follower->wait =
        ((const OrrPathNode *)orr_entity_get(game->world, here, SCENE_PATH_NODE))->wait;
    follower->previous = here;
    follower->target = next;
    orr_event_send(game, &(OrrEvent){orr_name("path_node"), node, here});
    if (!orr_entity_alive(game->world, next)) {
        orr_event_send(game, &(OrrEvent){orr_name("path_end"), node, here});
    }
    orr_entity_set(game->world, node, SCENE_PATH_FOLLOWER, follower);
}

static void run_follower(OrrGame *game, OrrEntity node) {
    OrrWorld *world = game->world;
    OrrPathFollower follower;
    scene_read(world, node, SCENE_PATH_FOLLOWER, &follower);
    if (!orr_entity_get(world, follower.target, SCENE_PATH_NODE) ||
        !orr_entity_get(world, follower.target, SCENE_TRANSFORM)) {
        return;
    }
    if (follower.wait > 0) {
        count_down(game, &follower.wait);
        orr_entity_set(world, node, SCENE_PATH_FOLLOWER, &follower);
        return;
    }
    bool walks = orr_entity_get(world, node, SCENE_CHARACTER);
    vec3s position = runtime_position(game, node);
    vec3s way = glms_vec3_sub(runtime_position(game, follower.target), position);
    way.y = walks ? 0 : way.y;
    float speed = fmaxf(physics_tame(follower.speed), 0), distance = glms_vec3_norm(way);
    float stride = speed * orr_time_step(game);
    bool arrives = distance <= (walks ? fmaxf(stride, ARRIVAL_DISTANCE) : stride);
    if (walks) {
        orr_character_walk(game, node, glms_vec3_scale(way, arrives ? 0 : speed / distance).raw);
    } else {
        orr_node_set_position(game, node,
                              physics_advance(position, way, arrives ? 1 : stride / distance).raw);
    }
    if (arrives) {
        arrive(game, node, &follower);
    } else if (follower.faces && hypotf(way.x, way.z) > 1e-3f) {
        runtime_turn_to(game, node, atan2f(way.x, way.z), TURN_SPEED * orr_time_step(game));
    }
}

void runtime_followers_steer(OrrGame *game) {
    run_each(game, SCENE_PATH_FOLLOWER, run_follower);
}

// Pickups

static void set_taken(OrrGame *game, OrrEntity node, OrrItemPickup *pickup, bool taken) {
    pickup->taken = taken;
    pickup->wait = taken ? pickup->respawn : 0;
    orr_entity_set(game->world, node, SCENE_ITEM_PICKUP, pickup);
    orr_entity_set(game->world, node, SCENE_VISIBILITY, &(SceneVisibility){!taken});
}

static void offer(OrrGame *game, OrrEntity node, OrrItemPickup *pickup, OrrEntity player) {
    float girth;
    vec3s position = runtime_position(game, node);
    vec3s nearest = runtime_nearest_point(game, player, position, &girth);
    if (pickup->taken || !(glms_vec3_distance(nearest, position) <= pickup->radius + girth)) {
        return;
    }
    set_taken(game, node, pickup, true);
    orr_item_add(game, orr_name_length(pickup->item) ? orr_name_text(pickup->item) : "item",
                 pickup->amount);
    orr_event_send(game, &(OrrEvent){orr_name("pickup"),
                                     node,
                                     player,
                                     {position.x, position.y, position.z},
                                     .value = (float)pickup->amount});
    if (orr_name_length(pickup->sound)) {
        orr_sound_play(game,
                       &(OrrSoundDesc){orr_name_text(pickup->sound), .node = node, .near = 5});
    }
}

void runtime_pickups_step(OrrGame *game) {
    OrrWorld *world = game->world;
    EntityArray pickups = {0}, players = {0};
    scene_gather(world, SCENE_ITEM_PICKUP, &pickups);
    scene_gather(world, SCENE_PLAYER_CONTROL, &players);
    BASE_EACH (node, &pickups) {
        OrrItemPickup pickup;
        scene_read(world, *node, SCENE_ITEM_PICKUP, &pickup);
        if (!orr_entity_child_count(world, *node) && !orr_entity_get(world, *node, SCENE_MESH)) {
            runtime_add_stand_in(game, *node, SCENE_ITEM_PICKUP);
        }
        if (pickup.taken && pickup.respawn > 0 && count_down(game, &pickup.wait)) {
            set_taken(game, *node, &pickup, false);
            orr_event_send(game, &(OrrEvent){orr_name("spawn"), *node, *node});
        } else if (pickup.taken && pickup.respawn > 0) {
            orr_entity_set(world, *node, SCENE_ITEM_PICKUP, &pickup);
        } else if (!pickup.taken && pickup.spin != 0) {
            orr_node_rotate(game, *node, (float[]){0, 1, 0}, pickup.spin * orr_time_step(game));
        }
        BASE_EACH (player, &players) {
            offer(game, *node, &pickup, *player);
        }
    }
    base_array_free(&pickups);
    base_array_free(&players);
}
