/// Captures, the pipeline cache, and what happens when memory runs out or the device is lost.
#define _POSIX_C_SOURCE 200809L // setenv

#include "base/file.h"
#include "base/leaks.h"
#include "base/log.h"
#include "base/path.h"
#include "gpu/internal.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

GPU_DECLARE_SHADER(probe_vert);
GPU_DECLARE_SHADER(probe_frag);

#define RED 0xff0000ffu

static Gpu *open_gpu(void) {
    OrrError error;
    Gpu *gpu = gpu_create(NULL, &error);
    assert_ok(gpu, &error);
    return gpu;
}

static void clear(Gpu *gpu, GpuPassDesc pass) {
    gpu_pass_begin(gpu, &pass);
    gpu_pass_end(gpu);
}

/// Draws `source` over all of the pass's target.
static void draw(Gpu *gpu, GpuPassDesc pass, GpuTexture source) {
    GpuTextureDesc target = gpu_texture_desc(gpu, pass.color);
    GpuPipelineDesc desc = {.vertex = GPU_SHADER(probe_vert),
                            .fragment = GPU_SHADER(probe_frag),
                            .attributes = {{GPU_FLOAT2}},
                            .vertex_stride = 2 * sizeof(float),
                            .color_format = target.format};
    GpuPipeline pipeline = gpu_pipeline_create(gpu, &desc);
    const float corners[] = {-1, -1, 3, -1, -1, 3};
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = source}, 1);
    gpu_pass_begin(gpu, &pass);
    gpu_set_pipeline(gpu, pipeline);
    gpu_set_constants(gpu, &(float){0}, sizeof(float));
    gpu_set_texture(gpu, GPU_FIRST_TEXTURE, source, (GpuSampler){0});
    gpu_set_vertices(gpu, gpu_transient_copy(gpu, corners, sizeof corners));
    gpu_draw(gpu, 3);
    gpu_draw(gpu, 3);
    gpu_pass_end(gpu);
    gpu_pipeline_destroy(gpu, pipeline);
}

static uint32_t drawn_from(Gpu *gpu, GpuTexture source) {
    GpuTexture target = gpu_texture_create(gpu, &(GpuTextureDesc){2, 2, .target = true});
    draw(gpu, (GpuPassDesc){"probe", target, .clear = {0, 0, 0, 1}}, source);
    uint32_t pixel;
    gpu_texture_read(gpu, target, (GpuRect){0, 0, 1, 1}, &pixel);
    gpu_texture_destroy(gpu, target);
    return pixel;
}

static GpuTexture red_texture(Gpu *gpu) {
    return gpu_texture_create(gpu, &(GpuTextureDesc){1, 1, .pixels = &(uint32_t){RED}});
}

static void begin_capture(Gpu *gpu) {
    gpu_capture_request(gpu);
    assert_false(gpu_is_capturing(gpu));
    gpu_submit(gpu);
    assert_null(gpu_capture_take(gpu));
}

static GpuCapture *end_capture(Gpu *gpu) {
    gpu_submit(gpu);
    assert_false(gpu_is_capturing(gpu));
    return gpu_capture_take(gpu);
}

static GpuLook look_at(const GpuCapture *capture, size_t pass, size_t image, size_t layer) {
    return (GpuLook){capture->passes.items[pass].images.items[image].layers.items[layer],
                     .sample = -1, .channels = 7, .white = 1, .step = 1};
}

static double red_of(Gpu *gpu, GpuLook look) {
    double values[4];
    gpu_look_texel(gpu, &look, values);
    return values[0];
}

