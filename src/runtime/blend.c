#include "runtime/blend.h"

#include "base/math.h"
#include "world/watch.h"

typedef struct Motion {
    OrrEntity node;
    mat4s from, to;
} Motion;

struct RuntimeBlend {
    OrrWorld *world;
    WorldWatch *watch;
    // By index, as of the last tick.
    BASE_ARRAY(mat4s) placements;
    IndexArray generations;

    BASE_ARRAY(Motion) motions;
    IndexArray drawn; ///< What the renderer last saw out of its true place.
};

RuntimeBlend *runtime_blend_create(OrrWorld *world) {
    RuntimeBlend *blend = BASE_NEW(MEMORY_RENDER, RuntimeBlend);
    blend->world = world;
    blend->watch = world_watch_create(world, &(WorldWatchDesc){{SCENE_PLACEMENT}});
    runtime_blend_note_tick(blend);
    return blend;
}

void runtime_blend_destroy(RuntimeBlend *blend) {
    if (!blend) {
        return;
    }
    world_watch_destroy(blend->watch);
    base_array_free(&blend->placements);
    base_array_free(&blend->generations);
    base_array_free(&blend->motions);
    base_array_free(&blend->drawn);
    base_free(blend);
}

void runtime_blend_note_tick(RuntimeBlend *blend) {
    WorldMarks marks = world_watch_take(blend->watch);
    base_array_resize(&blend->placements, world_index_limit(blend->world));
    base_array_resize(&blend->generations, world_index_limit(blend->world));
    blend->motions.count = 0;
    for (size_t i = 0; i < marks.count; i++) {
        uint32_t index = marks.indices[i];
        OrrEntity node = world_entity_at(blend->world, index);
        const ScenePlacement *placement = orr_entity_get(blend->world, node, SCENE_PLACEMENT);
        if (placement && blend->generations.items[index] == node.generation) {
            base_array_push(&blend->motions,
                            (Motion){node, blend->placements.items[index], placement->matrix});
        }
        blend->generations.items[index] = placement ? node.generation : 0;
        if (placement) {
            blend->placements.items[index] = placement->matrix;
        }
    }
}

/// Each axis keeps its length as it turns. Unlike a blend of rotations, this also keeps shear.
static mat4s between(const Motion *motion, float fraction) {
    mat4s matrix;
    for (int i = 0; i < 3; i++) {
        vec4s from = motion->from.col[i], to = motion->to.col[i];
        vec4s axis = glms_vec4_lerp(from, to, fraction);
        float length = glm_lerp(glms_vec4_norm(from), glms_vec4_norm(to), fraction);
        if (glms_vec4_dot(from, to) <= 0) { // A turn this sharp is a cut.
            return motion->to;
        }
        matrix.col[i] = glms_vec4_scale(axis, length / glms_vec4_norm(axis));
    }
    matrix.col[3] = glms_vec4_lerp(motion->from.col[3], motion->to.col[3], fraction);
    return matrix;
}

static void place(OrrWorld *world, OrrEntity node, mat4s matrix) {
    ScenePlacement *placement = world_derived(world, node, SCENE_PLACEMENT);
    if (placement) {
        placement->matrix = matrix;
    }
}

void runtime_blend_begin(RuntimeBlend *blend, Renderer *renderer, float fraction) {
    IndexArray *drawn = &blend->drawn;
    if (renderer) {
        render_mark_moved(renderer, drawn->items, drawn->count);
    }
    drawn->count = 0;
    BASE_EACH (motion, &blend->motions) {
        place(blend->world, motion->node, between(motion, fraction));
        base_array_push(drawn, motion->node.index);
    }
    if (renderer) {
        render_mark_moved(renderer, drawn->items, drawn->count);
    }
}

void runtime_blend_end(RuntimeBlend *blend) {
    BASE_EACH (motion, &blend->motions) {
        place(blend->world, motion->node, motion->to);
    }
}
