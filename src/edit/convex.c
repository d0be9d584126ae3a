/// Breaking a mesh into convex colliders. Each is a child node, with a model that nothing draws.
#include "physics/convex.h"
#include "base/math.h"
#include "edit/action.h"
#include "edit/pieces.h"
#include "scene/bounds.h"
#include "scene/transform.h"

/// Of the models, and how those of an earlier break are known.
#define HULL_NAME "convex hull"

/// The triangles of the node's mesh or, if it has none, of the meshes below it, in its space.
static PhysicsPoints gather_triangles(const OrrWorld *world, OrrEntity root) {
    bool has_own = orr_entity_get(world, root, SCENE_MESH);
    mat4s inverse = glms_mat4_inv(scene_world_matrix(world, root));
    PhysicsPoints corners = {0};
    PhysicsForms forms = {0};
    for (OrrEntity node = root; node.index;
         node = has_own ? ORR_NO_ENTITY : orr_entity_walk(world, node, root)) {
        mat4s matrix =
            has_own ? GLMS_MAT4_IDENTITY : glms_mat4_mul(inverse, scene_world_matrix(world, node));
        bool is_mirrored = glms_mat4_det(matrix) < 0;
        PhysicsForm *form = physics_part_acquire(&forms, world, node, &(OrrCollider){ORR_MESH},
                                                 GLMS_MAT4_IDENTITY, false)
                                .form;
        for (size_t i = 0; form && i < form->corners.count; i++) {
            vec3s corner = form->corners.items[is_mirrored ? form->corners.count - 1 - i : i];
            base_array_push(&corners, physics_vector(glms_mat4_mulv3(matrix, corner, 1).raw));
        }
        physics_form_release(&forms, form);
    }
    base_map_free(&forms.by_key);
    return corners;
}

static bool is_hull(const OrrWorld *world, const OrrCollider *collider) {
    const SceneName *name = orr_entity_get(world, collider->model, SCENE_NAME);
    return name && name->text == orr_name(HULL_NAME);
}

static bool is_in_use(OrrWorld *world, OrrEntity model) {
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_COLLIDER}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            if (orr_entity_equal(((const OrrCollider *)rows.columns[0])[i].model, model)) {
                return true;
            }
        }
    }
    return false;
}

/// Removes what the hulls replace, and returns the collider whose surface they take.
static OrrCollider clear_colliders(OrrWorld *world, OrrEntity node) {
    OrrCollider surface, old;
    bool has_own = scene_read(world, node, SCENE_COLLIDER, &surface);
    orr_entity_remove(world, node, SCENE_COLLIDER);
    for (OrrEntity child = orr_entity_first_child(world, node), next; child.index; child = next) {
        next = orr_entity_next_sibling(world, child);
        if (scene_read(world, child, SCENE_COLLIDER, &old) && is_hull(world, &old)) {
            surface = has_own ? surface : old;
            orr_entity_destroy(world, child);
            if (edit_library_of(world, old.model) == SCENE_MODELS && !is_in_use(world, old.model)) {
                orr_entity_destroy(world, old.model);
            }
        }
    }
    surface.shape = ORR_CONVEX;
    glm_vec3_zero(surface.center);
    return surface;
}

static OrrEntity create_model(OrrWorld *world, const PhysicsPoints *hull) {
    OrrEntity model = scene_create_in(world, SCENE_MODELS, HULL_NAME, (OrrValue){SCENE_MODEL});
    ScenePrimitive primitive = {
        .topology = SCENE_TRIANGLES,
        .positions = orr_blob_create(hull->items, hull->count * sizeof *hull->items),
    };
    scene_primitive_measure(&primitive);
    orr_entity_create(world, &(OrrEntityDesc){.parent = model,
                                              .values = &(OrrValue){SCENE_PRIMITIVE, &primitive},
                                              .value_count = 1});
    orr_blob_release(primitive.positions);
    return model;
}

static bool break_node(EditAction *action, OrrEntity node) {
    OrrWorld *world = action->world;
    PhysicsPoints corners = gather_triangles(world, node);
    PhysicsHulls hulls = physics_break_convex(
        &(PhysicsBreakDesc){corners.items, corners.count, action->command->index});
    bool has_any = hulls.count;
    OrrCollider collider = has_any ? clear_colliders(world, node) : (OrrCollider){0};
    BASE_EACH (hull, &hulls) {
        OrrName name = edit_names_numbered(action->document->names, "Hull");
        collider.model = create_model(world, hull);
        orr_entity_set(world, scene_create_node(world, node, orr_name_text(name)), SCENE_COLLIDER,
                       &collider);
    }
    physics_hulls_free(&hulls);
    base_array_free(&corners);
    return has_any;
}

static bool break_convex(EditAction *action) {
    bool broke = false;
    BASE_EACH (target, &action->targets) {
        broke |= edit_is_node(action->world, *target) && break_node(action, *target);
    }
    return broke || edit_refuse(action->world, action->targets.items[0], action->error,
                                "has no mesh, on it or below it, to break into convex colliders");
}

const EditOperation edit_break_convex = {"Break", break_convex, .needs_targets = true};
