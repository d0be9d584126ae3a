#include "base/file.h"
#include "base/hash.h"
#include "base/log.h"
#include "gltf/gltf.h"
#include "link/history.h"
#include "link/publisher.h"
#include "scene/library.h"
#include "scene/transform.h"
#include "support/test.h"
#include "world/migrate.h"
#include "world/system.h"

#include <orrery/game.h>

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Thing {
    OrrEntity friend;
    OrrBlob *note;
    float size;
    uint32_t mood;
} Thing;

static const char *const moods[] = {"calm", "cross", NULL};
static const OrrField thing_fields[] = {
    ORR_FIELD(Thing, friend, ORR_ENTITY),
    ORR_FIELD(Thing, note, ORR_TEXT, .storage = ORR_RUNTIME),
    ORR_FIELD(Thing, size, ORR_F32),
    ORR_FIELD(Thing, mood, ORR_ENUM, .options = moods),
};
/// After a reload: one field has gone, and one has another type.
static const OrrField later_fields[] = {
    ORR_FIELD(Thing, friend, ORR_ENTITY),
    ORR_FIELD(Thing, size, ORR_F32),
    ORR_FIELD(Thing, mood, ORR_U32),
};

enum { MOST_TICKS = 2000 };

/// A game and its recording in one process. The recording knows the game only by its messages.
typedef struct Rig {
    LinkRing *ring;
    LinkChannel player, editor;
    OrrRegistry *registry;
    OrrComponent thing;
    Jobs *jobs;
    OrrWorld *game;
    OrrEntity scene;
    LinkPublisher publisher;
    LinkRecording *recording;
    uint64_t random, ticks;
    uint64_t hashes[MOST_TICKS + 1];
    size_t counts[MOST_TICKS + 1];
    OrrError error;
} Rig;

static uint64_t hash_of(const OrrWorld *world) {
    return world_hash(world, scene_root(world));
}

static void deliver(Rig *rig) {
    link_channel_fetch(&rig->editor);
    for (LinkMessage message; link_channel_next(&rig->editor, &message);) {
        assert_ok(link_recording_take(rig->recording, &message, &rig->error), &rig->error);
    }
}

static void publish(Rig *rig, WorldDelta *delta) {
    link_publisher_send(&rig->publisher, delta, (LinkStatus){rig->ticks});
    world_delta_recycle(rig->game, delta);
    deliver(rig);
}

static void begin_tick(Rig *rig, const char *writer) {
    world_record_begin_piece(rig->game);
    world_set_writer(rig->game, writer);
}

static void end_tick(Rig *rig) {
    rig->ticks++;
    publish(rig, world_record_end(rig->game));
    rig->hashes[rig->ticks] = hash_of(rig->game);
    rig->counts[rig->ticks] = orr_world_entity_count(rig->game);
}

static int set_up(void **state) {
    Rig *rig = *state = BASE_NEW(MEMORY_GENERAL, Rig);
    rig->ring = aligned_alloc(alignof(LinkRing), sizeof(LinkRing));
    rig->ring->written = rig->ring->read = 0;
    rig->player.out = rig->editor.in = rig->ring;
    rig->registry = world_registry_create();
    scene_register(rig->registry);
    gltf_register(rig->registry);
    rig->thing = world_registry_add(
        rig->registry, &(OrrComponentDesc){"thing", ORR_FIELDS(Thing, thing_fields)}, NULL);
    rig->jobs = base_jobs_create(3);
    rig->game = world_create(&(WorldDesc){rig->registry, rig->jobs, 1});
    scene_create_root(rig->game);
    rig->scene = scene_create_scene(rig->game, "scene");
    for (int i = 0; i < 40; i++) {
        orr_entity_set(rig->game, scene_create_node(rig->game, rig->scene, "node"), rig->thing,
                       &(Thing){rig->scene, .size = 2});
    }
    rig->publisher = (LinkPublisher){rig->game, rig->thing, &rig->player};
    rig->recording = link_recording_create("somewhere", rig->jobs);
    publish(rig, NULL);
    rig->hashes[0] = hash_of(rig->game);
    rig->counts[0] = orr_world_entity_count(rig->game);
    return 0;
}

