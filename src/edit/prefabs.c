/// Operations on instances that write no file.
#include "base/path.h"
#include "base/shortage.h"
#include "edit/action.h"
#include "edit/check.h"
#include "prefab/overrides.h"
#include "prefab/unpack.h"

PrefabHost edit_prefab_host(const EditDocument *document) {
    return (PrefabHost){document->world, document->project, edit_document_path(document)};
}

bool edit_run_instantiate(EditAction *action) {
    const EditCommand *command = action->command;
    BASE_ASSERT(command->text);
    OrrName name = command->name ? orr_name(command->name)
                                 : edit_name_after_file(action->document->names, command->text);
    OrrEntity node =
        edit_check_name(name, action->error) ? edit_place_node(action, name) : ORR_NO_ENTITY;
    PrefabHost host = edit_prefab_host(action->document);
    const char *blamed = base_shortage_blame(command->text);
    bool done = node.index && prefab_instantiate(&host, node, command->text, action->error);
    base_shortage_blame(blamed);
    return done;
}

OrrEntity edit_instance_of(const EditAction *action, OrrEntity target) {
    OrrEntity instance = prefab_instance_of(action->world, target);
    if (!instance.index) {
        edit_refuse(action->world, target, action->error, "is not from a prefab");
    }
    return instance;
}

static bool can_unpack(const EditAction *action, OrrEntity target) {
    const OrrWorld *world = action->world;
    if (!edit_is_node(world, target) || !edit_instance_of(action, target).index) {
        return edit_refuse(world, target, action->error, "is not an instance of a prefab");
    }
    const OrrBlob *lack = prefab_source_lack(world, prefab_source_of(world, target));
    return !lack || edit_refuse(world, target, action->error, "can't be unpacked: %s",
                                (const char *)orr_blob_data(lack));
}

bool edit_run_unpack(EditAction *action) {
    BASE_EACH (target, &action->targets) {
        if (!can_unpack(action, *target)) {
            return false;
        }
    }
    BASE_EACH (target, &action->targets) {
        OrrEntity instance = prefab_instance_of(action->world, *target);
        if (instance.index) {
            prefab_unpack(action->world, instance);
        }
    }
    return true;
}

bool edit_run_revert(EditAction *action) {
    const EditCommand *command = action->command;
    OrrWorld *world = action->world;
    EntityArray dependents = {0};
    edit_dependents_find(action->document->dependents, &action->targets, &dependents);
    bool done = true;
    for (size_t i = 0; done && i < action->targets.count; i++) {
        OrrEntity target = action->targets.items[i];
        if (!orr_entity_alive(world, target)) {
            continue;
        }
        OrrEntity instance = edit_instance_of(action, target);
        PrefabScope scope = {command->index ? (uint32_t)command->index
                                            : prefab_key_of(world, target),
                             command->component, command->field, command->on};
        done = instance.index &&
               (scope.key || !scope.component ||
                edit_refuse(world, target, action->error, "has values of its own, not overrides"));
        if (done) {
            prefab_revert(world, instance, scope);
        }
    }
    edit_drop_orphans(world, &dependents);
    base_array_free(&dependents);
    return done;
}

static void find_stale(EditDocument *document, bool retries, EntityArray *stale) {
    PrefabHost host = edit_prefab_host(document);
    EntityArray sources = {0};
    prefab_list_sources(host.world, &sources);
    BASE_EACH (source, &sources) {
        const ScenePrefabSource *value = orr_entity_get(host.world, *source, SCENE_PREFAB_SOURCE);
        OrrName digest = prefab_disk_digest(&host, *source);
        const uint64_t *failed =
            base_map_find(&document->prefab_watch.failed, orr_entity_id(host.world, *source));
        if (digest != value->digest && (retries || !failed || *failed != digest + 1)) {
            base_array_push(stale, *source);
        }
    }
    base_array_free(&sources);
}

/// Without targets, it looks at the disk again and takes every source that differs.
bool edit_run_update_prefabs(EditAction *action) {
    PrefabHost host = edit_prefab_host(action->document);
    if (!action->targets.count) {
        asset_catalog_refresh(asset_project_catalog(host.project), NULL);
        find_stale(action->document, true, &action->targets);
    }
    prefab_update(&host, action->targets.items, action->targets.count);
    if (action->targets.count) {
        edit_journal_lose_base(action->document->journal);
    }
    return true;
}

void edit_prefabs_update(EditDocument *document, const EntityArray *stale) {
    PrefabHost host = edit_prefab_host(document);
    Arena arena = {0};
    const char *name =
        base_path_name(prefab_source_path(host.world, host.project, stale->items[0]));
    EditCommand command = {EDIT_UPDATE_PREFABS, stale->items, stale->count};
    command.label = stale->count == 1
                        ? base_arena_format(&arena, "Update %s", name)
                        : base_arena_format(&arena, "Update %zu prefabs", stale->count);
    OrrName *digests = BASE_ARENA_NEW(&arena, OrrName, stale->count);
    for (size_t i = 0; i < stale->count; i++) {
        digests[i] = prefab_disk_digest(&host, stale->items[i]);
    }
    bool was_modified = edit_document_modified(document);
    edit_execute_logged(document, &command);
    for (size_t i = 0; i < stale->count; i++) {
        const ScenePrefabSource *value =
            orr_entity_get(host.world, stale->items[i], SCENE_PREFAB_SOURCE);
        base_map_put(&document->prefab_watch.failed, orr_entity_id(host.world, stale->items[i]),
                     value->digest == digests[i] ? 0 : digests[i] + 1);
    }
    // Opening the file now would give just this.
    if (!was_modified) {
        edit_history_mark_saved(document->history);
        edit_journal_restart(document->journal, document->path, document->source);
    }
    base_arena_free(&arena);
}

void edit_prefabs_refresh(EditDocument *document) {
    EditPrefabWatch *watch = &document->prefab_watch;
    const EditHistory *history = document->history;
    uint64_t revision = asset_catalog_revision(asset_project_catalog(document->project));
    bool can_redo = edit_history_position(history) < edit_history_count(history);
    bool is_due = revision != watch->revision || (watch->undone && !can_redo);
    watch->undone = watch->undone || can_redo;
    if (!is_due || edit_history_is_open(history)) {
        return;
    }
    watch->revision = revision;
    watch->undone = can_redo;
    EntityArray stale = {0};
    find_stale(document, false, &stale);
    if (stale.count) {
        edit_prefabs_update(document, &stale);
    }
    base_array_free(&stale);
}
