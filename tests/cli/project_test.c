#include "base/file.h"
#include "program.h"
#include "support/test.h"

TEST(a_new_project_stands_for_its_start_scene) {
    assert_int_equal(ORRERY("new", "a/game", "--template=empty").status, 0);
    assert_int_equal(ORRERY("edit", "a/game", "-c", "create /crate cube; save").status, 0);
    assert_string_equal(ORRERY("edit", "a/game/project.orrery", "-c", "tree").output, "/crate\n");
    assert_contains(ORRERY("info", "a/game", "--json").output, "\"triangles\":12");

    Outcome again = ORRERY("new", "a/game");
    assert_int_equal(again.status, 1);
    assert_contains(again.errors, "a/game: is not empty");
    assert_int_equal(ORRERY("new", "b", "--template", "castle").status, 2);
    assert_false(base_file_info(test_path("b")).exists);
}

TEST(a_packaged_model_opens_by_its_path) {
    test_write("kit/notes.txt", "A crate.");
    assert_int_equal(ORRERY("edit", "--new", "-c", "create /a cube; save kit/a.gltf").status, 0);
    test_write("game/project.orrery", "{\"version\":1,\"packages\":[\"kit.orrpack\"]}");
    assert_int_equal(ORRERY("package", "kit").status, 2);
    assert_contains(ORRERY("package", "none", "-o", "a.orrpack").errors, "none: can't list");
    assert_contains(ORRERY("package", "kit", "-o", "game/kit.orrpack").errors, "3 files");
    assert_contains(ORRERY("info", "game/kit.orrpack/a.gltf", "--json").output, "\"triangles\":12");
    assert_false(base_file_info(test_path("kit/a.gltf.meta")).exists);
    assert_contains(ORRERY("info", "game").errors, "it names no start scene");
}

TEST(a_package_carries_its_shaders_compiled) {
    test_write("paints/red.glsl", "void surface(inout Fragment f) { f.color.r = 1; }");
    test_write("paints/bad.glsl", "void surface(inout Fragment f) { mauve; }");
    Outcome packed = ORRERY("package", "paints", "-o", "paints.orrpack");
    assert_contains(packed.errors, "bad.glsl:1: error: 'mauve'");
    assert_contains(packed.errors, "3 files");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_new_project_stands_for_its_start_scene),
        cmocka_unit_test(a_packaged_model_opens_by_its_path),
        cmocka_unit_test(a_package_carries_its_shaders_compiled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
