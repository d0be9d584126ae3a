/// A crowd of prefab instances, each with an animator of its own, in a project as `orrery new`
/// makes one. A frame is all that a game does for them: animating, placing, posing and drawing.
#include "base/disk.h"
#include "bench.h"
#include "character.h"

#include "animation/animation.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "cli/scene_file.h"
#include "edit/command.h"
#include "render/renderer.h"
#include "scene/library.h"
#include "scene/shapes.h"

#include <stdio.h>

enum { CHARACTERS = 1000, COLUMNS = 40, WARM_FRAMES = 5, FRAMES = 60 };
enum { WIDTH = 1920, HEIGHT = 1080 };

typedef enum Stage { STAGE_ANIMATE, STAGE_PLACE, STAGE_POSE, STAGE_RECORD, STAGE_COUNT } Stage;

static const char *const stage_names[STAGE_COUNT] = {"  CPU: animators", "  CPU: world matrices",
                                                     "  CPU: poses and instances",
                                                     "  CPU: recording the passes"};

typedef struct Crowd {
    CliScene scene;
    Gpu *gpu;
    Renderer *renderer;
    RenderView *view;
} Crowd;

typedef struct Times {
    double frame, stages[STAGE_COUNT];
} Times;

static void check(bool done, const OrrError *error) {
    if (!done) {
        base_panic("%s", error->message);
    }
}

static void write_project(Arena *arena, const char *folder, const char *level) {
    OrrError error;
    const char *figure = base_path_join(arena, folder, "figure.glb");
    base_file_remove_all(folder);
    check(asset_project_create(folder, &error), &error);
    EditDocument *document = edit_document_open(&(EditDocumentDesc){0}, &error);
    bench_character_create(edit_document_world(document));
    check(edit_document_save(document, figure, true, &error), &error);
    edit_document_close(document);

    document = edit_document_open(&(EditDocumentDesc){0}, &error);
    check(edit_document_save(document, level, true, &error), &error);
    for (int i = 0; i < CHARACTERS; i++) {
        int column = i % COLUMNS - COLUMNS / 2, row = i / COLUMNS;
        vec3s place = {{1.3f * (float)column + 0.6f * (float)(row % 2), 0, -1.6f * (float)row}};
        EditCommand command = {EDIT_INSTANTIATE, .text = figure, .position = &place};
        check(edit_execute(document, &command, &error), &error);
    }
    check(edit_document_save(document, NULL, true, &error), &error);
    edit_document_close(document);
}

/// No two are in step.
static void start_walking(OrrWorld *world) {
    OrrEntity scene = scene_active(world);
    float count = 0;
    for (OrrEntity each = orr_entity_first_child(world, scene); each.index;
         each = orr_entity_next_sibling(world, each)) {
        count++;
        OrrAnimator animator = {orr_name(BENCH_CHARACTER_CLIP), .speed = 0.8f + count / 2500,
                                .progress = fmodf(count * 0.618f, 1)};
        orr_entity_set(world, each, SCENE_ANIMATOR, &animator);
    }
    OrrEntity ground = scene_create_node(world, scene, "ground");
    orr_entity_set(world, ground, SCENE_MESH,
                   &(SceneMesh){scene_shape_create(world, SCENE_PLANE, ORR_NO_ENTITY)});
    orr_entity_set(world, ground, SCENE_TRANSFORM,
                   &(SceneTransform){.rotation = {0, 0, 0, 1}, .scale = {200, 1, 200}});
}

static void run_frame(Crowd *crowd, const RenderSettings *settings, double marks[STAGE_COUNT + 1]) {
    AnimationEvents events = {0};
    marks[0] = base_time_now();
    animation_step_animators(crowd->scene.world, 1.0f / 60, &events);
    marks[STAGE_ANIMATE + 1] = base_time_now();
    size_t placed = scene_transforms_update(crowd->scene.transforms);
    marks[STAGE_PLACE + 1] = base_time_now();
    BASE_ASSERT(render_update(crowd->renderer));
    marks[STAGE_POSE + 1] = base_time_now();
    BASE_ASSERT(render_view_draw(crowd->view, settings));
    marks[STAGE_RECORD + 1] = base_time_now();
    gpu_submit(crowd->gpu);
    BASE_ASSERT(placed > CHARACTERS * (bench_character_joint_count() - 1));
    base_array_free(&events);
}

