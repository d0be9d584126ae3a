#include "editor/library/users.h"

#include "base/bitset.h"
#include "base/hash.h"
#include "prefab/shelf.h"
#include "world/field.h"
#include "world/watch.h"

typedef struct EntitySet {
    const OrrWorld *world;
    Bitset indices;
} EntitySet;

static bool set_has(const EntitySet *set, OrrEntity entity) {
    return base_bitset_has(&set->indices, entity.index) && orr_entity_alive(set->world, entity);
}

/// Returns whether the entity is alive and new to the set.
static bool set_add(EntitySet *set, OrrEntity entity) {
    if (!orr_entity_alive(set->world, entity) || base_bitset_has(&set->indices, entity.index)) {
        return false;
    }
    base_bitset_add(&set->indices, entity.index);
    return true;
}

static bool is_part(OrrComponent component) {
    return component == SCENE_PRIMITIVE || component == SCENE_CHANNEL;
}

/// Spares a pass over a million nodes that could only refer to something else.
static bool could_refer(const OrrWorld *world, const OrrField *field, const OrrEntity *used,
                        size_t count) {
    if (field->type != ORR_ENTITY || !field->refers_to) {
        return field->type == ORR_ENTITY;
    }
    OrrComponent wanted = orr_registry_find(orr_world_registry(world), field->refers_to);
    for (size_t i = 0; wanted && i < count; i++) {
        if (orr_entity_get(world, used[i], wanted)) {
            return true;
        }
    }
    return false;
}

static bool refers_to_any(const OrrField *field, const void *value, const EntitySet *used) {
    size_t count;
    const OrrEntity *references = world_field_elements(field, value, &count);
    for (size_t i = 0; i < count; i++) {
        if (set_has(used, references[i])) {
            return true;
        }
    }
    return false;
}

static void search_field(OrrWorld *world, OrrComponent component, const OrrField *field,
                         const EntitySet *used, EntitySet *found, EntityArray *users) {
    size_t stride = orr_registry_get(orr_world_registry(world), component)->size;
    OrrQuery query = {{{component, ORR_READ}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t row = 0; row < rows.count; row++) {
            if (!refers_to_any(field, (const char *)rows.columns[0] + row * stride, used)) {
                continue;
            }
            OrrEntity user = rows.entities[row];
            user = is_part(component) ? orr_entity_parent(world, user) : user;
            if (!prefab_is_pattern(world, user) && set_add(found, user)) {
                base_array_push(users, user);
            }
        }
    }
}

static void find_users(OrrWorld *world, const OrrEntity *used, size_t count, OrrComponent skipped,
                       EntityArray *users) {
    const OrrRegistry *registry = orr_world_registry(world);
    EntitySet wanted = {world}, found = {world};
    for (size_t i = 0; i < count; i++) {
        set_add(&wanted, used[i]);
    }
    for (OrrComponent component = 1; component <= world_registry_count(registry); component++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, component);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            if (component != skipped && !(desc->flags & ORR_COMPONENT_HIDDEN) &&
                could_refer(world, &desc->fields[i], used, count)) {
                search_field(world, component, &desc->fields[i], &wanted, &found, users);
            }
        }
    }
    base_bitset_free(&wanted.indices);
    base_bitset_free(&found.indices);
}

void library_find_users(OrrWorld *world, const OrrEntity *used, size_t count, EntityArray *users) {
    find_users(world, used, count, 0, users);
}

static void add_targets(OrrEntity user, EntitySet *found, EntityArray *targets) {
    const OrrWorld *world = found->world;
    uint32_t component_count;
    const OrrComponent *components = orr_entity_components(world, user, &component_count);
    for (uint32_t i = 0; i < component_count; i++) {
        const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), components[i]);
        const void *value = orr_entity_get(world, user, components[i]);
        for (uint32_t j = 0; j < desc->field_count && !(desc->flags & ORR_COMPONENT_HIDDEN); j++) {
            size_t count = 0;
            const OrrEntity *references =
                desc->fields[j].type == ORR_ENTITY
                    ? world_field_elements(&desc->fields[j], value, &count)
                    : NULL;
            for (size_t k = 0; k < count; k++) {
                if (set_add(found, references[k])) {
                    base_array_push(targets, references[k]);
                }
            }
        }
    }
}

