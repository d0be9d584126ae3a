/// Members sit in an array in order of choice, and a table by entity index says where. Removing
/// one leaves a hole, which is closed when the array is asked for or is mostly holes.
#include "edit/selection.h"

struct EditSelectionWatch {
    EditSelection *selection;
    IndexArray marks;
    BASE_ARRAY(bool) marked; ///< By entity index.
    bool taken;              ///< `marks` has been handed out, and is stale.
};

struct EditSelection {
    const OrrWorld *world;
    EntityArray members; ///< Never ends in a hole.
    size_t hole_count;
    IndexArray places; ///< By entity index: one more than its place in `members`, or zero.
    uint64_t version;
    OrrBlob *snapshot;
    BASE_ARRAY(EditSelectionWatch *) watches;
};

EditSelection *edit_selection_create(const OrrWorld *world) {
    EditSelection *selection = BASE_NEW(MEMORY_EDITOR, EditSelection);
    selection->world = world;
    selection->members.tag = selection->places.tag = MEMORY_EDITOR;
    base_array_resize(&selection->places, world_index_limit(world));
    return selection;
}

void edit_selection_destroy(EditSelection *selection) {
    if (selection) {
        BASE_ASSERT(selection->watches.count == 0);
        orr_blob_release(selection->snapshot);
        base_array_free(&selection->members);
        base_array_free(&selection->places);
        base_array_free(&selection->watches);
        base_free(selection);
    }
}

static void mark_watch(EditSelectionWatch *watch, uint32_t index) {
    if (watch->taken) {
        watch->taken = false;
        watch->marks.count = 0;
    }
    if (index >= watch->marked.count) {
        base_array_resize(&watch->marked, watch->selection->places.count);
    }
    if (!watch->marked.items[index]) {
        watch->marked.items[index] = true;
        base_array_push(&watch->marks, index);
    }
}

static void mark(EditSelection *selection, OrrEntity entity) {
    if (!entity.index) {
        return;
    }
    selection->version++;
    BASE_EACH (watch, &selection->watches) {
        mark_watch(*watch, entity.index);
    }
    if (selection->snapshot) {
        orr_blob_release(selection->snapshot);
        selection->snapshot = NULL;
    }
}

static void close_holes(EditSelection *selection) {
    uint32_t count = 0;
    BASE_EACH (member, &selection->members) {
        if (member->index) {
            selection->members.items[count++] = *member;
            selection->places.items[member->index] = count;
        }
    }
    selection->members.count = count;
    selection->hole_count = 0;
}

static void remove_member(EditSelection *selection, OrrEntity entity) {
    if (!edit_selection_has(selection, entity)) {
        return;
    }
    selection->members.items[selection->places.items[entity.index] - 1] = ORR_NO_ENTITY;
    selection->places.items[entity.index] = 0;
    selection->hole_count++;
    while (selection->members.count && !base_array_last(&selection->members).index) {
        selection->members.count--;
        selection->hole_count--;
    }
    if (selection->hole_count * 2 > selection->members.count) {
        close_holes(selection);
    }
    mark(selection, entity);
}

static void add_member(EditSelection *selection, OrrEntity entity) {
    if (!orr_entity_alive(selection->world, entity) ||
        orr_entity_equal(entity, edit_selection_active(selection))) {
        return;
    }
    if (entity.index >= selection->places.count) {
        base_array_resize(&selection->places, world_index_limit(selection->world));
    }
    uint32_t place = selection->places.items[entity.index];
    if (place) {
        remove_member(selection, selection->members.items[place - 1]);
    }
    base_array_push(&selection->members, entity);
    selection->places.items[entity.index] = (uint32_t)selection->members.count;
    mark(selection, entity);
}

void edit_selection_clear(EditSelection *selection) {
    BASE_EACH (member, &selection->members) {
        selection->places.items[member->index] = 0;
        mark(selection, *member);
    }
    selection->members.count = selection->hole_count = 0;
}

void edit_selection_change(EditSelection *selection, EditSelectMode mode, const OrrEntity *entities,
                           size_t count) {
    OrrEntity was_active = edit_selection_active(selection);
    if (mode == EDIT_SELECT_REPLACE) {
        edit_selection_clear(selection);
    }
    for (size_t i = 0; i < count; i++) {
        if (mode == EDIT_SELECT_REMOVE ||
            (mode == EDIT_SELECT_TOGGLE && edit_selection_has(selection, entities[i]))) {
            remove_member(selection, entities[i]);
        } else {
            add_member(selection, entities[i]);
        }
    }
    if (!orr_entity_equal(was_active, edit_selection_active(selection))) {
        mark(selection, was_active);
        mark(selection, edit_selection_active(selection));
    }
}

void edit_selection_set(EditSelection *selection, OrrEntity entity) {
    edit_selection_change(selection, EDIT_SELECT_REPLACE, &entity, 1);
}

bool edit_selection_has(const EditSelection *selection, OrrEntity entity) {
    uint32_t place =
        entity.index < selection->places.count ? selection->places.items[entity.index] : 0;
    return place && selection->members.items[place - 1].generation == entity.generation;
}

size_t edit_selection_count(const EditSelection *selection) {
    return selection->members.count - selection->hole_count;
}

const OrrEntity *edit_selection_entities(EditSelection *selection) {
    if (selection->hole_count) {
        close_holes(selection);
    }
    return selection->members.items;
}

OrrEntity edit_selection_active(const EditSelection *selection) {
    return selection->members.count ? base_array_last(&selection->members) : ORR_NO_ENTITY;
}

uint64_t edit_selection_version(const EditSelection *selection) {
    return selection->version;
}

OrrBlob *edit_selection_snapshot(EditSelection *selection) {
    if (!selection->snapshot) {
        selection->snapshot = orr_blob_create(edit_selection_entities(selection),
                                              edit_selection_count(selection) * sizeof(OrrEntity));
    }
    return orr_blob_retain(selection->snapshot);
}

void edit_selection_restore(EditSelection *selection, OrrBlob *snapshot) {
    if (snapshot && snapshot == selection->snapshot) {
        return;
    }
    size_t count = orr_blob_size(snapshot) / sizeof(OrrEntity);
    edit_selection_change(selection, EDIT_SELECT_REPLACE, orr_blob_data(snapshot), count);
    if (!selection->snapshot && edit_selection_count(selection) == count) {
        selection->snapshot = orr_blob_retain(snapshot);
    }
}

EditSelectionWatch *edit_selection_watch_create(EditSelection *selection) {
    EditSelectionWatch *watch = BASE_NEW(MEMORY_EDITOR, EditSelectionWatch);
    watch->selection = selection;
    base_array_resize(&watch->marked, selection->places.count);
    base_array_push(&selection->watches, watch);
    BASE_EACH (member, &selection->members) {
        if (member->index) {
            mark_watch(watch, member->index);
        }
    }
    return watch;
}

void edit_selection_watch_destroy(EditSelectionWatch *watch) {
    if (!watch) {
        return;
    }
    for (size_t i = 0; i < watch->selection->watches.count; i++) {
        if (watch->selection->watches.items[i] == watch) {
            base_array_remove(&watch->selection->watches, i);
        }
    }
    base_array_free(&watch->marks);
    base_array_free(&watch->marked);
    base_free(watch);
}

WorldMarks edit_selection_watch_take(EditSelectionWatch *watch) {
    if (watch->taken) {
        return (WorldMarks){0};
    }
    watch->taken = true;
    BASE_EACH (index, &watch->marks) {
        watch->marked.items[*index] = false;
    }
    return (WorldMarks){watch->marks.items, watch->marks.count};
}
