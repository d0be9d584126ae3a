#include "editor/hud/board.h"
#include "editor/play_support.h"
#include "editor/viewer.h"
#include "hud/input.h"
#include "scene/library.h"

#define assert_gets(harness, what, printed)                                                        \
    assert_string_equal(harness_run(harness, "get " what), printed)

/// The screen is 1280 by 720, at one point to a unit. /ui/a is at (100, 100) and is 200 by 100.
static Harness *open_board(void) {
    Harness *harness = harness_create(&(HarnessDesc){
        .script = "create /ui canvas; set /ui hud_canvas.scaling pixels;"
                  "create /ui/a image; set /ui/a hud_element.anchor 0 0;"
                  "set /ui/a hud_element.offset 100 100; set /ui/a hud_element.size 200 100;"
                  "create /ui/b image; set /ui/b hud_element.anchor 1 1;"
                  "set /ui/b hud_element.offset -101 -101; set /ui/b hud_element.size 80 80;"
                  "create /ui/list column; create /ui/list/one button; create /ui/list/two button;"
                  "create /ui/list/three button; select-none",
        .panel = "Game UI",
        .alone = true,
        .width = 1500,
        .height = 1000});
    driver_click(harness->driver, "Toolbar/Zoom");
    driver_click(harness->driver, "100%");
    return harness;
}

static UiPoint at(const Harness *harness, float x, float y) {
    UiRect screen = driver_rect(harness->driver, "Game UI/Screen");
    return (UiPoint){screen.x + x, screen.y + y};
}

static UiRect rect_of(const Harness *harness, const char *path) {
    const Board *board = editor_find_panel(harness->editor, "Game UI")->state;
    const HudBox *box = hud_find(board->hud, harness_entity(harness, path));
    assert_non_null(box);
    return board_place(board, box->rect, box->scale);
}

static void drag(Harness *harness, UiPoint from, float x, float y, Key modifier) {
    driver_wait(harness->driver, 1); // Or it may be a double click.
    viewer_drag(harness, from, (UiPoint){x, y}, MOUSE_LEFT, modifier);
}

TEST(a_drag_moves_in_one_step_snaps_and_can_be_cancelled) {
    Harness *harness = open_board();
    size_t steps = viewer_step_count(harness);
    drag(harness, at(harness, 150, 150), 41, 23, KEY_NONE);
    assert_gets(harness, "/ui/a hud_element.offset", "[140,124]");
    assert_int_equal(viewer_step_count(harness), steps + 1);

    drag(harness, at(harness, 200, 170), 0, 413, KEY_NONE); // To the top of /ui/b.
    assert_gets(harness, "/ui/a hud_element.offset", "[140,539]");

    driver_begin_drag(harness->driver, at(harness, 220, 590), at(harness, 400, 300));
    driver_press(harness->driver, "Escape");
    driver_move(harness->driver, at(harness, 420, 320));
    driver_mouse_up(harness->driver, MOUSE_LEFT);
    assert_gets(harness, "/ui/a hud_element.offset", "[140,539]");
    assert_string_equal(viewer_selected(harness), "a");
    assert_int_equal(viewer_step_count(harness), steps + 2);

    driver_press(harness->driver, "Right");
    driver_press(harness->driver, "Shift+Up");
    assert_gets(harness, "/ui/a hud_element.offset", "[141,529]");
    harness_run(harness, "undo");
    assert_gets(harness, "/ui/a hud_element.offset", "[141,539]");
    harness_destroy(harness);
}

TEST(resizing_holds_the_other_edges_whatever_the_anchor) {
    Harness *harness = open_board();
    harness_select(harness, "/ui/b");
    UiRect old = rect_of(harness, "/ui/b");
    drag(harness, (UiPoint){old.x + 80, old.y + 80}, 20, 40, KEY_NONE);
    UiRect wanted = {old.x, old.y, 100, 120}, now = rect_of(harness, "/ui/b");
    assert_memory_equal(&now, &wanted, sizeof now);

    harness_select(harness, "/ui/a");
    drag(harness, at(harness, 100, 100), -40, -4, KEY_SHIFT);
    assert_gets(harness, "/ui/a hud_element.size", "[240,120]");
    assert_gets(harness, "/ui/a hud_element.offset", "[60,80]");
    drag(harness, at(harness, 300, 140), -280, 0, KEY_NONE);
    assert_gets(harness, "/ui/a hud_element.size", "[1,120]");
    harness_destroy(harness);
}

