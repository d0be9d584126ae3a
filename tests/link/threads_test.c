/// Both ends of a link at once. They are threads here, as ThreadSanitizer sees only one process.
#include "base/system.h"
#include "link/channel.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

enum { MESSAGE_COUNT = 300, LARGEST = 3 * (LINK_RING_SIZE / MESSAGE_COUNT) };

typedef struct End {
    LinkChannel channel;
    size_t intact;
} End;

/// Sizes that share no factor with the ring's, and add up to more than it holds.
static size_t size_of(size_t message) {
    return 1 + message * 104729 % LARGEST;
}

static void exchange(void *user) {
    End *end = user;
    char *bytes = base_alloc(MEMORY_GENERAL, LARGEST);
    for (size_t sent = 0, received = 0;
         !end->channel.damaged && (received < MESSAGE_COUNT || sent < MESSAGE_COUNT ||
                                   link_channel_backlog(&end->channel) > 0);) {
        if (sent < MESSAGE_COUNT) {
            memset(bytes, (int)sent, size_of(sent));
            link_channel_send(&end->channel, LINK_LOG, NULL, 0, bytes, size_of(sent));
            sent++;
        }
        link_channel_flush(&end->channel);
        link_channel_fetch(&end->channel);
        for (LinkMessage message; link_channel_next(&end->channel, &message); received++) {
            memset(bytes, (int)received, size_of(received));
            end->intact +=
                message.size == size_of(received) && memcmp(message.data, bytes, message.size) == 0;
        }
    }
    base_free(bytes);
}

TEST(messages_that_cross_while_the_rings_wrap_arrive_whole_and_in_order) {
    LinkShared *shared =
        memset(aligned_alloc(alignof(LinkShared), sizeof(LinkShared)), 0, sizeof(LinkShared));
    End player = {{&shared->to_editor, &shared->to_player}};
    End editor = {{&shared->to_player, &shared->to_editor}};
    Thread *thread = base_thread_start(exchange, &player);
    exchange(&editor);
    base_thread_join(thread);

    assert_int_equal(player.intact, MESSAGE_COUNT);
    assert_int_equal(editor.intact, MESSAGE_COUNT);
    assert_true(editor.channel.read > LINK_RING_SIZE);
    link_channel_free(&player.channel);
    link_channel_free(&editor.channel);
    free(shared);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_that_cross_while_the_rings_wrap_arrive_whole_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
