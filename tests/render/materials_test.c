#define _POSIX_C_SOURCE 200809L // setenv

#include "asset/package.h"
#include "base/blob.h"
#include "base/math.h"
#include "base/path.h"
#include "render/renderer.h"
#include "render/stage.h"

#include <stdlib.h>

#define assert_near(value, expected, slack)                                                        \
    assert_in_range((value) + (slack), expected, (expected) + 2 * (slack))

#define GREY 0xff808080u

static int encoded(float linear) {
    return (int)lroundf(255 * (1.055f * powf(linear, 1 / 2.4f) - 0.055f));
}

static int channel(const Stage *stage, float x, float y, int index) {
    return (int)(stage_color(stage, x, y) >> 8 * index & 255);
}

static OrrEntity coloured(Stage *stage, float grey, float metallic, float roughness) {
    OrrEntity paint = stage_matte(stage);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        glm_vec3_fill(material->base_color, grey);
        material->metallic = metallic;
        material->roughness = roughness;
    }
    return paint;
}

static OrrEntity add_wall(Stage *stage, OrrEntity material, float z, float half_size) {
    OrrEntity wall = stage_square(stage, material, 0, 0, z);
    STAGE_EDIT (stage, wall, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_fill(transform->scale, half_size);
    }
    return wall;
}

static void turn(Stage *stage, OrrEntity node, float angle, vec3s axis) {
    STAGE_EDIT (stage, node, SCENE_TRANSFORM, SceneTransform, transform) {
        memcpy(transform->rotation, glms_quatv(angle, axis).raw, sizeof transform->rotation);
    }
}

/// Unlit, in stripes from left to right.
static OrrEntity striped(Stage *stage, const uint32_t *colors, uint32_t count) {
    OrrEntity paint = stage_paint(stage, WHITE);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = stage_texture(stage, colors, count);
    }
    return paint;
}

/// In the dark, but for a sun of PI lux from that way.
static void sunlight_from(Stage *stage, float x, float y, float z) {
    stage_surround(stage, 0, 0);
    stage_light(stage, (SceneLight){SCENE_DIRECTIONAL, {1, 1, 1}, GLM_PIf}, (vec3s){{x, y, z}},
                glms_vec3_zero());
}

static const RenderSurface *only_surface(const Stage *stage) {
    assert_int_equal(stage->renderer->batches.all.count, 1);
    return &stage->renderer->batches.all.items[0].surface;
}

STAGE_TEST(layers_whose_weights_are_zero_add_no_shader_pass_or_image) {
    OrrEntity paint = stage_matte(stage);
    stage_shape(stage, SCENE_SPHERE, paint, 7);
    stage_surround(stage, 0.5f, 0.5f);
    stage_draw(stage);
    GpuStats plain = gpu_stats(stage->gpu);
    SceneMap map = {stage_texture(stage, (uint32_t[]){GREY}, 1)};
    OrrWorld *world = stage->world;
    orr_entity_set(world, paint, SCENE_CLEARCOAT, &(SceneClearcoat){.map = map});
    orr_entity_set(world, paint, SCENE_SHEEN, &(SceneSheen){.color_map = map});
    orr_entity_set(world, paint, SCENE_TRANSMISSION, &(SceneTransmission){.map = map});
    orr_entity_set(world, paint, SCENE_VOLUME, NULL);
    orr_entity_set(world, paint, SCENE_DISPERSION, NULL);
    orr_entity_set(world, paint, SCENE_ANISOTROPY, &(SceneAnisotropy){.map = map});
    orr_entity_set(world, paint, SCENE_IRIDESCENCE, &(SceneIridescence){.map = map});
    orr_entity_set(world, paint, SCENE_DIFFUSE_TRANSMISSION, &(SceneDiffuseTransmission){0});
    orr_entity_set(world, paint, SCENE_PARALLAX, &(SceneParallax){.height_map = map});
    assert_true(stage_draw(stage));
    assert_int_equal(only_surface(stage)->features, 0);
    assert_int_equal(gpu_stats(stage->gpu).pipelines, plain.pipelines);
    assert_int_equal(gpu_stats(stage->gpu).textures, plain.textures);
}

