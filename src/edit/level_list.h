/// A project's levels, with their starts and portals, read without opening them.
#pragma once

#include "edit/document.h"

/// A player start, or a portal.
typedef struct EditLevelDoor {
    OrrName name;
    bool is_portal;
    OrrName level, start; ///< Where a portal leads.
    OrrId id;             ///< Of its node, in the open level.
} EditLevelDoor;

typedef struct EditLevelEntry {
    OrrName path; ///< From the project's root.
    OrrName title;
    uint64_t hash; ///< Of the file that was read.
    bool is_level, is_open;
    BASE_ARRAY(EditLevelDoor) doors;
} EditLevelEntry;

/// Zeroed is empty.
typedef struct EditLevelList {
    BASE_ARRAY(EditLevelEntry) files; ///< Every scene file, in order of path.
    uint64_t revision;
} EditLevelList;

/// Reads the files that have changed, for about a frame's time. Returns whether more are left.
/// A level is the start scene, the open one, or one with level settings, a start or a portal.
bool edit_level_list_update(EditLevelList *list, EditDocument *document);
void edit_level_list_free(EditLevelList *list);
/// What is wrong with where a portal of that level leads, or NULL.
const char *edit_level_list_check(const EditLevelList *list, const EditLevelEntry *from,
                                  const EditLevelDoor *portal);

/// Writes a level with a sky, a floor and a player start. Its title is the file's name.
bool edit_level_create(AssetProject *project, const char *path, OrrError *error);
