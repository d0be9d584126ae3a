/// Navigation, icons, outlines and the Game panel, none of which needs a picture.
#include "editor/viewer.h"

#include "base/math.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <string.h>

static const UiPoint empty_place = {200, 400};

static ViewportCamera camera_of(const Harness *harness) {
    return viewer_view(harness)->camera;
}

static vec3s eye_of(const Harness *harness) {
    return viewer_view(harness)->lens.eye;
}

static void choose(Harness *harness, const char *menu, const char *item) {
    driver_click(harness->driver, base_arena_format(test_arena(), "Scene/Toolbar/%s", menu));
    driver_click(harness->driver, base_arena_format(test_arena(), "%s/%s", menu, item));
}

TEST(the_middle_button_and_alt_orbit_and_with_shift_pan) {
    Harness *harness = viewer_open(NULL, false);
    ViewportCamera before = camera_of(harness);
    viewer_drag(harness, empty_place, (UiPoint){100, 40}, MOUSE_MIDDLE, KEY_NONE);
    assert_true(camera_of(harness).yaw < before.yaw && camera_of(harness).pitch > before.pitch);
    viewer_drag(harness, empty_place, (UiPoint){-100, -40}, MOUSE_LEFT, KEY_ALT);
    assert_float_equal(camera_of(harness).yaw, before.yaw, 1e-4);
    assert_near(camera_of(harness).pivot, before.pivot, 0);

    UiPoint from = viewer_point(harness, GLMS_VEC3_ZERO);
    viewer_drag(harness, empty_place, (UiPoint){80, -30}, MOUSE_MIDDLE, KEY_SHIFT);
    UiPoint to = viewer_point(harness, GLMS_VEC3_ZERO);
    assert_near(VEC(to.x - from.x, to.y - from.y, 0), VEC(80, -30, 0), 0.1f);

    base_cvar_set(editor_preferences(harness->editor), "viewport.middle_pans", true);
    viewer_drag(harness, empty_place, (UiPoint){-80, 30}, MOUSE_MIDDLE, KEY_NONE);
    assert_near(camera_of(harness).pivot, before.pivot, 1e-3f);
    harness_destroy(harness);
}

TEST(the_wheel_and_a_drag_zoom) {
    Harness *harness = viewer_open(NULL, false);
    driver_scroll(harness->driver, "Scene/View", 2);
    assert_float_equal(camera_of(harness).distance, 10 / 1.44f, 1e-3);
    viewer_drag(harness, empty_place, (UiPoint){0, 60}, MOUSE_RIGHT, KEY_ALT);
    assert_float_equal(camera_of(harness).distance, 10, 1e-3);
    harness_destroy(harness);
}

TEST(the_wheel_pans_with_shift_and_can_zoom_to_the_middle) {
    Harness *harness = viewer_open(NULL, false);
    Driver *driver = harness->driver;
    base_cvar_set(editor_preferences(harness->editor), "viewport.zoom_to_pointer", false);
    driver_move(driver, empty_place);
    driver_send(driver, (Event){EVENT_WHEEL, .delta_y = 1});
    assert_near(camera_of(harness).pivot, GLMS_VEC3_ZERO, 0);
    float distance = camera_of(harness).distance;
    driver_key_down(driver, KEY_SHIFT);
    driver_scroll(driver, "Scene/View", 1);
    assert_near(glms_vec3_normalize(camera_of(harness).pivot), viewer_view(harness)->lens.up,
                1e-4f);
    assert_true(camera_of(harness).distance == distance);
    harness_destroy(harness);
}

TEST(the_keypad_looks_from_each_side) {
    static const char *const keys[] = {"Pad 3",      "Ctrl+Pad 3", "Pad 7",
                                       "Ctrl+Pad 7", "Pad 1",      "Ctrl+Pad 1"};
    Harness *harness = viewer_open(NULL, false);
    for (size_t i = 0; i < ORR_COUNT(keys); i++) {
        vec3s back = GLMS_VEC3_ZERO;
        back.raw[i / 2] = i % 2 ? -1 : 1;
        driver_press(harness->driver, keys[i]);
        assert_near(viewer_view(harness)->lens.back, back, 1e-5f);
    }
    driver_press(harness->driver, "Pad 5");
    assert_false(camera_of(harness).orthographic);
    harness_destroy(harness);
}

