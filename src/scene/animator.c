#include "scene/animator.h"

#include "scene/schema.h"

#define SECONDS .min = 0, .max = FLT_MAX, .unit = "s"
#define NODE .refers_to = "transform"
#define INTERNAL .flags = (ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN)

static const OrrField animator_fields[] = {
    ORR_FIELD(OrrAnimator, clip, ORR_NAME,
              .help = "A clip's name, or a blend such as Idle=0, Walk=1.5, Run=4"),
    ORR_FIELD(OrrAnimator, parameter, ORR_F32, .help = "Where it is in a blend"),
    ORR_FIELD(OrrAnimator, speed, ORR_F32, .help = "0 pauses, and less plays backwards"),
    ORR_FIELD(OrrAnimator, once, ORR_BOOL, .help = "Holds the last pose instead of looping"),
    ORR_FIELD(OrrAnimator, fade, ORR_F32, SECONDS, .help = "How long a change of clip takes"),
    ORR_FIELD(OrrAnimator, clips_from, ORR_ENTITY, NODE,
              .help = "Another model, whose clips are bound by the names of nodes"),
    ORR_FIELD(OrrAnimator, root_motion, ORR_ENTITY, NODE,
              .help = "A bone whose level travel moves this node, or its character"),
    ORR_FIELD(OrrAnimator, progress, ORR_F32, LIVE, FRACTION),
    ORR_FIELD(OrrAnimator, finished, ORR_BOOL, LIVE),
};

static const OrrField layer_fields[] = {
    ORR_FIELD(OrrAnimationLayer, mask, ORR_ENTITY, NODE,
              .help = "Only this bone and those below it. None is all"),
    ORR_FIELD(OrrAnimationLayer, weight, ORR_F32, FRACTION),
};

static const OrrField event_fields[] = {
    ORR_FIELD(OrrClipEvent, clip, ORR_NAME),
    ORR_FIELD(OrrClipEvent, time, ORR_F32, SECONDS),
    ORR_FIELD(OrrClipEvent, event, ORR_NAME, .help = "The name that the game's code hears"),
};

static const OrrField attachment_fields[] = {
    ORR_FIELD(OrrAttachment, bone, ORR_ENTITY, NODE),
    ORR_FIELD(OrrAttachment, translation, ORR_VEC3, .unit = "m", .help = "In the bone's space"),
    ORR_FIELD(OrrAttachment, rotation, ORR_QUAT, .help = "In the bone's space"),
};

static const OrrField tween_fields[] = {
    ORR_FIELD(SceneTween, target, ORR_ENTITY, .help = "None is this node"),
    ORR_FIELD(SceneTween, field, ORR_NAME, .help = "Such as light.intensity"),
    ORR_FIELD(SceneTween, to, ORR_VEC4, .help = "As many numbers as the field has"),
    ORR_FIELD(SceneTween, seconds, ORR_F32, SECONDS),
    ORR_FIELD(SceneTween, delay, ORR_F32, SECONDS),
    ORR_FIELD(SceneTween, ease, ORR_ENUM, OPTIONS("in_out", "in", "out", "none")),
    ORR_FIELD(SceneTween, repeat, ORR_ENUM, OPTIONS("once", "loop", "ping_pong")),
    ORR_FIELD(SceneTween, from, ORR_VEC4, LIVE),
    ORR_FIELD(SceneTween, elapsed, ORR_F32, LIVE, .unit = "s"),
    ORR_FIELD(SceneTween, started, ORR_BOOL, LIVE),
    ORR_FIELD(SceneTween, ended, ORR_BOOL, LIVE),
    ORR_FIELD(SceneTween, temporary, ORR_BOOL, LIVE, .help = "Its node goes when it ends"),
};

static const OrrField playback_fields[] = {
    ORR_FIELD(ScenePlayback, clip, ORR_NAME, LIVE),
    ORR_FIELD(ScenePlayback, once, ORR_BOOL, LIVE),
    ORR_FIELD(ScenePlayback, restart, ORR_BOOL, LIVE),
    ORR_FIELD(ScenePlayback, weight, ORR_F32, LIVE),
    ORR_FIELD(ScenePlayback, progress, ORR_F32, LIVE),
    ORR_FIELD(ScenePlayback, fading_clips, ORR_NAME, LIVE, .list = true),
    ORR_FIELD(ScenePlayback, fading_once, ORR_BOOL, LIVE, .list = true),
    ORR_FIELD(ScenePlayback, fading_progress, ORR_F32, LIVE, .list = true),
    ORR_FIELD(ScenePlayback, fading_weights, ORR_F32, LIVE, .list = true),
};

static const OrrField rest_fields[] = {
    ORR_FIELD(SceneTransform, translation, ORR_VEC3, LIVE),
    ORR_FIELD(SceneTransform, rotation, ORR_QUAT, LIVE),
    ORR_FIELD(SceneTransform, scale, ORR_VEC3, LIVE),
};

static const OrrField pointer_fields[] = {
    ORR_FIELD(ScenePointer, target, ORR_ENTITY),
    ORR_FIELD(ScenePointer, field, ORR_NAME),
};

static const OrrAnimator animator_defaults = SCENE_DEFAULT_ANIMATOR;
static const OrrAnimationLayer layer_defaults = {.weight = 1};
static const OrrAttachment attachment_defaults = {.rotation = {0, 0, 0, 1}};
static const SceneTween tween_defaults = {.seconds = 1};
static const SceneTransform rest_defaults = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};

static const OrrComponentDesc components[] = {
    {"animator", ORR_FIELDS(OrrAnimator, animator_fields), .defaults = &animator_defaults,
     .icon = "run", .group = "Animation", .help = "Plays clips on this node and those below"},
    {"animation_layer", ORR_FIELDS(OrrAnimationLayer, layer_fields), .defaults = &layer_defaults,
     .icon = "layers", .group = "Animation",
     .help = "Plays this node's animator over its parent's"},
    {"clip_event", ORR_FIELDS(OrrClipEvent, event_fields), .flags = ORR_COMPONENT_AUXILIARY,
     .icon = "flag-outline", .group = "Animation",
     .help = "Tells the game when its parent's animator passes a time"},
    {"attachment", ORR_FIELDS(OrrAttachment, attachment_fields), .defaults = &attachment_defaults,
     .icon = "paperclip", .group = "Animation", .help = "Follows a bone without being its child"},
    {"tween", ORR_FIELDS(SceneTween, tween_fields), .defaults = &tween_defaults,
     .flags = ORR_COMPONENT_AUXILIARY, .icon = "vector-curve", .group = "Animation",
     .help = "Takes a field smoothly to a value"},
    {"playback", ORR_FIELDS(ScenePlayback, playback_fields), INTERNAL},
    {"rest_pose", ORR_FIELDS(SceneTransform, rest_fields), .defaults = &rest_defaults, INTERNAL},
    {"pointer", ORR_FIELDS(ScenePointer, pointer_fields),
     .flags = ORR_COMPONENT_FIXED | ORR_COMPONENT_HIDDEN | ORR_COMPONENT_DEPENDENT},
};

void scene_animator_register(OrrRegistry *registry) {
    scene_schemas_add(registry, SCENE_ANIMATOR, components, ORR_COUNT(components));
}
