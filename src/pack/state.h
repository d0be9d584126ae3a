/// One packing under way, as its steps share it.
#pragma once

#include "asset/package.h"
#include "asset/project.h"
#include "base/held_file.h"
#include "base/map.h"
#include "pack/pack.h"
#include "platform/elf.h"

#include <orrery/world.h>

typedef struct PackAsset {
    AssetInfo info;
    const char *name;   ///< From the root.
    const char *reason; ///< Why it is packed, or NULL if it isn't.
    bool is_excluded;
    Buffer cooked; ///< What is packed in its place, if anything.
} PackAsset;

typedef BASE_ARRAY(const char *) PackNames;

typedef struct Pack {
    const PackDesc *desc;
    PackResult *result;
    OrrError *error;
    Arena arena;

    AssetProject *project;
    const char *root;
    AssetTextureStorage textures;
    const JsonValue *include, *exclude;

    BASE_ARRAY(PackAsset) assets; ///< All of the project's, in byte order of name.
    Map by_name;                  ///< From the hash of each name to its index.
    Map extensions;               ///< The hashes of those that the names have.
    size_t longest_name;
    IndexArray used; ///< In the order that they were reached.
    size_t followed; ///< Of those.
    Map missed;      ///< The names that have been warned of.
    Buffer pipelines;
    PackNames derived; ///< The paths of what is packed with them.

    const char *folder, *draft; ///< Files are made in the second, and moved once all are there.
    PackNames made, made_before;
    HeldFile *lock;
    bool made_folder, made_mark;
    bool has_code;
    SharedLibraries libraries;
} Pack;

/// Reports progress. Fails if packing has been cancelled.
bool pack_advance(Pack *pack, const char *stage, size_t done, size_t total);
/// The game's title, made easy to type in a shell and unlike anything else in the folder.
const char *pack_program_name(Arena *arena, const char *title);

// folder.c

/// Refuses a folder that holds anything but an earlier packing.
bool pack_folder_begin(Pack *pack);
/// The path at which to write the folder's file of that name.
const char *pack_folder_claim(Pack *pack, const char *name);
bool pack_folder_write(Pack *pack, const char *name, const void *data, size_t size);
/// Replaces the files of the earlier packing, and no others.
bool pack_folder_commit(Pack *pack);
/// Clears the draft away, and the folder too if it is this packing's and is left with nothing.
void pack_folder_end(Pack *pack);

// mentions.c: the assets that some bytes name. Each of these adds them to `used`.

void pack_assets_list(Pack *pack);
PackAsset *pack_assets_find(const Pack *pack, const char *name, size_t length);
void pack_use(Pack *pack, PackAsset *asset, const char *reason);
/// `*` is any text, and a folder stands for all that is in it.
bool pack_pattern_matches(const char *pattern, const char *name);
/// Returns whether any asset matches.
bool pack_use_matches(Pack *pack, const char *pattern, const char *reason);
/// Paths from the root or from the folder of `user`, the asset that the text is in.
void pack_use_in_text(Pack *pack, const char *text, size_t size, const char *user);
/// A compiled library's paths from the root, formats that would make them, and folders.
void pack_use_in_code(Pack *pack, const Buffer *library);

// uses.c

/// Uses what the project file includes, and what the engine looks for by name.
bool pack_use_listed(Pack *pack);
/// Uses all that the assets which have been used since the last call refer to.
bool pack_follow_uses(Pack *pack);
/// Uses the files that the world's fields name, and reports those that can't be packed.
bool pack_check_paths(Pack *pack, const PackAsset *user, OrrWorld *world);

// The other steps, each in its own file.

bool pack_build_code(Pack *pack);
/// Follows uses as it goes.
bool pack_cook(Pack *pack);
bool pack_copy_libraries(Pack *pack, const char *player);
bool pack_write_notices(Pack *pack);
