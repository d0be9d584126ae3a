/// The rows that read and write components: words to values through JSON, and values to JSON.
#include "base/number.h"
#include "edit/verb.h"
#include "world/field_json.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define WHOLE SIZE_MAX

/// What "PATH COMPONENT.FIELD[INDEX]" names.
typedef struct Subject {
    const ScriptCall *call;
    OrrWorld *world;
    Arena arena;
    OrrEntity entity;
    OrrComponent component;
    const OrrComponentDesc *desc;
    const OrrField *field; ///< NULL is the whole component.
    size_t index;          ///< Of a list's item or a vector's float, or WHOLE.
} Subject;

/// Cuts a final [N], or .x, .y, .z or .w, off the text and returns what it counts.
static size_t cut_index(char *text) {
    size_t length = strlen(text);
    const char *axes = "xyzw";
    if (length > 2 && text[length - 2] == '.' && strchr(axes, text[length - 1])) {
        text[length - 2] = '\0';
        return (size_t)(strchr(axes, text[length - 1]) - axes);
    }
    char *bracket = strrchr(text, '[');
    size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    if (digits == 0 || strcmp(bracket + 1 + digits, "]") != 0) {
        return WHOLE;
    }
    *bracket = '\0';
    return BASE_MIN(strtoull(bracket + 1, NULL, 10), WHOLE - 1);
}

static bool fail_listing_fields(const Subject *subject, const char *wanted) {
    Buffer names = {0};
    for (uint32_t i = 0; i < subject->desc->field_count; i++) {
        base_buffer_format(&names, "%s%s", i ? ", " : "", subject->desc->fields[i].name);
    }
    orr_fail(subject->call->error, "%s has no field \"%s\"; it has %s", subject->desc->name, wanted,
             names.size ? base_buffer_text(&names) : "none");
    base_buffer_free(&names);
    return false;
}

static bool read_field(Subject *subject, char *name) {
    subject->field = world_field_find(subject->desc, name);
    if (!subject->field) {
        subject->index = cut_index(name);
        subject->field = world_field_find(subject->desc, name);
    }
    if (!subject->field) {
        return fail_listing_fields(subject, name);
    }
    return subject->index == WHOLE || subject->field->list ||
           subject->index < world_type_floats(subject->field->type) ||
           orr_fail(subject->call->error, "%s has no element %zu", name, subject->index);
}

static bool read_subject(Subject *subject) {
    const ScriptCall *call = subject->call;
    char *name = base_arena_format(&subject->arena, "%s", call->arguments[1]);
    char *dot = strchr(name, '.');
    if (dot) {
        *dot = '\0';
    }
    subject->component = orr_registry_find(orr_world_registry(subject->world), name);
    if (!subject->component) {
        return orr_fail(call->error, "there is no component \"%s\"", name);
    }
    subject->desc = orr_registry_get(orr_world_registry(subject->world), subject->component);
    return !dot || read_field(subject, dot + 1);
}

static bool with_subject(const ScriptCall *call, bool (*run)(Subject *subject)) {
    Subject subject = {call, edit_document_world(call->context), .index = WHOLE};
    bool done =
        edit_verb_entity(call, 0, &subject.entity) && read_subject(&subject) && run(&subject);
    base_arena_free(&subject.arena);
    return done;
}

static void write_entity(void *world, JsonWriter *writer, OrrEntity entity) {
    Buffer path = {0};
    edit_path_append(world, entity, &path);
    base_json_write_string_sized(writer, base_buffer_text(&path), path.size);
    base_buffer_free(&path);
}

static bool read_entity(void *world, const JsonValue *json, OrrEntity *entity, OrrError *error) {
    *entity = edit_path_find(world, base_json_string(json, ""), error);
    return entity->index;
}

static WorldJsonEntities entities_as_paths(OrrWorld *world) {
    return (WorldJsonEntities){world, write_entity, read_entity, world};
}

/// The subject as a field of its own, at offset zero: an item or a float if it has an index.
static OrrField narrowed_field(const Subject *subject) {
    OrrField field = *subject->field;
    field.offset = 0;
    if (subject->index != WHOLE) {
        field.type = field.list ? field.type : ORR_F32;
        field.size = (uint32_t)world_type_size(field.type);
        field.list = false;
    }
    return field;
}

static bool write_field(const Subject *subject, const char *value, JsonWriter *writer) {
    WorldJsonEntities entities = entities_as_paths(subject->world);
    OrrField field = narrowed_field(subject);
    const char *member = value + subject->field->offset;
    if (subject->index != WHOLE) {
        size_t count;
        member = world_field_elements(subject->field, value, &count);
        if (subject->field->list && subject->index >= count) {
            return orr_fail(subject->call->error, "there is no item %zu in a list of %zu",
                            subject->index, count);
        }
        member += subject->index * field.size;
    }
    world_field_write_json(writer, &field, member, &entities);
    return true;
}

