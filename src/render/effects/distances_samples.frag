#version 450
#define SAMPLES 4
#include "render/effects/distances.glsl"
