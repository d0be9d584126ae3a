#define _POSIX_C_SOURCE 200809L // setenv

#include "gpu/gpu.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

GPU_DECLARE_SHADER(probe_vert);
GPU_DECLARE_SHADER(probe_frag);
GPU_DECLARE_SHADER(multiply_comp);
GPU_DECLARE_SHADER(layer_comp);

#define RED 0xff0000ffu
#define GREEN 0xff00ff00u
#define BLACK 0xff000000u

static int open_gpu(void **state) {
    OrrError error;
    *state = gpu_create(NULL, &error);
    assert_ok(*state, &error);
    return 0;
}

static int close_gpu(void **state) {
    gpu_destroy(*state);
    return 0;
}

static GpuTexture two_by_two(Gpu *gpu, const uint32_t *pixels) {
    return gpu_texture_create(gpu,
                              &(GpuTextureDesc){2, 2, .levels = GPU_ALL_LEVELS, .pixels = pixels});
}

/// Draws a level of `source` over the part of `target` within `scissor`.
static void draw_probe(Gpu *gpu, GpuTexture target, GpuTexture source, float level,
                       GpuRect scissor) {
    GpuPipelineDesc desc = {
        .vertex = GPU_SHADER(probe_vert),
        .fragment = GPU_SHADER(probe_frag),
        .attributes = {{GPU_FLOAT2}},
        .vertex_stride = 2 * sizeof(float),
        .color_format = gpu_texture_desc(gpu, target).format,
    };
    GpuPipeline pipeline = gpu_pipeline_create(gpu, &desc);
    const float corners[] = {-1, -1, 3, -1, -1, 3};
    const uint16_t indices[] = {0, 1, 2};
    gpu_pass_begin(gpu, &(GpuPassDesc){"probe", .color = target, .clear = {0, 0, 0, 1}});
    gpu_set_pipeline(gpu, pipeline);
    gpu_set_scissor(gpu, scissor);
    gpu_set_constants(gpu, &level, sizeof level);
    gpu_set_texture(gpu, GPU_FIRST_TEXTURE, source, (GpuSampler){.magnify = GPU_NEAREST});
    gpu_set_vertices(gpu, gpu_transient_copy(gpu, corners, sizeof corners));
    gpu_set_indices(gpu, gpu_transient_copy(gpu, indices, sizeof indices), 2);
    gpu_draw_indexed(gpu, (GpuDraw){.index_count = 3, .instance_count = 1});
    gpu_pass_end(gpu);
    gpu_pipeline_destroy(gpu, pipeline);
}

static void probe(Gpu *gpu, GpuTexture source, float level, GpuRect scissor, uint32_t *pixels) {
    GpuTexture target = gpu_texture_create(gpu, &(GpuTextureDesc){2, 2, .target = true});
    draw_probe(gpu, target, source, level, scissor);
    gpu_texture_destroy(gpu, source); // While the commands that use it have yet to run.
    gpu_texture_read(gpu, target, (GpuRect){0, 0, 2, 2}, pixels);
    gpu_texture_destroy(gpu, target);
}

TEST(draws_an_updated_texture_within_the_scissor) {
    Gpu *gpu = *state;
    GpuTexture source = two_by_two(gpu, (const uint32_t[]){RED, RED, RED, RED});
    gpu_texture_write(gpu, source, (GpuRect){1, 1, 1, 1}, &(uint32_t){GREEN});
    uint32_t pixels[4];
    probe(gpu, source, 0, (GpuRect){1, 0, 99, 99}, pixels);
    assert_memory_equal(pixels, ((const uint32_t[]){BLACK, RED, BLACK, GREEN}), sizeof pixels);

    size_t count;
    const GpuPassTime *times = gpu_pass_times(gpu, &count);
    assert_int_equal(count, 1);
    assert_string_equal(times[0].name, "probe");
}

TEST(a_smaller_level_averages_the_larger) {
    uint32_t pixels[4];
    GpuTexture source = two_by_two(*state, (const uint32_t[]){RED, BLACK, BLACK, RED});
    probe(*state, source, 1, (GpuRect){0, 0, 2, 2}, pixels);
    assert_in_range(pixels[0], BLACK + 127, BLACK + 128);
}

TEST(compute_stores_a_level_of_the_layer_that_was_drawn_to) {
    Gpu *gpu = *state;
    GpuTexture array =
        gpu_texture_create(gpu, &(GpuTextureDesc){2, 2, .levels = 2, .target = true, .layers = 2});
    GpuTexture stored = gpu_texture_create(gpu, &(GpuTextureDesc){1, 1, .storage = true});
    gpu_pass_begin(gpu, &(GpuPassDesc){"green", array, .clear = {0, 1, 0, 1}, .layer = 1});
    gpu_pass_end(gpu);
    gpu_pass_begin(gpu, &(GpuPassDesc){"red", array, .clear = {1, 0, 0, 1}});
    gpu_pass_end(gpu);
    gpu_texture_make_levels(gpu, array);

    const GpuPipelineDesc second_layer = {.compute = GPU_SHADER(layer_comp), .variants[2] = 1};
    gpu_use(gpu, &(GpuUse){GPU_WRITE, .texture = stored}, 1);
    gpu_pass_begin(gpu, &(GpuPassDesc){"store"});
    gpu_set_pipeline(gpu, gpu_pipeline_create(gpu, &second_layer));
    gpu_set_texture(gpu, GPU_FIRST_TEXTURE, array, (GpuSampler){0});
    gpu_set_image(gpu, GPU_FIRST_IMAGE, stored, 0);
    gpu_dispatch(gpu, 1, 1);
    gpu_pass_end(gpu);
    uint32_t pixel;
    gpu_texture_read(gpu, stored, (GpuRect){0, 0, 1, 1}, &pixel);
    assert_int_equal(pixel, GREEN);
    gpu_texture_destroy(gpu, array);
    gpu_texture_destroy(gpu, stored);
}

