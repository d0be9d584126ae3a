#include "render/graph.h"

#include "support/test.h"

static void do_nothing(void *user) {
    (void)user;
}

/// Runs the passes, and returns the names of those that ran, in order.
static const char *run(Gpu *gpu, const RenderPass *passes, size_t count, GpuTexture output) {
    RenderGraph graph = {0};
    for (size_t i = 0; i < count; i++) {
        RenderPass pass = passes[i];
        pass.run = do_nothing;
        render_graph_add(&graph, &pass);
    }
    render_graph_run(&graph, gpu, output, NULL);
    gpu_finish(gpu);
    const GpuPassTime *times = gpu_pass_times(gpu, &count);
    const char *names = "";
    for (size_t i = 0; i < count; i++) {
        names = base_arena_format(test_arena(), "%s%s%s", names, i ? " " : "", times[i].name);
    }
    return names;
}

static GpuTexture target(Gpu *gpu) {
    return gpu_texture_create(gpu, &(GpuTextureDesc){4, 4, .target = true});
}

TEST(writers_run_in_order_before_readers_and_unused_passes_do_not_run) {
    Gpu *gpu = gpu_create(&(GpuDesc){.null = true}, NULL);
    GpuBuffer list = gpu_buffer_create(gpu, 16);
    GpuTexture scene = target(gpu);
    GpuTexture output = target(gpu);
    const RenderPass passes[] = {
        {{"show", output}, {{GPU_READ, .texture = scene}}},
        {{"unused", target(gpu)}, {{GPU_READ, list}}},
        {{"opaque", scene}, {{GPU_READ, list}}},
        {{"reset"}, {{GPU_COPY_TO, list}}},
        {{"glass", scene, .keep = true}},
        {{"cull"}, {{GPU_WRITE, list}}},
    };
    assert_string_equal(run(gpu, passes, ORR_COUNT(passes), output),
                        "reset cull opaque glass show");
    gpu_destroy(gpu);
}

TEST(a_midway_reader_runs_between_two_writers) {
    Gpu *gpu = gpu_create(&(GpuDesc){.null = true}, NULL);
    GpuTexture scene = target(gpu);
    GpuTexture behind = target(gpu);
    const RenderPass passes[] = {
        {{"opaque", scene}},
        {{"copy", behind}, {{GPU_READ, .texture = scene}}, .midway = true},
        {{"lines", scene, .keep = true}},
        {{"glass", scene, .keep = true}, {{GPU_READ, .texture = behind}}},
    };
    assert_string_equal(run(gpu, passes, ORR_COUNT(passes), scene), "opaque copy lines glass");
    gpu_destroy(gpu);
}

TEST(a_second_reader_needs_no_barrier_but_a_second_writer_does) {
    Gpu *gpu = gpu_create(&(GpuDesc){.null = true}, NULL);
    GpuBuffer list = gpu_buffer_create(gpu, 16);
    GpuTexture output = target(gpu);
    gpu_use(gpu, &(GpuUse){GPU_READ, list}, 1);
    const RenderPass passes[] = {
        {{"fill"}, {{GPU_WRITE, list}}},
        {{"first", output}, {{GPU_READ, list}}},
        {{"second", output}, {{GPU_READ, list}}},
        {{"refill"}, {{GPU_WRITE, list}}},
    };
    uint64_t barriers[ORR_COUNT(passes) + 1];
    for (size_t count = 2; count <= ORR_COUNT(passes); count++) {
        uint64_t before = gpu_stats(gpu).barriers;
        run(gpu, passes, count, output);
        barriers[count] = gpu_stats(gpu).barriers - before;
    }
    assert_int_equal(barriers[2], 4); // Into and out of each resource's write.
    assert_int_equal(barriers[3], 5); // Between the two draws to the output, and none for the list.
    assert_int_equal(barriers[4], 6);
    gpu_destroy(gpu);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writers_run_in_order_before_readers_and_unused_passes_do_not_run),
        cmocka_unit_test(a_midway_reader_runs_between_two_writers),
        cmocka_unit_test(a_second_reader_needs_no_barrier_but_a_second_writer_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
