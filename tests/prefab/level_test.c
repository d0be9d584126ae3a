#define _POSIX_C_SOURCE 200809L
#include "asset/project.h"
#include "base/path.h"
#include "prefab/prefab.h"
#include "prefab/yard.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { INSTANCES = 5000, MOST_PIECES = 24 };

static void copy_file(const char *from, const char *to) {
    Buffer bytes = {0};
    assert_true(base_file_read(from, &bytes, NULL) &&
                base_file_write(to, bytes.data, bytes.size, NULL));
    base_buffer_free(&bytes);
}

static const char *piece(const char *pattern, size_t index) {
    return base_arena_format(test_arena(), "%s%zu.glb", pattern, index);
}

/// Fills kit/ with the dungeon kit's pieces if there are any to be had, or else with shapes.
static size_t make_kit(void) {
    assert_true(base_folder_create("kit", NULL));
    const char *folder = test_asset("kits/kaykit-dungeon");
    FolderListing listing = {0};
    size_t count = 0;
    assert_true(!folder || base_folder_list(test_arena(), folder, &listing, NULL));
    for (size_t i = 1; i < listing.count && count < MOST_PIECES; i += 8) {
        if (base_path_has_extension(listing.entries[i].name, ".glb")) {
            copy_file(base_path_join(test_arena(), folder, listing.entries[i].name),
                      piece("kit/", count++));
        }
    }
    const char *shapes[] = {"cube", "cone"};
    for (size_t i = 0; i < ORR_COUNT(shapes); i++) {
        yard_edit(NULL, base_arena_format(test_arena(), "create /shape %s; save %s", shapes[i],
                                          piece("kit/", count++)));
    }
    return count;
}

TEST(a_large_level_opens_whole_after_its_assets_move_and_exports_for_other_tools) {
    OrrError error;
    assert_ok(asset_project_create(test_path("game"), &error), &error);
    assert_int_equal(chdir(test_path("game")), 0);
    size_t pieces = make_kit();
    Desk *desk = yard_open(NULL);
    desk_run(desk, "save level.gltf");
    desk_close(desk);
    desk = yard_open("level.gltf");
    for (size_t i = 0; i < INSTANCES; i++) {
        vec3s position = {{(float)(i % 100) * 4, 0, floorf((float)i / 100) * 4}};
        desk_execute(desk, &(EditCommand){EDIT_INSTANTIATE, .position = &position,
                                          .text = piece("kit/", i % pieces)});
    }
    desk_run(desk, "save");
    uint64_t hash = prefab_hash(desk->world);
    const char *tree = base_arena_format(test_arena(), "%s", desk_run(desk, "tree"));
    desk_close(desk);

    assert_true(base_folder_create("art/dungeon", NULL));
    for (size_t i = 0; i < pieces; i++) {
        assert_int_equal(rename(piece("kit/", i), piece("art/dungeon/moved_", i)), 0);
    }
    assert_int_equal(rename("level.gltf", "art/level.gltf"), 0);
    desk = yard_open("art/level.gltf");
    assert_int_equal(gltf_warnings(edit_document_file(desk->document)).count, 0);
    assert_int_equal(prefab_hash(desk->world), hash);
    desk_run(desk, "export %s", test_path("flat.glb"));
    desk_close(desk);

    desk = yard_open(test_path("flat.glb"));
    assert_true(strcmp(desk_run(desk, "tree"), tree) == 0);
    assert_int_equal(orr_entity_child_count(desk->world, prefab_shelf(desk->world)), 0);
    desk_close(desk);
    if (system("command -v assimp >/dev/null") == 0) {
        assert_int_equal(system(base_arena_format(test_arena(), "assimp info '%s' --raw >/dev/null",
                                                  test_path("flat.glb"))),
                         0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_large_level_opens_whole_after_its_assets_move_and_exports_for_other_tools),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