TEST(a_destroyed_texture_samples_as_nothing) {
    uint32_t pixels[4];
    GpuTexture source = two_by_two(*state, (const uint32_t[]){RED, RED, RED, RED});
    gpu_texture_destroy(*state, source);
    probe(*state, source, 0, (GpuRect){0, 0, 2, 2}, pixels);
    assert_int_equal(pixels[0], 0);
}

TEST(writes_and_compute_apply_in_order_across_submissions) {
    Gpu *gpu = *state;
    uint32_t numbers[4] = {1, 2, 3, 4};
    GpuBuffer buffer = gpu_buffer_create(gpu, sizeof numbers);
    GpuPipeline triple = gpu_pipeline_create(
        gpu, &(GpuPipelineDesc){.compute = GPU_SHADER(multiply_comp), .variant = 3});
    memcpy(gpu_buffer_write(gpu, buffer, 0, sizeof numbers), numbers, sizeof numbers);
    *(uint32_t *)gpu_buffer_write(gpu, buffer, 4, 4) = 10;
    for (int i = 0; i < 3; i++) {
        gpu_use(gpu, &(GpuUse){GPU_WRITE, buffer}, 1);
        gpu_pass_begin(gpu, &(GpuPassDesc){"triple"});
        gpu_set_pipeline(gpu, triple);
        gpu_set_buffer(gpu, GPU_FIRST_STORAGE, (GpuSlice){buffer});
        gpu_dispatch(gpu, 1, 1);
        gpu_pass_end(gpu);
        gpu_submit(gpu);
    }
    gpu_buffer_read(gpu, (GpuSlice){buffer}, numbers);
    assert_memory_equal(numbers, ((const uint32_t[]){27, 270, 81, 108}), sizeof numbers);
}

TEST(thousands_of_buffers_share_a_few_allocations_and_give_them_back) {
    Gpu *gpu = *state;
    enum { COUNT = 5000 };
    GpuBuffer *buffers = BASE_ARENA_NEW(test_arena(), GpuBuffer, COUNT);
    size_t before = gpu_stats(gpu).memory_blocks;
    for (size_t i = 0; i < COUNT; i++) {
        buffers[i] = gpu_buffer_create(gpu, 20000 + i);
    }
    assert_in_range(gpu_stats(gpu).memory_blocks, before + 2, before + 5);
    for (size_t i = 0; i < COUNT; i++) {
        gpu_buffer_destroy(gpu, buffers[i * 7 % COUNT]);
    }
    gpu_finish(gpu);
    assert_in_range(gpu_stats(gpu).memory_blocks, before, before + 1);
}

TEST(the_null_backend_accepts_a_frame_and_reads_zeros) {
    Gpu *gpu = gpu_create(&(GpuDesc){.null = true}, NULL);
    assert_false(gpu_acquire(gpu, 0, 0).id);
    for (uint32_t width = 2; width < 5; width++) {
        GpuTexture window = gpu_acquire(gpu, width, 2);
        assert_int_equal(gpu_texture_desc(gpu, window).width, width);
        draw_probe(gpu, window, (GpuTexture){0}, 0, (GpuRect){0, 0, 2, 2});
        gpu_submit(gpu);
    }
    uint32_t pixels[4] = {RED, RED, RED, RED};
    probe(gpu, two_by_two(gpu, pixels), 0, (GpuRect){0, 0, 2, 2}, pixels);
    assert_int_equal(pixels[3], 0);
    assert_int_equal(gpu_stats(gpu).draws, 4);
    assert_null(gpu_failure(gpu));
    gpu_destroy(gpu);
}

TEST(says_what_to_install_when_there_is_no_driver) {
    setenv("VK_ICD_FILENAMES", test_path("absent.json"), 1);
    setenv("VK_DRIVER_FILES", test_path("absent.json"), 1);
    OrrError error;
    assert_null(gpu_create(NULL, &error));
    assert_contains(error.message, "mesa-vulkan-drivers");
}

int main(void) {
    setenv("ORRERY_VALIDATE", "1", 1);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draws_an_updated_texture_within_the_scissor),
        cmocka_unit_test(a_smaller_level_averages_the_larger),
        cmocka_unit_test(compute_stores_a_level_of_the_layer_that_was_drawn_to),
        cmocka_unit_test(a_destroyed_texture_samples_as_nothing),
        cmocka_unit_test(writes_and_compute_apply_in_order_across_submissions),
        cmocka_unit_test(thousands_of_buffers_share_a_few_allocations_and_give_them_back),
        cmocka_unit_test(the_null_backend_accepts_a_frame_and_reads_zeros),
        cmocka_unit_test(says_what_to_install_when_there_is_no_driver),
    };
    return cmocka_run_group_tests(tests, open_gpu, close_gpu);
}
