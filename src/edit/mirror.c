/// The game changes a mirror's world under its history, so a step's delta can't be applied as it
/// is. It goes through the wire form, which passes over what is no longer there.
#include "edit/mirror.h"

#include "base/log.h"
#include "edit/action.h"
#include "edit/check.h"
#include "world/wire.h"

/// An edit that the game has yet to confirm.
typedef struct Unconfirmed {
    uint64_t number;
    Buffer changes;
} Unconfirmed;

struct EditMirror {
    EditMirrorDesc desc;
    EditDocument *origin;
    OrrWorld *world;
    WireWriter *writer;
    BASE_ARRAY(Unconfirmed) unconfirmed;
    WorldWatch *primitives;
    // What the user last selected, which other ticks may lack.
    BASE_ARRAY(OrrId) selected;
    uint64_t selection_version;
    bool has_left_tick;
};

static Buffer encode(EditMirror *mirror, const WorldDelta *delta, WorldDirection direction) {
    Buffer changes = {.tag = MEMORY_DELTAS};
    world_wire_begin(mirror->writer, &changes);
    world_wire_put_delta(mirror->writer, delta, direction, &changes);
    return changes;
}

static void send(EditMirror *mirror, Buffer changes) {
    uint64_t number = mirror->desc.send(mirror->desc.user, changes.data, changes.size);
    base_array_push(&mirror->unconfirmed, (Unconfirmed){number, changes});
}

void edit_mirror_forward(EditMirror *mirror, const WorldDelta *delta) {
    world_wire_remember(mirror->writer, delta);
    send(mirror, encode(mirror, delta, WORLD_FORWARDS));
}

void edit_mirror_replay(EditMirror *mirror, const WorldDelta *delta, WorldDirection direction) {
    Buffer changes = encode(mirror, delta, direction);
    world_wire_apply(mirror->world, changes.data, changes.size, 0, NULL, NULL);
    send(mirror, changes);
}

EditDocument *edit_mirror_open(const EditMirrorDesc *desc, OrrError *error) {
    EditDocument *origin = desc->origin, *document = BASE_NEW(MEMORY_EDITOR, EditDocument);
    document->project = asset_project_retain(origin->project);
    OrrWorld *world = document->world = link_recording_world(desc->recording);
    EditMirror *mirror = document->mirror = BASE_NEW(MEMORY_EDITOR, EditMirror);
    *mirror = (EditMirror){*desc, origin, world, world_wire_writer_create(world),
                           .selection_version = UINT64_MAX};
    mirror->primitives = world_watch_create(world, &(WorldWatchDesc){{SCENE_PRIMITIVE}});
    edit_document_equip(document, origin->host);
    if (!edit_mirror_settle(document, 0, error)) {
        edit_document_close(document);
        return NULL;
    }
    return document;
}

static void forget_unconfirmed(EditMirror *mirror) {
    BASE_EACH (edit, &mirror->unconfirmed) {
        base_buffer_free(&edit->changes);
    }
    base_array_free(&mirror->unconfirmed);
}

void edit_mirror_destroy(EditMirror *mirror) {
    if (!mirror) {
        return;
    }
    forget_unconfirmed(mirror);
    base_array_free(&mirror->selected);
    world_wire_writer_destroy(mirror->writer);
    world_watch_destroy(mirror->primitives);
    base_free(mirror);
}

EditDocument *edit_mirror_origin(const EditDocument *document) {
    return document->mirror ? document->mirror->origin : NULL;
}

LinkRecording *edit_mirror_recording(const EditDocument *document) {
    return document->mirror ? document->mirror->desc.recording : NULL;
}

bool edit_mirror_ask_seek(EditDocument *mirror, uint64_t tick, bool at_once, OrrError *error) {
    return mirror->mirror->desc.seek(mirror->mirror->desc.user, tick, at_once, error);
}

bool edit_mirror_has_edits(const EditDocument *mirror) {
    return mirror->mirror->unconfirmed.count;
}

