/// Moving nodes to a new file, and leaving an instance of it in their place.
#include "edit/action.h"
#include "edit/graft.h"
#include "prefab/mirror.h"
#include "prefab/parts.h"
#include "world/field.h"

#include <string.h>

/// A field of a node that goes to the file, which refers to one that stays in the scene.
typedef struct Tie {
    OrrEntity holder;
    OrrComponent component;
    const OrrField *field;
    size_t first, count; ///< Its elements, in `tied`.
} Tie;

typedef struct Maker {
    const EditAction *scene;
    OrrEntity node; ///< That is to be the instance.
    EntityArray dependents;
    Map ids;  ///< From each node that is copied to the id of its copy.
    Map keys; ///< From such an id to its key, once it is a part.
    BASE_ARRAY(Tie) ties;
    EntityArray tied;
} Maker;

static bool fill_prefab(EditAction *action) {
    Maker *maker = (Maker *)action->command->value;
    const OrrWorld *from = maker->scene->world;
    const EntityArray *roots = &maker->scene->targets;
    EditGraft graft = edit_graft_begin(action->document, from, NULL, NULL);
    BASE_EACH (root, roots) {
        OrrEntity copy = edit_graft_tree(&graft, *root, (WorldPlace){scene_active(action->world)});
        if (roots->count == 1) {
            orr_entity_set(action->world, copy, SCENE_TRANSFORM, NULL);
        } else {
            edit_keep_world_transform(action->world, copy,
                                      scene_world_matrix(from, orr_entity_parent(from, *root)),
                                      scene_world_matrix(from, maker->node));
        }
        for (OrrEntity each = *root; each.index; each = orr_entity_walk(from, each, *root)) {
            base_map_put(&maker->ids, world_entity_key(each),
                         orr_entity_id(action->world, edit_graft_resolve(&graft, each)));
        }
    }
    edit_graft_dependents(&graft, &maker->dependents);
    edit_graft_finish(&graft);
    return true;
}

static OrrEntity part_in_place_of(void *user, OrrEntity target) {
    const Maker *maker = user;
    const uint64_t *id = base_map_find(&maker->ids, world_entity_key(target));
    const uint64_t *key = id ? base_map_find(&maker->keys, *id) : NULL;
    return key ? prefab_find_part(maker->scene->world, maker->node, (uint32_t)*key) : target;
}

/// What referred to the nodes now refers to the parts that they became.
static void redirect_references(Maker *maker) {
    OrrWorld *world = maker->scene->world;
    const OrrRegistry *registry = orr_world_registry(world);
    PrefabParts parts = {0};
    prefab_parts_of(world, prefab_source_of(world, maker->node), &parts);
    BASE_EACH (part, &parts) {
        base_map_put(&maker->keys, part->id, part->key);
    }
    EntityArray referrers = {0};
    for (OrrComponent each = SCENE_SKIN; each <= world_registry_count(registry); each++) {
        if (world_component_refers(orr_registry_get(registry, each))) {
            world_collect(world, each, &referrers);
        }
    }
    BASE_EACH (referrer, &referrers) {
        world_remap_references(world, *referrer, part_in_place_of, maker);
    }
    base_array_free(&referrers);
    base_array_free(&parts);
}

static void find_ties_of(Maker *maker, OrrEntity holder, OrrComponent component) {
    const OrrWorld *world = maker->scene->world;
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const char *value = orr_entity_get(world, holder, component);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const OrrField *field = &desc->fields[i];
        if (field->type != ORR_ENTITY || field->storage != ORR_SAVED) {
            continue;
        }
        size_t count;
        const OrrEntity *targets = world_field_elements(field, value, &count);
        bool leads_out = false;
        for (size_t j = 0; j < count; j++) {
            leads_out |= edit_is_node(world, targets[j]) &&
                         !base_map_find(&maker->ids, world_entity_key(targets[j]));
        }
        if (leads_out) {
            base_array_push(&maker->ties,
                            (Tie){holder, component, field, maker->tied.count, count});
            for (size_t j = 0; j < count; j++) {
                base_array_push(&maker->tied, targets[j]);
            }
        }
    }
}

static void find_ties(Maker *maker) {
    const OrrWorld *world = maker->scene->world;
    BASE_EACH (root, &maker->scene->targets) {
        for (OrrEntity each = *root; each.index; each = orr_entity_walk(world, each, *root)) {
            uint32_t count;
            const OrrComponent *components = orr_entity_components(world, each, &count);
            for (uint32_t i = 0; i < count; i++) {
                if (prefab_component_mirrors(world, components[i])) {
                    find_ties_of(maker, each, components[i]);
                }
            }
        }
    }
}

/// The file can't hold them, so they become overrides.
static void restore_ties(Maker *maker) {
    BASE_EACH (target, &maker->tied) {
        *target = part_in_place_of(maker, *target);
    }
    BASE_EACH (tie, &maker->ties) {
        const OrrEntity *targets = maker->tied.items + tie->first;
        OrrBlob *list =
            tie->field->list ? orr_blob_create(targets, tie->count * sizeof *targets) : NULL;
        world_field_set(maker->scene->world, part_in_place_of(maker, tie->holder), tie->component,
                        tie->field, list ? (const void *)&list : targets);
        orr_blob_release(list);
    }
}

/// One node gives the instance its name and transform. Several put it where the first is.
static OrrEntity make_holder(EditAction *action) {
    OrrWorld *world = action->world;
    OrrEntity first = action->targets.items[0];
    SceneTransform transform =
        *(const SceneTransform *)orr_entity_get(world, first, SCENE_TRANSFORM);
    SceneLabel storage;
    SceneName name = {orr_name(scene_label(world, first, &storage))};
    if (action->targets.count > 1) {
        SceneTransform upright = SCENE_IDENTITY;
        memcpy(upright.translation, transform.translation, sizeof upright.translation);
        transform = upright;
        name.text = edit_name_after_file(action->document->names, action->command->text);
    }
    OrrValue values[] = {{SCENE_NAME, &name}, {SCENE_TRANSFORM, &transform}};
    OrrEntity node = orr_entity_create(
        world, &(OrrEntityDesc){0, orr_entity_parent(world, first), first, values, 2});
    scene_transforms_update(action->document->transforms);
    return node;
}

bool edit_run_make_prefab(EditAction *action) {
    const char *path = action->command->text;
    BASE_ASSERT(path);
    BASE_EACH (target, &action->targets) {
        if (!edit_is_node(action->world, *target)) {
            return edit_refuse(action->world, *target, action->error, "is not a node");
        }
    }
    if (base_file_info(path).exists) {
        return orr_fail(action->error, "%s: is there already; a new prefab needs a new file", path);
    }
    Maker maker = {action, make_holder(action)};
    edit_dependents_find(action->document->dependents, &action->targets, &maker.dependents);
    PrefabHost host = edit_prefab_host(action->document);
    // The file's ids are as random, or as repeatable, as the scene's.
    uint64_t seed = orr_entity_id(action->world, maker.node);
    bool done = edit_write_file(action, NULL, path, seed, fill_prefab, &maker);
    find_ties(&maker);
    done = done && edit_run_delete(action) &&
           prefab_instantiate(&host, maker.node, path, action->error);
    if (done) {
        redirect_references(&maker);
        restore_ties(&maker);
        base_array_push(&action->made, maker.node);
    }
    base_array_free(&maker.dependents);
    base_array_free(&maker.ties);
    base_array_free(&maker.tied);
    base_map_free(&maker.ids);
    base_map_free(&maker.keys);
    return done;
}
