/// The program that makes Courtyard's models, textures, skies and sounds in the working folder.
/// Colours are 0xRRGGBB in sRGB, lengths are metres, and angles are degrees.
#pragma once

#include "base/buffer.h"
#include "base/math.h"

bool make_models(OrrError *error);
bool make_textures(OrrError *error);
bool make_skies(OrrError *error);
bool make_sounds(OrrError *error);

// picture.c

/// Each channel from 0 to 1, and still in sRGB.
vec3s rgb(uint32_t color);
vec3s blend(vec3s from, vec3s to, float share);
/// From 0 to 1, and always the same for the same three numbers.
float chance(int x, int y, int seed);
/// Smooth noise from 0 to 1, which repeats when `u` or `v` grows by 1. The coarsest of its octaves
/// has `cells` bumps along a side.
float noise(float u, float v, int cells, int octaves);

/// Gives a picture's colour, with `u` and `v` from 0 to 1 and the origin at its top left.
typedef vec3s Painter(const void *user, float u, float v);
bool paint_picture(const char *path, uint32_t width, uint32_t height, Painter *painter,
                   const void *user, OrrError *error);