void edit_mirror_leave_tick(EditDocument *document, bool forget_edits) {
    EditMirror *mirror = document->mirror;
    if (forget_edits) {
        forget_unconfirmed(mirror);
    }
    if (mirror->selection_version != edit_selection_version(document->selection)) {
        const OrrEntity *selected = edit_selection_entities(document->selection);
        base_array_resize(&mirror->selected, edit_selection_count(document->selection));
        for (size_t i = 0; i < mirror->selected.count; i++) {
            mirror->selected.items[i] = orr_entity_id(mirror->world, selected[i]);
        }
    }
    mirror->has_left_tick = true;
}

static void select_again(EditDocument *document) {
    EditMirror *mirror = document->mirror;
    EntityArray found = {0};
    BASE_EACH (id, &mirror->selected) {
        OrrEntity entity = orr_entity_find(mirror->world, *id);
        if (entity.index) {
            base_array_push(&found, entity);
        }
    }
    if (found.count != edit_selection_count(document->selection)) {
        edit_selection_change(document->selection, EDIT_SELECT_REPLACE, found.items, found.count);
    }
    base_array_free(&found);
    mirror->selection_version = edit_selection_version(document->selection);
    mirror->has_left_tick = false;
}

/// Drawing and picking trust a primitive's indices.
static void empty_broken_primitives(EditMirror *mirror) {
    WorldMarks marks = world_watch_take(mirror->primitives);
    for (size_t i = 0; i < marks.count; i++) {
        OrrEntity entity = world_entity_at(mirror->world, marks.indices[i]);
        const ScenePrimitive *primitive = orr_entity_get(mirror->world, entity, SCENE_PRIMITIVE);
        if (primitive && !edit_check_primitive(primitive)) {
            base_log(LOG_WARNING, "The game has made a mesh whose arrays don't fit each other.");
            orr_entity_set(mirror->world, entity, SCENE_PRIMITIVE, NULL);
        }
    }
}

static void deselect_dead(EditDocument *document) {
    EntityArray dead = {0};
    const OrrEntity *selected = edit_selection_entities(document->selection);
    for (size_t i = 0; i < edit_selection_count(document->selection); i++) {
        if (!orr_entity_alive(document->world, selected[i])) {
            base_array_push(&dead, selected[i]);
        }
    }
    edit_selection_change(document->selection, EDIT_SELECT_REMOVE, dead.items, dead.count);
    base_array_free(&dead);
}

bool edit_mirror_settle(EditDocument *document, uint64_t edits, OrrError *error) {
    EditMirror *mirror = document->mirror;
    OrrWorld *world = document->world;
    size_t kept = 0;
    BASE_EACH (edit, &mirror->unconfirmed) {
        if (edit->number <= edits) {
            base_buffer_free(&edit->changes);
        } else {
            world_wire_apply(world, edit->changes.data, edit->changes.size, 0, NULL, NULL);
            mirror->unconfirmed.items[kept++] = *edit;
        }
    }
    mirror->unconfirmed.count = kept;
    empty_broken_primitives(mirror);
    deselect_dead(document);
    if (mirror->has_left_tick) {
        select_again(document);
    }
    scene_transforms_update(document->transforms);
    bool is_whole = scene_active(world).index;
    for (SceneLibrary library = 0; library < SCENE_LIBRARY_COUNT; library++) {
        is_whole = is_whole && scene_library(world, library).index;
    }
    return is_whole || orr_fail(error, "it destroyed its scene or one of the world's libraries");
}

// Keeping

void edit_mirror_list_edits(EditDocument *mirror, EditPlayedArray *edits) {
    edit_history_complete(mirror->history);
    for (size_t i = 0; i < edit_history_position(mirror->history); i++) {
        const WorldDelta *delta = edit_history_delta(mirror->history, i);
        base_array_push(edits,
                        (EditPlayed){base_string_copy(edit_history_step(mirror->history, i).name),
                                     encode(mirror->mirror, delta, WORLD_FORWARDS)});
    }
}

