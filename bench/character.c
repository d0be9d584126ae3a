#include "character.h"

#include "base/math.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "world/field.h"

#include <stdio.h>
#include <string.h>

enum { RINGS = 8, SIDES = 10, KEYS = 31 };

typedef struct Bone {
    const char *name;
    int parent;      ///< In this table.
    vec3s head, tip; ///< At rest.
    float radius;
    float bend, swing, phase; ///< About X: the mean angle, how far it strays, and when.
} Bone;

/// The first few lie along the middle. The rest are the left side's, and are mirrored.
enum { MIDDLE_BONES = 5 };

static const Bone bones[] = {
    {"hips", -1, {{0, 0.92f, 0}}, {{0, 1.08f, 0}}, 0.17f, 0, 0.03f},
    {"spine", 0, {{0, 1.05f, 0}}, {{0, 1.28f, 0}}, 0.15f, 0.04f, 0.03f},
    {"chest", 1, {{0, 1.24f, 0}}, {{0, 1.50f, 0}}, 0.18f, 0, 0.04f, 0.5f},
    {"neck", 2, {{0, 1.48f, 0}}, {{0, 1.60f, 0}}, 0.06f, 0, 0.03f},
    {"head", 3, {{0, 1.59f, 0}}, {{0, 1.78f, 0.01f}}, 0.11f, 0, 0.05f, 0.25f},
    {"shoulder", 2, {{0.06f, 1.45f, 0}}, {{0.23f, 1.44f, 0}}, 0.06f, 0, 0.05f, 0.5f},
    {"arm", 5, {{0.22f, 1.44f, 0}}, {{0.26f, 1.15f, 0}}, 0.055f, 0, 0.5f, 0.5f},
    {"forearm", 6, {{0.26f, 1.15f, 0}}, {{0.27f, 0.91f, 0}}, 0.045f, -0.4f, 0.3f, 0.5f},
    {"hand", 7, {{0.27f, 0.91f, 0}}, {{0.27f, 0.82f, 0}}, 0.04f, 0, 0.1f, 0.6f},
    {"thumb", 8, {{0.26f, 0.87f, 0.03f}}, {{0.25f, 0.84f, 0.06f}}, 0.012f, 0, 0.2f},
    {"thumb tip", 9, {{0.25f, 0.84f, 0.06f}}, {{0.25f, 0.81f, 0.07f}}, 0.01f, 0, 0.2f},
    {"index", 8, {{0.27f, 0.82f, 0.02f}}, {{0.27f, 0.78f, 0.02f}}, 0.012f, 0, 0.2f},
    {"index tip", 11, {{0.27f, 0.78f, 0.02f}}, {{0.26f, 0.75f, 0.02f}}, 0.01f, 0, 0.2f},
    {"fingers", 8, {{0.27f, 0.82f, -0.01f}}, {{0.27f, 0.78f, -0.01f}}, 0.018f, 0, 0.2f},
    {"fingertips", 13, {{0.27f, 0.78f, -0.01f}}, {{0.26f, 0.75f, -0.01f}}, 0.016f, 0, 0.2f},
    {"thigh", 0, {{0.09f, 0.94f, 0}}, {{0.10f, 0.51f, 0}}, 0.085f, -0.1f, 0.5f},
    {"shin", 15, {{0.10f, 0.51f, 0}}, {{0.10f, 0.08f, 0}}, 0.06f, 0.45f, 0.4f, -0.25f},
    {"foot", 16, {{0.10f, 0.05f, -0.03f}}, {{0.10f, 0.04f, 0.17f}}, 0.045f, -0.15f, 0.2f},
};

enum { SIDE_BONES = ORR_COUNT(bones) - MIDDLE_BONES, JOINTS = ORR_COUNT(bones) + SIDE_BONES };
enum { VERTICES = JOINTS * RINGS * SIDES, INDICES = JOINTS * (RINGS - 1) * SIDES * 6 };

size_t bench_character_joint_count(void) {
    return JOINTS;
}

/// The right side follows the table, half a stride behind the left.
static Bone bone_at(int joint) {
    if (joint < (int)ORR_COUNT(bones)) {
        return bones[joint];
    }
    Bone bone = bones[joint - SIDE_BONES];
    bone.parent += bone.parent >= MIDDLE_BONES ? SIDE_BONES : 0;
    bone.head.x *= -1;
    bone.tip.x *= -1;
    bone.phase += 0.5f;
    return bone;
}

typedef struct Lists {
    vec3s positions[VERTICES], normals[VERTICES];
    vec4s joints[VERTICES], weights[VERTICES];
    uint32_t indices[INDICES];
} Lists;

