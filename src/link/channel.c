#include "link/channel.h"

#include "base/hash.h"

#include <string.h>

/// Comes before each message, after which zeros pad it to a multiple of 8.
typedef struct Header {
    uint64_t kind, size;
    uint64_t head_size; ///< The sender has the data in two parts, and checks it so.
    uint64_t data_check;
    uint64_t check; ///< Of the members above, or a wrong size would be waited for without end.
} Header;

static uint64_t header_check(const Header *header) {
    return base_hash(header, offsetof(Header, check), 0);
}

static uint64_t data_check(const void *head, size_t head_size, const void *body, size_t body_size) {
    return base_hash(body, body_size, base_hash(head, head_size, 0));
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

static size_t unread(const LinkChannel *channel) {
    uint64_t count = channel->written - atomic_load(&channel->out->read);
    return BASE_MIN(count, LINK_RING_SIZE);
}

/// Returns how much the ring had room for. The other side has yet to be told.
static size_t fill_ring(LinkChannel *channel, const char *data, size_t size) {
    size_t room = LINK_RING_SIZE - unread(channel);
    size = BASE_MIN(size, room);
    size_t at = channel->written % LINK_RING_SIZE, first = BASE_MIN(size, LINK_RING_SIZE - at);
    memcpy(channel->out->bytes + at, data, first);
    memcpy(channel->out->bytes, data + first, size - first);
    channel->written += size;
    return size;
}

/// Straight into the ring, unless something is waiting ahead of it.
static void put(LinkChannel *channel, const char *data, size_t size) {
    size_t done = size && !channel->outbox.size ? fill_ring(channel, data, size) : 0;
    if (done < size) {
        base_buffer_append(&channel->outbox, data + done, size - done);
    }
}

void link_channel_send(LinkChannel *channel, LinkKind kind, const void *head, size_t head_size,
                       const void *body, size_t body_size) {
    Header header = {kind, head_size + body_size, head_size,
                     data_check(head, head_size, body, body_size)};
    header.check = header_check(&header);
    put(channel, (const char *)&header, sizeof header);
    put(channel, head, head_size);
    put(channel, body, body_size);
    put(channel, (const char[8]){0}, padded(header.size) - header.size);
    atomic_store(&channel->out->written, channel->written);
    link_channel_flush(channel);
}

bool link_channel_flush(LinkChannel *channel) {
    size_t waiting = channel->outbox.size - channel->sent;
    size_t size = waiting ? fill_ring(channel, channel->outbox.data + channel->sent, waiting) : 0;
    if (size) {
        channel->sent += size;
        atomic_store(&channel->out->written, channel->written);
        compact(&channel->outbox, &channel->sent);
    }
    return size;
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
    channel->damaged = header.check != header_check(&header) || header.head_size > header.size;
    if (channel->damaged || header.size >= left || padded(header.size) > left) {
        return false;
    }
    channel->damaged =
        header.data_check !=
        data_check(data, header.head_size, data + header.head_size, header.size - header.head_size);
    channel->taken += sizeof header + padded(header.size);
    data[header.size] = '\0';
    *message = (LinkMessage){(LinkKind)header.kind, data, header.size};
    return !channel->damaged;
}
