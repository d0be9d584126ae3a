/// Keying the shape of a mesh. Each such key is a morph target, which has all the weight there.
#include "base/blob.h"
#include "base/hash.h"
#include "base/math.h"
#include "edit/keys/keyer.h"
#include "prefab/mirror.h"
#include "scene/animation.h"
#include "scene/bounds.h"
#include "world/field.h"

#include <string.h>

typedef struct Request {
    EditVertexKeying keying;
    uint32_t vertices[];
} Request;

#define EACH_CHILD(each, world, parent)                                                            \
    for (OrrEntity(each) = orr_entity_first_child(world, parent); (each).index;                    \
         (each) = orr_entity_next_sibling(world, each))

static OrrEntity model_of(const OrrWorld *world, OrrEntity node) {
    const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
    return mesh ? mesh->model : ORR_NO_ENTITY;
}

static AnimationTrack weights_of(OrrEntity node) {
    return (AnimationTrack){node, orr_name("mesh.weights")};
}

bool edit_keys_can_shape(const OrrWorld *world, OrrEntity node, OrrError *why) {
    OrrEntity model = model_of(world, node);
    if (!orr_entity_child_count(world, model)) {
        return edit_refuse(world, node, why, "has no mesh");
    }
    EACH_CHILD(part, world, model) {
        if (!scene_primitive_vertex_count(orr_entity_get(world, part, SCENE_PRIMITIVE))) {
            return edit_refuse(world, node, why, "has a part with no vertices");
        }
    }
    return !orr_entity_get(world, model, SCENE_GENERATED) ||
           edit_refuse(world, node, why, "has a generated mesh, which would lose its shapes");
}

/// Adds the weighted sum of a primitive's morph targets.
static void add_morphs(const ScenePrimitive *primitive, const EditNumbers *weights, vec3s *sums) {
    const vec3s *offsets = orr_blob_data(primitive->morph_positions);
    size_t count = scene_primitive_vertex_count(primitive);
    size_t targets = primitive->morph_positions ? scene_primitive_morph_count(primitive) : 0;
    for (size_t target = 0; target < BASE_MIN(targets, weights->count); target++) {
        for (size_t i = 0; weights->items[target] != 0 && i < count; i++) {
            sums[i] =
                glms_vec3_muladds(offsets[target * count + i], weights->items[target], sums[i]);
        }
    }
}

static EditNumbers present_weights(const OrrWorld *world, OrrEntity node) {
    EditNumbers weights = {0};
    AnimationField field;
    if (animation_track_field(world, weights_of(node), &field, NULL)) {
        base_array_resize(&weights, field.width);
        animation_track_read(world, &field, weights.items);
    }
    return weights;
}

static void morph(const OrrWorld *world, OrrEntity model, const EditNumbers *weights,
                  EditPositions *positions) {
    positions->count = 0;
    EACH_CHILD(part, world, model) {
        const ScenePrimitive *primitive = orr_entity_get(world, part, SCENE_PRIMITIVE);
        size_t first = positions->count, count = scene_primitive_vertex_count(primitive);
        if (count) {
            base_array_resize(positions, first + count);
            memcpy(positions->items + first, orr_blob_data(primitive->positions),
                   count * sizeof(vec3s));
            add_morphs(primitive, weights, positions->items + first);
        }
    }
}

void edit_keys_vertex_positions(const OrrWorld *world, OrrEntity node, EditPositions *positions) {
    EditNumbers weights = present_weights(world, node);
    morph(world, model_of(world, node), &weights, positions);
    base_array_free(&weights);
}

static uint64_t place_key(vec3s position) {
    position = glms_vec3_adds(position, 0); // Minus zero is zero.
    return base_hash(&position, sizeof position, 0) | 1;
}

