#include "link/schemas.h"

#include "base/path.h"
#include "base/version.h"
#include "world/field_json.h"
#include "world/registry.h"

#include <float.h>
#include <stdalign.h>

enum { SCHEMAS_VERSION = 1 };

char *link_schemas_path(Arena *arena, const char *root) {
    return base_path_join(arena, root, ".orrery/build/schemas.json");
}

static bool has_default(const OrrField *field) {
    return !world_field_is_blob(field) && field->type != ORR_ENTITY;
}

// Writing

static void write_text(JsonWriter *writer, const char *key, const char *text) {
    if (text) {
        base_json_write_key(writer, key);
        base_json_write_string(writer, text);
    }
}

static void write_number(JsonWriter *writer, const char *key, double number) {
    if (number != 0) {
        base_json_write_key(writer, key);
        base_json_write_double(writer, number);
    }
}

static void write_field(JsonWriter *writer, const OrrField *field, const char *defaults) {
    base_json_begin_object(writer);
    write_text(writer, "name", field->name);
    write_number(writer, "type", field->type);
    write_number(writer, "list", field->list);
    write_number(writer, "storage", field->storage);
    write_number(writer, "hint", field->hint);
    // JSON has no infinity.
    write_number(writer, "min", BASE_MAX(field->min, -FLT_MAX));
    write_number(writer, "max", BASE_MIN(field->max, FLT_MAX));
    write_text(writer, "refers_to", field->refers_to);
    write_text(writer, "unit", field->unit);
    write_text(writer, "help", field->help);
    write_text(writer, "when", field->when);
    if (field->type == ORR_ENUM) {
        base_json_write_key(writer, "options");
        base_json_begin_array(writer);
        for (const char *const *option = field->options; *option; option++) {
            base_json_write_string(writer, *option);
        }
        base_json_end_array(writer);
    }
    if (has_default(field)) {
        base_json_write_key(writer, "default");
        world_field_write_json(writer, field, defaults, &(WorldJsonEntities){0});
    }
    base_json_end_object(writer);
}

static void write_component(JsonWriter *writer, const OrrComponentDesc *desc) {
    base_json_begin_object(writer);
    write_text(writer, "name", desc->name);
    write_number(writer, "flags", desc->flags);
    write_text(writer, "icon", desc->icon);
    write_text(writer, "group", desc->group);
    write_number(writer, "color", desc->color);
    write_text(writer, "help", desc->help);
    base_json_write_key(writer, "fields");
    base_json_begin_array(writer);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        write_field(writer, &desc->fields[i], desc->defaults);
    }
    base_json_end_array(writer);
    base_json_write_key(writer, "actions");
    base_json_begin_array(writer);
    for (const OrrAction *action = desc->actions; action && action->label; action++) {
        base_json_begin_object(writer);
        write_text(writer, "label", action->label);
        write_text(writer, "command", action->command);
        base_json_end_object(writer);
    }
    base_json_end_array(writer);
    base_json_end_object(writer);
}

void link_schemas_write(const OrrRegistry *registry, OrrComponent first, Buffer *out) {
    JsonWriter writer = {.out = out};
    base_json_begin_object(&writer);
    write_number(&writer, "version", SCHEMAS_VERSION);
    base_json_write_key(&writer, "components");
    base_json_begin_array(&writer);
    for (OrrComponent component = first; component <= world_registry_count(registry); component++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, component);
        if (!desc->derived_from && orr_registry_find(registry, desc->name) == component) {
            base_json_break_line(&writer, 1);
            write_component(&writer, desc);
        }
    }
    base_json_end_array(&writer);
    OrrName archetypes = world_registry_archetypes(registry);
    if (archetypes) {
        base_json_write_key(&writer, "archetypes");
        base_json_write_raw(&writer, orr_name_text(archetypes), orr_name_length(archetypes));
    }
    base_json_end_object(&writer);
}

bool link_schemas_same(const OrrComponentDesc *a, const OrrComponentDesc *b) {
    Buffer first = {0}, second = {0};
    write_component(&(JsonWriter){.out = &first}, a);
    write_component(&(JsonWriter){.out = &second}, b);
    bool same = strcmp(base_buffer_text(&first), base_buffer_text(&second)) == 0;
    base_buffer_free(&first);
    base_buffer_free(&second);
    return same;
}

// Reading

static const char *read_text(const JsonValue *object, const char *key) {
    return base_json_string(base_json_get(object, key), NULL);
}

/// Anything past `most` reads as zero.
static uint32_t read_choice(const JsonValue *object, const char *key, uint32_t most) {
    int64_t number = base_json_integer(base_json_get(object, key), 0);
    return number >= 0 && number <= most ? (uint32_t)number : 0;
}

static float read_bound(const JsonValue *object, const char *key) {
    double number = base_json_number(base_json_get(object, key), 0);
    return (float)BASE_CLAMP(number, -FLT_MAX, FLT_MAX);
}

