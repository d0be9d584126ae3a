/// The inside of a model, and what this folder's files ask of each other.
#pragma once

#include "base/file.h"
#include "base/map.h"
#include "inspect/census.h"
#include "inspect/declared.h"
#include "scene/library.h"

/// A count, as the samples at which it changed.
typedef struct Series {
    uint32_t count;
    struct {
        int32_t sample;
        uint32_t value;
    } points[INSPECT_SAMPLES + 1];
} Series;

typedef struct Set {
    InspectSet shown;
    bool internal;  ///< A node with these components is.
    uint32_t plain; ///< The set of just its features.
    /// The declared archetypes that its components satisfy, best first. Ends in zero.
    const uint32_t *candidates;
    uint32_t node_count;
    uint32_t index_xor; ///< Of its nodes, which gives the index of an only one.
} Set;

typedef struct Archetype {
    InspectArchetype shown;
    const char *key;     ///< What follows `arch:=`.
    const char *pattern; ///< May be NULL.
    Series *series;      ///< NULL until the count changes.
    struct {
        uint64_t revision, serial;
    } events[2]; ///< Its last destroy and spawn in the feed.
} Archetype;

/// What a query reads of each node, apart from the rest so that a scan touches little memory.
typedef struct Facts {
    uint32_t own, rolled; ///< Sets.
    uint32_t archetype;   ///< Zero outside the scene.
    OrrName name;         ///< Zero if it has none.
} Facts;

typedef struct Node {
    OrrId id;
    OrrEntity host;
    uint32_t generation;
    uint32_t origin;    ///< For one with no name: one more than its index in the file, if any.
    uint32_t internals; ///< How many it is the host of.
    uint32_t arrived;   ///< The revision in which it entered the scene, cut to 32 bits.
    float spawned;      ///< Seconds after the model was made, or minus infinity.
    bool pending;       ///< It is marked, and this update has yet to look at it.
} Node;

typedef struct ArchetypeFile {
    char *path; ///< May be NULL.
    FileInfo info;
    Arena arena;
    JsonValue *json; ///< The last version that could be used.
    bool is_new;     ///< This epoch was not made from it.
    OrrError problem;
} ArchetypeFile;

typedef struct Feed {
    InspectEvent events[INSPECT_FEED_LIMIT]; ///< By serial, in a ring.
    uint64_t cleared, seen, last;            ///< Serials.
} Feed;

struct InspectModel {
    OrrWorld *world;
    WorldWatch *marks;
    BASE_ARRAY(WorldWatch *) watches;
    ArchetypeFile file;
    uint64_t world_version, revision;
    uint64_t marks_taken; ///< Grows when any entity is made, destroyed or renamed, node or not.
    uint32_t registry_revision, epoch;
    bool stale; ///< The next update must start afresh.
    OrrEntity scene;

    // All of this lasts for an epoch.
    Arena arena;
    InspectFeature *components; ///< By component.
    uint32_t *ranks;            ///< By component: one more than its place in `features`, or zero.
    BASE_ARRAY(InspectFeature) features;
    BASE_ARRAY(Set *) sets; ///< The first is empty.
    Map sets_by_hash, sets_by_table, set_edges;
    BASE_ARRAY(Archetype *) archetypes; ///< Entry 0 is unused.
    IndexArray ranked;                  ///< The declared ones that can match, best first.
    Map inferred;
    BASE_ARRAY(InspectFamily) families;
    BASE_ARRAY(Facts) facts; ///< By index, as is `nodes`.
    BASE_ARRAY(Node) nodes;
    Map rolled_counts;              ///< By a host's index and a feature.
    BASE_ARRAY(Archetype *) varied; ///< Those that have a series.
    InspectCounts counts;

    // The update in progress.
    IndexArray changed, ancestors;
    bool starting, rewound;
    float seconds;

    double birth;
    OrrComponent game; ///< Holds the tick, in a game's world.
    const OrrField *tick_field;
    bool has_tick;
    uint32_t tick;
    int32_t sample;
    bool sampled; ///< A count has changed in this update.
    Series total;
    Feed feed;
};

static inline Set *inspect_set_at(const InspectModel *model, uint32_t set) {
    return model->sets.items[set];
}

// model.c

/// As scene_label gives it.
const char *inspect_label(const InspectModel *model, uint32_t index, SceneLabel *storage);

// features.c

void inspect_features_build(InspectModel *model);
/// An engine's group has one colour. For any other, `choice` picks from a palette.
uint32_t inspect_group_color(const char *group, uint64_t choice);
/// `components` may be in any order.
uint32_t inspect_set_intern(InspectModel *model, const OrrComponent *components, size_t count);
uint32_t inspect_set_of_entity(InspectModel *model, OrrEntity entity);
/// The set with the feature if `set` lacks it, and otherwise the one without.
uint32_t inspect_set_toggle(InspectModel *model, uint32_t set, OrrComponent feature);

// archetypes.c

/// Takes up those of the game's code and of the file.
void inspect_archetypes_build(InspectModel *model);
uint32_t inspect_classify(InspectModel *model, uint32_t set, const char *name);

// file.c

void inspect_file_open(ArchetypeFile *file, const char *path);
void inspect_file_close(ArchetypeFile *file);
bool inspect_file_says_internal(const ArchetypeFile *file, const OrrComponentDesc *component);

// census.c

/// Reads the tick, and forgets what lies after it.
void inspect_census_begin(InspectModel *model);
void inspect_census_end(InspectModel *model);
/// Counts the node at `index` out as it was, and in as it is.
void inspect_census_move(InspectModel *model, uint32_t index, Facts from, Facts to);
/// Tells the feed of the node that the model now has at `index`.
void inspect_census_announce(InspectModel *model, uint32_t index, bool spawned);
