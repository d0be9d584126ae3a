#include "level/level.h"

#include "base/blob.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/profile.h"
#include "scene/bounds.h"
#include "scene/library.h"
#include "world/field.h"
#include "world/reference.h"

typedef struct Running {
    const LevelGenerator *generator;
    WorldWatch *watch;
    void *state;
} Running;

struct Level {
    OrrWorld *world;
    BASE_ARRAY(Running) running;
    WorldWatch *generated, *sources;
    WorldWatch *outputs; ///< Meshes and colliders. NULL until there is a generated model.
    // Entries are only ever added, and are checked against the world when they are used.
    Map models;      ///< By slot_key.
    Map slot_counts; ///< By the source's index.
    Map makers;      ///< From a model's index to its source's.
    // The generated models that something other than their source has referred to.
    Map lent;     ///< From handle to id.
    Map lent_ids; ///< Those ids.
};

Level *level_create(OrrWorld *world) {
    Level *level = BASE_NEW(MEMORY_WORLD, Level);
    level->world = world;
    level->generated = world_watch_create(world, &(WorldWatchDesc){{SCENE_GENERATED}});
    WorldWatchDesc sources = {0};
    for (size_t i = 0; level_generators[i]; i++) {
        const LevelGenerator *generator = level_generators[i];
        WorldWatchDesc desc = {0};
        for (size_t j = 0; j < ORR_COUNT(generator->components); j++) {
            desc.components[j] = generator->components[j];
        }
        sources.components[i] = generator->components[0];
        base_array_push(&level->running,
                        (Running){generator, world_watch_create(world, &desc),
                                  base_alloc(MEMORY_WORLD, generator->state_size)});
    }
    level->sources = world_watch_create(world, &sources);
    return level;
}

void level_destroy(Level *level) {
    if (!level) {
        return;
    }
    BASE_EACH (running, &level->running) {
        if (running->generator->destroy) {
            running->generator->destroy(running->state);
        }
        world_watch_destroy(running->watch);
        base_free(running->state);
    }
    base_array_free(&level->running);
    world_watch_destroy(level->generated);
    world_watch_destroy(level->sources);
    world_watch_destroy(level->outputs);
    base_map_free(&level->lent);
    base_map_free(&level->lent_ids);
    base_map_free(&level->makers);
    base_map_free(&level->models);
    base_map_free(&level->slot_counts);
    base_free(level);
}

OrrWorld *level_world(const Level *level) {
    return level->world;
}

void *level_state(const Level *level, const LevelGenerator *generator) {
    BASE_EACH (running, &level->running) {
        if (running->generator == generator) {
            return running->state;
        }
    }
    return NULL;
}

bool level_includes(const Level *level, OrrEntity entity) {
    return entity.index &&
           world_is_within(level->world, entity, scene_library(level->world, SCENE_SCENES));
}

OrrId level_derive_id(const Level *level, OrrEntity owner, uint64_t what) {
    OrrId id = base_hash_mix(base_hash_mix(orr_entity_id(level->world, owner)) + what);
    return id <= SCENE_LAST_RESERVED_ID || orr_entity_find(level->world, id).index ? 0 : id;
}

static uint64_t slot_key(uint32_t source, uint32_t slot) {
    return (uint64_t)source << 32 | slot;
}

static OrrEntity model_at(const Level *level, uint32_t source, uint32_t slot) {
    const uint64_t *found = base_map_find(&level->models, slot_key(source, slot));
    return found ? world_key_entity(*found) : ORR_NO_ENTITY;
}

static void note_model(Level *level, OrrEntity model) {
    enum { MOST_SLOTS = 1 << 20 };
    const SceneGenerated *generated = orr_entity_get(level->world, model, SCENE_GENERATED);
    if (generated && orr_entity_alive(level->world, generated->source) &&
        generated->slot < MOST_SLOTS) {
        uint32_t source = generated->source.index;
        const uint64_t *count = base_map_find(&level->slot_counts, source);
        base_map_put(&level->slot_counts, source,
                     BASE_MAX(count ? *count : 0, generated->slot + 1));
        base_map_put(&level->models, slot_key(source, generated->slot), world_entity_key(model));
        base_map_put(&level->makers, model.index, source);
    }
}

/// Whether it is the document's, and not a prefab's.
static bool is_own(const Level *level, OrrEntity model) {
    return orr_entity_equal(orr_entity_parent(level->world, model),
                            scene_library(level->world, SCENE_MODELS));
}

