/// Creating and destroying entities, and changing their components.
#include "world/field.h"
#include "world/store.h"

#include <string.h>

/// With no data, it gets the defaults.
static inline void fill_cell(const ComponentInfo *info, void *cell, const void *data) {
    world_copy(cell, data ? data : info->desc.defaults, info->desc.size);
    if (info->has_blobs) {
        world_value_retain(&info->desc, cell);
    }
}

static void release_cell(const ComponentInfo *info, const void *cell) {
    if (info->has_blobs) {
        world_value_release(&info->desc, cell);
    }
}

static inline void fill_row(const OrrRegistry *registry, Slot slot, const OrrEntityDesc *desc) {
    const Table *table = slot.chunk->table;
    for (uint32_t i = 0, count = desc->value_count; i < count; i++) {
        OrrValue value = desc->values[i];
        const Column *column = &slot.chunk->columns[i];
        if (table->components[i] != value.component) {
            column = &slot.chunk->columns[world_table_column(table, value.component)];
        }
        fill_cell(registry->components.items[value.component], world_cell(column, slot.row),
                  value.data);
    }
    for (uint32_t i = 0; desc->value_count < table->component_count && i < table->component_count;
         i++) {
        const ComponentInfo *info = registry->components.items[table->components[i]];
        if (info->desc.derived_from) {
            fill_cell(info, world_cell(&slot.chunk->columns[i], slot.row), NULL);
        }
    }
}

static inline void settle(OrrWorld *world, const Table *shrinking) {
    if (world->loans.count) {
        world_settle_around_loops(world, shrinking);
    }
}

/// Entities mostly come in runs of one kind.
static inline Table *table_for(OrrWorld *world, const OrrEntityDesc *desc) {
    IndexArray *last = &world->last_components;
    bool is_same = world->last_table && last->count == desc->value_count;
    for (uint32_t i = 0; is_same && i < desc->value_count; i++) {
        is_same = last->items[i] == desc->values[i].component;
    }
    if (!is_same) {
        world->last_table =
            world_table_for(world, desc->values, desc->value_count, "orr_entity_create");
        last->count = 0;
        for (uint32_t i = 0; i < desc->value_count; i++) {
            base_array_push(last, desc->values[i].component);
        }
    }
    return world->last_table;
}

static OrrEntity create(OrrWorld *world, OrrEntity wanted, const OrrEntityDesc *desc) {
    WorldPlace place = {desc->parent, desc->before};
    bool has_place = place.parent.index || place.before.index;
    if (has_place && !world_place_exists(world, place)) {
        base_panic("orr_entity_create: the parent is dead, or `before` is not its child");
    }
    if (desc->id && orr_entity_find(world, desc->id).index) {
        base_panic("orr_entity_create: another entity has that id");
    }
    settle(world, NULL);

    Table *table = table_for(world, desc);
    OrrEntity entity = world_slot_claim(world, wanted, desc->id);
    Slot slot = world_table_append(world, table, entity);
    if (has_place) {
        world_link(world, entity.index, place);
    }
    fill_row(world->registry, slot, desc);
    world_mark_life(world, table, entity.index);
    if (world->recording) {
        world_delta_record(
            world, &(WorldChange){WORLD_CREATE, entity, world->ids[entity.index], .to = place});
        world_record_row(world, WORLD_ADD, entity);
    }
    return entity;
}

OrrEntity orr_entity_create(OrrWorld *world, const OrrEntityDesc *desc) {
    return create(world, ORR_NO_ENTITY, desc ? desc : &(OrrEntityDesc){0});
}

OrrEntity world_entity_revive(OrrWorld *world, OrrEntity handle, const OrrEntityDesc *desc) {
    bool is_free = handle.index != 0 && handle.index < world->limit &&
                   world->slots[handle.index].generation == 0;
    return is_free ? create(world, handle, desc) : ORR_NO_ENTITY;
}

static void destroy_leaf(OrrWorld *world, uint32_t index) {
    Slot slot = world->slots[index];
    Table *table = slot.chunk->table;
    settle(world, table);
    world_touch_place(world, index);
    WorldPlace place = index < world->link_limit ? world_unlink(world, index) : (WorldPlace){0};
    world_mark_life(world, table, index);
    if (world->recording) {
        OrrEntity entity = {index, slot.generation};
        world_record_row(world, WORLD_REMOVE, entity);
        world_delta_record(world,
                           &(WorldChange){WORLD_DESTROY, entity, world->ids[index], .from = place});
    }
    for (uint32_t i = 0; slot.chunk->has_blobs && i < table->component_count; i++) {
        release_cell(world_info(world->registry, table->components[i]),
                     world_cell(&slot.chunk->columns[i], slot.row));
    }
    world_table_remove(world, slot.chunk, slot.row);
    world_slot_release(world, index);
}

