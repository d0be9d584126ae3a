/// Turns a shape into triangles.
#include "model.h"

enum { MOST_POINTS = 12, LEAF_SEED = 1000 };

typedef struct Lathe {
    const Shape *shape;
    Vertices *out;
    int seed, sides, points;
    vec2s outline[MOST_POINTS], normals[MOST_POINTS]; ///< Radius and height, from the bottom up.
    mat4s matrix, normal_matrix;
} Lathe;

versors turn_of(const float degrees[3]) {
    return glms_quat_mul(glms_quatv(glm_rad(degrees[1]), GLMS_YUP),
                         glms_quat_mul(glms_quatv(glm_rad(degrees[0]), GLMS_XUP),
                                       glms_quatv(glm_rad(degrees[2]), GLMS_ZUP)));
}

vec3s linear_of(vec3s color) {
    return (vec3s){{powf(color.r, 2.2f), powf(color.g, 2.2f), powf(color.b, 2.2f)}};
}

static void add_point(Lathe *lathe, float radius, float height, vec2s normal) {
    lathe->outline[lathe->points] = (vec2s){{radius, height}};
    lathe->normals[lathe->points++] = normal;
}

static void draw_outline(Lathe *lathe) {
    const Shape *shape = lathe->shape;
    if (shape->form == BALL || shape->form == DOME) {
        int rows = BASE_CLAMP((lathe->sides + 1) / 2, 2, MOST_POINTS - 1);
        for (int i = shape->form == DOME ? rows / 2 : 0; i <= rows; i++) {
            float angle = GLM_PIf * (float)i / (float)rows;
            vec2s out = {{i % rows ? sinf(angle) : 0, -cosf(angle)}};
            add_point(lathe, out.x / 2 * (1 - shape->taper * (out.y + 1) / 2), out.y / 2, out);
        }
    } else if (shape->form == PEAK) {
        for (int i = 0; i <= 6; i++) {
            float left = 1 - (float)i / 6;
            add_point(lathe, left * (1 + left) / 4, 0.5f - left, (vec2s){{1, 0.5f}});
        }
    } else if (shape->form == RING) {
        float tube = shape->size[1] / shape->size[0] / 2;
        for (int i = 0; i <= 6; i++) {
            vec2s out = {{sinf(GLM_PIf * (float)i / 3), -cosf(GLM_PIf * (float)i / 3)}};
            add_point(lathe, 0.5f - tube + tube * out.x, out.y / 2,
                      (vec2s){{out.x, out.y * 2 * tube}});
        }
    } else {
        float bottom = shape->form == BOX ? GLM_SQRT1_2f : 0.5f, top = bottom * (1 - shape->taper);
        vec2s side = {{1, bottom - top}}, down = {{0, -1}}, up = {{0, 1}};
        if (!shape->grassy) {
            add_point(lathe, 0, -0.5f, down);
            add_point(lathe, bottom, -0.5f, down);
        }
        add_point(lathe, bottom, -0.5f, side);
        add_point(lathe, top, 0.5f, side);
        add_point(lathe, top, 0.5f, up);
        add_point(lathe, 0, 0.5f, up);
    }
}

static Vertex place(const Lathe *lathe, vec3s position, vec3s normal, float lighter) {
    const Shape *shape = lathe->shape;
    vec3s color =
        blend(rgb(shape->color), rgb(shape->top ? shape->top : shape->color), position.y + 0.5f);
    normal = glms_vec3_normalize(glms_mat4_mulv3(lathe->normal_matrix, normal, 0));
    return (Vertex){glms_mat4_mulv3(lathe->matrix, position, 1), shape->grassy ? GLMS_YUP : normal,
                    glms_vec3_clamp(glms_vec3_scale(linear_of(color), 1 + lighter), 0, 1)};
}

static Vertex corner(const Lathe *lathe, int point, int side) {
    vec2s at = lathe->outline[point], normal = lathe->normals[point];
    side = at.x > 0 ? side % lathe->sides : 0;
    float angle = 2 * GLM_PIf * ((float)side + 0.5f) / (float)lathe->sides;
    vec3s position = {{at.x * sinf(angle), at.y, at.x * cosf(angle)}};
    for (int axis = 0; axis < 3; axis++) {
        float stray = chance(side * 3 + axis, (int)(at.y * 100), lathe->seed) - 0.5f;
        position.raw[axis] += lathe->shape->rough * stray;
    }
    return place(lathe, position,
                 (vec3s){{normal.x * sinf(angle), normal.y, normal.x * cosf(angle)}}, 0);
}

