/// Dragging one brush in a level of 5,000, beside building that level from nothing.
#include "bench.h"

#include "base/system.h"
#include "edit/brushes.h"
#include "edit/level.h"
#include "scene/library.h"
#include "scene/transform.h"

enum { BRUSHES = 5000, ROOMS_A_ROW = 25, FRAMES = 120 };

#define ROOM_SIZE 8.0f
#define TARGET 0.005

typedef struct Placed {
    SceneBrushShape shape;
    SceneBrushOperation operation;
    vec3s at, size;
    float turn;
} Placed;

/// Every room's block comes first, so that doorways cut their neighbours too.
static const Placed room[] = {
    {SCENE_BRUSH_BOX, SCENE_ADD, {{0, 2, 0}}, {{ROOM_SIZE, 5, ROOM_SIZE}}},
    {SCENE_BRUSH_BOX, SCENE_SUBTRACT, {{0, 2, 0}}, {{7, 4, 7}}},
    {SCENE_BRUSH_BOX, SCENE_SUBTRACT, {{4, 1.25f, 0}}, {{1, 2.5f, 1.5f}}},
    {SCENE_BRUSH_BOX, SCENE_SUBTRACT, {{0, 1.25f, 4}}, {{1.5f, 2.5f, 1}}},
    {SCENE_BRUSH_STAIRS, SCENE_ADD, {{-2.75f, 0.75f, -1}}, {{1.5f, 1.5f, 2}}},
    {SCENE_BRUSH_BOX, SCENE_ADD, {{-1.5f, 0.75f, -2.75f}}, {{4, 1.5f, 1.5f}}},
    {SCENE_BRUSH_CYLINDER, SCENE_ADD, {{2, 2, 2}}, {{0.75f, 4, 0.75f}}},
    {SCENE_BRUSH_WEDGE, SCENE_ADD, {{2.75f, 0.5f, -2.5f}}, {{1.5f, 1, 2}}},
    {SCENE_BRUSH_PYRAMID, SCENE_SUBTRACT, {{0, 4.5f, 0}}, {{3, 1, 3}}},
    {SCENE_BRUSH_BOX, SCENE_ADD, {{-1.5f, 0.5f, 2}}, {{1, 1, 1}}, 0.5f},
};

enum { ROOMS = BRUSHES / ORR_COUNT(room), BLOCK = 0, INSIDE, DOORWAY, PILLAR = 6, CRATE = 9 };

static OrrEntity add(OrrWorld *world, Placed placed) {
    OrrEntity node = scene_create_node(world, scene_active(world), NULL);
    SceneBrush brush = SCENE_DEFAULT_BRUSH;
    brush.shape = placed.shape;
    brush.operation = placed.operation;
    orr_entity_set(world, node, SCENE_BRUSH, &brush);
    orr_entity_set(world, node, SCENE_TRANSFORM,
                   &(SceneTransform){{placed.at.x, placed.at.y, placed.at.z},
                                     {0, sinf(placed.turn / 2), 0, cosf(placed.turn / 2)},
                                     {placed.size.x, placed.size.y, placed.size.z}});
    return node;
}

static void execute(EditDocument *document, EditCommand command) {
    OrrError error;
    if (!edit_execute(document, &command, &error)) {
        base_panic("%s", error.message);
    }
}

static EditDocument *open_document(Bench *bench) {
    OrrError error;
    EditDocument *document = edit_document_open(&(EditDocumentDesc){.jobs = bench->jobs}, &error);
    if (!document) {
        base_panic("%s", error.message);
    }
    return document;
}

static double time_building(EditDocument *document) {
    double start = base_time_now();
    level_update(edit_document_level(document));
    double seconds = base_time_now() - start;
    execute(document, (EditCommand){EDIT_CREATE});
    return seconds;
}

