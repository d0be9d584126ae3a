#include "world/field_json.h"

#include "support/test.h"

#include <string.h>

typedef struct Sample {
    bool on;
    uint8_t small;
    int32_t whole;
    uint32_t mode;
    float amount;
    float place[3];
    OrrName name;
    OrrBlob *notes;
    OrrEntity friend;
    OrrBlob *path;
} Sample;

static const char *const modes[] = {"walk", "run", NULL};

static const OrrField fields[] = {
    ORR_FIELD(Sample, on, ORR_BOOL),
    ORR_FIELD(Sample, small, ORR_U8),
    ORR_FIELD(Sample, whole, ORR_I32),
    ORR_FIELD(Sample, mode, ORR_ENUM, .options = modes),
    ORR_FIELD(Sample, amount, ORR_F32, .min = 0, .max = 0.3f),
    ORR_FIELD(Sample, place, ORR_VEC3),
    ORR_FIELD(Sample, name, ORR_NAME),
    ORR_FIELD(Sample, notes, ORR_TEXT, .hint = ORR_HINT_JSON),
    ORR_FIELD(Sample, friend, ORR_ENTITY, .refers_to = "sample"),
    ORR_FIELD(Sample, path, ORR_VEC2, .list = true),
};

static const OrrComponentDesc desc = {"sample", sizeof(Sample), fields, ORR_COUNT(fields)};

static void write_id(void *user, JsonWriter *writer, OrrEntity entity) {
    base_json_write_integer(writer, (int64_t)orr_entity_id(user, entity));
}

static bool read_id(void *user, const JsonValue *json, OrrEntity *entity, OrrError *error) {
    *entity = orr_entity_find(user, (OrrId)base_json_integer(json, 0));
    return entity->index || orr_fail(error, "no such entity");
}

/// Reads the field and writes it again, or gives the error. Entity 1 is a sample, and 2 isn't.
static const char *pass(const char *name, const char *text) {
    OrrRegistry *registry = world_registry_create();
    OrrValue value = {world_registry_add(registry, &desc, NULL)};
    OrrWorld *world = world_create(&(WorldDesc){.registry = registry});
    orr_entity_create(world, &(OrrEntityDesc){.id = 1, .values = &value, .value_count = 1});
    orr_entity_create(world, &(OrrEntityDesc){.id = 2});

    WorldJsonEntities entities = {world, write_id, read_id, world};
    const OrrField *field = world_field_find(&desc, name);
    const JsonValue *json = base_json_parse(test_arena(), text, strlen(text), NULL);
    Sample sample = {0};
    OrrError error;
    Buffer out = {0};
    if (world_field_read_json(field, json, (char *)&sample + field->offset, &entities, &error)) {
        world_field_write_json(&(JsonWriter){.out = &out}, field, &sample, &entities);
    } else {
        base_buffer_append_text(&out, error.message);
    }
    const char *result = base_arena_copy(test_arena(), out.data, out.size);
    base_buffer_free(&out);
    world_value_release(&desc, &sample);
    world_destroy(world);
    world_registry_destroy(registry);
    return result;
}

TEST(every_type_goes_both_ways) {
    static const char *const cases[][2] = {
        {"on", "true"},      {"small", "255"},   {"whole", "-2147483648"},
        {"mode", "\"run\""}, {"amount", "0.3"},  {"place", "[1,-0.1,1e+20]"},
        {"name", "null"},    {"name", "\"\""},   {"notes", "\"[1]\""},
        {"friend", "1"},     {"friend", "null"}, {"path", "[[1,2],[3,4]]"},
        {"path", "[]"},
    };
    for (size_t i = 0; i < ORR_COUNT(cases); i++) {
        assert_string_equal(pass(cases[i][0], cases[i][1]), cases[i][1]);
    }
}

TEST(bad_values_are_refused_with_what_was_expected) {
    assert_contains(pass("on", "1"), "true or false");
    assert_contains(pass("small", "256"), "from 0 to 255");
    assert_contains(pass("whole", "1.5"), "a whole number");
    assert_contains(pass("mode", "\"fly\""), "one of: walk, run");
    assert_contains(pass("amount", "0.31"), "above the maximum, 0.3");
    assert_contains(pass("place", "[1,2,1e39]"), "3 finite numbers");
    assert_contains(pass("notes", "\"[1\""), "line 1");
    assert_contains(pass("friend", "2"), "has a sample");
    assert_contains(pass("friend", "3"), "no such entity");
    assert_contains(pass("path", "[[1,2],3]"), "item 1: expected 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_type_goes_both_ways),
        cmocka_unit_test(bad_values_are_refused_with_what_was_expected),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
