/// The default material: a line at every metre, and fainter ones at the quarters.
#include "asset/image.h"
#include "level/brush/state.h"
#include "scene/library.h"

#include <string.h>

enum { SIZE = 256, QUARTER = SIZE / 4 };

/// How many pixels lie between a pixel and the nearest multiple of `step`.
static uint32_t distance_to_line(uint32_t x, uint32_t y, uint32_t step) {
    return BASE_MIN(BASE_MIN(x % step, step - 1 - x % step),
                    BASE_MIN(y % step, step - 1 - y % step));
}

static OrrBlob *paint(void) {
    AssetImage image = {SIZE, SIZE, base_alloc(MEMORY_GENERAL, (size_t)SIZE * SIZE * 4)};
    uint8_t *pixel = image.pixels;
    for (uint32_t y = 0; y < SIZE; y++) {
        for (uint32_t x = 0; x < SIZE; x++, pixel += 4) {
            int ground = (x < SIZE / 2) == (y < SIZE / 2) ? 176 : 171;
            int shade = distance_to_line(x, y, SIZE) < 3      ? 92
                        : distance_to_line(x, y, QUARTER) < 1 ? 148
                                                              : ground;
            const uint8_t color[] = {(uint8_t)shade, (uint8_t)(shade + 2), (uint8_t)(shade + 6),
                                     255};
            memcpy(pixel, color, sizeof color);
        }
    }
    Buffer file = {0};
    asset_image_encode_png(&image, &file);
    OrrBlob *bytes = orr_blob_create(file.data, file.size);
    base_buffer_free(&file);
    base_free(image.pixels);
    return bytes;
}

static OrrEntity create(const BrushState *state, SceneLibrary kind, OrrValue value) {
    OrrEntity library = scene_library(state->world, kind);
    OrrValue values[] = {{SCENE_NAME, &(SceneName){orr_name(BRUSH_GRID_NAME)}}, value};
    return orr_entity_create(state->world,
                             &(OrrEntityDesc){level_derive_id(state->level, library, 0), library,
                                              .values = values, .value_count = ORR_COUNT(values)});
}

static OrrEntity create_material(const BrushState *state) {
    SceneImage image = {paint()};
    SceneTexture texture = {create(state, SCENE_IMAGES, (OrrValue){SCENE_IMAGE, &image}),
                            .magnify = SCENE_LINEAR, .minify = SCENE_LINEAR};
    orr_blob_release(image.bytes);
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(state->world), SCENE_MATERIAL);
    SceneMaterial material = *(const SceneMaterial *)desc->defaults;
    material.metallic = 0;
    material.roughness = 0.85f;
    material.base_color_map.texture =
        create(state, SCENE_TEXTURES, (OrrValue){SCENE_TEXTURE, &texture});
    return create(state, SCENE_MATERIALS, (OrrValue){SCENE_MATERIAL, &material});
}

OrrEntity brush_grid_material(BrushState *state) {
    const OrrWorld *world = state->world;
    if (orr_entity_alive(world, state->grid)) {
        return state->grid;
    }
    // It is known by its name, so that it is found again in a reopened file.
    for (OrrEntity each = orr_entity_first_child(world, scene_library(world, SCENE_MATERIALS));
         each.index; each = orr_entity_next_sibling(world, each)) {
        const SceneName *name = orr_entity_get(world, each, SCENE_NAME);
        if (name && name->text == orr_name(BRUSH_GRID_NAME)) {
            return state->grid = each;
        }
    }
    return state->grid = create_material(state);
}