static int tear_down(void **state) {
    Rig *rig = *state;
    link_recording_destroy(rig->recording);
    link_publisher_reset(&rig->publisher);
    link_channel_free(&rig->player);
    link_channel_free(&rig->editor);
    world_destroy(rig->game);
    base_jobs_destroy(rig->jobs);
    world_registry_destroy(rig->registry);
    free(rig->ring);
    base_free(rig);
    return 0;
}

// Seeking

static OrrEntity any_node(Rig *rig) {
    uint32_t index = base_random_below(&rig->random, world_index_limit(rig->game));
    OrrEntity entity = world_entity_at(rig->game, index);
    return orr_entity_get(rig->game, entity, SCENE_TRANSFORM) ? entity : rig->scene;
}

static void change_at_random(Rig *rig) {
    OrrWorld *world = rig->game;
    OrrEntity node = any_node(rig), other = any_node(rig);
    uint32_t choice = base_random_below(&rig->random, 16);
    if (choice < 3 || orr_entity_equal(node, rig->scene)) {
        OrrEntity parent = choice ? rig->scene : node;
        orr_entity_create(world, &(OrrEntityDesc){0, parent, orr_entity_first_child(world, parent),
                                                  &(OrrValue){SCENE_TRANSFORM}, 1});
    } else if (choice < 6 && orr_world_entity_count(world) > 80) {
        orr_entity_destroy(world, node);
    } else if (choice < 8) {
        orr_entity_move(world, node, choice % 2 ? other : orr_entity_parent(world, other),
                        choice % 2 || orr_entity_equal(other, rig->scene) ? ORR_NO_ENTITY : other);
        if (!world_is_within(world, node, rig->scene)) {
            orr_entity_destroy(world, node);
        }
    } else if (choice == 8) {
        orr_entity_remove(world, node, rig->thing);
    } else if (choice == 9) {
        for (OrrRows rows = {0};
             orr_query_next(world, &(OrrQuery){{{SCENE_TRANSFORM, ORR_WRITE}}}, &rows);) {
            ((SceneTransform *)rows.columns[0])[rig->ticks % rows.count].translation[0]++;
        }
    } else {
        bool has_note = orr_registry_get(rig->registry, rig->thing)->fields == thing_fields;
        Thing thing = {other, orr_blob_create(&choice, has_note), (float)(choice % 3), choice % 2};
        orr_entity_set(world, node, rig->thing, &thing);
        orr_blob_release(thing.note);
    }
}

static void follow(Rig *rig) {
    assert_ok(link_recording_follow(rig->recording, INFINITY, false, &rig->error), &rig->error);
}

static void play_at_random(Rig *rig, int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        begin_tick(rig, "chaos");
        for (int i = 0; i < 6; i++) {
            change_at_random(rig);
        }
        end_tick(rig);
        if (base_random_below(&rig->random, 8) == 0) {
            follow(rig);
            assert_int_equal(hash_of(link_recording_world(rig->recording)),
                             rig->hashes[rig->ticks]);
        }
    }
}

static void reload(Rig *rig) {
    world_migrate(rig->game, rig->registry,
                  &(OrrComponentDesc){"thing", ORR_FIELDS(Thing, later_fields)});
    link_publisher_reset(&rig->publisher);
    publish(rig, NULL);
    rig->hashes[rig->ticks] = hash_of(rig->game);
}

