#define _POSIX_C_SOURCE 200809L
#include "base/file.h"
#include "base/hash.h"
#include "edit/recovery.h"
#include "prefab/overrides.h"
#include "prefab/prefab.h"
#include "prefab/unpack.h"
#include "prefab/yard.h"
#include "scene/animator.h"

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static Desk *two_carts(void) {
    yard_enter();
    Desk *desk = yard_open(NULL);
    desk_run(desk, "instantiate cart.gltf /a; instantiate cart.gltf /b");
    return desk;
}

static const SceneMesh *mesh_at(const Desk *desk, const char *path) {
    return orr_entity_get(desk->world, desk_find(desk, path), SCENE_MESH);
}

TEST(an_instance_has_the_files_roots_as_children_and_shares_its_models) {
    Desk *desk = two_carts();
    assert_string_equal(desk_run(desk, "tree /a"),
                        "/a/body\n/a/body/lid\n/a/body/lid/lamp\n/a/body/wheel\n");
    assert_true(orr_entity_equal(mesh_at(desk, "/a/body")->model, mesh_at(desk, "/b/body")->model));
    yard_check_reopens(desk, "level.gltf");
    assert_null(strstr(test_read("level.gltf"), "meshes"));
    assert_contains(desk_refuse(desk, "instantiate nothing.glb /c"), "nothing.glb");
    desk_close(desk);
}

TEST(moving_an_instance_or_a_part_changes_one_line) {
    Desk *desk = two_carts();
    desk_run(desk, "save level.gltf");
    desk_close(desk);
    const char *scripts[] = {"set /a transform.translation 1 2 3; save",
                             "set /b/body/lid transform.translation 0 1 0; save"};
    for (size_t i = 0; i < ORR_COUNT(scripts); i++) {
        const char *before = test_read("level.gltf");
        yard_edit("level.gltf", scripts[i]);
        assert_int_equal(yard_count_changed_lines(before, test_read("level.gltf")), 1);
    }
}

TEST(every_kind_of_override_is_saved_and_can_be_reverted) {
    Desk *desk = two_carts();
    uint64_t plain = prefab_hash(desk->world);
    desk_run(desk, "set /a/body transform.scale 2 2 2; add /a/body/wheel camera;"
                   "remove /a/body/lid/lamp light; create /a/body/lid/flag; create /a/tail;"
                   "reorder /a/body/wheel /a/body/lid; reparent /a/body/lid/lamp /a/tail;"
                   "rename /a/body/wheel tyre; delete /b/body/lid");
    yard_check_reopens(desk, "level.gltf");
    desk_run(desk, "revert /a/body transform.scale; revert /a/body/tyre camera");
    assert_string_equal(desk_run(desk, "get /a/body transform.scale"), "[1,1,1]\n");
    assert_contains(desk_refuse(desk, "get /a/body/tyre camera.fov"), "camera");
    desk_run(desk, "get /a/body/lid/flag name.text; revert /a; revert /b");
    assert_int_equal(prefab_hash(desk->world), plain);
    desk_close(desk);
}

TEST(a_part_cannot_leave_its_instance) {
    Desk *desk = two_carts();
    assert_contains(desk_refuse(desk, "reparent /a/body/lid /"), "unpack");
    assert_contains(desk_refuse(desk, "reparent /a/body/lid /b/body"), "unpack");
    desk_run(desk, "group /a/body/lid");
    assert_contains(desk_refuse(desk, "reparent /a/body/Group /"), "lid can't leave");
    assert_contains(desk_refuse(desk, "delete material:default"), "belongs to a prefab");
    desk_close(desk);
}

TEST(an_edit_to_a_sources_material_is_saved_in_the_scene) {
    Desk *desk = two_carts();
    const char *source = test_read("cart.gltf");
    uint64_t plain = prefab_hash(desk->world);
    desk_run(desk, "set material:default material.roughness 0.25");
    assert_int_not_equal(prefab_hash(desk->world), plain);
    yard_check_reopens(desk, "level.gltf");
    assert_string_equal(test_read("cart.gltf"), source);
    yard_edit("cart.gltf", "set material:default material.metallic 1; save");
    assert_string_equal(yard_edit("level.gltf", "get material:default material.roughness;"
                                                "get material:default material.metallic"),
                        "0.25\n1\n");
    desk_run(desk, "apply material:default");
    assert_string_equal(yard_edit("cart.gltf", "get material:default material.roughness"),
                        "0.25\n");
    desk_close(desk);
}

