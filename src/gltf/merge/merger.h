/// The state of a merge, and its steps.
///
/// Indices differ between versions of a file, so each version is first *lifted*: every index
/// becomes a reference to an item, which all three share. What remains is merged as plain JSON,
/// and is then *lowered* to indices again.
#pragma once

#include "gltf/codec.h"
#include "gltf/container.h"
#include "gltf/merge.h"

#include <math.h>

#define MERGE_IDENTITY "extensions/" GLTF_IDENTITY
#define MERGE_PREFAB "extensions/" GLTF_PREFAB
/// The member that holds the id of a lifted primitive or channel.
#define MERGE_PART_ID "#id"

typedef enum MergeSide { MERGE_BASE, MERGE_OURS, MERGE_THEIRS } MergeSide;
enum { MERGE_SIDES = MERGE_THEIRS + 1 };

typedef struct MergeItem MergeItem;

/// An entity, as one side has it.
typedef struct MergeVersion {
    JsonValue *json;   ///< NULL if that side lacks it.
    JsonValue *list;   ///< Its children, its root nodes or its samplers, taken out of `json`.
    MergeItem *parent; ///< Of a node: a node, a scene or NULL.
} MergeVersion;

/// An entity, which is known by its id, or one side's stand-in, or one side's *value*: a light,
/// camera, sampler, accessor, view or buffer, which is known by what it holds.
struct MergeItem {
    GltfKind kind;
    uint32_t number; ///< Its place among all items, which is what a reference holds.
    uint64_t key;    ///< An entity's id, or a digest of a value.
    MergeVersion versions[MERGE_SIDES];
    JsonValue *json; ///< What the result has. NULL for a deleted entity.
    MergeItem *parent;
    MergeItem *successor; ///< The value that an edit on their side put in this one's place.
    /// The node of a light or camera that a clip drives, which so equals no other node's.
    MergeItem *animated_on;
    MergeSide side; ///< Of a value or a stand-in.
    uint32_t index; ///< In the result, or GLTF_NONE.
    bool is_stand_in;
    bool had_user, has_user; ///< On its own side, and in the result.
    GltfBytes bytes;         ///< Of a buffer that is inside its document.
};

typedef BASE_ARRAY(MergeItem *) MergeItemArray;

typedef struct MergeFile {
    const char *path;
    Buffer contents, other_chunks;
    GltfChunks chunks;
    JsonValue *root;
    JsonValue *arrays[GLTF_KIND_COUNT];
    MergeItemArray items[GLTF_KIND_COUNT]; ///< By index.
    IndexArray parents;                    ///< Of each node, as an index.
    IndexArray orders[GLTF_LISTED_COUNT];  ///< Of each library, as items' numbers.
    Map values;                            ///< From a key to the first item that has it.
    GltfNameSet extensions_met;
    JsonValue *extensions; ///< As the top of the document had them.
    JsonValue *used, *required;
    bool implies_scene; ///< It had no scenes, and was given the one that opening would make.
} MergeFile;

typedef struct Merger {
    const GltfMergeDesc *desc;
    Arena arena;
    MergeFile files[MERGE_SIDES];
    MergeItemArray items;
    MergeItem *document;
    Map entities; ///< From an id to an item's number.
    Map placed;   ///< From a key to the value that stands for it, where ours has none.
    BASE_ARRAY(Buffer) storage;
    MergeItemArray output[GLTF_KIND_COUNT];
    MergeItem *chunk;   ///< The buffer that is the binary chunk of the result.
    bool keeps_indices; ///< As in GltfFile.
    OrrError *error;
} Merger;

/// A place within an entity's JSON.
typedef struct MergeField {
    const struct MergeField *above;
    const char *key;
} MergeField;

// Lifted JSON (tree.c).

MergeItem *gltf_merge_add_item(Merger *merger, GltfKind kind);
/// The item that a map's key leads to, or NULL.
MergeItem *gltf_merge_find(const Merger *merger, const Map *map, uint64_t key);
/// What `json` refers to, or NULL. A reference is a number that has no spelling.
MergeItem *gltf_merge_target(const Merger *merger, const JsonValue *json);
void gltf_merge_refer(JsonValue *json, const MergeItem *item);
/// A number that isn't a reference.
JsonValue *gltf_merge_integer(Merger *merger, uint64_t value);

