#include "edit/journal.h"

#include "asset/reach.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/held_file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/system.h"
#include "prefab/shelf.h"
#include "world/wire.h"

#include <inttypes.h>
#include <string.h>

/// While the disk stays full, trying again takes no more than this share of the time.
static const double repair_share = 0.05;

typedef struct JournalFile {
    Arena arena;
    const char *path;
    const char *document; ///< The path that it is named after, or "".
    HeldFile *held;
    uint64_t checksum;
    uint32_t noted_components;
    size_t noted_outsiders;
    bool stands_alone;

    // A thread waits for the disk, so that no edit has to.
    Thread *syncer;
    Mutex mutex;
    Condition woken;
    bool unsynced, closing;
} JournalFile;

struct EditJournal {
    OrrWorld *world;
    WireWriter *writer;
    AssetOutsiders *outsiders;
    JournalFile *file; ///< May be NULL while it is broken.
    uint64_t step_count;
    uint32_t component_count; ///< At its first step. New ones take up their data with no step.
    bool lost_base, missed_change;
    bool broken; ///< A frame is missing, so later ones would be of no use.
    bool warned;
    OrrError failure;
    double next_repair;
};

uint64_t edit_journal_survey(const OrrWorld *world, EntityArray *entities) {
    uint64_t shape = 0;
    OrrEntity root = scene_root(world);
    base_array_reserve(entities, orr_world_entity_count(world));
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        shape = base_hash_mix(shape + 1 + orr_entity_child_count(world, each));
        base_array_push(entities, each);
    }
    return shape;
}

uint64_t edit_journal_stamp(FileInfo file) {
    uint64_t parts[] = {file.inode, file.size, (uint64_t)file.modified};
    return base_hash(parts, sizeof parts, 0) | 1;
}

char *edit_journal_folder(Arena *arena) {
    return base_path_join(arena, base_path_user(arena, USER_STATE), "journals");
}

char *edit_journal_prefix(Arena *arena, const char *path) {
    return path ? base_arena_format(arena, "%016" PRIx64 "-", base_hash(path, strlen(path), 0))
                : base_arena_format(arena, "untitled-");
}

// The file

static void keep_syncing(void *user) {
    JournalFile *file = user;
    base_mutex_lock(&file->mutex);
    while (!file->closing) {
        if (!file->unsynced) {
            base_condition_wait(&file->woken, &file->mutex);
            continue;
        }
        file->unsynced = false;
        base_mutex_unlock(&file->mutex);
        base_held_sync(file->held);
        base_mutex_lock(&file->mutex);
    }
    base_mutex_unlock(&file->mutex);
}

static void tell_syncer(JournalFile *file, bool *flag) {
    base_mutex_lock(&file->mutex);
    *flag = true;
    base_condition_wake_all(&file->woken);
    base_mutex_unlock(&file->mutex);
}

static void remove_file(JournalFile *file) {
    if (!file) {
        return;
    }
    if (file->held) {
        base_file_remove(file->path, NULL);
        tell_syncer(file, &file->closing);
        base_thread_join(file->syncer);
        base_held_release(file->held);
    }
    base_arena_free(&file->arena);
    base_free(file);
}

static JournalFile *create_file(const char *document, OrrError *error) {
    JournalFile *file = BASE_NEW(MEMORY_EDITOR, JournalFile);
    Arena *arena = &file->arena;
    const char *folder = edit_journal_folder(arena);
    file->document = base_arena_format(arena, "%s", document ? document : "");
    file->path = base_arena_format(arena, "%s/%s%016" PRIx64 JOURNAL_EXTENSION, folder,
                                   edit_journal_prefix(arena, document), base_system_entropy());
    file->held = base_folder_create(folder, error) ? base_held_create(file->path, error) : NULL;
    if (!file->held) {
        remove_file(file);
        return NULL;
    }
    file->syncer = base_thread_start(keep_syncing, file);
    return file;
}

// Frames

static void write_bytes(EditJournal *journal, const void *data, size_t size) {
    journal->broken =
        journal->broken || !base_held_append(journal->file->held, data, size, &journal->failure);
}

