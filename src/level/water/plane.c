/// Gives water a plain, see-through plane. Other tools show that, and here it is what is picked,
/// outlined and framed.
#include "base/hash.h"
#include "base/math.h"
#include "level/level.h"
#include "scene/effects.h"
#include "scene/library.h"

/// All water shares one material, and has its colour in its vertices.
static OrrEntity stand_in(Level *level) {
    OrrWorld *world = level_world(level);
    OrrEntity library = scene_library(world, SCENE_MATERIALS);
    for (OrrEntity each = orr_entity_last_child(world, library); each.index;
         each = orr_entity_previous_sibling(world, each)) {
        if (orr_entity_get(world, each, SCENE_WATER_STAND_IN)) {
            return each;
        }
    }
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), SCENE_MATERIAL);
    SceneMaterial material = *(const SceneMaterial *)desc->defaults;
    material.base_color[3] = 0.75f;
    material.metallic = 0;
    material.roughness = 0.1f;
    material.alpha_mode = SCENE_BLEND;
    material.double_sided = true;
    const OrrValue values[] = {{SCENE_NAME, &(SceneName){orr_name("water")}},
                               {SCENE_MATERIAL, &material},
                               {SCENE_WATER_STAND_IN}};
    // The id is not derived: what referred to a deleted stand-in would refer to this one too.
    return orr_entity_create(
        world, &(OrrEntityDesc){0, library, .values = values, .value_count = ORR_COUNT(values)});
}

/// All that the plane is made from.
typedef struct Plane {
    float half_x, half_z;
    float color[4];
} Plane;

static OrrEntity generate(Level *level, OrrEntity node, const Plane *plane, uint64_t stamp) {
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    float positions[4][3], normals[4][3], colors[4][4];
    for (size_t i = 0; i < 4; i++) {
        positions[i][0] = i & 1 ? plane->half_x : -plane->half_x;
        positions[i][2] = i & 2 ? plane->half_z : -plane->half_z;
        positions[i][1] = normals[i][0] = normals[i][2] = 0;
        normals[i][1] = 1;
        for (size_t j = 0; j < 4; j++) {
            colors[i][j] = plane->color[j];
        }
    }
    ScenePrimitive primitive = {
        .material = stand_in(level),
        .topology = SCENE_TRIANGLES,
        .indices = orr_blob_create(indices, sizeof indices),
        .positions = orr_blob_create(positions, sizeof positions),
        .normals = orr_blob_create(normals, sizeof normals),
        .colors = orr_blob_create(colors, sizeof colors),
    };
    OrrEntity model = level_set_model(level, node, 0, stamp, &primitive, 1);
    orr_blob_release(primitive.indices);
    orr_blob_release(primitive.positions);
    orr_blob_release(primitive.normals);
    orr_blob_release(primitive.colors);
    return model;
}

static void update_node(Level *level, OrrEntity node, const SceneWater *water) {
    OrrWorld *world = level_world(level);
    Plane plane = {water->size[0] / 2, water->size[1] / 2, .color[3] = 1};
    for (size_t i = 0; i < 3; i++) {
        plane.color[i] = glm_lerp(water->color[i], water->tint[i], 0.15f);
    }
    uint64_t stamp = base_hash(&plane, sizeof plane, 0);
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    OrrEntity old = mesh ? mesh->model : ORR_NO_ENTITY;
    if (!level_model_is_current(level, node, old, stamp)) {
        OrrEntity model = generate(level, node, &plane, stamp);
        if (!orr_entity_equal(model, old)) {
            orr_entity_set(world, node, SCENE_MESH, &(SceneMesh){model});
        }
    }
}

static void update(Level *level, void *state, WorldMarks marks) {
    (void)state;
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity node = world_entity_at(level_world(level), marks.indices[i]);
        const SceneWater *water = orr_entity_get(level_world(level), node, SCENE_WATER);
        if (water && level_includes(level, node)) {
            update_node(level, node, water);
        }
    }
}

const LevelGenerator level_water = {{SCENE_WATER}, .update = update};