static OrrWorld *expect_tick(Rig *rig, LinkRecording *recording, uint64_t tick) {
    assert_ok(link_recording_seek(recording, tick, &rig->error), &rig->error);
    OrrWorld *world = link_recording_world(recording);
    assert_int_equal(link_recording_span(recording).shown, tick);
    assert_int_equal(orr_world_entity_count(world), rig->counts[tick]);
    assert_int_equal(hash_of(world), rig->hashes[tick]);
    return world;
}

static void expect_any_tick(Rig *rig, LinkRecording *recording, int count) {
    LinkSpan span = link_recording_span(recording);
    assert_int_equal(span.last, rig->ticks);
    expect_tick(rig, recording, span.first);
    for (int i = 0; i < count; i++) {
        uint64_t tick = span.first + base_random_below(&rig->random, span.last - span.first + 1);
        OrrWorld *world = expect_tick(rig, recording, tick);
        if (i % 4 == 0) { // An edit in the past lasts only until the next seek.
            orr_entity_destroy(world, orr_entity_first_child(world, scene_active(world)));
            scene_create_node(world, scene_active(world), "by hand");
            link_recording_note_edit(recording);
        }
        expect_tick(rig, recording, BASE_MIN(tick + i % 3, span.last));
    }
    expect_tick(rig, recording, span.last);
}

TEST(seeking_to_any_tick_gives_the_hash_that_the_game_had_then) {
    Rig *rig = *state;
    play_at_random(rig, 700);
    expect_any_tick(rig, rig->recording, 100);
    play_at_random(rig, 100);
    reload(rig);
    play_at_random(rig, 500);
    expect_any_tick(rig, rig->recording, 200);

    assert_ok(link_recording_save(rig->recording, test_path("a.orrec"), &rig->error), &rig->error);
    assert_int_equal(hash_of(link_recording_world(rig->recording)), rig->hashes[rig->ticks]);
    LinkRecording *opened = link_recording_open(test_path("a.orrec"), NULL, &rig->error);
    assert_ok(opened, &rig->error);
    assert_string_equal(link_recording_place(opened), "somewhere");
    expect_any_tick(rig, opened, 100);
    link_recording_destroy(opened);
}

static double sum_placements(OrrWorld *world) {
    double sum = 0;
    for (OrrEntity each = scene_root(world); each.index;
         each = orr_entity_walk(world, each, scene_root(world))) {
        const ScenePlacement *placement = orr_entity_get(world, each, SCENE_PLACEMENT);
        sum = sum * 0.99 + (placement ? placement->matrix.m30 : 0);
    }
    return sum;
}

TEST(what_follows_the_world_by_marks_keeps_up_with_a_seek) {
    Rig *rig = *state;
    double sums[600];
    SceneTransforms *transforms = scene_transforms_create(rig->game);
    for (size_t tick = 0; tick < ORR_COUNT(sums); tick++) {
        scene_transforms_update(transforms);
        sums[tick] = sum_placements(rig->game);
        play_at_random(rig, 1);
    }
    scene_transforms_destroy(transforms);
    transforms = scene_transforms_create(link_recording_world(rig->recording));
    for (int i = 0; i < 150; i++) {
        uint32_t tick = base_random_below(&rig->random, ORR_COUNT(sums));
        OrrWorld *world = expect_tick(rig, rig->recording, tick);
        scene_transforms_update(transforms);
        assert_true(sum_placements(world) == sums[tick]);
    }
    scene_transforms_destroy(transforms);
}

TEST(the_oldest_ticks_go_to_keep_the_budget) {
    Rig *rig = *state;
    enum { BUDGET = 300000 };
    for (int round = 0; round < 30; round++) {
        play_at_random(rig, 60);
        if (round == 15) {
            reload(rig);
        }
        follow(rig);
        link_recording_trim(rig->recording, BUDGET);
        assert_in_range(link_recording_span(rig->recording).bytes, 1, BUDGET);
        expect_any_tick(rig, rig->recording, 3);
    }
    assert_in_range(link_recording_span(rig->recording).first, 1000, rig->ticks - 120);
    assert_ok(link_recording_save(rig->recording, test_path("b.orrec"), &rig->error), &rig->error);
    LinkRecording *opened = link_recording_open(test_path("b.orrec"), NULL, &rig->error);
    expect_any_tick(rig, opened, 20);
    link_recording_destroy(opened);
}

