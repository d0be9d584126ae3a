#include "base/math.h"
#include "render/renderer.h"
#include "render/stage.h"

#include <stdlib.h>
#include <string.h>

/// Opens the test's one project with these settings, and starts the renderer afresh in it.
static AssetCache *enter_project(Stage *stage, const char *settings) {
    const char *text = base_arena_format(test_arena(), "{\"version\":1,%s}", settings);
    OrrError error;
    AssetProject *project = asset_project_open(
        &(AssetProjectDesc){test_write("project/" ASSET_PROJECT_FILE, text)}, &error);
    assert_ok(project, &error);
    render_view_destroy(stage->view);
    render_destroy(stage->renderer);
    render_device_set_project(stage->device, project);
    stage->renderer = render_create(stage->device, stage->world);
    stage->view = render_view_create(stage->renderer);
    asset_project_release(project);
    return asset_project_cache(project);
}

/// One colour above, and another below.
static OrrEntity add_texture(Stage *stage, uint32_t width, uint32_t height, uint32_t above,
                             uint32_t below) {
    size_t count = (size_t)width * height;
    uint32_t *pixels = base_alloc(MEMORY_GENERAL, count * sizeof *pixels);
    for (size_t i = 0; i < count; i++) {
        pixels[i] = i / width < height / 2 ? above : below;
    }
    Buffer file = {0};
    asset_image_encode_png(&(AssetImage){width, height, (uint8_t *)pixels}, &file);
    SceneImage image = {stage_blob(stage, file.data, file.size)};
    base_buffer_free(&file);
    base_free(pixels);
    SceneTexture texture = {.image = scene_create_in(stage->world, SCENE_IMAGES, NULL,
                                                     (OrrValue){SCENE_IMAGE, &image})};
    return scene_create_in(stage->world, SCENE_TEXTURES, NULL, (OrrValue){SCENE_TEXTURE, &texture});
}

static void add_picture(Stage *stage, OrrEntity texture, float x) {
    OrrEntity paint = stage_paint(stage, WHITE);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = texture;
    }
    stage_square(stage, paint, x, 0, 0);
}

static OrrEntity add_bumpy_paint(Stage *stage, uint32_t normal) {
    OrrEntity paint = stage_matte(stage);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->normal_map.texture = add_texture(stage, 64, 64, normal, normal);
    }
    return paint;
}

static GpuFormat format_of(const Stage *stage, size_t batch, uint32_t map) {
    const RenderSurface *surface = &stage->renderer->batches.all.items[batch].surface;
    GpuTexture texture = surface->slots[render_surface_slot(surface, map)].texture;
    return gpu_texture_desc(stage->gpu, texture).format;
}

STAGE_TEST(compressed_textures_draw_alike_and_reopening_derives_nothing) {
    add_picture(stage, add_texture(stage, 70, 66, 0xff4282bd, GREEN), -2);
    stage_square(stage, add_bumpy_paint(stage, 0xffd9d9a0), 2, 0, 0);
    for (size_t round = 0; round < 2; round++) {
        AssetCache *cache = enter_project(stage, "\"textures\":\"compressed\"");
        AssetCacheCounts before = asset_cache_counts(cache);
        stage->settings.mode = RENDER_UNLIT;
        stage_draw(stage);
        assert_color(stage, -2, 0.5f, 0xff4282bd);
        assert_color(stage, -2, -0.5f, GREEN);
        stage->settings.mode = RENDER_NORMALS;
        stage_draw(stage);
        assert_color(stage, 2, 0, 0xffd7d79f);
        assert_int_equal(asset_cache_counts(cache).writes - before.writes, round ? 0 : 2);
    }
    if (gpu_info(stage->gpu)->has_block_formats) {
        assert_int_equal(format_of(stage, 0, MAP_BASE_COLOR), GPU_BC1_SRGB);
        assert_int_equal(format_of(stage, 1, MAP_NORMAL), GPU_BC5);
    }
}

