#include "player/screen.h"

#include "base/log.h"
#include "base/math.h"
#include "base/profile.h"
#include "base/system.h"
#include "gpu/recovery.h"
#include "hud/input.h"
#include "platform/window.h"
#include "player/warm_up.h"
#include "render/hud.h"
#include "render/shader.h"
#include "runtime/blend.h"
#include "runtime/input.h"
#include "scene/post.h"

#include <stdio.h>

enum { MOST_RESTARTS = 4, CALM_SECONDS = 30, WIDTH = 1280, HEIGHT = 720 };

#define SLOW_TRIANGLES 30000
#define SLOW_PIXELS (640.0f * 360.0f)

struct Screen {
    OrrGame *game;
    OrrWorld *world;
    Window *window;
    Thread *starter; ///< Has the next two until it is joined.
    Gpu *gpu;
    OrrError gpu_error;
    RenderDevice *device;
    Renderer *renderer;
    RenderView *view;
    RenderHud *hud;
    ScreenOverlay overlay;
    uint32_t width, height; ///< As the game has been told.
    RuntimeBlend *blend;
    RenderCamera overview; ///< For a scene with no camera.
    unsigned restarts;     ///< In a row, each soon after the last.
    double restarted_at;
    bool fullscreen, closed;
    bool fullscreen_wanted; ///< By the game, when last asked.
    bool mouse_freed;       ///< By Escape, until the next click or until a menu closes.
    bool is_covered;        ///< The overlay shows.
};

static bool create_surface(void *window, void *instance, uint64_t *surface, OrrError *error) {
    return platform_window_create_surface(window, instance, surface, error);
}

static void start_drawing(Screen *screen) {
    screen->device = render_device_create(screen->gpu, world_jobs(screen->world));
    render_device_set_project(screen->device, runtime_project(screen->game));
    screen->renderer = render_create(screen->device, screen->world);
    screen->view = render_view_create(screen->renderer);
    screen->hud = render_hud_create(screen->renderer);
    render_finish_loading(screen->renderer);
}

static void stop_drawing(Screen *screen) {
    render_hud_destroy(screen->hud);
    render_view_destroy(screen->view);
    render_destroy(screen->renderer);
    render_device_destroy(screen->device);
}

/// Returns whether the GPU works, after a few tries if it has failed. The game waits meanwhile.
static bool keep_drawing(Screen *screen) {
    screen->restarts = base_time_now() > screen->restarted_at + CALM_SECONDS ? 0 : screen->restarts;
    for (; gpu_failure(screen->gpu) && screen->restarts < MOST_RESTARTS; screen->restarts++) {
        base_log(LOG_WARNING, "starting the GPU again");
        base_time_sleep(screen->restarts);
        stop_drawing(screen);
        gpu_restart(screen->gpu, NULL);
        start_drawing(screen);
        screen->restarted_at = base_time_now();
    }
    return !gpu_failure(screen->gpu);
}

static void start_gpu(void *user) {
    Screen *screen = user;
    GpuDesc desc = {0};
    if (screen->window) {
        desc.surface = (GpuSurfaceDesc){.create = create_surface, .user = screen->window};
        desc.surface.extensions =
            platform_window_vulkan_extensions(screen->window, &desc.surface.extension_count);
    }
    screen->gpu = gpu_create(&desc, &screen->gpu_error);
}

Screen *player_screen_open(const char *title, OrrError *error) {
    Window *window =
        title ? platform_window_create(&(WindowDesc){title, WIDTH, HEIGHT}, error) : NULL;
    if (title && !window) {
        return NULL;
    }
    Screen *screen = BASE_NEW(MEMORY_GENERAL, Screen);
    screen->window = window;
    screen->starter = base_thread_start(start_gpu, screen);
    return screen;
}

static bool await_gpu(Screen *screen, OrrError *error) {
    if (screen->starter) {
        base_thread_join(screen->starter);
        screen->starter = NULL;
    }
    return screen->gpu || orr_fail(error, "%s", screen->gpu_error.message);
}

void player_screen_close(Screen *screen) {
    if (screen) {
        await_gpu(screen, NULL);
        gpu_destroy(screen->gpu);
        platform_window_destroy(screen->window);
        base_free(screen);
    }
}

static void show_game(Screen *screen, OrrGame *game) {
    screen->game = game;
    screen->world = orr_game_world(game);
    gpu_tolerate_shortage(screen->gpu);
    screen->blend = runtime_blend_create(screen->world);
    screen->overview = render_camera_overview(screen->world);
    WarmUp *warm_up = player_warm_up_start(screen->gpu, game);
    start_drawing(screen);
    player_warm_up_finish(warm_up);
}

