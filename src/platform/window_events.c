/// SDL's events, as ours.
#include "base/log.h"
#include "base/system.h"
#include "platform/window_state.h"

#include <math.h>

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
    event->x = (float)source->x * platform_window_density(window);
    event->y = (float)source->y * platform_window_density(window);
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
    event->x = (float)(x - left) * platform_window_density(window);
    event->y = (float)(y - top) * platform_window_density(window);
}

/// Returns false for an event that is of no use.
static bool translate(Window *window, const SDL_Event *source, Event *event) {
    *event = (Event){0};
    float density = platform_window_density(window);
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