STAGE_TEST(a_large_image_goes_up_over_several_updates_and_equal_ones_go_once) {
    enter_project(stage, "\"textures\":\"original\"");
    add_picture(stage, add_texture(stage, 4096, 1100, RED, BLUE), -2);
    add_picture(stage, add_texture(stage, 8, 8, RED, BLUE), 0);
    add_picture(stage, add_texture(stage, 8, 8, RED, BLUE), 2);
    scene_transforms_update(stage->transforms);
    bool was_cut_short = false;
    do {
        uint64_t before = gpu_stats(stage->gpu).transient_bytes;
        render_update(stage->renderer);
        assert_true(gpu_stats(stage->gpu).transient_bytes - before <
                    RENDER_UPLOAD_LIMIT + (1 << 17));
        was_cut_short |= render_is_uploading(stage->renderer);
    } while (render_loading_count(stage->renderer));
    assert_true(was_cut_short);
    assert_int_equal(stage->device->images.count, 2);
    stage->settings.mode = RENDER_UNLIT;
    stage_draw(stage);
    assert_color(stage, -2, 0.6f, RED);
    assert_color(stage, -2, -0.6f, BLUE);
}

enum { MOST_SEGMENTS = 96 };

/// A ball of radius 1, with exact tangents if they are wanted.
static OrrEntity add_ball(Stage *stage, OrrEntity material, uint32_t segments, bool has_tangents) {
    Buffer points = {0}, uvs = {0}, tangents = {0}, indices = {0};
    for (uint32_t i = 0; i < (segments + 1) * (segments + 1); i++) {
        uint32_t column = i % (segments + 1), row = i / (segments + 1);
        vec2 uv = {(float)column / (float)segments, (float)row / (float)segments};
        float turn = (uv[0] - 0.5f) * 2 * GLM_PIf, ring = sinf(uv[1] * GLM_PIf);
        base_buffer_append(&points,
                           (vec3){ring * sinf(turn), cosf(uv[1] * GLM_PIf), ring * cosf(turn)},
                           sizeof(vec3));
        base_buffer_append(&uvs, uv, sizeof uv);
        base_buffer_append(&tangents, (vec4){cosf(turn), 0, -sinf(turn), 1}, sizeof(vec4));
        uint32_t below = i + segments + 1, corners[] = {i, below, i + 1, i + 1, below, below + 1};
        base_buffer_append(&indices, corners,
                           column < segments && row < segments ? sizeof corners : 0);
    }
    OrrEntity ball = stage_mesh(
        stage,
        (ScenePrimitive){
            .material = material,
            .topology = SCENE_TRIANGLES,
            .indices = stage_blob(stage, indices.data, indices.size),
            .positions = stage_blob(stage, points.data, points.size),
            .normals = stage_blob(stage, points.data, points.size),
            .tangents = has_tangents ? stage_blob(stage, tangents.data, tangents.size) : NULL,
            .uv0 = stage_blob(stage, uvs.data, uvs.size),
        });
    Buffer *buffers[] = {&points, &uvs, &tangents, &indices};
    for (size_t i = 0; i < ORR_COUNT(buffers); i++) {
        base_buffer_free(buffers[i]);
    }
    return ball;
}

/// Draws again, and returns the mean change in a channel.
static double redraw(Stage *stage) {
    size_t size = (size_t)stage->picture.width * stage->picture.height * 4;
    const uint8_t *old = base_arena_copy(test_arena(), stage->picture.pixels, size);
    stage_draw(stage);
    double sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum += abs(old[i] - stage->picture.pixels[i]);
    }
    return sum / (double)size;
}

STAGE_TEST(derived_tangents_are_truer_than_a_frame_for_each_triangle) {
    OrrEntity paint = add_bumpy_paint(stage, 0xffd980d9);
    stage->settings.mode = RENDER_NORMALS;
    stage->settings.camera.half_height = 1;
    double errors[2];
    for (size_t derived = 0; derived < 2; derived++) {
        OrrEntity ball = add_ball(stage, paint, 10, true);
        stage_draw(stage);
        orr_entity_destroy(stage->world, ball);
        ball = add_ball(stage, paint, 10, false);
        STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
            material->normal_map.rotation = derived ? 0 : 1e-6f; // A turned map does without them.
        }
        errors[derived] = redraw(stage);
        orr_entity_destroy(stage->world, ball);
    }
    assert_true(errors[1] < errors[0] / 3);
}

