/// Applying records to a world.
#include "base/hash.h"
#include "world/reference.h"
#include "world/store.h"
#include "world/wire_reader.h"

WireReader *world_wire_reader_create(OrrWorld *world) {
    WireReader *reader = BASE_NEW(MEMORY_DELTAS, WireReader);
    reader->world = world;
    reader->refused = PIECE_RECORDS;
    return reader;
}

void world_wire_reader_allow(WireReader *reader, uint32_t flags) {
    reader->flags |= flags;
}

void world_wire_reader_destroy(WireReader *reader) {
    BASE_EACH (blob, &reader->blobs) {
        orr_blob_release(*blob);
    }
    BASE_EACH (kept, &reader->kept) {
        world_value_release(kept->desc, kept->value);
    }
    base_array_free(&reader->holders);
    base_array_free(&reader->strings);
    base_array_free(&reader->schemas);
    base_array_free(&reader->columns);
    base_array_free(&reader->blobs);
    base_array_free(&reader->kept);
    base_map_free(&reader->blob_indices);
    base_map_free(&reader->kept_indices);
    base_map_free(&reader->entities);
    base_map_free(&reader->ids);
    base_map_free(&reader->written);
    base_arena_free(&reader->arena);
    base_free(reader);
}

void world_wire_bind(WireReader *reader, OrrId id, OrrEntity entity) {
    reader->rebound = reader->rebound || base_map_find(&reader->entities, id);
    reader->renamed = reader->renamed || orr_entity_id(reader->world, entity) != id;
    base_map_put(&reader->entities, id, world_entity_key(entity));
    base_map_put(&reader->ids, world_entity_key(entity), id);
}

OrrEntity world_wire_entity(const WireReader *reader, OrrId id) {
    if (allows(reader, WIRE_LIVE)) {
        return orr_entity_find(reader->world, id);
    }
    const uint64_t *key = id ? base_map_find(&reader->entities, id) : NULL;
    OrrEntity entity = key ? world_key_entity(*key) : ORR_NO_ENTITY;
    return orr_entity_alive(reader->world, entity) ? entity : ORR_NO_ENTITY;
}

OrrId world_wire_id(const WireReader *reader, OrrEntity entity) {
    const OrrId *id = entity.index ? base_map_find(&reader->ids, world_entity_key(entity)) : NULL;
    return id ? *id : 0;
}

static OrrEntity take_living(WireReader *reader, bool optional) {
    OrrId id = take_word(reader);
    OrrEntity entity = world_wire_entity(reader, id);
    bool is_missing = !entity.index && (id || !optional);
    if (is_missing && allows(reader, WIRE_LIVE)) {
        reader->misses.entities++;
    } else if (is_missing) {
        orr_fail(fault(reader), "there is no entity #%" PRIx64, id);
    }
    return entity;
}

static OrrEntity create(WireReader *reader, OrrId id, WorldPlace place) {
    bool keeps_id = !reader->renamed && !orr_entity_find(reader->world, id).index;
    OrrEntity entity = orr_entity_create(
        reader->world, &(OrrEntityDesc){keeps_id ? id : 0, place.parent, place.before});
    world_wire_bind(reader, id, entity);
    return entity;
}

/// An id that hasn't been seen gets a dead handle of its own, for world_wire_finish to replace.
OrrEntity world_wire_take_reference(WireReader *reader) {
    OrrId id = take_word(reader);
    if (id && allows(reader, WIRE_LIVE)) {
        OrrEntity target = orr_entity_find(reader->world, id);
        if (target.index) {
            return target;
        }
        reader->stood_in = true;
    }
    if (id && !base_map_find(&reader->entities, id)) {
        orr_entity_destroy(reader->world, create(reader, id, (WorldPlace){0}));
    }
    return id ? world_key_entity(*base_map_find(&reader->entities, id)) : ORR_NO_ENTITY;
}

static WorldPlace take_place(WireReader *reader) {
    WorldPlace place = {.parent = take_living(reader, true)};
    bool is_live = allows(reader, WIRE_LIVE);
    place.before =
        is_live ? world_wire_entity(reader, take_word(reader)) : take_living(reader, true);
    OrrEntity parent = orr_entity_parent(reader->world, place.before);
    bool fits = !place.before.index || (parent.index && orr_entity_equal(parent, place.parent));
    if (!fits && is_live) {
        place.before = ORR_NO_ENTITY;
    } else if (!fits) {
        orr_fail(fault(reader), "an entity is put ahead of one that is not its sibling");
    }
    return place;
}

/// Whether the next record is of that kind, and about that entity.
static bool comes_next(const WireReader *reader, WireRecord kind, OrrId id) {
    return !reader->failed && (size_t)(reader->end - reader->cursor) > sizeof id &&
           reader->cursor[0] == kind && memcmp(reader->cursor + 1, &id, sizeof id) == 0;
}

static void take_set(WireReader *reader, Schema *schema, const void *old) {
    if (schema->last_writer != reader->writer) {
        world_wire_note_write(reader, schema);
    }
    world_wire_take_value(reader, schema, old);
}

