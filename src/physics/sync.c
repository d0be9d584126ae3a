/// Which objects there are, and which colliders make up each.
#include "physics/state.h"
#include "scene/library.h"

#include <stdlib.h>

static PhysicsObject *as_object(uint64_t value) {
    return (PhysicsObject *)(uintptr_t)value; // NOLINT(performance-no-int-to-ptr)
}

static PhysicsObject *object_at(const Physics *physics, uint64_t key) {
    const uint64_t *found = base_map_find(&physics->objects, key);
    return found ? as_object(*found) : NULL;
}

PhysicsObject *physics_find(const Physics *physics, OrrEntity node) {
    PhysicsObject *object = node.index ? object_at(physics, physics_key(node.index, false)) : NULL;
    return object && orr_entity_equal(object->entity, node) ? object : NULL;
}

/// Notes the answers along the way, so that no path is climbed twice.
PhysicsLineage physics_lineage(Physics *physics, OrrEntity node) {
    const OrrWorld *world = physics->world;
    EntityArray path = {0};
    const uint64_t *slot = NULL;
    for (; orr_entity_get(world, node, SCENE_TRANSFORM) &&
           !(slot = base_map_find(&physics->lineage_slots, node.index));
         node = orr_entity_parent(world, node)) {
        base_array_push(&path, node);
    }
    PhysicsLineage lineage = {.depth = node.index && orr_entity_equal(node, scene_active(world))};
    lineage = slot ? physics->lineages.items[*slot] : lineage;
    while (path.count) {
        node = base_array_pop(&path);
        if (lineage.depth) {
            lineage.owner = physics_is_owner(world, node) ? node : lineage.owner;
            lineage.depth++;
        }
        base_map_put(&physics->lineage_slots, node.index, physics->lineages.count);
        base_array_push(&physics->lineages, lineage);
    }
    base_array_free(&path);
    return lineage;
}

/// Makes the object if need be.
static PhysicsObject *make_dirty(Physics *physics, uint64_t key) {
    PhysicsObject *object = object_at(physics, key);
    if (!object) {
        object = BASE_NEW(MEMORY_WORLD, PhysicsObject);
        object->key = key;
        base_map_put(&physics->objects, key, (uintptr_t)object);
    }
    if (!object->is_dirty) {
        object->is_dirty = true;
        base_array_push(&physics->dirty, object);
    }
    return object;
}

/// The key of the object that the node's collider belongs in, or zero.
static uint64_t host_of(Physics *physics, OrrEntity node) {
    const OrrCollider *collider = orr_entity_get(physics->world, node, SCENE_COLLIDER);
    if (!collider || !orr_entity_get(physics->world, node, SCENE_TRANSFORM)) {
        return 0;
    }
    PhysicsLineage lineage = physics_lineage(physics, node);
    bool is_alone = collider->trigger || !lineage.owner.index;
    OrrEntity host = is_alone ? node : lineage.owner;
    return lineage.depth ? physics_key(host.index, collider->trigger) : 0;
}

static void assign_collider(Physics *physics, uint32_t index) {
    const uint64_t *found = base_map_find(&physics->hosts, index);
    uint64_t old = found ? *found : 0;
    uint64_t key = host_of(physics, world_entity_at(physics->world, index));
    if (old && old != key) {
        make_dirty(physics, old);
        base_map_remove(&physics->hosts, index);
    }
    PhysicsObject *host = key ? make_dirty(physics, key) : NULL;
    if (host && old != key) {
        base_array_push(&host->colliders, index);
        base_map_put(&physics->hosts, index, key);
    }
}

/// A node that becomes a body, or stops being one, changes whose the colliders below it are.
static void note_owner(Physics *physics, uint32_t index) {
    const OrrWorld *world = physics->world;
    OrrEntity node = world_entity_at(world, index);
    bool was = base_map_find(&physics->owners, index), is = physics_is_owner(world, node);
    if (was || is) {
        make_dirty(physics, physics_key(index, false));
    }
    if (was == is) {
        return;
    }
    if (is) {
        base_map_put(&physics->owners, index, true);
    } else {
        base_map_remove(&physics->owners, index);
    }
    for (OrrEntity each = orr_entity_walk(world, node, node); each.index;) {
        assign_collider(physics, each.index);
        if (physics_is_owner(world, each)) {
            make_dirty(physics, physics_key(each.index, false));
            each = world_walk_past(world, each, node);
        } else {
            each = orr_entity_walk(world, each, node);
        }
    }
}

static PhysicsRole role_of(Physics *physics, const PhysicsObject *object) {
    const OrrWorld *world = physics->world;
    if (object->key & 1) {
        return object->colliders.count ? PHYSICS_TRIGGER : PHYSICS_NOTHING;
    }
    if (!orr_entity_get(world, object->entity, SCENE_TRANSFORM) || !object->depth) {
        return PHYSICS_NOTHING;
    }
    if (orr_entity_get(world, object->entity, SCENE_CHARACTER)) {
        return PHYSICS_CHARACTER;
    }
    const OrrRigidBody *body = orr_entity_get(world, object->entity, SCENE_RIGID_BODY);
    if (body && body->motion != ORR_STATIC) {
        return body->motion == ORR_DYNAMIC ? PHYSICS_DYNAMIC : PHYSICS_KINEMATIC;
    }
    return body || object->colliders.count ? PHYSICS_STATIC : PHYSICS_NOTHING;
}

