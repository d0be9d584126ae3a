#include "base/hash.h"
#include "support/test.h"
#include "world/field.h"
#include "world/watch.h"
#include "world/wire.h"

#include <math.h>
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
    Side side = {world_registry_create()};
    assert_int_equal(world_registry_add(side.registry, desc, NULL), PET);
    side.world = world_create(&(WorldDesc){side.registry});
    side.root = orr_entity_create(side.world, &(OrrEntityDesc){ROOT_ID});
    return side;
}

static void close_side(Side side) {
    world_destroy(side.world);
    world_registry_destroy(side.registry);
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

// Patches

enum { HERD = 700 };

/// A game of pets and its mirror.
typedef struct Herd {
    Side game, mirror;
    OrrEntity pets[HERD];
    WireWriter *writer;
    WireReader *reader;
    Buffer words, piece;
    WireMisses misses;
} Herd;

/// With `scattered`, ids are random, and the mirror has some of its rows in another order.
static void open_herd(Herd *herd, bool scattered) {
    *herd = (Herd){open_side(&new_desc), open_side(&new_desc)};
    uint64_t random = 1;
    for (size_t i = 0; i < HERD; i++) {
        OrrEntityDesc desc = {scattered ? base_random(&random) : FIRST_ID + i, herd->game.root,
                              .values = &(OrrValue){PET}, .value_count = 1};
        herd->pets[i] = orr_entity_create(herd->game.world, &desc);
        desc.parent = herd->mirror.root;
        orr_entity_create(herd->mirror.world, &desc);
    }
    for (size_t i = 0; scattered && i < HERD; i += 7) {
        OrrId id = orr_entity_id(herd->game.world, herd->pets[i]);
        orr_entity_remove(herd->mirror.world, orr_entity_find(herd->mirror.world, id), PET);
        orr_entity_set(herd->mirror.world, orr_entity_find(herd->mirror.world, id), PET, NULL);
    }
    herd->writer = world_wire_writer_create(herd->game.world);
    world_wire_begin_pieces(herd->writer, &herd->words);
    herd->reader = world_wire_reader_create(herd->mirror.world);
    world_wire_reader_allow(herd->reader, WIRE_LIVE);
}

static void close_herd(Herd *herd) {
    world_wire_writer_destroy(herd->writer);
    world_wire_reader_destroy(herd->reader);
    base_buffer_free(&herd->words);
    base_buffer_free(&herd->piece);
    close_side(herd->game);
    close_side(herd->mirror);
}

/// Ends the game's recording, and mirrors it. The caller destroys the delta.
static WorldDelta *end_tick(Herd *herd) {
    WorldDelta *delta = world_record_end(herd->game.world);
    herd->piece.size = 0;
    world_wire_put_piece(herd->writer, delta, &herd->piece);
    assert_true(world_wire_read_words(herd->reader, herd->words.data, herd->words.size, NULL));
    herd->words.size = 0;
    assert_true(world_wire_read_piece(herd->reader, herd->piece.data, herd->piece.size,
                                      &herd->misses, NULL));
    return delta;
}

/// Changes every pet in a query.
static WorldDelta *tick(Herd *herd, void (*change)(New *pet, size_t number)) {
    OrrWorld *world = herd->game.world;
    world_record_begin_piece(world);
    size_t number = 0;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{PET, ORR_WRITE}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            change((New *)rows.columns[0] + i, number++);
        }
    }
    return end_tick(herd);
}

static void expect_alike(const Herd *herd) {
    assert_int_equal(world_hash(herd->mirror.world, herd->mirror.root),
                     world_hash(herd->game.world, herd->game.root));
}

static void speed_up(New *pet, size_t number) {
    pet->speed += (float)number + 1;
}

static void flag_some(New *pet, size_t number) {
    pet->flag ^= number % 10 == 3;
}

static void upset_one(New *pet, size_t number) {
    speed_up(pet, number);
    pet->mood = number == 100;
}

static void spoil_one(New *pet, size_t number) {
    pet->speed = number == 5 ? NAN : 9;
}

TEST(a_field_that_changes_in_many_rows_costs_its_values_and_a_byte_each) {
    Herd herd;
    open_herd(&herd, false);
    world_delta_destroy(tick(&herd, speed_up));
    expect_alike(&herd);
    assert_in_range(herd.piece.size, HERD * 5, HERD * 5 + 50);
    assert_in_range(world_wire_effort(herd.reader), 1, herd.piece.size / 4);
    close_herd(&herd);
}

TEST(patches_reach_just_their_entities_whatever_the_ids_and_rows) {
    Herd herd;
    open_herd(&herd, true);
    WorldWatch *watch = world_watch_create(herd.mirror.world, &(WorldWatchDesc){{PET}});
    world_watch_take(watch);
    WorldDelta *delta = tick(&herd, flag_some);
    expect_alike(&herd);
    assert_int_equal(world_watch_take(watch).count, HERD / 10);
    const OrrField *flag = world_field_find(&new_desc, "flag");
    for (size_t i = 0; i < HERD; i++) {
        OrrId id = orr_entity_id(herd.game.world, herd.pets[i]);
        assert_int_equal(world_delta_has_patched(delta, id, PET, flag), i % 10 == 3);
        assert_int_equal(world_delta_has_patched(delta, id, PET, NULL), i % 10 == 3);
        assert_false(world_delta_has_patched(delta, id, PET, &new_fields[0]));
    }
    world_delta_destroy(delta);

    delta = tick(&herd, upset_one); // No patch can hold an enum, so that chunk goes row by row.
    assert_int_equal(world_delta_count(delta), 64);
    expect_alike(&herd);
    world_delta_destroy(delta);
    world_watch_destroy(watch);
    close_herd(&herd);
}

