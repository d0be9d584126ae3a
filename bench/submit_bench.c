/// What a frame costs the thread that draws it, beside three.js. The camera orbits the city.
///
/// A frame is timed by the clock, from updating the world until vkQueueSubmit has returned. The GPU
/// is idle at its start, so none of that is waiting.
#include "bench.h"

#include "base/file.h"
#include "base/math.h"
#include "base/path.h"
#include "base/system.h"
#include "cli/scene_file.h"
#include "platform/process.h"
#include "render/render.h"
#include "scene/bounds.h"
#include "scene/library.h"

#include <stdio.h>
#include <stdlib.h>

enum { WARM_FRAMES = 3, FRAMES = 61, WIDTH = 1920, HEIGHT = 1080 };
enum { SOFTWARE_SHRINK = 12, BASELINE_NODES = 100000 };
enum { WHOLE, ROOFTOPS, ORBIT_COUNT };

typedef struct Orbit {
    float distance, pitch;
    double samples[FRAMES];
} Orbit;

typedef struct City {
    CliScene scene;
    Gpu *gpu;
    Renderer *renderer;
    RenderView *view;
    vec3s middle;
    Orbit orbits[ORBIT_COUNT];
    double open_seconds;
} City;

typedef struct Peer {
    double revision, open_seconds, frame_seconds[ORBIT_COUNT], draws[ORBIT_COUNT];
} Peer;

static void open_city(City *city, Bench *bench, RenderDevice *device, size_t nodes) {
    const char *path = bench_city(nodes);
    OrrError error;
    double start = base_time_now();
    if (!cli_scene_open(&city->scene, path, bench->jobs, &error)) {
        base_panic("%s", error.message);
    }
    city->open_seconds = base_time_now() - start;
    city->renderer = render_create(device, city->scene.world);
    city->view = render_view_create(city->renderer);
    render_finish_loading(city->renderer);
    BASE_ASSERT(render_stats(city->renderer).instances == nodes / 100 * 99);

    SceneBounds bounds = scene_tree_bounds(city->scene.world, scene_active(city->scene.world));
    city->middle = glms_vec3_center(bounds.min, bounds.max);
    city->orbits[WHOLE] = (Orbit){glms_vec3_distance(bounds.min, bounds.max) * 1.2f, 0.45f};
    city->orbits[ROOFTOPS] = (Orbit){60, 0.2f};
}

static void close_city(City *city) {
    render_view_destroy(city->view);
    render_destroy(city->renderer);
    cli_scene_close(&city->scene);
}

/// A software driver takes seconds to draw a city, so it gets few pixels and a near horizon. The
/// commands are the same, since it is the GPU that finds what is in view.
static RenderSettings settings_at(const City *city, const Orbit *orbit, int frame) {
    bool software = gpu_info(city->gpu)->software;
    float yaw = 0.3f + (float)frame * 0.004f, level = cosf(orbit->pitch);
    vec3s back = {{level * sinf(yaw), sinf(orbit->pitch), level * cosf(yaw)}};
    vec3s eye = glms_vec3_muladds(back, orbit->distance, city->middle);
    uint32_t shrink = software ? SOFTWARE_SHRINK : 1;
    RenderSettings settings = {WIDTH / shrink, HEIGHT / shrink,
                               render_camera_look_at(eye, city->middle),
                               .quality = RENDER_QUALITY_HIGH};
    settings.camera.far = software ? 80 : 0;
    return settings;
}

/// A thread that has waited long is slow to start, so every frame waits about as long.
static double submit(City *city, const RenderSettings *settings) {
    const double interval = 0.05;
    double due = base_time_now() + interval;
    gpu_finish(city->gpu);
    base_time_sleep(fmax(due - base_time_now(), 0));
    double start = base_time_now();
    scene_transforms_update(city->scene.transforms);
    render_update(city->renderer);
    BASE_ASSERT(render_view_draw(city->view, settings));
    gpu_submit(city->gpu);
    return base_time_now() - start;
}

static size_t count_in_view(City *city) {
    RenderSettings settings = settings_at(city, &city->orbits[WHOLE], 0);
    settings.camera.far = 0;
    settings.no_shadows = settings.no_antialiasing = true;
    RenderView *fresh = render_view_create(city->renderer);
    render_view_draw(fresh, &settings);
    size_t count = render_view_count_drawn(fresh);
    render_view_destroy(fresh);
    return count;
}