/// Whether another model already fills the slot that this one names.
static bool is_copy(const Level *level, OrrEntity model) {
    const SceneGenerated *own = orr_entity_get(level->world, model, SCENE_GENERATED);
    OrrEntity other = own ? model_at(level, own->source.index, own->slot) : ORR_NO_ENTITY;
    const SceneGenerated *others = orr_entity_get(level->world, other, SCENE_GENERATED);
    return others && !orr_entity_equal(other, model) && is_own(level, model) &&
           is_own(level, other) && orr_entity_equal(others->source, own->source) &&
           others->slot == own->slot;
}

static bool is_source(const Level *level, OrrEntity entity) {
    BASE_EACH (running, &level->running) {
        if (orr_entity_get(level->world, entity, running->generator->components[0])) {
            return true;
        }
    }
    return false;
}

/// Destroys the models that were made for a source which is no longer at this index.
static void drop_orphans(Level *level, uint32_t index) {
    OrrWorld *world = level->world;
    const uint64_t *count = base_map_find(&level->slot_counts, index);
    for (uint32_t slot = 0; count && slot < *count; slot++) {
        OrrEntity model = model_at(level, index, slot);
        const SceneGenerated *generated = orr_entity_get(world, model, SCENE_GENERATED);
        if (!generated || is_source(level, generated->source) ||
            orr_entity_get(world, model, SCENE_PREFAB_PART)) {
            continue;
        }
        const SceneMesh *mesh = orr_entity_get(world, generated->source, SCENE_MESH);
        if (mesh && orr_entity_equal(mesh->model, model)) {
            orr_entity_remove(world, generated->source, SCENE_MESH);
        }
        orr_entity_destroy(world, model);
    }
}

static void follow_sources(Level *level) {
    WorldMarks marks = world_watch_take(level->sources);
    for (size_t i = 0; i < marks.count; i++) {
        drop_orphans(level, marks.indices[i]);
    }
}

/// Has the entity at this index looked at again, if it is a source.
static void remind(Level *level, uint32_t index) {
    OrrEntity entity = world_entity_at(level->world, index);
    BASE_EACH (running, &level->running) {
        if (orr_entity_get(level->world, entity, running->generator->components[0])) {
            world_watch_mark(running->watch, &index, 1);
        }
    }
}

static void lend(Level *level, OrrEntity model) {
    OrrId id = orr_entity_id(level->world, model);
    base_map_put(&level->lent, world_entity_key(model), id);
    base_map_put(&level->lent_ids, id, true);
}

/// Takes the marks of meshes and colliders, and notes the generated models that they borrow.
static WorldMarks take_outputs(Level *level) {
    WorldMarks marks = level->outputs ? world_watch_take(level->outputs) : (WorldMarks){0};
    EntityArray models = {0};
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity user = world_entity_at(level->world, marks.indices[i]);
        models.count = 0;
        world_component_references(level->world, user, SCENE_MESH, &models);
        world_component_references(level->world, user, SCENE_COLLIDER, &models);
        BASE_EACH (model, &models) {
            const SceneGenerated *generated = orr_entity_get(level->world, *model, SCENE_GENERATED);
            if (generated && !orr_entity_equal(generated->source, user) && is_own(level, *model)) {
                lend(level, *model);
            }
        }
    }
    base_array_free(&models);
    return marks;
}

/// A source that loses its model, or is given another, is put right now, as opening it would.
static void follow_outputs(Level *level) {
    WorldMarks marks = world_watch_take(level->generated);
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity model = world_entity_at(level->world, marks.indices[i]);
        const uint64_t *maker = base_map_find(&level->makers, marks.indices[i]);
        if (maker && !orr_entity_get(level->world, model, SCENE_GENERATED)) {
            remind(level, (uint32_t)*maker);
        }
        if (is_copy(level, model)) {
            orr_entity_remove(level->world, model, SCENE_GENERATED); // It is the user's now.
        }
        note_model(level, model);
    }
    marks = take_outputs(level);
    for (size_t i = 0; i < marks.count; i++) {
        remind(level, marks.indices[i]);
    }
}

/// What the generators have just written is right.
static void trust_outputs(Level *level) {
    if (!level->outputs && level->makers.count) {
        level->outputs =
            world_watch_create(level->world, &(WorldWatchDesc){{SCENE_MESH, SCENE_COLLIDER}});
    }
    take_outputs(level);
}

