#include "world/deferred.h"

#include "world/field.h"
#include "world/store.h"

typedef enum Action { ACTION_CREATE, ACTION_DESTROY, ACTION_SET, ACTION_REMOVE } Action;

typedef struct Request {
    Action action;
    OrrEntity entity;
    OrrValue value;
    const OrrEntityDesc *desc;
} Request;

static OrrValue keep(OrrDeferred *deferred, OrrValue value, const char *call) {
    world_check_component(deferred->world->registry, value.component, call);
    const OrrComponentDesc *desc = orr_registry_get(deferred->world->registry, value.component);
    if (value.data) {
        value.data = base_arena_copy(&deferred->arena, value.data, desc->size);
        world_value_retain(desc, value.data);
    }
    return value;
}

static void let_go(const OrrWorld *world, OrrValue value) {
    if (value.data) {
        world_value_release(orr_registry_get(world->registry, value.component), value.data);
    }
}

void orr_defer_create(OrrDeferred *deferred, const OrrEntityDesc *desc) {
    OrrEntityDesc *copy = BASE_ARENA_NEW(&deferred->arena, OrrEntityDesc, 1);
    *copy = desc ? *desc : *copy;
    OrrValue *values = BASE_ARENA_NEW(&deferred->arena, OrrValue, copy->value_count);
    for (uint32_t i = 0; i < copy->value_count; i++) {
        values[i] = keep(deferred, copy->values[i], __func__);
    }
    copy->values = values;
    base_array_push(&deferred->requests, (Request){ACTION_CREATE, .desc = copy});
}

void orr_defer_destroy(OrrDeferred *deferred, OrrEntity entity) {
    base_array_push(&deferred->requests, (Request){ACTION_DESTROY, entity});
}

void orr_defer_set(OrrDeferred *deferred, OrrEntity entity, OrrComponent component,
                   const void *data) {
    OrrValue value = keep(deferred, (OrrValue){component, data}, __func__);
    base_array_push(&deferred->requests, (Request){ACTION_SET, entity, value});
}

void orr_defer_remove(OrrDeferred *deferred, OrrEntity entity, OrrComponent component) {
    base_array_push(&deferred->requests, (Request){ACTION_REMOVE, entity, {component}});
}

/// An earlier request may have destroyed the parent, and then the child goes with it.
static void create(OrrWorld *world, OrrEntityDesc desc) {
    if (!world_place_exists(world, (WorldPlace){desc.parent, desc.before})) {
        desc.before = ORR_NO_ENTITY;
    }
    if (world_place_exists(world, (WorldPlace){desc.parent, desc.before})) {
        orr_entity_create(world, &desc);
    }
    for (uint32_t i = 0; i < desc.value_count; i++) {
        let_go(world, desc.values[i]);
    }
}

void world_deferred_apply(OrrDeferred *deferred) {
    OrrWorld *world = deferred->world;
    BASE_EACH (request, &deferred->requests) {
        switch (request->action) {
        case ACTION_CREATE:
            create(world, *request->desc);
            break;
        case ACTION_DESTROY:
            orr_entity_destroy(world, request->entity);
            break;
        case ACTION_SET:
            orr_entity_set(world, request->entity, request->value.component, request->value.data);
            let_go(world, request->value);
            break;
        case ACTION_REMOVE:
            orr_entity_remove(world, request->entity, request->value.component);
            break;
        }
    }
    base_array_free(&deferred->requests);
    base_arena_free(&deferred->arena);
}
