/// Whole editor frames with the null GPU, while a real game spawns and destroys in the city.
#include "base/path.h"
#include "base/system.h"
#include "bench.h"
#include "edit/inspect.h"
#include "editor/hierarchy/hierarchy.h"
#include "editor/hierarchy/terms.h"
#include "editor/map/map.h"
#include "editor/play/play.h"
#include "inspect/census.h"
#include "platform/process.h"
#include "scene/library.h"

enum { BASELINE_NODES = 10000, CHURN = 1000, LIFE = 5, TICKS = 41, STILL_FRAMES = 101 };

/// At first bullets and sparks live for LIFE ticks. Once there is a node called "Scatter", the
/// oldest building of one block after another is replaced.
static const char game[] =
    "#include <orrery/orrery.h>\n"
    "static OrrComponent shot;\n"
    "static void spawn(OrrGame *game, OrrEntity parent, const char *name) {\n"
    "    OrrEntity node = orr_node_create(game, parent, name);\n"
    "    float x = orr_random_between(game, 0, 99), z = orr_random_between(game, 0, 99);\n"
    "    OrrTransform place = {{x, 1, z}, {0, 0, 0, 1}, {1, 1, 1}};\n"
    "    orr_entity_set(orr_game_world(game), node, ORR_TRANSFORM, &place);\n"
    "    orr_entity_set(orr_game_world(game), node, shot, NULL);\n"
    "}\n"
    "static void churn(OrrGame *game) {\n"
    "    OrrWorld *world = orr_game_world(game);\n"
    "    if (orr_time_tick(game) == 0) orr_node_create(game, ORR_NO_ENTITY, \"Shots\");\n"
    "    OrrEntity shots = orr_entity_last_child(world, orr_scene_root(game)), block = {0};\n"
    "    bool scatters = orr_node_name(game, shots)[1] == 'c';\n"
    "    for (int i = 0; i < %d; i++) {\n"
    "        block = orr_entity_next_sibling(world, block);\n"
    "        if (!block.index || block.index == shots.index)\n"
    "            block = orr_entity_first_child(world, orr_scene_root(game));\n"
    "        OrrEntity parent = scatters ? block : shots;\n"
    "        if (orr_time_tick(game) >= %d)\n"
    "            orr_entity_destroy(world, orr_entity_first_child(world, parent));\n"
    "        spawn(game, parent, i %% 2 ? \"Bullet\" : \"Spark\");\n"
    "    }\n"
    "}\n"
    "void orr_game_register(OrrGame *game) {\n"
    "    shot = orr_game_add_component(game, &(OrrComponentDesc){\"shot\"});\n"
    "    orr_game_add_system(game, ORR_UPDATE, \"churn\", churn);\n"
    "}\n";

typedef struct Figures {
    double still, closed, open, watched, scattered; ///< Seconds of processor time, as medians.
} Figures;

static double time_frame(Editor *editor) {
    double start = base_time_cpu();
    editor_frame(editor, &(UiFrame){1920, 1080, 1, base_time_now()});
    editor_paint(editor);
    return base_time_cpu() - start;
}

static void wait_a_frame(Editor *editor) {
    time_frame(editor);
    base_time_sleep(0.005);
}

static void run(const char *const *arguments) {
    ProcessResult result;
    BASE_ASSERT(platform_process_run(&(ProcessDesc){arguments}, &result, NULL) && !result.status);
    platform_process_result_free(&result);
}

static void write_text(Arena *arena, const char *folder, const char *name, const char *text) {
    BASE_ASSERT(base_file_write(base_path_join(arena, folder, name), text, strlen(text), NULL));
}

/// Returns with the game paused before its first tick.
static Editor *open_game(Bench *bench, Arena *arena, const char *folder, size_t nodes) {
    const char *root = base_path_join(arena, folder, "game");
    const char *source = base_path_join(arena, root, LINK_SOURCE_FOLDER);
    run((const char *[]){"mkdir", "-p", source, NULL});
    run((const char *[]){"cp", bench_city(nodes), base_path_join(arena, root, "city.glb"), NULL});
    write_text(arena, root, "project.orrery", "{\"version\": 1, \"start_scene\": \"city.glb\"}");
    write_text(arena, source, "game.c", base_arena_format(arena, game, CHURN, LIFE));
    EditorDesc desc = {root, .null_gpu = true, .jobs = bench->jobs, .config_folder = folder,
                       .no_journal = true};
    Editor *editor = editor_create(&desc, &(OrrError){0});
    BASE_ASSERT(editor);
    do {
        wait_a_frame(editor);
    } while (editor_is_loading(editor));
    wait_a_frame(editor);
    play_code_trust(editor);
    editor_invoke(editor, "pause");
    editor_invoke(editor, "play");
    do {
        wait_a_frame(editor);
        BASE_ASSERT(editor_play(editor)->stage != PLAY_IDLE);
    } while (editor_play(editor)->stage != PLAY_RUNNING);
    editor_show_panel(editor, "Scene");
    return editor;
}