static bool get(Subject *subject) {
    const void *value = orr_entity_get(subject->world, subject->entity, subject->component);
    if (!value && !edit_component_implied(subject->world, subject->entity, subject->component)) {
        return edit_refuse(subject->world, subject->entity, subject->call->error, "has no %s",
                           subject->desc->name);
    }
    value = value ? value : subject->desc->defaults;
    JsonWriter writer = {subject->call->output};
    if (subject->field && !write_field(subject, value, &writer)) {
        return false;
    }
    if (!subject->field) {
        WorldJsonEntities entities = entities_as_paths(subject->world);
        base_json_begin_object(&writer);
        for (uint32_t i = 0; i < subject->desc->field_count; i++) {
            base_json_write_key(&writer, subject->desc->fields[i].name);
            world_field_write_json(&writer, &subject->desc->fields[i], value, &entities);
        }
        base_json_end_object(&writer);
    }
    base_buffer_append_text(writer.out, "\n");
    return true;
}

static bool run_get(const ScriptCall *call) {
    if (strcmp(call->arguments[1], "id") != 0) {
        return with_subject(call, get);
    }
    OrrEntity entity;
    if (edit_verb_entity(call, 0, &entity)) {
        base_buffer_format(call->output, "\"#%" PRIx64 "\"\n",
                           orr_entity_id(edit_document_world(call->context), entity));
    }
    return entity.index;
}

static bool is_either(const char *word, const char *one, const char *other) {
    return strcmp(word, one) == 0 || strcmp(word, other) == 0;
}

/// A word that doesn't suit the type stays a string, which the field's reader then refuses.
static JsonValue *word_to_json(Arena *arena, OrrType type, const char *word) {
    if (type == ORR_ENTITY && is_either(word, "none", "null")) {
        return base_json_new(arena, JSON_NULL);
    }
    if (type == ORR_BOOL && (is_either(word, "true", "1") || is_either(word, "false", "0"))) {
        return base_json_new_bool(arena, is_either(word, "true", "1"));
    }
    JsonValue *json = base_json_new_string(arena, word);
    char *end;
    double number = base_parse_double(word, &end);
    bool numeric = world_type_floats(type) || type == ORR_U8 || type == ORR_I32 || type == ORR_U32;
    if (numeric && end != word && !*end) {
        json->type = JSON_NUMBER;
        json->number = number;
    }
    return json;
}

/// One element, from as many words as it takes or as there are.
static JsonValue *words_to_element(Arena *arena, OrrType type, const char *const *words,
                                   size_t count) {
    if (count == 1 && world_type_floats(type) <= 1) {
        return word_to_json(arena, type, words[0]);
    }
    JsonValue *array = base_json_new(arena, JSON_ARRAY);
    for (size_t i = 0; i < count; i++) {
        base_json_push(arena, array, word_to_json(arena, type, words[i]));
    }
    return array;
}

static JsonValue *words_to_json(Subject *subject, const OrrField *field) {
    Arena *arena = &subject->arena;
    const char *const *words = subject->call->arguments + 2;
    size_t count = subject->call->argument_count - 2;
    Buffer joined = {0};
    for (size_t i = 0; i < count; i++) {
        base_buffer_format(&joined, "%s%s", i ? " " : "", words[i]);
    }
    const char *text = base_arena_copy(arena, base_buffer_text(&joined), joined.size);
    base_buffer_free(&joined);

    if (!field->list && (field->type == ORR_TEXT || field->type == ORR_NAME)) {
        return base_json_new_string(arena, text);
    }
    if (text[0] == '[') { // As `get` prints it.
        return base_json_parse(arena, text, strlen(text), subject->call->error);
    }
    if (!field->list) {
        return words_to_element(arena, field->type, words, count);
    }
    JsonValue *list = base_json_new(arena, JSON_ARRAY);
    size_t width = BASE_MAX(world_type_floats(field->type), 1);
    for (size_t i = 0; i < count; i += width) {
        base_json_push(arena, list,
                       words_to_element(arena, field->type, words + i, BASE_MIN(width, count - i)));
    }
    return list;
}

