/// A tick of every animator: its clocks and fades, its events, and the pose that they come to.
///
/// Animators are played in batches, on all threads, from the world as the tick found it. Then the
/// batches are written in order, so the number of threads changes nothing.
#include "animation/animation.h"
#include "animation/clips.h"
#include "animation/pose.h"
#include "base/blob.h"
#include "base/jobs.h"
#include "base/log.h"
#include "base/math.h"
#include "scene/animation.h"
#include "scene/keys.h"
#include "scene/transform.h"
#include "world/deferred.h"
#include "world/field.h"
#include "world/reference.h"

enum { BATCH_SIZE = 16 };

/// A clip or blend that is playing or fading out.
typedef struct Track {
    OrrName clip;
    bool once;
    float progress, weight;
} Track;

typedef struct Travel {
    OrrEntity node;
    vec3s offset;
} Travel;

/// Of one batch.
typedef struct Step {
    const OrrWorld *world;
    float seconds;
    const OrrEntity *nodes;
    size_t node_count;

    // What is to be written.
    OrrDeferred deferred;
    AnimationEvents events;
    AnimationPose pose;
    BASE_ARRAY(Travel) travels;

    BASE_ARRAY(Track) tracks; ///< Of one layer. The last is the one that isn't fading out.
    BASE_ARRAY(float) value;

    // Of one animator.
    AnimationRig rig;
    OrrEntity root_bone;
    mat4s bone_to_root; ///< From the space of the root bone's parent.
    vec3s travel;       ///< In the space of the rig's root.
} Step;

typedef struct Layer {
    OrrEntity node;
    OrrAnimator animator;
    OrrAnimationLayer blend;
} Layer;

/// What a track passed through in this tick, as progress that isn't wrapped.
typedef struct Span {
    float from, to;
    bool once;
} Span;

static float loops_in(Span span) {
    return span.once ? 0 : floorf(span.to);
}

/// Counts its start and not its end, so that no tick shares a moment with the next.
static bool passes(Span span, float mark) {
    float sign = span.to < span.from ? -1 : 1;
    float from = sign * span.from, to = sign * span.to;
    mark *= sign;
    if (!span.once) {
        return ceilf(from - mark) < to - mark;
    }
    bool ends = span.to == (sign > 0 ? 1 : 0);
    return from < to && from <= mark && (mark < to || (ends && mark == to));
}

static void send_events(Step *step, OrrEntity node, const AnimationClip *clip, float duration,
                        Span span) {
    for (OrrEntity each = orr_entity_first_child(step->world, node); each.index;
         each = orr_entity_next_sibling(step->world, each)) {
        const OrrClipEvent *mark = orr_entity_get(step->world, each, SCENE_CLIP_EVENT);
        if (mark && mark->event && mark->clip == clip->name &&
            passes(span, duration > 0 ? fminf(mark->time / duration, 1) : 0)) {
            base_array_push(&step->events,
                            (OrrEvent){mark->event, node, each, .value = clip->weight});
        }
    }
}

/// How far the root bone has gone over level ground since the start of its clip.
static vec3s level_offset(const Step *step, const SceneChannel *keys, float seconds) {
    vec3s start, now;
    scene_channel_sample(keys, 0, start.raw);
    scene_channel_sample(keys, seconds, now.raw);
    vec3s offset = glms_mat4_mulv3(step->bone_to_root, glms_vec3_sub(now, start), 0);
    offset.y = 0;
    return offset;
}

/// Takes the root bone's travel out of the value that was just sampled.
static void extract_travel(Step *step, const SceneChannel *keys, float duration, Span span,
                           float weight) {
    vec3s now = level_offset(step, keys, (span.to - loops_in(span)) * duration);
    vec3s travel = glms_vec3_sub(now, level_offset(step, keys, span.from * duration));
    travel = glms_vec3_muladds(level_offset(step, keys, duration), loops_in(span), travel);
    step->travel = glms_vec3_muladds(travel, weight, step->travel);
    vec3s in_bone = glms_mat4_mulv3(glms_mat4_inv(step->bone_to_root), now, 0);
    glm_vec3_sub(step->value.items, in_bone.raw, step->value.items);
}

