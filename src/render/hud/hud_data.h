/// What the interface's C and GLSL must agree on.
#ifndef RENDER_HUD_DATA_H
#define RENDER_HUD_DATA_H

#include "render/shader_data.h"

#define BIND_HUD_QUADS 4
#define BIND_HUD_SOURCE 12

/// Rectangles are left, top, right and bottom.
SHADER_STRUCT(ShaderHudQuad) {
    vec4s rect, clip; ///< In pixels.
    vec4s region;     ///< Of the source.
    vec4s shape;      ///< Radius, border and softness, and 1 if it has a source.
    uint32_t color, border_color;
    uint32_t unused[2];
};

SHADER_STRUCT(ShaderHudDraw) {
    float width, height;
    uint32_t first;
};

#endif
