/// Operations on components and their fields.
#include "base/blob.h"
#include "base/math.h"
#include "edit/action.h"
#include "edit/check.h"
#include "scene/level.h"
#include "world/field.h"

#include <string.h>

/// Room for any one member or element.
typedef union Member {
    float floats[16];
    OrrBlob *blob;
} Member;

static const OrrComponentDesc *describe(const OrrWorld *world, OrrComponent component) {
    return orr_registry_get(orr_world_registry(world), component);
}

static bool is_structural(const OrrWorld *world, OrrEntity entity) {
    return orr_entity_id(world, entity) <= SCENE_LAST_RESERVED_ID;
}

/// glTF gives neither a primitive nor a channel a name.
static bool can_be_named(const OrrWorld *world, OrrEntity entity) {
    return !is_structural(world, entity) && !orr_entity_get(world, entity, SCENE_PRIMITIVE) &&
           !orr_entity_get(world, entity, SCENE_CHANNEL);
}

bool edit_component_implied(const OrrWorld *world, OrrEntity entity, OrrComponent component) {
    bool is_optional = component == SCENE_EXTRAS || component == SCENE_VISIBILITY ||
                       component == SCENE_POST || component == SCENE_VARIANT;
    return component == SCENE_NAME || (is_optional && edit_can_add(world, entity, component, NULL));
}

bool edit_can_remove(const OrrWorld *world, OrrComponent component, OrrError *why) {
    const OrrComponentDesc *desc = describe(world, component);
    return !(desc->derived_from || desc->flags & (ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN)) ||
           orr_fail(why, "%s can't be added or removed", desc->name);
}

bool edit_can_add(const OrrWorld *world, OrrEntity entity, OrrComponent component, OrrError *why) {
    if (!edit_can_remove(world, component, why)) {
        return false;
    }
    const char *name = describe(world, component)->name;
    if (orr_entity_get(world, entity, component)) {
        return edit_refuse(world, entity, why, "already has %s", name);
    }
    OrrComponent host = component == SCENE_POST ? SCENE_SCENE : scene_materials_host(component);
    if (host) {
        return orr_entity_get(world, entity, host) ||
               edit_refuse(world, entity, why, "is not a %s, so it can't have %s",
                           describe(world, host)->name, name);
    }
    bool is_level_wide =
        component == SCENE_LEVEL_SETTINGS || component == SCENE_WIND || component == SCENE_WEATHER;
    if ((is_level_wide || scene_is_setting(component)) &&
        orr_entity_get(world, entity, SCENE_SCENE)) {
        return true;
    }
    bool is_library = is_structural(world, entity) && orr_entity_parent(world, entity).index;
    return edit_is_node(world, entity) || (component == SCENE_EXTRAS && !is_library) ||
           edit_refuse(world, entity, why, "is not a node, so it can't have %s", name);
}

static bool check_editable(const EditAction *action) {
    const EditCommand *command = action->command;
    BASE_ASSERT(command->component);
    const OrrComponentDesc *desc = describe(action->world, command->component);
    if (desc->derived_from || desc->flags & ORR_COMPONENT_HIDDEN) {
        return orr_fail(action->error, "%s is worked out by Orrery, and can't be set", desc->name);
    }
    return !command->field || command->field->hint != ORR_HINT_DATA ||
           orr_fail(action->error, "%s.%s is bulk data, and can't be set", desc->name,
                    command->field->name);
}

/// The target's value of the command's component, which is added if it is implied.
static const char *value_to_change(EditAction *action, OrrEntity target) {
    OrrWorld *world = action->world;
    OrrComponent component = action->command->component;
    if (component == SCENE_NAME && !can_be_named(world, target)) {
        edit_refuse(world, target, action->error, "can't be renamed");
        return NULL;
    }
    if (!orr_entity_get(world, target, component) &&
        edit_component_implied(world, target, component)) {
        orr_entity_set(world, target, component, NULL);
    }
    const char *value = orr_entity_get(world, target, component);
    if (!value) {
        edit_refuse(world, target, action->error, "has no %s", describe(world, component)->name);
    }
    return value;
}

static bool name_field_in_error(const EditAction *action) {
    const EditCommand *command = action->command;
    return base_error_prefix(action->error, "%s.%s",
                             describe(action->world, command->component)->name,
                             command->field->name);
}

