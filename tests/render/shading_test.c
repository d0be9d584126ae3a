#include "base/log.h"
#include "base/math.h"
#include "render/stage.h"

/// What a display shows for a linear value, from 0 to 255.
static int encoded(float value) {
    return (int)lrintf(255 * (1.055f * powf(value, 1 / 2.4f) - 0.055f));
}

#define assert_near(found, expected, slack)                                                        \
    assert_in_range(found, (expected) - (slack), (expected) + (slack))

static OrrEntity add_wall(Stage *stage, OrrEntity material) {
    OrrEntity wall = stage_square(stage, material, 0, 0, 0);
    STAGE_EDIT (stage, wall, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_fill(transform->scale, 4);
    }
    return wall;
}

STAGE_TEST(white_surfaces_vanish_in_even_light) {
    OrrEntity paint = stage_matte(stage);
    stage_shape(stage, SCENE_SPHERE, paint, 7);
    stage_surround(stage, 0.5f, 0.5f);
    for (int i = 0; i < 4; i++) {
        STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
            material->metallic = (float)(i & 1);
            material->roughness = i & 2 ? 1 : 0.2f;
        }
        stage_draw(stage);
        assert_near(stage_brightness(stage, 0, 0), encoded(0.5f), 2);
        assert_near(stage_brightness(stage, 2.2f, 2.2f), encoded(0.5f), 2);
    }
}

STAGE_TEST(a_mirror_reflects_the_sky_where_a_matte_surface_averages_it) {
    OrrEntity paint = stage_matte(stage);
    stage_shape(stage, SCENE_SPHERE, paint, 7);
    stage_surround(stage, 1, 0);
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, -1.75f), encoded(0.25f), 8);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->metallic = 1;
        material->roughness = 0;
    }
    stage_draw(stage);
    assert_true(stage_brightness(stage, 0, 1.75f) > 250);
    assert_true(stage_brightness(stage, 0, -1.75f) < 30);
}

STAGE_TEST(a_point_light_falls_off_with_distance_and_a_spot_keeps_to_its_cone) {
    add_wall(stage, stage_matte(stage));
    stage_surround(stage, 0, 0);
    SceneLight point = {SCENE_POINT, {1, 1, 1}, .intensity = 2 * GLM_PIf};
    OrrEntity lamp = stage_light(stage, point, (vec3s){{0, 0, 2}}, glms_vec3_zero());
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(0.5f), 4);
    assert_near(stage_brightness(stage, -2, 0), encoded(0.25f * GLM_SQRT1_2f), 5);
    STAGE_EDIT (stage, lamp, SCENE_LIGHT, SceneLight, light) {
        light->type = SCENE_SPOT;
        light->inner_angle = 0.2f;
        light->outer_angle = 0.5f;
    }
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(0.5f), 4);
    assert_color(stage, -2, 0, BLACK);
    orr_entity_set(stage->world, lamp, SCENE_VISIBILITY, &(SceneVisibility){false});
    stage_draw(stage);
    assert_color(stage, 0, 0, BLACK);
}

STAGE_TEST(each_of_many_lights_reaches_its_own_patch) {
    add_wall(stage, stage_matte(stage));
    stage_surround(stage, 0, 0);
    for (int i = 0; i < 64; i++) {
        SceneLight light = {SCENE_POINT, .intensity = 1, .range = 0.5f};
        light.color[i % 3] = 1;
        vec3s place = {{(float)(i & 7) - 3.5f, (float)(i >> 3) - 3.5f, 0.2f}};
        stage_light(stage, light, place, glms_vec3_zero());
    }
    stage->settings.camera.fov = 2 * atanf(0.4f);
    for (int round = 0; round < 2; round++) {
        stage->settings.camera.projection = round ? SCENE_PERSPECTIVE : SCENE_ORTHOGRAPHIC;
        stage_draw(stage);
        for (int i = 0; i < 64; i++) {
            assert_color(stage, (float)(i & 7) - 3.5f, (float)(i >> 3) - 3.5f,
                         BLACK | 255u << i % 3 * 8);
        }
    }
}

STAGE_TEST(the_first_directional_light_casts_shadows_even_from_out_of_view) {
    OrrEntity paint = stage_matte(stage);
    add_wall(stage, paint);
    stage_square(stage, paint, 50, 2, 50);
    stage_surround(stage, 0, 0);
    SceneLight sun = {SCENE_DIRECTIONAL, {1, 1, 1}, .intensity = 2};
    stage_light(stage, sun, (vec3s){{1, 0, 1}}, glms_vec3_zero());
    stage_draw(stage);
    assert_color(stage, 0, 2, BLACK);
    int lit = stage_brightness(stage, 0, -2);
    assert_near(lit, encoded(2 * GLM_SQRT1_2f / GLM_PIf), 3);
    for (int i = -30; i < 30; i++) {
        assert_near(stage_brightness(stage, (float)i / 8, -1), lit, 1); // No surface shades itself.
    }
    stage->settings.no_shadows = true;
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 2), lit, 1);

    stage->settings.no_shadows = false;
    stage_light(stage, sun, (vec3s){{1, 0, 1}}, glms_vec3_zero());
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 2), lit, 1);
}