TEST(an_anchor_changes_without_moving_unless_a_preset_takes_it_there) {
    Harness *harness = open_board();
    Driver *driver = harness->driver;
    harness_select(harness, "/ui/a");
    UiRect old = rect_of(harness, "/ui/a");
    drag(harness, at(harness, 0, 0), 636, 3, KEY_NONE);
    assert_gets(harness, "/ui/a hud_element.anchor", "[0.5,0]");
    driver_click(driver, "Toolbar/Anchors");
    driver_click_with(driver, "Bottom Wide", MOD_SHIFT);
    assert_gets(harness, "/ui/a hud_element.fill", "[1,0]");
    UiRect now = rect_of(harness, "/ui/a");
    assert_memory_equal(&now, &old, sizeof now);

    driver_click(driver, "Toolbar/Anchors");
    driver_click(driver, "Top Right");
    driver_click(driver, "Toolbar/Screen Size");
    driver_click(driver, "1024 × 768");
    UiRect screen = driver_rect(driver, "Game UI/Screen");
    now = rect_of(harness, "/ui/a");
    assert_float_equal(now.x + now.width, screen.x + screen.width, 0.01f);
    assert_float_equal(now.y, screen.y, 0.01f);
    assert_float_equal(screen.width / screen.height, 4.0f / 3, 0.001f);
    harness_destroy(harness);
}

TEST(a_marquee_takes_what_it_holds_and_those_line_up) {
    Harness *harness = open_board();
    drag(harness, at(harness, 50, 50), 1200, 650, KEY_NONE);
    assert_string_equal(viewer_selected(harness), "a b list");
    driver_click(harness->driver, "Toolbar/Align");
    driver_click(harness->driver, "Even Gaps Across");
    UiRect a = rect_of(harness, "/ui/a"), list = rect_of(harness, "/ui/list");
    assert_float_equal(list.x - a.x - a.width, rect_of(harness, "/ui/b").x - list.x - list.width,
                       1.1f);
    driver_click(harness->driver, "Toolbar/Align");
    driver_click(harness->driver, "Top Edges");
    assert_float_equal(rect_of(harness, "/ui/b").y, a.y, 0.01f);

    driver_press(harness->driver, "F");
    assert_true(rect_of(harness, "/ui/a").width > 220);
    driver_press(harness->driver, "Home");
    assert_true(driver_rect(harness->driver, "Game UI/Screen").width < 1500);

    harness_run(harness, "toggle-locked /ui/a");
    driver_click_at(harness->driver, ui_rect_center(rect_of(harness, "/ui/a")));
    assert_string_equal(viewer_selected(harness), "");
    harness_destroy(harness);
}

static void type_caption(Harness *harness, UiPoint point, const char *text) {
    driver_move(harness->driver, point);
    for (uint32_t clicks = 1; clicks <= 2; clicks++) {
        driver_send(harness->driver, (Event){EVENT_MOUSE_DOWN, .clicks = clicks, point.x, point.y});
        driver_send(harness->driver, (Event){EVENT_MOUSE_UP, .x = point.x, point.y});
        driver_settle(harness->driver);
    }
    driver_type(harness->driver, text);
}

TEST(in_a_column_a_drag_reorders_and_a_double_click_edits_the_text) {
    Harness *harness = open_board();
    UiPoint one = ui_rect_center(rect_of(harness, "/ui/list/one"));
    drag(harness, one, 0, rect_of(harness, "/ui/list/three").y - one.y, KEY_NONE);
    assert_string_equal(harness_run(harness, "tree /ui/list"),
                        "/ui/list/two\n/ui/list/one\n/ui/list/three");
    driver_press(harness->driver, "Down");
    assert_string_equal(harness_run(harness, "tree /ui/list"),
                        "/ui/list/two\n/ui/list/three\n/ui/list/one");
    driver_press(harness->driver, "Escape");
    assert_string_equal(viewer_selected(harness), "list");

    type_caption(harness, one, "Quit");
    driver_press(harness->driver, "Enter");
    assert_gets(harness, "/ui/list/two hud_label.text", "\"Quit\"");
    type_caption(harness, one, "Leave");
    driver_click_at(harness->driver, at(harness, 20, 600));
    type_caption(harness, one, "Never");
    driver_press(harness->driver, "Escape");
    assert_gets(harness, "/ui/list/two hud_label.text", "\"Leave\"");
    harness_destroy(harness);
}

