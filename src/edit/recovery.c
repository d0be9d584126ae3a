#include "edit/recovery.h"

#include "asset/reach.h"
#include "base/hash.h"
#include "base/held_file.h"
#include "base/log.h"
#include "base/path.h"
#include "edit/action.h"
#include "prefab/shelf.h"
#include "world/wire.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

typedef struct Span {
    const char *data;
    size_t size;
} Span;

enum { BASE_FRAME, OPENING_FRAME, FIRST_STEP_FRAME };

/// A journal that has been claimed and read.
typedef struct Abandoned {
    HeldFile *file;
    Buffer contents;
    BASE_ARRAY(Span) frames; ///< Up to the first that is torn, and without the notes.
    JournalBase base;
    Span ids;
    Span components, outsiders;
    uint64_t earlier_steps;
    uint64_t saved_hash; ///< Zero if a step has followed.
} Abandoned;

static void close_abandoned(Abandoned *journal) {
    base_held_release(journal->file);
    base_buffer_free(&journal->contents);
    base_array_free(&journal->frames);
}

static bool take(Span *rest, void *value, size_t size) {
    if (rest->size < size) {
        return false;
    }
    if (value) {
        memcpy(value, rest->data, size);
    }
    *rest = (Span){rest->data + size, rest->size - size};
    return true;
}

static void add_frame(Abandoned *journal, Span frame) {
    Span note = frame;
    uint8_t head[2];
    if (journal->frames.count <= OPENING_FRAME || !take(&note, head, sizeof head) ||
        head[0] != JOURNAL_NOTE) {
        base_array_push(&journal->frames, frame);
        journal->saved_hash = 0;
    } else if (head[1] == JOURNAL_COMPONENTS && note.size && !note.data[note.size - 1]) {
        journal->components = note;
    } else if (head[1] == JOURNAL_EARLIER_STEPS) {
        take(&note, &journal->earlier_steps, sizeof journal->earlier_steps);
    } else if (head[1] == JOURNAL_SAVING) {
        take(&note, &journal->saved_hash, sizeof journal->saved_hash);
    } else if (head[1] == JOURNAL_OUTSIDERS) {
        journal->outsiders = note;
    }
}

static bool read_abandoned(Abandoned *journal, const char *path, OrrError *error) {
    if (!base_file_read(path, &journal->contents, error)) {
        return false;
    }
    Span rest = {journal->contents.data, journal->contents.size};
    JournalStart start;
    if (!take(&rest, &start, sizeof start)) {
        return true;
    }
    if (memcmp(start.signature, JOURNAL_SIGNATURE, sizeof start.signature) != 0) {
        return orr_fail(error, "%s: is not a journal", path);
    }
    if (start.version != JOURNAL_VERSION) {
        return orr_fail(error, "%s: is of version %" PRIu64 ", and this Orrery reads version %d",
                        path, start.version, JOURNAL_VERSION);
    }
    uint64_t checksum = 0;
    for (JournalFrame frame; take(&rest, &frame, sizeof frame); checksum = frame.checksum) {
        Span contents = {rest.data, frame.size};
        if (!take(&rest, NULL, frame.size) ||
            base_hash(contents.data, contents.size, checksum) != frame.checksum) {
            break;
        }
        add_frame(journal, contents);
    }
    if (journal->frames.count == 0) {
        return true;
    }
    journal->ids = journal->frames.items[BASE_FRAME];
    return (take(&journal->ids, &journal->base, sizeof journal->base) &&
            take(&journal->ids, NULL, journal->base.path_size)) ||
           orr_fail(error, "%s: its first frame is too short", path);
}

static bool stands_alone(const Abandoned *journal) {
    return journal->base.shape == 0;
}

static bool base_matches(const Abandoned *journal, const char *path) {
    uint64_t hash = 0;
    return (!path || base_file_hash(path, &hash, NULL)) && hash == journal->base.file_hash;
}

/// Fills in the rest of `recovery`. Returns false if the journal is in use or offers nothing.
static bool examine(Arena *arena, EditRecovery *recovery) {
    Abandoned journal = {base_held_claim(recovery->journal, NULL)};
    if (!journal.file) {
        return false;
    }
    OrrError error;
    if (!read_abandoned(&journal, recovery->journal, &error)) {
        base_log(LOG_WARNING, "%s", error.message);
    } else if (journal.frames.count <= FIRST_STEP_FRAME && !journal.earlier_steps) {
        base_file_remove(recovery->journal, NULL);
    } else {
        recovery->step_count = journal.earlier_steps + journal.frames.count - FIRST_STEP_FRAME;
        recovery->saved_hash = journal.saved_hash;
        size_t size = journal.base.path_size;
        recovery->source = size ? base_arena_copy(arena, journal.ids.data - size, size) : NULL;
        if (!stands_alone(&journal)) {
            recovery->base_changed = !base_matches(&journal, recovery->source);
        } else if (size && !base_file_info(recovery->source).exists) {
            recovery->source = NULL;
        }
    }
    close_abandoned(&journal);
    return recovery->step_count > 0;
}