TEST(the_sky_and_shadows_can_be_turned_off) {
    Harness *harness = viewer_open(NULL, false);
    const RenderSettings *settings = &viewer_view(harness)->picture.wanted;
    assert_true(settings->background == RENDER_BACKGROUND_SKY && !settings->no_shadows);
    choose(harness, "Shading", "Sky");
    choose(harness, "Shading", "Shadows");
    assert_true(settings->background == RENDER_BACKGROUND_FLAT && settings->no_shadows);
    harness_destroy(harness);
}

TEST(the_right_button_looks_and_flies_without_changing_the_tool) {
    Harness *harness = viewer_open(NULL, false);
    Driver *driver = harness->driver;
    vec3s start = eye_of(harness);
    viewer_drag(harness, empty_place, (UiPoint){60, 0}, MOUSE_RIGHT, KEY_NONE);
    assert_true(camera_of(harness).yaw < viewport_camera_default().yaw);
    assert_near(eye_of(harness), start, 1e-4f);

    ViewportLens lens = viewer_view(harness)->lens;
    const vec3s ways[] = {lens.back, lens.right, lens.up};
    driver_mouse_down(driver, MOUSE_RIGHT);
    for (int i = 0; i < 6; i++) {
        vec3s from = eye_of(harness);
        driver_key_down(driver, (Key) "wsadqe"[i]);
        driver_key_up(driver, (Key) "wsadqe"[i]);
        assert_near(glms_vec3_normalize(glms_vec3_sub(eye_of(harness), from)),
                    glms_vec3_scale(ways[i / 2], i % 2 ? 1 : -1), 1e-3f);
    }
    driver_mouse_up(driver, MOUSE_RIGHT);
    driver_send(driver, (Event){EVENT_KEY_DOWN, .key = 'e', .repeat = true});
    driver_key_up(driver, 'e');
    assert_true(driver_is(driver, "Scene/Move Tool", UI_STATE_SELECTED));
    assert_false(driver_exists(driver, "Actions/Create"));
    harness_destroy(harness);
}

TEST(a_right_click_opens_a_menu_of_actions) {
    Harness *harness = viewer_open("create /crate cube", false);
    harness_select(harness, "/crate");
    driver_right_click(harness->driver, "Scene/View");
    driver_click(harness->driver, "Actions/Delete");
    assert_string_equal(harness_run(harness, "tree"), "");
    harness_destroy(harness);
}

TEST(a_scene_opens_framed_whatever_its_size) {
    static const double sizes[] = {0.002, 2400};
    for (size_t i = 0; i < ORR_COUNT(sizes); i++) {
        double size = sizes[i];
        const char *path = test_path("sized.gltf");
        Harness *harness =
            viewer_open(base_arena_format(test_arena(),
                                          "create /box cube; set /box transform.scale %g %g %g; "
                                          "set /box transform.translation %g 0 0; save \"%s\"",
                                          size, size, size, 3 * size, path),
                        false);
        harness_destroy(harness);
        harness = harness_create(&(HarnessDesc){.path = path});
        assert_near(camera_of(harness).pivot, VEC((float)(3 * size), 0, 0), (float)size * 1e-4f);
        assert_true(camera_of(harness).distance > size && camera_of(harness).distance < 4 * size);
        harness_destroy(harness);
    }
}

TEST(switching_to_another_scene_frames_it) {
    const char *path = test_write(
        "two.gltf",
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]},{\"nodes\":[1]}],"
        "\"nodes\":[{},{\"camera\":0,\"translation\":[50,0,0]}],"
        "\"cameras\":[{\"type\":\"perspective\",\"perspective\":{\"yfov\":1,\"znear\":1}}]}");
    Harness *harness = harness_create(&(HarnessDesc){.path = path});
    assert_near(camera_of(harness).pivot, GLMS_VEC3_ZERO, 0);
    OrrWorld *world = harness_world(harness);
    OrrEntity root = scene_root(world), other = orr_entity_next_sibling(world, scene_active(world));
    const OrrField *field = orr_registry_get(orr_world_registry(world), SCENE_DOCUMENT)->fields;
    edit_post(harness_document(harness),
              &(EditCommand){EDIT_SET, &root, 1, .component = SCENE_DOCUMENT, .field = field,
                             .value = &other});
    driver_settle(harness->driver);
    driver_wait(harness->driver, 1);
    assert_near(camera_of(harness).pivot, VEC(50, 0, 0), 1e-3f);
    harness_destroy(harness);
}

