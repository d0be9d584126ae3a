#include "render/renderer.h"

void render_effects_free(Renderer *renderer) {
    BASE_EACH (effect, &renderer->effects.shown) {
        base_array_free(&effect->emitter.keys);
    }
    base_array_free(&renderer->effects.shown);
    base_map_free(&renderer->effects.by_node);
}

static void remove_effect(RenderEffects *effects, uint32_t index, size_t place) {
    base_array_free(&effects->shown.items[place].emitter.keys);
    effects->shown.items[place] = base_array_last(&effects->shown);
    base_map_put(&effects->by_node, effects->shown.items[place].node.index, place);
    base_map_remove(&effects->by_node, index);
    effects->shown.count--;
}

void render_effects_update_node(Renderer *renderer, OrrEntity node, uint32_t index) {
    RenderEffects *effects = &renderer->effects;
    const OrrWorld *world = renderer->world;
    const SceneBillboard *billboard = orr_entity_get(world, node, SCENE_BILLBOARD);
    const OrrParticles *particles = orr_entity_get(world, node, SCENE_PARTICLES);
    bool is_effect = billboard || particles || orr_entity_get(world, node, SCENE_WATER);
    const ScenePlacement *placement = is_effect ? render_shown_placement(world, node) : NULL;
    const uint64_t *known = effects->shown.count ? base_map_find(&effects->by_node, index) : NULL;
    renderer->version += placement || known;
    if (known && (!placement || !orr_entity_equal(effects->shown.items[*known].node, node))) {
        remove_effect(effects, index, *known);
        known = NULL;
    }
    if (!placement) {
        return;
    }
    if (known) {
        effects->shown.items[*known].matrix = placement->matrix;
    } else {
        RenderEmitter emitter = {.appeared = effects->time, .first_matrix = placement->matrix};
        base_map_put(&effects->by_node, index, effects->shown.count);
        base_array_push(&effects->shown, (RenderEffect){node, placement->matrix, emitter});
    }
    // Loading starts now, so that render_finish_loading waits for it.
    const OrrEntity textures[] = {billboard ? billboard->texture : ORR_NO_ENTITY,
                                  particles ? particles->texture : ORR_NO_ENTITY};
    for (size_t i = 0; i < ORR_COUNT(textures); i++) {
        render_materials_request(renderer, textures[i], ASSET_TEXTURE_COLOR, &(RenderMap){0});
    }
}

static void set_clock(Renderer *renderer, double seconds) {
    RenderEffects *effects = &renderer->effects;
    if (seconds != effects->time) {
        renderer->version += effects->is_moving;
        effects->is_moving = false;
        effects->previous_time = fmin(effects->time, seconds);
        effects->time = seconds;
    }
}

void render_effects_set_time(Renderer *renderer, double seconds) {
    if (!renderer->effects.is_preview) {
        set_clock(renderer, seconds);
    }
}

void render_preview_effects(Renderer *renderer, bool on, double seconds) {
    RenderEffects *effects = &renderer->effects;
    effects->is_preview = on;
    effects->is_held = on && seconds == effects->time;
    if (on) {
        set_clock(renderer, seconds);
    }
}

bool render_effects_are_moving(const Renderer *renderer) {
    return renderer->effects.is_moving;
}
