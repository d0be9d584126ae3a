/// Following the world. A node's state depends on itself and on one thing from its parent: the
/// host that an internal child would have. So a change spreads down only as far as that differs.
#include "base/system.h"
#include "inspect/state.h"
#include "world/registry.h"

#include <math.h>

/// Stands for a host where there is no scene to be in.
#define OUTSIDE ((OrrEntity){UINT32_MAX, 0})

static uint64_t rolled_key(uint32_t host, OrrComponent feature) {
    return (uint64_t)host << 32 | feature;
}

/// What its children inherit.
static OrrEntity host_below(const InspectModel *model, uint32_t index) {
    const Facts *facts = &model->facts.items[index];
    const Node *node = &model->nodes.items[index];
    if (!facts->archetype) {
        return index && index == model->scene.index ? ORR_NO_ENTITY : OUTSIDE;
    }
    return inspect_set_at(model, facts->own)->internal ? node->host
                                                       : (OrrEntity){index, node->generation};
}

static void note_change(InspectModel *model, uint32_t index) {
    if (!model->starting) {
        base_array_push(&model->changed, index);
    }
}

/// Adds an internal of that set to its host's counts, or with a `change` of -1 takes it off.
static void roll_up(InspectModel *model, uint32_t host, uint32_t set, int change) {
    if (!host) {
        return;
    }
    OrrComponent feature = inspect_set_at(model, set)->shown.features[0];
    uint64_t key = rolled_key(host, feature);
    uint64_t *count = base_map_find(&model->rolled_counts, key);
    if (!count) {
        base_map_put(&model->rolled_counts, key, 1);
    }
    bool is_gone = count && (*count += change) == 0;
    if (is_gone) {
        base_map_remove(&model->rolled_counts, key);
    }
    if (!count || is_gone) {
        Facts *facts = &model->facts.items[host];
        facts->rolled = inspect_set_toggle(model, facts->rolled, feature);
    }
    model->nodes.items[host].internals += change;
    note_change(model, host);
}

/// Spelled by hand, since a scan may want a million of them.
static const char *make_label(OrrName name, uint32_t origin, SceneLabel *storage) {
    if (name || !origin) {
        return name ? orr_name_text(name) : "node";
    }
    static const char prefix[] = "node_";
    char *text = storage->text + sizeof storage->text - 1;
    *text = '\0';
    uint32_t number = origin - 1;
    do {
        *--text = (char)('0' + number % 10);
    } while (number /= 10);
    for (size_t i = sizeof prefix - 1; i-- > 0;) {
        *--text = prefix[i];
    }
    return text;
}

const char *inspect_label(const InspectModel *model, uint32_t index, SceneLabel *storage) {
    OrrName name = model->facts.items[index].name;
    return make_label(name, name ? 0 : model->nodes.items[index].origin, storage);
}

/// All that the world now says of an index.
typedef struct Reading {
    Facts facts; ///< But for `rolled`, which is its internals' doing.
    OrrEntity host;
    uint32_t generation, origin;
} Reading;

static Reading read_node(InspectModel *model, OrrEntity entity) {
    const OrrWorld *world = model->world;
    OrrEntity host = host_below(model, orr_entity_parent(world, entity).index);
    if (orr_entity_equal(host, OUTSIDE)) {
        return (Reading){0};
    }
    Reading now = {.facts.own = inspect_set_of_entity(model, entity),
                   .generation = entity.generation};
    const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
    if (name && orr_name_length(name->text)) {
        now.facts.name = name->text;
    } else {
        const SceneOrigin *origin = orr_entity_get(world, entity, SCENE_ORIGIN);
        now.origin = origin ? origin->index + 1 : 0;
    }
    SceneLabel storage;
    now.facts.archetype =
        inspect_classify(model, now.facts.own, make_label(now.facts.name, now.origin, &storage));
    now.host = inspect_set_at(model, now.facts.own)->internal ? host : ORR_NO_ENTITY;
    return now;
}

