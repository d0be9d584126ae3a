/// The Map, markers and the focus card, and the Hierarchy while a game churns.
#include "base/hash.h"
#include "editor/hierarchy_support.h"
#include "editor/map/map.h"
#include "editor/play_support.h"
#include "editor/viewer.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <stdlib.h>

// The map's grid

static void scatter(OrrWorld *world, uint64_t *random, float reach) {
    OrrEntity node = world_entity_at(world, base_random_below(random, world_index_limit(world)));
    uint32_t kind = orr_entity_get(world, node, SCENE_TRANSFORM) ? base_random_below(random, 8) : 0;
    if (kind == 7) {
        orr_entity_destroy(world, node);
    } else if (kind == 6) {
        orr_entity_set(world, node, SCENE_VISIBILITY, &(SceneVisibility){base_random(random) % 2});
    } else {
        SceneTransform transform = SCENE_IDENTITY;
        transform.translation[0] = base_random_between(random, -reach, reach);
        transform.translation[2] = base_random_between(random, -reach, reach);
        node = kind < 2 ? scene_create_node(world, scene_active(world), NULL) : node;
        orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
    }
}

static void check_grid(const OrrWorld *world, const MapGrid *grid, MapArea area) {
    size_t shown = 0, inside = 0, in_blocks = 0;
    IndexArray found = {0};
    assert_true(map_grid_gather(grid, area, SIZE_MAX, &found));
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        const SceneShown *state = orr_entity_get(world, world_entity_at(world, index), SCENE_SHOWN);
        mat4s matrix = scene_world_matrix(world, world_entity_at(world, index));
        vec2s position;
        assert_int_equal(map_grid_position(grid, index, &position), state && state->shown);
        if (state && state->shown) {
            assert_true(position.x == matrix.m30 && position.y == matrix.m32);
            shown++;
            inside += position.x >= area.min.x && position.x <= area.max.x &&
                      position.y >= area.min.y && position.y <= area.max.y;
        }
    }
    assert_int_equal(found.count, inside);
    assert_true(!inside || !map_grid_gather(grid, area, inside - 1, &found));
    MapBlockArray blocks = {0};
    map_grid_blocks(grid, (MapArea){{{-1e9f, -1e9f}}, {{1e9f, 1e9f}}}, area.max.x / 4, &blocks);
    BASE_EACH (block, &blocks) {
        in_blocks += block->count;
    }
    assert_int_equal(in_blocks, shown);
    base_array_free(&blocks);
    base_array_free(&found);
}

TEST(the_grid_always_holds_what_a_scan_finds_as_the_world_spreads) {
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    OrrWorld *world = world_create(&(WorldDesc){registry, .seed = 1});
    scene_create_root(world);
    scene_create_scene(world, "Scene");
    SceneTransforms *transforms = scene_transforms_create(world);
    MapGrid *grid = map_grid_create(world);
    uint64_t random = 1;
    for (int step = 1; step <= 100; step++) {
        float reach = (float)(step * step), left = base_random_between(&random, -reach, 0);
        for (int i = 0; i < 50; i++) {
            scatter(world, &random, reach);
        }
        scene_transforms_update(transforms);
        map_grid_update(grid);
        check_grid(world, grid, (MapArea){{{left, -reach / 3}}, {{reach / 2, reach}}});
    }
    map_grid_destroy(grid);
    scene_transforms_destroy(transforms);
    world_destroy(world);
    world_registry_destroy(registry);
}

// The Map panel

static UiPoint on_map(const Harness *h, float x, float z) {
    return map_to_screen(editor_find_panel(h->editor, "Map")->state, (vec2s){{x, z}});
}

TEST(the_map_shows_nodes_the_player_and_the_camera_and_shares_the_selection) {
    const char *script = "create /rock cube; set /rock transform.translation -5 0 -5;"
                         "create /hero; add /hero character; set /hero transform.translation 5 0 2;"
                         "create /eye camera; set /eye transform.translation 0 4 9";
    Harness *h = harness_create(&(HarnessDesc){.script = script, .panel = "Map"});
    driver_click(h->driver, "Map/Fit the Scene");
    assert_string_equal(driver_value(h->driver, "Map/Nodes"), "3 nodes");
    assert_string_equal(driver_value(h->driver, "Map/Player"), "hero");
    UiRect player = driver_rect(h->driver, "Map/Player"),
           eye = driver_rect(h->driver, "Map/Camera");
    assert_true(player.x > eye.x && player.y < eye.y);
    harness_screenshot(h, "map");
    driver_click_at(h->driver, on_map(h, -5, -5));
    assert_true(driver_is(h->driver, "Hierarchy/rock", UI_STATE_SELECTED));

    driver_drag_by(h->driver, "Map/View", 30, 0);
    assert_float_equal(driver_rect(h->driver, "Map/Player").x, player.x + 30, 8);
    assert_string_equal(hierarchy_selected(h), "rock");
    driver_click(h->driver, "Map/Follow the Selection or the Player");
    harness_run(h, "set /rock transform.translation 40 0 0");
    assert_float_equal(on_map(h, 40, 0).x, driver_point(h->driver, "Map/View", 0.5f, 0.5f).x, 1);
    driver_click(h->driver, "Hierarchy/Rail/mesh");
    assert_string_equal(driver_value(h->driver, "Map/Nodes"), "1 node");
    harness_destroy(h);
}