void edit_played_free(EditPlayedArray *edits) {
    BASE_EACH (edit, edits) {
        base_free(edit->name);
        base_buffer_free(&edit->changes);
    }
    base_array_free(edits);
}

/// The command's `on` says whether all that the changes concern must be there.
static bool run_keep(EditAction *action) {
    const Buffer *changes = action->command->value;
    WireMisses misses;
    return world_wire_apply(action->world, changes->data, changes->size, WIRE_SAVED_ONLY, &misses,
                            action->error) &&
           (!action->command->on || !misses.entities ||
            orr_fail(action->error, "it concerns something that the scene doesn't have: the game "
                                    "made that, or an edit that hasn't been kept"));
}

static bool keep(EditDocument *document, const char *name, const Buffer *changes, bool whole,
                 OrrError *error) {
    EditCommand command = {.value = changes, .label = name, .on = whole};
    bool done = edit_perform(document, &command, &(EditOperation){.run = run_keep}, error);
    deselect_dead(document);
    return done;
}

bool edit_played_keep(EditDocument *document, const EditPlayed *edit, OrrError *error) {
    return keep(document, edit->name, &edit->changes, true, error);
}

/// Puts only the components that the origin's entity has: the rest are the game's doing.
static void put_values(EditMirror *mirror, OrrEntity entity, Buffer *changes) {
    const OrrWorld *origin = mirror->origin->world;
    OrrEntity original = orr_entity_find(origin, orr_entity_id(mirror->world, entity));
    uint32_t count;
    const OrrComponent *components = orr_entity_components(origin, original, &count);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = orr_registry_get(orr_world_registry(origin), components[i])->name;
        OrrComponent component = orr_registry_find(orr_world_registry(mirror->world), name);
        if (component) {
            world_wire_put_value(mirror->writer, entity, component, changes);
        }
    }
}

/// A local transform means the same only under the same parent.
static bool can_keep(const EditMirror *mirror, OrrEntity entity) {
    const OrrWorld *origin = mirror->origin->world, *world = mirror->world;
    OrrEntity original = orr_entity_find(origin, orr_entity_id(world, entity));
    return original.index && orr_entity_id(origin, orr_entity_parent(origin, original)) ==
                                 orr_entity_id(world, orr_entity_parent(world, entity));
}

bool edit_mirror_keep_entities(EditDocument *document, const OrrEntity *entities, size_t count,
                               OrrError *error) {
    EditMirror *mirror = document->mirror;
    const OrrWorld *world = document->world;
    for (size_t i = 0; i < count; i++) {
        if (!can_keep(mirror, entities[i])) {
            return edit_refuse(world, entities[i], error,
                               "can't be kept: it was made, or given another parent, during play");
        }
    }
    Buffer changes = {0}, name = {0};
    world_wire_begin(mirror->writer, &changes);
    for (size_t i = 0; i < count; i++) {
        for (OrrEntity each = entities[i]; each.index;) {
            bool fits = can_keep(mirror, each);
            if (fits) {
                put_values(mirror, each, &changes);
            }
            each = (fits ? orr_entity_walk : world_walk_past)(world, each, entities[i]);
        }
    }
    SceneLabel storage;
    if (count == 1) {
        base_buffer_format(&name, "Keep %s from play", scene_label(world, entities[0], &storage));
    } else {
        base_buffer_format(&name, "Keep %zu entities from play", count);
    }
    bool done = keep(mirror->origin, base_buffer_text(&name), &changes, false, error);
    base_buffer_free(&changes);
    base_buffer_free(&name);
    return done;
}

void edit_mirror_carry_selection(const EditDocument *from, EditDocument *to) {
    EntityArray found = {0};
    const OrrEntity *selected = edit_selection_entities(from->selection);
    for (size_t i = 0; i < edit_selection_count(from->selection); i++) {
        base_array_push(&found,
                        orr_entity_find(to->world, orr_entity_id(from->world, selected[i])));
    }
    edit_selection_change(to->selection, EDIT_SELECT_REPLACE, found.items, found.count);
    base_array_free(&found);
}
