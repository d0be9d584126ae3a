#include "base/log.h"
#include "base/math.h"
#include "base/path.h"
#include "cli/commands.h"
#include "cli/scene_file.h"
#include "prefab/unpack.h"
#include "render/hud.h"
#include "render/shader.h"
#include "scene/animation.h"
#include "scene/bounds.h"
#include "scene/level.h"
#include "scene/post.h"

#include <string.h>

static const CliOption options[] = {
    {"-o", "OUT.png", "The picture to write."},
    {"--size", "WxH", "In pixels. 1280x720 unless a scene camera has another shape."},
    {"--eye", "X,Y,Z", "Where the camera is. Without it, the whole scene is framed."},
    {"--target", "X,Y,Z", "What it looks at. The middle of the scene by default."},
    {"--fov", "DEGREES", "The vertical field of view. 45 by default."},
    {"--camera", "NAME", "Looks through the camera on that node."},
    {"--env", "FILE.hdr", "A panorama to light the scene, in place of the sky and its sun."},
    {"--background", "env|none", "none is transparent."},
    {"--tonemap", "aces|linear|reinhard|uncharted2|agx|neutral", "The scene's, or else aces."},
    {"--quality", "low|medium|high", "The scene's, or else high."},
    {"--exposure", "STOPS", "Brightens or darkens."},
    {"--mode", "lit|unlit|wireframe|normals", "lit by default."},
    {"--time", "SECONDS", "Poses the first animation, and is the time for shaders."},
    {"--ui", "auto|on|off",
     "The game's interface. auto draws it with --camera, or if it is all there is."},
    {0},
};

enum { UI_AUTO, UI_ON, UI_OFF };

typedef struct Request {
    const CliArguments *arguments;
    RenderSettings settings;
    vec3s eye, target;
    float seconds;
    int ui; ///< Among the choices of --ui.
} Request;

static bool given(const Request *request, const char *name) {
    return cli_option(request->arguments, name) != NULL;
}

/// Finds the option's value among the choices that its help lists. The first is the default.
static bool parse_choice(const CliArguments *arguments, const char *name, int *choice,
                         OrrError *error) {
    const CliOption *option = options;
    while (strcmp(option->name, name) != 0) {
        option++;
    }
    const char *value = cli_option(arguments, name);
    *choice = 0;
    for (const char *word = option->value; value; ++*choice) {
        size_t length = strcspn(word, "|");
        if (strlen(value) == length && strncmp(word, value, length) == 0) {
            break;
        }
        if (!word[length]) {
            return orr_fail(error, "%s takes %s, not \"%s\"", name, option->value, value);
        }
        word += length + 1;
    }
    return true;
}

static bool parse_look(Request *request, OrrError *error) {
    const CliArguments *arguments = request->arguments;
    RenderSettings *settings = &request->settings;
    int background, tone_map, quality, mode;
    if (!parse_choice(arguments, "--background", &background, error) ||
        !parse_choice(arguments, "--tonemap", &tone_map, error) ||
        !parse_choice(arguments, "--quality", &quality, error) ||
        !parse_choice(arguments, "--mode", &mode, error) ||
        !parse_choice(arguments, "--ui", &request->ui, error)) {
        return false;
    }
    settings->background = background ? RENDER_BACKGROUND_TRANSPARENT : RENDER_BACKGROUND_SKY;
    settings->tone_map = given(request, "--tonemap") ? (RenderToneMap)(RENDER_ACES + tone_map)
                                                     : RENDER_TONE_MAP_AUTO;
    settings->quality = given(request, "--quality") ? (RenderQuality)(RENDER_QUALITY_LOW + quality)
                                                    : RENDER_QUALITY_AUTO;
    settings->mode = (RenderMode)mode;
    return cli_option_numbers(arguments, "--exposure", ',', &settings->exposure, 1, error);
}

static bool parse(Request *request, OrrError *error) {
    const CliArguments *arguments = request->arguments;
    float size[2] = {1280, 720};
    float degrees = 45;
    if (!cli_option_numbers(arguments, "--size", 'x', size, 2, error) ||
        !cli_option_numbers(arguments, "--eye", ',', request->eye.raw, 3, error) ||
        !cli_option_numbers(arguments, "--target", ',', request->target.raw, 3, error) ||
        !cli_option_numbers(arguments, "--fov", ',', &degrees, 1, error) ||
        !cli_option_numbers(arguments, "--time", ',', &request->seconds, 1, error) ||
        !parse_look(request, error)) {
        return false;
    }
    for (size_t i = 0; i < 2; i++) {
        if (size[i] < 1 || size[i] > ASSET_IMAGE_MAX_SIDE || size[i] != floorf(size[i])) {
            return orr_fail(error, "--size takes whole numbers from 1 to %d", ASSET_IMAGE_MAX_SIDE);
        }
    }
    if (degrees <= 0 || degrees >= 180) {
        return orr_fail(error, "--fov must be between 0 and 180 degrees");
    }
    if (given(request, "--camera") && (given(request, "--eye") || given(request, "--target"))) {
        return orr_fail(error, "--camera decides the view, so it can't go with --eye or --target");
    }
    if (given(request, "--eye") && given(request, "--target") &&
        glms_vec3_eqv(request->eye, request->target)) {
        return orr_fail(error, "--eye and --target are the same point");
    }
    request->settings.width = (uint32_t)size[0];
    request->settings.height = (uint32_t)size[1];
    request->settings.camera.fov = glm_rad(degrees);
    const char *path = cli_option(request->arguments, "-o");
    if (!path) {
        return orr_fail(error, "give the picture's path with -o OUT.png");
    }
    return base_path_has_extension(path, ".png") ||
           orr_fail(error, "%s: the picture is a PNG, so its name must end in .png", path);
}