TEST(copies_of_an_instance_are_instances_with_its_overrides) {
    Desk *desk = two_carts();
    desk_run(desk, "delete /b; set /a/body/lid transform.scale 3 3 3; create /a/body/flag;"
                   "duplicate /a; cut /a /a.001; paste; paste");
    yard_check_reopens(desk, "level.gltf");
    yard_edit("cart.gltf", "create /body/bell; save");
    assert_string_equal(yard_edit("level.gltf", "get /a.001/body/lid transform.scale;"
                                                "get /a.001/body/bell name.text"),
                        "[3,3,3]\n\"bell\"\n");
    assert_string_equal(yard_edit(NULL, "import level.gltf; get /level/a/body/bell name.text;"
                                        "save other.gltf"),
                        "\"bell\"\n");
    assert_null(strstr(test_read("other.gltf"), "meshes"));
    desk_close(desk);
}

TEST(a_copy_of_a_part_has_a_model_of_the_documents_own) {
    Desk *desk = two_carts();
    desk_run(desk, "duplicate /a/body; cut /b/body; paste; delete /a /b");
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 1);
    yard_check_reopens(desk, "level.gltf");
    assert_null(strstr(test_read("level.gltf"), "ORRERY_prefab"));
    assert_true(orr_entity_alive(desk->world, mesh_at(desk, "/body.002")->model));
    desk_close(desk);
}

static void check_rig(const Desk *desk, const char *name) {
    const char *body = base_arena_format(test_arena(), "/%s/rig/body", name);
    const char *hip = base_arena_format(test_arena(), "/%s/rig/hip", name);
    const SceneSkin *skin = orr_entity_get(desk->world, mesh_at(desk, body)->skin, SCENE_SKIN);
    assert_non_null(skin);
    const OrrEntity *joints = orr_blob_data(skin->joints);
    assert_true(orr_entity_equal(joints[0], desk_find(desk, hip)));
}

TEST(each_instance_has_its_own_skin_and_plays_the_clips_by_itself) {
    yard_enter();
    Desk *desk = yard_open(NULL);
    desk_run(desk, "instantiate %s /a; duplicate /a; copy /a; paste", desk_rig_file());
    check_rig(desk, "a");
    check_rig(desk, "a.001");
    check_rig(desk, "a.002");
    yard_check_reopens(desk, "level.gltf");
    desk_run(desk, "unpack /a.001; unpack /a.002");
    check_rig(desk, "a.001");
    assert_int_equal(desk_library_size(desk, SCENE_CLIPS), 1);
    assert_int_equal(desk_library_size(desk, SCENE_MODELS), 1);
    yard_check_reopens(desk, "level.gltf");

    desk_run(desk, "instantiate %s /b", desk_rig_file());
    OrrEntity a = desk_find(desk, "/a");
    prefab_clip_apply(desk->world, a, prefab_first_clip(desk->world, a), 1);
    assert_true(prefab_is_overridden(desk->world, desk_find(desk, "/a/rig/hip/knee"),
                                     SCENE_TRANSFORM, NULL));
    assert_false(prefab_is_overridden(desk->world, desk_find(desk, "/b/rig/hip/knee"),
                                      SCENE_TRANSFORM, NULL));
    desk_close(desk);
}

TEST(what_playing_a_clip_leaves_on_a_part_is_no_override) {
    Desk *desk = two_carts();
    OrrEntity body = desk_find(desk, "/a/body");
    orr_entity_set(desk->world, body, SCENE_PLAYBACK, NULL);
    orr_entity_set(desk->world, body, SCENE_REST_POSE, NULL);
    assert_false(prefab_is_overridden(desk->world, body, SCENE_PLAYBACK, NULL));
    desk_run(desk, "save played.gltf");
    desk_close(desk);
    assert_string_equal(yard_warnings("played.gltf"), "");
}

