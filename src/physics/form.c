#include "physics/form.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/log.h"
#include "base/math.h"
#include "scene/bounds.h"
#include "scene/library.h"

/// Nothing is thinner than twice this, since contacts with it would be lost.
#define LEAST_HALF_SIZE 5e-4f

void physics_points_add_triangle(void *points, const vec3s corners[3]) {
    for (int i = 0; i < 3; i++) {
        base_array_push((PhysicsPoints *)points, corners[i]);
    }
}

SceneBounds physics_points_bounds(const vec3s *points, size_t count) {
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    for (size_t i = 0; i < count; i++) {
        bounds = scene_bounds_union(bounds, (SceneBounds){points[i], points[i]});
    }
    return bounds;
}

bool physics_is_owner(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_RIGID_BODY) ||
           orr_entity_get(world, node, SCENE_CHARACTER);
}

static OrrEntity model_of(const OrrWorld *world, OrrEntity node, const OrrCollider *collider) {
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    return orr_entity_alive(world, collider->model) || !mesh ? collider->model : mesh->model;
}

static vec3s scale_of(mat4s matrix) {
    return glms_decompose_scalev(matrix);
}

static vec3s half_size_of(const OrrCollider *collider, OrrShape shape, vec3s scale) {
    float radius = physics_tame(collider->radius);
    vec3s half = {{0}};
    if (shape == ORR_BOX) {
        half = glms_vec3_scale(glms_vec3_mul(physics_vector(collider->size), scale), 0.5f);
    } else if (shape == ORR_SPHERE) {
        half = glms_vec3_broadcast(radius * glms_vec3_max(scale));
    } else {
        half = glms_vec3_broadcast(radius * fmaxf(scale.x, scale.z));
        half.y = physics_tame(collider->height) * scale.y / 2;
        half.y = shape == ORR_CAPSULE ? fmaxf(half.y, half.x) : half.y;
    }
    return glms_vec3_maxv(physics_vector(half.raw), glms_vec3_broadcast(LEAST_HALF_SIZE));
}

static float primitive_volume(OrrShape shape, vec3s half) {
    if (shape == ORR_BOX) {
        return 8 * half.x * half.y * half.z;
    }
    float cylinder = 2 * GLM_PIf * half.x * half.x * half.y;
    return shape == ORR_CYLINDER ? cylinder : cylinder - 2 * GLM_PIf * powf(half.x, 3) / 3;
}

/// Rounds away the noise that turning leaves in a matrix, so that equal scales give equal keys.
static mat4s round_stretch(mat4s stretch) {
    for (int column = 0; column < 3; column++) {
        int exponent;
        frexpf(1.25f * glm_vec3_norm(stretch.raw[column]), &exponent);
        for (int row = 0; row < 3; row++) {
            float *value = &stretch.raw[column][row];
            *value = ldexpf(roundf(ldexpf(*value, 18 - exponent)), exponent - 18) + 0.0f;
        }
    }
    return stretch;
}

static uint64_t hash_model(const OrrWorld *world, OrrEntity model, uint64_t hash) {
    for (OrrEntity each = orr_entity_first_child(world, model); each.index;
         each = orr_entity_next_sibling(world, each)) {
        const ScenePrimitive *primitive = orr_entity_get(world, each, SCENE_PRIMITIVE);
        if (primitive) {
            uint64_t parts[] = {base_blob_hash(primitive->positions),
                                base_blob_hash(primitive->indices), primitive->topology};
            hash = base_hash(parts, sizeof parts, hash);
        }
    }
    return hash;
}

/// A game can write a primitive through a query, where nothing sees what it stores.
static bool indices_fit(const ScenePrimitive *primitive) {
    const uint32_t *indices = orr_blob_data(primitive->indices);
    size_t vertex_count = scene_primitive_vertex_count(primitive);
    bool fit = true;
    for (size_t i = 0; i < orr_blob_size(primitive->indices) / sizeof *indices; i++) {
        fit &= indices[i] < vertex_count;
    }
    return fit;
}

static void add_primitive(PhysicsPoints *points, const ScenePrimitive *primitive, mat4s stretch) {
    const vec3s *positions = orr_blob_data(primitive->positions);
    const uint32_t *indices = primitive->indices ? orr_blob_data(primitive->indices) : NULL;
    for (size_t i = 0, count = scene_primitive_triangle_count(primitive); i < count; i++) {
        vec3s corners[3];
        for (size_t j = 0; j < 3; j++) {
            size_t corner = primitive->topology == SCENE_TRIANGLES ? 3 * i + j : i + j;
            corner = primitive->topology == SCENE_TRIANGLE_FAN && j == 0 ? 0 : corner;
            vec3s position = physics_vector(positions[indices ? indices[corner] : corner].raw);
            corners[j] = physics_vector(glms_mat4_mulv3(stretch, position, 1).raw);
        }
        physics_points_add_triangle(points, corners);
    }
}

