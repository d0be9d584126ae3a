/// Frames on the real GPU at 1920x1080, with the camera moving: the city, or --scene.
#include "bench.h"

#include "base/math.h"
#include "base/path.h"
#include "base/system.h"
#include "cli/scene_file.h"
#include "render/render.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "scene/post.h"

#include <stdio.h>
#include <string.h>

enum { WARM_FRAMES = 3, FRAMES = 60, WIDTH = 1920, HEIGHT = 1080, MOST_PASSES = 32 };
/// A software driver gets only a small city, and a sixth of the frames and of each side.
enum { SOFTWARE_NODES = 50000, SOFTWARE_SHRINK = 6 };

typedef struct Studio {
    Bench *bench;
    Gpu *gpu;
    OrrWorld *world;
    Renderer *renderer;
    SceneTransforms *transforms;
    OrrEntity sun; ///< If there is one, it moves in every frame, so that no shadow can be kept.
} Studio;

typedef struct Shot {
    const char *name;
    vec3s target;
    float distance, pitch;
    float yaw, stride; ///< It turns on from `yaw`, and goes `stride` along -Z each frame.
    double most_seconds;
} Shot;

/// Times are means, since shadows are drawn in only some frames.
typedef struct Take {
    double whole;   ///< Until the GPU has finished a frame.
    double slowest; ///< The most of that.
    double submit;  ///< Until its commands are sent.
    GpuPassTime passes[MOST_PASSES];
    size_t drawn;       ///< In the last frame,
    AssetImage picture; ///< which this is.
} Take;

static void add_pass_times(Take *take, const Gpu *gpu, double share) {
    size_t count;
    const GpuPassTime *passes = gpu_pass_times(gpu, &count);
    for (size_t i = 0; i < count; i++) {
        GpuPassTime *sum = take->passes;
        while (sum->name && strcmp(sum->name, passes[i].name) != 0) {
            sum++;
        }
        BASE_ASSERT(sum < take->passes + MOST_PASSES - 1);
        *sum = (GpuPassTime){passes[i].name, sum->seconds + passes[i].seconds * share};
    }
}

static RenderCamera camera_at(const Shot *shot, int frame) {
    float yaw = shot->yaw + (float)frame * 0.004f, level = cosf(shot->pitch);
    vec3s back = {{level * sinf(yaw), sinf(shot->pitch), level * cosf(yaw)}};
    vec3s target = shot->target;
    target.z -= (float)frame * shot->stride;
    return render_camera_look_at(glms_vec3_muladds(back, shot->distance, target), target);
}

static void move_sun(const Studio *studio, int frame) {
    vec3s from = {{0.5f + (float)frame * 0.002f, 0.7f, 0.4f}};
    SceneTransform transform =
        scene_transform_from_matrix(render_camera_look_at(from, glms_vec3_zero()).placement);
    orr_entity_set(studio->world, studio->sun, SCENE_TRANSFORM, &transform);
    scene_transforms_update(studio->transforms);
}

static Take shoot(const Studio *studio, const Shot *shot) {
    Gpu *gpu = studio->gpu;
    int shrink = gpu_info(gpu)->software ? SOFTWARE_SHRINK : 1, frames = FRAMES / shrink;
    RenderView *view = render_view_create(studio->renderer);
    Take take = {0};
    for (int frame = -WARM_FRAMES; frame < frames; frame++) {
        RenderSettings settings = {WIDTH / shrink, HEIGHT / shrink, camera_at(shot, frame)};
        double start = base_time_now();
        if (studio->sun.index) {
            move_sun(studio, frame);
        }
        render_update(studio->renderer);
        BASE_ASSERT(render_view_draw(view, &settings));
        gpu_submit(gpu);
        double submit = base_time_now() - start;
        gpu_finish(gpu);
        double whole = base_time_now() - start;
        if (frame >= 0) {
            take.submit += submit / frames;
            take.whole += whole / frames;
            take.slowest = fmax(take.slowest, whole);
            add_pass_times(&take, gpu, 1.0 / frames);
        }
    }
    take.drawn = render_view_count_drawn(view);
    take.picture = render_view_read(view);
    BASE_ASSERT(!gpu_failure(gpu));
    render_view_destroy(view);
    return take;
}

static Take shoot_nothing(Studio studio, RenderDevice *device) {
    studio.world = world_create(&(WorldDesc){.registry = orr_world_registry(studio.world)});
    scene_create_root(studio.world);
    studio.renderer = render_create(device, studio.world);
    Take take = shoot(&studio, &(Shot){.distance = 10});
    asset_image_free(&take.picture);
    render_destroy(studio.renderer);
    world_destroy(studio.world);
    return take;
}

static void report(Bench *bench, const Shot *shot, const Take *take, const Take *empty) {
    const char *baseline = "an empty scene";
    bench_report(bench, &(BenchRow){shot->name, BENCH_SECONDS, take->whole, baseline, empty->whole,
                                    .most_value = shot->most_seconds});
    bench_report(bench, &(BenchRow){"  the slowest frame", BENCH_SECONDS, take->slowest});
    bench_report(bench, &(BenchRow){"  CPU to submit", BENCH_SECONDS, take->submit, baseline,
                                    empty->submit});
    for (const GpuPassTime *pass = take->passes; pass->name; pass++) {
        char label[64];
        snprintf(label, sizeof label, "  pass: %s", pass->name);
        bench_report(bench, &(BenchRow){label, BENCH_SECONDS, pass->seconds});
    }
}