/// Each frame is the whole command: the write, the rebuild, and the undo step.
static void drag(Bench *bench, EditDocument *document, OrrEntity node, const char *name,
                 double building) {
    const OrrWorld *world = edit_document_world(document);
    const Level *level = edit_document_level(document);
    uint64_t hash = world_hash(world, scene_root(world));
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
    double samples[FRAMES];
    for (size_t frame = 0; frame < FRAMES; frame++) {
        size_t cells = brush_counts(level).cells;
        transform.translation[0] += 0.125f;
        transform.translation[2] += 0.0625f;
        double start = base_time_now();
        execute(document,
                (EditCommand){EDIT_TRANSFORM, &node, 1, .value = &transform, .gesture = 1});
        samples[frame] = base_time_now() - start;
        BASE_ASSERT(brush_counts(level).cells > cells);
    }
    execute(document, (EditCommand){EDIT_CANCEL_GESTURE});
    BASE_ASSERT(world_hash(world, scene_root(world)) == hash);
    bench_report(bench, &(BenchRow){name, BENCH_SECONDS, bench_median(samples, FRAMES),
                                    "building it all", building, .most_value = TARGET});
    bench_report(bench, &(BenchRow){"  its slowest frame in twenty", BENCH_SECONDS,
                                    samples[FRAMES * 19 / 20], .most_value = TARGET});
}

static void drag_in_rooms(Bench *bench) {
    EditDocument *document = open_document(bench);
    OrrEntity middle[ORR_COUNT(room)] = {0};
    for (size_t kind = 0; kind < ORR_COUNT(room); kind++) {
        for (size_t i = 0; i < ROOMS; i++) {
            size_t row = i / ROOMS_A_ROW;
            Placed placed = room[kind];
            placed.at.x += ROOM_SIZE * (float)(i % ROOMS_A_ROW);
            placed.at.z += ROOM_SIZE * (float)row;
            OrrEntity node = add(edit_document_world(document), placed);
            middle[kind] = i == ROOMS / 2 + ROOMS_A_ROW / 2 ? node : middle[kind];
        }
    }
    double building = time_building(document);
    drag(bench, document, middle[CRATE], "drag a crate through 500 rooms", building);
    drag(bench, document, middle[DOORWAY], "drag a doorway", building);
    drag(bench, document, middle[PILLAR], "drag a pillar", building);
    drag(bench, document, middle[INSIDE], "drag a whole room's inside", building);
    edit_document_close(document);
}

/// Here one brush touches all the others.
static void drag_on_one_floor(Bench *bench) {
    enum { A_ROW = 71 };
    EditDocument *document = open_document(bench);
    OrrWorld *world = edit_document_world(document);
    add(world, (Placed){.at = {{0, -0.5f, 0}}, .size = {{3 * A_ROW, 1, 3 * A_ROW}}});
    OrrEntity middle = ORR_NO_ENTITY;
    for (int i = 1; i < BRUSHES; i++) {
        int x = i % A_ROW - A_ROW / 2, z = i / A_ROW - A_ROW / 2;
        OrrEntity node =
            add(world, (Placed){.at = {{3 * (float)x, 1, 3 * (float)z}}, .size = {{1, 2, 1}}});
        middle = x || z ? middle : node;
    }
    drag(bench, document, middle, "drag one of 4,999 blocks on a floor", time_building(document));
    edit_document_close(document);
}

/// And here nearly all are in one cell.
static void drag_in_a_heap(Bench *bench) {
    enum { A_SIDE = 17 };
    EditDocument *document = open_document(bench);
    OrrEntity middle = ORR_NO_ENTITY;
    for (int i = 0; i < BRUSHES; i++) {
        int x = i % A_SIDE - A_SIDE / 2, y = i / A_SIDE % A_SIDE - A_SIDE / 2;
        int z = i / (A_SIDE * A_SIDE) - A_SIDE / 2;
        OrrEntity node = add(edit_document_world(document),
                             (Placed){.at = {{(float)x, (float)y, (float)z}}, .size = {{1, 1, 1}}});
        middle = x || y || z ? middle : node;
    }
    drag(bench, document, middle, "drag one out of a solid heap of cubes", time_building(document));
    edit_document_close(document);
}

void bench_brushes(Bench *bench) {
    drag_in_rooms(bench);
    drag_on_one_floor(bench);
    drag_in_a_heap(bench);
}
