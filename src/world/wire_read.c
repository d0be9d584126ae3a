#include "base/arena.h"
#include "base/blob.h"
#include "base/hash.h"
#include "base/map.h"
#include "world/reference.h"
#include "world/wire.h"
#include "world/wire_format.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

/// Room after a schema's value for a field that is passed over.
enum { SPARE_SIZE = 64 };

typedef struct Schema {
    OrrComponent component; ///< Zero if it is passed over.
    const OrrComponentDesc *desc;
    const OrrField **fields; ///< In the stream's order.
    size_t field_count;
    char *value; ///< Room for one.
} Schema;

/// A local component's value, kept from when it was removed.
typedef struct Kept {
    const OrrComponentDesc *desc;
    const void *value;
} Kept;

struct WireReader {
    OrrWorld *world;
    Arena arena;
    uint32_t flags;
    WireMisses misses;
    EntityArray holders; ///< With WIRE_LIVE, those that were given a stand-in reference.
    bool stood_in;       ///< The value being read has one.
    bool begun;
    BASE_ARRAY(OrrName) strings;
    BASE_ARRAY(Schema) schemas;
    BASE_ARRAY(OrrBlob *) blobs; ///< Those defined, and the lists made while reading.
    Map blob_indices;            ///< By hash.
    BASE_ARRAY(Kept) kept;
    Map kept_indices; ///< By kept_key.
    Map entities;     ///< From id to the latest handle.
    Map ids;          ///< From every handle to its id.
    bool rebound;     ///< Some id has had two handles.
    bool renamed;     ///< The world's ids are not the stream's, so reusing one could confuse two.

    const uint8_t *cursor, *end;
    bool failed; ///< Once it is set, reads give zeros, so a record checks just before it acts.
    OrrError fault;
};

WireReader *world_wire_reader_create(OrrWorld *world) {
    WireReader *reader = BASE_NEW(MEMORY_DELTAS, WireReader);
    reader->world = world;
    return reader;
}

void world_wire_reader_allow(WireReader *reader, uint32_t flags) {
    reader->flags |= flags;
}

static bool allows(const WireReader *reader, WireFlags flags) {
    return (reader->flags & flags) == flags;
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
    base_array_free(&reader->blobs);
    base_array_free(&reader->kept);
    base_map_free(&reader->blob_indices);
    base_map_free(&reader->kept_indices);
    base_map_free(&reader->entities);
    base_map_free(&reader->ids);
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

/// Where to put a fault's message. Only the first is kept, since the rest follow from it.
static OrrError *fault(WireReader *reader) {
    bool first = !reader->failed;
    reader->failed = true;
    return first ? &reader->fault : NULL;
}

static const void *take_bytes(WireReader *reader, uint64_t size) {
    if (reader->failed || size > (size_t)(reader->end - reader->cursor)) {
        orr_fail(fault(reader), "it ends in the middle of a record");
        return NULL;
    }
    reader->cursor += size;
    return reader->cursor - size;
}

static uint64_t take_number(WireReader *reader) {
    uint64_t number = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = take_bytes(reader, 1);
        if (!byte) {
            return 0;
        }
        number |= (uint64_t)(*byte & 0x7f) << shift;
        if (*byte < 0x80) {
            return number;
        }
    }
    orr_fail(fault(reader), "a number is too long");
    return 0;
}

static uint64_t take_word(WireReader *reader) {
    uint64_t word = 0;
    const void *bytes = take_bytes(reader, sizeof word);
    if (bytes) {
        memcpy(&word, bytes, sizeof word);
    }
    return word;
}

