#include "fuzz/messages.h"

#include <string.h>

typedef struct Head {
    uint32_t kind : 8, size : 24;
} Head;

LinkRing *fuzz_ring(void) {
    static LinkRing ring;
    ring.written = ring.read = 0;
    return &ring;
}

void fuzz_put_message(Buffer *input, LinkKind kind, const void *data, size_t size) {
    base_buffer_append(input, &(Head){kind & 0xff, size & 0xffffff}, sizeof(Head));
    base_buffer_append(input, data, size);
}

void fuzz_send_messages(LinkRing *ring, const char *data, size_t size) {
    LinkChannel channel = {.out = ring};
    Head head;
    for (size_t at = sizeof head; at <= size; at += head.size + sizeof head) {
        memcpy(&head, data + at - sizeof head, sizeof head);
        if (head.kind != LINK_CODE) {
            link_channel_send(&channel, head.kind, NULL, 0, data + at,
                              BASE_MIN((size_t)head.size, size - at));
        }
    }
    link_channel_free(&channel);
}