STAGE_TEST(white_with_every_layer_still_vanishes_in_even_light) {
    OrrEntity paint = coloured(stage, 1, 0, 0.4f);
    stage_shape(stage, SCENE_SPHERE, paint, 7);
    stage_surround(stage, 0.5f, 0.5f);
    stage->settings.background = RENDER_BACKGROUND_SKY;
    const OrrComponent layers[] = {SCENE_CLEARCOAT, SCENE_SHEEN, SCENE_ANISOTROPY, SCENE_VOLUME,
                                   SCENE_DIFFUSE_TRANSMISSION};
    for (size_t i = 0; i < ORR_COUNT(layers); i++) {
        orr_entity_set(stage->world, paint, layers[i], NULL);
    }
    STAGE_EDIT (stage, paint, SCENE_TRANSMISSION, SceneTransmission, layer) {
        layer->weight = 0.5f;
    }
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(0.5f), 2);
    assert_near(stage_brightness(stage, 2.2f, 2.2f), encoded(0.5f), 2);
}

STAGE_TEST(ior_and_specular_set_how_much_black_reflects) {
    OrrEntity paint = coloured(stage, 0, 0, 0.2f);
    add_wall(stage, paint, 0, 4);
    stage_surround(stage, 1, 1);
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(0.04f), 2);
    orr_entity_set(stage->world, paint, SCENE_IOR, &(SceneIor){3});
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(0.25f), 2);
    STAGE_EDIT (stage, paint, SCENE_SPECULAR, SceneSpecular, layer) {
        layer->weight = 0.5f;
        layer->color[1] = 0;
    }
    stage_draw(stage);
    assert_near(channel(stage, 0, 0, 0), encoded(0.125f), 2);
    assert_in_range(channel(stage, 0, 0, 1), 0, 3);
}

STAGE_TEST(a_clearcoat_shines_where_its_map_puts_it_on_a_matte_base) {
    OrrEntity paint = coloured(stage, 0, 0, 1);
    add_wall(stage, paint, 0, 4);
    sunlight_from(stage, 0, 0.01f, 10);
    STAGE_EDIT (stage, paint, SCENE_CLEARCOAT, SceneClearcoat, layer) {
        layer->roughness = 0.5f;
        layer->map.texture = stage_texture(stage, (uint32_t[]){GREEN, RED}, 2);
    }
    stage_draw(stage);
    // Head on, a GGX lobe gives its reflectance over 4 alpha squared.
    assert_near(stage_brightness(stage, -2, 0), encoded(0.01f), 2);
    assert_near(stage_brightness(stage, 2, 0), encoded(0.01f + 0.16f), 2);
}

STAGE_TEST(sheen_colours_the_outline_more_than_the_middle) {
    OrrEntity paint = coloured(stage, 0, 0, 1);
    stage_shape(stage, SCENE_SPHERE, paint, 7);
    sunlight_from(stage, 0, 0.01f, 10);
    STAGE_EDIT (stage, paint, SCENE_SHEEN, SceneSheen, layer) {
        layer->color[1] = 0;
    }
    stage_draw(stage);
    assert_true(channel(stage, 3.1f, 0, 0) > channel(stage, 0, 0, 0) + 60);
    assert_true(channel(stage, 3.1f, 0, 0) > channel(stage, 3.1f, 0, 1) + 60);
}

STAGE_TEST(sheen_fades_out_before_the_terminator) {
    OrrEntity paint = coloured(stage, 0, 0, 1);
    OrrEntity wall = add_wall(stage, paint, 0, 4);
    orr_entity_set(stage->world, paint, SCENE_SPECULAR, &(SceneSpecular){0});
    orr_entity_set(stage->world, paint, SCENE_SHEEN, &(SceneSheen){{1, 1, 1}, 0.5f});
    sunlight_from(stage, 10, 0, 0);
    stage->settings.no_shadows = true;
    turn(stage, wall, 0.3f, GLMS_YUP);
    stage_draw(stage);
    int bright = stage_brightness(stage, 0, 0);
    turn(stage, wall, 0.03f, GLMS_YUP);
    stage_draw(stage);
    assert_in_range(stage_brightness(stage, 0, 0), 1, bright / 4);
}

