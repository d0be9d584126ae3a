#include "link/channel.h"

#include "base/hash.h"

#include <string.h>

/// Comes before each message, after which zeros pad it to a multiple of 8.
typedef struct Header {
    uint64_t kind, size;
    uint64_t data_check;
    uint64_t check; ///< Of the members above, or a wrong size would be waited for without end.
} Header;

static uint64_t header_check(const Header *header) {
    return base_hash(header, offsetof(Header, check), 0);
}

static size_t padded(size_t size) {
    return base_align(size + 1, 8);
}

void link_channel_free(LinkChannel *channel) {
    base_buffer_free(&channel->outbox);
    base_buffer_free(&channel->inbox);
}

/// Drops the first `*used` bytes once that is cheap, and the room that a huge message took.
static void compact(Buffer *buffer, size_t *used) {
    if (*used && *used >= buffer->size - *used) {
        buffer->size -= *used;
        memmove(buffer->data, buffer->data + *used, buffer->size);
        *used = 0;
    }
    if (!buffer->size && buffer->capacity > LINK_RING_SIZE) {
        base_buffer_free(buffer);
    }
}

void link_channel_send(LinkChannel *channel, LinkKind kind, const void *head, size_t head_size,
                       const void *body, size_t body_size) {
    Header header = {kind, head_size + body_size};
    char *start = base_buffer_extend(&channel->outbox, sizeof header + padded(header.size));
    char *data = start + sizeof header;
    memcpy(data, head_size ? head : "", head_size);
    memcpy(data + head_size, body_size ? body : "", body_size);
    memset(data + header.size, 0, padded(header.size) - header.size);
    header.data_check = base_hash(data, header.size, 0);
    header.check = header_check(&header);
    memcpy(start, &header, sizeof header);
    link_channel_flush(channel);
}

static size_t unread(const LinkChannel *channel) {
    uint64_t count = channel->written - atomic_load(&channel->out->read);
    return BASE_MIN(count, LINK_RING_SIZE);
}

bool link_channel_flush(LinkChannel *channel) {
    size_t room = LINK_RING_SIZE - unread(channel);
    size_t size = BASE_MIN(channel->outbox.size - channel->sent, room);
    if (!size) {
        return false;
    }
    const char *data = channel->outbox.data + channel->sent;
    size_t at = channel->written % LINK_RING_SIZE, first = BASE_MIN(size, LINK_RING_SIZE - at);
    memcpy(channel->out->bytes + at, data, first);
    memcpy(channel->out->bytes, data + first, size - first);
    channel->sent += size;
    channel->written += size;
    atomic_store(&channel->out->written, channel->written);
    compact(&channel->outbox, &channel->sent);
    return true;
}

size_t link_channel_backlog(const LinkChannel *channel) {
    return channel->outbox.size - channel->sent + unread(channel);
}

bool link_channel_fetch(LinkChannel *channel) {
    compact(&channel->inbox, &channel->taken);
    uint64_t size = atomic_load(&channel->in->written) - channel->read;
    channel->damaged |= size > LINK_RING_SIZE;
    if (!size || channel->damaged) {
        return false;
    }
    size_t at = channel->read % LINK_RING_SIZE, first = BASE_MIN(size, LINK_RING_SIZE - at);
    char *data = base_buffer_extend(&channel->inbox, size);
    memcpy(data, channel->in->bytes + at, first);
    memcpy(data + first, channel->in->bytes, size - first);
    channel->read += size;
    atomic_store(&channel->in->read, channel->read);
    return true;
}

bool link_channel_next(LinkChannel *channel, LinkMessage *message) {
    Header header;
    size_t left = channel->inbox.size - channel->taken;
    if (channel->damaged || left < sizeof header) {
        return false;
    }
    memcpy(&header, channel->inbox.data + channel->taken, sizeof header);
    char *data = channel->inbox.data + channel->taken + sizeof header;
    left -= sizeof header;
    channel->damaged = header.check != header_check(&header);
    if (channel->damaged || header.size >= left || padded(header.size) > left) {
        return false;
    }
    channel->damaged = header.data_check != base_hash(data, header.size, 0);
    channel->taken += sizeof header + padded(header.size);
    data[header.size] = '\0';
    *message = (LinkMessage){(LinkKind)header.kind, data, header.size};
    return !channel->damaged;
}
