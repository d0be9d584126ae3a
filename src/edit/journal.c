#include "edit/journal.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/held_file.h"
#include "base/log.h"
#include "base/path.h"
#include "base/system.h"
#include "scene/library.h"
#include "world/wire.h"

#include <inttypes.h>
#include <string.h>

struct EditJournal {
    OrrWorld *world;
    WireWriter *writer;
    Arena arena;
    const char *path;
    HeldFile *file;
    bool broken; ///< A frame is missing, so later ones would be of no use.
    uint64_t checksum;

    // A thread waits for the disk, so that no edit has to.
    Thread *syncer;
    Mutex mutex;
    Condition woken;
    bool unsynced, closing;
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

char *edit_journal_folder(Arena *arena) {
    return base_path_join(arena, base_path_user(arena, USER_STATE), "journals");
}

char *edit_journal_prefix(Arena *arena, const char *path) {
    return path ? base_arena_format(arena, "%016" PRIx64 "-", base_hash(path, strlen(path), 0))
                : base_arena_format(arena, "untitled-");
}

static void keep_syncing(void *user) {
    EditJournal *journal = user;
    base_mutex_lock(&journal->mutex);
    while (!journal->closing) {
        if (!journal->unsynced) {
            base_condition_wait(&journal->woken, &journal->mutex);
            continue;
        }
        journal->unsynced = false;
        base_mutex_unlock(&journal->mutex);
        base_held_sync(journal->file);
        base_mutex_lock(&journal->mutex);
    }
    base_mutex_unlock(&journal->mutex);
}

static void tell_syncer(EditJournal *journal, bool *flag) {
    base_mutex_lock(&journal->mutex);
    *flag = true;
    base_condition_wake_all(&journal->woken);
    base_mutex_unlock(&journal->mutex);
}

EditJournal *edit_journal_create(OrrWorld *world) {
    EditJournal *journal = BASE_NEW(MEMORY_EDITOR, EditJournal);
    journal->world = world;
    journal->writer = world_wire_writer_create(world);
    return journal;
}

static void remove_file(EditJournal *journal) {
    if (journal->file) {
        base_file_remove(journal->path, NULL);
        tell_syncer(journal, &journal->closing);
        base_thread_join(journal->syncer);
        base_held_release(journal->file);
    }
    base_arena_free(&journal->arena);
    *journal = (EditJournal){.world = journal->world, .writer = journal->writer};
}

void edit_journal_destroy(EditJournal *journal) {
    if (journal) {
        remove_file(journal);
        world_wire_writer_destroy(journal->writer);
        base_free(journal);
    }
}

static void give_up(EditJournal *journal, const OrrError *error) {
    journal->broken = true;
    base_log(LOG_WARNING, "Until the next save, edits won't survive a crash: %s", error->message);
}

static void write_bytes(EditJournal *journal, const void *data, size_t size) {
    OrrError error;
    if (!journal->broken && !base_held_append(journal->file, data, size, &error)) {
        give_up(journal, &error);
    }
}

/// Empties the buffer.
static void write_frame(EditJournal *journal, Buffer *contents) {
    journal->checksum = base_hash(contents->data, contents->size, journal->checksum);
    write_bytes(journal, &(JournalFrame){contents->size, journal->checksum}, sizeof(JournalFrame));
    write_bytes(journal, contents->data, contents->size);
    base_buffer_free(contents);
}

static void write_base(EditJournal *journal, const char *path, uint64_t file_hash) {
    EntityArray entities = {0};
    Buffer frame = {0};
    JournalBase base = {file_hash, edit_journal_survey(journal->world, &entities),
                        path ? strlen(path) : 0};
    base_buffer_append(&frame, &base, sizeof base);
    base_buffer_append(&frame, path, base.path_size);
    char *ids = base_buffer_extend(&frame, entities.count * sizeof(OrrId));
    for (size_t i = 0; i < entities.count; i++) {
        OrrId id = orr_entity_id(journal->world, entities.items[i]);
        memcpy(ids + i * sizeof id, &id, sizeof id);
    }
    base_array_free(&entities);

    JournalStart start = {.version = JOURNAL_VERSION};
    memcpy(start.signature, JOURNAL_SIGNATURE, sizeof start.signature);
    write_bytes(journal, &start, sizeof start);
    write_frame(journal, &frame);
    world_wire_begin(journal->writer, &frame);
    world_wire_put_dangling(journal->writer, journal->world, &frame);
    write_frame(journal, &frame);
}

void edit_journal_restart(EditJournal *journal, const char *path, const char *source) {
    if (!journal) {
        return;
    }
    remove_file(journal);
    const char *folder = edit_journal_folder(&journal->arena);
    journal->path =
        base_arena_format(&journal->arena, "%s/%s%016" PRIx64 JOURNAL_EXTENSION, folder,
                          edit_journal_prefix(&journal->arena, path), base_system_entropy());
    OrrError error;
    uint64_t file_hash = 0;
    if ((!source || base_file_hash(source, &file_hash, &error)) &&
        base_folder_create(folder, &error)) {
        journal->file = base_held_create(journal->path, &error);
    }
    if (!journal->file) {
        give_up(journal, &error);
        return;
    }
    journal->syncer = base_thread_start(keep_syncing, journal);
    write_base(journal, source, file_hash);
}

void edit_journal_append(EditJournal *journal, const WorldDelta *delta, WorldDirection direction) {
    if (journal) {
        Buffer frame = {.tag = MEMORY_DELTAS};
        world_wire_put_delta(journal->writer, delta, direction, &frame);
        write_frame(journal, &frame);
        tell_syncer(journal, &journal->unsynced);
    }
}

void edit_journal_forget_schema(EditJournal *journal, OrrComponent component) {
    if (journal) {
        world_wire_forget_schema(journal->writer, component);
    }
}

bool edit_journal_flush(EditJournal *journal) {
    if (journal && !journal->broken) {
        base_held_sync(journal->file);
    }
    return !journal || !journal->broken;
}
