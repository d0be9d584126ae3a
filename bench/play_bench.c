/// Play mode: how soon a game starts and reloads, and what mirroring adds to a tick.
#include "base/hash.h"
#include "base/path.h"
#include "base/system.h"
#include "bench.h"
#include "editor/play/play.h"
#include "link/publisher.h"
#include "platform/process.h"
#include "scene/level.h"
#include "scene/library.h"
#include "scene/physics.h"
#include "world/system.h"

#include <stdlib.h>

enum { ROUNDS = 7, TICKS = 31 };

// Starting and reloading the sample, in a headless editor that draws nothing.

static void frame(Editor *editor) {
    editor_frame(editor, &(UiFrame){1280, 720, .time = base_time_now()});
    gpu_submit(editor_gpu(editor));
    base_time_sleep(0.002);
}

static void run(const char *const *arguments) {
    ProcessResult result;
    BASE_ASSERT(platform_process_run(&(ProcessDesc){arguments}, &result, NULL) && !result.status);
    platform_process_result_free(&result);
}

static double time_start(Editor *editor) {
    const Play *play = editor_play(editor);
    double start = base_time_now();
    editor_invoke(editor, "play");
    while (!play->status.ticks) {
        frame(editor);
        BASE_ASSERT(play->stage != PLAY_IDLE && play->stage != PLAY_ENDED);
    }
    return base_time_now() - start;
}

static double time_reload(Editor *editor, const char *source) {
    const Play *play = editor_play(editor);
    Buffer text = {0};
    BASE_ASSERT(base_file_read(source, &text, NULL));
    base_buffer_append_text(&text, "\n");
    uint64_t reloads = play->reloads;
    double start = base_time_now();
    BASE_ASSERT(base_file_write(source, text.data, text.size, NULL));
    while (play->reloads == reloads) {
        frame(editor);
        BASE_ASSERT(play->stage == PLAY_RUNNING && !play->code.broken);
    }
    base_buffer_free(&text);
    return base_time_now() - start;
}

static const OrrCharacter *mirrored_character(Editor *editor) {
    OrrRows rows = {0};
    OrrWorld *world = edit_document_world(editor_document(editor));
    BASE_ASSERT(
        orr_query_next(world, &(OrrQuery){{{SCENE_CHARACTER}, {SCENE_PLAYER_CONTROL}}}, &rows));
    return rows.columns[0];
}

static void leave_title(Editor *editor) {
    const Play *play = editor_play(editor);
    link_session_send(play->session, LINK_EVENT, &(Event){EVENT_KEY_DOWN, .key = KEY_ENTER},
                      sizeof(Event));
    link_session_send(play->session, LINK_EVENT, &(Event){EVENT_KEY_UP, .key = KEY_ENTER},
                      sizeof(Event));
    for (uint64_t until = play->status.ticks + 10; play->status.ticks < until;) {
        frame(editor);
    }
}

/// On its own a game takes up to a tick to answer a key, so a frame more makes two.
static double time_jump(Editor *editor) {
    while (!mirrored_character(editor)->grounded) {
        frame(editor);
    }
    LinkSession *session = editor_play(editor)->session;
    double start = base_time_now();
    link_session_send(session, LINK_EVENT, &(Event){EVENT_KEY_DOWN, .key = KEY_SPACE},
                      sizeof(Event));
    while (mirrored_character(editor)->grounded) {
        frame(editor);
        BASE_ASSERT(base_time_now() < start + 5);
    }
    double seconds = base_time_now() - start;
    link_session_send(session, LINK_EVENT, &(Event){EVENT_KEY_UP, .key = KEY_SPACE}, sizeof(Event));
    return seconds;
}

static const char *largest_source(Arena *arena, const char *root) {
    const char *folder = base_path_join(arena, root, LINK_SOURCE_FOLDER);
    FolderListing listing;
    BASE_ASSERT(base_folder_list(arena, folder, &listing, NULL) && listing.count);
    const FolderEntry *largest = listing.entries;
    for (size_t i = 0; i < listing.count; i++) {
        largest = listing.entries[i].info.size > largest->info.size ? &listing.entries[i] : largest;
    }
    return base_path_join(arena, folder, largest->name);
}

static void bench_session(Bench *bench) {
    Arena arena = {0};
    const char *programs = base_path_programs(&arena);
    const char *folder =
        base_path_absolute(&arena, base_path_join(&arena, programs, "../play-bench"));
    const char *root = base_path_join(&arena, folder, "game");
    run((const char *[]){"rm", "-rf", folder, NULL});
    BASE_ASSERT(base_folder_create(folder, NULL));
    const char *sample = base_path_join(&arena, programs, "../share/orrery/samples/courtyard");
    run((const char *[]){"cp", "-R", sample, root, NULL});
    run((const char *[]){"rm", "-rf", base_path_join(&arena, root, ".orrery"), NULL});
    EditorDesc desc = {root, .null_gpu = true, .jobs = bench->jobs, .config_folder = folder,
                       .no_journal = true};
    Editor *editor = editor_create(&desc, &(OrrError){0});
    BASE_ASSERT(editor);
    do {
        frame(editor);
    } while (editor_is_loading(editor));
    frame(editor);
    play_code_trust(editor);
    double starts[ROUNDS], reloads[ROUNDS], jumps[ROUNDS], first = time_start(editor);
    for (size_t i = 0; i < ROUNDS; i++) {
        editor_invoke(editor, "stop");
        frame(editor);
        starts[i] = time_start(editor);
        leave_title(editor);
        jumps[i] = time_jump(editor);
        reloads[i] = time_reload(editor, largest_source(&arena, root));
    }
    editor_destroy(editor);
    bench_report(bench, &(BenchRow){"Play, with nothing built yet", .value = first});
    bench_report(bench, &(BenchRow){"Play, to the first tick in the mirror",
                                    .value = bench_median(starts, ROUNDS), .most_value = 0.3});
    bench_report(bench, &(BenchRow){"A key, to its effect in the mirror",
                                    .value = bench_median(jumps, ROUNDS), .most_value = 2.0 / 60});
    bench_report(bench, &(BenchRow){"Saved source, to live code",
                                    .value = bench_median(reloads, ROUNDS), .most_value = 1});
    run((const char *[]){"rm", "-rf", folder, NULL});
    base_arena_free(&arena);
}

