/// A game in which every building of a small city moves, and an editor that records and draws it.
/// Both are in this process, and take turns, so that each stage's processor time can be told apart.
#include "base/math.h"
#include "base/system.h"
#include "bench.h"
#include "edit/mirror.h"
#include "link/publisher.h"
#include "runtime/runtime.h"
#include "runtime/systems.h"
#include "scene/library.h"
#include "scene/place.h"
#include "scene/transform.h"
#include "world/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/// TICKS takes in several keyframes.
enum { TICKS = 200, MOST_FILLING_TICKS = 600, PLAIN_TICKS = 31, BLOCK = 100 };

typedef enum Stage { TICK, PUBLISH, KEEP, APPLY, PLACE, UPLOAD, STAGE_COUNT } Stage;

static const char *const stage_names[STAGE_COUNT] = {
    [TICK] = "  the game's tick, recorded", [PUBLISH] = "  publishing it",
    [KEEP] = "  keeping it on the tape",    [APPLY] = "  applying it, with keyframes",
    [PLACE] = "  the mirror's matrices",    [UPLOAD] = "  uploading and drawing",
};

static const OrrQuery buildings = {{{SCENE_TRANSFORM, ORR_WRITE}, {SCENE_MESH}}};

static void drive(SceneTransform *transforms, size_t count) {
    for (size_t i = 0; i < count; i++) {
        transforms[i].translation[0] += 0.01f * transforms[i].rotation[1];
        transforms[i].translation[2] += 0.01f * transforms[i].rotation[3];
    }
}

static void drive_rows(const OrrStep *step) {
    drive(step->rows.columns[0], step->rows.count);
}

/// As physics and animation write, and many a game does.
static void drive_one_by_one(OrrGame *game) {
    OrrWorld *world = orr_game_world(game);
    OrrQuery query = {{{SCENE_TRANSFORM}, {SCENE_MESH}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            SceneTransform transform = ((const SceneTransform *)rows.columns[0])[i];
            drive(&transform, 1);
            orr_entity_set(world, rows.entities[i], SCENE_TRANSFORM, &transform);
        }
    }
}

static void register_game(OrrGame *game) {
    orr_game_add_system(game, ORR_UPDATE, "drive_one_by_one", drive_one_by_one);
    orr_game_add_parallel_system(game, ORR_UPDATE,
                                 &(OrrSystemDesc){"drive", buildings, drive_rows});
}

/// The least that any engine does, once and with no record: move, multiply by the parent, and copy
/// three rows for the GPU. It has the engine's own arithmetic.
static double time_plain_arrays(size_t count) {
    SceneTransform *transforms = base_alloc(MEMORY_GENERAL, count * sizeof *transforms);
    ScenePlacement *placements = base_alloc(MEMORY_GENERAL, count * sizeof *placements);
    vec4s(*rows)[3] = base_alloc(MEMORY_GENERAL, count * sizeof *rows);
    const ScenePlacement parent = {GLMS_MAT4_IDENTITY_INIT};
    for (size_t i = 0; i < count; i++) {
        transforms[i] = SCENE_IDENTITY;
    }
    double samples[PLAIN_TICKS];
    for (size_t tick = 0; tick < PLAIN_TICKS; tick++) {
        double start = base_time_cpu();
        drive(transforms, count);
        for (size_t i = 0; i < count; i += BLOCK) {
            scene_place(&parent, transforms + i, placements + i, BASE_MIN(count - i, BLOCK));
        }
        for (size_t i = 0; i < count; i++) {
            mat4s transposed = glms_mat4_transpose(placements[i].matrix);
            memcpy(rows[i], transposed.col, sizeof rows[i]);
        }
        samples[tick] = base_time_cpu() - start;
    }
    BASE_ASSERT(fabsf(rows[count - 1][2].w - 0.01f * PLAIN_TICKS) < 1e-4f);
    base_free(transforms);
    base_free(placements);
    base_free(rows);
    return bench_median(samples, PLAIN_TICKS);
}

