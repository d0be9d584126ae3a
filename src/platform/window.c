/// Opening a window, and its size, cursor and clipboard.
#include "base/log.h"
#include "platform/spill.h"
#include "platform/wayland.h"
#include "platform/window_state.h"

#include <SDL_vulkan.h>
#include <math.h>
#include <stdlib.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool platform_has_display(void) {
    return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY");
}

/// The scale that the desktop wants but leaves to each program, as X11 does.
static float desktop_scale(int display) {
    const char *setting = getenv("GDK_SCALE");
    long whole = setting ? strtol(setting, NULL, 10) : 0;
    if (whole >= 1 && whole <= 4) {
        return (float)whole;
    }
    float dots = 0;
    SDL_Rect bounds;
    if (SDL_GetDisplayDPI(display, NULL, &dots, NULL) != 0 ||
        SDL_GetDisplayBounds(display, &bounds) != 0) {
        return 1;
    }
    // Monitors misreport their size, so never leave less room than 720 points.
    float scale = fminf(dots / 96, (float)bounds.h / 720);
    return BASE_CLAMP(floorf(scale * 4 + 0.1f) / 4, 1, 4);
}

/// Before 2.30, SDL crashes as it starts on a Wayland compositor with no input devices.
static bool check_compositor(OrrError *error) {
    SDL_version sdl;
    SDL_GetVersion(&sdl);
    if (sdl.minor >= 30 || SDL_strcmp(SDL_GetHint(SDL_HINT_VIDEODRIVER), "wayland") != 0 ||
        !platform_wayland_lacks_seat()) {
        return true;
    }
    return orr_fail(error,
                    "the Wayland compositor has no keyboard or pointer, which SDL %d.%d needs: "
                    "use SDL 2.30 or later, or Xwayland",
                    sdl.major, sdl.minor);
}

static bool start_video(OrrError *error) {
    if (!platform_has_display()) {
        return orr_fail(error, "there is no display: neither DISPLAY nor WAYLAND_DISPLAY is set");
    }
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, "4");
    // Left to itself, SDL falls back on drivers that show nothing.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, is_set("DISPLAY") ? "x11" : "wayland",
                            SDL_HINT_DEFAULT);
    if (!check_compositor(error)) {
        return false;
    }
    if (SDL_Init(SDL_INIT_VIDEO) != 0) {
        return orr_fail(error, "cannot reach the display \"%s\": %s",
                        getenv(is_set("DISPLAY") ? "DISPLAY" : "WAYLAND_DISPLAY"), SDL_GetError());
    }
    return true;
}

Window *platform_window_create(const WindowDesc *desc, OrrError *error) {
    if (!start_video(error)) {
        return NULL;
    }
    float scale = SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 ? desktop_scale(0) : 1;
    int width = (int)((float)(desc->width ? desc->width : 1600) * scale);
    int height = (int)((float)(desc->height ? desc->height : 900) * scale);
    SDL_Rect usable;
    if (SDL_GetDisplayUsableBounds(0, &usable) == 0) {
        width = BASE_MIN(width, usable.w);
        height = BASE_MIN(height, usable.h);
    }
    SDL_Window *handle = SDL_CreateWindow(
        desc->title ? desc->title : "Orrery", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
        height, SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    if (!handle) {
        orr_fail(error, "cannot open a window: %s", SDL_GetError());
        SDL_Quit();
        return NULL;
    }
    SDL_SetWindowMinimumSize(handle, BASE_MIN(width, 480), BASE_MIN(height, 320));

    Window *window = BASE_NEW(MEMORY_GENERAL, Window);
    window->handle = handle;
    SDL_Vulkan_GetInstanceExtensions(handle, &window->extension_count, NULL);
    window->extensions = base_alloc(MEMORY_GENERAL, (window->extension_count + 1) * sizeof(char *));
    SDL_Vulkan_GetInstanceExtensions(handle, &window->extension_count, window->extensions);
    return window;
}

void platform_alert(const char *title, const char *message) {
    if (platform_has_display() && is_set("XDG_CURRENT_DESKTOP")) {
        SDL_ShowSimpleMessageBox(SDL_MESSAGEBOX_ERROR, title, message, NULL);
    }
}

void platform_window_destroy(Window *window) {
    if (!window) {
        return;
    }
    for (size_t i = 0; i < ORR_COUNT(window->cursors); i++) {
        SDL_FreeCursor(window->cursors[i]);
    }
    SDL_DestroyWindow(window->handle);
    SDL_Quit();
    base_buffer_free(&window->text);
    base_free((void *)window->extensions);
    base_free(window);
}

const char *const *platform_window_vulkan_extensions(const Window *window, uint32_t *count) {
    *count = window->extension_count;
    return window->extensions;
}

bool platform_window_create_surface(Window *window, void *instance, uint64_t *surface,
                                    OrrError *error) {
    VkSurfaceKHR handle;
    if (!SDL_Vulkan_CreateSurface(window->handle, instance, &handle)) {
        return orr_fail(error, "cannot draw in the window: %s", SDL_GetError());
    }
    *surface = (uint64_t)handle;
    return true;
}

void platform_window_size(const Window *window, uint32_t *width, uint32_t *height) {
    int across = 0;
    int down = 0;
    if (!(SDL_GetWindowFlags(window->handle) & SDL_WINDOW_MINIMIZED)) {
        SDL_Vulkan_GetDrawableSize(window->handle, &across, &down);
    }
    *width = (uint32_t)across;
    *height = (uint32_t)down;
}

float platform_window_density(const Window *window) {
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_Vulkan_GetDrawableSize(window->handle, &pixels, NULL);
    return units > 0 && pixels > 0 ? (float)pixels / (float)units : 1;
}

float platform_window_scale(const Window *window) {
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return platform_window_density(window);
    }
    return desktop_scale(SDL_GetWindowDisplayIndex(window->handle));
}

