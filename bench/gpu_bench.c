/// Frames on the real GPU at 1920x1080, with the camera turning: the city, or --scene.
#include "bench.h"

#include "base/path.h"
#include "base/system.h"
#include "cli/scene_file.h"
#include "render/render.h"
#include "scene/bounds.h"

#include <stdio.h>

enum { WARM_FRAMES = 5, FRAMES = 60, WIDTH = 1920, HEIGHT = 1080 };

typedef struct Shot {
    const char *name;
    vec3s target;
    float distance, pitch;
} Shot;

typedef struct FrameTimes {
    double whole;  ///< Until the GPU has finished it.
    double submit; ///< Until its commands are sent.
} FrameTimes;

static FrameTimes time_shot(Gpu *gpu, Renderer *renderer, RenderView *view, const Shot *shot) {
    double whole[FRAMES], submit[FRAMES];
    for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
        float yaw = 0.3f + (float)frame * 0.004f, level = cosf(shot->pitch);
        vec3s back = {{level * sinf(yaw), sinf(shot->pitch), level * cosf(yaw)}};
        vec3s eye = glms_vec3_muladds(back, shot->distance, shot->target);
        RenderSettings settings = {WIDTH, HEIGHT, render_camera_look_at(eye, shot->target)};
        double start = base_time_now();
        render_update(renderer);
        BASE_ASSERT(render_view_draw(view, &settings));
        gpu_submit(gpu);
        submit[BASE_MAX(frame, 0)] = base_time_now() - start;
        gpu_finish(gpu);
        whole[BASE_MAX(frame, 0)] = base_time_now() - start;
    }
    BASE_ASSERT(!gpu_failure(gpu));
    return (FrameTimes){bench_median(whole, FRAMES), bench_median(submit, FRAMES)};
}

static FrameTimes time_empty_frame(Gpu *gpu, RenderDevice *device, const OrrRegistry *registry) {
    OrrWorld *world = orr_world_create(&(OrrWorldDesc){.registry = registry});
    scene_create_root(world);
    Renderer *renderer = render_create(device, world);
    RenderView *view = render_view_create(renderer);
    FrameTimes times = time_shot(gpu, renderer, view, &(Shot){.distance = 10});
    render_view_destroy(view);
    render_destroy(renderer);
    orr_world_destroy(world);
    return times;
}

static void report_shot(Bench *bench, Gpu *gpu, const char *name, FrameTimes times,
                        FrameTimes empty) {
    const char *baseline = "an empty scene";
    bench_report(bench, &(BenchRow){name, BENCH_SECONDS, times.whole, baseline, empty.whole});
    bench_report(
        bench, &(BenchRow){"  CPU to submit", BENCH_SECONDS, times.submit, baseline, empty.submit});
    size_t count;
    const GpuPassTime *passes = gpu_pass_times(gpu, &count);
    for (size_t i = 0; i < count; i++) {
        char label[64];
        snprintf(label, sizeof label, "  pass: %s", passes[i].name);
        bench_report(bench, &(BenchRow){label, BENCH_SECONDS, passes[i].seconds});
    }
}

/// The last frame goes beside the program, so that what was timed can be looked at.
static void save_picture(RenderView *view, size_t number) {
    Arena arena = {0};
    const char *path =
        base_arena_format(&arena, "%s-%zu.png", base_path_executable(&arena), number);
    AssetImage image = render_view_read(view);
    BASE_ASSERT(asset_image_save_png(&image, path, NULL));
    asset_image_free(&image);
    base_arena_free(&arena);
}

static void measure_scene(Bench *bench, Gpu *gpu, CliScene *scene) {
    RenderDevice *device = render_device_create(gpu, bench->jobs);
    FrameTimes empty = time_empty_frame(gpu, device, scene->registry);
    Renderer *renderer = render_create(device, scene->world);
    render_finish_loading(renderer);
    RenderView *view = render_view_create(renderer);

    SceneBounds bounds = scene_tree_bounds(scene->world, scene_active(scene->world));
    float size = glms_vec3_distance(bounds.min, bounds.max);
    Shot shots[] = {
        {"the whole scene in view", glms_vec3_center(bounds.min, bounds.max), size * 1.05f, 0.45f},
        {"over the rooftops", {{0, 2, 0}}, 60, 0.2f},
    };
    for (size_t i = 0; i < (bench->scene ? 1 : ORR_COUNT(shots)); i++) {
        report_shot(bench, gpu, shots[i].name, time_shot(gpu, renderer, view, &shots[i]), empty);
        save_picture(view, i + 1);
    }
    render_view_destroy(view);
    render_destroy(renderer);
    render_device_destroy(device);
}

void bench_gpu(Bench *bench) {
    OrrError error;
    Gpu *gpu = gpu_create(NULL, &error);
    if (!gpu || (gpu_info(gpu)->software && !bench->scene)) {
        printf("  skipped: %s\n",
               gpu ? "the city needs a real GPU; try --scene=FILE" : error.message);
        gpu_destroy(gpu);
        return;
    }
    printf("  on %s\n", gpu_info(gpu)->name);
    CliScene scene;
    const char *path = bench->scene ? bench->scene : bench_city(bench->nodes);
    if (cli_scene_open(&scene, path, bench->jobs, &error)) {
        measure_scene(bench, gpu, &scene);
        cli_scene_close(&scene);
    } else {
        printf("  skipped: %s\n", error.message);
    }
    gpu_destroy(gpu);
}
