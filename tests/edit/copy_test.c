/// Duplicating, the clipboard and importing.
#include "base/file.h"
#include "base/hash.h"
#include "base/json_text.h"
#include "base/path.h"
#include "edit/desk.h"

#include <string.h>

static Desk *open_rig(void) {
    return desk_open(&(EditDocumentDesc){desk_rig_file()});
}

/// How many models, materials, textures, images, skins and clips there are.
static const char *inventory(const Desk *desk) {
    const char *counts = "";
    for (SceneLibrary library = SCENE_MODELS; library < SCENE_LIBRARY_COUNT; library++) {
        counts = base_arena_format(test_arena(), "%s%u", counts, desk_library_size(desk, library));
    }
    return counts;
}

TEST(a_copy_follows_its_original_and_gets_a_free_name) {
    Desk *desk = desk_open(NULL);
    desk_run(
        desk,
        "create /a; create /a/in; create /z; duplicate /a /a/in; duplicate /a; duplicate /a.001");
    assert_string_equal(desk_run(desk, "tree"), "/a\n/a/in\n/a.002\n/a.002/in\n/a.001\n/a.001/in\n"
                                                "/a.003\n/a.003/in\n/z\n");
    desk_close(desk);
}

TEST(duplicating_remaps_references_inside_and_keeps_those_outside) {
    Desk *desk = open_rig();
    desk_run(desk, "duplicate /rig");
    assert_string_equal(inventory(desk), "111121");
    assert_string_equal(desk_run(desk, "get /rig.001/body mesh.skin; get /rig.001/body mesh.model"),
                        "\"skin:bones[1]\"\n\"mesh:torso\"\n");
    assert_string_equal(desk_run(desk, "get skin:bones skin.joints; get skin:bones[1] skin.joints"),
                        "[\"/rig/hip\",\"/rig/hip/knee\",\"/anchor\"]\n"
                        "[\"/rig.001/hip\",\"/rig.001/hip/knee\",\"/anchor\"]\n");
    OrrEntity clip = desk_find(desk, "clip:walk");
    assert_int_equal(orr_entity_child_count(desk->world, clip), 3);
    const SceneChannel *added =
        orr_entity_get(desk->world, orr_entity_last_child(desk->world, clip), SCENE_CHANNEL);
    assert_true(orr_entity_equal(added->target, desk_find(desk, "/rig.001/hip/knee")));
    desk_close(desk);
}

TEST(a_mesh_duplicated_without_its_joints_shares_their_skin) {
    Desk *desk = open_rig();
    assert_string_equal(desk_run(desk, "duplicate /rig/body; get /rig/body.001 mesh.skin"),
                        "\"skin:bones\"\n");
    desk_run(desk, "duplicate /rig/hip material:coat");
    assert_string_equal(inventory(desk), "121111");
    desk_close(desk);
}

TEST(skins_and_channels_go_with_the_last_of_their_nodes) {
    Desk *desk = open_rig();
    uint64_t hash = desk_hash(desk);
    desk_run(desk, "delete /rig");
    assert_int_equal(orr_entity_child_count(desk->world, desk_find(desk, "clip:walk")), 1);
    assert_string_equal(inventory(desk), "111111");
    desk_run(desk, "delete /anchor");
    assert_string_equal(inventory(desk), "111100");
    desk_run(desk, "undo; undo");
    assert_int_equal(desk_hash(desk), hash);
    desk_close(desk);
}

static const char *get_text(void *clipboard) {
    return base_buffer_text(clipboard);
}

static void set_text(void *clipboard, const char *text) {
    base_buffer_free(clipboard);
    base_buffer_append_text(clipboard, text);
}

TEST(pasting_into_another_document_brings_what_it_lacks_just_once) {
    Buffer clipboard = {0};
    EditHost host = {&clipboard, get_text, set_text};
    Desk *from = desk_open(&(EditDocumentDesc){desk_rig_file(), .host = host});
    desk_run(from, "copy /rig /anchor");
    uint64_t hash = desk_hash(from);
    desk_close(from);

    Desk *to = desk_open(&(EditDocumentDesc){.host = host});
    desk_run(to, "paste");
    assert_int_equal(desk_hash(to), hash);
    desk_run(to, "paste");
    assert_string_equal(inventory(to), "111121");
    assert_string_equal(desk_run(to, "get skin:bones[1] skin.joints[2]"), "\"/anchor.001\"\n");
    desk_run(to, "set material:coat material.roughness 0.1; paste");
    assert_string_equal(inventory(to), "221131");
    desk_close(to);
    base_buffer_free(&clipboard);
}

TEST(pasting_at_home_uses_the_originals_even_if_they_have_changed) {
    Desk *desk = open_rig();
    desk_run(desk, "cut /rig; set material:coat material.roughness 0.1; paste /anchor");
    assert_string_equal(inventory(desk), "111121");
    assert_string_equal(desk_run(desk, "get skin:bones[1] skin.joints"),
                        "[\"/anchor/rig/hip\",\"/anchor/rig/hip/knee\",\"/anchor\"]\n");
    desk_close(desk);
}