TEST(applying_an_instance_changes_the_file_and_the_other_instances) {
    Desk *desk = two_carts();
    desk_run(desk, "set /a/body transform.scale 2 2 2; set /a/body transform.translation 1 0 0;"
                   "apply /a/body transform.scale");
    assert_string_equal(desk_run(desk,
                                 "get /b/body transform.scale; get /b/body transform.translation;"
                                 "get /a/body transform.translation"),
                        "[2,2,2]\n[0,0,0]\n[1,0,0]\n");
    desk_run(desk, "delete /a/body/wheel; create /a/body/ball sphere; add /a/body camera;"
                   "reparent /a/body/lid/lamp /a/body/ball; apply /a");
    const char *tree = "/body\n/body/lid\n/body/ball\n/body/ball/lamp\n";
    assert_string_equal(yard_edit("cart.gltf", "tree"), tree);
    assert_string_equal(desk_run(desk, "tree /b"),
                        "/b/body\n/b/body/lid\n/b/body/ball\n/b/body/ball/lamp\n");
    assert_true(orr_entity_alive(desk->world, mesh_at(desk, "/b/body/ball")->model));
    assert_contains(desk_refuse(desk, "apply /a"), "no override");
    yard_check_reopens(desk, "level.gltf");
    desk_close(desk);
}

TEST(nodes_become_a_prefab_and_stay_where_they_were) {
    Desk *desk = two_carts();
    desk_run(desk, "create /post cube; set /post transform.translation 5 0 0;"
                   "set /a transform.translation 1 0 0; set /a/body/lid transform.scale 2 2 2;"
                   "make-prefab stall.gltf /a /post");
    assert_string_equal(
        desk_run(desk, "get /stall transform.translation; get /stall/post transform.translation;"
                       "get /stall/a/body/lid transform.scale"),
        "[1,0,0]\n[4,0,0]\n[2,2,2]\n");
    assert_contains(desk_refuse(desk, "make-prefab stall.gltf /b"), "already");
    yard_check_reopens(desk, "level.gltf");
    yard_edit("cart.gltf", "create /bell; save");
    yard_edit("level.gltf", "get /stall/a/bell name.text");
    desk_close(desk);
}

TEST(a_new_prefab_still_refers_to_what_stayed_in_the_scene) {
    Desk *desk = two_carts();
    desk_run(desk, "create /eye camera; create /menu menu; create /menu/map viewport;"
                   "set /menu/map hud_image.camera /eye; make-prefab menu.gltf /menu");
    const char *get = "get /menu/menu/map hud_image.camera";
    assert_string_equal(desk_run(desk, "%s", get), "\"/eye\"\n");
    yard_check_reopens(desk, "level.gltf");
    desk_run(desk, "undo; redo");
    assert_string_equal(desk_run(desk, "%s", get), "\"/eye\"\n");
    desk_close(desk);
}

TEST(a_new_prefab_keeps_a_list_that_leads_both_in_and_out) {
    Desk *desk = two_carts();
    desk_run(desk, "create /far; add . path_node; create /way; add . path_node; create /way/near;"
                   "add . path_node; set /way path_node.links /far /way/near;"
                   "make-prefab way.gltf /way");
    assert_string_equal(desk_run(desk, "get /way/way path_node.links"),
                        "[\"/far\",\"/way/way/near\"]\n");
    yard_check_reopens(desk, "level.gltf");
    desk_close(desk);
}

TEST(a_prefab_that_would_contain_itself_is_refused_and_no_file_changes) {
    Desk *desk = two_carts();
    desk_run(desk, "save train.gltf");
    yard_edit(NULL, "instantiate train.gltf /train; save level.gltf");
    const char *before = test_read("cart.gltf");
    assert_int_equal(symlink("cart.gltf", "link.gltf"), 0);
    Desk *cart = yard_open("cart.gltf");
    assert_contains(desk_refuse(cart, "instantiate cart.gltf /x"), "contain itself");
    assert_contains(desk_refuse(cart, "instantiate link.gltf /x"), "contain itself");
    assert_contains(desk_refuse(cart, "instantiate level.gltf /x"), "contain itself");
    assert_contains(desk_refuse(cart, "import level.gltf"), "contain itself");
    desk_close(cart);
    assert_contains(desk_refuse(desk, "save cart.gltf"), "contain itself");
    assert_contains(desk_refuse(desk, "export cart.gltf"), "one of the scene's prefabs");
    desk_close(desk);
    desk = yard_open(NULL);
    desk_run(desk, "instantiate cart.gltf /a; instantiate level.gltf /a/body/level");
    assert_contains(desk_refuse(desk, "apply /a"), "contain itself");
    assert_string_equal(test_read("cart.gltf"), before);
    desk_close(desk);
}