TEST(a_crowded_map_shows_density_until_it_is_zoomed_or_filtered) {
    Harness *h = harness_create(&(HarnessDesc){.script = "create /well light", .panel = "Map"});
    for (int i = 0; i < 3600; i++) {
        SceneTransform place = SCENE_IDENTITY;
        place.translation[0] = (float)(i % 60);
        place.translation[2] = floorf((float)i / 60);
        OrrWorld *world = harness_world(h);
        orr_entity_set(world, scene_create_node(world, scene_active(world), "tree"),
                       SCENE_TRANSFORM, &place);
    }
    harness_run(h, "rename /well spring");
    driver_click(h->driver, "Map/Fit the Scene");
    assert_contains(driver_value(h->driver, "Map/Nodes"), "Zoom in");
    driver_click_with(h->driver, "Hierarchy/Rail/light", MOD_SHIFT);
    assert_string_equal(driver_value(h->driver, "Map/Nodes"), "1 node");
    driver_scroll(h->driver, "Map/View", 8);
    assert_in_range(strtol(driver_value(h->driver, "Map/Nodes"), NULL, 10), 50, 400);
    harness_destroy(h);
}

// Picking

TEST(a_click_on_the_game_view_takes_a_marker_or_the_mesh_under_it) {
    const char *script =
        "create /wall cube; set /wall transform.translation 0 0 -3;"
        "set /wall transform.scale 3 3 1; create /spawn;"
        "set /spawn transform.translation -0.6 0.4 0; create /box; create /box/lid cube;"
        "set /box transform.translation 30 0 0;"
        "create /eye camera; set /eye transform.translation 0 0 5;"
        "set /eye transform.rotation 0 0 0 1; show-focus-card";
    Harness *h = harness_create(&(HarnessDesc){.script = script,
                                               .panel = "Game",
                                               .alone = true,
                                               .real_gpu = true,
                                               .width = 400,
                                               .height = 330});
    assert_false(driver_exists(h->driver, "Game/Icons/spawn"));
    driver_press(h->driver, "F4");
    UiPoint marker = driver_point(h->driver, "Game/Icons/spawn", 0.5f, 0.5f);
    UiPoint middle = driver_point(h->driver, "Game/Picture", 0.5f, 0.5f);
    assert_true(marker.x < middle.x && marker.y < middle.y);
    driver_click_at(h->driver, marker);
    assert_string_equal(hierarchy_selected(h), "spawn");
    driver_click(h->driver, "Game/Pick Meshes First");
    driver_click_at(h->driver, marker);
    assert_string_equal(hierarchy_selected(h), "wall");
    driver_press(h->driver, "Escape");
    assert_false(driver_exists(h->driver, "Game/Icons/spawn"));
    harness_destroy(h);
}

// A playing game

/// The barrel's brain goes through its states every second tick. Each tick spawns a node with a
/// name of its own at the top, and a spark.
static const char game[] =
    "#include <orrery/orrery.h>\n"
    "typedef struct Brain { uint32_t state; float health; } Brain;\n"
    "static const char *const states[] = {\"idle\", \"chase\", \"flee\", 0};\n"
    "static const OrrField fields[] = {ORR_FIELD(Brain, state, ORR_ENUM, .options = states),\n"
    "                                  ORR_FIELD(Brain, health, ORR_F32)};\n"
    "static OrrComponent brain;\n"
    "static void think(OrrGame *game) {\n"
    "    OrrWorld *world = orr_game_world(game);\n"
    "    uint32_t tick = orr_time_tick(game);\n"
    "    OrrEntity root = orr_scene_root(game), barrel = orr_node_find(game, root, \"barrel\");\n"
    "    orr_entity_set(world, barrel, brain, &(Brain){tick / 2 % 3, 100.0f - (float)tick});\n"
    "    OrrEntity node = orr_node_create(game, root, (char[]){(char)('a' + tick), 0});\n"
    "    orr_entity_move(world, node, root, orr_entity_first_child(world, root));\n"
    "    for (int i = 0; i < 30; i++) orr_node_create(game, root, \"spark\");\n"
    "}\n"
    "void orr_game_register(OrrGame *game) {\n"
    "    brain = orr_game_add_component(game, &(OrrComponentDesc){\"brain\", ORR_FIELDS(Brain, "
    "fields)});\n"
    "    orr_game_add_system(game, ORR_UPDATE, \"think\", think);\n"
    "}\n";