/// Finds out who the object now stands for.
static void identify(Physics *physics, PhysicsObject *object) {
    OrrEntity node = world_entity_at(physics->world, (uint32_t)(object->key >> 1));
    if (!orr_entity_equal(node, object->entity)) {
        physics_object_unmake(physics, object);
        *object = (PhysicsObject){object->key, node, orr_entity_id(physics->world, node),
                                  .colliders = object->colliders, .is_dirty = true};
        physics->movers_changed = true;
    }
    size_t kept = 0;
    BASE_EACH (index, &object->colliders) {
        const uint64_t *host = base_map_find(&physics->hosts, *index);
        if (host && *host == object->key) {
            object->colliders.items[kept++] = *index;
        }
    }
    object->colliders.count = kept;

    uint32_t depth = physics_lineage(physics, node).depth;
    physics->movers_changed |= depth != object->depth;
    object->depth = depth;
    OrrEntity above = object->key & 1 ? node : orr_entity_parent(physics->world, node);
    object->carrier = physics_lineage(physics, above).owner;
}

static int compare_objects(const void *left, const void *right) {
    const PhysicsObject *a = *(PhysicsObject *const *)left, *b = *(PhysicsObject *const *)right;
    if (a->depth != b->depth) {
        return a->depth < b->depth ? -1 : 1;
    }
    return a->id != b->id ? (a->id < b->id ? -1 : 1) : (int)(a->key & 1) - (int)(b->key & 1);
}

static void sort_objects(PhysicsObjects *objects) {
    if (objects->count > 1) {
        qsort((void *)objects->items, objects->count, sizeof(PhysicsObject *), compare_objects);
    }
}

/// Among the movers, dirty objects are replaced by those of them that still move.
static void list_movers(Physics *physics) {
    size_t kept = 0;
    BASE_EACH (object, &physics->movers) {
        if (!(*object)->is_dirty) {
            physics->movers.items[kept++] = *object;
        }
    }
    physics->movers.count = kept;
    BASE_EACH (object, &physics->dirty) {
        if ((*object)->role > PHYSICS_STATIC) {
            base_array_push(&physics->movers, *object);
        }
    }
    sort_objects(&physics->movers);
    physics->movers_changed = false;
}

static void destroy_object(Physics *physics, PhysicsObject *object) {
    physics_object_unmake(physics, object);
    base_array_free(&object->colliders);
    base_free(object);
}

typedef struct Mark {
    OrrId id;
    uint32_t index;
} Mark;

static int compare_marks(const void *left, const void *right) {
    const Mark *a = left, *b = right;
    return a->id != b->id ? (a->id < b->id ? -1 : 1)
                          : (a->index > b->index) - (a->index < b->index);
}

/// Most of what moves in a large game has no part in physics, and costs next to nothing here.
static void mark_physical_moves(Physics *physics) {
    const Bitset *moves = world_watch_take_set(physics->move_watch);
    BASE_EACH_WORD (word, moves) {
        for (uint64_t bits = moves->words[word] & base_bitset_word(&physics->involved, word); bits;
             bits &= bits - 1) {
            world_watch_mark(physics->watch,
                             &(uint32_t){word * 64 + (uint32_t)__builtin_ctzll(bits)}, 1);
        }
    }
}

/// Threads decide the order of a watch's marks, and Bullet's results depend on order.
static void take_marks(Physics *physics) {
    const OrrWorld *world = physics->world;
    mark_physical_moves(physics);
    WorldMarks all = world_watch_take(physics->watch);
    BASE_ARRAY(Mark) marks = {0};
    for (size_t i = 0; i < all.count; i++) {
        uint32_t index = all.indices[i];
        OrrEntity node = world_entity_at(world, index);
        if (scene_tile(world, node)) { // It is a part of its terrain's collider.
            OrrEntity terrain = orr_entity_parent(world, node);
            base_array_push(&marks, (Mark){orr_entity_id(world, terrain), terrain.index});
        }
        bool has_part =
            orr_entity_get(world, node, SCENE_COLLIDER) || physics_is_owner(world, node);
        if (has_part || orr_entity_get(world, node, SCENE_TILE)) {
            base_bitset_add(&physics->involved, index);
        }
        if (has_part || base_map_find(&physics->hosts, index) ||
            base_map_find(&physics->owners, index)) {
            base_array_push(&marks, (Mark){orr_entity_id(world, node), index});
        }
    }
    if (marks.count > 1) {
        qsort(marks.items, marks.count, sizeof(Mark), compare_marks);
    }
    BASE_EACH (mark, &marks) {
        note_owner(physics, mark->index);
        assign_collider(physics, mark->index);
    }
    base_array_free(&marks);
}

void physics_sync(Physics *physics) {
    base_map_free(&physics->lineage_slots);
    physics->lineages.count = 0;
    take_marks(physics);
    BASE_EACH (each, &physics->dirty) {
        PhysicsObject *object = *each;
        identify(physics, object);
        PhysicsRole old = object->role;
        physics_object_refresh(physics, object, role_of(physics, object));
        physics->movers_changed |= object->role != old;
    }
    if (physics->movers_changed) {
        list_movers(physics);
    }
    BASE_EACH (each, &physics->dirty) {
        (*each)->is_dirty = false;
        if ((*each)->role == PHYSICS_NOTHING) {
            base_map_remove(&physics->objects, (*each)->key);
            destroy_object(physics, *each);
        }
    }
    physics->dirty.count = 0;
}

void physics_objects_destroy(Physics *physics) {
    for (size_t i = 0; i < physics->objects.capacity; i++) {
        if (physics->objects.entries[i].key) {
            destroy_object(physics, as_object(physics->objects.entries[i].value));
        }
    }
    base_map_free(&physics->objects);
}
