#define _GNU_SOURCE
#include "sample.h"
#include "driver.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "edit/document.h"
#include "scene/library.h"

#include <assimp/cimport.h>
#include <assimp/scene.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { GLB_LENGTH_OFFSET = 12, GLB_JSON_OFFSET = 20 };

size_t bench_parse_dom(const char *text, size_t size);

static BenchSample start_opening(void) {
    return (BenchSample){.start_bytes = (double)base_system_peak_memory(),
                         .open_cpu_seconds = -base_time_cpu(),
                         .open_seconds = -base_time_now()};
}

static void stop_opening(BenchSample *sample) {
    sample->open_seconds += base_time_now();
    sample->open_cpu_seconds += base_time_cpu();
    sample->open_peak_bytes = (double)base_system_peak_memory();
}

static BenchSample sample_simdjson(const char *path, size_t nodes) {
    BenchSample sample = start_opening();
    Buffer file = {0};
    BASE_ASSERT(base_file_read(path, &file, NULL));
    uint32_t size;
    memcpy(&size, file.data + GLB_LENGTH_OFFSET, sizeof size);
    BASE_ASSERT(bench_parse_dom(file.data + GLB_JSON_OFFSET, size) == nodes);
    stop_opening(&sample);
    base_buffer_free(&file);
    return sample;
}

static size_t count_below(const struct aiNode *node) {
    size_t count = node->mNumChildren;
    for (unsigned i = 0; i < node->mNumChildren; i++) {
        count += count_below(node->mChildren[i]);
    }
    return count;
}

static BenchSample sample_assimp(const char *path, size_t nodes) {
    BenchSample sample = start_opening();
    const struct aiScene *scene = aiImportFile(path, 0);
    stop_opening(&sample);
    BASE_ASSERT(scene && count_below(scene->mRootNode) == nodes);
    aiReleaseImport(scene);
    return sample;
}

/// As the editor opens it, with the watches, history and journal that editing needs.
static EditDocument *open_document(const char *path, Jobs *jobs) {
    OrrError error;
    EditDocument *document =
        edit_document_open(&(EditDocumentDesc){path, .jobs = jobs, .journal = true}, &error);
    if (!document) {
        base_panic("%s", error.message);
    }
    return document;
}

static size_t count_shown(OrrWorld *world) {
    size_t shown = 0;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_SHOWN}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            shown += ((const SceneShown *)rows.columns[0])[i].shown;
        }
    }
    return shown;
}

static void move_every_node(OrrWorld *world) {
    const OrrQuery query = {{{SCENE_TRANSFORM, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        SceneTransform *transforms = rows.columns[0];
        for (uint32_t i = 0; i < rows.count * 3; i++) {
            transforms[i / 3].translation[i % 3] += 0.1234567f;
        }
    }
}

/// The file is a new one each time, as freeing an old one's blocks is the file system's cost.
static double time_save(EditDocument *document, const char *path) {
    base_file_remove(path, NULL);
    double start = base_time_now();
    BASE_ASSERT(edit_document_save(document, path, true, NULL));
    return base_time_now() - start;
}

static uint64_t hash_of(const EditDocument *document) {
    const OrrWorld *world = edit_document_world(document);
    return world_hash(world, scene_root(world));
}

static BenchSample sample_document(const Bench *bench, BenchSide side) {
    BenchSample sample = start_opening();
    EditDocument *document = open_document(bench->scene, bench->jobs);
    stop_opening(&sample);
    BASE_ASSERT(count_shown(edit_document_world(document)) == bench->nodes);

    Arena arena = {0};
    const char *copy = base_arena_format(&arena, "%s.saved.glb", bench->scene);
    if (side != BENCH_OPENING) {
        sample.save_seconds = time_save(document, copy);
        sample.save_peak_bytes = (double)base_system_peak_memory();
        move_every_node(edit_document_world(document));
        sample.edited_save_seconds = time_save(document, copy);
    }
    if (side == BENCH_SAVING_CHECKED) {
        EditDocument *again = open_document(copy, bench->jobs);
        BASE_ASSERT(hash_of(again) == hash_of(document));
        edit_document_close(again);
    }
    edit_document_close(document);
    base_file_remove(copy, NULL);
    base_arena_free(&arena);
    return sample;
}

static BenchSample sample_editor(const Bench *bench) {
    BenchSample sample = start_opening();
    Driver driver = bench_driver_open(bench, bench->scene, true);
    stop_opening(&sample);
    BASE_ASSERT(count_shown(driver.world) == bench->nodes);
    bench_driver_close(&driver);
    return sample;
}

void bench_open_sample(Bench *bench, const char *word) {
    BenchSide side = (BenchSide)strtoul(word, NULL, 10);
    BenchSample sample = side == BENCH_SIMDJSON ? sample_simdjson(bench->scene, bench->nodes)
                         : side == BENCH_ASSIMP ? sample_assimp(bench->scene, bench->nodes)
                         : side == BENCH_EDITOR ? sample_editor(bench)
                                                : sample_document(bench, side);
    fwrite(&sample, sizeof sample, 1, stdout);
}

static BenchSample run_sample(Arena *arena, BenchSampleDesc desc) {
    char *words[] = {base_path_executable(arena),
                     base_arena_format(arena, "--sample=%d", desc.side),
                     base_arena_format(arena, "--scene=%s", desc.path),
                     base_arena_format(arena, "--nodes=%zu", desc.nodes),
                     base_arena_format(arena, "--threads=%u", desc.threads),
                     NULL};
    int ends[2];
    BASE_ASSERT(pipe(ends) == 0);
    pid_t child = fork();
    if (child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        execv(words[0], words);
        _exit(1);
    }
    close(ends[1]);
    BenchSample sample;
    BASE_ASSERT(read(ends[0], &sample, sizeof sample) == sizeof sample);
    close(ends[0]);
    waitpid(child, NULL, 0);
    return sample;
}

void bench_sample(const BenchSampleDesc *descs, size_t count, size_t rounds, BenchSample *medians) {
    enum { FIGURES = sizeof(BenchSample) / sizeof(double) };
    Arena arena = {0};
    double *figures = BASE_ARENA_NEW(&arena, double, count *FIGURES *rounds);
    for (size_t round = 0; round < rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            BenchSampleDesc desc = descs[i];
            desc.side = desc.side == BENCH_SAVING && round == 0 ? BENCH_SAVING_CHECKED : desc.side;
            BenchSample sample = run_sample(&arena, desc);
            for (size_t j = 0; j < FIGURES; j++) {
                figures[(i * FIGURES + j) * rounds + round] = ((const double *)&sample)[j];
            }
        }
    }
    for (size_t i = 0; i < count * FIGURES; i++) {
        ((double *)medians)[i] = bench_median(figures + i * rounds, rounds);
    }
    base_arena_free(&arena);
}
