/// Where a world keeps the files that it has instances of. See docs/prefabs.md.
///
///     shelf                  a second root, beside that of scene/library.h
///       source               SCENE_PREFAB_SOURCE
///         template           its nodes and skins, as the file has them
///         originals          its models, materials, textures and images, likewise
///         shared             the one instance of those, which every node draws with
///         clips              whose channels aim at the template
///       skin                 of an instance
///
/// Every part's id follows from its owner's id and its key, so no part needs an index.
#pragma once

#include "scene/library.h"

#define PREFAB_SHELF_ID SCENE_LAST_RESERVED_ID

typedef enum PrefabHolder {
    PREFAB_TEMPLATE = 1,
    PREFAB_ORIGINALS,
    PREFAB_SHARED,
    PREFAB_CLIPS,
} PrefabHolder;

/// None until it is made.
OrrEntity prefab_shelf(const OrrWorld *world);
OrrEntity prefab_make_shelf(OrrWorld *world);
OrrEntity prefab_holder(const OrrWorld *world, OrrEntity source, PrefabHolder holder);
/// Makes a source with nothing in it, under `id` if that is free.
OrrEntity prefab_make_source(OrrWorld *world, OrrId id, const ScenePrefabSource *value);
/// Appends them in order of id.
void prefab_list_sources(const OrrWorld *world, EntityArray *sources);
/// Appends the instances of a source, or with none of every source, in tree order.
void prefab_list_instances(const OrrWorld *world, OrrEntity source, EntityArray *instances);

/// Appends an instance's skins. Accepts any entity.
void prefab_list_skins(const OrrWorld *world, OrrEntity instance, EntityArray *skins);

OrrId prefab_part_id(OrrId owner, uint32_t key);
/// None if the owner has no such part.
OrrEntity prefab_find_part(const OrrWorld *world, OrrEntity owner, uint32_t key);
/// Zero for what is no part.
uint32_t prefab_key_of(const OrrWorld *world, OrrEntity part);
/// None for what is no part.
OrrEntity prefab_owner_of(const OrrWorld *world, OrrEntity part);
/// The template or originals that an instance mirrors, or none.
OrrEntity prefab_original_of(const OrrWorld *world, OrrEntity instance);
/// The entity itself if it is an instance, or else the instance that it is a part of, or none.
OrrEntity prefab_instance_of(const OrrWorld *world, OrrEntity entity);
/// Of an instance or any part, or none.
OrrEntity prefab_source_of(const OrrWorld *world, OrrEntity entity);
/// Whether it is on the shelf for reference alone, and so is never drawn, listed or edited.
bool prefab_is_pattern(const OrrWorld *world, OrrEntity entity);
/// The library that a part would be in if it were the document's own, or SCENE_LIBRARY_COUNT.
SceneLibrary prefab_library_for(const OrrWorld *world, OrrEntity part);

/// Like world_hash of the root, with the shared resources. It depends on no file's place.
uint64_t prefab_hash(const OrrWorld *world);