void orr_entity_destroy(OrrWorld *world, OrrEntity entity) {
    // Last leaf first, so that undoing it builds the tree again in its natural order.
    for (uint32_t index = entity.index; world_slot(world, entity);) {
        uint32_t parent = 0;
        if (index < world->link_limit) {
            while (world->links[index].last_child) {
                index = world->links[index].last_child;
            }
            parent = world->links[index].parent;
        }
        destroy_leaf(world, index);
        index = parent;
    }
}

/// Moves the entity to the table with the component, or without it. `data` may be in the world.
static void toggle(OrrWorld *world, OrrEntity entity, OrrComponent component, const void *data) {
    settle(world, world->slots[entity.index].chunk->table);
    world_touch(world, entity.index);
    Slot from = world->slots[entity.index];
    Table *source = from.chunk->table;
    Table *target = world_table_toggle(world, source, component);
    Slot to = world_table_append(world, target, entity);

    // One table has all of the other's components, and in the same order.
    bool adding = target->component_count > source->component_count;
    const Table *wide = adding ? target : source, *narrow = adding ? source : target;
    const Column *old = from.chunk->columns, *kept = to.chunk->columns;
    for (uint32_t i = 0, shared = 0, count = wide->component_count; i < count; i++) {
        OrrComponent each = wide->components[i];
        if (shared < narrow->component_count && narrow->components[shared] == each) {
            world_copy(world_cell(kept, to.row), world_cell(old, from.row), old->size);
            shared++;
            old++;
            kept++;
        } else if (adding) {
            void *cell = world_cell(kept++, to.row);
            fill_cell(world->registry->components.items[each], cell,
                      each == component ? data : NULL);
            world_report_component(world, WORLD_ADD, entity, each, cell);
        } else {
            const void *cell = world_cell(old++, from.row);
            world_report_component(world, WORLD_REMOVE, entity, each, cell);
            release_cell(world->registry->components.items[each], cell);
        }
    }
    world_table_remove(world, from.chunk, from.row);
}

void orr_entity_set(OrrWorld *world, OrrEntity entity, OrrComponent component, const void *data) {
    world_check_component(world->registry, component, __func__);
    const ComponentInfo *info = world_info(world->registry, component);
    const Slot *slot = world_slot(world, entity);
    if (!slot ||
        (world->checker && data && !world->checker(world->checker_user, entity, component, data))) {
        return;
    }
    const Column *column = world_column(slot->chunk, component);
    if (!column) {
        toggle(world, entity, component, data);
        return;
    }
    void *cell = world_cell(column, slot->row);
    data = data ? data : info->desc.defaults;
    if (memcmp(cell, data, column->size) == 0) {
        return;
    }
    world_touch(world, entity.index);
    if (slot->row < column->lent) {
        world->version++; // Settling the loan reports this write along with the query's.
    } else {
        world_report_write(world, entity, component, cell, data);
    }
    if (info->has_blobs) {
        world_value_retain(&info->desc, data);
        world_value_release(&info->desc, cell);
    }
    world_copy(cell, data, column->size);
}

void orr_entity_remove(OrrWorld *world, OrrEntity entity, OrrComponent component) {
    const Slot *slot = world_slot(world, entity);
    if (slot && world_column(slot->chunk, component)) {
        world_check_component(world->registry, component, __func__);
        toggle(world, entity, component, NULL);
    }
}

const void *orr_entity_get(const OrrWorld *world, OrrEntity entity, OrrComponent component) {
    const Slot *slot = world_slot(world, entity);
    const Column *column = slot ? world_column(slot->chunk, component) : NULL;
    return column ? world_cell(column, slot->row) : NULL;
}

OrrRows world_rows_from(const OrrWorld *world, uint32_t index, OrrComponent component) {
    Slot slot = world->slots[index < world->limit ? index : 0];
    const Column *column = slot.chunk ? world_column(slot.chunk, component) : NULL;
    if (!column) {
        return (OrrRows){0};
    }
    return (OrrRows){slot.chunk->count - slot.row,
                     slot.chunk->entities + slot.row,
                     {world_cell(column, slot.row)}};
}

void *world_derived(OrrWorld *world, OrrEntity entity, OrrComponent component) {
    BASE_ASSERT(world_info(world->registry, component)->desc.derived_from);
    return (void *)orr_entity_get(world, entity, component);
}

const OrrComponent *orr_entity_components(const OrrWorld *world, OrrEntity entity,
                                          uint32_t *count) {
    const Slot *slot = world_slot(world, entity);
    const Table *table = slot ? slot->chunk->table : world->tables.items[0];
    *count = table->component_count;
    return table->components;
}
