#version 450
#define SAMPLES 4
#include "render/passes/pyramid.glsl"
