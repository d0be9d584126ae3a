/// Everyday operations, each through whole editor frames, in a large city and in a small one.
///
/// Times are processor time, over all threads, from the input until no further frame is due.
#include "base/system.h"
#include "bench.h"
#include "edit/recovery.h"
#include "editor/panel.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <stdio.h>
#include <string.h>

enum { SMALL_NODES = 10000, BLOCK_NODES = 100, ROUNDS = 101, MOST_FRAMES = 1000 };

typedef enum Operation {
    SELECT,
    EXPAND,
    SCROLL,
    RENAME,
    CREATE,
    DELETE,
    REPARENT,
    UNDO,
    OPERATION_COUNT,
} Operation;

static const char *const operation_names[OPERATION_COUNT] = {
    "select", "collapse and expand", "scroll", "rename", "create", "delete", "reparent", "undo"};

typedef struct City {
    Editor *editor;
    EditDocument *document;
    OrrWorld *world;
    EditSelection *selection;
    EntityArray blocks;
    size_t nodes;
    double clock;
    double samples[OPERATION_COUNT][ROUNDS];
} City;

// Driving the editor

static void run_frame(City *city) {
    city->clock += 1.0 / 60;
    editor_frame(city->editor, &(UiFrame){.width = 1920, .height = 1080, .time = city->clock});
    editor_paint(city->editor);
}

/// Returns the time that it took.
static double settle(City *city) {
    double start = base_time_cpu();
    int frames = 0;
    do {
        BASE_ASSERT(frames++ < MOST_FRAMES);
        run_frame(city);
    } while (ui_next_frame_delay(editor_ui(city->editor)) <= 0 ||
             edit_queue_counts(city->document).waiting);
    return base_time_cpu() - start;
}

static double post(City *city, EditCommand command) {
    double start = base_time_cpu();
    BASE_ASSERT(edit_post(city->document, &command));
    settle(city);
    BASE_ASSERT(edit_queue_counts(city->document).failed == 0);
    return base_time_cpu() - start;
}

static double press(City *city, Chord chord) {
    Event event = {EVENT_KEY_DOWN, .modifiers = chord & MOD_ALL, .key = chord & ~MOD_ALL};
    editor_push_event(city->editor, &event);
    editor_push_event(city->editor, &(Event){EVENT_KEY_UP, .key = event.key});
    return settle(city);
}

static void push_mouse(City *city, EventKind kind, UiPoint at) {
    editor_push_event(city->editor, &(Event){kind, .x = at.x, .y = at.y, .clicks = 1});
}

static double drag(City *city, UiPoint from, UiPoint to) {
    push_mouse(city, EVENT_MOUSE_MOVE, from);
    push_mouse(city, EVENT_MOUSE_DOWN, from);
    push_mouse(city, EVENT_MOUSE_MOVE, to);
    push_mouse(city, EVENT_MOUSE_UP, to);
    return settle(city);
}

static double click(City *city, UiPoint at) {
    return drag(city, at, at);
}

typedef struct Lookup {
    const char *scope, *label;
    UiRect rect;
} Lookup;

static void look_up(void *user, const UiReport *report) {
    Lookup *lookup = user;
    if (strstr(report->scope, lookup->scope) && strcmp(report->label, lookup->label) == 0) {
        lookup->rect = report->rect;
    }
}

/// Where a widget is. The rectangle is empty if it doesn't show.
static UiRect find_in(City *city, const char *scope, const char *label) {
    Lookup lookup = {scope, label};
    ui_set_observer(editor_ui(city->editor), look_up, &lookup);
    run_frame(city);
    ui_set_observer(editor_ui(city->editor), NULL, NULL);
    return lookup.rect;
}

static UiRect find_widget(City *city, const char *label) {
    return find_in(city, "Hierarchy", label);
}

static UiRect find_row(City *city, OrrEntity entity) {
    return find_widget(city, scene_label(city->world, entity, &(SceneLabel){0}));
}

