#include "gltf/merge.h"

#include "base/file.h"
#include "gltf/fixture.h"

typedef struct Merged {
    const char *path;
    const char *conflicts; ///< One a line.
} Merged;

static void note_conflict(void *user, const char *message) {
    base_buffer_format(user, "%s\n", message);
}

static Merged merge_files(const char *base, const char *ours, const char *theirs) {
    Buffer conflicts = {0};
    OrrError error;
    assert_ok(
        gltf_merge(&(GltfMergeDesc){base, ours, theirs, note_conflict, .user = &conflicts}, &error),
        &error);
    Opened opened = fixture_open(ours);
    fixture_close(&opened);
    Merged merged = {ours, base_arena_copy(test_arena(), conflicts.data, conflicts.size)};
    base_buffer_free(&conflicts);
    return merged;
}

/// The versions are as another tool would write them, with no ids.
static Merged merge_texts(const char *base, const char *ours, const char *theirs) {
    return merge_files(fixture_write("base.gltf", base), fixture_write("ours.gltf", ours),
                       fixture_write("theirs.gltf", theirs));
}

typedef struct Branches {
    const char *base;
    Opened ours, theirs;
} Branches;

static Branches branch(bool keeps_indices) {
    const char *base = fixture_write_rich("base.gltf", keeps_indices);
    return (Branches){base, fixture_open(base), fixture_open(base)};
}

static Merged merge(Branches *branches) {
    Merged merged = merge_files(branches->base, fixture_save(&branches->ours, "ours.gltf"),
                                fixture_save(&branches->theirs, "theirs.gltf"));
    fixture_close(&branches->ours);
    fixture_close(&branches->theirs);
    return merged;
}

static void destroy(const Opened *opened, const char *name) {
    orr_entity_destroy(opened->world, fixture_find(opened, name));
}

static void reparent(const Opened *opened, const char *name, const char *parent) {
    orr_entity_move(opened->world, fixture_find(opened, name), fixture_find(opened, parent),
                    ORR_NO_ENTITY);
}

TEST(the_same_field_conflicts_and_the_rest_merges) {
    Branches branches = branch(false);
    fixture_set(&branches.ours, "foot", "transform.translation", "[1,0,0]");
    fixture_set(&branches.theirs, "foot", "transform.translation", "[2,0,0]");
    fixture_set(&branches.theirs, "foot", "transform.scale", "[3,3,3]");
    fixture_set(&branches.ours, "left", "light.intensity", "5");
    fixture_set(&branches.theirs, "left", "light.intensity", "6");
    fixture_set(&branches.ours, "red", "material.roughness", "0.25");
    fixture_set(&branches.theirs, "red", "material.roughness", "0.5");
    Merged merged = merge(&branches);
    assert_string_equal(
        merged.conflicts,
        "material:red material.roughness: ours has 0.25, theirs has 0.5, and it was nothing\n"
        "/hip/knee/foot transform.translation: ours has [1,0,0], theirs has [2,0,0], and it was "
        "nothing\n"
        "/left light.intensity: ours has 5, theirs has 6, and it was nothing\n");
    assert_string_equal(fixture_at(merged.path, "nodes/3"),
                        "{'name':'foot','translation':[1,0,0],'scale':[3,3,3]}");
}

TEST(a_matrix_merges_by_its_parts) {
    Branches branches = branch(false);
    fixture_set(&branches.ours, "mirror", "transform.translation", "[7,8,9]");
    fixture_set(&branches.theirs, "mirror", "transform.scale", "[2,2,2]");
    Merged merged = merge(&branches);
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "nodes/7"),
                        "{'name':'mirror','mesh':0,'translation':[7,8,9],'scale':[2,2,2]}");
}

TEST(a_deleted_entity_that_the_other_side_edited_is_kept_at_its_index) {
    for (int keeps_indices = 0; keeps_indices < 2; keeps_indices++) {
        Branches branches = branch(keeps_indices);
        destroy(&branches.ours, "left");
        fixture_set(&branches.theirs, "left", "light.intensity", "6");
        Merged merged = merge(&branches);
        assert_string_equal(merged.conflicts,
                            "/left light.intensity: ours deleted the entity, and theirs changed "
                            "this from nothing to 6; it is kept\n");
        assert_string_equal(
            fixture_at(merged.path, keeps_indices ? "nodes/5/name" : "nodes/9/name"), "'left'");
    }
}