/// Gathers the values that follow, so that the entity goes straight to its table. A game often sets
/// a component again at once, and only the outcome is stored.
static void create_whole(WireReader *reader, OrrId id, WorldPlace place) {
    OrrValue values[16];
    uint32_t count = 0;
    reader->stood_in = false;
    while (count < ORR_COUNT(values) && comes_next(reader, WIRE_SET, id)) {
        const uint8_t *record = reader->cursor;
        take_bytes(reader, 1 + sizeof id);
        Schema *schema = world_wire_take_schema(reader);
        if (!schema || !schema->component) {
            reader->cursor = record;
            break;
        }
        uint32_t known = 0;
        while (known < count && values[known].component != schema->component) {
            known++;
        }
        take_set(reader, schema, known < count ? values[known].data : NULL);
        values[known] = (OrrValue){schema->component, schema->value};
        count += known == count;
    }
    if (!reader->failed) {
        OrrEntity entity = orr_entity_create(
            reader->world, &(OrrEntityDesc){id, place.parent, place.before, values, count});
        if (reader->stood_in) {
            base_array_push(&reader->holders, entity);
        }
    }
}

static void read_create(WireReader *reader) {
    OrrId id = take_word(reader);
    size_t misses = reader->misses.entities;
    WorldPlace place = take_place(reader);
    if (id && allows(reader, WIRE_LIVE)) {
        OrrEntity entity = orr_entity_find(reader->world, id);
        bool has_place = !reader->failed && reader->misses.entities == misses;
        if (has_place && entity.index) {
            orr_entity_move(reader->world, entity, place.parent, place.before);
        } else if (has_place) {
            create_whole(reader, id, place);
        }
        return;
    }
    if (!id || world_wire_entity(reader, id).index) {
        orr_fail(fault(reader), "entity #%" PRIx64 " is created twice", id);
    }
    if (!reader->failed) {
        create(reader, id, place);
    }
}

static void read_move(WireReader *reader) {
    size_t misses = reader->misses.entities;
    OrrEntity entity = take_living(reader, false);
    WorldPlace place = take_place(reader);
    if (!reader->failed && reader->misses.entities == misses &&
        !orr_entity_move(reader->world, entity, place.parent, place.before) &&
        !allows(reader, WIRE_LIVE)) {
        orr_fail(fault(reader), "an entity is moved into itself");
    }
}

static uint64_t kept_key(const WireReader *reader, OrrEntity entity, const Schema *schema) {
    return base_hash_mix(world_wire_id(reader, entity) + base_hash_mix(schema->component)) | 1;
}

/// Likewise, removals that lead up to a destruction need no table changes of their own.
static bool skip_to_destruction(WireReader *reader, OrrId id) {
    const uint8_t *start = reader->cursor;
    while (comes_next(reader, WIRE_REMOVE, id)) {
        take_bytes(reader, 1 + sizeof id);
        world_wire_take_schema(reader);
    }
    bool is_destroyed = comes_next(reader, WIRE_DESTROY, id);
    reader->cursor = is_destroyed ? reader->cursor : start;
    return is_destroyed;
}

static void remove_component(WireReader *reader, OrrEntity entity, const Schema *schema) {
    if (allows(reader, WIRE_LIVE)) {
        if (!entity.index || !skip_to_destruction(reader, orr_entity_id(reader->world, entity))) {
            orr_entity_remove(reader->world, entity, schema->component);
        }
        return;
    }
    const void *value = orr_entity_get(reader->world, entity, schema->component);
    if (value && (schema->desc->flags & ORR_COMPONENT_LOCAL)) {
        Kept kept = {schema->desc, base_arena_copy(&reader->arena, value, schema->desc->size)};
        world_value_retain(kept.desc, kept.value);
        base_map_put(&reader->kept_indices, kept_key(reader, entity, schema), reader->kept.count);
        base_array_push(&reader->kept, kept);
    }
    orr_entity_remove(reader->world, entity, schema->component);
}

Schema *world_wire_take_schema(WireReader *reader) {
    uint64_t number = take_number(reader);
    if (reader->failed || number == 0 || number > reader->schemas.count) {
        orr_fail(fault(reader), "schema %" PRIu64 " is not defined", number);
        return NULL;
    }
    return &reader->schemas.items[number - 1];
}

static void read_component(WireReader *reader, WireRecord kind) {
    OrrEntity entity = take_living(reader, false);
    Schema *schema = world_wire_take_schema(reader);
    if (!schema) {
        return;
    }
    if (!schema->component) {
        if (kind == WIRE_SET) {
            world_wire_take_value(reader, schema, NULL);
        }
    } else if (kind == WIRE_REMOVE) {
        remove_component(reader, entity, schema);
    } else if (kind == WIRE_RESTORE) {
        const uint64_t *kept =
            base_map_find(&reader->kept_indices, kept_key(reader, entity, schema));
        if (kept) {
            orr_entity_set(reader->world, entity, schema->component,
                           reader->kept.items[*kept].value);
        }
    } else {
        reader->stood_in = false;
        take_set(reader, schema, orr_entity_get(reader->world, entity, schema->component));
        if (reader->stood_in) {
            base_array_push(&reader->holders, entity);
        }
        if (!reader->failed) {
            orr_entity_set(reader->world, entity, schema->component, schema->value);
        }
    }
}