static Harness *play_thinker(const char *name) {
    const char *project = play_make_project(name);
    test_write(base_arena_format(test_arena(), "%s/src/game.c", name), game);
    Harness *h = harness_create(&(HarnessDesc){project});
    driver_click(h->driver, "Banner/Trust and Build");
    PLAY_AWAIT(h, orr_registry_find(orr_world_registry(harness_world(h)), "brain"));
    return h;
}

TEST(the_focus_card_gathers_fields_from_below_with_their_transitions) {
    Harness *h = play_thinker("card");
    harness_select(h, "/group");
    play_begin(h, true);
    for (int i = 0; i < 5; i++) {
        play_step(h);
    }
    assert_string_equal(driver_value(h->driver, "Focus/barrel/brain/health"), "96.00");
    assert_string_equal(driver_value(h->driver, "Focus/barrel/brain/health history"), "5");
    assert_string_equal(driver_value(h->driver, "Focus/state"), "flee");
    assert_string_equal(driver_value(h->driver, "Focus/state transition"), "chase → flee");
    assert_string_equal(driver_value(h->driver, "Focus/state transition[1]"), "idle → chase");
    harness_screenshot(h, "focus-card");

    harness_select(h, "/camera"); // Drops the samples, which leaves only the recording.
    harness_select(h, "/group");
    driver_click(h->driver, "Focus/state transition[1]");
    assert_string_equal(driver_value(h->driver, "Focus/health"), "98.00");
    assert_int_equal(driver_count(h->driver, "Focus/state transition"), 1);

    driver_click(h->driver, "Focus/Stay on This Entity");
    harness_select(h, "/crate");
    assert_string_equal(driver_value(h->driver, "Focus/Subject"), "group");
    driver_click(h->driver, "Focus/Filter Fields");
    driver_type(h->driver, "-HEALTH");
    assert_true(driver_exists(h->driver, "Focus/translation") &&
                !driver_exists(h->driver, "Focus/health"));
    driver_type(h->driver, " barrel");
    assert_true(driver_exists(h->driver, "Focus/barrel/transform/scale"));
    assert_false(driver_exists(h->driver, "Focus/group/transform/translation"));
    driver_press(h->driver, "Enter");

    driver_press(h->driver, "F4");
    driver_press(h->driver, "F");
    driver_wait(h->driver, 1);
    assert_near(viewer_view(h)->camera.pivot, viewer_position(h, "/crate"), 0.01f);
    assert_true(driver_is(h->driver, "Scene/Icons/crate", UI_STATE_SELECTED));
    harness_destroy(h);
}

TEST(rows_keep_their_place_and_state_while_a_game_spawns_and_through_play) {
    Harness *h = play_thinker("rows");
    driver_click(h->driver, "Hierarchy/group/Expand");
    driver_fill(h->driver, "Hierarchy/Highlight", "crate");
    play_begin(h, true);
    editor_invoke(h->editor, "step");
    PLAY_AWAIT(h, hierarchy_shows(h, "a/Spawned"));
    assert_true(hierarchy_shows(h, "barrel") && hierarchy_shows(h, "camera/Dimmed"));
    assert_false(hierarchy_shows(h, "camera/Spawned"));
    driver_click(h->driver, "Hierarchy/spark/Expand");
    driver_scroll(h->driver, "Hierarchy/Rows", -1);
    float y = driver_rect(h->driver, "Hierarchy/barrel").y;
    play_step(h);
    play_step(h);
    assert_float_equal(driver_rect(h->driver, "Hierarchy/barrel").y, y, 0.5f);
    assert_string_equal(driver_value(h->driver, "Hierarchy/spark/Members"), "×90");
    play_stop(h);
    assert_true(hierarchy_shows(h, "barrel") && hierarchy_shows(h, "camera/Dimmed"));
    harness_destroy(h);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_grid_always_holds_what_a_scan_finds_as_the_world_spreads),
        cmocka_unit_test(the_map_shows_nodes_the_player_and_the_camera_and_shares_the_selection),
        cmocka_unit_test(a_crowded_map_shows_density_until_it_is_zoomed_or_filtered),
        cmocka_unit_test(a_click_on_the_game_view_takes_a_marker_or_the_mesh_under_it),
        cmocka_unit_test(the_focus_card_gathers_fields_from_below_with_their_transitions),
        cmocka_unit_test(rows_keep_their_place_and_state_while_a_game_spawns_and_through_play),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
