/// Between linear light and the sRGB encoding. Both go from 0 to 1.
#pragma once

float base_srgb_decode(float encoded);
float base_srgb_encode(float linear);
/// The linear value of each byte, for decoding a whole image.
void base_srgb_table(float linear[256]);
