/// Every operation on one entity, through whole editor frames, in a large city and in a small one.
///
/// A routine starts with one building selected and framed, takes its steps, and undoes them. The
/// Create menu's rows are found in the command table.
#include "driver.h"

#include "base/file.h"
#include "base/system.h"
#include "edit/history.h"
#include "edit/path.h"
#include "scene/library.h"
#include "scene/transform.h"

#include <stdio.h>
#include <string.h>

enum { SMALL_NODES = 10000, BLOCK_NODES = 100, ROUNDS = 11, MOST_STEPS = 20 };

typedef struct Timing {
    const char *name;
    double samples[ROUNDS];
} Timing;

typedef struct City {
    Driver driver;
    EntityArray blocks;
    size_t nodes;
    char prefab[4096];
    BASE_ARRAY(Timing) timings;
    size_t round, noted;
    OrrEntity building, other_block;
} City;

/// One of: a row of the command table, a line typed in the Console, or a function. In a line, @ is
/// the path of the active node, % the name of the last clip and # the path of a prefab's file.
typedef struct Step {
    const char *name; ///< NULL if it only prepares for the next.
    const char *row, *line;
    double (*run)(City *city);
    bool only_looks; ///< Any other must add one step to the history.
} Step;

static void note(City *city, const char *name, double seconds) {
    if (city->noted == city->timings.count) {
        base_array_push(&city->timings, (Timing){name});
    }
    city->timings.items[city->noted++].samples[city->round] = seconds;
}

static UiRect find_widget(City *city, const char *label) {
    return bench_find_widget(&city->driver, "Hierarchy", label);
}

static UiRect find_row(City *city, OrrEntity entity) {
    return find_widget(city, scene_label(city->driver.world, entity, &(SceneLabel){0}));
}

static OrrEntity active(const City *city) {
    return edit_selection_active(city->driver.selection);
}

static bool is_active(const City *city, OrrEntity entity) {
    return orr_entity_equal(active(city), entity);
}

static size_t steps_taken(const City *city) {
    return edit_history_position(edit_document_history(city->driver.document));
}

// Steps that need more than a command

static double post_on_active(City *city, EditCommand command) {
    OrrEntity target = active(city);
    command.targets = &target;
    command.target_count = 1;
    return bench_post(&city->driver, command);
}

static double rename_in_hierarchy(City *city) {
    double seconds = bench_invoke(&city->driver, "rename-selection");
    editor_push_event(city->driver.editor, &(Event){EVENT_TEXT, .text = "town hall"});
    seconds += bench_press(&city->driver, KEY_ENTER);
    BASE_ASSERT(find_widget(city, "town hall").height > 0);
    return seconds;
}

static double reparent(City *city) {
    double seconds =
        post_on_active(city, (EditCommand){EDIT_REPARENT, .parent = city->other_block});
    BASE_ASSERT(is_active(city, orr_entity_last_child(city->driver.world, city->other_block)));
    return seconds;
}

static double move_to_top(City *city) {
    return post_on_active(city, (EditCommand){EDIT_REPARENT});
}

static double pull_gizmo(City *city, const char *handle) {
    UiRect arm = bench_find_widget(&city->driver, "Gizmo", handle);
    BASE_ASSERT(arm.height > 0);
    UiPoint grip = ui_rect_center(arm);
    return bench_drag(&city->driver, grip, (UiPoint){grip.x + 25, grip.y - 40});
}

static double drag_gizmo(City *city) {
    return pull_gizmo(city, "Y");
}

/// The null GPU's picking pass finds nothing, so this costs the processor's part.
static double click_in_view(City *city) {
    UiRect view = bench_find_widget(&city->driver, "Scene", "Picture");
    double seconds = bench_click(&city->driver, (UiPoint){view.x + 60, view.y + view.height / 2});
    BASE_ASSERT(!active(city).index);
    return seconds + bench_select(&city->driver, city->building);
}

static double select_block(City *city) {
    return bench_select(&city->driver, orr_entity_parent(city->driver.world, city->building));
}

static double select_building(City *city) {
    return bench_select(&city->driver, city->building);
}

static double select_material(City *city) {
    return bench_select(&city->driver, edit_path_find(city->driver.world, "material:mat3", NULL));
}

static double select_mesh(City *city) {
    return bench_select(&city->driver, edit_path_find(city->driver.world, "mesh:mesh3", NULL));
}

static double select_part(City *city) {
    return bench_select(&city->driver, orr_entity_first_child(city->driver.world, active(city)));
}

