/// Going back in time: seeking in a large world, and what recording costs the sample game.
#include "base/file.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/system.h"
#include "bench.h"
#include "edit/mirror.h"
#include "link/build.h"
#include "link/publisher.h"
#include "link/tape.h"
#include "platform/process.h"
#include "scene/library.h"

#include <math.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { TICKS = 600, SEEKS = 31, CHURN = 1000, BLOCK = 100 };
enum { MINUTE = 60 * 60, ROUNDS = 9 };

// Seeking, with the game and its recording in this process.

typedef struct Game {
    OrrWorld *world;
    EntityArray nodes;
    uint64_t random;
    LinkPublisher publisher;
    LinkChannel player, editor;
    LinkRecording *recording;
} Game;

static void nudge(Game *game, OrrEntity node) {
    SceneTransform moved =
        *(const SceneTransform *)orr_entity_get(game->world, node, SCENE_TRANSFORM);
    moved.translation[0]++;
    orr_entity_set(game->world, node, SCENE_TRANSFORM, &moved);
}

static OrrEntity *any_node(Game *game) {
    return &game->nodes.items[base_random_below(&game->random, game->nodes.count)];
}

static void move_the_same(Game *game) {
    for (size_t i = 0; i < game->nodes.count; i += 100) {
        nudge(game, game->nodes.items[i]);
    }
}

/// Like shots or sparks, each lasts 30 ticks.
static void churn(Game *game) {
    size_t lasting = BASE_MIN(30 * (size_t)CHURN, game->nodes.count);
    for (size_t i = 0; i < CHURN; i++) {
        OrrEntity *node = &game->nodes.items[game->random++ % lasting];
        OrrEntity parent = orr_entity_parent(game->world, *node);
        orr_entity_destroy(game->world, *node);
        *node = scene_create_node(game->world, parent, "spark");
    }
}

/// The worst case: ticks that are a few seconds apart have almost nothing in common.
static void move_others(Game *game) {
    for (size_t i = 0; i < game->nodes.count / 100; i++) {
        nudge(game, *any_node(game));
    }
}

/// Returns how long the recording took over it.
static double publish(Game *game, WorldDelta *delta, uint64_t tick) {
    link_publisher_send(&game->publisher, delta, (LinkStatus){tick});
    world_delta_recycle(game->world, delta);
    while (link_channel_fetch(&game->editor)) {
        link_channel_flush(&game->player);
    }
    double start = base_time_now();
    for (LinkMessage message; link_channel_next(&game->editor, &message);) {
        BASE_ASSERT(link_recording_take(game->recording, &message, NULL));
    }
    BASE_ASSERT(link_recording_follow(game->recording, INFINITY, false, NULL));
    link_recording_trim(game->recording, (size_t)LINK_DEFAULT_MEBIBYTES << 20);
    return base_time_now() - start;
}

/// Through a mirror, so it is done only when placements are up to date.
static double time_seek(Game *game, EditDocument *mirror, uint64_t tick) {
    double start = base_time_now();
    edit_mirror_leave_tick(mirror, true);
    BASE_ASSERT(link_recording_seek(game->recording, tick, NULL) &&
                edit_mirror_settle(mirror, 0, NULL));
    return base_time_now() - start;
}