TEST(resuming_drops_the_ticks_that_followed) {
    Rig *rig = *state;
    play_at_random(rig, 500);
    Buffer stream = {0};
    link_put_world(expect_tick(rig, rig->recording, 250), &stream);
    orr_entity_destroy(rig->game, scene_root(rig->game));
    assert_true(world_wire_apply(rig->game, stream.data, stream.size, 0, NULL, NULL));
    base_buffer_free(&stream);
    rig->scene = scene_active(rig->game);
    rig->ticks = 250;
    link_channel_send(&rig->player, LINK_RESUMED, NULL, 0, &(LinkResume){250}, sizeof(LinkResume));
    play_at_random(rig, 200);
    expect_any_tick(rig, rig->recording, 60);
}

TEST(a_file_opens_ahead_of_a_last_tick_that_destroyed_the_scene) {
    Rig *rig = *state;
    play_at_random(rig, 3);
    begin_tick(rig, "vandal");
    orr_entity_destroy(rig->game, rig->scene);
    end_tick(rig);
    assert_true(link_recording_save(rig->recording, test_path("c.orrec"), NULL));
    LinkRecording *opened = link_recording_open(test_path("c.orrec"), NULL, &rig->error);
    assert_int_equal(link_recording_span(opened).shown, 3);
    assert_int_equal(link_recording_span(opened).last, 4);
    link_recording_destroy(opened);
}

// Histories

static const char *blame(Rig *rig, OrrId id, const char *component, const char *field) {
    LinkHistory *history = link_history_create(id, component, field);
    while (!link_history_update(history, rig->recording, 0)) {
    }
    size_t count;
    const LinkChange *changes = link_history_changes(history, &count);
    const char *text = "";
    for (const LinkChange *each = changes; each && each < changes + count; each++) {
        text = base_arena_format(test_arena(), "%s%" PRIu64 " %s %s %s\n", text, each->tick,
                                 each->writer, link_value_text(&each->old_value),
                                 link_value_text(&each->new_value));
    }
    link_history_destroy(history);
    return text;
}

static void add_to_size(const OrrStep *step) {
    for (uint32_t i = 0; i < step->rows.count; i++) {
        ((Thing *)step->rows.columns[0])[i].size += *(const float *)step->user;
    }
}

/// It shares a stage with a writer of things, and changes one itself once that stage is over.
static void lift(const OrrStep *step) {
    for (uint32_t i = 0; i < step->rows.count; i++) {
        ((SceneTransform *)step->rows.columns[0])[i].translation[1]++;
        orr_defer_set(step->deferred, step->rows.entities[i], *(const OrrComponent *)step->user,
                      &(Thing){.size = 7});
    }
}

TEST(each_write_has_its_writer_even_when_they_cancel_out_within_a_tick) {
    Rig *rig = *state;
    OrrId id = orr_entity_id(rig->game, orr_entity_last_child(rig->game, rig->scene));
    OrrQuery things = {{{rig->thing, ORR_WRITE}}};
    OrrSystemDesc systems[] = {
        {"grow", things, add_to_size, &(float){1}},
        {"lift", {{{SCENE_TRANSFORM, ORR_WRITE}}}, lift, &rig->thing},
        {"shrink", things, add_to_size, &(float){-5}},
    };
    begin_tick(rig, NULL);
    world_run_systems(rig->game, systems, ORR_COUNT(systems), 0);
    end_tick(rig);
    assert_string_equal(blame(rig, id, "thing", "size"), "1 grow 2 3\n1 lift 3 7\n1 shrink 7 2\n");
    assert_string_equal(blame(rig, id, "transform", "translation"), "1 lift [0,0,0] [0,1,0]\n");
    assert_string_equal(blame(rig, id, "thing", "mood"), "");
    assert_string_equal(blame(rig, id, "thing", "friend"),
                        base_arena_format(test_arena(), "1 lift \"#%" PRIx64 "\" null\n",
                                          orr_entity_id(rig->game, rig->scene)));
    Buffer writes = {0};
    follow(rig);
    link_recording_list_writes(rig->recording, "lift", &writes);
    assert_string_equal(base_buffer_text(&writes), "transform, thing");
    base_buffer_free(&writes);
}

