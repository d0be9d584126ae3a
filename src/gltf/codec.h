/// Codecs: each maps a part of an object's JSON to components, and back. An extension is
/// supported by adding a row to the table in codec.c.
#pragma once

#include "gltf/writer.h"

typedef struct GltfCodec {
    const char *extension; ///< NULL for glTF's core, which runs first.
    GltfKind kind;
    /// Given the object's JSON or, for an extension, the extension's if the object has it.
    void (*read)(GltfReader *reader, const JsonValue *json, GltfValues *values);
    /// Runs for every object of the kind, since it may have to add or remove its JSON.
    void (*write)(GltfWriter *writer, const GltfObject *object);
} GltfCodec;

extern const GltfCodec gltf_node_codec, gltf_visibility_codec, gltf_instancing_codec;
extern const GltfCodec gltf_scene_codec, gltf_document_codec;
extern const GltfCodec gltf_light_codec, gltf_camera_codec;
extern const GltfCodec gltf_material_codec, gltf_unlit_codec, gltf_emissive_strength_codec;
extern const GltfCodec gltf_layers_codec, gltf_variants_codec;
extern const GltfCodec gltf_texture_codec, gltf_image_codec;
extern const GltfCodec gltf_mesh_codec, gltf_primitive_codec, gltf_skin_codec;
extern const GltfCodec gltf_animation_codec, gltf_channel_codec;
extern const GltfCodec gltf_node_emitter_codec, gltf_scene_emitter_codec;
extern const GltfCodec gltf_tile_codec;

/// Adds the mesh that stands for a terrain, and returns its index. GLTF_NONE for any other node.
uint32_t gltf_write_terrain_mesh(GltfWriter *writer, OrrEntity node);

/// Whether a primitive's attribute of that name is read into the world.
bool gltf_attribute_known(const char *name);
/// Whether gltf_layers_codec, which stands for many extensions, has one of that name.
bool gltf_layer_known(const char *extension);
/// The "component.field" of a layer that a JSON pointer from a material leads to, or zero.
OrrName gltf_layer_field(const OrrRegistry *registry, const char *pointer);
/// The reverse, for a layer's own factors, or NULL.
const char *gltf_layer_pointer(Arena *arena, const OrrRegistry *registry, OrrName field);
/// Whether a codec of the kind, or one of our own extensions, has that name.
bool gltf_codec_exists(GltfKind kind, const char *extension);

// JSON that no codec knows, on nodes and materials (unknown.c).

void gltf_read_unknown(GltfReader *reader, GltfKind kind, const JsonValue *json,
                       GltfValues *values);
void gltf_write_unknown(GltfWriter *writer, GltfKind kind, const GltfObject *object);

/// Given a node's extensions. It is no codec, since nothing is written back (physics.c).
void gltf_read_physics(GltfReader *reader, const JsonValue *extensions, GltfValues *values);

// ORRERY_components (components.c).

/// Applies the extension's JSON to an entity, once every entity exists. First call it for all
/// with `add_only`, so that references find the components that their targets must have.
void gltf_apply_components(GltfReader *reader, OrrWorld *world, OrrEntity entity,
                           const JsonValue *json, bool add_only);
/// Records whatever the object's JSON doesn't say about its entity.
void gltf_write_components(GltfWriter *writer, GltfKind kind, const GltfObject *object);
/// Where an object of the kind holds that JSON.
const char *gltf_components_path(GltfKind kind);

// ORRERY_identity (identity.c).

typedef struct GltfIdText {
    char text[17];
} GltfIdText;

GltfIdText gltf_id_text(OrrId id);
/// Zero if it isn't an id.
OrrId gltf_read_id(const JsonValue *json);
bool gltf_is_stand_in(const JsonValue *json);
/// Call it for every object of a kind, in order. One with no entity is marked as a stand-in.
void gltf_write_identity(GltfWriter *writer, GltfKind kind, const GltfObject *object);
void gltf_apply_order(GltfReader *reader, OrrWorld *world);
void gltf_write_order(GltfWriter *writer);

// What the codecs do for the rest of saving.

/// Fills `children` with the node's, in the output. Call it for stand-ins too.
void gltf_list_children(const GltfWriter *writer, const GltfObject *node, IndexArray *children);
/// Makes the object the least that glTF allows of its kind.
void gltf_write_blank_primitive(GltfWriter *writer, JsonValue *json);
void gltf_write_blank_channel(GltfWriter *writer, JsonValue *animation, JsonValue *json);
/// Takes KHR_animation_pointer off the channels whose targets are gone, and saves as a component
/// any target that opening would no longer find.
void gltf_drop_stale_pointers(GltfWriter *writer);
/// Adds a SCENE_POINTER, if the JSON pointer names something that can be played.
void gltf_read_pointer(GltfReader *reader, const char *text, GltfValues *values);
/// The JSON pointer to a field in the output, once that has its objects, or NULL. It is glTF's own
/// if there is one, and else leads into ORRERY_components.
const char *gltf_make_pointer(GltfWriter *writer, const ScenePointer *pointer);
/// Whether the object that holds what a JSON pointer names exists, and isn't a stand-in.
bool gltf_pointer_resolves(Arena *arena, const JsonValue *json, const char *pointer);
