#include "scene/transform.h"

#include "base/math.h"
#include "scene/library.h"
#include "scene/place.h"
#include "world/cascade.h"

#include <string.h>

/// The cascade's components. Moving alone needs none from SHOWN on.
enum { TRANSFORM, PLACEMENT, SHOWN, VISIBILITY, COMPONENT_COUNT };

struct SceneTransforms {
    OrrWorld *world;
    WorldCascade *cascade;
    WorldWatch *showing; ///< Whatever could change which nodes are shown.
    OrrEntity scene;     ///< The one that was active at the last update.
};

/// Returns whether that changed any.
static bool show(const WorldSpan *span, bool parent_shown) {
    const SceneVisibility *visibilities = span->columns[VISIBILITY];
    SceneShown *nodes = span->columns[SHOWN];
    if (!visibilities && !memchr(nodes, !parent_shown, span->count)) {
        return false;
    }
    bool changed = false;
    for (uint32_t i = 0, count = span->count; i < count; i++) {
        bool shown = parent_shown && (!visibilities || visibilities[i].visible);
        if (nodes[i].shown != shown) {
            nodes[i].shown = shown;
            changed = true;
        }
    }
    return changed;
}

static unsigned update_nodes(void *user, const WorldSpan *span) {
    static const ScenePlacement origin = {GLMS_MAT4_IDENTITY_INIT};
    const SceneTransforms *transforms = user;
    const ScenePlacement *parent = span->inherited[PLACEMENT];
    const SceneShown *shown = span->inherited[SHOWN];
    scene_place(parent ? parent : &origin, span->columns[TRANSFORM], span->columns[PLACEMENT],
                span->count);
    bool parent_shown = shown ? shown->shown : orr_entity_equal(span->parent, transforms->scene);
    return 1 << PLACEMENT | (span->columns[SHOWN] && show(span, parent_shown) ? 1 << SHOWN : 0);
}

SceneTransforms *scene_transforms_create(OrrWorld *world) {
    SceneTransforms *transforms = BASE_NEW(MEMORY_WORLD, SceneTransforms);
    WorldCascadeDesc desc = {
        .name = "transforms",
        .causes = {{SCENE_TRANSFORM, SCENE_VISIBILITY}, .hierarchy = true},
        .components = {[TRANSFORM] = SCENE_TRANSFORM,
                       [PLACEMENT] = SCENE_PLACEMENT,
                       [SHOWN] = SCENE_SHOWN,
                       [VISIBILITY] = SCENE_VISIBILITY},
        .visit = update_nodes,
        .user = transforms,
    };
    transforms->world = world;
    transforms->cascade = world_cascade_create(world, &desc);
    transforms->showing = world_watch_create(
        world, &(WorldWatchDesc){{SCENE_VISIBILITY, SCENE_SHOWN}, .hierarchy = true});
    return transforms;
}

void scene_transforms_destroy(SceneTransforms *transforms) {
    if (transforms) {
        world_cascade_destroy(transforms->cascade);
        world_watch_destroy(transforms->showing);
        base_free(transforms);
    }
}

size_t scene_transforms_update(SceneTransforms *transforms) {
    OrrEntity scene = scene_active(transforms->world);
    bool shows = world_watch_take_set(transforms->showing)->used_words;
    if (!orr_entity_equal(scene, transforms->scene)) {
        world_cascade_mark(transforms->cascade, transforms->scene);
        world_cascade_mark(transforms->cascade, scene);
        transforms->scene = scene;
        shows = true;
    }
    size_t count = world_cascade_update(transforms->cascade, shows ? COMPONENT_COUNT : SHOWN);
    if (shows) {
        world_watch_take_set(transforms->showing); // Our own marks.
    }
    return count;
}
