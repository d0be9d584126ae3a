/// A project's file of archetypes, which also says how its internal set differs from the default.
#include "base/disk.h"
#include "inspect/state.h"

enum { FILE_VERSION = 1 };

static JsonValue *new_contents(Arena *arena) {
    JsonValue *json = base_json_new(arena, JSON_OBJECT);
    base_json_set(arena, json, "version", base_json_new_integer(arena, FILE_VERSION));
    return json;
}

static bool check(Arena *arena, const JsonValue *json, OrrError *error) {
    int64_t version = base_json_integer(base_json_get(json, "version"), 0);
    if (version != FILE_VERSION) {
        return version > FILE_VERSION
                   ? orr_fail(
                         error,
                         "it is of version %lld, from a newer Orrery. This one reads version %d",
                         (long long)version, FILE_VERSION)
                   : orr_fail(error, "it needs \"version\": %d", FILE_VERSION);
    }
    const JsonValue *internal = base_json_get(json, "internal");
    bool valid = !internal || base_json_is(internal, JSON_OBJECT);
    for (uint32_t i = 0; valid && i < base_json_count(internal); i++) {
        valid = base_json_is(internal->items[i], JSON_BOOL);
    }
    if (!valid) {
        return orr_fail(error, "\"internal\" must be like {\"collider\": false, \"loot\": true}");
    }
    InspectDeclaredArray declared = {0};
    valid = inspect_declared_read(arena, base_json_get(json, "archetypes"), &declared, error);
    base_array_free(&declared);
    return valid;
}

static void read_if_changed(ArchetypeFile *file) {
    FileInfo info = file->path ? base_file_info(file->path) : file->info;
    if (base_file_same_version(info, file->info)) {
        return;
    }
    file->info = info;
    file->problem.message[0] = '\0';
    Arena arena = {0};
    JsonValue *json =
        info.exists ? base_json_load(&arena, file->path, &file->problem) : new_contents(&arena);
    bool usable = json && (check(&arena, json, &file->problem) ||
                           base_error_prefix(&file->problem, "%s", file->path));
    if (!usable) {
        base_arena_free(&arena);
        return;
    }
    base_arena_free(&file->arena);
    file->arena = arena;
    file->json = json;
    file->is_new = true;
}

void inspect_file_open(ArchetypeFile *file, const char *path) {
    file->path = path ? base_string_copy(path) : NULL;
    file->json = new_contents(&file->arena);
    read_if_changed(file);
}

void inspect_file_close(ArchetypeFile *file) {
    base_free(file->path);
    base_arena_free(&file->arena);
}

void inspect_file_refresh(InspectModel *model) {
    read_if_changed(&model->file);
    model->stale |= model->file.is_new;
}

const char *inspect_file_problem(const InspectModel *model) {
    return model->file.problem.message[0] ? model->file.problem.message : NULL;
}

bool inspect_file_says_internal(const ArchetypeFile *file, const OrrComponentDesc *component) {
    return base_json_bool(base_json_get(base_json_get(file->json, "internal"), component->name),
                          component->flags & ORR_COMPONENT_AUXILIARY);
}

static bool save(ArchetypeFile *file, const JsonValue *json, OrrError *error) {
    Buffer text = {0};
    base_json_write_indented(&(JsonWriter){.out = &text}, json, 0, 2);
    base_buffer_append_text(&text, "\n");
    bool saved = base_file_write(file->path, text.data, text.size, error);
    base_buffer_free(&text);
    file->info = saved ? base_file_info(file->path) : file->info;
    return saved;
}

bool inspect_set_internal(InspectModel *model, OrrComponent feature, bool internal,
                          OrrError *error) {
    ArchetypeFile *file = &model->file;
    read_if_changed(file);
    if (inspect_file_problem(model)) {
        return orr_fail(error, "%s", inspect_file_problem(model)); // Saving would lose its text.
    }
    const char *name = orr_registry_get(orr_world_registry(model->world), feature)->name;
    JsonValue *json = base_json_copy(&file->arena, file->json);
    base_json_set(&file->arena, base_json_ensure(&file->arena, json, "internal", JSON_OBJECT), name,
                  base_json_new_bool(&file->arena, internal));
    if (file->path && !save(file, json, error)) {
        return false;
    }
    file->json = json;
    file->is_new = true;
    return true;
}
