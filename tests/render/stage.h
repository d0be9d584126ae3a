/// A small world with a renderer and one view, for tests that look at pixels.
///
/// The view is orthographic and looks down -Z. It shows X and Y from -4 to 4, 8 pixels a metre,
/// on black, with MSAA and no tone mapping.
#pragma once

#include "render/render.h"
#include "scene/library.h"
#include "scene/shapes.h"
#include "scene/transform.h"
#include "support/test.h"

#define STAGE_SIZE 64

#define BLACK 0xff000000u
#define WHITE 0xffffffffu
#define RED 0xff0000ffu
#define GREEN 0xff00ff00u
#define BLUE 0xffff0000u

typedef struct Stage {
    Gpu *gpu;
    Jobs *jobs;
    RenderDevice *device;
    OrrRegistry *registry;

    OrrWorld *world;
    OrrEntity scene;
    SceneTransforms *transforms;
    Renderer *renderer;
    RenderView *view;
    RenderSettings settings;
    RenderEnvironment *environment;
    AssetImage picture;
    BASE_ARRAY(OrrBlob *) blobs;
} Stage;

/// Defines a test that is given a fresh `stage`.
#define STAGE_TEST(name)                                                                           \
    static void name##_on(Stage *stage);                                                           \
    static void name(void **state) {                                                               \
        name##_on(*state);                                                                         \
    }                                                                                              \
    static void name##_on(Stage *stage)
#define stage_test(name) cmocka_unit_test_setup_teardown(name, stage_begin, stage_end)

/// For cmocka: the first three go round a group, and the others round each test.
int stage_open(void **state);
int stage_open_null(void **state);
int stage_close(void **state);
int stage_begin(void **state);
int stage_end(void **state);

/// Edits a copy of a component, which is stored when the block ends.
#define STAGE_EDIT(stage, entity, component, Type, value)                                          \
    for (Type value##_copy = *(const Type *)stage_read(stage, entity, component),                  \
              *(value) = &value##_copy;                                                            \
         (value); orr_entity_set((stage)->world, entity, component, value), (value) = NULL)

/// The entity's component, or else the defaults.
const void *stage_read(const Stage *stage, OrrEntity entity, OrrComponent component);
/// A blob that lasts until the test ends.
OrrBlob *stage_blob(Stage *stage, const void *data, size_t size);
#define STAGE_LIST(stage, Type, ...)                                                               \
    stage_blob(stage, (const Type[]){__VA_ARGS__}, sizeof((const Type[]){__VA_ARGS__}))

/// Unlit, and blended unless the colour is opaque.
OrrEntity stage_paint(Stage *stage, uint32_t color);
OrrEntity stage_matte(Stage *stage);
/// Of one row of pixels, clamped and not smoothed.
OrrEntity stage_texture(Stage *stage, const uint32_t *pixels, uint32_t width);

/// A node whose model is that primitive, which gets its bounds here.
OrrEntity stage_mesh(Stage *stage, ScenePrimitive primitive);
/// A square 2 metres wide that faces +Z, with UVs and without normals.
OrrEntity stage_square(Stage *stage, OrrEntity material, float x, float y, float z);
OrrEntity stage_shape(Stage *stage, SceneShape shape, OrrEntity material, float size);
/// Another node with the same model.
OrrEntity stage_copy(Stage *stage, OrrEntity node, float x, float y, float z);
OrrEntity stage_light(Stage *stage, SceneLight light, vec3s position, vec3s target);
void stage_move(Stage *stage, OrrEntity node, float x, float y, float z);
OrrEntity stage_model(const Stage *stage, OrrEntity node);
OrrEntity stage_primitive(const Stage *stage, OrrEntity node);
/// Replaces the sky with light of one radiance from above the horizon, and another from below.
void stage_surround(Stage *stage, float above, float below);

/// Brings `picture` up to date, and returns whether the view had to be drawn.
bool stage_draw(Stage *stage);
/// From the picture as last drawn, at a point of the default view.
uint32_t stage_color(const Stage *stage, float x, float y);
uint32_t stage_pixel(const Stage *stage, uint32_t column, uint32_t row);
size_t stage_count(const Stage *stage, uint32_t color);
/// The mean of red, green and blue.
int stage_brightness(const Stage *stage, float x, float y);

/// Allows each channel to be off by 2.
#define assert_color(stage, x, y, color) stage_check_color(stage, x, y, color, __FILE__, __LINE__)
void stage_check_color(const Stage *stage, float x, float y, uint32_t expected, const char *file,
                       int line);