/// A corner is several vertices wherever normals or UVs split, and moving one alone would tear it.
static bool move_welded(EditAction *action, OrrEntity model, EditPositions *shape) {
    const Request *request = action->command->value;
    size_t count = (action->command->value_size - sizeof *request) / sizeof(uint32_t);
    EditPositions rest = {0};
    morph(action->world, model, &(EditNumbers){0}, &rest);
    Map chosen = {0};
    bool done = glms_vec3_isvalid(request->keying.offset) ||
                orr_fail(action->error, "the offset must be finite");
    for (size_t i = 0; done && i < count; i++) {
        done = request->vertices[i] < rest.count ||
               orr_fail(action->error, "there is no vertex %u in a mesh of %zu",
                        request->vertices[i], rest.count);
        base_map_put(&chosen, done ? place_key(rest.items[request->vertices[i]]) : 1, true);
    }
    for (size_t i = 0; done && i < rest.count; i++) {
        if (base_map_find(&chosen, place_key(rest.items[i]))) {
            shape->items[i] = glms_vec3_add(shape->items[i], request->keying.offset);
        }
    }
    base_map_free(&chosen);
    base_array_free(&rest);
    return done;
}

static bool is_shared(OrrWorld *world, OrrEntity model) {
    SceneLabel storage;
    if (edit_library_of(world, model) != SCENE_MODELS ||
        strncmp(scene_label(world, model, &storage), "builtin_", strlen("builtin_")) == 0) {
        return true;
    }
    size_t users = 0;
    for (OrrRows rows = {0}; orr_query_next(world, &(OrrQuery){{{SCENE_MESH}}}, &rows);) {
        for (uint32_t i = 0; i < rows.count; i++) {
            users += orr_entity_equal(((const SceneMesh *)rows.columns[0])[i].model, model);
        }
        if (users > 1) {
            return true;
        }
    }
    return false;
}

static OrrEntity copy_into(OrrWorld *world, OrrEntity original, OrrEntity parent) {
    BASE_ARRAY(OrrValue) values = {0};
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, original, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (prefab_component_mirrors(world, components[i]) && components[i] != SCENE_ORIGIN) {
            base_array_push(
                &values, (OrrValue){components[i], orr_entity_get(world, original, components[i])});
        }
    }
    OrrEntity copy =
        orr_entity_create(world, &(OrrEntityDesc){0, parent, .values = values.items,
                                                  .value_count = (uint32_t)values.count});
    base_array_free(&values);
    return copy;
}

/// So that no other node gains morph targets that its weights don't count.
static OrrEntity own_model(EditAction *action, OrrEntity node) {
    OrrWorld *world = action->world;
    SceneMesh mesh = *(const SceneMesh *)orr_entity_get(world, node, SCENE_MESH);
    if (is_shared(world, mesh.model)) {
        OrrEntity copy = copy_into(world, mesh.model, scene_library(world, SCENE_MODELS));
        EACH_CHILD(part, world, mesh.model) {
            copy_into(world, part, copy);
        }
        SceneLabel storage;
        SceneName name = {
            edit_names_numbered(action->document->names, scene_label(world, node, &storage))};
        orr_entity_set(world, copy, SCENE_NAME, &name);
        mesh.model = copy;
        orr_entity_set(world, node, SCENE_MESH, &mesh);
    }
    return mesh.model;
}

/// The bytes of `old` and then zeros. The caller releases it.
static OrrBlob *padded(const OrrBlob *old, size_t size, void **data) {
    OrrBlob *blob = base_blob_reserve(size, data);
    BASE_ASSERT(blob);
    if (old) {
        memcpy(*data, orr_blob_data(old), BASE_MIN(size, orr_blob_size(old)));
    }
    return blob;
}

