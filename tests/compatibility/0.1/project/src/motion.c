/// Nodes, physics, animation and zones.
#include "frozen.h"

static OrrEntity place(OrrGame *game, const char *name, float x, OrrComponent component) {
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, name);
    orr_node_set_position(game, node, (float[]){x, 0.5f, 0});
    orr_entity_set(orr_game_world(game), node, component, NULL);
    return node;
}

static const void *get(OrrGame *game, const char *name, OrrComponent component) {
    return orr_entity_get(orr_game_world(game), find(game, name), component);
}

static void use_nodes(OrrGame *game) {
    OrrEntity eye = place(game, "camera", 0, ORR_CAMERA);
    orr_node_set_name(game, eye, "eye");
    EXPECT(is_text(orr_node_name(game, eye), "eye"));
    orr_scene_set_camera(game, eye);
    orr_node_look_at(game, eye, (float[]){0, 0.5f, -1});
    orr_node_rotate(game, eye, (float[]){0, 1, 0}, 3.14159265f / 2);
    float position[3];
    OrrEntity lamp = orr_prefab_spawn(game, "prefabs/lamp.gltf", eye, (float[]){0, 0, -2});
    orr_node_position(game, orr_node_find(game, lamp, "bulb"), position);
    EXPECT(is_near(position[1], 2) && is_near(position[2], -2));
}

const Stop nodes_stop = {use_nodes};

static void push(OrrGame *game) {
    OrrEntity crate = place(game, "crate", 50, ORR_COLLIDER);
    orr_entity_set(orr_game_world(game), crate, ORR_COLLIDER,
                   &(OrrCollider){ORR_BOX, .size = {1, 1, 1}});
    orr_entity_set(orr_game_world(game), crate, ORR_RIGID_BODY,
                   &(OrrRigidBody){.weightless = true});
    orr_body_add_impulse(game, crate, (float[]){2, 0, 0}, NULL);
    orr_body_add_force(game, crate, (float[]){0, 0, 60}, NULL);
    orr_body_add_torque(game, crate, (float[]){0, 1, 0});
    orr_character_walk(game, place(game, "walker", 3, ORR_CHARACTER), (float[]){1, 0, 0});
}

static void check_pushed(OrrGame *game) {
    const OrrRigidBody *body = get(game, "crate", ORR_RIGID_BODY);
    EXPECT(is_near(body->velocity[0], 2) && is_near(body->velocity[2], 1));
    EXPECT(body->angular_velocity[1] > 0);
    OrrEntity walker = find(game, "walker");
    EXPECT(((const OrrTransform *)get(game, "walker", ORR_TRANSFORM))->translation[0] > 3.2f);
    EXPECT(orr_character_medium(game, walker) == ORR_IN_AIR && orr_character_jump(game, walker, 3));
    orr_character_rise(game, walker, 0);
    OrrHit hit;
    EXPECT(orr_physics_cast(game, &(OrrCast){{-4, 5, 4}, {-4, -5, 4}}, &hit) &&
           is_near(hit.position[1], 0.5f) && orr_entity_equal(hit.entity, find(game, "floor")));
}

const Stop physics_stop = {push, check_pushed};

static void animate(OrrGame *game) {
    OrrEntity door = find(game, "door");
    orr_animator_play(game, door, "Open", 0);
    orr_animator_set_parameter(game, door, 1);
    orr_animator_play_once(game, door, "Open", 0);
    EXPECT(orr_animator_add_event(game, door, "Open", 0.1f, "creak").index);
    orr_animator_stop(game, orr_animator_add_layer(game, door, ORR_NO_ENTITY), 0);
    OrrEntity torch = place(game, "torch", 0, ORR_LIGHT);
    orr_tween_start(game, &(OrrTweenDesc){torch, "light.range", {9}, 0.25f});
}

static void check_animated(OrrGame *game) {
    EXPECT(((const OrrAnimator *)get(game, "door", ORR_ANIMATOR))->finished);
    EXPECT(is_near(((const OrrTransform *)get(game, "door", ORR_TRANSFORM))->translation[1], 2));
    EXPECT(is_near(((const OrrLight *)get(game, "torch", ORR_LIGHT))->range, 9));
}

const Stop animation_stop = {animate, check_animated};

static void furnish(OrrGame *game) {
    place(game, "zone", -20, ORR_ZONE);
    orr_item_add(game, "gem", 2);
}

static void check_furnished(OrrGame *game) {
    EXPECT(orr_zone_weight(game, find(game, "zone"), (float[]){-20, 0.5f, 0}) == 1);
    EXPECT(orr_item_count(game, "gem") == 2 && !orr_level_player(game).index);
}

const Stop level_stop = {furnish, check_furnished};