TEST(a_deleted_entity_that_the_other_side_uses_is_kept) {
    Branches branches = branch(false);
    destroy(&branches.theirs, "left");
    destroy(&branches.theirs, "right");
    destroy(&branches.theirs, "bumps");
    reparent(&branches.ours, "mirror", "left");
    fixture_set(&branches.ours, "crate", "chaser.target", "'right'");
    fixture_set(&branches.ours, "bare", "material.normal_map.texture", "'bumps'");
    Merged merged = merge(&branches);
    assert_contains(merged.conflicts, "/left/mirror parent: ours has /left, which theirs deleted");
    assert_contains(merged.conflicts, "/crate chaser.target: ours has /right, which theirs del");
    assert_contains(merged.conflicts, "material:bare normalTexture.index: ours has texture:bumps");
    assert_string_equal(fixture_at(merged.path, "nodes/5/children"), "[7]");
}

TEST(what_a_deletion_does_to_its_users_is_no_edit) {
    Branches branches = branch(false);
    destroy(&branches.ours, "paint");
    destroy(&branches.theirs, "red");
    destroy(&branches.ours, "flat");
    destroy(&branches.ours, "foot");
    destroy(&branches.theirs, "crate");
    fixture_set(&branches.theirs, "mirror", "mesh.model", "'body'");
    Merged merged = merge(&branches);
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "materials/1"), "");
    assert_string_equal(fixture_at(merged.path, "nodes/6/mesh"), "0");
    assert_string_equal(fixture_at(merged.path, "nodes/6/extensions"), "");
}

TEST(a_cycle_and_two_new_parents_conflict) {
    Branches branches = branch(false);
    reparent(&branches.ours, "left", "right");
    reparent(&branches.theirs, "right", "left");
    fixture_set(&branches.theirs, "right", "transform.translation", "[1,1,1]");
    reparent(&branches.ours, "mirror", "hip");
    reparent(&branches.theirs, "mirror", "knee");
    Merged merged = merge(&branches);
    assert_string_equal(merged.conflicts,
                        "/hip/mirror parent: ours has /hip, and theirs has /hip/knee\n"
                        "/right parent: ours has scene:main, and theirs has /right/left, which "
                        "would make a cycle\n");
    assert_string_equal(fixture_at(merged.path, "nodes/6/children"), "[5]");
    assert_string_equal(fixture_at(merged.path, "nodes/6/translation"), "");
}

#define FIVE "'nodes':[{'name':'a'},{'name':'b'},{'name':'c'},{'name':'d'},{'name':'e'}],"
#define ORDER(list) FIVE "'scenes':[{'nodes':[" list "]}]"

TEST(siblings_reorder_independently) {
    Merged merged = merge_texts(ORDER("0,1,2,3,4"), ORDER("1,0,2,3,4"), ORDER("0,2,3,4,1"));
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "scenes/0/nodes"), "[0,2,3,4,1]");
    merged = merge_texts(ORDER("0,1,2,3,4"), ORDER("4,0,1,2,3"), ORDER("1,2,0,3,4"));
    assert_string_equal(fixture_at(merged.path, "scenes/0/nodes"), "[4,1,2,0,3]");
    merged = merge_texts(ORDER("0,1,2,3,4"), ORDER("2,0,1,3,4"), ORDER("0,1,3,4,2"));
    assert_string_equal(merged.conflicts,
                        "/c order: ours has it first, and theirs has it after /e\n");
}

TEST(another_tool_s_nodes_are_matched_by_name_when_indices_shift) {
    Merged merged = merge_texts(
        "'nodes':[{'name':'a'},{'name':'b'},{'name':'c'}]",
        "'nodes':[{'name':'b'},{'name':'c'},{'name':'y'},{'name':'x'}]",
        "'nodes':[{'name':'a'},{'name':'b'},{'name':'c','scale':[2,2,2]},{'name':'z'}]");
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "nodes/1/scale"), "[2,2,2]");
    assert_string_equal(fixture_at(merged.path, "nodes/3/name"), "'x'");
    assert_string_equal(fixture_at(merged.path, "nodes/4/name"), "'z'");
    assert_string_equal(fixture_at(merged.path, "scenes"), "");
}

TEST(extras_and_unknown_json_merge_by_member) {
    Merged merged = merge_texts(
        "'nodes':[{'name':'a','extras':{'hp':1,'old':1.50},'extensions':{'X_y':{'p':1,'q':1}}}],"
        "'extensionsUsed':['X_y']",
        "'nodes':[{'name':'a','extras':{'hp':2,'old':1.5},'extensions':{'X_y':{'p':2,'q':1}}}],"
        "'extensionsUsed':['X_y']",
        "'nodes':[{'name':'a','extras':{'hp':1,'id':12345678901234567891},'odd':[1E2],"
        "'extensions':{'X_y':{'p':1,'q':3},'X_z':{}}}],'extensionsUsed':['X_y','X_z']");
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "nodes/0"),
                        "{'name':'a','extras':{'hp':2,'id':12345678901234567891},"
                        "'extensions':{'X_y':{'p':2,'q':3},'X_z':{}},'odd':[1E2]}");
    assert_string_equal(fixture_at(merged.path, "extensionsUsed"), "['X_y','X_z']");
}

