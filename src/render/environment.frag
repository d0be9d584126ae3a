#version 450
// Blurs a panorama by the GGX lobe, seen head on. Each sample reads a level about as coarse as
// the gaps between samples, so a few of them give no noise.
#include "render/common.glsl"

layout(binding = BIND_SOURCE) uniform sampler2D panorama;
layout(push_constant) uniform Constants {
    float roughness;
    uint sample_count;
};
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    // The end rows are the poles themselves, or a level floor would flicker between columns.
    bool at_pole = min(uv.y, 1 - uv.y) < dFdy(uv.y);
    float around = at_pole ? 0.0 : (uv.x - 0.5) * 2 * PI;
    float down = (at_pole ? round(uv.y) : uv.y) * PI;
    vec3 normal = vec3(sin(down) * cos(around), cos(down), sin(down) * sin(around));
    vec3 tangent = vec3(-sin(around), 0, cos(around));
    mat3 basis = mat3(tangent, cross(normal, tangent), normal);

    float width = textureSize(panorama, 0).x;
    float texel_angle = 2 * PI / width;
    float finest = log2(dFdx(uv.x) * width);
    float alpha2 = max(pow(roughness, 4), 1e-10);
    vec4 sum = vec4(0);
    for (uint i = 0; i < unfolded(sample_count, uint(gl_FragCoord.x)); i++) {
        float share = (i + 0.5) / sample_count;
        float spread = 1 - share + alpha2 * share;
        float cos2 = (1 - share) / spread;
        float sine = 2 * sqrt(cos2 * max(1 - cos2, 0));
        float turn = i * 2.39996323; // The golden angle.
        vec3 light = vec3(sine * cos(turn), sine * sin(turn), 2 * cos2 - 1);

        float density = spread * spread / (4 * PI * alpha2);
        float level = log2(inversesqrt(sample_count * density) / texel_angle);
        vec3 radiance = textureLod(panorama, panorama_uv(basis * light), max(level, finest)).rgb;
        sum += vec4(radiance, 1) * max(light.z, 0);
    }
    color = sum / sum.w;
}