/// A value that broke the rules when it was opened doesn't block edits to its other fields.
static bool store(EditAction *action, OrrEntity target, const OrrField *field, const void *member) {
    OrrWorld *world = action->world;
    OrrComponent component = action->command->component;
    bool was_valid = edit_check_value(component, orr_entity_get(world, target, component), NULL);
    world_field_set(world, target, component, field, member);
    return !was_valid ||
           edit_check_value(component, orr_entity_get(world, target, component), action->error);
}

/// Takes the command's floats of `given` into `element`, or all of it, and checks the result.
static bool merge_element(EditAction *action, void *element, const void *given) {
    const OrrField *field = action->command->field;
    uint32_t floats = world_type_floats(field->type);
    uint32_t touched = action->command->elements ? action->command->elements : UINT32_MAX;
    if (floats == 0) {
        memcpy(element, given, world_type_size(field->type));
    }
    for (uint32_t i = 0; i < floats; i++) {
        if (touched >> i & 1) {
            ((float *)element)[i] = ((const float *)given)[i];
        }
    }
    return edit_check_element(action->world, field, element, touched, action->error);
}

static bool set_field(EditAction *action, OrrEntity target, const char *old, const void *given) {
    const OrrField *field = action->command->field;
    Member member;
    memcpy(&member, old + field->offset, field->size);
    if (!world_field_is_blob(field)) {
        return merge_element(action, &member, given) && store(action, target, field, &member);
    }
    const OrrBlob *was = member.blob;
    bool done = edit_check_blob(action->world, field, *(OrrBlob *const *)given, &member.blob,
                                action->error) &&
                (base_blob_equal(was, member.blob) || store(action, target, field, &member));
    orr_blob_release(member.blob);
    return done;
}

/// Zero, or the nearest value in range, or identity.
static Member neutral_element(const OrrField *field) {
    Member member = {0};
    for (uint32_t i = 0; i < world_type_floats(field->type); i++) {
        bool is_one =
            (field->type == ORR_QUAT && i == 3) || (field->type == ORR_MAT4 && i % 5 == 0);
        member.floats[i] = field->min == field->max
                               ? (float)is_one
                               : glm_clamp((float)is_one, field->min, field->max);
    }
    return member;
}

static bool change_item(EditAction *action, OrrEntity target, const char *old, const void *given) {
    const EditCommand *command = action->command;
    const OrrField *field = command->field;
    size_t size = world_type_size(field->type);
    size_t count;
    const char *items = world_field_elements(field, old, &count);
    bool inserts = command->kind == EDIT_INSERT_ITEM;
    size_t index = inserts ? BASE_MIN(command->index, count) : command->index;
    if (!inserts && index >= count) {
        return orr_fail(action->error, "there is no item %zu in a list of %zu", index, count);
    }
    Member element = neutral_element(field);
    if (!inserts) {
        memcpy(&element, items + index * size, size);
    }
    if (given && command->kind != EDIT_REMOVE_ITEM && !merge_element(action, &element, given)) {
        return false;
    }
    size_t rest = index + !inserts;
    Buffer bytes = {0};
    base_buffer_append(&bytes, items, index * size);
    base_buffer_append(&bytes, &element, command->kind == EDIT_REMOVE_ITEM ? 0 : size);
    base_buffer_append(&bytes, items + rest * size, (count - rest) * size);
    Member list = {.blob = orr_blob_create(bytes.data, bytes.size)};
    bool done = store(action, target, field, &list);
    orr_blob_release(list.blob);
    base_buffer_free(&bytes);
    return done;
}

typedef bool FieldChange(EditAction *action, OrrEntity target, const char *old, const void *given);

/// `size` is that of what the command gives for one target.
static bool change_each(EditAction *action, FieldChange *change, size_t size) {
    const EditCommand *command = action->command;
    if (!check_editable(action)) {
        return false;
    }
    for (size_t i = 0; i < command->target_count; i++) {
        if (!orr_entity_alive(action->world, command->targets[i])) {
            continue;
        }
        const char *old = value_to_change(action, command->targets[i]);
        const char *given = command->value;
        if (!old) {
            return false;
        }
        if (!change(action, command->targets[i], old,
                    command->per_target ? given + i * size : given)) {
            return name_field_in_error(action);
        }
    }
    return true;
}

bool edit_run_set(EditAction *action) {
    BASE_ASSERT(action->command->field && action->command->value);
    return change_each(action, set_field, action->command->field->size);
}

bool edit_run_change_item(EditAction *action) {
    const OrrField *field = action->command->field;
    BASE_ASSERT(field && field->list);
    return change_each(action, change_item, world_type_size(field->type));
}

