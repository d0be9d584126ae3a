/// KHR_lights_punctual.
#include "gltf/codec.h"

static const char *const types[] = {"point", "spot", "directional", NULL};

static const GltfNumber light_numbers[] = {
    {"color", offsetof(SceneLight, color), 3, .absent = 1, .min = 0, .max = 1},
    {"intensity", offsetof(SceneLight, intensity), 1, .absent = 1, .min = 0, .max = FLT_MAX},
    {"range", offsetof(SceneLight, range), 1, .absent = 0, .min = FLT_MIN, .max = FLT_MAX},
    {0},
};

/// The float below a right angle.
#define WIDEST_CONE 1.5707962f

static const GltfNumber spot_numbers[] = {
    {"spot/innerConeAngle", offsetof(SceneLight, inner_angle), 1, .absent = 0, .min = 0,
     .max = WIDEST_CONE},
    {"spot/outerConeAngle", offsetof(SceneLight, outer_angle), 1, .absent = GLM_PI_4f,
     .min = FLT_MIN, .max = WIDEST_CONE},
    {0},
};

static void read_into(GltfReader *reader, const JsonValue *json, SceneLight *light) {
    light->type = gltf_read_option(reader, base_json_get(json, "type"), types);
    gltf_read_numbers(reader, json, light_numbers, light);
    gltf_read_numbers(reader, json, spot_numbers, light);
}

static void read_light(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    const JsonValue *light = gltf_read_object(reader, base_json_get(json, "light"), GLTF_LIGHT);
    if (light) {
        gltf_add(reader, values, SCENE_LIGHT, &values->light);
        read_into(reader, light, &values->light);
    }
}

static void write_shared(GltfWriter *writer, JsonValue *json, const void *value) {
    SceneLight light = *(const SceneLight *)value;
    SceneLight old;
    read_into(&writer->reader, json, &old);
    bool retyped = light.type != old.type || !json->count;
    if (retyped) {
        gltf_put_string(writer, json, "type", types[light.type]);
        base_json_remove(json, "spot");
    }
    gltf_put_numbers(writer, json, light_numbers, &light);
    if (light.type != SCENE_SPOT || (!retyped && light.inner_angle == old.inner_angle &&
                                     light.outer_angle == old.outer_angle)) {
        return;
    }
    light.outer_angle = fminf(fmaxf(light.outer_angle, 1e-4f), WIDEST_CONE);
    light.inner_angle = fminf(light.inner_angle, light.outer_angle * 0.9999f);
    base_json_ensure(writer->arena, json, "spot", JSON_OBJECT);
    gltf_put_numbers(writer, json, spot_numbers, &light);
}

const GltfShared gltf_shared_light = {GLTF_LIGHT, SCENE_LIGHT,
                                      "extensions/KHR_lights_punctual/light", write_shared};

static void write_light(GltfWriter *writer, const GltfObject *object) {
    gltf_put_shared(writer, &gltf_shared_light, object);
}

const GltfCodec gltf_light_codec = {"KHR_lights_punctual", GLTF_NODE, read_light, write_light};