static void measure_seeks(Bench *bench, Game *game, void (*tick)(Game *game), const char *name) {
    const uint64_t checked = TICKS - 7;
    game->recording = link_recording_create(NULL, bench->jobs);
    link_publisher_reset(&game->publisher);
    double loading = publish(game, NULL, 0);
    uint64_t hash = 0;
    for (uint64_t i = 1; i <= TICKS; i++) {
        world_record_begin_piece(game->world);
        world_set_writer(game->world, "system");
        tick(game);
        publish(game, world_record_end(game->world), i);
        hash = i == checked ? world_hash(game->world, scene_root(game->world)) : hash;
    }
    EditDocument *origin = edit_document_open(&(EditDocumentDesc){0}, NULL);
    EditDocument *mirror = edit_mirror_open(&(EditMirrorDesc){origin, game->recording}, NULL);
    LinkSpan span = link_recording_span(game->recording);
    double jumps[SEEKS], steps[SEEKS];
    for (size_t i = 0; i < SEEKS; i++) {
        uint64_t to = span.first + 1 + base_random_below(&game->random, span.last - span.first);
        jumps[i] = time_seek(game, mirror, to);
        steps[i] = time_seek(game, mirror, to - 1);
    }
    time_seek(game, mirror, checked);
    const OrrWorld *world = edit_document_world(mirror);
    BASE_ASSERT(world_hash(world, scene_root(world)) == hash);
    bench_report(bench, &(BenchRow){name, .value = bench_median(jumps, SEEKS), .most_value = 0.1,
                                    .baseline_name = "loading the world", .baseline = loading});
    bench_report(bench, &(BenchRow){"  the slowest", .value = jumps[SEEKS - 1], .most_value = 0.1});
    bench_report(bench, &(BenchRow){"  one tick back", .value = bench_median(steps, SEEKS)});
    bench_report(bench,
                 &(BenchRow){"  ticks kept of 600", BENCH_COUNT, (double)(span.last - span.first)});
    edit_document_close(mirror);
    edit_document_close(origin);
    link_recording_destroy(game->recording);
}

static void bench_seeks(Bench *bench) {
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    LinkRing *ring = aligned_alloc(alignof(LinkRing), sizeof *ring);
    ring->written = ring->read = 0;
    Game game = {world_create(&(WorldDesc){registry}), .player.out = ring, .editor.in = ring};
    game.publisher = (LinkPublisher){game.world, world_registry_count(registry) + 1, &game.player};
    scene_create_root(game.world);
    OrrEntity scene = scene_create_scene(game.world, "scene"), block = scene;
    for (size_t i = 0; i < bench->nodes; i++) {
        if (i % BLOCK == 0) {
            block = scene_create_node(game.world, scene, "block");
        } else {
            base_array_push(&game.nodes, scene_create_node(game.world, block, "building"));
        }
    }
    measure_seeks(bench, &game, move_the_same, "Seek, with 1% always moving");
    measure_seeks(bench, &game, churn, "Seek, with 1,000 spawns and destroys");
    measure_seeks(bench, &game, move_others, "Seek, with another 1% moving each tick");
    link_publisher_reset(&game.publisher);
    link_channel_free(&game.player);
    link_channel_free(&game.editor);
    base_array_free(&game.nodes);
    world_destroy(game.world);
    world_registry_destroy(registry);
    free(ring);
}

// The sample, in a real player.

typedef struct Sample {
    Arena arena;
    const char *player, *root, *library, *input;
} Sample;

static void run(const char *const *arguments) {
    ProcessResult result;
    BASE_ASSERT(platform_process_run(&(ProcessDesc){arguments}, &result, NULL) && !result.status);
    platform_process_result_free(&result);
}

/// The hero runs round in a square and jumps, so that the game never comes to rest.
static void write_input(const char *path, unsigned ticks) {
    Buffer text = {0};
    base_buffer_append_text(&text, "version 1\n");
    for (unsigned tick = 0; tick < ticks; tick += 90) {
        char key = "WASD"[tick / 90 % 4];
        base_buffer_format(&text, "%u %c 1\n%u Space 1\n%u Space 0\n%u %c 0\n", tick + 1, key,
                           tick + 40, tick + 41, tick + 89, key);
    }
    BASE_ASSERT(base_file_write(path, text.data, text.size, NULL));
    base_buffer_free(&text);
}

