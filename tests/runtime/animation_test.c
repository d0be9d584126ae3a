/// Animators, tweens and attachments, against known answers. A tick is 1/60 s.
#include "fixture.h"
#include "prefab/shelf.h"
#include "scene/animator.h"
#include "scene/materials.h"

#include <string.h>

#define assert_near(value, expected) assert_float_equal(value, (float)(expected), 1e-3f)

static OrrGame *game;
static OrrWorld *world;
static OrrEntity body, hips, arm;
static unsigned steps, finishes;

static unsigned count_events(const char *name) {
    unsigned count = 0;
    for (const OrrEvent *event = NULL; (event = orr_event_next(game, name, event));) {
        count++;
    }
    return count;
}

static void listen_for_events(OrrGame *running) {
    (void)running;
    steps += count_events("step");
    finishes += count_events("clip_finished") + count_events("tween_finished");
}

static void register_game(OrrGame *registering) {
    orr_game_add_system(registering, ORR_UPDATE, "listen", listen_for_events);
}

static OrrEntity add_clip(const char *name) {
    return scene_create_in(world, SCENE_CLIPS, name, (OrrValue){SCENE_CLIP});
}

/// Two keys, the first at time zero.
static OrrEntity add_channel(OrrEntity clip, SceneChannel channel, float seconds,
                             const float *values, size_t size) {
    channel.times = orr_blob_create((float[]){0, seconds}, 2 * sizeof(float));
    channel.values = orr_blob_create(values, size);
    OrrValue value = {SCENE_CHANNEL, &channel};
    OrrEntity entity = orr_entity_create(
        world, &(OrrEntityDesc){.parent = clip, .values = &value, .value_count = 1});
    orr_blob_release(channel.times);
    orr_blob_release(channel.values);
    return entity;
}

static void add_slide(OrrEntity clip, OrrEntity node, float seconds, float from, float to) {
    float values[] = {from, 0, 0, to, 0, 0};
    add_channel(clip, (SceneChannel){node, SCENE_TRANSLATION}, seconds, values, sizeof values);
}

static void start_with(const char *path) {
    game = fixture_start((RuntimeDesc){.path = path, .code.entry = register_game});
    world = orr_game_world(game);
    steps = finishes = 0;
}

static void start(void) {
    start_with(NULL);
    body = orr_node_create(game, ORR_NO_ENTITY, "Body");
    hips = orr_node_create(game, body, "Hips");
    arm = orr_node_create(game, hips, "Arm");
    add_slide(add_clip("Walk"), hips, 1, 0, 1);
    add_slide(add_clip("Run"), hips, 0.5f, 0, 3);
    add_slide(add_clip("Stand"), hips, 1, 10, 10);
    OrrEntity wave = add_clip("Wave");
    add_slide(wave, hips, 1, -4, -4);
    add_slide(wave, arm, 1, 2, 2);
}

static const OrrTransform *transform_of(OrrEntity node) {
    return orr_entity_get(world, node, ORR_TRANSFORM);
}

static float x_after(unsigned ticks, OrrEntity node) {
    fixture_run(game, ticks);
    return transform_of(node)->translation[0];
}

static void set_animator(OrrEntity node, OrrAnimator animator) {
    orr_entity_set(world, node, ORR_ANIMATOR, &animator);
}

TEST(a_clip_loops_at_its_speed_in_either_direction) {
    start();
    set_animator(body, (OrrAnimator){orr_name("Walk"), .speed = 2});
    assert_near(x_after(15, hips), 0.5);
    assert_near(x_after(21, hips), 0.2);
    set_animator(body, (OrrAnimator){orr_name("Walk"), .speed = -1, .progress = 0.25f});
    assert_near(x_after(30, hips), 0.75);
    runtime_destroy(game);
}

