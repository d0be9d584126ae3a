/// Shadows, probes, occlusion, fog and the sky. Each picture is compared with one that lacks the
/// effect, or with a value worked out here.
#include "base/hash.h"
#include "base/log.h"
#include "base/math.h"
#include "render/stage.h"
#include "scene/bounds.h"
#include "scene/level.h"

#include <stdlib.h>
#include <string.h>

#define assert_near(found, expected, slack)                                                        \
    assert_in_range(found, BASE_MAX((expected) - (slack), 0), (expected) + (slack))

static int encoded(float value) {
    return (int)lrintf(255 * (1.055f * powf(value, 1 / 2.4f) - 0.055f));
}

static OrrEntity add_square(Stage *stage, OrrEntity material, vec3s place, float half_size) {
    OrrEntity node = stage_square(stage, material, place.x, place.y, place.z);
    STAGE_EDIT (stage, node, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_fill(transform->scale, half_size);
    }
    return node;
}

static OrrEntity add_cube(Stage *stage, float x, float y, float z, float size) {
    OrrEntity node = stage_shape(stage, SCENE_CUBE, stage_matte(stage), size);
    stage_move(stage, node, x, y, z);
    return node;
}

/// A white wall that fills the view, in the dark.
static void add_wall(Stage *stage) {
    add_square(stage, stage_matte(stage), glms_vec3_zero(), 100);
    stage_surround(stage, 0, 0);
}

/// It shines from +X and +Z, so the shadow of (x + z, y, z) falls on (x, y, 0).
static OrrEntity add_sun(Stage *stage) {
    SceneLight sun = {SCENE_DIRECTIONAL, {1, 1, 1}, .intensity = 3};
    return stage_light(stage, sun, (vec3s){{1, 0, 1}}, glms_vec3_zero());
}

static OrrEntity add_lamp(Stage *stage, float x, float y, float z, float range) {
    SceneLight light = {SCENE_POINT, {1, 1, 1},           30,
                        range,       .inner_angle = 0.8f, .outer_angle = 0.9f};
    OrrEntity lamp = stage_light(stage, light, (vec3s){{x, y, z}}, (vec3s){{x, y, z - 1}});
    orr_entity_set(stage->world, lamp, SCENE_LIGHT_SHADOW, NULL);
    return lamp;
}

/// Draws again even if nothing has changed, and counts the passes of that name.
static size_t passes_drawn(Stage *stage, const char *name) {
    stage->settings.background_color[0] = 1e-6f - stage->settings.background_color[0];
    assert_true(stage_draw(stage));
    size_t count, found = 0;
    const GpuPassTime *passes = gpu_pass_times(stage->gpu, &count);
    assert_true(count > 0);
    for (size_t i = 0; i < count; i++) {
        found += strcmp(passes[i].name, name) == 0;
    }
    return found;
}

/// How many pixels of a column are neither in full shadow nor as bright as its last.
static int penumbra_at(Stage *stage, uint32_t column) {
    stage_draw(stage);
    int lit = (int)(stage_pixel(stage, column, STAGE_SIZE - 1) & 255), count = 0;
    assert_true(lit > 150);
    assert_int_equal(stage_pixel(stage, column, 0), BLACK);
    for (uint32_t row = 0; row < STAGE_SIZE; row++) {
        int value = (int)(stage_pixel(stage, column, row) & 255);
        count += value > 2 && value < lit - 2;
    }
    return count;
}

static int blueness(const Stage *stage, float x, float y) {
    return (int)(stage_color(stage, x, y) >> 16 & 255) - (int)(stage_color(stage, x, y) & 255);
}

static size_t count_differences(const AssetImage *a, const AssetImage *b, int slack) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)a->width * a->height; i++) {
        count += abs(a->pixels[4 * i] - b->pixels[4 * i]) > slack;
    }
    return count;
}

/// The picture of a view that has kept nothing.
static AssetImage draw_afresh(Stage *stage) {
    RenderView *view = render_view_create(stage->renderer);
    render_view_draw(view, &stage->settings);
    AssetImage picture = render_view_read(view);
    render_view_destroy(view);
    return picture;
}

// The sun.

