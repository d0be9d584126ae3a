/// The shape of a world that holds a document:
///
///     root                     SCENE_DOCUMENT
///       scenes                 a library
///         scene > node > ...
///       models > model > primitive
///       materials > material   and so on, for each SceneLibrary
#pragma once

#include "scene/components.h"

typedef enum SceneLibrary {
    SCENE_SCENES,
    SCENE_LOOSE_NODES, ///< Nodes that are in no scene.
    SCENE_MODELS,
    SCENE_MATERIALS,
    SCENE_TEXTURES,
    SCENE_IMAGES,
    SCENE_SKINS,
    SCENE_CLIPS,
    SCENE_LIBRARY_COUNT,
} SceneLibrary;

/// Ids up to this one belong to the root and the libraries.
#define SCENE_LAST_RESERVED_ID 255

/// Creates the root and its empty libraries, in a world that has none. There is no scene yet.
void scene_create_root(OrrWorld *world);
/// Appends a scene, and makes it active if none is.
OrrEntity scene_create_scene(OrrWorld *world, const char *name);
/// Appends a node with an identity transform.
OrrEntity scene_create_node(OrrWorld *world, OrrEntity parent, const char *name);
/// Appends a named entity that holds `value` to a library.
OrrEntity scene_create_in(OrrWorld *world, SceneLibrary library, const char *name, OrrValue value);

OrrEntity scene_root(const OrrWorld *world);
OrrEntity scene_library(const OrrWorld *world, SceneLibrary library);
OrrEntity scene_active(const OrrWorld *world);

/// Room for a name that scene_label has to make up.
typedef struct SceneLabel {
    char text[40];
} SceneLabel;

/// The entity's name or, if it has none, one like "node_12" or "material_0", held in `storage`.
/// An unnamed image or texture takes the name of its file, if it has one.
const char *scene_label(const OrrWorld *world, OrrEntity entity, SceneLabel *storage);