typedef struct Play {
    OrrGame *game;
    LinkPublisher publisher;
    LinkChannel player, editor;
    LinkRecording *recording;
    EditDocument *mirror;
    Gpu *gpu;
    Renderer *renderer;
    RenderView *view;
    RenderSettings settings;
    uint64_t ticks;
    double clock, seconds[STAGE_COUNT];
} Play;

static void end_stage(Play *play, Stage stage) {
    double now = base_time_cpu();
    play->seconds[stage] += now - play->clock;
    play->clock = now;
}

static void keep(Play *play) {
    while (link_channel_fetch(&play->editor)) {
        link_channel_flush(&play->player);
    }
    for (LinkMessage message; link_channel_next(&play->editor, &message);) {
        BASE_ASSERT(link_recording_take(play->recording, &message, NULL));
    }
    link_recording_trim(play->recording, (size_t)LINK_DEFAULT_MEBIBYTES << 20);
}

static void draw(Play *play) {
    BASE_ASSERT(render_update(play->renderer) && render_view_draw(play->view, &play->settings));
    gpu_submit(play->gpu);
}

static void run_tick(Play *play) {
    OrrWorld *world = orr_game_world(play->game);
    world_record_begin_piece(world);
    runtime_tick(play->game);
    WorldDelta *delta = world_record_end(world);
    end_stage(play, TICK);
    link_publisher_send(&play->publisher, delta, (LinkStatus){++play->ticks});
    world_delta_recycle(world, delta);
    end_stage(play, PUBLISH);
    keep(play);
    end_stage(play, KEEP);
    BASE_ASSERT(link_recording_follow(play->recording, INFINITY, false, NULL));
    end_stage(play, APPLY);
    BASE_ASSERT(edit_mirror_settle(play->mirror, 0, NULL));
    end_stage(play, PLACE);
    draw(play);
    end_stage(play, UPLOAD);
}

static double time_unrecorded(OrrGame *game) {
    double samples[PLAIN_TICKS];
    for (size_t i = 0; i < PLAIN_TICKS; i++) {
        double start = base_time_cpu();
        runtime_tick(game);
        samples[i] = base_time_cpu() - start;
    }
    return bench_median(samples, PLAIN_TICKS);
}

static void check_mirror(const Play *play, size_t count) {
    const OrrWorld *game = orr_game_world(play->game), *mirror = edit_document_world(play->mirror);
    BASE_ASSERT(world_hash(game, scene_root(game)) == world_hash(mirror, scene_root(mirror)));
    BASE_ASSERT(render_stats(play->renderer).instances == count);
    OrrEntity last = orr_entity_last_child(game, orr_entity_last_child(game, scene_active(game)));
    vec4s place = scene_world_matrix(game, last).col[3];
    OrrEntity mirrored = orr_entity_find(mirror, orr_entity_id(game, last));
    BASE_ASSERT(glms_vec4_eqv(place, scene_world_matrix(mirror, mirrored).col[3]));
}

/// A young recording takes fresh memory from the system. Within seconds it has filled its budget,
/// and from then on uses the same again.
static double time_filling(Play *play) {
    play->clock = base_time_cpu();
    double start = play->clock;
    while (!link_recording_span(play->recording).first && play->ticks < MOST_FILLING_TICKS) {
        run_tick(play);
    }
    memset(play->seconds, 0, sizeof play->seconds);
    return (play->clock - start) / (double)play->ticks;
}

static void choose_system(Play *play, bool one_by_one) {
    runtime_enable_system(play->game, "drive", !one_by_one);
    runtime_enable_system(play->game, "drive_one_by_one", one_by_one);
}

static double time_one_by_one(Play *play) {
    choose_system(play, true);
    double start = base_time_cpu();
    for (size_t i = 0; i < PLAIN_TICKS; i++) {
        run_tick(play);
    }
    choose_system(play, false);
    return (play->clock - start) / PLAIN_TICKS;
}

