#include "base/blob.h"
#include "base/map.h"
#include "world/patch.h"
#include "world/reference.h"
#include "world/wire.h"
#include "world/wire_format.h"

#include <string.h>

/// Changes are scattered over the world, so waiting for memory would be most of the work.
enum { LOOK_AHEAD = 16 };

/// What putting a component needs, at hand.
typedef struct Plan {
    uint64_t schema; ///< Its number, or zero while it is undefined.
    const OrrField *fields;
    uint32_t field_count;
    size_t room; ///< The most that put_plain_write takes. Zero if it doesn't suit the component.
} Plan;

struct WireWriter {
    const OrrWorld *world;
    Map strings;            ///< From name to number.
    Map writers;            ///< From the address of a writer's name to its number as a string.
    BASE_ARRAY(Plan) plans; ///< By component.
    size_t schema_count;
    Map columns;                 ///< From a schema and a field to their number.
    Map blobs;                   ///< The hashes of those defined.
    Map destroyed;               ///< From handle to id.
    const WorldDelta *unscanned; ///< The one being put, until what it destroys is in that map.
    WorldDirection direction;
    const char *present; ///< The writer of the changes being put in a piece.
    Buffer *words;       ///< Where schemas and strings are defined, unless that is in the stream.
    Buffer record;       ///< Held back while what it uses is defined.
};

WireWriter *world_wire_writer_create(const OrrWorld *world) {
    WireWriter *writer = BASE_NEW(MEMORY_DELTAS, WireWriter);
    writer->world = world;
    return writer;
}

static void forget_definitions(WireWriter *writer) {
    base_map_free(&writer->strings);
    base_map_free(&writer->writers);
    base_array_free(&writer->plans);
    base_map_free(&writer->columns);
    base_map_free(&writer->blobs);
    writer->schema_count = 0;
}

void world_wire_writer_destroy(WireWriter *writer) {
    if (writer) {
        forget_definitions(writer);
        base_map_free(&writer->destroyed);
        base_buffer_free(&writer->record);
        base_free(writer);
    }
}

/// A step can have millions of records of a few bytes each, so this avoids a call for each part.
static inline void put_bytes(Buffer *out, const void *data, size_t size) {
    if (out->size + size < out->capacity) {
        memcpy(out->data + out->size, data, size);
        out->size += size;
    } else {
        base_buffer_append(out, data, size);
    }
}

static inline void put_number(Buffer *out, uint64_t number) {
    for (; number >= 0x80; number >>= 7) {
        put_bytes(out, &(uint8_t){(uint8_t)(number | 0x80)}, 1);
    }
    put_bytes(out, &(uint8_t){(uint8_t)number}, 1);
}

static void put_word(Buffer *out, uint64_t word) {
    put_bytes(out, &word, sizeof word);
}

static OrrId former_id(WireWriter *writer, OrrEntity entity) {
    size_t count = writer->unscanned ? world_delta_count(writer->unscanned) : 0;
    for (size_t i = 0; i < count; i++) {
        WorldChange change = world_delta_change(writer->unscanned, i, writer->direction);
        if (change.kind == WORLD_DESTROY) {
            base_map_put(&writer->destroyed, world_entity_key(change.entity), change.id);
        }
    }
    writer->unscanned = NULL;
    const OrrId *id = base_map_find(&writer->destroyed, world_entity_key(entity));
    return id ? *id : 0;
}

