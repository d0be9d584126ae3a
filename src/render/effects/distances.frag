#version 450
#define SAMPLES 1
#include "render/effects/distances.glsl"