/// Returns whether the GPU has worked to the end.
static bool leave_game(Screen *screen, OrrError *error) {
    runtime_blend_destroy(screen->blend);
    stop_drawing(screen);
    return !gpu_failure(screen->gpu) || orr_fail(error, "%s", gpu_failure(screen->gpu));
}

static void set_fullscreen(Screen *screen, bool fullscreen) {
    screen->fullscreen = fullscreen;
    platform_window_set_fullscreen(screen->window, fullscreen);
}

/// The game hears of the window's size, and the window follows the game's wishes.
static void match_window(Screen *screen) {
    uint32_t width, height;
    platform_window_size(screen->window, &width, &height);
    if (width && height && (width != screen->width || height != screen->height)) {
        screen->width = width;
        screen->height = height;
        runtime_input_push(screen->game,
                           &(Event){EVENT_RESIZE, .x = (float)width, .y = (float)height});
    }
    if (runtime_wants_fullscreen(screen->game) != screen->fullscreen_wanted) {
        screen->fullscreen_wanted = !screen->fullscreen_wanted;
        set_fullscreen(screen, screen->fullscreen_wanted);
    }
    bool wants_mouse = runtime_input_wants_capture(screen->game);
    screen->mouse_freed &= wants_mouse;
    platform_window_set_relative_mouse(screen->window,
                                       wants_mouse && !screen->mouse_freed && !screen->is_covered);
}

static void share_clipboard(Screen *screen, Chord chord) {
    Buffer text = {0};
    if (chord == (MOD_CTRL | 'v')) {
        platform_window_get_clipboard(screen->window, &text);
        runtime_input_push(screen->game, &(Event){EVENT_TEXT, .text = base_buffer_text(&text)});
    } else if (chord == (MOD_CTRL | 'c') || chord == (MOD_CTRL | 'x')) {
        hud_copy_selection(screen->world, &text);
        if (text.size) {
            platform_window_set_clipboard(screen->window, base_buffer_text(&text));
        }
    }
    base_buffer_free(&text);
}

static void take_events(Screen *screen) {
    const ScreenOverlay *overlay = &screen->overlay;
    for (Event event; platform_window_next_event(screen->window, 0, &event);) {
        if (event.kind == EVENT_CLOSE) {
            screen->closed = true;
        } else if (event.kind == EVENT_KEY_DOWN && event.key == KEY_ENTER &&
                   event.modifiers == MOD_ALT && !event.repeat) {
            set_fullscreen(screen, !screen->fullscreen);
        } else if (event.kind != EVENT_RESIZE &&
                   !(overlay->takes && overlay->takes(overlay->user, screen->window, &event))) {
            screen->mouse_freed |= event.kind == EVENT_KEY_DOWN && event.key == KEY_ESCAPE;
            screen->mouse_freed &= event.kind != EVENT_MOUSE_DOWN;
            runtime_input_push(screen->game, &event);
            if (event.kind == EVENT_KEY_DOWN && runtime_is_typing(screen->game)) {
                share_clipboard(screen, event.key | event.modifiers);
            }
        }
    }
    match_window(screen);
}

/// A software driver's time goes by the pixel, so in a window it draws a detailed scene smaller,
/// unless the scene has chosen for itself. The interface keeps its full size.
static float share_to_draw(const Screen *screen, uint32_t width, uint32_t height) {
    const ScenePost *post = scene_post(screen->world);
    bool is_slow = screen->window && gpu_info(screen->gpu)->software && !post->quality &&
                   post->render_scale == 1 &&
                   render_stats(screen->renderer).triangles > SLOW_TRIANGLES;
    return is_slow ? fminf(sqrtf(SLOW_PIXELS / ((float)width * (float)height)), 1) : 1;
}

/// Returns what is left to draw. Nodes stay blended for the interface's viewports, so follow that
/// with runtime_blend_end.
static RenderHudDesc draw_view(Screen *screen, uint32_t width, uint32_t height, float fraction) {
    runtime_blend_begin(screen->blend, screen->renderer, fraction);
    OrrEntity camera = runtime_camera(screen->game);
    const ScenePost *post = scene_post(screen->world);
    RenderSettings settings = {
        .camera = camera.index ? render_camera_of_node(screen->world, camera) : screen->overview,
        .no_antialiasing = gpu_info(screen->gpu)->software && !post->antialiasing && !post->quality,
    };
    settings.lines = runtime_lines(screen->game, &settings.line_count);
    render_update(screen->renderer);
    float share = share_to_draw(screen, width, height);
    settings.width = (uint32_t)ceilf((float)width * share);
    settings.height = (uint32_t)ceilf((float)height * share);
    // Time is as far behind as the blended nodes are.
    double behind =
        runtime_is_halted(screen->game) ? 0 : (1 - fraction) * orr_time_step(screen->game);
    render_set_time(screen->renderer, fmax(orr_time_seconds(screen->game) - behind, 0));
    render_view_draw(screen->view, &settings);
    Hud *hud = runtime_hud(screen->game);
    hud_update(hud, (float)width, (float)height);
    return (RenderHudDesc){hud, width, height, render_view_texture(screen->view)};
}

