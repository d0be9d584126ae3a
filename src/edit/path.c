#include "edit/path.h"

#include "base/hash.h"
#include "base/map.h"
#include "prefab/shelf.h"
#include "script/script.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char *const prefixes[SCENE_LIBRARY_COUNT] = {
    [SCENE_SCENES] = "scene:",       [SCENE_LOOSE_NODES] = "node:", [SCENE_MODELS] = "mesh:",
    [SCENE_MATERIALS] = "material:", [SCENE_TEXTURES] = "texture:", [SCENE_IMAGES] = "image:",
    [SCENE_SKINS] = "skin:",         [SCENE_CLIPS] = "clip:",
};

/// Where a path's steps start from. Returns the length of its prefix, or zero if it has none.
static size_t read_prefix(const OrrWorld *world, const char *path, OrrEntity *start) {
    if (path[0] == '/') {
        *start = scene_active(world);
        return 1;
    }
    for (SceneLibrary library = 0; library < SCENE_LIBRARY_COUNT; library++) {
        if (strncmp(path, prefixes[library], strlen(prefixes[library])) == 0) {
            *start = scene_library(world, library);
            return strlen(prefixes[library]);
        }
    }
    return 0;
}

/// The reverse: NULL if paths don't start at this entity.
static const char *prefix_of(const OrrWorld *world, OrrEntity entity) {
    if (orr_entity_equal(entity, scene_active(world))) {
        return "/";
    }
    if (orr_entity_id(world, entity) <= SCENE_LAST_RESERVED_ID) {
        for (SceneLibrary library = 0; library < SCENE_LIBRARY_COUNT; library++) {
            if (orr_entity_equal(entity, scene_library(world, library))) {
                return prefixes[library];
            }
        }
    }
    return NULL;
}

static size_t step_length(const char *step) {
    size_t length = 0;
    while (step[length] && step[length] != '/') {
        length += step[length] == '\\' && step[length + 1] ? 2 : 1;
    }
    return length;
}

/// Where a final [N] starts, or `length` if there is none.
static size_t index_start(const char *step, size_t length) {
    if (length < 3 || step[length - 1] != ']') {
        return length;
    }
    size_t digits = length - 1;
    while (digits > 0 && isdigit((unsigned char)step[digits - 1])) {
        digits--;
    }
    return digits > 0 && digits < length - 1 && step[digits - 1] == '[' ? digits - 1 : length;
}

static void append_unescaped(Buffer *text, const char *step, size_t length) {
    for (size_t i = 0; i < length; i++) {
        char c = step[i];
        if (c == '\\' && i + 1 < length && strchr("/\\]n", step[i + 1])) {
            c = step[++i];
            c = c == 'n' ? '\n' : c;
        }
        base_buffer_append(text, &c, 1);
    }
}

static void append_step(Buffer *text, const char *label, size_t twin) {
    size_t length = strlen(label);
    bool looks_indexed = index_start(label, length) < length;
    length -= looks_indexed;
    for (size_t i = 0; i < length;) {
        size_t plain = BASE_MIN(strcspn(label + i, "/\\\n"), length - i);
        base_buffer_append(text, label + i, plain);
        i += plain;
        if (i < length) {
            base_buffer_format(text, "\\%c", label[i] == '\n' ? 'n' : label[i]);
            i++;
        }
    }
    if (looks_indexed) {
        base_buffer_append_text(text, "\\]");
    }
    if (twin || length == 0) {
        base_buffer_format(text, "[%zu]", twin);
    }
}

static OrrEntity find_labelled(const OrrWorld *world, OrrEntity parent, const char *label,
                               size_t twin) {
    SceneLabel storage;
    OrrEntity child = orr_entity_first_child(world, parent);
    while (child.index && (strcmp(scene_label(world, child, &storage), label) != 0 || twin-- > 0)) {
        child = orr_entity_next_sibling(world, child);
    }
    return child;
}

