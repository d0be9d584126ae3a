/// Loads a sky's file as a panorama, whether it is one or holds the six faces of a cube.
#include "render/lights.h"

#include "base/math.h"
#include "base/path.h"

#include <string.h>

#define SKY_TYPE "sky"
#define WIDEST_PANORAMA 8192u

/// Faces come in the order +X, -X, +Y, -Y, +Z, -Z, each at a cell of some image.
typedef struct Cube {
    const AssetImage *images[6];
    const uint8_t (*cells)[2];
    uint32_t side;
    bool last_is_turned; ///< -Z is upside down, as at the foot of an upright cross.
} Cube;

static const struct {
    uint32_t columns, rows;
    uint8_t cells[6][2];
} layouts[] = {
    {4, 3, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}}},
    {3, 4, {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {1, 3}}},
    {6, 1, {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {4, 0}, {5, 0}}},
    {1, 6, {{0, 0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}}},
};

static vec4s face_pixel(const Cube *cube, size_t face, float x, float y) {
    const AssetImage *image = cube->images[face];
    float last = (float)cube->side - 1;
    size_t column = (size_t)cube->cells[face][0] * cube->side + (size_t)glm_clamp(x, 0, last);
    size_t row = (size_t)cube->cells[face][1] * cube->side + (size_t)glm_clamp(y, 0, last);
    size_t first = (row * image->width + column) * 4;
    vec4s color;
    for (size_t i = 0; i < 4; i++) {
        color.raw[i] =
            image->radiance ? image->radiance[first + i] : (float)image->pixels[first + i];
    }
    return color;
}

/// A cube map's own axes are left-handed, so its +Z is the world's -Z: ahead, and not mirrored.
static vec4s cube_color(const Cube *cube, vec3s direction) {
    float x = direction.x, y = direction.y, z = -direction.z;
    vec3s size = glms_vec3_abs(direction);
    size_t axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    size_t face = 2 * axis + ((const float[]){x, y, z}[axis] < 0);
    const vec2s planes[] = {{{-z, -y}}, {{z, -y}}, {{x, z}}, {{x, -z}}, {{x, -y}}, {{-x, -y}}};
    float half = (float)cube->side / 2, sign = face == 5 && cube->last_is_turned ? -1 : 1;
    vec2s at =
        glms_vec2_adds(glms_vec2_scale(planes[face], sign * half / size.raw[axis]), half - 0.5f);
    float left = floorf(at.x), top = floorf(at.y);
    vec4s rows[2];
    for (size_t i = 0; i < 2; i++) {
        rows[i] = glms_vec4_lerp(face_pixel(cube, face, left, top + (float)i),
                                 face_pixel(cube, face, left + 1, top + (float)i), at.x - left);
    }
    return glms_vec4_lerp(rows[0], rows[1], at.y - top);
}

static AssetImage unwrap(const Cube *cube) {
    uint32_t width = BASE_CLAMP(4 * cube->side, 64, WIDEST_PANORAMA);
    AssetImage panorama = {width, width / 2};
    size_t count = (size_t)panorama.width * panorama.height;
    if (cube->images[0]->radiance) {
        panorama.radiance = base_alloc(MEMORY_FILES, count * sizeof(vec4s));
    } else {
        panorama.pixels = base_alloc(MEMORY_FILES, count * 4);
    }
    for (size_t i = 0; i < count; i++) {
        size_t row = i / width;
        vec4s color = cube_color(
            cube, render_panorama_direction(((float)(i % width) + 0.5f) / (float)width,
                                            ((float)row + 0.5f) / (float)panorama.height));
        if (panorama.radiance) {
            memcpy(&panorama.radiance[4 * i], &color, sizeof color);
        }
        for (size_t channel = 0; channel < 4 && panorama.pixels; channel++) {
            panorama.pixels[4 * i + channel] = (uint8_t)lrintf(color.raw[channel]);
        }
    }
    return panorama;
}

/// Takes the one image of a file, and either keeps it or unwraps the cube that is laid out in it.
static bool read_flat(AssetImage *image, AssetImage *panorama, OrrError *error) {
    for (size_t i = 0; i < ORR_COUNT(layouts); i++) {
        uint32_t side = image->width / layouts[i].columns;
        if (image->width == side * layouts[i].columns && image->height == side * layouts[i].rows) {
            *panorama = unwrap(&(Cube){{image, image, image, image, image, image},
                                       layouts[i].cells,
                                       side,
                                       .last_is_turned = layouts[i].rows == 4});
            return true;
        }
    }
    if (image->width < image->height * 3 / 2) {
        return orr_fail(
            error, "%ux%u is not the shape of a panorama (2:1), a cross (4:3) or a strip (6:1)",
            image->width, image->height);
    }
    *panorama = *image;
    *image = (AssetImage){0};
    return true;
}

static void *load(const OrrAssetSource *source, size_t *memory, OrrError *error) {
    const void *bytes = orr_blob_data(source->contents);
    size_t size = orr_blob_size(source->contents);
    AssetImageInfo info = {0};
    AssetImage faces[6] = {0}, panorama = {0};
    bool sound = asset_image_inspect(bytes, size, &info, error);
    bool layered = info.layers >= 6 && info.width == info.height;
    for (uint32_t i = 0; sound && i < (layered ? 6 : 1); i++) {
        sound = asset_image_decode_layer(bytes, size, i, &faces[i], error);
    }
    if (sound && layered) {
        static const uint8_t whole[6][2] = {0};
        panorama = unwrap(&(Cube){
            {faces, faces + 1, faces + 2, faces + 3, faces + 4, faces + 5}, whole, info.width});
    } else if (sound) {
        sound = read_flat(faces, &panorama, error);
    }
    for (size_t i = 0; i < ORR_COUNT(faces); i++) {
        asset_image_free(&faces[i]);
    }
    if (!sound) {
        return NULL;
    }
    AssetImage *result = BASE_NEW(MEMORY_FILES, AssetImage);
    *result = panorama;
    *memory = asset_image_memory(result);
    return result;
}

static void unload(void *panorama, void *user) {
    (void)user;
    asset_image_free(panorama);
    base_free(panorama);
}

OrrAsset *render_sky_file_acquire(AssetProject *project, const char *path, OrrError *error) {
    if (!project || (!asset_project_root(project) && path[0] != '/')) {
        orr_fail(error, "%s: the scene is in no project, so the path must be absolute", path);
        return NULL;
    }
    OrrAssets *assets = asset_project_assets(project);
    if (!asset_loader_has_type(assets, SKY_TYPE)) {
        BASE_ASSERT(
            orr_assets_register(assets, &(OrrAssetType){SKY_TYPE, NULL, load, unload}, NULL));
    }
    OrrAssetId id = orr_assets_find(assets, path);
    if (!id) {
        orr_fail(error, "%s: there is no such file", path);
        return NULL;
    }
    return orr_asset_acquire(assets, id, SKY_TYPE);
}