/// Returns false if there is nowhere to draw, as when the window is minimised.
static bool draw(Screen *screen, float fraction) {
    Gpu *gpu = screen->gpu;
    uint32_t width, height;
    platform_window_size(screen->window, &width, &height);
    GpuTexture target = gpu_acquire(gpu, width, height);
    if (!target.id) {
        return false;
    }
    const ScreenOverlay *overlay = &screen->overlay;
    RenderHudDesc desc = draw_view(screen, width, height, fraction);
    desc.target = target;
    desc.over = overlay->draw ? overlay->draw(overlay->user, screen->window) : NULL;
    screen->is_covered = desc.over;
    render_hud_draw(screen->hud, &desc);
    runtime_blend_end(screen->blend);
    gpu_submit(gpu);
    return true;
}

/// Returns how many it has run.
static uint64_t run_ticks(Screen *screen, const ScreenHost *host, ScreenPace *pace, uint64_t most) {
    uint64_t done = 0;
    for (; done < most && !pace->paused && !runtime_has_quit(screen->game); done++) {
        pace->paused = !host->tick(host->user);
        runtime_blend_note_tick(screen->blend);
    }
    return done;
}

static void play(Screen *screen, const ScreenHost *host, uint64_t ticks) {
    // The first tick comes before the first picture, which would otherwise show an unready scene.
    RuntimeClock clock = {.owed = 1};
    double last = base_time_now();
    ScreenPace pace = {0};
    while (ticks && !screen->closed && !pace.stopped && !runtime_has_quit(screen->game) &&
           keep_drawing(screen)) {
        base_frame_begin();
        take_events(screen);
        pace = host->pace(host->user);
        if (pace.changed && pace.paused) {
            runtime_blend_note_tick(screen->blend);
        }
        double now = base_time_now();
        uint32_t due = runtime_clock_advance(&clock, (now - last) * pace.scale);
        uint32_t changes = runtime_scene_changes(screen->game);
        ticks -= run_ticks(screen, host, &pace, BASE_MIN(due, ticks));
        last = now;
        if (runtime_scene_changes(screen->game) != changes) {
            // Like the first scene, it is shown only once it has started and has its textures.
            ticks -= run_ticks(screen, host, &pace, BASE_MIN(1, ticks));
            render_finish_loading(screen->renderer);
            last = base_time_now();
        }
        bool drew = draw(screen, pace.paused ? 1 : (float)clock.owed);
        base_frame_end();
        if (!drew) {
            base_time_sleep(1.0 / RUNTIME_TICK_RATE);
        }
    }
}

bool player_screen_run(Screen *screen, OrrGame *game, const ScreenHost *host, uint64_t ticks,
                       OrrError *error) {
    if (!await_gpu(screen, error)) {
        return false;
    }
    platform_window_use_gamepads(screen->window, true);
    screen->overlay = host->overlay;
    show_game(screen, game);
    play(screen, host, ticks);
    return leave_game(screen, error);
}

static double milliseconds_since_start(void) {
    return base_time_since_start() * 1e3;
}

bool player_screen_photograph(Screen *screen, OrrGame *game, const char *path, OrrError *error) {
    double loaded = milliseconds_since_start();
    if (!await_gpu(screen, error)) {
        return false;
    }
    double started = milliseconds_since_start();
    show_game(screen, game);
    double uploaded = milliseconds_since_start();
    RenderHudDesc desc = draw_view(screen, WIDTH, HEIGHT, 1);
    desc.waits = true;
    AssetImage picture = render_hud_read(screen->hud, &desc);
    runtime_blend_end(screen->blend);
    double drawn = milliseconds_since_start();
    bool saved = leave_game(screen, error) && asset_image_save_png(&picture, path, error);
    asset_image_free(&picture);
    if (saved) {
        printf("first frame at %.0f ms on %s (game ready at %.0f, GPU at %.0f, assets at %.0f)\n",
               drawn, gpu_info(screen->gpu)->name, loaded, started, uploaded);
    }
    return saved;
}