static void measure(Bench *bench, Play *play) {
    size_t count = world_count_matches(orr_game_world(play->game), &buildings);
    choose_system(play, false);
    double filling = time_filling(play), total = 0, slowest = 0;
    for (size_t i = 0; i < TICKS; i++) {
        double start = play->clock;
        run_tick(play);
        total += play->clock - start;
        slowest = fmax(slowest, play->clock - start);
    }
    check_mirror(play, count);
    bench_report(bench, &(BenchRow){"Moving, drawn entities", BENCH_COUNT, (double)count});
    bench_report(bench, &(BenchRow){"Tick, mirror and upload", .value = total / TICKS,
                                    .baseline_name = "plain arrays",
                                    .baseline = time_plain_arrays(count), .most_value = 0.004});
    for (Stage stage = 0; stage < STAGE_COUNT; stage++) {
        bench_report(bench, &(BenchRow){stage_names[stage], .value = play->seconds[stage] / TICKS});
    }
    bench_report(bench, &(BenchRow){"The slowest of those", .value = slowest});
    bench_report(bench, &(BenchRow){"The mean until the recording is full", .value = filling});
    bench_report(bench, &(BenchRow){"The mean with orr_entity_set for each",
                                    .value = time_one_by_one(play)});
    check_mirror(play, count);
    bench_report(bench,
                 &(BenchRow){"The game's tick, unrecorded", .value = time_unrecorded(play->game),
                             .tracking = BENCH_TRACKING_MARKS});
    LinkSpan span = link_recording_span(play->recording);
    bench_report(bench, &(BenchRow){"Ticks kept", BENCH_COUNT, (double)(span.last - span.first)});
}

static void watch_game(Bench *bench, Play *play) {
    link_publisher_send(&play->publisher, NULL, (LinkStatus){0});
    play->recording = link_recording_create(NULL, bench->jobs);
    keep(play);
    BASE_ASSERT(link_recording_follow(play->recording, INFINITY, false, NULL));
    EditDocument *origin = edit_document_open(&(EditDocumentDesc){0}, NULL);
    play->mirror = edit_mirror_open(&(EditMirrorDesc){origin, play->recording}, NULL);
    OrrWorld *world = edit_document_world(play->mirror);
    play->gpu = gpu_create(&(GpuDesc){.null = true}, NULL);
    RenderDevice *device = render_device_create(play->gpu, bench->jobs);
    play->renderer = render_create(device, world);
    play->view = render_view_create(play->renderer);
    play->settings = (RenderSettings){1920, 1080, render_camera_overview(world)};
    draw(play);
    render_finish_loading(play->renderer);

    measure(bench, play);

    render_view_destroy(play->view);
    render_destroy(play->renderer);
    render_device_destroy(device);
    gpu_destroy(play->gpu);
    edit_document_close(play->mirror);
    edit_document_close(origin);
    link_recording_destroy(play->recording);
}

void bench_moving(Bench *bench) {
    size_t blocks = bench->nodes / 10 / (BLOCK - 1) + 1;
    RuntimeDesc desc = {bench_city(blocks * BLOCK), .code.entry = register_game,
                        .jobs = bench->jobs, .headless = true};
    LinkRing *ring = memset(aligned_alloc(alignof(LinkRing), sizeof *ring), 0, sizeof *ring);
    OrrError error;
    Play play = {runtime_create(&desc, &error), .player = {.out = ring}, .editor = {.in = ring}};
    BASE_ASSERT(play.game);
    play.publisher = (LinkPublisher){orr_game_world(play.game), runtime_first_component(play.game),
                                     &play.player};
    watch_game(bench, &play);
    link_publisher_reset(&play.publisher);
    link_channel_free(&play.player);
    link_channel_free(&play.editor);
    runtime_destroy(play.game);
    free(ring);
}