static void set_speeds(Herd *herd, uint64_t *random, size_t count) {
    for (size_t i = 0; i < count; i++) {
        New pet = {.speed = (float)base_random_below(random, 1000)};
        orr_entity_set(herd->game.world, herd->pets[base_random_below(random, HERD)], PET, &pet);
    }
}

TEST(many_single_writes_go_as_patches_in_their_order) {
    Herd herd;
    open_herd(&herd, false);
    uint64_t random = 1;
    world_record_begin_piece(herd.game.world);
    set_speeds(&herd, &random, 3000);
    world_delta_destroy(end_tick(&herd));
    expect_alike(&herd);
    assert_in_range(herd.piece.size, 2900 * 5, 3000 * 6 + 100);

    world_record_begin_piece(herd.game.world); // Some are dead by the time that they are put.
    set_speeds(&herd, &random, 500);
    for (size_t i = 0; i < HERD; i += 2) {
        orr_entity_destroy(herd.game.world, herd.pets[i]);
        orr_entity_create(herd.game.world,
                          &(OrrEntityDesc){0, herd.game.root, .values = &(OrrValue){PET}, 1});
    }
    set_speeds(&herd, &random, 500);
    world_delta_destroy(end_tick(&herd));
    expect_alike(&herd);
    assert_int_equal(herd.misses.entities, 0);
    close_herd(&herd);
}

static void note_speed(void *user, WorldChangeKind kind, OrrName writer, const void *value) {
    assert_true(kind == WORLD_WRITE && !writer);
    *(float *)user = ((const New *)value)->speed;
}

TEST(a_patch_passes_over_what_is_missing_or_not_finite_and_a_scan_finds_it) {
    Herd herd;
    open_herd(&herd, false);
    OrrWorld *mirror = herd.mirror.world;
    orr_entity_destroy(mirror, orr_entity_find(mirror, FIRST_ID + 50));
    orr_entity_remove(mirror, orr_entity_find(mirror, FIRST_ID + 60), PET);
    world_delta_destroy(tick(&herd, spoil_one));
    assert_int_equal(herd.misses.entities, 1);
    assert_string_equal(herd.misses.not_finite, "speed");
    for (size_t i = 0; i < HERD; i++) {
        const New *pet = orr_entity_get(mirror, orr_entity_find(mirror, FIRST_ID + i), PET);
        assert_true(i == 50 || i == 60 ? !pet : pet->speed == (i == 5 ? 4 : 9));
    }
    float speed = 0;
    WireScan scan = {FIRST_ID + 5, PET, &new_fields[0], note_speed, &speed};
    world_wire_scan(herd.reader, herd.piece.data, herd.piece.size, &scan);
    assert_true(isnan(speed));
    close_herd(&herd);
}

TEST(a_damaged_patch_is_refused_or_leaves_possible_values) {
    Herd herd;
    open_herd(&herd, true);
    world_delta_destroy(tick(&herd, flag_some));
    size_t refused = 0;
    for (size_t at = 0; at < herd.piece.size * 2; at++) {
        char *copy =
            memcpy(base_alloc(MEMORY_GENERAL, herd.piece.size), herd.piece.data, herd.piece.size);
        copy[at / 2] = (char)(copy[at / 2] ^ (at % 2 ? 0x80 : 0x02));
        refused += !world_wire_read_piece(herd.reader, copy, herd.piece.size, &herd.misses, NULL);
        base_free(copy);
    }
    assert_true(refused > 20);
    OrrQuery pets = {{{PET}}};
    for (OrrRows rows = {0}; orr_query_next(herd.mirror.world, &pets, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            assert_in_range(*(const uint8_t *)&((const New *)rows.columns[0])[i].flag, 0, 1);
        }
    }
    Buffer stream = {0}; // Only pieces have patches.
    world_wire_begin(herd.writer, &stream);
    base_buffer_append(&stream, herd.piece.data, herd.piece.size);
    assert_contains(refusal(&new_desc, stream.data, stream.size), "doesn't belong here");
    base_buffer_free(&stream);
    close_herd(&herd);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_cross_to_another_layout_by_name),
        cmocka_unit_test(a_stream_holds_no_padding_and_each_blob_once),
        cmocka_unit_test(a_faulty_stream_is_refused_with_the_place_and_cause),
        cmocka_unit_test(a_field_that_changes_in_many_rows_costs_its_values_and_a_byte_each),
        cmocka_unit_test(patches_reach_just_their_entities_whatever_the_ids_and_rows),
        cmocka_unit_test(many_single_writes_go_as_patches_in_their_order),
        cmocka_unit_test(a_patch_passes_over_what_is_missing_or_not_finite_and_a_scan_finds_it),
        cmocka_unit_test(a_damaged_patch_is_refused_or_leaves_possible_values),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
