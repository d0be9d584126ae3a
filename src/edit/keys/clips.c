/// Making, naming and deleting clips, and giving them channels.
#include "animation/animation.h"
#include "edit/check.h"
#include "edit/keys/keyer.h"
#include "prefab/shelf.h"
#include "scene/pieces.h"
#include "world/field.h"
#include "world/reference.h"

#include <string.h>

static OrrName name_of(const OrrWorld *world, OrrEntity entity) {
    SceneLabel storage;
    return orr_name(scene_label(world, entity, &storage));
}

static bool check_clip(const EditAction *action, OrrEntity clip) {
    if (!orr_entity_alive(action->world, clip)) {
        return orr_fail(action->error, "the clip no longer exists");
    }
    return edit_library_of(action->world, clip) == SCENE_CLIPS ||
           edit_refuse(action->world, clip, action->error, "is not one of this scene's clips");
}

/// Animators go by names, so two clips of one would be a riddle.
static bool check_new_name(const EditAction *action, const char *text) {
    const OrrWorld *world = action->world;
    if (!text || !*text || strpbrk(text, "=,")) {
        return orr_fail(action->error, "a clip needs a name, without the = and , of a blend");
    }
    for (OrrEntity each = orr_entity_first_child(world, scene_library(world, SCENE_CLIPS));
         each.index; each = orr_entity_next_sibling(world, each)) {
        if (name_of(world, each) == orr_name(text)) {
            return orr_fail(action->error, "there is already a clip \"%s\"", text);
        }
    }
    return edit_check_name(orr_name(text), action->error);
}

static void assign(OrrWorld *world, OrrEntity clip, OrrEntity node, bool replaces) {
    OrrEntity above = animation_animator_above(world, node);
    const OrrAnimator *old = orr_entity_get(world, above, SCENE_ANIMATOR);
    OrrAnimator animator = old ? *old : (OrrAnimator)SCENE_DEFAULT_ANIMATOR;
    if (edit_is_node(world, node) && (replaces || !animator.clip)) {
        animator.clip = name_of(world, clip);
        orr_entity_set(world, old ? above : node, SCENE_ANIMATOR, &animator);
    }
}

static bool create(EditAction *action, const char *name, OrrEntity *clip) {
    OrrWorld *world = action->world;
    OrrEntity node = action->targets.count ? base_array_last(&action->targets) : ORR_NO_ENTITY;
    if (!name) {
        Buffer label = {0};
        base_buffer_format(&label, "%s clip",
                           node.index ? orr_name_text(name_of(world, node)) : "New");
        for (char *mark; (mark = strpbrk(base_buffer_text(&label), "=,"));) {
            *mark = '_';
        }
        name = orr_name_text(edit_names_unique(action->document->names, base_buffer_text(&label)));
        base_buffer_free(&label);
    }
    if (!check_new_name(action, name)) {
        return false;
    }
    *clip = scene_create_in(world, SCENE_CLIPS, name, (OrrValue){SCENE_CLIP});
    assign(world, *clip, node, false);
    edit_keyer(action->document)->playhead.clip = *clip;
    return true;
}

bool edit_keyer_clip(EditAction *action, OrrEntity *clip) {
    return clip->index ? check_clip(action, *clip) : create(action, NULL, clip);
}

static bool run_create(EditAction *action) {
    OrrEntity clip;
    return create(action, action->command->text, &clip);
}

EditCommand edit_clip_create(const char *name) {
    static const EditOperation operation = {"Create", run_create};
    return (EditCommand){EDIT_OPERATE, .operation = &operation, .text = name,
                         .label = "Create clip"};
}

/// `text` is a clip's name or a blend. With no new name, the clip drops out.
static OrrName with_clip_renamed(OrrName text, OrrName old, OrrName new_name) {
    if (text == old || !strchr(orr_name_text(text), '=')) {
        return text == old ? new_name : text;
    }
    Buffer blend = {0};
    bool changed = false;
    for (const char *rest = orr_name_text(text); *(rest += strspn(rest, ", "));) {
        size_t length = strcspn(rest, ","), name = strcspn(rest, "=,");
        while (name && rest[name - 1] == ' ') {
            name--;
        }
        bool matches = orr_name_sized(rest, name) == old;
        if (!matches || new_name) {
            base_buffer_format(&blend, "%s%s%.*s", blend.size ? ", " : "",
                               orr_name_text(matches ? new_name : orr_name_sized(rest, name)),
                               (int)(length - name), rest + name);
        }
        changed |= matches;
        rest += length;
    }
    text = !changed ? text : blend.size ? orr_name(base_buffer_text(&blend)) : 0;
    base_buffer_free(&blend);
    return text;
}

bool edit_field_names_clip(const OrrField *field) {
    const char *last_word = strrchr(field->name, '_');
    return field->type == ORR_NAME && !field->list && !field->refers_to &&
           strcmp(last_word ? last_word + 1 : field->name, "clip") == 0;
}

OrrEntity edit_clip_player(const OrrWorld *world, OrrEntity user, OrrComponent component) {
    if (component == SCENE_TRIGGER_ZONE) {
        OrrEntity target = ((const OrrTriggerZone *)orr_entity_get(world, user, component))->target;
        return orr_entity_alive(world, target) ? target : user;
    }
    OrrEntity above = animation_animator_above(world, user);
    return above.index ? above : user;
}