static bool is_active(const City *city, OrrEntity entity) {
    return orr_entity_equal(edit_selection_active(city->selection), entity);
}

/// A run that was interrupted leaves journals, which the editor would stop to ask about.
static void discard_journals(const char *path) {
    Arena arena = {0};
    EditRecovery *found = NULL;
    for (size_t i = edit_recovery_find(&arena, path, &found); i-- > 0;) {
        BASE_ASSERT(edit_recovery_discard(&found[i], NULL));
    }
    base_arena_free(&arena);
}

static City *open_city(Bench *bench, size_t nodes, const char *config_folder) {
    OrrError error;
    EditorDesc desc = {.path = bench_city(nodes),
                       .null_gpu = true,
                       .jobs = bench->jobs,
                       .config_folder = config_folder};
    discard_journals(desc.path);
    City *city = BASE_NEW(MEMORY_GENERAL, City);
    city->editor = editor_create(&desc, &error);
    if (!city->editor) {
        base_panic("%s", error.message);
    }
    while (editor_is_loading(city->editor)) {
        base_time_sleep(0.01);
        run_frame(city);
    }
    city->document = editor_document(city->editor);
    city->world = edit_document_world(city->document);
    city->selection = edit_document_selection(city->document);
    for (OrrEntity block = orr_entity_first_child(city->world, scene_active(city->world));
         block.index; block = orr_entity_next_sibling(city->world, block)) {
        base_array_push(&city->blocks, block);
    }
    city->nodes = city->blocks.count * BLOCK_NODES;
    BASE_ASSERT(city->blocks.count == nodes / BLOCK_NODES);
    settle(city);
    click(city, ui_rect_center(find_widget(city, "Expand All")));
    BASE_ASSERT(find_widget(city, "building_0_0").height > 0);
    return city;
}

static void close_city(City *city) {
    editor_destroy(city->editor);
    base_array_free(&city->blocks);
    base_free(city);
}

// One entity at a time

/// Selects a block from outside the panel, which scrolls there, and then by clicking.
static void browse(City *city, OrrEntity block, int round) {
    OrrEntity first = orr_entity_first_child(city->world, block);
    OrrEntity second = orr_entity_next_sibling(city->world, first);
    double seconds = post(city, (EditCommand){EDIT_SELECT, .targets = &second, .target_count = 1});
    seconds += post(city, (EditCommand){EDIT_SELECT, .targets = &block, .target_count = 1});
    seconds += click(city, ui_rect_center(find_row(city, first)));
    BASE_ASSERT(is_active(city, first));
    city->samples[SELECT][round] = seconds / 3;

    press(city, KEY_LEFT); // To the row that the buildings are merged under.
    BASE_ASSERT(edit_selection_count(city->selection) == BLOCK_NODES - 1);
    seconds = press(city, KEY_LEFT);
    BASE_ASSERT(find_row(city, first).height == 0);
    city->samples[EXPAND][round] = seconds + press(city, KEY_RIGHT);
    UiRect before = find_row(city, second);
    BASE_ASSERT(before.height > 0);

    editor_push_event(city->editor, &(Event){EVENT_WHEEL, .delta_y = -3});
    city->samples[SCROLL][round] = settle(city);
    BASE_ASSERT(find_row(city, second).y < before.y);
}

static void edit(City *city, OrrEntity block, OrrEntity other_block, int round) {
    const OrrWorld *world = city->world;
    OrrEntity building = orr_entity_first_child(world, block);
    EditCommand command = {EDIT_SELECT, .targets = &building, .target_count = 1};
    post(city, command);

    command.kind = EDIT_RENAME;
    command.text = "town hall";
    city->samples[RENAME][round] = post(city, command);
    BASE_ASSERT(find_widget(city, "town hall").height > 0);

    command.kind = EDIT_REPARENT;
    command.parent = other_block;
    city->samples[REPARENT][round] = post(city, command);
    BASE_ASSERT(orr_entity_equal(orr_entity_last_child(world, other_block), building));

    command.kind = EDIT_DELETE;
    city->samples[DELETE][round] = post(city, command);
    BASE_ASSERT(!orr_entity_alive(world, building));

    city->samples[CREATE][round] = post(
        city, (EditCommand){EDIT_CREATE, .object = EDIT_CUBE, .parent = block, .text = "shed"});
    BASE_ASSERT(find_widget(city, "shed").height > 0);

    for (int i = 0; i < 4; i++) {
        city->samples[UNDO][round] += press(city, MOD_CTRL | 'z') / 4;
    }
    BASE_ASSERT(orr_entity_equal(orr_entity_first_child(world, block), building));
    BASE_ASSERT(!edit_document_modified(city->document));
}

