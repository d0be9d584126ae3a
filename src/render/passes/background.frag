#version 450
#include "render/common.glsl"
#include "render/display.glsl"
#include "render/passes/lighting_common.glsl"

#include "render/passes/fog.glsl"

layout(binding = BIND_PANORAMA) uniform sampler2D panorama;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 sun(vec3 direction) {
    float apart = distance(direction, lighting.to_sun.xyz);
    float glow = 0.0003 / (0.002 + apart * apart) + 10 * (1 - smoothstep(0.010, 0.016, apart));
    return lighting.sun_color.rgb * glow * smoothstep(-0.03, 0.01, direction.y);
}

void main() {
    // Parallel rays would all see one colour, so an orthographic view borrows a lens for its sky.
    vec2 extent = view_extent(1) * mix(0.4 / frame.up.w, 1.0, frame.eye.w > 0);
    vec2 slope = (uv * 2 - 1) * extent;
    vec3 direction = normalize((frame.forward + frame.right * slope.x - frame.up * slope.y).xyz);
    vec3 radiance = textureLod(panorama, sky_uv(direction), 0).rgb * lighting.sky.rgb;
    if (LIGHTING(LIGHTING_SUN)) {
        radiance += sun(direction);
    }
    if (LIGHTING(LIGHTING_FOG)) {
        radiance = mix(radiance, fog_light(direction), fog_cover(0, direction, 1e6));
    }
    color = vec4(display(radiance), 1);
}