/// As in a game, the CPU works on one frame while the GPU draws the last.
static Times time_frames(Crowd *crowd, const RenderSettings *settings) {
    double frames[FRAMES], stages[STAGE_COUNT][FRAMES];
    for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
        double marks[STAGE_COUNT + 1];
        run_frame(crowd, settings, marks);
        frames[BASE_MAX(frame, 0)] = base_time_now() - marks[0];
        for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
            stages[stage][BASE_MAX(frame, 0)] = marks[stage + 1] - marks[stage];
        }
    }
    gpu_finish(crowd->gpu);
    BASE_ASSERT(!gpu_failure(crowd->gpu));
    Times times = {bench_median(frames, FRAMES)};
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        times.stages[stage] = bench_median(stages[stage], FRAMES);
    }
    return times;
}

static double gpu_seconds(const Gpu *gpu) {
    size_t count;
    const GpuPassTime *passes = gpu_pass_times(gpu, &count);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += passes[i].seconds;
    }
    return sum;
}

static void report_passes(Bench *bench, const Gpu *gpu, double baseline) {
    bench_report(
        bench, &(BenchRow){"  GPU", BENCH_SECONDS, gpu_seconds(gpu), "vertex skinning", baseline});
    size_t count;
    const GpuPassTime *passes = gpu_pass_times(gpu, &count);
    for (size_t i = 0; i < count; i++) {
        char label[64];
        snprintf(label, sizeof label, "    pass: %s", passes[i].name);
        bench_report(bench, &(BenchRow){label, BENCH_SECONDS, passes[i].seconds});
    }
}

/// The last frame goes beside the program, so that what was timed can be looked at.
static void save_picture(Arena *arena, RenderView *view) {
    AssetImage image = render_view_read(view);
    const char *path = base_arena_format(arena, "%s-crowd.png", base_path_executable(arena));
    BASE_ASSERT(asset_image_save_png(&image, path, NULL));
    asset_image_free(&image);
}

static void measure(Bench *bench, Arena *arena, Crowd *crowd, bool draws) {
    RenderDevice *device = render_device_create(crowd->gpu, bench->jobs);
    render_device_set_project(device, crowd->scene.project);
    crowd->renderer = render_create(device, crowd->scene.world);
    crowd->view = render_view_create(crowd->renderer);
    scene_transforms_update(crowd->scene.transforms);
    render_finish_loading(crowd->renderer);
    RenderStats stats = render_stats(crowd->renderer);
    BASE_ASSERT(stats.instances == CHARACTERS + 1);
    printf("  %zu joints and %zu triangles each\n", bench_character_joint_count(),
           stats.triangles / CHARACTERS);

    // From here all of them are in view.
    RenderSettings settings = {WIDTH, HEIGHT,
                               render_camera_look_at((vec3s){{0, 14, 34}}, (vec3s){{0, 0, -12}})};
    crowd->renderer->poses.in_vertex_shaders = true;
    Times baseline = time_frames(crowd, &settings);
    double baseline_gpu = gpu_seconds(crowd->gpu);
    crowd->renderer->poses.in_vertex_shaders = false;
    Times times = time_frames(crowd, &settings);
    bench_report(bench, &(BenchRow){"a frame of 1,000 characters", BENCH_SECONDS, times.frame,
                                    "vertex skinning", baseline.frame, .most_value = 1.0 / 60});
    for (size_t stage = 0; stage < STAGE_COUNT; stage++) {
        bench_report(bench, &(BenchRow){stage_names[stage], BENCH_SECONDS, times.stages[stage]});
    }
    if (draws) {
        report_passes(bench, crowd->gpu, baseline_gpu);
        save_picture(arena, crowd->view);
    }
    render_view_destroy(crowd->view);
    render_destroy(crowd->renderer);
    render_device_destroy(device);
}

void bench_crowd(Bench *bench) {
    Crowd crowd = {.gpu = gpu_create(NULL, NULL)};
    bool draws = crowd.gpu && !gpu_info(crowd.gpu)->software;
    if (!draws) {
        gpu_destroy(crowd.gpu);
        crowd.gpu = gpu_create(&(GpuDesc){.null = true}, NULL);
    }
    printf("  on %s\n", draws ? gpu_info(crowd.gpu)->name : "the CPU alone: there is no real GPU");
    Arena arena = {0};
    const char *folder = base_path_join(&arena, base_path_user(&arena, USER_CACHE), "bench-crowd");
    const char *level = base_path_join(&arena, folder, "crowd.gltf");
    write_project(&arena, folder, level);
    OrrError error;
    check(cli_scene_open(&crowd.scene, level, bench->jobs, &error), &error);
    start_walking(crowd.scene.world);
    measure(bench, &arena, &crowd, draws);
    cli_scene_close(&crowd.scene);
    gpu_destroy(crowd.gpu);
    base_arena_free(&arena);
}
