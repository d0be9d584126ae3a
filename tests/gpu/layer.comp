#version 450

layout(local_size_x = 1) in;
layout(constant_id = 2) const uint layer = 0;
layout(binding = 12) uniform sampler2DArray layers;
layout(binding = 24, rgba8) writeonly uniform image2D result;

void main() {
    imageStore(result, ivec2(0), texelFetch(layers, ivec3(0, 0, layer), 1));
}
