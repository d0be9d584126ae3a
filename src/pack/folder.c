/// The folder that is packed into. Its mark lists the files that packing put there, and no other
/// file is ever replaced or removed.
#include "asset/names.h"
#include "asset/reach.h"
#include "base/disk.h"
#include "base/path.h"
#include "pack/state.h"

#define DRAFT ".orrery-draft"

static const char *in_folder(Pack *pack, const char *name) {
    return base_path_join(&pack->arena, pack->folder, name);
}

static bool is_among(const PackNames *names, const char *name) {
    BASE_EACH (each, names) {
        if (strcmp(*each, name) == 0) {
            return true;
        }
    }
    return false;
}

/// The folder may have come with the project, mark and links and all.
static bool check_inside(Pack *pack, const char *name) {
    const char *path = in_folder(pack, name);
    return asset_reach_stays_in(pack->folder, path) ||
           orr_fail(pack->error, "%s: a link leads it out of the folder that is packed into", path);
}

static bool read_mark(Pack *pack) {
    Buffer text = {0};
    bool done = check_inside(pack, ASSET_PACKED_MARK) && check_inside(pack, DRAFT) &&
                base_file_read(in_folder(pack, ASSET_PACKED_MARK), &text, pack->error);
    for (const char *at = base_buffer_text(&text); *at;) {
        size_t length = strcspn(at, "\n");
        const char *name = base_arena_copy(&pack->arena, at, length);
        const char *path = base_path_absolute(&pack->arena, in_folder(pack, name));
        const char *below = asset_path_below(pack->folder, path);
        if (below && *below) {
            done = done && check_inside(pack, below);
            base_array_push(&pack->made_before, below);
        }
        at += length + (at[length] == '\n');
    }
    base_buffer_free(&text);
    return done;
}

/// `others` are listed too, and may be NULL.
static bool write_mark(Pack *pack, const PackNames *others) {
    Buffer text = {0};
    BASE_EACH (name, &pack->made) {
        base_buffer_format(&text, "%s\n", *name);
    }
    for (size_t i = 0; others && i < others->count; i++) {
        base_buffer_format(&text, "%s\n", others->items[i]);
    }
    bool done =
        base_file_write(in_folder(pack, ASSET_PACKED_MARK), text.data, text.size, pack->error);
    base_buffer_free(&text);
    return done;
}

static bool take_folder(Pack *pack) {
    FileInfo info = base_file_info(pack->folder);
    if (info.exists && !info.is_folder) {
        return orr_fail(pack->error, "%s: is a file, not a folder", pack->folder);
    }
    if (base_file_info(in_folder(pack, ASSET_PACKED_MARK)).exists) {
        return read_mark(pack);
    }
    FolderListing listing = {0};
    if (info.exists && !base_folder_list(&pack->arena, pack->folder, &listing, pack->error)) {
        return false;
    }
    if (listing.count) {
        return orr_fail(pack->error,
                        "%s: has files that packing didn't make, such as %s. Choose a folder that "
                        "is new or empty",
                        pack->folder, listing.entries[0].name);
    }
    pack->made_folder = !info.exists;
    pack->made_mark = true;
    return base_folder_create(pack->folder, pack->error) && write_mark(pack, NULL);
}

bool pack_folder_begin(Pack *pack) {
    pack->folder = base_path_absolute(&pack->arena, pack->desc->folder);
    if (!take_folder(pack)) {
        return false;
    }
    const char *lock = in_folder(pack, DRAFT "/.lock");
    if (base_file_info(lock).exists && !(pack->lock = base_held_claim(lock, NULL))) {
        return orr_fail(pack->error, "%s: is being packed into already", pack->folder);
    }
    pack->draft = in_folder(pack, DRAFT);
    base_file_remove_all(pack->draft); // Left by a packing that was killed.
    base_held_release(pack->lock);
    pack->lock =
        base_folder_create(pack->draft, pack->error) ? base_held_create(lock, pack->error) : NULL;
    return pack->lock != NULL;
}

const char *pack_folder_claim(Pack *pack, const char *name) {
    if (!is_among(&pack->made, name)) {
        base_array_push(&pack->made, name);
    }
    const char *path = base_path_join(&pack->arena, pack->draft, name);
    base_folder_create(base_path_folder(&pack->arena, path), NULL); // Writing reports a failure.
    return path;
}

bool pack_folder_write(Pack *pack, const char *name, const void *data, size_t size) {
    return base_file_write_unsynced(pack_folder_claim(pack, name), data, size, pack->error);
}

static bool check_room(Pack *pack) {
    BASE_EACH (name, &pack->made) {
        const char *path = in_folder(pack, *name);
        if (base_file_info(path).exists && !is_among(&pack->made_before, *name)) {
            return orr_fail(pack->error, "%s: is in the way, and packing didn't make it", path);
        }
        if (!check_inside(pack, *name) ||
            !base_folder_create(base_path_folder(&pack->arena, path), pack->error)) {
            return false;
        }
    }
    return true;
}

bool pack_folder_commit(Pack *pack) {
    // With both lists in the mark, the next packing can mend whatever an interruption leaves.
    bool done = check_room(pack) && write_mark(pack, &pack->made_before);
    pack->made_mark &= !done;
    BASE_EACH (name, &pack->made_before) {
        done = done && base_file_remove(in_folder(pack, *name), pack->error);
    }
    BASE_EACH (name, &pack->made) {
        const char *path = base_path_join(&pack->arena, pack->draft, *name);
        pack->result->total_size += base_file_info(path).size;
        done = done && base_file_move(path, in_folder(pack, *name), pack->error);
    }
    return done && write_mark(pack, NULL);
}

void pack_folder_end(Pack *pack) {
    if (pack->draft) {
        base_file_remove_all(pack->draft);
    }
    base_held_release(pack->lock);
    if (pack->made_mark) {
        base_file_remove(in_folder(pack, ASSET_PACKED_MARK), NULL);
    }
    if (pack->made_mark && pack->made_folder) {
        base_file_remove(pack->folder, NULL);
    }
    base_array_free(&pack->made);
    base_array_free(&pack->made_before);
}
