/// Turns a document's JSON into component values. Opening reads the source with it, and saving
/// reads what it is about to write, to learn what glTF couldn't hold.
#pragma once

#include "asset/draco.h"
#include "gltf/file.h"
#include "scene/animator.h"
#include "scene/audio.h"
#include "scene/materials.h"
#include "scene/physics.h"
#include "scene/terrain.h"

/// The JSON of a node or material that no codec knows. It goes wherever the entity is copied.
typedef struct GltfUnknown {
    OrrBlob *json;
    OrrBlob *textures; ///< OrrEntity. The texture indices in `json` count along this list.
} GltfUnknown;

/// What the KHR_materials extensions add to a material.
typedef struct GltfLayers {
    SceneClearcoat clearcoat;
    SceneSheen sheen;
    SceneSpecular specular;
    SceneIor ior;
    SceneTransmission transmission;
    SceneVolume volume;
    SceneDispersion dispersion;
    SceneAnisotropy anisotropy;
    SceneIridescence iridescence;
    SceneDiffuseTransmission diffuse_transmission;
} GltfLayers;

/// The components that one object stands for. Blobs last until gltf_reader_release.
typedef struct GltfValues {
    OrrValue list[16];
    uint32_t count;
    SceneName name;
    SceneExtras extras;
    SceneOrigin origin;
    GltfUnknown unknown;
    OrrEmitter emitter;
    union {
        struct {
            SceneTransform transform;
            SceneVisibility visibility;
            SceneMesh mesh;
            SceneInstancing instancing;
            SceneLight light;
            SceneCamera camera;
            OrrCollider collider;
            OrrRigidBody body;
            SceneTile tile;
        };
        SceneDocument document;
        SceneModel model;
        struct {
            ScenePrimitive primitive;
            SceneVariants variants;
        };
        struct {
            SceneMaterial material;
            GltfLayers layers;
        };
        SceneTexture texture;
        SceneImage image;
        SceneSkin skin;
        struct {
            SceneChannel channel;
            ScenePointer pointer;
        };
    };
} GltfValues;

typedef struct GltfPlace {
    GltfKind kind;
    uint32_t index;
    uint32_t part; ///< One more than the index of a primitive or channel, or zero.
} GltfPlace;

typedef struct GltfBudget GltfBudget;

/// Errors stick: after the first, reading goes on with harmless values.
typedef struct GltfReader {
    GltfFile *file;
    const OrrRegistry *registry;
    OrrComponent unknown, foreign; ///< The components that gltf_register adds.

    JsonValue *root;
    JsonValue *arrays[GLTF_KIND_COUNT];
    const EntityArray *entities; ///< For each listed kind.
    const Map *shared;           ///< For each kind, as the file's is. NULL is the file's.
    const GltfBytesArray *buffers;
    const GltfBlobArray *images;
    Map *decoded;       ///< Takes the blobs that the file's own map lacks.
    GltfBudget *budget; ///< NULL in a save.

    GltfPlace place;
    JsonValue *owner; ///< The mesh or animation of the part at hand.
    GltfBlobArray held;
    bool quiet; ///< Drops warnings.
    bool failed;
    OrrError *error;
} GltfReader;

GltfReader gltf_reader_make(GltfFile *file, const OrrWorld *world, OrrError *error);
/// Finds the document's arrays.
void gltf_reader_attach(GltfReader *reader, JsonValue *root);
/// Takes over a reference to the blob, and returns it.
OrrBlob *gltf_reader_hold(GltfReader *reader, OrrBlob *blob);
void gltf_reader_release(GltfReader *reader);

/// Both name the reader's place. Failing returns false.
bool gltf_fail(GltfReader *reader, const char *format, ...) ORR_PRINTF(2, 3);
void gltf_warn(GltfReader *reader, const char *format, ...) ORR_PRINTF(2, 3);

/// Lists the component, and gives `value`, its member of `values`, the defaults.
void gltf_add(const GltfReader *reader, GltfValues *values, OrrComponent component, void *value);
/// NULL if it isn't listed.
const void *gltf_values_find(const GltfValues *values, OrrComponent component);