TEST(files_that_contain_each_other_open_with_a_warning) {
    Desk *desk = two_carts();
    desk_run(desk, "save train.gltf");
    desk_close(desk);
    const char *text = test_read("train.gltf");
    assert_true(base_file_write("cart.gltf", text, strlen(text), NULL));
    assert_contains(yard_warnings("train.gltf"), "contain itself");
}

TEST(saving_elsewhere_keeps_the_link) {
    Desk *desk = two_carts();
    assert_true(base_folder_create("levels/one", NULL));
    yard_check_reopens(desk, "levels/one/level.glb");
    yard_check_reopens(desk, "levels/level.gltf");
    assert_contains(test_read("levels/level.gltf"), "\"../cart.gltf\"");
    desk_close(desk);
}

TEST(an_export_stands_alone_and_leaves_the_document_as_it_was) {
    Desk *desk = two_carts();
    desk_run(desk, "instantiate %s /rig; delete /a/body/wheel; create /b/body/flag",
             desk_rig_file());
    uint64_t hash = prefab_hash(desk->world);
    desk_run(desk, "export flat.glb");
    assert_int_equal(prefab_hash(desk->world), hash);
    yard_check_reopens(desk, "level.gltf");
    assert_int_equal(remove("cart.gltf"), 0);
    Desk *flat = yard_open("flat.glb");
    assert_string_equal(desk_run(flat, "tree"), desk_run(desk, "tree"));
    assert_int_equal(desk_library_size(flat, SCENE_MODELS), 2);
    assert_int_equal(desk_library_size(flat, SCENE_CLIPS), 1);
    OrrEntity clip = orr_entity_first_child(flat->world, scene_library(flat->world, SCENE_CLIPS));
    assert_int_equal(orr_entity_child_count(flat->world, clip), 2);
    check_rig(flat, "rig");
    desk_close(flat);
    desk_close(desk);
}

TEST(an_export_as_text_is_one_file_with_the_sources_material_extensions) {
    yard_enter();
    yard_edit(NULL, base_arena_format(test_arena(),
                                      "instantiate %s /rig; create /own cube; save level.gltf",
                                      desk_rig_file()));
    const char *text = test_read("cart.gltf");
    const char *material = strstr(text, "\"pbrMetallicRoughness\"");
    text = base_arena_format(test_arena(),
                             "%.*s\"extensions\":{\"KHR_materials_ior\":{\"ior\":1.25}},%s",
                             (int)(material - text), text, material);
    assert_true(base_file_write("cart.gltf", text, strlen(text), NULL) &&
                base_folder_create("out", NULL));
    yard_edit("level.gltf", "instantiate cart.gltf /a; export out/flat.gltf");
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), "out", &listing, NULL));
    assert_int_equal(listing.count, 1);
    assert_contains(test_read("out/flat.gltf"), "{\"ior\":1.25}");
    assert_null(strstr(test_read("out/flat.gltf"), "ORRERY_prefab"));
    assert_string_equal(yard_warnings("out/flat.gltf"), "");
}

TEST(edits_to_instances_survive_a_crash) {
    Desk *desk = two_carts();
    const char *script = base_arena_format(
        test_arena(),
        "instantiate %s /c; duplicate /c; set /a/body transform.scale 2 2 2;"
        "set material:default material.metallic 1; instantiate cart.gltf /d; delete /b",
        desk_rig_file());
    desk_run(desk, "save level.gltf; %s", script);
    pid_t child = fork();
    if (child == 0) {
        desk_run(desk_open(&(EditDocumentDesc){"level.gltf", .journal = true}), "%s", script);
        raise(SIGKILL);
    }
    assert_int_equal(waitpid(child, NULL, 0), child);
    EditRecovery *found;
    assert_int_equal(edit_recovery_find(test_arena(), "level.gltf", &found), 1);
    Desk *back = desk_open(&(EditDocumentDesc){"level.gltf", .journal = true});
    assert_ok(edit_recovery_apply(back->document, found, &back->error), &back->error);
    assert_int_equal(prefab_hash(back->world), prefab_hash(desk->world));
    yard_check_reopens(back, "level.gltf");
    desk_close(back);
    desk_close(desk);
}

