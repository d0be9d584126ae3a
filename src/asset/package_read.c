#include "asset/names.h"
#include "asset/package.h"
#include "asset/package_format.h"
#include "base/array.h"
#include "base/disk.h"
#include "base/hash.h"
#include "base/limits.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <zstd.h>

struct AssetPackage {
    atomic_uint references;
    const char *path;
    MappedFile file;
    PackageHeader header;
    /// A copy, so that it can still be listed while another program writes over the file.
    PackageEntry *entries;
    const char *names;
    size_t names_size;
    _Atomic OrrName damage;
};

static const char *name_at(const AssetPackage *package, size_t index) {
    return package->names + package->entries[index].name_offset;
}

/// Each part of a name must go one folder down.
static bool is_plain_name(const char *name) {
    for (size_t length;; name += length + 1) {
        length = strcspn(name, "/");
        if (length <= 2 && strspn(name, ".") >= length) {
            return false;
        }
        if (!name[length]) {
            return true;
        }
    }
}

static bool check_entries(const AssetPackage *package, OrrError *error) {
    uint64_t end = package->header.table_offset;
    for (size_t i = 0; i < package->header.count; i++) {
        const PackageEntry *entry = &package->entries[i];
        if (entry->name_offset >= package->names_size || !is_plain_name(name_at(package, i)) ||
            (i > 0 && strcmp(name_at(package, i - 1), name_at(package, i)) >= 0)) {
            return orr_fail(error, "is damaged: entry %zu has a bad name", i);
        }
        if (entry->offset > end || entry->stored_size > end - entry->offset ||
            entry->stored_size > entry->size || entry->size > PTRDIFF_MAX / 2) {
            return orr_fail(error, "is damaged: %s lies outside it", name_at(package, i));
        }
    }
    return true;
}

static bool read_table(AssetPackage *package, OrrError *error) {
    PackageHeader *header = &package->header;
    size_t size = package->file.info.size;
    if (size < sizeof *header ||
        memcmp(package->file.data, PACKAGE_SIGNATURE, sizeof header->signature) != 0) {
        return orr_fail(error, "is not an Orrery package");
    }
    memcpy(header, package->file.data, sizeof *header);
    if (header->version != PACKAGE_VERSION) {
        return orr_fail(error, "is a package of version %u, and this Orrery reads version %d",
                        header->version, PACKAGE_VERSION);
    }
    size_t entries_size = header->count * sizeof(PackageEntry);
    if (header->table_offset > size || entries_size > size - header->table_offset) {
        return orr_fail(error, "is damaged: it is cut short");
    }
    const char *table = package->file.data + header->table_offset;
    size_t table_size = size - header->table_offset;
    if (base_hash(table, table_size, header->count) != header->table_hash) {
        return orr_fail(error, "is damaged: its table doesn't match its checksum");
    }
    package->entries = memcpy(base_alloc(MEMORY_FILES, table_size + 1), table, table_size);
    package->names = (const char *)package->entries + entries_size;
    package->names_size = table_size - entries_size;
    return check_entries(package, error);
}

AssetPackage *asset_package_open(const char *path, OrrError *error) {
    MappedFile file;
    if (!base_file_map(path, &file, error)) {
        return NULL;
    }
    AssetPackage *package = BASE_NEW(MEMORY_FILES, AssetPackage);
    atomic_init(&package->references, 1);
    package->path = asset_path_keep(path);
    package->file = file;
    if (!read_table(package, error)) {
        base_error_prefix(error, "%s", path);
        asset_package_release(package);
        return NULL;
    }
    return package;
}

AssetPackage *asset_package_retain(AssetPackage *package) {
    atomic_fetch_add(&package->references, 1);
    return package;
}

void asset_package_release(AssetPackage *package) {
    if (package && atomic_fetch_sub(&package->references, 1) == 1) {
        base_file_unmap(&package->file);
        base_free(package->entries);
        base_free(package);
    }
}

