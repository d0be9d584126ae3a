#include "base/blob.h"
#include "base/map.h"
#include "world/reference.h"
#include "world/wire.h"
#include "world/wire_format.h"

#include <string.h>

struct WireWriter {
    const OrrWorld *world;
    Map strings;   ///< From name to number.
    Map schemas;   ///< From component to number.
    Map blobs;     ///< The hashes of those defined.
    Map destroyed; ///< From handle to id.
    Buffer record; ///< Held back while what it uses is defined.
};

WireWriter *world_wire_writer_create(const OrrWorld *world) {
    WireWriter *writer = BASE_NEW(MEMORY_DELTAS, WireWriter);
    writer->world = world;
    return writer;
}

static void forget_definitions(WireWriter *writer) {
    base_map_free(&writer->strings);
    base_map_free(&writer->schemas);
    base_map_free(&writer->blobs);
}

void world_wire_writer_destroy(WireWriter *writer) {
    if (writer) {
        forget_definitions(writer);
        base_map_free(&writer->destroyed);
        base_buffer_free(&writer->record);
        base_free(writer);
    }
}

static void put_number(Buffer *out, uint64_t number) {
    uint8_t bytes[10];
    size_t size = 0;
    for (; number >= 0x80; number >>= 7) {
        bytes[size++] = (uint8_t)(number | 0x80);
    }
    bytes[size++] = (uint8_t)number;
    base_buffer_append(out, bytes, size);
}

static void put_word(Buffer *out, uint64_t word) {
    base_buffer_append(out, &word, sizeof word);
}

static void put_id(const WireWriter *writer, OrrEntity entity, Buffer *out) {
    OrrId id = orr_entity_id(writer->world, entity);
    const OrrId *former =
        !id && entity.index ? base_map_find(&writer->destroyed, world_entity_key(entity)) : NULL;
    put_word(out, former ? *former : id);
}

void world_wire_begin(WireWriter *writer, Buffer *out) {
    forget_definitions(writer);
    put_number(out, WIRE_BEGIN);
    put_number(out, WIRE_VERSION);
}

static uint64_t define_string(WireWriter *writer, OrrName name, Buffer *out) {
    if (!name) {
        return 0;
    }
    const uint64_t *known = base_map_find(&writer->strings, name);
    if (known) {
        return *known;
    }
    put_number(out, WIRE_STRING);
    put_number(out, orr_name_length(name));
    base_buffer_append(out, orr_name_text(name), orr_name_length(name));
    base_map_put(&writer->strings, name, writer->strings.count + 1);
    return writer->strings.count;
}

static uint64_t define_blob(WireWriter *writer, const OrrBlob *blob, Buffer *out) {
    uint64_t hash = base_blob_hash(blob);
    if (hash && !base_map_find(&writer->blobs, hash)) {
        put_number(out, WIRE_BLOB);
        put_word(out, hash);
        put_number(out, orr_blob_size(blob));
        base_buffer_append(out, orr_blob_data(blob), orr_blob_size(blob));
        base_map_put(&writer->blobs, hash, true);
    }
    return hash;
}

static const OrrComponentDesc *describe(const WireWriter *writer, OrrComponent component) {
    return orr_registry_get(orr_world_registry(writer->world), component);
}

static void release_record(WireWriter *writer, Buffer *out) {
    base_buffer_append(out, writer->record.data, writer->record.size);
    writer->record.size = 0;
}

static uint64_t define_schema(WireWriter *writer, OrrComponent component, Buffer *out) {
    const uint64_t *known = base_map_find(&writer->schemas, component);
    if (known) {
        return *known;
    }
    const OrrComponentDesc *desc = describe(writer, component);
    put_number(&writer->record, WIRE_SCHEMA);
    put_number(&writer->record, define_string(writer, orr_name(desc->name), out));
    put_number(&writer->record, desc->field_count);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        put_number(&writer->record, define_string(writer, orr_name(desc->fields[i].name), out));
        put_number(&writer->record, desc->fields[i].type);
        put_number(&writer->record, desc->fields[i].list);
    }
    release_record(writer, out);
    base_map_put(&writer->schemas, component, writer->schemas.count + 1);
    return writer->schemas.count;
}

static void put_element(WireWriter *writer, const OrrField *field, const void *element,
                        Buffer *out) {
    if (field->type == ORR_ENTITY) {
        put_id(writer, *(const OrrEntity *)element, &writer->record);
    } else if (field->type == ORR_NAME) {
        put_number(&writer->record, define_string(writer, *(const OrrName *)element, out));
    } else if (field->type == ORR_ENUM) {
        uint32_t option = *(const uint32_t *)element;
        BASE_ASSERT(option < world_field_option_count(field));
        put_number(&writer->record, define_string(writer, orr_name(field->options[option]), out));
    } else {
        base_buffer_append(&writer->record, element, world_type_size(field->type));
    }
}