TEST(a_drag_takes_an_element_to_another_row) {
    Harness *harness = open_board();
    harness_run(harness, "create /ui/bar row; set /ui/bar hud_element.anchor 0.5 1;"
                         "create /ui/bar/last button; select-none");
    UiPoint one = ui_rect_center(rect_of(harness, "/ui/list/one"));
    UiRect last = rect_of(harness, "/ui/bar/last");
    drag(harness, one, last.x + 10 - one.x, last.y + 10 - one.y, KEY_NONE);
    assert_string_equal(harness_run(harness, "tree /ui/bar"), "/ui/bar/one\n/ui/bar/last");
    harness_destroy(harness);
}

TEST(selecting_an_element_brings_the_board_forward_and_shows_it_though_hidden) {
    Harness *harness = harness_create(
        &(HarnessDesc){.script = "create /menu menu; create /menu/go button; toggle-visible /menu;"
                                 "create /crate cube"});
    harness_select(harness, "/menu/go");
    assert_true(driver_exists(harness->driver, "Game UI/Selection"));
    harness_select(harness, "/crate");
    assert_true(driver_exists(harness->driver, "Scene/Picture"));

    harness_run(harness,
                base_arena_format(test_arena(), "delete /crate; toggle-visible /menu; save %s",
                                  test_path("menu.gltf")));
    harness_destroy(harness);
    harness = harness_create(&(HarnessDesc){test_path("menu.gltf")});
    assert_true(driver_exists(harness->driver, "Game UI/Screen"));
    harness_run(harness,
                base_arena_format(test_arena(), "make-prefab %s /menu", test_path("part.gltf")));
    harness_select(harness, "/menu");
    assert_true(driver_exists(harness->driver, "Game UI/Screen"));
    harness_destroy(harness);
}

static bool has_focus(const OrrWorld *world) {
    const SceneHudState *state = orr_entity_get(world, scene_root(world), SCENE_HUD_STATE);
    return state && state->focused.index;
}

TEST(a_game_with_no_camera_is_clicked_and_typed_in_through_the_game_panel) {
    Harness *harness = harness_create(&(HarnessDesc){
        .script =
            "create /ui canvas; create /ui/name text-box; set /ui/name hud_element.anchor 1 1;"
            "set /ui/name hud_element.size 300 200; select-none"});
    Driver *driver = harness->driver;
    play_begin(harness, false);
    driver_click(driver, "Tabs/Hierarchy");
    driver_click_at(driver, driver_point(driver, "Game/Picture", 0.9f, 0.9f));
    PLAY_AWAIT(harness, has_focus(harness_world(harness)));
    driver_type(driver, "Zoë");
    PLAY_AWAIT(harness,
               strcmp(harness_run(harness, "get /ui/name hud_label.text"), "\"Zoë\"") == 0);
    ui_set_clipboard(editor_ui(harness->editor), " B");
    driver_press(driver, "Ctrl+V");
    PLAY_AWAIT(harness, strstr(harness_run(harness, "get /ui/name hud_label.text"), "Zoë B"));
    driver_press(driver, "Ctrl+A");
    PLAY_AWAIT(harness, hud_state(harness_world(harness)).mark == 0);
    driver_press(driver, "Ctrl+X");
    PLAY_AWAIT(harness, !strstr(harness_run(harness, "get /ui/name hud_label.text"), "Zoë"));
    assert_string_equal(ui_clipboard(editor_ui(harness->editor)), "Zoë B");
    play_stop(harness);
    assert_gets(harness, "/ui/name hud_label.text", "\"\"");
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_drag_moves_in_one_step_snaps_and_can_be_cancelled),
        cmocka_unit_test(resizing_holds_the_other_edges_whatever_the_anchor),
        cmocka_unit_test(an_anchor_changes_without_moving_unless_a_preset_takes_it_there),
        cmocka_unit_test(a_marquee_takes_what_it_holds_and_those_line_up),
        cmocka_unit_test(in_a_column_a_drag_reorders_and_a_double_click_edits_the_text),
        cmocka_unit_test(a_drag_takes_an_element_to_another_row),
        cmocka_unit_test(selecting_an_element_brings_the_board_forward_and_shows_it_though_hidden),
        cmocka_unit_test(a_game_with_no_camera_is_clicked_and_typed_in_through_the_game_panel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