static OrrEntity any_node(const Desk *desk, uint64_t *random) {
    EntityArray nodes = {0};
    OrrEntity scene = scene_active(desk->world);
    for (OrrEntity each = scene; each.index; each = orr_entity_walk(desk->world, each, scene)) {
        base_array_push(&nodes, each);
    }
    OrrEntity node = nodes.items[base_random_below(random, nodes.count)];
    base_array_free(&nodes);
    return node;
}

static void edit_at_random(Desk *desk, uint64_t *random) {
    static const EditKind kinds[] = {
        EDIT_INSTANTIATE, EDIT_INSTANTIATE, EDIT_CREATE,   EDIT_DUPLICATE,
        EDIT_GROUP,       EDIT_DELETE,      EDIT_CUT,      EDIT_PASTE,
        EDIT_REPARENT,    EDIT_REPARENT,    EDIT_REPARENT, EDIT_REPARENT,
        EDIT_SET_LOCKED,  EDIT_UNPACK,      EDIT_REVERT,   EDIT_UNDO};
    OrrEntity target = any_node(desk, random);
    EditCommand command = {kinds[base_random_below(random, ORR_COUNT(kinds))], &target, 1,
                           .parent = any_node(desk, random), .on = true};
    if (command.kind == EDIT_INSTANTIATE) {
        command.text = base_random(random) % 3 ? "cart.gltf" : desk_rig_file();
    } else if (command.kind == EDIT_REPARENT && base_random(random) % 4) {
        command.parent = orr_entity_parent(desk->world, target);
        if (base_random(random) % 2) {
            command.parent = orr_entity_parent(desk->world, command.parent);
        }
        command.before = orr_entity_first_child(desk->world, command.parent);
    }
    edit_execute(desk->document, &command, &desk->error);
}

TEST(any_edits_reopen_the_same_and_outlast_an_update_and_undo_to_nothing) {
    for (uint64_t seed = 1; seed <= 6; seed++) {
        yard_enter();
        Desk *desk = yard_open(NULL);
        uint64_t empty = prefab_hash(desk->world), random = seed;
        for (int step = 1; step <= 90; step++) {
            edit_at_random(desk, &random);
            if (step % 30 == 0) {
                yard_check_reopens(desk, "level.gltf");
            }
        }
        uint64_t hash = prefab_hash(desk->world);
        yard_edit("cart.gltf", "set scene:Scene extras.json 1; save");
        desk_run(desk, "update-prefabs");
        assert_int_equal(prefab_hash(desk->world), hash);
        desk_execute(desk, &(EditCommand){EDIT_JUMP});
        assert_int_equal(prefab_hash(desk->world), empty);
        desk_close(desk);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_has_the_files_roots_as_children_and_shares_its_models),
        cmocka_unit_test(moving_an_instance_or_a_part_changes_one_line),
        cmocka_unit_test(every_kind_of_override_is_saved_and_can_be_reverted),
        cmocka_unit_test(a_part_cannot_leave_its_instance),
        cmocka_unit_test(an_edit_to_a_sources_material_is_saved_in_the_scene),
        cmocka_unit_test(copies_of_an_instance_are_instances_with_its_overrides),
        cmocka_unit_test(a_copy_of_a_part_has_a_model_of_the_documents_own),
        cmocka_unit_test(each_instance_has_its_own_skin_and_plays_the_clips_by_itself),
        cmocka_unit_test(what_playing_a_clip_leaves_on_a_part_is_no_override),
        cmocka_unit_test(applying_an_instance_changes_the_file_and_the_other_instances),
        cmocka_unit_test(nodes_become_a_prefab_and_stay_where_they_were),
        cmocka_unit_test(a_new_prefab_still_refers_to_what_stayed_in_the_scene),
        cmocka_unit_test(a_new_prefab_keeps_a_list_that_leads_both_in_and_out),
        cmocka_unit_test(a_prefab_that_would_contain_itself_is_refused_and_no_file_changes),
        cmocka_unit_test(files_that_contain_each_other_open_with_a_warning),
        cmocka_unit_test(saving_elsewhere_keeps_the_link),
        cmocka_unit_test(an_export_stands_alone_and_leaves_the_document_as_it_was),
        cmocka_unit_test(an_export_as_text_is_one_file_with_the_sources_material_extensions),
        cmocka_unit_test(edits_to_instances_survive_a_crash),
        cmocka_unit_test(any_edits_reopen_the_same_and_outlast_an_update_and_undo_to_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
