#include "gltf/rules.h"

#include "gltf/reader.h"
#include "scene/animation.h"
#include "scene/bounds.h"

void gltf_rules_free(GltfRules *rules) {
    base_map_free(&rules->tops);
    base_map_free(&rules->last_joints);
}

bool gltf_excused(const GltfRules *rules, OrrEntity entity) {
    return entity.index && base_map_find(rules->excused, world_entity_key(entity));
}

static bool is_node(const OrrWorld *world, OrrEntity entity) {
    return orr_entity_get(world, entity, SCENE_TRANSFORM);
}

/// Climbs to `stop`, or else to the root node. `memo` spares climbing the same way twice.
static OrrEntity climb(const OrrWorld *world, Map *memo, OrrEntity node, OrrEntity stop) {
    OrrEntity end = node;
    const uint64_t *known;
    while (!(known = base_map_find(memo, world_entity_key(end))) && !orr_entity_equal(end, stop) &&
           is_node(world, orr_entity_parent(world, end))) {
        end = orr_entity_parent(world, end);
    }
    OrrEntity top = known ? world_key_entity(*known) : end;
    for (; !orr_entity_equal(node, end); node = orr_entity_parent(world, node)) {
        base_map_put(memo, world_entity_key(node), world_entity_key(top));
    }
    return top;
}

OrrEntity gltf_top_node(GltfRules *rules, OrrEntity node) {
    return is_node(rules->world, node) ? climb(rules->world, &rules->tops, node, ORR_NO_ENTITY)
                                       : ORR_NO_ENTITY;
}

OrrEntity gltf_first_joint(const GltfRules *rules, const SceneSkin *skin) {
    const OrrEntity *joints = orr_blob_data(skin->joints);
    for (size_t i = 0; i < scene_skin_joint_count(skin); i++) {
        if (is_node(rules->world, joints[i])) {
            return joints[i];
        }
    }
    return ORR_NO_ENTITY;
}

bool gltf_skeleton_fits(GltfRules *rules, const SceneSkin *skin) {
    OrrEntity top = gltf_top_node(rules, gltf_first_joint(rules, skin));
    const OrrEntity *joints = orr_blob_data(skin->joints);
    Map memo = {0};
    bool fits = top.index;
    for (size_t i = 0; fits && i < scene_skin_joint_count(skin); i++) {
        if (orr_entity_equal(gltf_top_node(rules, joints[i]), top)) {
            OrrEntity reached = climb(rules->world, &memo, joints[i], skin->skeleton);
            fits = orr_entity_equal(reached, skin->skeleton);
        }
    }
    base_map_free(&memo);
    return fits;
}

static size_t last_joint(GltfRules *rules, const OrrBlob *joints) {
    const uint64_t *known = base_map_find(&rules->last_joints, (uintptr_t)joints);
    if (known) {
        return *known;
    }
    const float *numbers = orr_blob_data(joints);
    float last = 0;
    for (size_t i = 0; i < orr_blob_size(joints) / sizeof *numbers; i++) {
        last = fmaxf(last, numbers[i]);
    }
    size_t result = (size_t)fminf(last, UINT16_MAX);
    base_map_put(&rules->last_joints, (uintptr_t)joints, result);
    return result;
}

bool gltf_skin_fits(GltfRules *rules, OrrEntity node, const SceneMesh *mesh) {
    const OrrWorld *world = rules->world;
    const SceneSkin *skin = orr_entity_get(world, mesh->skin, SCENE_SKIN);
    OrrEntity part = orr_entity_first_child(world, mesh->model);
    if (!skin || !part.index) {
        return false;
    }
    for (; part.index; part = orr_entity_next_sibling(world, part)) {
        const ScenePrimitive *primitive = orr_entity_get(world, part, SCENE_PRIMITIVE);
        if (!primitive || !primitive->joints ||
            last_joint(rules, primitive->joints) >= scene_skin_joint_count(skin)) {
            return false;
        }
    }
    OrrEntity scene = orr_entity_parent(world, gltf_top_node(rules, node));
    OrrEntity rig = gltf_top_node(rules, gltf_first_joint(rules, skin));
    return !orr_entity_get(world, scene, SCENE_SCENE) ||
           orr_entity_equal(orr_entity_parent(world, rig), scene);
}

static size_t morph_count(const OrrWorld *world, OrrEntity model) {
    const ScenePrimitive *first =
        orr_entity_get(world, orr_entity_first_child(world, model), SCENE_PRIMITIVE);
    return first ? scene_primitive_morph_count(first) : 0;
}

bool gltf_weights_fit(const GltfRules *rules, OrrEntity model, const OrrBlob *weights) {
    return !weights || gltf_format_count(GLTF_SCALARS, weights) == morph_count(rules->world, model);
}

/// The floats in one value, or zero if they don't divide evenly.
static size_t value_width(const SceneChannel *channel) {
    size_t keys = gltf_format_count(GLTF_TIMES, channel->times);
    size_t floats = gltf_format_count(GLTF_SCALARS, channel->values);
    keys *= channel->interpolation == SCENE_CUBIC ? 3 : 1;
    return keys && floats % keys == 0 ? floats / keys : 0;
}