TEST(f_glides_to_the_selection_and_home_to_everything) {
    Harness *harness = viewer_open(
        "create /near cube; create /far cube; set /far transform.translation 100 0 0", false);
    base_cvar_set(editor_preferences(harness->editor), "viewport.glide", true);
    harness_select(harness, "/far");
    editor_push_event(harness->editor, &(Event){EVENT_KEY_DOWN, .key = 'f'});
    for (int frame = 0; frame < 3; frame++) {
        driver_step(harness->driver);
    }
    assert_true(camera_of(harness).pivot.x > 0 && camera_of(harness).pivot.x < 99);
    driver_key_up(harness->driver, 'f');
    driver_wait(harness->driver, 1);
    assert_near(camera_of(harness).pivot, VEC(100, 0, 0), 1e-3f);
    assert_true(camera_of(harness).distance < 4);
    driver_press(harness->driver, "Home");
    driver_wait(harness->driver, 1);
    assert_near(camera_of(harness).pivot, VEC(50, 0, 0), 1e-3f);
    harness_destroy(harness);
}

TEST(following_keeps_up_with_the_active_node) {
    Harness *harness = viewer_open("create /car cube", false);
    harness_select(harness, "/car");
    driver_press(harness->driver, "Shift+F");
    harness_run(harness, "set /car transform.translation 30 0 5");
    assert_near(camera_of(harness).pivot, VEC(30, 0, 5), 1e-3f);
    driver_press(harness->driver, "Shift+F");
    harness_run(harness, "set /car transform.translation 0 0 0");
    assert_near(camera_of(harness).pivot, VEC(30, 0, 5), 1e-3f);
    harness_destroy(harness);
}

TEST(the_axis_widget_faces_a_side_and_orbiting_brings_perspective_back) {
    Harness *harness = viewer_open(NULL, false);
    Driver *driver = harness->driver;
    const RenderSettings *settings = &viewer_view(harness)->picture.wanted;
    driver_click(driver, "Axes/Front");
    assert_string_equal(driver_value(driver, "Axes/Projection"), "Front");
    assert_int_equal(settings->camera.projection, SCENE_ORTHOGRAPHIC);
    assert_int_equal(settings->grid, RENDER_GRID_XY);
    driver_click(driver, "Axes/Front");
    assert_string_equal(driver_value(driver, "Axes/Projection"), "Back");
    driver_press(driver, "Pad 7");
    assert_near(viewer_view(harness)->lens.back, GLMS_YUP, 1e-5f);
    driver_drag_by(driver, "Axes/Orbit", 0, -30);
    assert_string_equal(driver_value(driver, "Axes/Projection"), "Perspective");

    driver_click(driver, "Axes/Projection");
    viewer_drag(harness, empty_place, (UiPoint){50, 0}, MOUSE_MIDDLE, KEY_NONE);
    assert_string_equal(driver_value(driver, "Axes/Projection"), "Orthographic");
    harness_destroy(harness);
}

TEST(a_view_draws_only_when_what_it_shows_changes) {
    Harness *harness = viewer_open("create /crate cube", false);
    unsigned long draws = viewer_draws(harness, "Scene");
    driver_hover(harness->driver, "Scene/View");
    driver_press(harness->driver, "E");
    harness_run(harness, "rename /crate box");
    driver_wait(harness->driver, 5);
    assert_int_equal(driver_wait(harness->driver, 60), 0);
    assert_int_equal(viewer_draws(harness, "Scene"), draws);
    harness_run(harness, "set /box transform.translation 1 0 0");
    assert_int_equal(viewer_draws(harness, "Scene"), draws + 1);
    harness_destroy(harness);
}

TEST(a_draft_is_drawn_while_moving_and_refined_at_rest) {
    Harness *harness = viewer_open("create /crate cube", false);
    base_cvar_parse(editor_preferences(harness->editor), "viewport.draft", "Always", NULL);
    driver_scroll(harness->driver, "Scene/View", 1);
    assert_contains(driver_value(harness->driver, "Scene/Picture"), "draft");
    driver_wait(harness->driver, 1);
    assert_null(strstr(driver_value(harness->driver, "Scene/Picture"), "draft"));
    assert_int_equal(driver_wait(harness->driver, 60), 0);
    harness_destroy(harness);
}