bool edit_run_rename(EditAction *action) {
    const char *text = action->command->text;
    SceneName name = {text && *text ? orr_name(text) : 0};
    BASE_EACH (target, &action->targets) {
        if (!can_be_named(action->world, *target)) {
            return edit_refuse(action->world, *target, action->error, "can't be renamed");
        }
        orr_entity_set(action->world, *target, SCENE_NAME, &name);
    }
    return edit_check_name(name.text, action->error);
}

static bool check_node(const EditAction *action, OrrEntity target) {
    return edit_is_node(action->world, target) ||
           edit_refuse(action->world, target, action->error, "is not a node");
}

bool edit_run_transform(EditAction *action) {
    const EditCommand *command = action->command;
    const OrrComponentDesc *desc = describe(action->world, SCENE_TRANSFORM);
    BASE_ASSERT(command->value);
    for (size_t i = 0; i < command->target_count; i++) {
        if (!orr_entity_alive(action->world, command->targets[i])) {
            continue;
        }
        const SceneTransform *old =
            orr_entity_get(action->world, command->targets[i], SCENE_TRANSFORM);
        if (!old) {
            return check_node(action, command->targets[i]);
        }
        SceneTransform transform = ((const SceneTransform *)command->value)[i];
        for (uint32_t j = 0; j < desc->field_count; j++) {
            const OrrField *field = &desc->fields[j];
            if (!world_field_equal(field, old, &transform) &&
                !edit_check_element(action->world, field, (char *)&transform + field->offset,
                                    UINT32_MAX, action->error)) {
                return base_error_prefix(action->error, "transform.%s", field->name);
            }
        }
        orr_entity_set(action->world, command->targets[i], SCENE_TRANSFORM, &transform);
    }
    return true;
}

bool edit_run_add(EditAction *action) {
    OrrComponent component = action->command->component;
    bool added = false;
    BASE_EACH (target, &action->targets) {
        if (edit_can_add(action->world, *target, component, action->error)) {
            orr_entity_set(action->world, *target, component, NULL);
            added = true;
        } else if (!orr_entity_get(action->world, *target, component)) {
            return false;
        }
    }
    return added;
}

bool edit_run_remove(EditAction *action) {
    OrrComponent component = action->command->component;
    if (!edit_can_remove(action->world, component, action->error)) {
        return false;
    }
    bool removed = false;
    BASE_EACH (target, &action->targets) {
        removed = removed || orr_entity_get(action->world, *target, component);
        orr_entity_remove(action->world, *target, component);
    }
    return removed || edit_refuse(action->world, action->targets.items[0], action->error,
                                  "has no %s", describe(action->world, component)->name);
}

/// Bulk data is what the entity is, not a setting, so it stays.
static bool reset(EditAction *action, OrrEntity target, const char *old, char *value) {
    const EditCommand *command = action->command;
    const OrrComponentDesc *desc = describe(action->world, command->component);
    bool was_valid = edit_check_value(command->component, old, NULL);
    memcpy(value, old, desc->size);
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        if (field->hint != ORR_HINT_DATA && (!command->field || command->field == field)) {
            memcpy(value + field->offset, (const char *)desc->defaults + field->offset,
                   field->size);
        }
    }
    orr_entity_set(action->world, target, command->component, value);
    return !was_valid || edit_check_value(command->component, value, action->error);
}

bool edit_run_reset(EditAction *action) {
    bool done = check_editable(action);
    char *value =
        base_alloc(MEMORY_EDITOR, describe(action->world, action->command->component)->size + 1);
    for (size_t i = 0; done && i < action->targets.count; i++) {
        const char *old = value_to_change(action, action->targets.items[i]);
        done = old && reset(action, action->targets.items[i], old, value);
    }
    base_free(value);
    return done;
}

bool edit_run_set_visible(EditAction *action) {
    SceneVisibility visibility = {action->command->on};
    BASE_EACH (target, &action->targets) {
        if (!check_node(action, *target)) {
            return false;
        }
        if (!visibility.visible || orr_entity_get(action->world, *target, SCENE_VISIBILITY)) {
            orr_entity_set(action->world, *target, SCENE_VISIBILITY, &visibility);
        }
    }
    return true;
}

bool edit_run_set_locked(EditAction *action) {
    BASE_EACH (target, &action->targets) {
        if (!check_node(action, *target)) {
            return false;
        }
        if (action->command->on) {
            orr_entity_set(action->world, *target, SCENE_LOCKED, NULL);
        } else {
            orr_entity_remove(action->world, *target, SCENE_LOCKED);
        }
    }
    return true;
}