/// Returns whether its children must be looked at too.
static bool refresh(InspectModel *model, uint32_t index, OrrEntity entity) {
    Facts *facts = &model->facts.items[index];
    Node *node = &model->nodes.items[index];
    Reading now = read_node(model, entity);
    node->pending = false;
    bool replaced = now.generation != node->generation;
    bool rehosted = now.facts.own != facts->own || !orr_entity_equal(now.host, node->host);
    if (!replaced && !rehosted && now.facts.name == facts->name && now.origin == node->origin) {
        return false;
    }
    OrrEntity below = host_below(model, index);
    if (replaced && facts->archetype) {
        inspect_census_announce(model, index, false);
    }
    if (rehosted) {
        roll_up(model, node->host.index, facts->own, -1);
        roll_up(model, now.host.index, now.facts.own, +1);
    }
    inspect_census_move(model, index, *facts, now.facts);
    now.facts.rolled = facts->rolled;
    *facts = now.facts;
    node->host = now.host;
    node->generation = now.generation;
    node->origin = now.origin;
    if (replaced && facts->archetype) {
        node->id = orr_entity_id(model->world, entity);
        node->arrived = (uint32_t)model->revision + 1;
        node->spawned = model->starting || model->rewound ? -INFINITY : model->seconds;
        inspect_census_announce(model, index, true);
    }
    note_change(model, index);
    return !orr_entity_equal(below, host_below(model, index));
}

static void refresh_below(InspectModel *model, OrrEntity root) {
    for (OrrEntity each = orr_entity_first_child(model->world, root); each.index;) {
        bool descend = refresh(model, each.index, each);
        each = (descend ? orr_entity_walk : world_walk_past)(model->world, each, root);
    }
}

/// Marked ancestors go first, or a node that was moved into a new group would seem to leave the
/// scene and come back.
static void follow_mark(InspectModel *model, uint32_t index) {
    while (model->nodes.items[index].pending) {
        base_array_push(&model->ancestors, index);
        index = orr_entity_parent(model->world, world_entity_at(model->world, index)).index;
    }
    while (model->ancestors.count) {
        index = base_array_pop(&model->ancestors);
        OrrEntity entity = world_entity_at(model->world, index);
        if (model->nodes.items[index].pending && refresh(model, index, entity)) {
            refresh_below(model, entity);
        }
    }
}

static void make_room(InspectModel *model) {
    base_array_resize(&model->facts, world_index_limit(model->world));
    base_array_resize(&model->nodes, world_index_limit(model->world));
}

static void follow(InspectModel *model, WorldMarks marks) {
    make_room(model);
    for (size_t i = 0; i < marks.count; i++) {
        model->nodes.items[marks.indices[i]].pending = true;
    }
    for (size_t i = 0; i < marks.count; i++) {
        follow_mark(model, marks.indices[i]);
    }
}

static void forget(InspectModel *model) {
    base_arena_free(&model->arena);
    base_array_free(&model->features);
    base_array_free(&model->sets);
    base_map_free(&model->sets_by_hash);
    base_map_free(&model->sets_by_table);
    base_map_free(&model->set_edges);
    base_array_free(&model->archetypes);
    base_array_free(&model->ranked);
    base_map_free(&model->inferred);
    base_array_free(&model->families);
    base_array_free(&model->facts);
    base_array_free(&model->nodes);
    base_map_free(&model->rolled_counts);
    base_array_free(&model->varied);
    model->counts = (InspectCounts){0};
}

static void start_afresh(InspectModel *model) {
    inspect_features_build(model);
    inspect_archetypes_build(model);
    make_room(model);
    refresh_below(model, model->scene);
    for (uint32_t index = 1; model->watches.count && index < model->facts.count; index++) {
        base_array_push(&model->changed, index);
    }
    model->stale = model->file.is_new = false;
    model->epoch++;
}

void inspect_model_update(InspectModel *model) {
    uint32_t registry_revision = world_registry_revision(orr_world_registry(model->world));
    model->stale |= registry_revision != model->registry_revision;
    if (!model->stale && world_version(model->world) == model->world_version) {
        return;
    }
    WorldMarks marks = world_watch_take(model->marks);
    OrrEntity scene = scene_active(model->world);
    model->starting = model->stale || !orr_entity_equal(scene, model->scene);
    model->scene = scene;
    model->registry_revision = registry_revision;
    model->world_version = world_version(model->world);
    model->marks_taken += marks.count;
    model->seconds = (float)(base_time_now() - model->birth);
    if (model->starting) {
        forget(model);
    }
    inspect_census_begin(model);
    if (model->starting) {
        start_afresh(model);
    } else {
        follow(model, marks);
    }
    inspect_census_end(model);
    model->revision += model->starting || model->changed.count;
    BASE_EACH (watch, &model->watches) {
        world_watch_mark(*watch, model->changed.items, model->changed.count);
    }
    model->changed.count = 0;
}

