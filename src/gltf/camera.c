#include "gltf/codec.h"

#include <string.h>

static const char *const types[] = {"perspective", "orthographic", NULL};

#define POSITIVE .min = 1e-6f, .max = FLT_MAX

static const GltfNumber numbers[][5] = {
    [SCENE_PERSPECTIVE] =
        {
            {"aspectRatio", offsetof(SceneCamera, aspect), 1, .absent = 0, POSITIVE},
            {"yfov", offsetof(SceneCamera, fov), 1, .absent = 1, POSITIVE, .required = true},
            {"znear", offsetof(SceneCamera, near), 1, .absent = 0.1f, POSITIVE, .required = true},
            {"zfar", offsetof(SceneCamera, far), 1, .absent = 0, POSITIVE},
        },
    [SCENE_ORTHOGRAPHIC] =
        {
            {"xmag", offsetof(SceneCamera, half_size[0]), 1, .absent = 1, .required = true},
            {"ymag", offsetof(SceneCamera, half_size[1]), 1, .absent = 1, .required = true},
            {"znear", offsetof(SceneCamera, near), 1, .absent = 0, .min = 0, .max = FLT_MAX,
             .required = true},
            {"zfar", offsetof(SceneCamera, far), 1, .absent = 1000, POSITIVE, .required = true},
        },
};

static void read_into(GltfReader *reader, const JsonValue *json, SceneCamera *camera) {
    camera->projection = gltf_read_option(reader, base_json_get(json, "type"), types);
    const JsonValue *lens = base_json_get(json, types[camera->projection]);
    gltf_read_numbers(reader, lens, numbers[camera->projection], camera);
}

static void read_camera(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    const JsonValue *camera = gltf_read_object(reader, base_json_get(json, "camera"), GLTF_CAMERA);
    if (camera) {
        gltf_add(reader, values, SCENE_CAMERA, &values->camera);
        read_into(reader, camera, &values->camera);
    }
}

/// The nearest camera that glTF allows.
static SceneCamera make_valid(SceneCamera camera) {
    bool unlimited = camera.projection == SCENE_PERSPECTIVE && camera.far == 0;
    camera.near = fminf(camera.near, FLT_MAX / 4);
    if (!unlimited && !(camera.far > fmaxf(camera.near, 1e-6f))) {
        camera.far = fmaxf(camera.near * 2, 1000);
    }
    for (size_t i = 0; i < 2; i++) {
        camera.half_size[i] = camera.half_size[i] == 0 ? 1e-6f : camera.half_size[i];
    }
    return camera;
}

static void write_shared(GltfWriter *writer, JsonValue *json, const void *value) {
    SceneCamera old = *(const SceneCamera *)value;
    read_into(&writer->reader, json, &old);
    if (json->count && memcmp(&old, value, sizeof old) == 0) {
        return;
    }
    SceneCamera camera = make_valid(*(const SceneCamera *)value);
    gltf_put_string(writer, json, "type", types[camera.projection]);
    base_json_remove(json, types[!camera.projection]);
    JsonValue *lens = base_json_ensure(writer->arena, json, types[camera.projection], JSON_OBJECT);
    gltf_put_numbers(writer, lens, numbers[camera.projection], &camera);
}

const GltfShared gltf_shared_camera = {GLTF_CAMERA, SCENE_CAMERA, "camera", write_shared};

static void write_camera(GltfWriter *writer, const GltfObject *object) {
    gltf_put_shared(writer, &gltf_shared_camera, object);
}

const GltfCodec gltf_camera_codec = {NULL, GLTF_NODE, read_camera, write_camera};
