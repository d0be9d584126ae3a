#include "scene/shapes.h"

#include "base/math.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "world/field.h"

enum { SEGMENTS = 32, HALF_SPHERE_RINGS = 8 };

typedef struct Builder {
    BASE_ARRAY(vec3s) positions, normals;
    BASE_ARRAY(vec2s) uvs;
    IndexArray indices;
} Builder;

static void add_vertex(Builder *builder, vec3s position, vec3s normal, vec2s uv) {
    base_array_push(&builder->positions, position);
    base_array_push(&builder->normals, normal);
    base_array_push(&builder->uvs, uv);
}

static void add_triangle(Builder *builder, uint32_t a, uint32_t b, uint32_t c) {
    base_array_push(&builder->indices, a);
    base_array_push(&builder->indices, b);
    base_array_push(&builder->indices, c);
}

/// A unit square that faces along `normal`, `distance` from the origin.
static void add_square(Builder *builder, vec3s normal, float distance) {
    vec3s up = normal.y != 0 ? (vec3s){{0, 0, -normal.y}} : GLMS_YUP;
    vec3s right = glms_vec3_cross(up, normal);
    uint32_t first = (uint32_t)builder->positions.count;
    static const vec2s corners[] = {{{0, 0}}, {{0, 1}}, {{1, 1}}, {{1, 0}}};
    for (size_t i = 0; i < ORR_COUNT(corners); i++) {
        vec3s position = glms_vec3_scale(normal, distance);
        position = glms_vec3_muladds(right, corners[i].x - 0.5f, position);
        position = glms_vec3_muladds(up, 0.5f - corners[i].y, position);
        add_vertex(builder, position, normal, corners[i]);
    }
    add_triangle(builder, first, first + 1, first + 2);
    add_triangle(builder, first, first + 2, first + 3);
}

/// A point of a profile that is spun about Y. `tilt` is its normal's angle from +Y.
typedef struct Ring {
    float radius, height, tilt;
} Ring;

/// `rings` run from top to bottom.
static void add_lathe(Builder *builder, const Ring *rings, uint32_t count) {
    float top = rings[0].height, span = top - rings[count - 1].height;
    for (uint32_t i = 0; i < count; i++) {
        Ring ring = rings[i];
        for (uint32_t segment = 0; segment <= SEGMENTS; segment++) {
            float angle = 2 * GLM_PIf * (float)(segment % SEGMENTS) / SEGMENTS;
            float x = sinf(angle), z = cosf(angle), lean = sinf(ring.tilt);
            vec3s position = {{ring.radius * x, ring.height, ring.radius * z}};
            vec2s side = {{(float)segment / SEGMENTS, span > 0 ? (top - ring.height) / span : 0}};
            vec2s disc = {{0.5f + position.x, 0.5f + position.z * cosf(ring.tilt)}};
            uint32_t here = (uint32_t)builder->positions.count, above = here - SEGMENTS - 1;
            add_vertex(builder, position, (vec3s){{lean * x, cosf(ring.tilt), lean * z}},
                       span > 0 ? side : disc);
            if (i > 0 && segment < SEGMENTS && ring.radius > 0) {
                add_triangle(builder, above, here, here + 1);
            }
            if (i > 0 && segment < SEGMENTS && rings[i - 1].radius > 0) {
                add_triangle(builder, above, here + 1, above + 1);
            }
        }
    }
}

/// A sphere whose halves are `length` apart.
static void add_capsule(Builder *builder, float length) {
    Ring rings[2 * HALF_SPHERE_RINGS + 2];
    uint32_t count = 0;
    for (int i = 0; i <= 2 * HALF_SPHERE_RINGS; i++) {
        float tilt = GLM_PI_2f * (float)i / HALF_SPHERE_RINGS;
        float radius = i % (2 * HALF_SPHERE_RINGS) ? sinf(tilt) / 2 : 0;
        if (i <= HALF_SPHERE_RINGS) {
            rings[count++] = (Ring){radius, (cosf(tilt) + length) / 2, tilt};
        }
        if (i > HALF_SPHERE_RINGS || (i == HALF_SPHERE_RINGS && length > 0)) {
            rings[count++] = (Ring){radius, (cosf(tilt) - length) / 2, tilt};
        }
    }
    add_lathe(builder, rings, count);
}

static void build(Builder *builder, SceneShape shape) {
    const Ring top[] = {{0, 0.5f, 0}, {0.5f, 0.5f, 0}};
    const Ring bottom[] = {{0.5f, -0.5f, GLM_PIf}, {0, -0.5f, GLM_PIf}};
    switch (shape) {
    case SCENE_CUBE:
        for (int face = 0; face < 6; face++) {
            vec3s normal = GLMS_VEC3_ZERO;
            normal.raw[face / 2] = face % 2 ? -1 : 1;
            add_square(builder, normal, 0.5f);
        }
        break;
    case SCENE_SPHERE:
        add_capsule(builder, 0);
        break;
    case SCENE_CYLINDER:
        add_lathe(builder, top, 2);
        add_lathe(builder, (Ring[]){{0.5f, 0.5f, GLM_PI_2f}, {0.5f, -0.5f, GLM_PI_2f}}, 2);
        add_lathe(builder, bottom, 2);
        break;
    case SCENE_CONE:
        add_lathe(builder, (Ring[]){{0, 0.5f, atanf(2)}, {0.5f, -0.5f, atanf(2)}}, 2);
        add_lathe(builder, bottom, 2);
        break;
    case SCENE_CAPSULE:
        add_capsule(builder, 1);
        break;
    case SCENE_PLANE:
        add_square(builder, GLMS_YUP, 0);
        break;
    case SCENE_SHAPE_COUNT:
        break;
    }
}

const char *scene_shape_name(SceneShape shape) {
    static const char *const names[SCENE_SHAPE_COUNT] = {
        [SCENE_CUBE] = "cube", [SCENE_SPHERE] = "sphere",   [SCENE_CYLINDER] = "cylinder",
        [SCENE_CONE] = "cone", [SCENE_CAPSULE] = "capsule", [SCENE_PLANE] = "plane",
    };
    return names[shape];
}

OrrEntity scene_shape_create(OrrWorld *world, SceneShape shape, OrrEntity material) {
    Builder builder = {0};
    build(&builder, shape);
    size_t vertices = builder.positions.count;
    ScenePrimitive primitive = {
        .material = material,
        .topology = SCENE_TRIANGLES,
        .indices = orr_blob_create(builder.indices.items, builder.indices.count * sizeof(uint32_t)),
        .positions = orr_blob_create(builder.positions.items, vertices * sizeof(vec3s)),
        .normals = orr_blob_create(builder.normals.items, vertices * sizeof(vec3s)),
        .uv0 = orr_blob_create(builder.uvs.items, vertices * sizeof(vec2s)),
    };
    scene_primitive_measure(&primitive);

    OrrEntity model =
        scene_create_in(world, SCENE_MODELS, scene_shape_name(shape), (OrrValue){SCENE_MODEL});
    OrrValue values[] = {{SCENE_NAME}, {SCENE_PRIMITIVE, &primitive}};
    orr_entity_create(world, &(OrrEntityDesc){.parent = model, .values = values, .value_count = 2});

    world_value_release(orr_registry_get(orr_world_registry(world), SCENE_PRIMITIVE), &primitive);
    base_array_free(&builder.positions);
    base_array_free(&builder.normals);
    base_array_free(&builder.uvs);
    base_array_free(&builder.indices);
    return model;
}