/// `./dev bench` installs it beside the programs' folder.
static bool run_peer(const City *city, Peer *peer, OrrError *error) {
    Arena arena = {0};
    const char *folder = base_path_join(&arena, base_path_programs(&arena), "../three");
    const char *words[4 + 2 * ORBIT_COUNT] = {"node", base_path_join(&arena, folder, "submit.js"),
                                              bench_city(BASELINE_NODES)};
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        words[3 + 2 * i] = base_arena_format(&arena, "%g", city->orbits[i].distance);
        words[4 + 2 * i] = base_arena_format(&arena, "%g", city->orbits[i].pitch);
    }
    ProcessResult result = {0};
    bool ran =
        (platform_program_find(&arena, "node") || orr_fail(error, "node is not installed")) &&
        (base_file_info(base_path_join(&arena, folder, "node_modules/three")).exists ||
         orr_fail(error, "it is not installed in %s", folder)) &&
        platform_process_run(&(ProcessDesc){words}, &result, error) &&
        (result.status == 0 || orr_fail(error, "%s", base_buffer_text(&result.errors)));
    if (ran) {
        char *next = (char *)base_buffer_text(&result.output);
        peer->revision = strtod(next, &next);
        peer->open_seconds = strtod(next, &next);
        for (size_t i = 0; i < ORBIT_COUNT; i++) {
            peer->frame_seconds[i] = strtod(next, &next);
            peer->draws[i] = strtod(next, &next);
        }
        BASE_ASSERT(peer->draws[WHOLE] == (double)render_stats(city->renderer).instances);
    }
    platform_process_result_free(&result);
    base_arena_free(&arena);
    return ran;
}

static void report(Bench *bench, City cities[2]) {
    static const char *const names[] = {"100,000 nodes, all in view",
                                        "100,000 nodes, a part in view"};
    Peer peer = {0};
    OrrError error;
    if (run_peer(&cities[0], &peer, &error)) {
        printf("  three.js r%g makes %g and %g draws, with WebGL calls that do nothing\n",
               peer.revision, peer.draws[WHOLE], peer.draws[ROOFTOPS]);
    } else {
        bench_skip(bench, "three.js", error.message);
    }
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        double small = bench_median(cities[0].orbits[i].samples, FRAMES);
        double large = bench_median(cities[1].orbits[i].samples, FRAMES);
        bool has_target = i == WHOLE && peer.revision > 0;
        bench_report(bench,
                     &(BenchRow){names[i], BENCH_SECONDS, small, "three.js", peer.frame_seconds[i],
                                 .most_ratio = has_target ? 1.0 / 500 : 0});
        // The work is the same, so a target of exactly 1 would be met half of the time.
        bench_report(bench, &(BenchRow){"  the same in the large city", BENCH_SECONDS, large,
                                        "100,000 nodes", small, .most_ratio = 1.1});
    }
    bench_report(bench, &(BenchRow){"open 100,000 nodes", BENCH_SECONDS, cities[0].open_seconds,
                                    "three.js", peer.open_seconds});
}

void bench_submit(Bench *bench) {
    OrrError error;
    Gpu *gpu = gpu_create(NULL, &error);
    if (!gpu) {
        bench_skip(bench, "submit", error.message);
        return;
    }
    printf("  on %s\n", gpu_info(gpu)->name);
    RenderDevice *device = render_device_create(gpu, bench->jobs);
    City cities[2] = {{.gpu = gpu}, {.gpu = gpu}};
    open_city(&cities[0], bench, device, BASELINE_NODES);
    open_city(&cities[1], bench, device, bench->nodes);
    for (size_t i = 0; i < ORBIT_COUNT; i++) {
        // They take turns, so that whatever else the machine does falls on both.
        for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
            for (City *city = cities; city < cities + 2; city++) {
                RenderSettings settings = settings_at(city, &city->orbits[i], frame);
                city->orbits[i].samples[BASE_MAX(frame, 0)] = submit(city, &settings);
            }
        }
    }
    BASE_ASSERT(count_in_view(&cities[0]) > BASELINE_NODES / 2 && !gpu_failure(gpu));
    report(bench, cities);
    close_city(&cities[1]);
    close_city(&cities[0]);
    render_device_destroy(device);
    gpu_destroy(gpu);
}
