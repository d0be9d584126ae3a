#include "render/renderer.h"

#include "base/profile.h"

Renderer *render_create(RenderDevice *device, OrrWorld *world) {
    Renderer *renderer = BASE_NEW(MEMORY_RENDER, Renderer);
    *renderer = (Renderer){.device = device, .gpu = device->gpu, .world = world};
    render_models_init(renderer);
    render_instances_init(renderer);
    render_moves_init(renderer);
    render_poses_init(renderer);
    render_terrains_init(renderer);
    render_lights_init(renderer);
    render_materials_init(renderer);
    render_batches_rebuild(renderer);
    return renderer;
}

void render_destroy(Renderer *renderer) {
    if (!renderer) {
        return;
    }
    render_effects_free(renderer);
    render_batches_free(renderer);
    render_materials_free(renderer);
    render_lights_free(renderer);
    render_terrains_free(renderer);
    render_poses_free(renderer);
    render_moves_free(renderer);
    render_instances_free(renderer);
    render_models_free(renderer);
    gpu_buffer_destroy(renderer->gpu, renderer->draws);
    gpu_buffer_destroy(renderer->gpu, renderer->visible);
    base_free(renderer);
}

bool render_update(Renderer *renderer) {
    Zone zone = base_zone_begin("render update");
    uint64_t version = renderer->version;
    render_models_update(renderer);
    bool layers_stale = render_terrains_update(renderer);
    render_instances_update(renderer);
    render_terrains_ready(renderer);
    render_poses_send(renderer);
    render_refinements_advance(renderer, false);
    render_images_advance(renderer->device, false);
    bool surfaces_stale = render_materials_update(renderer) || layers_stale;
    bool geometry_stale = renderer->batches.stale;
    if (geometry_stale) {
        render_batches_rebuild(renderer);
        render_models_recount(renderer);
        surfaces_stale = true;
    }
    if (surfaces_stale) {
        render_batches_resolve(renderer);
        renderer->version++;
    }
    render_lights_update(renderer, geometry_stale, surfaces_stale);
    render_crowds_skin(renderer);
    base_zone_end(zone);
    return renderer->version != version;
}

void render_outdate_views(Renderer *renderer) {
    renderer->version++;
}

void render_mark_moved(Renderer *renderer, const uint32_t *indices, size_t count) {
    world_watch_mark(renderer->moves.watch, indices, count);
}

size_t render_loading_count(const Renderer *renderer) {
    return renderer->materials.loading.count + renderer->models.refinements.count +
           render_lights_are_loading(renderer) +
           render_shaders_loading(&renderer->materials.shaders);
}

bool render_is_uploading(const Renderer *renderer) {
    return renderer->device->is_uploading;
}

void render_finish_loading(Renderer *renderer) {
    render_update(renderer);
    while (render_loading_count(renderer)) {
        render_images_advance(renderer->device, true);
        render_refinements_advance(renderer, true);
        render_lights_wait(renderer);
        render_shaders_wait(&renderer->materials.shaders);
        render_update(renderer);
    }
}

RenderStats render_stats(const Renderer *renderer) {
    RenderStats stats = renderer->placed;
    stats.batches = renderer->batches.all.count;
    stats.lights = renderer->lights.by_node.count;
    stats.images = renderer->materials.images.count;
    return stats;
}
