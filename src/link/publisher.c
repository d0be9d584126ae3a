#include "link/publisher.h"

#include "link/schemas.h"
#include "scene/components.h"

#include <string.h>

/// A reader that has stopped altogether must not fill the game's memory.
enum { MOST_BACKLOG = 512 << 20 };

void link_put_world(const OrrWorld *world, Buffer *out) {
    WireWriter *writer = world_wire_writer_create(world);
    world_wire_begin(writer, out);
    world_wire_put_world(writer, out);
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        OrrEntity entity = world_entity_at(world, index);
        const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
        if (!name || !orr_name_length(name->text)) {
            world_wire_put_local(writer, entity, SCENE_ORIGIN, out);
        }
    }
    world_wire_writer_destroy(writer);
}

void link_publisher_reset(LinkPublisher *publisher) {
    world_wire_writer_destroy(publisher->writer);
    publisher->writer = NULL;
    base_buffer_free(&publisher->head);
    base_buffer_free(&publisher->piece);
}

static void send(LinkPublisher *publisher, LinkKind kind, LinkStatus status) {
    status.era = publisher->era;
    status.entities = orr_world_entity_count(publisher->world);
    status.word_bytes = publisher->head.size - sizeof status;
    memcpy(publisher->head.data, &status, sizeof status);
    link_channel_send(publisher->channel, kind, publisher->head.data, publisher->head.size,
                      publisher->piece.data, publisher->piece.size);
    publisher->head.size = sizeof status;
    publisher->piece.size = 0;
}

static void send_keyframe(LinkPublisher *publisher, LinkStatus status) {
    Buffer schemas = {0};
    link_schemas_write(orr_world_registry(publisher->world), publisher->first, &schemas);
    link_channel_send(publisher->channel, LINK_SCHEMAS, NULL, 0, schemas.data, schemas.size);
    base_buffer_free(&schemas);
    publisher->era++;
    publisher->writer = world_wire_writer_create(publisher->world);
    base_buffer_extend(&publisher->head, sizeof status);
    world_wire_begin_pieces(publisher->writer, &publisher->head);
    link_put_world(publisher->world, &publisher->piece);
    publisher->keyframe_size = publisher->piece.size;
    send(publisher, LINK_KEYFRAME, status);
    base_buffer_free(&publisher->piece);
}

void link_publisher_send(LinkPublisher *publisher, const WorldDelta *delta, LinkStatus status) {
    size_t backlog = link_channel_backlog(publisher->channel);
    publisher->overwhelmed =
        backlog > (publisher->overwhelmed ? 0 : MOST_BACKLOG + publisher->keyframe_size);
    if (publisher->overwhelmed) {
        link_publisher_reset(publisher);
    } else if (!publisher->writer) {
        send_keyframe(publisher, status);
    } else {
        if (delta) {
            world_wire_put_piece(publisher->writer, delta, &publisher->piece);
        }
        send(publisher, LINK_DELTA, status);
    }
}
