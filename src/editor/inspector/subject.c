#include "editor/inspector/subject.h"

#include "base/blob.h"
#include "base/hash.h"
#include "editor/inspector/euler.h"
#include "scene/components.h"
#include "world/watch.h"

#include <string.h>

enum { Y_BIT = 1 << 1 };

/// Flipped in a place's key, to keep the answers to other questions about it.
enum { ASKS_ANGLES = 1 << 1, ASKS_APPLIES = 1 << 2 };

static bool is_visible(const OrrWorld *world, OrrComponent component) {
    return !(orr_registry_get(orr_world_registry(world), component)->flags & ORR_COMPONENT_HIDDEN);
}

/// Keeps the shared components that `entity` has too.
static void narrow_shared(InspectorSubject *subject, OrrEntity entity) {
    for (size_t i = subject->shared.count; i-- > 0;) {
        OrrComponent component = subject->shared.items[i];
        if (!orr_entity_get(subject->world, entity, component)) {
            subject->has_unshared |= is_visible(subject->world, component);
            base_array_remove(&subject->shared, i);
        }
    }
}

static void find_shared(InspectorSubject *subject) {
    uint32_t count = 0;
    const OrrComponent *last = orr_entity_components(subject->world, subject->active, &count);
    subject->shared.count = 0;
    subject->has_unshared = false;
    for (uint32_t i = 0; i < count; i++) {
        base_array_push(&subject->shared, last[i]);
    }
    for (size_t i = 0; i < subject->count; i++) {
        OrrEntity entity = subject->entities[i];
        const OrrComponent *components = orr_entity_components(subject->world, entity, &count);
        // Entities of one archetype share the array, and tend to come in runs.
        if (components == last || !orr_entity_alive(subject->world, entity)) {
            continue;
        }
        last = components;
        narrow_shared(subject, entity);
        for (uint32_t j = 0; j < count && !subject->has_unshared; j++) {
            subject->has_unshared = is_visible(subject->world, components[j]) &&
                                    !inspector_subject_shares(subject, components[j]);
        }
    }
}

void inspector_subject_set(InspectorSubject *subject, const OrrWorld *world, OrrBlob *entities,
                           bool hurried) {
    bool same = subject->world == world && subject->storage == entities;
    if (!same) {
        orr_blob_release(subject->storage);
        subject->storage = orr_blob_retain(entities);
        subject->world = world;
        subject->entities = orr_blob_data(entities);
        subject->count = orr_blob_size(entities) / sizeof(OrrEntity);
        subject->active = subject->count ? subject->entities[subject->count - 1] : ORR_NO_ENTITY;
    }
    if (!same || subject->shared_version != world_version(world)) {
        subject->shared_version = world_version(world);
        find_shared(subject);
    }
    if (!same || (subject->answers_version != world_version(world) && !hurried)) {
        subject->answers_version = world_version(world);
        base_map_free(&subject->answers);
    }
}

void inspector_subject_free(InspectorSubject *subject) {
    orr_blob_release(subject->storage);
    base_array_free(&subject->shared);
    base_map_free(&subject->answers);
    *subject = (InspectorSubject){0};
}

bool inspector_subject_shares(const InspectorSubject *subject, OrrComponent component) {
    BASE_EACH (shared, &subject->shared) {
        if (*shared == component) {
            return true;
        }
    }
    return false;
}

InspectorSubject inspector_subject_of(const OrrWorld *world, const OrrEntity *entity) {
    return (InspectorSubject){.world = world, .entities = entity, .count = 1, .active = *entity};
}

static const OrrComponentDesc *describe(const InspectorSubject *subject, OrrComponent component) {
    return orr_registry_get(orr_world_registry(subject->world), component);
}

InspectorPlace inspector_place(InspectorSubject *subject, OrrComponent component,
                               const char *name) {
    const OrrField *field = world_field_find(describe(subject, component), name);
    BASE_ASSERT(field);
    return (InspectorPlace){subject, component, field, field->list ? INSPECTOR_WHOLE_LIST : 0};
}

uint64_t inspector_place_key(const InspectorPlace *place) {
    uint64_t parts[] = {world_entity_key(place->subject->active), place->component,
                        place->field->offset, place->index};
    return base_hash(parts, sizeof parts, 0) | 1;
}

static const void *component_value(const InspectorPlace *place, OrrEntity entity) {
    const OrrWorld *world = place->subject->world;
    const char *value = orr_entity_get(world, entity, place->component);
    // A scene reads as having its settings, and gains them with the first edit.
    if (!value && orr_entity_get(world, entity, SCENE_SCENE)) {
        value = describe(place->subject, place->component)->defaults;
    }
    return value;
}

