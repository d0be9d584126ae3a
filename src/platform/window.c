#include "platform/window.h"

#include "base/log.h"
#include "base/system.h"
#include "platform/pads.h"
#include "platform/spill.h"
#include "platform/wayland.h"

#include <SDL.h>
#include <SDL_vulkan.h>
#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>

struct Window {
    SDL_Window *handle;
    const char **extensions;
    unsigned extension_count;
    SDL_Cursor *cursors[CURSOR_BUSY + 1];
    Cursor cursor;
    bool relative;
    SDL_Point pinned; ///< Where the pointer was when it became relative.
    SDL_Rect caret;
    /// As of the last event fetched. SDL's own state runs ahead of its queue.
    uint32_t modifiers;
    bool shortcut_held; ///< Ctrl or the left Alt. The right Alt types on many layouts.
    atomic_bool waking;
    Buffer text;
    Pads pads;
};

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

/// Pixels to one of SDL's window units.
static float pixel_density(const Window *window) {
    int units = 0;
    int pixels = 0;
    SDL_GetWindowSize(window->handle, &units, NULL);
    SDL_Vulkan_GetDrawableSize(window->handle, &pixels, NULL);
    return units > 0 && pixels > 0 ? (float)pixels / (float)units : 1;
}

float platform_window_scale(const Window *window) {
    if (SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") != 0) {
        return pixel_density(window);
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

static Key translate_key(SDL_Keysym symbol) {
    static const struct {
        SDL_Keycode code;
        Key key;
    } special[] = {
        {SDLK_ESCAPE, KEY_ESCAPE},
        {SDLK_RETURN, KEY_ENTER},
        {SDLK_KP_ENTER, KEY_ENTER},
        {SDLK_TAB, KEY_TAB},
        {SDLK_BACKSPACE, KEY_BACKSPACE},
        {SDLK_DELETE, KEY_DELETE},
        {SDLK_INSERT, KEY_INSERT},
        {SDLK_LEFT, KEY_LEFT},
        {SDLK_RIGHT, KEY_RIGHT},
        {SDLK_UP, KEY_UP},
        {SDLK_DOWN, KEY_DOWN},
        {SDLK_HOME, KEY_HOME},
        {SDLK_END, KEY_END},
        {SDLK_PAGEUP, KEY_PAGE_UP},
        {SDLK_PAGEDOWN, KEY_PAGE_DOWN},
        {SDLK_APPLICATION, KEY_MENU},
        {SDLK_LCTRL, KEY_CTRL},
        {SDLK_RCTRL, KEY_CTRL},
        {SDLK_LSHIFT, KEY_SHIFT},
        {SDLK_RSHIFT, KEY_SHIFT},
        {SDLK_LALT, KEY_ALT},
        {SDLK_RALT, KEY_ALT},
        {SDLK_LGUI, KEY_SUPER},
        {SDLK_RGUI, KEY_SUPER},
        {SDLK_KP_PERIOD, KEY_PAD_PERIOD},
        {SDLK_KP_PLUS, KEY_PAD_PLUS},
        {SDLK_KP_MINUS, KEY_PAD_MINUS},
        {SDLK_KP_MULTIPLY, KEY_PAD_MULTIPLY},
        {SDLK_KP_DIVIDE, KEY_PAD_DIVIDE},
        {SDLK_KP_0, KEY_PAD_0},
    };
    SDL_Keycode code = symbol.sym;
    for (size_t i = 0; i < ORR_COUNT(special); i++) {
        if (special[i].code == code) {
            return special[i].key;
        }
    }
    if (code >= SDLK_KP_1 && code <= SDLK_KP_9) {
        return KEY_PAD_0 + 1 + (code - SDLK_KP_1);
    }
    if (code >= SDLK_F1 && code <= SDLK_F12) {
        return KEY_F1 + (code - SDLK_F1);
    }
    if (code >= SDLK_F13 && code <= SDLK_F24) {
        return KEY_F1 + 12 + (code - SDLK_F13);
    }
    // Shortcuts keep working under layouts with no Latin letters.
    if (code > 0x2ff && symbol.scancode >= SDL_SCANCODE_A && symbol.scancode <= SDL_SCANCODE_Z) {
        return 'a' + (symbol.scancode - SDL_SCANCODE_A);
    }
    return code >= ' ' && code < KEY_ESCAPE ? (Key)code : KEY_NONE;
}

static bool translate_keyboard(Window *window, const SDL_KeyboardEvent *source, Event *event) {
    unsigned held = source->keysym.mod;
    window->modifiers = (held & KMOD_CTRL ? MOD_CTRL : 0) | (held & KMOD_SHIFT ? MOD_SHIFT : 0) |
                        (held & KMOD_ALT ? MOD_ALT : 0) | (held & KMOD_GUI ? MOD_SUPER : 0);
    window->shortcut_held = held & (KMOD_CTRL | KMOD_LALT);
    event->kind = source->type == SDL_KEYDOWN ? EVENT_KEY_DOWN : EVENT_KEY_UP;
    event->key = translate_key(source->keysym);
    event->control =
        source->keysym.scancode < 256 ? (Control)source->keysym.scancode : CONTROL_NONE;
    event->repeat = source->repeat;
    return event->key != KEY_NONE;
}

static bool translate_button(const Window *window, const SDL_MouseButtonEvent *source,
                             Event *event) {
    event->kind = source->type == SDL_MOUSEBUTTONDOWN ? EVENT_MOUSE_DOWN : EVENT_MOUSE_UP;
    event->button = source->button == SDL_BUTTON_LEFT    ? MOUSE_LEFT
                    : source->button == SDL_BUTTON_RIGHT ? MOUSE_RIGHT
                                                         : MOUSE_MIDDLE;
    event->clicks = source->clicks;
    event->x = (float)source->x * pixel_density(window);
    event->y = (float)source->y * pixel_density(window);
    return source->button <= SDL_BUTTON_RIGHT;
}

static bool translate_window(const Window *window, const SDL_WindowEvent *source, Event *event) {
    uint32_t width;
    uint32_t height;
    switch (source->event) {
    case SDL_WINDOWEVENT_SIZE_CHANGED:
    case SDL_WINDOWEVENT_EXPOSED:
    case SDL_WINDOWEVENT_RESTORED:
        platform_window_size(window, &width, &height);
        *event = (Event){.kind = EVENT_RESIZE, .x = (float)width, .y = (float)height};
        return true;
    case SDL_WINDOWEVENT_LEAVE:
        event->kind = EVENT_MOUSE_LEAVE;
        return true;
    case SDL_WINDOWEVENT_FOCUS_GAINED:
        event->kind = EVENT_FOCUS_GAINED;
        return true;
    case SDL_WINDOWEVENT_FOCUS_LOST:
        event->kind = EVENT_FOCUS_LOST;
        return true;
    default:
        return false;
    }
}

static Event text_event(Window *window, EventKind kind, const char *text) {
    base_buffer_set_text(&window->text, text);
    return (Event){.kind = kind, .text = base_buffer_text(&window->text)};
}

/// SDL 2 doesn't say where a file was dropped, and a window sees no moves during the drag.
static void locate_pointer(const Window *window, Event *event) {
    int x, y, left, top;
    SDL_GetGlobalMouseState(&x, &y);
    SDL_GetWindowPosition(window->handle, &left, &top);
    event->x = (float)(x - left) * pixel_density(window);
    event->y = (float)(y - top) * pixel_density(window);
}

/// Returns false for an event that is of no use.
static bool translate(Window *window, const SDL_Event *source, Event *event) {
    *event = (Event){0};
    float density = pixel_density(window);
    switch (source->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return translate_keyboard(window, &source->key, event);
    case SDL_TEXTINPUT:
        *event = text_event(window, EVENT_TEXT, source->text.text);
        return !window->shortcut_held;
    case SDL_TEXTEDITING:
        *event = text_event(window, EVENT_COMPOSITION, source->edit.text);
        return true;
    case SDL_MOUSEMOTION:
        *event = (Event){.kind = EVENT_MOUSE_MOVE,
                         .x = (float)source->motion.x * density,
                         .y = (float)source->motion.y * density,
                         .delta_x = (float)source->motion.xrel * density,
                         .delta_y = (float)source->motion.yrel * density};
        return true;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return translate_button(window, &source->button, event);
    case SDL_MOUSEWHEEL:
        *event = (Event){.kind = EVENT_WHEEL,
                         .delta_x = source->wheel.preciseX,
                         .delta_y = source->wheel.preciseY};
        return true;
    case SDL_DROPFILE:
        *event = text_event(window, EVENT_DROP_FILE, source->drop.file);
        locate_pointer(window, event);
        SDL_free(source->drop.file);
        return true;
    case SDL_DROPTEXT:
        SDL_free(source->drop.file);
        return false;
    case SDL_WINDOWEVENT:
        return translate_window(window, &source->window, event);
    case SDL_QUIT:
        event->kind = EVENT_CLOSE;
        return true;
    case SDL_USEREVENT:
        atomic_store(&window->waking, false);
        event->kind = EVENT_WAKE;
        return true;
    default:
        platform_pads_translate(&window->pads, source);
        return false;
    }
}

bool platform_window_next_event(Window *window, double timeout, Event *event) {
    double deadline = base_time_now() + timeout;
    while (!window->pads.pending_count) {
        double left = fmax(deadline - base_time_now(), 0);
        SDL_Event source;
        if (!SDL_WaitEventTimeout(&source, left > 1e6 ? -1 : (int)ceil(left * 1000))) {
            return false;
        }
        if (translate(window, &source, event)) {
            event->modifiers = window->modifiers;
            return true;
        }
    }
    *event = window->pads.pending[--window->pads.pending_count];
    return true;
}

void platform_window_use_gamepads(Window *window, bool used) {
    (void)window;
    if (!used) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    } else if (!SDL_WasInit(SDL_INIT_GAMECONTROLLER) &&
               SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) != 0) {
        base_log(LOG_WARNING, "gamepads are not available: %s", SDL_GetError());
    }
}

void platform_window_wake(Window *window) {
    if (!atomic_exchange(&window->waking, true)) {
        SDL_PushEvent(&(SDL_Event){.type = SDL_USEREVENT});
    }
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
    float density = pixel_density(window);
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
