#include "base/math.h"
#include "render/shader.h"
#include "render/stage.h"
#include "scene/effects.h"
#include "scene/lighting.h"

#include <stdlib.h>

static void draw_at(Stage *stage, double seconds) {
    scene_transforms_update(stage->transforms);
    render_finish_loading(stage->renderer);
    render_set_time(stage->renderer, seconds);
    stage_draw(stage);
}

static int red_at(const Stage *stage, float x, float y) {
    return (int)(stage_color(stage, x, y) & 0xff);
}

static size_t count_shown(const Stage *stage) {
    return STAGE_SIZE * STAGE_SIZE - stage_count(stage, BLACK);
}

static OrrEntity create_node(Stage *stage) {
    return scene_create_node(stage->world, stage->scene, "effect");
}

/// White dots a metre wide, which live two seconds and fly along +X at a metre a second.
static OrrEntity create_emitter(Stage *stage, float rate, uint32_t burst) {
    OrrEntity node = create_node(stage);
    STAGE_EDIT (stage, node, SCENE_PARTICLES, OrrParticles, it) {
        it->rate = rate;
        it->burst = burst;
        it->prewarm = false;
        it->variation = it->spread = it->direction[1] = 0;
        it->speed = it->size = it->direction[0] = 1;
        it->sprite = ORR_SPRITE_DOT;
    }
    return node;
}

STAGE_TEST(a_particle_flies_falls_and_follows_its_curves) {
    OrrEntity node = create_emitter(stage, 0, 1);
    STAGE_EDIT (stage, node, SCENE_PARTICLES, OrrParticles, it) {
        it->gravity = 2;
        it->color_gradient = STAGE_LIST(stage, float, 0.5f, 0, 1, 0, 0.1f, 1, 0, 0);
        it->size_curve = STAGE_LIST(stage, float, 0.5f, 1, 0.8f, 0.5f);
    }
    draw_at(stage, 0);
    assert_color(stage, 0, 0, RED);
    size_t at_first = count_shown(stage);
    draw_at(stage, 1.75);
    assert_color(stage, 0, 0, BLACK);
    assert_color(stage, 1.75f, -3.06f, GREEN);
    assert_in_range(count_shown(stage), at_first / 6, at_first / 2);
    draw_at(stage, 2.1);
    assert_int_equal(count_shown(stage), 0);

    // Nothing is left to move, so time alone draws nothing.
    render_set_time(stage->renderer, 3);
    assert_false(stage_draw(stage));
}

STAGE_TEST(drag_slows_a_particle_and_wind_carries_it) {
    OrrEntity node = create_emitter(stage, 0, 1);
    STAGE_EDIT (stage, node, SCENE_PARTICLES, OrrParticles, it) {
        it->speed = 4;
        it->drag = 2;
        it->wind[1] = 2;
    }
    draw_at(stage, 1.5);
    assert_color(stage, 2 * (1 - expf(-3)), 3, WHITE);
}

STAGE_TEST(particles_stay_where_they_were_born_and_time_can_go_back) {
    OrrEntity node = create_emitter(stage, 1, 0);
    draw_at(stage, 0.5);
    stage_move(stage, node, 0, 2, 0);
    draw_at(stage, 0.6);
    draw_at(stage, 1.5);
    assert_color(stage, 1.5f, 0, WHITE);
    assert_color(stage, 0.5f, 2, WHITE);
    STAGE_EDIT (stage, node, SCENE_PARTICLES, OrrParticles, it) {
        it->emitting = false;
    }
    draw_at(stage, 1.6);
    draw_at(stage, 2.5);
    assert_color(stage, 1.5f, 2, WHITE);
    assert_color(stage, 0.5f, 2, BLACK);
    STAGE_EDIT (stage, node, SCENE_PARTICLES, OrrParticles, it) {
        it->emitting = true;
        it->space = ORR_WITH_NODE;
    }
    draw_at(stage, 1.5);
    assert_color(stage, 1.5f, 2, WHITE);
    assert_color(stage, 0.5f, 2, WHITE);
    assert_color(stage, 1.5f, 0, BLACK);
}

