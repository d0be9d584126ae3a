/// Editing clips: keys, the preview, and what is saved.
#include "edit/desk.h"

#include "animation/animation.h"
#include "edit/keys/keys.h"
#include "gltf/gltf.h"
#include "scene/bounds.h"

#include <stdlib.h>
#include <string.h>

#define assert_prints(desk, script, text) assert_string_equal(desk_run(desk, script), text)

/// /door slides 4 m along X in the two seconds of "Open".
static Desk *open_door(void) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /door cube; create-clip Open /door\n"
                   "key Open 0 /door transform.translation\n"
                   "key Open 2 /door transform.translation 4 0 0");
    return desk;
}

static float x_at(Desk *desk, float seconds) {
    return strtof(desk_run(desk, "scrub Open %.9g; get /door transform.translation.x", seconds),
                  NULL);
}

static void play(Desk *desk, int ticks) {
    AnimationEvents events = {0};
    for (int i = 0; i < ticks; i++) {
        animation_step_animators(desk->world, 0.25f, &events);
    }
    base_array_free(&events);
}

/// Saves, checks that the file opens to the world at rest, and returns its text.
static const char *save_and_compare(Desk *desk, const char *name, const OrrRegistry *registry) {
    const char *path = test_path(name);
    desk_run(desk, "save %s", path);
    Desk *reopened = desk_open(&(EditDocumentDesc){path, .registry = registry});
    edit_playhead_stop(desk->document);
    assert_int_equal(desk_hash(reopened), desk_hash(desk));
    desk_close(reopened);
    return test_read(path);
}

TEST(each_key_has_its_own_interpolation) {
    Desk *desk = open_door();
    assert_float_equal(x_at(desk, 0.5f), 4 * 0.15625f, 1e-5f);
    desk_run(desk, "key-mode Open linear");
    assert_float_equal(x_at(desk, 0.5f), 1, 1e-6f);
    desk_run(desk, "key Open 3 /door transform.translation 8 0 0\n"
                   "key Open 4 /door transform.translation 0 0 0\n"
                   "key-mode Open constant 2; key-mode Open flat 3:4");
    assert_float_equal(x_at(desk, 0.5f), 1, 1e-5f);
    assert_float_equal(x_at(desk, 2.99f), 4, 1e-5f);
    assert_float_equal(x_at(desk, 3), 8, 0);
    assert_float_equal(x_at(desk, 3.25f), 8 - 8 * 0.15625f, 1e-5f);
    assert_prints(desk, "keys Open 1:3",
                  "2 /door transform.translation 4 0 0 constant\n"
                  "3 /door transform.translation 8 0 0 flat\n");
    desk_run(desk, "key-slopes Open 3 /door transform.translation out 16");
    assert_float_equal(x_at(desk, 3.5f), 4 + 16 * 0.125f, 1e-5f);
    assert_contains(save_and_compare(desk, "modes.gltf", NULL), "CUBICSPLINE");
    desk_close(desk);
}

TEST(smooth_keys_never_overshoot_and_turn_the_short_way) {
    Desk *desk = open_door();
    desk_run(desk, "key Open 2.1 /door transform.translation 40 0 0\n"
                   "key Open 4 /door transform.translation 40.1 0 0");
    float last = 0;
    for (int i = 0; i <= 200; i++) {
        float x = x_at(desk, (float)i / 50);
        assert_true(x >= last - 1e-4f && x <= 40.1001f);
        last = x;
    }
    desk_run(desk,
             "key Open 0 /door transform.rotation; key Open 1 /door transform.rotation 0 -1 0 -1");
    const char *y = desk_run(desk, "scrub Open 0.5; get /door transform.rotation.y");
    assert_float_equal(strtof(y, NULL), sinf(GLM_PIf / 8), 1e-5f);
    desk_close(desk);
}

