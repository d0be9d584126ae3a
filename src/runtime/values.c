#include "runtime/values.h"

#include "base/name.h"
#include "gltf/rules.h"
#include "runtime/state.h"
#include "world/field.h"
#include "world/watch.h"

#include <string.h>

#define CALL "orr_entity_set"

static bool names_exist(const OrrGame *game, const OrrComponentDesc *desc, const void *value) {
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        size_t count = 0;
        const OrrName *names =
            field->type == ORR_NAME ? world_field_elements(field, value, &count) : NULL;
        for (size_t j = 0; j < count; j++) {
            if (!base_name_exists(names[j])) {
                return runtime_misuse(game, CALL, "%s.%s did not come from orr_name", desc->name,
                                      field->name);
            }
        }
    }
    return true;
}

static bool are_finite(const float *numbers, size_t count) {
    bool finite = true;
    for (size_t i = 0; i < count; i++) {
        finite &= isfinite(numbers[i]);
    }
    return finite;
}

static bool check(void *user, OrrEntity entity, OrrComponent component, const void *value) {
    static const char engine[] = "engine:";
    const OrrGame *game = user;
    const char *system = runtime_running_system();
    if (!system || strncmp(system, engine, sizeof engine - 1) == 0) {
        return true;
    }
    OrrError error;
    if (component == SCENE_PRIMITIVE && !gltf_primitive_check(value, &error)) {
        return runtime_misuse(game, CALL, "primitive: %s", error.message);
    }
    if (component != SCENE_TRANSFORM) {
        return names_exist(game, orr_registry_get(game->registry, component), value);
    }
    const SceneTransform *transform = value;
    const char *field = !are_finite(transform->translation, 3) ? "translation"
                        : !are_finite(transform->rotation, 4)  ? "rotation"
                        : !are_finite(transform->scale, 3)     ? "scale"
                                                               : NULL;
    SceneLabel label;
    if (field) {
        runtime_misuse(game, CALL, "the %s of \"%s\" is not finite", field,
                       scene_label(game->world, entity, &label));
    }
    return true;
}

void runtime_check_values(OrrGame *game) {
    world_set_checker(game->world, check, game);
}