/// The first entry whose name doesn't come before `name` followed by `last`.
static size_t lower_bound(const AssetPackage *package, const char *name, char last) {
    size_t length = strlen(name), low = 0;
    for (size_t high = length ? package->header.count : 0; low < high;) {
        size_t middle = low + (high - low) / 2;
        const char *other = name_at(package, middle);
        int order = strncmp(other, name, length);
        if (order < 0 || (order == 0 && (unsigned char)other[length] < (unsigned char)last)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static const PackageEntry *find_file(const AssetPackage *package, const char *name) {
    size_t index = lower_bound(package, name, '\0');
    bool found = index < package->header.count && strcmp(name_at(package, index), name) == 0;
    return found ? &package->entries[index] : NULL;
}

/// The rest of an entry's name after a folder's, or NULL if it isn't in there.
static const char *name_below(const AssetPackage *package, size_t index, const char *folder) {
    if (index >= package->header.count) {
        return NULL;
    }
    return folder[0] ? asset_path_below(folder, name_at(package, index)) : name_at(package, index);
}

static FileInfo file_info(const PackageEntry *entry) {
    return (FileInfo){.exists = true, .size = entry->size, .inode = entry->hash};
}

/// Its inode changes with the package, which tells a walker to look inside again.
static FileInfo folder_info(const AssetPackage *package, const char *name, size_t length) {
    return (FileInfo){true, true, .inode = base_hash(name, length, package->header.table_hash)};
}

FileInfo asset_package_info(const AssetPackage *package, const char *name) {
    const PackageEntry *entry = find_file(package, name);
    if (entry) {
        return file_info(entry);
    }
    bool is_folder = !name[0] || name_below(package, lower_bound(package, name, '/'), name);
    return is_folder ? folder_info(package, name, strlen(name)) : (FileInfo){0};
}

static bool unpack(const AssetPackage *package, const PackageEntry *entry, Buffer *contents,
                   OrrError *error) {
    if (!base_file_map_is_intact(&package->file)) {
        return orr_fail(error, "its package is being written over");
    }
    const char *stored = package->file.data + entry->offset;
    bool is_packed = entry->stored_size < entry->size;
    if (is_packed && ZSTD_getFrameContentSize(stored, entry->stored_size) != entry->size) {
        return orr_fail(error, "its package is damaged: the size is wrong");
    }
    if (entry->size > base_limit_unpacked(entry->stored_size)) {
        return orr_fail(error, "it unpacks to over %zu MiB, the limit for %zu bytes",
                        base_limit_unpacked(entry->stored_size) >> 20, (size_t)entry->stored_size);
    }
    contents->data = base_try_alloc(contents->tag, entry->size + BASE_FILE_PADDING + 1);
    if (!contents->data) {
        return orr_fail(error, "there isn't enough memory");
    }
    contents->capacity = entry->size + BASE_FILE_PADDING + 1;
    contents->size = entry->size;
    if (is_packed) {
        ZSTD_decompress(contents->data, entry->size, stored, entry->stored_size);
    } else {
        memcpy(contents->data, stored, entry->size);
    }
    return base_hash(contents->data, contents->size, 0) == entry->hash ||
           orr_fail(error, "its package is damaged: the contents don't match their checksum");
}

bool asset_package_read(AssetPackage *package, const char *name, Buffer *contents,
                        OrrError *error) {
    OrrError cause;
    base_buffer_free(contents);
    const PackageEntry *entry = find_file(package, name);
    if (entry ? unpack(package, entry, contents, &cause)
              : orr_fail(&cause, "its package has no such file")) {
        return true;
    }
    base_buffer_free(contents);
    base_error_prefix(&cause, "%s/%s: can't read", package->path, name);
    if (entry) {
        package->damage = orr_name(cause.message);
    }
    return orr_fail(error, "%s", cause.message);
}

void asset_package_verify(AssetPackage *package) {
    Buffer contents = {.tag = MEMORY_FILES};
    for (size_t i = 0; i < package->header.count && !package->damage; i++) {
        asset_package_read(package, name_at(package, i), &contents, NULL);
    }
    base_buffer_free(&contents);
}

const char *asset_package_damage(const AssetPackage *package) {
    return package->damage ? orr_name_text(package->damage) : NULL;
}

static int compare_entries(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

bool asset_package_list(const AssetPackage *package, Arena *arena, const char *name,
                        FolderListing *listing, OrrError *error) {
    *listing = (FolderListing){0};
    if (!asset_package_info(package, name).is_folder) {
        return orr_fail(error, "%s/%s: can't list: its package has no such folder", package->path,
                        name);
    }
    BASE_ARRAY(FolderEntry) entries = {0};
    const char *rest;
    for (size_t i = lower_bound(package, name, '/'); (rest = name_below(package, i, name));) {
        size_t length = strcspn(rest, "/");
        FolderEntry entry = {base_arena_copy(arena, rest, length), file_info(&package->entries[i])};
        if (rest[length]) {
            size_t full_length = (size_t)(rest - name_at(package, i)) + length;
            const char *full = base_arena_copy(arena, name_at(package, i), full_length);
            entry.info = folder_info(package, full, full_length);
            i = lower_bound(package, full, '/' + 1); // Past all that is in it.
        } else {
            i++;
        }
        base_array_push(&entries, entry);
    }
    listing->entries = base_arena_copy(arena, entries.items, entries.count * sizeof(FolderEntry));
    listing->count = entries.count;
    qsort(listing->entries, listing->count, sizeof(FolderEntry), compare_entries);
    base_array_free(&entries);
    return true;
}
