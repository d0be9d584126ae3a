#version 450
#define SAMPLES 4
#include "render/post/bright.glsl"
