#include "sample_world.h"

#include "base/hash.h"
#include "support/test.h"

static const OrrField counter_fields[] = {
    ORR_FIELD(Counter, value, ORR_I32),
    ORR_FIELD(Counter, other, ORR_ENTITY),
};

static const OrrField label_fields[] = {ORR_FIELD(Label, text, ORR_TEXT)};

static const OrrComponentDesc components[] = {
    {"counter", sizeof(Counter), counter_fields, ORR_COUNT(counter_fields)},
    {"label", sizeof(Label), label_fields, ORR_COUNT(label_fields)},
    {"flag"},
    {"doubled", sizeof(int32_t), .derived_from = COUNTER},
};

OrrWorld *sample_world_create(Jobs *jobs) {
    OrrRegistry *registry = world_registry_create();
    for (size_t i = 0; i < ORR_COUNT(components); i++) {
        assert_int_equal(world_registry_add(registry, &components[i], NULL), i + 1);
    }
    return world_create(&(WorldDesc){.registry = registry, .jobs = jobs});
}

void sample_world_destroy(OrrWorld *world) {
    OrrRegistry *registry = (OrrRegistry *)orr_world_registry(world);
    world_destroy(world);
    world_registry_destroy(registry);
    assert_int_equal(base_memory_use(MEMORY_BLOBS).bytes, 0);
}

OrrEntity sample_counter(OrrWorld *world, OrrEntity parent, int32_t value) {
    OrrValue counter = {COUNTER, &(Counter){value}};
    return orr_entity_create(
        world, &(OrrEntityDesc){.parent = parent, .values = &counter, .value_count = 1});
}

int32_t sample_value(const OrrWorld *world, OrrEntity entity) {
    const Counter *counter = orr_entity_get(world, entity, COUNTER);
    return counter ? counter->value : -1;
}

static OrrEntity pick(const OrrWorld *world, OrrEntity root, uint64_t *random) {
    OrrEntity entity = world_entity_at(world, base_random_below(random, world_index_limit(world)));
    return entity.index ? entity : root;
}

static void increment_flagged(OrrWorld *world) {
    OrrQuery query = {{{COUNTER, ORR_WRITE}, {FLAG, ORR_READ}}};
    for (OrrRows rows = {0}; orr_query_next(world, &query, &rows);) {
        for (uint32_t i = 0; i < rows.count; i += 2) {
            ((Counter *)rows.columns[0])[i].value++;
        }
    }
}

void sample_random_change(OrrWorld *world, OrrEntity root, uint64_t *random) {
    OrrEntity entity = pick(world, root, random), other = pick(world, root, random);
    int32_t number = (int32_t)base_random_below(random, 1000);
    uint32_t kind = base_random_below(random, 20);
    if (kind < 7 || entity.index == root.index) {
        sample_counter(world, entity, number);
    } else if (kind < 8) {
        orr_entity_destroy(world, entity);
    } else if (kind < 10) {
        orr_entity_move(world, entity, other, ORR_NO_ENTITY);
    } else if (kind < 12) {
        orr_entity_move(world, entity, orr_entity_parent(world, other), other);
    } else if (kind < 14) {
        orr_entity_set(world, entity, COUNTER, &(Counter){number, other});
    } else if (kind < 16) {
        Label label = {orr_blob_create(&number, sizeof number)};
        orr_entity_set(world, entity, LABEL, &label);
        orr_blob_release(label.text);
    } else if (kind < 17) {
        orr_entity_set(world, entity, FLAG, NULL);
    } else if (kind < 19) {
        orr_entity_remove(world, entity, COUNTER + (OrrComponent)number % 3);
    } else {
        increment_flagged(world);
    }
}