static int compare_ages(const void *a, const void *b) {
    const EditRecovery *x = a, *y = b;
    return (x->modified < y->modified) - (x->modified > y->modified);
}

size_t edit_recovery_find(Arena *arena, const char *path, EditRecovery **found) {
    path = path ? base_path_absolute(arena, path) : NULL;
    const char *folder = edit_journal_folder(arena);
    const char *prefix = edit_journal_prefix(arena, path);
    FolderListing listing;
    base_folder_list(arena, folder, &listing, NULL);
    *found = BASE_ARENA_NEW(arena, EditRecovery, listing.count + 1);
    size_t count = 0;
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        EditRecovery recovery = {base_path_join(arena, folder, entry->name), path,
                                 .modified = entry->info.modified};
        if (strncmp(entry->name, prefix, strlen(prefix)) == 0 &&
            base_path_has_extension(entry->name, JOURNAL_EXTENSION) && examine(arena, &recovery)) {
            (*found)[count++] = recovery;
        }
    }
    qsort(*found, count, sizeof(EditRecovery), compare_ages);
    return count;
}

bool edit_recovery_was_saved(const EditDocument *document, const EditRecovery *recovery) {
    return recovery->saved_hash && recovery->path && document->path &&
           strcmp(recovery->path, document->path) == 0 && !edit_document_modified(document) &&
           recovery->saved_hash == edit_journal_stamp(document->on_disk);
}

/// The wire form spells out a component's name ahead of its first use.
static bool mentions(const Abandoned *journal, const char *name) {
    size_t length = strlen(name);
    for (size_t i = OPENING_FRAME; i < journal->frames.count; i++) {
        Span frame = journal->frames.items[i];
        for (size_t at = 0; at + length <= frame.size; at++) {
            if (frame.data[at] == name[0] && memcmp(frame.data + at, name, length) == 0) {
                return true;
            }
        }
    }
    return false;
}

static const char *find_lack(const Abandoned *journal, const OrrWorld *world) {
    for (Span rest = journal->components; rest.size; take(&rest, NULL, strlen(rest.data) + 1)) {
        if (!orr_registry_find(orr_world_registry(world), rest.data) &&
            mentions(journal, rest.data)) {
            return rest.data;
        }
    }
    return NULL;
}

const char *edit_recovery_lack(Arena *arena, const EditDocument *document,
                               const EditRecovery *recovery) {
    Abandoned journal = {0};
    const char *lack = read_abandoned(&journal, recovery->journal, NULL)
                           ? find_lack(&journal, document->world)
                           : NULL;
    lack = lack ? base_arena_format(arena, "%s", lack) : NULL;
    close_abandoned(&journal);
    return lack;
}

static bool bind_base(WireReader *reader, const Abandoned *journal, const OrrWorld *world) {
    EntityArray entities = {0};
    bool matches = edit_journal_survey(world, &entities) == journal->base.shape;
    Span ids = journal->ids;
    BASE_EACH (entity, &entities) {
        OrrId id;
        matches = matches && take(&ids, &id, sizeof id) && id;
        if (matches) {
            world_wire_bind(reader, id, *entity);
        }
    }
    // The shelf's order depends on what was done before, but its ids are the same in any process.
    OrrEntity shelf = prefab_shelf(world);
    for (OrrEntity each = shelf; each.index; each = orr_entity_walk(world, each, shelf)) {
        world_wire_bind(reader, orr_entity_id(world, each), each);
    }
    base_array_free(&entities);
    return matches;
}

/// Where an entity came from in the file, which a journal can't say.
typedef struct Origin {
    OrrId id;
    SceneOrigin value;
} Origin;

typedef BASE_ARRAY(Origin) OriginArray;

static void strip(OrrWorld *world, OrrEntity entity) {
    const OrrRegistry *registry = orr_world_registry(world);
    for (OrrComponent each = 1; each <= world_registry_count(registry); each++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, each);
        if (!desc->derived_from && !(desc->flags & ORR_COMPONENT_LOCAL)) {
            orr_entity_remove(world, entity, each);
        }
    }
}

