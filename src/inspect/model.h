/// What the debugger knows of the nodes in a world's active scene: their features, which of them
/// are internal, and their archetypes. See docs/queries.md.
///
/// It follows the world's marks, so an update costs what has changed. What is read between two
/// updates is the world as it was at the first. A document has one: see edit/inspect.h.
#pragma once

#include "world/watch.h"

typedef struct InspectModel InspectModel;

/// `path` is the file of archetypes, which need not exist, or NULL. Destroy it before its world.
InspectModel *inspect_model_create(OrrWorld *world, const char *path);
/// Destroy its searches and watches first. Accepts NULL.
void inspect_model_destroy(InspectModel *model);
void inspect_model_update(InspectModel *model);
OrrWorld *inspect_world(const InspectModel *model);

/// Grows with each update that changes anything here.
uint64_t inspect_revision(const InspectModel *model);
/// Grows when the model starts afresh: for another scene, or a change to the schemas, the
/// declared archetypes or the internal set. Archetypes' numbers and every pointer last until then.
uint32_t inspect_epoch(const InspectModel *model);

/// Marks each entity that enters or leaves the scene, or whose label, features, role, host,
/// rolled-up counts or archetype change. Read it with world_watch_take, after an update. It
/// starts with no marks, and a new epoch marks every entity.
WorldWatch *inspect_watch_create(InspectModel *model);
void inspect_watch_destroy(InspectModel *model, WorldWatch *watch);

// Features. Every component is one, but for names, transforms, hidden ones and the libraries'.

typedef struct InspectFeature {
    OrrComponent component;
    const char *name, *icon, *group, *help; ///< None is NULL.
    uint32_t color;                         ///< 0xRRGGBB
    bool internal;                          ///< It is in the internal set.
    bool built_in;                          ///< It is in one of the engine's groups.
} InspectFeature;

/// All of them, with those of a group together.
const InspectFeature *inspect_features(const InspectModel *model, size_t *count);
/// Describes any component, feature or not.
const InspectFeature *inspect_feature(const InspectModel *model, OrrComponent component);
/// How many nodes have it as their own.
size_t inspect_feature_count(const InspectModel *model, OrrComponent component);

/// A set of components. Equal sets are one object.
typedef struct InspectSet {
    const uint64_t *bits; ///< By component.
    uint32_t word_count;
    const OrrComponent *features; ///< Those that are features, in ascending order.
    uint32_t feature_count;
} InspectSet;

static inline bool inspect_set_has(const InspectSet *set, OrrComponent component) {
    return component / 64 < set->word_count && set->bits[component / 64] >> component % 64 & 1;
}

// Entities. One that is dead or outside the scene has no features, host or archetype.

typedef enum InspectRole {
    INSPECT_OUTSIDE,
    INSPECT_PRIMARY,
    INSPECT_INTERNAL, ///< It has exactly one feature, which is in the internal set.
} InspectRole;

InspectRole inspect_role(const InspectModel *model, OrrEntity entity);
/// Never NULL.
const InspectSet *inspect_own(const InspectModel *model, OrrEntity entity);
/// The features of the internals whose host it is. Never NULL.
const InspectSet *inspect_rolled(const InspectModel *model, OrrEntity entity);
/// How many of those internals have the feature or, with zero, how many there are.
uint32_t inspect_rolled_count(const InspectModel *model, OrrEntity entity, OrrComponent feature);
/// An internal's nearest primary ancestor. None for a primary, and where there is no such ancestor.
OrrEntity inspect_host(const InspectModel *model, OrrEntity entity);
/// Seconds since it spawned. Infinite if it was there from the start, or a seek brought it back.
double inspect_age(const InspectModel *model, OrrEntity entity);

// Archetypes, which are numbered from 1. Every node has one, declared or inferred.

typedef struct InspectArchetype {
    const char *name, *icon; ///< An inferred one has its nodes' base name: "Coin" for "Coin.012".
    const char *term;        ///< A query term that matches its nodes and no others.
    uint32_t color;
    uint32_t family; ///< See inspect/census.h.
    const InspectSet *set;
    bool declared;
    uint32_t count; ///< Of nodes. An archetype stays when that falls to zero.
} InspectArchetype;

/// Zero outside the scene.
uint32_t inspect_archetype_of(const InspectModel *model, OrrEntity entity);
/// The number of archetypes, which is also the last of them.
uint32_t inspect_archetype_count(const InspectModel *model);
const InspectArchetype *inspect_archetype(const InspectModel *model, uint32_t archetype);

// The file of archetypes

#define INSPECT_FILE "archetypes.json"

/// Reads the file again if it has changed, which costs one stat. It shows after the next update,
/// in a new epoch, so call this where nothing holds an archetype's number.
void inspect_file_refresh(InspectModel *model);
/// Why the file can't be used, or NULL. The last version that could stays in force.
const char *inspect_file_problem(const InspectModel *model);
/// Puts a feature in the internal set or takes it out, and saves that if the model has a file.
/// It waits for inspect_file_refresh, so it may be called while drawing.
bool inspect_set_internal(InspectModel *model, OrrComponent feature, bool internal,
                          OrrError *error);