STAGE_TEST(anisotropy_stretches_a_highlight_the_way_that_it_is_turned) {
    OrrEntity paint = coloured(stage, 1, 1, 0.2f);
    add_wall(stage, paint, 0, 4);
    stage_surround(stage, 0, 0);
    stage_light(stage, (SceneLight){SCENE_POINT, {1, 1, 1}, 2}, (vec3s){{0, 0, 3}},
                glms_vec3_zero());
    for (int turned = 0; turned < 2; turned++) {
        STAGE_EDIT (stage, paint, SCENE_ANISOTROPY, SceneAnisotropy, layer) {
            layer->strength = 0.7f;
            layer->rotation = (float)turned * GLM_PI_2f;
        }
        stage_draw(stage);
        int wider = stage_brightness(stage, 1.5f, 0) - stage_brightness(stage, 0, 1.5f);
        assert_true((turned ? -wider : wider) > 80);
    }
}

STAGE_TEST(a_quarter_wave_film_cancels_green_and_a_half_wave_keeps_it) {
    OrrEntity paint = coloured(stage, 0, 0, 0.2f);
    add_wall(stage, paint, 0, 4);
    stage_surround(stage, 4, 4);
    const float ior = sqrtf(1.5f);
    STAGE_EDIT (stage, paint, SCENE_IRIDESCENCE, SceneIridescence, layer) {
        layer->ior = ior;
        layer->thinnest = 550 / 4.0f / ior;
        layer->thickest = 550 / 2.0f / ior;
        layer->thickness_map.texture = stage_texture(stage, (uint32_t[]){RED, GREEN}, 2);
    }
    stage_draw(stage);
    assert_in_range(channel(stage, -2, 0, 1), 0, 15);
    assert_near(channel(stage, 2, 0, 1), encoded(4 * 0.04f), 8);
    assert_true(channel(stage, 2, 0, 1) > channel(stage, 2, 0, 2) + 15);
}

STAGE_TEST(a_leaf_glows_in_its_own_colour_when_the_sun_is_behind_it) {
    OrrEntity paint = stage_matte(stage);
    add_wall(stage, paint, 0, 4);
    sunlight_from(stage, 0, 6, -8);
    stage_draw(stage);
    assert_color(stage, 0, 0, BLACK);
    STAGE_EDIT (stage, paint, SCENE_DIFFUSE_TRANSMISSION, SceneDiffuseTransmission, layer) {
        layer->color[0] = 0;
    }
    stage_draw(stage);
    assert_near(channel(stage, 0, 0, 1), encoded(0.5f * 0.8f * 0.96f), 2);
    assert_in_range(channel(stage, 0, 0, 0), 0, 2);
}

/// Clear glass that reflects nothing, before a wall that is black on the left and white on the
/// right.
static OrrEntity glass_before_an_edge(Stage *stage, OrrEntity *pane) {
    stage_surround(stage, 0, 0);
    add_wall(stage, striped(stage, (uint32_t[]){BLACK, WHITE}, 2), -3, 4);
    OrrEntity glass = coloured(stage, 1, 0, 0);
    orr_entity_set(stage->world, glass, SCENE_TRANSMISSION, NULL);
    orr_entity_set(stage->world, glass, SCENE_SPECULAR, &(SceneSpecular){0});
    *pane = add_wall(stage, glass, 0, 3);
    return glass;
}

STAGE_TEST(glass_shows_what_is_behind_it_and_roughness_blurs_that) {
    OrrEntity pane, glass = glass_before_an_edge(stage, &pane);
    stage_square(stage, stage_paint(stage, 0x80ff0000), -2, 2, 1);
    stage_draw(stage);
    assert_color(stage, -0.4f, 0, BLACK);
    assert_color(stage, 0.4f, 0, WHITE);
    assert_true(channel(stage, -2, 2, 2) > 100);
    STAGE_EDIT (stage, glass, SCENE_MATERIAL, SceneMaterial, material) {
        material->roughness = 0.6f;
    }
    stage_draw(stage);
    assert_in_range(stage_brightness(stage, -0.4f, 0), 60, 190);
    assert_in_range(stage_brightness(stage, 0.4f, 0), 190, 245);
}

