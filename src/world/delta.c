#include "world/field.h"
#include "world/migrate.h"
#include "world/patch.h"
#include "world/wire_format.h"

#include <string.h>

/// A change, with what varies in size at `offset` in the delta's bytes: a Life, two WorldPlaces,
/// one value, or the old value and then the new.
typedef struct Entry {
    WorldChangeKind kind;
    OrrComponent component;
    OrrEntity entity;
    size_t offset;
} Entry;

typedef struct Life {
    OrrId id;
    WorldPlace place;
} Life;

struct WorldDelta {
    const OrrRegistry *registry;
    OrrName writer;
    BASE_ARRAY(Entry) entries;
    Buffer bytes;
    bool has_blobs;
    BASE_ARRAY(WorldRun) runs;
    const char *last_writer;
    bool takes_patches;
    PatchArray patches;
};

void world_record_begin(OrrWorld *world, OrrName writer) {
    BASE_ASSERT(!world->recording);
    world_settle(world);
    world->writer = NULL;
    if (world->spare_delta) {
        world->recording = world->spare_delta;
        world->recording->writer = writer;
        world->spare_delta = NULL;
        return;
    }
    world->recording = BASE_NEW(MEMORY_DELTAS, WorldDelta);
    *world->recording = (WorldDelta){.registry = world->registry,
                                     .writer = writer,
                                     .entries.tag = MEMORY_DELTAS,
                                     .bytes.tag = MEMORY_DELTAS};
}

void world_record_begin_piece(OrrWorld *world) {
    world_record_begin(world, 0);
    world->recording->takes_patches = true;
}

WorldDelta *world_record_end(OrrWorld *world) {
    BASE_ASSERT(world->recording);
    world_settle(world);
    WorldDelta *delta = world->recording;
    world->recording = NULL;
    if (delta->entries.count == 0 && delta->patches.count == 0) {
        world_delta_destroy(delta);
        return NULL;
    }
    return delta;
}

void world_set_writer(OrrWorld *world, const char *writer) {
    world_end_loops(world);
    if (world->recording) {
        world_settle(world);
        world->writer = writer;
    }
}

static void append_value(WorldDelta *delta, const ComponentInfo *info, const void *value) {
    if (!value) {
        return;
    }
    base_buffer_append(&delta->bytes, value, info->desc.size);
    if (info->has_blobs) {
        world_value_retain(&info->desc, value);
        delta->has_blobs = true;
    }
}

static inline void append(WorldDelta *delta, const WorldChange *change, const ComponentInfo *info) {
    if (info && info->desc.derived_from) {
        return;
    }
    size_t offset = base_align(delta->bytes.size, info && info->desc.size % 16 == 0 ? 16 : 8);
    base_buffer_extend(&delta->bytes, offset - delta->bytes.size);
    base_array_push(&delta->entries,
                    (Entry){change->kind, change->component, change->entity, offset});
    switch (change->kind) {
    case WORLD_CREATE:
        base_buffer_append(&delta->bytes, &(Life){change->id, change->to}, sizeof(Life));
        break;
    case WORLD_DESTROY:
        base_buffer_append(&delta->bytes, &(Life){change->id, change->from}, sizeof(Life));
        break;
    case WORLD_MOVE:
        base_buffer_append(&delta->bytes, &change->from, sizeof(WorldPlace));
        base_buffer_append(&delta->bytes, &change->to, sizeof(WorldPlace));
        break;
    case WORLD_ADD:
    case WORLD_REMOVE:
    case WORLD_WRITE:
        append_value(delta, info, change->old_value);
        append_value(delta, info, change->new_value);
        break;
    }
}

static void append_change(WorldDelta *delta, const WorldChange *change) {
    append(delta, change,
           change->component ? world_info(delta->registry, change->component) : NULL);
}

bool world_delta_try_write(OrrWorld *world, OrrEntity entity, OrrComponent component,
                           const void *old_value, const void *new_value, size_t size) {
    WorldDelta *delta = world->recording;
    size_t offset = base_align(delta->bytes.size, size % 16 ? 8 : 16), end = offset + 2 * size;
    if (end >= delta->bytes.capacity || delta->entries.count == delta->entries.capacity ||
        delta->last_writer != world->writer) {
        return false;
    }
    char *to = delta->bytes.data + offset;
    delta->bytes.size = end;
    delta->entries.items[delta->entries.count++] = (Entry){WORLD_WRITE, component, entity, offset};
    world_copy(to, old_value, size);
    world_copy(to + size, new_value, size);
    return true;
}

void world_delta_record(OrrWorld *world, const WorldChange *change) {
    WorldDelta *delta = world->recording;
    if (delta->last_writer != world->writer) {
        delta->last_writer = world->writer;
        base_array_push(&delta->runs, (WorldRun){delta->entries.count, world->writer});
    }
    append_change(delta, change);
}

const WorldRun *world_delta_runs(const WorldDelta *delta, size_t *count) {
    *count = delta->runs.count;
    return delta->runs.items;
}

