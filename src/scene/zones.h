/// Where zones are, and what a setting comes to at a point. All of it goes by placements.
#pragma once

#include "scene/pieces.h"

/// A zone in world space. Shear is lost, and a sphere takes the largest scale.
typedef struct SceneZone {
    OrrEntity node;
    OrrZone settings;
    vec3s center, axes[3], half_size;
    OrrId id; ///< Breaks ties.
} SceneZone;

/// Zeroed is empty. Free it with base_array_free.
typedef BASE_ARRAY(SceneZone) SceneZones;

/// Returns false if the node has no zone.
bool scene_zone_of(const OrrWorld *world, OrrEntity node, SceneZone *zone);
/// To its edge, and negative inside.
float scene_zone_distance(const SceneZone *zone, vec3s point);
/// 1 inside, and falling smoothly to 0 across its blend. A disabled zone has none.
float scene_zone_weight(const SceneZone *zone, vec3s point);

/// Replaces `zones` with the active scene's enabled ones that have the component. Each wins over
/// those before it.
void scene_zones_gather(OrrWorld *world, OrrComponent component, SceneZones *zones);
/// The winner of those that come within `reach` of the point, or NULL.
const SceneZone *scene_zones_find(const SceneZones *zones, vec3s point, float reach);
/// Moves `value` towards each zone's, by its weight at the point. Returns whether any had some.
bool scene_zones_blend(const OrrWorld *world, const SceneZones *zones, OrrComponent component,
                       vec3s point, void *value);
/// Floats move that share of the way, and other fields change half way. It must have no blobs.
void scene_value_blend(const OrrComponentDesc *desc, void *value, const void *goal, float share);

/// What the active scene and those zones make of the wind at a point.
OrrWind scene_wind_at(const OrrWorld *world, const SceneZones *winds, vec3s point);