TEST(a_capture_has_each_pass_with_its_state_and_images_as_it_left_them) {
    Gpu *gpu = open_gpu();
    GpuTexture first =
        gpu_texture_create(gpu, &(GpuTextureDesc){8, 8, GPU_RGBA16F, .target = true});
    GpuTexture second = gpu_texture_create(gpu, &(GpuTextureDesc){8, 8, .target = true});
    begin_capture(gpu);
    clear(gpu, (GpuPassDesc){"dim", first, .clear = {0.25f}});
    draw(gpu, (GpuPassDesc){"copy", second}, first);
    gpu_finish(gpu);
    clear(gpu, (GpuPassDesc){"bright", first, .clear = {4, -2}});
    GpuCapture *capture = end_capture(gpu);
    gpu_texture_destroy(gpu, first);
    gpu_texture_destroy(gpu, second);

    assert_int_equal(capture->passes.count, 3);
    const GpuCapturedPass *copy = &capture->passes.items[1];
    assert_string_equal(copy->name, "copy");
    assert_true(copy->seconds > 0);
    assert_int_equal(copy->statistics.vertices, 6);
    assert_true(copy->statistics.fragment_shaders >= 128);
    assert_int_equal(copy->runs.count, 1);
    assert_int_equal(copy->runs.items[0].calls, 2);
    assert_string_equal(copy->runs.items[0].pipeline.fragment.name, "probe_frag");
    assert_int_equal(copy->images.items[1].role, GPU_ROLE_SAMPLED);
    assert_int_equal(capture->copies.count, 3);
    assert_true(red_of(gpu, look_at(capture, 0, 0, 0)) == 0.25);
    assert_true(red_of(gpu, look_at(capture, 1, 1, 0)) == 0.25);

    GpuLook bright = look_at(capture, 2, 0, 0);
    float range[2];
    gpu_look_range(gpu, &bright, range);
    assert_true(range[0] == -2 && range[1] == 4);
    GpuTexture picture = gpu_texture_create(gpu, &(GpuTextureDesc){2, 1, .storage = true});
    bright = (GpuLook){bright.texture, .channels = 2, -3, 2, .origin = {7}, .step = 1};
    gpu_look_draw(gpu, &bright, picture);
    uint32_t pixels[2];
    gpu_texture_read(gpu, picture, (GpuRect){0, 0, 2, 1}, pixels);
    assert_memory_equal(pixels, ((uint32_t[]){0xff333333, 0}), sizeof pixels);

    assert_int_equal(gpu_memory_use(gpu, GPU_TAG_CAPTURES).bytes, 8 * 8 * (8 + 4 + 8));
    gpu_capture_destroy(gpu, capture);
    gpu_texture_destroy(gpu, picture);
    gpu_finish(gpu);
    assert_int_equal(gpu_memory_use(gpu, GPU_TAG_CAPTURES).bytes, 0);
    gpu_destroy(gpu);
}

TEST(layers_levels_samples_depth_and_integers_can_be_looked_at) {
    Gpu *gpu = open_gpu();
    const GpuTextureDesc descs[] = {{4, 4, GPU_R32F, .levels = 2, .target = true, .layers = 3},
                                    {4, 4, .samples = 4, .target = true},
                                    {4, 4, GPU_DEPTH32, .samples = 4, .target = true},
                                    {4, 4, GPU_RGBA32U, .target = true}};
    GpuTexture textures[ORR_COUNT(descs)];
    for (size_t i = 0; i < ORR_COUNT(descs); i++) {
        textures[i] = gpu_texture_create(gpu, &descs[i]);
    }
    begin_capture(gpu);
    clear(gpu, (GpuPassDesc){"one", textures[0], .level = 1, .clear = {5}, .layer = 1});
    clear(gpu, (GpuPassDesc){"two", textures[0], .level = 1, .clear = {7}, .layer = 2});
    clear(gpu, (GpuPassDesc){"samples", textures[1], textures[2], .clear = {1}});
    clear(gpu, (GpuPassDesc){"integers", textures[3], .clear = {1}});
    GpuCapture *capture = end_capture(gpu);
    assert_int_equal(capture->copies.count, 3 + 1 + 2 + 1);
    for (size_t layer = 1; layer < 3; layer++) {
        GpuLook look = look_at(capture, 1, 0, layer);
        look.level = 1;
        assert_true(red_of(gpu, look) == (layer == 1 ? 5 : 7));
    }
    assert_true(red_of(gpu, look_at(capture, 2, 0, 0)) == 1);
    assert_true(red_of(gpu, look_at(capture, 2, 1, 0)) == 0);
    assert_true(red_of(gpu, look_at(capture, 3, 0, 0)) == 0x3f800000); // The bits of the clear.
    gpu_capture_destroy(gpu, capture);
    for (size_t i = 0; i < ORR_COUNT(descs); i++) {
        gpu_texture_destroy(gpu, textures[i]);
    }
    gpu_destroy(gpu);
}

static size_t cached_bytes(void) {
    Gpu *gpu = open_gpu();
    size_t bytes = gpu_cached_pipeline_bytes(gpu);
    gpu_destroy(gpu);
    return bytes;
}

