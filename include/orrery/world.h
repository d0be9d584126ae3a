/// Entities, their components and their hierarchy. One thread changes a world at a time; any
/// number may read it while none does.
#pragma once

#include <orrery/schema.h>

typedef struct OrrWorld OrrWorld;

/// Names an entity in files and in other processes. Zero is none.
typedef uint64_t OrrId;

const OrrRegistry *orr_world_registry(const OrrWorld *world);
size_t orr_world_entity_count(const OrrWorld *world);

#define ORR_NO_ENTITY ((OrrEntity){0, 0})

static inline bool orr_entity_equal(OrrEntity a, OrrEntity b) {
    return a.index == b.index && a.generation == b.generation;
}

/// A component and its value. NULL data stands for the defaults.
typedef struct OrrValue {
    OrrComponent component;
    const void *data;
} OrrValue;

/// Zeroed fields take their defaults.
typedef struct OrrEntityDesc {
    OrrId id;         ///< Must be unused. Zero picks a new one.
    OrrEntity parent; ///< Must be alive, or none.
    OrrEntity before; ///< A child of `parent`. None makes this the last child.
    const OrrValue *values;
    uint32_t value_count;
} OrrEntityDesc;

/// `desc` may be NULL. Like every call that stores a value, this retains the value's blobs.
OrrEntity orr_entity_create(OrrWorld *world, const OrrEntityDesc *desc);
/// Destroys its descendants too. Undoing this brings back the same handles.
void orr_entity_destroy(OrrWorld *world, OrrEntity entity);
bool orr_entity_alive(const OrrWorld *world, OrrEntity entity);

/// Entities with the same components. Zeroed fields take their defaults.
typedef struct OrrBatchDesc {
    size_t count;
    OrrEntity parent;        ///< Must be alive, or none. They become its last children.
    const OrrValue *columns; ///< The data of each is an array of `count` values, or NULL.
    uint32_t column_count;
} OrrBatchDesc;

/// Does what that many calls of orr_entity_create would, but faster. `entities` may be NULL.
void orr_entity_create_many(OrrWorld *world, const OrrBatchDesc *desc, OrrEntity *entities);

// Below, a dead entity reads as empty and ignores changes.

OrrId orr_entity_id(const OrrWorld *world, OrrEntity entity);
OrrEntity orr_entity_find(const OrrWorld *world, OrrId id);

/// Returns NULL if the entity lacks the component. Valid until the next structural change.
const void *orr_entity_get(const OrrWorld *world, OrrEntity entity, OrrComponent component);
/// Copies a whole value in, adding the component if need be. NULL stores the defaults.
void orr_entity_set(OrrWorld *world, OrrEntity entity, OrrComponent component, const void *data);
void orr_entity_remove(OrrWorld *world, OrrEntity entity, OrrComponent component);
/// Its components in ascending order. The array lasts as long as the world.
const OrrComponent *orr_entity_components(const OrrWorld *world, OrrEntity entity, uint32_t *count);

/// Puts `entity` under `parent`, ahead of `before` or else last. Returns false and does nothing
/// if that would make it its own ancestor, or if `before` isn't a child of `parent`.
bool orr_entity_move(OrrWorld *world, OrrEntity entity, OrrEntity parent, OrrEntity before);

OrrEntity orr_entity_parent(const OrrWorld *world, OrrEntity entity);
OrrEntity orr_entity_first_child(const OrrWorld *world, OrrEntity entity);
OrrEntity orr_entity_last_child(const OrrWorld *world, OrrEntity entity);
OrrEntity orr_entity_next_sibling(const OrrWorld *world, OrrEntity entity);
OrrEntity orr_entity_previous_sibling(const OrrWorld *world, OrrEntity entity);
uint32_t orr_entity_child_count(const OrrWorld *world, OrrEntity entity);

/// The entity after `entity` in a depth-first walk of `root`, or none at the end:
///
///     for (OrrEntity e = root; e.index; e = orr_entity_walk(world, e, root))
OrrEntity orr_entity_walk(const OrrWorld *world, OrrEntity entity, OrrEntity root);
