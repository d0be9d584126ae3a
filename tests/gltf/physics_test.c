#include "gltf/fixture.h"
#include "scene/physics.h"

static const char *write_props(void) {
    return fixture_write(
        "props.gltf", FIXTURE_DATA
        "'meshes':[{'name':'rock','primitives':[{'attributes':{'POSITION':0}}]}],"
        "'extensionsUsed':['OMI_physics_body','OMI_physics_shape','OMI_collider'],"
        "'extensions':{'OMI_physics_shape':{'shapes':[{'type':'convex','convex':{'mesh':0}},"
        "{'type':'capsule','capsule':{'height':3,'radiusTop':1,'radiusBottom':1}},"
        "{'type':'capsule','capsule':{'height':3,'radius':1}}]},"
        "'OMI_physics_body':{'physicsMaterials':[{'restitution':0.5}]},"
        "'OMI_collider':{'colliders':[{'type':'box','extents':[1,2,3]}]}},"
        "'scenes':[{'nodes':[0,1,2,3,4]}],'nodes':["
        "{'name':'boulder','extensions':{'OMI_physics_body':{'motion':{'type':'dynamic','mass':7},"
        "'collider':{'shape':0,'physicsMaterial':0}}}},"
        "{'name':'zone','extensions':{'OMI_physics_body':{'trigger':{'shape':1}}}},"
        "{'name':'old','extensions':{'OMI_physics_body':{'type':'kinematic'},"
        "'OMI_physics_shape':{'shape':2}}},"
        "{'name':'wall','extensions':{'OMI_collider':{'collider':0}}},"
        "{'name':'faulty','extensions':{'OMI_collider':{'collider':9}}}]");
}

static const OrrCollider *collider_of(const Opened *opened, const char *name) {
    return fixture_get(opened, name, SCENE_COLLIDER);
}

TEST(omi_physics_of_every_age_becomes_components) {
    Opened opened = fixture_open(write_props());
    const OrrRigidBody *body = fixture_get(&opened, "boulder", SCENE_RIGID_BODY);
    assert_true(body->motion == ORR_DYNAMIC && body->mass == 7);
    const OrrCollider *hull = collider_of(&opened, "boulder");
    assert_true(hull->shape == ORR_CONVEX && hull->restitution == 0.5f);
    assert_true(orr_entity_equal(hull->model, fixture_find(&opened, "rock")));
    assert_true(collider_of(&opened, "zone")->trigger && collider_of(&opened, "zone")->height == 5);
    assert_true(collider_of(&opened, "old")->height == 3);
    body = fixture_get(&opened, "old", SCENE_RIGID_BODY);
    assert_int_equal(body->motion, ORR_KINEMATIC);
    assert_true(collider_of(&opened, "wall")->size[2] == 6);
    assert_null(orr_entity_get(opened.world, fixture_find(&opened, "faulty"), SCENE_COLLIDER));
    fixture_close(&opened);
}

TEST(omi_physics_saves_as_it_came_and_edits_go_beside_it) {
    const char *path = write_props();
    Opened opened = fixture_open(path);
    assert_string_equal(fixture_differences(path, fixture_save(&opened, "same.gltf")), "");
    fixture_set(&opened, "boulder", "rigid_body.mass", "9");
    orr_entity_remove(opened.world, fixture_find(&opened, "wall"), SCENE_COLLIDER);
    orr_entity_destroy(opened.world, fixture_find(&opened, "rock"));
    const char *edited = fixture_save(&opened, "edited.gltf");
    assert_string_equal(fixture_at(edited, "nodes/0/extensions/ORRERY_components"),
                        "{'rigid_body':{'mass':9}}");
    fixture_close(&opened);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(omi_physics_of_every_age_becomes_components),
        cmocka_unit_test(omi_physics_saves_as_it_came_and_edits_go_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