// Mirroring, with both ends in this process.

typedef struct Link {
    OrrWorld *game;
    LinkRecording *recording;
    LinkPublisher publisher;
    LinkChannel player, editor;
    uint64_t random;
} Link;

static void set_scattered(Link *link) {
    uint32_t limit = world_index_limit(link->game);
    for (uint32_t i = 0; i < limit / 100; i++) {
        OrrEntity entity = world_entity_at(link->game, base_random_below(&link->random, limit));
        const SceneTransform *old = orr_entity_get(link->game, entity, SCENE_TRANSFORM);
        if (old) {
            SceneTransform moved = *old;
            moved.translation[0]++;
            orr_entity_set(link->game, entity, SCENE_TRANSFORM, &moved);
        }
    }
}

/// Has every transform lent to it, so the changed ones have to be found by comparing.
static void query_scattered(Link *link) {
    OrrQuery query = {{{SCENE_TRANSFORM, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(link->game, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count / 100; i++) {
            SceneTransform *transforms = rows.columns[0];
            transforms[base_random_below(&link->random, rows.count)].translation[0]++;
        }
    }
}

static void move_some_rows(const OrrStep *step) {
    uint64_t random = *(const uint64_t *)step->user + step->rows.entities->index;
    for (uint32_t i = 0; i < step->rows.count / 100; i++) {
        SceneTransform *transforms = step->rows.columns[0];
        transforms[base_random_below(&random, step->rows.count)].translation[0]++;
    }
}

/// The same in a parallel system, whose threads share the comparing.
static void system_scattered(Link *link) {
    base_random(&link->random);
    OrrSystemDesc system = {
        "move", {{{SCENE_TRANSFORM, ORR_WRITE}}}, move_some_rows, &link->random};
    world_run_systems(link->game, &system, 1, 0);
}

/// Returns the editor's processor time for each message.
static double take_all(Link *link) {
    double start = base_time_cpu(), count = 0;
    while (link_channel_fetch(&link->editor)) {
        link_channel_flush(&link->player);
    }
    for (LinkMessage message; link_channel_next(&link->editor, &message); count++) {
        BASE_ASSERT(link_recording_take(link->recording, &message, NULL));
    }
    BASE_ASSERT(link_recording_follow(link->recording, INFINITY, false, NULL));
    return (base_time_cpu() - start) / count;
}

/// The editor has its turn afterwards, since in play it has a core and a cache of its own.
static void measure(Bench *bench, Link *link, void (*tick)(Link *link), const char *name) {
    double (*now)(void) = tick == system_scattered ? base_time_now : base_time_cpu;
    double alone[TICKS], mirrored[TICKS];
    for (size_t i = 0; i < TICKS; i++) {
        double start = now();
        tick(link);
        alone[i] = now() - start;
    }
    link_publisher_reset(&link->publisher);
    link_publisher_send(&link->publisher, NULL, (LinkStatus){0});
    link->recording = link_recording_create(NULL, NULL);
    take_all(link);
    for (size_t i = 0; i < TICKS; i++) {
        double start = now();
        world_record_begin_piece(link->game);
        world_set_writer(link->game, "move");
        tick(link);
        WorldDelta *delta = world_record_end(link->game);
        link_publisher_send(&link->publisher, delta, (LinkStatus){.ticks = i + 1});
        world_delta_recycle(link->game, delta);
        mirrored[i] = now() - start;
    }
    double applied = take_all(link);
    const OrrWorld *mirror = link_recording_world(link->recording);
    BASE_ASSERT(world_hash(link->game, scene_root(link->game)) ==
                world_hash(mirror, scene_root(mirror)));
    link_recording_destroy(link->recording);
    double added = bench_median(mirrored, TICKS) - bench_median(alone, TICKS);
    bench_report(bench, &(BenchRow){name, .value = added, .most_value = 0.002});
    bench_report(bench, &(BenchRow){"  and to the editor's frame", .value = applied});
}

static void bench_mirror(Bench *bench) {
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    LinkShared *shared = aligned_alloc(alignof(LinkShared), sizeof *shared);
    memset(shared, 0, sizeof *shared);
    Link link = {world_create(&(WorldDesc){registry, bench->jobs}),
                 .player = {&shared->to_editor, &shared->to_player},
                 .editor = {&shared->to_player, &shared->to_editor}};
    link.publisher = (LinkPublisher){link.game, world_registry_count(registry) + 1, &link.player};
    scene_create_root(link.game);
    OrrEntity scene = scene_create_scene(link.game, "scene");
    for (size_t i = 0; i < bench->nodes; i++) {
        scene_create_node(link.game, scene, NULL);
    }
    measure(bench, &link, set_scattered, "Mirroring 1% set one by one adds to a tick");
    measure(bench, &link, query_scattered, "Mirroring 1% written in a query of all adds");
    measure(bench, &link, system_scattered, "Mirroring 1% written in a system of all adds");
    link_publisher_reset(&link.publisher);
    link_channel_free(&link.player);
    link_channel_free(&link.editor);
    world_destroy(link.game);
    world_registry_destroy(registry);
    free(shared);
}

void bench_play(Bench *bench) {
    bench_session(bench);
    bench_mirror(bench);
}
