/// Brings a copy of the source's JSON into line with the world. A writer changes only what
/// doesn't already read as the entity's value, and writes only what glTF allows. Whatever then
/// still reads differently goes into ORRERY_components, so a writer may leave a value out.
#pragma once

#include "gltf/reader.h"
#include "gltf/rules.h"

typedef struct GltfWriter {
    GltfFile *file;
    const OrrWorld *world;
    const GltfPrefabs *prefabs; ///< May be NULL.
    Arena document_arena;
    Arena *arena; ///< For the object at hand: most nodes are written and then forgotten.
    JsonValue *root;
    GltfReader reader; ///< Of `root`.
    GltfRules rules;

    // The plan: which object has which index.
    EntityArray entities[GLTF_LISTED_COUNT]; ///< None for a stand-in.
    IndexArray sources[GLTF_LISTED_COUNT];   ///< Its index in the source, or GLTF_NONE.
    uint32_t *indices;                       ///< By entity index. See gltf_index_of.
    IndexArray *joints;                      ///< The nodes of each skin.
    Map adopted;                             ///< Stand-in joints, as lists under their parents.
    OrrId next_ids[GLTF_DOCUMENT];

    Map shared;      ///< From a hash of a light, camera or sampler to its index.
    Map taken;       ///< The source's shared objects that some entity has.
    Map animated;    ///< The nodes that a channel has come to target.
    Map pointed;     ///< The nodes whose lights or cameras a new JSON pointer may name.
    Map claims;      ///< A hash of each property that an animation drives.
    Map accessors;   ///< From gltf_blob_key or a hash of the contents.
    Map held_nodes;  ///< From an index, plus one, to the JSON of a node that was written early.
    JsonValue *held; ///< The same nodes as an array, in order.
    Map shrunk;      ///< The buffers, plus one, that lost a view.
    Map decoded;
    GltfBytesArray buffers; ///< The source's, then `fresh`.
    Buffer fresh;           ///< The bytes of new views.
    GltfBlobArray images;   ///< Not retained.
    OrrBlob *blank_image;
    GltfNameSet extensions, required;
    IndexArray scratch;
} GltfWriter;

/// The object that is being written.
typedef struct GltfObject {
    JsonValue *json; ///< A copy of its source, or empty.
    OrrEntity entity;
    uint32_t index;
    uint32_t source; ///< Its index there, or GLTF_NONE.
} GltfObject;

/// The entity's index in the output, or GLTF_NONE if it isn't a living one of that kind.
static inline uint32_t gltf_index_of(const GltfWriter *writer, GltfKind kind, OrrEntity entity) {
    const EntityArray *entities = &writer->entities[kind];
    uint32_t index = entity.index ? writer->indices[entity.index] : GLTF_NONE;
    bool found = index < entities->count && orr_entity_equal(entities->items[index], entity);
    return found ? index : GLTF_NONE;
}

/// Keys into `adopted`: a node's first stand-in child, and the one after a stand-in.
static inline uint64_t gltf_first_adopted(uint32_t parent) {
    return (uint64_t)1 << 32 | parent;
}

static inline uint64_t gltf_next_adopted(uint32_t sibling) {
    return (uint64_t)2 << 32 | sibling;
}

/// The object's value of a component, or NULL.
const void *gltf_get(const GltfWriter *writer, const GltfObject *object, OrrComponent component);

/// Runs every codec of the kind.
void gltf_write_values(GltfWriter *writer, GltfKind kind, const GltfObject *object);

// These take a path of keys, make the objects on the way, and leave an equal value alone.

void gltf_put(GltfWriter *writer, JsonValue *json, const char *path, JsonValue *value);
/// GLTF_NONE removes it.
void gltf_put_index(GltfWriter *writer, JsonValue *json, const char *path, uint32_t index);
void gltf_put_entity(GltfWriter *writer, JsonValue *json, const char *path, GltfKind kind,
                     OrrEntity entity);
void gltf_put_indices(GltfWriter *writer, JsonValue *json, const char *path,
                      const IndexArray *indices);
void gltf_put_bool(GltfWriter *writer, JsonValue *json, const char *path, bool value, bool absent);
void gltf_put_string(GltfWriter *writer, JsonValue *json, const char *path, const char *text);
/// The first option is what absence means.
void gltf_put_option(GltfWriter *writer, JsonValue *json, const char *path,
                     const char *const *options, uint32_t option);
void gltf_put_weights(GltfWriter *writer, JsonValue *json, const OrrBlob *weights);
void gltf_put_numbers(GltfWriter *writer, JsonValue *json, const GltfNumber *table,
                      const void *value);
/// An empty blob removes it.
void gltf_put_accessor(GltfWriter *writer, JsonValue *json, const char *path, const OrrBlob *blob,
                       GltfFormat format);

/// Parses text that is known to be valid.
JsonValue *gltf_parse(GltfWriter *writer, const char *text);
/// Appends to one of the document's arrays, and returns the index.
uint32_t gltf_append(GltfWriter *writer, GltfKind kind, JsonValue *json);

// Binary data (data.c). Equal data is added once.

/// `target` is glTF's, or zero.
uint32_t gltf_add_view(GltfWriter *writer, const void *data, size_t size, uint32_t target);
uint32_t gltf_add_accessor(GltfWriter *writer, const void *data, size_t count, GltfFormat format,
                           bool of_mesh);
/// Like that, but a blob that came from the source gets its old accessor back.
uint32_t gltf_add_blob(GltfWriter *writer, const OrrBlob *blob, GltfFormat format, bool of_mesh);

// Lights, cameras and samplers (shared.c).

typedef struct GltfShared {
    GltfKind kind;
    OrrComponent component; ///< Where its users hold its values.
    const char *path;       ///< Of a user's reference to it.
    void (*write)(GltfWriter *writer, JsonValue *json, const void *value);
} GltfShared;

extern const GltfShared gltf_shared_light, gltf_shared_camera, gltf_shared_sampler;

/// Notes which entity uses which, on opening.
void gltf_shared_note(GltfFile *file, GltfKind kind, const JsonValue *json, OrrEntity entity);
/// Reserves the source's objects for those of their users that haven't changed them.
void gltf_shared_reserve(GltfWriter *writer);
void gltf_put_shared(GltfWriter *writer, const GltfShared *shared, const GltfObject *object);
