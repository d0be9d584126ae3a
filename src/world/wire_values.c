/// Reading values, and the definitions that they use.
#include "base/blob.h"
#include "world/wire_reader.h"

#include <math.h>

/// Room after a schema's value for a field that is passed over.
enum { SPARE_SIZE = 64 };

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
    size_t size = world_type_size(field->type);
    const void *bytes = take_bytes(reader, size);
    if (!bytes) {
        return;
    }
    bool valid = field->type != ORR_BOOL || *(const uint8_t *)bytes <= 1;
    for (uint32_t i = world_type_floats(field->type); i-- > 0;) {
        float number;
        memcpy(&number, (const char *)bytes + i * sizeof number, sizeof number);
        valid &= isfinite(number) != 0;
    }
    if (valid || (reader->scan && field->type != ORR_BOOL)) {
        memcpy(element, bytes, size);
    } else if (allows(reader, WIRE_LIVE)) {
        reader->misses.not_finite = field->name;
    } else {
        orr_fail(fault(reader), "%s has an impossible value", field->name);
    }
}

static void take_element(WireReader *reader, const OrrField *field, void *element) {
    if (field->type == ORR_ENTITY && reader->scan) {
        memcpy(element, &(OrrId){take_word(reader)}, sizeof(OrrId));
    } else if (field->type == ORR_ENTITY) {
        *(OrrEntity *)element = world_wire_take_reference(reader);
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

void world_wire_take_value(WireReader *reader, const Schema *schema, const void *old) {
    if (old != schema->value) {
        memcpy(schema->value, old ? old : schema->desc->defaults, schema->desc->size);
    }
    for (uint64_t number; (number = take_number(reader));) {
        if (number > schema->field_count) {
            orr_fail(fault(reader), "%s has no field %" PRIu64, schema->desc->name, number);
            return;
        }
        const OrrField *field = schema->fields[number - 1];
        reader->gave_field |= reader->scan && field == reader->scan->field;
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

void world_wire_read_definition(WireReader *reader, WireRecord kind) {
    static void (*const readers[])(WireReader *) = {[WIRE_BEGIN] = read_begin,
                                                    [WIRE_STRING] = read_string,
                                                    [WIRE_BLOB] = read_blob,
                                                    [WIRE_SCHEMA] = read_schema};
    readers[kind](reader);
}