STAGE_TEST(a_games_burst_has_its_own_place_and_direction) {
    OrrEntity node = create_emitter(stage, 0, 0);
    STAGE_EDIT (stage, node, SCENE_PARTICLES, OrrParticles, it) {
        it->bursts = STAGE_LIST(stage, SceneBurst, {{-2, 1, 0}, 5, {0, 3, 0}, 10});
    }
    draw_at(stage, 4);
    assert_int_equal(count_shown(stage), 0);
    draw_at(stage, 6);
    assert_color(stage, -2, 2, WHITE);
}

STAGE_TEST(particles_fade_into_surfaces_and_into_fog) {
    OrrEntity node = create_emitter(stage, 0, 1);
    OrrEntity wall = stage_square(stage, stage_paint(stage, BLACK), 0, 0, -1);
    draw_at(stage, 0);
    assert_color(stage, 0, 0, WHITE);
    stage_move(stage, wall, 0, 0, -0.03f);
    stage_draw(stage);
    assert_in_range(red_at(stage, 0, 0), 60, 190);
    orr_entity_destroy(stage->world, wall);
    STAGE_EDIT (stage, node, SCENE_FOG, SceneFog, fog) {
        *fog = (SceneFog){.density = 10, .glow = {0, 0, 1}, .opacity = 1};
    }
    stage_draw(stage);
    assert_color(stage, 0, 0, BLUE);
}

STAGE_TEST(a_billboard_turns_plays_its_frames_and_is_picked) {
    OrrEntity node = create_node(stage);
    OrrEntity texture = stage_texture(stage, (const uint32_t[]){RED, GREEN}, 2);
    STAGE_EDIT (stage, node, SCENE_BILLBOARD, SceneBillboard, it) {
        it->texture = texture;
        it->size[0] = it->size[1] = 2;
        it->pivot[1] = 0;
        it->columns = 2;
        it->frame_rate = 1;
        it->lit = false;
    }
    draw_at(stage, 0);
    assert_int_equal(stage_count(stage, RED), 16 * 16);
    assert_color(stage, 0, 1.8f, RED);
    assert_int_equal(render_view_pick(stage->view, 32, 24, 0).entity.index, node.index);
    assert_int_equal(render_view_pick(stage->view, 32, 40, 0).entity.index, 0);

    // From the side, and 60 degrees above.
    stage->settings.camera.placement =
        render_camera_look_at((vec3s){{5, 8.66f, 0}}, glms_vec3_zero()).placement;
    draw_at(stage, 1.5);
    assert_in_range(stage_count(stage, GREEN), 15 * 15, 16 * 16);
    STAGE_EDIT (stage, node, SCENE_BILLBOARD, SceneBillboard, it) {
        it->facing = SCENE_FACE_UPRIGHT;
    }
    stage_draw(stage);
    assert_in_range(stage_count(stage, GREEN), 15 * 7, 16 * 8);

    stage_surround(stage, 0.25f, 0.25f);
    STAGE_EDIT (stage, node, SCENE_BILLBOARD, SceneBillboard, it) {
        it->lit = true;
    }
    stage_draw(stage);
    assert_color(stage, 0, 0.5f, 0xff008900);
}

/// Still, in the dark, and seen from 30 degrees above.
static OrrEntity create_pond(Stage *stage) {
    stage_surround(stage, 0, 0);
    stage->settings.camera = render_camera_look_at((vec3s){{0, 3, 5.2f}}, glms_vec3_zero());
    OrrEntity node = create_node(stage);
    STAGE_EDIT (stage, node, SCENE_WATER, SceneWater, it) {
        it->wave_height = it->caustics = 0;
    }
    return node;
}

