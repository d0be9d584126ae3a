#define _POSIX_C_SOURCE 200809L
#include "support/studio.h"

#include "asset/image.h"
#include "base/log.h"
#include "base/path.h"

#include <stdio.h>
#include <string.h>

static Mutex warnings_mutex;
static Buffer warnings;

static void collect(void *user, LogLevel level, const char *message) {
    (void)user;
    base_mutex_lock(&warnings_mutex);
    if (level >= LOG_WARNING) {
        base_buffer_format(&warnings, "%s\n", message);
    }
    base_mutex_unlock(&warnings_mutex);
}

const char *studio_warnings(void) {
    base_mutex_lock(&warnings_mutex);
    const char *text = base_arena_copy(test_arena(), warnings.data, warnings.size);
    base_buffer_free(&warnings);
    base_mutex_unlock(&warnings_mutex);
    return text;
}

int studio_set_up(void **state) {
    static unsigned count;
    Studio *studio = *state = BASE_ARENA_NEW(test_arena(), Studio, 1);
    studio->root = test_path(base_arena_format(test_arena(), "studio-%u/my game", ++count));
    studio->jobs = base_jobs_create(3);
    base_log_set_echo_level(LOG_ERROR);
    base_log_add_sink(collect, NULL);
    assert_ok(asset_project_create(studio->root, &studio->error), &studio->error);
    return 0;
}

int studio_tear_down(void **state) {
    Studio *studio = *state;
    studio_close(studio);
    base_jobs_destroy(studio->jobs);
    base_log_remove_sink(collect, NULL);
    studio_warnings();
    return 0;
}

void studio_open(Studio *studio, bool watch) {
    studio_close(studio);
    AssetProjectDesc desc = {studio->root, .jobs = studio->jobs, .watch = watch};
    assert_ok(studio->project = asset_project_open(&desc, &studio->error), &studio->error);
    studio->catalog = asset_project_catalog(studio->project);
}

void studio_close(Studio *studio) {
    asset_project_release(studio->project);
    studio->project = NULL;
    studio->catalog = NULL;
}

const char *studio_path(const Studio *studio, const char *name) {
    return base_path_absolute(test_arena(), base_path_join(test_arena(), studio->root, name));
}

const char *studio_shell(const Studio *studio, const char *command) {
    const char *line = base_arena_format(
        test_arena(),
        "exec 2>&1; set -e; cd '%s'; export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1; %s",
        studio->root, command);
    FILE *pipe = popen(line, "r");
    assert_non_null(pipe);
    Buffer output = {0};
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, pipe)) > 0;) {
        base_buffer_append(&output, block, size);
    }
    const char *text = base_arena_copy(test_arena(), output.data, output.size);
    base_buffer_free(&output);
    if (pclose(pipe) != 0) {
        fail_msg("%s: %s", command, text);
    }
    return text;
}

bool studio_has(const Studio *studio, const char *name) {
    return base_file_info(studio_path(studio, name)).exists;
}

void studio_write_png(const Studio *studio, const char *name, uint32_t color) {
    uint8_t pixels[4 * 4][4];
    for (size_t i = 0; i < ORR_COUNT(pixels); i++) {
        memcpy(pixels[i], (uint8_t[]){color >> 16 & 255, color >> 8 & 255, color & 255, 255}, 4);
    }
    OrrError error;
    assert_ok(asset_image_save_png(&(AssetImage){4, 4, (uint8_t *)pixels},
                                   studio_path(studio, name), &error),
              &error);
}

void studio_write_sign(const Studio *studio, const char *folder) {
    static const char json[] =
        "{\"asset\":{\"version\":\"2.0\"},\"extensionsUsed\":[\"KHR_materials_unlit\"],"
        "\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"name\":\"sign\",\"mesh\":0}],"
        "\"meshes\":[{\"primitives\":[{\"attributes\":{\"POSITION\":0,\"TEXCOORD_0\":1},"
        "\"mode\":5,\"material\":0}]}],"
        "\"materials\":[{\"pbrMetallicRoughness\":{\"baseColorTexture\":{\"index\":0}},"
        "\"doubleSided\":true,\"extensions\":{\"KHR_materials_unlit\":{}}}],"
        "\"textures\":[{\"source\":0}],\"images\":[{\"name\":\"paint\",\"uri\":\"sign.png\"}],"
        "\"accessors\":[{\"bufferView\":0,\"componentType\":5126,\"count\":4,\"type\":\"VEC3\","
        "\"min\":[0,0,0],\"max\":[1,1,0]},"
        "{\"bufferView\":1,\"componentType\":5126,\"count\":4,\"type\":\"VEC2\"}],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":48},"
        "{\"buffer\":0,\"byteOffset\":48,\"byteLength\":32}],"
        "\"buffers\":[{\"byteLength\":80,\"uri\":\"sign.bin\"}]}";
    static const float numbers[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 0, 0, 1, 1, 1};
    Arena *arena = test_arena();
    folder = studio_path(studio, folder);
    OrrError error;
    assert_ok(
        base_folder_create(folder, &error) &&
            base_file_write(base_path_join(arena, folder, "sign.bin"), numbers, sizeof numbers,
                            &error) &&
            base_file_write(base_path_join(arena, folder, "sign.gltf"), json, strlen(json), &error),
        &error);
    studio_write_png(studio, base_path_join(arena, folder, "sign.png"), 0x00ff00);
}

OrrAssetId studio_id(const Studio *studio, const char *name) {
    Arena arena = {0};
    AssetList list = asset_catalog_list(studio->catalog, &arena);
    const char *path = studio_path(studio, name);
    OrrAssetId id = 0;
    for (size_t i = 0; i < list.count; i++) {
        id = strcmp(list.items[i].path, path) == 0 ? list.items[i].id : id;
    }
    base_arena_free(&arena);
    return id;
}

const char *studio_where(const Studio *studio, OrrAssetId id) {
    AssetInfo info = asset_catalog_get(studio->catalog, id);
    return !info.id || info.missing ? "missing"
                                    : asset_project_short_path(studio->project, info.path);
}

void studio_pause(double start) {
    if (base_time_now() > start + 20) {
        fail_msg("what was awaited never happened");
    }
    base_time_sleep(0.004);
}
