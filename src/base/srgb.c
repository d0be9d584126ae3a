#include "base/srgb.h"

#include <math.h>

float base_srgb_decode(float encoded) {
    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

float base_srgb_encode(float linear) {
    return linear <= 0.0031308f ? linear * 12.92f : 1.055f * powf(linear, 1 / 2.4f) - 0.055f;
}

void base_srgb_table(float linear[256]) {
    for (int i = 0; i < 256; i++) {
        linear[i] = base_srgb_decode((float)i / 255);
    }
}