void platform_window_set_title(Window *window, const char *title) {
    if (SDL_strcmp(SDL_GetWindowTitle(window->handle), title) != 0) {
        SDL_SetWindowTitle(window->handle, title);
    }
}

void platform_window_set_fullscreen(Window *window, bool fullscreen) {
    SDL_SetWindowFullscreen(window->handle, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void platform_window_set_cursor(Window *window, Cursor cursor) {
    static const SDL_SystemCursor shapes[] = {
        [CURSOR_ARROW] = SDL_SYSTEM_CURSOR_ARROW,
        [CURSOR_TEXT] = SDL_SYSTEM_CURSOR_IBEAM,
        [CURSOR_HAND] = SDL_SYSTEM_CURSOR_HAND,
        [CURSOR_MOVE] = SDL_SYSTEM_CURSOR_SIZEALL,
        [CURSOR_CROSSHAIR] = SDL_SYSTEM_CURSOR_CROSSHAIR,
        [CURSOR_RESIZE_X] = SDL_SYSTEM_CURSOR_SIZEWE,
        [CURSOR_RESIZE_Y] = SDL_SYSTEM_CURSOR_SIZENS,
        [CURSOR_RESIZE_FALLING] = SDL_SYSTEM_CURSOR_SIZENWSE,
        [CURSOR_RESIZE_RISING] = SDL_SYSTEM_CURSOR_SIZENESW,
        [CURSOR_REFUSED] = SDL_SYSTEM_CURSOR_NO,
        [CURSOR_BUSY] = SDL_SYSTEM_CURSOR_WAIT,
    };
    if (cursor == window->cursor) {
        return;
    }
    if (!window->cursors[cursor]) {
        window->cursors[cursor] = SDL_CreateSystemCursor(shapes[cursor]);
    }
    SDL_SetCursor(window->cursors[cursor]);
    window->cursor = cursor;
}

void platform_window_set_relative_mouse(Window *window, bool relative) {
    if (relative == window->relative) {
        return;
    }
    window->relative = relative;
    if (relative) {
        SDL_GetMouseState(&window->pinned.x, &window->pinned.y);
    } else {
        SDL_WarpMouseInWindow(window->handle, window->pinned.x, window->pinned.y);
    }
    SDL_SetRelativeMouseMode(relative ? SDL_TRUE : SDL_FALSE);
}

void platform_window_set_caret(Window *window, float x, float y, float height) {
    float density = platform_window_density(window);
    SDL_Rect caret = {(int)(x / density), (int)(y / density), 1, (int)(height / density)};
    if (!SDL_RectEquals(&caret, &window->caret)) {
        window->caret = caret;
        SDL_SetTextInputRect(&window->caret);
    }
}

void platform_window_get_clipboard(Window *window, Buffer *text) {
    (void)window;
    char *contents = SDL_GetClipboardText();
    base_buffer_set_text(text, contents ? contents : "");
    SDL_free(contents);
    platform_unspill(text);
}

void platform_window_set_clipboard(Window *window, const char *text) {
    (void)window;
    Arena arena = {0};
    OrrError error;
    const char *offered = platform_spill(&arena, text, &error);
    if (!offered) {
        base_log(LOG_ERROR, "Nothing was copied: %s", error.message);
    }
    SDL_SetClipboardText(offered ? offered : "");
    base_arena_free(&arena);
}
