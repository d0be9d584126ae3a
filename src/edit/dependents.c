/// Links are only ever added, and are checked against the world when they are followed. Undo
/// brings back the same handles, so a link that has gone stale may well hold again.
#include "edit/dependents.h"

#include "base/hash.h"
#include "base/map.h"
#include "world/reference.h"
#include "world/watch.h"

typedef struct Link {
    OrrEntity dependent;
    size_t next; ///< One more than the index of another link to the same target, or zero.
} Link;

struct EditDependents {
    OrrWorld *world;
    OrrComponent last_seen; ///< The registry can grow.
    BASE_ARRAY(WorldWatch *) watches;
    BASE_ARRAY(Link) links;
    Map first_links; ///< By target, numbered as `next` is.
    Map linked;      ///< Hashes of the pairs in `links`.
};

static bool is_dependent(const OrrWorld *world, OrrComponent component) {
    return orr_registry_get(orr_world_registry(world), component)->flags & ORR_COMPONENT_DEPENDENT;
}

void edit_dependent_targets(const OrrWorld *world, OrrEntity entity, EntityArray *targets) {
    uint32_t count;
    const OrrComponent *components = orr_entity_components(world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_dependent(world, components[i])) {
            world_component_references(world, entity, components[i], targets);
        }
    }
}

static void add_link(EditDependents *dependents, OrrEntity dependent, OrrEntity target) {
    uint64_t key = world_entity_key(target);
    uint64_t pair = base_hash_mix(base_hash_mix(key) + world_entity_key(dependent)) | 1;
    if (!base_map_find(&dependents->linked, pair)) {
        const uint64_t *first = base_map_find(&dependents->first_links, key);
        base_array_push(&dependents->links, (Link){dependent, first ? *first : 0});
        base_map_put(&dependents->first_links, key, dependents->links.count);
        base_map_put(&dependents->linked, pair, true);
    }
}

static void catch_up(EditDependents *dependents) {
    OrrWorld *world = dependents->world;
    while (dependents->last_seen < world_registry_count(orr_world_registry(world))) {
        if (is_dependent(world, ++dependents->last_seen)) {
            WorldWatchDesc desc = {{dependents->last_seen}};
            base_array_push(&dependents->watches, world_watch_create(world, &desc));
        }
    }
    EntityArray targets = {0};
    BASE_EACH (watch, &dependents->watches) {
        WorldMarks marks = world_watch_take(*watch);
        for (size_t i = 0; i < marks.count; i++) {
            OrrEntity dependent = world_entity_at(world, marks.indices[i]);
            targets.count = 0;
            edit_dependent_targets(world, dependent, &targets);
            BASE_EACH (target, &targets) {
                add_link(dependents, dependent, *target);
            }
        }
    }
    base_array_free(&targets);
}

EditDependents *edit_dependents_create(OrrWorld *world) {
    EditDependents *dependents = BASE_NEW(MEMORY_EDITOR, EditDependents);
    dependents->world = world;
    catch_up(dependents);
    return dependents;
}

void edit_dependents_destroy(EditDependents *dependents) {
    BASE_EACH (watch, &dependents->watches) {
        world_watch_destroy(*watch);
    }
    base_array_free(&dependents->watches);
    base_array_free(&dependents->links);
    base_map_free(&dependents->first_links);
    base_map_free(&dependents->linked);
    base_free(dependents);
}

static bool still_refers(const OrrWorld *world, OrrEntity dependent, OrrEntity target) {
    EntityArray targets = {0};
    edit_dependent_targets(world, dependent, &targets);
    bool refers = false;
    BASE_EACH (each, &targets) {
        refers = refers || orr_entity_equal(*each, target);
    }
    base_array_free(&targets);
    return refers;
}

static void follow_links(const EditDependents *dependents, OrrEntity target, Map *seen,
                         EntityArray *found) {
    const uint64_t *first = base_map_find(&dependents->first_links, world_entity_key(target));
    for (size_t next = first ? *first : 0; next; next = dependents->links.items[next - 1].next) {
        OrrEntity dependent = dependents->links.items[next - 1].dependent;
        if (!base_map_find(seen, world_entity_key(dependent)) &&
            still_refers(dependents->world, dependent, target)) {
            base_map_put(seen, world_entity_key(dependent), true);
            base_array_push(found, dependent);
        }
    }
}

void edit_dependents_find(EditDependents *dependents, const EntityArray *roots,
                          EntityArray *found) {
    catch_up(dependents);
    found->count = 0;
    if (dependents->links.count == 0) {
        return;
    }
    Map seen = {0};
    BASE_EACH (root, roots) {
        for (OrrEntity each = *root; each.index;
             each = orr_entity_walk(dependents->world, each, *root)) {
            follow_links(dependents, each, &seen, found);
        }
    }
    base_map_free(&seen);
    world_keep_topmost(dependents->world, found);
}