TEST(each_view_has_its_own_camera_and_shading_and_shares_the_tool) {
    Harness *harness = viewer_open("create /crate cube", false);
    Driver *driver = harness->driver;
    driver_click(driver, "Window");
    driver_click(driver, "Another Scene Panel");
    assert_true(driver_exists(driver, "Scene 2/View"));
    ui_dock_place(editor_dock(harness->editor), "Scene 2", "Scene", DOCK_RIGHT, 0.5f);
    harness_select(harness, "/crate");
    driver_click(driver, "Scene 2/Axes/Top");
    driver_click(driver, "Scene 2/Shading");
    driver_click(driver, "Shading/Wireframe");
    driver_click(driver, "Scene 2/Scale Tool");
    const Viewport *second = editor_find_panel(harness->editor, "Scene 2")->state;
    assert_int_equal(second->picture.wanted.mode, RENDER_WIREFRAME);
    assert_int_equal(viewer_view(harness)->picture.wanted.mode, RENDER_LIT);
    assert_string_equal(driver_value(driver, "Scene 2/Projection"), "Top");
    assert_string_equal(driver_value(driver, "Scene/Projection"), "Perspective");
    assert_true(driver_exists(driver, "Scene/Gizmo/Uniform"));
    harness_screenshot(harness, "two_views");

    unsigned long draws = viewer_draws(harness, "Scene");
    driver_scroll(driver, "Scene 2/View", 1);
    assert_int_equal(viewer_draws(harness, "Scene"), draws);
    harness_destroy(harness);
}

TEST(icons_select_lights_and_cameras_unless_locked_or_hidden) {
    Harness *harness = viewer_open("create /rig; create /rig/lamp light; create /eye camera;"
                                   "set /eye transform.translation 3 0 0",
                                   false);
    Driver *driver = harness->driver;
    driver_click(driver, "Icons/lamp");
    assert_string_equal(viewer_selected(harness), "lamp");
    driver_click_with(driver, "Icons/eye", MOD_SHIFT);
    assert_string_equal(viewer_selected(harness), "eye lamp");
    driver_click_with(driver, "Icons/lamp", MOD_CTRL);
    assert_string_equal(viewer_selected(harness), "eye");
    harness_run(harness, "add /rig/lamp locked");
    driver_click(driver, "Icons/lamp");
    assert_string_equal(viewer_selected(harness), "");
    harness_run(harness, "set /rig visibility.visible false");
    assert_false(driver_exists(driver, "Icons/lamp"));
    harness_run(harness, "delete /eye");
    assert_false(driver_exists(driver, "Icons/eye"));
    harness_run(harness, "undo");
    assert_true(driver_exists(driver, "Icons/eye"));
    choose(harness, "Overlays", "Icons");
    assert_false(driver_exists(driver, "Icons/eye"));
    harness_destroy(harness);
}

TEST(of_thousands_of_lights_the_nearest_get_icons) {
    Harness *harness = viewer_open("create /first light", false);
    vec3s back = viewer_view(harness)->lens.back;
    for (int i = 5000; i > 0; i--) {
        vec3s position = glms_vec3_scale(back, (float)-i);
        const char *name = base_arena_format(test_arena(), "at %d", i);
        EditCommand create = {EDIT_CREATE, .object = EDIT_POINT_LIGHT, .position = &position,
                              .text = name};
        assert_true(edit_execute(harness_document(harness), &create, NULL));
    }
    driver_settle(harness->driver);
    assert_true(driver_exists(harness->driver, "Icons/at 1"));
    assert_true(driver_exists(harness->driver, "Icons/at 199"));
    assert_false(driver_exists(harness->driver, "Icons/at 200"));
    harness_destroy(harness);
}