STAGE_TEST(pcf_softens_an_edge_evenly_and_pcss_by_its_distance_from_the_caster) {
    add_wall(stage);
    add_sun(stage);
    // Its shadow covers the top of the column, which it never hides.
    OrrEntity caster = add_square(stage, stage_matte(stage), (vec3s){{-1, 6, 1}}, 6);
    int widths[3][2];
    for (int filter = 0; filter < 3; filter++) {
        STAGE_EDIT (stage, stage->scene, SCENE_SHADOWS, SceneShadows, shadows) {
            shadows->filter = (SceneShadowFilter)filter;
            shadows->sun_size = 0.2f;
            shadows->cascades = 1;
            shadows->distance = 60;
        }
        for (int far = 0; far < 2; far++) {
            stage_move(stage, caster, far ? 30 : 4.5f, 6, far ? 30 : 3);
            widths[filter][far] = penumbra_at(stage, 17);
        }
    }
    assert_in_range(widths[SCENE_SHADOWS_HARD][0], 0, widths[SCENE_SHADOWS_PCF][0] - 2);
    assert_int_equal(widths[SCENE_SHADOWS_PCF][0], widths[SCENE_SHADOWS_PCF][1]);
    assert_in_range(widths[SCENE_SHADOWS_PCSS][1], widths[SCENE_SHADOWS_PCSS][0] + 6, STAGE_SIZE);
}

STAGE_TEST(sun_shadows_keep_to_their_distance_fade_and_splits) {
    add_wall(stage);
    OrrEntity sun = add_sun(stage);
    add_square(stage, stage_matte(stage), (vec3s){{30, 6, 30}}, 6);
    stage->settings.camera.projection = SCENE_PERSPECTIVE; // The wall is 10 m away.
    int shade[3], widths[2];
    for (int i = 0; i < 3; i++) {
        STAGE_EDIT (stage, stage->scene, SCENE_SHADOWS, SceneShadows, shadows) {
            shadows->distance = (const float[]){9, 13, 21}[i];
            shadows->fade = 0.5f;
        }
        stage_draw(stage);
        shade[i] = stage_brightness(stage, 0, 2);
    }
    assert_near(shade[0], stage_brightness(stage, 0, -2), 1);
    assert_in_range(shade[1], 60, shade[0] - 30);
    assert_int_equal(shade[2], 0);

    for (int i = 0; i < 2; i++) {
        STAGE_EDIT (stage, stage->scene, SCENE_SHADOWS, SceneShadows, shadows) {
            shadows->distance = 200;
            shadows->cascades = 2;
            shadows->splits[0] = i ? 0.02f : 0.06f;
        }
        widths[i] = penumbra_at(stage, 32);
    }
    assert_true(widths[1] > widths[0] + 2);

    orr_entity_set(stage->world, sun, SCENE_LIGHT_SHADOW, &(SceneLightShadow){.enabled = false});
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 2), shade[0], 1);
}

STAGE_TEST(an_orthographic_camera_far_above_the_ground_has_shadows) {
    stage_surround(stage, 0, 0);
    add_cube(stage, 0, -10, 0, 20);
    add_cube(stage, 10, 10, 0, 2);
    stage_light(stage, (SceneLight){SCENE_DIRECTIONAL, {1, 1, 1}, 3}, (vec3s){{1, 1, 0}},
                glms_vec3_zero());
    OrrEntity eye = scene_create_node(stage->world, stage->scene, "eye");
    STAGE_EDIT (stage, eye, SCENE_TRANSFORM, SceneTransform, transform) {
        transform->translation[1] = 300;
        memcpy(transform->rotation, glms_quatv(-GLM_PI_2f, GLMS_XUP).raw, sizeof(vec4));
    }
    orr_entity_set(stage->world, eye, SCENE_CAMERA,
                   &(SceneCamera){SCENE_ORTHOGRAPHIC, .far = 1000, .half_size = {4, 4}});
    scene_transforms_update(stage->transforms);
    stage->settings.camera = render_camera_of_node(stage->world, eye);
    stage_draw(stage);
    assert_color(stage, 0, 0, BLACK);
    assert_true(stage_brightness(stage, 0, 2) > 150);
}

