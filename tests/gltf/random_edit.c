/// Edits chosen through the schemas, so that a new field is covered without being named here.
#include "base/blob.h"
#include "base/hash.h"
#include "base/math.h"
#include "gltf/fixture.h"
#include "scene/shapes.h"
#include "world/field.h"

#include <string.h>

/// An entity that has the component, or any below the libraries if that is zero. May be none.
static OrrEntity pick(const OrrWorld *world, OrrComponent component, uint64_t *random) {
    OrrEntity root = scene_root(world);
    OrrEntity chosen = ORR_NO_ENTITY;
    size_t seen = 0;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        bool matches = component ? orr_entity_get(world, each, component) != NULL
                                 : orr_entity_id(world, each) > SCENE_LAST_RESERVED_ID;
        chosen = matches && base_random_below(random, ++seen) == 0 ? each : chosen;
    }
    return chosen;
}

static OrrEntity pick_parent(const OrrWorld *world, uint64_t *random) {
    uint32_t choice = base_random_below(random, 8);
    OrrEntity parent = pick(world, choice < 3 ? SCENE_SCENE : SCENE_TRANSFORM, random);
    return parent.index && choice < 7 ? parent : scene_library(world, SCENE_LOOSE_NODES);
}

static float pick_float(const OrrField *field, uint64_t *random) {
    float low = field->min == field->max ? -4 : field->min;
    float high = field->min == field->max ? 4 : fminf(field->max, 100);
    float choices[] = {low, high, BASE_CLAMP(0, low, high), base_random_between(random, low, high)};
    uint32_t choice = base_random_below(random, 6);
    return choices[BASE_MIN(choice, 3)];
}

static void pick_element(const OrrWorld *world, const OrrField *field, void *element,
                         uint64_t *random) {
    static const char *const texts[] = {"", "{\"a\":[1.50,\"é\"]}", "[ 1,\n 2 ]", "null", "\"x\""};
    uint32_t number = base_random_below(random, 1000);
    const char *text = texts[number % ORR_COUNT(texts)];
    for (uint32_t i = 0; i < world_type_floats(field->type); i++) {
        ((float *)element)[i] = pick_float(field, random);
    }
    if (field->type == ORR_QUAT && number % 4) {
        versor turn;
        glm_quat(turn, (float)number, 1, 2, 3);
        memcpy(element, turn, sizeof turn);
    } else if (field->type == ORR_BOOL) {
        *(bool *)element = number % 2;
    } else if (field->type == ORR_ENUM || field->type == ORR_U32) {
        *(uint32_t *)element = number % (field->options ? world_field_option_count(field) : 3);
        if (field->min != field->max) {
            *(uint32_t *)element =
                (uint32_t)BASE_CLAMP((float)*(uint32_t *)element, field->min, field->max);
        }
    } else if (field->type == ORR_NAME) {
        *(OrrName *)element = number % 7 ? orr_name(text) : 0;
    } else if (field->type == ORR_TEXT) {
        *(OrrBlob **)element = base_blob_from_text(text);
    } else if (field->type == ORR_ENTITY) {
        OrrComponent kind = orr_registry_find(orr_world_registry(world), field->refers_to);
        *(OrrEntity *)element = number % 5 ? pick(world, kind, random) : ORR_NO_ENTITY;
    }
}

static void set_field(const Opened *opened, uint64_t *random) {
    OrrComponent component = 1 + base_random_below(random, world_registry_count(opened->registry));
    const OrrComponentDesc *desc = orr_registry_get(opened->registry, component);
    if (!desc->field_count || desc->flags & ORR_COMPONENT_HIDDEN) {
        return;
    }
    const OrrField *field = &desc->fields[base_random_below(random, desc->field_count)];
    OrrEntity entity = pick(opened->world, component, random);
    bool is_library = orr_entity_id(opened->world, entity) <= SCENE_LAST_RESERVED_ID;
    if (field->storage != ORR_SAVED || (field->hint == ORR_HINT_DATA && field->type != ORR_ENUM) ||
        (component == SCENE_NAME && is_library)) {
        return;
    }
    OrrBlob *member[8];
    size_t size = world_type_size(field->type);
    size_t count = field->list ? base_random_below(random, 4) : 1;
    for (size_t i = 0; i < count; i++) {
        pick_element(opened->world, field, (char *)member + i * size, random);
    }
    if (field->list) {
        member[0] = orr_blob_create(member, count * size);
    }
    world_field_set(opened->world, entity, component, field, member);
    orr_blob_release(world_field_is_blob(field) ? member[0] : NULL);
}

