/// A dungeon of 2,000 point lights on the real GPU at 1920x1080, against the same with none.
#include "bench.h"

#include "base/hash.h"
#include "base/math.h"
#include "base/path.h"
#include "base/system.h"
#include "render/render.h"
#include "scene/library.h"
#include "scene/lighting.h"
#include "scene/shapes.h"
#include "scene/transform.h"

#include <stdio.h>
#include <string.h>

enum { COLUMNS = 20, ROWS = 25, TORCHES = 4 * COLUMNS * ROWS, MOST_PASSES = 32 };

#define ROOM 10.0f
#define HEIGHT 4.0f
#define DOOR 3.0f

typedef struct Dungeon {
    OrrWorld *world;
    SceneTransforms *transforms;
    OrrEntity scene, roof, torches;
    OrrEntity block, pillar, urn; ///< Models.
    uint64_t random;

    Gpu *gpu;
    Renderer *renderer;
    RenderView *view;
    size_t picture_count;
} Dungeon;

typedef enum Shot { WALKING, FROM_ABOVE, TORCHES_MOVING } Shot;

typedef struct Times {
    double whole, slowest, submit;
    GpuPassTime passes[MOST_PASSES]; ///< Means, since a shadow is drawn only in some frames.
    double brightness;
} Times;

static OrrEntity add_model(OrrWorld *world, SceneShape shape, float grey, float roughness) {
    OrrEntity paint = scene_create_in(world, SCENE_MATERIALS, "stone", (OrrValue){SCENE_MATERIAL});
    SceneMaterial material = *(const SceneMaterial *)orr_entity_get(world, paint, SCENE_MATERIAL);
    glm_vec3_fill(material.base_color, grey);
    material.metallic = 0;
    material.roughness = roughness;
    orr_entity_set(world, paint, SCENE_MATERIAL, &material);
    return scene_shape_create(world, shape, paint);
}

static OrrEntity add_node(OrrWorld *world, OrrEntity parent, vec3s place, vec3s size) {
    OrrEntity node = scene_create_node(world, parent, "part");
    SceneTransform transform = SCENE_IDENTITY;
    glm_vec3_copy(place.raw, transform.translation);
    glm_vec3_copy(size.raw, transform.scale);
    orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
    return node;
}

static void add_mesh(Dungeon *dungeon, OrrEntity parent, OrrEntity model, vec3s place, vec3s size) {
    orr_entity_set(dungeon->world, add_node(dungeon->world, parent, place, size), SCENE_MESH,
                   &(SceneMesh){model});
}

/// Two walls with doorways, and in each quarter a pillar, an urn and a torch.
static void add_room(Dungeon *dungeon, float x, float z) {
    OrrEntity scene = dungeon->scene, block = dungeon->block;
    const float half = ROOM / 2, piece = (ROOM - DOOR) / 2, aside = (ROOM + DOOR) / 4;
    add_mesh(dungeon, scene, block, (vec3s){{x, -0.25f, z}}, (vec3s){{ROOM, 0.5f, ROOM}});
    add_mesh(dungeon, dungeon->roof, block, (vec3s){{x, HEIGHT, z}}, (vec3s){{ROOM, 0.5f, ROOM}});
    for (int side = -1; side <= 1; side += 2) {
        float along = (float)side * aside;
        add_mesh(dungeon, scene, block, (vec3s){{x + along, HEIGHT / 2, z - half}},
                 (vec3s){{piece, HEIGHT, 0.6f}});
        add_mesh(dungeon, scene, block, (vec3s){{x - half, HEIGHT / 2, z + along}},
                 (vec3s){{0.6f, HEIGHT, piece}});
    }
    for (int quarter = 0; quarter < 4; quarter++) {
        float dx = quarter & 1 ? 1 : -1, dz = quarter & 2 ? 1 : -1;
        float shift = base_random_between(&dungeon->random, -0.5f, 0.5f);
        add_mesh(dungeon, scene, dungeon->pillar, (vec3s){{x + 2.2f * dx, HEIGHT / 2, z + 2 * dz}},
                 (vec3s){{0.6f, HEIGHT, 0.6f}});
        add_mesh(dungeon, scene, dungeon->urn, (vec3s){{x + 3.6f * dx, 0.4f, z + shift + 2 * dz}},
                 glms_vec3_fill(0.8f));
        OrrEntity torch =
            add_node(dungeon->world, dungeon->torches,
                     (vec3s){{x + (3.4f + shift) * dx, 2.4f, z + 3.8f * dz}}, glms_vec3_one());
        const SceneLight light = {
            SCENE_POINT, {1, 0.6f + shift / 3, 0.3f + shift / 2}, .intensity = 10, .range = 7};
        orr_entity_set(dungeon->world, torch, SCENE_LIGHT, &light);
        orr_entity_set(dungeon->world, torch, SCENE_LIGHT_SHADOW, NULL);
    }
}

