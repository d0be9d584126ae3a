// Widgets for integers, floats, vectors, colours, rotations and matrices.

#include "base/math.h"
#include "edit/check.h"
#include "editor/inspector/euler.h"
#include "editor/inspector/fields.h"

#include <string.h>

static const char degrees_unit[] = "°";

/// What the user sees for each unit that is stored.
static double shown_scale(const OrrField *field) {
    return field->hint == ORR_HINT_ANGLE ? 180 / GLM_PI : 1;
}

static UiNumber number_style(const OrrField *field, uint32_t mixed) {
    bool angle = field->hint == ORR_HINT_ANGLE;
    UiNumber number = {
        .min = field->min * shown_scale(field),
        .max = field->max * shown_scale(field),
        .speed = angle ? 0.5 : 0,
        .decimals = angle ? 2 : 0,
        .slider = field->hint == ORR_HINT_SLIDER && field->min < field->max,
        .unit = angle ? degrees_unit : field->unit,
        .mixed = mixed,
    };
    if (field->min == field->max) {
        number.min = -FLT_MAX;
        number.max = FLT_MAX;
    }
    return number;
}

static void integer_value(InspectorForm *form, const InspectorPlace *place, const char *label) {
    OrrType type = place->field->type;
    union {
        uint8_t u8;
        int32_t i32;
        uint32_t u32;
    } stored = {0};
    memcpy(&stored, inspector_place_value(place, place->subject->active), world_type_size(type));
    double value = type == ORR_U8 ? stored.u8 : type == ORR_I32 ? stored.i32 : (double)stored.u32;
    double most = type == ORR_U8 ? UINT8_MAX : type == ORR_I32 ? INT32_MAX : (double)UINT32_MAX;
    UiNumber number = number_style(place->field, inspector_place_mixed(place));
    number.integer = true;
    number.min = ceil(fmax(number.min, type == ORR_I32 ? INT32_MIN : 0));
    number.max = floor(fmin(number.max, most));
    UiEdit edit = ui_number(form->ui, label, &value, number);
    value = fmin(fmax(round(value), number.min), number.max);
    if (type == ORR_U8) {
        stored.u8 = (uint8_t)value;
    } else if (type == ORR_I32) {
        stored.i32 = (int32_t)value;
    } else {
        stored.u32 = (uint32_t)value;
    }
    inspector_follow(form, place, edit, (EditCommand){.value = &stored});
}

/// Some fields bound each other, as a spot's two angles do. A drag that passes such a bound stops
/// there and says why once, where a command would fail on every frame.
static bool clashes(InspectorForm *form, const InspectorPlace *place, const float *floats) {
    const InspectorSubject *subject = place->subject;
    const void *old = orr_entity_get(subject->world, subject->active, place->component);
    if (!old || place->field->list || !edit_check_value(place->component, old, NULL)) {
        return false;
    }
    size_t size = orr_registry_get(orr_world_registry(subject->world), place->component)->size;
    char *value = base_arena_copy(ui_arena(form->ui), old, size);
    memcpy(value + place->field->offset, floats, place->field->size);
    if (edit_check_value(place->component, value, &form->refusal)) {
        return false;
    }
    form->refused = inspector_place_key(place);
    return true;
}

/// Edits `count` of the place's floats, from `first`.
static void float_values(InspectorForm *form, const InspectorPlace *place, const char *label,
                         uint32_t first, uint32_t count) {
    const OrrField *field = place->field;
    mat4 whole;
    memcpy(whole, inspector_place_value(place, place->subject->active),
           world_type_size(field->type));
    float *values = whole[first / 4];
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (float)(values[i] * shown_scale(field));
    }
    uint32_t mixed = inspector_place_mixed(place) >> first & ((1u << count) - 1);
    UiNumber number = number_style(field, mixed);
    UiEdit edit = field->hint == ORR_HINT_COLOR && count >= 3
                      ? ui_color_field(form->ui, label, values, count, mixed)
                  : count > 1 ? ui_vector(form->ui, label, values, count, number)
                              : ui_float(form->ui, label, values, number);
    for (uint32_t i = 0; i < count; i++) {
        values[i] = (float)(values[i] / shown_scale(field));
        if (field->min != field->max) {
            values[i] = glm_clamp(values[i], field->min, field->max);
        }
    }
    edit.changed = edit.changed && !clashes(form, place, whole[0]);
    uint32_t elements = count > 1 ? edit.elements << first : 0;
    inspector_follow(form, place, edit, (EditCommand){.value = whole, .elements = elements});
}

