#include "editor/focus/tracks.h"

#include "base/fuzzy.h"
#include "base/hash.h"
#include "base/system.h"
#include "scene/library.h"
#include "world/field.h"

#include <stdio.h>
#include <string.h>

typedef enum Verdict { UNASKED, ALLOWED, DENIED } Verdict;

static Verdict judge(const char *filter, const char *name) {
    bool allows = false, allowed = false;
    for (size_t length; *(filter += strspn(filter, " ")); filter += length) {
        length = strcspn(filter, " ");
        bool denies = *filter == '-';
        char word[128];
        snprintf(word, sizeof word, "%.*s", (int)length - denies, filter + denies);
        bool found = *word && base_fuzzy_has_words(word, name);
        if (denies && found) {
            return DENIED;
        }
        allows |= !denies;
        allowed |= found;
    }
    return allowed ? ALLOWED : allows ? DENIED : UNASKED;
}

static bool fits_a_line(const OrrField *field) {
    return !world_field_is_blob(field) && field->hint != ORR_HINT_DATA && field->type != ORR_MAT4;
}

static float measure(const OrrField *field, const void *value) {
    const void *member = (const char *)value + field->offset;
    uint32_t floats = world_type_floats(field->type);
    if (floats == 1) {
        return *(const float *)member;
    }
    if (field->type == ORR_BOOL || field->type == ORR_U8) {
        return *(const uint8_t *)member;
    }
    if (field->type == ORR_I32) {
        return (float)*(const int32_t *)member;
    }
    if (field->type == ORR_U32 || field->type == ORR_ENUM) {
        return (float)*(const uint32_t *)member;
    }
    if (field->type == ORR_NAME || field->type == ORR_ENTITY) {
        return (float)(*(const uint32_t *)member % (1u << 24)); // Only to tell that it changes.
    }
    float sum = 0;
    for (uint32_t i = 0; i < floats && field->type != ORR_QUAT; i++) {
        sum += ((const float *)member)[i] * ((const float *)member)[i];
    }
    return sqrtf(sum);
}

/// What was seen at this moment or after it, before a seek or an edit, no longer holds.
static void forget_from(FocusTrack *track, uint64_t moment) {
    while (track->sample_count && track->moments[track->sample_count - 1] >= moment) {
        track->sample_count--;
    }
    while (track->transition_count && track->transitions[0].moment >= moment) {
        memmove(track->transitions, track->transitions + 1,
                --track->transition_count * sizeof *track->transitions);
    }
}

static void sample(FocusTrack *track, float value, uint64_t moment) {
    uint32_t last = track->sample_count - 1;
    if (track->sample_count && track->moments[last] == moment && track->samples[last] == value) {
        return;
    }
    forget_from(track, moment);
    float before = track->sample_count ? track->samples[track->sample_count - 1] : value;
    track->changed |= before != value;
    if (track->field->type == ORR_ENUM && before != value) {
        memmove(track->transitions + 1, track->transitions,
                (FOCUS_TRANSITIONS - 1) * sizeof *track->transitions);
        track->transitions[0] = (FocusTransition){(uint32_t)before, (uint32_t)value, moment};
        track->transition_count = BASE_MIN(track->transition_count + 1, FOCUS_TRANSITIONS);
    }
    if (track->sample_count == FOCUS_SAMPLES) {
        track->sample_count--;
        memmove(track->samples, track->samples + 1, track->sample_count * sizeof *track->samples);
        memmove(track->moments, track->moments + 1, track->sample_count * sizeof *track->moments);
    }
    track->samples[track->sample_count] = value;
    track->moments[track->sample_count++] = moment;
}

typedef struct Gathering {
    FocusTracks *tracks;
    FocusTracks former; ///< Those that have been taken over are NULL.
    Map places;         ///< In `former`, by key.
    const InspectModel *model;
    const OrrWorld *world;
    OrrEntity root;
    const char *filter;
    uint64_t moment;
} Gathering;

static FocusTrack *take_track(Gathering *gathering, uint64_t key) {
    const uint64_t *place = base_map_find(&gathering->places, key);
    FocusTrack *track = place ? gathering->former.all.items[*place] : NULL;
    if (!track) {
        return BASE_NEW(MEMORY_EDITOR, FocusTrack);
    }
    gathering->former.all.items[*place] = NULL;
    return track;
}