/// The last frame goes beside the program, so that what was timed can be looked at.
static void save_picture(const Take *take, size_t number) {
    Arena arena = {0};
    const char *path =
        base_arena_format(&arena, "%s-%zu.png", base_path_executable(&arena), number);
    BASE_ASSERT(asset_image_save_png(&take->picture, path, NULL));
    base_arena_free(&arena);
}

static Take shoot_with(const Studio *studio, const Shot *shot, const ScenePost *look) {
    const ScenePost before = *scene_post(studio->world);
    orr_entity_set(studio->world, scene_active(studio->world), SCENE_POST, look);
    Take take = shoot(studio, shot);
    orr_entity_set(studio->world, scene_active(studio->world), SCENE_POST, &before);
    return take;
}

static void compare_culling(const Studio *studio, const Shot *shot, const Take *culled) {
    ScenePost look = *scene_post(studio->world);
    look.occlusion_culling = SCENE_CULLING_OFF;
    Take whole = shoot_with(studio, shot, &look);
    size_t differing = 0;
    for (size_t i = 0; i < (size_t)whole.picture.width * whole.picture.height; i++) {
        differing += memcmp(culled->picture.pixels + 4 * i, whole.picture.pixels + 4 * i, 4) != 0;
    }
    const char *baseline = "no occlusion culling";
    const BenchRow rows[] = {
        {"  the whole frame", BENCH_SECONDS, culled->whole, baseline, whole.whole},
        {"  primitives drawn", BENCH_COUNT, (double)culled->drawn, baseline, (double)whole.drawn},
        {"  pixels that culling changed", BENCH_COUNT, (double)differing, .most_value = 0.4},
    };
    for (size_t i = 0; i < ORR_COUNT(rows); i++) {
        bench_report(studio->bench, &rows[i]);
    }
    asset_image_free(&whole.picture);
}

static void measure_effects(const Studio *studio, Shot shot, const Take *empty, size_t number) {
    ScenePost look = *scene_post(studio->world);
    look.antialiasing = SCENE_MSAA_AND_FXAA;
    look.bloom = look.vignette = look.grain = look.aberration = 0.3f;
    look.contrast = look.saturation = 1.1f;
    shot.name = "the same, with every effect";
    Take take = shoot_with(studio, &shot, &look);
    report(studio->bench, &shot, &take, empty);
    save_picture(&take, number);
    asset_image_free(&take.picture);
}

static void measure_moving_sun(Studio studio, Shot shot, const Take *empty) {
    const SceneLight light = {SCENE_DIRECTIONAL, {1, 1, 1}, .intensity = 3, .outer_angle = 1};
    studio.sun = scene_create_node(studio.world, scene_active(studio.world), "sun");
    orr_entity_set(studio.world, studio.sun, SCENE_LIGHT, &light);
    shot.name = "the same, plain, under a moving sun";
    Take take = shoot(&studio, &shot);
    report(studio.bench, &shot, &take, empty);
    asset_image_free(&take.picture);
}

/// The X of the street that runs along Z nearest the middle of the city.
static float middle_street(SceneBounds bounds) {
    const float block = 24, first_street = 21.9f;
    return bounds.min.x + first_street + block * floorf((bounds.max.x - bounds.min.x) / block / 2);
}

static void measure_scene(Bench *bench, Gpu *gpu, CliScene *scene) {
    RenderDevice *device = render_device_create(gpu, bench->jobs);
    render_device_set_project(device, scene->project);
    Studio studio = {bench, gpu, scene->world, render_create(device, scene->world),
                     scene->transforms};
    Take empty = shoot_nothing(studio, device);
    report(bench, &(Shot){"an empty scene"}, &empty, &empty);
    render_finish_loading(studio.renderer);

    SceneBounds bounds = scene_tree_bounds(scene->world, scene_active(scene->world));
    float size = glms_vec3_distance(bounds.min, bounds.max);
    const Shot shots[] = {
        {"the whole scene in view", glms_vec3_center(bounds.min, bounds.max), size * 1.05f, 0.45f,
         0.3f},
        {"over the rooftops", {{0, 2, 0}}, 60, 0.2f, 0.3f},
        {"along a street at 30 m/s",
         {{middle_street(bounds), 1.7f, 0}},
         10,
         0,
         -0.12f,
         0.5f,
         1.0 / 60},
    };
    size_t count = bench->scene ? 1 : ORR_COUNT(shots);
    for (size_t i = 0; i < count; i++) {
        Take take = shoot(&studio, &shots[i]);
        report(bench, &shots[i], &take, &empty);
        save_picture(&take, i + 1);
        if (!bench->scene) {
            compare_culling(&studio, &shots[i], &take);
        }
        asset_image_free(&take.picture);
    }
    measure_effects(&studio, shots[count - 1], &empty, count + 1);
    if (!bench->scene) {
        measure_moving_sun(studio, shots[count - 1], &empty);
    }
    render_destroy(studio.renderer);
    render_device_destroy(device);
}

void bench_gpu(Bench *bench) {
    OrrError error;
    Gpu *gpu = gpu_create(NULL, &error);
    if (!gpu || (gpu_info(gpu)->software && !bench->scene && bench->nodes > SOFTWARE_NODES)) {
        printf("  skipped: %s\n",
               gpu ? "the city needs a real GPU; try --scene=FILE or --nodes=10000"
                   : error.message);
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