/// A name that still finds another clip, such as a prefab's own, is left alone.
static void follow_name_in(OrrWorld *world, OrrComponent component, const OrrField *field,
                           OrrName old, OrrName new_name) {
    EntityArray users = {0};
    world_collect(world, component, &users);
    BASE_EACH (user, &users) {
        const char *value = orr_entity_get(world, *user, component);
        OrrName text = *(const OrrName *)(value + field->offset);
        OrrName renamed = with_clip_renamed(text, old, new_name);
        if (renamed != text && !prefab_is_pattern(world, *user) &&
            !animation_check_clip(world, edit_clip_player(world, *user, component), old, NULL)) {
            world_field_set(world, *user, component, field, &renamed);
        }
    }
    base_array_free(&users);
}

static void follow_name(OrrWorld *world, OrrName old, OrrName new_name) {
    const OrrRegistry *registry = orr_world_registry(world);
    for (OrrComponent component = 1; component <= world_registry_count(registry); component++) {
        const OrrComponentDesc *desc = orr_registry_get(registry, component);
        for (uint32_t i = 0; i < desc->field_count; i++) {
            if (edit_field_names_clip(&desc->fields[i])) {
                follow_name_in(world, component, &desc->fields[i], old, new_name);
            }
        }
    }
}

static bool run_rename(EditAction *action) {
    OrrEntity clip = action->targets.items[0];
    const char *text = action->command->text;
    OrrName old = name_of(action->world, clip);
    if (!check_clip(action, clip) || (orr_name(text) != old && !check_new_name(action, text))) {
        return false;
    }
    orr_entity_set(action->world, clip, SCENE_NAME, &(SceneName){orr_name(text)});
    follow_name(action->world, old, orr_name(text));
    return true;
}

EditCommand edit_clip_rename(const char *name) {
    static const EditOperation operation = {"Rename", run_rename, .needs_targets = true};
    return (EditCommand){EDIT_OPERATE, .operation = &operation, .text = name};
}

static bool run_delete(EditAction *action) {
    OrrEntity clip = action->targets.items[0];
    if (!check_clip(action, clip)) {
        return false;
    }
    OrrName old = name_of(action->world, clip);
    orr_entity_destroy(action->world, clip);
    follow_name(action->world, old, 0);
    return true;
}

EditCommand edit_clip_delete(void) {
    static const EditOperation operation = {"Delete", run_delete, .needs_targets = true};
    return (EditCommand){EDIT_OPERATE, .operation = &operation};
}

static bool run_configure(EditAction *action) {
    OrrEntity clip = action->targets.items[0];
    SceneClipSettings settings = *(const SceneClipSettings *)action->command->value;
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(action->world), SCENE_CLIP_SETTINGS);
    if (!check_clip(action, clip) ||
        !edit_check_element(action->world, world_field_find(desc, "rate"), &settings.rate, 1,
                            action->error)) {
        return false;
    }
    const SceneClipSettings *defaults = desc->defaults;
    if (settings.rate == defaults->rate && settings.loop == defaults->loop) {
        orr_entity_remove(action->world, clip, SCENE_CLIP_SETTINGS);
    } else {
        orr_entity_set(action->world, clip, SCENE_CLIP_SETTINGS, &settings);
    }
    return true;
}

EditCommand edit_clip_configure(Arena *arena, SceneClipSettings settings) {
    static const EditOperation operation = {"Set up", run_configure, .needs_targets = true};
    return edit_keyer_pack(arena, &operation, &settings, sizeof settings, NULL, 0);
}

static bool run_assign(EditAction *action) {
    OrrEntity clip = *(const OrrEntity *)action->command->value;
    if (!check_clip(action, clip)) {
        return false;
    }
    BASE_EACH (target, &action->targets) {
        if (!edit_is_node(action->world, *target)) {
            return edit_refuse(action->world, *target, action->error, "is not a node");
        }
        assign(action->world, clip, *target, true);
    }
    return true;
}

EditCommand edit_clip_assign(Arena *arena, OrrEntity clip) {
    static const EditOperation operation = {"Give a clip to", run_assign, .needs_targets = true,
                                            .takes_subtrees = true};
    return edit_keyer_pack(arena, &operation, &clip, sizeof clip, NULL, 0);
}

bool edit_keyer_open(EditAction *action, OrrEntity clip, AnimationTrack track,
                     AnimationField *field, OrrEntity *channel, AnimationCurve *curve) {
    OrrWorld *world = action->world;
    SceneLabel storage;
    if (track.field == orr_name("visibility.visible") &&
        edit_component_implied(world, track.target, SCENE_VISIBILITY)) {
        orr_entity_set(world, track.target, SCENE_VISIBILITY, NULL);
    }
    if (!animation_track_field(world, track, field, action->error)) {
        return base_error_prefix(action->error, "%s", scene_label(world, track.target, &storage));
    }
    if (prefab_library_for(world, track.target) != SCENE_LIBRARY_COUNT) {
        return edit_refuse(world, track.target, action->error,
                           "belongs to a prefab: open that, or unpack an instance of it");
    }
    if (!orr_entity_child_count(world, clip)) {
        assign(world, clip, track.target, false);
    }
    *channel = animation_track_channel(world, clip, track);
    *channel = channel->index ? *channel : animation_track_add(world, clip, track);
    *curve = animation_curve_load(world, *channel);
    curve->is_rotation = field->field->type == ORR_QUAT;
    if (curve->width > field->width ||
        (curve->width < field->width && curve->width && !field->field->list)) {
        animation_curve_free(curve);
        return edit_refuse(world, track.target, action->error,
                           "has keys of %u numbers for %s, which has %u; delete them first",
                           curve->width, orr_name_text(track.field), field->width);
    }
    if (curve->width < field->width) {
        animation_curve_widen(curve, field->width);
    }
    return true;
}