static OrrField read_field(Arena *arena, const JsonValue *json) {
    const JsonValue *names = base_json_get(json, "options");
    const char **options = BASE_ARENA_NEW(arena, const char *, base_json_count(names) + 1);
    for (uint32_t i = 0; i < base_json_count(names); i++) {
        options[i] = base_json_string(names->items[i], "");
    }
    OrrField field = {
        .name = base_json_string(base_json_get(json, "name"), ""),
        .type = (OrrType)read_choice(json, "type", ORR_ENTITY),
        .list = read_choice(json, "list", true),
        .storage = (OrrStorage)read_choice(json, "storage", ORR_RUNTIME),
        .hint = (OrrHint)read_choice(json, "hint", ORR_HINT_GRADIENT),
        .min = read_bound(json, "min"),
        .max = read_bound(json, "max"),
        .options = names ? options : NULL,
        .refers_to = read_text(json, "refers_to"),
        .unit = read_text(json, "unit"),
        .help = read_text(json, "help"),
        .when = read_text(json, "when"),
    };
    field.size = (uint32_t)(field.list ? sizeof(OrrBlob *) : world_type_size(field.type));
    return field;
}

static void read_fields(Arena *arena, const JsonValue *json, OrrComponentDesc *desc) {
    desc->field_count = base_json_count(json);
    OrrField *fields = BASE_ARENA_NEW(arena, OrrField, desc->field_count + 1);
    size_t size = 0, widest = 1;
    for (uint32_t i = 0; i < desc->field_count; i++) {
        fields[i] = read_field(arena, json->items[i]);
        size_t alignment = BASE_MIN(fields[i].size & -fields[i].size, alignof(max_align_t));
        fields[i].offset = (uint32_t)base_align(size, alignment);
        size = fields[i].offset + fields[i].size;
        widest = BASE_MAX(widest, alignment);
    }
    desc->size = (uint32_t)base_align(size, widest);
    char *defaults = base_arena_alloc(arena, desc->size + 1);
    for (uint32_t i = 0; i < desc->field_count; i++) {
        const JsonValue *value = base_json_get(json->items[i], "default");
        OrrField unbounded = fields[i]; // A default needn't be in range.
        unbounded.min = unbounded.max = 0;
        if (value && has_default(&unbounded) && (unbounded.type != ORR_ENUM || unbounded.options)) {
            OrrError ignored;
            world_field_read_json(&unbounded, value, defaults + unbounded.offset,
                                  &(WorldJsonEntities){0}, &ignored);
        }
    }
    desc->fields = fields;
    desc->defaults = defaults;
}

static OrrComponentDesc read_component(Arena *arena, const JsonValue *json) {
    const JsonValue *listed = base_json_get(json, "actions");
    OrrAction *actions = BASE_ARENA_NEW(arena, OrrAction, base_json_count(listed) + 1);
    for (uint32_t i = 0; i < base_json_count(listed); i++) {
        const char *command = read_text(listed->items[i], "command");
        actions[i] = (OrrAction){read_text(listed->items[i], "label"), command ? command : ""};
    }
    OrrComponentDesc desc = {
        .name = read_text(json, "name"),
        .flags = read_choice(json, "flags", UINT32_MAX),
        .icon = read_text(json, "icon"),
        .help = read_text(json, "help"),
        .actions = actions,
        .group = read_text(json, "group"),
        .color = read_choice(json, "color", 0xffffff),
    };
    read_fields(arena, base_json_get(json, "fields"), &desc);
    return desc;
}

bool link_schemas_read(Arena *arena, const char *text, LinkSchemas *schemas, OrrError *error) {
    *schemas = (LinkSchemas){0};
    const JsonValue *json = base_json_parse(arena, text, strlen(text), error);
    if (!json) {
        return false;
    }
    double version = base_json_number(base_json_get(json, "version"), 0);
    if ((version < 1 && !orr_fail(error, "has no \"version\"")) ||
        !base_version_check(version, SCHEMAS_VERSION, error)) {
        return base_error_prefix(error, "the description of the game's components");
    }
    const JsonValue *components = base_json_get(json, "components");
    uint32_t count = base_json_count(components);
    OrrComponentDesc *items = BASE_ARENA_NEW(arena, OrrComponentDesc, count + 1);
    OrrRegistry *trial = world_registry_create();
    bool valid = true;
    for (uint32_t i = 0; valid && i < count; i++) {
        items[i] = read_component(arena, components->items[i]);
        valid = world_registry_add(trial, &items[i], error);
    }
    world_registry_destroy(trial);
    const JsonValue *archetypes = base_json_get(json, "archetypes");
    *schemas = (LinkSchemas){items, valid ? count : 0,
                             archetypes ? orr_name(base_json_format(arena, archetypes)) : 0};
    return valid;
}

bool link_schemas_register(Arena *arena, const char *text, OrrRegistry *registry, OrrError *error) {
    LinkSchemas schemas;
    bool valid = link_schemas_read(arena, text, &schemas, error);
    for (size_t i = 0; valid && i < schemas.count; i++) {
        valid = orr_registry_find(registry, schemas.items[i].name) ||
                world_registry_add(registry, &schemas.items[i], error);
    }
    world_registry_set_archetypes(registry, schemas.archetypes);
    return valid;
}
