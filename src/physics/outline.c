#include "physics/outline.h"

#include "base/math.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "scene/transform.h"

enum { CIRCLE_SEGMENTS = 32 };

typedef struct Pen {
    PhysicsOutline *outline;
    PhysicsPose pose;
    PhysicsInk ink;
    SceneBounds covered;
} Pen;

static bool spend(PhysicsOutline *outline) {
    bool can = outline->budget > 0;
    outline->budget -= can;
    return can;
}

static void line(Pen *pen, vec3s from, vec3s to) {
    PhysicsLine drawn = {physics_pose_apply(pen->pose, from), physics_pose_apply(pen->pose, to),
                         pen->ink};
    pen->covered =
        scene_bounds_union(pen->covered, (SceneBounds){glms_vec3_minv(drawn.from, drawn.to),
                                                       glms_vec3_maxv(drawn.from, drawn.to)});
    base_array_push(&pen->outline->lines, drawn);
    spend(pen->outline);
}

static void box(Pen *pen, SceneBounds bounds) {
    for (int corner = 0; corner < 8; corner++) {
        vec3s from;
        for (int axis = 0; axis < 3; axis++) {
            from.raw[axis] = (corner >> axis & 1 ? bounds.max : bounds.min).raw[axis];
        }
        for (int axis = 0; axis < 3; axis++) {
            vec3s to = from;
            to.raw[axis] = bounds.max.raw[axis];
            if (!(corner >> axis & 1)) {
                line(pen, from, to);
            }
        }
    }
}

/// From `u` through `v` and on, for that many segments of a circle.
static void arc(Pen *pen, vec3s center, vec3s u, vec3s v, int segments) {
    vec3s from = glms_vec3_add(center, u);
    for (int i = 1; i <= segments; i++) {
        float angle = 2 * GLM_PIf * (float)i / CIRCLE_SEGMENTS;
        vec3s to = physics_advance(physics_advance(center, u, cosf(angle)), v, sinf(angle));
        line(pen, from, to);
        from = to;
    }
}

/// A sphere is a capsule with no shaft, and a cylinder one with no caps.
static void round_shape(Pen *pen, const PhysicsForm *form) {
    float radius = form->half_size.x, cap = form->shape == ORR_CYLINDER ? 0 : radius;
    float shaft = form->half_size.y - cap;
    vec3s x = {{radius, 0, 0}}, z = {{0, 0, radius}};
    for (int end = -1; end <= 1; end += 2) {
        vec3s center = {{0, (float)end * shaft, 0}}, tip = {{0, (float)end * cap, 0}};
        arc(pen, center, x, z, shaft > 0 || end > 0 ? CIRCLE_SEGMENTS : 0);
        arc(pen, center, x, tip, cap > 0 ? CIRCLE_SEGMENTS / 2 : 0);
        arc(pen, center, z, tip, cap > 0 ? CIRCLE_SEGMENTS / 2 : 0);
        for (int i = 0; i < 2 && shaft > 0; i++) {
            vec3s side = glms_vec3_scale(i ? x : z, (float)end);
            line(pen, glms_vec3_add(side, center), glms_vec3_sub(side, center));
        }
    }
}

static void triangles(Pen *pen, const PhysicsForm *form) {
    const vec3s *corners = form->corners.items;
    if (form->corners.count > pen->outline->budget) {
        box(pen, (SceneBounds){glms_vec3_sub(form->middle, form->half_size),
                               glms_vec3_add(form->middle, form->half_size)});
        return;
    }
    for (size_t i = 0; i < form->corners.count; i++) {
        line(pen, corners[i], corners[i % 3 == 2 ? i - 2 : i + 1]);
    }
}

static void draw_part(PhysicsOutline *outline, PhysicsPart part, PhysicsInk ink, bool with_bounds) {
    if (!part.form) {
        return;
    }
    Pen pen = {outline, part.pose, ink, SCENE_EMPTY_BOUNDS};
    if (part.form->shape == ORR_BOX) {
        box(&pen, (SceneBounds){glms_vec3_negate(part.form->half_size), part.form->half_size});
    } else if (part.form->shape > ORR_BOX) {
        round_shape(&pen, part.form);
    } else {
        triangles(&pen, part.form);
    }
    if (with_bounds) {
        box(&(Pen){outline, {.rotation = GLMS_QUAT_IDENTITY_INIT}, PHYSICS_INK_BOUNDS},
            pen.covered);
    }
}

static PhysicsPart hold(PhysicsOutline *outline, PhysicsPart part) {
    base_array_push(&outline->held, part.form);
    return part;
}

static PhysicsPart part_of(PhysicsOutline *outline, const OrrWorld *world, OrrEntity node,
                           bool is_convex) {
    return hold(outline, physics_part_acquire(&outline->forms, world, node,
                                              orr_entity_get(world, node, SCENE_COLLIDER),
                                              scene_world_matrix(world, node), is_convex));
}

