#version 450
#include "render/effects/sprite.glsl"

#include "render/display.glsl"

// Light wraps round a sprite, which stands for something with no one side.
struct Surface {
    vec3 from_eye, normal, facing;
};
#define LIT_FROM_BEHIND true

vec3 reflect_light(Surface surface, vec3 to_light) {
    return vec3(0.6 + 0.3 * dot(surface.normal, to_light)) / PI;
}

vec3 lit_side(Surface surface, vec3 to_light) {
    return to_light;
}

#include "render/passes/lighting.glsl"

layout(push_constant) uniform Constants { ShaderSpriteDraw draw; };
layout(binding = BIND_DISTANCES) uniform sampler2D distances;
layout(location = 0) out vec4 result;

void main() {
    vec4 seen = sprite_color();
    if (HAS(SPRITE_SOFT)) {
        float behind = texelFetch(distances, ivec2(gl_FragCoord.xy), 0).x;
        seen.a *= smoothstep(0, draw.softness, behind - dot(from_eye, frame.forward.xyz));
    }
    if (!(seen.a > 0.002)) {
        discard;
    }
    if (HAS(SPRITE_LIT)) {
        vec3 bulge = 0.6 * (frame.right.xyz * corner.x + frame.up.xyz * corner.y);
        vec3 normal = normalize(bulge - frame.forward.xyz + vec3(0, 0.7, 0));
        seen.rgb *=
            ambient_irradiance(from_eye, normal) + direct_light(Surface(from_eye, normal, normal));
    }
    // What only adds light is dimmed by fog, and the fog's own light is already there.
    vec3 light = apply_fog(seen.rgb, from_eye) - draw.additive * apply_fog(vec3(0), from_eye);
    seen.a = min(seen.a, 1);
    result = vec4(display(light), 1 - draw.additive) * seen.a;
    float brightest = min(max(result.r, max(result.g, result.b)), 1);
    result.a = max(result.a, brightest * draw.over_nothing);
}