/// Checks an index into a kind's array. NULL gives GLTF_NONE, as does a fault.
uint32_t gltf_read_index(GltfReader *reader, const JsonValue *index, GltfKind kind);
OrrEntity gltf_read_entity(GltfReader *reader, const JsonValue *index, GltfKind kind);
JsonValue *gltf_read_object(GltfReader *reader, const JsonValue *index, GltfKind kind);
/// The member, or NULL. One of another type is a failure.
JsonValue *gltf_read_member(GltfReader *reader, const JsonValue *json, const char *key,
                            JsonType type);
/// A size or offset. GLTF_REQUIRED for `fallback` makes its absence a failure.
size_t gltf_read_size(GltfReader *reader, const JsonValue *json, const char *key, size_t fallback);
#define GLTF_REQUIRED SIZE_MAX
/// The position of the string among `options`, which end in NULL. Zero if it is absent.
uint32_t gltf_read_option(GltfReader *reader, const JsonValue *json, const char *const *options);
/// A list of floats, held.
OrrBlob *gltf_read_weights(GltfReader *reader, const JsonValue *json);

/// A float, or an array of them, that goes straight between JSON and a struct.
typedef struct GltfNumber {
    const char *path; ///< NULL ends a table.
    size_t offset;
    uint32_t count;
    float absent;   ///< What glTF takes each to be when the JSON is silent.
    float min, max; ///< What glTF allows, unless the two are equal.
    bool required;
} GltfNumber;

void gltf_read_numbers(GltfReader *reader, const JsonValue *json, const GltfNumber *table,
                       void *value);

/// Runs every codec of the kind.
void gltf_read_values(GltfReader *reader, GltfKind kind, const JsonValue *json, GltfValues *values);

// Accessors. The blobs last as long as the reader's maps.

typedef enum GltfFormat {
    GLTF_SCALARS, ///< Floats, however many the accessor has to an element.
    GLTF_INDICES, ///< uint32_t
    GLTF_POSITIONS,
    GLTF_NORMALS,
    GLTF_TANGENTS,
    GLTF_UVS,
    GLTF_COLORS, ///< Alpha is one if the accessor has none.
    GLTF_JOINTS,
    GLTF_WEIGHTS,
    GLTF_VEC3S,
    GLTF_VEC4S,
    GLTF_MATRICES,
    GLTF_TIMES,
} GltfFormat;

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE = 5121,
    GLTF_SHORT = 5122,
    GLTF_UNSIGNED_SHORT = 5123,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT = 5126,
};

/// Four-byte numbers to an element.
size_t gltf_format_width(GltfFormat format);
/// Elements in a blob.
size_t gltf_format_count(GltfFormat format, const OrrBlob *blob);

/// Checks that a view, and its compressed form if any, lie within their buffers.
void gltf_check_view(GltfReader *reader, const JsonValue *view);
/// The part of a view that says how it is compressed, or NULL.
JsonValue *gltf_view_compression(const JsonValue *view);
/// A view's bytes, decompressed.
GltfBytes gltf_read_view(GltfReader *reader, const JsonValue *index);
OrrBlob *gltf_read_accessor(GltfReader *reader, const JsonValue *index, GltfFormat format);
/// Maps the gltf_blob_key of each blob that was decoded on opening to its accessor.
void gltf_list_decoded(const GltfFile *file, Map *accessors);
uint64_t gltf_blob_key(const OrrBlob *blob, GltfFormat format);

/// A primitive's Draco data, decoded only if a blob is wanted that isn't yet known.
typedef struct GltfDraco {
    const JsonValue *view;
    AssetDraco *mesh; ///< The caller destroys it.
} GltfDraco;

/// `id` names the attribute within the data, unless the format is GLTF_INDICES.
OrrBlob *gltf_read_draco(GltfReader *reader, GltfDraco *draco, const JsonValue *accessor,
                         uint32_t id, GltfFormat format);
/// Fails if the object has an extension that the file requires and that we don't know.
bool gltf_check_decodable(GltfReader *reader, const JsonValue *json);