#define LAMP(name, light)                                                                          \
    "{'name':'" name "','extensions':{'KHR_lights_punctual':{'light':" #light "}}}"
#define LIGHTS(list) "'extensions':{'KHR_lights_punctual':{'lights':[" list "]}}"
#define POINT "{'type':'point'}"
#define CLIP(pointer)                                                                              \
    ",'accessors':[{'componentType':5126,'count':1,'type':'SCALAR'}],"                             \
    "'animations':[{'samplers':[{'input':0,'output':0}],'channels':[{'sampler':0,'target':"        \
    "{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" pointer "'}}}}]}]"
#define DIM(light) CLIP("/extensions/KHR_lights_punctual/lights/" #light "/intensity")

static const char *pointer_of(Merged merged) {
    return fixture_at(merged.path,
                      "animations/0/channels/0/target/extensions/KHR_animation_pointer/pointer");
}

TEST(an_animation_pointer_follows_its_target) {
    Merged merged = merge_texts("'nodes':[]", "'materials':[{'name':'a'}]",
                                "'materials':[{'name':'b'}]" CLIP("/materials/0/alphaCutoff"));
    assert_string_equal(pointer_of(merged), "'/materials/1/alphaCutoff'");

    merged = merge_texts("'materials':[{'name':'a'}]", "'nodes':[]",
                         "'materials':[{'name':'a'}]" CLIP("/materials/0/alphaCutoff"));
    assert_contains(merged.conflicts, "theirs has material:a, which ours deleted; it is kept");
    assert_string_equal(pointer_of(merged), "'/materials/0/alphaCutoff'");
}

TEST(an_animated_light_that_no_node_uses_is_not_taken_for_another) {
    Merged merged = merge_texts("'nodes':[]", "'nodes':[" LAMP("a", 0) "]," LIGHTS(POINT),
                                LIGHTS("{'type':'directional'}") DIM(0));
    assert_string_equal(fixture_at(merged.path, "extensions/KHR_lights_punctual/lights/1/type"),
                        "'directional'");
    assert_string_equal(pointer_of(merged), "'/extensions/KHR_lights_punctual/lights/1/intensity'");
}

TEST(an_animated_light_stays_its_node_s_own) {
    const char *one = "'nodes':[" LAMP("a", 0) "]," LIGHTS(POINT);
    const char *second = "'/extensions/KHR_lights_punctual/lights/1/intensity'";
    Merged merged =
        merge_texts("'nodes':[]", one, "'nodes':[" LAMP("b", 0) "]," LIGHTS(POINT) DIM(0));
    assert_string_equal(fixture_at(merged.path, "nodes/1/extensions/KHR_lights_punctual/light"),
                        "1");
    assert_string_equal(pointer_of(merged), second);

    merged = merge_texts(
        "'nodes':[" LAMP("a", 0) "," LAMP("b", 0) "]," LIGHTS(POINT),
        "'nodes':[" LAMP("a", 0) "," LAMP("b", 0) "]," LIGHTS("{'type':'point','range':2}"),
        "'nodes':[" LAMP("a", 0) "," LAMP("b", 1) "]," LIGHTS(POINT "," POINT) DIM(1));
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "extensions/KHR_lights_punctual/lights/1/range"),
                        "2");
    assert_string_equal(pointer_of(merged), second);

    merged = merge_texts(one, "'nodes':[{'name':'a'}]",
                         "'nodes':[" LAMP("a", 0) "]," LIGHTS(POINT) DIM(0));
    assert_contains(merged.conflicts, "/a: ours has nothing");
    assert_string_equal(pointer_of(merged), "");
}

TEST(a_save_keeps_its_ids_through_a_change_of_line_ends) {
#define SAVE(nodes)                                                                                \
    "{\r\n\"asset\":{\"generator\":\"Orrery 0\",\"version\":\"2.0\"},\"nodes\":[" nodes "]}"
    Merged merged = merge_files(
        test_write("base.gltf", SAVE("{\"name\":\"a\"},{\"name\":\"b\"}")),
        test_write("ours.gltf", SAVE("{\"name\":\"b\"},{\"name\":\"a\"}")),
        test_write("theirs.gltf", SAVE("{\"name\":\"a\",\"scale\":[2,2,2]},{\"name\":\"b\"}")));
    assert_string_equal(fixture_at(merged.path, "nodes/0"), "{'name':'b','scale':[2,2,2]}");
}

#define INSTANCE(name, rest)                                                                       \
    "{'name':'" name "','extensions':{'ORRERY_prefab':{'source':'5a'" rest "}}}"
