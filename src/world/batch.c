#include "world/bulk.h"
#include "world/store.h"

void orr_entity_create_many(OrrWorld *world, const OrrBatchDesc *desc, OrrEntity *entities) {
    if (desc->parent.index && !world_slot(world, desc->parent)) {
        base_panic("orr_entity_create_many: the parent is dead");
    }
    world_table_for(world, desc->columns, desc->column_count, __func__); // To name this call.
    OrrEntity *own = entities ? NULL : base_alloc(MEMORY_WORLD, desc->count * sizeof(OrrEntity));
    WorldBatch batch = {desc->columns, desc->column_count, .count = desc->count,
                        .entities = entities ? entities : own};
    world_create_batches(world, &batch, 1);
    for (size_t i = 0; desc->parent.index && i < desc->count; i++) {
        orr_entity_move(world, batch.entities[i], desc->parent, ORR_NO_ENTITY);
    }
    base_free(own);
}
