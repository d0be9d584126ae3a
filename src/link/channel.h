/// Messages of any size over a pair of rings. Neither side ever waits for the other, and a
/// message arrives whole or not at all.
#pragma once

#include "base/buffer.h"
#include "link/protocol.h"

/// Start with (LinkChannel){.out = ring, .in = other}.
typedef struct LinkChannel {
    LinkRing *out, *in;
    uint64_t written, read; ///< This side's counts. The rings have only copies.
    Buffer outbox;          ///< What the ring has had no room for, from `sent` on.
    size_t sent;
    Buffer inbox; ///< What has been copied out of the ring, from `taken` on.
    size_t taken;
    bool damaged; ///< The other side wrote something impossible. Nothing more arrives.
} LinkChannel;

typedef struct LinkMessage {
    LinkKind kind;    ///< May be any number.
    const char *data; ///< Aligned to 8 and followed by a zero byte. Valid until the next fetch.
    size_t size;
} LinkMessage;

void link_channel_free(LinkChannel *channel);

/// Sends `head` and then `body` as one message. Either may be empty.
void link_channel_send(LinkChannel *channel, LinkKind kind, const void *head, size_t head_size,
                       const void *body, size_t body_size);
/// Moves on what was waiting for room. Returns whether there was any that could move.
bool link_channel_flush(LinkChannel *channel);
/// How many bytes have been sent that the other side has yet to fetch.
size_t link_channel_backlog(const LinkChannel *channel);

/// Copies in what has arrived. Returns whether there was anything.
bool link_channel_fetch(LinkChannel *channel);
/// The next of the whole messages that have been fetched.
bool link_channel_next(LinkChannel *channel, LinkMessage *message);