/// For the camera, in the last picture.
static size_t triangles_drawn(const Stage *stage) {
    size_t count = stage->renderer->batches.draws.count, triangles = 0;
    GpuDraw *draws = BASE_ARENA_NEW(test_arena(), GpuDraw, count);
    gpu_buffer_read(stage->gpu, (GpuSlice){stage->renderer->draws, 0, count * sizeof *draws},
                    draws);
    for (size_t i = 0; i < count; i++) {
        triangles += draws[i].index_count / 3 * draws[i].instance_count;
    }
    return triangles;
}

STAGE_TEST(a_distant_mesh_draws_fewer_triangles_and_looks_the_same) {
    const size_t full = 2 * MOST_SEGMENTS * MOST_SEGMENTS;
    add_ball(stage, stage_matte(stage), MOST_SEGMENTS, false);
    stage->settings.mode = RENDER_NORMALS;
    stage->settings.camera = render_camera_look_at((vec3s){{0, 0, 5}}, glms_vec3_zero());
    for (size_t round = 0; round < 2; round++) {
        enter_project(stage, "\"levels_of_detail\":false");
        stage_draw(stage);
        assert_int_equal(triangles_drawn(stage), full);
        AssetCache *cache =
            enter_project(stage, round ? "\"levels_of_detail\":true" : "\"textures\":\"original\"");
        size_t writes = asset_cache_counts(cache).writes;
        assert_true(redraw(stage) < 0.25);
        assert_in_range(triangles_drawn(stage), 1, full / 4);
        assert_int_equal(asset_cache_counts(cache).writes - writes, !round);
    }
    stage->settings.camera = render_camera_look_at((vec3s){{0, 0, 1.05f}}, glms_vec3_zero());
    stage_draw(stage);
    assert_int_equal(triangles_drawn(stage), full);
}

enum { SHEET_CELLS = 64, SHEET_TRIANGLES = 2 * SHEET_CELLS * SHEET_CELLS };

/// A flat sheet that fills the view. Along one line its normals lean, or its UVs jump.
static OrrEntity add_sheet(Stage *stage, uint32_t cells, float lean, float jump) {
    size_t count = (size_t)(cells + 1) * (cells + 1), index_count = 0;
    vec3s *points = BASE_ARENA_NEW(test_arena(), vec3s, count);
    vec3s *normals = BASE_ARENA_NEW(test_arena(), vec3s, count);
    vec2s *uvs = BASE_ARENA_NEW(test_arena(), vec2s, count);
    uint32_t *indices = BASE_ARENA_NEW(test_arena(), uint32_t, count * 6);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t column = i % (cells + 1), row = i / (cells + 1), above = i + cells + 1;
        float u = (float)column / (float)cells, v = (float)row / (float)cells;
        float on_line = row == cells / 3;
        points[i] = (vec3s){{8 * u - 4, 8 * v - 4, 0}};
        normals[i] = (vec3s){{0, sinf(lean * on_line), cosf(lean * on_line)}};
        uvs[i] = (vec2s){{u, v + jump * on_line}};
        if (column < cells && row < cells) {
            uint32_t corners[] = {i, i + 1, above, above, i + 1, above + 1};
            memcpy(indices + index_count, corners, sizeof corners);
            index_count += ORR_COUNT(corners);
        }
    }
    OrrEntity paint = stage_matte(stage);
    STAGE_EDIT (stage, paint, SCENE_MATERIAL, SceneMaterial, material) {
        material->base_color_map.texture = add_texture(stage, 8, 64, RED, BLUE);
    }
    return stage_mesh(stage, (ScenePrimitive){
                                 .material = paint,
                                 .topology = SCENE_TRIANGLES,
                                 .indices = stage_blob(stage, indices, index_count * 4),
                                 .positions = stage_blob(stage, points, count * sizeof *points),
                                 .normals = stage_blob(stage, normals, count * sizeof *normals),
                                 .uv0 = stage_blob(stage, uvs, count * sizeof *uvs),
                             });
}

