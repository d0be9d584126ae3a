#include "edit/names.h"

#include "base/buffer.h"
#include "scene/components.h"
#include "world/watch.h"

#include <ctype.h>
#include <string.h>

typedef struct Counted {
    OrrName name;
    bool is_node;
} Counted;

typedef struct Uses {
    uint32_t all, nodes;
    uint32_t node_sum; ///< Of their indices, which for one node is its index.
} Uses;

struct EditNames {
    const OrrWorld *world;
    WorldWatch *watch;
    BASE_ARRAY(Counted) counted; ///< By entity index.
    BASE_ARRAY(Uses) uses;       ///< By name.
};

static void catch_up(EditNames *names) {
    WorldMarks marks = world_watch_take(names->watch);
    base_array_resize(&names->counted, world_index_limit(names->world));
    for (size_t i = 0; i < marks.count; i++) {
        Counted *counted = &names->counted.items[marks.indices[i]];
        if (counted->name) {
            names->uses.items[counted->name].all--;
            names->uses.items[counted->name].nodes -= counted->is_node;
            names->uses.items[counted->name].node_sum -= counted->is_node ? marks.indices[i] : 0;
        }
        OrrEntity entity = world_entity_at(names->world, marks.indices[i]);
        const SceneName *name = orr_entity_get(names->world, entity, SCENE_NAME);
        *counted =
            (Counted){name ? name->text : 0, orr_entity_get(names->world, entity, SCENE_TRANSFORM)};
        if (counted->name >= names->uses.count) {
            base_array_resize(&names->uses, (size_t)counted->name + 1);
        }
        if (counted->name) {
            names->uses.items[counted->name].all++;
            names->uses.items[counted->name].nodes += counted->is_node;
            names->uses.items[counted->name].node_sum += counted->is_node ? marks.indices[i] : 0;
        }
    }
}

EditNames *edit_names_create(OrrWorld *world) {
    EditNames *names = BASE_NEW(MEMORY_EDITOR, EditNames);
    names->world = world;
    names->watch = world_watch_create(world, &(WorldWatchDesc){{SCENE_NAME}});
    names->counted.tag = names->uses.tag = MEMORY_EDITOR;
    catch_up(names);
    return names;
}

void edit_names_destroy(EditNames *names) {
    world_watch_destroy(names->watch);
    base_array_free(&names->counted);
    base_array_free(&names->uses);
    base_free(names);
}

bool edit_names_used(EditNames *names, OrrName name) {
    catch_up(names);
    return name < names->uses.count && names->uses.items[name].all > 0;
}

OrrEntity edit_names_only_node(EditNames *names, OrrName name) {
    bool is_one = edit_names_used(names, name) && names->uses.items[name].nodes == 1;
    return is_one ? world_entity_at(names->world, names->uses.items[name].node_sum) : ORR_NO_ENTITY;
}

static size_t stem_length(const char *label) {
    size_t length = strlen(label);
    size_t digits = length;
    while (digits > 0 && isdigit((unsigned char)label[digits - 1])) {
        digits--;
    }
    return length - digits >= 3 && digits > 1 && label[digits - 1] == '.' ? digits - 1 : length;
}

static OrrName with_number(Buffer *text, size_t stem, size_t number) {
    text->size = stem;
    base_buffer_format(text, ".%03zu", number);
    return orr_name_sized(text->data, text->size);
}

OrrName edit_names_numbered(EditNames *names, const char *label) {
    Buffer text = {0};
    size_t stem = stem_length(label);
    base_buffer_append(&text, label, stem);
    // Numbers are mostly taken in a run from 1, so bisect for its end.
    size_t taken = 0;
    size_t unused = 1;
    while (edit_names_used(names, with_number(&text, stem, unused))) {
        taken = unused;
        unused *= 2;
    }
    while (unused - taken > 1) {
        size_t middle = taken + (unused - taken) / 2;
        *(edit_names_used(names, with_number(&text, stem, middle)) ? &taken : &unused) = middle;
    }
    OrrName name = with_number(&text, stem, unused);
    base_buffer_free(&text);
    return name;
}

OrrName edit_names_unique(EditNames *names, const char *label) {
    OrrName name = orr_name(label);
    return edit_names_used(names, name) ? edit_names_numbered(names, label) : name;
}

OrrName edit_names_for_node(EditNames *names, const char *label) {
    OrrName name = orr_name(label);
    bool taken = edit_names_used(names, name) && names->uses.items[name].nodes > 0;
    return taken ? edit_names_numbered(names, label) : name;
}
