// Reads a texture for the frame debugger. The file that includes this defines fetch(), which gives
// the bits of a texel of its type, and value_of().

// The values of Task in look.c.
const uint TASK_DRAW = 0;
const uint TASK_RANGE = 1;
const uint TASK_TEXEL = 2;
layout(constant_id = 0) const uint task = TASK_DRAW;

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 4) buffer Result { uint result[4]; };
layout(binding = 24, rgba8) uniform writeonly image2D picture;
layout(push_constant) uniform Constants {
    vec4 channels; // 1 for each that is chosen.
    ivec2 size;
    vec2 origin;
    float texels_to_pixel, black, white, encode;
    int level, first_sample, sample_count;
    float skips_zero;
};

uvec4 fetch(ivec2 texel);
vec4 value_of(uvec4 bits);

// Numbers in the order of floats, for atomics.
uint ordered(float value) {
    uint bits = floatBitsToUint(value);
    return (bits >> 31) != 0 ? ~bits : bits | 0x80000000u;
}

void draw(ivec2 pixel) {
    ivec2 texel = ivec2(floor(origin + (vec2(pixel) + 0.5) * texels_to_pixel));
    vec4 value = mix(vec4(0), value_of(fetch(clamp(texel, ivec2(0), size - 1))), bvec4(channels));
    vec4 shown = clamp((value - black) / (white - black), 0, 1) * channels;
    float alone = float(dot(channels, vec4(1)) == 1);
    vec3 color = mix(shown.rgb, vec3(dot(shown, vec4(1))), alone);
    vec3 curve = mix(1.055 * pow(color, vec3(1 / 2.4)) - 0.055, 12.92 * color,
                     lessThan(color, vec3(0.0031308)));
    color = any(isnan(value)) || any(isinf(value)) ? vec3(1, 0, 1) : mix(color, curve, encode);
    bool inside = all(greaterThanEqual(texel, ivec2(0))) && all(lessThan(texel, size));
    imageStore(picture, pixel, inside ? vec4(color, 1) : vec4(0));
}

// Each invocation takes a square of 8 texels a side, so that there are few atomics.
void measure(ivec2 corner) {
    uint least = ~0u, most = 0;
    for (int y = corner.y; y < min(corner.y + 8, size.y); y++) {
        for (int x = corner.x; x < min(corner.x + 8, size.x); x++) {
            vec4 value = value_of(fetch(ivec2(x, y)));
            for (int i = 0; i < 4; i++) {
                bool counts = channels[i] > 0 && !isnan(value[i]) && !isinf(value[i]) &&
                              (value[i] != 0 || skips_zero == 0);
                least = min(least, counts ? ordered(value[i]) : ~0u);
                most = max(most, counts ? ordered(value[i]) : 0);
            }
        }
    }
    atomicMin(result[0], least);
    atomicMax(result[1], most);
}

void main() {
    ivec2 id = ivec2(gl_GlobalInvocationID.xy);
    if (task == TASK_DRAW && all(lessThan(id, imageSize(picture)))) {
        draw(id);
    } else if (task == TASK_RANGE) {
        measure(id * 8);
    } else if (task == TASK_TEXEL && id.y == 0 && id.x < 4) {
        result[id.x] = fetch(clamp(ivec2(origin), ivec2(0), size - 1))[id.x];
    }
}
