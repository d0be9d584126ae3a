#include "world/migrate.h"

#include "world/field.h"
#include "world/store.h"

#include <math.h>
#include <string.h>

/// Whether every option of `from` has the same number in `to`.
static bool keeps_options(const OrrField *from, const OrrField *to) {
    uint32_t count = world_field_option_count(from);
    bool keeps = count <= world_field_option_count(to);
    for (uint32_t i = 0; keeps && i < count; i++) {
        keeps = strcmp(from->options[i], to->options[i]) == 0;
    }
    return keeps;
}

static bool means_the_same(const OrrField *from, const OrrField *to) {
    return from->type == to->type && from->list == to->list && keeps_options(from, to);
}

static bool has_same_layout(const OrrComponentDesc *from, const OrrComponentDesc *to) {
    bool same = from->size == to->size && from->field_count == to->field_count;
    for (uint32_t i = 0; same && i < to->field_count; i++) {
        const OrrField *old = world_field_find(from, to->fields[i].name);
        same = old && old->offset == to->fields[i].offset && means_the_same(old, &to->fields[i]);
    }
    return same;
}

/// NaN for a type that is not one number.
static double read_number(OrrType type, const void *member) {
    return type == ORR_BOOL || type == ORR_U8 ? (double)*(const uint8_t *)member
           : type == ORR_I32                  ? (double)*(const int32_t *)member
           : type == ORR_U32                  ? (double)*(const uint32_t *)member
           : type == ORR_F32                  ? (double)*(const float *)member
                                              : (double)NAN;
}

static void write_number(OrrType type, void *member, double number) {
    if (type == ORR_BOOL) {
        *(bool *)member = number != 0;
    } else if (type == ORR_U8) {
        *(uint8_t *)member = (uint8_t)BASE_CLAMP(round(number), 0, UINT8_MAX);
    } else if (type == ORR_I32) {
        *(int32_t *)member = (int32_t)BASE_CLAMP(round(number), INT32_MIN, INT32_MAX);
    } else if (type == ORR_U32) {
        *(uint32_t *)member = (uint32_t)BASE_CLAMP(round(number), 0, UINT32_MAX);
    } else if (type == ORR_F32) {
        *(float *)member = (float)number;
    }
}

static void convert_option(const OrrField *from, uint32_t old, const OrrField *to,
                           uint32_t *option) {
    for (uint32_t i = 0; old < world_field_option_count(from) && to->options[i]; i++) {
        if (strcmp(to->options[i], from->options[old]) == 0) {
            *option = i;
        }
    }
}

static bool is_vector(OrrType type) {
    return type == ORR_VEC2 || type == ORR_VEC3 || type == ORR_VEC4;
}

static void convert_member(const OrrField *from, const void *old, const OrrField *to,
                           void *member) {
    if (means_the_same(from, to)) {
        memcpy(member, old, to->size);
    } else if (from->list || to->list) {
        return;
    } else if (from->type == ORR_ENUM && to->type == ORR_ENUM) {
        convert_option(from, *(const uint32_t *)old, to, member);
    } else if (is_vector(from->type) && is_vector(to->type)) {
        memcpy(member, old, BASE_MIN(from->size, to->size));
    } else if (!isnan(read_number(from->type, old))) {
        write_number(to->type, member, read_number(from->type, old));
    }
}

void world_migrate_value(const OrrComponentDesc *from, const void *old, const OrrComponentDesc *to,
                         void *value) {
    memcpy(value, to->defaults, to->size);
    for (const OrrField *field = to->fields; field < to->fields + to->field_count; field++) {
        const OrrField *source = world_field_find(from, field->name);
        if (source) {
            convert_member(source, (const char *)old + source->offset, field,
                           (char *)value + field->offset);
        }
    }
}

static void convert_column(const OrrComponentDesc *from, const Column *old,
                           const OrrComponentDesc *to, Column *column, uint32_t rows) {
    for (uint32_t row = 0; row < rows; row++) {
        memcpy(world_cell(column, row), to->defaults, to->size);
    }
    for (uint32_t i = 0; i < to->field_count; i++) {
        const OrrField *field = &to->fields[i];
        const OrrField *source = world_field_find(from, field->name);
        for (uint32_t row = 0; source && row < rows; row++) {
            convert_member(source, (const char *)world_cell(old, row) + source->offset, field,
                           (char *)world_cell(column, row) + field->offset);
        }
    }
    for (uint32_t row = 0; row < rows; row++) {
        world_value_retain(to, world_cell(column, row));
        world_value_release(from, world_cell(old, row));
    }
}

/// Rows keep their order, so systems visit them as they would have.
static Chunk *rebuild_chunk(OrrWorld *world, Chunk *old, OrrComponent component,
                            const OrrComponentDesc *from) {
    Table *table = old->table;
    Chunk *chunk = world_chunk_create(world, table, old->capacity);
    chunk->count = old->count;
    for (uint32_t row = 0; row < chunk->count; row++) {
        chunk->entities[row] = old->entities[row];
        world->slots[chunk->entities[row].index].chunk = chunk;
        world_mark(world, component, &chunk->entities[row].index, 1);
    }
    for (uint32_t i = 0; i < table->component_count; i++) {
        Column *column = &chunk->columns[i];
        if (table->components[i] == component) {
            convert_column(from, &old->columns[i], orr_registry_get(world->registry, component),
                           column, chunk->count);
        } else {
            memcpy(column->values, old->columns[i].values, (size_t)column->size * chunk->count);
        }
    }
    world_chunk_destroy(old);
    return chunk;
}

void world_migrate(OrrWorld *world, OrrRegistry *registry, const OrrComponentDesc *desc) {
    OrrComponent component = orr_registry_find(registry, desc->name);
    BASE_ASSERT(component && registry == world->registry && !world->recording && !world->keyframes);
    world_settle(world);
    ComponentInfo *old = registry->components.items[component];
    registry->components.items[component] = world_info_create(desc);
    registry->revision++;
    size_t table_count = has_same_layout(&old->desc, desc) ? 0 : world->tables.count;
    for (size_t i = 0; i < table_count; i++) {
        Table *table = world->tables.items[i];
        if (world_table_column(table, component) >= 0) {
            world_chunk_destroy(table->spare);
            table->spare = NULL;
            BASE_EACH (chunk, &table->chunks) {
                *chunk = rebuild_chunk(world, *chunk, component, &old->desc);
            }
        }
    }
    base_free(old);
}
