#include "base/hash.h"
#include "base/system.h"
#include "world/store.h"

OrrWorld *world_create(const WorldDesc *desc) {
    BASE_ASSERT(desc->registry);
    OrrWorld *world = BASE_NEW(MEMORY_WORLD, OrrWorld);
    world->registry = desc->registry;
    world->jobs = desc->jobs;
    // New ids count up from a random start, well clear of zero and of wrapping round.
    uint64_t start = base_hash_mix(desc->seed ? desc->seed : base_system_entropy());
    world->last_id = start >> 2 | (uint64_t)1 << 63;
    world_reserve(world, 1);
    world->slots[0] = (Slot){0};
    world->limit = 1;
    world_table_find(world, NULL, 0);
    return world;
}

void world_destroy(OrrWorld *world) {
    if (!world) {
        return;
    }
    world_settle(world);
    world_delta_destroy(world->recording);
    world_delta_destroy(world->spare_delta);
    base_buffer_free(&world->snapshots);
    BASE_EACH (table, &world->tables) {
        world_table_destroy(world, *table);
    }
    BASE_EACH (watches, &world->watches) {
        BASE_ASSERT(watches->count == 0);
        base_array_free(watches);
    }
    BASE_EACH (holders, &world->holders) {
        base_array_free(holders);
    }
    base_array_free(&world->holders);
    base_array_free(&world->tables);
    base_array_free(&world->last_components);
    base_map_free(&world->tables_by_hash);
    base_array_free(&world->watches);
    base_array_free(&world->structure_watches);
    base_array_free(&world->loans);
    base_array_free(&world->systems);
    base_map_free(&world->stage_costs);
    base_free(world->slots);
    base_free(world->links);
    base_free(world->link_bits);
    base_free(world->ids);
    base_free(world->id_chains);
    base_free(world->id_buckets);
    base_free(world);
}

const OrrRegistry *orr_world_registry(const OrrWorld *world) {
    return world->registry;
}

size_t orr_world_entity_count(const OrrWorld *world) {
    return world->entity_count;
}

Jobs *world_jobs(const OrrWorld *world) {
    return world->jobs;
}

void world_set_checker(OrrWorld *world, WorldChecker *checker, void *user) {
    world->checker = checker;
    world->checker_user = user;
}

uint64_t world_version(const OrrWorld *world) {
    return world->version;
}