STAGE_TEST(a_volume_absorbs_by_its_scaled_thickness_and_bends_blue_the_most) {
    OrrEntity pane, glass = glass_before_an_edge(stage, &pane);
    STAGE_EDIT (stage, glass, SCENE_VOLUME, SceneVolume, layer) {
        layer->thickness = 2 / 3.0f;
        layer->color[1] = 0.5f;
    }
    stage_draw(stage);
    assert_near(channel(stage, 1, 0, 0), 255, 2);
    assert_near(channel(stage, 1, 0, 1), encoded(0.25f), 2);

    // In at 45 degrees, a ray turns by 16.9, and so moves 0.58 in 2 metres.
    turn(stage, pane, GLM_PI_4f, GLMS_YUP);
    stage_draw(stage);
    assert_near(channel(stage, 0.3f, 0, 0), 0, 2);
    assert_near(channel(stage, 0.8f, 0, 0), 255, 2);
    orr_entity_set(stage->world, glass, SCENE_DISPERSION, &(SceneDispersion){30});
    stage_draw(stage);
    assert_true(channel(stage, 0.55f, 0, 0) > channel(stage, 0.55f, 0, 2) + 150);
}

STAGE_TEST(clear_glass_casts_no_shadow) {
    add_wall(stage, stage_matte(stage), 0, 4);
    OrrEntity paint = coloured(stage, 1, 0, 0);
    stage_square(stage, paint, -2, 0, 2);
    sunlight_from(stage, -10, 0, 5);
    stage_draw(stage);
    assert_color(stage, 2, 0, BLACK);
    orr_entity_set(stage->world, paint, SCENE_TRANSMISSION, NULL);
    stage_draw(stage);
    assert_true(stage_brightness(stage, 2, 0) > 150);
}

STAGE_TEST(a_low_height_slides_the_maps_along_the_line_of_sight) {
    OrrEntity paint = striped(stage, (uint32_t[]){RED, GREEN}, 2);
    turn(stage, add_wall(stage, paint, 0, 4), GLM_PI_4f, GLMS_YUP);
    STAGE_EDIT (stage, paint, SCENE_PARALLAX, SceneParallax, layer) {
        layer->depth = 4;
        layer->height_map.texture = stage_texture(stage, (uint32_t[]){GREY}, 1);
    }
    stage_draw(stage);
    // The edge seems to lie 2 metres below, which from here is 1.41 to the left.
    assert_color(stage, -1.7f, 0, RED);
    assert_color(stage, -1.2f, 0, GREEN);
}

STAGE_TEST(phong_is_lambert_with_a_highlight_that_shininess_narrows) {
    OrrEntity paint = coloured(stage, 0.5f, 1, 1);
    stage_shape(stage, SCENE_SPHERE, paint, 7);
    sunlight_from(stage, 0, 0.01f, 10);
    orr_entity_set(stage->world, paint, SCENE_PHONG, &(ScenePhong){.shininess = 8});
    stage_draw(stage);
    assert_near(stage_brightness(stage, 0, 0), encoded(0.5f), 2);
    assert_near(stage_brightness(stage, 2.8f, 0), encoded(0.5f * 0.6f), 5);
    orr_entity_set(stage->world, paint, SCENE_PHONG, &(ScenePhong){{0.1f, 0.1f, 0.1f}, 64});
    stage_draw(stage);
    assert_color(stage, 0, 0, WHITE);
    assert_near(stage_brightness(stage, 2.8f, 0), encoded(0.45f * 0.6f), 5);
}

STAGE_TEST(a_tint_colours_one_node_or_element_and_adds_no_batch) {
    OrrEntity plain = stage_square(stage, stage_paint(stage, WHITE), -3, 0, 0);
    OrrEntity tinted = stage_copy(stage, plain, 0, 0, 0);
    SceneInstancing pair = {STAGE_LIST(stage, float, 0, 0, 0, 3, 0, 0)};
    orr_entity_set(stage->world, tinted, SCENE_INSTANCING, &pair);
    orr_entity_set(stage->world, tinted, SCENE_TINT,
                   &(SceneTint){{1, 0.2158f, 0}, STAGE_LIST(stage, float, 1, 0, 1)});
    stage_draw(stage);
    assert_color(stage, -3, 0, WHITE);
    assert_color(stage, 0, 0, RED);
    assert_color(stage, 3, 0, 0xff0080ff);
    assert_int_equal(render_stats(stage->renderer).batches, 1);
    orr_entity_remove(stage->world, tinted, SCENE_TINT);
    stage_draw(stage);
    assert_color(stage, 0, 0, WHITE);
}