static void put_id(WireWriter *writer, OrrEntity entity, Buffer *out) {
    OrrId id = orr_entity_id(writer->world, entity);
    put_word(out, id || !entity.index ? id : former_id(writer, entity));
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
    out = writer->words ? writer->words : out;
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

static bool is_portable(const OrrComponentDesc *desc) {
    return !desc->derived_from && !(desc->flags & ORR_COMPONENT_LOCAL);
}

static void release_record(WireWriter *writer, Buffer *out) {
    put_bytes(out, writer->record.data, writer->record.size);
    writer->record.size = 0;
}

static uint64_t define_schema(WireWriter *writer, OrrComponent component, Buffer *out) {
    if (component >= writer->plans.count) {
        base_array_resize(&writer->plans, component + 1);
    }
    if (writer->plans.items[component].schema) {
        return writer->plans.items[component].schema;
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
    release_record(writer, writer->words ? writer->words : out);
    Plan plan = {++writer->schema_count, desc->fields, desc->field_count};
    if (is_portable(desc) && plan.schema < 0x80 && plan.field_count < 0x80) { // One byte each.
        plan.room = 3 + sizeof(OrrId);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            plan.room += 1 + desc->fields[i].size;
        }
    }
    writer->plans.items[component] = plan;
    return plan.schema;
}

void world_wire_forget_schema(WireWriter *writer, OrrComponent component) {
    if (component < writer->plans.count) {
        writer->plans.items[component] = (Plan){0};
    }
}

static void put_element(WireWriter *writer, const OrrField *field, const void *element,
                        Buffer *out) {
    if (field->type == ORR_ENTITY) {
        put_id(writer, *(const OrrEntity *)element, &writer->record);
    } else if (field->type == ORR_NAME) {
        put_number(&writer->record, define_string(writer, *(const OrrName *)element, out));
    } else if (field->type == ORR_ENUM) {
        uint32_t option = *(const uint32_t *)element;
        if (option >= world_field_option_count(field)) {
            base_panic("the field %s holds %u, which is none of its options", field->name, option);
        }
        put_number(&writer->record, define_string(writer, orr_name(field->options[option]), out));
    } else {
        put_bytes(&writer->record, element, world_type_size(field->type));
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

/// With no old value, WIRE_SET puts every field.
static void put_component(WireWriter *writer, WireRecord kind, OrrEntity entity,
                          OrrComponent component, const char *old_value, const char *new_value,
                          Buffer *out) {
    const OrrComponentDesc *desc = describe(writer, component);
    uint64_t schema = define_schema(writer, component, out);
    put_number(&writer->record, kind);
    put_id(writer, entity, &writer->record);
    put_number(&writer->record, schema);
    if (kind == WIRE_SET) {
        for (uint32_t i = 0; i < desc->field_count; i++) {
            const OrrField *field = &desc->fields[i];
            if (!old_value ||
                memcmp(old_value + field->offset, new_value + field->offset, field->size) != 0) {
                put_number(&writer->record, i + 1);
                put_field(writer, field, new_value, out);
            }
        }
        put_number(&writer->record, 0);
    }
    release_record(writer, out);
}

/// Copies a member if it differs. Members are a few words, so a call would cost more than that.
static inline bool copy_if_changed(char *to, const char *old, const char *value, uint32_t size) {
    if (size < sizeof(uint32_t)) {
        *to = *value;
        return *old != *value;
    }
    uint32_t difference = 0;
    for (uint32_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t before, after;
        memcpy(&before, old + i, sizeof before);
        memcpy(&after, value + i, sizeof after);
        memcpy(to + i, &after, sizeof after);
        difference |= before ^ after;
    }
    return difference;
}

/// Most of what a game does: a write that changes only fields which go as they lie. It gives the
/// same bytes as put_component, or returns false and gives none.
static bool put_plain_write(WireWriter *writer, const WorldChange *change, Buffer *out) {
    const Slot *slot = world_slot(writer->world, change->entity);
    if (!slot || change->component >= writer->plans.count) {
        return false;
    }
    Plan plan = writer->plans.items[change->component];
    if (!plan.room || out->size + plan.room >= out->capacity) {
        return false;
    }
    char *next = out->data + out->size;
    *next++ = WIRE_SET;
    memcpy(next, &writer->world->ids[change->entity.index], sizeof(OrrId));
    next += sizeof(OrrId);
    *next++ = (char)plan.schema;
    for (uint32_t i = 0; i < plan.field_count; i++) {
        const OrrField *field = &plan.fields[i];
        if (copy_if_changed(next + 1, (const char *)change->old_value + field->offset,
                            (const char *)change->new_value + field->offset, field->size)) {
            if (!world_wire_goes_as_it_lies(field)) {
                return false;
            }
            *next = (char)(i + 1);
            next += 1 + field->size;
        }
    }
    *next++ = 0;
    out->size = (size_t)(next - out->data);
    return true;
}

static void put_place(WireWriter *writer, WireRecord kind, OrrEntity entity, WorldPlace place,
                      Buffer *out) {
    put_number(out, kind);
    put_id(writer, entity, out);
    put_id(writer, place.parent, out);
    put_id(writer, place.before, out);
}

void world_wire_put_value(WireWriter *writer, OrrEntity entity, OrrComponent component,
                          Buffer *out) {
    const void *value = orr_entity_get(writer->world, entity, component);
    if (value && is_portable(describe(writer, component))) {
        put_component(writer, WIRE_SET, entity, component, NULL, value, out);
    }
}

void world_wire_put_local(WireWriter *writer, OrrEntity entity, OrrComponent component,
                          Buffer *out) {
    const void *value = orr_entity_get(writer->world, entity, component);
    if (value) {
        put_component(writer, WIRE_SET, entity, component, NULL, value, out);
    }
}

void world_wire_put_entity(WireWriter *writer, OrrEntity entity, OrrEntity parent, Buffer *out) {
    put_place(writer, WIRE_CREATE, entity, (WorldPlace){.parent = parent}, out);
    uint32_t count;
    const OrrComponent *components = orr_entity_components(writer->world, entity, &count);
    for (uint32_t i = 0; i < count; i++) {
        world_wire_put_value(writer, entity, components[i], out);
    }
}

void world_wire_put_world(WireWriter *writer, Buffer *out) {
    const OrrWorld *world = writer->world;
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        OrrEntity root = world_entity_at(world, index);
        root = orr_entity_parent(world, root).index ? ORR_NO_ENTITY : root;
        for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
            world_wire_put_entity(writer, each, orr_entity_parent(world, each), out);
        }
    }
}

static void put_change(WireWriter *writer, const WorldChange *change, Buffer *out) {
    if (change->kind == WORLD_WRITE && put_plain_write(writer, change, out)) {
        return;
    }
    switch (change->kind) {
    case WORLD_CREATE:
        put_place(writer, WIRE_CREATE, change->entity, change->to, out);
        break;
    case WORLD_MOVE:
        put_place(writer, WIRE_MOVE, change->entity, change->to, out);
        break;
    case WORLD_DESTROY:
        put_number(out, WIRE_DESTROY);
        put_id(writer, change->entity, out);
        break;
    case WORLD_ADD:
    case WORLD_WRITE:
        put_component(writer,
                      is_portable(describe(writer, change->component)) ? WIRE_SET : WIRE_RESTORE,
                      change->entity, change->component, change->old_value, change->new_value, out);
        break;
    case WORLD_REMOVE:
        put_component(writer, WIRE_REMOVE, change->entity, change->component, NULL, NULL, out);
        break;
    }
}

void world_wire_put_delta(WireWriter *writer, const WorldDelta *delta, WorldDirection direction,
                          Buffer *out) {
    writer->unscanned = delta;
    writer->direction = direction;
    for (size_t i = 0, count = world_delta_count(delta); i < count; i++) {
        world_delta_prefetch(writer->world, delta,
                             direction == WORLD_FORWARDS ? i + LOOK_AHEAD : count - i - LOOK_AHEAD);
        WorldChange change = world_delta_change(delta, i, direction);
        put_change(writer, &change, out);
    }
    writer->unscanned = NULL;
}

void world_wire_begin_pieces(WireWriter *writer, Buffer *words) {
    writer->words = words;
    world_wire_begin(writer, words);
}

/// Unless that is the present one, which a piece starts without.
static void put_writer(WireWriter *writer, const char *name, Buffer *out) {
    if (name && !base_map_find(&writer->writers, (uintptr_t)name)) {
        base_map_put(&writer->writers, (uintptr_t)name, define_string(writer, orr_name(name), out));
    }
    if (name != writer->present) {
        put_number(out, WIRE_WRITER);
        put_number(out, name ? *base_map_find(&writer->writers, (uintptr_t)name) : 0);
        writer->present = name;
    }
}

static void put_patch(WireWriter *writer, const Patch *patch, Buffer *out) {
    uint64_t schema = define_schema(writer, patch->component, out);
    uint64_t key = schema << 32 | patch->field;
    if (!base_map_find(&writer->columns, key)) {
        put_number(writer->words, WIRE_COLUMN);
        put_number(writer->words, schema);
        put_number(writer->words, patch->field + 1);
        base_map_put(&writer->columns, key, writer->columns.count + 1);
    }
    put_number(out, WIRE_PATCH);
    put_number(out, *base_map_find(&writer->columns, key));
    put_number(out, patch->count);
    put_number(out, patch->bytes.size);
    base_buffer_append(out, patch->bytes.data, patch->bytes.size);
}

/// Puts changes that have one writer. Many writes of one component in a row go as patches.
static void put_stretch(WireWriter *writer, const WorldDelta *delta, size_t first, size_t end,
                        Buffer *out) {
    enum { FEWEST_PATCHED = 128, MOST_PATCHED = 1024 };
    while (first < end) {
        size_t like = world_delta_like_writes(delta, first, BASE_MIN(end, first + MOST_PATCHED));
        size_t next = first + BASE_MAX(like, 1);
        PatchArray patches = {0};
        if (like >= FEWEST_PATCHED) {
            patches = world_patches_of_writes(writer->world, delta, first, (uint32_t)like);
        }
        BASE_EACH (patch, &patches) {
            put_patch(writer, patch, out);
            base_buffer_free(&patch->bytes);
        }
        for (; !patches.count && first < next; first++) {
            world_delta_prefetch(writer->world, delta, first + LOOK_AHEAD);
            WorldChange change = world_delta_change(delta, first, WORLD_FORWARDS);
            put_change(writer, &change, out);
        }
        base_array_free(&patches);
        first = next;
    }
}

void world_wire_put_piece(WireWriter *writer, const WorldDelta *delta, Buffer *out) {
    writer->unscanned = delta;
    writer->direction = WORLD_FORWARDS;
    writer->present = NULL;
    size_t count = world_delta_count(delta), run_count, run = 0, patch_count, patch = 0;
    const WorldRun *runs = world_delta_runs(delta, &run_count);
    const Patch *patches = world_delta_patches(delta, &patch_count);
    for (size_t at = 0; at < count || patch < patch_count;) {
        size_t end = patch < patch_count ? patches[patch].position : count;
        if (end == at) {
            put_writer(writer, patches[patch].writer, out);
            put_patch(writer, &patches[patch++], out);
            continue;
        }
        while (run < run_count && runs[run].first <= at) {
            run++;
        }
        end = run < run_count ? BASE_MIN(end, runs[run].first) : end;
        put_writer(writer, run ? runs[run - 1].writer : NULL, out);
        put_stretch(writer, delta, at, end, out);
        at = end;
    }
    writer->unscanned = NULL;
    base_map_free(&writer->blobs);
    base_map_free(&writer->destroyed);
}

void world_wire_remember(WireWriter *writer, const WorldDelta *delta) {
    for (size_t i = 0, count = world_delta_count(delta); i < count; i++) {
        WorldChange change = world_delta_change(delta, i, WORLD_FORWARDS);
        OrrEntity entities[] = {change.entity, change.from.parent, change.to.parent};
        for (size_t j = 0; j < ORR_COUNT(entities); j++) {
            OrrId id = j == 0 && change.id ? change.id : orr_entity_id(writer->world, entities[j]);
            if (id) {
                base_map_put(&writer->destroyed, world_entity_key(entities[j]), id);
            }
        }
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
    uint32_t last = writer->destroyed.count ? world_registry_count(orr_world_registry(world)) : 0;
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
                put_component(writer, WIRE_SET, *holder, component, NULL, value, out);
            }
        }
    }
    base_array_free(&holders);
    base_array_free(&targets);
}