static void add_clip(Step *step, const Layer *layer, const AnimationClip *clip, float duration,
                     Span span) {
    const OrrWorld *world = step->world;
    bool is_masked = orr_entity_alive(world, layer->blend.mask);
    for (OrrEntity each = orr_entity_first_child(world, clip->entity); each.index;
         each = orr_entity_next_sibling(world, each)) {
        SceneChannel keys;
        AnimationField field;
        if (!animation_channel_bind(&step->rig, clip, each, &keys, &field) ||
            (is_masked && !world_is_within(world, field.entity, layer->blend.mask))) {
            continue;
        }
        base_array_resize(&step->value, field.width);
        scene_channel_sample(&keys, (span.to - loops_in(span)) * duration, step->value.items);
        if (orr_entity_equal(field.entity, step->root_bone) && field.component == SCENE_TRANSFORM &&
            field.field->offset == offsetof(SceneTransform, translation)) {
            bool is_base = orr_entity_equal(layer->node, step->rig.root);
            extract_travel(step, &keys, duration, span, is_base ? clip->weight : 0);
        }
        animation_pose_add(&step->pose, world, &field, step->value.items, clip->weight);
    }
}

static bool never_loops(const OrrWorld *world, const AnimationMix *mix) {
    return mix->count == 1 && !scene_clip_settings(world, mix->clips[0].entity).loop;
}

/// The clips of a blend share one progress, which keeps their feet in step.
static void play_track(Step *step, const Layer *layer, Track *track, bool is_current) {
    AnimationMix mix;
    animation_mix_find(&step->rig, track->clip, layer->animator.parameter, &mix, NULL);
    track->once |= never_loops(step->world, &mix);
    float durations[2], duration = 0;
    for (uint32_t i = 0; i < mix.count; i++) {
        durations[i] = scene_clip_duration(step->world, mix.clips[i].entity);
        duration += durations[i] * mix.clips[i].weight;
    }
    // A clip that is a single pose lasts one tick.
    float advance =
        step->seconds * layer->animator.speed / (duration > 0 ? duration : step->seconds);
    Span span = {track->progress, track->progress, track->once};
    span.to += mix.count && isfinite(advance) ? advance : 0;
    span.to = span.once ? glm_clamp_zo(span.to) : span.to;
    track->progress = span.to - loops_in(span);
    uint32_t heaviest = mix.count == 2 && mix.clips[1].weight > mix.clips[0].weight;
    for (uint32_t i = 0; i < mix.count; i++) {
        mix.clips[i].weight *= track->weight * layer->blend.weight;
        add_clip(step, layer, &mix.clips[i], durations[i], span);
        if (is_current && i == heaviest && layer->blend.weight > 0) {
            send_events(step, layer->node, &mix.clips[i], durations[i], span);
        }
    }
}

static float float_at(const OrrBlob *list, size_t index) {
    bool exists = index < orr_blob_size(list) / sizeof(float);
    return exists ? ((const float *)orr_blob_data(list))[index] : 0;
}

static void load_fading(Step *step, const ScenePlayback *playback) {
    const OrrName *clips = orr_blob_data(playback->fading_clips);
    const bool *once = orr_blob_data(playback->fading_once);
    for (size_t i = 0; i < orr_blob_size(playback->fading_clips) / sizeof *clips; i++) {
        Track track = {clips[i], i < orr_blob_size(playback->fading_once) && once[i],
                       float_at(playback->fading_progress, i),
                       float_at(playback->fading_weights, i)};
        // One that has faded away has had a tick at no weight, which put its nodes back at rest.
        if (track.weight > 0) {
            base_array_push(&step->tracks, track);
        }
    }
}

