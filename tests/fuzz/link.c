/// What an editor reads from a game: live, and from a recording.
#include "asset/compress.h"
#include "base/recording.h"
#include "fuzz/messages.h"
#include "link/history.h"
#include "link/publisher.h"
#include "link/recording_format.h"
#include "scene/library.h"

#include <orrery/system.h>

#include <math.h>
#include <string.h>

/// The id of the node that the seeds move.
enum { RUNNER = 0x1234 };

bool fuzz_channel(char *data, size_t size) {
    LinkChannel channel = {.in = fuzz_ring()};
    memcpy(channel.in->bytes, data, size);
    size_t count = 0;
    for (size_t half = 1; half <= 2; half++) {
        channel.in->written = size * half / 2;
        link_channel_fetch(&channel);
        for (LinkMessage message; link_channel_next(&channel, &message); count++) {
            BASE_ASSERT(!message.data[message.size]);
        }
    }
    link_channel_free(&channel);
    return count && !channel.damaged;
}

void sow_channel(FuzzSeeds *seeds) {
    LinkChannel channel = {.out = fuzz_ring()};
    link_channel_send(&channel, LINK_LOG, "\1", 1, "hello", 5);
    link_channel_send(&channel, LINK_RELOADED, NULL, 0, NULL, 0);
    fuzz_sow(seeds, channel.out->bytes, channel.out->written);
    link_channel_free(&channel);
}

/// As a user would: back to the start, on to the end, and then the history of a field and a life.
static bool browse(LinkRecording *recording) {
    OrrError error;
    LinkSpan span = link_recording_span(recording);
    bool sound = link_recording_seek(recording, span.first, &error) &&
                 link_recording_seek(recording, span.last, &error);
    for (int field = 0; sound && field < 2; field++) {
        LinkHistory *history =
            link_history_create(RUNNER, field ? "transform" : NULL, field ? "translation" : NULL);
        link_history_update(history, recording, INFINITY);
        link_history_destroy(history);
    }
    if (sound) {
        fuzz_read_world(link_recording_world(recording));
    }
    return sound;
}

static bool receive(LinkRecording *recording, const char *data, size_t size) {
    LinkChannel channel = {.in = fuzz_ring()};
    fuzz_send_messages(channel.in, data, size);
    link_channel_fetch(&channel);
    OrrError error;
    bool sound = true;
    for (LinkMessage message; sound && link_channel_next(&channel, &message);) {
        sound = !link_recording_wants(message.kind) ||
                (link_recording_take(recording, &message, &error) &&
                 (message.kind != LINK_DELTA ||
                  link_recording_follow(recording, INFINITY, false, &error)));
    }
    link_channel_free(&channel);
    return sound;
}

bool fuzz_link(char *data, size_t size) {
    LinkRecording *recording = link_recording_create(NULL, NULL);
    bool sound = receive(recording, data, size) && browse(recording);
    if (sound) {
        link_recording_trim(recording, 0);
    }
    link_recording_destroy(recording);
    return sound;
}

static void play_tick(OrrWorld *world, uint64_t tick) {
    OrrEntity runner = orr_entity_find(world, RUNNER);
    orr_entity_set(world, runner, SCENE_TRANSFORM,
                   &(SceneTransform){{(float)tick}, {0, 0, 0, 1}, {1, 1, 1}});
    // What a query writes goes as a patch.
    OrrQuery moving = {{{SCENE_TRANSFORM, ORR_WRITE}}};
    for (OrrRows rows = {0}; orr_query_next(world, &moving, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            ((SceneTransform *)rows.columns[0])[i].translation[1] += 1;
        }
    }
    OrrEntity spark = scene_create_node(world, runner, "spark");
    orr_entity_set(world, spark, SCENE_LIGHT, NULL);
    if (tick % 2 == 0) {
        orr_entity_move(world, spark, scene_active(world), runner);
        orr_entity_remove(world, spark, SCENE_LIGHT);
        orr_entity_destroy(world, orr_entity_first_child(world, runner));
    }
}

