#include "render/stage.h"

#include "base/math.h"
#include "scene/post.h"

#include <string.h>

#define assert_near(found, expected, slack)                                                        \
    assert_float_equal((float)(found), (float)(expected), (float)(slack))
#define LOOK(stage, look) STAGE_EDIT (stage, (stage)->scene, SCENE_POST, ScenePost, look)

/// A square that gives off this light, and reflects none.
static void add_lamp(Stage *stage, float x, float y, vec3s light) {
    OrrEntity glow = stage_matte(stage);
    STAGE_EDIT (stage, glow, SCENE_MATERIAL, SceneMaterial, material) {
        glm_vec3_copy(light.raw, material->emissive);
    }
    if (!stage->environment) {
        stage_surround(stage, 0, 0);
    }
    stage_square(stage, glow, x, y, 0);
}

static vec3s grey(float level) {
    return glms_vec3_fill(level);
}

static int channel(uint32_t color, int index) {
    return (int)(color >> 8 * index & 255);
}

/// Fills the picture with this light.
static void flood(Stage *stage, float radiance) {
    stage->settings.background = RENDER_BACKGROUND_SKY;
    stage_surround(stage, radiance, radiance);
}

/// How many different values of green the picture has.
static int count_levels(const Stage *stage) {
    bool seen[256] = {0};
    int count = 0;
    for (uint32_t i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        int green = channel(stage_pixel(stage, i, 0), 1);
        count += !seen[green];
        seen[green] = true;
    }
    return count;
}

STAGE_TEST(each_tone_map_follows_its_curve_and_leaves_what_is_unlit_alone) {
    // Light of 0.18 and of 2, worked out from each curve's formula.
    const int expected[][2] = {
        [SCENE_ACES] = {127, 242},     [SCENE_CLIP_TONES] = {118, 255},
        [SCENE_REINHARD] = {109, 213}, [SCENE_UNCHARTED2] = {100, 219},
        [SCENE_AGX] = {128, 224},      [SCENE_NEUTRAL] = {105, 250},
    };
    add_lamp(stage, -2, 2, grey(0.18f));
    add_lamp(stage, 2, 2, grey(2));
    stage_square(stage, stage_paint(stage, WHITE), -2, -2, 0);
    memcpy(stage->settings.background_color, (float[]){0.2f, 0.4f, 0.8f}, sizeof(float[3]));
    stage->settings.tone_map = RENDER_TONE_MAP_AUTO;
    for (size_t i = 0; i < ORR_COUNT(expected); i++) {
        LOOK(stage, look) {
            look->tone_map = (SceneToneMap)i;
        }
        assert_true(stage_draw(stage));
        assert_near(stage_brightness(stage, -2, 2), expected[i][0], 1.5);
        assert_near(stage_brightness(stage, 2, 2), expected[i][1], 1.5);
        assert_int_equal(stage_color(stage, -2, -2), WHITE);
        assert_int_equal(stage_color(stage, 2, -2), 0xffcc6633);
    }
}

STAGE_TEST(the_exposures_of_the_scene_and_the_view_add_up) {
    flood(stage, 4);
    LOOK(stage, look) {
        look->exposure = -2;
    }
    stage->settings.exposure = -1;
    stage_draw(stage);
    assert_color(stage, 0, 0, 0xffbcbcbc);
}

STAGE_TEST(light_is_not_clipped_before_it_is_blended) {
    add_lamp(stage, 0, 0, grey(2));
    stage_square(stage, stage_paint(stage, 0xc0000000), 0, 0, 1);
    stage_draw(stage);
    assert_color(stage, 0, 0, 0xffbbbbbb);
}

STAGE_TEST(only_light_above_the_threshold_blooms) {
    add_lamp(stage, -2, 0, (vec3s){{20, 0, 0}});
    add_lamp(stage, 2, 2, (vec3s){{0, 0.4f, 0}});
    stage_square(stage, stage_paint(stage, BLUE), 2, -2, 0);
    stage_draw(stage);
    assert_int_equal(stage_color(stage, -0.5f, 0), BLACK);
    LOOK(stage, look) {
        look->bloom = 0.1f;
    }
    stage_draw(stage);
    int near = channel(stage_color(stage, -0.5f, 0), 0),
        far = channel(stage_color(stage, 0.5f, 0), 0);
    assert_true(near > 60 && far > 0 && far < near / 2);
    assert_near(channel(stage_color(stage, -3.55f, 0), 0), near, 16);
    assert_int_equal(stage_color(stage, 0.8f, 2) >> 8, BLACK >> 8);
    assert_int_equal(stage_color(stage, 0.8f, -2) >> 8, BLACK >> 8);

    LOOK(stage, look) {
        look->bloom_spread = 1;
    }
    stage_draw(stage);
    assert_true(channel(stage_color(stage, 0.5f, 0), 0) > far + 5);

    stage->settings.background = RENDER_BACKGROUND_TRANSPARENT;
    stage_draw(stage);
    assert_int_equal(channel(stage_color(stage, -0.5f, 0), 0), 255);
    assert_in_range(channel(stage_color(stage, -0.5f, 0), 3), 40, 230);

    stage->settings.no_effects = true;
    stage_draw(stage);
    assert_int_equal(stage_color(stage, -0.5f, 0), 0);
}

