#include "animation/animation.h"
#include "animation/field.h"
#include "base/log.h"
#include "base/map.h"
#include "base/math.h"
#include "world/reference.h"

#include <string.h>

typedef struct Running {
    OrrEntity node;
    SceneTween tween;
    AnimationField field;
} Running;

static float ease(OrrEase kind, float t) {
    switch (kind) {
    case ORR_EASE_IN_OUT:
        return t * t * (3 - 2 * t);
    case ORR_EASE_IN:
        return t * t;
    case ORR_EASE_OUT:
        return t * (2 - t);
    case ORR_EASE_NONE:
        break;
    }
    return t;
}

/// From 0 at `from` to 1 at `to`. Keeps `elapsed` small, where a float is fine enough.
static float advance(SceneTween *tween) {
    float time = tween->elapsed - tween->delay;
    if (tween->repeat == ORR_ONCE || tween->seconds <= 0) {
        tween->ended = time >= tween->seconds - 1e-4f; // Summed ticks can fall just short.
        return tween->ended ? 1 : time / tween->seconds;
    }
    time = fmodf(time, tween->seconds * (tween->repeat == ORR_PING_PONG ? 2.0f : 1.0f));
    tween->elapsed = tween->delay + time;
    return 1 - fabsf(1 - time / tween->seconds);
}

static void write_between(OrrWorld *world, const Running *running, float t) {
    versors from, to, value;
    memcpy(from.raw, running->tween.from, sizeof from);
    memcpy(to.raw, running->tween.to, sizeof to);
    for (int i = 0; i < 4; i++) {
        value.raw[i] = from.raw[i] * (1 - t) + to.raw[i] * t;
    }
    if (running->field.field->type == ORR_QUAT && t < 1) {
        to = glms_quat_normalize(to);
        if (glms_quat_dot(from, to) < 0) {
            glm_vec4_negate(to.raw); // The short way round.
        }
        value = glms_quat_slerp(from, to, t);
    }
    animation_field_write(world, &running->field, value.raw);
}

static void store(OrrWorld *world, const Running *running) {
    if (running->tween.ended && running->tween.temporary) {
        orr_entity_destroy(world, running->node);
    } else {
        orr_entity_set(world, running->node, SCENE_TWEEN, &running->tween);
    }
}

/// Ends a tween that has nothing to move.
static bool bind(OrrWorld *world, Running *running) {
    SceneTween *tween = &running->tween;
    bool is_own = !tween->temporary && !tween->target.index;
    OrrEntity target = is_own ? running->node : tween->target;
    OrrError error = {"its field has more than 4 numbers"};
    tween->ended = !animation_field_find(world, target, orr_name_text(tween->field),
                                         &running->field, &error) ||
                   running->field.width > ORR_COUNT(tween->to);
    if (tween->ended && orr_entity_alive(world, target)) {
        base_log(LOG_WARNING, "tween of \"%s\": %s", orr_name_text(tween->field), error.message);
    }
    return !tween->ended;
}

void animation_step_tweens(OrrWorld *world, float seconds, AnimationEvents *events) {
    EntityArray nodes = {0};
    BASE_ARRAY(Running) runnings = {0};
    Map newest = {0};
    world_collect(world, SCENE_TWEEN, &nodes);
    BASE_EACH (node, &nodes) {
        const SceneTween *old = orr_entity_get(world, *node, SCENE_TWEEN);
        if (!old || old->ended) {
            continue;
        }
        Running running = {*node, *old};
        running.tween.elapsed += seconds;
        if (running.tween.elapsed <= running.tween.delay + 1e-4f || !bind(world, &running)) {
            store(world, &running);
            continue;
        }
        if (!running.tween.started) {
            const void *value =
                orr_entity_get(world, running.field.entity, running.field.component);
            animation_field_read(&running.field, value, running.tween.from);
            base_map_put(&newest, animation_field_key(&running.field), node->index);
            running.tween.started = true;
        }
        base_array_push(&runnings, running);
    }
    BASE_EACH (running, &runnings) {
        const uint64_t *owner = base_map_find(&newest, animation_field_key(&running->field));
        if (owner && *owner != running->node.index) {
            running->tween.ended = true;
        } else {
            write_between(world, running, ease(running->tween.ease, advance(&running->tween)));
            if (running->tween.ended) {
                base_array_push(events, (OrrEvent){orr_name("tween_finished"),
                                                   running->field.entity, running->node});
            }
        }
        store(world, running);
    }
    base_array_free(&nodes);
    base_array_free(&runnings);
    base_map_free(&newest);
}
