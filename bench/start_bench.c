/// Starting the editor on the sample, with no window. Each sample is a new process, timed from
/// before it is made until the GPU has finished a frame that lacks nothing of the scene.
#include "bench.h"

#include "base/jobs.h"
#include "base/path.h"
#include "base/profile.h"
#include "base/system.h"
#include "editor/shell/shell.h"
#include "editor/viewport/view.h"
#include "link/starter.h"
#include "platform/process.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 9, WIDTH = 1600, HEIGHT = 900, MOST_ZONES = 64 };

typedef enum Phase { LINKED, CREATED, FIRST_FRAME, COMPLETE, PHASE_COUNT } Phase;

typedef struct Sample {
    double ends[PHASE_COUNT]; ///< By base_time_now, which all processes share.
    GpuInfo gpu;
    size_t zone_count;
    struct {
        char name[40];
        double seconds;
    } zones[MOST_ZONES];
} Sample;

static bool shows_everything(Editor *editor) {
    const Viewport *view = editor_find_panel(editor, VIEWPORT_PANEL_NAME)->state;
    return !editor_is_loading(editor) && !render_loading_count(editor_renderer(editor)) &&
           view->picture.draws && !view->picture.draft && !ui_has_queued_events(editor_ui(editor));
}

static void note_zones(Sample *sample) {
    ZoneTotal totals[MOST_ZONES];
    sample->zone_count = base_profile_totals(totals, MOST_ZONES);
    for (size_t i = 0; i < sample->zone_count; i++) {
        snprintf(sample->zones[i].name, sizeof sample->zones[i].name, "%s", totals[i].name);
        sample->zones[i].seconds = totals[i].seconds;
    }
}

/// It goes beside the program, so that what was timed can be looked at.
static void save_picture(Editor *editor, Arena *arena) {
    AssetImage picture = {WIDTH, HEIGHT, base_arena_alloc(arena, (size_t)WIDTH * HEIGHT * 4)};
    gpu_texture_read(editor->gpu, editor->off_screen, (GpuRect){0, 0, WIDTH, HEIGHT},
                     picture.pixels);
    const char *path = base_arena_format(arena, "%s-start.png", base_path_executable(arena));
    BASE_ASSERT(asset_image_save_png(&picture, path, NULL));
}

void bench_start_sample(Bench *bench) {
    Sample sample = {.ends[LINKED] = base_time_now()};
    base_profile_enable(true);
    Arena arena = {0};
    OrrError error;
    EditorDesc desc = {
        .path = bench->scene,
        .headless = true,
        .jobs = bench->jobs,
        .config_folder = base_arena_format(&arena, "%s.config", base_path_executable(&arena)),
    };
    Editor *editor = editor_create(&desc, &error);
    if (!editor) {
        fprintf(stderr, "%s", error.message);
        base_arena_free(&arena);
        return;
    }
    sample.ends[CREATED] = base_time_now();
    for (double due = 0; !shows_everything(editor);) {
        base_time_sleep(fmax(due - base_time_now(), 0));
        editor_frame(editor, &(UiFrame){WIDTH, HEIGHT, 1, base_time_now()});
        editor_paint(editor);
        sample.ends[FIRST_FRAME] =
            sample.ends[FIRST_FRAME] > 0 ? sample.ends[FIRST_FRAME] : base_time_now();
        due = editor_next_frame_time(editor);
        BASE_ASSERT(isfinite(due) || shows_everything(editor));
    }
    gpu_finish(editor->gpu);
    sample.ends[COMPLETE] = base_time_now();
    note_zones(&sample);
    base_profile_enable(false);

    BASE_ASSERT(render_stats(editor->renderer).triangles > 0 && !gpu_failure(editor->gpu));
    sample.gpu = *gpu_info(editor->gpu);
    save_picture(editor, &arena);
    editor_destroy(editor);
    base_arena_free(&arena);
    fwrite(&sample, sizeof sample, 1, stdout);
}

/// Its times count from the start.
static bool run_sample(const char *const *words, Sample *sample, OrrError *error) {
    ProcessResult result;
    double start = base_time_now();
    bool ran = platform_process_run(&(ProcessDesc){words}, &result, error) &&
               (result.output.size == sizeof *sample ||
                orr_fail(error, "%s", base_buffer_text(&result.errors)));
    if (ran) {
        memcpy(sample, result.output.data, sizeof *sample);
        for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
            sample->ends[phase] -= start;
        }
    }
    platform_process_result_free(&result);
    return ran;
}

static void report(Bench *bench, const Sample *first, const Sample *samples) {
    static const char *const names[] = {"libraries loaded", "editor made", "first frame sent",
                                        "whole scene drawn"};
    printf("  on %s\n", first->gpu.name);
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        double values[ROUNDS];
        for (size_t i = 0; i < ROUNDS; i++) {
            values[i] = samples[i].ends[phase];
        }
        bool has_target = phase == COMPLETE;
        bench_report(bench, &(BenchRow){names[phase], BENCH_SECONDS, bench_median(values, ROUNDS),
                                        "the first start", first->ends[phase],
                                        .most_value = has_target ? 0.5 : 0});
    }
    // These nest, and those of other threads overlap.
    const Sample *last = &samples[ROUNDS - 1];
    for (size_t i = 0; i < last->zone_count; i++) {
        char label[64];
        snprintf(label, sizeof label, "  zone: %s", last->zones[i].name);
        if (last->zones[i].seconds > 0.002) {
            bench_report(bench, &(BenchRow){label, BENCH_SECONDS, last->zones[i].seconds});
        }
    }
}

static bool has_real_gpu(OrrError *error) {
    Gpu *gpu = gpu_create(NULL, error);
    bool is_real = gpu && (!gpu_info(gpu)->software || orr_fail(error, "it needs a real GPU"));
    gpu_destroy(gpu);
    return is_real;
}

void bench_start(Bench *bench) {
    Arena arena = {0};
    OrrError error;
    const char *project =
        bench->scene ? bench->scene : link_sample_find(&arena, "courtyard", &error);
    const char *words[] = {
        base_path_executable(&arena), "--sample=start",
        base_arena_format(&arena, "--scene=%s", project ? project : ""),
        base_arena_format(&arena, "--threads=%u", base_jobs_thread_count(bench->jobs)), NULL};
    Sample first, samples[ROUNDS]; // The first fills the caches.
    bool ran = project && has_real_gpu(&error) && run_sample(words, &first, &error);
    for (size_t i = 0; ran && i < ROUNDS; i++) {
        ran = run_sample(words, &samples[i], &error);
    }
    if (ran) {
        report(bench, &first, samples);
    } else {
        bench_skip(bench, "start", error.message);
    }
    base_arena_free(&arena);
}
