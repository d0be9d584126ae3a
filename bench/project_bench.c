/// Opening a large project, and the time from saving a texture to seeing it.
#include "bench.h"

#include "asset/image.h"
#include "asset/project.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/path.h"
#include "base/system.h"
#include "editor/editor.h"
#include "ui/paint.h"

#include <string.h>

enum { ASSETS = 10002, ASSETS_A_FOLDER = 100, RUNS = 7, WIDTH = 1280, HEIGHT = 720, SIDE = 1024 };

static const char sign[] =
    "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_materials_unlit\"],"
    "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],\"meshes\":[{\"primitives\":"
    "[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},\"mode\":5,\"material\":0}]}],"
    "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}},"
    "\"doubleSided\":true,\"extensions\":{\"KHR_materials_unlit\":{}}}],"
    "\"textures\":[{\"source\":0}],\"images\":[{\"uri\":\"%zu.png\"}],"
    "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\","
    "\"min\":[0,0,0],\"max\":[1,1,0]},"
    "{\"bufferView\":1,\"componentType\":5126,\"count\":4,\"type\":\"VEC2\"}],"
    "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48},"
    "{\"buffer\":0,\"byteOffset\":48,\"byteLength\":32}],"
    "\"buffers\":[{\"byteLength\":80,\"uri\":\"%zu.bin\"}]}";

static void require(bool done, const OrrError *error) {
    if (!done) {
        base_panic("%s", error->message);
    }
}

/// Magenta or cyan, with enough grain that it takes as long to decode as a painted one.
static void paint(Buffer *png, uint32_t side, bool magenta, uint64_t seed) {
    AssetImage image = {side, side, base_alloc(MEMORY_GENERAL, (size_t)side * side * 4)};
    for (size_t i = 0; i < (size_t)side * side; i++) {
        uint8_t grain = base_random(&seed) & 15;
        uint8_t high = 255 - grain;
        memcpy(image.pixels + i * 4,
               (uint8_t[]){magenta ? high : grain, magenta ? grain : high, high, 255}, 4);
    }
    png->size = 0;
    asset_image_encode_png(&image, png);
    base_free(image.pixels);
}

/// Models, each with a buffer and an image.
static void write_assets(Arena *arena, const char *root) {
    static const float square[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1};
    OrrError error;
    Buffer png = {0};
    for (size_t i = 0; i < ASSETS / 3; i++) {
        const char *folder = base_arena_format(arena, "%s/art/%zu", root, i * 3 / ASSETS_A_FOLDER);
        const char *json = base_arena_format(arena, sign, i, i);
        paint(&png, 16, false, i);
        require(base_folder_create(folder, &error) &&
                    base_file_write_unsynced(base_arena_format(arena, "%s/%zu.gltf", folder, i),
                                             json, strlen(json), &error) &&
                    base_file_write_unsynced(base_arena_format(arena, "%s/%zu.bin", folder, i),
                                             square, sizeof square, &error) &&
                    base_file_write_unsynced(base_arena_format(arena, "%s/%zu.png", folder, i),
                                             png.data, png.size, &error),
                &error);
    }
    base_buffer_free(&png);
}

/// Lists and stats everything, and returns how many files there are.
static size_t walk(const char *folder, bool removes) {
    Arena arena = {0};
    FolderListing listing;
    base_folder_list(&arena, folder, &listing, NULL);
    size_t count = 0;
    for (const FolderEntry *entry = listing.entries;
         entry && entry < listing.entries + listing.count; entry++) {
        count +=
            entry->info.is_folder ? walk(base_path_join(&arena, folder, entry->name), removes) : 1;
        if (removes) {
            base_file_remove(base_path_join(&arena, folder, entry->name), NULL);
        }
    }
    base_arena_free(&arena);
    return count;
}

static double time_opening(Bench *bench, const char *root, size_t hashed) {
    Arena arena = {0};
    OrrError error;
    double start = base_time_now();
    AssetProject *project =
        asset_project_open(&(AssetProjectDesc){root, .jobs = bench->jobs, .watch = true}, &error);
    double seconds = base_time_now() - start;
    require(project, &error);
    BASE_ASSERT(asset_catalog_list(asset_project_catalog(project), &arena).count == ASSETS);
    BASE_ASSERT(asset_catalog_counts(asset_project_catalog(project)).hashed == hashed);
    asset_project_release(project);
    base_arena_free(&arena);
    return seconds;
}

static void measure_opening(Bench *bench, const char *root) {
    bench_report(bench, &(BenchRow){"first opening, 10,000 assets", BENCH_SECONDS,
                                    time_opening(bench, root, ASSETS)});
    double ours[RUNS], bare[RUNS];
    for (size_t run = 0; run < RUNS; run++) {
        ours[run] = time_opening(bench, root, 0);
        double start = base_time_now();
        BASE_ASSERT(walk(root, false) >= 2 * (size_t)ASSETS);
        bare[run] = base_time_now() - start;
    }
    bench_report(bench,
                 &(BenchRow){"reopening, 10,000 assets", BENCH_SECONDS, bench_median(ours, RUNS),
                             "a walk with stat", bench_median(bare, RUNS), .most_value = 1});
}

