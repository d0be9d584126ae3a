#define _POSIX_C_SOURCE 200809L // setenv

#include "render/stage.h"

#include "base/math.h"
#include "scene/bounds.h"
#include "scene/post.h"

#include <stdlib.h>
#include <string.h>

static int open_with(void **state, const GpuDesc *desc) {
    setenv("ORRERY_VALIDATE", "1", 1);
    Stage *stage = *state = BASE_NEW(MEMORY_GENERAL, Stage);
    OrrError error;
    stage->gpu = gpu_create(desc, &error);
    assert_ok(stage->gpu, &error);
    stage->jobs = base_jobs_create(2);
    stage->device = render_device_create(stage->gpu, stage->jobs);
    stage->registry = world_registry_create();
    scene_register(stage->registry);
    return 0;
}

int stage_open(void **state) {
    return open_with(state, NULL);
}

int stage_open_null(void **state) {
    return open_with(state, &(GpuDesc){.null = true});
}

int stage_close(void **state) {
    Stage *stage = *state;
    render_device_destroy(stage->device);
    gpu_destroy(stage->gpu);
    world_registry_destroy(stage->registry);
    base_jobs_destroy(stage->jobs);
    base_free(stage);
    return 0;
}

int stage_begin(void **state) {
    Stage *stage = *state;
    stage->world = world_create(&(WorldDesc){.registry = stage->registry, .seed = 1});
    scene_create_root(stage->world);
    stage->scene = scene_create_scene(stage->world, "scene");
    STAGE_EDIT (stage, stage->scene, SCENE_POST, ScenePost, post) {
        post->antialiasing = SCENE_MSAA;
    }
    stage->transforms = scene_transforms_create(stage->world);
    stage->renderer = render_create(stage->device, stage->world);
    stage->view = render_view_create(stage->renderer);
    stage->settings = (RenderSettings){
        .width = STAGE_SIZE,
        .height = STAGE_SIZE,
        .camera = render_camera_look_at((vec3s){{0, 0, 10}}, glms_vec3_zero()),
        .background = RENDER_BACKGROUND_FLAT,
        .tone_map = RENDER_LINEAR,
    };
    stage->settings.camera.projection = SCENE_ORTHOGRAPHIC;
    stage->settings.camera.half_height = 4;
    return 0;
}

int stage_end(void **state) {
    Stage *stage = *state;
    render_view_destroy(stage->view);
    render_destroy(stage->renderer);
    render_environment_destroy(stage->environment);
    stage->environment = NULL;
    scene_transforms_destroy(stage->transforms);
    world_destroy(stage->world);
    asset_image_free(&stage->picture);
    BASE_EACH (blob, &stage->blobs) {
        orr_blob_release(*blob);
    }
    base_array_free(&stage->blobs);
    return 0;
}

const void *stage_read(const Stage *stage, OrrEntity entity, OrrComponent component) {
    const void *value = orr_entity_get(stage->world, entity, component);
    return value ? value : orr_registry_get(stage->registry, component)->defaults;
}

OrrBlob *stage_blob(Stage *stage, const void *data, size_t size) {
    base_array_push(&stage->blobs, orr_blob_create(data, size));
    return base_array_last(&stage->blobs);
}

OrrEntity stage_matte(Stage *stage) {
    OrrEntity entity =
        scene_create_in(stage->world, SCENE_MATERIALS, "matte", (OrrValue){SCENE_MATERIAL});
    STAGE_EDIT (stage, entity, SCENE_MATERIAL, SceneMaterial, material) {
        material->metallic = 0;
    }
    return entity;
}

OrrEntity stage_paint(Stage *stage, uint32_t color) {
    OrrEntity entity = stage_matte(stage);
    STAGE_EDIT (stage, entity, SCENE_MATERIAL, SceneMaterial, material) {
        for (size_t i = 0; i < 4; i++) {
            material->base_color[i] = (float)(color >> 8 * i & 255) / 255;
        }
        material->alpha_mode = color < BLACK ? SCENE_BLEND : SCENE_OPAQUE;
        material->unlit = true;
    }
    return entity;
}

OrrEntity stage_texture(Stage *stage, const uint32_t *pixels, uint32_t width) {
    Buffer file = {0};
    asset_image_encode_png(&(AssetImage){width, 1, (uint8_t *)pixels}, &file);
    SceneImage image = {stage_blob(stage, file.data, file.size)};
    base_buffer_free(&file);
    SceneTexture texture = {
        .image =
            scene_create_in(stage->world, SCENE_IMAGES, "stripes", (OrrValue){SCENE_IMAGE, &image}),
        .wrap_u = SCENE_CLAMP,
        .magnify = SCENE_NEAREST,
    };
    return scene_create_in(stage->world, SCENE_TEXTURES, "texture",
                           (OrrValue){SCENE_TEXTURE, &texture});
}

