/// The editor on shapes that the city hides, each at its full size and at a tenth.
///
/// Times are by the clock, until the GPU has finished. Without a real GPU it is the null one.
#include "driver.h"
#include "shapes.h"

#include "base/system.h"
#include "editor/viewport/view.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <stdio.h>

enum { ROUNDS = 9 };

typedef enum Figure { OPEN, ORBIT, SELECT, MOVE, DUPLICATE, UNDO, MEMORY, FIGURE_COUNT } Figure;

typedef struct Figures {
    double values[FIGURE_COUNT];
} Figures;

static double bytes_held(void) {
    size_t bytes = 0;
    for (MemoryTag tag = 0; tag < MEMORY_TAG_COUNT; tag++) {
        bytes += base_memory_use(tag).bytes;
    }
    return (double)bytes;
}

/// Returns the time since `*start`, which becomes now.
static double lap(Driver *driver, double *start) {
    gpu_finish(editor_gpu(driver->editor));
    double before = *start;
    *start = base_time_now();
    return *start - before;
}

/// The last of the siblings, or the end of the chain.
static OrrEntity last_node(const OrrWorld *world) {
    OrrEntity node = scene_active(world);
    while (orr_entity_child_count(world, node)) {
        node = orr_entity_last_child(world, node);
    }
    return node;
}

static void edit_once(Driver *driver, OrrEntity node, double samples[][ROUNDS], size_t round) {
    Viewport *view = editor_find_panel(driver->editor, VIEWPORT_PANEL_NAME)->state;
    SceneTransform moved =
        *(const SceneTransform *)orr_entity_get(driver->world, node, SCENE_TRANSFORM);
    moved.translation[1] += 1;
    float height = scene_world_matrix(driver->world, node).m31;
    bench_invoke(driver, "select-none");
    uint64_t draws = view->picture.draws;

    double start = base_time_now();
    viewport_orbit(view, (UiPoint){1, 0});
    bench_frame_once(driver);
    samples[ORBIT][round] = lap(driver, &start);
    BASE_ASSERT(view->picture.draws > draws);
    bench_select(driver, node);
    samples[SELECT][round] = lap(driver, &start);
    bench_post(driver, (EditCommand){EDIT_TRANSFORM, &node, 1, .value = &moved});
    samples[MOVE][round] = lap(driver, &start);
    BASE_ASSERT(scene_world_matrix(driver->world, node).m31 != height);
    bench_invoke(driver, "duplicate");
    samples[DUPLICATE][round] = lap(driver, &start);
    BASE_ASSERT(orr_entity_next_sibling(driver->world, node).index);
    bench_invoke(driver, "undo");
    bench_invoke(driver, "undo");
    samples[UNDO][round] = lap(driver, &start);
    BASE_ASSERT(!edit_document_modified(driver->document));
}

static Figures measure(Bench *bench, BenchShape shape, size_t count, bool null_gpu) {
    const char *path = bench_shape(shape, count);
    double held = bytes_held(), start = base_time_now();
    Driver driver = bench_driver_open(bench, path, null_gpu);
    Figures figures = {.values[OPEN] = lap(&driver, &start)};
    Gpu *gpu = editor_gpu(driver.editor);
    figures.values[MEMORY] = bytes_held() - held + (double)gpu_stats(gpu).memory_bytes;
    RenderStats stats = render_stats(editor_renderer(driver.editor));
    BASE_ASSERT(shape != BENCH_MESHES || stats.primitives == count);
    BASE_ASSERT(shape != BENCH_TEXTURES || stats.images >= count); // Panels may hold previews.

    double samples[FIGURE_COUNT][ROUNDS];
    OrrEntity node = last_node(driver.world);
    for (size_t round = 0; round < ROUNDS; round++) {
        edit_once(&driver, node, samples, round);
    }
    for (Figure figure = ORBIT; figure < MEMORY; figure++) {
        figures.values[figure] = bench_median(samples[figure], ROUNDS);
    }
    BASE_ASSERT(!gpu_failure(gpu));
    bench_driver_close(&driver);
    return figures;
}

void bench_scale(Bench *bench) {
    static const BenchShape shapes[] = {BENCH_SIBLINGS, BENCH_CHAIN, BENCH_MESHES, BENCH_TEXTURES};
    static const char *const names[] = {"open and draw", "orbit",     "select", "move",
                                        "duplicate",     "undo both", "memory"};
    Gpu *gpu = gpu_create(NULL, NULL);
    bool null_gpu = !gpu || gpu_info(gpu)->software;
    printf("  on %s\n", null_gpu ? "the null GPU" : gpu_info(gpu)->name);
    gpu_destroy(gpu);
    for (size_t i = 0; i < ORR_COUNT(shapes); i++) {
        size_t count = BASE_MAX(bench_shapes[shapes[i]].full_count * bench->nodes / 1000000, 10);
        Figures tenth = measure(bench, shapes[i], count / 10, null_gpu);
        Figures full = measure(bench, shapes[i], count, null_gpu);
        for (Figure figure = 0; figure < FIGURE_COUNT; figure++) {
            char name[96];
            snprintf(name, sizeof name, "%zu %s: %s", count, bench_shapes[shapes[i]].name,
                     names[figure]);
            bench_report(bench, &(BenchRow){name, figure == MEMORY ? BENCH_BYTES : BENCH_SECONDS,
                                            full.values[figure], "a tenth", tenth.values[figure],
                                            .most_ratio = 12});
        }
    }
}
