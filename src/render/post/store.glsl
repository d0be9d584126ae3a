// How a stage ends. Between stages, colours are display-encoded and premultiplied.

layout(binding = BIND_POST_OUTLINE) uniform sampler2D outline;
layout(binding = BIND_POST_RESULT, rgba8) writeonly uniform image2D result;

const vec3 selected_color = vec3(0.95, 0.45, 0.10);
const vec3 active_color = vec3(1.00, 0.68, 0.25);

vec2 pixel_uv() {
    return (PIXEL + 0.5) / imageSize(result);
}

// A pixel is on the line if it is outside a mask and near some that are inside. How many are near
// tells how far off the edge is, which smooths both sides of the line.
vec4 add_outline(vec4 color) {
    const vec2 ring[] = {{1, 0}, {0.707, 0.707}, {0, 1}, {-0.707, 0.707}};
    vec2 uv = pixel_uv();
    vec2 reach = post.outline_reach / imageSize(result);
    vec2 near = vec2(0);
    for (int i = 0; i < ring.length(); i++) {
        near += textureLod(outline, uv + ring[i] * reach, 0).rg;
        near += textureLod(outline, uv - ring[i] * reach, 0).rg;
    }
    vec2 inside = textureLod(outline, uv, 0).rg;
    vec2 line = clamp(mix(near * 0.8, (6.6 - near) / 2.4, inside), 0, 1);
    return mix(mix(color, vec4(selected_color, 1), line.x), vec4(active_color, 1), line.y);
}

// Strongest in the middle tones, as film's is.
vec3 add_grain(vec4 color) {
    uint bits = PIXEL.x * 0x9e3779b1u + PIXEL.y * 0x7feb352du + post.seed;
    bits = (bits ^ bits >> 16) * 0x85ebca6bu;
    bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
    bits ^= bits >> 16;
    float noise = (float(bits >> 16) - float(bits & 0xffffu)) / 65535;
    float level = clamp(dot(color.rgb, LUMINANCE), 0, color.a);
    return color.rgb + noise * post.grain * 0.4 * sqrt(level * (color.a - level));
}

void store(vec4 color) {
    if (HAS(POST_GRAIN)) {
        color.rgb = add_grain(color);
    }
    if (HAS(POST_OUTLINE)) {
        color = add_outline(color);
    }
    if (HAS(POST_LAST)) {
        color.rgb /= max(color.a, 1e-6);
    }
    if (all(lessThan(PIXEL, imageSize(result)))) {
        imageStore(result, PIXEL, color);
    }
}
