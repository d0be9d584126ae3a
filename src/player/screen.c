#include "player/screen.h"

#include "base/log.h"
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

GPU_DECLARE_SHADER(screen_vert);
GPU_DECLARE_SHADER(present_frag);

enum { MOST_RESTARTS = 4, CALM_SECONDS = 30 };

typedef struct Screen {
    Remote *remote;
    OrrGame *game;
    OrrWorld *world;
    Window *window;
    Gpu *gpu;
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
} Screen;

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
    screen->present =
        gpu_pipeline_create(gpu, &(GpuPipelineDesc){.vertex = GPU_SHADER(screen_vert),
                                                    .fragment = GPU_SHADER(present_frag),
                                                    .color_format = gpu_info(gpu)->window_format});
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

static bool open_screen(Screen *screen, const char *title, OrrError *error) {
    screen->window = platform_window_create(&(WindowDesc){title, 1280, 720}, error);
    if (!screen->window) {
        return false;
    }
    platform_window_use_gamepads(screen->window, true);
    GpuSurfaceDesc surface = {.create = create_surface, .user = screen->window};
    surface.extensions =
        platform_window_vulkan_extensions(screen->window, &surface.extension_count);
    screen->gpu = gpu_create(&(GpuDesc){.surface = surface}, error);
    if (!screen->gpu) {
        return false;
    }
    gpu_tolerate_shortage(screen->gpu);
    screen->blend = runtime_blend_create(screen->world);
    screen->overview = overview_of(screen->world);
    start_drawing(screen);
    return true;
}

static void close_screen(Screen *screen) {
    runtime_blend_destroy(screen->blend);
    stop_drawing(screen);
    if (screen->gpu) {
        gpu_destroy(screen->gpu);
    }
    if (screen->window) {
        platform_window_destroy(screen->window);
    }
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

static void play(Screen *screen, uint64_t ticks) {
    // The first tick comes before the first picture, which would otherwise show an unready scene.
    RuntimeClock clock = {.owed = 1};
    double last = base_time_now();
    Remote *remote = screen->remote;
    while (ticks && !screen->closed && !remote->failed && !runtime_has_quit(screen->game) &&
           keep_drawing(screen)) {
        base_frame_begin();
        take_events(screen);
        if (player_remote_listen(remote) && remote->pace.paused) {
            runtime_blend_note_tick(screen->blend);
        }
        double now = base_time_now();
        for (uint32_t due = runtime_clock_advance(&clock, (now - last) * remote->pace.scale);
             due && ticks && !remote->pace.paused && !runtime_has_quit(screen->game);
             due--, ticks--) {
            player_remote_tick(remote, false);
            runtime_blend_note_tick(screen->blend);
        }
        last = now;
        bool drew = draw(screen, remote->pace.paused ? 1 : (float)clock.owed);
        base_frame_end();
        if (!drew) {
            base_time_sleep(1.0 / RUNTIME_TICK_RATE);
        }
    }
}

bool player_screen_run(Remote *remote, const char *title, uint64_t ticks, OrrError *error) {
    Screen screen = {remote, remote->game, orr_game_world(remote->game)};
    bool played = open_screen(&screen, title, error);
    if (played) {
        play(&screen, ticks);
        played = !gpu_failure(screen.gpu) || orr_fail(error, "%s", gpu_failure(screen.gpu));
    }
    close_screen(&screen);
    return played;
}