void sow_link(FuzzSeeds *seeds) {
    EditDocument *document = fuzz_document("create /floor plane");
    OrrWorld *world = edit_document_world(document);
    orr_entity_create(world, &(OrrEntityDesc){RUNNER, scene_active(world)});
    LinkRing *ring = fuzz_ring();
    LinkChannel player = {.out = ring}, editor = {.in = ring};
    LinkPublisher publisher = {world, world_registry_count(fuzz_registry()) + 1, &player};
    link_channel_send(&player, LINK_SYSTEMS, NULL, 0, &(LinkSystem){"run"}, sizeof(LinkSystem));
    link_publisher_send(&publisher, NULL, (LinkStatus){0});
    for (uint64_t tick = 1; tick <= 4; tick++) {
        world_record_begin(world, 0);
        world_set_writer(world, "run");
        play_tick(world, tick);
        WorldDelta *delta = world_record_end(world);
        link_publisher_send(&publisher, delta, (LinkStatus){tick});
        world_delta_recycle(world, delta);
    }
    link_channel_send(&player, LINK_RESUMED, NULL, 0, &(LinkResume){3, 1}, sizeof(LinkResume));
    link_channel_fetch(&editor);
    base_array_push(seeds, (Buffer){0});
    for (LinkMessage message; link_channel_next(&editor, &message);) {
        fuzz_put_message(&base_array_last(seeds), message.kind, message.data, message.size);
    }
    link_publisher_reset(&publisher);
    link_channel_free(&player);
    link_channel_free(&editor);
    edit_document_close(document);
}

static void put_block(Buffer *file, const char *records, size_t size, uint64_t number) {
    Buffer stored = {0};
    asset_compress(records, size, &stored);
    RecordingBlock block = {size, stored.size};
    block.check = link_block_check(&block, stored.data, number);
    base_buffer_append(file, &block, sizeof block);
    base_buffer_append(file, stored.data, stored.size);
    base_buffer_free(&stored);
}

/// The input is a file, or else the records to pack into one.
bool fuzz_recording(char *data, size_t size) {
    Buffer file = {0};
    if (strncmp(data, RECORDING_MAGIC, strlen(RECORDING_MAGIC)) == 0) {
        base_buffer_append(&file, data, size);
    } else {
        base_buffer_append_text(&file, RECORDING_MAGIC);
        base_buffer_append(&file, &(uint64_t){RECORDING_VERSION}, sizeof(uint64_t));
        put_block(&file, data, size, 0);
        put_block(&file, "", 0, 1);
    }
    OrrError error;
    LinkRecording *recording =
        link_recording_open(fuzz_write("in.orrec", file.data, file.size), NULL, &error);
    bool sound =
        recording && browse(recording) && link_recording_save(recording, "out.orrec", &error);
    link_recording_destroy(recording);
    base_buffer_free(&file);
    return sound;
}

void sow_recording(FuzzSeeds *seeds) {
    FuzzSeeds messages = {0};
    sow_link(&messages);
    OrrError error;
    LinkRecording *recording = link_recording_create("somewhere", NULL);
    BASE_ASSERT(receive(recording, messages.items->data, messages.items->size));
    FUZZ_REQUIRE(link_recording_save(recording, "seed.orrec", &error), &error);
    link_recording_destroy(recording);
    fuzz_seeds_free(&messages);

    fuzz_sow_file(seeds, "seed.orrec");
    const char *first = base_array_last(seeds).data + sizeof(RecordingHeader);
    RecordingBlock block;
    memcpy(&block, first, sizeof block);
    Buffer records = {0};
    BASE_ASSERT(asset_decompress(first + sizeof block, block.stored_size,
                                 base_buffer_extend(&records, block.size), block.size));
    base_array_push(seeds, records);
}

bool fuzz_profile(char *data, size_t size) {
    ProfileEventArray events = {0};
    Recording recording = {0};
    OrrError error;
    bool decoded = base_events_decode(data, size, &events, &error);
    base_recording_add(&recording, &events);
    base_recording_trim(&recording, (recording.start + recording.end) / 2);
    base_recording_free(&recording);
    base_array_free(&events);
    return decoded;
}

void sow_profile(FuzzSeeds *seeds) {
    base_profile_record(true);
    base_frame_begin();
    Zone outer = base_zone_begin("outer");
    base_zone_end(base_zone_begin("inner"));
    base_zone_end(outer);
    base_frame_end();
    base_array_push(seeds, (Buffer){0});
    base_events_encode(&base_array_last(seeds));
    base_profile_record(false);
}
