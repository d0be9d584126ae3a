#version 450
#include "render/common.glsl"
#include "render/display.glsl"

layout(binding = BIND_ENVIRONMENT) uniform sampler2D panorama;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 sun(vec3 direction) {
    float apart = distance(direction, frame.to_sun.xyz);
    float glow = 0.0003 / (0.002 + apart * apart) + 10 * (1 - smoothstep(0.010, 0.016, apart));
    return frame.sun_color.rgb * glow * smoothstep(-0.03, 0.01, direction.y);
}

void main() {
    // Parallel rays would all see one colour, so an orthographic view borrows a lens for its sky.
    vec2 extent = view_extent(1) * mix(0.4 / frame.up.w, 1.0, frame.eye.w > 0);
    vec2 slope = (uv * 2 - 1) * extent;
    vec3 direction = normalize((frame.forward + frame.right * slope.x - frame.up * slope.y).xyz);
    vec3 radiance = textureLod(panorama, panorama_uv(direction), 0).rgb;
    if (HAS(VARIANT_SUN)) {
        radiance += sun(direction);
    }
    color = vec4(display(radiance), 1);
}