static OrrEntity add_node(Stage *stage, OrrEntity model) {
    OrrEntity node = scene_create_node(stage->world, stage->scene, "node");
    orr_entity_set(stage->world, node, SCENE_MESH, &(SceneMesh){model});
    return node;
}

OrrEntity stage_mesh(Stage *stage, ScenePrimitive primitive) {
    OrrEntity model = scene_create_in(stage->world, SCENE_MODELS, "model", (OrrValue){SCENE_MODEL});
    scene_primitive_measure(&primitive);
    OrrEntityDesc desc = {
        .parent = model, .values = &(OrrValue){SCENE_PRIMITIVE, &primitive}, .value_count = 1};
    orr_entity_create(stage->world, &desc);
    return add_node(stage, model);
}

OrrEntity stage_square(Stage *stage, OrrEntity material, float x, float y, float z) {
    const ScenePrimitive square = {
        .material = material,
        .topology = SCENE_TRIANGLES,
        .indices = STAGE_LIST(stage, uint32_t, 0, 1, 2, 0, 2, 3),
        .positions = STAGE_LIST(stage, float, -1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0),
        .uv0 = STAGE_LIST(stage, float, 0, 1, 1, 1, 1, 0, 0, 0),
    };
    OrrEntity node = stage_mesh(stage, square);
    stage_move(stage, node, x, y, z);
    return node;
}

OrrEntity stage_shape(Stage *stage, SceneShape shape, OrrEntity material, float size) {
    OrrEntity node = add_node(stage, scene_shape_create(stage->world, shape, material));
    STAGE_EDIT (stage, node, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_fill(transform->scale, size);
    }
    return node;
}

OrrEntity stage_copy(Stage *stage, OrrEntity node, float x, float y, float z) {
    OrrEntity copy = add_node(stage, stage_model(stage, node));
    stage_move(stage, copy, x, y, z);
    return copy;
}

OrrEntity stage_light(Stage *stage, SceneLight light, vec3s position, vec3s target) {
    OrrEntity node = scene_create_node(stage->world, stage->scene, "light");
    SceneTransform transform =
        scene_transform_from_matrix(render_camera_look_at(position, target).placement);
    orr_entity_set(stage->world, node, SCENE_TRANSFORM, &transform);
    orr_entity_set(stage->world, node, SCENE_LIGHT, &light);
    return node;
}

void stage_move(Stage *stage, OrrEntity node, float x, float y, float z) {
    STAGE_EDIT (stage, node, SCENE_TRANSFORM, SceneTransform, transform) {
        glm_vec3_copy((vec3){x, y, z}, transform->translation);
    }
}

OrrEntity stage_model(const Stage *stage, OrrEntity node) {
    return ((const SceneMesh *)stage_read(stage, node, SCENE_MESH))->model;
}

OrrEntity stage_primitive(const Stage *stage, OrrEntity node) {
    return orr_entity_first_child(stage->world, stage_model(stage, node));
}

void stage_surround(Stage *stage, float above, float below) {
    float radiance[32 * 16 * 4];
    for (size_t i = 0; i < ORR_COUNT(radiance); i++) {
        radiance[i] = i < ORR_COUNT(radiance) / 2 ? above : below;
    }
    render_environment_destroy(stage->environment);
    stage->environment =
        render_environment_create(stage->device, &(AssetImage){32, 16, .radiance = radiance});
    stage->settings.environment = stage->environment;
}

bool stage_draw(Stage *stage) {
    scene_transforms_update(stage->transforms);
    render_finish_loading(stage->renderer);
    bool drawn = render_view_draw(stage->view, &stage->settings);
    asset_image_free(&stage->picture);
    stage->picture = render_view_read(stage->view);
    return drawn;
}

uint32_t stage_pixel(const Stage *stage, uint32_t column, uint32_t row) {
    uint32_t color;
    memcpy(&color, stage->picture.pixels + 4 * ((size_t)row * stage->picture.width + column), 4);
    return color;
}

uint32_t stage_color(const Stage *stage, float x, float y) {
    return stage_pixel(stage, (uint32_t)((4 + x) * 8), (uint32_t)((4 - y) * 8));
}

size_t stage_count(const Stage *stage, uint32_t color) {
    size_t count = 0;
    for (uint32_t i = 0; i < stage->picture.width * stage->picture.height; i++) {
        count += stage_pixel(stage, i, 0) == color;
    }
    return count;
}

int stage_brightness(const Stage *stage, float x, float y) {
    uint32_t color = stage_color(stage, x, y);
    return (int)((color & 255) + (color >> 8 & 255) + (color >> 16 & 255)) / 3;
}

void stage_check_color(const Stage *stage, float x, float y, uint32_t expected, const char *file,
                       int line) {
    uint32_t found = stage_color(stage, x, y);
    for (size_t shift = 0; shift < 32; shift += 8) {
        if (abs((int)(found >> shift & 255) - (int)(expected >> shift & 255)) > 2) {
            print_error("at (%g, %g) the colour is %08x, not %08x\n", x, y, found, expected);
            _fail(file, line);
        }
    }
}