STAGE_TEST(a_blended_unlit_colour_is_exact_on_a_transparent_background) {
    stage_square(stage, stage_paint(stage, 0x80204080), -2, 0, 0);
    add_lamp(stage, 2, 0, grey(1));
    stage->settings.background = RENDER_BACKGROUND_TRANSPARENT;
    stage->settings.tone_map = RENDER_REINHARD;
    LOOK(stage, look) {
        look->bloom = 0.001f;
    }
    for (int samples = 0; samples < 2; samples++) {
        stage->settings.no_antialiasing = !samples;
        stage_draw(stage);
        assert_color(stage, -2, 0, 0x806389bc); // The same, as sRGB.
        assert_color(stage, 2, 0, 0xffbcbcbc);
    }
}

STAGE_TEST(contrast_turns_about_middle_grey_and_saturation_keeps_luminance) {
    add_lamp(stage, -2, 2, grey(0.05f));
    add_lamp(stage, 0, 2, grey(0.214f));
    add_lamp(stage, 2, 2, grey(0.6f));
    add_lamp(stage, 0, -2, (vec3s){{1, 0, 0}});
    LOOK(stage, look) {
        look->contrast = 1.5f;
    }
    stage_draw(stage);
    assert_true(stage_brightness(stage, -2, 2) < 63 - 15);
    assert_color(stage, 0, 2, 0xff808080);
    assert_true(stage_brightness(stage, 2, 2) > 203 + 15);
    assert_color(stage, 0, -2, RED);
    LOOK(stage, look) {
        look->contrast = 1;
        look->saturation = 0;
    }
    stage_draw(stage);
    assert_color(stage, 0, -2, 0xff7f7f7f);
    assert_near(stage_brightness(stage, -2, 2), 63, 1.5);
}

STAGE_TEST(a_vignette_darkens_the_corners_and_not_the_middle) {
    flood(stage, 0.5f);
    LOOK(stage, look) {
        look->vignette = 0.8f;
    }
    stage_draw(stage);
    assert_color(stage, 0, 0, 0xffbcbcbc);
    assert_near(stage_brightness(stage, -3.95f, 3.95f), 89, 3);
    assert_near(stage_brightness(stage, 3.95f, -3.95f), 89, 3);
}

static double mean_green(const Stage *stage) {
    double sum = 0;
    for (uint32_t i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        sum += channel(stage_pixel(stage, i, 0), 1);
    }
    return sum / (STAGE_SIZE * STAGE_SIZE);
}

STAGE_TEST(dithering_shows_a_level_between_two_steps_and_grain_keeps_the_mean) {
    flood(stage, 0.1f);                // 89.04 on the display,
    stage->settings.exposure = 0.012f; // and now 89.4.
    stage_draw(stage);
    assert_int_equal(count_levels(stage), 2);
    assert_near(mean_green(stage), 89.4, 0.1);
    LOOK(stage, look) {
        look->dither = false;
    }
    stage_draw(stage);
    assert_int_equal(count_levels(stage), 1);
    LOOK(stage, look) {
        look->grain = 0.5f;
    }
    stage_draw(stage);
    assert_true(count_levels(stage) > 20);
    assert_near(mean_green(stage), 89.4, 0.7);
}

STAGE_TEST(aberration_fringes_edges_far_from_the_middle) {
    OrrEntity square = stage_square(stage, stage_paint(stage, WHITE), 2.5f, 2.5f, 0);
    stage_copy(stage, square, -1, -1, 0);
    LOOK(stage, look) {
        look->aberration = 1;
    }
    stage_draw(stage);
    uint32_t outside = stage_color(stage, 3.55f, 3);
    assert_true(channel(outside, 0) > channel(outside, 2) + 60);
    assert_color(stage, 0.05f, -0.05f, BLACK);
    assert_color(stage, 2.5f, 2.5f, WHITE);
}