static uint64_t hash_of_crowd(unsigned threads) {
    Jobs *jobs = base_jobs_create(threads);
    game = fixture_start((RuntimeDesc){.code.entry = register_game, .jobs = jobs});
    world = orr_game_world(game);
    steps = 0;
    OrrEntity walk = add_clip("Walk"), first = ORR_NO_ENTITY;
    for (int i = 0; i < 100; i++) {
        body = orr_node_create(game, ORR_NO_ENTITY, "Body");
        hips = orr_node_create(game, body, "Hips");
        if (!first.index) {
            first = body;
            add_slide(walk, hips, 1, 0, 1);
        }
        set_animator(
            body, (OrrAnimator){orr_name("Walk"), .speed = 1 + (float)i / 99, .clips_from = first});
        orr_animator_add_event(game, body, "Walk", 0.1f, "step");
    }
    assert_near(x_after(15, hips), 0.5);
    assert_int_equal(steps, 100);
    uint64_t hash = fixture_hash(game);
    runtime_destroy(game);
    base_jobs_destroy(jobs);
    return hash;
}

TEST(a_crowd_moves_alike_on_any_number_of_threads) {
    assert_int_equal(hash_of_crowd(1), hash_of_crowd(4));
}

TEST(a_clip_played_once_holds_its_end_and_says_so_once) {
    start();
    orr_animator_play_once(game, body, "Run", 0);
    orr_animator_add_event(game, body, "Run", 0.5f, "step");
    assert_near(x_after(90, hips), 3);
    assert_int_equal(finishes, 1);
    assert_int_equal(steps, 1);
    orr_animator_play_once(game, body, "Run", 0);
    assert_near(x_after(10, hips), 1);
    runtime_destroy(game);
}

TEST(an_interrupted_fade_keeps_its_proportions) {
    start();
    orr_animator_play(game, body, "Stand", 1);
    assert_near(x_after(1, hips), 10);
    orr_animator_play(game, body, "Wave", 1);
    assert_near(x_after(30, hips), (10 - 4) / 2.0);
    assert_near(x_after(0, arm), 1);
    orr_animator_stop(game, body, 1);
    assert_near(x_after(30, hips), (10 - 4) / 4.0);
    assert_true(x_after(35, hips) == 0 && x_after(0, arm) == 0);
    runtime_destroy(game);
}

TEST(rotations_fade_the_short_way_round) {
    start();
    float turned[] = {0, -0.70711f, 0, -0.70711f, 0, -0.70711f, 0, -0.70711f};
    add_channel(add_clip("Turn"), (SceneChannel){arm, SCENE_ROTATION}, 1, turned, sizeof turned);
    orr_animator_play(game, body, "Stand", 0);
    fixture_run(game, 1);
    orr_animator_play(game, body, "Turn", 1);
    fixture_run(game, 30);
    const float *rotation = transform_of(arm)->rotation;
    assert_near(rotation[1] / rotation[3], tan(GLM_PI / 8));
    runtime_destroy(game);
}

TEST(a_blend_mixes_its_two_nearest_clips_in_step) {
    start();
    orr_animator_play(game, body, "Run = 3, Stand=0, Walk=1", 0);
    orr_animator_set_parameter(game, body, 2);
    assert_near(x_after(15, hips), (1 + 3) / 2.0 / 3); // A third of 0.75 s.
    orr_animator_set_parameter(game, body, -5);
    assert_near(x_after(1, hips), 10);
    runtime_destroy(game);
}

TEST(a_layer_moves_only_its_mask_by_its_weight) {
    start();
    orr_animator_play(game, body, "Stand", 0);
    OrrEntity layer = orr_animator_add_layer(game, body, arm);
    orr_animator_play(game, layer, "Wave", 0);
    assert_near(x_after(1, arm), 2);
    assert_near(x_after(0, hips), 10);
    orr_entity_set(world, layer, ORR_ANIMATION_LAYER, &(OrrAnimationLayer){.weight = 0.25f});
    assert_near(x_after(20, arm), 0.5);
    assert_near(x_after(0, hips), 0.75 * 10 - 0.25 * 4);
    runtime_destroy(game);
}