TEST(a_crowd_that_a_system_changes_is_rewound_on_all_threads_and_blamed) {
    Rig *rig = *state;
    OrrEntity last = {0};
    begin_tick(rig, "spawner");
    for (int i = 0; i < 10000; i++) {
        last = scene_create_node(rig->game, rig->scene, NULL);
        orr_entity_set(rig->game, last, rig->thing, NULL);
    }
    end_tick(rig);
    OrrSystemDesc grow = {"grow", {{{rig->thing, ORR_WRITE}}}, add_to_size, &(float){1}};
    while (rig->ticks < 6) {
        begin_tick(rig, NULL);
        world_run_systems(rig->game, &grow, 1, 0);
        end_tick(rig);
    }
    follow(rig);
    static const uint64_t ticks[] = {4, 6, 5, 2, 0, 6};
    for (size_t i = 0; i < ORR_COUNT(ticks); i++) {
        expect_tick(rig, rig->recording, ticks[i]);
    }
    assert_string_equal(
        blame(rig, orr_entity_id(rig->game, last), "thing", "size"),
        "1 spawner - 0\n2 grow 0 1\n3 grow 1 2\n4 grow 2 3\n5 grow 3 4\n6 grow 4 5\n");
}

TEST(a_history_covers_a_life_with_a_reload_and_a_number_that_is_not_finite) {
    Rig *rig = *state;
    begin_tick(rig, "spawner");
    OrrEntity node = scene_create_node(rig->game, rig->scene, "short-lived");
    OrrId id = orr_entity_id(rig->game, node);
    orr_entity_set(rig->game, node, rig->thing, &(Thing){.size = 4, .mood = 1});
    end_tick(rig);
    reload(rig);
    begin_tick(rig, "divider");
    orr_entity_set(rig->game, node, rig->thing, &(Thing){.size = NAN, .mood = 5});
    end_tick(rig);
    begin_tick(rig, "reaper");
    orr_entity_destroy(rig->game, node);
    end_tick(rig);
    base_log_set_echo_level(LOG_ERROR);
    follow(rig);
    assert_string_equal(blame(rig, id, "thing", "size"),
                        "1 spawner - 4\n2 divider 4 nan\n3 reaper nan -\n");
    assert_string_equal(
        blame(rig, id, "thing", "mood"),
        "1 spawner - \"cross\"\n1 reload \"cross\" 0\n2 divider 0 5\n3 reaper 5 -\n");
    assert_string_equal(blame(rig, id, NULL, NULL), "1 spawner - -\n3 reaper - -\n");
}

TEST(a_life_names_who_gave_the_entity_another_parent) {
    Rig *rig = *state;
    OrrEntity node = orr_entity_last_child(rig->game, rig->scene);
    begin_tick(rig, "carrier");
    OrrEntity hand = scene_create_node(rig->game, rig->scene, "hand");
    orr_entity_move(rig->game, node, hand, ORR_NO_ENTITY);
    end_tick(rig);
    LinkHistory *history = link_history_create(orr_entity_id(rig->game, node), NULL, NULL);
    assert_true(link_history_update(history, rig->recording, INFINITY));
    size_t count;
    const LinkChange *move = link_history_changes(history, &count);
    assert_int_equal(count, 1);
    assert_int_equal(move->kind, LINK_MOVED);
    assert_string_equal(move->writer, "carrier");
    assert_int_equal(move->new_value.entity, orr_entity_id(rig->game, hand));
    link_history_destroy(history);
}

