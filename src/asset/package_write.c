#include "asset/names.h"
#include "asset/package.h"
#include "asset/package_format.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/path.h"

#include <stdlib.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 9, BATCH_FILES = 256, BATCH_BYTES = 64 << 20 };

typedef struct Member {
    const char *path, *name;
    PackageEntry entry;
    Buffer stored; ///< Filled from the start, if it is no file on disk.
    OrrError *failure;
} Member;

typedef struct Packer {
    Arena arena;
    const char *folder, *path;
    BASE_ARRAY(Member) members;
    OrrError *error;
} Packer;

typedef struct Ancestor {
    const struct Ancestor *parent;
    uint64_t inode;
} Ancestor;

static bool is_ancestor(const Ancestor *ancestor, uint64_t inode) {
    while (ancestor && ancestor->inode != inode) {
        ancestor = ancestor->parent;
    }
    return ancestor != NULL;
}

static bool gather(Packer *packer, const char *folder, const Ancestor *ancestors) {
    FolderListing listing;
    bool done = base_folder_list(&packer->arena, folder, &listing, packer->error);
    for (size_t i = 0; done && i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        const char *path = base_path_join(&packer->arena, folder, entry->name);
        if (asset_name_is_ignored(entry->name) || strcmp(path, packer->path) == 0) {
            continue;
        }
        if (!entry->info.is_folder) {
            base_array_push(&packer->members, (Member){path, asset_path_below(packer->folder, path),
                                                       .entry.size = entry->info.size});
        } else if (!is_ancestor(ancestors, entry->info.inode)) { // A link may lead back up.
            done = gather(packer, path, &(Ancestor){ancestors, entry->info.inode});
        }
    }
    return done;
}

static int compare_members(const void *a, const void *b) {
    return strcmp(((const Member *)a)->name, ((const Member *)b)->name);
}

static void compress_members(void *members, size_t begin, size_t end) {
    for (Member *member = (Member *)members + begin; member < (Member *)members + end; member++) {
        Buffer *stored = &member->stored;
        OrrError error;
        if (!stored->size && !base_file_read(member->path, stored, &error)) {
            member->failure = BASE_NEW(MEMORY_FILES, OrrError);
            *member->failure = error;
            continue;
        }
        member->entry.size = stored->size;
        member->entry.hash = base_hash(stored->data, stored->size, 0);
        // With less room than the original, zstd fails on what it can't shrink.
        size_t room = stored->size - (stored->size > 0);
        void *packed = base_try_alloc(MEMORY_FILES, room + 1);
        size_t size =
            ZSTD_compress(packed, packed ? room : 0, stored->data, stored->size, COMPRESSION_LEVEL);
        if (!ZSTD_isError(size)) {
            stored->size = 0;
            base_buffer_append(stored, packed, size);
        }
        base_free(packed);
    }
}

/// Compresses as many members as fit a batch, and appends them in order. Returns how many.
static size_t write_batch(Member *members, size_t most, FileWriter *writer, uint64_t *offset,
                          OrrJobs *jobs) {
    size_t count = 0;
    for (uint64_t bytes = 0; count < BASE_MIN(most, BATCH_FILES) && bytes < BATCH_BYTES; count++) {
        bytes += members[count].entry.size;
    }
    base_jobs_for(jobs, count, 1, compress_members, members);
    for (Member *member = members; member < members + count; member++) {
        member->entry.offset = *offset;
        member->entry.stored_size = member->stored.size;
        base_file_append(writer, member->stored.data, member->stored.size);
        *offset += member->stored.size;
        base_buffer_free(&member->stored);
    }
    return count;
}

static bool write_members(Packer *packer, FileWriter *writer, OrrJobs *jobs) {
    size_t count = packer->members.count;
    PackageHeader header = {.version = PACKAGE_VERSION, .count = (uint32_t)count};
    memcpy(header.signature, PACKAGE_SIGNATURE, sizeof header.signature);
    base_file_append(writer, &header, sizeof header);
    uint64_t offset = sizeof header;
    for (size_t i = 0; i < count;) {
        i += write_batch(packer->members.items + i, count - i, writer, &offset, jobs);
    }

    Buffer table = {0}, names = {0};
    bool done = true;
    BASE_EACH (member, &packer->members) {
        member->entry.name_offset = names.size;
        base_buffer_append(&names, member->name, strlen(member->name) + 1);
        base_buffer_append(&table, &member->entry, sizeof member->entry);
        done =
            done && (!member->failure || orr_fail(packer->error, "%s", member->failure->message));
        base_free(member->failure);
    }
    base_buffer_append(&table, names.data, names.size);
    header.table_offset = base_align(offset, 8);
    header.table_hash = base_hash(table.data, table.size, count);
    base_file_append(writer, &(uint64_t){0}, header.table_offset - offset);
    base_file_append(writer, table.data, table.size);
    base_file_patch(writer, 0, &header, sizeof header);
    base_buffer_free(&table);
    base_buffer_free(&names);
    return done;
}

char *asset_package_derived_path(Arena *arena, const char *path) {
    return base_arena_format(arena, "%s/.%s.derived", base_path_folder(arena, path),
                             base_path_name(path));
}

static void add_derived(Packer *packer, AssetPackageDerive *derive) {
    for (size_t i = 0, count = derive ? packer->members.count : 0; i < count; i++) {
        Buffer derived = {.tag = MEMORY_FILES};
        derive(packer->members.items[i].path, &derived);
        if (derived.size) {
            const char *path =
                asset_package_derived_path(&packer->arena, packer->members.items[i].path);
            base_array_push(&packer->members, (Member){path, asset_path_below(packer->folder, path),
                                                       .stored = derived});
        }
    }
}

bool asset_package_write(const char *folder, const char *path, AssetPackageDerive *derive,
                         OrrJobs *jobs, size_t *count, OrrError *error) {
    Packer packer = {.error = error};
    packer.folder = base_path_absolute(&packer.arena, folder);
    packer.path = base_path_absolute(&packer.arena, path);
    bool done = gather(&packer, packer.folder, &(Ancestor){NULL, base_file_info(folder).inode}) &&
                (packer.members.count || orr_fail(error, "%s: has no files to pack", folder));
    FileWriter *writer = done ? base_file_begin(path, error) : NULL;
    if (writer) {
        add_derived(&packer, derive);
        qsort(packer.members.items, packer.members.count, sizeof(Member), compare_members);
        done = write_members(&packer, writer, jobs);
    }
    if (writer && !done) {
        base_file_abandon(writer);
    }
    done = done && writer && base_file_commit(writer, error);
    if (count) {
        *count = packer.members.count;
    }
    base_array_free(&packer.members);
    base_arena_free(&packer.arena);
    return done;
}