STAGE_TEST(the_scenes_variant_dresses_the_primitives_that_have_it) {
    OrrEntity node = stage_square(stage, stage_paint(stage, RED), 0, 0, 0);
    OrrEntity green = stage_paint(stage, GREEN);
    SceneVariants variants = {STAGE_LIST(stage, OrrName, orr_name("spring")),
                              STAGE_LIST(stage, OrrEntity, green)};
    orr_entity_set(stage->world, stage_primitive(stage, node), SCENE_VARIANTS, &variants);
    const struct {
        const char *name;
        uint32_t color;
    } steps[] = {{"spring", GREEN}, {"winter", RED}, {"spring", GREEN}};
    for (size_t i = 0; i < ORR_COUNT(steps); i++) {
        orr_entity_set(stage->world, stage->scene, SCENE_VARIANT,
                       &(SceneVariant){orr_name(steps[i].name)});
        stage_draw(stage);
        assert_color(stage, 0, 0, steps[i].color);
    }
    orr_entity_destroy(stage->world, green);
    stage_draw(stage);
    assert_color(stage, 0, 0, RED);
}

/// Facing the camera.
static OrrEntity add_decal(Stage *stage, OrrEntity material, float x, int32_t order) {
    OrrEntity node = scene_create_node(stage->world, stage->scene, "decal");
    turn(stage, node, GLM_PI_2f, GLMS_XUP);
    stage_move(stage, node, x, 0, 0);
    STAGE_EDIT (stage, node, SCENE_DECAL, SceneDecal, decal) {
        decal->material = material;
        decal->order = order;
        glm_vec3_copy((vec3){3, 1, 2}, decal->size);
    }
    return node;
}

STAGE_TEST(decals_paint_what_is_in_their_boxes_in_order_and_follow_edits) {
    OrrEntity wall = add_wall(stage, stage_paint(stage, WHITE), 0, 4);
    OrrEntity flag = striped(stage, (uint32_t[]){RED, 0, GREEN}, 3);
    OrrEntity top = add_decal(stage, flag, 0, 1);
    add_decal(stage, stage_paint(stage, BLUE), 1.5f, 0);
    stage_draw(stage);
    const uint32_t row[] = {WHITE, RED, WHITE, BLUE, GREEN, BLUE};
    const float places[] = {-2, -1, -0.3f, 0.3f, 1, 2};
    for (size_t i = 0; i < ORR_COUNT(row); i++) {
        assert_color(stage, places[i], 0.6f, row[i]);
    }
    assert_color(stage, -1, 1.3f, WHITE);

    for (int i = 0; i < 3; i++) { // More maps than the array began with.
        add_decal(stage, striped(stage, (uint32_t[]){BLACK + (uint32_t)i}, 1), -4.5f, i);
    }
    stage_move(stage, top, 0, 2, 0);
    stage_draw(stage);
    assert_color(stage, -1, 0, WHITE);
    assert_color(stage, -1, 2, RED);
    assert_color(stage, -3.5f, 0, BLACK);

    turn(stage, top, -GLM_PI_2f, GLMS_XUP); // The wall now has its back to it.
    stage_draw(stage);
    assert_color(stage, -1, 2, WHITE);
    stage_move(stage, wall, 0, 0, -1);
    stage_draw(stage);
    assert_color(stage, 2, 0, WHITE);
}

STAGE_TEST(a_decals_normal_map_catches_the_light) {
    add_wall(stage, stage_matte(stage), 0, 4);
    OrrEntity dent = stage_matte(stage);
    STAGE_EDIT (stage, dent, SCENE_MATERIAL, SceneMaterial, material) {
        material->normal_map.texture =
            stage_texture(stage, (uint32_t[]){0xffda2680, 0xffdada80}, 2);
    }
    add_decal(stage, dent, 0, 0);
    sunlight_from(stage, 0, 10, 5);
    stage_draw(stage);
    assert_in_range(stage_brightness(stage, -1, 0), 0, 5);
    assert_true(stage_brightness(stage, 1, 0) > stage_brightness(stage, 3, 0) + 40);
}

// Custom shaders

static AssetProject *open_project(Stage *stage) {
    OrrError error;
    const char *folder = test_path("game");
    assert_true(base_file_info(folder).exists || asset_project_create(folder, &error));
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){folder, .jobs = stage->jobs}, &error);
    assert_ok(project, &error);
    render_device_set_project(stage->device, project);
    return project;
}

