#include "link/channel.h"
#include "link/schemas.h"
#include "support/test.h"
#include "world/registry.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct Thing {
    OrrEntity friend;
    OrrBlob *note;
    float size;
    uint32_t mood;
} Thing;

static const OrrField thing_fields[] = {
    ORR_FIELD(Thing, size, ORR_F32, .min = 0, .max = INFINITY, .unit = "m"),
    ORR_FIELD(Thing, mood, ORR_ENUM, .options = (const char *const[]){"calm", "cross", NULL}),
    ORR_FIELD(Thing, friend, ORR_ENTITY, .refers_to = "thing"),
    ORR_FIELD(Thing, note, ORR_TEXT, .storage = ORR_RUNTIME),
};
static const OrrComponentDesc thing_desc = {
    "thing", sizeof(Thing), thing_fields, ORR_COUNT(thing_fields), &(Thing){.size = 2, .mood = 1}};

enum { THING = 1 };

/// Both ends of a link in one process. The mirror knows the game only by its schemas.
typedef struct Pair {
    LinkShared *shared;
    LinkChannel player, editor;
    OrrRegistry *game_registry, *mirror_registry;
} Pair;

static int set_up(void **state) {
    Pair *pair = *state = BASE_NEW(MEMORY_GENERAL, Pair);
    pair->shared =
        memset(aligned_alloc(alignof(LinkShared), sizeof(LinkShared)), 0, sizeof(LinkShared));
    pair->player = (LinkChannel){&pair->shared->to_editor, &pair->shared->to_player};
    pair->editor = (LinkChannel){&pair->shared->to_player, &pair->shared->to_editor};
    pair->game_registry = world_registry_create();
    pair->mirror_registry = world_registry_create();
    world_registry_add(pair->game_registry, &thing_desc, NULL);
    Buffer schemas = {0};
    OrrError error;
    link_schemas_write(pair->game_registry, THING, &schemas);
    assert_ok(link_schemas_register(test_arena(), base_buffer_text(&schemas), pair->mirror_registry,
                                    &error),
              &error);
    base_buffer_free(&schemas);
    return 0;
}

static int tear_down(void **state) {
    Pair *pair = *state;
    link_channel_free(&pair->player);
    link_channel_free(&pair->editor);
    world_registry_destroy(pair->game_registry);
    world_registry_destroy(pair->mirror_registry);
    free(pair->shared);
    base_free(pair);
    return 0;
}

TEST(a_message_larger_than_the_ring_arrives_whole_and_the_sender_never_waits) {
    Pair *pair = *state;
    size_t size = LINK_RING_SIZE + 12345;
    char *data = memset(base_alloc(MEMORY_GENERAL, size), 7, size);
    link_channel_send(&pair->player, LINK_LOG, NULL, 0, "first", 5);
    link_channel_send(&pair->player, LINK_KEYFRAME, NULL, 0, data, size);
    assert_true(link_channel_backlog(&pair->player) > LINK_RING_SIZE);
    LinkMessage message;
    link_channel_fetch(&pair->editor);
    assert_true(link_channel_next(&pair->editor, &message));
    assert_string_equal(message.data, "first");
    assert_false(link_channel_next(&pair->editor, &message));

    link_channel_flush(&pair->player);
    link_channel_fetch(&pair->editor);
    assert_true(link_channel_next(&pair->editor, &message));
    assert_int_equal(message.size, size);
    assert_int_equal(memcmp(message.data, data, size), 0);
    assert_int_equal(link_channel_backlog(&pair->player), 0);
    base_free(data);
}

TEST(a_stray_write_to_the_ring_is_noticed) {
    Pair *pair = *state;
    LinkRing *ring = &pair->shared->to_editor;
    link_channel_send(&pair->player, LINK_LOG, NULL, 0, "1234567", 7);
    for (size_t byte = 0; byte <= pair->player.written - 1; byte++) {
        bool hits_count = byte == pair->player.written - 1;
        ring->bytes[byte] ^= 0x40;
        ring->written = hits_count ? UINT64_MAX : pair->player.written;
        LinkChannel reader = {&pair->shared->to_player, ring};
        link_channel_fetch(&reader);
        assert_false(link_channel_next(&reader, &(LinkMessage){0}));
        assert_true(reader.damaged);
        link_channel_free(&reader);
        ring->bytes[byte] ^= 0x40;
    }
}

TEST(schemas_survive_the_trip_and_faulty_ones_are_refused) {
    Pair *pair = *state;
    assert_true(link_schemas_same(orr_registry_get(pair->game_registry, THING),
                                  orr_registry_get(pair->mirror_registry, THING)));
    static const char *const faulty[] = {
        "", "[]", "{\"version\":1,\"components\":[7]}",
        "{\"version\":1,\"components\":[{\"name\":\"a\",\"fields\":[{\"type\":4}]}]}",
        "{\"version\":1,\"components\":[{\"name\":\"a\"},{\"name\":\"a\"}]}"};
    for (size_t i = 0; i < ORR_COUNT(faulty); i++) {
        assert_false(link_schemas_read(test_arena(), faulty[i], &(LinkSchemas){0}, &(OrrError){0}));
    }
}

#define PAIR_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        PAIR_TEST(a_message_larger_than_the_ring_arrives_whole_and_the_sender_never_waits),
        PAIR_TEST(a_stray_write_to_the_ring_is_noticed),
        PAIR_TEST(schemas_survive_the_trip_and_faulty_ones_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