void level_update(Level *level) {
    Zone zone = base_zone_begin("level");
    follow_sources(level);
    follow_outputs(level);
    BASE_EACH (running, &level->running) {
        running->generator->update(level, running->state, world_watch_take(running->watch));
    }
    follow_sources(level); // A generator may have destroyed sources of its own making.
    trust_outputs(level);
    base_zone_end(zone);
}

bool level_model_is_current(const Level *level, OrrEntity source, OrrEntity model, uint64_t stamp) {
    const SceneGenerated *generated = orr_entity_get(level->world, model, SCENE_GENERATED);
    return generated && ((uint64_t)generated->stamp_high << 32 | generated->stamp_low) == stamp &&
           (orr_entity_equal(generated->source, source) || !is_own(level, model));
}

static void set_if_changed(OrrWorld *world, OrrEntity entity, OrrValue value) {
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), value.component);
    const void *old = orr_entity_get(world, entity, value.component);
    bool same = old;
    for (uint32_t i = 0; same && i < desc->field_count; i++) {
        same = world_field_equal(&desc->fields[i], old, value.data);
    }
    if (!same) {
        orr_entity_set(world, entity, value.component, value.data);
    }
}

static OrrEntity successor(void *user, OrrEntity target) {
    const Level *level = user;
    const OrrId *id = target.index ? base_map_find(&level->lent, world_entity_key(target)) : NULL;
    OrrEntity latest = id ? orr_entity_find(level->world, *id) : ORR_NO_ENTITY;
    return latest.index ? latest : target;
}

/// A model that is made again has its old id, so a journal or a game would take it for the same
/// one. So does whatever borrowed it.
static void lend_again(Level *level, OrrEntity model) {
    EntityArray users = {0};
    world_collect(level->world, SCENE_MESH, &users);
    world_collect(level->world, SCENE_COLLIDER, &users);
    BASE_EACH (user, &users) {
        world_remap_references(level->world, *user, successor, level);
    }
    base_array_free(&users);
    lend(level, model);
}

static OrrEntity create_model(Level *level, OrrEntity source, uint32_t slot) {
    const SceneName *name = orr_entity_get(level->world, source, SCENE_NAME);
    OrrValue values[] = {{SCENE_NAME, &(SceneName){name ? name->text : 0}}, {SCENE_MODEL}};
    OrrEntity model = orr_entity_create(
        level->world, &(OrrEntityDesc){level_derive_id(level, source, slot),
                                       scene_library(level->world, SCENE_MODELS), .values = values,
                                       .value_count = ORR_COUNT(values)});
    if (base_map_find(&level->lent_ids, orr_entity_id(level->world, model))) {
        lend_again(level, model);
    }
    return model;
}

OrrEntity level_set_model(Level *level, OrrEntity source, uint32_t slot, uint64_t stamp,
                          const ScenePrimitive *primitives, size_t count) {
    OrrWorld *world = level->world;
    OrrEntity model = model_at(level, source.index, slot);
    const SceneGenerated *old = orr_entity_get(world, model, SCENE_GENERATED);
    if (!old || !orr_entity_equal(old->source, source)) {
        model = ORR_NO_ENTITY;
        if (old) {
            drop_orphans(level, source.index); // It has the index of a source just destroyed.
        }
    }
    if (count == 0) {
        orr_entity_destroy(world, model);
        return ORR_NO_ENTITY;
    }
    model = model.index ? model : create_model(level, source, slot);
    SceneGenerated generated = {source, slot, (uint32_t)stamp, (uint32_t)(stamp >> 32)};
    set_if_changed(world, model, (OrrValue){SCENE_GENERATED, &generated});
    note_model(level, model);
    while (orr_entity_child_count(world, model) > count) {
        orr_entity_destroy(world, orr_entity_last_child(world, model));
    }
    OrrEntity child = orr_entity_first_child(world, model);
    for (size_t i = 0; i < count; i++) {
        ScenePrimitive primitive = primitives[i];
        scene_primitive_measure(&primitive);
        OrrValue value = {SCENE_PRIMITIVE, &primitive};
        if (child.index) {
            set_if_changed(world, child, value);
            child = orr_entity_next_sibling(world, child);
        } else {
            orr_entity_create(world, &(OrrEntityDesc){level_derive_id(level, model, i), model,
                                                      .values = &value, .value_count = 1});
        }
    }
    return model;
}