static vec3s corner_of(SceneBounds bounds, int corner) {
    return (vec3s){{corner & 1 ? bounds.max.x : bounds.min.x,
                    corner & 2 ? bounds.max.y : bounds.min.y,
                    corner & 4 ? bounds.max.z : bounds.min.z}};
}

/// From the front, above and to the right, as near as shows the whole box with a margin.
static vec3s framing_eye(const RenderSettings *settings, SceneBounds bounds, vec3s target) {
    mat4s axes = render_camera_look_at((vec3s){{0.55f, 0.45f, 1}}, glms_vec3_zero()).placement;
    float slope_y = 0.9f * tanf(settings->camera.fov / 2);
    float slope_x = slope_y * (float)settings->width / (float)settings->height;
    float distance = 0;
    for (int i = 0; i < 8; i++) {
        vec3s offset = glms_vec3_sub(corner_of(bounds, i), target);
        vec3s seen = glms_mat4_mulv3(glms_mat4_transpose(axes), offset, 0);
        distance =
            fmaxf(distance, seen.z + fmaxf(fabsf(seen.x) / slope_x, fabsf(seen.y) / slope_y));
    }
    return glms_vec3_add(target,
                         glms_vec3_scale(glms_vec3(axes.col[2]), distance > 0 ? distance : 1));
}

/// The depth of the middle of what lies ahead, so that shadows reach all of it.
static float focus_on(SceneBounds bounds, mat4s placement) {
    vec3s back = glms_vec3_normalize(glms_vec3(placement.col[2]));
    float near = FLT_MAX, far = 0;
    for (int i = 0; i < 8; i++) {
        float depth =
            glms_vec3_dot(back, glms_vec3_sub(glms_vec3(placement.col[3]), corner_of(bounds, i)));
        near = fminf(near, fmaxf(depth, 0));
        far = fmaxf(far, depth);
    }
    return fmaxf(near + (far - near) / 10, fminf(2 * near, (near + far) / 2));
}

static bool use_scene_camera(Request *request, const OrrWorld *world, const char *name,
                             OrrError *error) {
    RenderSettings *settings = &request->settings;
    OrrEntity scene = scene_active(world);
    Buffer others = {0};
    for (OrrEntity node = scene; node.index; node = orr_entity_walk(world, node, scene)) {
        const SceneCamera *lens = orr_entity_get(world, node, SCENE_CAMERA);
        SceneLabel label;
        if (lens && strcmp(scene_label(world, node, &label), name) == 0) {
            float fov = given(request, "--fov") ? settings->camera.fov : lens->fov;
            settings->camera = render_camera_of_node(world, node);
            settings->camera.fov = fov;
            float aspect = lens->projection == SCENE_PERSPECTIVE
                               ? lens->aspect
                               : fabsf(lens->half_size[0] / lens->half_size[1]);
            if (aspect > 0 && !given(request, "--size")) {
                settings->width =
                    (uint32_t)glm_clamp(roundf((float)settings->height * aspect), 1, 4096);
            }
            base_buffer_free(&others);
            return true;
        }
        if (lens) {
            base_buffer_format(&others, "%s\"%s\"", others.size ? ", " : "",
                               scene_label(world, node, &label));
        }
    }
    orr_fail(error, "%s: no camera is named \"%s\": the scene has %s",
             request->arguments->operands.items[0], name,
             others.size ? base_buffer_text(&others) : "none");
    base_buffer_free(&others);
    return false;
}

static bool aim(Request *request, const OrrWorld *world, OrrError *error) {
    RenderCamera *camera = &request->settings.camera;
    SceneBounds bounds = scene_tree_bounds(world, scene_active(world));
    if (scene_bounds_empty(bounds)) {
        request->ui = request->ui == UI_AUTO ? UI_ON : request->ui;
        bounds = (SceneBounds){{{-1, -1, -1}}, {{1, 1, 1}}};
    }
    const char *name = cli_option(request->arguments, "--camera");
    if (name && !use_scene_camera(request, world, name, error)) {
        return false;
    }
    if (!name) {
        vec3s target =
            given(request, "--target") ? request->target : glms_vec3_center(bounds.min, bounds.max);
        vec3s eye = given(request, "--eye") ? request->eye
                                            : framing_eye(&request->settings, bounds, target);
        camera->placement = render_camera_look_at(eye, target).placement;
    }
    if (!name || camera->focus == 0) {
        camera->focus = focus_on(bounds, camera->placement);
    }
    camera->near = name ? camera->near : camera->focus / 1e4f;
    return true;
}