static void load_tracks(Step *step, Layer *layer) {
    OrrAnimator *animator = &layer->animator;
    const ScenePlayback *old = orr_entity_get(step->world, layer->node, SCENE_PLAYBACK);
    bool changed = !old || old->restart || old->clip != animator->clip;
    // What an animator starts with is there at once, but a layer has a pose to fade from.
    bool is_base = orr_entity_equal(layer->node, step->rig.root);
    Track current = {animator->clip, animator->once, glm_clamp_zo(animator->progress),
                     changed ? (float)(!old && is_base) : old->weight};
    step->tracks.count = 0;
    if (old) {
        load_fading(step, old);
    }
    if (old && changed) {
        base_array_push(&step->tracks, (Track){old->clip, old->once, old->progress, old->weight});
    }
    if (changed && animator->progress == (old ? old->progress : 0)) {
        AnimationMix mix;
        animation_mix_find(&step->rig, animator->clip, animator->parameter, &mix, NULL);
        bool once = animator->once || never_loops(step->world, &mix);
        current.progress = once && animator->speed < 0 ? 1 : 0;
    }
    animator->finished = animator->finished && !changed;
    OrrError error;
    if (changed && !animation_check_clip(step->world, layer->node, animator->clip, &error)) {
        base_log(LOG_WARNING, "animator: %s", error.message);
    }
    base_array_push(&step->tracks, current);
}

/// The fading tracks keep their proportions, so a fade that is interrupted doesn't jump.
static void fade_tracks(Step *step, float fade) {
    Track *current = &base_array_last(&step->tracks);
    float before = current->weight;
    float after = fade > 0 ? before + step->seconds / fade : 1;
    current->weight = after < 0.9999f ? after : 1; // Summed ticks can fall just short.
    for (Track *track = step->tracks.items; track < current; track++) {
        track->weight *= before < 1 ? (1 - current->weight) / (1 - before) : 0;
    }
}

static void store_tracks(Step *step, OrrEntity node) {
    Track current = base_array_pop(&step->tracks);
    size_t count = step->tracks.count;
    void *clips, *once, *progress, *weights;
    ScenePlayback playback = {
        .clip = current.clip,
        .once = current.once,
        .weight = current.weight,
        .progress = current.progress,
        .fading_clips = base_blob_reserve(count * sizeof(OrrName), &clips),
        .fading_once = base_blob_reserve(count * sizeof(bool), &once),
        .fading_progress = base_blob_reserve(count * sizeof(float), &progress),
        .fading_weights = base_blob_reserve(count * sizeof(float), &weights),
    };
    for (size_t i = 0; clips && once && progress && weights && i < count; i++) {
        const Track *track = &step->tracks.items[i];
        ((OrrName *)clips)[i] = track->clip;
        ((bool *)once)[i] = track->once;
        ((float *)progress)[i] = track->progress;
        ((float *)weights)[i] = track->weight;
    }
    orr_defer_set(&step->deferred, node, SCENE_PLAYBACK, &playback);
    world_value_release(orr_registry_get(orr_world_registry(step->world), SCENE_PLAYBACK),
                        &playback);
}

static void play_layer(Step *step, OrrEntity node, OrrAnimationLayer blend) {
    Layer layer = {node, *(const OrrAnimator *)orr_entity_get(step->world, node, SCENE_ANIMATOR),
                   blend};
    layer.blend.weight = glm_clamp_zo(blend.weight);
    step->rig.clips_from = animation_rig_of(step->world, node).clips_from;
    load_tracks(step, &layer);
    fade_tracks(step, layer.animator.fade);
    Track *current = &base_array_last(&step->tracks);
    BASE_EACH (track, &step->tracks) {
        play_track(step, &layer, track, track == current);
    }
    animation_pose_end_layer(&step->pose);

    OrrAnimator *animator = &layer.animator;
    bool finished =
        animator->clip && current->once && current->progress == (animator->speed < 0 ? 0 : 1);
    if (finished && !animator->finished) {
        base_array_push(&step->events, (OrrEvent){orr_name("clip_finished"), node});
    }
    animator->finished = finished;
    animator->progress = current->progress;
    orr_defer_set(&step->deferred, node, SCENE_ANIMATOR, animator);
    store_tracks(step, node);
}