void library_find_targets(const OrrWorld *world, const OrrEntity *users, size_t count,
                          EntityArray *targets) {
    EntitySet found = {world};
    for (size_t i = 0; i < count; i++) {
        add_targets(users[i], &found, targets);
        bool has_parts = orr_entity_get(world, users[i], SCENE_MODEL) ||
                         orr_entity_get(world, users[i], SCENE_CLIP);
        for (OrrEntity part = orr_entity_first_child(world, users[i]); has_parts && part.index;
             part = orr_entity_next_sibling(world, part)) {
            add_targets(part, &found, targets);
        }
    }
    base_bitset_free(&found.indices);
}

static uint32_t use_number(LibraryUsers *users, const SceneMesh *mesh) {
    uint64_t key =
        base_hash_mix(base_hash_mix(world_entity_key(mesh->model)) + world_entity_key(mesh->skin)) |
        1;
    const uint64_t *known = base_map_find(&users->use_numbers, key);
    if (known) {
        return (uint32_t)*known;
    }
    base_array_push(&users->uses, (LibraryMeshUse){mesh->model, mesh->skin});
    base_map_put(&users->use_numbers, key, users->uses.count);
    return (uint32_t)users->uses.count;
}

static void tally_meshes(LibraryUsers *users, OrrWorld *world) {
    if (!users->meshes) {
        users->meshes = world_watch_create(world, &(WorldWatchDesc){{SCENE_MESH}});
    }
    WorldMarks marks = world_watch_take(users->meshes);
    base_array_resize(&users->use_of_node, world_index_limit(world));
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t *number = &users->use_of_node.items[marks.indices[i]];
        if (*number) {
            users->uses.items[*number - 1].count--;
        }
        OrrEntity node = world_entity_at(world, marks.indices[i]);
        const SceneMesh *mesh = orr_entity_get(world, node, SCENE_MESH);
        *number = mesh && !prefab_is_pattern(world, node) ? use_number(users, mesh) : 0;
        if (*number) {
            users->uses.items[*number - 1].count++;
        }
    }
}

static size_t count_afresh(LibraryUsers *users, OrrWorld *world, OrrEntity entity) {
    size_t count = 0;
    if (orr_entity_get(world, entity, SCENE_MODEL) || orr_entity_get(world, entity, SCENE_SKIN)) {
        tally_meshes(users, world);
        BASE_EACH (use, &users->uses) {
            bool refers =
                orr_entity_equal(use->model, entity) || orr_entity_equal(use->skin, entity);
            count += refers ? use->count : 0;
        }
    }
    EntityArray others = {0};
    find_users(world, &entity, 1, SCENE_MESH, &others);
    BASE_EACH (other, &others) {
        const SceneMesh *mesh = orr_entity_get(world, *other, SCENE_MESH);
        count += !mesh ||
                 !(orr_entity_equal(mesh->model, entity) || orr_entity_equal(mesh->skin, entity));
    }
    base_array_free(&others);
    return count;
}

size_t library_count_users(LibraryUsers *users, OrrWorld *world, OrrEntity entity) {
    if (!orr_entity_equal(users->of, entity) || users->world_version != world_version(world)) {
        users->count = count_afresh(users, world, entity);
        users->of = entity;
        users->world_version = world_version(world);
    }
    return users->count;
}

void library_users_free(LibraryUsers *users) {
    world_watch_destroy(users->meshes);
    base_array_free(&users->uses);
    base_map_free(&users->use_numbers);
    base_array_free(&users->use_of_node);
    *users = (LibraryUsers){0};
}