/// Takes out and returns a member that lowering works out afresh. A hidden mark keeps its place,
/// so that a line which neither side changed comes out the same.
JsonValue *gltf_merge_hide(Merger *merger, JsonValue *object, const char *path);
/// NULL for a mark, and for an object that has nothing but marks.
static inline JsonValue *gltf_merge_shown(const JsonValue *json) {
    return json && !isnan(json->number) ? (JsonValue *)json : NULL;
}
/// A member, looked for first at the position that it most likely has.
JsonValue *gltf_merge_member(const JsonValue *object, const char *key, uint32_t position);
static inline size_t gltf_merge_size(const JsonValue *object, const char *key) {
    return (size_t)base_json_integer(base_json_get(object, key), 0);
}
/// NULL if it has none.
static inline const char *gltf_merge_uri(const MergeItem *buffer) {
    return base_json_string(base_json_get(buffer->json, "uri"), NULL);
}
void gltf_merge_put(Merger *merger, JsonValue *object, const char *path, JsonValue *value);
/// Gives `to` just those of the members that `from` has. `paths` ends in NULL.
void gltf_merge_copy_members(Merger *merger, JsonValue *to, const JsonValue *from,
                             const char *const *paths);

/// Neither of these minds marks, the order of members or the spelling of numbers.
bool gltf_merge_same(const Merger *merger, const JsonValue *a, const JsonValue *b);
uint64_t gltf_merge_digest(const Merger *merger, const JsonValue *json);

// The steps, in order.

bool gltf_merge_read(Merger *merger, MergeSide side);
/// Gives every side the same keys for the parts of each prefab.
void gltf_merge_prefab_parts(Merger *merger);
/// Fills a side's `items` with entities. Call it for the base first.
bool gltf_merge_match(Merger *merger, MergeSide side);
bool gltf_merge_lift(Merger *merger, MergeSide side);
/// Gives a side's values their keys.
bool gltf_merge_key_values(Merger *merger, MergeSide side);
/// Settles which entities live, and the JSON and the parent of each.
void gltf_merge_entities(Merger *merger);
/// Fills `output`, and gives its items their indices.
void gltf_merge_place(Merger *merger);
/// Once the views are placed, gathers their bytes into buffers that will be there.
void gltf_merge_pack(Merger *merger);
/// Returns the document.
JsonValue *gltf_merge_lower(Merger *merger);
bool gltf_merge_write(Merger *merger, JsonValue *root);

// What the steps share.

/// Merges an entity that both sides have (fields.c).
JsonValue *gltf_merge_fields(Merger *merger, MergeItem *entity);
/// The members that make up a node's transform.
extern const char *const gltf_merge_transform_keys[];
/// Whether a side changed a value only by deleting what it referred to.
bool gltf_merge_is_fallout(const Merger *merger, MergeSide side, const JsonValue *base,
                           const JsonValue *changed);
/// Of a light, camera, sampler or accessor.
uint64_t gltf_merge_value_key(const Merger *merger, const MergeItem *value);
/// The value that the result uses for this one, which is ours if ours has an equal (values.c).
MergeItem *gltf_merge_canonical(Merger *merger, MergeItem *item);
/// Whether a value is in the base, and one of the sides no longer has it.
bool gltf_merge_is_dropped(const Merger *merger, const MergeItem *value);

/// The indices inside the text of animation pointers (pointers.c).
void gltf_merge_lift_pointers(Merger *merger, MergeSide side);
void gltf_merge_lower_pointers(Merger *merger);

/// Sorts `members` by the order of the three lists. Those that the sides moved to different
/// places are added to `clashes`, and go where ours has them (order.c).
void gltf_merge_order(const IndexArray lists[MERGE_SIDES], IndexArray *members,
                      IndexArray *clashes);

// Conflicts (report.c).

const char *gltf_merge_label(Merger *merger, const MergeItem *entity);
const char *gltf_merge_describe(Merger *merger, const JsonValue *json);
/// `field` may be NULL.
void gltf_merge_report(Merger *merger, const MergeItem *entity, const MergeField *field,
                       const char *format, ...) ORR_PRINTF(4, 5);