/// An editor with no window, and a loop that sleeps and wakes as a window's does.
typedef struct Screen {
    Editor *editor;
    GpuTexture target;
    uint8_t *pixels;
    uint64_t painted; ///< The digest of the last frame. One like it isn't painted.
} Screen;

static bool draw_and_look(Screen *screen, bool magenta) {
    Editor *editor = screen->editor;
    uint64_t digest = ui_paint_digest(editor_painter(editor), editor_ui(editor));
    if (digest == screen->painted) {
        gpu_submit(editor_gpu(editor));
        base_time_sleep(0.002);
        return false;
    }
    screen->painted = digest;
    ui_paint(editor_painter(editor), editor_ui(editor), screen->target);
    gpu_texture_read(editor_gpu(editor), screen->target, (GpuRect){0, 0, WIDTH, HEIGHT},
                     screen->pixels);
    size_t count = 0;
    for (const uint8_t *pixel = screen->pixels; pixel < screen->pixels + WIDTH * HEIGHT * 4;
         pixel += 4) {
        count += pixel[!magenta] > 200 && pixel[magenta] < 60 && pixel[2] > 200;
    }
    return count > WIDTH * HEIGHT / 100;
}

/// Returns the seconds until the colour shows.
static double wait_for_color(Screen *screen, bool magenta) {
    Editor *editor = screen->editor;
    double start = base_time_now();
    for (;;) {
        uint64_t revision = asset_catalog_revision(asset_project_catalog(editor_project(editor)));
        double time = base_time_now();
        editor_frame(editor, &(UiFrame){WIDTH, HEIGHT, 1, time});
        if (draw_and_look(screen, magenta)) {
            return base_time_now() - start;
        }
        AssetProject *project = editor_project(editor);
        double due = time + ui_next_frame_delay(editor_ui(editor));
        while (base_time_now() < due && !editor_is_loading(editor) &&
               !asset_loader_progress(asset_project_assets(project)).total &&
               asset_catalog_revision(asset_project_catalog(project)) == revision) {
            base_time_sleep(0.001);
            BASE_ASSERT(base_time_now() < start + 60);
        }
        BASE_ASSERT(base_time_now() < start + 60);
    }
}

static void measure_reloading(Bench *bench, Arena *arena, const char *root) {
    OrrError error;
    EditorDesc desc = {
        .path = base_path_join(arena, root, "art/0/0.gltf"),
        .headless = true,
        .jobs = bench->jobs,
        .config_folder = base_path_join(arena, root, ".settings"),
        .no_journal = true,
    };
    Screen screen = {editor_create(&desc, &error)};
    require(screen.editor, &error);
    screen.target = gpu_texture_create(editor_gpu(screen.editor),
                                       &(GpuTextureDesc){WIDTH, HEIGHT, .target = true});
    screen.pixels = base_arena_alloc(arena, (size_t)WIDTH * HEIGHT * 4);
    wait_for_color(&screen, false);

    double ours[RUNS], busy[RUNS], decoding[RUNS];
    Buffer png = {0};
    for (size_t run = 0; run < RUNS; run++) {
        bool magenta = run % 2 == 0;
        paint(&png, SIDE, magenta, run);
        require(
            base_file_write(base_path_join(arena, root, "art/0/0.png"), png.data, png.size, &error),
            &error);
        busy[run] = -base_time_cpu();
        ours[run] = wait_for_color(&screen, magenta);
        busy[run] += base_time_cpu();
        double start = base_time_now();
        AssetImage image;
        require(asset_image_decode(png.data, png.size, &image, &error), &error);
        decoding[run] = base_time_now() - start;
        asset_image_free(&image);
    }
    bench_report(bench, &(BenchRow){"a saved 1024x1024 texture on screen", BENCH_SECONDS,
                                    bench_median(ours, RUNS), "decoding it",
                                    bench_median(decoding, RUNS), .most_value = 0.3});
    bench_report(
        bench, &(BenchRow){"the processor time in that", BENCH_SECONDS, bench_median(busy, RUNS)});
    base_buffer_free(&png);
    gpu_texture_destroy(editor_gpu(screen.editor), screen.target);
    editor_destroy(screen.editor);
}

void bench_project(Bench *bench) {
    Arena arena = {0};
    const char *programs = base_path_programs(&arena);
    const char *root = base_path_join(&arena, base_path_folder(&arena, programs), "bench-project");
    OrrError error;
    walk(root, true);
    // Not asset_project_create, which would set up the merge driver in the repository round it.
    static const char settings[] = "{\"version\":1}";
    require(base_folder_create(root, &error) &&
                base_file_write(base_path_join(&arena, root, ASSET_PROJECT_FILE), settings,
                                strlen(settings), &error),
            &error);
    write_assets(&arena, root);
    measure_opening(bench, root);
    measure_reloading(bench, &arena, root);
    walk(root, true);
    base_file_remove(root, NULL);
    base_arena_free(&arena);
}