/// Draws a slanted edge, and returns how many pixels are neither black nor white.
static size_t count_soft(Stage *stage, SceneAntialiasing method, float scale) {
    LOOK(stage, look) {
        look->antialiasing = method;
        look->render_scale = scale;
    }
    stage_draw(stage);
    assert_int_equal(stage->picture.width, STAGE_SIZE);
    assert_color(stage, 0, 0, WHITE);
    assert_color(stage, 3, 3, BLACK);
    return STAGE_SIZE * STAGE_SIZE - stage_count(stage, BLACK) - stage_count(stage, WHITE);
}

STAGE_TEST(antialiasing_and_the_render_scale_soften_an_edge) {
    OrrEntity square = stage_square(stage, stage_paint(stage, WHITE), 0, 0, 0);
    STAGE_EDIT (stage, square, SCENE_TRANSFORM, SceneTransform, transform) {
        memcpy(transform->rotation, glms_quat(0.15f, 0, 0, 1).raw, sizeof transform->rotation);
    }
    assert_int_equal(count_soft(stage, SCENE_ANTIALIASING_OFF, 1), 0);
    size_t sampled = count_soft(stage, SCENE_MSAA, 1);
    assert_in_range(sampled, 30, 70);
    size_t smoothed = count_soft(stage, SCENE_FXAA, 1);
    assert_in_range(smoothed, 30, 140);
    stage->settings.quality = RENDER_QUALITY_LOW;
    assert_int_equal(count_soft(stage, SCENE_ANTIALIASING_AUTO, 1), smoothed);
    stage->settings.quality = RENDER_QUALITY_MEDIUM;
    assert_int_equal(count_soft(stage, SCENE_ANTIALIASING_AUTO, 1), sampled);
    assert_in_range(count_soft(stage, SCENE_ANTIALIASING_OFF, 2), 20, 70);
    assert_in_range(count_soft(stage, SCENE_ANTIALIASING_OFF, 0.25f), 200, 400);
    assert_in_range(count_soft(stage, SCENE_MSAA_AND_FXAA, 0.5f), 140, 500);
    assert_true(orr_entity_equal(render_view_pick(stage->view, 38, 32, 0).entity, square));
    assert_false(render_view_pick(stage->view, 42, 32, 0).entity.index);
}

STAGE_TEST(the_edge_of_a_very_bright_lamp_is_still_smooth) {
    add_lamp(stage, 1.0f / 16, 0, grey(1000));
    stage->settings.tone_map = RENDER_REINHARD;
    stage_draw(stage);
    assert_near(stage_brightness(stage, 1.05f, 0), 188, 3);
}

// Occlusion culling.

/// Rows of cubes that touch nowhere, behind walls with slits between them, a
/// window that hides nothing and a wall with holes.
static OrrEntity build_town(Stage *stage) {
    const uint32_t colors[] = {RED, GREEN, BLUE, WHITE};
    OrrEntity cubes[ORR_COUNT(colors)];
    for (size_t i = 0; i < ORR_COUNT(colors); i++) {
        cubes[i] = stage_shape(stage, SCENE_CUBE, stage_paint(stage, colors[i]), 3);
        stage_move(stage, cubes[i], 3.01f * ((float)i - 1.5f), 0, 3);
    }
    for (int i = 0; i < 400; i++) {
        int column = i % 20, row = i / 20;
        stage_copy(stage, cubes[i * 7 % 3], (float)column * 1.5f - 15, (float)(i % 7) * 0.3f - 1,
                   (float)row * -1.5f);
    }
    OrrEntity sieve = stage_paint(stage, WHITE);
    STAGE_EDIT (stage, sieve, SCENE_MATERIAL, SceneMaterial, material) {
        material->alpha_mode = SCENE_MASK;
        material->base_color_map.texture = stage_texture(stage, (const uint32_t[]){0, RED, 0}, 3);
    }
    stage_square(stage, sieve, -1, 2.6f, 4);
    stage_square(stage, stage_paint(stage, 0x40ffffff), 1.5f, 2.6f, 4);
    return cubes[1];
}

