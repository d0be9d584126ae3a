/// An update finds the topmost nodes that changed and walks the subtree under each. Subtrees
/// share nothing, so they go to different threads as they are.
#include "scene/transform.h"

#include "base/jobs.h"
#include "base/math.h"
#include "base/profile.h"
#include "scene/library.h"
#include "world/watch.h"

/// One thread does about this many nodes in the time that it takes to wake another.
enum { NODES_WORTH_SHARING = 2048, BATCHES_A_THREAD = 16 };

typedef enum Mark { MARK_UNKNOWN, MARK_CLEAN, MARK_COVERED } Mark;

struct SceneTransforms {
    OrrWorld *world;
    WorldWatch *watch;
    OrrEntity scene; ///< The one that was active at the last update.

    BASE_ARRAY(uint8_t) marks; ///< By index: a Mark. All unknown between updates.
    IndexArray marked;
    EntityArray roots;
    size_t batch_size;
    BASE_ARRAY(IndexArray) updated; ///< By batch.
};

SceneTransforms *scene_transforms_create(OrrWorld *world) {
    SceneTransforms *transforms = BASE_NEW(MEMORY_WORLD, SceneTransforms);
    transforms->world = world;
    transforms->watch = world_watch_create(
        world, &(WorldWatchDesc){{SCENE_TRANSFORM, SCENE_VISIBILITY}, .hierarchy = true});
    return transforms;
}

void scene_transforms_destroy(SceneTransforms *transforms) {
    if (!transforms) {
        return;
    }
    world_watch_destroy(transforms->watch);
    BASE_EACH (batch, &transforms->updated) {
        base_array_free(batch);
    }
    base_array_free(&transforms->updated);
    base_array_free(&transforms->marks);
    base_array_free(&transforms->marked);
    base_array_free(&transforms->roots);
    base_free(transforms);
}

static void set_mark(SceneTransforms *transforms, uint32_t index, Mark mark) {
    transforms->marks.items[index] = (uint8_t)mark;
    base_array_push(&transforms->marked, index);
}

/// Whether an ancestor changed too. Notes the answer along the way, so no path is climbed twice.
static bool is_covered(SceneTransforms *transforms, OrrEntity entity) {
    const OrrWorld *world = transforms->world;
    OrrEntity parent = orr_entity_parent(world, entity), known = parent;
    while (known.index && transforms->marks.items[known.index] == MARK_UNKNOWN) {
        known = orr_entity_parent(world, known);
    }
    Mark mark = known.index ? transforms->marks.items[known.index] : MARK_CLEAN;
    for (; parent.index != known.index; parent = orr_entity_parent(world, parent)) {
        set_mark(transforms, parent.index, mark);
    }
    return mark == MARK_COVERED;
}

static void find_roots(SceneTransforms *transforms) {
    const OrrWorld *world = transforms->world;
    WorldMarks changes = world_watch_take(transforms->watch);
    base_array_resize(&transforms->marks, world_index_limit(world));
    for (size_t i = 0; i < changes.count; i++) {
        set_mark(transforms, changes.indices[i], MARK_COVERED);
    }
    OrrEntity scenes[] = {transforms->scene, scene_active(world)};
    for (size_t i = 0; i < 2 && !orr_entity_equal(scenes[0], scenes[1]); i++) {
        if (scenes[i].index && transforms->marks.items[scenes[i].index] == MARK_UNKNOWN) {
            set_mark(transforms, scenes[i].index, MARK_COVERED);
        }
    }
    transforms->scene = scenes[1];

    transforms->roots.count = 0;
    for (size_t i = 0, count = transforms->marked.count; i < count; i++) {
        OrrEntity entity = world_entity_at(world, transforms->marked.items[i]);
        if (entity.index && (count == 1 || !is_covered(transforms, entity))) {
            base_array_push(&transforms->roots, entity);
        }
    }
    BASE_EACH (index, &transforms->marked) {
        transforms->marks.items[*index] = MARK_UNKNOWN;
    }
    transforms->marked.count = 0;
}

