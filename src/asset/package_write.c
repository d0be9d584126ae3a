#include "asset/names.h"
#include "asset/package.h"
#include "asset/package_format.h"
#include "asset/reach.h"
#include "base/array.h"
#include "base/hash.h"
#include "base/jobs.h"
#include "base/limits.h"
#include "base/path.h"
#include "base/version.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { COMPRESSION_LEVEL = 9, BATCH_FILES = 64, BATCH_BYTES = 64 << 20 };

typedef struct Member {
    AssetPackageFile *file; ///< Its contents become what is stored.
    AssetVfs *vfs;
    PackageEntry entry;
    OrrError *failure;
} Member;

static int compare_files(const void *a, const void *b) {
    return strcmp(((const AssetPackageFile *)a)->name, ((const AssetPackageFile *)b)->name);
}

static void compress_members(void *members, size_t begin, size_t end) {
    for (Member *member = (Member *)members + begin; member < (Member *)members + end; member++) {
        Buffer *stored = &member->file->contents;
        OrrError error;
        if (member->file->path && !stored->size &&
            !asset_vfs_read(member->vfs, member->file->path, stored, &error)) {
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
        // What shrinks further than a reader accepts is stored as it is.
        if (!ZSTD_isError(size) && stored->size <= base_limit_unpacked(size)) {
            stored->size = 0;
            base_buffer_append(stored, packed, size);
        }
        base_free(packed);
    }
}

/// Compresses as many members as fit a batch, and appends them in order. Returns how many.
static size_t write_batch(Member *members, size_t most, FileWriter *writer, uint64_t *offset,
                          Jobs *jobs) {
    size_t count = 0;
    for (uint64_t bytes = 0; count < BASE_MIN(most, BATCH_FILES) && bytes < BATCH_BYTES; count++) {
        const AssetPackageFile *file = members[count].file;
        bytes += file->path ? asset_vfs_info(members[count].vfs, file->path).size : 0;
    }
    base_jobs_for(jobs, count, 1, compress_members, members);
    for (Member *member = members; member < members + count; member++) {
        Buffer *stored = &member->file->contents;
        member->entry.offset = *offset;
        member->entry.stored_size = stored->size;
        base_file_append(writer, stored->data, stored->size);
        *offset += stored->size;
        base_buffer_free(stored);
    }
    return count;
}

static void write_table(Member *members, size_t count, uint64_t offset, FileWriter *writer) {
    Buffer table = {0}, names = {0};
    for (Member *member = members; member < members + count; member++) {
        member->entry.name_offset = names.size;
        base_buffer_append(&names, member->file->name, strlen(member->file->name) + 1);
        base_buffer_append(&table, &member->entry, sizeof member->entry);
    }
    base_buffer_append(&table, names.data, names.size);
    PackageHeader header = {.version = PACKAGE_VERSION,
                            .count = (uint32_t)count,
                            .table_offset = base_align(offset, 8),
                            .table_hash = base_hash(table.data, table.size, count)};
    memcpy(header.signature, PACKAGE_SIGNATURE, sizeof header.signature);
    base_file_append(writer, &(uint64_t){0}, header.table_offset - offset);
    base_file_append(writer, table.data, table.size);
    base_file_patch(writer, 0, &header, sizeof header);
    base_buffer_free(&table);
    base_buffer_free(&names);
}

static bool write_members(const AssetPackageDesc *desc, FileWriter *writer, OrrError *error) {
    Member *members = base_alloc(MEMORY_FILES, desc->count * sizeof *members);
    for (size_t i = 0; i < desc->count; i++) {
        members[i] = (Member){&desc->files[i], desc->vfs};
    }
    uint64_t offset = sizeof(PackageHeader);
    base_file_append(writer, &(PackageHeader){0}, offset);
    bool done = true;
    for (size_t i = 0; done && i < desc->count;) {
        if (desc->progress) {
            desc->progress(desc->user, i, desc->count);
        }
        i += write_batch(members + i, desc->count - i, writer, &offset, desc->jobs);
        done = !(desc->cancel && *desc->cancel) || orr_fail(error, "it was cancelled");
    }
    for (Member *member = members; member < members + desc->count; member++) {
        done = done && (!member->failure || orr_fail(error, "%s", member->failure->message));
        base_free(member->failure);
    }
    write_table(members, desc->count, offset, writer);
    base_free(members);
    return done;
}

static bool check_version(const void *data, size_t size, OrrError *error) {
    const PackageHeader *header = data;
    return size < sizeof *header ||
           memcmp(data, PACKAGE_SIGNATURE, sizeof header->signature) != 0 ||
           base_version_check(header->version, PACKAGE_VERSION, error);
}

bool asset_package_write_files(const AssetPackageDesc *desc, OrrError *error) {
    BASE_ASSERT(desc->count);
    qsort(desc->files, desc->count, sizeof *desc->files, compare_files);
    bool is_replaceable = base_version_may_replace(desc->path, check_version, error);
    FileWriter *writer = is_replaceable ? base_file_begin(desc->path, error) : NULL;
    bool done = writer && write_members(desc, writer, error);
    if (writer && !done) {
        base_file_abandon(writer);
    }
    for (size_t i = 0; i < desc->count; i++) {
        base_buffer_free(&desc->files[i].contents);
    }
    return done && base_file_commit(writer, error);
}

// A whole folder

typedef struct Packer {
    Arena arena;
    const char *folder, *path;
    BASE_ARRAY(AssetPackageFile) files;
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
        if (!asset_reach_check_folder(packer->folder, path, packer->error)) {
            return false;
        }
        if (!entry->info.is_folder) {
            base_array_push(&packer->files,
                            (AssetPackageFile){asset_path_below(packer->folder, path), path});
        } else if (!is_ancestor(ancestors, entry->info.inode)) { // A link may lead back up.
            done = gather(packer, path, &(Ancestor){ancestors, entry->info.inode});
        }
    }
    return done;
}

char *asset_package_derived_path(Arena *arena, const char *path) {
    return base_arena_format(arena, "%s/.%s.derived", base_path_folder(arena, path),
                             base_path_name(path));
}

static void add_derived(Packer *packer, AssetPackageDerive *derive) {
    for (size_t i = 0, count = derive ? packer->files.count : 0; i < count; i++) {
        Buffer derived = {.tag = MEMORY_FILES};
        derive(packer->files.items[i].path, &derived);
        if (derived.size) {
            const char *path =
                asset_package_derived_path(&packer->arena, packer->files.items[i].path);
            base_array_push(
                &packer->files,
                (AssetPackageFile){asset_path_below(packer->folder, path), .contents = derived});
        }
    }
}

bool asset_package_write(const char *folder, const char *path, AssetPackageDerive *derive,
                         Jobs *jobs, size_t *count, OrrError *error) {
    Packer packer = {.error = error};
    packer.folder = base_path_absolute(&packer.arena, folder);
    packer.path = base_path_absolute(&packer.arena, path);
    bool done = gather(&packer, packer.folder, &(Ancestor){NULL, base_file_info(folder).inode}) &&
                (packer.files.count || orr_fail(error, "%s: has no files to pack", folder));
    if (done) {
        add_derived(&packer, derive);
        done = asset_package_write_files(
            &(AssetPackageDesc){path, packer.files.items, packer.files.count, .jobs = jobs}, error);
    }
    if (count) {
        *count = packer.files.count;
    }
    base_array_free(&packer.files);
    base_arena_free(&packer.arena);
    return done;
}
