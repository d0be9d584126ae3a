#version 450

layout(local_size_x = 4) in;
layout(constant_id = 0) const uint factor = 0;
layout(binding = 4) buffer Numbers { uint numbers[]; };

void main() {
    numbers[gl_GlobalInvocationID.x] *= factor;
}