TEST(every_edit_is_one_step_that_undoes_exactly) {
    static const char *const edits[] = {
        "move-keys Open 1 2",    "stretch-keys Open 2 0", "copy-keys Open; paste-keys Open 7",
        "key-mode Open linear",  "delete-keys Open 7:20", "clip-rate Open 24",
        "clip-loop Open off",    "key Open 1 /door",      "key-vertices Open 1 /door 0 1 0 0",
        "rename-clip Open Ajar",
    };
    Desk *desk = open_door();
    for (size_t i = 0; i < ORR_COUNT(edits); i++) {
        uint64_t before = desk_hash(desk);
        desk_run(desk, "scrub Open 1");
        desk_run(desk, "%s", edits[i]);
        edit_playhead_stop(desk->document);
        uint64_t after = desk_hash(desk);
        assert_int_not_equal(after, before);
        desk_run(desk, "undo");
        assert_int_equal(desk_hash(desk), before);
        desk_run(desk, "redo");
        assert_int_equal(desk_hash(desk), after);
    }
    assert_prints(desk, "get /door animator.clip; delete-clip Ajar; get /door animator.clip",
                  "\"Ajar\"\nnull\n");
    desk_close(desk);
}

TEST(keys_move_over_others_and_paste_onto_another_node) {
    Desk *desk = open_door();
    desk_run(desk, "create /gate; create-clip Swing; copy-keys Open; paste-keys Swing 1 /gate");
    assert_prints(desk, "keys Swing; get /gate animator.clip",
                  "1 /gate transform.translation 0 0 0 smooth\n"
                  "3 /gate transform.translation 4 0 0 smooth\n\"Swing\"\n");
    assert_prints(desk, "move-keys Open -2 2; keys Open",
                  "0 /door transform.translation 4 0 0 smooth\n");
    assert_prints(desk, "delete-keys Open all; keys Open", "");
    assert_prints(desk,
                  "set /door animator.clip \"Open=0, Swing = 2\"; rename-clip Swing Fly; get /door "
                  "animator.clip",
                  "\"Open=0, Fly = 2\"\n");
    save_and_compare(desk, "empty.gltf", NULL);
    desk_close(desk);
}

TEST(a_trigger_follows_the_clips_that_it_names) {
    Desk *desk = open_door();
    desk_run(desk, "create-clip Shut /door; key Shut 0 /door transform.translation\n"
                   "place /mat trigger; set /mat trigger_zone.target /door\n"
                   "set /mat trigger_zone.enter_clip Open; set /mat trigger_zone.exit_clip Shut\n"
                   "set /mat trigger_zone.event Open; rename-clip Open Slide; delete-clip Shut");
    assert_prints(desk, "get /mat trigger_zone.enter_clip", "\"Slide\"\n");
    assert_prints(desk, "get /mat trigger_zone.exit_clip", "null\n");
    assert_prints(desk, "get /mat trigger_zone.event", "\"Open\"\n");
    desk_close(desk);
}

TEST(a_preview_is_in_no_step_and_no_file) {
    Desk *desk = open_door();
    save_and_compare(desk, "door.gltf", NULL);
    uint64_t rest = desk_hash(desk);
    assert_float_equal(x_at(desk, 2), 4, 0);
    desk_run(desk, "set /door transform.translation.y 3");
    assert_false(edit_document_modified(desk->document));
    assert_prints(desk, "get /door transform.translation", "[4,3,0]\n");
    assert_prints(desk, "undo; get /door transform.translation", "[4,0,0]\n");
    desk_run(desk, "set /door transform.translation.y 3; scrub Open 1");
    assert_prints(desk, "get /door transform.translation", "[2,0,0]\n");
    save_and_compare(desk, "door.gltf", NULL);
    assert_int_equal(desk_hash(desk), rest);

    // A gizmo sends the whole of the posed transform, of which only the scale is meant.
    desk_run(desk, "scrub Open 2");
    OrrEntity door = desk_find(desk, "/door");
    SceneTransform scaled = {{4, 0, 0}, {0, 0, 0, 1}, {2, 2, 2}};
    desk_execute(desk, &(EditCommand){EDIT_TRANSFORM, &door, 1, .value = &scaled});
    assert_prints(desk,
                  "scrub Open off; get /door transform.translation; get /door transform.scale",
                  "[0,0,0]\n[2,2,2]\n");
    desk_run(desk, "scrub Open 1; set /door transform.translation.z 5; key Open 1 /door");
    assert_prints(desk, "keys Open 1", "1 /door transform.translation 2 0 5 smooth\n");
    desk_run(desk, "delete /door; undo; undo; undo; scrub Open off");
    assert_int_equal(desk_hash(desk), rest);
    desk_close(desk);
}

