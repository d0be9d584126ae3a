#include "scene/schema.h"

void scene_schemas_add(OrrRegistry *registry, OrrComponent first, const OrrComponentDesc *descs,
                       size_t count) {
    for (size_t i = 0; i < count; i++) {
        OrrError error = {"it is out of order"};
        if (world_registry_add(registry, &descs[i], &error) != first + i) {
            base_panic("%s: %s", descs[i].name, error.message);
        }
    }
}
