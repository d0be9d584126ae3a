/// A run of link messages as one input: for each, a kind, a size and that many bytes. They go
/// through a real channel, which gives them their checksums.
#pragma once

#include "fuzz/fuzz.h"
#include "link/channel.h"

/// The same ring each time, emptied.
LinkRing *fuzz_ring(void);
void fuzz_put_message(Buffer *input, LinkKind kind, const void *data, size_t size);
/// Sends all but LINK_CODE, which would load a library.
void fuzz_send_messages(LinkRing *ring, const char *data, size_t size);
