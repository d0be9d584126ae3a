/// Has a renderer with no GPU load each model and shader, and packs what that took from the
/// project's cache or put there. So whatever the renderer derives is cooked, by the same code.
#include "base/log.h"
#include "import/import.h"
#include "level/level.h"
#include "pack/state.h"
#include "prefab/prefab.h"
#include "render/device.h"
#include "render/shader.h"
#include "scene/transform.h"

typedef struct Kitchen {
    Pack *pack;
    OrrRegistry *registry;
    RenderDevice *device;
    Map taken; ///< The names of the paths in `derived`.
} Kitchen;

static void take(Kitchen *kitchen, const char *path) {
    if (!base_map_find(&kitchen->taken, orr_name(path))) {
        base_map_put(&kitchen->taken, orr_name(path), true);
        base_array_push(&kitchen->pack->derived, path);
    }
}

/// `shader` is one to compile as well, or zero.
static bool derive(Kitchen *kitchen, OrrWorld *world, OrrName shader) {
    Pack *pack = kitchen->pack;
    Level *level = level_create(world);
    level_update(level);
    SceneTransforms *transforms = scene_transforms_create(world);
    scene_transforms_update(transforms);

    AssetCache *cache = asset_project_cache(pack->project);
    asset_cache_begin_list(cache);
    Renderer *renderer = render_create(kitchen->device, world);
    render_shader(renderer, shader);
    render_finish_loading(renderer);
    const RenderShader *compiled = render_shader(renderer, shader);
    bool done = !compiled || !compiled->problem || orr_fail(pack->error, "%s", compiled->problem);
    render_destroy(renderer);
    AssetPaths entries = asset_cache_end_list(cache, &pack->arena);
    for (size_t i = 0; i < entries.count; i++) {
        take(kitchen, entries.items[i]);
    }

    scene_transforms_destroy(transforms);
    level_destroy(level);
    return done;
}

static bool cook(Kitchen *kitchen, const PackAsset *asset) {
    Pack *pack = kitchen->pack;
    bool is_shader = base_path_has_extension(asset->name, RENDER_SHADER_EXTENSION);
    if (!is_shader && !base_path_has_any_extension(asset->name, ".gltf .glb " IMPORT_EXTENSIONS)) {
        return true;
    }
    // A shader from a mounted package brings its code with it.
    const char *beside = asset_package_derived_path(&pack->arena, asset->info.path);
    if (asset_vfs_info(asset_project_vfs(pack->project), beside).exists) {
        take(kitchen, beside);
    }
    OrrWorld *world = orr_world_create(&(OrrWorldDesc){kitchen->registry, pack->desc->jobs, 1});
    GltfSource source = {is_shader ? NULL : asset->info.path, pack->project};
    GltfFile *file = prefab_open(world, &source, pack->error);
    GltfTexts warnings = file ? gltf_warnings(file) : (GltfTexts){0};
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", asset->name, warnings.items[i]);
    }
    bool done = file && derive(kitchen, world, is_shader ? orr_name(asset->name) : 0);
    gltf_destroy(file);
    orr_world_destroy(world);
    return done;
}

bool pack_cook(Pack *pack) {
    Gpu *gpu = gpu_create(&(GpuDesc){.null = true}, pack->error);
    Kitchen kitchen = {pack, orr_registry_create(), render_device_create(gpu, pack->desc->jobs)};
    scene_register(kitchen.registry);
    gltf_register(kitchen.registry);
    render_device_set_project(kitchen.device, pack->project);
    kitchen.device->derived.textures = pack->textures;
    bool done = true;
    for (size_t i = 0; done && i < pack->used.count; i++) {
        done = pack_advance(pack, "Cooking assets", i, pack->used.count) &&
               cook(&kitchen, &pack->assets.items[pack->used.items[i]]);
    }
    base_map_free(&kitchen.taken);
    render_device_destroy(kitchen.device);
    orr_registry_destroy(kitchen.registry);
    gpu_destroy(gpu);
    return done;
}