/// Sums the tetrahedra between a hull's faces and the middle of its bounds.
static void measure(PhysicsForm *form) {
    SceneBounds bounds = physics_points_bounds(form->corners.items, form->corners.count);
    vec3s middle = glms_vec3_center(bounds.min, bounds.max), moment = {{0}};
    form->middle = middle;
    form->half_size =
        glms_vec3_maxv(glms_vec3_sub(bounds.max, middle), glms_vec3_broadcast(LEAST_HALF_SIZE));
    float volume = 0;
    for (size_t i = 0; form->shape == ORR_CONVEX && i < form->corners.count; i += 3) {
        vec3s a = glms_vec3_sub(form->corners.items[i], middle);
        vec3s b = glms_vec3_sub(form->corners.items[i + 1], middle);
        vec3s c = glms_vec3_sub(form->corners.items[i + 2], middle);
        float piece = glms_vec3_dot(a, glms_vec3_cross(b, c)) / 6;
        moment = physics_advance(moment, glms_vec3_add(a, glms_vec3_add(b, c)), piece / 4);
        volume += piece;
    }
    float box = primitive_volume(ORR_BOX, form->half_size);
    bool is_solid = fabsf(volume) > box * 1e-4f;
    form->volume = is_solid ? fabsf(volume) : box;
    form->centroid = is_solid ? physics_advance(middle, moment, 1 / volume) : middle;
}

static void take_model(PhysicsForm *form, const OrrWorld *world, OrrEntity model, mat4s stretch) {
    for (OrrEntity each = orr_entity_first_child(world, model); each.index;
         each = orr_entity_next_sibling(world, each)) {
        const ScenePrimitive *primitive = orr_entity_get(world, each, SCENE_PRIMITIVE);
        if (primitive && indices_fit(primitive)) {
            add_primitive(&form->corners, primitive, stretch);
        } else if (primitive) {
            SceneLabel label;
            base_log(
                LOG_WARNING,
                "a primitive of \"%s\" has an index past its vertices, so nothing collides with it",
                scene_label(world, model, &label));
        }
    }
    if (form->shape == ORR_CONVEX && form->corners.count) {
        PhysicsPoints hull = {0};
        bullet_hull(form->corners.items, form->corners.count, physics_points_add_triangle, &hull);
        base_array_free(&form->corners);
        form->corners = hull;
    }
    if (form->corners.count) {
        measure(form);
    }
}

static PhysicsForm *acquire(PhysicsForms *forms, uint64_t key, OrrShape shape) {
    key |= 1;
    const uint64_t *found = base_map_find(&forms->by_key, key);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    PhysicsForm *form = found ? (PhysicsForm *)(uintptr_t)*found : NULL;
    if (!form) {
        form = BASE_NEW(MEMORY_WORLD, PhysicsForm);
        *form = (PhysicsForm){.key = key, .shape = shape};
        base_map_put(&forms->by_key, key, (uintptr_t)form);
    }
    form->users++;
    return form;
}

PhysicsPart physics_part_acquire(PhysicsForms *forms, const OrrWorld *world, OrrEntity node,
                                 const OrrCollider *collider, mat4s matrix, bool is_convex) {
    matrix = glms_translate(matrix, physics_vector(collider->center));
    PhysicsPart part = {physics_pose_of(matrix)};
    OrrShape shape = BASE_MIN(collider->shape, ORR_CYLINDER);
    shape = shape == ORR_MESH && is_convex ? ORR_CONVEX : shape;
    if (shape > ORR_CONVEX) {
        vec3s half = half_size_of(collider, shape, scale_of(matrix));
        part.form = acquire(forms, base_hash(&half, sizeof half, shape), shape);
        part.form->half_size = half;
        part.form->volume = primitive_volume(shape, half);
        return part;
    }
    OrrEntity model = model_of(world, node, collider);
    mat4s stretch = round_stretch(physics_stretch_of(matrix));
    uint64_t key = hash_model(world, model, base_hash(&stretch, sizeof stretch, shape));
    part.form = acquire(forms, key, shape);
    if (part.form->users == 1) {
        take_model(part.form, world, model, stretch);
    }
    if (part.form->corners.count == 0) {
        physics_form_release(forms, part.form);
        part.form = NULL;
    }
    return part;
}

