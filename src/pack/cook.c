/// Has a renderer with no GPU load each model and shader, and packs what that took from the
/// project's cache or put there. So whatever the renderer derives is cooked, by the same code.
#include "base/log.h"
#include "base/math.h"
#include "import/import.h"
#include "level/level.h"
#include "pack/state.h"
#include "prefab/prefab.h"
#include "render/device.h"
#include "render/shader.h"
#include "scene/hud.h"
#include "scene/transform.h"
#include "world/reference.h"

typedef struct Kitchen {
    Pack *pack;
    OrrRegistry *registry;
    RenderDevice *device;
    Buffer recipes;
    Map taken; ///< The names of the paths in `derived`.
} Kitchen;

static void take(Kitchen *kitchen, const char *path) {
    if (!base_map_find(&kitchen->taken, orr_name(path))) {
        base_map_put(&kitchen->taken, orr_name(path), true);
        base_array_push(&kitchen->pack->derived, path);
    }
}

/// No material need use these, so the renderer would meet them only in drawing the interface.
static void request_hud_images(Renderer *renderer, OrrWorld *world) {
    EntityArray holders = {0};
    world_collect(world, SCENE_HUD_IMAGE, &holders);
    BASE_EACH (holder, &holders) {
        const OrrHudImage *image = orr_entity_get(world, *holder, SCENE_HUD_IMAGE);
        const SceneTexture *texture = orr_entity_get(world, image->texture, SCENE_TEXTURE);
        if (texture) {
            render_image(renderer, texture->image);
        }
    }
    base_array_free(&holders);
}

/// Draws through the first camera, for the Gpu to list the pipelines that this takes.
static void rehearse(Renderer *renderer, OrrWorld *world) {
    RenderSettings settings = {1280, 720,
                               render_camera_look_at((vec3s){{0, 2, 10}}, GLMS_VEC3_ZERO)};
    OrrEntity scene = scene_active(world), node = scene;
    while (node.index && !orr_entity_get(world, node, SCENE_CAMERA)) {
        node = orr_entity_walk(world, node, scene);
    }
    settings.camera = node.index ? render_camera_of_node(world, node) : settings.camera;
    RenderView *view = render_view_create(renderer);
    render_view_draw(view, &settings);
    render_view_destroy(view);
}

static bool derive(Kitchen *kitchen, const PackAsset *asset, OrrWorld *world, bool is_shader) {
    Pack *pack = kitchen->pack;
    OrrName shader = is_shader ? orr_name(asset->name) : 0;
    Level *level = level_create(world);
    level_update(level);
    SceneTransforms *transforms = scene_transforms_create(world);
    scene_transforms_update(transforms);

    AssetCache *cache = asset_project_cache(pack->project);
    asset_cache_begin_list(cache);
    Renderer *renderer = render_create(kitchen->device, world);
    render_shader(renderer, shader);
    request_hud_images(renderer, world);
    render_finish_loading(renderer);
    const RenderShader *compiled = render_shader(renderer, shader);
    bool done = !compiled || !compiled->problem || orr_fail(pack->error, "%s", compiled->problem);
    if (asset == &pack->assets.items[pack->used.items[0]]) {
        rehearse(renderer, world);
        base_buffer_append(&pack->pipelines, kitchen->recipes.data, kitchen->recipes.size);
    }
    render_destroy(renderer);
    gpu_submit(kitchen->device->gpu); // Frees what was destroyed.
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
    AssetVfs *vfs = asset_project_vfs(pack->project);
    if (asset_vfs_package_of(vfs, beside) && asset_vfs_info(vfs, beside).exists) {
        take(kitchen, beside);
    }
    OrrWorld *world = world_create(&(WorldDesc){kitchen->registry, pack->desc->jobs, 1});
    GltfSource source = {is_shader ? NULL : asset->info.path, pack->project};
    GltfFile *file = prefab_open(world, &source, pack->error);
    GltfTexts warnings = file ? gltf_warnings(file) : (GltfTexts){0};
    for (size_t i = 0; i < warnings.count; i++) {
        base_log(LOG_WARNING, "%s: %s", asset->name, warnings.items[i]);
    }
    bool done =
        file && pack_check_paths(pack, asset, world) && derive(kitchen, asset, world, is_shader);
    gltf_destroy(file);
    world_destroy(world);
    return done;
}

bool pack_cook(Pack *pack) {
    Kitchen kitchen = {pack, world_registry_create()};
    Gpu *gpu = gpu_create(&(GpuDesc){.null = true, .recipes = &kitchen.recipes}, pack->error);
    kitchen.device = render_device_create(gpu, pack->desc->jobs);
    scene_register(kitchen.registry);
    gltf_register(kitchen.registry);
    render_device_set_project(kitchen.device, pack->project);
    kitchen.device->derived.textures = pack->textures;
    bool done = true;
    for (size_t i = 0; done && i < pack->used.count; i++) {
        done = pack_follow_uses(pack) &&
               pack_advance(pack, "Cooking assets", i, pack->used.count) &&
               cook(&kitchen, &pack->assets.items[pack->used.items[i]]);
    }
    base_map_free(&kitchen.taken);
    render_device_destroy(kitchen.device);
    world_registry_destroy(kitchen.registry);
    gpu_destroy(gpu);
    base_buffer_free(&kitchen.recipes);
    return done;
}
