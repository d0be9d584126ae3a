/// Operations that write another file. Each opens that as a document, and edits it as any other.
#include "base/disk.h"
#include "base/path.h"
#include "edit/action.h"
#include "edit/graft.h"
#include "import/import.h"
#include "prefab/mirror.h"
#include "prefab/overrides.h"
#include "prefab/parts.h"
#include "world/field.h"

bool edit_export(EditDocument *document, const char *path, OrrError *error) {
    BASE_ASSERT(path);
    FileInfo info = base_file_info(path);
    if (document->path && info.exists &&
        base_file_same_version(info, base_file_info(document->path))) {
        return orr_fail(error, "%s: is the scene's own file, so export to another", path);
    }
    bool done = prefab_export(document->file, document->world, document->project, path, error);
    scene_transforms_update(document->transforms);
    return done;
}

/// Opens `from`, or with NULL starts afresh, runs an operation on it, and saves it as `path`.
/// `seed` is as in EditDocumentDesc.
static bool write_file(const EditAction *action, const char *from, const char *path, uint64_t seed,
                       bool (*run)(EditAction *action), void *user) {
    EditDocumentDesc desc = {.path = from,
                             .registry = orr_world_registry(action->world),
                             .jobs = world_jobs(action->world),
                             .project = action->document->project,
                             .seed = seed};
    EditDocument *other = edit_document_open(&desc, action->error);
    bool done = other &&
                edit_perform(other, &(EditCommand){.value = user}, &(EditOperation){.run = run},
                             action->error) &&
                edit_document_save(other, path, false, action->error);
    edit_document_close(other);
    return done;
}

static void graft_dependents(EditGraft *graft, const EntityArray *dependents) {
    BASE_EACH (dependent, dependents) {
        edit_graft_dependent(graft, *dependent);
    }
}

// Making a prefab.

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
    graft_dependents(&graft, &maker->dependents);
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
    bool done = write_file(action, NULL, path, seed, fill_prefab, &maker);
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

// Applying overrides.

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
    graft_dependents(graft, &applier->dependents);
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
                    ? write_file(action, path, path, 0, apply_to_source, &applier)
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