/// Makes way for a journal that stands alone. Only the entities with reserved ids stay, bare.
static void clear_tree(WireReader *reader, OrrWorld *world, OrrEntity root, OriginArray *origins) {
    EntityArray doomed = {0};
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        OrrId id = orr_entity_id(world, each);
        const SceneOrigin *origin = orr_entity_get(world, each, SCENE_ORIGIN);
        if (origin) {
            base_array_push(origins, (Origin){id, *origin});
        }
        if (id <= SCENE_LAST_RESERVED_ID) {
            strip(world, each);
            world_wire_bind(reader, id, each);
        } else if (orr_entity_id(world, orr_entity_parent(world, each)) <= SCENE_LAST_RESERVED_ID) {
            base_array_push(&doomed, each);
        }
    }
    BASE_EACH (each, &doomed) {
        orr_entity_destroy(world, *each);
    }
    base_array_free(&doomed);
}

static bool replay(EditAction *action) {
    const Abandoned *journal = action->command->value;
    WireReader *reader = world_wire_reader_create(action->world);
    world_wire_reader_allow(reader, WIRE_MIGRATE); // The game's structs may have changed since.
    OriginArray origins = {0};
    if (stands_alone(journal)) {
        clear_tree(reader, action->world, scene_root(action->world), &origins);
        clear_tree(reader, action->world, prefab_shelf(action->world), &origins);
    }
    bool done = stands_alone(journal) || bind_base(reader, journal, action->world) ||
                orr_fail(action->error, "it was made from a scene of another shape");
    for (size_t i = OPENING_FRAME; done && i < journal->frames.count; i++) {
        Span frame = journal->frames.items[i];
        done = world_wire_read(reader, frame.data, frame.size, action->error) ||
               base_error_prefix(action->error, "frame %zu", i);
    }
    world_wire_finish(reader);
    BASE_EACH (origin, &origins) {
        OrrEntity entity = world_wire_entity(reader, origin->id);
        if (entity.index) {
            orr_entity_set(action->world, entity, SCENE_ORIGIN, &origin->value);
        }
    }
    base_array_free(&origins);
    world_wire_reader_destroy(reader);
    return done;
}

static bool recover(EditDocument *document, const Abandoned *journal, OrrError *error) {
    if (edit_document_modified(document)) {
        return orr_fail(error, "the scene has been edited since it was opened; undo that first");
    }
    if (journal->frames.count <= OPENING_FRAME) {
        return orr_fail(error, "it holds no edits");
    }
    if (!stands_alone(journal) && (!base_matches(journal, document->source) ||
                                   edit_document_disk_state(document) != EDIT_DISK_SAME)) {
        return orr_fail(error, "%s has changed since these edits were made",
                        document->source ? document->source : "the scene");
    }
    if (!asset_outsiders_read(document->project, document->path, journal->outsiders.data,
                              journal->outsiders.size)) {
        return orr_fail(error, "its list of images is damaged");
    }
    document->prefab_watch.undone = true; // The journal may hold older prefabs than their files do.
    EditCommand command = {.value = journal, .label = "Recover unsaved changes"};
    return edit_perform(document, &command,
                        &(EditOperation){.run = replay, .keeps_prefabs_sound = true}, error);
}

bool edit_recovery_apply(EditDocument *document, const EditRecovery *recovery, OrrError *error) {
    Abandoned journal = {base_held_claim(recovery->journal, error)};
    bool done = journal.file && read_abandoned(&journal, recovery->journal, error) &&
                (recover(document, &journal, error) ||
                 base_error_prefix(error, "%s: can't recover", recovery->journal));
    const char *lack = done ? find_lack(&journal, document->world) : NULL;
    if (lack) {
        base_log(LOG_WARNING,
                 "The game's code has no component \"%s\" now, so edits to that were left out. To "
                 "get them, don't save: build the code, and reload the scene.",
                 lack);
    }
    // The work must be safe in the new journal before the old one goes.
    if (done && !lack && edit_journal_flush(document->journal)) {
        base_file_remove(recovery->journal, NULL);
    }
    close_abandoned(&journal);
    return done;
}

bool edit_recovery_discard(const EditRecovery *recovery, OrrError *error) {
    HeldFile *file = base_held_claim(recovery->journal, error);
    bool done = file && base_file_remove(recovery->journal, error);
    base_held_release(file);
    return done;
}