STAGE_TEST(a_level_keeps_what_only_the_normals_or_the_uvs_hold) {
    for (int shows_uvs = 0; shows_uvs < 2; shows_uvs++) {
        OrrEntity sheet = add_sheet(stage, SHEET_CELLS, shows_uvs ? 0 : 1.2f, shows_uvs ? 0.5f : 0);
        stage->settings.mode = shows_uvs ? RENDER_UNLIT : RENDER_NORMALS;
        enter_project(stage, "\"levels_of_detail\":false");
        stage_draw(stage);
        enter_project(stage, "\"levels_of_detail\":true");
        assert_true(redraw(stage) < 0.1);
        assert_in_range(triangles_drawn(stage), 1, SHEET_TRIANGLES / 2);
        orr_entity_destroy(stage->world, sheet);
    }
}

STAGE_TEST(a_mesh_with_fewer_levels_than_the_most_is_whole_from_close_by) {
    add_sheet(stage, 24, 0, 0);
    enter_project(stage, "\"levels_of_detail\":true");
    stage->settings.camera.half_height = 0.5f;
    stage_draw(stage);
    assert_in_range(stage->renderer->batches.draws.count, 2, 3);
    assert_int_equal(triangles_drawn(stage), 2 * 24 * 24);
}

STAGE_TEST(a_skinned_mesh_takes_its_level_from_its_size_as_posed) {
    enum { VERTICES = (MOST_SEGMENTS + 1) * (MOST_SEGMENTS + 1) };
    const size_t full = 2 * MOST_SEGMENTS * MOST_SEGMENTS;
    OrrEntity ball = add_ball(stage, stage_paint(stage, RED), MOST_SEGMENTS, false);
    OrrEntity joint = scene_create_node(stage->world, stage->scene, "joint");
    SceneSkin skin = {.joints = STAGE_LIST(stage, OrrEntity, joint)};
    STAGE_EDIT (stage, ball, SCENE_MESH, SceneMesh, mesh) {
        mesh->skin =
            scene_create_in(stage->world, SCENE_SKINS, "skin", (OrrValue){SCENE_SKIN, &skin});
    }
    float *numbers = BASE_ARENA_NEW(test_arena(), float, (size_t)VERTICES * 4);
    STAGE_EDIT (stage, stage_primitive(stage, ball), SCENE_PRIMITIVE, ScenePrimitive, part) {
        part->joints = stage_blob(stage, numbers, VERTICES * sizeof(vec4));
        for (size_t i = 0; i < VERTICES; i++) {
            numbers[4 * i] = 1;
        }
        part->weights = stage_blob(stage, numbers, VERTICES * sizeof(vec4));
    }
    stage_move(stage, joint, 2, 0, 0);
    enter_project(stage, "\"levels_of_detail\":true");
    stage_draw(stage);
    assert_in_range(triangles_drawn(stage), 1, full / 4);
    assert_color(stage, 2.7f, 0, RED);
    assert_color(stage, 0, 0, BLACK);
    STAGE_EDIT (stage, joint, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_fill(transform->scale, 50);
    }
    stage_draw(stage);
    assert_int_equal(triangles_drawn(stage), full);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(compressed_textures_draw_alike_and_reopening_derives_nothing),
        stage_test(a_large_image_goes_up_over_several_updates_and_equal_ones_go_once),
        stage_test(derived_tangents_are_truer_than_a_frame_for_each_triangle),
        stage_test(a_distant_mesh_draws_fewer_triangles_and_looks_the_same),
        stage_test(a_level_keeps_what_only_the_normals_or_the_uvs_hold),
        stage_test(a_mesh_with_fewer_levels_than_the_most_is_whole_from_close_by),
        stage_test(a_skinned_mesh_takes_its_level_from_its_size_as_posed),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