static void add_triangle(const Lathe *lathe, Vertex a, Vertex b, Vertex c) {
    vec3s normal = glms_vec3_cross(glms_vec3_sub(b.position, a.position),
                                   glms_vec3_sub(c.position, a.position));
    if (glms_vec3_norm(normal) < 1e-6f) {
        return;
    }
    if (lathe->shape->faceted || lathe->shape->form == BOX) {
        a.normal = b.normal = c.normal = glms_vec3_normalize(normal);
    }
    base_array_push(lathe->out, a);
    base_array_push(lathe->out, b);
    base_array_push(lathe->out, c);
}

/// Leaves go up a ball in a spiral. Each is lit as the ball is there, so that a crown looks soft.
static void add_leaf(const Lathe *lathe, int index) {
    const Shape *shape = lathe->shape;
    float y = 2 * ((float)index + 0.5f) / (float)shape->leaves - 1, angle = 2.4f * (float)index;
    float radius = sqrtf(1 - y * y), narrowing = 1 - shape->taper * (y + 1) / 2;
    vec3s out = {{radius * sinf(angle), y, radius * cosf(angle)}};
    vec3s root = {{0.46f * narrowing * out.x, 0.46f * y, 0.46f * narrowing * out.z}};
    float spin = 2 * GLM_PIf * chance(index, LEAF_SEED, lathe->seed);
    float length = 1.5f / sqrtf((float)shape->leaves);
    vec3s along = glms_vec3_rotate(glms_vec3_normalize(glms_vec3_ortho(out)), spin, out);
    vec3s across = glms_vec3_scale(glms_vec3_cross(out, along), 0.36f * length);
    along = glms_vec3_scale(glms_vec3_muladds(out, 0.55f, along), length / 2);
    vec3s middle = glms_vec3_add(root, along);
    float lighter = 0.55f * chance(index, LEAF_SEED + 1, lathe->seed) - 0.1f;
    Vertex stem = place(lathe, root, out, lighter);
    Vertex tip = place(lathe, glms_vec3_add(middle, along), out, lighter);
    add_triangle(lathe, stem, place(lathe, glms_vec3_sub(middle, across), out, lighter), tip);
    add_triangle(lathe, stem, tip, place(lathe, glms_vec3_add(middle, across), out, lighter));
}

static mat4s matrix_of(const Shape *shape, int copy, float hand, int seed) {
    float around = 2 * GLM_PIf * (float)copy / (float)BASE_MAX(shape->copies, 1);
    float reach = 1 - shape->variety * chance(copy, 0, seed);
    float scale = 1 - 0.6f * shape->variety * chance(copy, 1, seed);
    mat4s matrix = glms_translate(
        glms_rotate_make(around, GLMS_YUP),
        (vec3s){{hand * shape->at[0] * reach, shape->at[1] * scale, shape->at[2] * reach}});
    matrix = glms_quat_rotate(
        matrix, turn_of((float[]){shape->turn[0], hand * shape->turn[1], hand * shape->turn[2]}));
    return glms_scale(matrix, glms_vec3_scale(vector_of(shape->size), scale));
}

void lathe_shape(const Shape *shape, int seed, Vertices *out) {
    Lathe lathe = {shape, out, .sides = shape->form == BOX ? 4 : shape->sides ? shape->sides : 10};
    draw_outline(&lathe);
    int copies = BASE_MAX(shape->copies, 1);
    for (int i = 0; i < (shape->mirrored ? 2 : 1) * copies; i++) {
        lathe.seed = seed * 64 + i;
        lathe.matrix = matrix_of(shape, i % copies, i < copies ? 1 : -1, seed);
        lathe.normal_matrix = glms_mat4_transpose(glms_mat4_inv(lathe.matrix));
        for (int point = 1; point < lathe.points; point++) {
            for (int side = 0; side < lathe.sides; side++) {
                Vertex low = corner(&lathe, point - 1, side),
                       high = corner(&lathe, point, side + 1);
                add_triangle(&lathe, low, corner(&lathe, point - 1, side + 1), high);
                add_triangle(&lathe, low, high, corner(&lathe, point, side));
            }
        }
        for (int leaf = 0; leaf < shape->leaves; leaf++) {
            add_leaf(&lathe, leaf);
        }
    }
}