/// Steps tick by tick, and times the frame that takes each in and shows it.
static double time_ticks(Editor *editor) {
    const Play *play = editor_play(editor);
    double samples[TICKS];
    for (size_t i = 0; i < TICKS; i++) {
        uint64_t ticks = play->status.ticks;
        editor_invoke(editor, "step");
        while (play->status.ticks == ticks) {
            base_time_sleep(0.01);
            samples[i] = time_frame(editor);
            BASE_ASSERT(play->stage == PLAY_RUNNING);
        }
    }
    return bench_median(samples, TICKS);
}

static double time_still_frames(Editor *editor) {
    const InspectModel *model = edit_document_model(editor_document(editor));
    uint64_t revision = inspect_revision(model);
    double samples[STILL_FRAMES];
    for (size_t i = 0; i < STILL_FRAMES; i++) {
        samples[i] = time_frame(editor);
    }
    BASE_ASSERT(inspect_revision(model) == revision);
    return bench_median(samples, STILL_FRAMES);
}

static Figures measure(Bench *bench, size_t nodes) {
    Arena arena = {0};
    const char *folder = base_arena_format(&arena, "%s.churn", bench_city(nodes));
    run((const char *[]){"rm", "-rf", folder, NULL});
    Editor *editor = open_game(bench, &arena, folder, nodes);
    Figures figures = {.closed = time_ticks(editor), .still = time_still_frames(editor)};
    const Panel *panel = editor_find_panel(editor, HIERARCHY_PANEL_NAME);
    EditRows *rows = ((const Hierarchy *)panel->state)->rows;
    BASE_ASSERT(edit_rows_node_count(rows) == nodes + 1 + (size_t)CHURN * LIFE);
    BASE_ASSERT(edit_rows_count(rows) == 2); // "Shots" and the blocks.

    editor_invoke(editor, "expand-all");
    figures.open = time_ticks(editor);
    BASE_ASSERT(edit_rows_count(rows) > edit_rows_node_count(rows));

    editor_filter_toggle(editor, "arch:Bullet");
    editor_show_panel(editor, "Map");
    figures.watched = time_ticks(editor);
    const MapView *map = editor_find_panel(editor, "Map")->state;
    BASE_ASSERT(edit_rows_count(rows) == 2 + CHURN * LIFE / 2);
    BASE_ASSERT(map_grid_count(map->grid) == edit_rows_node_count(rows));

    editor_filter_toggle(editor, "arch:Bullet");
    editor_show_panel(editor, "Library");
    OrrEntity shots = orr_entity_last_child(panel->world, scene_active(panel->world));
    edit_post(panel->document,
              &(EditCommand){EDIT_RENAME, .targets = &shots, .target_count = 1, .text = "Scatter"});
    wait_a_frame(editor);
    figures.scattered = time_ticks(editor);
    OrrEntity block = orr_entity_first_child(panel->world, scene_active(panel->world));
    OrrEntity newest = orr_entity_last_child(panel->world, block);
    BASE_ASSERT(strcmp(scene_label(panel->world, newest, &(SceneLabel){0}), "Spark") == 0);

    editor_destroy(editor);
    run((const char *[]){"rm", "-rf", folder, NULL});
    base_arena_free(&arena);
    return figures;
}

static void report(Bench *bench, const char *name, double large, double small) {
    bench_report(
        bench, &(BenchRow){name, BENCH_SECONDS, large, "10,000 nodes", small, .most_value = 0.002});
}

void bench_churn(Bench *bench) {
    Figures small = measure(bench, BASELINE_NODES), large = measure(bench, bench->nodes);
    report(bench, "a frame with no change", large.still, small.still);
    report(bench, "1,000 spawns and 1,000 destroys", large.closed, small.closed);
    report(bench, "the same, with every row open", large.open, small.open);
    report(bench, "the same, with a filter and the Map", large.watched, small.watched);
    report(bench, "the same, each under another parent", large.scattered, small.scattered);
}