static double undo_and_redo(City *city) {
    size_t steps = steps_taken(city);
    bench_invoke(&city->driver, "undo");
    BASE_ASSERT(steps_taken(city) == steps - 1);
    return bench_invoke(&city->driver, "redo");
}

static const Step routines[][MOST_STEPS] = {
    {{"frame", "frame-selection", .only_looks = true},
     {"click in the view", .run = click_in_view, .only_looks = true},
     {"pin", "toggle-pinned", .only_looks = true},
     {"follow", "follow-selection", .only_looks = true},
     {NULL, "follow-selection", .only_looks = true},
     {"unpin", "toggle-pinned", .only_looks = true},
     {NULL, "tool-rotate", .only_looks = true},
     {"rotate with the gizmo", .run = drag_gizmo},
     {NULL, "tool-scale", .only_looks = true},
     {"scale with the gizmo", .run = drag_gizmo},
     {NULL, "tool-move", .only_looks = true},
     {"move with the gizmo", .run = drag_gizmo},
     {"redo", .run = undo_and_redo, .only_looks = true},
     {"drop to surface", "drop-to-surface"},
     {"align to view", "align-to-view"},
     {"create camera at view", "create-camera-at-view"},
     {"align view to selection", "view-from-selection", .only_looks = true}},
    {{"rename", .run = rename_in_hierarchy},
     {"move down", "move-down"},
     {"move up", "move-up"},
     {"hide", "toggle-visible"},
     {"show", "toggle-visible"},
     {"lock", "toggle-locked"},
     {"unlock", "toggle-locked"},
     {"reparent", .run = reparent},
     {"duplicate", "duplicate"},
     {"group", "group"},
     {"select children", "select-children", .only_looks = true},
     {"copy", "copy", .only_looks = true},
     {"paste", "paste"},
     {"cut", "cut"},
     {NULL, .run = select_building, .only_looks = true},
     {"move to the top level", .run = move_to_top},
     {"duplicate at the top level", "duplicate"},
     {"delete", "delete"}},
    {{"get a field", .line = "get @ transform.scale", .only_looks = true},
     {"set a field", .line = "set @ transform.scale 2 2 2"},
     {"pose", .line = "pose @ 1,2,3"},
     {"mirror", .line = "set @ transform.scale -2 2 2"},
     {"reset a field", .line = "reset @ transform.scale"},
     {"set the mesh", .line = "set @ mesh.model none"},
     {NULL, .line = "set @ mesh.model mesh:mesh3"},
     {"add a component", .line = "add @ light"},
     {"remove a component", .line = "remove @ light"},
     {"fit a collider", "fit-collider"},
     {"break into convex colliders", "break-convex"}},
    {{"select what it refers to", "select-targets", .only_looks = true},
     {"select a block", .run = select_block, .only_looks = true},
     {"select a material", .run = select_material, .only_looks = true},
     {"edit a material", .line = "set @ material.roughness 0.1"},
     {"select a mesh", .run = select_mesh, .only_looks = true},
     {"select a primitive", .run = select_part, .only_looks = true},
     {"assign a material", .line = "set @ primitive.material material:mat5"}},
    {{"make a prefab", .line = "make-prefab # @"},
     {NULL, .run = select_part, .only_looks = true},
     {"override a part", .line = "set @ transform.scale 3 3 3"},
     {"revert overrides", "revert"},
     {NULL, .line = "set @ transform.scale 2 2 2"},
     {"apply overrides", "apply"},
     {"place a prefab", .line = "instantiate # /block_0/kiosk"},
     {"unpack an instance", "unpack"}},
    {{"new clip", "new-clip"},
     {NULL, .run = select_building, .only_looks = true},
     {"insert a key", "insert-key"},
     {"next frame of a clip", "next-frame", .only_looks = true},
     {NULL, "insert-key"},
     {"select keys", "select-all-keys", .only_looks = true},
     {"copy keys", "copy-selected-keys", .only_looks = true},
     {"delete keys", "delete-selected-keys"},
     {"paste keys", "paste-copied-keys"},
     {"key a vertex", .line = "key-vertices % 1 @ 0 1 0 0"},
     {"delete a clip", .line = "delete-clip %"}},
    {{"make a brush", .line = "brush /block_0/wall box add"},
     {"push a face", .line = "push-face @ top 1"},
     {"paint a face", .line = "surface @ top material material:mat1"},
     {"clip a brush", .line = "clip @ 0 0.25 0 0 1 0"}},
    {{"make a terrain", .line = "terrain-create /block_0/land noise samples=65 size=64"},
     {"raise a terrain", .line = "terrain-raise @ 5 1 0,0"},
     {"paint a terrain", .line = "terrain-paint @ 5 3 1 0,0"},
     {"cut a terrain", .line = "terrain-cut @ 2 0,0"}},
    {{NULL, .line = "place /block_0/stop path-node"},
     {NULL, .line = "place /block_0/next path-node"},
     {"link a path", .line = "link-path /block_0/stop @"},
     {"unlink a path", .line = "unlink-path /block_0/stop @"}},
};