TEST(probes_and_decals_have_icons_and_show_their_boxes_when_selected) {
    Harness *harness = viewer_open("create /room reflection-probe; create /stain decal;"
                                   "set /stain transform.translation 2 0 0",
                                   false);
    const Viewport *view = viewer_view(harness);
    driver_click(harness->driver, "Icons/stain");
    assert_int_equal(view->picture.wanted.line_count, 13);
    driver_click_with(harness->driver, "Icons/room", MOD_SHIFT);
    assert_string_equal(viewer_selected(harness), "room stain");
    assert_int_equal(view->picture.wanted.line_count, 13 + 12);
    harness_destroy(harness);
}

TEST(debug_shapes_show_for_the_selection_or_on_request) {
    Harness *harness = viewer_open("create /lamp light; set /lamp light.range 2; "
                                   "create /eye camera; create /crate cube",
                                   false);
    const Viewport *view = viewer_view(harness);
    assert_int_equal(view->picture.wanted.line_count, 0);
    harness_select(harness, "/lamp");
    size_t sphere = view->picture.wanted.line_count;
    assert_true(sphere > 0);
    BASE_EACH (line, &view->lines) {
        assert_float_equal(glms_vec3_norm(line->from), 2, 1e-4);
    }
    harness_select(harness, "/crate");
    choose(harness, "Overlays", "Bounds");
    assert_int_equal(view->picture.wanted.line_count, 12);
    choose(harness, "Overlays", "Light Ranges");
    assert_int_equal(view->picture.wanted.line_count, 12 + sphere);
    choose(harness, "Overlays", "Camera Frustums");
    assert_true(view->picture.wanted.line_count >= 24 + sphere);
    harness_run(harness, "set /lamp light.type spot");
    harness_screenshot(harness, "debug_shapes");
    choose(harness, "Overlays", "Grid");
    assert_int_equal(view->picture.wanted.grid, RENDER_GRID_OFF);
    harness_destroy(harness);
}

TEST(skeletons_show_their_joints) {
    const char *path =
        test_write("skin.gltf", "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],"
                                "\"nodes\":[{\"children\":[1]},{\"translation\":[0,1,0]}],"
                                "\"skins\":[{\"joints\":[0,1]}]}");
    Harness *harness = harness_create(&(HarnessDesc){.path = path});
    assert_false(driver_exists(harness->driver, "Scene/Skeletons"));
    choose(harness, "Overlays", "Skeletons");
    assert_string_equal(driver_value(harness->driver, "Scene/Skeletons"), "2 joints");
    harness_destroy(harness);
}

static RenderHighlight level_of(const Harness *harness, const char *path) {
    return viewport_outline_level(&viewer_view(harness)->shared.outline,
                                  harness_entity(harness, path));
}

TEST(an_outline_covers_descendants_as_they_come_and_go) {
    Harness *harness =
        viewer_open("create /cart; create /cart/wheel cube; create /load cube", false);
    harness_select(harness, "/cart");
    assert_int_equal(level_of(harness, "/cart/wheel"), RENDER_ACTIVE);
    assert_int_equal(level_of(harness, "/load"), RENDER_PLAIN);
    viewer_add_to_selection(harness, "/load");
    assert_int_equal(level_of(harness, "/cart/wheel"), RENDER_SELECTED);
    harness_select(harness, "/cart");
    harness_run(harness, "reparent /load /cart; reparent /cart/wheel /");
    assert_int_equal(level_of(harness, "/cart/load"), RENDER_ACTIVE);
    assert_int_equal(level_of(harness, "/wheel"), RENDER_PLAIN);
    harness_destroy(harness);
}

TEST(new_things_appear_in_front_of_the_view) {
    Harness *harness = viewer_open(NULL, false);
    viewer_drag(harness, empty_place, (UiPoint){400, -100}, MOUSE_MIDDLE, KEY_SHIFT);
    for (int looks_up = 0; looks_up < 2; looks_up++) {
        editor_invoke(harness->editor, "create-cube");
        driver_settle(harness->driver);
        OrrEntity made = edit_selection_active(harness_selection(harness));
        vec3s position = glms_vec3(scene_world_matrix(harness_world(harness), made).col[3]);
        position.y -= 0.5f; // It stands on the spot, rather than half inside it.
        UiPoint point = viewer_point(harness, position);
        UiPoint middle = ui_rect_center(driver_rect(harness->driver, "Scene/View"));
        assert_near(VEC(point.x, point.y, 0), VEC(middle.x, middle.y, 0), 1);
        assert_true(looks_up ? position.y > 0 : position.y == 0);
        viewer_drag(harness, empty_place, (UiPoint){0, -250}, MOUSE_RIGHT, KEY_NONE);
    }
    harness_destroy(harness);
}