STAGE_TEST(cascades_hold_still_while_the_camera_moves) {
    add_wall(stage);
    add_sun(stage);
    OrrEntity caster = stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 4);
    stage_move(stage, caster, 20, 0, 20);
    STAGE_EDIT (stage, stage->scene, SCENE_SHADOWS, SceneShadows, shadows) {
        shadows->cascades = 1;
        shadows->distance = 60; // A texel is two pixels wide, so any crawling would show.
    }
    stage_draw(stage);
    AssetImage first = draw_afresh(stage);
    assert_in_range(stage_count(stage, BLACK), 500, 2000);
    // Each step slides the cascade by part of a texel, and the picture by a whole pixel.
    for (uint32_t step = 1; step < 10; step++) {
        stage->settings.camera.placement.col[3] =
            (vec4s){{0, (float)step / 8, 10 + 3.37f * (float)step, 1}};
        stage_draw(stage);
        AssetImage fresh = draw_afresh(stage);
        size_t skipped = (size_t)4 * STAGE_SIZE * step;
        const AssetImage moved[] = {
            {STAGE_SIZE, STAGE_SIZE - step, stage->picture.pixels + skipped},
            {STAGE_SIZE, STAGE_SIZE - step, fresh.pixels + skipped}};
        assert_int_equal(count_differences(&moved[0], &first, 4), 0);
        assert_int_equal(count_differences(&moved[1], &first, 4), 0);
        asset_image_free(&fresh);
    }
    asset_image_free(&first);
}

STAGE_TEST(cascades_are_drawn_only_where_something_has_changed) {
    add_wall(stage);
    add_sun(stage);
    OrrEntity near = add_cube(stage, 2, 0, 2, 1), far = add_cube(stage, 0, 900, 2, 1);
    stage->settings.camera.projection = SCENE_PERSPECTIVE;
    assert_int_equal(passes_drawn(stage, "sun shadows"), 3);
    assert_int_equal(passes_drawn(stage, "sun shadows"), 0);
    stage_move(stage, far, 0, 901, 2);
    STAGE_EDIT (stage, stage_matte(stage), SCENE_MATERIAL, SceneMaterial, material) {
        material->roughness = 0.5f;
    }
    assert_int_equal(passes_drawn(stage, "sun shadows"), 0);
    assert_color(stage, 0, 0, BLACK);
    stage_move(stage, near, 2, 2, 2);
    assert_true(passes_drawn(stage, "sun shadows") > 0);
    assert_color(stage, 0, 2, BLACK);
    assert_true(stage_brightness(stage, 0, 0) > 150);
}

STAGE_TEST(a_mesh_that_has_grown_or_morphed_leaves_no_shadow_behind) {
    add_wall(stage);
    add_sun(stage);
    OrrEntity caster = stage_square(stage, stage_matte(stage), 20, -3, 20);
    stage_draw(stage);
    STAGE_EDIT (stage, stage_primitive(stage, caster), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->positions = STAGE_LIST(stage, float, -1, -1, 0, 1, -1, 0, 1, 7, 0, -1, 7, 0);
        scene_primitive_measure(part);
    }
    stage_draw(stage);
    assert_color(stage, 0, 3, BLACK);
    stage_move(stage, caster, 20, -90, 20);
    stage_draw(stage);
    assert_int_equal(stage_count(stage, BLACK), 0);

    STAGE_EDIT (stage, stage_primitive(stage, caster), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->morph_positions = STAGE_LIST(stage, vec3, {0, 30}, {0, 30}, {0, 30}, {0, 30});
    }
    for (int step = 0; step < 4; step++) {
        STAGE_EDIT (stage, caster, SCENE_MESH, SceneMesh, mesh) {
            mesh->weights = STAGE_LIST(stage, float, (const float[]){0, 3, 0, 0.1f}[step]);
        }
        assert_int_equal(passes_drawn(stage, "sun shadows") > 0, step < 3);
        assert_int_equal(stage_count(stage, BLACK) > 0, step == 1);
    }
}

STAGE_TEST(kept_shadows_match_fresh_ones_as_the_camera_and_casters_wander) {
    add_wall(stage);
    add_sun(stage);
    OrrEntity lamp = add_lamp(stage, 0, 0, 3, 12), cubes[40];
    uint64_t random = 1;
    for (size_t i = 0; i < ORR_COUNT(cubes); i++) {
        cubes[i] = add_cube(stage, base_random_between(&random, -15, 15),
                            base_random_between(&random, -15, 15), 1.5f, 1.5f);
    }
    for (int step = 0; step < 24; step++) {
        float turn = (float)step * 0.3f;
        vec3s eye = {{6 * sinf(turn), 6 * cosf(0.7f * turn), 9}};
        stage->settings.camera = render_camera_look_at(eye, (vec3s){{-eye.y, eye.x, 0}});
        stage->settings.camera.focus = 4;
        stage_move(stage, step % 8 == 7 ? lamp : cubes[base_random_below(&random, 40)],
                   base_random_between(&random, -6, 6), base_random_between(&random, -6, 6), 3);
        orr_entity_destroy(stage->world, step == 12 ? cubes[39] : ORR_NO_ENTITY);
        cubes[39] = step == 12 ? cubes[0] : cubes[39];
        stage_draw(stage);
        AssetImage fresh = draw_afresh(stage);
        assert_in_range(count_differences(&stage->picture, &fresh, 8), 0, 2);
        asset_image_free(&fresh);
    }
}

