/// Playing clips, following bones and tweening fields. See docs/animation.md.
///
/// Animation runs after ORR_UPDATE, ahead of physics. Besides each OrrClipEvent, it sends:
///
///     "clip_finished"   The animator `entity` reached the end of a clip that plays once.
///     "tween_finished"  The tween `other` brought `entity` to its last value.
#pragma once

#include <orrery/game.h>

/// Poses its node and those below with the clips of their file. Put it on a model's instance.
typedef struct OrrAnimator {
    /// A clip's name, or a blend of clips along `parameter`: "Idle=0, Walk=1.5, Run=4".
    /// Changing it starts a cross-fade. Zero plays nothing.
    OrrName clip;
    float parameter;
    float speed; ///< 1 is as made, 0 pauses, and less plays backwards.
    bool once;   ///< Holds the last pose instead of looping.
    float fade;  ///< The seconds that a change of clip takes.
    /// Another model, whose clips this may play too. They are bound by the names of nodes.
    OrrEntity clips_from;
    /// A bone whose level travel moves this node instead, or the character at or above it.
    OrrEntity root_motion;

    float progress; ///< Through the clip, from 0 to 1. Set it to seek.
    bool finished;
} OrrAnimator;

/// On a child of an animator, with an animator of its own: plays that over its parent's pose.
/// Later children go on top.
typedef struct OrrAnimationLayer {
    OrrEntity mask; ///< Only this bone and those below it. None is all.
    float weight;   ///< From 0 to 1.
} OrrAnimationLayer;

/// On a child of an animator: an event, with the animator as its `entity`, this node as its
/// `other` and the clip's weight as its `value`.
typedef struct OrrClipEvent {
    OrrName clip;
    float time; ///< Seconds into the clip.
    OrrName event;
} OrrClipEvent;

/// Keeps its node on a bone, or on any other node, without being its child.
typedef struct OrrAttachment {
    OrrEntity bone;
    float translation[3], rotation[4]; ///< In the bone's space. A zero rotation is none.
} OrrAttachment;

/// The components that hold those structs.
extern const OrrComponent ORR_ANIMATOR, ORR_ANIMATION_LAYER, ORR_CLIP_EVENT, ORR_ATTACHMENT;

/// Fades to a clip or blend, and loops it. If that is already playing it carries on, so this may
/// be called every tick. It gives the node an animator if it has none.
void orr_animator_play(OrrGame *game, OrrEntity node, const char *clip, float fade);
/// Likewise, but plays it once, and starts again if it is already playing.
void orr_animator_play_once(OrrGame *game, OrrEntity node, const char *clip, float fade);
/// Fades to the pose at rest, or in a layer to what is under it.
void orr_animator_stop(OrrGame *game, OrrEntity node, float fade);
void orr_animator_set_parameter(OrrGame *game, OrrEntity node, float parameter);
/// Returns the node of a new topmost layer, for the calls above. `mask` may be none.
OrrEntity orr_animator_add_layer(OrrGame *game, OrrEntity node, OrrEntity mask);
/// Sends `event` whenever the animator passes `time` in the clip. Returns its node.
OrrEntity orr_animator_add_event(OrrGame *game, OrrEntity node, const char *clip, float time,
                                 const char *event);

typedef enum OrrEase { ORR_EASE_IN_OUT, ORR_EASE_IN, ORR_EASE_OUT, ORR_EASE_NONE } OrrEase;
typedef enum OrrRepeat { ORR_ONCE, ORR_LOOP, ORR_PING_PONG } OrrRepeat;

typedef struct OrrTweenDesc {
    OrrEntity entity;
    const char *field; ///< Of any component, and made of numbers: "light.intensity".
    float to[4];       ///< As many as the field has.
    float seconds;
    /// After this it takes the field's value as its start, and ends other tweens of it.
    float delay;
    OrrEase ease;
    OrrRepeat repeat;
} OrrTweenDesc;

/// Returns the tween's node, which goes when the tween ends. Destroy that to stop it.
OrrEntity orr_tween_start(OrrGame *game, const OrrTweenDesc *desc);
