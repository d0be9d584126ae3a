/// The player's side of a mirror: turns what is done to a world into messages.
///
/// While the editor keeps up, each tick is one message. While it lags, ticks are folded together,
/// so that a value that is written a thousand times is sent once.
#pragma once

#include "base/map.h"
#include "link/channel.h"
#include "world/wire.h"

/// Start with (LinkPublisher){world}. The first message is a keyframe.
typedef struct LinkPublisher {
    OrrWorld *world;
    bool mirrored;      ///< The editor has had a keyframe, and all that followed it.
    WireWriter *writer; ///< Of `stream`, if that has begun.
    Buffer stream;
    Map written; ///< The index and component of each value that is still to be put.
} LinkPublisher;

/// Drops what is unsent, and makes the next message a keyframe. Call it before schemas change,
/// and at the end.
void link_publisher_reset(LinkPublisher *publisher);

/// Whether so much is unread that nothing more should be sent.
bool link_is_lagging(const LinkChannel *channel);

/// Every change to the world goes between these two.
void link_publisher_begin(LinkPublisher *publisher);
void link_publisher_end(LinkPublisher *publisher, bool lagging);
/// Sends the world as it is now: the changes since the last call, or else a keyframe.
void link_publisher_send(LinkPublisher *publisher, LinkChannel *channel, const LinkStatus *status);