static void run_round(City *city, int round) {
    // Jumps about the whole city, so that the large one gets no help from the caches.
    size_t count = city->blocks.count;
    size_t index = (size_t)round * 61 % ROUNDS * count / ROUNDS;
    browse(city, city->blocks.items[index], round);
    edit(city, city->blocks.items[index], city->blocks.items[(index + count / 2) % count], round);
}

// Everything at once

static float height_of(const City *city, OrrEntity entity) {
    return scene_world_matrix(city->world, entity).raw[3][1];
}

/// Takes the gizmo's upright arm, pulls it in one move and lets go.
static double raise_selection(City *city) {
    UiRect arm = find_in(city, "Gizmo", "Y");
    BASE_ASSERT(arm.height > 0);
    UiPoint grip = ui_rect_center(arm);
    return drag(city, grip, (UiPoint){grip.x, grip.y - 40});
}

static void report_bulk(Bench *bench, const char *name, double seconds) {
    bench_report(bench, &(BenchRow){name, BENCH_SECONDS, seconds, .most_value = 1});
}

static void run_bulk(Bench *bench, City *city) {
    OrrEntity building = orr_entity_last_child(city->world, base_array_last(&city->blocks));
    report_bulk(bench, "select all", press(city, MOD_CTRL | 'a'));
    BASE_ASSERT(edit_selection_count(city->selection) == city->nodes);
    editor_invoke(city->editor, "frame-all");
    settle(city);
    report_bulk(bench, "move all with the gizmo", raise_selection(city));
    BASE_ASSERT(height_of(city, building) > 0);
    report_bulk(bench, "undo that", press(city, MOD_CTRL | 'z'));
    BASE_ASSERT(height_of(city, building) == 0);
    report_bulk(bench, "select none", post(city, (EditCommand){EDIT_SELECT}));

    report_bulk(bench, "collapse all",
                click(city, ui_rect_center(find_widget(city, "Collapse All"))));
    report_bulk(bench, "expand all", click(city, ui_rect_center(find_widget(city, "Expand All"))));

    const char *name = scene_label(city->world, building, &(SceneLabel){0});
    press(city, MOD_CTRL | 'f');
    editor_push_event(city->editor, &(Event){EVENT_TEXT, .text = name});
    report_bulk(bench, "search by name", settle(city));
    press(city, KEY_ENTER);
    BASE_ASSERT(is_active(city, building));
}

void bench_operations(Bench *bench) {
    char config_folder[4096];
    snprintf(config_folder, sizeof config_folder, "%s.config", bench_city(SMALL_NODES));
    City *small = open_city(bench, SMALL_NODES, config_folder);
    City *large = open_city(bench, bench->nodes, config_folder);
    // They take turns, so that whatever else the machine does falls on both.
    for (int round = 0; round < ROUNDS; round++) {
        run_round(small, round);
        run_round(large, round);
    }
    for (Operation operation = 0; operation < OPERATION_COUNT; operation++) {
        bench_report(bench, &(BenchRow){operation_names[operation], BENCH_SECONDS,
                                        bench_median(large->samples[operation], ROUNDS),
                                        .baseline_name = "10,000 nodes",
                                        .baseline = bench_median(small->samples[operation], ROUNDS),
                                        .most_ratio = 2});
    }
    run_bulk(bench, large);
    close_city(large);
    close_city(small);
}
