/// Applying an instance's overrides to the prefab's own file.
#include "base/path.h"
#include "edit/action.h"
#include "edit/graft.h"
#include "import/import.h"
#include "prefab/mirror.h"
#include "prefab/overrides.h"
#include "prefab/parts.h"
#include "world/field.h"

typedef struct Applier {
    const OrrWorld *from;
    OrrWorld *to;
    OrrEntity instance, source;
    bool whole;
    PrefabOverrides overrides;
    PrefabParts parts;
    EntityArray dependents;
} Applier;

/// The entity of the source's own document that one of the scene's stands for, or none.
static OrrEntity in_source(void *user, OrrEntity entity) {
    const Applier *applier = user;
    const OrrWorld *from = applier->from;
    if (orr_entity_equal(entity, applier->instance)) {
        return prefab_top_of(applier->to);
    }
    OrrEntity owner = prefab_owner_of(from, entity);
    bool is_ours = orr_entity_equal(prefab_source_of(from, entity), applier->source) &&
                   (orr_entity_equal(owner, applier->instance) || !edit_is_node(from, owner));
    const PrefabPart *part = prefab_parts_find(&applier->parts, prefab_key_of(from, entity));
    return is_ours && part ? orr_entity_find(applier->to, part->id) : ORR_NO_ENTITY;
}

static void apply_field(EditGraft *graft, const PrefabOverride *override, const OrrField *field,
                        OrrEntity target) {
    OrrWorld *to = graft->document->world;
    const char *value = orr_entity_get(graft->from, override->entity, override->component);
    if (field->type != ORR_ENTITY) {
        world_field_set(to, target, override->component, field, value + field->offset);
        return;
    }
    size_t count;
    const OrrEntity *held = world_field_elements(field, value, &count);
    EntityArray mapped = {0};
    for (size_t i = 0; i < count; i++) {
        base_array_push(&mapped, edit_graft_resolve(graft, held[i]));
    }
    OrrBlob *list = field->list ? orr_blob_create(mapped.items, count * sizeof(OrrEntity)) : NULL;
    world_field_set(to, target, override->component, field,
                    field->list ? (const void *)&list : mapped.items);
    orr_blob_release(list);
    base_array_free(&mapped);
}

static void apply_values(Applier *applier, EditGraft *graft, const PrefabOverride *override) {
    OrrEntity target = in_source(applier, override->entity);
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(applier->to), override->component);
    if (override->kind == PREFAB_REMOVED_COMPONENT) {
        orr_entity_remove(applier->to, target, override->component);
    } else if (override->field) {
        apply_field(graft, override, override->field, target);
    } else {
        orr_entity_set(applier->to, target, override->component, NULL);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            apply_field(graft, override, &desc->fields[i], target);
        }
    }
}

/// Gives the source the instance's tree, from the top down and from left to right.
static void apply_tree(Applier *applier, EditGraft *graft) {
    const OrrWorld *from = applier->from;
    OrrEntity top = applier->instance;
    for (OrrEntity each = top; (each = prefab_walk(from, each, top)).index;) {
        WorldPlace place = {edit_graft_resolve(graft, orr_entity_parent(from, each))};
        OrrEntity after = edit_graft_resolve(graft, orr_entity_previous_sibling(from, each));
        place.before = after.index ? orr_entity_next_sibling(applier->to, after)
                                   : orr_entity_first_child(applier->to, place.parent);
        OrrEntity part = in_source(applier, each);
        if (prefab_original_of(from, each).index) {
            edit_graft_tree(graft, each, place);
        } else if (!part.index) {
            edit_graft_entity(graft, each, place);
        } else if (!orr_entity_equal(part, place.before)) {
            orr_entity_move(applier->to, part, place.parent, place.before);
        }
    }
    edit_graft_dependents(graft, &applier->dependents);
}

static bool apply_to_source(EditAction *action) {
    Applier *applier = (Applier *)action->command->value;
    applier->to = action->world;
    EditGraft graft = edit_graft_begin(action->document, applier->from, in_source, applier);
    if (applier->whole) {
        apply_tree(applier, &graft);
    }
    BASE_EACH (override, &applier->overrides) {
        if (override->component) {
            apply_values(applier, &graft, override);
        } else if (override->kind == PREFAB_REMOVED_NODE) {
            base_array_push(&action->targets, in_source(applier, override->entity));
        }
    }
    edit_graft_finish(&graft);
    world_keep_topmost(action->world, &action->targets);
    return edit_run_delete(action);
}