TEST(an_event_comes_once_a_loop) {
    start();
    orr_animator_play(game, body, "Walk", 0);
    orr_animator_add_event(game, body, "Walk", 0, "step");
    orr_animator_add_event(game, body, "Walk", 0.5f, "step");
    orr_animator_add_event(game, body, "Run", 0.1f, "step");
    fixture_run(game, 590);
    assert_int_equal(steps, 20);
    runtime_destroy(game);
}

TEST(root_motion_moves_the_node_across_loops_and_not_the_bone) {
    start();
    orr_node_rotate(game, body, (float[]){0, 1, 0}, GLM_PI_2f);
    set_animator(body, (OrrAnimator){orr_name("Run"), .speed = 1, .root_motion = hips});
    assert_near(x_after(100, hips), 0);
    assert_near(transform_of(body)->translation[2], -10);
    orr_entity_set(world, body, SCENE_CHARACTER, NULL);
    fixture_run(game, 1);
    assert_near(((const OrrCharacter *)orr_entity_get(world, body, SCENE_CHARACTER))->walk[2], -6);
    runtime_destroy(game);
}

TEST(a_chain_of_attachments_follows_in_the_same_tick) {
    start();
    OrrEntity flame = orr_node_create(game, ORR_NO_ENTITY, "Flame");
    OrrEntity torch = orr_node_create(game, ORR_NO_ENTITY, "Torch");
    orr_entity_set(world, flame, ORR_ATTACHMENT, &(OrrAttachment){torch, {0.5f}});
    orr_entity_set(world, torch, ORR_ATTACHMENT, &(OrrAttachment){arm, {2}});
    orr_animator_play(game, body, "Walk", 0);
    assert_near(x_after(15, flame), 2.75);
    runtime_destroy(game);
}

TEST(another_models_clips_bind_by_name) {
    start();
    OrrEntity other = orr_node_create(game, ORR_NO_ENTITY, "Other");
    OrrEntity other_arm = orr_node_create(game, other, "Arm");
    set_animator(other, (OrrAnimator){orr_name("Wave"), .speed = 1, .clips_from = body});
    assert_near(x_after(1, other_arm), 2);
    assert_near(x_after(0, arm), 0);
    runtime_destroy(game);
}

TEST(tweens_ease_take_over_and_go) {
    start();
    const char *field = "transform.translation";
    OrrEntity first =
        orr_tween_start(game, &(OrrTweenDesc){arm, field, {8}, 1, .ease = ORR_EASE_IN});
    OrrEntity second = orr_tween_start(game, &(OrrTweenDesc){arm, field, {4}, 1, .delay = 0.5f});
    assert_near(x_after(30, arm), 2);
    assert_near(x_after(30, arm), 3);
    assert_false(orr_entity_alive(world, first));
    assert_true(x_after(30, arm) == 4);
    assert_false(orr_entity_alive(world, second));
    OrrEntity third = orr_tween_start(
        game, &(OrrTweenDesc){arm, field, {0}, 1, .ease = ORR_EASE_NONE, .repeat = ORR_PING_PONG});
    assert_near(x_after(195, arm), 1);
    assert_int_equal(finishes, 1);
    orr_entity_destroy(world, arm);
    fixture_run(game, 1);
    assert_false(orr_entity_alive(world, third));
    runtime_destroy(game);
}

TEST(a_tween_rounds_and_clamps_as_the_schema_says) {
    start();
    orr_entity_set(world, arm, SCENE_COLLIDER, &(OrrCollider){ORR_SPHERE, .radius = 1});
    orr_tween_start(game, &(OrrTweenDesc){arm, "collider.layer", {41}, 1, .ease = ORR_EASE_NONE});
    fixture_run(game, 20);
    assert_int_equal(((const OrrCollider *)orr_entity_get(world, arm, SCENE_COLLIDER))->layer, 14);
    fixture_run(game, 40);
    assert_int_equal(((const OrrCollider *)orr_entity_get(world, arm, SCENE_COLLIDER))->layer, 31);
    runtime_destroy(game);
}

