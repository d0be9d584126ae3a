#include "base/math.h"
#include "level/terrain/terrain.h"
#include "render/frame.h"
#include "render/stage.h"

/// With layers of red, green and blue, and seen from above with -Z at the top.
static OrrEntity add_land(Stage *stage, LevelTerrainDesc desc) {
    OrrEntity land = scene_create_node(stage->world, stage->scene, "land");
    const OrrEntity layers[SCENE_TERRAIN_LAYERS] = {
        stage_paint(stage, RED), stage_paint(stage, GREEN), stage_paint(stage, BLUE)};
    OrrError error;
    assert_ok(level_terrain_generate(stage->world, land, &desc, layers, &error), &error);
    stage->settings.camera.placement =
        glms_rotate_x(glms_translate_make((vec3s){{0, 20, 0}}), -GLM_PI_2f);
    stage->settings.mode = RENDER_UNLIT;
    return land;
}

static void dab(Stage *stage, OrrEntity land, LevelStroke stroke, float x, float z) {
    stroke.point_count = 1;
    stroke.points[0] = (vec2s){{x, z}};
    level_stroke_apply(&stroke, stage->world, land);
}

STAGE_TEST(layers_blend_and_their_maps_repeat) {
    OrrEntity land =
        add_land(stage, (LevelTerrainDesc){.is_flat = true, .samples = 129, .size = 8});
    stage_draw(stage);
    assert_int_equal(stage_count(stage, RED), STAGE_SIZE * STAGE_SIZE);
    dab(stage, land, (LevelStroke){LEVEL_TERRAIN_PAINT, 1, 1, .layer = 1}, -2, -2);
    dab(stage, land, (LevelStroke){LEVEL_TERRAIN_PAINT, 1, 0.5f, .layer = 2}, 2, -2);
    stage_draw(stage);
    assert_color(stage, -2, 2, GREEN);
    assert_color(stage, 2, 2, 0xffbc00bcu);

    OrrEntity striped = stage_paint(stage, WHITE);
    OrrEntity texture = stage_texture(stage, (uint32_t[]){WHITE, BLUE}, 2);
    STAGE_EDIT (stage, texture, SCENE_TEXTURE, SceneTexture, value) {
        value->wrap_u = SCENE_REPEAT;
    }
    STAGE_EDIT (stage, striped, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = texture;
    }
    STAGE_EDIT (stage, land, SCENE_TERRAIN, SceneTerrain, terrain) {
        terrain->layers[0] = striped;
        terrain->repeats[0] = 2;
    }
    stage_draw(stage);
    assert_color(stage, 0.5f, -2, WHITE);
    assert_color(stage, 1.5f, -2, BLUE);
    assert_color(stage, -1.5f, -2, WHITE);
    assert_color(stage, -2, 2, GREEN);
}

STAGE_TEST(picking_finds_the_terrain_at_its_height_and_passes_through_holes) {
    OrrEntity land =
        add_land(stage, (LevelTerrainDesc){.is_flat = true, .samples = 129, .size = 8});
    dab(stage, land, (LevelStroke){LEVEL_TERRAIN_FLATTEN, 1, 1, 1.5f}, 2, 2);
    dab(stage, land, (LevelStroke){LEVEL_TERRAIN_CUT, 1}, 0, 0);
    stage_draw(stage);
    assert_color(stage, 0.5f, 0.5f, BLACK);
    assert_int_equal(render_view_pick(stage->view, 30, 34, 0).entity.index, 0);
    RenderHit hit = render_view_pick(stage->view, 48, 48, 0);
    assert_true(orr_entity_equal(hit.entity, land));
    assert_float_equal(hit.position.y, 1.5f, 1e-3f);

    dab(stage, land, (LevelStroke){LEVEL_TERRAIN_FILL, 2}, 0, 0);
    orr_entity_set(stage->world, land, SCENE_LOCKED, NULL);
    stage_draw(stage);
    assert_int_equal(stage_count(stage, RED), STAGE_SIZE * STAGE_SIZE);
    assert_int_equal(render_view_pick(stage->view, 48, 48, 0).entity.index, 0);
    orr_entity_destroy(stage->world, land);
    stage_draw(stage);
    assert_int_equal(stage_count(stage, BLACK), STAGE_SIZE * STAGE_SIZE);
}