static void apply_travel(OrrWorld *world, Travel moved, float seconds) {
    OrrEntity node = moved.node, walker = animation_nearest(world, node, SCENE_CHARACTER);
    OrrEntity space = walker.index ? ORR_NO_ENTITY : orr_entity_parent(world, node);
    vec3s travel = glms_mat4_mulv3(scene_matrix_within(world, node, space), moved.offset, 0);
    if (!glms_vec3_isvalid(travel)) {
        return;
    }
    if (walker.index) {
        OrrCharacter character =
            *(const OrrCharacter *)orr_entity_get(world, walker, SCENE_CHARACTER);
        glm_vec3_divs(travel.raw, seconds, character.walk);
        orr_entity_set(world, walker, SCENE_CHARACTER, &character);
    } else {
        SceneTransform transform =
            *(const SceneTransform *)orr_entity_get(world, node, SCENE_TRANSFORM);
        glm_vec3_add(transform.translation, travel.raw, transform.translation);
        orr_entity_set(world, node, SCENE_TRANSFORM, &transform);
    }
}

static void play_animator(Step *step, OrrEntity node) {
    const OrrWorld *world = step->world;
    OrrEntity bone =
        ((const OrrAnimator *)orr_entity_get(world, node, SCENE_ANIMATOR))->root_motion;
    OrrEntity above = orr_entity_parent(world, bone);
    bool travels = above.index && orr_entity_get(world, node, SCENE_TRANSFORM) &&
                   world_is_within(world, above, node);
    step->rig = (AnimationRig){world, node};
    step->root_bone = travels ? bone : ORR_NO_ENTITY;
    step->bone_to_root = scene_matrix_within(world, travels ? above : node, node);
    step->travel = glms_vec3_zero();

    play_layer(step, node, (OrrAnimationLayer){.weight = 1});
    for (OrrEntity each = orr_entity_first_child(world, node); each.index;
         each = orr_entity_next_sibling(world, each)) {
        if (animation_is_layer(world, each)) {
            const OrrAnimationLayer *blend = orr_entity_get(world, each, SCENE_ANIMATION_LAYER);
            play_layer(step, each, *blend);
        }
    }
    animation_pose_end_rig(&step->pose);
    if (travels) {
        base_array_push(&step->travels, (Travel){node, step->travel});
    }
    base_map_free(&step->rig.named);
}

static void play_batches(void *steps, size_t begin, size_t end) {
    for (Step *step = (Step *)steps + begin; step < (Step *)steps + end; step++) {
        for (size_t i = 0; i < step->node_count; i++) {
            if (!animation_is_layer(step->world, step->nodes[i])) {
                play_animator(step, step->nodes[i]);
            }
        }
        base_array_free(&step->tracks);
        base_array_free(&step->value);
    }
}

static void write_batch(OrrWorld *world, Step *step, AnimationEvents *events) {
    world_deferred_apply(&step->deferred);
    animation_pose_apply(&step->pose, world);
    BASE_EACH (travel, &step->travels) {
        apply_travel(world, *travel, step->seconds);
    }
    BASE_EACH (event, &step->events) {
        base_array_push(events, *event);
    }
    animation_pose_free(&step->pose);
    base_array_free(&step->travels);
    base_array_free(&step->events);
}

void animation_step_animators(OrrWorld *world, float seconds, AnimationEvents *events) {
    EntityArray nodes = {0};
    world_collect(world, SCENE_ANIMATOR, &nodes);
    BASE_ARRAY(Step) steps = {0};
    for (size_t first = 0; first < nodes.count; first += BATCH_SIZE) {
        base_array_push(&steps, (Step){world,
                                       seconds,
                                       nodes.items + first,
                                       BASE_MIN(nodes.count - first, BATCH_SIZE),
                                       {world}});
    }
    base_jobs_for(world_jobs(world), steps.count, 1, play_batches, steps.items);
    BASE_EACH (step, &steps) {
        write_batch(world, step, events);
    }
    base_array_free(&steps);
    base_array_free(&nodes);
}