static Harness *open_with_game(const char *script) {
    Harness *harness = viewer_open(script, false);
    ui_dock_place(editor_dock(harness->editor), "Game", "Scene", DOCK_RIGHT, 0.5f);
    driver_settle(harness->driver);
    return harness;
}

static void assert_sees_as_the_view_does(const Harness *harness, OrrEntity camera) {
    mat4s placement = scene_world_matrix(harness_world(harness), camera);
    assert_near(glms_vec3(placement.col[3]), eye_of(harness), 1e-3f);
    assert_near(glms_vec3_normalize(glms_vec3(placement.col[2])), viewer_view(harness)->lens.back,
                1e-3f);
}

TEST(an_empty_game_panel_creates_a_camera_at_the_view_in_one_step) {
    Harness *harness = open_with_game(NULL);
    harness_screenshot(harness, "game_empty");
    driver_click(harness->driver, "Game/Create Camera at View");
    assert_sees_as_the_view_does(harness, edit_selection_active(harness_selection(harness)));
    assert_true(driver_exists(harness->driver, "Game/Picture"));
    assert_false(driver_exists(harness->driver, "Game/Gizmo/X"));
    assert_int_equal(viewer_step_count(harness), 1);
    driver_press(harness->driver, "Ctrl+Z");
    assert_true(driver_exists(harness->driver, "Game/Create Camera at View"));
    harness_destroy(harness);
}

static void assert_letterboxed(const Harness *harness, float aspect) {
    UiRect picture = driver_rect(harness->driver, "Game/Picture");
    UiRect panel = driver_rect(harness->driver, "Panels/Game");
    assert_float_equal(picture.width / picture.height, aspect, 0.01);
    assert_float_equal(ui_rect_center(picture).x, ui_rect_center(panel).x, 1);
    assert_true(picture.width <= panel.width && picture.height <= panel.height);
}

TEST(the_game_panel_letterboxes_the_chosen_camera) {
    Harness *harness = open_with_game(
        "create /crate cube; create /wide camera; set /wide camera.aspect 2; create /rig;"
        "set /wide transform.translation 0 1 5; set /rig transform.scale 2 2 2;"
        "create /rig/tall camera; set /rig/tall camera.aspect 0.5");
    Driver *driver = harness->driver;
    assert_string_equal(driver_value(driver, "Game/Camera"), "wide");
    assert_letterboxed(harness, 2);
    driver_click(driver, "Game/Camera");
    harness_screenshot(harness, "game");
    driver_click(driver, "Cameras/tall");
    assert_letterboxed(harness, 0.5f);
    driver_click(driver, "Game/Aspect");
    driver_click(driver, "4:3");
    assert_letterboxed(harness, 4.0f / 3);

    driver_click(driver, "Game/Align Camera to View");
    assert_sees_as_the_view_does(harness, harness_entity(harness, "/rig/tall"));
    harness_run(harness, "delete /rig");
    assert_string_equal(driver_value(driver, "Game/Camera"), "wide");
    harness_destroy(harness);
}

TEST(the_view_and_the_selection_can_each_take_the_others_place) {
    Harness *harness = viewer_open("create /lamp light; create /eye camera; "
                                   "set /eye transform.translation 1 2 3",
                                   false);
    harness_select(harness, "/lamp");
    driver_press(harness->driver, "Ctrl+Shift+F");
    assert_sees_as_the_view_does(harness, harness_entity(harness, "/lamp"));
    harness_select(harness, "/eye");
    choose(harness, "Camera", "Align View to Selection");
    assert_near(eye_of(harness), VEC(1, 2, 3), 1e-4f);
    assert_sees_as_the_view_does(harness, harness_entity(harness, "/eye"));
    harness_destroy(harness);
}

