#include "player/screen.h"

#include "base/log.h"
#include "base/math.h"
#include "base/profile.h"
#include "base/system.h"
#include "gpu/recovery.h"
#include "platform/window.h"
#include "render/shader.h"
#include "runtime/blend.h"
#include "runtime/input.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "scene/post.h"

#include <stdio.h>

GPU_DECLARE_SHADER(screen_vert);
GPU_DECLARE_SHADER(present_frag);

enum { MOST_RESTARTS = 4, CALM_SECONDS = 30, WIDTH = 1280, HEIGHT = 720 };

struct Screen {
    OrrGame *game;
    OrrWorld *world;
    Window *window;
    Thread *starter; ///< Has the next two until it is joined.
    Gpu *gpu;
    OrrError gpu_error;
    GpuPipeline present;
    RenderDevice *device;
    Renderer *renderer;
    RenderView *view;
    RuntimeBlend *blend;
    RenderCamera overview; ///< For a scene with no camera.
    unsigned restarts;     ///< In a row, each soon after the last.
    double restarted_at;
    bool fullscreen, closed;
    bool mouse_freed; ///< By Escape, until the next click.
};

static bool create_surface(void *window, void *instance, uint64_t *surface, OrrError *error) {
    return platform_window_create_surface(window, instance, surface, error);
}

static RenderCamera overview_of(const OrrWorld *world) {
    SceneBounds bounds = scene_tree_bounds(world, scene_active(world));
    if (scene_bounds_empty(bounds)) {
        bounds = (SceneBounds){{{-4, 0, -4}}, {{4, 0, 4}}};
    }
    vec3s center = glms_vec3_center(bounds.min, bounds.max);
    float size = fmaxf(glms_vec3_distance(bounds.min, bounds.max), 1e-3f);
    vec3s offset = glms_vec3_scale((vec3s){{0.6f, 0.6f, 1}}, size);
    return render_camera_look_at(glms_vec3_add(center, offset), center);
}

static void start_drawing(Screen *screen) {
    Gpu *gpu = screen->gpu;
    if (screen->window) {
        screen->present = gpu_pipeline_create(
            gpu, &(GpuPipelineDesc){.vertex = GPU_SHADER(screen_vert),
                                    .fragment = GPU_SHADER(present_frag),
                                    .color_format = gpu_info(gpu)->window_format});
    }
    screen->device = render_device_create(gpu, world_jobs(screen->world));
    render_device_set_project(screen->device, runtime_project(screen->game));
    screen->renderer = render_create(screen->device, screen->world);
    screen->view = render_view_create(screen->renderer);
    render_finish_loading(screen->renderer);
}

static void stop_drawing(Screen *screen) {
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
    screen->overview = overview_of(screen->world);
    start_drawing(screen);
}

/// Returns whether the GPU has worked to the end.
static bool leave_game(Screen *screen, OrrError *error) {
    runtime_blend_destroy(screen->blend);
    stop_drawing(screen);
    return !gpu_failure(screen->gpu) || orr_fail(error, "%s", gpu_failure(screen->gpu));
}

static void take_events(Screen *screen) {
    for (Event event; platform_window_next_event(screen->window, 0, &event);) {
        if (event.kind == EVENT_CLOSE) {
            screen->closed = true;
        } else if (event.kind == EVENT_KEY_DOWN && event.key == KEY_ENTER &&
                   event.modifiers == MOD_ALT && !event.repeat) {
            screen->fullscreen = !screen->fullscreen;
            platform_window_set_fullscreen(screen->window, screen->fullscreen);
        } else {
            screen->mouse_freed |= event.kind == EVENT_KEY_DOWN && event.key == KEY_ESCAPE;
            screen->mouse_freed &= event.kind != EVENT_MOUSE_DOWN;
            runtime_input_push(screen->game, &event);
        }
    }
    platform_window_set_relative_mouse(screen->window, runtime_input_wants_capture(screen->game) &&
                                                           !screen->mouse_freed);
}

static void draw_view(Screen *screen, uint32_t width, uint32_t height, float fraction) {
    runtime_blend_begin(screen->blend, screen->renderer, fraction);
    OrrEntity camera = runtime_camera(screen->game);
    const ScenePost *post = scene_post(screen->world);
    RenderSettings settings = {
        .width = width,
        .height = height,
        .camera = camera.index ? render_camera_of_node(screen->world, camera) : screen->overview,
        .no_antialiasing = gpu_info(screen->gpu)->software && !post->antialiasing && !post->quality,
    };
    settings.lines = runtime_lines(screen->game, &settings.line_count);
    render_update(screen->renderer);
    double behind = (1 - fraction) * orr_time_step(screen->game); // As the blended nodes are.
    render_set_time(screen->renderer, fmax(orr_time_seconds(screen->game) - behind, 0));
    render_view_draw(screen->view, &settings);
    runtime_blend_end(screen->blend);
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
    draw_view(screen, width, height, fraction);
    GpuTexture picture = render_view_texture(screen->view);
    gpu_use(gpu, &(GpuUse){GPU_READ, .texture = picture}, 1);
    gpu_pass_begin(gpu, &(GpuPassDesc){"present", .color = target});
    gpu_set_pipeline(gpu, screen->present);
    gpu_set_texture(gpu, GPU_FIRST_TEXTURE, picture, (GpuSampler){.first_level_only = true});
    gpu_draw(gpu, 3);
    gpu_pass_end(gpu);
    gpu_submit(gpu);
    return true;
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
        for (uint32_t due = runtime_clock_advance(&clock, (now - last) * pace.scale);
             due && ticks && !pace.paused && !runtime_has_quit(screen->game); due--, ticks--) {
            pace.paused = !host->tick(host->user);
            runtime_blend_note_tick(screen->blend);
        }
        last = now;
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
    draw_view(screen, WIDTH, HEIGHT, 1);
    AssetImage picture = render_view_read(screen->view);
    double drawn = milliseconds_since_start();
    bool saved = leave_game(screen, error) && asset_image_save_png(&picture, path, error);
    asset_image_free(&picture);
    if (saved) {
        printf("first frame at %.0f ms on %s (game ready at %.0f, GPU at %.0f, assets at %.0f)\n",
               drawn, gpu_info(screen->gpu)->name, loaded, started, uploaded);
    }
    return saved;
}