static bool set(Subject *subject) {
    const ScriptCall *call = subject->call;
    if (!subject->field) {
        return fail_listing_fields(subject, "");
    }
    union {
        float floats[16];
        OrrBlob *blob;
    } member = {0};
    EditCommand command = {EDIT_SET,
                           &subject->entity,
                           1,
                           .component = subject->component,
                           .field = subject->field,
                           .value = &member};
    void *destination = &member;
    if (subject->index != WHOLE && subject->field->list) {
        command.kind = EDIT_SET_ITEM;
        command.index = subject->index;
    } else if (subject->index != WHOLE) {
        command.elements = 1u << subject->index;
        destination = &member.floats[subject->index];
    }
    OrrField field = narrowed_field(subject);
    if (field.type == ORR_ENTITY && !field.list && call->argument_count == 3 &&
        strncmp(call->arguments[2], "file:", 5) == 0) {
        command.kind = EDIT_SET_FILE;
        command.text = edit_verb_find_file(&subject->arena, call->context, call->arguments[2] + 5);
        return edit_execute(call->context, &command, call->error);
    }
    WorldJsonEntities entities = entities_as_paths(subject->world);
    const JsonValue *json = words_to_json(subject, &field);
    if (!json || !world_field_read_json(&field, json, destination, &entities, call->error)) {
        return base_error_prefix(call->error, "%s", call->arguments[1]);
    }
    bool done = edit_execute(call->context, &command, call->error);
    if (world_field_is_blob(&field)) {
        orr_blob_release(member.blob);
    }
    return done;
}

static bool run_set(const ScriptCall *call) {
    return with_subject(call, set);
}

static bool change_component(Subject *subject) {
    const ScriptCall *call = subject->call;
    EditCommand command = {(EditKind)call->row->variant, &subject->entity, 1,
                           .component = subject->component, .field = subject->field};
    if (subject->index != WHOLE || (subject->field && command.kind != EDIT_RESET)) {
        return orr_fail(call->error, "usage: %s %s", call->row->name, call->row->usage);
    }
    return edit_execute(call->context, &command, call->error);
}

static bool run_change_component(const ScriptCall *call) {
    return with_subject(call, change_component);
}

static void offer_components(const Subject *subject, ScriptCompletions *completions) {
    const OrrWorld *world = subject->world;
    int kind = subject->call->row->variant;
    for (OrrComponent each = 1; each <= world_registry_count(orr_world_registry(world)); each++) {
        const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), each);
        bool has = orr_entity_get(world, subject->entity, each);
        if (kind == EDIT_ADD || kind == EDIT_REMOVE) {
            if (kind == EDIT_ADD ? edit_can_add(world, subject->entity, each, NULL)
                                 : has && edit_can_remove(world, each, NULL)) {
                script_offer(completions, desc->name);
            }
        } else if ((has || edit_component_implied(world, subject->entity, each)) &&
                   !(desc->flags & ORR_COMPONENT_HIDDEN)) {
            for (uint32_t i = 0; i < desc->field_count; i++) {
                script_offer(completions, base_arena_format(&completions->arena, "%s.%s",
                                                            desc->name, desc->fields[i].name));
            }
        }
    }
}

static void offer_values(const Subject *subject, ScriptCompletions *completions) {
    const OrrField *field = subject->field;
    if (field->type == ORR_ENTITY) {
        edit_path_complete(subject->world, completions);
    } else if (field->type == ORR_BOOL) {
        script_offer(completions, "true");
        script_offer(completions, "false");
    }
    for (size_t i = 0; field->type == ORR_ENUM && field->options[i]; i++) {
        script_offer(completions, field->options[i]);
    }
}

static void complete(const ScriptCall *call, ScriptCompletions *completions) {
    Subject subject = {call, edit_document_world(call->context), .index = WHOLE};
    if (call->argument_count == 0) {
        edit_path_complete(subject.world, completions);
    } else if (call->argument_count == 1 && edit_verb_entity(call, 0, &subject.entity)) {
        offer_components(&subject, completions);
    } else if (call->argument_count > 1 && call->row->variant == EDIT_SET &&
               read_subject(&subject) && subject.field) {
        offer_values(&subject, completions);
    }
    base_arena_free(&subject.arena);
}

static const ScriptRow rows[] = {
    {"get", .usage = "PATH COMPONENT.FIELD", .run = run_get, .complete = complete,
     .help = "Prints a field, a whole component or the entity's \"id\", as a line of JSON."},
    {"set", .usage = "PATH COMPONENT.FIELD VALUE...", .run = run_set, .complete = complete,
     .help = "Sets a field, or with FIELD[N] one element of it.", .variant = EDIT_SET},
    {"add", .usage = "PATH COMPONENT", .run = run_change_component, .complete = complete,
     .help = "Adds a component, with its defaults.", .variant = EDIT_ADD},
    {"remove", .usage = "PATH COMPONENT", .run = run_change_component, .complete = complete,
     .help = "Removes a component.", .variant = EDIT_REMOVE},
    {"reset", .usage = "PATH COMPONENT[.FIELD]", .run = run_change_component, .complete = complete,
     .help = "Puts a component, or one field, back to its defaults.", .variant = EDIT_RESET},
};

void edit_register_field_verbs(ScriptTable *table) {
    script_table_add(table, rows, ORR_COUNT(rows), NULL);
    edit_register_pose_verb(table);
}
