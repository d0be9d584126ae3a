#include "link/publisher.h"

enum {
    MOST_BACKLOG = 4 << 20,
    /// Creations and destructions don't fold, so past this a keyframe takes their place.
    MOST_HELD = 128 << 20,
};

static void end_stream(LinkPublisher *publisher) {
    world_wire_writer_destroy(publisher->writer);
    publisher->writer = NULL;
    publisher->stream.size = 0;
    base_map_free(&publisher->written);
}

static WireWriter *stream_writer(LinkPublisher *publisher) {
    if (!publisher->writer) {
        publisher->writer = world_wire_writer_create(publisher->world);
        world_wire_begin(publisher->writer, &publisher->stream);
    }
    return publisher->writer;
}

void link_publisher_reset(LinkPublisher *publisher) {
    end_stream(publisher);
    base_buffer_free(&publisher->stream);
    publisher->mirrored = false;
}

bool link_is_lagging(const LinkChannel *channel) {
    return link_channel_backlog(channel) > MOST_BACKLOG;
}

void link_publisher_begin(LinkPublisher *publisher) {
    world_record_begin(publisher->world, 0);
}

static void fold(LinkPublisher *publisher, const WorldDelta *delta) {
    world_wire_put_structure(stream_writer(publisher), delta, &publisher->stream);
    for (size_t i = 0, count = world_delta_count(delta); i < count; i++) {
        WorldChange change = world_delta_change(delta, i, WORLD_FORWARDS);
        if (change.kind == WORLD_WRITE) {
            uint64_t key = (uint64_t)change.component << 32 | change.entity.index;
            base_map_put(&publisher->written, key, 0);
        }
    }
    if (publisher->stream.size > MOST_HELD) {
        link_publisher_reset(publisher);
    }
}

void link_publisher_end(LinkPublisher *publisher, bool lagging) {
    WorldDelta *delta = world_record_end(publisher->world);
    if (delta && publisher->mirrored && lagging) {
        fold(publisher, delta);
    } else if (delta && publisher->mirrored) {
        world_wire_put_delta(stream_writer(publisher), delta, WORLD_FORWARDS, &publisher->stream);
    }
    world_delta_recycle(publisher->world, delta);
}

void link_publisher_send(LinkPublisher *publisher, LinkChannel *channel, const LinkStatus *status) {
    Buffer *stream = &publisher->stream;
    if (!publisher->mirrored) {
        world_wire_put_world(stream_writer(publisher), stream);
    }
    for (size_t i = 0; i < publisher->written.capacity; i++) {
        uint64_t key = publisher->written.entries[i].key;
        if (key) {
            world_wire_put_value(publisher->writer,
                                 world_entity_at(publisher->world, (uint32_t)key),
                                 (OrrComponent)(key >> 32), stream);
        }
    }
    link_channel_send(channel, publisher->mirrored ? LINK_DELTA : LINK_KEYFRAME, status,
                      sizeof *status, stream->data, stream->size);
    end_stream(publisher);
    if (!publisher->mirrored) {
        base_buffer_free(stream);
    }
    publisher->mirrored = true;
}