/// A spindle that closes at both ends. Near its head it shares its weight with the parent.
static void add_tube(Lists *lists, int joint) {
    Bone bone = bone_at(joint);
    vec3s axis = glms_vec3_sub(bone.tip, bone.head), along = glms_vec3_normalize(axis);
    vec3s across = glms_vec3_normalize(glms_vec3_ortho(along));
    uint32_t *index = lists->indices + (size_t)joint * (INDICES / JOINTS);
    for (uint32_t ring = 0; ring < RINGS; ring++) {
        float tilt = GLM_PIf * (float)ring / (RINGS - 1), share = 0.5f - 0.62f * cosf(tilt);
        float own = glm_clamp_zo(0.6f + 1.5f * share), girth = sqrtf(fmaxf(sinf(tilt), 0));
        for (uint32_t side = 0; side < SIDES; side++) {
            uint32_t first = ((uint32_t)joint * RINGS + ring) * SIDES, here = first + side;
            vec3s out = glms_vec3_rotate(across, 2 * GLM_PIf * (float)side / SIDES, along);
            lists->positions[here] = glms_vec3_muladds(out, bone.radius * girth,
                                                       glms_vec3_muladds(axis, share, bone.head));
            lists->normals[here] = glms_vec3_normalize(
                glms_vec3_muladds(along, -0.5f * cosf(tilt), glms_vec3_scale(out, girth)));
            lists->joints[here] =
                (vec4s){{(float)joint, (float)(own < 1) * (float)BASE_MAX(bone.parent, 0)}};
            lists->weights[here] = bone.parent < 0 ? (vec4s){{1}} : (vec4s){{own, 1 - own}};
            uint32_t next = first + (side + 1) % SIDES;
            if (ring) {
                const uint32_t quad[] = {here - SIDES, next - SIDES, next,
                                         here - SIDES, next,         here};
                memcpy(index, quad, sizeof quad);
                index += ORR_COUNT(quad);
            }
        }
    }
}

static void release(OrrWorld *world, OrrComponent component, const void *value) {
    world_value_release(orr_registry_get(orr_world_registry(world), component), value);
}

static void create_child(OrrWorld *world, OrrEntity parent, OrrValue value) {
    OrrValue values[] = {{SCENE_NAME}, value};
    orr_entity_create(world,
                      &(OrrEntityDesc){.parent = parent, .values = values, .value_count = 2});
    release(world, value.component, value.data);
}

static OrrEntity create_model(OrrWorld *world) {
    Lists *lists = BASE_NEW(MEMORY_GENERAL, Lists);
    for (int joint = 0; joint < JOINTS; joint++) {
        add_tube(lists, joint);
    }
    OrrEntity cloth = scene_create_in(world, SCENE_MATERIALS, "cloth", (OrrValue){SCENE_MATERIAL});
    SceneMaterial material = *(const SceneMaterial *)orr_entity_get(world, cloth, SCENE_MATERIAL);
    glm_vec3_copy((vec3){0.7f, 0.25f, 0.12f}, material.base_color);
    material.metallic = 0;
    material.roughness = 0.6f;
    orr_entity_set(world, cloth, SCENE_MATERIAL, &material);
    ScenePrimitive primitive = {
        .material = cloth,
        .topology = SCENE_TRIANGLES,
        .indices = orr_blob_create(lists->indices, sizeof lists->indices),
        .positions = orr_blob_create(lists->positions, sizeof lists->positions),
        .normals = orr_blob_create(lists->normals, sizeof lists->normals),
        .joints = orr_blob_create(lists->joints, sizeof lists->joints),
        .weights = orr_blob_create(lists->weights, sizeof lists->weights),
    };
    base_free(lists);
    scene_primitive_measure(&primitive);
    OrrEntity model = scene_create_in(world, SCENE_MODELS, "body", (OrrValue){SCENE_MODEL});
    create_child(world, model, (OrrValue){SCENE_PRIMITIVE, &primitive});
    return model;
}

/// One stride, in a second.
static void add_channel(OrrWorld *world, OrrEntity clip, OrrEntity joint, const Bone *bone) {
    float times[KEYS];
    versors turns[KEYS];
    for (size_t key = 0; key < KEYS; key++) {
        times[key] = (float)key / (KEYS - 1);
        float angle = bone->bend + bone->swing * sinf(2 * GLM_PIf * (times[key] + bone->phase));
        turns[key] = glms_quatv(angle, GLMS_XUP);
    }
    SceneChannel channel = {joint, SCENE_ROTATION, SCENE_LERP, orr_blob_create(times, sizeof times),
                            orr_blob_create(turns, sizeof turns)};
    create_child(world, clip, (OrrValue){SCENE_CHANNEL, &channel});
}

void bench_character_create(OrrWorld *world) {
    OrrEntity figure = scene_create_node(world, scene_active(world), "figure");
    OrrEntity clip =
        scene_create_in(world, SCENE_CLIPS, BENCH_CHARACTER_CLIP, (OrrValue){SCENE_CLIP});
    OrrEntity joints[JOINTS];
    mat4s inverse_binds[JOINTS];
    for (int i = 0; i < JOINTS; i++) {
        Bone bone = bone_at(i);
        char name[32];
        snprintf(name, sizeof name, "%s%s", i >= (int)ORR_COUNT(bones) ? "right " : "", bone.name);
        joints[i] = scene_create_node(world, bone.parent < 0 ? figure : joints[bone.parent], name);
        SceneTransform transform =
            *(const SceneTransform *)orr_entity_get(world, joints[i], SCENE_TRANSFORM);
        vec3s above = bone.parent < 0 ? glms_vec3_zero() : bone_at(bone.parent).head;
        glm_vec3_sub(bone.head.raw, above.raw, transform.translation);
        orr_entity_set(world, joints[i], SCENE_TRANSFORM, &transform);
        inverse_binds[i] = glms_translate_make(glms_vec3_negate(bone.head));
        add_channel(world, clip, joints[i], &bone);
    }
    SceneSkin skin = {orr_blob_create(joints, sizeof joints),
                      orr_blob_create(inverse_binds, sizeof inverse_binds)};
    SceneMesh mesh = {create_model(world), scene_create_in(world, SCENE_SKINS, "skeleton",
                                                           (OrrValue){SCENE_SKIN, &skin})};
    release(world, SCENE_SKIN, &skin);
    orr_entity_set(world, scene_create_node(world, figure, "body"), SCENE_MESH, &mesh);
}
