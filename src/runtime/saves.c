#include "base/file.h"
#include "base/log.h"
#include "base/version.h"
#include "runtime/snapshot.h"
#include "runtime/state.h"

#include <string.h>

static bool is_slot(const OrrGame *game, const char *call, const char *slot) {
    return runtime_is_text(game, call, "slot", slot) &&
           (!strpbrk(slot, "/\\") ||
            runtime_misuse(game, call, "a slot is a name, and \"%s\" is a path", slot));
}

static const char *slot_path(const OrrGame *game, Arena *arena, const char *slot) {
    return base_arena_format(arena, "%s/%s.save", game->save_folder, slot);
}

void orr_save_write(OrrGame *game, const char *slot) {
    if (!RUNTIME_MAY_CHANGE(game) || !is_slot(game, __func__, slot)) {
        return;
    }
    if (game->slot_to_write && game->slot_to_write != orr_name(slot)) {
        RUNTIME_MISUSE(game, "another slot is already being written in this tick");
        return;
    }
    game->slot_to_write = orr_name(slot);
}

void orr_save_read(OrrGame *game, const char *slot) {
    if (RUNTIME_MAY_CHANGE(game) && is_slot(game, __func__, slot)) {
        game->slot_to_read = orr_name(slot);
    }
}

/// What a replay has written in place of the file, or NULL.
static OrrBlob *replay_save(const OrrGame *game, const char *path) {
    const uint64_t *found = base_map_find(&game->replay_saves, orr_name(path));
    return found ? (OrrBlob *)(uintptr_t)*found : NULL;
}

bool orr_save_exists(const OrrGame *game, const char *slot) {
    Arena arena = {0};
    const char *path = is_slot(game, __func__, slot) ? slot_path(game, &arena, slot) : NULL;
    bool exists = path && (replay_save(game, path) || base_file_info(path).exists);
    base_arena_free(&arena);
    return exists;
}

/// Checked before it is written, so that a world with a NaN in it can't replace a good save.
static bool write_save(OrrGame *game, const char *path, Buffer *bytes, OrrError *error) {
    runtime_snapshot_write(game->world, bytes);
    if (!runtime_snapshot_check(game->registry, bytes->data, bytes->size, error)) {
        return base_error_prefix(error, "%s is not written, since it would not load", path);
    }
    if (game->is_replay) {
        orr_blob_release(replay_save(game, path));
        base_map_put(&game->replay_saves, orr_name(path),
                     (uintptr_t)orr_blob_create(bytes->data, bytes->size));
        return true;
    }
    return base_version_may_replace(path, runtime_snapshot_check_version, error) &&
           base_folder_create(game->save_folder, error) &&
           base_file_write(path, bytes->data, bytes->size, error);
}

static bool read_save(OrrGame *game, const char *path, Buffer *bytes, OrrError *error) {
    const OrrBlob *replayed = replay_save(game, path);
    if (replayed) {
        base_buffer_append(bytes, orr_blob_data(replayed), orr_blob_size(replayed));
    } else if (!base_file_read(path, bytes, error)) {
        return false;
    }
    if (!runtime_snapshot_check(game->registry, bytes->data, bytes->size, error) ||
        !runtime_snapshot_read(game->world, bytes->data, bytes->size, error)) {
        return base_error_prefix(error, "%s", path);
    }
    runtime_scene_mark_dormant(game);
    game->scene_changes++;
    return true;
}

typedef bool SlotAction(OrrGame *game, const char *path, Buffer *bytes, OrrError *error);

static void settle(OrrGame *game, OrrName *slot, SlotAction *act, const char *success,
                   const char *failure) {
    if (!*slot) {
        return;
    }
    Arena arena = {0};
    Buffer bytes = {0};
    OrrError error;
    bool done = act(game, slot_path(game, &arena, orr_name_text(*slot)), &bytes, &error);
    if (!done) {
        base_log(LOG_ERROR, "%s", error.message);
    }
    orr_event_send(game, &(OrrEvent){orr_name(done ? success : failure)});
    *slot = 0;
    base_buffer_free(&bytes);
    base_arena_free(&arena);
}

void runtime_saves_settle(OrrGame *game) {
    settle(game, &game->slot_to_write, write_save, "saved", "save_failed");
    settle(game, &game->slot_to_read, read_save, "loaded", "load_failed");
}