/// Returns a bit for each level that the camera drew.
static uint32_t levels_drawn(const Stage *stage) {
    const RenderBatches *batches = &stage->renderer->batches;
    GpuDraw draws[SCENE_TILE_LEVELS];
    assert_int_equal(batches->draws.count, SCENE_TILE_LEVELS);
    gpu_buffer_read(stage->gpu, (GpuSlice){stage->renderer->draws, 0, sizeof draws}, draws);
    uint32_t levels = 0;
    for (size_t i = 0; i < SCENE_TILE_LEVELS; i++) {
        levels |= (uint32_t)(draws[i].instance_count > 0) << batches->draws.items[i].level;
    }
    return levels;
}

/// The camera looks down at ground that fills the view, so any background is a crack.
STAGE_TEST(no_crack_shows_between_levels_and_tiles_out_of_view_are_culled) {
    OrrEntity land =
        add_land(stage, (LevelTerrainDesc){.samples = 1025, .size = 600, .height = 12});
    STAGE_EDIT (stage, land, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_quatv(transform->rotation, 0.3f, GLM_YUP);
    }
    for (int i = 0; i < 12; i++) {
        dab(stage, land, (LevelStroke){LEVEL_TERRAIN_RAISE, 2, 0.1f * (float)i}, 9, -20 * (float)i);
    }
    stage->settings.width = stage->settings.height = 256;
    uint32_t levels = 0;
    for (int i = 0; i < 6; i++) {
        float height = 14 + 11 * (float)i;
        stage->settings.camera =
            render_camera_look_at((vec3s){{0, height, 150}}, (vec3s){{0, 0, 150 - 1.45f * height}});
        stage_draw(stage);
        for (size_t pixel = 0; pixel < (size_t)256 * 256; pixel++) {
            const uint8_t *color = &stage->picture.pixels[4 * pixel];
            assert_true(color[0] + color[1] >= 250);
        }
        uint32_t drawn = levels_drawn(stage);
        levels |= drawn & (drawn - 1) ? drawn : 0;
        assert_in_range(render_view_count_drawn(stage->view), 2, 128);
    }
    assert_int_equal(levels, (1 << SCENE_TILE_LEVELS) - 1);
}

STAGE_TEST(a_new_hill_is_lit_and_casts_a_shadow) {
    OrrEntity land =
        add_land(stage, (LevelTerrainDesc){.is_flat = true, .samples = 129, .size = 8});
    STAGE_EDIT (stage, land, SCENE_TERRAIN, SceneTerrain, terrain) {
        terrain->layers[0] = terrain->layers[1] = stage_matte(stage);
    }
    stage->settings.mode = RENDER_LIT;
    stage_surround(stage, 0, 0);
    stage_light(stage, (SceneLight){SCENE_DIRECTIONAL, {1, 1, 1}, 2}, (vec3s){{-2, 1, 0}},
                GLMS_VEC3_ZERO);
    stage_draw(stage);
    int level = stage_brightness(stage, 1, 0);
    assert_true(level > 60);
    dab(stage, land, (LevelStroke){LEVEL_TERRAIN_RAISE, 1.5f, 2}, -1.5f, 0);
    stage_draw(stage);
    assert_true(stage_brightness(stage, -2.5f, 0) > level + 20);
    assert_true(stage_brightness(stage, 1, 0) < 10);
    assert_in_range(stage_brightness(stage, 1, 3), level - 2, level + 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(layers_blend_and_their_maps_repeat),
        stage_test(picking_finds_the_terrain_at_its_height_and_passes_through_holes),
        stage_test(no_crack_shows_between_levels_and_tiles_out_of_view_are_culled),
        stage_test(a_new_hill_is_lit_and_casts_a_shadow),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
