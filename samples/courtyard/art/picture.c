/// Colour, noise and PNG files.
#include "art.h"
#include "asset/image.h"
#include "base/hash.h"

vec3s rgb(uint32_t color) {
    return (vec3s){
        {(float)(color >> 16) / 255, (float)(color >> 8 & 255) / 255, (float)(color & 255) / 255}};
}

vec3s blend(vec3s from, vec3s to, float share) {
    return glms_vec3_lerpc(from, to, share);
}

float chance(int x, int y, int seed) {
    uint64_t key = (uint64_t)seed << 44 ^ (uint64_t)(uint32_t)y << 22 ^ (uint32_t)x;
    return (float)(base_hash_mix(key + 1) >> 40) * 0x1p-24f;
}

static float octave(float u, float v, int cells) {
    float x = (u - floorf(u)) * (float)cells, y = (v - floorf(v)) * (float)cells;
    int left = (int)x % cells, top = (int)y % cells;
    int right = (left + 1) % cells, bottom = (top + 1) % cells;
    float across = glm_smooth(x - floorf(x)), down = glm_smooth(y - floorf(y));
    return glm_lerp(glm_lerp(chance(left, top, cells), chance(right, top, cells), across),
                    glm_lerp(chance(left, bottom, cells), chance(right, bottom, cells), across),
                    down);
}

float noise(float u, float v, int cells, int octaves) {
    float sum = 0, total = 0;
    for (int i = 0; i < octaves; i++) {
        float weight = 1 / (float)(1 << i);
        sum += weight * octave(u, v, cells << i);
        total += weight;
    }
    return sum / total;
}

bool paint_picture(const char *path, uint32_t width, uint32_t height, Painter *painter,
                   const void *user, OrrError *error) {
    Buffer pixels = {0};
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *pixel = base_buffer_extend(&pixels, width * 4);
        for (uint32_t x = 0; x < width; x++, pixel += 4) {
            vec3s color =
                painter(user, ((float)x + 0.5f) / (float)width, ((float)y + 0.5f) / (float)height);
            for (int i = 0; i < 3; i++) {
                pixel[i] = (uint8_t)(glm_clamp_zo(color.raw[i]) * 255 + 0.5f);
            }
            pixel[3] = 255;
        }
    }
    bool saved =
        asset_image_save_png(&(AssetImage){width, height, (uint8_t *)pixels.data}, path, error);
    base_buffer_free(&pixels);
    return saved;
}