TEST(wrong_calls_are_named_and_change_nothing) {
    start();
    uint64_t hash = fixture_hash(game);
    fixture_listen();
    orr_animator_play(game, body, "Walk=0, Fly=1", 0);
    orr_animator_play_once(game, body, "Walk=slow", 0);
    orr_animator_add_layer(game, arm, hips);
    orr_tween_start(game, &(OrrTweenDesc){arm, "light.range"});
    orr_tween_start(game, &(OrrTweenDesc){arm, "name.text"});
    const char *heard = fixture_heard();
    assert_contains(heard, "orr_animator_play");
    assert_contains(heard, "Body has no clip \"Fly\"");
    assert_contains(heard, "\"Walk=slow\" is not a blend");
    assert_contains(heard, "mask is not below node");
    assert_contains(heard, "no component \"light\"");
    assert_contains(heard, "name.text is not made of numbers");
    assert_int_equal(fixture_hash(game), hash);
    runtime_destroy(game);
}

TEST(a_game_saved_in_a_fade_goes_on_the_same) {
    start();
    orr_animator_play(game, body, "Walk", 0);
    fixture_run(game, 7);
    orr_animator_play(game, body, "Wave", 1);
    orr_save_write(game, "fading");
    fixture_run(game, 1);
    float expected = x_after(20, hips);
    orr_save_read(game, "fading");
    fixture_run(game, 1);
    assert_true(x_after(20, orr_node_find(game, ORR_NO_ENTITY, "Hips")) == expected);
    runtime_destroy(game);
}

TEST(morph_weights_play_on_a_node_that_had_none) {
    start();
    orr_entity_set(world, arm, SCENE_MESH, NULL);
    float weights[] = {0, 1, 1, 0};
    add_channel(add_clip("Smile"), (SceneChannel){arm, SCENE_WEIGHTS}, 1, weights, sizeof weights);
    orr_animator_play(game, body, "Smile", 0);
    fixture_run(game, 15);
    const SceneMesh *mesh = orr_entity_get(world, arm, SCENE_MESH);
    assert_int_equal(orr_blob_size(mesh->weights), 2 * sizeof(float));
    assert_near(((const float *)orr_blob_data(mesh->weights))[1], 0.75);
    runtime_destroy(game);
}

#define POINT_AT(path)                                                                             \
    "{'sampler':0,'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':"    \
    "'" path "'}}}}"

#define COAT "/materials/0/extensions/KHR_materials_clearcoat/"

/// Its one sampler goes from 0 to 1 in a second.
static const char lamp_file[] =
    "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'materials':[{'name':'Glass',"
    "'extensions':{'KHR_materials_clearcoat':{}}}],"
    "'extensionsUsed':['KHR_materials_clearcoat','KHR_animation_pointer','KHR_lights_punctual'],"
    "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
    "'nodes':[{'name':'Bulb','extensions':{'KHR_lights_punctual':{'light':0}}}],"
    "'buffers':[{'byteLength':8,'uri':'data:application/octet-stream;base64,AAAAAAAAgD8='}],"
    "'bufferViews':[{'buffer':0,'byteLength':8}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'count':2,'type':'SCALAR'}],"
    "'animations':[{'name':'Glow','samplers':[{'input':0,'output':0}],'channels':["
    // clang-format off
    POINT_AT("/extensions/KHR_lights_punctual/lights/0/intensity") ","
    POINT_AT("/materials/0/pbrMetallicRoughness/roughnessFactor") ","
    POINT_AT(COAT "clearcoatFactor") ","
    POINT_AT(COAT "clearcoatNormalTexture/scale") ","
    POINT_AT(COAT "clearcoatTexture/extensions/KHR_texture_transform/rotation") ","
    POINT_AT("/materials/7/alphaCutoff") ","
    POINT_AT("/nodes/0/translation") "]}]}";