/// What prefabs bring answers to a library's prefix too, unless two of them have the name.
static OrrEntity find_shared(const OrrWorld *world, OrrEntity library, const char *label) {
    EntityArray sources = {0};
    OrrEntity found = ORR_NO_ENTITY;
    size_t count = 0;
    prefab_list_sources(world, &sources);
    BASE_EACH (source, &sources) {
        OrrEntity each =
            orr_entity_first_child(world, prefab_holder(world, *source, PREFAB_SHARED));
        for (SceneLabel storage; each.index; each = orr_entity_next_sibling(world, each)) {
            if (orr_entity_equal(scene_library(world, prefab_library_for(world, each)), library) &&
                strcmp(scene_label(world, each, &storage), label) == 0) {
                found = each;
                count++;
            }
        }
    }
    base_array_free(&sources);
    return count == 1 ? found : ORR_NO_ENTITY;
}

/// Unnamed nodes go by "node" and "node_12", so `names` can't tell whether those have twins.
static OrrEntity find_only_child_named(const OrrWorld *world, EditNames *names, OrrEntity parent,
                                       const char *label) {
    bool is_known = names && strncmp(label, "node", strlen("node")) != 0;
    OrrEntity node = is_known ? edit_names_only_node(names, orr_name(label)) : ORR_NO_ENTITY;
    return orr_entity_equal(orr_entity_parent(world, node), parent) ? node : ORR_NO_ENTITY;
}

static OrrEntity find_step(const OrrWorld *world, EditNames *names, OrrEntity parent,
                           const char *step, size_t length) {
    size_t name_length = index_start(step, length);
    size_t twin = name_length < length ? strtoull(step + name_length + 1, NULL, 10) : 0;
    Buffer label = {0};
    append_unescaped(&label, step, name_length);
    OrrEntity child = twin ? ORR_NO_ENTITY
                           : find_only_child_named(world, names, parent, base_buffer_text(&label));
    child = child.index ? child : find_labelled(world, parent, base_buffer_text(&label), twin);
    if (!child.index && label.size != length) {
        // It may be a name with brackets or backslashes in it, typed just as it reads.
        label.size = 0;
        base_buffer_append(&label, step, length);
        child = find_labelled(world, parent, base_buffer_text(&label), 0);
    }
    child = child.index ? child : find_shared(world, parent, base_buffer_text(&label));
    base_buffer_free(&label);
    return child;
}

/// Follows the first `length` bytes of a path that has a prefix.
static OrrEntity follow(const OrrWorld *world, EditNames *names, const char *path, size_t length,
                        OrrError *error) {
    OrrEntity entity = ORR_NO_ENTITY;
    size_t offset = read_prefix(world, path, &entity);
    if (offset == 0) {
        orr_fail(error, "\"%s\" is not a path: write /parent/child, #id or material:NAME", path);
    } else if (!entity.index) {
        orr_fail(error, "the file has no scene");
    }
    while (entity.index && offset < length) {
        size_t step = step_length(path + offset);
        entity = find_step(world, names, entity, path + offset, step);
        if (!entity.index) {
            orr_fail(error, "there is no %.*s", (int)(offset + step), path);
        }
        offset += step + 1;
    }
    return entity;
}

OrrEntity edit_path_find(const OrrWorld *world, const char *path, OrrError *error) {
    return edit_path_look_up(world, NULL, path, error);
}

OrrEntity edit_path_look_up(const OrrWorld *world, EditNames *names, const char *path,
                            OrrError *error) {
    if (path[0] != '#') {
        return follow(world, names, path, strlen(path), error);
    }
    char *end;
    OrrId id = strtoull(path + 1, &end, 16);
    OrrEntity entity = id && !*end ? orr_entity_find(world, id) : ORR_NO_ENTITY;
    if (!entity.index) {
        orr_fail(error, "there is no %s", path);
    }
    return entity;
}

static size_t last_step_start(const OrrWorld *world, const char *path) {
    OrrEntity start;
    size_t offset = read_prefix(world, path, &start);
    while (path[offset + step_length(path + offset)]) {
        offset += step_length(path + offset) + 1;
    }
    return offset;
}

OrrEntity edit_path_find_parent(const OrrWorld *world, const char *path, Buffer *name,
                                OrrError *error) {
    size_t start = last_step_start(world, path);
    if (!path[start]) {
        orr_fail(error, "\"%s\" doesn't end in a name", path);
        return ORR_NO_ENTITY;
    }
    append_unescaped(name, path + start, strlen(path + start));
    return follow(world, NULL, path, start, error);
}