/// Empties the buffer.
static void write_frame(EditJournal *journal, Buffer *contents) {
    if (!journal->broken) {
        uint64_t *checksum = &journal->file->checksum;
        *checksum = base_hash(contents->data, contents->size, *checksum);
        write_bytes(journal, &(JournalFrame){contents->size, *checksum}, sizeof(JournalFrame));
        write_bytes(journal, contents->data, contents->size);
    }
    base_buffer_free(contents);
}

static void write_note(EditJournal *journal, JournalNoteKind kind, const void *data, size_t size) {
    Buffer frame = {0};
    base_buffer_append(&frame, (uint8_t[]){JOURNAL_NOTE, (uint8_t)kind}, 2);
    base_buffer_append(&frame, data, size);
    write_frame(journal, &frame);
}

static uint32_t count_components(const EditJournal *journal) {
    return world_registry_count(orr_world_registry(journal->world));
}

/// The editor that recovers the journal may not know them all, as when the cache is deleted.
static void note_components(EditJournal *journal) {
    const OrrRegistry *registry = orr_world_registry(journal->world);
    uint32_t count = count_components(journal);
    if (journal->broken || journal->file->noted_components == count) {
        return;
    }
    Buffer names = {0};
    for (OrrComponent each = 1; each <= count; each++) {
        const char *name = orr_registry_get(registry, each)->name;
        base_buffer_append(&names, name, strlen(name) + 1);
    }
    write_note(journal, JOURNAL_COMPONENTS, names.data, names.size);
    base_buffer_free(&names);
    journal->file->noted_components = count;
}

/// A step holds only an image's bytes, and the editor that recovers those must not copy them.
static void note_outsiders(EditJournal *journal) {
    size_t count = asset_outsiders_count(journal->outsiders);
    if (journal->broken || journal->file->noted_outsiders == count) {
        return;
    }
    Buffer records = {0};
    asset_outsiders_write_all(journal->outsiders, &records);
    write_note(journal, JOURNAL_OUTSIDERS, records.data, records.size);
    base_buffer_free(&records);
    journal->file->noted_outsiders = count;
}

static void write_base(EditJournal *journal, JournalBase base, const char *source,
                       const EntityArray *entities) {
    JournalStart start = {.version = JOURNAL_VERSION};
    memcpy(start.signature, JOURNAL_SIGNATURE, sizeof start.signature);
    write_bytes(journal, &start, sizeof start);

    Buffer frame = {0};
    base.path_size = source ? strlen(source) : 0;
    base_buffer_append(&frame, &base, sizeof base);
    base_buffer_append(&frame, source, base.path_size);
    char *ids = base_buffer_extend(&frame, entities->count * sizeof(OrrId));
    for (size_t i = 0; i < entities->count; i++) {
        OrrId id = orr_entity_id(journal->world, entities->items[i]);
        memcpy(ids + i * sizeof id, &id, sizeof id);
    }
    write_frame(journal, &frame);
}

static void warn_once(EditJournal *journal) {
    if (journal->broken && !journal->warned) {
        base_log(LOG_WARNING, "Unsaved edits won't survive a crash: %s", journal->failure.message);
    }
    journal->warned = journal->broken;
}

// The journal

EditJournal *edit_journal_create(OrrWorld *world, const AssetProject *project) {
    EditJournal *journal = BASE_NEW(MEMORY_EDITOR, EditJournal);
    journal->world = world;
    journal->outsiders = asset_project_outsiders(project);
    journal->writer = world_wire_writer_create(world);
    return journal;
}

void edit_journal_destroy(EditJournal *journal) {
    if (journal) {
        remove_file(journal->file);
        world_wire_writer_destroy(journal->writer);
        base_free(journal);
    }
}

void edit_journal_restart(EditJournal *journal, const char *path, const char *source) {
    if (!journal) {
        return;
    }
    remove_file(journal->file);
    *journal = (EditJournal){journal->world, journal->writer, journal->outsiders};
    JournalBase base = {0};
    if (!source || base_file_hash(source, &base.file_hash, &journal->failure)) {
        journal->file = create_file(path, &journal->failure);
    }
    journal->broken = !journal->file;
    EntityArray entities = {0};
    base.shape = edit_journal_survey(journal->world, &entities);
    write_base(journal, base, source, &entities);
    base_array_free(&entities);

    Buffer frame = {0};
    world_wire_begin(journal->writer, &frame);
    world_wire_put_dangling(journal->writer, journal->world, &frame);
    write_frame(journal, &frame);
}

