/// Texture coordinates and normals on a brush's sides. Positions are in its parent's space.
#pragma once

#include "level/brush/solid.h"

typedef struct BrushMapping {
    const BrushSolid *solid;
    SceneSurface surface;
    vec3s normal; ///< The way that the visible face looks.
    bool is_round;
    vec3s origin, right, down; ///< Of a flat side's texture, before its surface turns it.
    float heading;             ///< Of a round side's facet.
    float cosine, sine;
} BrushMapping;

BrushMapping brush_mapping(const BrushSolid *solid, const BrushSide *side,
                           const SceneSurface *surface);
vec2s brush_mapping_uv(const BrushMapping *mapping, vec3s position);
vec3s brush_mapping_normal(const BrushMapping *mapping, vec3s position);

/// Sets the scale and pan with which one repeat covers surface `index`.
void brush_surface_fit(BrushSolid *solid, uint32_t index, SceneSurface *surface);
/// Sets the rotation and pan with which `surface`, on `solid`, shows its texture just where `was`
/// did on `old`. The solids may differ in size, but not in the way that the surface faces.
void brush_surface_hold(BrushSolid *old, const SceneSurface *was, BrushSolid *solid, uint32_t index,
                        SceneSurface *surface);
