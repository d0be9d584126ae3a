/// Keeps a document's instances in step with their files. For edit/ alone.
#pragma once

#include "base/map.h"
#include "edit/document.h"
#include "prefab/prefab.h"

typedef struct EditPrefabWatch {
    uint64_t revision; ///< The catalog's, when last looked at.
    bool undone;       ///< Steps have been undone since, and an update may be among them.
    Map failed;        ///< From a source's id to the digest, plus one, that wouldn't load.
} EditPrefabWatch;

PrefabHost edit_prefab_host(const EditDocument *document);
/// Makes a step of the sources that have changed, unless a gesture is under way.
void edit_prefabs_refresh(EditDocument *document);
/// Loads these sources again, as an undo step that leaves a saved document saved.
void edit_prefabs_update(EditDocument *document, const EntityArray *stale);
