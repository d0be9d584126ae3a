/// The player's side of a recording: turns what is done to a world into messages.
#pragma once

#include "link/channel.h"
#include "world/wire.h"

/// Start with (LinkPublisher){world, first, channel}. The first message is a keyframe.
typedef struct LinkPublisher {
    OrrWorld *world;
    OrrComponent first; ///< The other side has to be told of the components from here on.
    LinkChannel *channel;
    uint64_t era;       ///< How many keyframes have been sent.
    WireWriter *writer; ///< NULL while a keyframe is due.
    Buffer head;        ///< A LinkStatus, and then the words that are yet to be sent.
    Buffer piece;
    size_t keyframe_size;
    bool overwhelmed; ///< So much was unread that ticks are being left out.
} LinkPublisher;

/// Makes the next message a keyframe. Call it when schemas change, and at the end.
void link_publisher_reset(LinkPublisher *publisher);
/// Sends a delta that has just been recorded, which may be NULL, or else the keyframe that is due.
/// Every change to the world must come through here.
void link_publisher_send(LinkPublisher *publisher, const WorldDelta *delta, LinkStatus status);

/// Appends a whole stream with every entity, and the indices that unnamed ones answer to.
void link_put_world(const OrrWorld *world, Buffer *out);
