#include "physics/lab.h"

#include "base/math.h"

Lab lab_create(unsigned threads) {
    Lab lab = {.registry = world_registry_create(), .jobs = base_jobs_create(threads)};
    scene_register(lab.registry);
    lab.world = world_create(&(WorldDesc){lab.registry, lab.jobs, .seed = 1});
    scene_create_root(lab.world);
    lab.scene = scene_create_scene(lab.world, "Lab");
    lab.transforms = scene_transforms_create(lab.world);
    lab.physics = physics_create(lab.world);
    return lab;
}

void lab_destroy(Lab *lab) {
    physics_destroy(lab->physics);
    scene_transforms_destroy(lab->transforms);
    world_destroy(lab->world);
    base_jobs_destroy(lab->jobs);
    world_registry_destroy(lab->registry);
    base_array_free(&lab->events);
}

void lab_run(Lab *lab, int ticks) {
    for (scene_transforms_update(lab->transforms); ticks > 0; ticks--) {
        physics_step(lab->physics, LAB_TICK);
        scene_transforms_update(lab->transforms);
        size_t count;
        const OrrEvent *events = physics_events(lab->physics, &count);
        for (size_t i = 0; i < count; i++) {
            base_array_push(&lab->events, events[i]);
        }
    }
}

OrrEntity lab_node(Lab *lab, float x, float y, float z) {
    OrrEntity node = scene_create_node(lab->world, lab->scene, "Node");
    orr_entity_set(lab->world, node, SCENE_TRANSFORM,
                   &(SceneTransform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}});
    return node;
}

OrrEntity lab_box(Lab *lab, vec3 position, vec3 size) {
    OrrEntity node = lab_node(lab, position[0], position[1], position[2]);
    OrrCollider box = {ORR_BOX, .size = {size[0], size[1], size[2]}, .friction = 0.5f};
    orr_entity_set(lab->world, node, SCENE_COLLIDER, &box);
    return node;
}

OrrEntity lab_floor(Lab *lab) {
    return lab_box(lab, (vec3){0, -0.5f, 0}, (vec3){200, 1, 200});
}

OrrEntity lab_ball(Lab *lab, vec3 position, float radius) {
    OrrEntity node = lab_node(lab, position[0], position[1], position[2]);
    orr_entity_set(lab->world, node, SCENE_COLLIDER, &(OrrCollider){ORR_SPHERE, .radius = radius});
    return lab_make_body(lab, node, (OrrRigidBody){0});
}

OrrEntity lab_make_body(Lab *lab, OrrEntity node, OrrRigidBody body) {
    orr_entity_set(lab->world, node, SCENE_RIGID_BODY, &body);
    return node;
}

void lab_turn(Lab *lab, OrrEntity node, float degrees, vec3 axis) {
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(lab->world, node, SCENE_TRANSFORM);
    versors turn = glms_quat(glm_rad(degrees), axis[0], axis[1], axis[2]);
    glm_vec4_ucopy(turn.raw, transform.rotation);
    orr_entity_set(lab->world, node, SCENE_TRANSFORM, &transform);
}

vec3s lab_position(const Lab *lab, OrrEntity node) {
    return glms_vec3(scene_world_matrix(lab->world, node).col[3]);
}

const OrrRigidBody *lab_body(const Lab *lab, OrrEntity node) {
    return orr_entity_get(lab->world, node, SCENE_RIGID_BODY);
}

int lab_count_events(const Lab *lab, const char *name, OrrEntity entity, OrrEntity other) {
    int count = 0;
    BASE_EACH (event, &lab->events) {
        count += event->name == orr_name(name) && orr_entity_equal(event->entity, entity) &&
                 orr_entity_equal(event->other, other);
    }
    return count;
}

void lab_check_near(float actual, float expected, float tolerance, const char *text, int line) {
    if (!(fabsf(actual - expected) <= tolerance)) {
        fail_msg("line %d: %s is %g, not within %g of %g", line, text, actual, tolerance, expected);
    }
}
