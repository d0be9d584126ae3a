/// What C and GLSL must agree on about terrain. See scene/terrain.h.
#ifndef RENDER_TERRAIN_DATA_H
#define RENDER_TERRAIN_DATA_H

// A tile's place in its page holds its heights, and then its weights.
#define TILE_SIDE 65
#define TILE_SPAN 67
#define TILE_HEIGHT_STEPS 1024

// A tile's instance has these for a pose. The first three take the place of its part's own.
#define TILE_CENTER 0u
#define TILE_EXTENT 1u
#define TILE_PIXEL_SIZES 2u
#define TILE_LAYOUT 3u // Its first sample's x and z, its spacing, and its first word in the page.
#define TILE_POSE_SIZE 4u

// A terrain's surface has these maps, one of each for each layer, and none of the others.
#define TERRAIN_LAYERS 4
#define MAP_LAYER_COLOR 19
#define MAP_LAYER_NORMAL 23
#define MAP_LAYER_METALLIC_ROUGHNESS 27
#define MAP_LAYER_BITS(first) (0xfu << (first))

// And these parameters.
#define LAYER_COLOR 0
#define LAYER_FACTORS 4 // Metallic, roughness, the scale of its normals, and whether they lack Z.

#endif