PhysicsPart physics_tile_acquire(PhysicsForms *forms, const SceneTile *tile, mat4s matrix) {
    mat4s stretch = round_stretch(physics_stretch_of(matrix));
    PhysicsForm *form =
        acquire(forms, physics_tile_hash(tile, base_hash(&stretch, sizeof stretch, 0)), ORR_MESH);
    form->tile = form->tile ? form->tile : physics_tile_create(tile, stretch);
    return (PhysicsPart){physics_pose_of(matrix), form};
}

void physics_form_release(PhysicsForms *forms, PhysicsForm *form) {
    if (form && --form->users == 0) {
        base_map_remove(&forms->by_key, form->key);
        bullet_shape_destroy(form->bullet);
        physics_tile_destroy(form->tile);
        base_array_free(&form->corners);
        base_free(form);
    }
}

static BulletShape *make_shape(const PhysicsForm *form) {
    switch (form->shape) {
    case ORR_MESH:
        return form->tile ? physics_tile_shape(form->tile)
                          : bullet_triangles(form->corners.items, form->corners.count);
    case ORR_CONVEX:
        return bullet_convex(form->corners.items, form->corners.count);
    case ORR_BOX:
        return bullet_box(form->half_size);
    case ORR_SPHERE:
        return bullet_sphere(form->half_size.x);
    case ORR_CAPSULE:
        return bullet_capsule(form->half_size.x, form->half_size.y);
    case ORR_CYLINDER:
        return bullet_cylinder(form->half_size.x, form->half_size.y);
    }
    base_panic("no such shape");
}

BulletShape *physics_form_shape(PhysicsForm *form) {
    form->bullet = form->bullet ? form->bullet : make_shape(form);
    return form->bullet;
}

float physics_parts_volume(const PhysicsPart *parts, size_t count) {
    float volume = 0;
    for (size_t i = 0; i < count; i++) {
        volume += parts[i].form->volume;
    }
    return volume;
}

vec3s physics_parts_center(const PhysicsPart *parts, size_t count) {
    vec3s center = {{0}};
    float volume = physics_parts_volume(parts, count);
    for (size_t i = 0; i < count; i++) {
        vec3s centroid = physics_pose_apply(parts[i].pose, parts[i].form->centroid);
        center = physics_advance(center, centroid, parts[i].form->volume / volume);
    }
    return center;
}

/// The mean square distance of its matter from its centroid, along each axis. A hull counts as
/// its bounds, and a capsule as something between a sphere and a cylinder.
static vec3s spread_of(const PhysicsForm *form) {
    vec3s spread = glms_vec3_divs(glms_vec3_mul(form->half_size, form->half_size), 3);
    if (form->shape < ORR_SPHERE) {
        return spread;
    }
    float round = form->shape == ORR_CYLINDER ? 0 : form->half_size.x / form->half_size.y;
    float across = glm_lerp(0.75f, 0.6f, round);
    return glms_vec3_mul(spread, (vec3s){{across, glm_lerp(1, 0.6f, round), across}});
}

vec3s physics_parts_inertia(const PhysicsPart *parts, size_t count) {
    vec3s center = physics_parts_center(parts, count);
    vec3s spread = glms_vec3_broadcast(count ? 0 : 0.05f); // With no shape: a ball a metre wide.
    float volume = physics_parts_volume(parts, count);
    for (const PhysicsPart *part = parts; count--; part++) {
        float share = part->form->volume / volume;
        vec3s arm = glms_vec3_sub(physics_pose_apply(part->pose, part->form->centroid), center);
        spread = physics_advance(spread, glms_vec3_mul(arm, arm), share);
        mat3s axes = glms_quat_mat3(part->pose.rotation);
        vec3s own = spread_of(part->form);
        for (int i = 0; i < 3; i++) {
            spread = physics_advance(spread, glms_vec3_mul(axes.col[i], axes.col[i]),
                                     own.raw[i] * share);
        }
    }
    return (vec3s){{spread.y + spread.z, spread.x + spread.z, spread.x + spread.y}};
}

OrrCollider physics_character_capsule(const OrrCharacter *character, mat4s matrix) {
    OrrCollider given = {.radius = character->radius, .height = character->height};
    vec3s half = half_size_of(&given, ORR_CAPSULE, scale_of(matrix));
    return (OrrCollider){ORR_CAPSULE,
                         .center = {0, half.y, 0},
                         .radius = half.x,
                         .height = 2 * half.y,
                         .friction = 0.6f,
                         .layer = character->layer,
                         .ignores = character->ignores};
}