const void *inspector_place_value(const InspectorPlace *place, OrrEntity entity) {
    const char *value = component_value(place, entity);
    if (!value) {
        return NULL;
    }
    if (!place->field->list || place->index == INSPECTOR_WHOLE_LIST) {
        return value + place->field->offset;
    }
    size_t count;
    const char *items = world_field_elements(place->field, value, &count);
    return place->index < count ? items + place->index * world_type_size(place->field->type) : NULL;
}

static uint32_t differing_floats(const float *a, const float *b, uint32_t count) {
    uint32_t bits = 0;
    for (uint32_t i = 0; i < count; i++) {
        bits |= (uint32_t)(a[i] != b[i]) << i;
    }
    return bits;
}

static uint32_t differing(const InspectorPlace *place, const void *a, const void *b) {
    const OrrWorld *world = place->subject->world;
    OrrType type = place->field->type;
    if (place->index == INSPECTOR_WHOLE_LIST) {
        return orr_blob_size(*(OrrBlob *const *)a) != orr_blob_size(*(OrrBlob *const *)b);
    }
    if (type == ORR_TEXT) {
        return !base_blob_equal(*(OrrBlob *const *)a, *(OrrBlob *const *)b);
    }
    if (type == ORR_ENTITY && !orr_entity_alive(world, *(const OrrEntity *)a)) {
        return orr_entity_alive(world, *(const OrrEntity *)b);
    }
    uint32_t floats = world_type_floats(type);
    return floats ? differing_floats(a, b, floats) : memcmp(a, b, world_type_size(type)) != 0;
}

static uint32_t differing_angles(const float rotation[4], const float angles[3]) {
    vec3s theirs = inspector_euler_from(rotation, angles);
    uint32_t bits = 0;
    for (uint32_t i = 0; i < 3; i++) {
        bits |= (uint32_t)(inspector_euler_distance(theirs.raw[i], angles[i]) > 2e-3f) << i;
    }
    return bits;
}

/// Compares Euler angles if there are `angles`, and otherwise the values themselves.
static uint32_t find_mixed(const InspectorPlace *place, const float *angles) {
    InspectorSubject *subject = place->subject;
    if (subject->count < 2) {
        return 0;
    }
    uint64_t key = inspector_place_key(place) ^ (angles ? ASKS_ANGLES : 0);
    const uint64_t *known = base_map_find(&subject->answers, key);
    if (known) {
        return (uint32_t)*known;
    }
    uint32_t parts = angles ? 3 : world_type_floats(place->field->type);
    uint32_t all = parts && place->index != INSPECTOR_WHOLE_LIST ? (1u << parts) - 1 : 1;
    const void *shown = inspector_place_value(place, subject->active), *last = shown;
    size_t size = place->index == INSPECTOR_WHOLE_LIST ? sizeof(OrrBlob *)
                                                       : world_type_size(place->field->type);
    uint32_t bits = 0;
    for (size_t i = 0; shown && i < subject->count && bits != all; i++) {
        const void *value = inspector_place_value(place, subject->entities[i]);
        if (!value || memcmp(value, last, size) == 0) {
            continue;
        }
        last = value;
        if (!angles) {
            bits |= differing(place, shown, value);
        } else if (!(bits & Y_BIT) || !inspector_euler_same_tilt(shown, value)) {
            bits |= differing_angles(value, angles);
        }
    }
    base_map_put(&subject->answers, key, bits);
    return bits;
}

uint32_t inspector_place_mixed(const InspectorPlace *place) {
    return find_mixed(place, NULL);
}

uint32_t inspector_place_mixed_angles(const InspectorPlace *place, const float angles[3]) {
    return find_mixed(place, angles);
}

static bool applies_to_any(const InspectorPlace *place) {
    const InspectorSubject *subject = place->subject;
    const OrrComponentDesc *desc = describe(subject, place->component);
    for (size_t i = 0; i < subject->count; i++) {
        const void *value = component_value(place, subject->entities[i]);
        if (value && world_field_applies(desc, place->field, value)) {
            return true;
        }
    }
    return false;
}

bool inspector_place_applies(const InspectorPlace *place) {
    InspectorSubject *subject = place->subject;
    if (!place->field->when) {
        return true;
    }
    if (subject->count < 2) {
        return applies_to_any(place);
    }
    uint64_t key = inspector_place_key(place) ^ ASKS_APPLIES;
    if (!base_map_find(&subject->answers, key)) {
        base_map_put(&subject->answers, key, applies_to_any(place));
    }
    return *base_map_find(&subject->answers, key);
}
