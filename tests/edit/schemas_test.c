#include "edit/command.h"
#include "edit/schemas.h"
#include "edit/verbs.h"
#include "gltf/gltf.h"
#include "script/script.h"
#include "support/test.h"

#include <string.h>

#define SCHEMAS(fields)                                                                            \
    "{\"version\":1,\"components\":[{\"name\":\"mover\",\"fields\":[" fields "]}]}"
#define SPEED "{\"name\":\"speed\",\"type\":5}"
#define LAPS "{\"name\":\"laps\",\"type\":2,\"default\":1}"

static const char scene[] =
    "{\"asset\": {\"version\": \"2.0\"}, \"extensionsUsed\": [\"ORRERY_components\"],"
    " \"scenes\": [{\"nodes\": [0]}], \"nodes\": [{\"name\": \"crate\", \"extensions\":"
    " {\"ORRERY_components\": {\"mover\": {\"speed\": 2, \"laps\": 7}}}}]}";

static EditDocument *open_scene(const char *path) {
    OrrError error;
    EditDocument *document = edit_document_open(&(EditDocumentDesc){path}, &error);
    assert_ok(document, &error);
    return document;
}

static void collect(void *buffer, const char *text, size_t size) {
    base_buffer_append(buffer, text, size);
}

static void expect(EditDocument *document, const char *script, const char *printed) {
    ScriptTable *table = script_table_create();
    edit_register_verbs(table);
    Buffer output = {0};
    OrrError error;
    assert_ok(script_run(&(ScriptDesc){table, document, "script", collect, &output}, script,
                         strlen(script), &error),
              &error);
    assert_string_equal(base_buffer_text(&output), printed);
    base_buffer_free(&output);
    script_table_destroy(table);
}

static void update(EditDocument *document, const char *schemas) {
    OrrError error;
    assert_true(edit_schemas_differ(document, schemas));
    assert_ok(edit_schemas_update(document, schemas, &error), &error);
    assert_false(edit_schemas_differ(document, schemas));
}

TEST(a_lost_field_is_saved_and_comes_back) {
    const char *path = test_write("lost.gltf", scene);
    EditDocument *document = open_scene(path);
    update(document, SCHEMAS(SPEED "," LAPS));
    expect(document, "get /crate mover.laps; set /crate mover.laps 8", "7\n");
    update(document, SCHEMAS(SPEED));
    expect(document, "save", "");
    assert_contains(test_read(path), "\"laps\":8");
    update(document, SCHEMAS(LAPS "," SPEED));
    expect(document, "get /crate mover.laps; get /crate mover.speed", "8\n2\n");
    edit_document_close(document);
}

TEST(undo_brings_back_data_from_before_the_component_was_known) {
    EditDocument *document = open_scene(test_write("undone.gltf", scene));
    expect(document, "delete /crate", "");
    update(document, SCHEMAS(SPEED));
    expect(document, "undo; get /crate mover.speed; remove /crate mover", "2\n");
    update(document, SCHEMAS(LAPS "," SPEED));
    expect(document, "undo; get /crate mover.speed", "2\n");
    edit_document_close(document);
}

TEST(a_prefabs_override_applies_once_its_component_is_known) {
    const char *prefab = test_write("crate.gltf", scene), *level = test_path("level.gltf");
    EditDocument *document = open_scene(NULL);
    update(document, SCHEMAS(SPEED));
    expect(document,
           base_arena_format(test_arena(),
                             "instantiate %s /one; set /one/crate mover.speed 9; save %s", prefab,
                             level),
           "");
    edit_document_close(document);

    document = open_scene(level);
    assert_int_equal(gltf_warnings(edit_document_file(document)).count, 0);
    update(document, SCHEMAS(SPEED));
    expect(document, "get /one/crate mover.speed", "9\n");
    assert_false(edit_document_modified(document));
    edit_document_close(document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lost_field_is_saved_and_comes_back),
        cmocka_unit_test(undo_brings_back_data_from_before_the_component_was_known),
        cmocka_unit_test(a_prefabs_override_applies_once_its_component_is_known),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
