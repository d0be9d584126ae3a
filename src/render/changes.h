/// Where in the world things have changed, so that what was drawn elsewhere can be kept.
#pragma once

#include "base/array.h"
#include "scene/bounds.h"

/// Finite, so that it can be transformed.
#define RENDER_EVERYWHERE ((SceneBounds){{{-1e30f, -1e30f, -1e30f}}, {{1e30f, 1e30f, 1e30f}}})

/// With more changes than this between pictures, little would be kept anyway.
#define RENDER_MOST_CHANGES 4096

/// A ring of the latest boxes. Zeroed, it is empty and ready to use.
typedef struct RenderChanges {
    BASE_ARRAY(SceneBounds) ring;
    uint64_t count; ///< Of all that were ever noted.
} RenderChanges;

/// Something has left one box for another. Either may be empty.
void render_changes_note(RenderChanges *changes, SceneBounds before, SceneBounds after);
/// Gives the next box that a reader hasn't `seen`. One that has fallen behind gets everywhere.
bool render_changes_next(const RenderChanges *changes, uint64_t *seen, SceneBounds *box);

bool render_boxes_touch(SceneBounds a, SceneBounds b);