/// What a node takes from its parent. Siblings are updated in a row, so it is seldom looked up.
typedef struct Inheritance {
    OrrEntity parent;
    mat4s matrix;
    bool shown;
} Inheritance;

static Inheritance inherit(const SceneTransforms *transforms, OrrEntity parent) {
    const SceneShown *shown = orr_entity_get(transforms->world, parent, SCENE_SHOWN);
    return (Inheritance){parent, scene_world_matrix(transforms->world, parent),
                         shown ? shown->shown : orr_entity_equal(parent, transforms->scene)};
}

static void update_node(const SceneTransforms *transforms, OrrEntity node, Inheritance *from,
                        IndexArray *updated) {
    OrrWorld *world = transforms->world;
    const SceneTransform *transform = orr_entity_get(world, node, SCENE_TRANSFORM);
    if (!transform) {
        return;
    }
    OrrEntity parent = orr_entity_parent(world, node);
    if (parent.index != from->parent.index) {
        *from = inherit(transforms, parent);
    }
    const SceneVisibility *visibility = orr_entity_get(world, node, SCENE_VISIBILITY);
    ScenePlacement *placement = world_derived(world, node, SCENE_PLACEMENT);
    SceneShown *shown = world_derived(world, node, SCENE_SHOWN);
    mat4s local = scene_transform_matrix(transform);
    glm_mul(from->matrix.raw, local.raw, placement->matrix.raw); // SSE2 or NEON.
    shown->shown = from->shown && (!visibility || visibility->visible);
    base_array_push(updated, node.index);
}

static void update_subtrees(void *user, size_t begin, size_t end) {
    SceneTransforms *transforms = user;
    IndexArray *batch = &transforms->updated.items[begin / transforms->batch_size];
    IndexArray updated = *batch; // A copy, so that threads don't share its cache line.
    Inheritance from = inherit(transforms, ORR_NO_ENTITY);
    for (size_t i = begin; i < end; i++) {
        OrrEntity root = transforms->roots.items[i];
        for (OrrEntity each = root; each.index;
             each = orr_entity_walk(transforms->world, each, root)) {
            update_node(transforms, each, &from, &updated);
        }
    }
    *batch = updated;
}

/// Works down from the roots, breadth first, until the work is done or has proved worth sharing.
/// That leaves many small subtrees even when one root is above everything.
static void update_top(SceneTransforms *transforms) {
    const OrrWorld *world = transforms->world;
    EntityArray *queue = &transforms->roots;
    Inheritance from = inherit(transforms, ORR_NO_ENTITY);
    size_t done = 0;
    while (done < queue->count && queue->count - done < NODES_WORTH_SHARING) {
        OrrEntity node = queue->items[done++];
        update_node(transforms, node, &from, &transforms->updated.items[0]);
        for (OrrEntity child = orr_entity_first_child(world, node); child.index;
             child = orr_entity_next_sibling(world, child)) {
            base_array_push(queue, child);
        }
    }
    queue->count -= done;
    for (size_t i = 0; i < queue->count; i++) {
        queue->items[i] = queue->items[done + i];
    }
}

size_t scene_transforms_update(SceneTransforms *transforms) {
    find_roots(transforms);
    if (transforms->roots.count == 0) {
        return 0;
    }
    Zone zone = base_zone_begin("transforms");
    OrrWorld *world = transforms->world;
    size_t batches = base_jobs_thread_count(world_jobs(world)) * BATCHES_A_THREAD;
    base_array_resize(&transforms->updated, batches);
    update_top(transforms);
    transforms->batch_size = transforms->roots.count / batches + 1;
    base_jobs_for(world_jobs(world), transforms->roots.count, transforms->batch_size,
                  update_subtrees, transforms);

    size_t total = 0;
    BASE_EACH (batch, &transforms->updated) {
        world_mark(world, SCENE_PLACEMENT, batch->items, batch->count);
        world_mark(world, SCENE_SHOWN, batch->items, batch->count);
        total += batch->count;
        batch->count = 0;
    }
    base_zone_end(zone);
    return total;
}