// Running them

static double type_line(City *city, const char *pattern) {
    Buffer line = {0};
    for (; *pattern; pattern++) {
        if (*pattern == '@') {
            edit_path_append(city->driver.world, active(city), &line);
        } else if (*pattern == '%') {
            const OrrWorld *world = city->driver.world;
            OrrEntity clip = orr_entity_last_child(world, scene_library(world, SCENE_CLIPS));
            base_buffer_format(&line, "\"%s\"", scene_label(world, clip, &(SceneLabel){0}));
        } else if (*pattern == '#') {
            base_buffer_format(&line, "\"%s\"", city->prefab);
        } else {
            base_buffer_append(&line, pattern, 1);
        }
    }
    double seconds =
        bench_post(&city->driver, (EditCommand){EDIT_SCRIPT, .text = base_buffer_text(&line),
                                                .table = editor_commands(city->driver.editor)});
    base_buffer_free(&line);
    return seconds;
}

static void take_step(City *city, const Step *step) {
    size_t before = steps_taken(city);
    double seconds = step->row    ? bench_invoke(&city->driver, step->row)
                     : step->line ? type_line(city, step->line)
                                  : step->run(city);
    if (steps_taken(city) != before + !step->only_looks) {
        base_panic("\"%s\" made %zu steps of history", step->name ? step->name : "preparing",
                   steps_taken(city) - before);
    }
    if (step->name) {
        note(city, step->name, seconds);
    }
}

/// Returns the time that undoing it all took.
static double run_routine(City *city, const Step *steps) {
    select_building(city);
    bench_invoke(&city->driver, "frame-selection");
    for (const Step *step = steps; step->row || step->line || step->run; step++) {
        take_step(city, step);
    }
    double seconds = 0;
    while (steps_taken(city)) {
        seconds += bench_invoke(&city->driver, "undo");
    }
    BASE_ASSERT(!edit_document_modified(city->driver.document));
    base_file_remove(city->prefab, NULL);
    return seconds;
}

/// Those with an ellipsis ask for a file.
static bool creates_at_once(const ScriptRow *row) {
    return row->menu && strncmp(row->menu, "Create", strlen("Create")) == 0 &&
           !strstr(row->title, "…");
}

/// Selects a block from outside the panel, which scrolls there, and then by clicking.
static void browse(City *city, OrrEntity block) {
    OrrEntity first = orr_entity_first_child(city->driver.world, block);
    OrrEntity second = orr_entity_next_sibling(city->driver.world, first);
    double seconds = bench_post(&city->driver,
                                (EditCommand){EDIT_SELECT, .targets = &second, .target_count = 1});
    seconds +=
        bench_post(&city->driver, (EditCommand){EDIT_SELECT, .targets = &block, .target_count = 1});
    seconds += bench_click(&city->driver, ui_rect_center(find_row(city, first)));
    BASE_ASSERT(is_active(city, first));
    note(city, "select", seconds / 3);

    bench_press(&city->driver, KEY_LEFT); // To the row that the buildings are merged under.
    BASE_ASSERT(edit_selection_count(city->driver.selection) == BLOCK_NODES - 1);
    seconds = bench_press(&city->driver, KEY_LEFT);
    BASE_ASSERT(find_row(city, first).height == 0);
    note(city, "collapse and expand", seconds + bench_press(&city->driver, KEY_RIGHT));
    UiRect before = find_row(city, second);
    BASE_ASSERT(before.height > 0);

    editor_push_event(city->driver.editor, &(Event){EVENT_WHEEL, .delta_y = -3});
    note(city, "scroll", bench_settle(&city->driver));
    BASE_ASSERT(find_row(city, second).y < before.y);
}