static void close_project(Stage *stage, AssetProject *project) {
    render_device_set_project(stage->device, NULL);
    render_update(stage->renderer);
    asset_project_release(project);
}

/// Saves the file, and draws once it has loaded.
static const RenderShader *save_shader(Stage *stage, AssetProject *project, const char *text) {
    assert_true(base_file_write(test_path("game/glow.glsl"), text, strlen(text), NULL));
    asset_catalog_refresh(asset_project_catalog(project), NULL);
    do {
        asset_project_update(project);
    } while (asset_loader_progress(asset_project_assets(project)).total);
    stage_draw(stage);
    return render_shader(stage->renderer, orr_name("glow.glsl"));
}

static bool draws_the_warning(const Stage *stage) {
    return stage_count(stage, 0xffff00ff) > 100;
}

// Its names are the engine's too.
static const char glow[] = "uniform vec3 color = vec3(1, 0, 0); // color\n"
                           "uniform sampler2D normal;\n"
                           "struct Surface { vec3 color; };\n"
                           "vec3 unit(vec2 uv) { return texture(normal, uv).rgb; }\n"
                           "void surface(inout Fragment f) {\n"
                           "    Surface s = Surface(color * unit(f.uv));\n"
                           "    f.color = f.position.y > time ? s.color : vec3(0, 0, 1);\n"
                           "}\n";

STAGE_TEST(a_custom_shader_follows_its_parameters_and_its_file_and_needs_no_compiler_twice) {
    AssetProject *project = open_project(stage);
    OrrEntity paint = stage_paint(stage, WHITE);
    add_wall(stage, paint, 0, 4);
    SceneShader source = {orr_name("glow.glsl")};
    orr_entity_set(stage->world, paint, SCENE_SHADER, &source);
    stage_draw(stage);
    assert_true(draws_the_warning(stage));
    assert_null(save_shader(stage, project, glow)->problem);
    assert_color(stage, 2, 2, RED);
    assert_color(stage, 2, -2, BLUE);

    const char json[] = "{\"color\":[1,1,0]}";
    source.parameters = stage_blob(stage, json, strlen(json));
    source.textures[0] = stage_texture(stage, (uint32_t[]){GREEN, WHITE}, 2);
    orr_entity_set(stage->world, paint, SCENE_SHADER, &source);
    stage_draw(stage);
    assert_color(stage, -2, 2, GREEN);
    assert_color(stage, 2, 2, RED | GREEN);
    render_set_time(stage->renderer, 3);
    stage_draw(stage);
    assert_color(stage, 2, 2, BLUE);

    const RenderShader *broken =
        save_shader(stage, project, "void surface(inout Fragment f) {\n f.color = mauve;\n}");
    assert_string_equal(broken->problem, "glow.glsl:2: error: 'mauve' : undeclared identifier");
    assert_true(draws_the_warning(stage));

    const char *path = base_arena_format(test_arena(), "%s", getenv("PATH"));
    setenv("PATH", test_path("nowhere"), 1);
    assert_contains(save_shader(stage, project, "void surface(inout Fragment f) {}")->problem,
                    "glslc");
    assert_null(save_shader(stage, project, glow)->problem);
    setenv("PATH", path, 1);
    assert_color(stage, 2, 2, BLUE);
    close_project(stage, project);
}

STAGE_TEST(a_shader_in_a_package_needs_no_compiler) {
    test_write("paints/blue.glsl", "void surface(inout Fragment f) { f.color = vec3(0, 0, 1); }");
    AssetProject *project = open_project(stage);
    const char *package = test_path("game/paints.orrpack");
    assert_true(asset_package_write(test_path("paints"), package, render_shader_precompile, NULL,
                                    NULL, NULL));
    assert_true(asset_project_mount(project, package, NULL));
    const char *path = base_arena_format(test_arena(), "%s", getenv("PATH"));
    setenv("PATH", test_path("nowhere"), 1);
    const RenderShader *shader;
    while (!(shader = render_shader(stage->renderer, orr_name("paints.orrpack/blue.glsl")))) {
        asset_project_update(project);
    }
    setenv("PATH", path, 1);
    assert_null(shader->problem);
    assert_int_equal(*(const uint32_t *)shader->code.data, 0x07230203); // SPIR-V's first word.
    close_project(stage, project);
}