static void put_field(WireWriter *writer, const OrrField *field, const char *value, Buffer *out) {
    if (world_wire_goes_as_blob(field)) {
        const OrrBlob *blob = *(OrrBlob *const *)(value + field->offset);
        put_word(&writer->record, define_blob(writer, blob, out));
        return;
    }
    size_t count;
    const char *elements = world_field_elements(field, value, &count);
    if (field->list) {
        put_number(&writer->record, count);
    }
    for (size_t i = 0; i < count; i++) {
        put_element(writer, field, elements + i * world_type_size(field->type), out);
    }
}

static void put_component(WireWriter *writer, WireRecord kind, OrrEntity entity,
                          OrrComponent component, const void *value, Buffer *out) {
    const OrrComponentDesc *desc = describe(writer, component);
    uint64_t schema = define_schema(writer, component, out);
    put_number(&writer->record, kind);
    put_id(writer, entity, &writer->record);
    put_number(&writer->record, schema);
    for (uint32_t i = 0; kind == WIRE_SET && i < desc->field_count; i++) {
        put_field(writer, &desc->fields[i], value, out);
    }
    release_record(writer, out);
}

static void put_place(const WireWriter *writer, WireRecord kind, OrrEntity entity, WorldPlace place,
                      Buffer *out) {
    put_number(out, kind);
    put_id(writer, entity, out);
    put_id(writer, place.parent, out);
    put_id(writer, place.before, out);
}

static bool is_portable(const OrrComponentDesc *desc) {
    return !desc->derived_from && !(desc->flags & ORR_COMPONENT_LOCAL);
}

void world_wire_put_entity(WireWriter *writer, OrrEntity entity, OrrEntity parent, Buffer *out) {
    put_place(writer, WIRE_CREATE, entity, (WorldPlace){.parent = parent}, out);
    uint32_t count;
    const OrrComponent *components = orr_entity_components(writer->world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (is_portable(describe(writer, components[i]))) {
            const void *value = orr_entity_get(writer->world, entity, components[i]);
            put_component(writer, WIRE_SET, entity, components[i], value, out);
        }
    }
}

static void put_change(WireWriter *writer, const WorldChange *change, Buffer *out) {
    switch (change->kind) {
    case WORLD_CREATE:
        put_place(writer, WIRE_CREATE, change->entity, change->to, out);
        break;
    case WORLD_MOVE:
        put_place(writer, WIRE_MOVE, change->entity, change->to, out);
        break;
    case WORLD_DESTROY:
        put_number(out, WIRE_DESTROY);
        put_word(out, change->id);
        break;
    case WORLD_ADD:
    case WORLD_WRITE:
        put_component(writer,
                      is_portable(describe(writer, change->component)) ? WIRE_SET : WIRE_RESTORE,
                      change->entity, change->component, change->new_value, out);
        break;
    case WORLD_REMOVE:
        put_component(writer, WIRE_REMOVE, change->entity, change->component, NULL, out);
        break;
    }
}

void world_wire_put_delta(WireWriter *writer, const WorldDelta *delta, WorldDirection direction,
                          Buffer *out) {
    size_t count = world_delta_count(delta);
    for (size_t i = 0; i < count; i++) {
        WorldChange change = world_delta_change(delta, i, direction);
        if (change.kind == WORLD_DESTROY) {
            base_map_put(&writer->destroyed, world_entity_key(change.entity), change.id);
        }
    }
    for (size_t i = 0; i < count; i++) {
        WorldChange change = world_delta_change(delta, i, direction);
        put_change(writer, &change, out);
    }
}

static bool dangles(const WireWriter *writer, const EntityArray *targets) {
    BASE_EACH (target, targets) {
        if (!orr_entity_alive(writer->world, *target) &&
            base_map_find(&writer->destroyed, world_entity_key(*target))) {
            return true;
        }
    }
    return false;
}

void world_wire_put_dangling(WireWriter *writer, OrrWorld *world, Buffer *out) {
    EntityArray holders = {0};
    EntityArray targets = {0};
    uint32_t last = writer->destroyed.count ? orr_registry_count(orr_world_registry(world)) : 0;
    for (OrrComponent component = 1; component <= last; component++) {
        const OrrComponentDesc *desc = describe(writer, component);
        holders.count = 0;
        if (is_portable(desc) && world_component_refers(desc)) {
            world_collect(world, component, &holders);
        }
        BASE_EACH (holder, &holders) {
            targets.count = 0;
            world_component_references(world, *holder, component, &targets);
            if (dangles(writer, &targets)) {
                const void *value = orr_entity_get(world, *holder, component);
                put_component(writer, WIRE_SET, *holder, component, value, out);
            }
        }
    }
    base_array_free(&holders);
    base_array_free(&targets);
}
