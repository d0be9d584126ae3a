/// Masonry and ground. All of these tile.
#include "art.h"

/// Courses of blocks, whose widths vary.
typedef struct Masonry {
    int courses, blocks;
    uint32_t dark, light, joint, stain;
} Masonry;

typedef struct Block {
    float shade;  ///< The same all over one block.
    float height; ///< From 0 in a joint to 1 on the face.
} Block;

static float joint_at(const Masonry *masonry, int course, int index) {
    return (float)index + 0.5f * chance((index + masonry->blocks) % masonry->blocks, course, 1);
}

static Block block_at(const Masonry *masonry, float u, float v) {
    float y = (v - floorf(v)) * (float)masonry->courses;
    int course = (int)y;
    float x = u * (float)masonry->blocks + (course % 2 ? 1.5f : 1);
    int index = (int)x - (x < joint_at(masonry, course, (int)x));
    float across =
        fminf(x - joint_at(masonry, course, index), joint_at(masonry, course, index + 1) - x) /
        (float)masonry->blocks;
    float down = (0.5f - fabsf(y - (float)course - 0.5f)) / (float)masonry->courses;
    float inside = across * down / (hypotf(across, down) + 1e-6f); // Rounds the corners.
    float wear = noise(u, v, 20, 2);
    return (Block){chance(index % masonry->blocks, course, 2),
                   glm_smoothstep(0, 0.003f + 0.011f * wear * wear, inside)};
}

static vec3s masonry_color(const void *user, float u, float v) {
    const Masonry *masonry = user;
    Block block = block_at(masonry, u, v);
    vec3s color = blend(rgb(masonry->dark), rgb(masonry->light),
                        0.6f * block.shade + 0.6f * noise(u + block.shade, v, 10, 4) - 0.1f);
    color = blend(color, rgb(masonry->stain), glm_smoothstep(0.55f, 1.1f, noise(u, v, 4, 4)));
    return blend(rgb(masonry->joint), color, 0.15f + block.height);
}

static float masonry_height(const Masonry *masonry, float u, float v) {
    Block block = block_at(masonry, u, v);
    return block.height * (0.6f + 0.7f * noise(u + block.shade, v, 14, 2));
}

static vec3s masonry_normal(const void *user, float u, float v) {
    const float step = 1.0f / 512;
    float here = masonry_height(user, u - step, v - step);
    float rightwards = masonry_height(user, u + step, v - step) - here;
    float downwards = masonry_height(user, u - step, v + step) - here;
    vec3s normal = glms_vec3_normalize((vec3s){{-rightwards, downwards, 1.6f}});
    return glms_vec3_adds(glms_vec3_scale(normal, 0.5f), 0.5f);
}

typedef struct Ground {
    uint32_t dark, light, fleck;
} Ground;

static vec3s ground_color(const void *user, float u, float v) {
    const Ground *ground = user;
    vec3s color = blend(rgb(ground->dark), rgb(ground->light),
                        glm_smoothstep(0.25f, 0.75f, noise(u, v, 3, 6)));
    float grain = noise(u, v, 100, 2);
    color = blend(color, rgb(ground->fleck), 0.6f * glm_smoothstep(0.55f, 0.8f, grain));
    return glms_vec3_scale(color, 0.88f + 0.12f * glm_smoothstep(0.2f, 0.45f, grain));
}

bool make_textures(OrrError *error) {
    static const Masonry wall = {8, 4, 0xc79c68, 0xecd2a2, 0x8a6a4a, 0x9c8f58};
    static const Masonry paving = {5, 4, 0xc4a478, 0xe8d0a0, 0x6a7038, 0x8a9458};
    static const Ground grass = {0x527f2e, 0x86a23c, 0x9cb54a};
    static const Ground earth = {0xa98454, 0xc4a26e, 0xdcc494};
    static const Ground rock = {0x77706a, 0x9d907e, 0x66705a};
    return paint_picture("textures/wall.png", 512, 512, masonry_color, &wall, error) &&
           paint_picture("textures/wall_normal.png", 256, 256, masonry_normal, &wall, error) &&
           paint_picture("textures/paving.png", 512, 512, masonry_color, &paving, error) &&
           paint_picture("textures/paving_normal.png", 256, 256, masonry_normal, &paving, error) &&
           paint_picture("textures/grass.png", 256, 256, ground_color, &grass, error) &&
           paint_picture("textures/earth.png", 256, 256, ground_color, &earth, error) &&
           paint_picture("textures/rock.png", 256, 256, ground_color, &rock, error);
}
