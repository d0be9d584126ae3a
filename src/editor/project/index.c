#include "editor/project/index.h"

#include "base/fuzzy.h"
#include "base/path.h"
#include "editor/shell/browser.h"

#include <stdlib.h>

typedef struct Builder {
    ProjectIndex *index;
    AssetProject *project;
    Arena arena;                 ///< For one folder.
    BASE_ARRAY(uint64_t) inodes; ///< Of the items that have been reached. Zero for a file.
} Builder;

static int compare_items(const void *first, const void *second) {
    const ProjectItem *a = first;
    const ProjectItem *b = second;
    if (a->opens != b->opens) {
        return a->opens ? -1 : 1;
    }
    return shell_compare_names(a->name, b->name);
}

static void add_item(Builder *builder, const char *path, FileInfo info, uint32_t parent) {
    ProjectIndex *index = builder->index;
    ProjectItem item = {
        .path = asset_path_keep(path),
        .kind = info.is_folder ? PROJECT_FOLDER : project_kind_of_file(path),
        .opens = info.is_folder,
        .size = info.size,
        .modified = info.modified,
        .depth = parent < index->items.count ? index->items.items[parent].depth + 1 : 0,
        .parent = parent,
    };
    item.name = base_path_name(item.path);
    const char *package = asset_vfs_package_of(asset_project_vfs(builder->project), path);
    if (package && strcmp(package, path) == 0) {
        item.kind = PROJECT_PACKAGE;
        item.opens = true;
        item.size = base_file_info(path).size;
    } else {
        item.read_only = package != NULL;
    }
    base_array_push(&index->items, item);
}

static void add_roots(Builder *builder) {
    ProjectIndex *index = builder->index;
    const char *root = asset_project_root(builder->project);
    add_item(builder, root, (FileInfo){.is_folder = true}, 0);
    index->items.items[0].name = asset_path_keep(asset_project_name(builder->project));
    AssetPaths mounts = asset_vfs_mounts(asset_project_vfs(builder->project), &builder->arena);
    for (size_t i = 0; i < mounts.count; i++) {
        if (!asset_path_below(root, mounts.items[i])) {
            add_item(builder, mounts.items[i], (FileInfo){0}, (uint32_t)index->items.count);
        }
    }
    index->root_count = (uint32_t)index->items.count;
}

/// A symbolic link can lead back to a folder that it is in.
static bool is_loop(const Builder *builder, uint32_t number) {
    const ProjectItem *items = builder->index->items.items;
    uint64_t inode = builder->inodes.items[number];
    while (inode && items[number].depth) {
        number = items[number].parent;
        if (builder->inodes.items[number] == inode) {
            return true;
        }
    }
    return false;
}

static void add_children(Builder *builder, uint32_t number) {
    ProjectIndex *index = builder->index;
    ProjectItem folder = index->items.items[number];
    FolderListing listing;
    if (!asset_vfs_list(asset_project_vfs(builder->project), &builder->arena, folder.path, &listing,
                        NULL)) {
        return;
    }
    folder.first_child = (uint32_t)index->items.count;
    for (size_t i = 0; i < listing.count; i++) {
        const FolderEntry *entry = &listing.entries[i];
        if (!asset_name_is_hidden(entry->name) &&
            (number || strcmp(entry->name, ASSET_PROJECT_FILE) != 0)) {
            add_item(builder, base_path_join(&builder->arena, folder.path, entry->name),
                     entry->info, number);
            folder.child_count++;
            folder.folder_count += base_array_last(&index->items).opens;
        }
    }
    qsort(index->items.items + folder.first_child, folder.child_count, sizeof folder,
          compare_items);
    index->items.items[number] = folder;
}

void project_index_build(ProjectIndex *index, AssetProject *project, const atomic_bool *cancel) {
    Builder builder = {index, project};
    index->revision = asset_catalog_revision(asset_project_catalog(project));
    add_roots(&builder);
    for (uint32_t i = 0; i < index->items.count && !atomic_load(cancel); i++) {
        const ProjectItem *item = &index->items.items[i];
        base_map_put(&index->numbers, (uintptr_t)item->path, i);
        base_array_push(&builder.inodes, item->opens ? base_file_info(item->path).inode : 0);
        if (item->opens && !is_loop(&builder, i)) {
            add_children(&builder, i);
            base_arena_reset(&builder.arena);
        }
    }
    base_array_free(&builder.inodes);
    base_arena_free(&builder.arena);
}

void project_index_free(ProjectIndex *index) {
    base_array_free(&index->items);
    base_map_free(&index->numbers);
    *index = (ProjectIndex){0};
}

const ProjectItem *project_index_find(const ProjectIndex *index, const char *path) {
    const uint64_t *number = path ? base_map_find(&index->numbers, (uintptr_t)path) : NULL;
    return number ? &index->items.items[*number] : NULL;
}

typedef struct Match {
    uint32_t number;
    int score;
} Match;

static int compare_matches(const void *first, const void *second) {
    const Match *a = first;
    const Match *b = second;
    if (a->score != b->score) {
        return a->score > b->score ? -1 : 1;
    }
    return a->number < b->number ? -1 : 1;
}

/// Each word must be in the path, so "dungeon wall" works. Names that match come first.
static int score(const ProjectItem *item, const ProjectItem *folder, const char *search) {
    if (!base_fuzzy_has_words(search, item->path + strlen(folder->path))) {
        return 0;
    }
    return 1 +
           (base_fuzzy_has_words(search, item->name) ? base_fuzzy_score(search, item->name) : 0);
}

void project_index_list(const ProjectIndex *index, const ProjectItem *folder, const char *search,
                        uint32_t kinds, IndexArray *found) {
    found->count = 0;
    if (!*search && !kinds) {
        for (uint32_t i = 0; i < folder->child_count; i++) {
            base_array_push(found, folder->first_child + i);
        }
        return;
    }
    BASE_ARRAY(Match) matches = {0};
    for (uint32_t i = 0; i < index->items.count; i++) {
        const ProjectItem *item = &index->items.items[i];
        // From the top, packages count wherever they lie.
        bool outside = !asset_path_below(folder->path, item->path);
        if (item == folder || (outside && folder != index->items.items) ||
            (kinds && !(kinds >> item->kind & 1))) {
            continue;
        }
        const ProjectItem *top = outside ? item : folder;
        while (outside && top->depth) {
            top = &index->items.items[top->parent];
        }
        Match match = {i, score(item, top, search)};
        if (match.score) {
            base_array_push(&matches, match);
        }
    }
    if (matches.count) {
        qsort(matches.items, matches.count, sizeof(Match), compare_matches);
    }
    BASE_EACH (match, &matches) {
        base_array_push(found, match->number);
    }
    base_array_free(&matches);
}