static RenderShader translate(const char *text) {
    RenderShader shader = {0};
    Buffer glsl = {0};
    render_shader_translate(&shader, "a.glsl", text, &glsl);
    base_buffer_free(&glsl);
    return shader;
}

TEST(a_uniform_gives_its_type_default_range_and_help) {
    RenderShader shader = translate("/* uniform float hidden; */\n"
                                    "uniform vec2 drift = vec2(-.5, 1e-2f); // -1..2.5 How far\n"
                                    "uniform bool wet = true;\n"
                                    "uniform vec4 ink = vec4(2.); // color\n"
                                    "void surface(inout Fragment f) {}");
    assert_null(shader.problem);
    assert_int_equal(shader.parameter_count, 3);
    const RenderUniform *drift = &shader.parameters[0];
    assert_true(drift->fallback.x == -0.5f && drift->fallback.y == 0.01f);
    assert_true(drift->min == -1 && drift->max == 2.5f);
    assert_string_equal(drift->help, "How far");
    assert_true(shader.parameters[1].type == RENDER_UNIFORM_BOOL &&
                shader.parameters[1].fallback.x == 1);
    assert_true(shader.parameters[2].is_color && shader.parameters[2].fallback.w == 2);
    base_arena_free(&shader.arena);
}

TEST(what_a_shader_cannot_have_is_refused_with_its_line) {
    static const char *const cases[][2] = {
        {"", "a.glsl:1: it must define void surface"},
        {"\nuniform", "a.glsl:2: a uniform is one"},
        {"uniform mat4 m;", "a uniform is one"},
        {"uniform float a, b;", "a uniform is one"},
        {"uniform float a = 1", "default is one number"},
        {"uniform float a = 2 * PI;", "default is one number"},
        {"uniform vec2 a = vec2(2 - 1);", "default is one number"},
        {"uniform vec3 a = vec3(1, 2);", "default is one number"},
        {"layout(location = 9) in vec3 a;", "no inputs or outputs"},
        {"#include \"b.glsl\"", "no #include"},
        {"uniform sampler2D a; uniform sampler2D b; uniform sampler2D c; uniform sampler2D d;\n"
         "uniform sampler2D e;",
         "a.glsl:2: a shader has at most 4 samplers"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        RenderShader shader = translate(cases[i][0]);
        assert_contains(shader.problem, cases[i][1]);
        base_arena_free(&shader.arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(layers_whose_weights_are_zero_add_no_shader_pass_or_image),
        stage_test(white_with_every_layer_still_vanishes_in_even_light),
        stage_test(ior_and_specular_set_how_much_black_reflects),
        stage_test(a_clearcoat_shines_where_its_map_puts_it_on_a_matte_base),
        stage_test(sheen_colours_the_outline_more_than_the_middle),
        stage_test(sheen_fades_out_before_the_terminator),
        stage_test(anisotropy_stretches_a_highlight_the_way_that_it_is_turned),
        stage_test(a_quarter_wave_film_cancels_green_and_a_half_wave_keeps_it),
        stage_test(a_leaf_glows_in_its_own_colour_when_the_sun_is_behind_it),
        stage_test(glass_shows_what_is_behind_it_and_roughness_blurs_that),
        stage_test(a_volume_absorbs_by_its_scaled_thickness_and_bends_blue_the_most),
        stage_test(clear_glass_casts_no_shadow),
        stage_test(a_low_height_slides_the_maps_along_the_line_of_sight),
        stage_test(phong_is_lambert_with_a_highlight_that_shininess_narrows),
        stage_test(a_tint_colours_one_node_or_element_and_adds_no_batch),
        stage_test(the_scenes_variant_dresses_the_primitives_that_have_it),
        stage_test(decals_paint_what_is_in_their_boxes_in_order_and_follow_edits),
        stage_test(a_decals_normal_map_catches_the_light),
        stage_test(a_custom_shader_follows_its_parameters_and_its_file_and_needs_no_compiler_twice),
        stage_test(a_shader_in_a_package_needs_no_compiler),
        cmocka_unit_test(a_uniform_gives_its_type_default_range_and_help),
        cmocka_unit_test(what_a_shader_cannot_have_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