static void assert_as_from_a_new_renderer(Stage *stage) {
    stage_draw(stage);
    Stage other = *stage;
    other.renderer = render_create(stage->device, stage->world);
    render_finish_loading(other.renderer);
    AssetImage fresh = draw_afresh(&other);
    assert_in_range(count_differences(&stage->picture, &fresh, 8), 0, 2);
    asset_image_free(&fresh);
    render_destroy(other.renderer);
}

STAGE_TEST(thousands_that_move_at_once_take_their_shadows_faces_and_lights_with_them) {
    add_wall(stage);
    add_sun(stage);
    OrrEntity host = scene_create_node(stage->world, stage->scene, "host");
    OrrEntity cube = add_cube(stage, 2, 2, 1, 1);
    OrrEntity shown[] = {cube, stage_copy(stage, cube, -1, 2, 1),
                         stage_copy(stage, cube, 2, -1, 1)};
    orr_entity_set(stage->world, shown[2], SCENE_LIGHT, NULL);
    for (size_t i = 0; i < 5000 + ORR_COUNT(shown); i++) {
        OrrEntity node = i < ORR_COUNT(shown) ? shown[i] : stage_copy(stage, cube, 0, 1e4f, 1);
        orr_entity_move(stage->world, node, host, ORR_NO_ENTITY);
    }
    stage_draw(stage);
    STAGE_EDIT (stage, shown[1], SCENE_TRANSFORM, SceneTransform, transform) {
        transform->scale[2] = -1;
    }
    stage_move(stage, host, -1, -2, 0);
    assert_as_from_a_new_renderer(stage);
    stage_move(stage, cube, 3.5f, 5, 0.5f); // From where its box was never measured.
    assert_as_from_a_new_renderer(stage);
}

// Lamps.

STAGE_TEST(a_point_light_casts_through_each_face_and_a_spot_within_its_cone) {
    add_wall(stage);
    OrrEntity lamp = add_lamp(stage, 0, 0, 2, 20);
    // Each is half way from the lamp to its spot on the wall.
    const vec2s spots[] = {{{3, 0}}, {{-3, 0}}, {{0, 3}}, {{0, -3}}, {{1.5f, 1.25f}}};
    for (size_t i = 0; i < ORR_COUNT(spots); i++) {
        add_cube(stage, spots[i].x / 2, spots[i].y / 2, 1, 0.4f);
    }
    stage_draw(stage);
    for (size_t i = 0; i < ORR_COUNT(spots); i++) {
        assert_color(stage, spots[i].x, spots[i].y, BLACK);
    }
    AssetImage shadowed = draw_afresh(stage);
    orr_entity_remove(stage->world, lamp, SCENE_LIGHT_SHADOW);
    stage_draw(stage);
    for (size_t i = 0; i < ORR_COUNT(spots); i++) {
        assert_true(stage_brightness(stage, spots[i].x, spots[i].y) > 100);
    }
    // Along a seam of the cube, and at a slant, the wall doesn't shade itself.
    for (uint32_t i = 0; i < 31; i++) {
        assert_near(shadowed.pixels[(size_t)4 * i * (STAGE_SIZE + 1)],
                    (int)(stage_pixel(stage, i, i) & 255), 1);
    }
    asset_image_free(&shadowed);

    STAGE_EDIT (stage, lamp, SCENE_LIGHT, SceneLight, light) {
        light->type = SCENE_SPOT;
    }
    STAGE_EDIT (stage, stage->scene, SCENE_SHADOWS, SceneShadows, shadows) {
        shadows->lamps = SCENE_LAMPS_ALL;
    }
    stage_draw(stage);
    assert_color(stage, 1.5f, 1.25f, BLACK);
    assert_true(stage_brightness(stage, -1.5f, 1.25f) > 150);
    assert_true(stage_brightness(stage, 1.5f, -1.25f) > 150);
}

