#include "animation/clips.h"

#include "animation/animation.h"
#include "animation/preview.h"
#include "base/number.h"
#include "prefab/mirror.h"
#include "prefab/unpack.h"
#include "scene/animation.h"
#include "world/field.h"

#include <stdlib.h>
#include <string.h>

bool animation_is_layer(const OrrWorld *world, OrrEntity node) {
    return orr_entity_get(world, node, SCENE_ANIMATION_LAYER) &&
           orr_entity_get(world, node, SCENE_ANIMATOR);
}

AnimationRig animation_rig_of(const OrrWorld *world, OrrEntity node) {
    OrrEntity root = animation_is_layer(world, node) ? orr_entity_parent(world, node) : node;
    const OrrAnimator *animator = orr_entity_get(world, node, SCENE_ANIMATOR);
    if (!animator || !orr_entity_alive(world, animator->clips_from)) {
        animator = orr_entity_get(world, root, SCENE_ANIMATOR);
    }
    return (AnimationRig){world, root, animator ? animator->clips_from : ORR_NO_ENTITY};
}

static OrrName name_of(const OrrWorld *world, OrrEntity entity) {
    const SceneName *name = orr_entity_get(world, entity, SCENE_NAME);
    SceneLabel storage;
    return name && name->text ? name->text : orr_name(scene_label(world, entity, &storage));
}

static OrrEntity written_target(const OrrWorld *world, OrrEntity channel) {
    const SceneChannel *keys = orr_entity_get(world, channel, SCENE_CHANNEL);
    const ScenePointer *pointer = orr_entity_get(world, channel, SCENE_POINTER);
    return !keys ? ORR_NO_ENTITY : pointer ? pointer->target : keys->target;
}

/// None if it is a node outside `root`. Materials are anyone's to move.
static OrrEntity target_within(const OrrWorld *world, OrrEntity instance, OrrEntity channel,
                               OrrEntity root) {
    OrrEntity target = written_target(world, channel);
    target = instance.index ? prefab_counterpart(world, instance, target) : target;
    bool is_node = orr_entity_get(world, target, SCENE_TRANSFORM);
    return !is_node || world_is_within(world, target, root) ? target : ORR_NO_ENTITY;
}

/// Several models in one file may each have a clip of the name, so it must move this one.
static bool find_among(const OrrWorld *world, OrrEntity first, OrrEntity root,
                       AnimationClip *clip) {
    for (OrrEntity each = first; each.index; each = orr_entity_next_sibling(world, each)) {
        if (name_of(world, each) != clip->name) {
            continue;
        }
        for (OrrEntity channel = orr_entity_first_child(world, each); channel.index;
             channel = orr_entity_next_sibling(world, channel)) {
            if (target_within(world, clip->instance, channel, root).index) {
                clip->entity = each;
                return true;
            }
        }
    }
    return false;
}

static bool find_for(const OrrWorld *world, OrrEntity root, AnimationClip *clip) {
    clip->instance = prefab_instance_of(world, root);
    if (clip->instance.index &&
        find_among(world, prefab_first_clip(world, clip->instance), root, clip)) {
        return true;
    }
    clip->instance = ORR_NO_ENTITY;
    OrrEntity first = orr_entity_first_child(world, scene_library(world, SCENE_CLIPS));
    return find_among(world, first, root, clip);
}

static bool find_clip(const AnimationRig *rig, AnimationClip *clip, OrrError *error) {
    if (find_for(rig->world, rig->root, clip)) {
        return true;
    }
    clip->borrowed = true;
    SceneLabel storage;
    return (orr_entity_alive(rig->world, rig->clips_from) &&
            find_for(rig->world, rig->clips_from, clip)) ||
           orr_fail(error, "%s has no clip \"%s\"", scene_label(rig->world, rig->root, &storage),
                    orr_name_text(clip->name));
}

typedef struct Point {
    OrrName clip;
    float position;
} Point;

/// Reads "NAME=NUMBER" and any comma after it.
static bool read_point(const char **text, Point *point) {
    const char *name = *text + strspn(*text, " "), *equals = strchr(name, '=');
    if (!equals) {
        return false;
    }
    size_t length = (size_t)(equals - name);
    while (length && name[length - 1] == ' ') {
        length--;
    }
    char *end;
    *point = (Point){orr_name_sized(name, length), base_parse_float(equals + 1, &end)};
    const char *next = end + strspn(end, " ");
    *text = next + (*next == ',');
    return length && end > equals + 1 && isfinite(point->position) && (*next == ',' || !*next);
}

