#include "cli/program.h"
#include "support/test.h"

static const char *make_project(void) {
    const char *project = test_path("shop");
    assert_int_equal(ORRERY("new", project, "--template", "empty").status, 0);
    const char *script = "create \"/Red Door\" cube; create \"/Red Door/latch\";"
                         "add \"/Red Door/latch\" collider; create /coin; create /coin;"
                         "create /coin[1]/glow light; save";
    assert_int_equal(ORRERY("edit", project, "-c", script).status, 0);
    return project;
}

TEST(query_and_find_print_the_paths_of_matches) {
    const char *project = make_project();
    assert_string_equal(ORRERY("query", project, "has:coll").output,
                        "/Red Door\n/Red Door/latch\n");
    assert_string_equal(ORRERY("query", project, "-is:mesh glow").output, "/coin[1]/glow\n");
    assert_string_equal(ORRERY("query", project, "arch:coin", "--count").output, "2\n");
    Outcome unknown = ORRERY("query", project, "has:zebra", "--count");
    assert_string_equal(unknown.output, "0\n");
    assert_contains(unknown.errors, "\"zebra\"");
    assert_int_equal(ORRERY("query", project).status, 2);
    assert_int_equal(ORRERY("query", "missing.gltf", "door").status, 1);

    const char *script = "find arch:\"red d\" is:primary; find \"is:aux -door\"; find \"door red\"";
    assert_string_equal(ORRERY("edit", project, "-c", script).output,
                        "/Red Door\n/Red Door/latch\n");

    test_write("shop/archetypes.json",
               "{\"version\": 1, \"internal\": {\"collider\": false},"
               " \"archetypes\": [{\"name\": \"Cash\", \"pattern\": \"c*\"}]}");
    assert_string_equal(ORRERY("query", project, "is:aux").output, "");
    assert_string_equal(ORRERY("query", project, "arch:=Cash").output, "/coin\n/coin[1]\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(query_and_find_print_the_paths_of_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