STAGE_TEST(a_lamps_shadow_is_kept_until_something_moves_within_its_reach) {
    add_wall(stage);
    OrrEntity lamp = add_lamp(stage, 0, 0, 2, 5);
    OrrEntity near = add_cube(stage, 1, 0, 1, 0.4f), far = add_cube(stage, 7, 0, 1, 0.4f);
    assert_int_equal(passes_drawn(stage, "lamp shadows"), 1);
    stage_move(stage, far, 6, 0, 1);
    STAGE_EDIT (stage, lamp, SCENE_LIGHT, SceneLight, light) {
        light->intensity = 20;
    }
    stage->settings.camera.placement.col[3].z = 12;
    assert_int_equal(passes_drawn(stage, "lamp shadows"), 0);
    assert_color(stage, 2, 0, BLACK);
    stage_move(stage, near, -1, 0, 1);
    assert_int_equal(passes_drawn(stage, "lamp shadows"), 1);
    assert_color(stage, -2, 0, BLACK);
    assert_true(stage_brightness(stage, 2, 0) > 100);
    stage_move(stage, lamp, -1, -1, 2);
    assert_int_equal(passes_drawn(stage, "lamp shadows"), 1);
    assert_color(stage, -1, 1, BLACK);
}

STAGE_TEST(a_lamps_face_is_drawn_only_once_it_shades_something_in_view) {
    add_wall(stage);
    add_lamp(stage, 0, 0, 2, 12);
    OrrEntity cube = add_cube(stage, -3, 1.5f, 1, 0.5f);
    float *pan = &stage->settings.camera.placement.col[3].x;
    *pan = -6;
    stage_draw(stage);
    assert_color(stage, 0, 3, BLACK);
    *pan = 6;
    stage_draw(stage);
    stage_move(stage, cube, -3, 0, 1);
    assert_int_equal(passes_drawn(stage, "lamp shadows"), 0);
    *pan = -6;
    assert_int_equal(passes_drawn(stage, "lamp shadows"), 1);
    assert_color(stage, 0, 0, BLACK);
    assert_true(stage_brightness(stage, 0, 3) > 30);
}

STAGE_TEST(the_budget_goes_to_the_most_important_lamps) {
    add_wall(stage);
    OrrEntity lamps[2];
    for (int i = 0; i < 2; i++) {
        lamps[i] = add_lamp(stage, i ? 2.5f : -2.5f, 0, 1, 2.4f);
        add_cube(stage, i ? 2.5f : -2.5f, 0.5f, 0.5f, 0.3f);
    }
    STAGE_EDIT (stage, stage->scene, SCENE_SHADOWS, SceneShadows, shadows) {
        shadows->lamp_budget = 1;
    }
    for (int i = 0; i < 2; i++) {
        STAGE_EDIT (stage, lamps[i], SCENE_LIGHT_SHADOW, SceneLightShadow, shadow) {
            shadow->importance = i ? 4 : 2;
        }
        stage_draw(stage);
        assert_color(stage, i ? 2.5f : -2.5f, 1, BLACK);
        assert_true(stage_brightness(stage, i ? -2.5f : 2.5f, 1) > 100);
    }
}

STAGE_TEST(each_of_two_thousand_lights_reaches_its_own_pixel) {
    add_wall(stage);
    enum { COUNT = STAGE_SIZE * STAGE_SIZE / 2 };
    for (uint32_t i = 0; i < COUNT; i++) {
        SceneLight light = {SCENE_POINT, .intensity = 1, .range = 0.1f};
        light.color[i % 3] = 1;
        uint32_t column = 2 * i % STAGE_SIZE, row = 2 * i / STAGE_SIZE;
        vec3s place = {{((float)column + 0.5f) / 8 - 4, 4 - ((float)row + 0.5f) / 8, 0.05f}};
        stage_light(stage, light, place, glms_vec3_zero());
    }
    stage->settings.camera.fov = 2 * atanf(0.4f);
    stage->settings.camera.projection = SCENE_PERSPECTIVE;
    stage_draw(stage);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(stage_pixel(stage, 2 * i, 0), BLACK | 255u << i % 3 * 8);
        assert_int_equal(stage_pixel(stage, 2 * i + 1, 0), BLACK);
    }
}

// Probes, occlusion and fog.

