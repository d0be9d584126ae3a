#include "edit/check.h"

#include "base/blob.h"
#include "base/json.h"
#include "base/json_text.h"
#include "edit/action.h"
#include "world/field.h"

#include <string.h>

static bool check_text(const char *text, size_t size, OrrError *error) {
    for (size_t offset = 0, length; offset < size; offset += length) {
        length = base_json_character_size(text + offset, size - offset);
        if (length == 0) {
            return orr_fail(error, "the text is not UTF-8, at byte %zu", offset + 1);
        }
    }
    return true;
}

bool edit_check_name(OrrName name, OrrError *error) {
    return check_text(orr_name_text(name), orr_name_length(name), error);
}

bool edit_can_refer(const OrrWorld *world, const OrrField *field, OrrEntity target, OrrError *why) {
    if (target.index && !orr_entity_alive(world, target)) {
        return orr_fail(why, "what it was to refer to no longer exists");
    }
    if (!target.index || !field->refers_to) {
        return true;
    }
    OrrComponent needed = orr_registry_find(orr_world_registry(world), field->refers_to);
    return (needed && orr_entity_get(world, target, needed)) ||
           edit_refuse(world, target, why, "is not a %s",
                       needed == SCENE_TRANSFORM ? "node" : field->refers_to);
}

static bool check_number(const OrrField *field, double number, OrrError *error) {
    if (!isfinite(number)) {
        return orr_fail(error, "expected a finite number");
    }
    if (field->min != field->max && (number < field->min || number > field->max)) {
        bool low = number < field->min;
        return orr_fail(error, "%g is %s, %g", number,
                        low ? "below the minimum" : "above the maximum",
                        (double)(low ? field->min : field->max));
    }
    return true;
}

static bool check_floats(const OrrField *field, float *floats, uint32_t touched, OrrError *error) {
    double squared = 0;
    for (uint32_t i = 0; i < world_type_floats(field->type); i++) {
        if ((touched >> i & 1) && !check_number(field, floats[i], error)) {
            return false;
        }
        squared += (double)floats[i] * floats[i];
    }
    // One that is a unit already keeps its exact digits.
    if (field->type != ORR_QUAT || fabs(squared - 1) < 1e-6) {
        return true;
    }
    if (squared == 0) {
        return orr_fail(error, "a rotation can't be all zeros; no rotation is 0 0 0 1");
    }
    for (int i = 0; i < 4; i++) {
        floats[i] = (float)(floats[i] / sqrt(squared));
    }
    return true;
}

bool edit_check_element(const OrrWorld *world, const OrrField *field, void *element,
                        uint32_t touched, OrrError *error) {
    switch (field->type) {
    case ORR_BOOL:
    case ORR_TEXT:
        break;
    case ORR_U8:
        return check_number(field, *(uint8_t *)element, error);
    case ORR_I32:
        return check_number(field, *(int32_t *)element, error);
    case ORR_U32:
        return check_number(field, *(uint32_t *)element, error);
    case ORR_ENUM:
        return *(uint32_t *)element < world_field_option_count(field) ||
               orr_fail(error, "there is no option %u", *(uint32_t *)element);
    case ORR_F32:
    case ORR_VEC2:
    case ORR_VEC3:
    case ORR_VEC4:
    case ORR_QUAT:
    case ORR_MAT4:
        return check_floats(field, element, touched, error);
    case ORR_NAME:
        return edit_check_name(*(OrrName *)element, error);
    case ORR_ENTITY:
        return edit_can_refer(world, field, *(OrrEntity *)element, error);
    }
    return true;
}

/// JSON is stored compactly, as it will be once the file has been saved and opened again.
static bool check_json(const OrrBlob *text, OrrBlob **compact, OrrError *error) {
    if (strspn(orr_blob_data(text), " \t\r\n") == orr_blob_size(text)) {
        return true;
    }
    Arena arena = {0};
    const JsonValue *json =
        base_json_parse(&arena, orr_blob_data(text), orr_blob_size(text), error);
    *compact = json ? base_blob_from_text(base_json_format(&arena, json)) : NULL;
    base_arena_free(&arena);
    return *compact || base_error_prefix(error, "not valid JSON");
}

bool edit_check_blob(const OrrWorld *world, const OrrField *field, const OrrBlob *blob,
                     OrrBlob **checked, OrrError *error) {
    size_t size = orr_blob_size(blob);
    *checked = NULL;
    if (!field->list && field->hint == ORR_HINT_JSON) {
        return check_json(blob, checked, error);
    }
    // A copy, which nothing shares yet, so that its elements can be adjusted.
    *checked = orr_blob_create(orr_blob_data(blob), size);
    char *data = (char *)orr_blob_data(*checked);
    if (!field->list) {
        return check_text(data, size, error);
    }
    size_t element_size = world_type_size(field->type);
    if (size % element_size != 0) {
        return orr_fail(error, "the list ends in the middle of an element");
    }
    for (size_t i = 0; i < size / element_size; i++) {
        if (!edit_check_element(world, field, data + i * element_size, UINT32_MAX, error)) {
            return base_error_prefix(error, "item %zu", i);
        }
    }
    return true;
}