static void gather(Applier *applier, const EditCommand *command, OrrEntity target) {
    const OrrWorld *world = applier->from;
    PrefabOverrides all = {0};
    if (applier->whole) {
        prefab_list_overrides(world, applier->instance, &all);
        prefab_list_overrides(world, prefab_holder(world, applier->source, PREFAB_SHARED), &all);
    } else {
        prefab_list_part_overrides(world, target, &all);
    }
    BASE_EACH (each, &all) {
        if ((!command->component || each->component == command->component) &&
            (!command->field || !each->field || each->field == command->field)) {
            base_array_push(&applier->overrides, *each);
        }
    }
    base_array_free(&all);
    prefab_parts_of(world, applier->source, &applier->parts);
}

/// They come back with the new version. Those that are lost weren't applied, so they stay.
static void drop_applied(OrrWorld *world, const Applier *applier) {
    BASE_EACH (each, &applier->overrides) {
        OrrEntity owner = prefab_owner_of(world, each->entity);
        if (each->component && !(applier->whole && orr_entity_equal(owner, applier->instance))) {
            prefab_revert(
                world, owner,
                (PrefabScope){prefab_key_of(world, each->entity), each->component, each->field});
        }
    }
    if (applier->whole) {
        ScenePrefabInstance value = *(const ScenePrefabInstance *)orr_entity_get(
            world, applier->instance, SCENE_PREFAB_INSTANCE);
        orr_blob_retain(value.lost);
        prefab_revert(world, applier->instance, (PrefabScope){0});
        orr_entity_set(world, applier->instance, SCENE_PREFAB_INSTANCE, &value);
        orr_blob_release(value.lost);
        edit_drop_orphans(world, &applier->dependents);
    }
}

/// Parts are found in the file by their ids, which must be those of the version that is there.
static void catch_up(const PrefabHost *host, OrrEntity source, const char *path) {
    Arena arena = {0};
    asset_catalog_refresh(asset_project_catalog(host->project), base_path_folder(&arena, path));
    base_arena_free(&arena);
    const ScenePrefabSource *value = orr_entity_get(host->world, source, SCENE_PREFAB_SOURCE);
    if (value->digest != prefab_disk_digest(host, source)) {
        prefab_update(host, &source, 1);
    }
}

static bool apply(EditAction *action, OrrEntity target) {
    PrefabHost host = edit_prefab_host(action->document);
    Applier applier = {.from = host.world, .instance = edit_instance_of(action, target)};
    if (!applier.instance.index) {
        return false;
    }
    applier.source = prefab_source_of(host.world, target);
    applier.whole = edit_is_node(host.world, target) && !action->command->component &&
                    orr_entity_equal(target, applier.instance);
    const char *path = prefab_source_path(host.world, host.project, applier.source);
    if (import_is_needed(path) || asset_vfs_package_of(asset_project_vfs(host.project), path)) {
        return orr_fail(action->error, "%s: is imported or packaged, so Orrery can't change it",
                        path);
    }
    catch_up(&host, applier.source, path);
    gather(&applier, action->command, target);
    edit_dependents_find(action->document->dependents, &(EntityArray){&applier.instance, 1},
                         &applier.dependents);
    bool done = applier.overrides.count
                    ? edit_write_file(action, path, path, 0, apply_to_source, &applier)
                    : action->targets.count > 1 || edit_refuse(host.world, target, action->error,
                                                               "has no override to apply");
    if (done && applier.overrides.count) {
        edit_journal_lose_base(action->document->journal);
        drop_applied(host.world, &applier);
        prefab_update(&host, &applier.source, 1);
    }
    base_array_free(&applier.overrides);
    base_array_free(&applier.parts);
    base_array_free(&applier.dependents);
    return done;
}

bool edit_run_apply(EditAction *action) {
    bool done = true;
    BASE_EACH (target, &action->targets) {
        done = done && (!orr_entity_alive(action->world, *target) || apply(action, *target));
    }
    return done;
}
