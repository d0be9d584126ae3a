#include "support/test.h"
#include "world/field.h"
#include "world/wire.h"

#include <string.h>

typedef struct Old {
    bool flag; ///< Padding follows.
    OrrEntity partner;
    uint32_t mood;
    OrrBlob *tags, *note;
} Old;

/// The same component in a later program: reordered, with a field and an option more.
typedef struct New {
    OrrBlob *note, *tags;
    float speed;
    uint32_t mood;
    OrrEntity partner;
    bool flag;
} New;

#define SHARED_FIELDS(Struct)                                                                      \
    ORR_FIELD(Struct, flag, ORR_BOOL), ORR_FIELD(Struct, partner, ORR_ENTITY),                     \
        ORR_FIELD(Struct, tags, ORR_NAME, .list = true), ORR_FIELD(Struct, note, ORR_TEXT)

static const char *const old_moods[] = {"calm", "cross", NULL};
static const char *const new_moods[] = {"glad", "calm", "cross", NULL};
static const OrrField old_fields[] = {SHARED_FIELDS(Old),
                                      ORR_FIELD(Old, mood, ORR_ENUM, .options = old_moods)};
static const OrrField new_fields[] = {ORR_FIELD(New, speed, ORR_F32),
                                      ORR_FIELD(New, mood, ORR_ENUM, .options = new_moods),
                                      SHARED_FIELDS(New)};
static const New new_defaults = {.speed = 4};
static const OrrComponentDesc old_desc = {"pet", sizeof(Old), old_fields, ORR_COUNT(old_fields)};
static const OrrComponentDesc new_desc = {"pet", sizeof(New), new_fields, ORR_COUNT(new_fields),
                                          &new_defaults};

enum { PET = 1, ROOT_ID = 1, FIRST_ID = 10, SECOND_ID = 20 };

typedef struct Side {
    OrrRegistry *registry;
    OrrWorld *world;
    OrrEntity root;
} Side;

static Side open_side(const OrrComponentDesc *desc) {
    Side side = {orr_registry_create()};
    assert_int_equal(orr_registry_add(side.registry, desc, NULL), PET);
    side.world = orr_world_create(&(OrrWorldDesc){side.registry});
    side.root = orr_entity_create(side.world, &(OrrEntityDesc){ROOT_ID});
    return side;
}

static void close_side(Side side) {
    orr_world_destroy(side.world);
    orr_registry_destroy(side.registry);
}

/// Two pets with one long note. The first refers ahead to the second.
static Buffer write_pets(int padding) {
    Side side = open_side(&old_desc);
    OrrEntity first = orr_entity_create(side.world, &(OrrEntityDesc){FIRST_ID, side.root});
    OrrEntity second = orr_entity_create(side.world, &(OrrEntityDesc){SECOND_ID, side.root});
    Old pet;
    memset(&pet, padding, sizeof pet);
    pet.flag = true;
    pet.partner = second;
    pet.mood = 1;
    pet.tags = orr_blob_create(&(OrrName){orr_name("small")}, sizeof(OrrName));
    pet.note = orr_blob_create((char[1000]){"a note"}, 1000);
    orr_entity_set(side.world, first, PET, &pet);
    orr_entity_set(side.world, second, PET, &pet);
    world_value_release(&old_desc, &pet);

    Buffer bytes = {0};
    WireWriter *writer = world_wire_writer_create(side.world);
    world_wire_begin(writer, &bytes);
    world_wire_put_entity(writer, first, side.root, &bytes);
    world_wire_put_entity(writer, second, side.root, &bytes);
    world_wire_writer_destroy(writer);
    close_side(side);
    return bytes;
}

static bool read_into(Side side, const void *data, size_t size, OrrError *error) {
    WireReader *reader = world_wire_reader_create(side.world);
    world_wire_bind(reader, ROOT_ID, side.root);
    bool done = world_wire_read(reader, data, size, error);
    world_wire_finish(reader);
    world_wire_reader_destroy(reader);
    return done;
}

TEST(values_cross_to_another_layout_by_name) {
    Buffer bytes = write_pets(0);
    Side side = open_side(&new_desc);
    OrrError error;
    assert_ok(read_into(side, bytes.data, bytes.size, &error), &error);
    const New *pet = orr_entity_get(side.world, orr_entity_find(side.world, FIRST_ID), PET);
    assert_true(pet->flag && pet->speed == 4);
    assert_string_equal(new_moods[pet->mood], "cross");
    assert_int_equal(orr_entity_id(side.world, pet->partner), SECOND_ID);
    assert_string_equal(orr_name_text(*(const OrrName *)orr_blob_data(pet->tags)), "small");
    assert_string_equal(orr_blob_data(pet->note), "a note");
    close_side(side);
    base_buffer_free(&bytes);
}

TEST(a_stream_holds_no_padding_and_each_blob_once) {
    Buffer clean = write_pets(0), dirty = write_pets(0x55);
    assert_in_range(clean.size, 1000, 1300);
    assert_int_equal(clean.size, dirty.size);
    assert_memory_equal(clean.data, dirty.data, clean.size);
    base_buffer_free(&clean);
    base_buffer_free(&dirty);
}

static const char *refusal(const OrrComponentDesc *desc, const void *data, size_t size) {
    Side side = open_side(desc);
    OrrError error;
    assert_false(read_into(side, data, size, &error));
    close_side(side);
    return base_arena_format(test_arena(), "%s", error.message);
}

TEST(a_faulty_stream_is_refused_with_the_place_and_cause) {
    Buffer bytes = write_pets(0);
    assert_contains(refusal(&old_desc, bytes.data, bytes.size - 1), "ends in the middle");
    assert_contains(refusal(&old_desc, bytes.data + 2, bytes.size - 2), "at byte 0: a record");
    assert_contains(refusal(&(OrrComponentDesc){"plant"}, bytes.data, bytes.size), "\"pet\"");
    bytes.data[bytes.size / 2] ^= 1;
    assert_contains(refusal(&old_desc, bytes.data, bytes.size), "doesn't match its hash");
    bytes.data[1] = 7;
    assert_contains(refusal(&old_desc, bytes.data, bytes.size), "version 7");
    base_buffer_free(&bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_cross_to_another_layout_by_name),
        cmocka_unit_test(a_stream_holds_no_padding_and_each_blob_once),
        cmocka_unit_test(a_faulty_stream_is_refused_with_the_place_and_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
