/// Applying a delta to its world.
#include "world/patch.h"

typedef struct Replay {
    OrrWorld *world;
    const WorldDelta *delta;
    WorldDirection direction;
    size_t next;
    BASE_ARRAY(OrrValue) values;
} Replay;

/// Takes the next change if it is of that kind, and about that entity.
static bool take_if(Replay *replay, WorldChangeKind kind, OrrEntity entity, WorldChange *change) {
    if (replay->next == world_delta_count(replay->delta)) {
        return false;
    }
    *change = world_delta_change(replay->delta, replay->next, replay->direction);
    bool wanted = change->kind == kind && orr_entity_equal(change->entity, entity);
    replay->next += wanted;
    return wanted;
}

/// Gathers the components that follow a creation, so that the entity goes straight to its table.
static void create(Replay *replay, const WorldChange *creation) {
    replay->values.count = 0;
    for (WorldChange added; take_if(replay, WORLD_ADD, creation->entity, &added);) {
        base_array_push(&replay->values, (OrrValue){added.component, added.new_value});
    }
    OrrEntityDesc desc = {.id = creation->id,
                          .parent = creation->to.parent,
                          .before = creation->to.before,
                          .values = replay->values.items,
                          .value_count = (uint32_t)replay->values.count};
    OrrEntity revived = world_entity_revive(replay->world, creation->entity, &desc);
    BASE_ASSERT(revived.index);
}

/// Likewise, removals that lead up to a destruction need no table changes of their own.
static void remove_or_destroy(Replay *replay, const WorldChange *removal) {
    size_t resume = replay->next;
    WorldChange later;
    while (take_if(replay, WORLD_REMOVE, removal->entity, &later)) {
    }
    if (take_if(replay, WORLD_DESTROY, removal->entity, &later)) {
        orr_entity_destroy(replay->world, removal->entity);
    } else {
        orr_entity_remove(replay->world, removal->entity, removal->component);
        replay->next = resume;
    }
}

void world_delta_apply(OrrWorld *world, const WorldDelta *delta, WorldDirection direction) {
    BASE_ASSERT(!world_delta_takes_patches(delta));
    Replay replay = {.world = world, .delta = delta, .direction = direction};
    while (replay.next < world_delta_count(delta)) {
        WorldChange change = world_delta_change(delta, replay.next++, direction);
        BASE_ASSERT(change.kind == WORLD_CREATE || world_slot(world, change.entity));
        switch (change.kind) {
        case WORLD_CREATE:
            create(&replay, &change);
            break;
        case WORLD_DESTROY:
            orr_entity_destroy(world, change.entity);
            break;
        case WORLD_ADD:
        case WORLD_WRITE:
            orr_entity_set(world, change.entity, change.component, change.new_value);
            break;
        case WORLD_REMOVE:
            remove_or_destroy(&replay, &change);
            break;
        case WORLD_MOVE:
            orr_entity_move(world, change.entity, change.to.parent, change.to.before);
            break;
        }
    }
    base_array_free(&replay.values);
}