TEST(auto_key_turns_edits_into_keys_and_leaves_the_rest_pose) {
    Desk *desk = open_door();
    desk_run(desk, "scrub Open 1; auto-key Open on; set /door transform.scale.y 3; set /door "
                   "visibility.visible false");
    assert_prints(desk,
                  "keys Open all /door transform.scale; keys Open all /door visibility.visible",
                  "0 /door transform.scale 1 1 1 smooth\n1 /door transform.scale 1 3 1 smooth\n"
                  "0 /door visibility.visible 1 constant\n1 /door visibility.visible 0 constant\n");
    assert_prints(desk, "scrub Open off; get /door transform.scale; get /door visibility.visible",
                  "[1,1,1]\ntrue\n");
    desk_run(desk, "set /door visibility.visible false; key Open 2 /door visibility.visible");
    assert_prints(desk, "get /door visibility.visible", "false\n");
    desk_close(desk);
}

TEST(a_clip_that_does_not_loop_holds_its_last_pose_in_a_game) {
    Desk *desk = open_door();
    play(desk, 12);
    assert_prints(desk, "get /door transform.translation.x; clip-loop Open off", "2\n");
    play(desk, 12);
    assert_prints(desk, "get /door transform.translation.x; get /door animator.finished",
                  "4\ntrue\n");
    desk_close(desk);
}

typedef struct Trap {
    float pull[2];
    uint32_t state;
} Trap;

TEST(any_field_saves_as_a_pointer_and_plays_again) {
    static const char *const states[] = {"idle", "armed", "sprung", NULL};
    static const OrrField fields[] = {ORR_FIELD(Trap, pull, ORR_VEC2),
                                      ORR_FIELD(Trap, state, ORR_ENUM, .options = states)};
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    gltf_register(registry);
    assert_true(
        world_registry_add(registry, &(OrrComponentDesc){"trap", ORR_FIELDS(Trap, fields)}, NULL));
    Desk *desk = desk_open(&(EditDocumentDesc){.registry = registry});
    desk_run(desk, "create /twin light; create /lamp light; create /lamp/eye camera\n"
                   "create material:glow; add /lamp trap; create-clip Go /lamp\n"
                   "key Go 0 /lamp trap.pull; key Go 1 /lamp trap.pull 2 4\n"
                   "key Go 0 /lamp trap.state; key Go 0.5 /lamp trap.state sprung\n"
                   "key Go 0 /lamp light.color 1 0 0; key Go 0 /lamp/eye camera.fov 1\n"
                   "key Go 0 material:glow material.emissive_strength 3\n"
                   "key Go 0 /lamp/eye visibility.visible off");
    const char *text = save_and_compare(desk, "fields.gltf", registry);
    assert_contains(text, "\"/nodes/1/extensions/ORRERY_components/trap/pull\"");
    assert_contains(text, "\"/extensions/KHR_lights_punctual/lights/1/color\"");
    assert_contains(text, "\"/cameras/0/perspective/yfov\"");
    assert_contains(text, "/extensions/KHR_materials_emissive_strength/emissiveStrength\"");
    assert_contains(text, "\"/nodes/2/extensions/KHR_node_visibility/visible\"");
    assert_null(strstr(text, "\"pointer\":{"));
    desk_close(desk);

    // A program that doesn't know the game's component loses none of it.
    desk = desk_open(&(EditDocumentDesc){test_path("fields.gltf")});
    desk_run(desk, "rename /twin other; save");
    desk_close(desk);
    desk = desk_open(&(EditDocumentDesc){test_path("fields.gltf"), .registry = registry});
    desk_run(desk, "duplicate /lamp; delete /lamp");
    save_and_compare(desk, "copy.gltf", registry);
    play(desk, 2);
    assert_prints(desk, "get /lamp.001 trap", "{\"pull\":[1,2],\"state\":\"sprung\"}\n");
    desk_close(desk);
    world_registry_destroy(registry);
}