// clang-format on

TEST(pointers_play_on_an_instance_and_those_that_fit_nothing_are_skipped) {
    char *text = base_arena_format(test_arena(), "%s", lamp_file);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    start_with(NULL);
    OrrEntity lamp = orr_prefab_spawn(game, test_write("lamp.gltf", text), ORR_NO_ENTITY, NULL);
    OrrEntity bulb = orr_node_find(game, lamp, "Bulb");
    orr_animator_play(game, lamp, "Glow", 0);
    assert_near(x_after(15, bulb), 0);
    assert_near(((const OrrLight *)orr_entity_get(world, bulb, ORR_LIGHT))->intensity, 0.25);
    OrrEntity shared = prefab_holder(world, prefab_source_of(world, lamp), PREFAB_SHARED);
    const SceneMaterial *glass =
        orr_entity_get(world, orr_entity_first_child(world, shared), SCENE_MATERIAL);
    assert_near(glass->roughness, 0.25);
    const SceneClearcoat *coat =
        orr_entity_get(world, orr_entity_first_child(world, shared), SCENE_CLEARCOAT);
    assert_near(coat->weight, 0.25);
    assert_near(coat->normal_scale, 0.25);
    assert_near(coat->map.rotation, 0.25);
    runtime_destroy(game);
}

TEST(instances_of_one_file_play_apart) {
    const char *path = test_asset("kits/kaykit-adventurers/Knight.glb");
    if (!path) {
        skip();
    }
    start_with(NULL);
    OrrEntity legs[3];
    const char *clips[] = {"Running_A", "Idle=0, Running_A=-1", "Idle"};
    for (size_t i = 0; i < ORR_COUNT(legs); i++) {
        OrrEntity knight = orr_prefab_spawn(game, path, ORR_NO_ENTITY, NULL);
        legs[i] = orr_node_find(game, knight, "upperleg.l");
        orr_animator_play(game, knight, clips[i], 0);
        orr_animator_set_parameter(game, knight, -1);
    }
    fixture_run(game, 10);
    assert_memory_equal(transform_of(legs[0]), transform_of(legs[1]), sizeof(OrrTransform));
    assert_memory_not_equal(transform_of(legs[0]), transform_of(legs[2]), sizeof(OrrTransform));
    runtime_destroy(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_loops_at_its_speed_in_either_direction),
        cmocka_unit_test(a_crowd_moves_alike_on_any_number_of_threads),
        cmocka_unit_test(a_clip_played_once_holds_its_end_and_says_so_once),
        cmocka_unit_test(an_interrupted_fade_keeps_its_proportions),
        cmocka_unit_test(rotations_fade_the_short_way_round),
        cmocka_unit_test(a_blend_mixes_its_two_nearest_clips_in_step),
        cmocka_unit_test(a_layer_moves_only_its_mask_by_its_weight),
        cmocka_unit_test(an_event_comes_once_a_loop),
        cmocka_unit_test(root_motion_moves_the_node_across_loops_and_not_the_bone),
        cmocka_unit_test(a_chain_of_attachments_follows_in_the_same_tick),
        cmocka_unit_test(another_models_clips_bind_by_name),
        cmocka_unit_test(tweens_ease_take_over_and_go),
        cmocka_unit_test(a_tween_rounds_and_clamps_as_the_schema_says),
        cmocka_unit_test(wrong_calls_are_named_and_change_nothing),
        cmocka_unit_test(a_game_saved_in_a_fade_goes_on_the_same),
        cmocka_unit_test(morph_weights_play_on_a_node_that_had_none),
        cmocka_unit_test(pointers_play_on_an_instance_and_those_that_fit_nothing_are_skipped),
        cmocka_unit_test(instances_of_one_file_play_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