STAGE_TEST(a_shadow_is_as_dark_from_any_distance) {
    OrrEntity paint = stage_matte(stage);
    add_wall(stage, paint);
    stage_square(stage, paint, 3, 0, 3);
    stage_surround(stage, 0, 0);
    SceneLight sun = {SCENE_DIRECTIONAL, {1, 1, 1}, .intensity = 2};
    stage_light(stage, sun, (vec3s){{1, 0, 1}}, glms_vec3_zero());
    stage->settings.camera.projection = SCENE_PERSPECTIVE;
    for (int step = 0; step < 14; step++) {
        stage->settings.camera.focus = 1.1f * powf(1.3f, (float)step);
        stage_draw(stage);
        assert_color(stage, 0, 0, BLACK);
        assert_true(stage_brightness(stage, -2.5f, 0) > 150);
    }
}

STAGE_TEST(the_default_sky_brings_a_sun_whose_shadows_follow_an_alpha_mask) {
    add_wall(stage, stage_matte(stage));
    OrrEntity leaf = stage_paint(stage, WHITE);
    STAGE_EDIT (stage, leaf, SCENE_MATERIAL, SceneMaterial, material) {
        material->alpha_mode = SCENE_MASK;
    }
    stage_square(stage, leaf, -1.25f, 2.7f, 2);
    stage_draw(stage);
    int lit = stage_brightness(stage, 3, -3);
    assert_true(stage_brightness(stage, 0, 0) < lit - 30);
    STAGE_EDIT (stage, leaf, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color[3] = 0.4f;
    }
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), lit, 1);
    assert_near(stage_brightness(stage, -1.25f, 2.7f), lit, 1);
}

STAGE_TEST(a_normal_map_tilts_the_same_way_with_tangents_or_without) {
    OrrEntity paint = stage_matte(stage);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->normal_map.texture = stage_texture(stage, &(uint32_t){0xffd9d9a0}, 1);
    }
    OrrEntity nodes[] = {stage_square(stage, paint, -2, 2, 0), stage_square(stage, paint, 2, 2, 0)};
    STAGE_EDIT (stage, stage_primitive(stage, nodes[1]), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->normals = STAGE_LIST(stage, vec3, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1});
        part->tangents =
            STAGE_LIST(stage, vec4, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1}, {1, 0, 0, 1});
    }
    for (int i = 0; i < 2; i++) {
        OrrEntity mirrored = stage_copy(stage, nodes[i], i ? 2.0f : -2.0f, -2, 0);
        STAGE_EDIT (stage, mirrored, SCENE_TRANSFORM, SceneTransform, transform) {
            transform->scale[0] = -1;
        }
    }
    stage->settings.mode = RENDER_NORMALS;
    stage_draw(stage);
    assert_color(stage, -2, 2, 0xffd7d79f);
    assert_color(stage, 2, 2, 0xffd7d79f);
    assert_color(stage, -2, -2, 0xffd7d760);
    assert_color(stage, 2, -2, 0xffd7d760);
}

STAGE_TEST(maps_follow_their_transform_and_uv_set_and_take_vertex_colours) {
    OrrEntity paint = stage_paint(stage, WHITE);
    OrrEntity texture = stage_texture(stage, (const uint32_t[]){0xff00ffff, 0xff804020}, 2);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = texture;
    }
    OrrEntity wall = add_wall(stage, paint);
    stage_draw(stage);
    assert_color(stage, 2, 2, 0xff804020);
    assert_color(stage, -2, -2, 0xff00ffff);

    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.rotation = GLM_PI_2f;
    }
    stage_draw(stage);
    assert_color(stage, 2, 2, 0xff00ffff);
    assert_color(stage, -2, -2, 0xff804020);

    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.uv_set = 1;
    }
    STAGE_EDIT (stage, stage_primitive(stage, wall), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->uv1 = STAGE_LIST(stage, vec2, {0}, {0}, {0}, {0});
        part->colors =
            STAGE_LIST(stage, vec4, {0, 1, 1, 1}, {0, 1, 1, 1}, {0, 1, 1, 1}, {0, 1, 1, 1});
    }
    stage_draw(stage);
    assert_color(stage, -2, -2, GREEN);
}