static void run_round(City *city, size_t round) {
    // Jumps about the whole city, so that the large one gets no help from the caches.
    size_t count = city->blocks.count;
    size_t index = round * 7 % ROUNDS * count / ROUNDS;
    city->round = round;
    city->noted = 0;
    city->building = orr_entity_first_child(city->driver.world, city->blocks.items[index]);
    city->other_block = city->blocks.items[(index + count / 2) % count];
    browse(city, city->blocks.items[index]);

    const ScriptTable *table = editor_commands(city->driver.editor);
    double undoing = 0;
    for (size_t i = 0; i < script_table_count(table); i++) {
        const ScriptRow *row = script_table_row(table, i);
        if (creates_at_once(row)) {
            take_step(city, &(Step){row->name, row->name});
            undoing += bench_invoke(&city->driver, "undo");
        }
    }
    note(city, "undo each of those", undoing);
    undoing = 0;
    for (size_t i = 0; i < ORR_COUNT(routines); i++) {
        undoing += run_routine(city, routines[i]);
    }
    note(city, "undo each of those", undoing);
}

// Everything at once

static float height_of(const City *city, OrrEntity entity) {
    return scene_world_matrix(city->driver.world, entity).raw[3][1];
}

static void report_bulk(Bench *bench, const char *name, double seconds) {
    bench_report(bench, &(BenchRow){name, BENCH_SECONDS, seconds, .most_value = 1});
}

static void run_bulk(Bench *bench, City *city) {
    OrrEntity building = orr_entity_last_child(city->driver.world, base_array_last(&city->blocks));
    report_bulk(bench, "select all", bench_press(&city->driver, MOD_CTRL | 'a'));
    BASE_ASSERT(edit_selection_count(city->driver.selection) == city->nodes);
    editor_invoke(city->driver.editor, "frame-all");
    bench_settle(&city->driver);
    report_bulk(bench, "move all with the gizmo", drag_gizmo(city));
    BASE_ASSERT(height_of(city, building) > 0);
    report_bulk(bench, "undo that", bench_press(&city->driver, MOD_CTRL | 'z'));
    BASE_ASSERT(height_of(city, building) == 0);
    report_bulk(bench, "select none", bench_post(&city->driver, (EditCommand){EDIT_SELECT}));

    report_bulk(bench, "collapse all",
                bench_click(&city->driver, ui_rect_center(find_widget(city, "Collapse All"))));
    report_bulk(bench, "expand all",
                bench_click(&city->driver, ui_rect_center(find_widget(city, "Expand All"))));

    const char *name = scene_label(city->driver.world, building, &(SceneLabel){0});
    bench_press(&city->driver, MOD_CTRL | 'f');
    editor_push_event(city->driver.editor, &(Event){EVENT_TEXT, .text = name});
    report_bulk(bench, "search by name", bench_settle(&city->driver));
    bench_press(&city->driver, KEY_ENTER);
    BASE_ASSERT(is_active(city, building));
}

static void open_city(City *city, const Bench *bench, size_t nodes) {
    *city = (City){bench_driver_open(bench, bench_city(nodes), true)};
    snprintf(city->prefab, sizeof city->prefab, "%s.prefab.glb", bench_city(nodes));
    base_file_remove(city->prefab, NULL);
    const OrrWorld *world = city->driver.world;
    for (OrrEntity block = orr_entity_first_child(world, scene_active(world)); block.index;
         block = orr_entity_next_sibling(world, block)) {
        base_array_push(&city->blocks, block);
    }
    city->nodes = city->blocks.count * BLOCK_NODES;
    BASE_ASSERT(city->blocks.count == nodes / BLOCK_NODES);
    bench_invoke(&city->driver, "expand-all");
    BASE_ASSERT(find_widget(city, "building_0_0").height > 0);
}

static void close_city(City *city) {
    bench_driver_close(&city->driver);
    base_array_free(&city->blocks);
    base_array_free(&city->timings);
}

void bench_operations(Bench *bench) {
    City small, large;
    open_city(&small, bench, SMALL_NODES);
    open_city(&large, bench, bench->nodes);
    // They take turns, so that whatever else the machine does falls on both.
    for (size_t round = 0; round < ROUNDS; round++) {
        run_round(&small, round);
        run_round(&large, round);
    }
    for (size_t i = 0; i < large.timings.count; i++) {
        Timing *timing = &large.timings.items[i];
        bench_report(bench, &(BenchRow){timing->name, BENCH_SECONDS,
                                        bench_median(timing->samples, ROUNDS), "10,000 nodes",
                                        bench_median(small.timings.items[i].samples, ROUNDS),
                                        .most_ratio = 2});
    }
    run_bulk(bench, &large);
    close_city(&large);
    close_city(&small);
}