bool gltf_keys_fit(const SceneChannel *channel) {
    size_t width = value_width(channel);
    if (channel->property >= SCENE_WEIGHTS) {
        return width > 0;
    }
    return width == (channel->property == SCENE_ROTATION ? 4 : 3);
}

bool gltf_target_fits(const GltfRules *rules, const SceneChannel *channel) {
    const SceneMesh *mesh = orr_entity_get(rules->world, channel->target, SCENE_MESH);
    return channel->property != SCENE_WEIGHTS ||
           (mesh && value_width(channel) == morph_count(rules->world, mesh->model));
}

uint64_t gltf_channel_claim(uint32_t animation, const SceneChannel *channel) {
    return ((uint64_t)animation * 8 + channel->property + 1) << 32 | channel->target.index;
}

bool gltf_primitive_check(const ScenePrimitive *primitive, OrrError *error) {
    const struct {
        const char *name;
        const OrrBlob *blob;
        GltfFormat format;
    } lists[] = {
        {"NORMAL", primitive->normals, GLTF_NORMALS},
        {"TANGENT", primitive->tangents, GLTF_TANGENTS},
        {"TEXCOORD_0", primitive->uv0, GLTF_UVS},
        {"TEXCOORD_1", primitive->uv1, GLTF_UVS},
        {"COLOR_0", primitive->colors, GLTF_COLORS},
        {"JOINTS_0", primitive->joints, GLTF_JOINTS},
        {"WEIGHTS_0", primitive->weights, GLTF_WEIGHTS},
    };
    size_t vertices = gltf_format_count(GLTF_POSITIONS, primitive->positions);
    for (size_t i = 0; i < ORR_COUNT(lists); i++) {
        size_t count = gltf_format_count(lists[i].format, lists[i].blob);
        if (count && count != vertices) {
            return orr_fail(error, "%s has %zu elements, but POSITION has %zu", lists[i].name,
                            count, vertices);
        }
    }
    size_t morphs[] = {orr_blob_size(primitive->morph_positions),
                       orr_blob_size(primitive->morph_normals),
                       orr_blob_size(primitive->morph_tangents)};
    size_t longest = BASE_MAX(morphs[0], BASE_MAX(morphs[1], morphs[2]));
    for (size_t i = 0; i < ORR_COUNT(morphs); i++) {
        if (morphs[i] && (morphs[i] != longest || !vertices ||
                          morphs[i] % orr_blob_size(primitive->positions))) {
            return orr_fail(error, "the morph targets don't match the %zu vertices", vertices);
        }
    }
    const uint32_t *indices = orr_blob_data(primitive->indices);
    for (size_t i = 0; i < orr_blob_size(primitive->indices) / sizeof *indices; i++) {
        if (indices[i] >= vertices) {
            return orr_fail(error, "index %zu is %u, but there are only %zu vertices", i,
                            indices[i], vertices);
        }
    }
    return true;
}

static const char *find_skin_fault(GltfRules *rules, const SceneSkin *skin) {
    OrrEntity top = gltf_top_node(rules, gltf_first_joint(rules, skin));
    const OrrEntity *joints = orr_blob_data(skin->joints);
    Map seen = {0};
    const char *fault = skin->joints ? NULL : "it has no joints";
    for (size_t i = 0; !fault && i < scene_skin_joint_count(skin); i++) {
        if (!joints[i].index) {
            continue;
        }
        if (base_map_find(&seen, joints[i].index)) {
            fault = "a joint is listed twice";
        } else if (!orr_entity_equal(gltf_top_node(rules, joints[i]), top)) {
            fault = "its joints have no common root";
        }
        base_map_put(&seen, joints[i].index, true);
    }
    base_map_free(&seen);
    bool astray = skin->skeleton.index && !gltf_skeleton_fits(rules, skin);
    return !fault && astray ? "its skeleton is not above all of its joints" : fault;
}

const char *gltf_find_fault(GltfRules *rules, OrrEntity entity) {
    const SceneMesh *mesh = orr_entity_get(rules->world, entity, SCENE_MESH);
    const SceneModel *model = orr_entity_get(rules->world, entity, SCENE_MODEL);
    const SceneChannel *channel = orr_entity_get(rules->world, entity, SCENE_CHANNEL);
    const SceneSkin *skin = orr_entity_get(rules->world, entity, SCENE_SKIN);
    if (mesh && mesh->skin.index && !gltf_skin_fits(rules, entity, mesh)) {
        return "its skin is in another scene, or doesn't match its mesh's joints";
    }
    if ((mesh && !gltf_weights_fit(rules, mesh->model, mesh->weights)) ||
        (model && !gltf_weights_fit(rules, entity, model->weights)) ||
        (channel && channel->target.index && !gltf_target_fits(rules, channel))) {
        return "its weights don't match the morph targets";
    }
    return skin ? find_skin_fault(rules, skin) : NULL;
}