static bool check_camera(const SceneCamera *camera, OrrError *error) {
    if (camera->projection == SCENE_PERSPECTIVE && camera->near <= 0) {
        return orr_fail(error, "in perspective, near must be above zero");
    }
    if (camera->far != 0 && camera->far <= camera->near) {
        return orr_fail(error, "far must be beyond near");
    }
    return (camera->half_size[0] != 0 && camera->half_size[1] != 0) ||
           orr_fail(error, "half_size can't be zero");
}

bool edit_check_value(OrrComponent component, const void *value, OrrError *error) {
    if (component == SCENE_CAMERA) {
        return check_camera(value, error);
    }
    if (component == SCENE_LIGHT) {
        const SceneLight *light = value;
        return light->inner_angle < light->outer_angle ||
               orr_fail(error, "inner_angle must be less than outer_angle");
    }
    if (component == SCENE_DOCUMENT) {
        return ((const SceneDocument *)value)->scene.index ||
               orr_fail(error, "some scene must be the active one");
    }
    return true;
}

/// Whether the list is empty or has `size` bytes.
static bool fits(const OrrBlob *list, size_t size) {
    return !list || orr_blob_size(list) == size;
}

bool edit_check_primitive(const ScenePrimitive *primitive) {
    size_t count = orr_blob_size(primitive->positions) / sizeof(vec3s);
    const uint32_t *indices = orr_blob_data(primitive->indices);
    for (size_t i = 0; i < orr_blob_size(primitive->indices) / sizeof *indices; i++) {
        if (indices[i] >= count) {
            return false;
        }
    }
    size_t two = count * sizeof(vec2s), three = count * sizeof(vec3s), four = count * sizeof(vec4s);
    size_t morphs = BASE_MAX(orr_blob_size(primitive->morph_positions),
                             BASE_MAX(orr_blob_size(primitive->morph_normals),
                                      orr_blob_size(primitive->morph_tangents)));
    return fits(primitive->normals, three) && fits(primitive->tangents, four) &&
           fits(primitive->uv0, two) && fits(primitive->uv1, two) &&
           fits(primitive->colors, four) && fits(primitive->joints, four) &&
           fits(primitive->weights, four) && (count ? morphs % three == 0 : morphs == 0) &&
           fits(primitive->morph_positions, morphs) && fits(primitive->morph_normals, morphs) &&
           fits(primitive->morph_tangents, morphs);
}

/// The component that makes an entity what its parent should hold, or zero if that holds nothing.
static OrrComponent expected_kind(const OrrWorld *world, OrrEntity entity) {
    static const OrrComponent in_library[SCENE_LIBRARY_COUNT + 1] = {
        [SCENE_SCENES] = SCENE_SCENE,     [SCENE_LOOSE_NODES] = SCENE_TRANSFORM,
        [SCENE_MODELS] = SCENE_MODEL,     [SCENE_MATERIALS] = SCENE_MATERIAL,
        [SCENE_TEXTURES] = SCENE_TEXTURE, [SCENE_IMAGES] = SCENE_IMAGE,
        [SCENE_SKINS] = SCENE_SKIN,       [SCENE_CLIPS] = SCENE_CLIP,
    };
    OrrEntity parent = orr_entity_parent(world, entity);
    if (edit_is_node(world, parent) || orr_entity_get(world, parent, SCENE_SCENE)) {
        return SCENE_TRANSFORM;
    }
    if (orr_entity_get(world, parent, SCENE_MODEL)) {
        return SCENE_PRIMITIVE;
    }
    return orr_entity_get(world, parent, SCENE_CLIP) ? SCENE_CHANNEL
                                                     : in_library[edit_library_of(world, entity)];
}

static bool check_references(const OrrWorld *world, const OrrComponentDesc *desc, const void *value,
                             OrrError *error) {
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        size_t count = 0;
        const OrrEntity *targets =
            field->type == ORR_ENTITY ? world_field_elements(field, value, &count) : NULL;
        for (size_t i = 0; i < count; i++) {
            if (orr_entity_alive(world, targets[i]) &&
                !edit_can_refer(world, field, targets[i], error)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_entity(const OrrWorld *world, OrrEntity entity, OrrError *error) {
    OrrComponent kind = expected_kind(world, entity);
    bool in_place = kind && orr_entity_get(world, entity, kind);
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        OrrComponent each = components[i];
        bool is_kind =
            each == SCENE_TRANSFORM || (each >= SCENE_DOCUMENT && each < SCENE_COMPONENT_END);
        in_place = in_place && (!is_kind || each == kind);
        if (!check_references(world, orr_registry_get(orr_world_registry(world), each),
                              orr_entity_get(world, entity, each), error)) {
            return false;
        }
    }
    const ScenePrimitive *primitive = orr_entity_get(world, entity, SCENE_PRIMITIVE);
    if (primitive && !edit_check_primitive(primitive)) {
        return edit_refuse(world, orr_entity_parent(world, entity), error, "has broken geometry");
    }
    return in_place || edit_refuse(world, entity, error, "is in the wrong place");
}

bool edit_check_world(const OrrWorld *world, OrrError *error) {
    OrrEntity root = scene_root(world);
    bool sound = true;
    for (SceneLibrary library = 0; sound && library < SCENE_LIBRARY_COUNT; library++) {
        OrrEntity top = scene_library(world, library);
        sound = orr_entity_equal(orr_entity_parent(world, top), root) ||
                orr_fail(error, "a library is missing");
        for (OrrEntity each = top; sound && (each = orr_entity_walk(world, each, top)).index;) {
            sound = check_entity(world, each, error);
        }
    }
    return sound;
}