STAGE_TEST(a_mirror_in_a_probe_shows_what_is_behind_the_camera_in_its_place) {
    OrrEntity chrome = stage_matte(stage);
    STAGE_EDIT (stage, chrome, SCENE_MATERIAL, SceneMaterial, material) {
        material->metallic = 1;
        material->roughness = 0;
    }
    add_square(stage, chrome, glms_vec3_zero(), 4);
    stage_surround(stage, 0, 0);
    OrrEntity sign = stage_shape(stage, SCENE_CUBE, stage_paint(stage, RED), 2);
    stage_move(stage, sign, 2, 2, 13);
    stage_draw(stage);
    assert_color(stage, 2, 2, BLACK);

    OrrEntity probe = scene_create_node(stage->world, stage->scene, "probe");
    stage_move(stage, probe, 0, 0, 6);
    STAGE_EDIT (stage, probe, SCENE_REFLECTION_PROBE, SceneReflectionProbe, settings) {
        glm_vec3_fill(settings->size, 12);
    }
    assert_int_equal(passes_drawn(stage, "probe face"), 6);
    assert_true(blueness(stage, 2, 2) < -240);
    assert_color(stage, -2, 2, BLACK);
    assert_color(stage, 2, -2, BLACK);
    render_set_highlight(stage->renderer, sign, RENDER_SELECTED);
    assert_int_equal(passes_drawn(stage, "probe face"), 0);
    stage_move(stage, sign, -2, 2, 13);
    stage_draw(stage);
    assert_true(blueness(stage, -2, 2) < -240);

    STAGE_EDIT (stage, probe, SCENE_REFLECTION_PROBE, SceneReflectionProbe, settings) {
        settings->update = SCENE_PROBE_ONCE;
    }
    stage_draw(stage);
    stage_move(stage, sign, 2, 2, 13);
    assert_int_equal(passes_drawn(stage, "probe face"), 0);
    assert_true(blueness(stage, -2, 2) < -240);
}

STAGE_TEST(an_interior_probe_keeps_the_sky_out_of_its_box) {
    add_wall(stage);
    stage_surround(stage, 0.5f, 0.5f);
    OrrEntity roof = add_square(stage, stage_matte(stage), (vec3s){{0, 0, 11}}, 200);
    STAGE_EDIT (stage, roof, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec4_ucopy((vec4){0, 1, 0, 0}, transform->rotation);
    }
    OrrEntity probe = scene_create_node(stage->world, stage->scene, "probe");
    stage_move(stage, probe, -2, 0, 1);
    STAGE_EDIT (stage, probe, SCENE_REFLECTION_PROBE, SceneReflectionProbe, settings) {
        glm_vec3_fill(settings->size, 3);
        settings->interior = true;
    }
    stage_draw(stage);
    assert_true(stage_brightness(stage, -2, 0) < 40);
    assert_near(stage_brightness(stage, 2, 0), encoded(0.5f), 2);
}

STAGE_TEST(ambient_occlusion_darkens_a_crease_and_leaves_open_surfaces_alone) {
    add_wall(stage);
    add_cube(stage, 0, 0, 0, 3);
    stage_surround(stage, 0.5f, 0.5f);
    stage->settings.camera = render_camera_look_at((vec3s){{7, 0, 7}}, (vec3s){{1.5f, 0, 0}});
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0.2f, 0), encoded(0.5f), 2);
    orr_entity_set(stage->world, stage->scene, SCENE_AMBIENT_OCCLUSION, NULL);
    stage_draw(stage);
    assert_true(stage_brightness(stage, 0.2f, 0) < encoded(0.5f) - 12);
    assert_true(stage_brightness(stage, -0.2f, 0) < encoded(0.5f) - 12);
    for (uint32_t i = 0; i < STAGE_SIZE; i++) {
        assert_near((int)(stage_pixel(stage, i, 0) & 255), encoded(0.5f), 2);
        assert_near((int)(stage_pixel(stage, STAGE_SIZE - 1, i) & 255), encoded(0.5f), 2);
    }
}

STAGE_TEST(fog_thickens_with_distance_and_thins_with_height) {
    add_wall(stage);
    stage->settings.background = RENDER_BACKGROUND_SKY;
    stage_draw(stage);
    assert_color(stage, 0, 0, BLACK);
    STAGE_EDIT (stage, stage->scene, SCENE_FOG, SceneFog, fog) {
        *fog = (SceneFog){0.05f,      .height = 1,       .falloff = 2,
                          .start = 4, .glow = {1, 1, 1}, .opacity = 1};
    }
    stage_draw(stage);
    for (int i = -3; i <= 3; i++) {
        float height = (float)i - 1.0f / 16; // Of the pixel's centre.
        float thickness = 0.05f * expf((1 - height) / 2) * (10 - 4);
        assert_near(stage_brightness(stage, 0, (float)i), encoded(1 - expf(-thickness)), 2);
    }
    // Straight up, all the fog that is left is its density times its falloff.
    stage->settings.camera = render_camera_look_at((vec3s){{0, -3, 500}}, (vec3s){{0, 9, 500}});
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(1 - expf(-0.05f * 2)), 2);
}