TEST(a_software_driver_draws_a_heavy_scene_only_on_request) {
    Harness *harness = viewer_open("create /crate cube", true);
    Driver *driver = harness->driver;
    if (!gpu_info(editor_gpu(harness->editor))->software) {
        harness_destroy(harness);
        skip();
    }
    base_cvar_set(editor_preferences(harness->editor), "viewport.pause_above", 10e-6);
    driver_step(driver);
    assert_false(driver_exists(driver, "Scene/Notice"));
    unsigned long draws = viewer_draws(harness, "Scene");

    driver_click_at(driver, viewer_point(harness, GLMS_VEC3_ZERO));
    assert_string_equal(viewer_selected(harness), "crate");
    driver_scroll(driver, "Scene/View", 1);
    driver_wait(driver, 1);
    assert_contains(driver_value(driver, "Scene/Notice"), "Paused");
    assert_int_equal(viewer_draws(harness, "Scene"), draws);

    driver_click(driver, "Scene/Draw");
    assert_int_equal(viewer_draws(harness, "Scene"), draws + 1);
    assert_false(driver_exists(driver, "Scene/Notice"));
    assert_string_equal(viewer_selected(harness), "crate");
    harness_destroy(harness);
}

static bool paints(Harness *harness) {
    uint64_t passes = gpu_stats(editor_gpu(harness->editor)).passes;
    editor_paint(harness->editor);
    return gpu_stats(editor_gpu(harness->editor)).passes > passes;
}

TEST(a_frame_is_painted_only_if_it_looks_different) {
    Harness *harness = viewer_open("create /crate cube", false);
    driver_move(harness->driver, driver_point(harness->driver, "Scene/View", 0.1f, 0.8f));
    assert_true(paints(harness));
    driver_move(harness->driver, driver_point(harness->driver, "Scene/View", 0.2f, 0.8f));
    assert_false(paints(harness));

    harness_run(harness, "set /crate transform.translation 1 0 0");
    assert_true(paints(harness));
    // This time only the contents of the picture's texture differ.
    harness_run(harness, "set /crate transform.translation 2 0 0");
    assert_true(paints(harness));
    assert_false(paints(harness));

    driver_send(harness->driver, (Event){.kind = EVENT_RESIZE}); // As when it is uncovered.
    assert_true(paints(harness));
    harness_destroy(harness);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_middle_button_and_alt_orbit_and_with_shift_pan),
        cmocka_unit_test(the_wheel_and_a_drag_zoom),
        cmocka_unit_test(the_wheel_pans_with_shift_and_can_zoom_to_the_middle),
        cmocka_unit_test(the_keypad_looks_from_each_side),
        cmocka_unit_test(the_sky_and_shadows_can_be_turned_off),
        cmocka_unit_test(the_right_button_looks_and_flies_without_changing_the_tool),
        cmocka_unit_test(a_right_click_opens_a_menu_of_actions),
        cmocka_unit_test(a_scene_opens_framed_whatever_its_size),
        cmocka_unit_test(switching_to_another_scene_frames_it),
        cmocka_unit_test(f_glides_to_the_selection_and_home_to_everything),
        cmocka_unit_test(following_keeps_up_with_the_active_node),
        cmocka_unit_test(the_axis_widget_faces_a_side_and_orbiting_brings_perspective_back),
        cmocka_unit_test(a_view_draws_only_when_what_it_shows_changes),
        cmocka_unit_test(a_draft_is_drawn_while_moving_and_refined_at_rest),
        cmocka_unit_test(each_view_has_its_own_camera_and_shading_and_shares_the_tool),
        cmocka_unit_test(icons_select_lights_and_cameras_unless_locked_or_hidden),
        cmocka_unit_test(of_thousands_of_lights_the_nearest_get_icons),
        cmocka_unit_test(probes_and_decals_have_icons_and_show_their_boxes_when_selected),
        cmocka_unit_test(debug_shapes_show_for_the_selection_or_on_request),
        cmocka_unit_test(skeletons_show_their_joints),
        cmocka_unit_test(an_outline_covers_descendants_as_they_come_and_go),
        cmocka_unit_test(new_things_appear_in_front_of_the_view),
        cmocka_unit_test(an_empty_game_panel_creates_a_camera_at_the_view_in_one_step),
        cmocka_unit_test(the_game_panel_letterboxes_the_chosen_camera),
        cmocka_unit_test(the_view_and_the_selection_can_each_take_the_others_place),
        cmocka_unit_test(a_software_driver_draws_a_heavy_scene_only_on_request),
        cmocka_unit_test(a_frame_is_painted_only_if_it_looks_different),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