static double children_cpu(void) {
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

/// The player's processor time, on all of its threads.
static double time_play(Sample *sample, unsigned ticks, const char *option) {
    const char *count = base_arena_format(&sample->arena, "--ticks=%u", ticks);
    double start = children_cpu();
    run((const char *[]){sample->player, sample->root, "--headless", "--library", sample->library,
                         "--input", sample->input, count, option, NULL});
    return children_cpu() - start;
}

static double time_recording(Sample *sample, unsigned ticks, LinkRecording **recording) {
    LinkTape *tape = link_tape_start(SIZE_MAX, NULL);
    double seconds = time_play(
        sample, ticks, base_arena_format(&sample->arena, "--tape=%d", link_tape_handle(tape)));
    link_recording_destroy(*recording);
    *recording = link_tape_finish(tape);
    BASE_ASSERT(link_recording_span(*recording).last == ticks);
    return seconds;
}

static void measure_sample(Bench *bench, Sample *sample) {
    const unsigned ticks = 2 * MINUTE, all_ticks = 10 * MINUTE;
    // The least of each, since the differences are smaller than a busy machine's noise.
    double start = INFINITY, alone = INFINITY, detached = INFINITY, recorded = INFINITY;
    LinkRecording *recording = NULL;
    write_input(sample->input, all_ticks);
    for (size_t i = 0; i < ROUNDS; i++) {
        start = fmin(start, time_play(sample, 0, NULL));
        alone = fmin(alone, time_play(sample, ticks, NULL));
        detached = fmin(detached, time_play(sample, ticks, "--attachable"));
        recorded = fmin(recorded, time_recording(sample, ticks, &recording));
    }
    BenchRow row = {"The sample's tick, recorded with blame", .value = (recorded - start) / ticks,
                    .baseline_name = "as shipped", .baseline = (alone - start) / ticks,
                    .most_ratio = 1.1};
    bench_report(bench, &row);
    row.name = "  with no editor attached";
    row.value = (detached - start) / ticks;
    row.most_ratio = 1.02;
    bench_report(bench, &row);
    time_recording(sample, all_ticks, &recording);
    double bytes = (double)link_recording_span(recording).bytes / 10;
    bench_report(bench, &(BenchRow){"A minute of it in memory", BENCH_BYTES, bytes,
                                    .most_value = (LINK_DEFAULT_MEBIBYTES << 20) / 10.0});
    const char *path = base_path_join(&sample->arena, sample->root, "sample.orrec");
    BASE_ASSERT(link_recording_save(recording, path, NULL));
    link_recording_destroy(recording);
    bench_report(bench, &(BenchRow){"Ten minutes of it in a file", BENCH_BYTES,
                                    (double)base_file_info(path).size});
    double opening = base_time_now();
    recording = link_recording_open(path, bench->jobs, NULL);
    BASE_ASSERT(recording && link_recording_span(recording).shown == all_ticks);
    bench_report(bench, &(BenchRow){"  opening that", .value = base_time_now() - opening});
    link_recording_destroy(recording);
}

static void bench_sample(Bench *bench) {
    Sample sample = {0};
    Arena *arena = &sample.arena;
    const char *programs = base_path_programs(arena);
    sample.player = base_path_join(arena, programs, "orrery-player");
    sample.root = base_path_absolute(arena, base_path_join(arena, programs, "../rewind-bench"));
    sample.input = base_path_join(arena, sample.root, "input.txt");
    run((const char *[]){"rm", "-rf", sample.root, NULL});
    run((const char *[]){"cp", "-R",
                         base_path_join(arena, programs, "../share/orrery/samples/courtyard"),
                         sample.root, NULL});
    LinkBuild build = {0};
    BASE_ASSERT(link_build(sample.root, NULL, &build, NULL));
    sample.library = build.module;
    measure_sample(bench, &sample);
    link_build_free(&build);
    run((const char *[]){"rm", "-rf", sample.root, NULL});
    base_arena_free(arena);
}

void bench_rewind(Bench *bench) {
    bench_seeks(bench);
    bench_sample(bench);
}