STAGE_TEST(the_fog_of_a_zone_shows_only_once_a_game_has_put_it_on_the_root) {
    add_wall(stage);
    const SceneFog fog = {0.05f, .glow = {1, 1, 1}, .opacity = 1};
    OrrEntity zone = scene_create_node(stage->world, stage->scene, "Marsh");
    orr_entity_set(stage->world, zone, SCENE_FOG, &fog);
    stage_draw(stage);
    orr_entity_set(stage->world, zone, SCENE_ZONE, NULL);
    stage_draw(stage);
    assert_color(stage, 0, 0, BLACK);
    orr_entity_set(stage->world, stage->scene, SCENE_FOG, &(SceneFog){0});
    orr_entity_set(stage->world, scene_root(stage->world), SCENE_FOG, &fog);
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(1 - expf(-0.05f * 10)), 2);
}

// The sky.

static void look_towards(Stage *stage, float x, float y, float z) {
    stage->settings.background = RENDER_BACKGROUND_SKY;
    stage->settings.camera = render_camera_look_at(glms_vec3_zero(), (vec3s){{x, y, z}});
    stage_draw(stage);
}

static void set_time(Stage *stage, float hours) {
    STAGE_EDIT (stage, stage->scene, SCENE_SKY, SceneSky, sky) {
        sky->time = hours;
        sky->latitude = 0;
        sky->day = 81; // The equinox: the sun rises at 6, due east.
    }
}

STAGE_TEST(the_physical_sky_and_its_light_follow_the_time_of_day) {
    set_time(stage, 12);
    look_towards(stage, 0, 1, 0);
    assert_color(stage, 0, 0, WHITE); // The sun.
    look_towards(stage, -1, 1, 0);
    assert_true(blueness(stage, 0, 0) > 40);
    set_time(stage, 17.9f);
    look_towards(stage, -1, 0.03f, 0.3f);
    assert_true(blueness(stage, 0, 0) < -30);
    set_time(stage, 0);
    look_towards(stage, -1, 1, 0);
    assert_true(stage_brightness(stage, 0, 0) < 50);

    stage_shape(stage, SCENE_SPHERE, stage_matte(stage), 7);
    stage->settings.camera = render_camera_look_at((vec3s){{0, 0, 10}}, glms_vec3_zero());
    for (int evening = 0; evening < 2; evening++) {
        set_time(stage, evening ? 17 : 7);
        stage_draw(stage);
        float sunwards = evening ? -2.5f : 2.5f;
        assert_true(stage_brightness(stage, sunwards, 1) >
                    stage_brightness(stage, -sunwards, 1) + 50);
        assert_true(blueness(stage, -sunwards, 1) > 20);
        assert_true(blueness(stage, sunwards, 1) < 0);
    }
}

STAGE_TEST(the_scenes_own_sky_comes_before_those_of_shown_nodes) {
    OrrEntity holders[] = {stage->scene, scene_create_node(stage->world, stage->scene, "first"),
                           scene_create_node(stage->world, stage->scene, "second")};
    for (size_t i = 0; i < 3; i++) {
        SceneSky sky = {SCENE_SKY_COLOR, .brightness = 1};
        sky.color[i] = 1;
        orr_entity_set(stage->world, holders[i], SCENE_SKY, &sky);
    }
    look_towards(stage, 0, 0, -1);
    assert_color(stage, 0, 0, RED);
    orr_entity_remove(stage->world, stage->scene, SCENE_SKY);
    stage_draw(stage);
    assert_color(stage, 0, 0, GREEN);
    orr_entity_set(stage->world, holders[1], SCENE_VISIBILITY, &(SceneVisibility){false});
    stage_draw(stage);
    assert_color(stage, 0, 0, BLUE);
}

static void count_warning(void *user, LogLevel level, const char *message) {
    *(int *)user += level == LOG_WARNING && strstr(message, "sky-");
}