static void build(Dungeon *dungeon) {
    OrrWorld *world = dungeon->world;
    scene_create_root(world);
    dungeon->scene = scene_create_scene(world, "dungeon");
    dungeon->roof = scene_create_node(world, dungeon->scene, "roof");
    dungeon->torches = scene_create_node(world, dungeon->scene, "torches");
    dungeon->block = add_model(world, SCENE_CUBE, 0.4f, 0.8f);
    dungeon->pillar = add_model(world, SCENE_CYLINDER, 0.55f, 0.6f);
    dungeon->urn = add_model(world, SCENE_SPHERE, 0.25f, 0.3f);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            add_room(dungeon, ROOM * ((float)column - COLUMNS / 2.0f), -ROOM * (float)row);
        }
    }
    const SceneSky sky = {SCENE_SKY_COLOR, .color = {0.02f, 0.02f, 0.03f}, .brightness = 1,
                          .ambient = 1};
    orr_entity_set(world, dungeon->scene, SCENE_SKY, &sky);
    dungeon->transforms = scene_transforms_create(world);
}

static void show(const Dungeon *dungeon, OrrEntity node, bool visible) {
    orr_entity_set(dungeon->world, node, SCENE_VISIBILITY, &(SceneVisibility){visible});
}

/// The walk goes at 6 m/s through the doorways of one column, looking from side to side.
static RenderCamera camera_for(Shot shot, float seconds) {
    if (shot == FROM_ABOVE) {
        return render_camera_look_at((vec3s){{seconds, 290, 0}},
                                     (vec3s){{0, 0, -ROWS * ROOM * 0.45f}});
    }
    vec3s eye = {{0.3f, 1.7f, 3 - 6 * seconds}};
    RenderCamera camera =
        render_camera_look_at(eye, glms_vec3_add(eye, (vec3s){{5 * sinf(2 * seconds), -1, -10}}));
    camera.fov = glm_rad(60);
    return camera;
}

static void add_pass_times(const Gpu *gpu, Times *times, double share) {
    size_t count;
    const GpuPassTime *passes = gpu_pass_times(gpu, &count);
    for (size_t i = 0; i < count; i++) {
        GpuPassTime *sum = times->passes;
        while (sum->name && strcmp(sum->name, passes[i].name) != 0) {
            sum++;
            BASE_ASSERT(sum < times->passes + MOST_PASSES);
        }
        *sum = (GpuPassTime){passes[i].name, sum->seconds + passes[i].seconds * share};
    }
}

static double mean_brightness(RenderView *view) {
    AssetImage image = render_view_read(view);
    size_t count = (size_t)image.width * image.height;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += image.pixels[4 * i];
    }
    asset_image_free(&image);
    return sum / (double)count;
}

/// The last frame goes beside the program, so that what was timed can be looked at.
static void save_picture(Dungeon *dungeon) {
    Arena arena = {0};
    const char *path = base_arena_format(&arena, "%s-dungeon-%zu.png", base_path_executable(&arena),
                                         ++dungeon->picture_count);
    AssetImage image = render_view_read(dungeon->view);
    BASE_ASSERT(asset_image_save_png(&image, path, NULL));
    asset_image_free(&image);
    base_arena_free(&arena);
}