/// Each vertex's normal as its triangles give it. The caller frees them.
static vec3s *face_normals(const ScenePrimitive *primitive, const vec3s *positions) {
    size_t count = scene_primitive_vertex_count(primitive);
    const uint32_t *indices = primitive->indices ? orr_blob_data(primitive->indices) : NULL;
    vec3s *normals = base_alloc(MEMORY_EDITOR, count * sizeof *normals);
    for (size_t face = 0; face < scene_primitive_triangle_count(primitive); face++) {
        size_t first = primitive->topology == SCENE_TRIANGLES ? 3 * face : face;
        bool is_reversed = primitive->topology == SCENE_TRIANGLE_STRIP && face % 2;
        size_t at[] = {primitive->topology == SCENE_TRIANGLE_FAN ? 0 : first,
                       first + 1 + is_reversed, first + 2 - is_reversed};
        for (size_t i = 0; indices && i < 3; i++) {
            at[i] = indices[at[i]];
        }
        vec3s normal = glms_vec3_cross(glms_vec3_sub(positions[at[1]], positions[at[0]]),
                                       glms_vec3_sub(positions[at[2]], positions[at[0]]));
        for (size_t i = 0; i < 3; i++) {
            normals[at[i]] = glms_vec3_add(normals[at[i]], normal);
        }
    }
    for (size_t i = 0; i < count; i++) {
        float length = glms_vec3_norm(normals[i]);
        normals[i] = isnormal(length) ? glms_vec3_divs(normals[i], length) : glms_vec3_zero();
    }
    return normals;
}

/// Normals turn as far as their triangles do, which keeps whatever smoothing they had.
static void write_target(OrrWorld *world, OrrEntity part, size_t target, size_t targets,
                         const vec3s *shape) {
    ScenePrimitive primitive =
        *(const ScenePrimitive *)orr_entity_get(world, part, SCENE_PRIMITIVE);
    size_t count = scene_primitive_vertex_count(&primitive), size = targets * count * sizeof(vec3s);
    const vec3s *rest = orr_blob_data(primitive.positions);
    void *offsets, *turns = NULL, *tangents;
    primitive.morph_positions = padded(primitive.morph_positions, size, &offsets);
    primitive.morph_normals = primitive.normals || primitive.morph_normals
                                  ? padded(primitive.morph_normals, size, &turns)
                                  : NULL;
    primitive.morph_tangents =
        primitive.morph_tangents ? padded(primitive.morph_tangents, size, &tangents) : NULL;
    vec3s *before = face_normals(&primitive, rest), *after = face_normals(&primitive, shape);
    for (size_t i = 0; i < count; i++) {
        ((vec3s *)offsets)[target * count + i] = glms_vec3_sub(shape[i], rest[i]);
        if (turns) {
            bool is_crushed = glms_vec3_norm2(before[i]) == 0 || glms_vec3_norm2(after[i]) == 0;
            ((vec3s *)turns)[target * count + i] =
                is_crushed ? glms_vec3_zero() : glms_vec3_sub(after[i], before[i]);
        }
    }
    orr_entity_set(world, part, SCENE_PRIMITIVE, &primitive);
    orr_blob_release(primitive.morph_positions);
    orr_blob_release(primitive.morph_normals);
    orr_blob_release(primitive.morph_tangents);
    base_free(before);
    base_free(after);
}

static void pad_weights(OrrWorld *world, OrrEntity entity, OrrComponent component, size_t count) {
    const OrrField *field =
        world_field_find(orr_registry_get(orr_world_registry(world), component), "weights");
    const char *value = orr_entity_get(world, entity, component);
    const OrrBlob *old = *(OrrBlob *const *)(value + field->offset);
    if (old) {
        void *data;
        OrrBlob *weights = padded(old, count * sizeof(float), &data);
        world_field_set(world, entity, component, field, (const void *)&weights);
        orr_blob_release(weights);
    }
}

static void pad_channels(OrrWorld *world, OrrEntity node, uint32_t count) {
    EACH_CHILD(clip, world, scene_library(world, SCENE_CLIPS)) {
        OrrEntity channel = animation_track_channel(world, clip, weights_of(node));
        AnimationCurve curve = animation_curve_load(world, channel);
        if (curve.keys.count && curve.width < count) {
            animation_curve_widen(&curve, count);
            animation_curve_store(&curve, world, channel);
        }
        animation_curve_free(&curve);
    }
}