static size_t count_earlier_twins(const OrrWorld *world, OrrEntity entity, const char *label) {
    SceneLabel storage;
    size_t count = 0;
    while ((entity = orr_entity_previous_sibling(world, entity)).index) {
        count += strcmp(scene_label(world, entity, &storage), label) == 0;
    }
    return count;
}

void edit_path_append(const OrrWorld *world, OrrEntity entity, Buffer *text) {
    EntityArray steps = {0};
    OrrEntity top = entity;
    for (; top.index && !prefix_of(world, top); top = orr_entity_parent(world, top)) {
        base_array_push(&steps, top);
    }
    if (top.index) {
        base_buffer_append_text(text, prefix_of(world, top));
    } else {
        base_buffer_format(text, "#%" PRIx64, orr_entity_id(world, entity));
    }
    while (top.index && steps.count) {
        OrrEntity step = base_array_pop(&steps);
        SceneLabel storage;
        const char *label = scene_label(world, step, &storage);
        append_step(text, label, count_earlier_twins(world, step, label));
        base_buffer_append_text(text, steps.count ? "/" : "");
    }
    base_array_free(&steps);
}

/// Appends the step for a child, given that `twins` has seen the siblings ahead of it.
static void append_next_child(const OrrWorld *world, OrrEntity child, Map *twins, Buffer *path) {
    SceneLabel storage;
    const char *label = scene_label(world, child, &storage);
    uint64_t key = base_hash(label, strlen(label), 0) | 1;
    const uint64_t *seen = base_map_find(twins, key);
    size_t twin = seen ? *seen : 0;
    base_map_put(twins, key, twin + 1);
    append_step(path, label, twin);
}

typedef struct TreeLevel {
    OrrEntity next;
    size_t path_size;
    Map twins;
} TreeLevel;

void edit_path_print_tree(const OrrWorld *world, OrrEntity root, const bool *wanted,
                          const ScriptCall *call) {
    Buffer path = {0};
    edit_path_append(world, root, &path);
    base_buffer_append_text(&path, prefix_of(world, root) ? "" : "/");
    BASE_ARRAY(TreeLevel) levels = {0};
    base_array_push(&levels, (TreeLevel){orr_entity_first_child(world, root), path.size});
    while (levels.count) {
        TreeLevel *level = &base_array_last(&levels);
        OrrEntity entity = level->next;
        if (!entity.index) {
            base_map_free(&level->twins);
            levels.count--;
            continue;
        }
        level->next = orr_entity_next_sibling(world, entity);
        path.size = level->path_size;
        append_next_child(world, entity, &level->twins, &path);
        if (!wanted || wanted[entity.index]) {
            base_buffer_append(call->output, path.data, path.size);
            base_buffer_append_text(call->output, "\n");
            script_flush(call); // The paths of a deep chain add up to gigabytes.
        }
        base_buffer_append_text(&path, "/");
        base_array_push(&levels, (TreeLevel){orr_entity_first_child(world, entity), path.size});
    }
    base_array_free(&levels);
    base_buffer_free(&path);
}

void edit_path_complete(const OrrWorld *world, ScriptCompletions *completions) {
    const char *typed = completions->prefix;
    OrrEntity parent;
    if (!read_prefix(world, typed, &parent)) {
        script_offer(completions, "/");
        for (SceneLibrary library = 0; library < SCENE_LIBRARY_COUNT; library++) {
            script_offer(completions, prefixes[library]);
        }
        return;
    }
    size_t start = last_step_start(world, typed);
    Buffer path = {0};
    Map twins = {0};
    base_buffer_append(&path, typed, start);
    OrrEntity child = orr_entity_first_child(world, follow(world, NULL, typed, start, NULL));
    for (bool more = true; more && child.index; child = orr_entity_next_sibling(world, child)) {
        path.size = start;
        append_next_child(world, child, &twins, &path);
        more = script_offer(completions, base_buffer_text(&path));
    }
    base_map_free(&twins);
    base_buffer_free(&path);
}
