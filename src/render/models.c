/// Instances name a model and not its parts, so a change to a model touches none of them.
#include "base/math.h"
#include "render/renderer.h"

/// The largest single allocation that the software driver makes.
#define GEOMETRY_LIMIT ((size_t)2047 << 20)

void render_models_init(Renderer *renderer) {
    renderer->models = (RenderModels){
        .watch =
            world_watch_create(renderer->world, &(WorldWatchDesc){{SCENE_MODEL, SCENE_PRIMITIVE}}),
        .vertices =
            render_pool_create(renderer->gpu, "vertices", sizeof(RenderVertex), GEOMETRY_LIMIT),
        .indices = render_pool_create(renderer->gpu, "indices", sizeof(uint32_t), GEOMETRY_LIMIT),
    };
}

static void drop_parts_from(Renderer *renderer, uint32_t slot, size_t first) {
    RenderModel *model = &renderer->models.slots.items[slot];
    for (size_t i = first; i < model->parts.count; i++) {
        RenderPart *part = &model->parts.items[i];
        // Its index may already belong to a primitive of another model.
        const uint64_t *owner = base_map_find(&renderer->models.by_primitive, part->entity.index);
        if (owner && *owner == slot) {
            base_map_remove(&renderer->models.by_primitive, part->entity.index);
        }
        render_part_destroy(renderer, part);
    }
    model->parts.count = first;
}

void render_models_free(Renderer *renderer) {
    RenderModels *models = &renderer->models;
    for (uint32_t slot = 0; slot < models->slots.count; slot++) {
        drop_parts_from(renderer, slot, 0);
        base_array_free(&models->slots.items[slot].parts);
    }
    render_refinements_advance(renderer, true);
    base_array_free(&models->refinements);
    world_watch_destroy(models->watch);
    base_array_free(&models->slots);
    base_array_free(&models->free_slots);
    base_array_free(&models->stale_slots);
    base_map_free(&models->by_entity);
    base_map_free(&models->by_primitive);
    base_map_free(&models->geometries);
    render_pool_destroy(&models->vertices);
    render_pool_destroy(&models->indices);
}

/// Brings the parts in line with the world. Those ahead of the first change of geometry stay.
static void load(Renderer *renderer, uint32_t slot) {
    const OrrWorld *world = renderer->world;
    RenderModel *model = &renderer->models.slots.items[slot];
    const SceneModel *source = orr_entity_get(world, model->entity, SCENE_MODEL);
    size_t count = 0;
    model->bounds = SCENE_EMPTY_BOUNDS;
    if (!model->parts.capacity && orr_entity_child_count(world, model->entity) == 1) {
        // Most models have one, and an array would start with room for eight.
        model->parts.items = BASE_NEW(model->parts.tag, RenderPart);
        model->parts.capacity = 1;
    }
    for (OrrEntity child = orr_entity_first_child(world, model->entity); source && child.index;
         child = orr_entity_next_sibling(world, child)) {
        const ScenePrimitive *primitive = orr_entity_get(world, child, SCENE_PRIMITIVE);
        if (!primitive) {
            continue;
        }
        if (count == model->parts.count || model->parts.items[count].entity.index != child.index ||
            !render_part_has_geometry_of(&model->parts.items[count], primitive)) {
            drop_parts_from(renderer, slot, count);
            base_array_push(&model->parts, render_part_create(renderer, child, primitive));
        }
        RenderPart *part = &model->parts.items[count++];
        part->source.material = primitive->material;
        part->is_skinned = false;
        render_refinement_request(renderer, slot, part, RENDER_LEVELS);
        render_part_set_weights(renderer, part, source->weights);
        model->bounds = scene_bounds_union(model->bounds, render_part_bounds(part));
        base_map_put(&renderer->models.by_primitive, child.index, slot);
    }
    drop_parts_from(renderer, slot, count);
    model->stale = false;
    renderer->batches.stale = true;
}

void render_models_count(Renderer *renderer, const RenderModel *model, int sign) {
    size_t instances = model->instances[0] + model->instances[1];
    renderer->placed.instances += sign * instances;
    renderer->placed.triangles += sign * instances * model->triangles;
    renderer->placed.primitives += instances ? sign * model->parts.count : 0;
}

void render_models_recount(Renderer *renderer) {
    renderer->placed = (RenderStats){0};
    BASE_EACH (model, &renderer->models.slots) {
        model->triangles = 0;
        BASE_EACH (part, &model->parts) {
            model->triangles += part->topology == GPU_TRIANGLES ? part->indices.size / 3 : 0;
        }
        render_models_count(renderer, model, 1);
    }
}

uint32_t render_models_take_slot(RenderModels *models) {
    if (!models->free_slots.count) {
        base_array_push(&models->free_slots, (uint32_t)models->slots.count);
        base_array_push(&models->slots, (RenderModel){0});
    }
    return base_array_pop(&models->free_slots);
}

uint32_t render_models_find(Renderer *renderer, OrrEntity model) {
    RenderModels *models = &renderer->models;
    const uint64_t *known = base_map_find(&models->by_entity, world_entity_key(model));
    if (known) {
        return (uint32_t)*known;
    }
    uint32_t slot = render_models_take_slot(models);
    models->slots.items[slot].entity = model;
    base_map_put(&models->by_entity, world_entity_key(model), slot);
    load(renderer, slot);
    return slot;
}

static void mark_stale(RenderModels *models, const Map *slots, uint64_t key) {
    const uint64_t *slot = key ? base_map_find(slots, key) : NULL;
    if (slot && !models->slots.items[*slot].stale) {
        models->slots.items[*slot].stale = true;
        base_array_push(&models->stale_slots, (uint32_t)*slot);
    }
}

static void refresh(Renderer *renderer, uint32_t slot) {
    RenderModels *models = &renderer->models;
    RenderModel *model = &models->slots.items[slot];
    load(renderer, slot);
    if (!model->first_node && !model->parts.count) {
        base_map_remove(&models->by_entity, world_entity_key(model->entity));
        base_array_free(&model->parts);
        *model = (RenderModel){0};
        base_array_push(&models->free_slots, slot);
    } else {
        render_poses_queue_dependents(renderer, model->entity.index);
    }
}

void render_models_update(Renderer *renderer) {
    RenderModels *models = &renderer->models;
    WorldMarks marks = world_watch_take(models->watch);
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity entity = world_entity_at(renderer->world, marks.indices[i]);
        OrrEntity parent = orr_entity_parent(renderer->world, entity);
        mark_stale(models, &models->by_primitive, marks.indices[i]);
        mark_stale(models, &models->by_entity, world_entity_key(entity));
        mark_stale(models, &models->by_entity, world_entity_key(parent));
    }
    while (models->stale_slots.count) {
        refresh(renderer, base_array_pop(&models->stale_slots));
    }
}