static AssetImage read_picture(const Request *request, const CliScene *scene, Renderer *renderer,
                               RenderView *view, GpuTextureDesc size) {
    if (request->ui == UI_OFF || (request->ui == UI_AUTO && !given(request, "--camera"))) {
        return render_view_read(view);
    }
    Hud *hud = hud_create(scene->world, scene->project);
    RenderHud *overlay = render_hud_create(renderer);
    hud_update(hud, (float)size.width, (float)size.height);
    AssetImage picture =
        render_hud_read(overlay, &(RenderHudDesc){hud, size.width, size.height,
                                                  render_view_texture(view), .waits = true});
    render_hud_destroy(overlay);
    hud_destroy(hud);
    return picture;
}

static bool draw(const Request *request, const CliScene *scene, const AssetImage *panorama,
                 OrrError *error) {
    Gpu *gpu = gpu_create(NULL, error);
    if (!gpu) {
        return false;
    }
    RenderDevice *device = render_device_create(gpu, request->arguments->jobs);
    // With no cache, levels of detail would take longer to derive than one picture does to draw.
    if (asset_project_cache(scene->project)) {
        render_device_set_project(device, scene->project);
    }
    RenderEnvironment *environment =
        panorama->width ? render_environment_create(device, panorama) : NULL;
    Renderer *renderer = render_create(device, scene->world);
    RenderView *view = render_view_create(renderer);
    RenderSettings settings = request->settings;
    settings.environment = environment;
    // One picture is worth the wait, and should be the same on any device.
    if (!settings.quality && !scene_post(scene->world)->quality) {
        settings.quality = RENDER_QUALITY_HIGH;
    }
    render_finish_loading(renderer);
    render_set_time(renderer, request->seconds);
    render_view_draw(view, &settings);
    GpuTextureDesc size = gpu_texture_desc(gpu, render_view_texture(view));
    AssetImage picture =
        gpu_failure(gpu) ? (AssetImage){0} : read_picture(request, scene, renderer, view, size);
    bool saved = gpu_failure(gpu)
                     ? orr_fail(error, "%s", gpu_failure(gpu))
                     : asset_image_save_png(&picture, cli_option(request->arguments, "-o"), error);
    asset_image_free(&picture);
    render_view_destroy(view);
    render_destroy(renderer);
    render_environment_destroy(environment);
    render_device_destroy(device);
    gpu_destroy(gpu);
    return saved;
}

static void pose(CliScene *scene, const char *path, float seconds) {
    OrrEntity clip = orr_entity_first_child(scene->world, scene_library(scene->world, SCENE_CLIPS));
    bool any = clip.index;
    EntityArray instances = {0};
    prefab_list_instances(scene->world, ORR_NO_ENTITY, &instances);
    BASE_EACH (instance, &instances) {
        OrrEntity first = prefab_first_clip(scene->world, *instance);
        prefab_clip_apply(scene->world, *instance, first, seconds);
        any = any || first.index;
    }
    base_array_free(&instances);
    for (OrrComponent effect = SCENE_WATER; effect <= SCENE_PARTICLES; effect++) {
        any = any || orr_query_next(scene->world, &(OrrQuery){{{effect}}}, &(OrrRows){0});
    }
    if (!any) {
        base_log(LOG_WARNING, "%s: there is no animation for --time to pose", path);
    }
    scene_clip_apply(scene->world, clip, seconds);
    scene_transforms_update(scene->transforms);
}

static CliStatus render(const CliArguments *arguments, OrrError *error) {
    Request request = {arguments};
    if (!parse(&request, error)) {
        return CLI_WRONG_USAGE;
    }
    const char *path = arguments->operands.items[0];
    CliScene scene;
    if (!cli_scene_open(&scene, path, arguments->jobs, error)) {
        return CLI_FAILED;
    }
    cli_scene_log_warnings(&scene, path);
    if (given(&request, "--time")) {
        pose(&scene, path, request.seconds);
    }
    const char *panorama_path = cli_option(arguments, "--env");
    AssetImage panorama = {0};
    bool done = (!panorama_path || asset_image_load(panorama_path, &panorama, error)) &&
                aim(&request, scene.world, error) && draw(&request, &scene, &panorama, error);
    asset_image_free(&panorama);
    cli_scene_close(&scene);
    return done ? CLI_DONE : CLI_FAILED;
}

const CliCommand cli_render_command = {
    .name = "render",
    .usage = "FILE -o OUT.png",
    .summary = "Draws a scene to a picture, with no display.",
    .options = options,
    .least_operands = 1,
    .most_operands = 1,
    .run = render,
};