static void toggle_component(const Opened *opened, uint64_t *random) {
    OrrComponent component = 1 + base_random_below(random, world_registry_count(opened->registry));
    OrrEntity entity = pick(opened->world, base_random(random) % 4 ? SCENE_TRANSFORM : 0, random);
    if (orr_registry_get(opened->registry, component)->flags & ORR_COMPONENT_FIXED) {
        return;
    }
    if (orr_entity_get(opened->world, entity, component)) {
        orr_entity_remove(opened->world, entity, component);
    } else {
        orr_entity_set(opened->world, entity, component, NULL);
    }
}

static OrrEntity copy_entity(const Opened *opened, OrrEntity original, OrrEntity parent,
                             OrrEntity before) {
    OrrWorld *world = opened->world;
    OrrEntity copy = orr_entity_create(world, &(OrrEntityDesc){.parent = parent, .before = before});
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, original, &count);
    for (uint32_t i = 0; i < count; i++) {
        const OrrComponentDesc *desc = orr_registry_get(opened->registry, components[i]);
        if (!desc->derived_from && !(desc->flags & ORR_COMPONENT_LOCAL)) {
            const void *value = orr_entity_get(world, original, components[i]);
            orr_entity_set(world, copy, components[i],
                           base_arena_copy(test_arena(), value, desc->size));
        }
    }
    return copy;
}

/// Copies an entity and its children, but no deeper.
static void duplicate(const Opened *opened, OrrEntity original) {
    OrrWorld *world = opened->world;
    OrrEntity copy = copy_entity(opened, original, orr_entity_parent(world, original),
                                 orr_entity_next_sibling(world, original));
    for (OrrEntity child = orr_entity_first_child(world, original); child.index;
         child = orr_entity_next_sibling(world, child)) {
        copy_entity(opened, child, copy, ORR_NO_ENTITY);
    }
}

static void create(OrrWorld *world, uint64_t *random) {
    uint32_t choice = base_random_below(random, 8);
    if (choice == 0) {
        scene_create_scene(world, "new scene");
    } else if (choice == 1) {
        scene_create_in(world, SCENE_MATERIALS, "new material", (OrrValue){SCENE_MATERIAL});
    } else if (choice == 2) {
        scene_create_in(world, SCENE_TEXTURES, NULL, (OrrValue){SCENE_TEXTURE});
    } else {
        OrrEntity node = scene_create_node(world, pick_parent(world, random), "new node");
        if (choice == 3) {
            SceneMesh mesh = {scene_shape_create(world,
                                                 base_random_below(random, SCENE_SHAPE_COUNT),
                                                 pick(world, SCENE_MATERIAL, random))};
            orr_entity_set(world, node, SCENE_MESH, &mesh);
        }
    }
}

void fixture_edit_randomly(const Opened *opened, uint64_t *random) {
    OrrWorld *world = opened->world;
    uint32_t choice = base_random_below(random, 20);
    OrrEntity any = pick(world, 0, random);
    if (choice < 2) {
        create(world, random);
    } else if (choice < 4) {
        orr_entity_destroy(world, any);
    } else if (choice < 5 && any.index) {
        duplicate(opened, any);
    } else if (choice < 7 && any.index) {
        bool is_node = orr_entity_get(world, any, SCENE_TRANSFORM);
        OrrEntity parent = is_node ? pick_parent(world, random) : orr_entity_parent(world, any);
        orr_entity_move(world, any, parent, orr_entity_first_child(world, parent));
    } else if (choice < 11) {
        toggle_component(opened, random);
    } else {
        set_field(opened, random);
    }
}