static InspectorAngles *find_typed_angles(InspectorForm *form, const InspectorPlace *place) {
    uint64_t key = inspector_place_key(place);
    BASE_EACH (typed, &form->typed_angles) {
        if (typed->place == key) {
            return typed;
        }
    }
    return NULL;
}

/// The angles as they were typed while they still hold, and otherwise the smallest that do.
static vec3s shown_angles(InspectorForm *form, const InspectorPlace *place) {
    const float *rotation = inspector_place_value(place, place->subject->active);
    const InspectorAngles *typed = find_typed_angles(form, place);
    if (typed && inspector_euler_matches(typed->degrees.raw, rotation)) {
        return typed->degrees;
    }
    return inspector_euler_from(rotation, GLM_VEC3_ZERO);
}

static void remember_angles(InspectorForm *form, const InspectorPlace *place, vec3s degrees) {
    InspectorAngles angles = {inspector_place_key(place), degrees};
    InspectorAngles *typed = find_typed_angles(form, place);
    if (typed) {
        *typed = angles;
    } else {
        base_array_push(&form->typed_angles, angles);
    }
}

/// Working from these, and not from the last frame's result, a drag can cross a pole and leave
/// the other two angles of every entity as they were.
static void capture_angles(InspectorForm *form, const InspectorPlace *place, vec3s shown) {
    const InspectorSubject *subject = place->subject;
    base_array_resize(&form->first_angles, subject->count);
    for (size_t i = 0; i + 1 < subject->count; i++) {
        const float *rotation = inspector_place_value(place, subject->entities[i]);
        form->first_angles.items[i] = rotation ? inspector_euler_from(rotation, shown.raw) : shown;
    }
    base_array_last(&form->first_angles) = shown;
}

/// Each entity's rotation with the edited angles replaced, for base_free.
static versors *edited_rotations(InspectorForm *form, vec3s angles, uint32_t elements) {
    versors *rotations = base_alloc(MEMORY_EDITOR, form->first_angles.count * sizeof(versors));
    for (size_t i = 0; i < form->first_angles.count; i++) {
        vec3s own = form->first_angles.items[i];
        for (int axis = 0; axis < 3; axis++) {
            own.raw[axis] = elements & 1u << axis ? angles.raw[axis] : own.raw[axis];
        }
        rotations[i] = inspector_euler_rotation(own.raw);
    }
    return rotations;
}

static void rotation_value(InspectorForm *form, const InspectorPlace *place, const char *label) {
    vec3s shown = shown_angles(form, place), angles = shown;
    UiNumber number = {.speed = 0.5,
                       .decimals = 2,
                       .unit = degrees_unit,
                       .mixed = inspector_place_mixed_angles(place, shown.raw)};
    UiEdit edit = ui_vector(form->ui, label, angles.raw, 3, number);
    if (edit.began || (edit.changed && form->first_angles.count != place->subject->count)) {
        capture_angles(form, place, shown);
    }
    if (edit.changed || edit.cancelled) {
        remember_angles(form, place, angles);
    }
    versors *rotations = edit.changed ? edited_rotations(form, angles, edit.elements) : NULL;
    inspector_follow(form, place, edit, (EditCommand){.value = rotations, .per_target = true});
    base_free(rotations);
}

void inspector_number_value(InspectorForm *form, const InspectorPlace *place, const char *label,
                            float reserved) {
    Ui *ui = form->ui;
    uint32_t floats = world_type_floats(place->field->type);
    // A matrix takes a line for each of its columns.
    for (uint32_t first = 0; first == 0 || first < floats; first += 4) {
        if (reserved > 0) {
            ui_next_width(ui, -reserved);
        }
        if (floats == 0) {
            integer_value(form, place, label);
        } else if (place->field->type == ORR_QUAT) {
            rotation_value(form, place, label);
        } else if (floats <= 4) {
            float_values(form, place, label, 0, floats);
        } else {
            float_values(form, place, ui_format(ui, "Column %u", first / 4), first, 4);
        }
    }
}