InspectModel *inspect_model_create(OrrWorld *world, const char *path) {
    InspectModel *model = BASE_NEW(MEMORY_EDITOR, InspectModel);
    model->world = world;
    model->marks = world_watch_create(
        world, &(WorldWatchDesc){{SCENE_NAME, SCENE_ORIGIN}, .hierarchy = true, .structure = true});
    model->arena.tag = model->facts.tag = model->nodes.tag = MEMORY_EDITOR;
    model->changed.tag = model->rolled_counts.tag = MEMORY_EDITOR;
    model->birth = base_time_now();
    model->stale = true;
    inspect_file_open(&model->file, path);
    inspect_model_update(model);
    return model;
}

void inspect_model_destroy(InspectModel *model) {
    if (!model) {
        return;
    }
    BASE_ASSERT(model->watches.count == 0);
    forget(model);
    inspect_file_close(&model->file);
    world_watch_destroy(model->marks);
    base_array_free(&model->watches);
    base_array_free(&model->changed);
    base_array_free(&model->ancestors);
    base_free(model);
}

WorldWatch *inspect_watch_create(InspectModel *model) {
    WorldWatch *watch = world_watch_create(model->world, &(WorldWatchDesc){0});
    base_array_push(&model->watches, watch);
    return watch;
}

void inspect_watch_destroy(InspectModel *model, WorldWatch *watch) {
    for (size_t i = 0; watch && i < model->watches.count; i++) {
        if (model->watches.items[i] == watch) {
            base_array_remove(&model->watches, i);
        }
    }
    world_watch_destroy(watch);
}

// Reading

OrrWorld *inspect_world(const InspectModel *model) {
    return model->world;
}

uint64_t inspect_revision(const InspectModel *model) {
    return model->revision;
}

uint32_t inspect_epoch(const InspectModel *model) {
    return model->epoch;
}

/// Zero, where there is nothing, unless the model has that very entity.
static uint32_t index_of(const InspectModel *model, OrrEntity entity) {
    bool known = entity.generation && entity.index < model->nodes.count &&
                 model->nodes.items[entity.index].generation == entity.generation;
    return known ? entity.index : 0;
}

InspectRole inspect_role(const InspectModel *model, OrrEntity entity) {
    const Facts *facts = &model->facts.items[index_of(model, entity)];
    if (!facts->archetype) {
        return INSPECT_OUTSIDE;
    }
    return inspect_set_at(model, facts->own)->internal ? INSPECT_INTERNAL : INSPECT_PRIMARY;
}

const InspectSet *inspect_own(const InspectModel *model, OrrEntity entity) {
    return &inspect_set_at(model, model->facts.items[index_of(model, entity)].own)->shown;
}

const InspectSet *inspect_rolled(const InspectModel *model, OrrEntity entity) {
    return &inspect_set_at(model, model->facts.items[index_of(model, entity)].rolled)->shown;
}

uint32_t inspect_rolled_count(const InspectModel *model, OrrEntity entity, OrrComponent feature) {
    uint32_t index = index_of(model, entity);
    if (!feature) {
        return model->nodes.items[index].internals;
    }
    const uint64_t *count = base_map_find(&model->rolled_counts, rolled_key(index, feature));
    return count ? (uint32_t)*count : 0;
}

OrrEntity inspect_host(const InspectModel *model, OrrEntity entity) {
    return model->nodes.items[index_of(model, entity)].host;
}

double inspect_age(const InspectModel *model, OrrEntity entity) {
    uint32_t index = index_of(model, entity);
    if (!index) {
        return INFINITY;
    }
    double age = base_time_now() - model->birth - (double)model->nodes.items[index].spawned;
    return BASE_MAX(age, 0);
}

uint32_t inspect_archetype_of(const InspectModel *model, OrrEntity entity) {
    return model->facts.items[index_of(model, entity)].archetype;
}
