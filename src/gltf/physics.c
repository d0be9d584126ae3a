/// OMI_physics_body, OMI_physics_shape and OMI_collider, in their present and earlier forms.
///
/// These are read and never written. Their JSON is kept as an unknown extension's is, and what is
/// edited goes into ORRERY_components. So a fault in them costs a collider, and not the file.
#include "base/math.h"
#include "gltf/codec.h"

#include <string.h>

static JsonValue *element(const JsonValue *array, const JsonValue *index) {
    return base_json_is(array, JSON_ARRAY) ? base_json_at(array, gltf_index(index)) : NULL;
}

static float amount(const JsonValue *json, const char *key, float fallback) {
    double number = base_json_number(base_json_get(json, key), fallback);
    return number >= 0 && number <= FLT_MAX ? (float)number : fallback;
}

static bool read_type(const char *type, OrrShape *shape) {
    static const struct {
        const char *name;
        OrrShape shape;
    } types[] = {{"trimesh", ORR_MESH},    {"mesh", ORR_MESH},        {"convex", ORR_CONVEX},
                 {"hull", ORR_CONVEX},     {"box", ORR_BOX},          {"sphere", ORR_SPHERE},
                 {"capsule", ORR_CAPSULE}, {"cylinder", ORR_CYLINDER}};
    for (size_t i = 0; i < ORR_COUNT(types); i++) {
        if (strcmp(type, types[i].name) == 0) {
            *shape = types[i].shape;
            return true;
        }
    }
    return false;
}

static void read_sizes(const JsonValue *json, OrrCollider *collider) {
    if (base_json_floats(base_json_get(json, "extents"), collider->size, 3)) {
        glm_vec3_scale(collider->size, 2, collider->size);
    }
    base_json_floats(base_json_get(json, "size"), collider->size, 3);
    for (int i = 0; i < 3; i++) {
        collider->size[i] = fminf(fabsf(collider->size[i]), FLT_MAX);
    }
    float mean = amount(json, "radiusTop", 0.5f) / 2 + amount(json, "radiusBottom", 0.5f) / 2;
    collider->radius = amount(json, "radius", mean);
    // When a capsule gained two radii, its height stopped counting its caps.
    bool has_caps_apart = collider->shape == ORR_CAPSULE && !base_json_get(json, "radius");
    collider->height = has_caps_apart ? fminf(amount(json, "height", 1) + 2 * mean, FLT_MAX)
                                      : amount(json, "height", 2);
}

static void read_shape(GltfReader *reader, const JsonValue *shape, bool is_trigger,
                       GltfValues *values) {
    const char *type = base_json_string(base_json_get(shape, "type"), "");
    OrrShape kind;
    if (!read_type(type, &kind)) {
        gltf_warn(reader, "its collider is ignored: %s",
                  shape ? "its shape is of an unknown type" : "the file has no such shape");
        return;
    }
    OrrCollider *collider = &values->collider;
    gltf_add(reader, values, SCENE_COLLIDER, collider);
    collider->shape = kind;
    collider->trigger = is_trigger || base_json_bool(base_json_get(shape, "isTrigger"), false);
    const JsonValue *details = base_json_get(shape, type);
    details = base_json_is(details, JSON_OBJECT) ? details : shape;
    read_sizes(details, collider);
    const EntityArray *models = &reader->entities[GLTF_MESH];
    uint32_t model = gltf_index(base_json_get(details, "mesh"));
    collider->model = model < models->count ? models->items[model] : ORR_NO_ENTITY;
}

static void read_collider(GltfReader *reader, const JsonValue *extensions, GltfValues *values) {
    static const struct {
        const char *index, *list;
        bool is_trigger;
    } places[] = {
        {"OMI_physics_body/collider/shape", "OMI_physics_shape/shapes"},
        {"OMI_physics_body/trigger/shape", "OMI_physics_shape/shapes", true},
        {"OMI_physics_shape/shape", "OMI_physics_shape/shapes"},
        {"OMI_collider/collider", "OMI_collider/colliders"},
    };
    for (size_t i = 0; i < ORR_COUNT(places); i++) {
        const JsonValue *index = base_json_find(extensions, places[i].index);
        if (base_json_integer(index, -1) < 0) {
            continue;
        }
        const JsonValue *shared = base_json_get(reader->root, "extensions");
        read_shape(reader, element(base_json_find(shared, places[i].list), index),
                   places[i].is_trigger, values);
        const JsonValue *material =
            element(base_json_find(shared, "OMI_physics_body/physicsMaterials"),
                    base_json_find(extensions, "OMI_physics_body/collider/physicsMaterial"));
        if (material && gltf_values_find(values, SCENE_COLLIDER)) {
            OrrCollider *collider = &values->collider;
            collider->friction = fminf(amount(material, "dynamicFriction", collider->friction), 10);
            collider->restitution = fminf(amount(material, "restitution", 0), 1);
        }
        return;
    }
}

static void read_body(GltfReader *reader, const JsonValue *json, GltfValues *values) {
    const JsonValue *motion = base_json_get(json, "motion");
    motion = motion ? motion : json;
    const char *type = base_json_string(base_json_get(motion, "type"), NULL);
    if (!type || strcmp(type, "trigger") == 0) {
        return;
    }
    OrrRigidBody *body = &values->body;
    gltf_add(reader, values, SCENE_RIGID_BODY, body);
    if (strcmp(type, "static") == 0) {
        body->motion = ORR_STATIC;
    } else if (strcmp(type, "kinematic") == 0 || strcmp(type, "character") == 0) {
        body->motion = ORR_KINEMATIC;
    }
    body->mass = amount(motion, "mass", 1);
    body->weightless = amount(motion, "gravityFactor", 1) == 0;
    base_json_floats(base_json_get(motion, "linearVelocity"), body->velocity, 3);
    base_json_floats(base_json_get(motion, "angularVelocity"), body->angular_velocity, 3);
}

void gltf_read_physics(GltfReader *reader, const JsonValue *extensions, GltfValues *values) {
    read_collider(reader, extensions, values);
    read_body(reader, base_json_get(extensions, "OMI_physics_body"), values);
}
