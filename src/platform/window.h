/// A window to draw in with Vulkan, and its input. One at a time, on the main thread.
#pragma once

#include "base/buffer.h"
#include "platform/event.h"

typedef struct Window Window;

/// Zeroed fields take their defaults.
typedef struct WindowDesc {
    const char *title;
    uint32_t width, height; ///< Before the display's scale. Shrunk to fit the screen.
} WindowDesc;

/// Whether there is a desktop to open a window on.
bool platform_has_display(void);

Window *platform_window_create(const WindowDesc *desc, OrrError *error);
void platform_window_destroy(Window *window);
/// Shows an error in a box, and waits for it to be closed. Without a desktop it does nothing.
void platform_alert(const char *title, const char *message);

/// The Vulkan instance extensions that the window needs. They last as long as it does.
const char *const *platform_window_vulkan_extensions(const Window *window, uint32_t *count);
/// `instance` is a VkInstance, and `*surface` becomes a VkSurfaceKHR for the caller to destroy.
bool platform_window_create_surface(Window *window, void *instance, uint64_t *surface,
                                    OrrError *error);

/// In pixels. Zero while the window is minimised.
void platform_window_size(const Window *window, uint32_t *width, uint32_t *height);
/// Pixels to a point: 1 on an ordinary screen, 2 on a dense one.
float platform_window_scale(const Window *window);
void platform_window_set_title(Window *window, const char *title);
void platform_window_set_fullscreen(Window *window, bool fullscreen);

/// Waits up to `timeout` seconds, which may be zero or INFINITY. Returns false if nothing came.
bool platform_window_next_event(Window *window, double timeout, Event *event);
/// Gamepads are polled, so a wait costs processor time while they are in use.
void platform_window_use_gamepads(Window *window, bool used);
/// Ends the wait with EVENT_WAKE. Safe on any thread.
void platform_window_wake(Window *window);

void platform_window_set_cursor(Window *window, Cursor cursor);
/// Hides the pointer and holds it in place, while moves still report their deltas.
void platform_window_set_relative_mouse(Window *window, bool relative);
/// Tells input methods where to show their candidates, in pixels.
void platform_window_set_caret(Window *window, float x, float y, float height);

/// Replaces the buffer's contents.
void platform_window_get_clipboard(Window *window, Buffer *text);
void platform_window_set_clipboard(Window *window, const char *text);