STAGE_TEST(culling_changes_no_picture_along_a_path) {
    OrrEntity door = build_town(stage);
    RenderView *plain = render_view_create(stage->renderer);
    LOOK(stage, look) {
        look->occlusion_culling = SCENE_CULLING_ON;
    }
    size_t culled_count = 0, whole_count = 0;
    for (int step = 0; step < 24; step++) {
        // It walks up to the walls, through them and over the rows, and jumps back at step 18.
        float along = (float)(step % 18);
        vec3s eye = {{sinf(along) * 2, along * along / 60, 10 - along}};
        stage->settings.camera = render_camera_look_at(eye, (vec3s){{0, 0, -20}});
        stage->settings.camera.projection = step < 21 ? SCENE_PERSPECTIVE : SCENE_ORTHOGRAPHIC;
        stage->settings.camera.half_height = 4;
        stage->settings.width = step % 5 ? STAGE_SIZE : 91;
        stage->settings.no_antialiasing = step % 7 == 6;
        stage_move(stage, door, -1.505f, step % 4 == 3 ? 9 : 0, 3);
        stage_draw(stage);
        culled_count += render_view_count_drawn(stage->view);

        RenderSettings unculled = stage->settings;
        unculled.no_culling = true;
        render_view_draw(plain, &unculled);
        whole_count += render_view_count_drawn(plain);
        AssetImage expected = render_view_read(plain);
        assert_memory_equal(stage->picture.pixels, expected.pixels,
                            (size_t)expected.width * expected.height * 4);
        assert_true(stage_count(stage, BLACK) < (size_t)expected.width * expected.height);
        asset_image_free(&expected);
    }
    assert_in_range(culled_count, 1, whole_count / 2);
    render_view_destroy(plain);
}

STAGE_TEST(what_is_behind_a_wall_is_not_drawn_until_the_wall_goes) {
    OrrEntity wall = stage_shape(stage, SCENE_CUBE, stage_paint(stage, RED), 6);
    OrrEntity square = stage_square(stage, stage_paint(stage, GREEN), 3.5f, 0, -5);
    for (int i = 0; i < 20; i++) {
        stage_copy(stage, square, (float)i / 20, 0, (float)(-6 - i));
    }
    stage_draw(stage);
    assert_int_equal(render_view_count_drawn(stage->view), 22);
    LOOK(stage, look) {
        look->occlusion_culling = SCENE_CULLING_ON;
    }
    stage_draw(stage);
    assert_int_equal(render_view_count_drawn(stage->view), 2);
    assert_color(stage, 3.5f, 0, GREEN);
    orr_entity_destroy(stage->world, wall);
    stage_draw(stage);
    assert_int_equal(render_view_count_drawn(stage->view), 21);
    assert_color(stage, 0, 0, GREEN);
}

STAGE_TEST(what_shows_in_one_sample_through_a_slit_is_drawn) {
    const float quarter_pixel = 1.0f / 32;
    OrrEntity left = stage_shape(stage, SCENE_CUBE, stage_paint(stage, BLACK), 6);
    OrrEntity right = stage_copy(stage, left, 0, 0, 0);
    STAGE_EDIT (stage, right, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_fill(transform->scale, 6);
    }
    stage_square(stage, stage_paint(stage, WHITE), 0, 0, -5);
    LOOK(stage, look) {
        look->occlusion_culling = SCENE_CULLING_ON;
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        stage_move(stage, left, (float)quarter * quarter_pixel - 3, 0, 0);
        stage_move(stage, right, (float)(quarter + 1) * quarter_pixel + 3, 0, 0);
        stage_draw(stage);
        assert_near(stage_brightness(stage, 0.05f, 0), 137, 2);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(each_tone_map_follows_its_curve_and_leaves_what_is_unlit_alone),
        stage_test(the_exposures_of_the_scene_and_the_view_add_up),
        stage_test(light_is_not_clipped_before_it_is_blended),
        stage_test(only_light_above_the_threshold_blooms),
        stage_test(a_blended_unlit_colour_is_exact_on_a_transparent_background),
        stage_test(contrast_turns_about_middle_grey_and_saturation_keeps_luminance),
        stage_test(a_vignette_darkens_the_corners_and_not_the_middle),
        stage_test(dithering_shows_a_level_between_two_steps_and_grain_keeps_the_mean),
        stage_test(aberration_fringes_edges_far_from_the_middle),
        stage_test(antialiasing_and_the_render_scale_soften_an_edge),
        stage_test(the_edge_of_a_very_bright_lamp_is_still_smooth),
        stage_test(culling_changes_no_picture_along_a_path),
        stage_test(what_is_behind_a_wall_is_not_drawn_until_the_wall_goes),
        stage_test(what_shows_in_one_sample_through_a_slit_is_drawn),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