static Times time_shot(Dungeon *dungeon, Shot shot) {
    enum { WARM_FRAMES = 2, MOST_FRAMES = 180 };
    bool software = gpu_info(dungeon->gpu)->software;
    int frames = software ? 3 : MOST_FRAMES;
    double whole[MOST_FRAMES], submit[MOST_FRAMES];
    Times times = {0};
    show(dungeon, dungeon->roof, shot != FROM_ABOVE);
    for (int frame = -WARM_FRAMES; frame < frames; frame++) {
        float seconds = (float)frame / 60;
        RenderSettings settings = {software ? 480 : 1920, software ? 270 : 1080,
                                   camera_for(shot, seconds)};
        double start = base_time_now();
        if (shot == TORCHES_MOVING) {
            SceneTransform transform = SCENE_IDENTITY;
            transform.translation[1] = 0.3f * sinf(5 * seconds);
            orr_entity_set(dungeon->world, dungeon->torches, SCENE_TRANSFORM, &transform);
        }
        scene_transforms_update(dungeon->transforms);
        render_update(dungeon->renderer);
        BASE_ASSERT(render_view_draw(dungeon->view, &settings));
        gpu_submit(dungeon->gpu);
        submit[BASE_MAX(frame, 0)] = base_time_now() - start;
        gpu_finish(dungeon->gpu);
        whole[BASE_MAX(frame, 0)] = base_time_now() - start;
        if (frame >= 0) {
            times.slowest = fmax(times.slowest, whole[frame]);
            add_pass_times(dungeon->gpu, &times, 1.0 / frames);
        }
    }
    BASE_ASSERT(!gpu_failure(dungeon->gpu));
    times.whole = bench_median(whole, (size_t)frames);
    times.submit = bench_median(submit, (size_t)frames);
    times.brightness = mean_brightness(dungeon->view);
    return times;
}

static void measure(Bench *bench, Dungeon *dungeon, const char *name, Shot shot,
                    const Times *unlit) {
    Times times = time_shot(dungeon, shot);
    BASE_ASSERT(render_stats(dungeon->renderer).lights == TORCHES);
    BASE_ASSERT(times.brightness > unlit->brightness + 20);
    save_picture(dungeon);
    bool aims = !gpu_info(dungeon->gpu)->software && shot != TORCHES_MOVING;
    bench_report(bench, &(BenchRow){name, BENCH_SECONDS, times.whole, "with no lights",
                                    unlit->whole, .most_value = aims ? 1.0 / 60 : 0});
    bench_report(bench, &(BenchRow){"  the slowest frame", BENCH_SECONDS, times.slowest});
    bench_report(bench, &(BenchRow){"  CPU to submit", BENCH_SECONDS, times.submit});
    for (size_t i = 0; i < MOST_PASSES && times.passes[i].name; i++) {
        char label[64];
        snprintf(label, sizeof label, "  pass: %s", times.passes[i].name);
        bench_report(bench, &(BenchRow){label, BENCH_SECONDS, times.passes[i].seconds});
    }
}

static void measure_all(Bench *bench, Dungeon *dungeon) {
    show(dungeon, dungeon->torches, false);
    Times walking = time_shot(dungeon, WALKING), above = time_shot(dungeon, FROM_ABOVE);
    show(dungeon, dungeon->torches, true);
    measure(bench, dungeon, "walking, with 16 shadows", WALKING, &walking);
    measure(bench, dungeon, "all 2,000 in view", FROM_ABOVE, &above);
    orr_entity_set(dungeon->world, dungeon->scene, SCENE_FOG, NULL);
    orr_entity_set(dungeon->world, dungeon->scene, SCENE_AMBIENT_OCCLUSION, NULL);
    measure(bench, dungeon, "walking, with fog and occlusion", WALKING, &walking);
    orr_entity_remove(dungeon->world, dungeon->scene, SCENE_FOG);
    orr_entity_remove(dungeon->world, dungeon->scene, SCENE_AMBIENT_OCCLUSION);
    measure(bench, dungeon, "walking, all lights moving", TORCHES_MOVING, &walking);
}

void bench_lights(Bench *bench) {
    OrrError error;
    Dungeon dungeon = {.gpu = gpu_create(NULL, &error)};
    if (!dungeon.gpu) {
        printf("  skipped: %s\n", error.message);
        return;
    }
    const GpuInfo *info = gpu_info(dungeon.gpu);
    printf("  on %s%s\n", info->name, info->software ? ", so at 480x270 and for 3 frames" : "");
    OrrRegistry *registry = world_registry_create();
    scene_register(registry);
    dungeon.world = world_create(&(WorldDesc){.registry = registry, .jobs = bench->jobs});
    build(&dungeon);
    RenderDevice *device = render_device_create(dungeon.gpu, bench->jobs);
    dungeon.renderer = render_create(device, dungeon.world);
    dungeon.view = render_view_create(dungeon.renderer);
    measure_all(bench, &dungeon);
    render_view_destroy(dungeon.view);
    render_destroy(dungeon.renderer);
    render_device_destroy(device);
    scene_transforms_destroy(dungeon.transforms);
    world_destroy(dungeon.world);
    world_registry_destroy(registry);
    gpu_destroy(dungeon.gpu);
}