static bool find_blend(const AnimationRig *rig, const char *text, float parameter,
                       AnimationMix *mix, OrrError *error) {
    Point below = {0, -INFINITY}, above = {0, INFINITY};
    for (const char *rest = text; *rest;) {
        Point point;
        if (!read_point(&rest, &point)) {
            return orr_fail(error, "\"%s\" is not a blend such as \"Idle=0, Walk=1.5\"", text);
        }
        if (error && !find_clip(rig, &(AnimationClip){.name = point.clip}, error)) {
            return false;
        }
        if (point.position <= parameter) {
            below = point.position > below.position ? point : below;
        } else {
            above = point.position < above.position ? point : above;
        }
    }
    float share = below.clip && above.clip
                      ? (parameter - below.position) / (above.position - below.position)
                      : (float)!below.clip;
    AnimationClip ends[] = {{.name = below.clip, .weight = 1 - share},
                            {.name = above.clip, .weight = share}};
    for (size_t i = 0; i < ORR_COUNT(ends); i++) {
        if (ends[i].weight > 0 && find_clip(rig, &ends[i], NULL)) {
            mix->clips[mix->count++] = ends[i];
        }
    }
    return true;
}

bool animation_mix_find(const AnimationRig *rig, OrrName text, float parameter, AnimationMix *mix,
                        OrrError *error) {
    *mix = (AnimationMix){.clips[0] = {.name = text, .weight = 1}};
    if (!text || find_clip(rig, &mix->clips[0], error)) {
        mix->count = text != 0;
        return true;
    }
    return strchr(orr_name_text(text), '=') &&
           find_blend(rig, orr_name_text(text), parameter, mix, error);
}

bool animation_check_clip(const OrrWorld *world, OrrEntity node, OrrName clip, OrrError *error) {
    AnimationRig rig = animation_rig_of(world, node);
    AnimationMix mix;
    return animation_mix_find(&rig, clip, 0, &mix, error);
}

void animation_list_clips(const OrrWorld *world, OrrEntity node, AnimationNames *names) {
    AnimationRig rig = animation_rig_of(world, node);
    OrrEntity firsts[] = {prefab_first_clip(world, rig.root),
                          orr_entity_first_child(world, scene_library(world, SCENE_CLIPS)),
                          prefab_first_clip(world, rig.clips_from)};
    Map seen = {0};
    for (size_t i = 0; i < ORR_COUNT(firsts); i++) {
        for (OrrEntity each = firsts[i]; each.index; each = orr_entity_next_sibling(world, each)) {
            AnimationClip clip = {.name = name_of(world, each)};
            if (!base_map_find(&seen, clip.name) && find_clip(&rig, &clip, NULL)) {
                base_array_push(names, clip.name);
            }
            base_map_put(&seen, clip.name, true);
        }
    }
    base_map_free(&seen);
}

static OrrEntity namesake(AnimationRig *rig, OrrEntity node) {
    const OrrWorld *world = rig->world;
    if (!rig->named.count) {
        for (OrrEntity each = rig->root; each.index;
             each = orr_entity_walk(world, each, rig->root)) {
            OrrName name = name_of(world, each);
            if (!base_map_find(&rig->named, name)) {
                base_map_put(&rig->named, name, world_entity_key(each));
            }
        }
    }
    const uint64_t *found = base_map_find(&rig->named, name_of(world, node));
    return found ? world_key_entity(*found) : ORR_NO_ENTITY;
}

static OrrEntity target_of(AnimationRig *rig, const AnimationClip *clip, OrrEntity channel) {
    if (!clip->borrowed) {
        return target_within(rig->world, clip->instance, channel, rig->root);
    }
    OrrEntity target = written_target(rig->world, channel);
    return orr_entity_get(rig->world, target, SCENE_TRANSFORM) ? namesake(rig, target)
                                                               : ORR_NO_ENTITY;
}

static bool find_field(const OrrWorld *world, OrrEntity target, SceneProperty property,
                       const ScenePointer *pointer, AnimationField *found) {
    static const char *const names[] = {"translation", "rotation", "scale", "weights"};
    if (property >= SCENE_OTHER_PROPERTY && !pointer) {
        return false;
    }
    if (pointer && strcmp(orr_name_text(pointer->field), "mesh.weights") != 0) {
        return animation_field_find(world, target, orr_name_text(pointer->field), found, NULL);
    }
    // A node's weights are empty until something sets them, and the rest need no search.
    property = pointer ? SCENE_WEIGHTS : property;
    OrrComponent component = property == SCENE_WEIGHTS ? SCENE_MESH : SCENE_TRANSFORM;
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), component);
    const OrrField *field = world_field_find(desc, names[property]);
    *found = (AnimationField){target, component, field, world_type_floats(field->type)};
    return orr_entity_get(world, target, component);
}

bool animation_channel_bind(AnimationRig *rig, const AnimationClip *clip, OrrEntity channel,
                            SceneChannel *keys, AnimationField *field) {
    OrrEntity target = target_of(rig, clip, channel);
    if (!target.index) {
        return false;
    }
    *keys = *(const SceneChannel *)orr_entity_get(rig->world, channel, SCENE_CHANNEL);
    const ScenePointer *pointer = orr_entity_get(rig->world, channel, SCENE_POINTER);
    if (!find_field(rig->world, target, keys->property, pointer, field)) {
        return false;
    }
    size_t width = scene_channel_width(keys);
    field->width = field->field->list ? (uint32_t)width : field->width;
    keys->property = field->field->type == ORR_QUAT ? SCENE_ROTATION : keys->property;
    return width && width == field->width;
}
