#version 450

layout(location = 0) in vec2 position;
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 color;

layout(push_constant) uniform Constants {
    vec2 target_size;
    vec2 texel_size;
    float channel;
};

layout(location = 0) out vec2 out_uv;
layout(location = 1) out vec4 out_color;

void main() {
    out_uv = texel * texel_size;
    out_color = color;
    gl_Position = vec4(position / target_size * 2 - 1, 0, 1);
}
