/// Fitting a collider to a mesh.
#include "base/math.h"
#include "edit/action.h"
#include "scene/bounds.h"
#include "scene/physics.h"
#include "scene/transform.h"

/// Visits the vertices of the node's mesh or, if it has none, of the meshes below it, in its space.
static void visit_vertices(const OrrWorld *world, OrrEntity root, void (*visit)(void *, vec3s),
                           void *user) {
    bool has_own = orr_entity_get(world, root, SCENE_MESH);
    mat4s inverse = glms_mat4_inv(scene_world_matrix(world, root));
    for (OrrEntity node = root; node.index;
         node = has_own ? ORR_NO_ENTITY : orr_entity_walk(world, node, root)) {
        const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
        mat4s matrix =
            has_own ? GLMS_MAT4_IDENTITY : glms_mat4_mul(inverse, scene_world_matrix(world, node));
        for (OrrEntity each = orr_entity_first_child(world, mesh ? mesh->model : ORR_NO_ENTITY);
             each.index; each = orr_entity_next_sibling(world, each)) {
            const ScenePrimitive *primitive = orr_entity_get(world, each, SCENE_PRIMITIVE);
            for (size_t i = 0; primitive && i < scene_primitive_vertex_count(primitive); i++) {
                const vec3s *positions = orr_blob_data(primitive->positions);
                vec3s point = glms_mat4_mulv3(matrix, positions[i], 1);
                if (isfinite(glms_vec3_norm2(point))) {
                    visit(user, point);
                }
            }
        }
    }
}

static void grow_bounds(void *user, vec3s point) {
    SceneBounds *bounds = user;
    *bounds = scene_bounds_union(*bounds, (SceneBounds){point, point});
}

static void grow_radius(void *user, vec3s point) {
    OrrCollider *collider = user;
    glm_vec3_sub(point.raw, collider->center, point.raw);
    point.y = collider->shape == ORR_SPHERE ? point.y : 0;
    collider->radius = fmaxf(collider->radius, glms_vec3_norm(point));
}

static bool fit(OrrWorld *world, OrrEntity node) {
    SceneBounds bounds = SCENE_EMPTY_BOUNDS;
    visit_vertices(world, node, grow_bounds, &bounds);
    if (scene_bounds_empty(bounds)) {
        return false;
    }
    const OrrCollider *old = orr_entity_get(world, node, SCENE_COLLIDER);
    OrrCollider collider = old ? *old : (OrrCollider)SCENE_DEFAULT_COLLIDER;
    collider.shape = BASE_MAX(collider.shape, ORR_BOX);
    glm_vec3_center(bounds.min.raw, bounds.max.raw, collider.center);
    glm_vec3_sub(bounds.max.raw, bounds.min.raw, collider.size);
    collider.height = collider.size[1];
    collider.radius = 0;
    visit_vertices(world, node, grow_radius, &collider);
    orr_entity_set(world, node, SCENE_COLLIDER, &collider);
    return true;
}

bool edit_run_fit_collider(EditAction *action) {
    bool fitted = false;
    BASE_EACH (target, &action->targets) {
        fitted |=
            orr_entity_get(action->world, *target, SCENE_TRANSFORM) && fit(action->world, *target);
    }
    return fitted || edit_refuse(action->world, action->targets.items[0], action->error,
                                 "has no mesh, on it or below it, to fit a collider to");
}