WireRecord world_wire_take_kind(WireReader *reader) {
    uint64_t number = take_number(reader);
    if (number < WIRE_RECORD_COUNT && (number == WIRE_BEGIN) != reader->begun &&
        !(reader->refused >> number & 1)) {
        return (WireRecord)number;
    }
    orr_fail(fault(reader), "a record of kind %" PRIu64 " doesn't belong here", number);
    return WIRE_RECORD_COUNT;
}

static void read_record(WireReader *reader) {
    WireRecord kind = world_wire_take_kind(reader);
    switch (kind) {
    case WIRE_BEGIN:
    case WIRE_STRING:
    case WIRE_BLOB:
    case WIRE_SCHEMA:
        world_wire_read_definition(reader, kind);
        break;
    case WIRE_WRITER:
        reader->writer = take_string(reader);
        break;
    case WIRE_CREATE:
        read_create(reader);
        break;
    case WIRE_DESTROY:
        orr_entity_destroy(reader->world, take_living(reader, false));
        break;
    case WIRE_MOVE:
        read_move(reader);
        break;
    case WIRE_SET:
    case WIRE_REMOVE:
    case WIRE_RESTORE:
        read_component(reader, kind);
        break;
    case WIRE_COLUMN:
        world_wire_read_column(reader);
        break;
    case WIRE_PATCH:
        world_wire_read_patch(reader);
        break;
    case WIRE_RECORD_COUNT:
        break;
    }
}

/// Writes are scattered over the world, so waiting for memory would be most of the work. They
/// come in runs of one size, which gives a good guess at where the next few ids are.
static void look_ahead(const WireReader *reader, size_t size) {
    enum { RECORDS_TO_A_STEP = 4 };
    for (unsigned step = 0; step < WORLD_PREFETCH_STEPS; step++) {
        size_t distance = (size_t)(WORLD_PREFETCH_STEPS - step) * RECORDS_TO_A_STEP * size;
        if (distance + sizeof(OrrId) < (size_t)(reader->end - reader->cursor) &&
            reader->cursor[distance] == WIRE_SET) {
            OrrId id;
            memcpy(&id, reader->cursor + distance + 1, sizeof id);
            world_prefetch(reader->world, id, step);
        }
    }
}

bool world_wire_read(WireReader *reader, const void *data, size_t size, OrrError *error) {
    const uint8_t *record = data;
    reader->cursor = data;
    reader->end = size ? reader->cursor + size : reader->cursor;
    while (!reader->failed && reader->cursor < reader->end) {
        record = reader->cursor;
        read_record(reader);
        if (*record == WIRE_SET && allows(reader, WIRE_LIVE)) {
            look_ahead(reader, (size_t)(reader->cursor - record));
        }
    }
    return !reader->failed || orr_fail(error, "at byte %td: %s", record - (const uint8_t *)data,
                                       reader->fault.message);
}

static OrrEntity latest_handle(void *user, OrrEntity target) {
    const WireReader *reader = user;
    if (orr_entity_alive(reader->world, target)) {
        return target;
    }
    OrrEntity latest = world_wire_entity(reader, world_wire_id(reader, target));
    return latest.index ? latest : target;
}

void world_wire_finish(WireReader *reader) {
    uint32_t limit = reader->rebound ? world_index_limit(reader->world) : 0;
    for (uint32_t index = 1; index < limit; index++) {
        world_remap_references(reader->world, world_entity_at(reader->world, index), latest_handle,
                               reader);
    }
}

static OrrEntity settle_stand_in(void *user, OrrEntity target) {
    WireReader *reader = user;
    OrrEntity latest = latest_handle(reader, target);
    reader->misses.entities +=
        world_wire_id(reader, target) && !orr_entity_alive(reader->world, latest);
    return latest;
}

void world_wire_end_changes(WireReader *reader) {
    BASE_EACH (holder, &reader->holders) {
        world_remap_references(reader->world, *holder, settle_stand_in, reader);
    }
    BASE_EACH (blob, &reader->blobs) {
        orr_blob_release(*blob);
    }
    reader->holders.count = reader->blobs.count = 0;
    reader->rebound = reader->renamed = false;
    base_map_free(&reader->blob_indices);
    base_map_free(&reader->entities);
    base_map_free(&reader->ids);
}

bool world_wire_apply(OrrWorld *world, const void *data, size_t size, uint32_t flags,
                      WireMisses *misses, OrrError *error) {
    WireReader *reader = world_wire_reader_create(world);
    world_wire_reader_allow(reader, WIRE_LIVE | flags);
    bool done = world_wire_read(reader, data, size, error);
    world_wire_end_changes(reader);
    if (misses) {
        *misses = reader->misses;
    }
    world_wire_reader_destroy(reader);
    return done;
}
