#include "animation/track.h"

#include "scene/bounds.h"
#include "world/field.h"

#include <stdio.h>
#include <string.h>

/// By SceneProperty.
static const char *const core_fields[] = {"transform.translation", "transform.rotation",
                                          "transform.scale", "mesh.weights"};

AnimationTrack animation_track_of(const OrrWorld *world, OrrEntity channel) {
    const SceneChannel *keys = orr_entity_get(world, channel, SCENE_CHANNEL);
    const ScenePointer *pointer = orr_entity_get(world, channel, SCENE_POINTER);
    if (pointer) {
        return (AnimationTrack){pointer->target, pointer->field};
    }
    bool is_core = keys && keys->property < SCENE_OTHER_PROPERTY;
    return is_core ? (AnimationTrack){keys->target, orr_name(core_fields[keys->property])}
                   : (AnimationTrack){0};
}

AnimationTrack animation_track_for(const OrrWorld *world, OrrEntity target, OrrComponent component,
                                   const OrrField *field) {
    char path[256];
    snprintf(path, sizeof path, "%s.%s",
             orr_registry_get(orr_world_registry(world), component)->name, field->name);
    return (AnimationTrack){target, orr_name(path)};
}

OrrEntity animation_track_channel(const OrrWorld *world, OrrEntity clip, AnimationTrack track) {
    for (OrrEntity each = orr_entity_first_child(world, clip); each.index;
         each = orr_entity_next_sibling(world, each)) {
        AnimationTrack other = animation_track_of(world, each);
        if (orr_entity_equal(other.target, track.target) && other.field == track.field) {
            return each;
        }
    }
    return ORR_NO_ENTITY;
}

static SceneProperty property_of(AnimationTrack track) {
    SceneProperty property = SCENE_TRANSLATION;
    while (property < SCENE_OTHER_PROPERTY && orr_name(core_fields[property]) != track.field) {
        property++;
    }
    return property;
}

OrrEntity animation_track_add(OrrWorld *world, OrrEntity clip, AnimationTrack track) {
    SceneChannel channel = {.property = property_of(track)};
    bool is_core = channel.property < SCENE_OTHER_PROPERTY;
    channel.target = is_core ? track.target : ORR_NO_ENTITY;
    ScenePointer pointer = {track.target, track.field};
    OrrValue values[] = {{SCENE_CHANNEL, &channel}, {SCENE_POINTER, &pointer}};
    return orr_entity_create(
        world, &(OrrEntityDesc){.parent = clip, .values = values, .value_count = is_core ? 1 : 2});
}

const OrrField *animation_track_schema(const OrrWorld *world, AnimationTrack track) {
    const OrrRegistry *registry = orr_world_registry(world);
    const char *path = orr_name_text(track.field);
    size_t length = strcspn(path, ".");
    OrrComponent component =
        path[length] ? orr_registry_find(registry, orr_name_text(orr_name_sized(path, length))) : 0;
    return component ? world_field_find(orr_registry_get(registry, component), path + length + 1)
                     : NULL;
}

static bool find_weights(const OrrWorld *world, AnimationTrack track, AnimationField *field,
                         OrrError *error) {
    const SceneMesh *mesh = orr_entity_get(world, track.target, SCENE_MESH);
    const ScenePrimitive *first =
        mesh ? orr_entity_get(world, orr_entity_first_child(world, mesh->model), SCENE_PRIMITIVE)
             : NULL;
    *field = (AnimationField){track.target, SCENE_MESH, animation_track_schema(world, track),
                              first ? (uint32_t)scene_primitive_morph_count(first) : 0};
    return field->width || orr_fail(error, "it has no morph targets to weigh");
}

bool animation_track_field(const OrrWorld *world, AnimationTrack track, AnimationField *field,
                           OrrError *error) {
    if (!orr_entity_get(world, track.target, SCENE_TRANSFORM) &&
        !orr_entity_get(world, track.target, SCENE_MATERIAL) &&
        !orr_entity_get(world, track.target, SCENE_SCENE)) {
        return orr_fail(error, "only nodes, materials and scenes can be animated");
    }
    if (property_of(track) == SCENE_WEIGHTS) {
        return find_weights(world, track, field, error);
    }
    if (!animation_field_find(world, track.target, orr_name_text(track.field), field, error)) {
        return false;
    }
    const OrrComponentDesc *desc = orr_registry_get(orr_world_registry(world), field->component);
    return (!(desc->flags & (ORR_COMPONENT_HIDDEN | ORR_COMPONENT_LOCAL)) &&
            field->field->storage != ORR_DERIVED) ||
           orr_fail(error, "%s is worked out by Orrery", orr_name_text(track.field));
}

void animation_track_read(const OrrWorld *world, const AnimationField *field, float *numbers) {
    const void *value = orr_entity_get(world, field->entity, field->component);
    const SceneMesh *mesh = field->component == SCENE_MESH && field->field->list ? value : NULL;
    const SceneModel *model =
        mesh && !mesh->weights ? orr_entity_get(world, mesh->model, SCENE_MODEL) : NULL;
    SceneMesh inherited = {.weights = model ? model->weights : NULL};
    animation_field_read(field, model ? &inherited : value, numbers);
}

OrrEntity animation_animator_above(const OrrWorld *world, OrrEntity node) {
    return animation_nearest(world, node, SCENE_ANIMATOR);
}