static Verdict verdict_on(const Gathering *gathering, OrrEntity node, OrrComponent component,
                          const OrrField *field) {
    const OrrWorld *world = gathering->world;
    Verdict verdict = UNASKED;
    if (*gathering->filter) {
        char name[256];
        snprintf(name, sizeof name, "%s %s.%s", scene_label(world, node, &(SceneLabel){0}),
                 orr_registry_get(orr_world_registry(world), component)->name, field->name);
        verdict = judge(gathering->filter, name);
    }
    bool is_position = component == SCENE_TRANSFORM && orr_entity_equal(node, gathering->root) &&
                       field->offset == offsetof(SceneTransform, translation);
    if (verdict != UNASKED || is_position) {
        return verdict == DENIED ? DENIED : ALLOWED;
    }
    if (component < SCENE_COMPONENT_END) {
        return DENIED;
    }
    return inspect_feature(gathering->model, component)->built_in ? UNASKED : ALLOWED;
}

static void gather_component(Gathering *gathering, OrrEntity node, OrrComponent component) {
    FocusTracks *tracks = gathering->tracks;
    const OrrComponentDesc *desc =
        orr_registry_get(orr_world_registry(gathering->world), component);
    if (desc->flags & ORR_COMPONENT_HIDDEN || desc->derived_from || component == SCENE_NAME) {
        return;
    }
    const void *value = orr_entity_get(gathering->world, node, component);
    for (const OrrField *field = desc->fields; field < desc->fields + desc->field_count; field++) {
        Verdict verdict =
            fits_a_line(field) ? verdict_on(gathering, node, component, field) : DENIED;
        if (verdict == DENIED || !world_field_applies(desc, field, value)) {
            continue;
        }
        if (tracks->all.count == FOCUS_MOST_TRACKS) {
            tracks->cut_short = true;
            return;
        }
        // By ids and names, so that it holds in the next mirror of the same game.
        uint64_t key =
            base_hash(desc->name, strlen(desc->name), orr_entity_id(gathering->world, node));
        key = base_hash(field->name, strlen(field->name), key + field->type) | 1;
        FocusTrack *track = take_track(gathering, key);
        track->source = node;
        track->component = component;
        track->field = field;
        track->key = key;
        sample(track, measure(field, value), gathering->moment);
        track->listed = verdict == ALLOWED || track->changed;
        base_array_push(&tracks->all, track);
    }
}

void focus_tracks_update(FocusTracks *tracks, const InspectModel *model, OrrEntity root,
                         const char *filter, uint64_t moment) {
    const OrrWorld *world = inspect_world(model);
    Gathering gathering = {tracks, *tracks, {0}, model, world, root, filter, moment};
    *tracks = (FocusTracks){0};
    for (size_t i = 0; i < gathering.former.all.count; i++) {
        base_map_put(&gathering.places, gathering.former.all.items[i]->key, i);
    }
    OrrEntity node = root;
    for (int i = 0; node.index && i < FOCUS_MOST_NODES && !tracks->cut_short; i++) {
        uint32_t count;
        const OrrComponent *components = orr_entity_components(world, node, &count);
        // A game's own components are the last, and matter most.
        while (count) {
            gather_component(&gathering, node, components[--count]);
        }
        node = orr_entity_walk(world, node, root);
    }
    tracks->cut_short |= node.index != 0;
    base_map_free(&gathering.places);
    focus_tracks_free(&gathering.former);
}

static void copy_transitions(FocusTrack *track, uint64_t tick) {
    size_t count;
    const LinkChange *changes = link_history_changes(track->history, &count);
    track->transition_count = 0;
    for (size_t i = link_history_count_at(track->history, tick);
         i-- > 0 && track->transition_count < FOCUS_TRANSITIONS;) {
        if (changes[i].kind == LINK_WRITTEN) {
            track->transitions[track->transition_count++] =
                (FocusTransition){(uint32_t)changes[i].old_value.numbers[0],
                                  (uint32_t)changes[i].new_value.numbers[0], changes[i].tick};
        }
    }
}

bool focus_tracks_recall(FocusTracks *tracks, const OrrWorld *world, const LinkRecording *recording,
                         uint64_t tick, double seconds) {
    double deadline = base_time_now() + seconds;
    BASE_EACH (each, &tracks->all) {
        FocusTrack *track = *each;
        if (!track->listed || track->field->type != ORR_ENUM) {
            continue;
        }
        if (!track->history) {
            const OrrComponentDesc *desc =
                orr_registry_get(orr_world_registry(world), track->component);
            track->history = link_history_create(orr_entity_id(world, track->source), desc->name,
                                                 track->field->name);
        }
        if (!link_history_update(track->history, recording, deadline - base_time_now())) {
            return false;
        }
        copy_transitions(track, tick);
    }
    return true;
}

void focus_tracks_free(FocusTracks *tracks) {
    BASE_EACH (track, &tracks->all) {
        link_history_destroy(*track ? (*track)->history : NULL);
        base_free(*track);
    }
    base_array_free(&tracks->all);
    tracks->cut_short = false;
}
