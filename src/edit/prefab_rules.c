/// What holds of instances after every command, whichever it was:
///
/// - A part stays inside its instance.
/// - Only a source's own parts refer to its resources. Anything else is given a copy, so the
///   document's file stands on its own.
/// - A source goes with its last instance, unless its resources are overridden.
#include "edit/action.h"
#include "edit/graft.h"
#include "prefab/mirror.h"
#include "prefab/overrides.h"

static bool has_sources(const OrrWorld *world) {
    return orr_entity_child_count(world, prefab_shelf(world));
}

static bool is_shelved(const OrrWorld *world, OrrEntity entity) {
    return prefab_is_pattern(world, entity) ||
           (!edit_is_node(world, entity) && !prefab_instance_of(world, entity).index &&
            world_is_within(world, entity, prefab_shelf(world)));
}

bool edit_prefabs_permit(const EditAction *action) {
    const OrrWorld *world = action->world;
    EditKind kind = action->command->kind;
    if (!has_sources(world) || kind == EDIT_UPDATE_PREFABS) {
        return true;
    }
    BASE_EACH (target, &action->targets) {
        bool is_resource =
            !edit_is_node(world, *target) && prefab_instance_of(world, *target).index;
        if (is_shelved(world, *target) ||
            (is_resource && (kind == EDIT_DELETE || kind == EDIT_CUT))) {
            return edit_refuse(world, *target, action->error,
                               "belongs to a prefab: open that, or unpack an instance of it");
        }
    }
    return !prefab_is_pattern(world, action->command->parent) ||
           orr_fail(action->error, "the parent is not in this document");
}

typedef struct Settler {
    EditAction *action;
    EditGraft graft;
    OrrEntity referrer;
    Map enclosing;      ///< From a node to the instance at or above it.
    Map left_templates; ///< Those that have lost an instance.
} Settler;

static OrrEntity enclosing_instance(Settler *settler, OrrEntity node) {
    const OrrWorld *world = settler->action->world;
    const uint64_t *known = node.index ? base_map_find(&settler->enclosing, node.index) : NULL;
    if (known || !node.index) {
        return known ? world_key_entity(*known) : node;
    }
    OrrEntity above = node;
    while (above.index && !prefab_original_of(world, above).index) {
        above = orr_entity_parent(world, above);
    }
    base_map_put(&settler->enclosing, node.index, world_entity_key(above));
    return above;
}

static bool check_move(Settler *settler, const WorldChange *move) {
    const OrrWorld *world = settler->action->world;
    OrrEntity node = move->entity;
    if (!edit_is_node(world, node) || prefab_is_pattern(world, node) ||
        prefab_original_of(world, node).index ||
        !enclosing_instance(settler, move->from.parent).index) {
        return true;
    }
    OrrEntity home = enclosing_instance(settler, orr_entity_parent(world, node));
    for (OrrEntity each = node; each.index; each = prefab_walk(world, each, node)) {
        OrrEntity owner = prefab_owner_of(world, each);
        if (owner.index && !orr_entity_equal(owner, home)) {
            SceneLabel storage;
            return edit_refuse(world, each, settler->action->error,
                               "can't leave the prefab instance %s; unpack that first",
                               scene_label(world, owner, &storage));
        }
    }
    return true;
}

static bool is_borrowed(const OrrWorld *world, OrrEntity entity) {
    return prefab_library_for(world, entity) != SCENE_LIBRARY_COUNT;
}

static OrrEntity unless_borrowed(void *user, OrrEntity entity) {
    return orr_entity_alive(user, entity) && !is_borrowed(user, entity) ? entity : ORR_NO_ENTITY;
}

static OrrEntity copy_if_borrowed(void *user, OrrEntity target) {
    Settler *settler = user;
    const OrrWorld *world = settler->action->world;
    if (!is_borrowed(world, target)) {
        return target;
    }
    OrrEntity referrer = settler->referrer;
    bool may_refer =
        orr_entity_get(world, target, SCENE_SKIN)
            ? orr_entity_equal(prefab_owner_of(world, target), prefab_owner_of(world, referrer))
            : prefab_key_of(world, referrer) && orr_entity_equal(prefab_source_of(world, target),
                                                                 prefab_source_of(world, referrer));
    return may_refer ? target : edit_graft_resolve(&settler->graft, target);
}

static bool settle_change(Settler *settler, const WorldChange *change) {
    EditAction *action = settler->action;
    OrrWorld *world = action->world;
    if (change->kind == WORLD_MOVE) {
        return check_move(settler, change);
    }
    bool removes = change->kind == WORLD_REMOVE;
    if (removes && change->component == SCENE_PREFAB_INSTANCE) {
        OrrEntity original = ((const ScenePrefabInstance *)change->old_value)->original;
        base_map_put(&settler->left_templates, world_entity_key(original) | !original.index, true);
    }
    if (!change->component || !orr_entity_alive(world, change->entity)) {
        return true;
    }
    if (change->kind == WORLD_ADD && change->component == SCENE_PREFAB_SOURCE) {
        PrefabHost host = edit_prefab_host(action->document);
        return prefab_check_source(&host, change->entity, action->error);
    }
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), change->component);
    if (removes ? change->component == SCENE_PREFAB_PART : world_component_refers(desc)) {
        settler->referrer = change->entity;
        world_remap_references(world, change->entity, copy_if_borrowed, settler);
    }
    return true;
}

static bool is_overridden(const OrrWorld *world, OrrEntity source) {
    Arena arena = {0};
    bool any = prefab_capture(&arena, world, prefab_holder(world, source, PREFAB_SHARED))->count;
    base_arena_free(&arena);
    return any;
}

static void drop_unused_sources(OrrWorld *world, Map *templates) {
    OrrQuery query = {{{SCENE_PREFAB_INSTANCE}}};
    for (OrrRows rows = {0}; templates->count && orr_query_next(world, &query, &rows);) {
        const ScenePrefabInstance *instances = rows.columns[0];
        for (uint32_t i = 0; i < rows.count; i++) {
            base_map_remove(templates, world_entity_key(instances[i].original));
        }
    }
    for (size_t i = 0; i < templates->capacity; i++) {
        OrrEntity source = orr_entity_parent(world, world_key_entity(templates->entries[i].key));
        if (source.index && !is_overridden(world, source)) {
            orr_entity_destroy(world, source);
        }
    }
}

bool edit_prefabs_settle(EditAction *action, WorldDelta *delta) {
    OrrWorld *world = action->world;
    if (!has_sources(world)) {
        return true;
    }
    Settler settler = {action, edit_graft_begin(action->document, world, unless_borrowed, world)};
    world_record_begin(world, world_delta_writer(delta));
    bool sound = true;
    for (size_t i = 0; sound && i < world_delta_count(delta); i++) {
        WorldChange change = world_delta_change(delta, i, WORLD_FORWARDS);
        sound = settle_change(&settler, &change);
    }
    edit_graft_finish(&settler.graft);
    drop_unused_sources(world, &settler.left_templates);
    WorldDelta *consequences = world_record_end(world);
    if (consequences) {
        world_delta_merge(delta, consequences);
    }
    base_map_free(&settler.enclosing);
    base_map_free(&settler.left_templates);
    return sound;
}
