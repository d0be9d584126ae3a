/// The Animation panel, the Inspector's diamonds and the vertex tool, used as a person would.
#include "editor/inspector_support.h"

#include "editor/keys/sheet.h"
#include "editor/viewer.h"

#define DOOR                                                                                       \
    "create /door cube; create-clip Open /door; key Open 0 /door transform.translation\n"          \
    "key Open 1 /door transform.translation 2 0 0; key Open 2 /door transform.translation 4 0 0"

static Harness *open_panel(const char *script) {
    return harness_create(&(HarnessDesc){.script = script, .panel = "Animation", .alone = true});
}

static KeysSheet *sheet_of(const Harness *harness) {
    ScriptCall call = {.row = script_table_find(editor_commands(harness->editor), "insert-key")};
    return editor_call_panel(&call)->state;
}

static void scrub_to(Harness *harness, float time) {
    UiPoint point = driver_point(harness->driver, "Ruler", 0.5f, 0.5f);
    driver_click_at(harness->driver, (UiPoint){keys_x(sheet_of(harness), time), point.y});
}

static void drag_by(Harness *harness, UiPoint from, float seconds, float down) {
    const KeysSheet *sheet = sheet_of(harness);
    UiPoint to = {from.x + keys_x(sheet, seconds) - keys_x(sheet, 0), from.y + down};
    driver_begin_drag(harness->driver, from, to);
}

static const char *key_times(Harness *harness) {
    const AnimationCurve *curve = &sheet_of(harness)->tracks.items[0].curve;
    const char *text = "";
    BASE_EACH (key, &curve->keys) {
        text = base_arena_format(test_arena(), "%s%g ", text, key->time);
    }
    return text;
}

TEST(a_field_is_keyed_from_the_inspector_and_then_by_auto_key) {
    Harness *harness =
        harness_create(&(HarnessDesc){.script = "create /door cube", .width = 1600, .height = 900});
    Driver *driver = harness->driver;
    driver_right_click(driver, "Inspector/Translation/X");
    driver_click(driver, "Field/Insert Key");
    assert_gets(harness, "/door animator.clip", "\"door clip\"");
    assert_shows(harness, "Inspector/Translation/Key", "keyed");
    scrub_to(harness, 1);
    assert_shows(harness, "Inspector/Translation/Key", "animated");
    size_t steps = support_step_count(harness);
    driver_fill(driver, "Inspector/Translation/X", "3");
    assert_shows(harness, "Inspector/Translation/Key", "changed");
    assert_int_equal(support_step_count(harness), steps);
    driver_click(driver, "Inspector/Translation/Key");
    scrub_to(harness, 0.5f);
    assert_shows(harness, "Inspector/Translation/X", "1.5");

    driver_click(driver, "Auto-Key");
    driver_fill(driver, "Inspector/Scale/Y", "2");
    assert_string_equal(harness_run(harness, "keys \"door clip\" 0.5"),
                        "0.5 /door transform.scale 1 2 1 smooth");
    driver_click(driver, "Animation/Preview");
    assert_gets(harness, "/door transform.translation", "[0,0,0]");

    harness_run(harness, "create /gate cube");
    driver_press(driver, "I");
    assert_gets(harness, "/gate animator.clip", "\"gate clip\"");
    harness_select(harness, "/door");
    assert_shows(harness, "Animation/Clip", "door clip");
    harness_destroy(harness);
}

TEST(keys_are_dragged_past_others_boxed_copied_and_deleted) {
    Harness *harness = open_panel(DOOR);
    Driver *driver = harness->driver;
    size_t steps = support_step_count(harness);
    UiPoint first = driver_point(driver, "Key 0", 0.5f, 0.5f);
    drag_by(harness, first, 1, 0);
    assert_string_equal(key_times(harness), "1 2 ");
    driver_move(driver, (UiPoint){keys_x(sheet_of(harness), 1.5f), first.y});
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(key_times(harness), "1 1.5 2 ");
    assert_true(driver_is(driver, "Key 45", UI_STATE_SELECTED));
    assert_int_equal(support_step_count(harness), steps + 1);
    drag_by(harness, driver_point(driver, "Key 30", 0.5f, 0.5f), -0.5f, 0);
    driver_press(driver, "Escape");
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_string_equal(key_times(harness), "1 1.5 2 ");

    drag_by(harness, (UiPoint){keys_x(sheet_of(harness), 0.8f), first.y + 40}, 0.9f, -48);
    driver_mouse_up(driver, MOUSE_LEFT);
    driver_press(driver, "Ctrl+C");
    driver_press(driver, "Ctrl+V");
    assert_string_equal(key_times(harness), "0 0.5 1 1.5 2 ");
    driver_right_click(driver, "Key 15");
    driver_click(driver, "Key Menu/Linear");
    assert_string_equal(harness_run(harness, "keys Open 0"),
                        "0 /door transform.translation 2 0 0 linear");
    driver_fill(driver, "Key Frame", "3");
    assert_string_equal(key_times(harness), "0.1 0.6 1 1.5 2 ");
    driver_click(driver, "Key 3");
    driver_press(driver, "Delete");
    assert_string_equal(key_times(harness), "0.6 1 1.5 2 ");
    harness_destroy(harness);
}