STAGE_TEST(occlusion_dims_the_environment_but_not_emission) {
    OrrEntity paint = stage_matte(stage);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->occlusion_map.texture = stage_texture(stage, (const uint32_t[]){WHITE, BLACK}, 2);
        material->emissive_map.texture = stage_texture(stage, (const uint32_t[]){BLACK, GREEN}, 2);
        glm_vec3_fill(material->emissive, 0.25f);
        material->emissive_strength = 4;
    }
    add_wall(stage, paint);
    stage_surround(stage, 1, 1);
    stage_draw(stage);
    assert_color(stage, -2, 0, WHITE);
    assert_color(stage, 2, 0, GREEN);
}

STAGE_TEST(blended_surfaces_draw_from_far_to_near_across_materials) {
    OrrEntity red = stage_square(stage, stage_paint(stage, 0x800000ff), 0, 0, 3);
    stage_square(stage, stage_paint(stage, 0x8000ff00), 0, 0, 2);
    stage_copy(stage, red, 0, 0, 1);
    stage_draw(stage);
    assert_color(stage, 0, 0, 0xff0089cf); // 5/8 red and 1/4 green, in linear light.
    stage_move(stage, red, 0, 0, 0);
    stage_draw(stage);
    assert_color(stage, 0, 0, 0xff00bca5);
}

static void count_warning(void *user, LogLevel level, const char *message) {
    (void)message;
    *(int *)user += level == LOG_WARNING;
}

STAGE_TEST(a_broken_image_draws_loudly_with_one_warning_until_it_is_mended) {
    OrrEntity texture = stage_texture(stage, &(uint32_t){GREEN}, 1);
    OrrEntity image = ((const SceneTexture *)stage_read(stage, texture, SCENE_TEXTURE))->image;
    SceneImage whole = *(const SceneImage *)stage_read(stage, image, SCENE_IMAGE);
    OrrEntity paint = stage_paint(stage, WHITE);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = material->normal_map.texture = texture;
    }
    OrrEntity wall = add_wall(stage, paint);
    int warnings = 0;
    base_log_add_sink(count_warning, &warnings);
    const SceneImage broken[] = {{NULL}, {stage_blob(stage, orr_blob_data(whole.bytes), 30)}};
    for (int i = 0; i < 2; i++) {
        orr_entity_set(stage->world, image, SCENE_IMAGE, &broken[i]);
        stage_draw(stage);
        stage_square(stage, paint, 9, 0, 0);
        stage_draw(stage);
        assert_color(stage, 0, 0, 0xffff00ff);
        assert_int_equal(warnings, i); // A missing file is for the loader to warn of.
    }
    base_log_remove_sink(count_warning, &warnings);

    orr_entity_set(stage->world, image, SCENE_IMAGE, &whole);
    stage_move(stage, wall, 0, 0, 1);
    stage_draw(stage);
    assert_color(stage, 0, 0, GREEN);
    RenderImageInfo info = render_image(stage->renderer, image);
    assert_int_equal(info.state, RENDER_IMAGE_READY);
    assert_int_equal(info.width, 1);
}

STAGE_TEST(aces_keeps_detail_in_light_that_linear_clips) {
    stage->settings.background = RENDER_BACKGROUND_SKY;
    stage_surround(stage, 4, 1.5f);
    stage_draw(stage);
    assert_color(stage, 0, -3.5f, WHITE);
    stage->settings.tone_map = RENDER_ACES;
    stage_draw(stage);
    assert_true(stage_brightness(stage, 0, -3.5f) + 5 < stage_brightness(stage, 0, 3.5f));
    stage->settings.tone_map = RENDER_LINEAR;
    stage->settings.exposure = -3;
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 3.5f), encoded(0.5f), 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(white_surfaces_vanish_in_even_light),
        stage_test(a_mirror_reflects_the_sky_where_a_matte_surface_averages_it),
        stage_test(a_point_light_falls_off_with_distance_and_a_spot_keeps_to_its_cone),
        stage_test(each_of_many_lights_reaches_its_own_patch),
        stage_test(the_first_directional_light_casts_shadows_even_from_out_of_view),
        stage_test(a_shadow_is_as_dark_from_any_distance),
        stage_test(the_default_sky_brings_a_sun_whose_shadows_follow_an_alpha_mask),
        stage_test(a_normal_map_tilts_the_same_way_with_tangents_or_without),
        stage_test(maps_follow_their_transform_and_uv_set_and_take_vertex_colours),
        stage_test(occlusion_dims_the_environment_but_not_emission),
        stage_test(blended_surfaces_draw_from_far_to_near_across_materials),
        stage_test(a_broken_image_draws_loudly_with_one_warning_until_it_is_mended),
        stage_test(aces_keeps_detail_in_light_that_linear_clips),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