static void add_center(PhysicsOutline *outline, const OrrWorld *world, OrrEntity body) {
    BASE_ARRAY(PhysicsPart) parts = {0};
    OrrEntity node = body;
    while (node.index && spend(outline)) {
        if (node.index != body.index && physics_is_owner(world, node)) {
            node = world_walk_past(world, node, body);
            continue;
        }
        const OrrCollider *collider = orr_entity_get(world, node, SCENE_COLLIDER);
        PhysicsPart part =
            collider && !collider->trigger ? part_of(outline, world, node, true) : (PhysicsPart){0};
        if (part.form) {
            base_array_push(&parts, part);
        }
        node = orr_entity_walk(world, node, body);
    }
    const OrrRigidBody *settings = orr_entity_get(world, body, SCENE_RIGID_BODY);
    // With no parts, the shift is from the node's own origin.
    vec3s shift = glms_mat4_mulv3(scene_world_matrix(world, body),
                                  physics_vector(settings->center_of_mass), parts.count ? 0 : 1);
    if (!node.index) {
        base_array_push(&outline->centers,
                        glms_vec3_add(physics_parts_center(parts.items, parts.count), shift));
    }
    base_array_free(&parts);
}

/// A line from the node to the anchor, and there a ring round the axis, or else three.
static void draw_joint(PhysicsOutline *outline, const OrrJoint *joint, mat4s matrix) {
    Pen pen = {outline, {.rotation = GLMS_QUAT_IDENTITY_INIT}, PHYSICS_INK_JOINT};
    vec3s anchor = glms_mat4_mulv3(matrix, physics_vector(joint->anchor), 1);
    line(&pen, glms_vec3(matrix.col[3]), anchor);
    vec3s axis = physics_vector(joint->axis);
    axis = glms_mat4_mulv3(matrix, glms_vec3_eq(axis, 0) ? GLMS_YUP : axis, 0);
    pen.pose = (PhysicsPose){anchor, glms_quat_from_vecs(GLMS_XUP, glms_vec3_normalize(axis))};
    vec3s x = {{0.1f, 0, 0}}, y = {{0, 0.1f, 0}}, z = {{0, 0, 0.1f}};
    arc(&pen, GLMS_VEC3_ZERO, y, z, CIRCLE_SEGMENTS);
    if (joint->type >= ORR_HINGE_JOINT) {
        line(&pen, glms_vec3_scale(x, -4), glms_vec3_scale(x, 4));
    } else {
        arc(&pen, GLMS_VEC3_ZERO, x, y, CIRCLE_SEGMENTS);
        arc(&pen, GLMS_VEC3_ZERO, x, z, CIRCLE_SEGMENTS);
    }
}

/// Returns false if the node is not in the active scene, or the budget ran out.
static bool find_owner(PhysicsOutline *outline, const OrrWorld *world, OrrEntity node,
                       OrrEntity *owner) {
    *owner = ORR_NO_ENTITY;
    for (; orr_entity_get(world, node, SCENE_TRANSFORM) && spend(outline);
         node = orr_entity_parent(world, node)) {
        *owner = !owner->index && physics_is_owner(world, node) ? node : *owner;
    }
    return node.index && orr_entity_equal(node, scene_active(world));
}

void physics_outline_add(PhysicsOutline *outline, const OrrWorld *world, OrrEntity node,
                         bool with_bounds) {
    const OrrCollider *collider = orr_entity_get(world, node, SCENE_COLLIDER);
    const OrrJoint *joint = orr_entity_get(world, node, SCENE_JOINT);
    OrrEntity owner;
    if (!spend(outline) || !(collider || joint || physics_is_owner(world, node)) ||
        !orr_entity_get(world, node, SCENE_TRANSFORM) ||
        !find_owner(outline, world, node, &owner)) {
        return;
    }
    const OrrCharacter *character = orr_entity_get(world, owner, SCENE_CHARACTER);
    const OrrRigidBody *body = character ? NULL : orr_entity_get(world, owner, SCENE_RIGID_BODY);
    bool is_dynamic = body && body->motion == ORR_DYNAMIC;
    mat4s matrix = scene_world_matrix(world, node);
    if (collider && (collider->trigger || !character)) {
        PhysicsInk ink =
            body && body->motion != ORR_STATIC ? PHYSICS_INK_MOVING : PHYSICS_INK_STATIC;
        draw_part(outline, part_of(outline, world, node, is_dynamic || collider->trigger),
                  collider->trigger ? PHYSICS_INK_TRIGGER : ink, with_bounds);
    }
    if (character && owner.index == node.index) {
        OrrCollider capsule = physics_character_capsule(character, matrix);
        mat4s upright = glms_translate_make(glms_vec3(matrix.col[3]));
        PhysicsPart part =
            physics_part_acquire(&outline->forms, world, node, &capsule, upright, true);
        draw_part(outline, hold(outline, part), PHYSICS_INK_MOVING, with_bounds);
    }
    if (is_dynamic && owner.index == node.index) {
        add_center(outline, world, node);
    }
    if (joint && !joint->broken) {
        draw_joint(outline, joint, matrix);
    }
}

void physics_outline_begin(PhysicsOutline *outline, size_t budget) {
    PhysicsFormList spare = outline->held_before;
    while (spare.count) {
        physics_form_release(&outline->forms, base_array_pop(&spare));
    }
    outline->held_before = outline->held;
    outline->held = spare;
    outline->lines.count = outline->centers.count = 0;
    outline->budget = budget;
}

void physics_outline_free(PhysicsOutline *outline) {
    physics_outline_begin(outline, 0);
    physics_outline_begin(outline, 0);
    base_array_free(&outline->held);
    base_array_free(&outline->held_before);
    base_array_free(&outline->lines);
    base_array_free(&outline->centers);
    base_map_free(&outline->forms.by_key);
}
