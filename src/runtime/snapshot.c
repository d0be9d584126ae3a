/// A header, the index that each unnamed entity answers to, and a wire stream.
#include "runtime/snapshot.h"

#include "base/hash.h"
#include "base/version.h"
#include "scene/library.h"
#include "world/wire.h"

#include <string.h>

#define MAGIC "ORRSAVE"

enum { SNAPSHOT_VERSION = 1 };

typedef struct Header {
    char magic[7];
    uint8_t version; ///< Plus '0'.
    uint64_t hash;   ///< Of all that follows the header.
    uint64_t origin_count;
} Header;

/// SCENE_ORIGIN is local, so the wire form leaves it out.
typedef struct Origin {
    OrrId id;
    uint64_t index;
} Origin;

void runtime_world_clear(OrrWorld *world) {
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        OrrEntity entity = world_entity_at(world, index);
        if (!orr_entity_parent(world, entity).index) {
            orr_entity_destroy(world, entity);
        }
    }
}

static uint64_t write_origins(const OrrWorld *world, Buffer *out) {
    uint64_t count = 0;
    for (uint32_t index = 1; index < world_index_limit(world); index++) {
        OrrEntity entity = world_entity_at(world, index);
        const SceneOrigin *origin = orr_entity_get(world, entity, SCENE_ORIGIN);
        const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
        if (origin && !(name && orr_name_length(name->text))) {
            Origin record = {orr_entity_id(world, entity), origin->index};
            base_buffer_append(out, &record, sizeof record);
            count++;
        }
    }
    return count;
}

void runtime_snapshot_write(const OrrWorld *world, Buffer *out) {
    Header header = {.version = '0' + SNAPSHOT_VERSION};
    size_t start = out->size, body = start + sizeof header;
    base_buffer_extend(out, sizeof header);
    header.origin_count = write_origins(world, out);

    WireWriter *writer = world_wire_writer_create(world);
    world_wire_begin(writer, out);
    world_wire_put_world(writer, out);
    world_wire_writer_destroy(writer);

    memcpy(header.magic, MAGIC, sizeof header.magic);
    header.hash = base_hash(out->data + body, out->size - body, header.origin_count);
    memcpy(out->data + start, &header, sizeof header);
}

bool runtime_snapshot_check_version(const void *data, size_t size, OrrError *error) {
    const uint8_t *bytes = data;
    return size <= strlen(MAGIC) || memcmp(bytes, MAGIC, strlen(MAGIC)) != 0 ||
           base_version_check(bytes[offsetof(Header, version)] - '0', SNAPSHOT_VERSION, error);
}

bool runtime_snapshot_read(OrrWorld *world, const void *data, size_t size, OrrError *error) {
    Header header;
    if (!runtime_snapshot_check_version(data, size, error)) {
        return false;
    }
    if (size < sizeof header || memcmp(data, MAGIC, sizeof header.magic) != 0) {
        return orr_fail(error, "it is not a saved game that this Orrery reads");
    }
    memcpy(&header, data, sizeof header);
    const char *body = (const char *)data + sizeof header;
    size -= sizeof header;
    if (header.origin_count > size / sizeof(Origin) ||
        base_hash(body, size, header.origin_count) != header.hash) {
        return orr_fail(error, "it is damaged or cut short");
    }
    runtime_world_clear(world);
    size_t skipped = header.origin_count * sizeof(Origin);
    WireReader *reader = world_wire_reader_create(world);
    world_wire_reader_allow(reader, WIRE_MIGRATE);
    bool read = world_wire_read(reader, body + skipped, size - skipped, error);
    world_wire_finish(reader);
    for (size_t i = 0; i < header.origin_count; i++) {
        Origin origin;
        memcpy(&origin, body + i * sizeof origin, sizeof origin);
        orr_entity_set(world, world_wire_entity(reader, origin.id), SCENE_ORIGIN,
                       &(SceneOrigin){(uint32_t)origin.index});
    }
    world_wire_reader_destroy(reader);
    return read && (scene_active(world).index || orr_fail(error, "it has no scene"));
}

bool runtime_snapshot_check(const OrrRegistry *registry, const void *data, size_t size,
                            OrrError *error) {
    OrrWorld *trial = world_create(&(WorldDesc){registry});
    bool sound = runtime_snapshot_read(trial, data, size, error);
    world_destroy(trial);
    return sound;
}