void edit_journal_append(EditJournal *journal, const WorldDelta *delta, WorldDirection direction) {
    if (!journal) {
        return;
    }
    if (!journal->component_count) {
        journal->component_count = count_components(journal);
    }
    note_components(journal);
    note_outsiders(journal);
    Buffer frame = {.tag = MEMORY_DELTAS};
    world_wire_put_delta(journal->writer, delta, direction, &frame);
    write_frame(journal, &frame);
    journal->step_count++;
    if (journal->file) {
        tell_syncer(journal->file, &journal->file->unsynced);
    }
    warn_once(journal);
}

void edit_journal_forget_schema(EditJournal *journal, OrrComponent component) {
    if (journal) {
        world_wire_forget_schema(journal->writer, component);
        journal->missed_change = true; // Migrating is no step, and may set old values aside.
    }
}

void edit_journal_note_save(EditJournal *journal, FileInfo file) {
    if (journal && journal->step_count) {
        uint64_t stamp = edit_journal_stamp(file);
        write_note(journal, JOURNAL_SAVING, &stamp, sizeof stamp);
    }
}

bool edit_journal_flush(EditJournal *journal) {
    if (journal && !journal->broken) {
        base_held_sync(journal->file->held);
    }
    return !journal || !journal->broken;
}

// Repair

void edit_journal_lose_base(EditJournal *journal) {
    if (journal) {
        journal->lost_base = true;
    }
}

bool edit_journal_needs_repair(const EditJournal *journal, const char *path) {
    if (!journal || journal->broken) {
        return journal && base_time_now() >= journal->next_repair;
    }
    const JournalFile *file = journal->file;
    return (journal->lost_base && !file->stands_alone) || journal->missed_change ||
           (journal->component_count && journal->component_count != count_components(journal)) ||
           strcmp(file->document, path ? path : "") != 0 || !base_file_info(file->path).exists;
}

/// Every document has the entities with reserved ids, so those need only their values.
static void put_tree(EditJournal *journal, OrrEntity root, Buffer *out) {
    const OrrWorld *world = journal->world;
    for (OrrEntity each = root; each.index; each = orr_entity_walk(world, each, root)) {
        if (orr_entity_id(world, each) > SCENE_LAST_RESERVED_ID) {
            world_wire_put_entity(journal->writer, each, orr_entity_parent(world, each), out);
            continue;
        }
        uint32_t count;
        const OrrComponent *components = orr_entity_components(world, each, &count);
        for (uint32_t i = 0; i < count; i++) {
            world_wire_put_value(journal->writer, each, components[i], out);
        }
    }
}

static void write_world(EditJournal *journal, const char *source) {
    write_base(journal, (JournalBase){0}, source, &(EntityArray){0});
    if (journal->broken) {
        return;
    }
    Buffer frame = {.tag = MEMORY_DELTAS};
    world_wire_begin(journal->writer, &frame);
    put_tree(journal, scene_root(journal->world), &frame);
    put_tree(journal, prefab_shelf(journal->world), &frame);
    write_frame(journal, &frame);
    note_components(journal);
    note_outsiders(journal);
    uint64_t step_count = BASE_MAX(journal->step_count, 1);
    write_note(journal, JOURNAL_EARLIER_STEPS, &step_count, sizeof step_count);
}

void edit_journal_stand_alone(EditJournal *journal, const char *path, const char *source) {
    if (!journal) {
        return;
    }
    double start = base_time_now();
    JournalFile *old = journal->file;
    journal->file = create_file(path, &journal->failure);
    journal->broken = !journal->file;
    write_world(journal, source);
    // The old one holds something at least, so it stays until the new one is whole.
    if (edit_journal_flush(journal)) {
        journal->file->stands_alone = true;
        journal->missed_change = false;
        journal->component_count = count_components(journal);
        remove_file(old);
    } else {
        remove_file(journal->file);
        journal->file = old;
        journal->next_repair = start + (base_time_now() - start) / repair_share;
    }
    warn_once(journal);
}

const char *edit_journal_failure(const EditJournal *journal) {
    return journal && journal->broken ? journal->failure.message : NULL;
}
