/// A level made of prefab instances, beside the same level flattened.
#include "bench.h"

#include "base/disk.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/command.h"
#include "prefab/prefab.h"

enum { INSTANCES = 5000, PIECES = 50, PARTS = 4, RUNS = 5 };

static void execute(EditDocument *document, EditCommand command) {
    OrrError error;
    if (!edit_execute(document, &command, &error)) {
        base_panic("%s", error.message);
    }
}

static EditDocument *open_document(Bench *bench, const char *path) {
    OrrError error;
    EditDocument *document =
        edit_document_open(&(EditDocumentDesc){path, .jobs = bench->jobs}, &error);
    if (!document) {
        base_panic("%s", error.message);
    }
    return document;
}

static void write_piece(Bench *bench, const char *path, size_t parts) {
    EditDocument *document = open_document(bench, NULL);
    for (size_t i = 0; i < parts; i++) {
        execute(document, (EditCommand){EDIT_CREATE, .object = EDIT_CUBE + i % 2});
    }
    execute(document, (EditCommand){EDIT_SAVE, .text = path});
    edit_document_close(document);
}

static size_t count_nodes(const EditDocument *document) {
    const OrrWorld *world = edit_document_world(document);
    OrrEntity scene = scene_active(world);
    size_t count = 0;
    for (OrrEntity each = scene; (each = orr_entity_walk(world, each, scene)).index;) {
        count++;
    }
    return count;
}

static double time_opening(Bench *bench, const char *path) {
    double samples[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        double start = base_time_now();
        EditDocument *document = open_document(bench, path);
        samples[run] = base_time_now() - start;
        BASE_ASSERT(count_nodes(document) == (size_t)INSTANCES * (1 + PARTS));
        edit_document_close(document);
    }
    return bench_median(samples, RUNS);
}

static double time_command(EditDocument *document, EditCommand command) {
    double start = base_time_now();
    execute(document, command);
    return base_time_now() - start;
}

void bench_instances(Bench *bench) {
    Arena arena = {0};
    const char *folder =
        base_path_join(&arena, base_path_user(&arena, USER_CACHE), "bench-instances");
    const char *level = base_path_join(&arena, folder, "level.gltf");
    const char *flat = base_path_join(&arena, folder, "flat.glb");
    BASE_ASSERT(base_folder_create(folder, NULL));
    const char *pieces[PIECES];
    for (size_t i = 0; i < PIECES; i++) {
        pieces[i] = base_arena_format(&arena, "%s/piece%zu.glb", folder, i);
        write_piece(bench, pieces[i], PARTS);
    }
    EditDocument *document = open_document(bench, NULL);
    double placing = 0;
    for (size_t i = 0; i < INSTANCES; i++) {
        placing +=
            time_command(document, (EditCommand){EDIT_INSTANTIATE, .text = pieces[i % PIECES]});
    }
    double saving = time_command(document, (EditCommand){EDIT_SAVE, .text = level});
    double exporting = time_command(document, (EditCommand){EDIT_EXPORT, .text = flat});
    bench_report(bench, &(BenchRow){"placing one instance", BENCH_SECONDS, placing / INSTANCES});
    bench_report(bench, &(BenchRow){"saving 5,000 instances", BENCH_SECONDS, saving,
                                    "exporting flat", exporting});
    bench_report(bench,
                 &(BenchRow){"opening 5,000 instances", BENCH_SECONDS, time_opening(bench, level),
                             "opening flat", time_opening(bench, flat), .most_value = 1});

    write_piece(bench, pieces[0], PARTS + 1);
    bench_report(bench, &(BenchRow){"updating 100 instances", BENCH_SECONDS,
                                    time_command(document, (EditCommand){EDIT_UPDATE_PREFABS})});
    BASE_ASSERT(count_nodes(document) == (size_t)INSTANCES * (1 + PARTS) + INSTANCES / PIECES);
    edit_document_close(document);
    base_file_remove_all(folder);
    base_arena_free(&arena);
}