// Bad input

static const char *refusal(Rig *rig, const void *data, size_t size) {
    FILE *file = fopen(test_path("bad.orrec"), "wb");
    fwrite(data, 1, size, file);
    fclose(file);
    assert_null(link_recording_open(test_path("bad.orrec"), NULL, &rig->error));
    assert_contains(rig->error.message, "bad.orrec: ");
    return rig->error.message;
}

TEST(a_file_that_is_damaged_cut_short_or_newer_is_refused) {
    Rig *rig = *state;
    play_at_random(rig, 20);
    Buffer file = {0};
    assert_true(link_recording_save(rig->recording, test_path("good.orrec"), NULL));
    assert_true(base_file_read(test_path("good.orrec"), &file, NULL));
    assert_contains(refusal(rig, "{}", 2), "is not a recording");
    for (size_t at = 16; at < file.size; at += at < 48 || at > file.size - 80 ? 1 : 37) {
        assert_contains(refusal(rig, file.data, at), "is cut short");
        file.data[at] ^= 4;
        refusal(rig, file.data, file.size);
        file.data[at] ^= 4;
    }
    file.data[100] ^= 1;
    assert_contains(refusal(rig, file.data, file.size), "is damaged in the block at byte 16");
    file.data[8] = 9;
    assert_contains(refusal(rig, file.data, file.size), "version 9");
    assert_contains(rig->error.message, "newer Orrery");
    base_buffer_free(&file);
}

TEST(a_message_of_nonsense_does_no_harm) {
    Rig *rig = *state;
    OrrId id = orr_entity_id(rig->game, orr_entity_last_child(rig->game, rig->scene));
    base_log_set_echo_level(LOG_ERROR);
    play_at_random(rig, 30);
    size_t refused = 0;
    for (int round = 0; round < 400; round++) {
        begin_tick(rig, "chaos");
        change_at_random(rig);
        WorldDelta *delta = world_record_end(rig->game);
        link_publisher_send(&rig->publisher, delta, (LinkStatus){++rig->ticks});
        world_delta_destroy(delta);
        LinkMessage message;
        link_channel_fetch(&rig->editor);
        assert_true(link_channel_next(&rig->editor, &message));
        size_t at = base_random_below(&rig->random, message.size - sizeof(uint64_t));
        ((char *)message.data)[sizeof(uint64_t) + at] = (char)base_random_below(&rig->random, 12);
        refused += !link_recording_take(rig->recording, &message, NULL) ||
                   !link_recording_follow(rig->recording, INFINITY, false, &rig->error);
    }
    assert_in_range(refused, 10, 399);
    blame(rig, id, "thing", "note");
    expect_tick(rig, rig->recording, 30);
}

#define RIG_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(seeking_to_any_tick_gives_the_hash_that_the_game_had_then),
        RIG_TEST(what_follows_the_world_by_marks_keeps_up_with_a_seek),
        RIG_TEST(the_oldest_ticks_go_to_keep_the_budget),
        RIG_TEST(resuming_drops_the_ticks_that_followed),
        RIG_TEST(a_file_opens_ahead_of_a_last_tick_that_destroyed_the_scene),
        RIG_TEST(each_write_has_its_writer_even_when_they_cancel_out_within_a_tick),
        RIG_TEST(a_crowd_that_a_system_changes_is_rewound_on_all_threads_and_blamed),
        RIG_TEST(a_history_covers_a_life_with_a_reload_and_a_number_that_is_not_finite),
        RIG_TEST(a_life_names_who_gave_the_entity_another_parent),
        RIG_TEST(a_file_that_is_damaged_cut_short_or_newer_is_refused),
        RIG_TEST(a_message_of_nonsense_does_no_harm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