TEST(an_imported_clip_is_edited_in_place_and_the_rest_stays) {
    Desk *desk = desk_open(&(EditDocumentDesc){desk_rig_file()});
    const char *before = save_and_compare(desk, "rig.gltf", NULL);
    desk_run(desk, "scrub walk 0.3; copy-keys walk");
    assert_string_equal(save_and_compare(desk, "rig.gltf", NULL), before);
    char *anchor = base_arena_format(test_arena(), "%s", desk_run(desk, "keys walk all /anchor"));
    desk_run(desk, "move-keys walk 1 all /rig/hip/knee");
    assert_null(strstr(save_and_compare(desk, "rig.gltf", NULL), "key_modes"));
    assert_prints(desk, "keys walk all /anchor", anchor);
    desk_close(desk);
}

static size_t count_above(Desk *desk, const char *path, float height) {
    EditPositions positions = {0};
    edit_keys_vertex_positions(desk->world, desk_find(desk, path), &positions);
    size_t count = 0;
    BASE_EACH (position, &positions) {
        count += position->y > height;
    }
    base_array_free(&positions);
    return count;
}

TEST(keyed_vertices_become_morph_targets_of_that_mesh_alone) {
    Desk *desk = open_door();
    desk_run(
        desk,
        "create /other cube; key-vertices Open 1 /door 0 2 0 0; key-vertices Open 1 /door 0 2 0 0\n"
        "key-vertices Open 2 /door 0 4 0 0; scrub Open 1");
    assert_prints(desk, "keys Open all /door mesh.weights",
                  "0 /door mesh.weights 0 0 smooth\n1 /door mesh.weights 1 0 smooth\n"
                  "2 /door mesh.weights 0 1 smooth\n");
    assert_int_equal(count_above(desk, "/door", 3.4f), 3); // A cube's corner is on three faces.
    assert_int_equal(count_above(desk, "/door", 4.6f), 0);
    desk_run(desk, "scrub Open 2");
    assert_int_equal(count_above(desk, "/door", 7.4f), 3);
    assert_contains(desk_refuse(desk, "key Open 0 /other mesh.weights"), "no morph targets");
    assert_contains(save_and_compare(desk, "shape.gltf", NULL), "\"targets\"");
    assert_int_equal(count_above(desk, "/door", 1), 0);
    desk_close(desk);
}

TEST(bad_edits_say_why_and_change_nothing) {
    static const char *const cases[][2] = {
        {"create-clip Open", "already a clip"},
        {"key Shut 0 /door", "no clip \"Shut\""},
        {"key Open -1 /door", "a time must be"},
        {"key Open 0 /door name.text", "not made of numbers"},
        {"key Open 0 /door transform.scale 1 2", "takes 3 numbers"},
        {"key Open 0 /door transform.rotation 0 0 0 0", "quaternion"},
        {"key Open 0 material:default material.metallic 2", "from 0 to 1"},
        {"move-keys Open -1", "a time must be"},
        {"delete-keys Open 1", "no such keys"},
        {"paste-keys Open 0", "no keys have been copied"},
        {"clip-rate Open 0", "1"},
        {"key-vertices Open 1 /door 0 1 0 24", "no vertex 24"},
    };
    Desk *desk = open_door();
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_contains(desk_refuse(desk, cases[i][0]), cases[i][1]);
    }
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_key_has_its_own_interpolation),
        cmocka_unit_test(smooth_keys_never_overshoot_and_turn_the_short_way),
        cmocka_unit_test(every_edit_is_one_step_that_undoes_exactly),
        cmocka_unit_test(keys_move_over_others_and_paste_onto_another_node),
        cmocka_unit_test(a_trigger_follows_the_clips_that_it_names),
        cmocka_unit_test(a_preview_is_in_no_step_and_no_file),
        cmocka_unit_test(auto_key_turns_edits_into_keys_and_leaves_the_rest_pose),
        cmocka_unit_test(a_clip_that_does_not_loop_holds_its_last_pose_in_a_game),
        cmocka_unit_test(any_field_saves_as_a_pointer_and_plays_again),
        cmocka_unit_test(an_imported_clip_is_edited_in_place_and_the_rest_stays),
        cmocka_unit_test(keyed_vertices_become_morph_targets_of_that_mesh_alone),
        cmocka_unit_test(bad_edits_say_why_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
