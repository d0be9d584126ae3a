#include "render/stage.h"

#include "base/math.h"
#include "hud/presets.h"
#include "render/hud.h"

/// The stage's picture with its interface, on a canvas whose units are pixels.
typedef struct Screen {
    Stage *stage;
    OrrEntity canvas;
    Hud *hud;
    RenderHud *overlay;
} Screen;

static OrrEntity add(Stage *stage, OrrEntity parent, OrrHudPreset preset, HudRect rect) {
    OrrEntity node = scene_create_node(stage->world, parent, "element");
    hud_preset_apply(stage->world, node, preset, "HI");
    OrrHudElement element = {
        .offset = {rect.at[0], rect.at[1]}, .size = {rect.size[0], rect.size[1]}, .opacity = 1};
    orr_entity_set(stage->world, node, SCENE_HUD_ELEMENT, &element);
    return node;
}

static Screen open_screen(Stage *stage) {
    OrrEntity canvas = scene_create_node(stage->world, stage->scene, "canvas");
    STAGE_EDIT (stage, canvas, SCENE_HUD_CANVAS, OrrHudCanvas, value) {
        value->scaling = ORR_HUD_PIXELS;
    }
    return (Screen){stage, canvas, hud_create(stage->world, NULL),
                    render_hud_create(stage->renderer)};
}

static void close_screen(const Screen *screen) {
    render_hud_destroy(screen->overlay);
    hud_destroy(screen->hud);
}

static RenderHudDesc catch_up(const Screen *screen) {
    stage_draw(screen->stage);
    hud_update(screen->hud, STAGE_SIZE, STAGE_SIZE);
    return (RenderHudDesc){screen->hud, STAGE_SIZE, STAGE_SIZE,
                           render_view_texture(screen->stage->view), .waits = true};
}

static void draw(const Screen *screen) {
    RenderHudDesc desc = catch_up(screen);
    asset_image_free(&screen->stage->picture);
    screen->stage->picture = render_hud_read(screen->overlay, &desc);
}

STAGE_TEST(a_panel_is_round_and_bordered_and_clips_what_scrolls_in_it) {
    Screen screen = open_screen(stage);
    OrrEntity box = add(stage, screen.canvas, ORR_NEW_SCROLL, (HudRect){{8, 8}, {40, 40}});
    OrrHudPanel look = {{1, 0, 0, 1}, .radius = 10, .border = 2, .border_color = {0, 1, 0, 1}};
    orr_entity_set(stage->world, box, SCENE_HUD_PANEL, &look);
    OrrEntity tall = add(stage, box, ORR_NEW_PANEL, (HudRect){{10, 0}, {8, 200}});
    orr_entity_set(stage->world, tall, SCENE_HUD_PANEL, &(OrrHudPanel){{0, 0, 1, 1}});
    draw(&screen);
    assert_int_equal(stage_pixel(stage, 8, 8), BLACK);
    assert_int_equal(stage_pixel(stage, 7, 28), BLACK);
    assert_int_equal(stage_pixel(stage, 9, 28), GREEN);
    assert_int_equal(stage_pixel(stage, 10, 28), RED);
    assert_int_equal(stage_pixel(stage, 26, 28), BLUE);
    assert_int_equal(stage_pixel(stage, 26, 52), BLACK);
    close_screen(&screen);
}

STAGE_TEST(images_cameras_and_glyphs_each_show_their_own_source) {
    Screen screen = open_screen(stage);
    OrrEntity image = add(stage, screen.canvas, ORR_NEW_IMAGE, (HudRect){{0, 0}, {32, 16}});
    OrrEntity texture = stage_texture(stage, (uint32_t[]){RED, 0xff804020}, 2);
    STAGE_EDIT (stage, image, SCENE_HUD_IMAGE, OrrHudImage, value) {
        value->texture = texture;
    }
    stage_square(stage, stage_paint(stage, GREEN), 100, 0, 0);
    OrrEntity camera = scene_create_node(stage->world, stage->scene, "camera");
    orr_entity_set(stage->world, camera, SCENE_CAMERA, NULL);
    stage_move(stage, camera, 100, 0, 1);
    OrrEntity viewport = add(stage, screen.canvas, ORR_NEW_VIEWPORT, (HudRect){{48, 0}, {16, 16}});
    STAGE_EDIT (stage, viewport, SCENE_HUD_IMAGE, OrrHudImage, value) {
        value->camera = camera;
    }
    OrrEntity label = add(stage, screen.canvas, ORR_NEW_LABEL, (HudRect){{4, 20}});
    STAGE_EDIT (stage, label, SCENE_HUD_LABEL, OrrHudLabel, value) {
        value->size = 36;
        glm_vec4_copy((vec4){0, 0, 1, 1}, value->color);
    }
    draw(&screen);
    assert_int_equal(stage_pixel(stage, 4, 8), RED);
    assert_int_equal(stage_pixel(stage, 28, 8), 0xff804020);
    assert_true((stage_pixel(stage, 56, 8) >> 8 & 255) > 200);
    assert_true((stage_pixel(stage, 56, 8) & 255) < 160);
    assert_in_range(stage_count(stage, BLUE), 60, 400);

    size_t textures = gpu_stats(stage->gpu).textures;
    orr_entity_destroy(stage->world, viewport);
    draw(&screen);
    assert_int_equal(stage_pixel(stage, 56, 8), BLACK);
    assert_true(gpu_stats(stage->gpu).textures < textures);
    close_screen(&screen);
}

STAGE_TEST(it_is_drawn_again_only_after_a_change_and_keeps_straight_alpha) {
    stage->settings.background = RENDER_BACKGROUND_TRANSPARENT;
    Screen screen = open_screen(stage);
    RenderHudDesc desc = catch_up(&screen);
    assert_int_equal(render_hud_draw(screen.overlay, &desc).id, desc.behind.id);

    OrrEntity panel = add(stage, screen.canvas, ORR_NEW_PANEL, (HudRect){{0, 0}, {48, 48}});
    orr_entity_set(stage->world, panel, SCENE_HUD_PANEL, &(OrrHudPanel){{1, 0, 0, 0.2f}});
    draw(&screen);
    assert_int_equal(stage_pixel(stage, 8, 8), 0x330000ff);
    desc = catch_up(&screen);
    uint64_t passes = gpu_stats(stage->gpu).passes;
    render_hud_draw(screen.overlay, &desc);
    assert_int_equal(gpu_stats(stage->gpu).passes, passes);

    stage_square(stage, stage_paint(stage, GREEN), 3, -3, 0);
    draw(&screen);
    assert_color(stage, 3, -3, GREEN);
    close_screen(&screen);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_panel_is_round_and_bordered_and_clips_what_scrolls_in_it),
        stage_test(images_cameras_and_glyphs_each_show_their_own_source),
        stage_test(it_is_drawn_again_only_after_a_change_and_keeps_straight_alpha),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