size_t world_delta_like_writes(const WorldDelta *delta, size_t first, size_t end) {
    const Entry *entries = delta->entries.items;
    size_t at = first;
    while (at < end && entries[at].kind == WORLD_WRITE &&
           entries[at].component == entries[first].component) {
        at++;
    }
    return at - first;
}

bool world_delta_takes_patches(const WorldDelta *delta) {
    return delta->takes_patches;
}

void world_delta_add_patch(OrrWorld *world, Patch patch) {
    patch.position = world->recording->entries.count;
    patch.writer = world->writer;
    base_array_push(&world->recording->patches, patch);
}

const Patch *world_delta_patches(const WorldDelta *delta, size_t *count) {
    *count = delta->patches.count;
    return delta->patches.items;
}

static WorldChange read_entry(const WorldDelta *delta, const Entry *entry) {
    WorldChange change = {
        .kind = entry->kind, .entity = entry->entity, .component = entry->component};
    const void *payload = delta->bytes.data + entry->offset;
    const Life *life = payload;
    const WorldPlace *places = payload;
    switch (entry->kind) {
    case WORLD_CREATE:
        change.id = life->id;
        change.to = life->place;
        break;
    case WORLD_DESTROY:
        change.id = life->id;
        change.from = life->place;
        break;
    case WORLD_MOVE:
        change.from = places[0];
        change.to = places[1];
        break;
    case WORLD_ADD:
        change.new_value = payload;
        break;
    case WORLD_REMOVE:
        change.old_value = payload;
        break;
    case WORLD_WRITE:
        change.old_value = payload;
        change.new_value =
            (const char *)payload + world_info(delta->registry, entry->component)->desc.size;
        break;
    }
    return change;
}

size_t world_delta_count(const WorldDelta *delta) {
    return delta->entries.count;
}

WorldChange world_delta_change(const WorldDelta *delta, size_t index, WorldDirection direction) {
    static const WorldChangeKind opposites[] = {
        [WORLD_CREATE] = WORLD_DESTROY, [WORLD_DESTROY] = WORLD_CREATE, [WORLD_ADD] = WORLD_REMOVE,
        [WORLD_REMOVE] = WORLD_ADD,     [WORLD_WRITE] = WORLD_WRITE,    [WORLD_MOVE] = WORLD_MOVE,
    };
    BASE_ASSERT(index < delta->entries.count);
    if (direction == WORLD_FORWARDS) {
        return read_entry(delta, &delta->entries.items[index]);
    }
    WorldChange change = read_entry(delta, &delta->entries.items[delta->entries.count - 1 - index]);
    return (WorldChange){.kind = opposites[change.kind],
                         .entity = change.entity,
                         .id = change.id,
                         .from = change.to,
                         .to = change.from,
                         .component = change.component,
                         .old_value = change.new_value,
                         .new_value = change.old_value};
}

static bool patch_has(const Patch *patch, const OrrField *field, OrrId id) {
    const uint8_t *bytes = (const uint8_t *)patch->bytes.data;
    WireSteps steps = {bytes + (size_t)patch->count * field->size, bytes + patch->bytes.size};
    return world_wire_find_step(steps, patch->count, id) < patch->count;
}

bool world_delta_has_patched(const WorldDelta *delta, OrrId id, OrrComponent component,
                             const OrrField *field) {
    const OrrField *fields = world_info(delta->registry, component)->desc.fields;
    BASE_EACH (patch, &delta->patches) {
        if (patch->component == component && (!field || field == &fields[patch->field]) &&
            patch_has(patch, &fields[patch->field], id)) {
            return true;
        }
    }
    return false;
}

/// Whether `later` writes just what the end of `delta` did, in the same order.
static bool repeats_writes(const WorldDelta *delta, const WorldDelta *later) {
    if (later->entries.count > delta->entries.count || later->has_blobs) {
        return false;
    }
    const Entry *earlier = delta->entries.items + delta->entries.count - later->entries.count;
    BASE_EACH (entry, &later->entries) {
        if (entry->kind != WORLD_WRITE || earlier->kind != WORLD_WRITE ||
            entry->component != earlier->component ||
            !orr_entity_equal(entry->entity, earlier->entity)) {
            return false;
        }
        earlier++;
    }
    return true;
}

/// Takes a write of blobs into an earlier one of the same value, if only writes lie between them.
/// So a stroke keeps the first and last states of what it paints on, and not one for each frame.
static bool absorb_write(WorldDelta *delta, const WorldDelta *later, const WorldChange *change) {
    enum { FARTHEST = 4096 };
    if (later->entries.count > FARTHEST || change->kind != WORLD_WRITE ||
        !world_info(delta->registry, change->component)->has_blobs) {
        return false;
    }
    const OrrComponentDesc *desc = &world_info(delta->registry, change->component)->desc;
    for (size_t back = 1; back <= BASE_MIN(delta->entries.count, FARTHEST); back++) {
        const Entry *entry = &delta->entries.items[delta->entries.count - back];
        if (entry->kind != WORLD_WRITE) {
            break;
        }
        if (entry->component == change->component &&
            orr_entity_equal(entry->entity, change->entity)) {
            void *value = (void *)read_entry(delta, entry).new_value;
            world_value_retain(desc, change->new_value);
            world_value_release(desc, value);
            memcpy(value, change->new_value, desc->size);
            return true;
        }
    }
    return false;
}