#define SOURCES                                                                                    \
    "'extensions':{'ORRERY_prefab':{'version':1,'sources':{'5a':{'uri':'door.glb'}}}},"            \
    "'extensionsUsed':['ORRERY_prefab']"

TEST(prefab_overrides_merge_and_a_source_stays_while_it_has_an_instance) {
    Merged merged = merge_texts(
        "'nodes':[" INSTANCE("a", ",'overrides':{'1':{'light':{'range':1}}}") "]," SOURCES,
        "'nodes':[" INSTANCE("a", "") "]," SOURCES,
        "'nodes':[" INSTANCE(
            "a", ",'overrides':{'1':{'light':{'range':1,'intensity':2}}}") "]," SOURCES);
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "nodes/0/extensions/ORRERY_prefab/overrides"),
                        "{'1':{'light':{'intensity':2}}}");
    merged = merge_texts("'nodes':[" INSTANCE("a", "") "]," SOURCES, "'nodes':[]",
                         "'nodes':[" INSTANCE("a", "") "," INSTANCE("b", "") "]," SOURCES);
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "extensions/ORRERY_prefab/sources/5a/uri"),
                        "'door.glb'");
}

TEST(one_side_may_drop_the_last_prefab_while_the_other_adds_one) {
    Merged merged = merge_texts(
        "'nodes':[" INSTANCE("a", "") "]," SOURCES, "'nodes':[]",
        "'nodes':[" INSTANCE(
            "a",
            "") ",{'name':'b','extensions':{'ORRERY_prefab':{'source':'6b'}}}],"
                "'extensions':{'ORRERY_prefab':{'version':1,'sources':{'5a':{'uri':'door.glb'},"
                "'6b':{'uri':'tree.glb'}}}},'extensionsUsed':['ORRERY_prefab']");
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "extensions/ORRERY_prefab/sources"),
                        "{'6b':{'uri':'tree.glb'}}");
}

TEST(an_empty_base_merges_two_additions_of_one_file) {
    Merged merged = merge_files(
        test_write("empty", ""), fixture_write("ours.gltf", "'nodes':[{'name':'a'},{'name':'b'}]"),
        fixture_write("theirs.gltf", "'nodes':[{'name':'a'},{'name':'c'}]"));
    assert_string_equal(merged.conflicts, "");
    assert_string_equal(fixture_at(merged.path, "nodes/2/name"), "'c'");
}

TEST(a_damaged_version_is_refused_and_ours_is_left_alone) {
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':3}]", "nodes[0]: mesh is not an index into meshes"},
        {"'nodes':[{'children':[1]},{'children':[0]}]", "cycle"},
        {"'nodes':[{'children':[1,1]},{}]", "already a child"},
        {"'nodes':[7]", "nodes should be an array of objects"},
        {"'buffers':[{'byteLength':1}],'bufferViews':[{'buffer':0,'byteLength':2}]", "ends past"},
        {"<<<<<<< HEAD", "line 1"},
    };
    const char *ours = fixture_write_rich("ours.gltf", false), *before = test_read(ours);
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        OrrError error;
        const char *theirs = fixture_write("bad.gltf", cases[i][0]);
        assert_false(gltf_merge(&(GltfMergeDesc){ours, ours, theirs}, &error));
        assert_contains(error.message, "bad.gltf (theirs): ");
        assert_contains(error.message, cases[i][1]);
        assert_string_equal(test_read(ours), before);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_field_conflicts_and_the_rest_merges),
        cmocka_unit_test(a_matrix_merges_by_its_parts),
        cmocka_unit_test(a_deleted_entity_that_the_other_side_edited_is_kept_at_its_index),
        cmocka_unit_test(a_deleted_entity_that_the_other_side_uses_is_kept),
        cmocka_unit_test(what_a_deletion_does_to_its_users_is_no_edit),
        cmocka_unit_test(a_cycle_and_two_new_parents_conflict),
        cmocka_unit_test(siblings_reorder_independently),
        cmocka_unit_test(another_tool_s_nodes_are_matched_by_name_when_indices_shift),
        cmocka_unit_test(extras_and_unknown_json_merge_by_member),
        cmocka_unit_test(an_animation_pointer_follows_its_target),
        cmocka_unit_test(an_animated_light_that_no_node_uses_is_not_taken_for_another),
        cmocka_unit_test(an_animated_light_stays_its_node_s_own),
        cmocka_unit_test(a_save_keeps_its_ids_through_a_change_of_line_ends),
        cmocka_unit_test(prefab_overrides_merge_and_a_source_stays_while_it_has_an_instance),
        cmocka_unit_test(one_side_may_drop_the_last_prefab_while_the_other_adds_one),
        cmocka_unit_test(an_empty_base_merges_two_additions_of_one_file),
        cmocka_unit_test(a_damaged_version_is_refused_and_ours_is_left_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
