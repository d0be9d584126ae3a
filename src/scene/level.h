/// The numbers of the components that levels are built from. Each area's own header has its
/// structs.
#pragma once

#include "scene/lighting.h"

/// They follow the components of lighting.h, in the order that scene_level_register adds them.
enum {
    SCENE_GENERATED = SCENE_REFLECTION_PROBE + 1,
    SCENE_CLIP_SETTINGS,
    SCENE_KEY_MODES,

    // Brushes
    SCENE_BRUSH,
    SCENE_SURFACES,
    SCENE_BRUSH_GEOMETRY,
    SCENE_BRUSH_CELL,

    // Terrain
    SCENE_TERRAIN,
    SCENE_TILE,

    // Zones and gameplay pieces
    SCENE_ZONE,
    SCENE_TRIGGER_ZONE,
    SCENE_WATER_ZONE,
    SCENE_LADDER_ZONE,
    SCENE_VISIBILITY_ZONE,
    SCENE_WIND,
    SCENE_WEATHER,
    SCENE_CHARACTER_MEDIUM,
    SCENE_LEVEL_SETTINGS,
    SCENE_PLAYER_START,
    SCENE_PLAYER_CONTROL,
    SCENE_PAWN_SPAWNER,
    SCENE_ITEM_PICKUP,
    SCENE_PATH_NODE,
    SCENE_PATH_FOLLOWER,
    SCENE_LEVEL_PORTAL,

    // Water, billboards and particles
    SCENE_WATER,
    SCENE_WATER_STAND_IN,
    SCENE_BILLBOARD,
    SCENE_PARTICLES,

    SCENE_LEVEL_END,
};

/// On a model that is made from another entity's components. See level/level.h.
typedef struct SceneGenerated {
    OrrEntity source;
    uint32_t slot;
    uint32_t stamp_low, stamp_high;
} SceneGenerated;

/// A part of scene_register.
void scene_level_register(OrrRegistry *registry);