void world_delta_merge(WorldDelta *delta, WorldDelta *later) {
    if (!later) {
        return;
    }
    bool overwrites = repeats_writes(delta, later);
    for (size_t i = 0; i < later->entries.count; i++) {
        WorldChange change = read_entry(later, &later->entries.items[i]);
        if (overwrites) {
            size_t index = delta->entries.count - later->entries.count + i;
            memcpy((void *)read_entry(delta, &delta->entries.items[index]).new_value,
                   change.new_value, world_info(delta->registry, change.component)->desc.size);
        } else if (!absorb_write(delta, later, &change)) {
            append_change(delta, &change);
        }
    }
    world_delta_destroy(later);
}

static void visit_blobs(const WorldDelta *delta, void (*visit)(void *user, OrrBlob *blob),
                        void *user) {
    for (size_t i = 0; delta->has_blobs && i < delta->entries.count; i++) {
        WorldChange change = read_entry(delta, &delta->entries.items[i]);
        if (!change.component || !world_info(delta->registry, change.component)->has_blobs) {
            continue;
        }
        const OrrComponentDesc *desc = &world_info(delta->registry, change.component)->desc;
        const char *values[] = {change.old_value, change.new_value};
        for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count;
             field++) {
            for (size_t side = 0; side < 2 && world_field_is_blob(field); side++) {
                visit(user,
                      values[side] ? *(OrrBlob *const *)(values[side] + field->offset) : NULL);
            }
        }
    }
}

static void release_blob(void *user, OrrBlob *blob) {
    (void)user;
    orr_blob_release(blob);
}

static void release_contents(WorldDelta *delta) {
    visit_blobs(delta, release_blob, NULL);
    BASE_EACH (patch, &delta->patches) {
        base_buffer_free(&patch->bytes);
    }
}

void world_delta_destroy(WorldDelta *delta) {
    if (delta) {
        release_contents(delta);
        base_array_free(&delta->patches);
        base_array_free(&delta->entries);
        base_array_free(&delta->runs);
        base_buffer_free(&delta->bytes);
        base_free(delta);
    }
}

void world_delta_recycle(OrrWorld *world, WorldDelta *delta) {
    if (delta) {
        release_contents(delta);
        delta->entries.count = delta->bytes.size = delta->runs.count = delta->patches.count = 0;
        delta->last_writer = NULL;
        delta->has_blobs = delta->takes_patches = false;
        world_delta_destroy(world->spare_delta);
        world->spare_delta = delta;
    }
}

void world_delta_prefetch(const OrrWorld *world, const WorldDelta *delta, size_t index) {
    uint32_t entity = index < delta->entries.count ? delta->entries.items[index].entity.index : 0;
    __builtin_prefetch(&world->slots[entity]);
    __builtin_prefetch(&world->ids[entity]);
}

void world_delta_migrate(WorldDelta *delta, OrrComponent component, const OrrComponentDesc *desc) {
    const OrrComponentDesc *from = &world_info(delta->registry, component)->desc;
    ComponentInfo *info = world_info_create(desc);
    WorldDelta *old = BASE_NEW(MEMORY_DELTAS, WorldDelta);
    *old = *delta;
    *delta = (WorldDelta){old->registry, old->writer, .entries.tag = MEMORY_DELTAS,
                          .bytes.tag = MEMORY_DELTAS};
    char *values = base_alloc(MEMORY_DELTAS, 2 * (size_t)desc->size + 1);
    BASE_EACH (entry, &old->entries) {
        WorldChange change = read_entry(old, entry);
        if (change.component != component) {
            append_change(delta, &change);
            continue;
        }
        const void **sides[] = {&change.old_value, &change.new_value};
        for (size_t i = 0; i < ORR_COUNT(sides); i++) {
            if (*sides[i]) {
                world_migrate_value(from, *sides[i], desc, values + i * desc->size);
                *sides[i] = values + i * desc->size;
            }
        }
        append(delta, &change, info);
    }
    world_delta_destroy(old);
    base_free(values);
    base_free(info);
}

static void add_blob_size(void *total, OrrBlob *blob) {
    *(size_t *)total += orr_blob_size(blob);
}

size_t world_delta_bytes(const WorldDelta *delta) {
    size_t total = sizeof *delta + delta->entries.capacity * sizeof(Entry) + delta->bytes.capacity;
    visit_blobs(delta, add_blob_size, &total);
    return total;
}

OrrName world_delta_writer(const WorldDelta *delta) {
    return delta->writer;
}