TEST(damaged_clipboard_text_is_refused_or_harmless) {
    Buffer clipboard = {0};
    Desk *desk =
        desk_open(&(EditDocumentDesc){desk_rig_file(), .host = {&clipboard, get_text, set_text}});
    desk_run(desk, "copy /rig /anchor");
    uint64_t hash = desk_hash(desk);
    size_t heading = strcspn(clipboard.data, ":") + 1;
    Buffer bytes = {0};
    base_base64_decode(&bytes, clipboard.data + heading, clipboard.size - heading);
    clipboard.size -= 8;
    assert_contains(desk_refuse(desk, "paste"), "damaged or cut short");

    // With the checksum made right again, each byte's damage has to be caught further in.
    size_t refused = 0;
    for (size_t i = sizeof hash; i < bytes.size; i++) {
        bytes.data[i] ^= (char)(1 << i % 8);
        uint64_t checksum = base_hash(bytes.data + sizeof hash, bytes.size - sizeof hash, 0);
        memcpy(bytes.data, &checksum, sizeof checksum);
        clipboard.size = heading;
        base_base64_encode(&clipboard, bytes.data, bytes.size);
        if (edit_execute(desk->document, &(EditCommand){EDIT_PASTE}, NULL)) {
            desk_run(desk, "undo");
        } else {
            refused++;
        }
        bytes.data[i] ^= (char)(1 << i % 8);
    }
    assert_true(refused > bytes.size / 2);
    assert_int_equal(desk_hash(desk), hash);
    desk_close(desk);
    base_buffer_free(&bytes);
    base_buffer_free(&clipboard);
}

TEST(importing_is_one_step_and_shares_what_came_before) {
    Desk *desk = desk_open(NULL);
    desk_run(desk, "create /room; import \"%s\" /room", desk_rig_file());
    uint64_t hash = desk_hash(desk);
    desk_run(desk, "import \"%s\"", desk_rig_file());
    assert_string_equal(inventory(desk), "111121");
    assert_true(
        orr_entity_equal(edit_selection_active(desk->selection), desk_find(desk, "/rig.001")));
    assert_string_equal(desk_run(desk, "get skin:bones[1] skin.joints[0]"),
                        "\"/rig.001/rig/hip\"\n");
    desk_run(desk, "undo");
    assert_int_equal(desk_hash(desk), hash);
    desk_close(desk);
}

TEST(pieces_of_a_kit_share_their_material_and_survive_saving) {
    const char *kit = test_asset("kits/kaykit-dungeon");
    if (!kit) {
        skip();
    }
    FolderListing listing;
    assert_true(base_folder_list(test_arena(), kit, &listing, NULL));
    Desk *desk = desk_open(NULL);
    uint32_t pieces = 0;
    for (size_t i = 0; i < listing.count && pieces < 10; i++) {
        const char *name = listing.entries[i].name;
        if (base_path_has_extension(name, ".glb") || base_path_has_extension(name, ".gltf")) {
            desk_run(desk, "import \"%s/%s\"", kit, name);
            pieces++;
        }
    }
    assert_int_equal(pieces, 10);
    assert_int_equal(desk_library_size(desk, SCENE_MATERIALS), 1);
    assert_int_equal(desk_library_size(desk, SCENE_IMAGES), 1);
    desk_run(desk, "save \"%s\"", test_path("room.gltf"));
    Desk *reopened = desk_open(&(EditDocumentDesc){test_path("room.gltf")});
    assert_int_equal(desk_hash(reopened), desk_hash(desk));
    desk_close(reopened);
    desk_close(desk);
}

TEST(a_very_deep_chain_is_copied_without_recursion) {
    Desk *desk = desk_open(NULL);
    OrrEntity node = scene_active(desk->world);
    for (int i = 0; i < 30000; i++) {
        node = scene_create_node(desk->world, node, "link");
    }
    size_t count = orr_world_entity_count(desk->world);
    desk_run(desk, "duplicate /link; cut /link; paste; select-all");
    assert_int_equal(orr_world_entity_count(desk->world), count + 30000);
    assert_int_equal(edit_selection_count(desk->selection), 60000);
    desk_close(desk);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_copy_follows_its_original_and_gets_a_free_name),
        cmocka_unit_test(duplicating_remaps_references_inside_and_keeps_those_outside),
        cmocka_unit_test(a_mesh_duplicated_without_its_joints_shares_their_skin),
        cmocka_unit_test(skins_and_channels_go_with_the_last_of_their_nodes),
        cmocka_unit_test(pasting_into_another_document_brings_what_it_lacks_just_once),
        cmocka_unit_test(pasting_at_home_uses_the_originals_even_if_they_have_changed),
        cmocka_unit_test(damaged_clipboard_text_is_refused_or_harmless),
        cmocka_unit_test(importing_is_one_step_and_shares_what_came_before),
        cmocka_unit_test(pieces_of_a_kit_share_their_material_and_survive_saving),
        cmocka_unit_test(a_very_deep_chain_is_copied_without_recursion),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