STAGE_TEST(water_mirrors_what_is_above_it_and_nothing_below) {
    OrrEntity pond = create_pond(stage);
    STAGE_EDIT (stage, pond, SCENE_WATER, SceneWater, it) {
        it->clarity = 0.01f;
    }
    stage_square(stage, stage_paint(stage, RED), 1.1f, 1.5f, -2);
    stage_square(stage, stage_paint(stage, GREEN), 0, -1.1f, 1.5f);
    stage_draw(stage);
    assert_in_range(red_at(stage, 1, -0.5f), 45, 110);
    assert_color(stage, -1, -0.5f, BLACK);
    assert_int_equal(stage_color(stage, 1, -0.5f) & 0xf000, 0);
    STAGE_EDIT (stage, pond, SCENE_WATER, SceneWater, it) {
        it->mirror = false;
    }
    stage_draw(stage);
    assert_color(stage, 1, -0.5f, BLACK);
}

static int compare_with(const Stage *stage, uint32_t *pixels) {
    int changed = 0;
    for (uint32_t i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        uint32_t pixel = stage_pixel(stage, i % STAGE_SIZE, i / STAGE_SIZE);
        changed += abs((int)(pixel & 0xff) - (int)(pixels[i] & 0xff)) > 40;
        pixels[i] = pixel;
    }
    return changed;
}

STAGE_TEST(water_tints_by_depth_and_its_waves_bend_what_is_below) {
    OrrEntity pond = create_pond(stage);
    stage_square(stage, stage_paint(stage, WHITE), 0, -1, 0);
    stage_draw(stage);
    uint32_t shallow = stage_color(stage, 0, -0.4f), deep = stage_color(stage, 0, -1.9f);
    assert_true((shallow & 0xff) > 150 && (deep & 0xff) < 90);
    assert_true((deep >> 8 & 0xff) > (deep & 0xff) + 15);

    static uint32_t pixels[STAGE_SIZE * STAGE_SIZE];
    for (int bends = 0; bends < 2; bends++) {
        STAGE_EDIT (stage, pond, SCENE_WATER, SceneWater, it) {
            *it = (SceneWater){{10, 10},      {0},  {1, 1, 1},       100,
                               0.02f,         0.5f, .wave_speed = 1, .refraction = (float)bends,
                               .mirror = true};
        }
        draw_at(stage, 0);
        compare_with(stage, pixels);
        draw_at(stage, 0.3);
        assert_in_range(compare_with(stage, pixels), bends ? 25 : 0, bends ? 1000 : 5);
    }
}

TEST(a_curve_meets_its_keys_in_any_order_and_never_overshoots) {
    const float keys[] = {1, 0, 0, 0, 0.2f, 1, 0.6f, 1};
    OrrBlob *curve = orr_blob_create(keys, sizeof keys);
    assert_true(orr_curve_at(curve, -1) == 0 && orr_curve_at(curve, 0.2f) == 1);
    assert_float_equal(orr_curve_at(curve, 0.4f), 1, 1e-6f);
    assert_float_equal(orr_curve_at(curve, 0.1f), 0.625f, 1e-5f);
    assert_true(orr_curve_at(curve, 1) == 0 && orr_curve_at(NULL, 0.5f) == 1);
    orr_blob_release(curve);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_particle_flies_falls_and_follows_its_curves),
        stage_test(drag_slows_a_particle_and_wind_carries_it),
        stage_test(particles_stay_where_they_were_born_and_time_can_go_back),
        stage_test(a_games_burst_has_its_own_place_and_direction),
        stage_test(particles_fade_into_surfaces_and_into_fog),
        stage_test(a_billboard_turns_plays_its_frames_and_is_picked),
        stage_test(water_mirrors_what_is_above_it_and_nothing_below),
        stage_test(water_tints_by_depth_and_its_waves_bend_what_is_below),
        cmocka_unit_test(a_curve_meets_its_keys_in_any_order_and_never_overshoots),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