/// How many keys of any clip give the target a weight.
static size_t count_uses(const OrrWorld *world, OrrEntity node, size_t target) {
    size_t uses = 0;
    EACH_CHILD(clip, world, scene_library(world, SCENE_CLIPS)) {
        AnimationCurve curve =
            animation_curve_load(world, animation_track_channel(world, clip, weights_of(node)));
        for (size_t key = 0; target < curve.width && key < curve.keys.count; key++) {
            uses += animation_curve_part(&curve, key, ANIMATION_VALUE)[target] != 0;
        }
        animation_curve_free(&curve);
    }
    return uses;
}

/// Takes `weights` from the rest pose to the clip's at that time. Returns the target that is this
/// key's alone, and so may be reshaped, or else the number of a new one.
static size_t choose_target(const OrrWorld *world, OrrEntity node, const EditVertexKeying *keying,
                            EditNumbers *weights) {
    OrrEntity channel = animation_track_channel(world, keying->clip, weights_of(node));
    AnimationCurve curve = animation_curve_load(world, channel);
    size_t key, target = weights->count, weighted = 0;
    if (curve.width && curve.width == weights->count) {
        bool is_key = animation_curve_find(&curve, keying->time, &key);
        for (size_t i = 0; is_key && i < curve.width; i++) {
            float weight = animation_curve_part(&curve, key, ANIMATION_VALUE)[i];
            weighted += weight != 0;
            target = weight == 1 && weights->items[i] == 0 ? i : target;
        }
        scene_channel_sample(orr_entity_get(world, channel, SCENE_CHANNEL), keying->time,
                             weights->items);
    }
    animation_curve_free(&curve);
    return weighted == 1 && count_uses(world, node, target) == 1 ? target : weights->count;
}

static bool key_shape(EditAction *action, OrrEntity node, const EditVertexKeying *keying,
                      size_t target, EditNumbers *weights, const vec3s *shape) {
    OrrWorld *world = action->world;
    base_array_resize(weights, BASE_MAX(weights->count, target + 1));
    OrrEntity model = own_model(action, node);
    EACH_CHILD(part, world, model) {
        write_target(world, part, target, weights->count, shape);
        shape += scene_primitive_vertex_count(orr_entity_get(world, part, SCENE_PRIMITIVE));
    }
    pad_weights(world, model, SCENE_MODEL, weights->count);
    pad_weights(world, node, SCENE_MESH, weights->count);
    pad_channels(world, node, (uint32_t)weights->count);
    for (size_t i = 0; i < weights->count; i++) {
        weights->items[i] = (float)(i == target);
    }
    EditKeying key = {keying->clip, keying->time, weights_of(node).field};
    return edit_keyer_put(action, key, node, weights->items, weights->count, true);
}

static bool run_move(EditAction *action) {
    EditVertexKeying keying = *(const EditVertexKeying *)action->command->value;
    OrrWorld *world = action->world;
    OrrEntity node = action->targets.items[0];
    if (!edit_keys_can_shape(world, node, action->error) ||
        !edit_keyer_check_time(keying.time, action->error) ||
        !edit_keyer_clip(action, &keying.clip)) {
        return false;
    }
    EditNumbers weights = present_weights(world, node);
    size_t target = choose_target(world, node, &keying, &weights);
    EditPositions shape = {0};
    morph(world, model_of(world, node), &weights, &shape);
    bool done = move_welded(action, model_of(world, node), &shape) &&
                key_shape(action, node, &keying, target, &weights, shape.items);
    base_array_free(&weights);
    base_array_free(&shape);
    return done;
}

EditCommand edit_keys_move_vertices(Arena *arena, EditVertexKeying keying, const uint32_t *vertices,
                                    size_t count) {
    static const EditOperation operation = {"Key vertices of", run_move, .needs_targets = true};
    return edit_keyer_pack(arena, &operation, &keying, sizeof keying, vertices,
                           count * sizeof *vertices);
}
