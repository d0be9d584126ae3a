/// The entities being inspected, and what they have in common.
///
/// An answer costs a pass over the entities, and is then kept until they or the world change.
#pragma once

#include "base/map.h"
#include "world/field.h"

/// A zeroed subject is empty.
typedef struct InspectorSubject {
    const OrrWorld *world;
    const OrrEntity *entities;
    size_t count;
    OrrEntity active; ///< The last of them, whose values are shown.

    BASE_ARRAY(OrrComponent) shared; ///< The components that all have, in ascending order.
    bool has_unshared;               ///< Some have a visible component that others lack.

    OrrBlob *storage;
    uint64_t shared_version, answers_version; ///< Of the world.
    Map answers;                              ///< By inspector_place_key.
} InspectorSubject;

/// Stands for a list as a whole, in place of an index.
#define INSPECTOR_WHOLE_LIST SIZE_MAX

/// One value on each of a subject's entities: a field, or an item of a list.
typedef struct InspectorPlace {
    InspectorSubject *subject;
    OrrComponent component;
    const OrrField *field;
    size_t index;
} InspectorPlace;

/// `entities` holds OrrEntity. Passing the same blob again catches up with the world, except that
/// if `hurried`, which values are mixed may stay as it was.
void inspector_subject_set(InspectorSubject *subject, const OrrWorld *world, OrrBlob *entities,
                           bool hurried);
void inspector_subject_free(InspectorSubject *subject);
bool inspector_subject_shares(const InspectorSubject *subject, OrrComponent component);
/// A subject for places on one entity, which must outlive it. It needs no freeing.
InspectorSubject inspector_subject_of(const OrrWorld *world, const OrrEntity *entity);

/// The place of a field that the component must have.
InspectorPlace inspector_place(InspectorSubject *subject, OrrComponent component, const char *name);
/// Identifies the place, on the active entity. Never zero.
uint64_t inspector_place_key(const InspectorPlace *place);
/// Returns NULL if the entity has no such value.
const void *inspector_place_value(const InspectorPlace *place, OrrEntity entity);
/// A bit for each float that differs among the entities, or bit 0 for any other type. A whole
/// list counts as mixed if its lengths differ.
uint32_t inspector_place_mixed(const InspectorPlace *place);
/// The same for a quaternion's three Euler angles, where the active entity's are `angles`.
uint32_t inspector_place_mixed_angles(const InspectorPlace *place, const float angles[3]);
/// Whether the field's `when` holds on any of the entities.
bool inspector_place_applies(const InspectorPlace *place);