/// The image is `columns` by `rows` squares of one colour each.
static void set_sky_image(Stage *stage, const char *path, uint32_t columns, uint32_t rows,
                          const uint32_t *colors) {
    enum { SIDE = 16 };
    uint32_t pixels[12 * SIDE * SIDE], width = columns * SIDE;
    for (uint32_t i = 0; i < width * rows * SIDE; i++) {
        pixels[i] = colors[i / width / SIDE * columns + i % width / SIDE];
    }
    assert_true(!rows || asset_image_save_png(&(AssetImage){width, rows * SIDE, (uint8_t *)pixels},
                                              path, NULL));
    const SceneSky sky = {SCENE_SKY_IMAGE, orr_name(path), .brightness = 1, .ambient = 1};
    orr_entity_set(stage->world, stage->scene, SCENE_SKY, &sky);
}

STAGE_TEST(a_sky_comes_from_a_panorama_or_a_cube_and_a_bad_file_is_named_once) {
    AssetProject *project = asset_project_open(&(AssetProjectDesc){.jobs = stage->jobs}, NULL);
    render_device_set_project(stage->device, project);
    set_sky_image(stage, test_path("sky-panorama.png"), 2, 1, (const uint32_t[]){RED, BLUE});
    look_towards(stage, 0, 0, -1);
    assert_color(stage, 0, 0, RED);
    STAGE_EDIT (stage, stage->scene, SCENE_SKY, SceneSky, sky) {
        sky->rotation = GLM_PI_2f;
    }
    look_towards(stage, -1, 0, 0);
    assert_color(stage, 0, 0, RED);

    const uint32_t cross[] = {0, WHITE, 0, 0, RED, GREEN, BLUE, 0xff00ffff, 0, BLACK, 0, 0};
    set_sky_image(stage, test_path("sky-cross.png"), 4, 3, cross);
    const vec3s directions[] = {[1] = {.y = 1}, [4] = {.x = -1}, {.z = -1}, {.x = 1}, {.z = 1}};
    for (size_t i = 1; i < ORR_COUNT(directions); i += i == 1 ? 3 : 1) {
        look_towards(stage, directions[i].x, directions[i].y, directions[i].z);
        assert_color(stage, 0, 0, cross[i]);
    }

    int warnings = 0;
    base_log_add_sink(count_warning, &warnings);
    for (int i = 0; i < 2; i++) {
        set_sky_image(stage, i ? test_path("sky-square.png") : test_path("sky-none.png"), 1,
                      (uint32_t)i, cross);
        look_towards(stage, 0, 1, 0);
        look_towards(stage, 0, 1, 1);
        assert_int_equal(warnings, i + 1);
        assert_true(blueness(stage, 0, 0) > 20);
    }
    base_log_remove_sink(count_warning, &warnings);
    render_device_set_project(stage->device, NULL);
    asset_project_release(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(pcf_softens_an_edge_evenly_and_pcss_by_its_distance_from_the_caster),
        stage_test(sun_shadows_keep_to_their_distance_fade_and_splits),
        stage_test(an_orthographic_camera_far_above_the_ground_has_shadows),
        stage_test(cascades_hold_still_while_the_camera_moves),
        stage_test(cascades_are_drawn_only_where_something_has_changed),
        stage_test(a_mesh_that_has_grown_or_morphed_leaves_no_shadow_behind),
        stage_test(thousands_that_move_at_once_take_their_shadows_faces_and_lights_with_them),
        stage_test(kept_shadows_match_fresh_ones_as_the_camera_and_casters_wander),
        stage_test(a_point_light_casts_through_each_face_and_a_spot_within_its_cone),
        stage_test(a_lamps_shadow_is_kept_until_something_moves_within_its_reach),
        stage_test(a_lamps_face_is_drawn_only_once_it_shades_something_in_view),
        stage_test(the_budget_goes_to_the_most_important_lamps),
        stage_test(each_of_two_thousand_lights_reaches_its_own_pixel),
        stage_test(a_mirror_in_a_probe_shows_what_is_behind_the_camera_in_its_place),
        stage_test(an_interior_probe_keeps_the_sky_out_of_its_box),
        stage_test(ambient_occlusion_darkens_a_crease_and_leaves_open_surfaces_alone),
        stage_test(fog_thickens_with_distance_and_thins_with_height),
        stage_test(the_fog_of_a_zone_shows_only_once_a_game_has_put_it_on_the_root),
        stage_test(the_physical_sky_and_its_light_follow_the_time_of_day),
        stage_test(the_scenes_own_sky_comes_before_those_of_shown_nodes),
        stage_test(a_sky_comes_from_a_panorama_or_a_cube_and_a_bad_file_is_named_once),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