TEST(a_rotation_is_edited_as_angles_in_the_curves) {
    Harness *harness =
        open_panel("create /door; create-clip Open /door; key Open 0 /door transform.rotation\n"
                   "key Open 1 /door transform.rotation 0 1 0 1");
    Driver *driver = harness->driver;
    KeysSheet *sheet = sheet_of(harness);
    driver_click(driver, "View/Curves");
    driver_click(driver, "Rotation/Fold");
    driver_click(driver, "Y");
    driver_click(driver, "Key 30");
    assert_shows(harness, "Key Value", "90");
    driver_fill(driver, "Key Value", "60");
    const char *y = harness_run(harness, "scrub Open 1; get /door transform.rotation.y");
    assert_float_equal(strtod(y, NULL), 0.5, 1e-5);
    UiPoint handle = driver_point(driver, "In Tangent", 0.5f, 0.5f);
    driver_begin_drag(driver, handle, (UiPoint){keys_x(sheet, 0.5f), keys_y(sheet, 20)});
    driver_mouse_up(driver, MOUSE_LEFT);
    assert_float_equal(keys_shown(&sheet->tracks.items[0], 1, ANIMATION_SLOPE_IN, 1), 80, 1);
    assert_shows(harness, "Interpolation", "Free");
    harness_destroy(harness);
}

TEST(a_clip_plays_and_is_set_up_renamed_and_deleted) {
    Harness *harness = open_panel(DOOR);
    Driver *driver = harness->driver;
    driver_click(driver, "Loop");
    driver_fill(driver, "Rate", "10");
    size_t steps = support_step_count(harness);
    driver_click(driver, "Play Clip");
    driver_wait(driver, 3);
    assert_shows(harness, "Frame", "20");
    assert_gets(harness, "/door transform.translation.x", "4");
    driver_press(driver, "Down");
    driver_press(driver, "Right");
    assert_shows(harness, "Frame", "11");
    assert_int_equal(support_step_count(harness), steps);
    driver_click(driver, "Clip Actions");
    driver_click(driver, "Rename");
    driver_type(driver, "Slide");
    driver_press(driver, "Enter");
    assert_gets(harness, "/door animator.clip", "\"Slide\"");
    driver_click(driver, "Clip Actions");
    driver_click(driver, "Delete Clip");
    assert_true(driver_exists(driver, "Create Clip"));
    assert_gets(harness, "/door transform.translation.x", "0");
    harness_destroy(harness);
}

TEST(dragging_a_corner_keys_a_morph_target_in_one_step) {
    Harness *harness = harness_create(
        &(HarnessDesc){.script = "create /box cube; create-clip Grow /box; scrub Grow 1"});
    Driver *driver = harness->driver;
    driver_press(driver, "V");
    driver_click_at(driver, viewer_point(harness, VEC(0.5f, 0.5f, 0.5f)));
    assert_contains(driver_value(driver, "Vertices"), "3 of 24");
    size_t steps = support_step_count(harness);
    driver_drag_by(driver, "Move Y", 0, -30);
    assert_string_equal(harness_run(harness, "keys Grow"),
                        "0 /box mesh.weights 0 smooth\n1 /box mesh.weights 1 smooth");
    assert_int_equal(support_step_count(harness), steps + 1);
    EditPositions positions = {0};
    edit_keys_vertex_positions(harness_world(harness), harness_entity(harness, "/box"), &positions);
    size_t raised = 0;
    BASE_EACH (position, &positions) {
        raised += position->y > 0.55f && position->x == 0.5f && position->z == 0.5f;
    }
    assert_int_equal(raised, 3);
    base_array_free(&positions);
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_is_keyed_from_the_inspector_and_then_by_auto_key),
        cmocka_unit_test(keys_are_dragged_past_others_boxed_copied_and_deleted),
        cmocka_unit_test(a_rotation_is_edited_as_angles_in_the_curves),
        cmocka_unit_test(a_clip_plays_and_is_set_up_renamed_and_deleted),
        cmocka_unit_test(dragging_a_corner_keys_a_morph_target_in_one_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
