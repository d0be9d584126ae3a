/// Models opened into worlds, and ways to look at them.
#pragma once

#include "support/test.h"

#include "import/import.h"
#include "scene/transform.h"

/// A square of two triangles, in the material "paint" of paint.mtl.
#define SQUARE_OBJ                                                                                 \
    "mtllib paint.mtl\no square\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 1\n"             \
    "usemtl paint\nf 1/1 2/1 3/2 4/2\n"

typedef struct Model {
    OrrRegistry *registry;
    OrrWorld *world;
    GltfFile *file;
    SceneTransforms *transforms;
} Model;

typedef BASE_ARRAY(vec3s) Points;

Model model_open(ImportDesc desc);
void model_close(Model *model);
size_t model_count(const Model *model, OrrComponent component);
/// The entity that has the component and, unless that is NULL, the name.
OrrEntity model_find(const Model *model, OrrComponent component, const char *name);
const void *model_get(const Model *model, OrrComponent component, const char *name);
/// Poses it by its first clip.
void model_pose(Model *model, float seconds);
/// Every vertex that is drawn, in world space and skinned.
Points model_points(const Model *model);
/// Fails unless each point of either model is near one of the other's, which is scaled first.
void assert_same_shape(const Model *model, const Model *other, float scale, float tolerance);
void assert_bounds(const Model *model, vec3s low, vec3s high);

/// Writes a PNG of one pixel to test_path(name), and returns that path.
const char *write_pixel(const char *name, uint32_t rgba);
/// The first pixel of a map's image.
uint32_t model_pixel(const Model *model, SceneMap map);
