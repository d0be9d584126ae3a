#version 450

layout(binding = 12) uniform sampler2D image;
layout(push_constant) uniform Constants { float level; };
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
    color = textureLod(image, uv, level);
}
