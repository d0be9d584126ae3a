#include "link/tape.h"

#include "base/log.h"
#include "base/system.h"
#include "platform/shared_memory.h"

#include <math.h>

/// In seconds.
static const double poll_interval = 0.004;

struct LinkTape {
    SharedMemory memory;
    LinkChannel channel;
    LinkRecording *recording;
    size_t budget;
    Thread *thread;
    atomic_bool ended;
    bool failed;
};

static bool take_messages(LinkTape *tape, OrrError *error) {
    for (LinkMessage message; link_channel_next(&tape->channel, &message);) {
        if (link_recording_wants(message.kind) &&
            !(link_recording_take(tape->recording, &message, error) &&
              link_recording_follow(tape->recording, INFINITY, false, error))) {
            return false;
        }
        link_recording_trim(tape->recording, tape->budget);
    }
    return !tape->channel.damaged ||
           orr_fail(error, "the game wrote over the memory that it shares");
}

static void listen(void *user) {
    LinkTape *tape = user;
    LinkRing *ring = tape->memory.data;
    for (bool ended = false; !ended;) {
        ended = atomic_load(&tape->ended);
        bool any = !tape->failed && link_channel_fetch(&tape->channel);
        OrrError error;
        if (!tape->failed && !take_messages(tape, &error)) {
            base_log(LOG_ERROR, "The recording ends early: %s", error.message);
            tape->failed = true;
        }
        if (tape->failed) { // Or the player would wait for ever.
            atomic_store(&ring->read, atomic_load(&ring->written));
        }
        if (!any && !ended) {
            base_time_sleep(poll_interval);
        }
    }
}

LinkTape *link_tape_start(size_t budget, OrrError *error) {
    SharedMemory memory;
    if (!platform_shared_memory_create(&memory, sizeof(LinkRing), error)) {
        return NULL;
    }
    LinkTape *tape = BASE_NEW(MEMORY_DELTAS, LinkTape);
    *tape = (LinkTape){memory, {.in = memory.data}, link_recording_create(NULL, NULL), budget};
    tape->thread = base_thread_start(listen, tape);
    return tape;
}

int link_tape_handle(const LinkTape *tape) {
    return tape->memory.handle;
}

LinkRecording *link_tape_finish(LinkTape *tape) {
    atomic_store(&tape->ended, true);
    base_thread_join(tape->thread);
    LinkRecording *recording = tape->recording;
    link_channel_free(&tape->channel);
    platform_shared_memory_close(&tape->memory);
    base_free(tape);
    return recording;
}
