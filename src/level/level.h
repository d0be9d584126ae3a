/// Keeps generated geometry in step with the components that it is made from.
///
/// What is generated is ordinary data. A document updates inside the recording of each command, so
/// the result is in the same undo step, and is journalled, saved, copied and played like the rest.
/// It also updates when it opens, and a game does so on every tick. A mirror leaves it to its game.
///
/// A model carries a stamp: a hash of all that it was made from, which depends on no handle or id.
/// A generator that finds the right stamp writes nothing, so opening, undoing and instantiating a
/// prefab generate nothing.
#pragma once

#include "scene/level.h"
#include "world/watch.h"

typedef struct Level Level;

/// Add one to generators.c.
typedef struct LevelGenerator {
    /// What it is told of. An entity that loses the first of these loses its models.
    OrrComponent components[8];
    size_t state_size; ///< Zeroed at first. It may hold only what can be worked out again.
    /// Called on every update, with the entities that gained, changed or lost one of `components`.
    /// It must write nothing that is already right. Placements may be out of date.
    void (*update)(Level *level, void *state, WorldMarks marks);
    void (*destroy)(void *state); ///< May be NULL.
} LevelGenerator;

/// Ends in NULL.
extern const LevelGenerator *const level_generators[];

/// Destroy it before its world. Destroying accepts NULL.
Level *level_create(OrrWorld *world);
void level_destroy(Level *level);
/// Catches up with the world, at the cost of what changed.
void level_update(Level *level);

OrrWorld *level_world(const Level *level);
void *level_state(const Level *level, const LevelGenerator *generator);
/// Whether the entity is in a scene. Generators leave the rest, such as prefabs' originals, alone.
bool level_includes(const Level *level, OrrEntity entity);

// Models. A source has one in each slot that it uses. Slots count from zero.

/// Whether `model`, which `source` refers to, has that stamp and is its own or its prefab's.
bool level_model_is_current(const Level *level, OrrEntity source, OrrEntity model, uint64_t stamp);
/// Makes or rewrites the source's model, which the caller then refers to from a mesh or collider.
/// Measures the primitives. With none, it destroys the model and returns none.
OrrEntity level_set_model(Level *level, OrrEntity source, uint32_t slot, uint64_t stamp,
                          const ScenePrimitive *primitives, size_t count);
/// An id that is the same each time that `owner` generates the same thing, or zero if it is taken.
OrrId level_derive_id(const Level *level, OrrEntity owner, uint64_t what);
