#include "animation/animation.h"
#include "animation/field.h"
#include "runtime/state.h"

#include <string.h>

const OrrComponent ORR_ANIMATOR = SCENE_ANIMATOR, ORR_ANIMATION_LAYER = SCENE_ANIMATION_LAYER,
                   ORR_CLIP_EVENT = SCENE_CLIP_EVENT, ORR_ATTACHMENT = SCENE_ATTACHMENT;

void runtime_animation_step(OrrGame *game, float seconds) {
    AnimationEvents events = {0};
    animation_step_animators(game->world, seconds, &events);
    animation_step_tweens(game->world, seconds, &events);
    animation_follow_bones(game->world);
    BASE_EACH (event, &events) {
        base_array_push(&game->sent, *event);
    }
    base_array_free(&events);
}

static OrrAnimator animator_of(const OrrGame *game, OrrEntity node) {
    const OrrAnimator *animator = orr_entity_get(game->world, node, SCENE_ANIMATOR);
    return animator ? *animator : (OrrAnimator)SCENE_DEFAULT_ANIMATOR;
}

static bool has_clip(OrrGame *game, const char *call, OrrEntity node, const char *clip) {
    OrrError error;
    return runtime_may_change(game, call) &&
           runtime_has(game, call, "node", node, SCENE_TRANSFORM) &&
           runtime_is_text(game, call, "clip", clip) &&
           (animation_check_clip(game->world, node, orr_name(clip), &error) ||
            runtime_misuse(game, call, "%s", error.message));
}

static void change_clip(OrrGame *game, OrrEntity node, OrrName clip, float fade, bool once) {
    OrrAnimator animator = animator_of(game, node);
    if (once || animator.clip != clip) {
        animator.fade = fmaxf(fade, 0);
        animator.finished = false;
    }
    animator.clip = clip;
    animator.once = once;
    orr_entity_set(game->world, node, SCENE_ANIMATOR, &animator);
}

void orr_animator_play(OrrGame *game, OrrEntity node, const char *clip, float fade) {
    if (has_clip(game, __func__, node, clip) && RUNTIME_IS_FINITE(game, &fade, 1)) {
        change_clip(game, node, orr_name(clip), fade, false);
    }
}

void orr_animator_play_once(OrrGame *game, OrrEntity node, const char *clip, float fade) {
    if (!has_clip(game, __func__, node, clip) || !RUNTIME_IS_FINITE(game, &fade, 1)) {
        return;
    }
    change_clip(game, node, orr_name(clip), fade, true);
    const ScenePlayback *old = orr_entity_get(game->world, node, SCENE_PLAYBACK);
    if (old) {
        ScenePlayback playback = *old;
        playback.restart = true;
        orr_entity_set(game->world, node, SCENE_PLAYBACK, &playback);
    }
}

void orr_animator_stop(OrrGame *game, OrrEntity node, float fade) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, node, SCENE_ANIMATOR) &&
        RUNTIME_IS_FINITE(game, &fade, 1)) {
        change_clip(game, node, 0, fade, false);
    }
}

void orr_animator_set_parameter(OrrGame *game, OrrEntity node, float parameter) {
    if (RUNTIME_MAY_CHANGE(game) && RUNTIME_HAS(game, node, SCENE_ANIMATOR) &&
        RUNTIME_IS_FINITE(game, &parameter, 1)) {
        OrrAnimator animator = animator_of(game, node);
        animator.parameter = parameter;
        orr_entity_set(game->world, node, SCENE_ANIMATOR, &animator);
    }
}

static OrrEntity add_child(OrrGame *game, OrrEntity node, const char *name, OrrValue value) {
    OrrAnimator animator = animator_of(game, node);
    orr_entity_set(game->world, node, SCENE_ANIMATOR, &animator);
    OrrEntity child = orr_node_create(game, node, name);
    orr_entity_set(game->world, child, value.component, value.data);
    return child;
}

OrrEntity orr_animator_add_layer(OrrGame *game, OrrEntity node, OrrEntity mask) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_HAS(game, node, SCENE_TRANSFORM)) {
        return ORR_NO_ENTITY;
    }
    if (orr_entity_get(game->world, node, SCENE_ANIMATION_LAYER)) {
        RUNTIME_MISUSE(game, "node is itself a layer");
        return ORR_NO_ENTITY;
    }
    if (mask.index && !world_is_within(game->world, mask, node)) {
        RUNTIME_MISUSE(game, "mask is not below node");
        return ORR_NO_ENTITY;
    }
    OrrValue blend = {SCENE_ANIMATION_LAYER, &(OrrAnimationLayer){mask, 1}};
    OrrEntity layer = add_child(game, node, "Layer", blend);
    orr_entity_set(game->world, layer, SCENE_ANIMATOR, NULL);
    return layer;
}

OrrEntity orr_animator_add_event(OrrGame *game, OrrEntity node, const char *clip, float time,
                                 const char *event) {
    if (!has_clip(game, __func__, node, clip) || !RUNTIME_IS_FINITE(game, &time, 1) ||
        !RUNTIME_IS_TEXT(game, event)) {
        return ORR_NO_ENTITY;
    }
    OrrClipEvent mark = {orr_name(clip), fmaxf(time, 0), orr_name(event)};
    return add_child(game, node, "Event", (OrrValue){SCENE_CLIP_EVENT, &mark});
}

OrrEntity orr_tween_start(OrrGame *game, const OrrTweenDesc *desc) {
    if (!RUNTIME_MAY_CHANGE(game) || !RUNTIME_IS_GIVEN(game, desc) ||
        !RUNTIME_IS_TEXT(game, desc->field) || !RUNTIME_IS_FINITE(game, desc->to, 4) ||
        !RUNTIME_IS_FINITE(game, &desc->seconds, 1) || !RUNTIME_IS_FINITE(game, &desc->delay, 1)) {
        return ORR_NO_ENTITY;
    }
    AnimationField field;
    OrrError error = {"its ease or repeat is not one of the choices"};
    if ((uint32_t)desc->ease > ORR_EASE_NONE || (uint32_t)desc->repeat > ORR_PING_PONG ||
        !animation_field_find(game->world, desc->entity, desc->field, &field, &error)) {
        RUNTIME_MISUSE(game, "%s", error.message);
        return ORR_NO_ENTITY;
    }
    SceneTween tween = {
        .target = desc->entity,
        .field = orr_name(desc->field),
        .seconds = fmaxf(desc->seconds, 0),
        .delay = fmaxf(desc->delay, 0),
        .ease = desc->ease,
        .repeat = desc->repeat,
        .temporary = true,
    };
    memcpy(tween.to, desc->to, sizeof tween.to);
    OrrEntity node = orr_node_create(game, ORR_NO_ENTITY, "Tween");
    orr_entity_set(game->world, node, SCENE_TWEEN, &tween);
    return node;
}
