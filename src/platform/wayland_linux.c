#include "platform/wayland.h"

#include <string.h>
#include <wayland-client.h>

static void note_global(void *user, struct wl_registry *registry, uint32_t name,
                        const char *interface, uint32_t version) {
    (void)registry, (void)name, (void)version;
    *(bool *)user |= strcmp(interface, wl_seat_interface.name) == 0;
}

static void ignore_removal(void *user, struct wl_registry *registry, uint32_t name) {
    (void)user, (void)registry, (void)name;
}

bool platform_wayland_lacks_seat(void) {
    struct wl_display *display = wl_display_connect(NULL);
    if (!display) {
        return false;
    }
    static const struct wl_registry_listener listener = {note_global, ignore_removal};
    bool has_seat = false;
    struct wl_registry *registry = wl_display_get_registry(display);
    wl_registry_add_listener(registry, &listener, &has_seat);
    bool answered = wl_display_roundtrip(display) >= 0;
    wl_registry_destroy(registry);
    wl_display_disconnect(display);
    return answered && !has_seat;
}
