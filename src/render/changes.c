#include "render/changes.h"

bool render_boxes_touch(SceneBounds a, SceneBounds b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && a.min.z <= b.max.z && b.min.x <= a.max.x &&
           b.min.y <= a.max.y && b.min.z <= a.max.z;
}

static void note(RenderChanges *changes, SceneBounds box) {
    if (scene_bounds_empty(box)) {
        return;
    }
    if (changes->ring.count < RENDER_MOST_CHANGES) {
        base_array_push(&changes->ring, box);
    } else {
        changes->ring.items[changes->count % RENDER_MOST_CHANGES] = box;
    }
    changes->count++;
}

void render_changes_note(RenderChanges *changes, SceneBounds before, SceneBounds after) {
    if (render_boxes_touch(before, after)) {
        note(changes, scene_bounds_union(before, after));
    } else {
        note(changes, before);
        note(changes, after);
    }
}

bool render_changes_next(const RenderChanges *changes, uint64_t *seen, SceneBounds *box) {
    if (*seen == changes->count) {
        return false;
    }
    bool behind = changes->count - *seen > RENDER_MOST_CHANGES;
    *box = behind ? RENDER_EVERYWHERE : changes->ring.items[*seen % RENDER_MOST_CHANGES];
    *seen = behind ? changes->count : *seen + 1;
    return true;
}
