#include "solid.h"

#include "base/hash.h"
#include "base/math.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "scene/physics.h"
#include "scene/transform.h"

static void add_primitive(const ScenePrimitive *primitive, mat4s matrix, Triangles *triangles) {
    const uint32_t *indices = orr_blob_data(primitive->indices);
    const vec3s *positions = orr_blob_data(primitive->positions);
    const vec3s *normals = orr_blob_data(primitive->normals);
    const vec2s *uvs = orr_blob_data(primitive->uv0);
    for (size_t i = 0; i < scene_primitive_triangle_count(primitive); i++) {
        Triangle triangle = {.material = primitive->material};
        for (size_t j = 0; j < 3; j++) {
            uint32_t index = indices[3 * i + j];
            triangle.corners[j] = glms_vec3_adds(glms_mat4_mulv3(matrix, positions[index], 1), 0);
            triangle.normals[j] = primitive->normals ? normals[index] : GLMS_VEC3_ZERO;
            triangle.uvs[j] = primitive->uv0 ? uvs[index] : GLMS_VEC2_ZERO;
        }
        base_array_push(triangles, triangle);
    }
}

void solid_gather(const OrrWorld *world, SolidUse use, Triangles *triangles) {
    OrrEntity scene = scene_active(world);
    triangles->count = 0;
    for (OrrEntity node = scene; node.index; node = orr_entity_walk(world, node, scene)) {
        const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
        const OrrCollider *collider = orr_entity_get(world, node, SCENE_COLLIDER);
        OrrEntity model = mesh ? mesh->model : ORR_NO_ENTITY;
        if (use == SOLID_COLLIDING) {
            model = !collider ? ORR_NO_ENTITY : collider->model.index ? collider->model : model;
        }
        for (OrrEntity each = orr_entity_first_child(world, model); each.index;
             each = orr_entity_next_sibling(world, each)) {
            add_primitive(orr_entity_get(world, each, SCENE_PRIMITIVE),
                          scene_world_matrix(world, node), triangles);
        }
    }
}

bool solid_is_closed(const Triangles *triangles) {
    uint64_t balance = 0;
    BASE_EACH (triangle, triangles) {
        for (int i = 0; i < 3; i++) {
            vec3s forth[] = {triangle->corners[i], triangle->corners[(i + 1) % 3]};
            vec3s back[] = {forth[1], forth[0]};
            balance += base_hash(forth, sizeof forth, 0) - base_hash(back, sizeof back, 0);
        }
    }
    return balance == 0;
}

typedef struct Arms {
    double at[3][3];
} Arms;

static Arms arms_of(const Triangle *triangle, vec3s from) {
    Arms arms;
    for (int i = 0; i < 9; i++) {
        arms.at[i / 3][i % 3] =
            (double)triangle->corners[i / 3].raw[i % 3] - (double)from.raw[i % 3];
    }
    return arms;
}

static double dot(const double *a, const double *b) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double determinant(const Arms *arms) {
    const double *b = arms->at[1], *c = arms->at[2];
    return dot(arms->at[0], (double[]){b[1] * c[2] - b[2] * c[1], b[2] * c[0] - b[0] * c[2],
                                       b[0] * c[1] - b[1] * c[0]});
}

double solid_volume(const Triangles *triangles) {
    double volume = 0;
    BASE_EACH (triangle, triangles) {
        Arms arms = arms_of(triangle, GLMS_VEC3_ZERO);
        volume += determinant(&arms) / 6;
    }
    return volume;
}

double solid_area(const Triangles *triangles) {
    double area = 0;
    BASE_EACH (triangle, triangles) {
        const vec3s *at = triangle->corners;
        area += (double)glms_vec3_norm(
            glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0])));
    }
    return area / 2;
}

/// Sums solid angles.
double solid_winding(const Triangles *triangles, vec3s point) {
    double angle = 0;
    BASE_EACH (triangle, triangles) {
        Arms arms = arms_of(triangle, point);
        const double *a = arms.at[0], *b = arms.at[1], *c = arms.at[2];
        double x = sqrt(dot(a, a)), y = sqrt(dot(b, b)), z = sqrt(dot(c, c));
        angle +=
            atan2(determinant(&arms), x * y * z + dot(a, b) * z + dot(b, c) * x + dot(c, a) * y);
    }
    return angle / (2 * GLM_PI);
}

uint64_t solid_hash(const Triangles *triangles) {
    uint64_t sum = 0;
    BASE_EACH (triangle, triangles) {
        sum += base_hash(triangle, offsetof(Triangle, material), 0);
    }
    return sum;
}