static OrrName take_string(WireReader *reader) {
    uint64_t number = take_number(reader);
    if (number > reader->strings.count) {
        return orr_fail(fault(reader), "string %" PRIu64 " is not defined", number);
    }
    return number ? reader->strings.items[number - 1] : 0;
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
static OrrEntity take_reference(WireReader *reader) {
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

static void take_option(WireReader *reader, const OrrField *field, uint32_t *option) {
    const char *name = orr_name_text(take_string(reader));
    for (uint32_t i = 0; field->options && field->options[i]; i++) {
        if (strcmp(field->options[i], name) == 0) {
            *option = i;
            return;
        }
    }
    if (!allows(reader, WIRE_MIGRATE)) {
        orr_fail(fault(reader), "%s can't be \"%s\"", field->name, name);
    }
}

static void take_plain(WireReader *reader, const OrrField *field, void *element) {
    const void *bytes = take_bytes(reader, world_type_size(field->type));
    if (!bytes) {
        return;
    }
    bool valid = field->type != ORR_BOOL || *(const uint8_t *)bytes <= 1;
    for (uint32_t i = 0; i < world_type_floats(field->type); i++) {
        float number;
        memcpy(&number, (const char *)bytes + i * sizeof number, sizeof number);
        valid = valid && isfinite(number);
    }
    if (valid) {
        memcpy(element, bytes, world_type_size(field->type));
    } else if (allows(reader, WIRE_LIVE)) {
        reader->misses.not_finite = field->name;
    } else {
        orr_fail(fault(reader), "%s has an impossible value", field->name);
    }
}

static void take_element(WireReader *reader, const OrrField *field, void *element) {
    if (field->type == ORR_ENTITY) {
        *(OrrEntity *)element = take_reference(reader);
    } else if (field->type == ORR_NAME) {
        *(OrrName *)element = take_string(reader);
    } else if (field->type == ORR_ENUM) {
        take_option(reader, field, element);
    } else {
        take_plain(reader, field, element);
    }
}

static OrrBlob *take_blob(WireReader *reader, const OrrField *field) {
    uint64_t hash = take_word(reader);
    const uint64_t *index = hash ? base_map_find(&reader->blob_indices, hash) : NULL;
    OrrBlob *blob = index ? reader->blobs.items[*index] : NULL;
    if (hash && !blob) {
        orr_fail(fault(reader), "the data of %s is not defined", field->name);
    } else if (field->list && orr_blob_size(blob) % world_type_size(field->type) != 0) {
        orr_fail(fault(reader), "%s ends in the middle of an element", field->name);
    }
    return blob;
}

static OrrBlob *take_list(WireReader *reader, const OrrField *field) {
    uint64_t count = take_number(reader);
    size_t size = world_type_size(field->type);
    void *elements = NULL;
    bool backed = count <= (size_t)(reader->end - reader->cursor);
    OrrBlob *list = backed ? base_blob_reserve(count * size, &elements) : NULL;
    if (count && !list) {
        orr_fail(fault(reader), "%s can't have %" PRIu64 " elements", field->name, count);
    }
    for (size_t i = 0; i < count && !reader->failed; i++) {
        take_element(reader, field, (char *)elements + i * size);
    }
    base_array_push(&reader->blobs, list);
    return list;
}

/// Reads the fields that are given over those of `old`, into the schema's value.
static void take_value(WireReader *reader, const Schema *schema, const void *old) {
    memcpy(schema->value, old ? old : schema->desc->defaults, schema->desc->size);
    for (uint64_t number; (number = take_number(reader));) {
        if (number > schema->field_count) {
            orr_fail(fault(reader), "%s has no field %" PRIu64, schema->desc->name, number);
            return;
        }
        const OrrField *field = schema->fields[number - 1];
        void *member = schema->value + field->offset;
        if (world_wire_goes_as_blob(field)) {
            *(OrrBlob **)member = take_blob(reader, field);
        } else if (field->list) {
            *(OrrBlob **)member = take_list(reader, field);
        } else {
            take_element(reader, field, member);
        }
    }
}

static void read_begin(WireReader *reader) {
    uint64_t version = take_number(reader);
    if (version != WIRE_VERSION) {
        orr_fail(fault(reader), "it is of version %" PRIu64 ", and this Orrery reads version %d",
                 version, WIRE_VERSION);
    }
    reader->begun = true;
}

static void read_string(WireReader *reader) {
    uint64_t size = take_number(reader);
    const char *text = take_bytes(reader, size);
    if (text) {
        base_array_push(&reader->strings, orr_name_sized(text, size));
    }
}

static void read_blob(WireReader *reader) {
    uint64_t hash = take_word(reader);
    uint64_t size = take_number(reader);
    const void *data = take_bytes(reader, size);
    OrrBlob *blob = data ? orr_blob_create(data, size) : NULL;
    base_array_push(&reader->blobs, blob);
    if (!hash || base_blob_hash(blob) != hash) {
        orr_fail(fault(reader), "some data doesn't match its hash");
        return;
    }
    base_map_put(&reader->blob_indices, hash, reader->blobs.count - 1);
}

static bool is_wanted(const WireReader *reader, const OrrField *field) {
    return field->storage == ORR_SAVED || !allows(reader, WIRE_SAVED_ONLY);
}

/// The field of the component that the next of the stream's stands for, or one in the spare room.
static const OrrField *take_field(WireReader *reader, Schema *schema, bool *wanted) {
    const char *name = orr_name_text(take_string(reader));
    const OrrField *field = world_field_find(schema->desc, name);
    uint64_t type = take_number(reader);
    uint64_t list = take_number(reader);
    if (field && field->type == type && field->list == list && is_wanted(reader, field)) {
        *wanted = true;
        return field;
    }
    if (!allows(reader, WIRE_MIGRATE) || type > ORR_ENTITY) {
        orr_fail(fault(reader), "it has a field %s.%s unlike any here", schema->desc->name, name);
    }
    OrrField *spare = BASE_ARENA_NEW(&reader->arena, OrrField, 1);
    *spare = (OrrField){name, (OrrType)type, (uint32_t)base_align(schema->desc->size, 16),
                        .list = list != 0};
    return spare;
}

static void read_schema(WireReader *reader) {
    static const OrrComponentDesc unknown = {"", .defaults = ""};
    const OrrRegistry *registry = orr_world_registry(reader->world);
    const char *name = orr_name_text(take_string(reader));
    Schema schema = {.component = orr_registry_find(registry, name),
                     .field_count = take_number(reader)};
    schema.desc = schema.component ? orr_registry_get(registry, schema.component) : &unknown;
    bool is_alike = schema.component && schema.field_count <= schema.desc->field_count;
    bool is_backed = schema.field_count <= (size_t)(reader->end - reader->cursor);
    if (schema.desc->derived_from || !(is_alike || (is_backed && allows(reader, WIRE_MIGRATE)))) {
        orr_fail(fault(reader), "it has a component \"%s\" unlike any here", name);
        return;
    }
    schema.fields = BASE_ARENA_NEW(&reader->arena, const OrrField *, schema.field_count + 1);
    schema.value = base_arena_alloc(&reader->arena, base_align(schema.desc->size, 16) + SPARE_SIZE);
    bool wanted = schema.field_count == 0 || !allows(reader, WIRE_SAVED_ONLY);
    for (size_t i = 0; i < schema.field_count; i++) {
        schema.fields[i] = take_field(reader, &schema, &wanted);
    }
    schema.component = wanted ? schema.component : 0;
    base_array_push(&reader->schemas, schema);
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
            orr_entity_create(reader->world, &(OrrEntityDesc){id, place.parent, place.before});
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

static void remove_component(WireReader *reader, OrrEntity entity, const Schema *schema) {
    const void *value = orr_entity_get(reader->world, entity, schema->component);
    if (value && (schema->desc->flags & ORR_COMPONENT_LOCAL)) {
        Kept kept = {schema->desc, base_arena_copy(&reader->arena, value, schema->desc->size)};
        world_value_retain(kept.desc, kept.value);
        base_map_put(&reader->kept_indices, kept_key(reader, entity, schema), reader->kept.count);
        base_array_push(&reader->kept, kept);
    }
    orr_entity_remove(reader->world, entity, schema->component);
}

static void read_component(WireReader *reader, WireRecord kind) {
    OrrEntity entity = take_living(reader, false);
    uint64_t number = take_number(reader);
    if (reader->failed || number == 0 || number > reader->schemas.count) {
        orr_fail(fault(reader), "schema %" PRIu64 " is not defined", number);
        return;
    }
    const Schema *schema = &reader->schemas.items[number - 1];
    if (!schema->component) {
        if (kind == WIRE_SET) {
            take_value(reader, schema, NULL);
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
        take_value(reader, schema, orr_entity_get(reader->world, entity, schema->component));
        if (reader->stood_in) {
            base_array_push(&reader->holders, entity);
        }
        if (!reader->failed) {
            orr_entity_set(reader->world, entity, schema->component, schema->value);
        }
    }
}

static void read_record(WireReader *reader) {
    uint64_t number = take_number(reader);
    bool in_place = number < WIRE_RECORD_COUNT && (number == WIRE_BEGIN) != reader->begun;
    WireRecord kind = in_place ? (WireRecord)number : WIRE_RECORD_COUNT;
    switch (kind) {
    case WIRE_BEGIN:
        read_begin(reader);
        break;
    case WIRE_STRING:
        read_string(reader);
        break;
    case WIRE_BLOB:
        read_blob(reader);
        break;
    case WIRE_SCHEMA:
        read_schema(reader);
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
    case WIRE_RECORD_COUNT:
        orr_fail(fault(reader), "a record of kind %" PRIu64 " doesn't belong here", number);
        break;
    }
}

bool world_wire_read(WireReader *reader, const void *data, size_t size, OrrError *error) {
    const uint8_t *record = data;
    reader->cursor = data;
    reader->end = size ? reader->cursor + size : reader->cursor;
    while (!reader->failed && reader->cursor < reader->end) {
        record = reader->cursor;
        read_record(reader);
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

bool world_wire_apply(OrrWorld *world, const void *data, size_t size, uint32_t flags,
                      WireMisses *misses, OrrError *error) {
    WireReader *reader = world_wire_reader_create(world);
    world_wire_reader_allow(reader, WIRE_LIVE | flags);
    bool done = world_wire_read(reader, data, size, error);
    BASE_EACH (holder, &reader->holders) {
        world_remap_references(world, *holder, settle_stand_in, reader);
    }
    if (misses) {
        *misses = reader->misses;
    }
    world_wire_reader_destroy(reader);
    return done;
}
