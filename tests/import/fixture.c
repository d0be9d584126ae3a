#include "fixture.h"

#include "asset/image.h"
#include "base/math.h"
#include "scene/animation.h"
#include "scene/bounds.h"

Model model_open(ImportDesc desc) {
    Model model = {.registry = world_registry_create()};
    scene_register(model.registry);
    gltf_register(model.registry);
    model.world = world_create(&(WorldDesc){.registry = model.registry});
    OrrError error;
    model.file = import_open(model.world, &desc, &error);
    assert_ok(model.file, &error);
    model.transforms = scene_transforms_create(model.world);
    scene_transforms_update(model.transforms);
    return model;
}

void model_close(Model *model) {
    scene_transforms_destroy(model->transforms);
    gltf_destroy(model->file);
    world_destroy(model->world);
    world_registry_destroy(model->registry);
}

size_t model_count(const Model *model, OrrComponent component) {
    size_t count = 0;
    for (OrrRows rows = {0}; orr_query_next(model->world, &(OrrQuery){{{component}}}, &rows);) {
        count += rows.count;
    }
    return count;
}

OrrEntity model_find(const Model *model, OrrComponent component, const char *name) {
    OrrEntity found = ORR_NO_ENTITY;
    for (OrrRows rows = {0}; orr_query_next(model->world, &(OrrQuery){{{component}}}, &rows);) {
        for (uint32_t i = 0; !found.index && i < rows.count; i++) {
            const SceneName *own = orr_entity_get(model->world, rows.entities[i], SCENE_NAME);
            if (!name || (own && own->text == orr_name(name))) {
                found = rows.entities[i];
            }
        }
    }
    if (!found.index) {
        fail_msg("there is no %s \"%s\"", orr_registry_get(model->registry, component)->name,
                 name ? name : "");
    }
    return found;
}

const void *model_get(const Model *model, OrrComponent component, const char *name) {
    return orr_entity_get(model->world, model_find(model, component, name), component);
}

void model_pose(Model *model, float seconds) {
    scene_clip_apply(model->world, model_find(model, SCENE_CLIP, NULL), seconds);
    scene_transforms_update(model->transforms);
}

static void add_points(const OrrWorld *world, OrrEntity node, const ScenePrimitive *primitive,
                       Points *points) {
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    const SceneSkin *skin = orr_entity_get(world, mesh->skin, SCENE_SKIN);
    mat4s placement = scene_world_matrix(world, node);
    const vec3s *positions = orr_blob_data(primitive->positions);
    const float *joints = orr_blob_data(primitive->joints);
    const float *weights = orr_blob_data(primitive->weights);
    for (size_t i = 0; i < scene_primitive_vertex_count(primitive); i++) {
        vec3s point = skin ? GLMS_VEC3_ZERO : glms_mat4_mulv3(placement, positions[i], 1);
        for (size_t j = 4 * i; skin && j < 4 * i + 4; j++) {
            mat4s matrix = scene_skin_matrix(world, skin, (size_t)joints[j], placement);
            point = glms_vec3_muladds(glms_mat4_mulv3(matrix, positions[i], 1), weights[j], point);
        }
        base_array_push(points, point);
    }
}

Points model_points(const Model *model) {
    Points points = {0};
    OrrWorld *world = model->world;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_MESH}}}, &rows);) {
        const SceneMesh *meshes = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            for (OrrEntity part = orr_entity_first_child(world, meshes[i].model); part.index;
                 part = orr_entity_next_sibling(world, part)) {
                add_points(world, rows.entities[i], orr_entity_get(world, part, SCENE_PRIMITIVE),
                           &points);
            }
        }
    }
    assert_true(points.count > 0);
    return points;
}

static float farthest(const Points *from, const Points *to) {
    float worst = 0;
    BASE_EACH (a, from) {
        float best = FLT_MAX;
        for (const vec3s *b = to->items; b < to->items + to->count && best > worst; b++) {
            float x = a->x - b->x, y = a->y - b->y, z = a->z - b->z;
            best = BASE_MIN(best, x * x + y * y + z * z);
        }
        worst = BASE_MAX(worst, best);
    }
    return sqrtf(worst);
}

void assert_same_shape(const Model *model, const Model *other, float scale, float tolerance) {
    Points own = model_points(model), others = model_points(other);
    BASE_EACH (point, &others) {
        *point = glms_vec3_scale(*point, scale);
    }
    float distance = fmaxf(farthest(&own, &others), farthest(&others, &own));
    base_array_free(&own);
    base_array_free(&others);
    if (distance > tolerance) {
        fail_msg("a vertex is %g from the nearest in the other model", distance);
    }
}

void assert_bounds(const Model *model, vec3s low, vec3s high) {
    SceneBounds bounds = scene_tree_bounds(model->world, scene_active(model->world));
    for (int i = 0; i < 3; i++) {
        assert_float_equal(bounds.min.raw[i], low.raw[i], 1e-4f);
        assert_float_equal(bounds.max.raw[i], high.raw[i], 1e-4f);
    }
}

const char *write_pixel(const char *name, uint32_t rgba) {
    uint32_t bytes = __builtin_bswap32(rgba);
    const char *path = test_write(name, "");
    assert_true(asset_image_save_png(&(AssetImage){1, 1, (uint8_t *)&bytes}, path, NULL));
    return path;
}

uint32_t model_pixel(const Model *model, SceneMap map) {
    const SceneTexture *texture = orr_entity_get(model->world, map.texture, SCENE_TEXTURE);
    assert_non_null(texture);
    const SceneImage *file = orr_entity_get(model->world, texture->image, SCENE_IMAGE);
    assert_memory_equal(orr_blob_data(file->bytes), "\x89PNG", 4);
    AssetImage image;
    assert_true(
        asset_image_decode(orr_blob_data(file->bytes), orr_blob_size(file->bytes), &image, NULL));
    uint32_t bytes;
    memcpy(&bytes, image.pixels, sizeof bytes);
    asset_image_free(&image);
    return __builtin_bswap32(bytes);
}