TEST(the_pipeline_cache_is_reused_unless_it_is_damaged_or_foreign) {
    setenv("XDG_CACHE_HOME", test_path("fresh"), 1);
    assert_int_equal(cached_bytes(), 0);
    assert_true(cached_bytes() > 0);
    FolderListing listing;
    const char *folder = base_path_user(test_arena(), USER_CACHE);
    assert_true(base_folder_list(test_arena(), folder, &listing, NULL) && listing.count == 1);
    const char *path = base_path_join(test_arena(), folder, listing.entries[0].name);
    Buffer file = {0};
    assert_true(base_file_read(path, &file, NULL));
    const size_t sizes[] = {5, file.size - 1, file.size};
    file.data[file.size - 1] ^= 1; // On the software driver, this is in the id of its build.
    for (size_t i = 0; i < ORR_COUNT(sizes); i++) {
        assert_true(base_file_write(path, file.data, sizes[i], NULL));
        assert_int_equal(cached_bytes(), 0);
    }
    assert_true(cached_bytes() > 0);
    base_buffer_free(&file);
}

static void keep_log(void *text, LogLevel level, const char *message) {
    (void)level;
    base_buffer_format(text, "%s\n", message);
}

TEST(a_shortage_is_a_clear_failure_unless_it_is_tolerated) {
    setenv("ORRERY_GPU_MEMORY", "lots", 1);
    OrrError error;
    assert_null(gpu_create(NULL, &error));
    assert_contains(error.message, "ORRERY_GPU_MEMORY");
    setenv("ORRERY_GPU_MEMORY", "8", 1);
    const GpuTextureDesc huge = {2048, 2048, .levels = 3, .target = true};
    Gpu *gpu = open_gpu();
    gpu_texture_destroy(gpu, gpu_texture_create(gpu, &huge));
    assert_contains(gpu_failure(gpu), "out of GPU memory");
    gpu_destroy(gpu);

    gpu = open_gpu();
    unsetenv("ORRERY_GPU_MEMORY");
    gpu_tolerate_shortage(gpu);
    Buffer log = {0};
    base_log_add_sink(keep_log, &log);
    GpuTexture hollow = gpu_texture_create(gpu, &huge), red = red_texture(gpu);
    GpuBuffer large = gpu_buffer_create(gpu, 16 << 20);
    memset(gpu_buffer_write(gpu, large, 0, 12 << 20), 1, 12 << 20);
    draw(gpu, (GpuPassDesc){"skipped", hollow}, red);
    gpu_texture_make_levels(gpu, hollow);
    base_log_remove_sink(keep_log, &log);
    assert_int_equal(drawn_from(gpu, hollow), 0);
    assert_int_equal(drawn_from(gpu, red), RED);
    assert_null(gpu_failure(gpu));
    assert_contains(base_buffer_text(&log), "targets need 2"); // 21 MiB, and the driver's padding.
    assert_ptr_equal(strchr(log.data, '\n'), log.data + log.size - 1);
    base_buffer_free(&log);
    gpu_texture_destroy(gpu, hollow);
    gpu_texture_destroy(gpu, red);
    gpu_buffer_destroy(gpu, large);
    gpu_destroy(gpu);
}

TEST(a_lost_device_starts_again_and_old_handles_are_harmless) {
    Gpu *gpu = open_gpu();
    GpuTexture old = red_texture(gpu);
    begin_capture(gpu);
    gpu_check(gpu, VK_ERROR_DEVICE_LOST, "draw");
    assert_contains(gpu_failure(gpu), "the device was lost");
    assert_int_equal(drawn_from(gpu, old), 0);
    OrrError error;
    assert_ok(gpu_restart(gpu, &error), &error);
    assert_null(gpu_failure(gpu));
    assert_int_equal(drawn_from(gpu, old), 0);
    assert_int_equal(drawn_from(gpu, red_texture(gpu)), RED);
    gpu_texture_destroy(gpu, old);
    gpu_destroy(gpu);

    char *leaks = base_leaks_find();
    assert_contains(leaks, "4 bytes of GPU textures");
    base_free(leaks);
}

int main(void) {
    setenv("ORRERY_VALIDATE", "1", 1);
    test_path("cache");
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_capture_has_each_pass_with_its_state_and_images_as_it_left_them),
        cmocka_unit_test(layers_levels_samples_depth_and_integers_can_be_looked_at),
        cmocka_unit_test(the_pipeline_cache_is_reused_unless_it_is_damaged_or_foreign),
        cmocka_unit_test(a_shortage_is_a_clear_failure_unless_it_is_tolerated),
        cmocka_unit_test(a_lost_device_starts_again_and_old_handles_are_harmless),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
